//! Copies of a simulation at evenly spaced ticks, in bounded memory.
//!
//! When they outgrow their budget every second one goes, so a long or crowded run seeks more slowly and never grows.

use crate::sim::Sim;

/// Ticks between snapshots, until the budget forces them apart.
const FIRST_SPACING: u32 = 60;

pub struct Snapshots {
    /// The one at index k is of tick k · `spacing`. The first is always there.
    kept: Vec<Sim>,
    spacing: u32,
    bytes: usize,
    budget: usize,
}

impl Snapshots {
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Sim> {
        self.kept.iter_mut()
    }

    pub fn new(start: &Sim, budget: usize) -> Self {
        Self { kept: vec![start.clone()], spacing: FIRST_SPACING, bytes: start.footprint(), budget }
    }

    /// Keeps a copy of `sim` if its tick is the next that is due.
    pub fn offer(&mut self, sim: &Sim) {
        if u64::from(sim.tick()) != self.kept.len() as u64 * u64::from(self.spacing) {
            return;
        }
        let copy = sim.clone();
        self.bytes += copy.footprint();
        self.kept.push(copy);
        while self.bytes > self.budget && self.kept.len() > 1 {
            self.spacing = self.spacing.saturating_mul(2);
            self.kept.retain(|kept| kept.tick().is_multiple_of(self.spacing));
            self.weigh();
        }
    }

    /// The last one that is not after `tick`.
    pub fn before(&self, tick: u32) -> &Sim {
        &self.kept[((tick / self.spacing) as usize).min(self.kept.len() - 1)]
    }

    /// Drops those after `tick`.
    pub fn cut(&mut self, tick: u32) {
        self.kept.truncate((tick / self.spacing) as usize + 1);
        self.weigh();
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.kept.iter().map(Sim::footprint).sum()
    }

    fn weigh(&mut self) {
        self.bytes = self.kept.iter().map(Sim::footprint).sum();
    }
}
