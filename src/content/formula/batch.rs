//! Evaluates one formula for many bullets at once, a term at a time, in loops that vectorise.
//!
//! It gives the same bits as one evaluation each. Where any of them might fault it gives up, and leaves the blame to those.

use super::{Formula, Function, Operator, Term, Variable};
use crate::content::program::Difficulty;
use crate::math::Vectors;
use crate::math::angle::precise;

/// The most that are evaluated at once.
pub const BATCH: usize = 64;
/// A dearer formula is seldom one that a crowd shares, and might be deep enough for its columns to crowd the stack.
const DEAREST: u32 = 16;

/// What a formula can ask of a batch. Each answer fills `out`, with a value for each member.
pub trait BatchScope {
    fn vectors(&self) -> Vectors;
    fn difficulty(&self) -> Difficulty;
    fn var(&self, place: u32) -> f64;
    fn locals(&self, slot: u16, out: &mut [f64]);
    /// Each member's `t`.
    fn times(&self) -> &[u32];
    fn variables(&self, variable: Variable, out: &mut [f64]);
}

impl Formula {
    /// Fills `out`, of at most [`BATCH`] values. `None` if they must be evaluated one at a time.
    pub fn evaluate_batch(&self, scope: &impl BatchScope, out: &mut [f64]) -> Option<()> {
        if self.cost > DEAREST || scope.vectors() == Vectors::None { None } else { self.term.fill(scope, out) }
    }
}

impl Term {
    fn fill(&self, scope: &impl BatchScope, out: &mut [f64]) -> Option<()> {
        match self {
            Self::Number(value) => out.fill(*value),
            Self::Local(slot) => scope.locals(*slot, out),
            Self::Variable(Variable::Rank) => out.fill(scope.difficulty().rank()),
            Self::Variable(Variable::PathTime) => {
                // By way of `i32`, which vectors can convert.
                out.iter_mut().zip(scope.times()).for_each(|(value, &time)| *value = (time as i32).into());
            }
            Self::Timed(table) => {
                let look_up = |(value, &time): (&mut f64, &u32)| table.get(time).map(|known| *value = known);
                if out.iter_mut().zip(scope.times()).try_for_each(look_up).is_none() {
                    table.term.fill(scope, out)?;
                    out.iter().zip(scope.times()).for_each(|(&value, &time)| table.note(time, value));
                }
            }
            Self::Variable(variable) => scope.variables(*variable, out),
            Self::Var(place) => out.fill(scope.var(*place)),
            Self::Item(item) => {
                item.1.fill(scope, out)?;
                out.iter_mut()
                    .for_each(|value| *value = super::arithmetic::item(&item.0, *value).at(scope.difficulty()));
            }
            Self::Group(..) => return None,
            Self::Chain(chain) => {
                chain.0.fill(scope, out)?;
                for (operator, _, term) in &chain.1 {
                    if let Self::Number(right) = *term {
                        operate(*operator, scope.vectors(), out, (0..BATCH).map(move |_| right))?;
                    } else {
                        let right = &mut [0.0; BATCH];
                        term.fill(scope, &mut right[..out.len()])?;
                        operate(*operator, scope.vectors(), out, right.iter().copied())?;
                    }
                }
            }
            Self::Call(call) => apply(call.0, &call.2, scope, out)?,
        }
        Some(())
    }
}

/// Replaces each of `left`, and fails unless all are then finite.
#[inline(always)]
fn combine(
    vectors: Vectors,
    left: &mut [f64],
    right: impl Iterator<Item = f64>,
    work: impl Fn(f64, f64) -> f64,
) -> Option<()> {
    vectors.run(
        #[inline(always)]
        move || {
            let mut is_finite = true;
            for (left, right) in left.iter_mut().zip(right) {
                *left = work(*left, right);
                is_finite &= left.abs() <= f64::MAX;
            }
            is_finite.then_some(())
        },
    )
}

fn operate(operator: Operator, vectors: Vectors, left: &mut [f64], right: impl Iterator<Item = f64>) -> Option<()> {
    // Naming the operator in its own arm gives it a loop of its own, with no choice inside.
    match operator {
        Operator::Add => combine(vectors, left, right, |a, b| Operator::Add.of(a, b)),
        Operator::Subtract => combine(vectors, left, right, |a, b| Operator::Subtract.of(a, b)),
        Operator::Multiply => combine(vectors, left, right, |a, b| Operator::Multiply.of(a, b)),
        Operator::Divide => combine(vectors, left, right, |a, b| Operator::Divide.of(a, b)),
        _ => combine(vectors, left, right, |a, b| operator.of(a, b)),
    }
}

fn apply(function: Function, arguments: &[Term], scope: &impl BatchScope, out: &mut [f64]) -> Option<()> {
    match function {
        Function::Rand | Function::Lead | Function::Sense => return None,
        Function::Diff => return arguments[scope.difficulty() as usize].fill(scope, out),
        _ => arguments[0].fill(scope, out)?,
    }
    if let Function::Sin | Function::Cos = function {
        precise::sines(out, function == Function::Cos, scope.vectors());
        return Some(());
    }
    let second = &mut [0.0; BATCH][..out.len()];
    if let Function::Min | Function::Max = function {
        return arguments[1..].iter().try_for_each(|argument| {
            argument.fill(scope, second)?;
            match function {
                Function::Min => {
                    combine(scope.vectors(), out, second.iter().copied(), |a, b| Function::Min.of([a, b, 0.0]))
                }
                _ => combine(scope.vectors(), out, second.iter().copied(), |a, b| Function::Max.of([a, b, 0.0])),
            }
        });
    }
    let third = &mut [0.0; BATCH][..out.len()];
    for (argument, values) in arguments[1..].iter().zip([&mut *second, &mut *third]) {
        argument.fill(scope, values)?;
    }
    // Neighbours were mostly fired together, so they mostly ask the same.
    let mut last = None;
    for ((value, b), c) in out.iter_mut().zip(second).zip(third) {
        let asked = [*value, *b, *c];
        *value = match last {
            Some((bits, answer)) if bits == asked.map(f64::to_bits) => answer,
            _ => last.insert((asked.map(f64::to_bits), Some(function.of(asked)).filter(|it| it.is_finite())?)).1,
        };
    }
    Some(())
}
