//! Writes the steps that decide what runs when: actions, references, waits and `<vanish>`.
//!
//! Throughout, `after` is the summary of all that the thread does later, which says what must be kept for it.

use super::super::barrage::{Id, Memory, Parameters, Step, Use};
use super::super::listing::quoted;
use super::super::summary::Summary;
use super::super::value::Value;
use super::Translator;
use super::declarations::Entry;
use super::thread::{Arguments, Recall, argument, indices, memory_name, parameter_name};
use crate::content::diagnostic::{Problem, shorten};

impl Translator<'_> {
    /// Writes an action's steps into the present list.
    pub(super) fn steps(&mut self, id: Id, arguments: &Arguments, after: Summary) -> Result<(), Problem> {
        let action = &self.barrage.actions[&id];
        self.spend(action.steps.len() + 1, action.span)?;
        let mut summaries = Vec::new();
        for (_, step) in &action.steps {
            if summaries.last().is_none_or(|last: &Summary| !last.is_endless) {
                summaries.push(self.summaries.step(step)?);
            }
        }
        for ((span, step), after) in action.steps.iter().zip(each_followed(&summaries, after)) {
            if self.thread.has_vanished {
                break;
            }
            self.thread.listing.origin = *span;
            self.thread.begin_step();
            self.step(step, arguments, after)?;
            self.spend(0, *span)?;
        }
        Ok(())
    }

    /// A bullet's actions, each from the tick after the one before it ends.
    pub(super) fn in_turn(&mut self, actions: &[Use], arguments: &Arguments) -> Result<(), Problem> {
        let summaries = actions.iter().map(|action| self.summaries.action(action.id)).collect::<Result<Vec<_>, _>>()?;
        let with_pauses: Vec<_> = summaries.iter().map(|summary| summary.then(Summary::tick())).collect();
        for (place, after) in each_followed(&with_pauses, Summary::default()).into_iter().enumerate() {
            if place > 0 && !summaries[place - 1].ends_waiting {
                self.thread.pause();
            }
            self.thread.begin_step();
            self.run(&actions[place], arguments, Summary::tick().then(after))?;
            if self.thread.has_vanished || summaries[place].is_endless {
                break;
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &Step, arguments: &Arguments, after: Summary) -> Result<(), Problem> {
        match step {
            Step::Run(action) => self.run(action, arguments, after)?,
            Step::Repeat { times, body } => self.repeat(times, *body, arguments, after)?,
            Step::Wait(ticks) => {
                let ticks = self.thread.evaluate(ticks, arguments).floor();
                self.thread.wait(ticks);
            }
            Step::Vanish if after.fires_at_once || self.thread.has_followers => self.thread.vanish_late(),
            Step::Vanish => {
                self.thread.listing.line("Vanish,");
                self.thread.has_vanished = true;
            }
            Step::Fire(launch, bullet) => self.fire(launch, bullet, arguments, after),
            Step::ChangeDirection { direction, term } => self.change_direction(direction, term, arguments, after),
            Step::ChangeSpeed { speed, term } => self.change_speed(speed, term, arguments, after),
            Step::Accel { horizontal, vertical, term } => self.accel([horizontal, vertical], term, arguments),
        }
        Ok(())
    }

    /// A reference becomes a `Call`, unless the action must hand something back, which a script cannot.
    pub(super) fn run(&mut self, action: &Use, outer: &Arguments, after: Summary) -> Result<(), Problem> {
        let summary = self.summaries.action(action.id)?;
        let definition = &self.barrage.actions[&action.id];
        let label = definition.label.as_deref();
        if let (Some(label), Some(entry)) = (label.filter(|_| action.arguments.is_some()), self.entry(summary, after)) {
            if summary.is_endless {
                self.thread.settle();
            }
            self.call(action, label, entry, outer);
            for memory in Memory::BOTH.into_iter().filter(|memory| summary.writes[*memory as usize]) {
                self.thread.memories[memory as usize] = Recall::Full;
            }
            return Ok(());
        }
        if let Some(label) = label {
            self.thread.listing.line(format!("// {}", shorten(label).escape_debug()));
        }
        let arguments = self.bind(action, label, definition.uses, definition.uses, outer);
        self.steps(action.id, &arguments, after)
    }

    /// How the thread would enter this action as a script, if it can be one.
    fn entry(&self, action: Summary, after: Summary) -> Option<Entry> {
        let hands_back_memory = (0..2).any(|memory| action.writes[memory] && after.reads[memory]);
        let outlives_vanishing = action.vanishes && (after.fires_at_once || self.thread.has_followers);
        let moves_the_clock = (action.may_wait || action.changes) && !self.thread.clock.is_true();
        if (hands_back_memory || outlives_vanishing || moves_the_clock) && !action.is_endless {
            return None;
        }
        let mut entry = Entry { lag: if moves_the_clock { self.thread.clock.lag } else { 0 }, ..Entry::default() };
        for memory in (0..2).filter(|memory| action.reads[*memory]) {
            entry.remembers[memory] = match &self.thread.memories[memory] {
                Recall::Full => true,
                Recall::EmptyAtFirst(counters) if counters.is_empty() => false,
                Recall::EmptyAtFirst(_) => return None,
            };
        }
        Some(entry)
    }

    fn call(&mut self, action: &Use, label: &str, entry: Entry, outer: &Arguments) {
        let uses = self.barrage.actions[&action.id].uses;
        let arguments = self.bind(action, Some(label), uses, 0, outer);
        let mut with = passing(uses, &arguments);
        let remembered = Memory::BOTH.into_iter().filter(|memory| entry.remembers[*memory as usize]);
        with.extend(remembered.map(|memory| format!("\"{0}\": \"{0}\"", memory_name(memory))));
        let name = quoted(self.scripts.name((action.id, entry), label));
        let fields = if with.is_empty() { vec![name] } else { vec![format!("script: {name}"), with_field(&with)] };
        self.thread.listing.step("Call", &fields);
    }

    /// What the parameters in `uses` stand for. Those in `repeated` may be written many times, or later on, so each
    /// is named unless it is steady and short.
    pub(super) fn bind(
        &mut self,
        target: &Use,
        label: Option<&str>,
        uses: Parameters,
        repeated: Parameters,
        outer: &Arguments,
    ) -> Arguments {
        let Some(expressions) = &target.arguments else { return outer.clone() };
        let mut arguments = vec![Value::number(1.0); expressions.len().min(Parameters::BITS as usize)];
        for index in indices(uses).filter(|index| *index < expressions.len()) {
            let mut value = self.thread.evaluate(&expressions[index], outer);
            if repeated & 1 << index != 0 && !(value.is_steady && value.is_short()) {
                let name = format!(
                    "{}_{}",
                    self.stems.name(target.id, &stem(label.unwrap_or_default())),
                    parameter_name(index)
                );
                self.thread.assign(&name, &value);
                value = value.named(&name, true);
            }
            arguments[index] = value;
        }
        arguments
    }
}

/// For each of `summaries`, the summary of all that comes after it.
fn each_followed(summaries: &[Summary], mut after: Summary) -> Vec<Summary> {
    let mut followed = vec![after; summaries.len()];
    for (slot, summary) in followed.iter_mut().zip(summaries).rev() {
        *slot = after;
        after = summary.then(after);
    }
    followed
}

/// The entries of a `with` that passes on the parameters in `uses`.
pub(super) fn passing(uses: Parameters, arguments: &Arguments) -> Vec<String> {
    indices(uses).map(|index| format!("\"{}\": {}", parameter_name(index), argument(arguments, index).ron())).collect()
}

pub(super) fn with_field(entries: &[String]) -> String {
    format!("with: {{{}}}", entries.join(", "))
}

/// A label as the start of a name in a formula.
fn stem(label: &str) -> String {
    let plain: String = shorten(label).chars().filter(char::is_ascii_alphanumeric).collect();
    if plain.starts_with(|first: char| first.is_alphabetic()) { plain } else { format!("_{plain}") }
}
