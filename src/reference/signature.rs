//! A method as a script's author sees it.

use crate::methods::Method;

pub fn call_name(method: &Method) -> String {
    format!("api.{}.{}", method.namespace, method.name)
}

pub fn parameters(method: &Method) -> String {
    let parameter = |(name, type_name, is_optional): &(&str, &str, bool)| {
        format!("{}{}: {type_name}", camel_case(name), if *is_optional { "?" } else { "" })
    };
    method.manual.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ")
}

pub fn description(method: &Method) -> String {
    let renamed = |text: String, name: &str| text.replace(&format!("`{name}`"), &format!("`{}`", camel_case(name)));
    method.manual.parameters.iter().map(|parameter| parameter.0).fold(prose(method.manual.description), renamed)
}

/// The lines of a doc comment, each of which starts with a space, as one line.
pub fn prose(lines: &[&str]) -> String {
    lines.concat().trim().to_owned()
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
