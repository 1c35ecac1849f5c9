//! Has the ron crate judge a file's syntax, and puts its complaints in an author's words.

use ron::error::{Error, Position, SpannedError};
use serde::de::IgnoredAny;

use super::diagnostic::{Problem, shorten};
use super::limits;
use super::source::Source;

/// ron spends several of its levels on each bracket, and a `Parallel` opens three brackets.
const RON_LEVELS: usize = limits::NESTED_STEPS * 12;

pub(super) fn check(source: &Source) -> Result<(), Problem> {
    let options = ron::Options::default().with_recursion_limit(RON_LEVELS);
    options.from_str::<IgnoredAny>(&source.text).map(drop).map_err(|error| explain(source, &error))
}

pub(super) fn too_deep() -> String {
    format!("steps are nested more than {} deep, which is the limit", limits::NESTED_STEPS)
}

/// The byte at which ron's line and column lie.
pub(super) fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    line + text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

fn explain(source: &Source, error: &SpannedError) -> Problem {
    let text = &source.text;
    let at = offset(text, error.span.end);
    let here = |start: usize, message: String| {
        let length = text[start..].chars().next().map_or(0, char::len_utf8);
        Problem::new(source.span.part(start, start + length), message)
    };
    if matches!(error.code, Error::ExceededRecursionLimit) {
        return here(at, too_deep()).help("move the inner steps to a named script, and `Call` it");
    }
    if let Some((start, cause, plain)) = lookalike(text, at) {
        return here(start, format!("{cause} cannot be used here")).help(format!("type a plain `{plain}`"));
    }
    let next = text[at..].chars().next();
    match (&error.code, next) {
        _ if text.trim().is_empty() => {
            here(0, "the file is empty".into()).help("`squall new pattern FILE` writes a starter")
        }
        (Error::ExpectedStringEnd, _) => {
            let quote = unclosed_quote(text, at).unwrap_or(at);
            here(quote, "this quote is never closed".into())
        }
        (Error::UnclosedBlockComment, _) => here(text.rfind("/*").unwrap_or(at), "this comment is never closed".into()),
        (Error::TrailingCharacters, _) => here(at, "there is more after the end".into())
            .help("a file holds one `Pattern(...)` or one `Stage(...)`; look for a `)` too many before this"),
        (_, None) => here(text.trim_end().len(), "the file ends too soon".into()).help("a `)`, `]` or `}` is missing"),
        (code, Some(next)) => {
            if let Some(quote) = unclosed_quote(text, at) {
                return here(quote, "this quote is not closed on its line".into());
            }
            if let Some((start, formula)) = unquoted_formula(text, at) {
                return Problem::new(source.span.part(start, start + formula.len()), "a formula needs quotes")
                    .help(format!("write \"{}\"", shorten(formula)));
            }
            let help = match (code, next) {
                (_, '=') => "a field is written `name: value`",
                (_, ';') => "steps are parted by commas",
                (_, '#') => "a comment starts with `//`",
                (Error::ExpectedChar, _) | (_, '\'') => "text goes in double quotes",
                (_, ')' | ']' | '}') => "check that each bracket before this is closed by its own kind",
                (Error::ExpectedComma, _) => "put a comma before this",
                _ => "",
            };
            here(at, format!("{}", code).replacen("Expected", "expected", 1)).help(help)
        }
    }
}

/// A character at or just before `at` that looks like RON's punctuation: its place, its kind and the plain one.
fn lookalike(text: &str, at: usize) -> Option<(usize, &'static str, char)> {
    let before = text[..at].char_indices().next_back();
    let here = text[at..].chars().next().map(|character| (at, character));
    here.into_iter().chain(before).find_map(|(start, character)| plain_form(character).map(|(a, b)| (start, a, b)))
}

/// What kind of lookalike a character is, and the plain one that was meant.
pub(super) fn plain_form(character: char) -> Option<(&'static str, char)> {
    Some(match character {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => ("a curly quote", '"'),
        '！'..='～' => ("full-width punctuation", char::from_u32(character as u32 - 0xfee0)?),
        '、' => ("full-width punctuation", ','),
        '\u{3000}' => ("a full-width space", ' '),
        '\u{a0}' | '\u{202f}' | '\u{200b}' => ("a non-breaking or invisible space", ' '),
        '−' | '–' | '—' => ("a typographic dash", '-'),
        '×' | '·' => ("a multiplication sign", '*'),
        '÷' => ("a division sign", '/'),
        _ => return None,
    })
}

/// The last quote of the first line before `at` that has an odd number of them.
fn unclosed_quote(text: &str, at: usize) -> Option<usize> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let code = line.split("//").next().unwrap_or(line);
        if (code.matches('"').count() - code.matches("\\\"").count()) % 2 == 1 && line.matches('"').count() % 2 == 1 {
            return code.rfind('"').map(|quote| start + quote).filter(|&quote| quote <= at);
        }
        start += line.len();
        if start > at {
            break;
        }
    }
    None
}

/// The bare value around `at`, if it has an operator in it: where it starts, and its text.
fn unquoted_formula(text: &str, at: usize) -> Option<(usize, &str)> {
    let edge = |characters: &mut dyn Iterator<Item = (usize, char)>, inward: char, outward: char| {
        let mut depth = 0;
        for (place, character) in characters {
            depth += i32::from(character == inward) - i32::from(character == outward);
            if depth < 0 || (depth == 0 && character == ',') || ":[]{}\"\n".contains(character) {
                return Some(place);
            }
        }
        None
    };
    let start = edge(&mut text[..at].char_indices().rev(), ')', '(')? + 1;
    let end = at + edge(&mut text[at..].char_indices(), '(', ')')?;
    let value = text[start..end].split("//").next()?.trim();
    let has_operator = value.char_indices().any(|(place, c)| "+*/%<>".contains(c) || (c == '-' && place > 0));
    let is_negated_name = value.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    (has_operator || is_negated_name).then(|| (end - text[start..end].trim_start().len(), value))
}
