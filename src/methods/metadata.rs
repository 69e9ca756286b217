//! Properties, tags, headings and links.

use super::arguments::{NonEmpty, Object, arguments};
use super::helpers::bounded;
use crate::gate::answer::Answer;
use crate::host::requests::Cache;
use crate::note::query::Query;
use crate::permission::builtin;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LinktextOptions {
    omit_md_extension: Option<bool>,
}

#[derive(Deserialize)]
struct Frontmatter(Option<Object>);

arguments! {
    LinktextOptions => "{ omitMdExtension?: boolean }",
    Frontmatter => "JsonObject | null",
}

methods! {
    metadata: MetadataRead {
        /// All Markdown notes that match, in one call. `{}` matches every note.
        metadata.query(query: Option<Query>) -> "{ notes: Note[] }" { metadata.query(query.unwrap_or_default()).await? }
        /// Obsidian's whole record of a file, or `null` if it keeps none.
        metadata.getFileCache(path: String) -> "{ value: JsonObject | null }" reads_ahead {
            let path = &metadata.indexed_file(&path).await?;
            Answer::parsed_under("value", metadata.ask(Cache::FileCache { path }).await?)
        }
        /// A note's tags, from its text and its properties.
        metadata.getAllTags(path: String) -> "{ tags: string[] | null }" reads_ahead {
            let path = &metadata.indexed_file(&path).await?;
            Answer::parsed_under("tags", metadata.ask(Cache::AllTags { path }).await?)
        }
        /// The heading, block or footnote that a subpath such as `#Heading` names.
        metadata.resolveSubpath(path: String, subpath: NonEmpty) -> "{ value: JsonObject | null }" {
            let path = &metadata.indexed_file(&path).await?;
            Answer::parsed_under("value", metadata.ask(Cache::ResolveSubpath { path, subpath: bounded(&subpath.0)? }).await?)
        }
        /// The file that a link in the note `source_path` leads to.
        metadata.getFirstLinkpathDest(linkpath: NonEmpty, source_path: String) -> "File | null" {
            metadata.link_target(bounded(&linkpath.0)?, &source_path).await?
        }
        /// The shortest text that links to a file from the note `source_path`. With a scope or a hidden folder, its whole path.
        metadata.fileToLinktext(path: String, source_path: String, options: Option<LinktextOptions>) -> "{ value: string }" {
            let (path, origin) = (&metadata.named_file(&path)?, metadata.origin(&source_path)?);
            let omit_md_extension = options.and_then(|options| options.omit_md_extension);
            Answer::under("value", &metadata.linktext(path, origin, omit_md_extension).await?)
        }
        /// Every link between files: source, then target, then count.
        metadata.getResolvedLinks() -> "{ links: LinkCounts }" { metadata.link_graph(true).await? }
        /// Every link that leads to no file: source, then link text, then count.
        metadata.getUnresolvedLinks() -> "{ links: LinkCounts }" { metadata.link_graph(false).await? }

        /// Where the properties stand in a note's text.
        frontmatter.getInfo(content: String) -> "{ value: FrontmatterInfo }" {
            Answer::parsed_under("value", metadata.ask(Cache::FrontmatterInfo { content: bounded(&content)? }).await?)
        }
        /// The aliases among these properties.
        frontmatter.parseAliases(frontmatter: Frontmatter) -> "{ aliases: string[] | null }" {
            Answer::parsed_under("aliases", metadata.ask(Cache::FrontmatterAliases { frontmatter: &frontmatter.0 }).await?)
        }
        /// The tags among these properties.
        frontmatter.parseTags(frontmatter: Frontmatter) -> "{ tags: string[] | null }" {
            Answer::parsed_under("tags", metadata.ask(Cache::FrontmatterTags { frontmatter: &frontmatter.0 }).await?)
        }
        /// One property as a list of strings.
        frontmatter.parseStringArray(frontmatter: Frontmatter, key: NonEmpty) -> "{ value: string[] | null }" {
            let request = Cache::FrontmatterStrings { frontmatter: &frontmatter.0, key: &key.0 };
            Answer::parsed_under("value", metadata.ask(request).await?)
        }
        /// One property, or `null`.
        frontmatter.parseEntry(frontmatter: Frontmatter, key: NonEmpty) -> "{ value: Json }" {
            let request = Cache::FrontmatterEntry { frontmatter: &frontmatter.0, key: &key.0 };
            Answer::parsed_under("value", metadata.ask(request).await?)
        }
    }
}
