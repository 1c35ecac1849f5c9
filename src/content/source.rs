//! The text of loaded files, and places in it.

use super::limits;

/// A run of bytes in a program's sources, which are numbered as if laid end to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// All of a text that stands alone.
    pub fn of(text: &str) -> Self {
        Self { start: 0, end: text.len() as u32 }
    }

    /// Whether a place lies in it, or at its end.
    pub fn touches(self, place: u32) -> bool {
        (self.start..=self.end).contains(&place)
    }

    /// The part of a quoted value that holds its `text`.
    pub fn unquoted(self, text: &str) -> Self {
        // Half of the marks around the text come after it, or for a raw string one fewer than before.
        let before = ((self.end - self.start) as usize).saturating_sub(text.len()).div_ceil(2);
        self.part(before, before + text.len())
    }

    /// The part of this span from `start` to `end` bytes into it.
    pub fn part(self, start: usize, end: usize) -> Self {
        Self { start: (self.start + start as u32).min(self.end), end: (self.start + end as u32).min(self.end) }
    }
}

#[derive(Debug)]
pub struct Source {
    /// Its path from the opened file's folder, or `squall:` and its path in the library.
    pub key: String,
    pub text: String,
    pub span: Span,
}

impl Source {
    /// The bytes of its text that a span of it covers.
    pub fn range(&self, span: Span) -> std::ops::Range<usize> {
        let place = |place: u32| self.text.floor_char_boundary((place - self.span.start) as usize);
        place(span.start)..place(span.end)
    }
}

#[derive(Debug, Default)]
pub struct Sources {
    /// The opened file's folder as the user gave it, with its last separator. It is only ever shown.
    pub folder: String,
    pub files: Vec<Source>,
}

impl Sources {
    /// Adds a file and returns its index.
    pub fn add(&mut self, key: &str, text: String) -> usize {
        // The gap gives the end of each file a place of its own.
        let start = self.files.last().map_or(0, |last| last.span.end + 1);
        let span = Span { start, end: start + text.len() as u32 };
        self.files.push(Source { key: key.into(), text, span });
        self.files.len() - 1
    }

    pub fn holding(&self, span: Span) -> &Source {
        &self.files[self.files.partition_point(|file| file.span.start <= span.start) - 1]
    }

    /// What is written at a place.
    pub fn text(&self, span: Span) -> &str {
        let source = self.holding(span);
        source.text.get(source.range(span)).unwrap_or_default()
    }

    pub fn shown_name(&self, source: &Source) -> String {
        if source.key.starts_with("squall:") { source.key.clone() } else { format!("{}{}", self.folder, source.key) }
    }
}

/// Why bytes are not text, and the text that came before the fault.
#[derive(Debug)]
pub struct Undecodable {
    pub before: String,
    pub cause: String,
}

/// Reads UTF-8 or UTF-16 as editors save them, into text with no byte-order mark and `\n` line ends.
pub fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    let fault = |before: &str, cause: String| Undecodable { before: normalise(before), cause };
    let too_large = || fault("", format!("the file is larger than the limit of {} MB", limits::FILE_BYTES >> 20));
    if bytes.len() > 2 * limits::FILE_BYTES + 2 {
        return Err(too_large());
    }
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map(str::to_owned)
            .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned()),
    };
    let text = text.map_err(|before| fault(&before, "this is not UTF-8 or UTF-16 text; save it as UTF-8".into()))?;
    let text = if text.starts_with('\u{feff}') || text.contains('\r') { normalise(&text) } else { text };
    if text.len() > limits::FILE_BYTES { Err(too_large()) } else { Ok(text) }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(character) = character else { return Err(text) };
        text.push(character);
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}

fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
