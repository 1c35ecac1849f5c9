//! A BulletML file as a tree, with every reference resolved.

use std::collections::BTreeMap;

use super::expression::Expression;
use crate::content::Span;

/// An element's place in document order.
pub type Id = u32;
/// Bit n - 1 stands for `$n`.
pub type Parameters = u32;

#[derive(Default)]
pub struct Barrage {
    pub is_horizontal: bool,
    /// The actions that start it, in document order.
    pub tops: Vec<Id>,
    /// A `<fire>` with a label is here too, as an action of one step.
    pub actions: BTreeMap<Id, Action>,
    pub bullets: BTreeMap<Id, Bullet>,
}

pub struct Action {
    pub label: Option<String>,
    pub span: Span,
    pub steps: Vec<(Span, Step)>,
    pub uses: Parameters,
}

pub struct Bullet {
    pub label: Option<String>,
    pub span: Span,
    pub launch: Launch,
    pub launch_uses: Parameters,
    /// In the order in which they run.
    pub actions: Vec<Use>,
    pub actions_use: Parameters,
}

/// An action or a bullet, written in place or referred to.
pub struct Use {
    pub id: Id,
    /// `None` for one written in place, which sees the parameters around it.
    pub arguments: Option<Vec<Expression>>,
}

pub enum Step {
    Fire(Launch, Use),
    Run(Use),
    Repeat { times: Expression, body: Id },
    Wait(Expression),
    ChangeDirection { direction: Amount, term: Expression },
    ChangeSpeed { speed: Amount, term: Expression },
    Accel { horizontal: Option<Amount>, vertical: Option<Amount>, term: Expression },
    Vanish,
}

/// What a `<fire>` or a `<bullet>` says of how the bullet sets off.
pub struct Launch {
    pub direction: Option<Amount>,
    pub speed: Option<Amount>,
}

pub struct Amount {
    pub basis: Basis,
    pub expression: Expression,
}

/// The `type` attribute: what an amount is measured from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basis {
    Aim,
    Absolute,
    Relative,
    Sequence,
}

/// The two things that a thread remembers for `sequence`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Direction,
    Speed,
}

impl Memory {
    pub const BOTH: [Self; 2] = [Self::Direction, Self::Speed];
}

impl Launch {
    pub fn amount(&self, memory: Memory) -> Option<&Amount> {
        match memory {
            Memory::Direction => self.direction.as_ref(),
            Memory::Speed => self.speed.as_ref(),
        }
    }
}
