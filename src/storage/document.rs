//! A stored document and its envelope: `{"version": 1, "crc32": 123, "data": {...}}`.
//!
//! The envelope is the same in every version, so any release can tell a newer save from a damaged one.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// Something small that is saved whole, such as the settings or the score tables.
pub trait Document: Serialize + DeserializeOwned + Default {
    /// Names its file and appears in notices: a lower-case word.
    const NAME: &'static str;
    /// The version that is written. Every earlier one must still deserialise.
    const VERSION: u32;

    /// Takes in a copy that was changed elsewhere. Whatever records achievements should keep the best of both.
    fn merge(&mut self, imported: Self) {
        *self = imported;
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a> {
    version: u32,
    /// Someone who edits the file by hand removes this.
    crc32: Option<u32>,
    #[serde(borrow)]
    data: &'a RawValue,
}

/// Why bytes are not a usable document.
#[derive(Debug, PartialEq)]
pub enum Flaw {
    Damaged,
    Newer,
}

/// Ignores white space, which editors and transfers between systems change.
fn checksum(version: u32, data: &RawValue) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(version);
    data.get().split_ascii_whitespace().for_each(|word| hasher.update(word.as_bytes()));
    hasher.finalize()
}

pub fn seal<D: Document>(document: &D) -> serde_json::Result<Vec<u8>> {
    let data = RawValue::from_string(serde_json::to_string_pretty(document)?.replace('\n', "\n  "))?;
    let envelope = Envelope { version: D::VERSION, crc32: Some(checksum(D::VERSION, &data)), data: &data };
    let bytes = serde_json::to_vec_pretty(&envelope)?;
    // A value that cannot be read back, such as a NaN, must never replace a good save.
    serde_json::from_str::<D>(data.get())?;
    Ok(bytes)
}

pub fn unseal<D: Document>(bytes: &[u8]) -> Result<D, Flaw> {
    let envelope: Envelope = serde_json::from_slice(without_byte_order_mark(bytes)).map_err(|_| Flaw::Damaged)?;
    if envelope.crc32.is_some_and(|stored| stored != checksum(envelope.version, envelope.data)) {
        return Err(Flaw::Damaged);
    }
    if envelope.version > D::VERSION {
        return Err(Flaw::Newer);
    }
    serde_json::from_str(envelope.data.get()).map_err(|_| Flaw::Damaged)
}

pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
