//! Completion. It writes a name that nothing has where the cursor is, and offers what the compiler says it knows
//! instead. So it offers just what is in reach there, whatever word or table the language gains.

mod cursor;

use serde::Serialize;

use super::hover::{built_in, signature};
use super::place::{Lines, Place, Position};
use super::{Service, is_script, source};
use crate::content::formula::FUNCTIONS;
use crate::content::index::{self, Subject};
use crate::content::syntax::{self, Bracket, TokenKind};
use crate::content::tree::BUILT_IN;
use crate::content::vocabulary::GROUPS;
use crate::content::{Analysis, CURSOR, Choices, Color, builtin};
use cursor::{Attempt, Cursor};

#[derive(Debug, Serialize)]
pub struct Completions {
    /// The text that a choice replaces.
    pub place: Place,
    /// The likeliest first.
    pub choices: Vec<Completion>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// What to write, with any quotes or colon.
    pub text: String,
    /// Whether round brackets should follow that.
    pub takes_brackets: bool,
    pub detail: String,
    /// Plain text, but for code between backticks.
    pub about: String,
    /// Whether it stands for all that is between the quotes, as a path does, and not for one word of a formula.
    #[serde(skip)]
    fills_quotes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum CompletionKind {
    Word,
    Field,
    Variable,
    Function,
    /// Of a kind, a script, a look, a tag and the like.
    Name,
    File,
}

impl Completion {
    fn new(label: &str, kind: CompletionKind, detail: &str, about: &str) -> Self {
        let (detail, about) = (detail.into(), about.into());
        Self {
            label: label.into(),
            kind,
            text: label.into(),
            takes_brackets: false,
            detail,
            about,
            fills_quotes: false,
        }
    }
}

impl Service {
    pub fn complete(&self, key: &str, position: Position) -> Option<Completions> {
        let text = self.text(key)?;
        let cursor = Cursor::at(&text, position.offset(&text))?;
        let mut choices = Vec::new();
        for attempt in cursor.attempts() {
            // Nothing is both a word and a name in quotes.
            if choices.is_empty() || !attempt.is_quoted {
                choices.extend(self.try_out(key, &cursor, &attempt));
            }
        }
        let mut seen = std::collections::BTreeSet::new();
        choices
            .retain(|choice| !choice.label.contains(CURSOR) && seen.insert((choice.label.clone(), choice.kind as u8)));
        let is_formula =
            choices.iter().any(|choice| matches!(choice.kind, CompletionKind::Variable | CompletionKind::Function));
        if is_formula && text[cursor.word.clone()].starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        for choice in &mut choices {
            choice.takes_brackets &=
                !text[cursor.word.end..].starts_with('(') && cursor.next != Some(TokenKind::Open(Bracket::Round));
        }
        let replaced =
            cursor.quoted.filter(|_| choices.iter().all(|choice| choice.fills_quotes)).unwrap_or(cursor.word);
        (!choices.is_empty()).then(|| Completions { place: Lines::new(key, &text).place(replaced), choices })
    }

    fn try_out(&self, key: &str, cursor: &Cursor<'_>, attempt: &Attempt) -> Vec<Completion> {
        let mut files = self.files.clone();
        files.insert(key, attempt.text.clone());
        // Only a name in quotes, such as a look or a tag, can come from a file that uses this one.
        let analysis = if attempt.is_quoted { self.analyse(&files, key) } else { Analysis::of(&files, key).ok() };
        let Some(analysis) = analysis else { return Vec::new() };
        let adds_quotes = !attempt.before.is_empty();
        let mut found = Vec::new();
        for choices in &analysis.choices {
            match choices.what.as_str() {
                index::VARIABLE if adds_quotes => {}
                index::COLOUR if !adds_quotes => {
                    found.extend(
                        Color::NAMES.map(|name| Completion::new(name, CompletionKind::Name, index::COLOUR, "")),
                    );
                    found.extend(self.try_out(key, cursor, &cursor.in_formula()));
                }
                index::VARIABLE => found.extend(offer(&analysis, choices).chain(functions())),
                index::FUNCTION => found.extend(functions()),
                _ => found.extend(offer(&analysis, choices)),
            }
        }
        found.extend(self.undeclared(&analysis, key));
        for choice in &mut found {
            choice.text = format!("{}{}{}", attempt.before, choice.text, attempt.after);
        }
        found
    }

    /// Any tag, signal or path compiles, so for those the choices are the others that there are.
    fn undeclared(&self, analysis: &Analysis, key: &str) -> Vec<Completion> {
        let (index, Some(source)) = (analysis.index(), source(analysis, key)) else { return Vec::new() };
        let at = source.span.start + source.text.find(CURSOR).unwrap_or_default() as u32;
        let others = self.keys.iter().filter(|other| *other != key);
        let path = |other: &String| Completion::new(&relative(key, other), CompletionKind::File, "", "");
        let Some(mention) = index.mentions.iter().find(|mention| mention.span.touches(at)) else { return Vec::new() };
        let mut found: Vec<Completion> = match mention.subject {
            Subject::Symbol(symbol, _) if matches!(index.symbols[symbol].what, index::TAG | index::SIGNAL) => {
                let alike = index.symbols.iter().filter(|other| other.what == index.symbols[symbol].what);
                alike.map(|other| Completion::new(&other.name, CompletionKind::Name, other.what, "")).collect()
            }
            Subject::ScriptFile => others.filter(|other| is_script(other)).map(path).chain(library()).collect(),
            Subject::MediaFile => others.map(path).collect(),
            _ => Vec::new(),
        };
        let before = source.text[..source.range(mention.span).start].chars().next_back();
        for choice in &mut found {
            choice.fills_quotes = before == Some('"');
            // In a formula, a tag that is not one word needs quotes of its own.
            if !matches!(before, Some('"' | '\''))
                && choice.text.contains(|sign: char| !sign.is_alphanumeric() && sign != '_')
            {
                choice.text = format!("'{}'", choice.text);
            }
        }
        found
    }
}

fn offer<'a>(analysis: &'a Analysis, choices: &'a Choices) -> impl Iterator<Item = Completion> + 'a {
    let what = choices.what.as_str();
    let is_word =
        |name: &str| analysis.sources().text(choices.span).starts_with(CURSOR) && name.starts_with(char::is_uppercase);
    choices.names.iter().map(move |name| {
        let own = analysis.index().symbols.iter().any(|symbol| symbol.name == *name);
        if let Some(field) = choices.word.and_then(|word| word.fields.iter().find(|field| field.0 == name)) {
            Completion::new(name, CompletionKind::Field, "", field.1)
        } else if what == index::VARIABLE && !own && Color::NAMES.contains(&name.as_str()) {
            Completion::new(name, CompletionKind::Name, index::COLOUR, "")
        } else if what == index::VARIABLE {
            let about = built_in(what, name).map(|(_, about)| about).unwrap_or_default();
            Completion::new(name, CompletionKind::Variable, "", &about)
        } else if let Some(word) =
            GROUPS.iter().flat_map(|group| group.1).find(|word| word.name == name && is_word(name))
        {
            // `Let` and `Set` take the author's names in place of fields, as their descriptions show.
            let takes_brackets = !word.fields.is_empty() || word.about.contains(&format!("`{name}("));
            Completion {
                takes_brackets,
                ..Completion::new(name, CompletionKind::Word, &signature(word)[name.len()..], word.about)
            }
        } else {
            let fills_quotes = analysis.sources().text(choices.span).contains('"');
            Completion { fills_quotes, ..Completion::new(name, CompletionKind::Name, what, "") }
        }
    })
}

fn functions() -> impl Iterator<Item = Completion> {
    FUNCTIONS.iter().map(|(name, _, parameters, about)| {
        let detail = format!("({})", parameters.join(", "));
        Completion { takes_brackets: true, ..Completion::new(name, CompletionKind::Function, &detail, about) }
    })
}

fn library() -> impl Iterator<Item = Completion> {
    builtin::list("library").into_iter().map(|path| {
        let about = syntax::opening_comment(builtin::text(&path).unwrap_or_default());
        Completion::new(&path.replacen("library/", BUILT_IN, 1), CompletionKind::File, "", &about)
    })
}

/// The path by which the file `from` names the file `key`.
fn relative(from: &str, key: &str) -> String {
    let [from, key] = [from, key].map(|path| Vec::from_iter(path.split('/')));
    let shared = from[..from.len() - 1].iter().zip(&key[..key.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - 1 - shared) + &key[shared..].join("/")
}
