//! Writes `<changeDirection>`, `<changeSpeed>` and `<accel>` as `Change`.

use super::super::barrage::{Amount, Basis, Memory};
use super::super::expression::Expression;
use super::super::summary::Summary;
use super::super::value::Value;
use super::Translator;
use super::thread::Arguments;
use crate::math::field;

const HALF_TURN: f64 = 180.0;

/// Where a change leads.
enum Goal {
    /// A new value for the field of this name, which is also a variable.
    Reach(&'static str, Value),
    Heading(Value),
    Turn(Value),
}

impl Translator<'_> {
    pub(super) fn change_direction(
        &mut self,
        direction: &Amount,
        term: &Expression,
        arguments: &Arguments,
        after: Summary,
    ) {
        let mut term = self.term(term, arguments, direction.basis == Basis::Sequence);
        let mut value = self.thread.evaluate(&direction.expression, arguments);
        if direction.basis == Basis::Sequence {
            // A huge term is the idiom for "for ever". The longest turn that we allow outlasts any attack.
            let longest = (f64::from(field::LARGEST) / value.low.abs().max(value.high.abs())).floor();
            if longest >= 1.0 && term.low > longest {
                term = Value::number(longest);
            }
            return self.change(vec![Goal::Turn(value * term.clone())], term);
        }

        let will_be_read = after.reads[Memory::Direction as usize];
        if will_be_read && direction.basis == Basis::Relative {
            value = self.thread.once(value);
        }
        let heading = self.measured(Memory::Direction, direction.basis, value.clone());
        let heading = self.thread.remember(Memory::Direction, heading, will_be_read);
        let is_gradual = term.high >= 2.0;
        let goal = match direction.basis {
            Basis::Relative if value.low > -HALF_TURN && value.high < HALF_TURN => Goal::Turn(value),
            // Neither way round is the shorter for a half turn. libbulletml's goes by way of up, and ours clockwise.
            Basis::Relative
                if is_gradual && value.constant().is_some_and(|turn| turn.rem_euclid(360.0) == HALF_TURN) =>
            {
                let is_rightward =
                    if value.low > 0.0 { "cos(heading) > 0 || heading == 90" } else { "cos(heading) > 0" };
                Goal::Turn(Value::reading(&format!("if({is_rightward}, -180, 180)")))
            }
            Basis::Absolute if is_gradual && heading.constant().is_some_and(points_left_or_down) => {
                Goal::Turn(-Value::reading(&format!("turn({}, heading)", heading.text())))
            }
            _ => Goal::Heading(heading),
        };
        self.change(vec![goal], term);
    }

    pub(super) fn change_speed(&mut self, speed: &Amount, term: &Expression, arguments: &Arguments, after: Summary) {
        let term = self.term(term, arguments, speed.basis == Basis::Sequence);
        let value = self.thread.evaluate(&speed.expression, arguments);
        let mut target = target("speed", speed.basis, value, &term);
        if speed.basis != Basis::Sequence {
            target = self.thread.remember(Memory::Speed, target, after.reads[Memory::Speed as usize]);
        }
        self.change(vec![Goal::Reach("speed", target)], term);
    }

    pub(super) fn accel(
        &mut self,
        [horizontal, vertical]: [&Option<Amount>; 2],
        term: &Expression,
        arguments: &Arguments,
    ) {
        let has_sequence = horizontal.iter().chain(vertical).any(|amount| amount.basis == Basis::Sequence);
        let term = self.term(term, arguments, has_sequence);
        let axes = match self.barrage.is_horizontal {
            true => [("drift_x", vertical, false), ("drift_y", horizontal, true)],
            false => [("drift_x", horizontal, false), ("drift_y", vertical, false)],
        };
        let mut goals = Vec::new();
        for (name, amount, is_negated) in axes {
            let Some(amount) = amount else { continue };
            let value = self.thread.evaluate(&amount.expression, arguments);
            goals.push(Goal::Reach(name, target(name, amount.basis, if is_negated { -value } else { value }, &term)));
        }
        if !goals.is_empty() {
            self.change(goals, term);
        }
    }

    /// `is_factor` says that an amount for each tick will be multiplied by it.
    fn term(&mut self, term: &Expression, arguments: &Arguments, is_factor: bool) -> Value {
        let term = self.thread.evaluate(term, arguments);
        if is_factor || self.thread.lag.is_some() { self.thread.once(term.floor()) } else { term.floor_if_constant() }
    }

    fn change(&mut self, mut goals: Vec<Goal>, mut term: Value) {
        if let Some(lag) = self.thread.lag.clone() {
            if term.high > lag.low + 1.0 {
                goals = self.catch_up(goals, &term, &lag);
            }
            term = term - lag;
        }
        let mut fields: Vec<_> = goals.iter().map(Goal::field).collect();
        fields.push(format!("over: {}", term.at_least(1.0).ron()));
        self.thread.listing.step("Change", &fields);
    }

    /// Makes at once the part of a change that a lagging clock takes as past, and gives the rest.
    fn catch_up(&mut self, goals: Vec<Goal>, term: &Value, lag: &Value) -> Vec<Goal> {
        let share = match term.low > lag.high + 1.0 {
            true => lag.clone() / term.clone(),
            false => Value::reading(&format!("if({0} > {1} + 1, {1} / {0}, 0)", term.text(), lag.text())),
        };
        let (mut past, mut rest) = (Vec::new(), Vec::new());
        for goal in goals {
            let turn = match goal {
                Goal::Reach(name, target) => {
                    let target = self.thread.once(target);
                    past.push(format!("{name}: \"lerp({name}, {}, {})\"", target.text(), share.text()));
                    rest.push(Goal::Reach(name, target));
                    continue;
                }
                Goal::Heading(heading) => Value::reading(&format!("turn(heading, {})", heading.text())),
                Goal::Turn(turn) => turn,
            };
            let turn = self.thread.once(turn);
            past.push(Goal::Turn(turn.clone() * share.clone()).field());
            rest.push(Goal::Turn(turn * (Value::number(1.0) - share.clone())));
        }
        self.thread.listing.step("Change", &past);
        rest
    }
}

impl Goal {
    fn field(&self) -> String {
        match self {
            Self::Reach(name, value) => format!("{name}: {}", value.ron()),
            Self::Heading(value) => format!("heading: {}", value.ron()),
            Self::Turn(value) => format!("turn: {}", value.ron()),
        }
    }
}

fn target(name: &str, basis: Basis, value: Value, term: &Value) -> Value {
    match basis {
        Basis::Sequence => Value::reading(name).shifted(value * term.clone()),
        Basis::Relative => Value::reading(name).shifted(value),
        Basis::Absolute | Basis::Aim => value,
    }
}

fn points_left_or_down(heading: f64) -> bool {
    (90.0..270.0).contains(&heading.rem_euclid(360.0))
}
