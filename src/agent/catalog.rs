//! The tools. One declaration gives a tool's arguments, its schema, its risk and where it runs.

use super::error::{ToolResult, refuse};
use crate::error::quoted;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Risk {
    Read,
    Write,
    Dangerous,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Read from the disk by the agent's own process, after a running app has saved what is being typed.
    Disk,
    /// In the app while it runs, and otherwise on the disk.
    Gate,
    App,
}

pub struct Tool {
    /// Without `obsidian_`.
    pub name: &'static str,
    pub risk: Risk,
    pub place: Place,
    #[cfg(not(target_arch = "wasm32"))]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

macro_rules! tools {
    ($($(#[$description:meta])* $name:literal $risk:ident $place:ident $arguments:ident { $($fields:tt)* })*) => {
        $(
            $(#[$description])*
            #[derive(Deserialize)]
            #[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema))]
            #[serde(deny_unknown_fields)]
            pub struct $arguments { $($fields)* }
        )*
        pub static TOOLS: &[Tool] = &[$(Tool {
            name: $name,
            risk: Risk::$risk,
            place: Place::$place,
            #[cfg(not(target_arch = "wasm32"))]
            schema: <$arguments as schemars::JsonSchema>::json_schema,
        }),*];
    };
}

pub fn find(name: &str) -> ToolResult<&'static Tool> {
    match TOOLS.iter().find(|tool| name.strip_prefix("obsidian_") == Some(tool.name)) {
        Some(tool) => Ok(tool),
        None => refuse!(InvalidArgument, "There is no tool {}. Each has a name such as obsidian_read.", quoted(name)),
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SearchMode {
    #[default]
    Literal,
    Regex,
    Path,
}

tools! {
    /// Tells which vault this is, whether Obsidian is running, and which tools work now.
    "status" Read Disk Status {}
    /// Lists a folder: folders first, then files. `truncated` says that there is more.
    "list" Read Disk List {
        /// The vault's root if left out.
        pub folder: Option<String>,
        pub recursive: Option<bool>,
        /// For a recursive listing: 2000 by default, at most 5000.
        pub max_entries: Option<f64>,
    }
    /// Gives the kind, size, time and revision of a file or folder.
    "stat" Read Disk Stat { pub path: String }
    /// Reads a text file as numbered lines, with its revision. Paths are relative to the vault and include the extension.
    "read" Read Disk Read {
        pub path: String,
        /// The first line, from 1.
        pub offset: Option<f64>,
        /// How many lines: at most 2000.
        pub limit: Option<f64>,
        /// Only what stands under this heading: its text, or a path such as "Trip > Day 1".
        pub heading: Option<String>,
    }
    /// Reads up to 100 text files in one call. A file that cannot be read gets an error of its own.
    "read_many" Read Disk ReadMany { pub paths: Vec<String> }
    /// Creates a file or replaces its whole text. It is refused if the file has changed since you read it. Prefer obsidian_edit.
    "write" Write Gate Write {
        pub path: String,
        pub content: String,
        /// The revision that the file must still have.
        pub if_match: Option<String>,
    }
    /// Replaces exact text, which must occur once unless replace_all is set.
    "edit" Write Gate Edit {
        pub path: String,
        pub old_string: String,
        pub new_string: String,
        pub replace_all: Option<bool>,
        /// Look only under this heading.
        pub heading: Option<String>,
        pub if_match: Option<String>,
    }
    /// Adds text to the end of a file, with no line break of its own, and creates a missing file.
    "append" Write Gate Append {
        pub path: String,
        pub content: String,
        /// Add it as whole lines at the end of this heading's section instead.
        pub heading: Option<String>,
        pub if_match: Option<String>,
    }
    /// Creates a folder and any missing one above it.
    "mkdir" Write Gate Mkdir { pub path: String }
    /// Copies a file or folder.
    "copy" Write Gate Copy {
        pub source: String,
        /// The whole new path.
        pub target: String,
        /// The revision of an existing target, which is then replaced.
        pub if_match: Option<String>,
    }
    /// Moves or renames a file or folder, and updates the links to it.
    "move" Write Gate Move {
        pub source: String,
        /// The whole new path.
        pub target: String,
        /// The revision of an existing target, which is then replaced.
        pub if_match: Option<String>,
    }
    /// Deletes a file or folder. The history keeps it for 30 days.
    "delete" Dangerous Gate Delete {
        pub path: String,
        /// Has no effect: only the owner can remove the history's copy.
        pub permanent: Option<bool>,
        pub if_match: Option<String>,
    }
    /// Takes back one of your own changes, unless someone has changed the same files since.
    "undo" Write Gate Undo {
        /// The undoId of an earlier result. Your latest change if left out.
        pub id: Option<String>,
    }

    /// Finds lines in any letter case, or paths. All filters must hold. Pass nextCursor back as cursor to get the rest.
    "search" Read Disk Search {
        /// May be empty, to list the files that pass the filters.
        pub query: String,
        pub mode: Option<SearchMode>,
        pub folder: Option<String>,
        /// Without the dot.
        pub extensions: Option<Vec<String>>,
        /// A tag matches its nested tags too.
        pub tags: Option<Vec<String>>,
        /// Each property must equal its value, or be a list that holds it.
        pub properties: Option<Map<String, Value>>,
        pub cursor: Option<String>,
        /// 50 by default, at most 500.
        pub limit: Option<f64>,
    }
    /// Gives a note's properties, tags, headings, block ids, links and embeds.
    "metadata" Read Disk Metadata { pub path: String }
    /// Sets and removes properties, and leaves every other line of the note as it is.
    "frontmatter_update" Write Gate FrontmatterUpdate {
        pub path: String,
        /// Top-level properties to set.
        pub patch: Map<String, Value>,
        pub remove: Option<Vec<String>>,
        pub if_match: Option<String>,
    }
    /// Tells which file a link leads to.
    "link_resolve" Read Disk LinkResolve {
        pub link: String,
        /// The note that holds the link.
        pub source_path: Option<String>,
    }
    /// Gives a file's outgoing links, backlinks and unresolved links.
    "links" Read Disk Links { pub path: String }
    /// Writes a link into a note, in the vault's own link style.
    "link_insert" Write Gate LinkInsert {
        pub path: String,
        /// The path of an existing file.
        pub target: String,
        pub display: Option<String>,
        pub embed: Option<bool>,
        /// In characters from the start, as the editor counts them. The end if left out.
        pub position: Option<u32>,
        pub if_match: Option<String>,
    }

    /// Puts a file into the attachment folder and gives a link to it. No note is edited.
    "attachment_add" Write Gate AttachmentAdd {
        /// A file in the vault to copy.
        pub source_path: Option<String>,
        /// The file's bytes, if there is no source_path.
        pub base64: Option<String>,
        pub media_type: Option<String>,
        pub target_name: Option<String>,
        pub display_name: Option<String>,
        /// The note in which the link will stand.
        pub source_note: Option<String>,
    }
    /// Describes an attachment, and on request shows you an image.
    "attachment_read" Read Disk AttachmentRead { pub path: String, pub publish_image: Option<bool> }

    /// Tells which note is open in Obsidian, with its selection or cursor, and the open tabs.
    "active" Read App Active { pub include_content: Option<bool> }
    /// Replaces the selection, or inserts at the cursor, as obsidian_active last reported them.
    "inline_edit" Write App InlineEdit {
        pub text: String,
        pub path: Option<String>,
        /// The revision that obsidian_active gave.
        pub if_match: Option<String>,
        pub from: Option<u32>,
        pub to: Option<u32>,
        /// What must stand between from and to.
        pub expected_text: Option<String>,
    }
    /// Opens a file in Obsidian's current tab.
    "open" Read App Open { pub path: String, pub line: Option<f64> }
    /// Lists Obsidian's commands.
    "commands_list" Read App CommandsList { pub query: Option<String>, pub limit: Option<f64> }
    /// Starts one of Obsidian's commands. What it does cannot be undone here.
    "command" Dangerous App Command { pub id: String }
    /// Shows a short message in Obsidian.
    "notice" Write App Notice { pub message: String }
    /// Runs read-only JavaScript over the vault in Obsidian's sandbox, to answer in one call what would take many. It is the
    /// body of an async function that returns JSON. It can await api.metadata.query({folder, tag, where, sort, limit,
    /// include: ["links", "backlinks", "headings"]}) for {notes: [{path, name, frontmatter, tags, stat}]},
    /// api.vault.tasks({folder, done}) for {tasks}, api.vault.search(text) for {hits}, api.vault.list(folder) for {files},
    /// api.vault.read(path) for {content} and api.vault.readMany(paths) for {files}.
    "run_script" Read App RunScript { pub code: String }
}

/// Models send whole numbers as `10.0` too, and a number out of range is brought into it.
pub fn clamped(given: Option<f64>, default: usize, most: usize) -> usize {
    given.map_or(default, |number| (number as usize).clamp(1, most))
}
