//! The bytes of an XML file as text. Many barrages are Japanese, and not in UTF-8.

use crate::content::{Diagnostic, Diagnostics, limits, source};

/// How far into a file its declaration is looked for.
const HEAD_BYTES: usize = 256;

/// Whether a file starts as XML does, which no RON file can.
pub fn recognises(bytes: &[u8]) -> bool {
    bytes.iter().take(HEAD_BYTES).find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
}

/// Reads UTF-8 or UTF-16, whatever the file declares, since editors change the one and not the other.
/// Anything else is read as it declares, or failing that as EUC-JP or Shift_JIS.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    source::decode(bytes)
        .or_else(|fault| match (bytes.len() <= limits::FILE_BYTES).then(|| legacy(bytes)).flatten() {
            Some(text) => source::decode(text.as_bytes()),
            None => Err(fault),
        })
        .map_err(|fault| {
            let end = fault.before.len();
            Diagnostic::in_text(name, &fault.before, end..end, fault.cause).into()
        })
}

#[cfg(not(target_arch = "wasm32"))]
fn legacy(bytes: &[u8]) -> Option<String> {
    use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS};

    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let label = head.split_once("encoding").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    let declared = label.and_then(|label| Encoding::for_label(label.as_bytes())).filter(|it| it.is_ascii_compatible());
    // EUC-JP is the stricter, so it is less likely to accept the other by chance.
    let mut encodings = declared.into_iter().chain([EUC_JP, SHIFT_JIS]);
    encodings.find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes)).map(Into::into)
}

/// The tables would add much to the download. Japanese is nearly always in comments, where its loss does no harm,
/// and the reader refuses a label that has lost a character.
#[cfg(target_arch = "wasm32")]
fn legacy(bytes: &[u8]) -> Option<String> {
    Some(String::from_utf8_lossy(bytes).into_owned())
}
