//! What the browser's editor can do to a project's files. Each refusal is a sentence for the author.

use super::files::{FileKind, name_of, stem_of};
use super::references::{References, quoted};
use super::{SETTLING, Workspace};
use crate::content::tree::GAME_FILE;
use crate::content::{Tree, limits};
use crate::storage::projects::flaw_in_path;

impl Workspace {
    pub fn write(&mut self, key: &str, text: String) -> Result<(), String> {
        self.find(key)?;
        self.references.read(key, text.as_bytes());
        self.files.insert(key, text);
        self.choose_main();
        self.settling.get_or_insert(SETTLING);
        self.follow(key);
        Ok(())
    }

    /// Gives the new file's key, which has `.ron` added if the author left the extension out.
    pub fn create(&mut self, typed: &str) -> Result<String, String> {
        let key = self.free_key(typed, "new.ron", None)?;
        let text = match FileKind::of(&key) {
            FileKind::Script if key == GAME_FILE => {
                let stages = self.references.playable().filter(|key| self.references.root_word(key) == Some(super::RootWord::Stage));
                let stages = Vec::from_iter(stages.map(quoted)).join(", ");
                format!("Game(\n    name: \"My game\",\n    stages: [{stages}],\n)\n")
            }
            FileKind::Script => "Pattern(\n    script: [\n        Repeat(body: [Fire(), Wait(30)]),\n    ],\n)\n".into(),
            FileKind::Drawing => {
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-16 -16 32 32\">\n    <circle r=\"14\" fill=\"white\"/>\n</svg>\n".into()
            }
            FileKind::Text => String::new(),
            _ => return Err("A new file is `.ron`, `.svg`, `.po` or `.txt`. Add pictures and sounds by dropping them here.".into()),
        };
        let mut files = self.files.clone();
        files.insert(&key, text);
        self.replace_files(files)?;
        Ok(key)
    }

    /// Gives the file's new key, and then those of the files whose paths to it were mended.
    pub fn rename(&mut self, from: &str, typed: &str) -> Result<Vec<String>, String> {
        self.find(from)?;
        let to = self.free_key(typed, from, Some(from))?;
        if FileKind::of(&to) != FileKind::of(from) {
            return Err(format!("Keep the ending of `{}`: it says what the file is.", name_of(from)));
        }
        let mut files = self.files.clone();
        let mended = self.references.rename(&mut files, from, &to);
        [&mut self.main, &mut self.previewed]
            .into_iter()
            .filter(|key| *key == from)
            .for_each(|key| key.clone_from(&to));
        self.replace_files(files)?;
        Ok([to].into_iter().chain(mended).collect())
    }

    pub fn remove(&mut self, key: &str) -> Result<(), String> {
        self.find(key)?;
        let mut files = self.files.clone();
        files.remove(key);
        if References::of(&files).main("", &files).is_none() {
            return Err(
                "A project needs a pattern, a stage or a game. To delete the whole project, go to Projects.".into()
            );
        }
        self.replace_files(files)
    }

    pub(super) fn replace_files(&mut self, files: Tree) -> Result<(), String> {
        let all = files.files();
        limits::hold_game(all.len(), all.values().map(|bytes| bytes.len()).sum())
            .map_err(|cause| format!("There is no room: {cause}."))?;
        let was_held = self.files.find(&self.previewed).is_some();
        (self.references, self.files) = (References::of(&files), files);
        self.choose_main();
        if was_held && self.files.find(&self.previewed).is_none() {
            self.preview(&self.main.clone());
        } else {
            self.compile();
        }
        Ok(())
    }

    fn choose_main(&mut self) {
        if let Some(main) = self.references.main(&self.main, &self.files) {
            self.main = main.into();
        }
    }

    fn find(&self, key: &str) -> Result<(), String> {
        if self.files.find(key) == Some(key) { Ok(()) } else { Err(format!("The project has no `{key}`.")) }
    }

    /// A path as it was typed, with the extension of `like` if it has none. Only `owner` may have it already.
    fn free_key(&self, typed: &str, like: &str, owner: Option<&str>) -> Result<String, String> {
        let mut key = Vec::from_iter(typed.split(['/', '\\']).map(str::trim)).join("/");
        if !name_of(&key).is_empty() && !name_of(&key).contains('.') {
            key += &like[stem_of(like).len()..];
        }
        if let Some(flaw) = flaw_in_path(&key) {
            return Err(format!("That cannot be a file's name: {flaw}."));
        }
        let is_inside =
            |outer: &str, inner: &str| inner.to_lowercase().starts_with(&format!("{}/", outer.to_lowercase()));
        let all = self.files.files();
        let nested = all.keys().map(String::as_str).find(|other| is_inside(other, &key) || is_inside(&key, other));
        match self.files.find(&key).filter(|&other| Some(other) != owner).or(nested) {
            Some(other) => Err(format!("There is a `{other}` already.")),
            None => Ok(key),
        }
    }
}
