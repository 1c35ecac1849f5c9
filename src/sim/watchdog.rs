//! Counts a tick's work, so that every machine stops a runaway script at the same place, and keeps the faults.

use super::state::Now;
use crate::content::formula::{Cause, Fault, Formula};
use crate::content::{Quirk, Span, limits};

/// Faults kept from one run, each at a different place.
const MOST_FAULTS: usize = 16;
/// The work that a step counts as, besides its formulas.
const STEP_WORK: i64 = 12;

#[derive(Default)]
pub struct Watchdog {
    /// What the present pass may still do.
    pub steps_left: i64,
    /// What the whole tick may still do.
    pub work_left: i64,
    pub faults: Vec<Fault>,
}

impl Watchdog {
    pub fn reserve(&mut self) {
        self.faults.reserve(MOST_FAULTS);
    }

    pub fn begin_tick(&mut self, now: Now<'_>) {
        let limit = limits::WORK + limits::WORK_PER_SLOT * now.setup.capacity as u64;
        self.work_left = if now.program.version.has(Quirk::EndlessWork) { i64::MAX } else { limit as i64 };
    }

    /// Counts work that is about to be done, and refuses it if the tick has none left.
    #[inline(always)]
    pub fn charge(&mut self, work: u32, span: Span) -> Result<(), Fault> {
        self.work_left -= i64::from(work);
        if self.work_left < 0 { Err(Fault { span, cause: Cause::TooMuchWork }) } else { Ok(()) }
    }

    /// Starts a pass's count of steps.
    pub fn refill(&mut self, pool_capacity: usize) {
        self.steps_left = (limits::STEPS + limits::STEPS_PER_SLOT * pool_capacity as u64) as i64;
    }

    #[inline]
    pub fn spend(&mut self, steps: usize, span: Span, cause: Cause) -> Result<(), Fault> {
        self.steps_left -= steps as i64;
        self.work_left -= steps as i64 * STEP_WORK;
        if self.steps_left < 0 { Err(Fault { span, cause }) } else { self.charge(0, span) }
    }

    pub fn can_spend(&self, steps: usize) -> bool {
        self.steps_left >= steps as i64 && self.work_left >= steps as i64 * STEP_WORK
    }

    /// A path cannot wait, so its faults give other advice.
    #[inline]
    pub fn charge_path(&mut self, formula: &Formula, sensing: u32) -> Result<(), Fault> {
        let spent =
            if formula.cost > 0 { self.spend(formula.cost as usize, formula.span, Cause::CostlyPath) } else { Ok(()) };
        spent.and_then(|()| self.charge(formula.work + sensing, formula.span)).map_err(|fault| match fault.cause {
            Cause::TooMuchWork => Fault { cause: Cause::TooMuchPathWork, ..fault },
            _ => fault,
        })
    }

    /// Sees that at least so much is left.
    #[inline]
    pub fn assure(&mut self, steps: i64, work: i64) {
        (self.steps_left, self.work_left) = (self.steps_left.max(steps), self.work_left.max(work));
    }

    /// Counts steps and work only if there is enough left of both.
    #[inline]
    pub fn afford(&mut self, steps: i64, work: i64) -> Option<()> {
        let (steps_left, work_left) = (self.steps_left - steps, self.work_left - work - steps * STEP_WORK);
        (steps_left >= 0 && work_left >= 0).then(|| (self.steps_left, self.work_left) = (steps_left, work_left))
    }

    pub fn report(&mut self, fault: Fault) {
        if self.faults.len() < MOST_FAULTS && !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}
