//! The desktop's medium: files in the platform's data folder, replaced atomically and guarded by a lock file.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::medium::{Journal, Lock, Medium};

/// A write goes here first and is then renamed. Writers hold the lock, so one name is enough.
pub(super) const SCRATCH: &str = ".writing";
const LOCK: &str = ".lock";
const JOURNALS: &str = "unfinished";
const JOURNAL_EXTENSION: &str = ".run";

/// A copy that is suspended while it holds the lock must not hang this one, so waiting ends after about two seconds.
const LOCK_TRIES: u32 = 1000;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

/// Bounds a listing even where links make the folders circular.
const DEEPEST_FOLDER: u32 = 4;

/// `SQUALL_DATA_DIR` if it is set, else the platform's own place, else a folder beside the player.
pub fn data_folder() -> PathBuf {
    let chosen = std::env::var_os("SQUALL_DATA_DIR").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen
        .or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("squall")))
        .unwrap_or_else(|| "squall-data".into())
}

pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// Touches nothing: the folder is made when it is first locked.
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }
}

impl Medium for Folder {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.root.join(key)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let (scratch, target) = (self.root.join(SCRATCH), self.root.join(key));
        let parent = target.parent().unwrap_or(&self.root);
        fs::create_dir_all(parent)?;
        write_and_sync(&scratch, bytes).and_then(|()| fs::rename(&scratch, &target)).inspect_err(|_| {
            // A full disk gets its space back. The first error is the one worth reporting.
            let _ = fs::remove_file(&scratch);
        })?;
        // Makes the rename outlast a power cut. Windows cannot open a folder, and does not need this.
        let _ = File::open(parent).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn remove(&mut self, key: &str) -> io::Result<()> {
        match fs::remove_file(self.root.join(key)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    fn list(&self, shelf: &str) -> Vec<String> {
        files_below(&self.root.join(shelf), DEEPEST_FOLDER)
    }

    fn lock(&mut self) -> io::Result<Lock> {
        fs::create_dir_all(&self.root)?;
        let file = File::options().create(true).truncate(false).write(true).open(self.root.join(LOCK))?;
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                // Some network file systems have no locks. Saving without one beats not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Lock { _file: Some(file) }),
            }
        }
        Err(ErrorKind::ResourceBusy.into())
    }

    fn new_journal(&mut self, name: &str) -> io::Result<Box<dyn Journal>> {
        let folder = self.root.join(JOURNALS);
        fs::create_dir_all(&folder)?;
        let path = folder.join(format!("{name}{JOURNAL_EXTENSION}"));
        let file = File::options().read(true).write(true).create_new(true).open(&path)?;
        // Others leave an empty journal alone, so this fails only where there are no locks.
        let _ = file.try_lock();
        Ok(Box::new(JournalFile { file, path, length: Some(0) }))
    }

    fn idle_journals(&mut self) -> Vec<Box<dyn Journal>> {
        let take = |name: String| -> Option<Box<dyn Journal>> {
            let path = self.root.join(JOURNALS).join(name);
            let file = File::options().read(true).write(true).open(&path).ok()?;
            let is_held = file.metadata().ok()?.len() == 0 || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            // Its holder may have deleted it between the opening and the locking.
            (!is_held && path.exists()).then(|| Box::new(JournalFile { file, path, length: None }) as _)
        };
        self.list(JOURNALS).into_iter().filter(|name| name.ends_with(JOURNAL_EXTENSION)).filter_map(take).collect()
    }

    fn location(&self) -> String {
        self.root.display().to_string()
    }

    fn path(&self, key: &str) -> Option<PathBuf> {
        Some(self.root.join(key))
    }
}

/// Locked for as long as it is open. It is never synced: that would stall a frame, and only a power cut needs it.
struct JournalFile {
    file: File,
    path: PathBuf,
    /// Known while the cursor is at the end.
    length: Option<usize>,
}

impl Journal for JournalFile {
    fn read(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.rewind()?;
        self.file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        if self.length.take() != Some(offset) {
            self.file.set_len(offset as u64)?;
            self.file.seek(SeekFrom::Start(offset as u64))?;
        }
        self.file.write_all(bytes)?;
        self.length = Some(offset + bytes.len());
        Ok(())
    }

    fn delete(self: Box<Self>) -> io::Result<()> {
        fs::remove_file(&self.path)
    }
}

fn write_and_sync(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// Leaves out hidden files, which is where editors keep their scratch copies. Links may run in a circle, so past
/// `depth` only true folders are entered.
fn files_below(folder: &Path, depth: u32) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Some(name) = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.')) else { continue };
        let path = entry.path();
        if path.is_file() {
            files.push(name);
        } else if depth > 0 || !path.is_symlink() {
            files.extend(files_below(&path, depth.saturating_sub(1)).into_iter().map(|file| format!("{name}/{file}")));
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_listed_however_deep_it_lies() {
        let (root, path) = (tempfile::tempdir().unwrap(), "mine/assets/art/enemies/boss/wing/a.png");
        fs::create_dir_all(root.path().join(path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), "").unwrap();
        assert_eq!(files_below(root.path(), DEEPEST_FOLDER), [path]);
    }
}
