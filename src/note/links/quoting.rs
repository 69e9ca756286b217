//! A link in a property or on a canvas stands inside a quoted string, and has to be spelled as that string's text is.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quoting {
    None,
    /// YAML's.
    Single,
    /// JSON's, which YAML reads too.
    Double,
}

impl Quoting {
    pub fn escaped(self, text: &str) -> String {
        match self {
            Self::None => text.to_owned(),
            Self::Single => text.replace('\'', "''"),
            Self::Double => text.replace('\\', "\\\\").replace('"', "\\\""),
        }
    }

    /// The letter that an escape at the start of `rest` stands for, and the escape's length.
    fn escape(self, rest: &str) -> Option<(char, usize)> {
        match self {
            Self::Single if rest.starts_with("''") => Some(('\'', 2)),
            // A letter beyond the basic plane takes two `\u` escapes.
            Self::Double if rest.starts_with('\\') => [2, 6, 12]
                .into_iter()
                .find_map(|length| Some((serde_json::from_str(&format!("\"{}\"", rest.get(..length)?)).ok()?, length))),
            _ => None,
        }
    }
}

/// The text between a token's quotes, and where in the token each of its bytes, and its end, comes from.
pub fn unquoted(token: &str) -> (Quoting, String, Vec<usize>) {
    let (quoting, quote) = if token.starts_with('"') { (Quoting::Double, '"') } else { (Quoting::Single, '\'') };
    let token = token.strip_suffix(quote).unwrap_or(token);
    let (mut text, mut places, mut at) = (String::new(), Vec::new(), 1);
    while let Some(letter) = token.get(at..).and_then(|rest| rest.chars().next()) {
        let (letter, length) = quoting.escape(&token[at..]).unwrap_or((letter, letter.len_utf8()));
        text.push(letter);
        places.resize(text.len(), at);
        at += length;
    }
    places.push(at);
    (quoting, text, places)
}
