//! Lines of RON being written, each with the place in the XML that it came from.

use std::fmt;

use crate::content::Span;

const INDENT: usize = 4;
/// A step that is longer than this gets a line for each field. It leaves room for the indentation.
const WIDEST_STEP: usize = 96;

#[derive(Default)]
pub struct Listing {
    lines: Vec<Line>,
    depth: usize,
    bytes: usize,
    /// Where the next lines come from.
    pub origin: Span,
}

struct Line {
    depth: usize,
    text: String,
    origin: Span,
}

impl Listing {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn line(&mut self, text: impl Into<String>) {
        self.push(Line { depth: 0, text: text.into(), origin: self.origin });
    }

    pub fn open(&mut self, text: impl Into<String>) {
        self.line(text);
        self.depth += 1;
    }

    pub fn close(&mut self, text: &str) {
        self.depth -= 1;
        self.line(text);
    }

    /// Each field is written as `name: value`.
    pub fn step(&mut self, word: &str, fields: &[String]) {
        let whole = format!("{word}({}),", fields.join(", "));
        if whole.len() <= WIDEST_STEP || fields.len() == 1 {
            return self.line(whole);
        }
        self.open(format!("{word}("));
        for field in fields {
            self.line(format!("{field},"));
        }
        self.close("),");
    }

    /// Puts another listing between two lines, or all on one if it is empty.
    pub fn enclose(&mut self, opening: &str, inner: Self, closing: &str) {
        if inner.is_empty() {
            return self.line(format!("{opening}{closing}"));
        }
        self.open(opening);
        inner.lines.into_iter().for_each(|line| self.push(line));
        self.close(closing);
    }

    /// Adds another listing as a list of steps.
    pub fn list(&mut self, steps: Self) {
        match &steps.lines[..] {
            [only] if only.text.ends_with(',') && !only.text.starts_with("//") => {
                self.push(Line {
                    depth: 0,
                    text: format!("[{}],", only.text.trim_end_matches(',')),
                    origin: only.origin,
                });
            }
            _ => self.enclose("[", steps, "],"),
        }
    }

    /// `line` counts from 1.
    pub fn origin(&self, line: usize) -> Span {
        self.lines.get(line - 1).map(|line| line.origin).unwrap_or_default()
    }

    fn push(&mut self, mut line: Line) {
        line.depth += self.depth;
        self.bytes += line.depth * INDENT + line.text.len() + 1;
        self.lines.push(line);
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(formatter, "{:1$}{2}", "", line.depth * INDENT, line.text))
    }
}

/// Any text as a RON string.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_debug())
}
