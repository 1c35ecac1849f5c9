//! What is recorded as a run goes: its inputs, its checksums, and the moments that a timeline marks.

use serde::{Deserialize, Serialize};

use crate::sim::{Event, Input, Sim};

/// Ticks from one stored checksum to the next. It is part of the file format.
pub const CHECKSUM_PERIOD: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moment {
    pub tick: u32,
    pub kind: MomentKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MomentKind {
    Hit,
    /// A boss's attack begins, or a checkpoint is passed.
    Phase,
    Stage,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tape {
    /// The first is tick 1's.
    pub inputs: Vec<Input>,
    /// One after every [`CHECKSUM_PERIOD`] ticks.
    pub checksums: Vec<u64>,
    /// The checksum after the last tick, once the tape is sealed.
    pub ending: Option<u64>,
    /// In order.
    pub moments: Vec<Moment>,
}

impl Tape {
    pub fn len(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// Takes down the tick that `sim` has just run, which follows the last one noted.
    pub fn note(&mut self, sim: &Sim) {
        let tick = sim.tick();
        if tick.is_multiple_of(CHECKSUM_PERIOD) {
            self.checksums.push(sim.checksum());
        }
        for event in sim.events() {
            let kind = match event {
                Event::Hit { .. } => MomentKind::Hit,
                Event::PhaseStart | Event::Checkpoint => MomentKind::Phase,
                Event::StageStart => MomentKind::Stage,
                _ => continue,
            };
            self.moments.push(Moment { tick, kind });
        }
    }

    /// Takes down the state at the end, so that the last few ticks are checked too.
    pub fn seal(&mut self, sim: &Sim) {
        self.ending = Some(sim.checksum());
    }

    /// Whether `sim` matches whatever is stored for its tick.
    pub fn agrees_with(&self, sim: &Sim) -> bool {
        let tick = sim.tick();
        let index = (tick / CHECKSUM_PERIOD).checked_sub(1).filter(|_| tick.is_multiple_of(CHECKSUM_PERIOD));
        let periodic = index.and_then(|index| self.checksums.get(index as usize));
        let ending = self.ending.as_ref().filter(|_| tick == self.len());
        periodic.into_iter().chain(ending).all(|&stored| stored == sim.checksum())
    }

    /// Drops all that follows `tick`, and the seal.
    pub fn cut(&mut self, tick: u32) {
        self.inputs.truncate(tick as usize);
        self.checksums.truncate((tick / CHECKSUM_PERIOD) as usize);
        self.moments.truncate(self.moments.partition_point(|moment| moment.tick <= tick));
        self.ending = None;
    }
}
