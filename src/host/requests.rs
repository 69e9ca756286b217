//! What the gate may ask of a running app. Each kind of request is tied to the permission that it needs.

use crate::access::workspace::{Direction, LeafKind};
use crate::guard::path::{LinkOrigin, VaultPath, WritablePath};
use crate::permission::ScopeKind;
use crate::permission::builtin::{self, Needs};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The JSON of one of the requests below.
pub struct Request(String);

impl Request {
    pub fn as_json(&self) -> &str {
        &self.0
    }
}

pub trait Asks<P>: Serialize {
    fn to_request(&self) -> Request {
        Request(crate::json::write(self))
    }
}

/// What the chat asks for on the owner's behalf, so no permission stands behind it.
#[derive(Serialize)]
#[serde(tag = "op", rename_all = "camelCase")]
pub(crate) enum ForChat<'a> {
    PostToDsh {
        method: &'a str,
        body: &'a str,
    },
    SendToDsh {
        frame: &'a str,
    },
    /// The text of any file on the computer, for the owner's eyes alone.
    ReadForPreview {
        path: &'a str,
        most: usize,
    },
}

impl From<ForChat<'_>> for Request {
    fn from(request: ForChat) -> Self {
        Self(crate::json::write(&request))
    }
}

macro_rules! requests {
    ($($name:ident for $($permission:ident)|+ { $($variants:tt)* })*) => {$(
        #[derive(Serialize)]
        #[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
        pub enum $name<'a> { $($variants)* }
        $(impl Asks<builtin::$permission> for $name<'_> {})+
    )*};
}

requests! {
    AppFacts for CoreRead {
        VaultName,
        Language,
        IsDarkMode,
        RequireApiVersion { version: &'a str },
        Platform,
    }
    Helper for HelpersUse {
        NormalizePath { text: &'a str },
        ParseLinktext { text: &'a str },
        SimpleSearch { query: &'a str, text: &'a str },
        FuzzySearch { query: &'a str, text: &'a str },
        HtmlToMarkdown { html: &'a str },
        SanitizeHtml { html: &'a str },
    }
    Notify for UiNotify {
        Notice { message: &'a str, duration: Option<u32> },
    }
    Question for UiPrompt {
        Ask { run: u32, asker: &'a str, message: &'a str, expected: Expected<'a> },
    }
    Cache for MetadataRead {
        FileCache { path: &'a VaultPath },
        AllTags { path: &'a VaultPath },
        ResolveSubpath { path: &'a VaultPath, subpath: &'a str },
        LinkSettings,
        Linktext { path: &'a VaultPath, origin: LinkOrigin, omit_md_extension: Option<bool> },
        FrontmatterInfo { content: &'a str },
        FrontmatterAliases { frontmatter: &'a Option<Map<String, Value>> },
        FrontmatterTags { frontmatter: &'a Option<Map<String, Value>> },
        FrontmatterStrings { frontmatter: &'a Option<Map<String, Value>>, key: &'a str },
        FrontmatterEntry { frontmatter: &'a Option<Map<String, Value>>, key: &'a str },
    }
    Link for MetadataRead | WorkspaceNavigate {
        LinkTarget { linkpath: &'a str, origin: &'a LinkOrigin },
    }
    FileManager for FileManagerRead {
        LinkSettings,
        NewFileParent { origin: LinkOrigin, new_file: Option<LinkOrigin> },
        MarkdownLink { path: &'a VaultPath, origin: LinkOrigin, subpath: Option<&'a str>, alias: &'a str },
    }
    Workspace for WorkspaceRead {
        ActiveFile,
        LastOpenFiles,
        LeavesOfType { view_type: &'a str },
        RecentLeaf,
        Layout,
    }
    Navigate for WorkspaceNavigate {
        Leaf { id: &'a str },
        OpenFile { path: &'a VaultPath, subpath: &'a str, new_leaf: Option<LeafKind>, state: Value },
        RevealLeaf { id: &'a str },
        SetActiveLeaf { id: &'a str, focus: Option<bool> },
        NewLeaf { kind: LeafKind, direction: Option<Direction> },
    }
    EditorQuery for EditorRead {
        EditorRead { call: &'static str, args: &'a Value },
    }
    EditorAction for EditorWrite {
        EditorView { call: &'static str, args: &'a Value },
        /// Gives the lines that the call would change, and the whole text unless it is the `known` version.
        EditorPlan { call: &'static str, args: &'a Value, path: &'a WritablePath, known: Option<u64> },
        /// Makes the planned call, unless the editor has changed since.
        EditorApply,
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Expected<'a> {
    Text {
        value: &'a str,
        placeholder: &'a str,
    },
    Confirmation,
    /// The answer is an index.
    Choice {
        choices: &'a [String],
    },
}

/// What only an agent's tools ask. Its policy stands in for a permission.
#[derive(Serialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum AgentRequest<'a> {
    AskApproval {
        run: u32,
        caller: &'a str,
        action: &'a str,
        warning: Option<&'a str>,
        changes: Option<&'a [crate::diff::Line]>,
    },
    /// The active file, its editor, and the open tabs.
    Desk,
    Commands,
    RunCommand {
        id: &'a str,
    },
    RunScript {
        run: u32,
        source: &'a str,
        time_limit_ms: f64,
        /// Only scripts with the same key share a worker.
        grants_key: &'a str,
    },
}

impl Asks<crate::agent::policy::Policy> for AgentRequest<'_> {}

/// A function that another plugin registered. Its permission is known only at run time.
#[derive(Serialize)]
#[serde(tag = "op", rename = "callExtension", rename_all = "camelCase")]
pub struct CallExtension<'a> {
    pub registration: u32,
    pub run: u32,
    pub params: Value,
    pub code_hash: &'a str,
    pub granted: Vec<&'a str>,
}

impl Asks<Registered> for CallExtension<'_> {}

pub enum Registered {}

impl Needs for Registered {
    const ID: &'static str = "";
    const SCOPE: ScopeKind = ScopeKind::None;
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActiveEditor {
    /// The file that it shows, or that it lies in, as a Canvas card does.
    pub path: Option<String>,
    pub is_whole_file: bool,
}
