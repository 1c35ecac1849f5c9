//! The shape of a RON text, with the place of every value.
//!
//! ron keeps neither positions nor the names of structs, and asking it for raw values reads a file again at each
//! level. So, once ron has accepted a text, this finds its brackets and commas in one pass, and gives the
//! numbers and strings back to ron to read.

use super::diagnostic::Problem;
use super::source::{Source, Span};
use super::syntax;

#[derive(Debug)]
pub(super) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug)]
pub(super) enum Value {
    Number(f64),
    Bool(bool),
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
    /// `Name(...)`, `(...)`, or a bare `Name`.
    Word(Word),
    /// RON that the language has no use for, such as a character or a range.
    Other,
}

#[derive(Debug)]
pub(super) struct Word {
    pub name: String,
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub key: Option<Box<Node>>,
    pub value: Node,
}

impl Node {
    pub fn word(&self) -> Option<&Word> {
        if let Value::Word(word) = &self.value { Some(word) } else { None }
    }

    /// The span of a word's name alone, or of a whole value that has none.
    pub fn head(&self) -> Span {
        self.word().filter(|word| !word.name.is_empty()).map_or(self.span, |word| self.span.part(0, word.name.len()))
    }

    /// The value of a word's field.
    pub fn field(&self, name: &str) -> Option<&Node> {
        self.word()?.entries.iter().find(|entry| entry.name() == Some(name)).map(|entry| &entry.value)
    }
}

impl Entry {
    /// The key, whether it is bare or quoted.
    pub fn name(&self) -> Option<&str> {
        match &self.key.as_ref()?.value {
            Value::Text(name) => Some(name),
            Value::Word(word) if word.entries.is_empty() => Some(&word.name),
            _ => None,
        }
    }

    pub fn key_span(&self) -> Span {
        self.key.as_ref().map_or(self.value.span, |key| key.span)
    }
}

pub(super) fn read(source: &Source) -> Result<Node, Problem> {
    syntax::check(source)?;
    let mut reader = Reader { source, rest: &source.text };
    reader.skip_blanks();
    while reader.rest.starts_with('#') {
        reader.skip_while(|character| character != '[');
        reader.skip_while(|character| character != ']');
        reader.eat(']');
        reader.skip_blanks();
    }
    Ok(reader.node())
}

struct Reader<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn place(&self) -> usize {
        self.source.text.len() - self.rest.len()
    }

    fn eat(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn skip_while(&mut self, keep_going: impl FnMut(char) -> bool) -> &'a str {
        let (skipped, rest) = self.rest.split_at(self.rest.len() - self.rest.trim_start_matches(keep_going).len());
        self.rest = rest;
        skipped
    }

    fn skip_one(&mut self) -> Option<char> {
        self.rest.chars().next().filter(|&character| self.eat(character))
    }

    fn skip_blanks(&mut self) {
        let mut open_comments = 0;
        loop {
            self.skip_while(|character| character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}'));
            if let Some(rest) = self.rest.strip_prefix("/*") {
                (self.rest, open_comments) = (rest, open_comments + 1);
            } else if open_comments == 0 && self.rest.starts_with("//") {
                self.skip_while(|character| character != '\n');
            } else if open_comments == 0 {
                return;
            } else if let Some(rest) = self.rest.strip_prefix("*/") {
                (self.rest, open_comments) = (rest, open_comments - 1);
            } else if self.skip_one().is_none() {
                return;
            }
        }
    }

    fn node(&mut self) -> Node {
        let start = self.place();
        let value = if self.eat('[') {
            Value::List(self.entries(']').into_iter().map(|entry| entry.value).collect())
        } else if self.eat('{') {
            Value::Map(self.entries('}'))
        } else {
            self.word_or_leaf()
        };
        match value {
            // Authors who know RON write optional fields this way.
            Value::Word(mut word) if word.name == "Some" && word.entries.len() == 1 => word.entries.remove(0).value,
            value => Node { span: self.source.span.part(start, self.place()), value },
        }
    }

    fn word_or_leaf(&mut self) -> Value {
        let start = self.place();
        let atom = self.skip_while(|character| !character.is_whitespace() && !"()[]{},:\"'/".contains(character));
        if self.rest.starts_with(['"', '\'']) {
            self.skip_quoted(atom);
            return ron::from_str(&self.source.text[start..self.place()]).map_or(Value::Other, Value::Text);
        }
        if atom.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first))
            || matches!(atom, "inf" | "NaN")
        {
            return number(atom);
        }
        if let Ok(truth) = atom.parse() {
            return Value::Bool(truth);
        }
        let after_name = self.rest;
        self.skip_blanks();
        let entries = if self.eat('(') {
            self.entries(')')
        } else {
            self.rest = after_name;
            Vec::new()
        };
        Value::Word(Word { name: atom.trim_start_matches("r#").into(), entries })
    }

    /// Skips a string or a character, given what came before its opening quote.
    fn skip_quoted(&mut self, prefix: &str) {
        let quote = self.skip_one();
        if prefix.contains('r') {
            let end = format!("\"{}", prefix.trim_start_matches(['b', 'r']));
            self.rest = self.rest.split_once(&end).map_or("", |(_, rest)| rest);
            return;
        }
        while let Some(character) = self.skip_one().filter(|&character| Some(character) != quote) {
            if character == '\\' {
                self.skip_one();
            }
        }
    }

    fn entries(&mut self, close: char) -> Vec<Entry> {
        let mut entries = Vec::new();
        loop {
            self.skip_blanks();
            if self.eat(close) || self.rest.is_empty() {
                entries.shrink_to_fit();
                return entries;
            }
            let start = self.place();
            let first = self.node();
            self.skip_blanks();
            entries.push(if self.eat(':') {
                self.skip_blanks();
                Entry { key: Some(Box::new(first)), value: self.node() }
            } else {
                Entry { key: None, value: first }
            });
            self.skip_blanks();
            if !self.eat(',') && self.place() == start {
                self.skip_one();
            }
        }
    }
}

fn number(text: &str) -> Value {
    // ron reads hexadecimal only as an integer.
    let number = ron::from_str::<f64>(text).or_else(|_| ron::from_str::<i64>(text).map(|whole| whole as f64));
    number.map_or(Value::Other, Value::Number)
}
