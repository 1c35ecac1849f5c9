//! Adding, changing and deleting projects.
//!
//! A project is only ever written over by whoever last read or wrote it. Anyone else gets a new one beside it.

use std::io;

use super::manifest::{MANIFEST, Manifest, VERSION};
use super::{PACKAGE, Project, SHELF, flaw_in_path, project_folders};
use crate::content::Tree;
use crate::storage::Store;
use crate::storage::notice::cause;
use crate::translation::tr;

const LONGEST_STEM: usize = 48;

/// A project as its holder last read or wrote it.
#[derive(Clone, Debug)]
pub struct Receipt {
    id: String,
    manifest: Manifest,
    files: Tree,
}

/// What has become of a project since its receipt was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Unchanged,
    Changed,
    Deleted,
}

impl Receipt {
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn staging(&self) -> &serde_json::Value {
        &self.manifest.staging
    }
}

impl Store {
    /// The right to save over a project that has just been read. Only the workshop's own folders give it.
    pub fn receipt(&self, id: &str, project: &Project) -> Option<Receipt> {
        Some(Receipt { id: id.into(), manifest: self.manifest(id).ok()??, files: project.files.clone() })
    }

    pub fn standing(&self, receipt: &Receipt) -> Standing {
        match self.manifest(&receipt.id) {
            Ok(Some(manifest)) if manifest.saved == receipt.manifest.saved => Standing::Unchanged,
            Ok(None) => Standing::Deleted,
            _ => Standing::Changed,
        }
    }

    /// Writes what differs from `earlier`, if that still stands, and otherwise a new project. The error is a cause.
    /// `now` is in milliseconds from 1970.
    pub fn save_project(
        &mut self,
        project: &Project,
        title: &str,
        earlier: Option<&Receipt>,
        now: u64,
    ) -> Result<Receipt, String> {
        let manifest = Manifest {
            version: VERSION,
            title: title.into(),
            main: project.main.clone(),
            saved: now,
            staging: project.staging.clone(),
            draft: None,
        };
        self.write_project(&project.files, manifest, earlier).map_err(|error| cause(&error))
    }

    pub(super) fn write_project(
        &mut self,
        files: &Tree,
        mut manifest: Manifest,
        earlier: Option<&Receipt>,
    ) -> io::Result<Receipt> {
        let _held = self.medium.lock()?;
        let earlier = earlier.filter(|earlier| self.standing(earlier) == Standing::Unchanged);
        let id = earlier.map_or_else(|| self.free_name(&manifest.title, ""), |earlier| earlier.id.clone());
        let (before, after) = (earlier.map(|earlier| earlier.files.files()).unwrap_or_default(), files.files());
        if let Some((path, flaw)) = after.keys().find_map(|path| Some((path, flaw_in_path(path)?))) {
            return Err(io::Error::other(format!("`{}` is no name for a file: {flaw}", path.escape_debug())));
        }
        // Comparing addresses first spares reading megabytes of music at each keystroke.
        let is_same = |old: &[u8], new: &[u8]| std::ptr::eq(old, new) || old == new;
        let changed =
            Vec::from_iter(after.iter().filter(|(path, new)| !before.get(*path).is_some_and(|old| is_same(old, new))));
        let removed = Vec::from_iter(before.keys().filter(|path| !after.contains_key(*path)));
        if let Some(Receipt { manifest: old, .. }) = earlier {
            let is_untouched = changed.is_empty() && removed.is_empty();
            manifest.saved = if is_untouched { old.saved } else { manifest.saved.max(old.saved.saturating_add(1)) };
            manifest.draft = old.draft.clone();
        }
        // In this order, a failure part of the way loses no file: a renamed one is there under one name or both.
        for (path, bytes) in changed {
            self.medium.write(&format!("{SHELF}/{id}/{path}"), bytes)?;
        }
        removed.into_iter().try_for_each(|path| self.medium.remove(&format!("{SHELF}/{id}/{path}")))?;
        self.medium.write(&format!("{SHELF}/{id}/{MANIFEST}"), &serde_json::to_vec_pretty(&manifest)?)?;
        Ok(Receipt { id, manifest, files: files.clone() })
    }

    /// Keeps a `.squall` or a lone `.ron` file, and gives its id. One that is there already is not kept twice.
    pub fn keep_file(&mut self, name: &str, bytes: &[u8]) -> Result<String, String> {
        let (stem, extension) = match name.strip_suffix(".ron") {
            Some(stem) => (stem, ".ron"),
            None => (name.rsplit_once('.').map_or(name, |(stem, _)| stem), PACKAGE),
        };
        let mut alike =
            self.shelved().into_iter().filter(|path| path.starts_with(&portable(stem)) && !path.contains('/'));
        if let Some(id) = alike.find(|path| self.read_shelved(path).is_ok_and(|kept| kept == bytes)) {
            return Ok(id);
        }
        let kept = self.medium.lock().and_then(|_held| {
            let id = self.free_name(stem, extension);
            self.medium.write(&format!("{SHELF}/{id}"), bytes).map(|()| id)
        });
        kept.map_err(|error| tr!("Could not keep {name}: {cause}.", name, cause = cause(&error)))
    }

    pub fn delete_project(&mut self, id: &str) -> Result<(), String> {
        let paths = self.shelved();
        let start = project_folders(paths.iter()).contains(id).then(|| format!("{id}/"));
        let doomed = paths.iter().filter(|path| start.as_ref().map_or(*path == id, |start| path.starts_with(start)));
        let deleted = self.medium.lock().and_then(|_held| {
            self.remove_draft_of(id)?;
            doomed.into_iter().try_for_each(|path| self.medium.remove(&format!("{SHELF}/{path}")))
        });
        deleted.map_err(|error| tr!("Could not delete {name}: {cause}.", name = id, cause = cause(&error)))
    }

    /// A name that nothing on the shelf has, in any letter case.
    pub(super) fn free_name(&self, wanted: &str, extension: &str) -> String {
        let stem = portable(wanted);
        let taken =
            Vec::from_iter(self.shelved().iter().filter_map(|path| path.split('/').next()).map(str::to_lowercase));
        let mut names =
            (1..).map(
                |number| if number == 1 { format!("{stem}{extension}") } else { format!("{stem}-{number}{extension}") },
            );
        names.find(|name| !taken.contains(&name.to_lowercase())).expect("the numbers never end")
    }
}

/// Words as a name that any system takes for a file.
pub fn portable(words: &str) -> String {
    let words = words.strip_suffix(".ron").unwrap_or(words).to_lowercase();
    let words = Vec::from_iter(words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()));
    let name = String::from_iter(words.join("-").chars().take(LONGEST_STEM));
    if name.is_empty() { "untitled".into() } else { name }
}
