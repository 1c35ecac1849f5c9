//! Reads authors' own files from disk, and holds their imports to the opened file's folder.

use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::content::{Content, Diagnostics};

/// More than any file that the game can use. Reading stops here, so an endless or huge file costs little.
const MOST_BYTES: u64 = 64 << 20;

/// The bytes of a file, or why they cannot be had.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    if path.is_dir() {
        return Err("it is a folder".into());
    }
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| explain(&error))
}

/// Compiles the file at `path`, whose bytes are given. `on_import` hears of each file that it tries to import.
pub fn load(path: &Path, bytes: &[u8], on_import: &mut dyn FnMut(&Path)) -> Result<Content, Diagnostics> {
    Content::load(&path.to_string_lossy(), bytes, &mut |import| {
        on_import(&folder_of(path).join(import));
        read_import(path, import)
    })
}

/// The bytes of a file that the one at `path` imports.
pub fn read_import(path: &Path, import: &str) -> Result<Vec<u8>, String> {
    let folder = folder_of(path);
    let [real, real_folder] =
        [&folder.join(import), folder].map(|path| path.canonicalize().map_err(|error| explain(&error)));
    let real = real?;
    if !real.starts_with(real_folder?) {
        return Err("it is a link that leaves the folder of the file that was opened".into());
    }
    read_plain(&real)
}

/// As [`read`], but it refuses a pipe, which would wait for ever.
pub fn read_plain(path: &Path) -> Result<Vec<u8>, String> {
    if path.exists() && !path.is_file() { Err("it is not a plain file".into()) } else { read(path) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn explain(error: &std::io::Error) -> String {
    if error.kind() == ErrorKind::NotFound { "there is no such file".into() } else { error.to_string() }
}
