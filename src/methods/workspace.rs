//! Tabs, and the links and folders that follow the person's settings.

use super::arguments::{NonEmpty, arguments};
use crate::access::workspace::{Direction, LeafKind};
use crate::gate::answer::Answer;
use crate::host::requests::Navigate;
use crate::permission::builtin;
use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
struct OpenState(Value);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OpenOptions {
    new_leaf: Option<LeafKind>,
    open_state: OpenState,
}

#[derive(Deserialize)]
struct FocusOptions {
    focus: Option<bool>,
}

#[derive(Default, Deserialize)]
struct LeafOptions {
    #[serde(rename = "type")]
    kind: Option<LeafKind>,
    direction: Option<Direction>,
}

#[derive(Default, Deserialize)]
struct LinkOptions {
    subpath: Option<String>,
    alias: Option<String>,
}

arguments! {
    OpenState => "OpenState",
    OpenOptions => "{ newLeaf?: LeafKind; openState?: OpenState }",
    FocusOptions => "{ focus?: boolean }",
    LeafOptions => "{ type?: LeafKind; direction?: Direction }",
    LinkOptions => "{ subpath?: string; alias?: string }",
}

methods! {
    files: FileManagerRead {
        /// The folder in which Obsidian would put a new file. `source_path` may be empty.
        fileManager.getNewFileParent(source_path: String, new_file_path: Option<String>) -> "Folder" {
            files.new_file_parent(&source_path, new_file_path.as_deref()).await?
        }
        /// A link to a file from the note `source_path`, in the person's link style.
        fileManager.generateMarkdownLink(path: String, source_path: String, options: Option<LinkOptions>) -> "{ value: string }" {
            let (path, origin) = (&files.named_file(&path)?, files.origin(&source_path)?);
            let LinkOptions { subpath, alias } = options.unwrap_or_default();
            Answer::under("value", &files.link(path, origin, subpath.as_deref(), &alias.unwrap_or_default()).await?)
        }
    }

    workspace: WorkspaceRead {
        /// The file in the active tab. For the note that holds a block, use `note.read`.
        workspace.getActiveFile() -> "File | null" { workspace.active_file().await? }
        /// The paths of recently opened files.
        workspace.getLastOpenFiles() -> "{ files: string[] }" { Answer::under("files", &workspace.last_open_files().await?) }
        /// The tabs of one kind, such as `markdown`.
        workspace.getLeavesOfType(view_type: NonEmpty) -> "{ leaves: Leaf[] }" {
            Answer::under("leaves", &workspace.leaves(&view_type.0).await?)
        }
        /// The active file, the most recent tab, and whether there is an editor.
        workspace.getActiveViewInfo() -> "{ value: ActiveView }" { Answer::under("value", &workspace.active_view().await?) }
        /// The tree of splits and tabs, without their private state.
        workspace.getLayout() -> "{ value: Layout }" { Answer::under("value", &workspace.layout().await?) }
    }

    workspace: WorkspaceNavigate {
        /// Opens what a link such as `Note#Heading` leads to. It never creates a note.
        workspace.openLinkText(linktext: NonEmpty, source_path: String, options: Option<OpenOptions>) -> "Ok" {
            let OpenOptions { new_leaf, open_state } = options.unwrap_or_default();
            workspace.open_link(&linktext.0, &source_path, new_leaf, &open_state.0).await?;
            Answer::ok()
        }
        /// Opens a file in the current tab.
        workspace.openFile(path: String, state: Option<OpenState>) -> "Ok" {
            workspace.open(&workspace.file(&path)?, "", None, &state.unwrap_or_default().0).await?;
            Answer::ok()
        }
        /// Brings a tab into view.
        workspace.revealLeaf(leaf_id: NonEmpty) -> "Ok" {
            workspace.check_leaf(&leaf_id.0).await?;
            workspace.ask(Navigate::RevealLeaf { id: &leaf_id.0 }).await?;
            Answer::ok()
        }
        /// Makes a tab the active one.
        workspace.setActiveLeaf(leaf_id: NonEmpty, options: Option<FocusOptions>) -> "Ok" {
            workspace.check_leaf(&leaf_id.0).await?;
            workspace.ask(Navigate::SetActiveLeaf { id: &leaf_id.0, focus: options.and_then(|it| it.focus) }).await?;
            Answer::ok()
        }
        /// Adds an empty tab or split.
        workspace.newLeaf(options: Option<LeafOptions>) -> "Leaf" {
            let LeafOptions { kind, direction } = options.unwrap_or_default();
            workspace.new_leaf(kind.unwrap_or_default(), direction).await?
        }
    }
}
