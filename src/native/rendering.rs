//! A result as the text that a model reads. Some clients show nothing else, so it holds all, with every cut marked.

use serde_json::Value;

const LONGEST_LINE: usize = 2000;

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn numbered(line: &Value) -> String {
    let content = text(&line["text"]).trim_end_matches('\r');
    match content.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => {
            let left = content[end..].chars().count();
            format!(
                "{}\t{}… [{left} more characters: obsidian_read_many gives whole lines]",
                line["number"],
                &content[..end]
            )
        }
        None => format!("{}\t{content}", line["number"]),
    }
}

pub fn render(tool: &str, result: &Value) -> String {
    let (key, show): (_, fn(&Value) -> String) = match tool {
        "obsidian_read" => ("lines", numbered),
        "obsidian_search" => ("hits", |hit| match hit["lineNumber"].as_u64() {
            Some(0) => text(&hit["path"]).to_owned(),
            _ => format!("{}:{}: {}", text(&hit["path"]), hit["lineNumber"], text(&hit["line"])),
        }),
        "obsidian_list" => ("entries", |entry| match text(&entry["kind"]) {
            "folder" => format!("{}/", text(&entry["path"])),
            _ => format!("{}\t{} bytes, mtime {}", text(&entry["path"]), entry["size"], entry["mtime"]),
        }),
        _ => return result.to_string(),
    };
    let (Some(fields), Some(rows)) = (result.as_object(), result[key].as_array()) else { return result.to_string() };
    // A first line of JSON, in which the number of rows stands in for the rows.
    let head =
        fields.iter().map(|(name, value)| (name.clone(), if name == key { rows.len().into() } else { value.clone() }));
    std::iter::once(head.collect::<Value>().to_string()).chain(rows.iter().map(show)).collect::<Vec<_>>().join("\n")
}
