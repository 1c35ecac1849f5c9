//! Making one piece of content of the files that were dropped or picked together.

use std::collections::BTreeMap;

use crate::content::tree::{Bytes, GAME_FILE, NO_SUCH_FILE, Origin, package};
use crate::content::{Content, Tree, decode};
use crate::platform::host::OpenedFile;
use crate::storage::authored;
use crate::translation::tr;
use crate::ui::wording::first_fault;

/// Compiles the file that the others serve. If it is on a disk, all that lies around it there is at hand too.
pub fn compile(files: &[OpenedFile]) -> Result<Content, String> {
    let root = root(files).ok_or_else(|| match files {
        [file] => tr!("{file} is not a Squall game, pattern, replay or save.", file = file.name),
        _ => tr!("None of those files is a Squall game, pattern, replay or save.").into(),
    })?;
    let (folder, name) = split(&root.name);
    let content = match &root.path {
        Some(path) if path.is_dir() => authored::load(path),
        Some(path) => authored::load_read(path, root.bytes.clone()),
        None if package::recognises(name, &root.bytes) => {
            package::unzip(name, root.bytes.clone()).and_then(|tree| Content::open(&tree, GAME_FILE))
        }
        None => {
            let within = files
                .iter()
                .filter_map(|file| Some((file.name.strip_prefix(folder)?.into(), file.bytes.clone().into())));
            Content::open(&Tree::reading(Dropped(within.collect())), name)
        }
    };
    content.map_err(|faults| first_fault(&faults))
}

/// A path's folder, with its slash, and its last part.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// A game if there is one, and else the first pattern or stage that no other names.
fn root(files: &[OpenedFile]) -> Option<&OpenedFile> {
    let name = |file: &OpenedFile| split(&file.name).1.to_lowercase();
    let is_folder = |file: &OpenedFile| file.path.as_ref().is_some_and(|path| path.is_dir());
    let is_package = |file: &OpenedFile| !file.name.contains('/') && package::recognises(&file.name, &file.bytes);
    let games = files.iter().filter(|file| name(file) == GAME_FILE || is_folder(file) || is_package(file));
    if let Some(game) = games.min_by_key(|file| file.name.matches('/').count()) {
        return Some(game);
    }
    let is_script = |file: &&OpenedFile| [".ron", ".xml"].iter().any(|extension| name(file).ends_with(extension));
    let text = |file: &OpenedFile| decode(&file.bytes).unwrap_or_default();
    let scripts = Vec::from_iter(files.iter().filter(is_script).map(|file| (file, text(file))));
    let is_named = |file: &OpenedFile| {
        let paths = ['"', '/'].map(|before| format!("{before}{}\"", split(&file.name).1));
        scripts.iter().any(|(other, text)| other.name != file.name && paths.iter().any(|path| text.contains(path)))
    };
    let mut scripts = scripts.iter().map(|&(file, _)| file);
    // An editor may have added an extension of its own.
    let under_another_name =
        || files.iter().find(|file| ["Pattern(", "Stage(", "<bulletml"].iter().any(|word| text(file).contains(word)));
    scripts.clone().find(|file| !is_named(file)).or_else(|| scripts.next()).or_else(under_another_name)
}

/// Files that were picked one by one have lost their folders, so a path also finds the one file of its name.
struct Dropped(BTreeMap<String, Bytes>);

impl Origin for Dropped {
    fn read(&self, key: &str) -> Result<Bytes, String> {
        let found = self.0.get(key).or_else(|| self.0.get(split(key).1)).cloned();
        let alone = format!("{NO_SUCH_FILE}; a browser needs all the files, or their folder, dropped at once");
        found.ok_or_else(|| if self.0.len() == 1 { alone } else { NO_SUCH_FILE.into() })
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.0.keys().filter_map(|key| key.strip_prefix(&start)?.split('/').next()).map(String::from).collect()
    }
}
