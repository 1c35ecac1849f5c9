//! The shape of a RON text, with the place of every value.

use smol_str::SmolStr;

use crate::content::source::Span;

#[derive(Debug)]
pub struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    Number(f64),
    Bool(bool),
    Text(SmolStr),
    List(Vec<Node>),
    Map(Vec<Entry>),
    /// `Name(...)`, `(...)`, or a bare `Name`.
    Word(Word),
    /// It is missing or could not be read, which has been reported.
    Faulty,
}

#[derive(Debug)]
pub struct Word {
    pub name: SmolStr,
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub struct Entry {
    pub key: Option<Box<Node>>,
    pub value: Node,
}

impl Node {
    pub fn word(&self) -> Option<&Word> {
        if let Value::Word(word) = &self.value { Some(word) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn is_word(&self, name: &str) -> bool {
        self.word().is_some_and(|word| word.name == name)
    }

    /// A list's items. Anything else has none.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// A map's entries, or a word's. Anything else has none.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) | Value::Word(Word { entries, .. }) => entries,
            _ => &[],
        }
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
