//! Helpers that work on the script's own text. They run on the UI thread, so each input is bounded.

use crate::error::Result;
use crate::gate::answer::Answer;
use crate::host::requests::Helper;
use crate::limits;
use crate::note::yaml;
use crate::permission::builtin;
use serde_json::Value;

pub(super) fn bounded(text: &str) -> Result<&str> {
    limits::HELPER_TEXT.check(text.len()).map(|()| text)
}

fn search_query(query: &str) -> Result<&str> {
    limits::SEARCH_QUERY.check(query.len()).map(|()| query)
}

fn markup(html: &str) -> Result<&str> {
    limits::HTML.check(html.len()).map(|()| html)
}

methods! {
    helpers: HelpersUse {
        /// Tidies a path's slashes and spaces as Obsidian does. It does not check the path.
        path.normalize(path: String) -> "string" {
            Answer::parsed(helpers.ask(Helper::NormalizePath { text: bounded(&path)? }).await?)
        }
        /// Splits `Note#Heading` into its path and subpath.
        link.parseLinktext(linktext: String) -> "{ path: string; subpath: string }" {
            Answer::parsed(helpers.ask(Helper::ParseLinktext { text: bounded(&linktext)? }).await?)
        }
        /// Finds each word of `query` in `text`.
        search.prepareSimpleSearch(query: String, text: String) -> "Match | null" {
            Answer::parsed(helpers.ask(Helper::SimpleSearch { query: search_query(&query)?, text: bounded(&text)? }).await?)
        }
        /// Finds the letters of `query`, in order, in `text`.
        search.prepareFuzzySearch(query: String, text: String) -> "Match | null" {
            Answer::parsed(helpers.ask(Helper::FuzzySearch { query: search_query(&query)?, text: bounded(&text)? }).await?)
        }
        /// Reads YAML. Empty text gives `null`.
        yaml.parse(text: String) -> "Json" { yaml::parse(bounded(&text)?)? }
        /// Writes a value as YAML.
        yaml.stringify(value: Value) -> "string" { yaml::stringify(&value) }
        /// Turns HTML into Markdown. Nothing that it refers to is loaded.
        html.toMarkdown(html: String) -> "string" {
            Answer::parsed(helpers.ask(Helper::HtmlToMarkdown { html: markup(&html)? }).await?)
        }
        /// Gives the HTML without scripts, event handlers and frames. Nothing that it refers to is loaded.
        html.sanitize(html: String) -> "string" {
            Answer::parsed(helpers.ask(Helper::SanitizeHtml { html: markup(&html)? }).await?)
        }
    }
}
