//! The author's names that are in reach while a script is compiled, and their slots in its frame.

use crate::content::formula::parse::Names;
use crate::content::program::Slot;

#[derive(Default)]
pub(super) struct Scope {
    /// The innermost last.
    pub locals: Vec<Local>,
    pub next_slot: usize,
    /// The most slots in use at once.
    pub frame_size: usize,
    /// How many lists of steps are open.
    pub depth: usize,
    /// While a `Path` is compiled: the slots that its formulas have used.
    pub captures: Option<Vec<Slot>>,
}

pub(super) struct Local {
    pub name: String,
    pub slot: Slot,
    pub is_counter: bool,
}

/// How to undo what has been declared since.
#[derive(Clone, Copy)]
pub(super) struct Opened {
    locals: usize,
    next_slot: usize,
}

impl Scope {
    pub fn with_parameters(names: &[String]) -> Self {
        let mut scope = Self::default();
        for name in names {
            let slot = scope.claim();
            scope.locals.push(Local { name: name.clone(), slot, is_counter: false });
        }
        scope
    }

    pub fn claim(&mut self) -> Slot {
        self.next_slot += 1;
        self.frame_size = self.frame_size.max(self.next_slot);
        (self.next_slot - 1) as Slot
    }

    pub fn find(&self, name: &str) -> Option<&Local> {
        self.locals.iter().rev().find(|local| local.name == name)
    }

    pub fn open(&self) -> Opened {
        Opened { locals: self.locals.len(), next_slot: self.next_slot }
    }

    pub fn close(&mut self, opened: Opened) {
        self.locals.truncate(opened.locals);
        self.next_slot = opened.next_slot;
    }
}

impl Names for Scope {
    fn slot(&mut self, name: &str) -> Option<Slot> {
        let slot = self.find(name)?.slot;
        let Some(captures) = &mut self.captures else { return Some(slot) };
        let known = captures.iter().position(|&captured| captured == slot);
        Some(known.unwrap_or_else(|| super::push(captures, slot)) as Slot)
    }

    fn all(&self) -> Vec<&str> {
        self.locals.iter().map(|local| local.name.as_str()).collect()
    }

    fn in_path(&self) -> bool {
        self.captures.is_some()
    }
}
