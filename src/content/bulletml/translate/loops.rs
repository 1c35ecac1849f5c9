//! Writes `<repeat>`, whose first turn differs from the rest if it finds a memory empty or the clock behind.

use super::super::barrage::{Id, Memory};
use super::super::expression::Expression;
use super::super::summary::Summary;
use super::super::value::Value;
use super::Translator;
use super::thread::{Arguments, Recall, memory_name};
use crate::content::diagnostic::Problem;

const COUNTERS: [&str; 3] = ["i", "j", "k"];
/// Turns written out ahead of a loop, for the clock to come right in.
const MOST_WRITTEN_OUT: f64 = 3.0;

impl Translator<'_> {
    pub(super) fn repeat(
        &mut self,
        times: &Expression,
        body: Id,
        arguments: &Arguments,
        after: Summary,
    ) -> Result<(), Problem> {
        let summary = self.summaries.action(body)?;
        if summary.is_endless {
            return self.steps(body, arguments, after);
        }
        let count = |this: &mut Self| this.thread.evaluate(times, arguments).floor_if_constant().at_least(1.0);
        let (mut left, mut written_out) = (count(self), 0.0);
        while summary.may_wait && !self.thread.clock.is_true() && left.low >= 1.0 && written_out < MOST_WRITTEN_OUT {
            self.steps(body, arguments, after.or(summary))?;
            written_out += 1.0;
            // Counted afresh, since those steps may have reused a name that the count rests on.
            left = count(self) - Value::number(written_out);
        }
        if left.high < 1.0 || self.thread.has_vanished {
            return Ok(());
        }

        let moves_the_clock = summary.may_wait || summary.changes;
        if moves_the_clock {
            self.thread.settle();
        }
        if summary.may_wait {
            self.thread.clock.lag = 0;
        }
        let counter = self.prepare_memories(summary, after);
        let index = counter.as_ref().map_or(String::new(), |counter| format!(" index: \"{counter}\","));
        let list = self.thread.open_list(format!("Repeat(times: {},{index} body: [", left.ron()));
        self.thread.counters += usize::from(counter.is_some());
        self.steps(body, arguments, after.or(summary))?;
        self.thread.counters -= usize::from(counter.is_some());
        if moves_the_clock {
            self.thread.settle();
        }
        self.thread.close_list(list);
        Ok(())
    }

    /// Declares the memories that outlive a turn. Gives a name for the counter, if the first turn must be told apart.
    fn prepare_memories(&mut self, body: Summary, after: Summary) -> Option<String> {
        let thread = &mut self.thread;
        let counter =
            COUNTERS.get(thread.counters).map_or_else(|| format!("k{}", thread.counters), |name| (*name).into());
        let mut is_needed = false;
        for memory in Memory::BOTH {
            let (index, name) = (memory as usize, memory_name(memory));
            if body.writes[index] && (body.reads[index] || after.reads[index]) && !thread.knows(name) {
                thread.assign(name, &Value::number(0.0));
            }
            if let (Recall::EmptyAtFirst(counters), true) = (&mut thread.memories[index], body.reads[index]) {
                counters.push(counter.clone());
                is_needed = true;
            }
        }
        is_needed.then_some(counter)
    }
}
