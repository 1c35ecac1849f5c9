//! The first release's drafts, each of which becomes a project.
//!
//! A browser says only later whether a write has held. So a draft stays where it is until its project is deleted.

use std::collections::BTreeMap;
use std::io;

use serde::Deserialize;

use super::manifest::{Manifest, VERSION};
use super::{flaw_in_path, portable};
use crate::content::Tree;
use crate::storage::Store;
use crate::storage::notice::{Notice, cause};
use crate::translation::phrase;

const DRAFTS: &str = "drafts";

#[derive(Deserialize)]
struct Draft {
    version: u32,
    saved: u64,
    sheet: LoneFile,
}

/// A file with its imports, as the first release kept one in a draft or a link.
#[derive(Deserialize)]
pub struct LoneFile {
    name: String,
    text: String,
    #[serde(default)]
    imports: BTreeMap<String, String>,
}

impl LoneFile {
    /// Its files and the main one's path. A name that a project cannot hold is changed, and its text is kept.
    pub fn into_files(self) -> (Tree, String) {
        let mut files = Tree::default();
        let mut add = |name: String, text: String| {
            let stem = portable(&name);
            let others =
                (1..).map(|number| if number == 1 { format!("{stem}.ron") } else { format!("{stem}-{number}.ron") });
            let mut paths = [name].into_iter().chain(others);
            let is_free = |path: &String| flaw_in_path(path).is_none() && files.find(path) != Some(path);
            let path = paths.find(is_free).expect("the numbers never end");
            files.insert(&path, text);
            path
        };
        let main = add(self.name, self.text);
        self.imports.into_iter().for_each(|(path, text)| drop(add(path, text)));
        (files, main)
    }
}

impl Store {
    /// Makes a project of each draft that has none yet. Damaged and newer drafts are left as they are.
    pub fn adopt_drafts(&mut self) {
        let mut names = self.medium.list(DRAFTS);
        if names.is_empty() {
            return;
        }
        names.sort();
        let adopted = Vec::from_iter(self.projects().iter().filter_map(|entry| self.manifest(&entry.id).ok()??.draft));
        for name in names {
            let Some(Draft { saved, sheet, .. }) = self.draft(&name) else { continue };
            let draft = (name, saved);
            if adopted.contains(&draft) {
                continue;
            }
            let title = sheet.name.clone();
            let (files, main) = sheet.into_files();
            let manifest = Manifest { version: VERSION, title, main, saved, draft: Some(draft), ..Manifest::default() };
            if let Err(error) = self.write_project(&files, manifest, None) {
                self.notify(Notice::NotSaved { what: phrase("draft as a project"), cause: cause(&error) });
            }
        }
    }

    /// Otherwise the project would be back at the next start.
    pub(super) fn remove_draft_of(&mut self, id: &str) -> io::Result<()> {
        match self.manifest(id).ok().flatten().and_then(|manifest| manifest.draft) {
            Some((name, saved))
                if self.medium.list(DRAFTS).contains(&name)
                    && self.draft(&name).is_some_and(|draft| draft.saved == saved) =>
            {
                self.medium.remove(&format!("{DRAFTS}/{name}"))
            }
            _ => Ok(()),
        }
    }

    fn draft(&self, name: &str) -> Option<Draft> {
        let bytes = self.medium.read(&format!("{DRAFTS}/{name}")).ok()??;
        serde_json::from_slice(&bytes).ok().filter(|draft: &Draft| draft.version == 1)
    }
}
