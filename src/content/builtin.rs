//! The files embedded in the binary, which lie under every tree.

use include_dir::{Dir, File, include_dir};

use super::tree::{BUILT_IN, Bytes, Tree};

/// By their paths in the source.
static FOLDERS: [(&str, Dir<'_>); 4] = [
    ("levels/", include_dir!("$CARGO_MANIFEST_DIR/levels")),
    ("assets/art/", include_dir!("$CARGO_MANIFEST_DIR/assets/art")),
    ("assets/sound/", include_dir!("$CARGO_MANIFEST_DIR/assets/sound")),
    ("assets/languages/", include_dir!("$CARGO_MANIFEST_DIR/assets/languages")),
];

/// The folder that holds a path, and the rest of the path.
fn locate(path: &str) -> Option<(&'static Dir<'static>, &str)> {
    FOLDERS.iter().find_map(|(root, folder)| Some((folder, path.strip_prefix(root)?)))
}

fn file(path: &str) -> Option<&'static File<'static>> {
    locate(path).and_then(|(folder, rest)| folder.get_file(rest))
}

/// The bytes of a file whose key starts with `squall:`.
pub(super) fn read(key: &str) -> Result<Bytes, String> {
    let path = key.strip_prefix(BUILT_IN).unwrap_or(key);
    let file = path.strip_prefix('/').map_or_else(|| file(&format!("levels/library/{path}")), file);
    file.map(|file| file.contents().into()).ok_or_else(|| "there is no such built-in file".into())
}

/// The paths from `folder`, such as `assets/sound/tunes`, of all the files under it, sorted.
pub fn files_under(folder: &str) -> Vec<String> {
    let folder = format!("{folder}/");
    let Some((root, rest)) = locate(&folder) else { return Vec::new() };
    let mut folders = Vec::from_iter(if rest.is_empty() { Some(root) } else { root.get_dir(rest) });
    let mut paths = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        paths.extend(folder.files().map(|file| file.path().to_string_lossy()[rest.len()..].replace('\\', "/")));
    }
    paths.sort();
    paths
}

/// A folder of `levels/`, as if it were an author's.
pub fn tree(folder: &str) -> Tree {
    let folder = format!("levels/{folder}");
    let with_bytes = |key: String| Some((file(&format!("{folder}/{key}"))?.contents(), key));
    let files = files_under(&folder).into_iter().filter_map(with_bytes).map(|(bytes, key)| (key, bytes));
    Tree::from_iter(files).labelled(&format!("{folder}/"))
}

/// The text of a file, by its path under `levels/`.
pub fn text(path: &str) -> Option<&'static str> {
    file(&format!("levels/{path}"))?.contents_utf8()
}

/// The paths under `levels/` of all the files in one of its folders, sorted.
pub fn list(folder: &str) -> Vec<String> {
    files_under(&format!("levels/{folder}")).into_iter().map(|path| format!("{folder}/{path}")).collect()
}
