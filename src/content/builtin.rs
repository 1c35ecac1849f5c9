//! The files under `levels/`, embedded in the binary.

use include_dir::{Dir, include_dir};

static LEVELS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The text of a built-in file, by its path under `levels/`.
pub fn text(path: &str) -> Option<&'static str> {
    LEVELS.get_file(path)?.contents_utf8()
}

pub(super) fn read(path: &str) -> Result<Vec<u8>, String> {
    text(path).map(Vec::from).ok_or_else(|| "there is no such built-in file".into())
}

/// The paths of all the built-in files under a folder of `levels/`, sorted.
pub fn list(folder: &str) -> Vec<String> {
    let mut folders = Vec::from_iter(LEVELS.get_dir(folder));
    let mut paths = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        paths.extend(folder.files().map(|file| file.path().to_string_lossy().replace('\\', "/")));
    }
    paths.sort();
    paths
}
