//! The store's shelf of replays.
//!
//! Names come from score tables and imported files, so none is trusted to stay on its shelf until it has been checked.

use std::io;

use super::notice::{Notice, cause};
use super::store::Store;
use crate::translation::{phrase, tr};

pub(super) const REPLAYS: Shelf = Shelf { folder: "replays", extension: ".replay" };

const LONGEST_STEM: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Shelf {
    folder: &'static str,
    extension: &'static str,
}

impl Shelf {
    /// The key for `name`, unless it would lead off the shelf.
    pub(super) fn key(self, name: &str) -> Option<String> {
        let plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':', '\0']);
        (name.ends_with(self.extension) && name.split('/').all(plain)).then(|| format!("{}/{name}", self.folder))
    }
}

impl Store {
    /// Saves a replay and gives its name. The name holds a hash of the bytes, so one never replaces another.
    pub fn save_replay(&mut self, stem: &str, bytes: &[u8]) -> Option<String> {
        let portable = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
        let stem: String = stem.chars().take(LONGEST_STEM).map(portable).collect();
        let name = format!("{stem}-{:08x}{}", crc32fast::hash(bytes), REPLAYS.extension);
        self.shelve(phrase("replay"), &REPLAYS.key(&name)?, bytes).then_some(name)
    }

    /// The names of the stored replays, in order.
    pub fn replays(&self) -> Vec<String> {
        self.names(REPLAYS)
    }

    pub fn replay(&self, name: &str) -> Result<Vec<u8>, String> {
        self.fetch(REPLAYS, name)
    }

    pub fn delete_replay(&mut self, name: &str) {
        if let Some(Err(error)) = REPLAYS.key(name).map(|key| self.medium.remove(&key)) {
            self.notify(Notice::NotDeleted { what: phrase("replay"), cause: cause(&error) });
        }
    }

    pub(super) fn names(&self, shelf: Shelf) -> Vec<String> {
        let mut names = self.medium.list(shelf.folder);
        names.retain(|name| shelf.key(name).is_some());
        names.sort();
        names
    }

    pub(super) fn fetch(&self, shelf: Shelf, name: &str) -> Result<Vec<u8>, String> {
        let read: io::Result<_> = shelf.key(name).map_or(Ok(None), |key| self.medium.read(&key));
        read.map_err(|error| tr!("Could not read {name}: {cause}.", name, cause = cause(&error)))?
            .ok_or_else(|| tr!("{name} is not among the saved {shelf}.", name, shelf = shelf.folder))
    }

    /// Whether the bytes were written. If not, there is a notice.
    pub(super) fn shelve(&mut self, what: &'static str, key: &str, bytes: &[u8]) -> bool {
        let written = self.medium.lock().and_then(|_held| self.medium.write(key, bytes));
        written.inspect_err(|error| self.notify(Notice::NotSaved { what, cause: cause(error) })).is_ok()
    }
}
