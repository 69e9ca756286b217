//! The built-in permissions, each as data for people and as a type for handlers.

use super::{Pair, Permission, ScopeKind, Severity};
use std::borrow::Cow;

/// A permission as a type. A handler names it in its first parameter, a `Granted<P>`.
pub trait Needs: 'static {
    const ID: &'static str;
    const SCOPE: ScopeKind;
}

macro_rules! permissions {
    ($($marker:ident $id:literal $severity:ident $scope:ident $name:literal $description:literal;)*) => {
        $(
            pub enum $marker {}
            impl Needs for $marker {
                const ID: &'static str = $id;
                const SCOPE: ScopeKind = ScopeKind::$scope;
            }
        )*
        pub static PERMISSIONS: &[Permission] = &[$(Permission {
            id: Cow::Borrowed($id),
            name: Cow::Borrowed($name),
            description: Cow::Borrowed($description),
            severity: Severity::$severity,
            scope: ScopeKind::$scope,
        }),*];
    };
}

permissions! {
    CoreRead "core:read" Low None "See app details"
        "The vault's name, the language, light or dark mode, and the kind of device.";
    HelpersUse "helpers:use" Low None "Use text helpers"
        "Work on paths, links, YAML and HTML that the script supplies itself.";
    UiNotify "ui:notify" Low None "Show notices"
        "Show short messages in the corner of the app.";
    NoteRead "note:read" Low None "Read its own note"
        "The path, properties and text of the note that holds the script.";
    UiPrompt "ui:prompt" Medium None "Ask you questions"
        "Open a dialog that asks for text, a choice, or yes or no.";
    WorkspaceRead "workspace:read" Medium Folder "See what is open"
        "The names of open and recent files, and the layout of tabs.";
    WorkspaceNavigate "workspace:navigate" Medium Folder "Open files and tabs"
        "Open existing files, add tabs and move the focus.";
    FileManagerRead "file-manager:read" Medium Folder "Make links"
        "Build links to files in your link style, and see where new files go.";
    StorageRead "storage:read" Medium None "Read its own stored values"
        "Values that this exact script saved on this device.";
    StorageWrite "storage:write" Medium None "Store its own values"
        "Save values on this device, for this exact script alone.";
    VaultRead "vault:read" High Folder "Read files"
        "List notes and attachments, and read all that is in them.";
    MetadataRead "metadata:read" High Folder "Read properties and links"
        "File names, properties, tags, headings and links.";
    VaultCreate "vault:create" High Folder "Create files"
        "Add and copy files and folders, without changing those that exist.";
    EditorRead "editor:read" High Folder "Read the open note"
        "The text, selection and cursor of the active editor, unsaved text included.";
    GlobalStorageRead "storage:global-read" High None "Read shared stored values"
        "Values that any script saved for all scripts on this device.";
    GlobalStorageWrite "storage:global-write" High None "Change shared stored values"
        "Save and delete values that all scripts on this device share.";
    VaultModify "vault:modify" Critical Folder "Change files"
        "Overwrite existing files or add to them.";
    VaultMove "vault:move" Critical Folder "Move and rename files"
        "Move files and folders. Obsidian may then update links in other notes.";
    VaultDelete "vault:delete" Critical Folder "Delete files"
        "Delete files and whole folders.";
    VaultWriteCode "vault:write-code" Critical Folder "Write code that runs outside the sandbox"
        "Write scripts and code blocks that other plugins run with full access to this device.";
    EditorWrite "editor:write" Critical Folder "Edit the open note"
        "Change the text, selection and scroll position of the active editor.";
    NetworkRequest "network:request" Critical Host "Use the network"
        "Send anything that the script knows to outside services, and read their answers.";
    RenderRich "output:render-rich" Critical None "Show Markdown and HTML"
        "Draw formatted output, which can load images and other resources from the internet.";
}

/// `vault:*` must not quietly come to mean "run code with full rights", nor `ui:*` to wait for a click.
pub const NEVER_BY_WILDCARD: &[&str] = &[VaultWriteCode::ID, UiPrompt::ID];

/// A block that holds one of these does not run merely because it was drawn.
pub const WAITS_FOR_RUN: &[&str] = &[
    VaultCreate::ID,
    VaultModify::ID,
    VaultMove::ID,
    VaultDelete::ID,
    EditorWrite::ID,
    WorkspaceNavigate::ID,
    UiPrompt::ID,
];

/// What auto-allow gives an expression, which has no header to ask in.
pub const FOR_EXPRESSIONS: &[&str] = &[CoreRead::ID, HelpersUse::ID, UiNotify::ID];

pub const WRITES_CONTENT: &[&str] = &[VaultCreate::ID, VaultModify::ID, EditorWrite::ID];
pub const WRITTEN_CONTENT_WARNING: &str =
    "What it writes can hold images or embeds that load from the internet when you open the note.";

/// Each way of seeing private data, with each way of getting data out.
pub fn pairs() -> Vec<Pair> {
    let exits = [
        ("network", NetworkRequest::ID, "send them over the network"),
        ("rich-output", RenderRich::ID, "put them in the address of an image that its output loads"),
    ];
    let sights = [
        (VaultRead::ID, "your files"),
        (MetadataRead::ID, "your properties and links"),
        (WorkspaceRead::ID, "the names of your open files"),
        (EditorRead::ID, "the words in your editor"),
        (NoteRead::ID, "the words of its own note"),
    ];
    let mut pairs = Vec::new();
    for (exit_name, exit, how) in exits {
        pairs.extend(sights.map(|(sight, what)| Pair {
            id: format!("{exit_name}-with-{}", sight.replace(':', "-")),
            patterns: vec![exit.to_owned(), sight.to_owned()],
            severity: Severity::Critical,
            description: format!("Your data can leave this device: it can read {what} and {how}."),
        }));
    }
    pairs
}
