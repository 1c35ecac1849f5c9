//! Formulas: their compiled form, and their evaluation in double precision.

mod arithmetic;
mod batch;
mod globals;
mod names;
pub(super) mod parse;
mod parse_globals;
mod timetable;

use std::sync::Arc;

pub use batch::{BATCH, BatchScope};
pub(super) use globals::Globals;
pub use names::{FUNCTIONS, Function, VARIABLES, Variable};

use super::program::{Difficulty, Fixed};
use super::source::Span;

/// A number, or how to work one out.
#[derive(Clone, Debug)]
pub struct Formula {
    pub span: Span,
    /// The steps that one evaluation counts as, beyond the step that it belongs to.
    pub cost: u32,
    /// The same in the finer units of `limits::WORK`, less any sensing.
    pub work: u32,
    /// Whether it asks about things with a tag, which must then be looked up first.
    pub reads_groups: bool,
    /// Whether it reads a name of its script's.
    pub reads_locals: bool,
    /// Whether it reads `health`, `grazed` or `bounces`.
    pub reads_wear: bool,
    /// Whether evaluating it counts as just its `work`, which a constant does not, and changes nothing.
    pub is_plain: bool,
    term: Term,
}

#[derive(Clone, Debug)]
enum Term {
    Number(f64),
    Local(u16),
    Variable(Variable),
    /// One of a file's `vars`.
    Var(u32),
    /// A list, and the place in it.
    Item(Arc<(Arc<[Fixed]>, Term)>),
    /// `count`, `x_of` or `y_of`, and the place of its tag among those that are watched.
    Group(Function, u16),
    /// Operators of one precedence, applied from the left. A list, so that a long sum is not a deep tree.
    Chain(Arc<(Term, Vec<Link>)>),
    Call(Arc<(Function, Span, Vec<Term>)>),
    Timed(Arc<timetable::Timetable>),
}

type Link = (Operator, Span, Term);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// What a formula can ask of the script that it runs in.
pub trait Scope {
    fn local(&self, slot: u16) -> f64;
    fn variable(&self, variable: Variable) -> f64;
    fn var(&self, place: u32) -> f64;
    /// How many things have a watched tag, and the x and y of the oldest.
    fn group(&self, place: u16) -> [f64; 3];
    fn difficulty(&self) -> Difficulty;
    fn random(&mut self, low: f64, high: f64) -> f64;
    fn lead(&self, speed: f64) -> f64;
    fn sense(&mut self, from: f64, to: f64) -> f64;
}

/// Why a running script was stopped, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub span: Span,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    DivisionByZero,
    NotFinite,
    /// With the rule that the number breaks.
    OutOfRange(&'static str),
    TooManySteps,
    CostlyPath,
    TooMuchWork,
    TooMuchPathWork,
    TooDeep,
    TooManyThreads,
    WrongLook,
    NoRadius,
    NoLength,
}

impl Cause {
    /// The message, and what to do.
    pub fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::DivisionByZero => ("division by zero", "guard the divisor, as in `max(n, 1)`"),
            Self::NotFinite => {
                ("this does not give a finite number", "look for a huge value, or a root of a negative one")
            }
            Self::OutOfRange(rule) => ("this number is out of range", rule),
            Self::TooManySteps => (
                "too many steps in one tick: the limit is 2 million, and 8 for each slot of the pool",
                "if this is a loop that never waits, give it a `Wait` of 1 or more; if not, spread the work over more ticks",
            ),
            Self::CostlyPath => (
                "the paths take too many steps in one tick: the limit is 2 million, and 8 for each slot of the pool",
                "this formula is worked out for each bullet on each tick: shorten it, or fire fewer",
            ),
            Self::TooMuchWork => (
                "too much work in one tick: the limit is 40 million units, and 300 for each slot of the pool",
                "if this is a loop that never waits, give it a `Wait` of 1 or more; if not, fire fewer, or spread the work over more ticks",
            ),
            Self::TooMuchPathWork => (Self::TooMuchWork.explain().0, Self::CostlyPath.explain().1),
            Self::TooDeep => (
                "calls and threads are nested more than 200 deep, which is the limit",
                "stop the recursion sooner, or make the `Call` its script's last step, which adds no depth",
            ),
            Self::TooManyThreads => (
                "too many threads are running: the limit is 65,536, and 4 for each slot of the pool, with 16 names each",
                "let some end before starting more",
            ),
            Self::NoRadius => ("this has no radius to change", "the size of a `Rect` or a `Polygon` is its hull's"),
            Self::NoLength => ("this has no length to change", "a `Capsule`, a `Rect` and the three lasers have one"),
            Self::WrongLook => {
                ("this look is for another kind of thing", "bullets and actors each have their own looks")
            }
        }
    }
}

impl Formula {
    pub(super) fn number(value: f64, span: Span) -> Self {
        Self::new(Term::Number(value), 0, span)
    }

    fn new(term: Term, cost: u32, span: Span) -> Self {
        use Variable::{Bounces, Grazed, Health};
        let reads_groups = term.any(&|term| matches!(term, Term::Group(..)));
        let draws_or_senses =
            term.any(&|term| matches!(term, Term::Call(call) if matches!(call.0, Function::Rand | Function::Sense)));
        Self {
            span,
            cost,
            work: term.work(),
            reads_groups,
            reads_locals: term.any(&|term| matches!(term, Term::Local(_))),
            reads_wear: term.any(&|term| matches!(term, Term::Variable(Health | Grazed | Bounces))),
            is_plain: cost == 0 && !reads_groups && !draws_or_senses && !matches!(term, Term::Number(_)),
            term,
        }
    }

    /// Its value, if it is a plain number.
    pub fn constant(&self) -> Option<f64> {
        if let Term::Number(value) = self.term { Some(value) } else { None }
    }

    /// The value, which is always finite.
    #[inline]
    pub fn evaluate(&self, scope: &mut impl Scope) -> Result<f64, Fault> {
        self.term.evaluate(scope)
    }

    /// The same, in its caller's own code if it is only a variable set against a number, as most tests are.
    #[inline(always)]
    pub fn test(&self, scope: impl Scope) -> Result<f64, Fault> {
        if let Term::Chain(chain) = &self.term
            && let (&Term::Variable(variable), &[(operator, span, Term::Number(number))]) = (&chain.0, &chain.1[..])
        {
            return operate(operator, scope.variable(variable), number, span);
        }
        self.evaluate(&mut { scope })
    }

    /// Whether it draws a random number or reads a local that `is_changing` picks out.
    pub(super) fn varies(&self, is_changing: &impl Fn(u16) -> bool) -> bool {
        self.term.any(&|term| match term {
            Term::Local(slot) => is_changing(*slot),
            Term::Group(..) => true,
            Term::Call(call) => call.0 == Function::Rand,
            _ => false,
        })
    }

    pub(super) fn reads(&self, variable: Variable) -> bool {
        self.term.any(&|term| matches!(term, Term::Variable(read) if *read == variable))
    }

    /// Whether it reads a name or a variable, or calls a function, that these pick out. `shared` stands for
    /// every var and tag.
    pub fn depends_on(
        &self,
        local: &impl Fn(u16) -> bool,
        variable: &impl Fn(Variable) -> bool,
        function: &impl Fn(Function) -> bool,
        shared: bool,
    ) -> bool {
        self.term.any(&|term| match term {
            Term::Local(slot) => local(*slot),
            Term::Variable(read) => variable(*read),
            Term::Call(call) => function(call.0),
            Term::Var(_) | Term::Group(..) => shared,
            Term::Number(_) | Term::Item(_) | Term::Chain(_) | Term::Timed(_) => false,
        })
    }

    /// Whether the count of random numbers that it draws may depend on what it reads.
    pub fn may_skip_a_draw(&self) -> bool {
        let draws = |term: &Term| term.any(&|term| matches!(term, Term::Call(call) if call.0 == Function::Rand));
        self.term.any(&|term| match term {
            Term::Call(call) => call.0 == Function::If && call.2[1..].iter().any(draws),
            Term::Chain(chain) => chain
                .1
                .iter()
                .any(|(operator, _, term)| matches!(operator, Operator::Or | Operator::And) && draws(term)),
            _ => false,
        })
    }

    /// Whether it needs nothing but the difficulty.
    pub(super) fn is_fixed(&self) -> bool {
        !self.term.any(&|term| match term {
            Term::Local(_) | Term::Var(_) | Term::Group(..) => true,
            Term::Variable(variable) => *variable != Variable::Rank,
            Term::Call(call) => matches!(call.0, Function::Rand | Function::Lead | Function::Sense),
            _ => false,
        })
    }
}

impl Term {
    fn work(&self) -> u32 {
        const PLAIN: u32 = 4;
        const DEAR: u32 = 50;
        let link = |(operator, _, term): &Link| term.work() + if *operator == Operator::Remainder { DEAR } else { 0 };
        match self {
            Self::Variable(Variable::Aim) => DEAR,
            Self::Chain(chain) => chain.0.work() + chain.1.iter().map(link).sum::<u32>(),
            Self::Item(item) => DEAR + item.1.work(),
            Self::Call(call) => {
                use Function::{Atan2, Cos, Hypot, Lead, Pow, Sin, Turn};
                let is_dear = matches!(call.0, Sin | Cos | Atan2 | Turn | Pow | Hypot | Lead);
                call.2.iter().map(Self::work).sum::<u32>() + if is_dear { DEAR } else { 3 * PLAIN }
            }
            _ => PLAIN,
        }
    }

    fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Chain(chain) => chain.0.any(test) || chain.1.iter().any(|(_, _, term)| term.any(test)),
                Self::Item(item) => item.1.any(test),
                Self::Timed(table) => table.term.any(test),
                Self::Call(call) => call.2.iter().any(|term| term.any(test)),
                _ => false,
            }
    }

    /// Most terms are leaves, which are not worth a call.
    #[inline(always)]
    fn evaluate(&self, scope: &mut impl Scope) -> Result<f64, Fault> {
        match self {
            Self::Number(value) => Ok(*value),
            Self::Local(slot) => Ok(scope.local(*slot)),
            Self::Variable(variable) if *variable != Variable::Rank => Ok(read(scope, *variable)),
            _ => self.work_out(scope),
        }
    }

    fn work_out(&self, scope: &mut impl Scope) -> Result<f64, Fault> {
        match self {
            Self::Number(_) | Self::Local(_) => self.evaluate(scope),
            Self::Variable(Variable::Rank) => Ok(scope.difficulty().rank()),
            Self::Variable(variable) => Ok(read(scope, *variable)),
            Self::Var(place) => Ok(scope.var(*place)),
            Self::Item(item) => Ok(arithmetic::item(&item.0, item.1.evaluate(scope)?).at(scope.difficulty())),
            Self::Group(Function::Count, place) => Ok(scope.group(*place)[0]),
            Self::Group(function, place) => Ok(scope.group(*place)[if *function == Function::XOf { 1 } else { 2 }]),
            Self::Timed(table) => {
                let time = scope.variable(Variable::PathTime) as u32;
                table.get(time).map_or_else(|| table.term.evaluate(scope).inspect(|&value| table.note(time, value)), Ok)
            }
            Self::Call(call) => finite(apply(call.0, &call.2, scope)?, call.1),
            Self::Chain(chain) => {
                let mut value = chain.0.evaluate(scope)?;
                for (operator, span, term) in &chain.1 {
                    value = match operator {
                        Operator::Or if value != 0.0 => 1.0,
                        Operator::And if value == 0.0 => 0.0,
                        _ => operate(*operator, value, term.evaluate(scope)?, *span)?,
                    };
                }
                Ok(value)
            }
        }
    }
}

/// One copy of the choice among variables serves every term.
#[inline(never)]
fn read(scope: &impl Scope, variable: Variable) -> f64 {
    scope.variable(variable)
}

fn finite(value: f64, span: Span) -> Result<f64, Fault> {
    if value.is_finite() { Ok(value) } else { Err(Fault { span, cause: Cause::NotFinite }) }
}

#[inline(always)]
fn operate(operator: Operator, left: f64, right: f64, span: Span) -> Result<f64, Fault> {
    if matches!(operator, Operator::Divide | Operator::Remainder) && right == 0.0 {
        return Err(Fault { span, cause: Cause::DivisionByZero });
    }
    finite(operator.of(left, right), span)
}

/// The parser has checked the number of arguments.
fn apply(function: Function, arguments: &[Term], scope: &mut impl Scope) -> Result<f64, Fault> {
    match function {
        // These two evaluate only the argument that they choose.
        Function::Diff => return arguments[scope.difficulty() as usize].evaluate(scope),
        Function::If => return arguments[if arguments[0].evaluate(scope)? == 0.0 { 2 } else { 1 }].evaluate(scope),
        Function::Min | Function::Max => {
            let first = arguments[0].evaluate(scope)?;
            return arguments[1..]
                .iter()
                .try_fold(first, |best, next| Ok(function.of([best, next.evaluate(scope)?, 0.0])));
        }
        _ => {}
    }
    let mut values = [0.0; 3];
    for (value, argument) in values.iter_mut().zip(arguments) {
        *value = argument.evaluate(scope)?;
    }
    Ok(match function {
        Function::Rand => scope.random(values[0], values[1]),
        Function::Lead => scope.lead(values[0]),
        Function::Sense => scope.sense(values[0], values[1]),
        _ => function.of(values),
    })
}
