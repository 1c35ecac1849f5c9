//! The player's own patterns, stages and games: the one collection that Custom plays and the workshop edits.
//!
//! It is the `patterns` shelf, laid out alike on the desktop and in a browser. docs/formats.md has the layout. A project
//! is a folder with a manifest or a `game.ron`, a `.squall` file, or any other `.ron` file. Its id is its path there.

mod drafts;
mod manifest;
mod moving;
mod saving;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::Value;

use super::authored;
use super::notice::cause;
use super::store::Store;
use crate::content::tree::{GAME_FILE, package};
use crate::content::{Diagnostics, Tree};
use crate::translation::tr;
pub use drafts::LoneFile;
use manifest::{MANIFEST, Manifest};
pub use saving::{Receipt, Standing, portable};

const SHELF: &str = "patterns";
const PACKAGE: &str = ".squall";
const LONGEST_PATH: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Project {
    pub files: Tree,
    /// The file that is played.
    pub main: String,
    /// The conditions that the workshop last showed it under, or null.
    pub staging: Value,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct ProjectEntry {
    pub id: String,
    pub title: String,
    /// When the workshop last changed it, in milliseconds from 1970, or 0.
    pub saved: u64,
}

/// What is wrong with a path for a file of a project, if anything is.
pub fn flaw_in_path(path: &str) -> Option<&'static str> {
    Some(match path {
        _ if path.len() > LONGEST_PATH => "it is too long",
        _ if path.contains(['\\', ':', '*', '?', '"', '<', '>', '|']) => r#"it cannot have any of \ : * ? " < > |"#,
        _ if path.contains(char::is_control) => "it cannot have a control character",
        _ if path.split('/').any(str::is_empty) => "it needs a name between each two slashes, and at both ends",
        _ if path.split('/').any(|part| part.starts_with('.')) => "no part of it can start with a dot",
        _ if path.eq_ignore_ascii_case(MANIFEST) => "the workshop keeps its own notes under that name",
        _ => return None,
    })
}

/// The key for a path on the shelf, unless it would lead off it.
fn key(path: &str) -> Option<String> {
    let plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':', '\0']);
    path.split('/').all(plain).then(|| format!("{SHELF}/{path}"))
}

/// The folders that are each one project.
fn project_folders<'a>(paths: impl Iterator<Item = &'a String>) -> BTreeSet<&'a str> {
    let parts = paths.filter_map(|path| path.split_once('/'));
    parts.filter(|(_, rest)| [MANIFEST, GAME_FILE].contains(rest)).map(|(folder, _)| folder).collect()
}

fn is_within(folders: &BTreeSet<&str>, path: &str) -> bool {
    path.split_once('/').is_some_and(|(folder, _)| folders.contains(folder))
}

impl Store {
    /// The latest first, and then those that the workshop has never saved, by name.
    pub fn projects(&self) -> Vec<ProjectEntry> {
        let paths = self.shelved();
        let folders = project_folders(paths.iter());
        let is_single =
            |path: &&String| !is_within(&folders, path) && (path.ends_with(".ron") || path.ends_with(PACKAGE));
        let ids = folders.iter().copied().chain(paths.iter().filter(is_single).map(String::as_str));
        let entry = |id: &str| {
            let Manifest { title, saved, .. } = self.manifest(id).ok().flatten().unwrap_or_default();
            ProjectEntry { id: id.into(), title: if title.is_empty() { id.into() } else { title }, saved }
        };
        let mut entries = Vec::from_iter(ids.map(entry));
        entries.sort_by(|one, other| other.saved.cmp(&one.saved).then_with(|| one.id.cmp(&other.id)));
        entries
    }

    /// Reads a project afresh. A lone file comes with all the lone files around it, since it may import them.
    pub fn project(&self, id: &str) -> Result<Project, String> {
        let paths = self.shelved();
        let folders = project_folders(paths.iter());
        let first =
            |faults: Diagnostics| faults.0.first().map(|fault| format!("{id}: {}", fault.message)).unwrap_or_default();
        if folders.contains(id) {
            let Manifest { main, staging, .. } = self.manifest(id)?.unwrap_or_default();
            let files = self.tree_of(id, paths.iter())?;
            let others = paths.iter().filter_map(|path| path.strip_prefix(id)?.strip_prefix('/'));
            let mut choices = [&main, GAME_FILE].into_iter().chain(others.filter(|path| path.ends_with(".ron")));
            let main = choices.find(|path| paths.contains(&format!("{id}/{path}"))).unwrap_or(GAME_FILE).into();
            return Ok(Project { files, main, staging });
        }
        if !paths.contains(id) {
            return Err(tr!("{name} is not among your projects.", name = id));
        }
        let (files, main) = if id.ends_with(PACKAGE) {
            (package::unzip(id, self.read_shelved(id)?).map_err(first)?.labelled(""), GAME_FILE)
        } else {
            let (folder, name) = id.rsplit_once('/').unwrap_or(("", id));
            let lone = paths.iter().filter(|path| !is_within(&folders, path) && !path.ends_with(PACKAGE));
            (self.tree_of(folder, lone)?, name)
        };
        Ok(Project { files, main: main.into(), staging: Value::Null })
    }

    /// Where a project is, on the desktop.
    pub fn project_path(&self, id: &str) -> Option<PathBuf> {
        self.medium.path(&key(id)?)
    }

    /// Every path on the shelf.
    fn shelved(&self) -> BTreeSet<String> {
        self.medium.list(SHELF).into_iter().filter(|path| key(path).is_some()).collect()
    }

    fn read_shelved(&self, path: &str) -> Result<Vec<u8>, String> {
        let read = key(path).map_or(Ok(None), |key| self.medium.read(&key));
        read.map_err(|error| tr!("Could not read {name}: {cause}.", name = path, cause = cause(&error)))?
            .ok_or_else(|| tr!("{name} is not among your projects.", name = path))
    }

    /// Those of `paths` that are under a folder of the shelf. On a disk each is read only when it is needed.
    fn tree_of<'a>(&self, folder: &str, paths: impl Iterator<Item = &'a String>) -> Result<Tree, String> {
        if let Some(shelf) = self.medium.path(SHELF) {
            return Ok(authored::folder(&shelf.join(folder)));
        }
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let within = paths.filter_map(|path| Some((path.strip_prefix(&start).filter(|&rest| rest != MANIFEST)?, path)));
        within.map(|(name, path)| Ok((name, self.read_shelved(path)?))).collect()
    }
}
