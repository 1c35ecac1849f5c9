//! Reads single tokens: numbers, text, and the characters that do not belong.

use smol_str::SmolStr;

use super::node::Value;
use crate::content::Color;
use crate::content::diagnostic::{Problem, shorten};
use crate::content::source::Span;

pub(super) fn number(written: &str, span: Span) -> Result<Value, Problem> {
    // Setting ron up takes longer than reading the few digits that most numbers are.
    if let Ok(whole) = written.parse::<u32>() {
        return Ok(Value::Number(whole.into()));
    }
    // ron reads hexadecimal only as an integer.
    let number = ron::from_str::<f64>(written).or_else(|_| ron::from_str::<i64>(written).map(|whole| whole as f64));
    number.map(Value::Number).map_err(|_| {
        let help = "write it as `2`, `-0.5` or `1e3`, with no unit; a formula goes in quotes";
        Problem::new(span, format!("`{}` is not a number", shorten(written))).help(help)
    })
}

/// What is between the quotes, or as much as there is, and what is wrong with it.
pub(super) fn text(written: &str, span: Span, is_closed: bool) -> (SmolStr, Option<Problem>) {
    let mut inside = written.chars();
    let opening = inside.next().unwrap_or_default();
    if is_closed {
        inside.next_back();
    }
    let (inside, quote) = (inside.as_str(), span.part(0, opening.len_utf8()));
    let problem = match opening {
        '\'' => Problem::new(quote, "text goes in double quotes").help(format!("write \"{}\"", shorten(inside))),
        _ if !is_closed => Problem::new(quote, "this quote is not closed").help("end the text with a `\"`"),
        '"' if !inside.contains('\\') => return (inside.into(), None),
        _ => match ron::from_str::<String>(written) {
            Ok(text) => return (text.into(), None),
            Err(_) => Problem::new(span, "a `\\` in this text does not stand for a character").help(backslash(inside)),
        },
    };
    (inside.into(), Some(problem))
}

fn backslash(inside: &str) -> String {
    let is_path =
        inside.rsplit_once('.').is_some_and(|(_, end)| end.chars().all(char::is_alphanumeric) && !end.is_empty());
    match is_path {
        true => with_slashes(inside),
        false => {
            "write `\\\\` for a backslash, `\\\"` for a quote and `\\n` for a new line; in a path write `/`".into()
        }
    }
}

/// The advice for a path that was written as Windows shows it.
pub fn with_slashes(path: &str) -> String {
    format!(
        "folders are parted by `/`: write \"{}\"",
        path[..path.floor_char_boundary(200)].replace("\\\\", "/").replace('\\', "/")
    )
}

/// `rest` is the text from a character that has no place in RON.
pub(super) fn stray(rest: &str, span: Span) -> Problem {
    let found = rest.chars().next().unwrap_or_default();
    let is_color = rest.get(1..7).is_some_and(|digits| digits.chars().all(|digit| digit.is_ascii_hexdigit()));
    let help = match found {
        '=' => "a field is written `name: value`".into(),
        ';' => "steps are parted by commas".into(),
        '#' if is_color => Color::choices(),
        '#' | '/' => "a comment starts with `//`".into(),
        '<' => "if this is BulletML, `squall import` converts it".into(),
        '°' => "angles are in degrees already: leave it out".into(),
        _ => "remove it, or put the text that it belongs to in double quotes".to_owned(),
    };
    Problem::new(span, format!("`{found}` cannot be used here")).help(help)
}

/// For a number that was written as two, with a comma between them.
pub(in crate::content) fn decimal_comma(whole: &str, fraction: &str, span: Span) -> Problem {
    let (whole, fraction) = (shorten(whole), shorten(fraction));
    let thousands = if fraction.len() == 3 { format!(", or {whole}{fraction}") } else { String::new() };
    Problem::new(span, "a number cannot have a comma in it").help(format!("write {whole}.{fraction}{thousands}"))
}
