//! Files that were dropped on the browser's workshop together: whether they are a project, and where each one goes.
//!
//! Files that are picked one by one lose their folders. Each is put back where the text looks for it.

use std::collections::BTreeSet;

use super::Workspace;
use super::files::{FileKind, converted, name_of, stem_of, storable, storable_tree, text_of};
use super::references::References;
use crate::content::tree::{Bytes, package};
use crate::content::{Tree, limits, syntax};
use crate::storage::projects::Project;
use crate::ui::wording::first_fault;

const KINDS: &str = "It reads RON, BulletML and `.squall` files, pictures in PNG or SVG, sounds in Ogg Vorbis or WAV, and `.po` translations.";

pub struct Dropped {
    /// What each `.squall` or zip held.
    pub packages: Vec<Project>,
    pub loose: Vec<(String, Bytes)>,
}

impl Dropped {
    /// BulletML becomes RON, unless the open project or one of these files imports it as it is.
    pub fn sort(files: Vec<(String, Bytes)>, open: &Workspace) -> Result<Self, String> {
        let theirs = References::of(&Tree::from_iter(files.clone()));
        let named =
            BTreeSet::from_iter(theirs.named().chain(open.references.named()).map(|key| name_of(key).to_lowercase()));
        let (mut dropped, is_alone) = (Self { packages: Vec::new(), loose: Vec::new() }, files.len() == 1);
        for (path, bytes) in files {
            let (is_named, is_in_folder) = (named.contains(&name_of(&path).to_lowercase()), path.contains('/'));
            let converted = if is_named { Ok(None) } else { converted(&path, &bytes) };
            if package::recognises(&path, &bytes) && !is_in_folder {
                let files = package::unzip(&path, bytes).map_err(|faults| first_fault(&faults))?;
                dropped
                    .packages
                    .push(project_of(storable_tree(files.files())).ok_or(format!("{path} has no `.ron` file in it."))?);
                continue;
            }
            let (path, bytes) = match (converted, FileKind::of(&path)) {
                (Ok(Some(ron)), _) => ron,
                (Err(faults), _) if !is_in_folder => return Err(first_fault(&faults)),
                (_, FileKind::Text | FileKind::Other) if is_alone && is_script(&bytes) => {
                    (format!("{}.ron", stem_of(&path)), bytes)
                }
                (_, FileKind::Other) if is_alone => return Err(format!("Squall has no use for {path}. {KINDS}")),
                _ => (path, bytes),
            };
            dropped.loose.extend(storable(&path).map(|path| (path, bytes)));
        }
        if dropped.packages.is_empty() && dropped.loose.is_empty() {
            return Err(format!("There is nothing there that Squall can use. {KINDS}"));
        }
        Ok(dropped)
    }

    /// The loose files as a project of their own, unless they have no script but those that the open project lacks.
    pub fn project(&self, open: &Workspace) -> Option<Project> {
        let lacking = lacking(&open.references, &open.files);
        let theirs = References::of(&Tree::from_iter(self.loose.clone()));
        let mut scripts = self.loose.iter().filter(|(path, _)| theirs.is_for_the_compiler(path));
        if scripts.all(|(path, _)| lacking.iter().any(|key| is_namesake(key, path))) {
            return None;
        }
        let round_all = self.loose[0].0.split_inclusive('/').next().filter(|folder| folder.ends_with('/'));
        let folder =
            round_all.filter(|folder| self.loose.iter().all(|(path, _)| path.starts_with(folder))).unwrap_or("");
        let inner = self.loose.iter().map(|(path, bytes)| (path[folder.len()..].to_owned(), bytes.clone()));
        let mut files = storable_tree(inner);
        let mut strays = Vec::from_iter(files.files().into_keys());
        place(&mut files, &mut strays);
        project_of(files)
    }
}

impl Workspace {
    /// Gives the keys that the files now have. One replaces the project's only file of the same name.
    pub fn add(&mut self, added: Vec<(String, Bytes)>) -> Result<Vec<String>, String> {
        let (mut files, held) = (self.files.clone(), self.files.files());
        let (mut replaced, mut strays) = (Vec::new(), Vec::new());
        for (path, bytes) in added {
            let namesakes = Vec::from_iter(held.keys().filter(|key| is_namesake(key, &path)).map(String::as_str));
            let own = self.files.find(&path).or(namesakes.first().copied().filter(|_| namesakes.len() == 1));
            files.insert(own.unwrap_or(&path), bytes);
            match own {
                Some(own) => replaced.push(own.to_owned()),
                None => strays.push(path),
            }
        }
        place(&mut files, &mut strays);
        self.replace_files(files)?;
        Ok([strays, replaced].concat())
    }
}

/// A stored lone file comes with its neighbours. This leaves those that it uses.
pub fn with_only_what_it_uses(project: Project) -> Project {
    let references = References::of(&project.files);
    let used = references.reached_from(&project.main, &project.files);
    let files = storable_tree(project.files.files().into_iter().filter(|(key, _)| used.contains(key.as_str())));
    Project { files, main: storable(&project.main).unwrap_or_default(), ..project }
}

fn project_of(files: Tree) -> Option<Project> {
    let main = References::of(&files).main("", &files)?.to_owned();
    Some(Project { files, main, ..Project::default() })
}

fn is_script(bytes: &[u8]) -> bool {
    bytes.len() <= limits::FILE_BYTES
        && syntax::parse(&text_of(bytes)).word().is_some_and(|word| ["Pattern", "Stage", "Game"].contains(&&*word.name))
}

/// Whether a path with no folder is the name of the file at `key`.
fn is_namesake(key: &str, path: &str) -> bool {
    name_of(key).to_lowercase() == path.to_lowercase()
}

fn lacking(references: &References, files: &Tree) -> BTreeSet<String> {
    references
        .named()
        .filter(|key| files.find(key).is_none() && storable(key).as_deref() == Some(key))
        .map(String::from)
        .collect()
}

/// Moves each of `strays` that nothing names to where its namesake is lacking.
fn place(files: &mut Tree, strays: &mut [String]) {
    /// A script that has been moved looks for its own imports elsewhere, so this takes a round for each depth.
    const ROUNDS: usize = 8;
    let mut homes = Vec::from_iter(strays.iter().map(|stray| (!stray.contains('/')).then(|| stray.clone())));
    for _ in 0..ROUNDS {
        let references = References::of(files);
        let named = BTreeSet::from_iter(references.named().filter_map(|key| files.find(key)).map(String::from));
        let (lacking, mut has_moved) = (lacking(&references, files), false);
        for (stray, name) in strays.iter_mut().zip(&mut homes).filter(|(stray, _)| !named.contains(*stray)) {
            let Some(home) = name.as_ref().and_then(|name| lacking.iter().find(|key| is_namesake(key, name))) else {
                continue;
            };
            files.remove(stray).into_iter().for_each(|bytes| files.insert(home, bytes));
            (*stray, has_moved) = (home.clone(), true);
        }
        if !has_moved {
            return;
        }
    }
}
