//! Builds the tree from tokens. After a fault it goes on as if the text were what was most likely meant.

use super::lookalikes::{lookalike, plain_form};
use super::node::{Entry, Node, Value, Word};
use super::tokens::{Bracket, Token, TokenKind, tokens};
use super::{brackets, leaves};
use crate::content::diagnostic::{Problem, Problems, shorten};
use crate::content::limits;
use crate::content::source::Span;

/// The most tokens that are looked through for the end of a formula with no quotes.
const LONGEST_BARE_FORMULA: usize = 200;

struct Parser<'a> {
    text: &'a str,
    span: Span,
    problems: &'a mut Problems,
    tokens: Vec<Token>,
    next: usize,
    /// The entries so far of every bracket that is open, so that each list is allocated once, at its full size.
    open: Vec<Entry>,
}

pub(super) fn parse(text: &str, span: Span, problems: &mut Problems) -> Node {
    let mut parser = Parser { text, span, problems, tokens: Vec::new(), next: 0, open: Vec::new() };
    let (written, upsets) = parser.significant_tokens();
    let (tokens, mismatches) = brackets::balance(text, span, &written);
    // A quote that is left open, say, is enough to upset the brackets, and they to upset all else.
    let is_shaken = !upsets.is_empty() || !mismatches.is_empty();
    if upsets.is_empty() { mismatches } else { upsets }.into_iter().for_each(|problem| parser.report(problem));
    if is_shaken {
        parser.problems.mute(span);
    }
    parser.tokens = tokens;
    parser.file()
}

impl<'a> Parser<'a> {
    /// The tokens but for comments and false spaces, and the faults that leave the rest in doubt.
    fn significant_tokens(&mut self) -> (Vec<Token>, Vec<Problem>) {
        let (mut kept, mut upsets, mut skipped_to) = (Vec::new(), Vec::new(), 0);
        for token in tokens(self.text) {
            if token.start < skipped_to {
                continue;
            }
            let (written, span) = (self.written(token), self.place(token));
            let first = written.chars().next().unwrap_or_default();
            if let Some(problem) = lookalike(first, span.part(0, first.len_utf8())).filter(|_| !first.is_alphabetic()) {
                self.report(problem);
            }
            match token.kind {
                TokenKind::Comment { is_closed: true } => {}
                TokenKind::Comment { is_closed: false } => {
                    upsets.push(Problem::new(span.part(0, 2), "this comment is never closed").help("end it with `*/`"));
                }
                TokenKind::Text { is_closed: false } => {
                    upsets.extend(leaves::text(written, span, false).1);
                    kept.push(token);
                }
                TokenKind::Stray if plain_form(first).is_some_and(|(_, plain)| plain == ' ') => {}
                TokenKind::Stray if first.is_control() => {
                    let help = "save the file as plain text; one copied from a terminal has its colour codes";
                    upsets.push(Problem::new(span, "a control character cannot be used here").help(help));
                    skipped_to = self.line_around(token.start).end;
                }
                // As many languages write a comment.
                TokenKind::Stray if self.text[token.start..].starts_with("# ") => {
                    self.report(leaves::stray(written, span));
                    skipped_to = self.line_around(token.start).end;
                }
                _ => kept.push(token),
            }
            if upsets.len() >= limits::DIAGNOSTICS || self.problems.is_full() {
                self.problems.mute(self.span.part(token.end, self.text.len()));
                return (Vec::new(), upsets);
            }
        }
        (kept, upsets)
    }

    fn written(&self, token: Token) -> &'a str {
        &self.text[token.range()]
    }

    fn place(&self, token: Token) -> Span {
        self.span.part(token.start, token.end)
    }

    fn line_around(&self, at: usize) -> std::ops::Range<usize> {
        let end = self.text[at..].find('\n').map_or(self.text.len(), |length| at + length);
        self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)..end
    }

    /// Only the first fault of a line is sure to be one.
    fn report(&mut self, problem: Problem) {
        let at = (problem.span.start - self.span.start) as usize;
        if self.problems.add(problem) {
            let line = self.line_around(at);
            self.problems.mute(self.span.part(line.start, line.end));
        }
    }

    fn peek(&self, ahead: usize) -> Option<Token> {
        self.tokens.get(self.next + ahead).copied()
    }

    fn is_next(&self, kind: TokenKind) -> bool {
        self.peek(0).is_some_and(|token| token.kind == kind)
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.is_next(kind);
        self.next += usize::from(found);
        found
    }

    fn last_end(&self) -> usize {
        self.next.checked_sub(1).map_or(0, |last| self.tokens[last].end)
    }

    fn is_on_this_line(&self, token: Token) -> bool {
        !self.text[self.last_end().min(token.start)..token.start].contains('\n')
    }

    fn file(&mut self) -> Node {
        // ron's `#![enable(...)]` changes nothing that the language uses.
        while [0, 1].map(|ahead| self.peek(ahead).map(|token| self.written(token))) == [Some("#"), Some("!")] {
            let end = self.tokens[self.next..].iter().position(|token| token.kind == TokenKind::Close(Bracket::Square));
            let Some(end) = end else { break };
            self.next += end + 1;
        }
        if self.peek(0).is_none() {
            let help = "`squall new pattern FILE` writes a starter";
            self.report(Problem::new(self.span.part(0, 0), "the file is empty").help(help));
        }
        let root = self.value();
        if let Some(more) = self.peek(0) {
            let help =
                "a file holds one `Pattern(...)`, `Stage(...)` or `Game(...)`; look for a `)` too many before this";
            self.report(Problem::new(self.place(more), "there is more after the end").help(help));
            self.problems.mute(self.span);
        }
        root
    }

    fn value(&mut self) -> Node {
        let start = self.peek(0).map_or(self.text.len(), |token| token.start);
        let value = if self.bare_formula() { Value::Faulty } else { self.plain_value() };
        match value {
            // Authors who know RON write optional fields this way.
            Value::Word(mut word) if word.name == "Some" && matches!(word.entries[..], [Entry { key: None, .. }]) => {
                word.entries.remove(0).value
            }
            value => Node { span: self.span.part(start.min(self.last_end()), self.last_end()), value },
        }
    }

    fn plain_value(&mut self) -> Value {
        let Some(token) = self.peek(0) else { return Value::Faulty };
        let (written, span) = (self.written(token), self.place(token));
        if let TokenKind::Close(_) | TokenKind::Comma = token.kind {
            self.report(Problem::new(span, "a value is missing before this").help("write one, or remove the field"));
            return Value::Faulty;
        }
        self.next += 1;
        let read = match token.kind {
            TokenKind::Open(Bracket::Round) => Ok(self.word("")),
            TokenKind::Open(Bracket::Curly) => Ok(Value::Map(self.entries(Bracket::Curly).collect())),
            TokenKind::Open(Bracket::Square) => {
                Ok(Value::List(self.entries(Bracket::Square).map(|entry| entry.value).collect()))
            }
            TokenKind::Text { is_closed } => {
                let (text, problem) = leaves::text(written, span, is_closed);
                problem.into_iter().for_each(|problem| self.report(problem));
                Ok(Value::Text(text))
            }
            TokenKind::Number => leaves::number(written, span),
            TokenKind::Name => match (written, written.trim_start_matches("r#")) {
                ("inf" | "NaN", _) => leaves::number(written, span),
                ("true" | "false", _) => Ok(Value::Bool(written == "true")),
                (_, name) if self.eat(TokenKind::Open(Bracket::Round)) => Ok(self.word(name)),
                (_, name) => Ok(Value::Word(Word { name: name.into(), entries: Vec::new() })),
            },
            _ => Err(leaves::stray(&self.text[token.start..], span)),
        };
        read.unwrap_or_else(|problem| {
            self.report(problem);
            Value::Faulty
        })
    }

    fn word(&mut self, name: &str) -> Value {
        Value::Word(Word { name: name.into(), entries: self.entries(Bracket::Round).collect() })
    }

    /// Reports and passes over a value that has operators in it.
    fn bare_formula(&mut self) -> bool {
        let Some(first) = self.peek(0) else { return false };
        let is_bracketed = first.kind == TokenKind::Open(Bracket::Round);
        if self.written(first).starts_with(|first: char| first.is_uppercase() || "<=".contains(first)) {
            return false;
        }
        let (mut depth, mut has_operator, mut count, mut end, mut follows_value) = (0, false, 0, first.start, false);
        for &token in self.tokens[self.next..].iter().take(LONGEST_BARE_FORMULA) {
            let written = self.written(token);
            let is_operator = match token.kind {
                TokenKind::Comma | TokenKind::Close(_) if depth == 0 => break,
                _ if depth == 0 && self.text[end.min(token.start)..token.start].contains('\n') => break,
                TokenKind::Text { .. } | TokenKind::Colon | TokenKind::Open(Bracket::Square | Bracket::Curly) => {
                    return false;
                }
                TokenKind::Stray if written == "=" => self.text[token.start..].starts_with("=="),
                TokenKind::Stray => "*/%<>!&|^".contains(written),
                TokenKind::Number => written.strip_prefix(['+', '-']).is_some_and(|rest| {
                    follows_value
                        || !(rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') || rest == "inf")
                }),
                _ => false,
            };
            depth += i32::from(matches!(token.kind, TokenKind::Open(_)));
            has_operator |= is_operator && (depth == 0 || !is_bracketed);
            depth -= i32::from(matches!(token.kind, TokenKind::Close(_)));
            follows_value = matches!(token.kind, TokenKind::Name | TokenKind::Number | TokenKind::Close(_));
            (count, end) = (count + 1, token.end);
        }
        if has_operator && depth == 0 {
            let help = format!("write \"{}\"", shorten(&self.text[first.start..end]));
            self.report(Problem::new(self.span.part(first.start, end), "a formula needs quotes").help(help));
            self.next += count;
        }
        has_operator && depth == 0
    }

    /// What is inside a bracket that has just been opened.
    fn entries(&mut self, bracket: Bracket) -> impl Iterator<Item = Entry> {
        let first = self.open.len();
        while let Some(token) = self.peek(0).filter(|token| !matches!(token.kind, TokenKind::Close(_))) {
            if self.eat(TokenKind::Comma) {
                self.report(Problem::new(self.place(token), "this comma follows nothing").help("remove it"));
                continue;
            }
            let entry = self.entry(bracket);
            self.open.push(entry);
            match self.peek(0) {
                Some(Token { kind: TokenKind::Close(_), .. }) | None => {}
                Some(Token { kind: TokenKind::Comma, .. }) => self.next += 1,
                Some(token @ Token { kind: TokenKind::Stray | TokenKind::Colon, .. }) => {
                    self.report(leaves::stray(&self.text[token.start..], self.place(token)));
                    self.next += 1;
                    self.eat(TokenKind::Comma);
                }
                Some(token) => {
                    self.report(Problem::new(self.place(token), "a comma is missing").help("put a comma before this"))
                }
            }
        }
        self.next = self.tokens.len().min(self.next + 1);
        self.open.drain(first..)
    }

    fn entry(&mut self, bracket: Bracket) -> Entry {
        let first = self.value();
        if !self.colon(&first, bracket) {
            return Entry { key: None, value: first };
        }
        match (bracket, first.text()) {
            (Bracket::Square, _) => self.report(
                Problem::new(first.span, "a list has no `name: value` in it")
                    .help("look for a `]` that comes too late"),
            ),
            (Bracket::Round, Some(name)) => self.report(
                Problem::new(first.span, "a field's name has no quotes")
                    .help(format!("write `{}:`, or put these names in `{{...}}`", shorten(name))),
            ),
            (Bracket::Round, None)
                if first.word().is_none_or(|word| word.name.is_empty() || !word.entries.is_empty()) =>
            {
                self.report(
                    Problem::new(first.span, "this is not a field's name").help("a field is written `name: value`"),
                );
            }
            _ => {}
        }
        let value = self.value();
        self.decimal_comma();
        Entry { key: Some(Box::new(first)), value }
    }

    /// Passes the colon after `key`, or what was written in its place.
    fn colon(&mut self, key: &Node, bracket: Bracket) -> bool {
        let Some(token) = self.peek(0) else { return false };
        let could_be_key = match &key.value {
            Value::Word(word) => word.name.starts_with(char::is_lowercase) && word.entries.is_empty(),
            Value::Text(_) => bracket == Bracket::Curly,
            _ => false,
        };
        match token.kind {
            TokenKind::Colon => self.next += 1,
            _ if !could_be_key || bracket == Bracket::Square || !self.is_on_this_line(token) => return false,
            TokenKind::Stray if self.written(token) == "=" => {
                self.report(leaves::stray("=", self.place(token)));
                self.next += 1;
            }
            TokenKind::Close(_) | TokenKind::Comma | TokenKind::Stray => return false,
            _ if self.peek(1).is_some_and(|next| next.kind == TokenKind::Colon) => return false,
            _ => self
                .report(Problem::new(self.place(token), "a colon is missing").help("a field is written `name: value`")),
        }
        true
    }

    /// After a field's value, digits with no name are the rest of a number such as `1,5`.
    fn decimal_comma(&mut self) {
        let Some(&[whole, comma, fraction]) = self.tokens.get(self.next - 1..self.next + 2) else { return };
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let (before, after) = (self.written(whole), self.written(fraction));
        if comma.kind == TokenKind::Comma
            && is_digits(before.trim_start_matches('-'))
            && is_digits(after)
            && comma.end == fraction.start
        {
            self.report(leaves::decimal_comma(before, after, self.span.part(whole.start, fraction.end)));
            self.next += 2;
        }
    }
}
