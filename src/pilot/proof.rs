//! Flies a route in the run itself, with a ship that can be hit, and measures how it went.

use super::{EFFORT_PER_SLICE, Gap};
use crate::sim::{Input, Sim};

/// Few enough that ticks do not grow much dearer in the meantime.
const MOST_TICKS_PER_SLICE: u64 = 60;

#[derive(Clone)]
pub struct Proof {
    sim: Sim,
    ticks: usize,
    peak: usize,
    tightest: Option<Gap>,
}

impl Proof {
    pub fn new(start: &Sim) -> Self {
        Self { sim: start.clone(), ticks: 0, peak: 0, tightest: None }
    }

    /// Flies as many of these as fit in a slice.
    pub fn fly_some_of(&mut self, inputs: &[Input]) {
        let affordable = (EFFORT_PER_SLICE / self.sim.effort()).clamp(1, MOST_TICKS_PER_SLICE);
        inputs.iter().take(affordable as usize).for_each(|&input| self.step(input));
    }

    fn step(&mut self, input: Input) {
        self.sim.step(input);
        self.ticks += 1;
        self.peak = self.peak.max(self.sim.summary().live);
        let least = self.tightest.map_or(self.sim.content().rules().scoring.graze_reach, |gap| gap.units);
        if let Some(units) = self.sim.clearance().filter(|&units| units < least) {
            self.tightest = Some(Gap { units, tick: self.sim.tick() });
        }
    }

    pub fn ticks(&self) -> usize {
        self.ticks
    }

    pub fn peak(&self) -> usize {
        self.peak
    }

    pub fn tightest(&self) -> Option<Gap> {
        self.tightest
    }
}
