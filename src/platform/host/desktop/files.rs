//! Files that the player hands to the game, and files that the game hands back.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::platform::host::{Event, OpenedFile};
use crate::storage;
use crate::translation::{phrase, tr};

fn opened(path: PathBuf, bytes: Vec<u8>) -> OpenedFile {
    OpenedFile { name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes, path: Some(path) }
}

/// The files of this frame that miniquad has read, as it does on macOS.
pub fn dropped_on_miniquad() -> impl Iterator<Item = Event> {
    macroquad::prelude::get_dropped_files()
        .into_iter()
        .filter_map(|file| Some(Event::File(opened(file.path?, file.bytes?))))
}

/// A file, or with no bytes a folder.
pub fn read(path: PathBuf) -> Event {
    match if path.is_dir() { Ok(Vec::new()) } else { storage::authored::read_plain(&path) } {
        Ok(bytes) => Event::File(opened(path, bytes)),
        Err(cause) => Event::Notice(tr!("Could not read {name}: {cause}.", name = path.display(), cause)),
    }
}

/// Shows the system's dialog, and waits for it. A desktop that has none looks the same as a cancelled one.
pub fn pick(ask: impl FnOnce(rfd::FileDialog) -> Option<Vec<PathBuf>>) -> Vec<Event> {
    let Some(paths) = ask(rfd::FileDialog::new().set_directory(downloads_folder())) else {
        return vec![Event::Notice(phrase("No file was chosen. You can also drop one on this window.").into())];
    };
    paths.into_iter().map(read).collect()
}

pub fn downloads_folder() -> PathBuf {
    let downloads = directories::UserDirs::new().and_then(|dirs| dirs.download_dir().map(Path::to_owned));
    downloads.filter(|folder| folder.is_dir()).unwrap_or_else(|| storage::data_folder().join("exports"))
}

/// Writes `name` in `folder`, or `name-2`, `name-3` and so on if that is taken.
pub fn write_new(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let name = name.replace(['/', '\\', ':'], "-");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(&name);
    let mut copies = 1;
    let mut file = loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copies += 1,
            created => break created?,
        }
        path = folder.join(format!("{stem}-{copies}{extension}"));
    };
    file.write_all(bytes).inspect_err(|_| {
        // Half a file would pass for a whole one.
        let _ = fs::remove_file(&path);
    })?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_never_replaces_a_file_or_leaves_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, bytes| write_new(folder.path(), name, bytes).unwrap();
        let first = write("run.replay", b"one");
        assert_eq!(write("run.replay", b"two"), folder.path().join("run-2.replay"));
        assert_eq!(write("../run", b"six").parent(), Some(folder.path()));
        assert_eq!(fs::read(first).unwrap(), b"one");
    }
}
