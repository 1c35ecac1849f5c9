//! Finds and reads authors' files for the commands.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::assets;
use crate::content::media::MEDIA_WORDS;
use crate::content::tree::GAME_FILE;
use crate::content::{self, Content, Diagnostics, Severity, syntax};
use crate::storage::authored::{self, unreadable};

/// Compiles a file or a game, and reads all that it names.
pub fn load(path: &Path) -> Result<Content, Diagnostics> {
    with_assets(authored::load(path)?)
}

/// Fails if a picture or a sound is at fault. Warnings are left to `check`.
pub fn with_assets(content: Content) -> Result<Content, Diagnostics> {
    let mut faults = assets::check(&content);
    faults.retain(|fault| fault.severity == Severity::Error);
    if faults.is_empty() { Ok(content) } else { Err(Diagnostics(faults)) }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Diagnostics> {
    authored::read(path).map_err(|cause| unreadable(path, &cause))
}

/// A file itself, or the patterns, stages and games anywhere under a folder, sorted but for games coming first.
pub fn find(path: &Path) -> Result<Vec<PathBuf>, Diagnostics> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_ron = |file: &PathBuf| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    let files = Vec::from_iter(under(path)?.into_iter().filter(is_ron));
    // One's own folder may link to anywhere. A game may be a stranger's.
    if path.join(GAME_FILE).exists()
        && let Some(link) = files.iter().find(|file| leaves(file, path))
    {
        return Err(unreadable(link, "it is a link that leaves the game's folder"));
    }
    let mut files = Vec::from_iter(files.into_iter().map(|file| (first_word(&file), file)));
    files.retain(|(word, _)| !MEDIA_WORDS.contains(&word.as_str()));
    files.sort_by_key(|(word, _)| word != "Game");
    let files = Vec::from_iter(files.into_iter().map(|(_, file)| file));
    if files.is_empty() { Err(unreadable(path, "the folder has no .ron file")) } else { Ok(files) }
}

/// The plain files anywhere under a folder, sorted. What is hidden, pipes, and links to folders are passed over.
pub fn under(path: &Path) -> Result<Vec<PathBuf>, Diagnostics> {
    let (mut folders, mut files) = (vec![path.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        for entry in entries.map_err(|error| unreadable(&folder, &error.to_string()))? {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if path.is_file() || !path.exists() {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

fn leaves(file: &Path, folder: &Path) -> bool {
    file.canonicalize().is_ok_and(|file| folder.canonicalize().is_ok_and(|folder| !file.starts_with(folder)))
}

fn first_word(file: &Path) -> String {
    let text = authored::read(file).ok().and_then(|bytes| content::decode(&bytes).ok()).unwrap_or_default();
    syntax::parse(&text).word().map(|word| word.name.to_string()).unwrap_or_default()
}

/// Opens files one after another. What a game uses may need the game's looks and its root, so is not opened alone.
#[derive(Default)]
pub struct Opener {
    used_by_games: BTreeSet<PathBuf>,
}

impl Opener {
    pub fn has_covered(&self, file: &Path) -> bool {
        self.used_by_games.contains(file)
    }

    pub fn load(&mut self, file: &Path, bytes: Vec<u8>) -> Result<Content, Diagnostics> {
        let is_game = content::decode(&bytes).is_ok_and(|text| syntax::parse(&text).is_word("Game"));
        let (tree, key) = authored::around(file, bytes)?;
        let content = Content::open(&tree, &key);
        self.used_by_games.extend(tree.asked().iter().filter(|_| is_game).map(|key| file.with_file_name(key)));
        content
    }
}
