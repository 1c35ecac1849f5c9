//! The web's medium: the browser's storage, through assets/web/storage.js.
//!
//! Browsers offer no lock that can be taken without waiting for a later frame. Each change still re-reads what is
//! stored and writes within one call, and only a visible tab runs, so tabs take turns.

use std::io::{self, ErrorKind};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::medium::{Journal, Medium};
use super::page::{self, Exception};
use crate::translation::tr;

pub struct Browser;

impl From<Exception> for io::Error {
    fn from(exception: Exception) -> Self {
        match exception.name.as_str() {
            "QuotaExceededError" => io::Error::other(tr!("the browser's storage is full")),
            "SecurityError" => io::Error::other(tr!("the browser blocks storage for this page")),
            _ => io::Error::new(ErrorKind::InvalidData, exception.message),
        }
    }
}

impl Medium for Browser {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        let stored: Option<String> = page::call("read", (key,))?;
        // Text that is not base64 is handed on as it is, to be found damaged and kept like any other damaged save.
        Ok(stored.map(|text| BASE64_STANDARD.decode(&text).unwrap_or_else(|_| text.into_bytes())))
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> io::Result<()> {
        Ok(page::call("write", (key, BASE64_STANDARD.encode(bytes)))?)
    }

    fn remove(&mut self, key: &str) -> io::Result<()> {
        Ok(page::call("remove", (key,))?)
    }

    fn list(&self, shelf: &str) -> Vec<String> {
        page::call("list", (shelf,)).unwrap_or_default()
    }

    fn new_journal(&mut self, name: &str) -> io::Result<Box<dyn Journal>> {
        page::call::<()>("newJournal", (name,))?;
        Ok(Box::new(PageJournal(name.into())))
    }

    fn idle_journals(&mut self) -> Vec<Box<dyn Journal>> {
        let names: Vec<String> = page::call("takeIdleJournals", ()).unwrap_or_default();
        names.into_iter().map(|name| Box::new(PageJournal(name)) as _).collect()
    }

    fn location(&self) -> String {
        tr!("this browser").to_owned()
    }
}

/// A journal of assets/web/journals.js, by name.
struct PageJournal(String);

impl Journal for PageJournal {
    fn read(&mut self) -> io::Result<Vec<u8>> {
        BASE64_STANDARD.decode(page::call::<String>("readJournal", (&self.0,))?).map_err(io::Error::other)
    }

    fn write(&mut self, offset: usize, bytes: &[u8]) -> io::Result<()> {
        Ok(page::call("writeJournal", (&self.0, offset, BASE64_STANDARD.encode(bytes)))?)
    }

    fn flush(&mut self) {
        let _ = page::call::<()>("flushJournals", ());
    }

    fn delete(self: Box<Self>) -> io::Result<()> {
        Ok(page::call("deleteJournal", (&self.0,))?)
    }
}

impl Drop for PageJournal {
    fn drop(&mut self) {
        let _ = page::call::<()>("leaveJournal", (&self.0,));
    }
}
