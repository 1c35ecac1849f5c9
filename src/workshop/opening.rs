//! The ways in which a project comes into the workshop, and on the desktop out of it.

use std::path::PathBuf;

use super::editor::address::Address;
use super::editor::autosave::Autosave;
use super::workspace::dropped::with_only_what_it_uses;
use super::workspace::files::{FileKind, converted, stem_of, storable_tree};
use super::workspace::{Workspace, gallery};
use super::{Activity, Workshop};
use crate::content;
use crate::content::tree::package;
use crate::platform::host::{self, OpenedFile};
use crate::replay::Replay;
use crate::storage::Export;
use crate::storage::projects::Project;
use crate::ui::context::Context;
use crate::ui::wording::first_fault;

pub fn is_for_the_game(bytes: &[u8]) -> bool {
    Replay::recognises(bytes) || Export::recognises(bytes)
}

impl Workshop {
    /// If it cannot, it says why and leaves what is open.
    pub(super) fn go_to(&mut self, address: Address, cx: &mut Context) -> Result<(), String> {
        let (autosave, store) = (Autosave::untouched(&address), &cx.profile.store);
        match address {
            Address::Workshop => self.open_latest(cx),
            Address::Project(id) => match store.project_path(&id).filter(|_| !cx.has_page) {
                Some(path) if path.is_dir() => self.watch(path.join(store.project(&id)?.main), cx),
                Some(path) => self.watch(path, cx),
                None => {
                    let project = store.project(&id)?;
                    let autosave = Autosave::stored(&id, &project, store);
                    let is_lone = FileKind::of(&id) == FileKind::Script;
                    self.open(
                        Workspace::holding(if is_lone { with_only_what_it_uses(project) } else { project }),
                        autosave,
                        cx,
                    );
                }
            },
            Address::Gallery(path) => {
                let project = gallery::open(&path).ok_or(format!("The gallery has no {path}."))?;
                self.open(Workspace::holding(project), autosave, cx);
            }
            Address::Link(link, _) => {
                if !link.left_out.is_empty() {
                    cx.say(format!(
                        "This link had no room for some pictures or sounds, so stand-ins take their place: {}.",
                        link.left_out.join(", ")
                    ));
                }
                self.open(Workspace::holding_all_but(link.project, link.left_out), autosave, cx);
            }
        }
        Ok(())
    }

    /// The desktop has no editor to come back to, so there it is always the starter.
    pub(super) fn open_latest(&mut self, cx: &mut Context) {
        let latest = cx.profile.store.projects().into_iter().next().filter(|entry| cx.has_page && entry.saved > 0);
        if latest.is_none_or(|entry| self.go_to(Address::Project(entry.id), cx).is_err()) {
            let starter = gallery::open(gallery::FIRST_STARTER).unwrap_or_default();
            self.open(
                Workspace::holding(starter),
                Autosave::untouched(&Address::Gallery(gallery::FIRST_STARTER.into())),
                cx,
            );
        }
    }

    /// Opens what has no address to come back to. A browser stores it at once, unless it has the very same already.
    pub(super) fn adopt(&mut self, project: Project, cx: &mut Context) {
        let (workspace, store) = (Workspace::holding(project), &cx.profile.store);
        let namesakes = store.projects().into_iter().filter(|entry| cx.has_page && entry.title == workspace.title());
        let mut stored = namesakes.filter_map(|entry| Some((store.project(&entry.id).ok()?, entry.id)));
        let twin = stored.find(|(stored, _)| stored.files.files() == workspace.files().files());
        let autosave =
            twin.map_or(Autosave::untouched(&Address::Workshop), |(twin, id)| Autosave::stored(&id, &twin, store));
        self.open(workspace, autosave, cx);
        if cx.has_page {
            self.save(cx);
        }
    }

    pub(super) fn watch(&mut self, path: PathBuf, cx: &mut Context) {
        self.open(Workspace::watching(path), Autosave::untouched(&Address::Workshop), cx);
    }

    pub(super) fn open_file(&mut self, file: OpenedFile, cx: &mut Context) -> Result<(), String> {
        let Some(path) = file.path else { return self.take_files(vec![(file.name, file.bytes.into())], false, cx) };
        if matches!(FileKind::of(&file.name), FileKind::Drawing | FileKind::Picture | FileKind::Sound) {
            return Err(format!("To use {}, put it in your folder, and name it in `looks` or `sounds`.", file.name));
        }
        if file.name.to_ascii_lowercase().ends_with(".po") {
            return Err(format!("To use {}, put it in your folder, and name it in `languages`.", file.name));
        }
        let is_text = converted(&file.name, &file.bytes).map_err(|faults| first_fault(&faults))?.is_some()
            || content::decode(&file.bytes).is_ok();
        if !is_text && !package::recognises(&file.name, &file.bytes) && FileKind::of(&file.name) != FileKind::Script {
            return Err(format!("{} is no pattern, stage or game.", file.name));
        }
        self.watch(path, cx);
        Ok(())
    }

    /// Writes the last good version among the player's projects, and watches that.
    pub(super) fn save_copy(&mut self, cx: &mut Context) -> Result<(), String> {
        let store = &mut cx.profile.store;
        let files = self.workspace.good().map_or(self.workspace.files(), |content| content.tree());
        let Project { main, staging, .. } = self.project();
        let id = match &Vec::from_iter(files.files())[..] {
            [] => return Err("There is nothing to copy.".into()),
            [(_, bytes)] => store.keep_file(&format!("{}.ron", stem_of(&main)), bytes)?,
            all => {
                let files = storable_tree(all.to_vec());
                let saved = store.save_project(
                    &Project { files, main: main.clone(), staging },
                    self.workspace.title(),
                    None,
                    host::milliseconds(),
                );
                format!("{}/{main}", saved.map_err(|cause| format!("Could not save a copy: {cause}."))?.id())
            }
        };
        let path = store.project_path(&id).ok_or("There is no data folder to save a copy in.")?;
        cx.say(format!("Saved to {}. Open it in your editor: each save shows here.", path.display()));
        self.workspace.watch(path);
        Ok(())
    }

    fn open(&mut self, workspace: Workspace, autosave: Autosave, cx: &mut Context) {
        self.leave_lab(cx);
        (self.workspace, self.autosave, self.activity) = (workspace, autosave, Activity::Previewing);
        self.editor.open(&self.workspace);
        self.show_change();
    }
}
