//! Spells a link, as the vault's settings ask or as an existing link was spelled.

use crate::guard::path::{file_name, folder_of, note_name};
use crate::host::entry::is_note;
use crate::note::links::{Form, Link};
use crate::text::caseless;
use crate::vault::resolver::{Resolver, without_md};
use percent_encoding::percent_encode_byte;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Shortest,
    Relative,
    Absolute,
}

pub struct Style {
    pub form: Form,
    pub reach: Reach,
    pub with_extension: bool,
}

fn relative(target: &str, source: &str) -> String {
    let from: Vec<&str> = folder_of(source).split('/').filter(|name| !name.is_empty()).collect();
    let shared = from.iter().zip(folder_of(target).split('/')).take_while(|(one, other)| *one == other).count();
    "../".repeat(from.len() - shared) + &target.split('/').skip(shared).collect::<Vec<_>>().join("/")
}

impl Reach {
    /// With the extension, and whether or not it leads there.
    pub fn spell(self, target: &str, source: &str) -> String {
        match self {
            Self::Shortest => file_name(target).to_owned(),
            Self::Relative => relative(target, source),
            Self::Absolute => target.to_owned(),
        }
    }
}

impl Style {
    pub fn of(app_settings: &Value) -> Self {
        let is_markdown = app_settings["useMarkdownLinks"] == true;
        let reach = match app_settings["newLinkFormat"].as_str() {
            Some("relative") => Reach::Relative,
            Some("absolute") => Reach::Absolute,
            _ => Reach::Shortest,
        };
        Self { form: if is_markdown { Form::Markdown } else { Form::Wiki }, reach, with_extension: is_markdown }
    }

    /// Where a link's path can be read in two ways, the vault's setting decides.
    pub fn of_link(link: &Link, target: &str, source: &str, vault_reach: Reach) -> Self {
        let bare = |path: &str| without_md(&caseless(path)).to_owned();
        let is_spelled = |reach: Reach| bare(&reach.spell(target, source)) == bare(&link.path);
        let reach = match link.path.as_str() {
            path if link.form == Form::Card || path.starts_with('/') => Reach::Absolute,
            path if path.starts_with("./") || path.starts_with("../") => Reach::Relative,
            _ if vault_reach != Reach::Shortest && is_spelled(vault_reach) => vault_reach,
            // Outside Obsidian, a Markdown link is read from its note's folder.
            _ if link.form != Form::Wiki && is_spelled(Reach::Relative) && !is_spelled(Reach::Absolute) => {
                Reach::Relative
            }
            path if path.contains('/') => Reach::Absolute,
            _ => Reach::Shortest,
        };
        Self { form: link.form, reach, with_extension: is_note(&link.path) }
    }

    /// The first spelling in this style that really leads to the target, not yet encoded.
    pub fn path(&self, resolver: &Resolver, target: &str, source: &str) -> String {
        let preferred = match self.reach {
            Reach::Shortest if resolver.namesakes(target).len() == 1 => vec![file_name(target).to_owned()],
            Reach::Relative => vec![relative(target, source), format!("./{}", relative(target, source))],
            Reach::Shortest | Reach::Absolute => Vec::new(),
        };
        let mut spellings = preferred.iter().map(String::as_str).chain([target]).map(|path| self.trimmed(path));
        spellings.find(|path| resolver.resolve(path, source) == Some(target)).unwrap_or(target).to_owned()
    }

    pub fn trimmed<'p>(&self, path: &'p str) -> &'p str {
        if self.with_extension { path } else { without_md(path) }
    }

    pub fn encoded(&self, path: &str) -> String {
        let special = match self.form {
            Form::Wiki | Form::Card => "",
            Form::Markdown => " %#()<>",
            Form::Bracketed => "%#<>",
        };
        let encode = |letter: char| {
            if special.contains(letter) { percent_encode_byte(letter as u8).to_owned() } else { letter.into() }
        };
        path.chars().map(encode).collect()
    }

    /// A whole link to `target`, which `path` spells.
    pub fn link(&self, target: &str, path: &str, subpath: &str, alias: &str) -> String {
        let path =
            self.encoded(path) + &subpath.split('#').map(|part| self.encoded(part)).collect::<Vec<_>>().join("#");
        match (self.form, alias) {
            (Form::Wiki, "") => format!("[[{path}]]"),
            (Form::Wiki, alias) => format!("[[{path}|{alias}]]"),
            (_, "") => format!("[{}]({path})", note_name(target)),
            (_, alias) => format!("[{alias}]({path})"),
        }
    }
}
