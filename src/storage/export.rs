//! Everything in a store as one JSON file, for moving between computers and browsers.
//!
//! Importing only adds: documents are merged by their own rules, and no stored file is replaced.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::document::{Document, Flaw, unseal, without_byte_order_mark};
use super::import_report::ImportReport;
use super::import_report::Kind;
use super::notice::cause;
use super::shelves::{REPLAYS, Shelf};
use super::store::{Store, main_key};
use crate::translation::{tr, translated};

/// The name to offer an export under.
pub const EXPORT_NAME: &str = "squall-save.json";

const VERSION: u32 = 1;
const SIGNATURE: &[u8] = b"\"squall_save\"";

#[derive(Serialize, Deserialize)]
pub struct Export {
    squall_save: u32,
    /// Each document's text, envelope and all.
    documents: BTreeMap<String, String>,
    /// These two are in base64.
    replays: BTreeMap<String, String>,
    patterns: BTreeMap<String, String>,
}

impl Export {
    /// Whether a file is meant as an export, however damaged. A tool that tidies JSON may have moved the key.
    pub fn recognises(bytes: &[u8]) -> bool {
        without_byte_order_mark(bytes).trim_ascii_start().starts_with(b"{")
            && bytes.windows(SIGNATURE.len()).any(|window| window == SIGNATURE)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            squall_save: u32,
        }

        if !Self::recognises(bytes) {
            return Err(tr!("This is not a Squall save.").to_owned());
        }
        let bytes = without_byte_order_mark(bytes);
        let damaged = |error| tr!("This exported save is damaged: {error}.", error);
        if serde_json::from_slice::<Header>(bytes).map_err(damaged)?.squall_save > VERSION {
            return Err(tr!("This save was exported from a newer Squall. Update the game to import it.").to_owned());
        }
        serde_json::from_slice(bytes).map_err(damaged)
    }
}

impl Store {
    /// Includes changes that could not be saved, so that a player with a full disk or a strict browser can keep them.
    pub fn export(&self) -> Vec<u8> {
        let stored = self.medium.list("").into_iter().filter_map(|key| {
            let name = key.strip_suffix(&main_key("")).filter(|name| !name.contains(['.', '/']))?;
            Some((name.to_owned(), self.medium.read(&key).ok()??))
        });
        let unsaved = self.unsaved.iter().map(|(&name, unsaved)| (name.to_owned(), unsaved.sealed.clone()));
        let documents = stored.chain(unsaved).filter_map(|(name, bytes)| Some((name, String::from_utf8(bytes).ok()?)));
        let export = Export {
            squall_save: VERSION,
            documents: documents.collect(),
            replays: self.pack(REPLAYS),
            patterns: self.pack_projects(),
        };
        serde_json::to_vec_pretty(&export).expect("maps of strings are valid JSON")
    }

    /// Merges the export's `D`, if it has one, into the stored one.
    pub(super) fn import<D: Document>(&mut self, export: &Export, report: &mut ImportReport) {
        let name = translated(D::NAME);
        let what = tr!("the {document}", document = name);
        match export.documents.get(D::NAME).map(|text| unseal(text.as_bytes())) {
            Some(Ok(imported)) => {
                self.update(|document: &mut D| document.merge(imported));
                if self.is_settled::<D>() { report.stored(name) } else { report.not_stored(name) }
            }
            Some(Err(Flaw::Damaged)) => report.left_out(&what, tr!("that part of the file is damaged")),
            Some(Err(Flaw::Newer)) => report.left_out(&what, tr!("that part of the file is from a newer Squall")),
            None => {}
        }
    }

    /// Adds the export's replays and projects.
    pub(super) fn import_files(&mut self, export: &Export, report: &mut ImportReport) {
        self.unpack(Kind::Replay, REPLAYS, &export.replays, report);
        self.unpack_projects(&export.patterns, report);
    }

    fn pack(&self, shelf: Shelf) -> BTreeMap<String, String> {
        let encoded = |name: String| self.fetch(shelf, &name).ok().map(|bytes| (name, BASE64_STANDARD.encode(bytes)));
        self.names(shelf).into_iter().filter_map(encoded).collect()
    }

    fn unpack(&mut self, kind: Kind, shelf: Shelf, files: &BTreeMap<String, String>, report: &mut ImportReport) {
        let mut add = |name: &str, encoded: &str| {
            let (Some(key), Ok(bytes)) = (shelf.key(name), BASE64_STANDARD.decode(encoded)) else {
                return Err(tr!("its name or its data is damaged").to_owned());
            };
            match self.medium.read(&key).map_err(|error| cause(&error))? {
                Some(ours) if ours == bytes => Ok(false),
                Some(_) => Err(tr!("a different one has the same name").to_owned()),
                None => {
                    let written = self.medium.lock().and_then(|_held| self.medium.write(&key, &bytes));
                    written.map(|()| true).map_err(|error| cause(&error))
                }
            }
        };
        let outcomes = Vec::from_iter(files.iter().map(|(name, encoded)| add(name, encoded)));
        report.files(kind, outcomes);
    }
}
