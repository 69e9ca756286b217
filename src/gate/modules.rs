//! Gathers the vault files that a script imports.

use super::Gate;
use super::watch::Read;
use crate::access::lookup;
use crate::error::{Result, fail, quoted};
use crate::guard::path::{PathScope, VaultPath, effective_extension, folder_of, joined};
use crate::limits;
use indexmap::IndexMap;
use serde::Serialize;

#[derive(Serialize)]
pub struct Module {
    pub path: String,
    pub source: String,
    /// From each specifier in the source to a module's path.
    pub imports: IndexMap<String, String>,
}

pub struct Gathering<'a> {
    gate: &'a Gate,
    run: u32,
    /// Each after those that it imports.
    pub modules: Vec<Module>,
    /// The modules that are being read, outermost first.
    chain: Vec<String>,
    bytes: usize,
}

impl<'a> Gathering<'a> {
    pub fn new(gate: &'a Gate, run: u32) -> Self {
        Self { gate, run, modules: Vec::new(), chain: Vec::new(), bytes: 0 }
    }

    /// `importer` is the path of the note or file that holds the source.
    pub async fn imports_of(&mut self, source: &str, importer: &str) -> Result<IndexMap<String, String>> {
        let mut imports = IndexMap::new();
        // A keyword cannot be spelled with escapes, so most sources need no parser.
        if source.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| matches!(word, "import" | "export")) {
            for specifier in self.gate.host.scan_imports(source, !self.chain.is_empty()).await? {
                self.gate.until_vault_is_listed().await?;
                let path = self.locate(&specifier, importer).map_err(|error| {
                    let place = self.chain.last().map(|path| format!(" in {}", quoted(path))).unwrap_or_default();
                    error.code.because(format!("Cannot import {}{place}. {error}", quoted(&specifier)))
                })?;
                Box::pin(self.add(&path)).await?;
                imports.insert(specifier, path.into_string());
            }
        }
        Ok(imports)
    }

    fn locate(&self, specifier: &str, importer: &str) -> Result<VaultPath> {
        if specifier.contains("://") || effective_extension(specifier) != "js" {
            fail!(InvalidArgument, "Only .js files in the vault can be imported.");
        }
        let (rules, everything) = (self.gate.rules()?, PathScope::default());
        let path = rules.readable(&from_root(specifier, importer), &everything)?;
        self.gate.watches.borrow_mut().note(self.run, || Read::Content(path.as_str().to_owned()));
        let (path, entry) = lookup::file(&*self.gate.host, &rules, &everything, path)?;
        limits::MODULE_SOURCE.check(self.bytes.saturating_add(entry.size()))?;
        Ok(path)
    }

    async fn add(&mut self, path: &VaultPath) -> Result<()> {
        let name = path.as_str().to_owned();
        if let Some(start) = self.chain.iter().position(|open| *open == name) {
            fail!(
                InvalidArgument,
                "These modules import each other in a circle: {} → {name}.",
                self.chain[start..].join(" → ")
            );
        } else if self.modules.iter().any(|module| module.path == name) {
            return Ok(());
        }
        limits::MODULES.check(self.modules.len() + self.chain.len() + 1)?;
        let source = self.gate.host.read_text(path, false).await?.to_text();
        self.bytes += source.len();
        self.chain.push(name.clone());
        let imports = self.imports_of(&source, &name).await?;
        self.chain.pop();
        self.modules.push(Module { path: name, source, imports });
        Ok(())
    }
}

/// `./` and `../` start from the importer's folder, and all else from the vault's root.
fn from_root(specifier: &str, importer: &str) -> String {
    let is_relative = specifier.starts_with("./") || specifier.starts_with("../");
    // One that climbs out of the vault keeps its `..`, and the guard refuses it.
    joined(folder_of(importer), specifier).filter(|_| is_relative).unwrap_or_else(|| specifier.to_owned())
}
