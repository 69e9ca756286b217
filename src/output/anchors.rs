//! The attributes that make links, tags and tasks look like Obsidian's own.

use super::markup::attribute;

pub fn internal_link(target: &str) -> String {
    // Clicks follow `data-href`. A browser that fell back on `href` must not find a scheme or a host there.
    let is_relative =
        !target.contains(':') && !target.trim_start_matches(|letter| letter <= ' ').starts_with(['/', '\\']);
    let href = attribute("href", if is_relative { target } else { "#" });
    [" class=\"internal-link\"", &attribute("data-href", target), &href].concat()
}

pub fn external_link(class: &str, url: &str) -> String {
    [&attribute("class", class), &attribute("href", url), " target=\"_blank\" rel=\"noopener nofollow\""].concat()
}

/// `tag` starts with its `#`.
pub fn tag(tag: &str) -> String {
    [" class=\"tag\"", &attribute("href", tag)].concat()
}

pub fn task_item(status: char) -> String {
    let class = if status == ' ' { "task-list-item" } else { "task-list-item is-checked" };
    attribute("class", class) + &attribute("data-task", status.encode_utf8(&mut [0; 4]))
}

pub fn checkbox(status: char, attributes: &str) -> String {
    let checked = if status == ' ' { "" } else { " checked" };
    ["<input type=\"checkbox\" class=\"task-list-item-checkbox\"", checked, attributes, ">"].concat()
}

/// `Note#Heading` reads as `Note > Heading`.
pub fn link_label(target: &str) -> String {
    target.split('#').filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" > ")
}
