//! Reads the values of fields: numbers, formulas, text and names.

use std::rc::Rc;

use super::form::Form;
use super::scope::Local;
use super::{Compiler, Declared, Table};
use crate::content::diagnostic::shorten;
use crate::content::formula::{self, Formula, Variable, parse};
use crate::content::limits;
use crate::content::outline::{Node, Value};
use crate::content::program::{Bounds, Color, Difficulty, Fixed, Invocation, Name, Number, Pair, Slot};
use crate::content::source::Span;

impl Compiler<'_> {
    fn try_formula(&mut self, node: &Node) -> Option<Formula> {
        match &node.value {
            Value::Number(value) if value.is_finite() => return Some(Formula::number(*value, node.span)),
            Value::Number(_) => self.fault(node.span, "this number is not finite", "write an ordinary number"),
            Value::Bool(truth) => return Some(Formula::number(f64::from(*truth), node.span)),
            Value::Text(text) => {
                // Half of the marks around the text come after it, or for a raw string one fewer than before.
                let marks = ((node.span.end - node.span.start) as usize).saturating_sub(text.len());
                let inside = node.span.part(marks.div_ceil(2), marks.div_ceil(2) + text.len());
                return parse::parse(text, inside, &mut self.scope, self.problems);
            }
            Value::Word(word) if !word.name.is_empty() => {
                let call = if word.entries.is_empty() { "" } else { "(...)" };
                self.fault(node.span, "a formula needs quotes", format!("write \"{}{call}\"", shorten(&word.name)));
            }
            _ => self.mismatch(node, "a number or a formula in quotes", ""),
        }
        None
    }

    pub(super) fn number(&mut self, node: &Node, bounds: &'static Bounds) -> Number {
        let formula = self.try_formula(node).unwrap_or_else(|| Formula::number(bounds.least.max(0.0), node.span));
        if formula.constant().is_some_and(|value| !bounds.hold(value)) {
            self.fault(node.span, "this number is out of range", bounds.rule);
        }
        Number { formula, bounds }
    }

    /// For angles, counts and the like, which mean something at any size.
    pub(super) fn formula(&mut self, node: &Node) -> Formula {
        self.number(node, &Bounds::ANY).formula
    }

    pub(super) fn optional(&mut self, form: &Form<'_>, field: &str, bounds: &'static Bounds) -> Option<Number> {
        form.get(field).map(|node| self.number(node, bounds))
    }

    pub(super) fn optional_formula(&mut self, form: &Form<'_>, field: &str) -> Option<Formula> {
        form.get(field).map(|node| self.formula(node))
    }

    pub(super) fn or_default(&mut self, form: &Form<'_>, field: &str, bounds: &'static Bounds, default: f64) -> Number {
        self.optional(form, field, bounds).unwrap_or(Number { formula: Formula::number(default, form.span), bounds })
    }

    pub(super) fn required(&mut self, form: &Form<'_>, field: &str, bounds: &'static Bounds) -> Number {
        self.need(form, field);
        self.or_default(form, field, bounds, 0.0)
    }

    pub(super) fn required_formula(&mut self, form: &Form<'_>, field: &str) -> Formula {
        self.required(form, field, &Bounds::ANY).formula
    }

    pub(super) fn coordinates<'n>(&mut self, node: &'n Node) -> Option<(&'n Node, &'n Node)> {
        match node.word().map(|word| (word.name.as_str(), word.entries.as_slice())) {
            Some(("", [x, y])) if x.key.is_none() => return Some((&x.value, &y.value)),
            _ => self.fault(node.span, "expected two numbers", "write `(x, y)`"),
        }
        None
    }

    pub(super) fn pair(&mut self, form: &Form<'_>, field: &str) -> Option<Pair> {
        let (x, y) = self.coordinates(form.get(field)?)?;
        Some((self.number(x, &Bounds::SIGNED), self.number(y, &Bounds::SIGNED)))
    }

    /// A number that is settled before play.
    pub(super) fn fixed(&mut self, node: &Node, bounds: &'static Bounds) -> Fixed {
        let formula = self.number(node, bounds).formula;
        let mut fixed = Fixed::default();
        if !formula.is_fixed() {
            self.fault(node.span, "this must be known before play", "it may use numbers, `diff` and `rank` only");
            return fixed;
        }
        for difficulty in Difficulty::ALL {
            let (span, (message, help)) = match formula.evaluate(&mut BeforePlay(difficulty)) {
                Ok(value) if bounds.hold(value) || formula.constant().is_some() => {
                    fixed.0[difficulty as usize] = value;
                    continue;
                }
                Ok(_) => (node.span, formula::Cause::OutOfRange(bounds.rule).explain()),
                Err(fault) => (fault.span, fault.cause.explain()),
            };
            self.fault(span, format!("{message} on {}", difficulty.name()), help);
            break;
        }
        fixed
    }

    pub(super) fn color(&mut self, form: &Form<'_>) -> Option<Formula> {
        let node = form.get("color")?;
        match &node.value {
            Value::Text(name) if parse::is_name(name) && !self.is_known_name(name) => {
                self.unknown(node.span, "colour", name, Color::NAMES);
                None
            }
            _ => Some(self.formula(node)),
        }
    }

    fn is_known_name(&self, name: &str) -> bool {
        let built_in = formula::VARIABLES.iter().map(|entry| entry.0).chain(Color::NAMES).any(|known| known == name);
        built_in || self.scope.find(name).is_some()
    }

    pub(super) fn text<'n>(&mut self, node: Option<&'n Node>) -> Option<&'n str> {
        let node = node?;
        if let Value::Text(text) = &node.value {
            return Some(text);
        }
        self.mismatch(node, "a name in quotes", "put double quotes around it");
        None
    }

    /// The index in one of the lists of looks.ron.
    pub(super) fn listed(
        &mut self,
        node: Option<&Node>,
        what: &str,
        list: fn(&crate::content::Looks) -> Vec<&str>,
    ) -> Option<u8> {
        let name = self.text(node)?;
        let names = list(&self.program.looks);
        let index = names.iter().position(|known| *known == name);
        if index.is_none() {
            let names: Vec<String> = names.into_iter().map(String::from).collect();
            self.unknown(node?.span, what, name, names.iter().map(String::as_str));
        }
        index.map(|index| index as u8)
    }

    /// A tag or a signal.
    pub(super) fn intern(&mut self, node: Option<&Node>) -> Option<Name> {
        let (name, next) = (self.text(node)?, self.interned.len() as Name);
        Some(*self.interned.entry(name.into()).or_insert(next))
    }

    pub(super) fn is_usable_name(&mut self, name: &str, span: Span) -> bool {
        let usable = parse::is_name(name);
        if !usable {
            let message = format!("`{}` cannot be used in a formula", shorten(name));
            self.fault(span, message, "use letters, digits and `_`, and begin with a letter");
        }
        usable
    }

    pub(super) fn claim_slot(&mut self, span: Span) -> Slot {
        if self.scope.next_slot < limits::NAMES {
            return self.scope.claim();
        }
        let message = format!("more than {} names are alive in this script, which is the limit", limits::NAMES);
        self.fault(span, message, "move some steps to a named script, and `Call` it");
        0
    }

    pub(super) fn name_slot(&mut self, name: &str, span: Span, slot: Slot, is_counter: bool) {
        if self.is_usable_name(name, span) && self.scope.locals.len() < limits::NAMES {
            self.scope.locals.push(Local { name: name.into(), slot, is_counter });
        }
    }

    /// Finds `name` or `alias.name` among the declarations; among scripts, `alias` is an imported pattern.
    pub(super) fn declared(&mut self, node: Option<&Node>, table: Table) -> Option<Rc<Declared>> {
        let name = self.text(node)?;
        let here = self.files.last()?;
        if let Some(declared) = here.tables[table as usize].get(name) {
            return Some(declared.clone());
        }
        let (alias, rest) = name.split_once('.').map_or((name, None), |(alias, rest)| (alias, Some(rest)));
        if let Some(import) = here.imports.get(alias) {
            let file = &self.files[(*import)?];
            let found = match rest {
                Some(rest) => file.tables[table as usize].get(rest),
                None => file.pattern.as_ref().filter(|_| table == Table::Scripts),
            };
            if let Some(declared) = found {
                return Some(declared.clone());
            }
        }
        if !self.problems.is_full() {
            let known = self.names_in(table);
            let what = ["bullet kind", "actor kind", "script"][table as usize];
            self.unknown(node?.span, what, name, known.iter().map(String::as_str));
        }
        None
    }

    fn names_in(&self, table: Table) -> Vec<String> {
        let Some(here) = self.files.last() else { return Vec::new() };
        let files = here.imports.iter().filter_map(|(alias, import)| Some((alias, &self.files[(*import)?])));
        let imported = files.flat_map(|(alias, file)| {
            let pattern = (table == Table::Scripts && file.pattern.is_some()).then(|| alias.clone());
            file.tables[table as usize]
                .keys()
                .map(move |name| format!("{}.{}", shorten(alias), shorten(name)))
                .chain(pattern)
        });
        here.tables[table as usize].keys().cloned().chain(imported).take(1000).collect()
    }

    /// `declared` is `None` after a fault; the arguments are still checked.
    pub(super) fn invocation(&mut self, form: &Form<'_>, declared: Option<&Declared>) -> Invocation {
        let mut arguments = Vec::new();
        for (name, span, node) in self.named(form.get("with")) {
            let formula = self.formula(node);
            let Some(Declared { parameters, .. }) = declared else { continue };
            match parameters.iter().position(|parameter| parameter == name) {
                Some(slot) => arguments.push((slot as Slot, formula)),
                None => self.unknown(span, "parameter", name, parameters.iter().map(String::as_str)),
            }
        }
        arguments.sort_by_key(|(slot, _)| *slot);
        Invocation { routine: declared.map_or(0, |declared| declared.routine), arguments }
    }
}

/// The scope of a formula that has been found to need only the difficulty.
struct BeforePlay(Difficulty);

impl formula::Scope for BeforePlay {
    fn difficulty(&self) -> Difficulty {
        self.0
    }

    fn local(&self, _: u16) -> f64 {
        unreachable!("a fixed formula has no locals")
    }

    fn variable(&self, _: Variable) -> f64 {
        unreachable!("a fixed formula has no variables")
    }

    fn random(&mut self, _: f64, _: f64) -> f64 {
        unreachable!("a fixed formula is not random")
    }

    fn lead(&self, _: f64) -> f64 {
        unreachable!("a fixed formula does not see the player")
    }

    fn sense(&self, _: f64, _: f64) -> f64 {
        unreachable!("a fixed formula does not see the field")
    }
}
