//! Bytes as the letters of a link, which must survive chat and mail programs.
//!
//! Those escape the `=`, break lines, put in marks of their own and join words on to the end. All that can be passed
//! over: what is packed says where it ends, and its checksum says whether it is whole.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use percent_encoding::percent_decode_str;

use super::catalogue::phrase;

/// Whatever has been joined on to the end may spill into the last letter.
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
/// A link that is passed from one program to another is escaped again by each.
const MOST_ESCAPINGS: usize = 4;
pub const DAMAGED: &str = phrase("This link is damaged. It may have been cut short when it was copied.");
pub const NEWER: &str = phrase("This link was made by a newer Squall. Reload the page to update the game.");

pub fn encode(bytes: &[u8]) -> String {
    BASE64.encode(bytes)
}

pub fn unescape(text: &str) -> String {
    (0..MOST_ESCAPINGS).fold(text.to_owned(), |text, _| percent_decode_str(&text).decode_utf8_lossy().into_owned())
}

/// The number that follows a word in lower case, or 0 if it is too large; and what follows that.
pub fn find<'a>(word: &str, text: &'a str) -> Option<(u32, &'a str)> {
    let lower = text.to_ascii_lowercase();
    let mut after = lower.match_indices(word).map(|(start, _)| &text[start + word.len()..]);
    let rest = after.find(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()))?;
    let (version, letters) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len()));
    Some((version.parse().unwrap_or(0), letters))
}

/// Of what [`find`] gave.
pub fn decode(letters: &str) -> Option<Vec<u8>> {
    let signs = ["=3D", "=", "&#61;", "&#x3D;", "&equals;"];
    let letters = signs.iter().find_map(|sign| letters.strip_prefix(sign)).unwrap_or(letters);
    let mut letters = letters.replace('—', "--").replace(['+', '–', '‐', '‑'], "-").replace('/', "_");
    letters.retain(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    letters.truncate(letters.len() - usize::from(letters.len() % 4 == 1));
    BASE64.decode(letters).ok()
}
