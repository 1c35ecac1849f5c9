//! Faults and warnings, each with its place, its cause and what to do.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::limits;
use super::source::{Sources, Span};

/// A longer line is named but not shown.
const LONGEST_SHOWN_LINE: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// What to do about it; may be empty.
    pub help: String,
    pub file: String,
    /// Both count from 1, the column in characters.
    pub line: usize,
    pub column: usize,
    /// The text of that line, and the bytes of it that are at fault.
    pub excerpt: String,
    pub marked: Range<usize>,
}

impl Diagnostic {
    pub(super) fn new(sources: &Sources, severity: Severity, span: Span, message: String, help: String) -> Self {
        let source = sources.holding(span);
        let range = (span.start - source.span.start) as usize..(span.end - source.span.start) as usize;
        Self { severity, help, ..Self::in_text(&sources.shown_name(source), &source.text, range, message) }
    }

    /// An error at some bytes of a text.
    pub fn in_text(file: &str, text: &str, bytes: Range<usize>, message: String) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end = text.ceil_char_boundary(bytes.end.clamp(start, line_end));
        let shown = line_end - line_start <= LONGEST_SHOWN_LINE;
        Self {
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            excerpt: if shown { text[line_start..line_end].into() } else { String::new() },
            marked: if shown { start - line_start..end - line_start } else { 0..0 },
            ..Self::about_file(file, message)
        }
    }

    /// An error about a file as a whole.
    pub fn about_file(file: &str, message: String) -> Self {
        let (help, excerpt) = (String::new(), String::new());
        Self { severity: Severity::Error, message, help, file: file.into(), line: 1, column: 1, excerpt, marked: 0..0 }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(&self.message);
        let mut report = if self.excerpt.is_empty() {
            title.element(Origin::path(&self.file).line(self.line).char_column(self.column))
        } else {
            let caret = AnnotationKind::Primary.span(self.marked.clone());
            title.element(Snippet::source(&self.excerpt).path(&self.file).line_start(self.line).annotation(caret))
        };
        if !self.help.is_empty() {
            report = report.element(Level::HELP.message(&self.help));
        }
        formatter.write_str(&Renderer::plain().render(&[report]))
    }
}

/// Everything found wrong with a file. It displays as `FILE:LINE:COLUMN`, the line and a caret, for each fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// A fault that has not yet been given its line and column.
#[derive(Debug)]
pub(super) struct Problem {
    pub span: Span,
    pub message: String,
    pub help: String,
}

impl Problem {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: String::new() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// A name that is none of `known`, with the nearest one, or a list where none is near.
    pub fn unknown<'a>(span: Span, what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        const MOST_COMPARED: usize = 1000;
        const MOST_LISTED: usize = 24;
        let name = shorten(name);
        let known: Vec<&str> = known.into_iter().take(MOST_COMPARED).collect();
        let lower = name.to_lowercase();
        let distances = known.iter().map(|other| (strsim::osa_distance(&lower, &shorten(other).to_lowercase()), other));
        let help = match distances.min_by_key(|(distance, _)| *distance) {
            Some((0, other)) => format!("letter case matters: write `{other}`"),
            Some((distance, other)) if distance <= name.len().div_ceil(3) => format!("did you mean `{other}`?"),
            Some(_) if known.len() <= MOST_LISTED => format!("the choices are: {}", known.join(", ")),
            Some((_, other)) => format!("the nearest name is `{other}`"),
            None => "none is declared here".into(),
        };
        Self::new(span, format!("unknown {what} `{name}`")).help(help)
    }
}

/// The start of a name or a value, short enough to quote in a message.
pub(super) fn shorten(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

/// Collects problems, up to the number that is worth showing.
#[derive(Default)]
pub(super) struct Problems(Vec<Problem>);

impl Problems {
    pub fn add(&mut self, problem: Problem) {
        if !self.is_full() {
            self.0.push(problem);
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= limits::DIAGNOSTICS
    }

    /// Fails with the problems in the order of the text, if there are any.
    pub fn finish(mut self, sources: &Sources) -> Result<(), Diagnostics> {
        self.0.sort_by_key(|problem| problem.span);
        let place =
            |problem: Problem| Diagnostic::new(sources, Severity::Error, problem.span, problem.message, problem.help);
        if self.0.is_empty() { Ok(()) } else { Err(Diagnostics(self.0.into_iter().map(place).collect())) }
    }
}
