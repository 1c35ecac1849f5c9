//! A medium for tests, which can be shared between stores and made to fail.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;

use super::medium::Medium;

/// Clones share their contents and their faults.
#[derive(Clone, Default)]
pub struct Memory {
    pub blobs: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    pub read_fault: Rc<Cell<Option<ErrorKind>>>,
    pub write_fault: Rc<Cell<Option<ErrorKind>>>,
}

fn check(fault: &Cell<Option<ErrorKind>>) -> io::Result<()> {
    fault.get().map_or(Ok(()), |kind| Err(kind.into()))
}

impl Medium for Memory {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        check(&self.read_fault)?;
        Ok(self.blobs.borrow().get(key).cloned())
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> io::Result<()> {
        check(&self.write_fault)?;
        self.blobs.borrow_mut().insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&mut self, key: &str) -> io::Result<()> {
        check(&self.write_fault)?;
        self.blobs.borrow_mut().remove(key);
        Ok(())
    }

    fn list(&self, shelf: &str) -> Vec<String> {
        let prefix = if shelf.is_empty() { String::new() } else { format!("{shelf}/") };
        self.blobs.borrow().keys().filter_map(|key| key.strip_prefix(&prefix)).map(str::to_owned).collect()
    }

    fn location(&self) -> String {
        "memory".to_owned()
    }
}
