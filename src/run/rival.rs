//! A recorded run that is flown again beside a live one, as a ghost to race.

use crate::replay::Replay;
use crate::sim::Sim;

#[derive(Clone)]
pub struct Rival {
    pub name: String,
    /// What it ends with.
    pub points: u64,
    pub replay: Replay,
}

impl Rival {
    pub fn to_bytes(&self) -> Vec<u8> {
        let heading = serde_json::to_vec(&(&self.name, self.points)).expect("text and a number");
        [heading, vec![b'\n'], self.replay.to_bytes()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let (name, points) = serde_json::from_slice(parts.next()?).ok()?;
        Some(Self { name, points, replay: Replay::from_bytes(parts.next()?).ok()? })
    }
}

/// A rival in flight. It has a simulation of its own, so nothing that it does touches the player's.
pub struct Pacer {
    rival: Rival,
    sim: Sim,
    ticks: usize,
}

impl Pacer {
    pub fn new(rival: Rival) -> Self {
        Self { sim: Sim::new(rival.replay.content(), rival.replay.setup()), rival, ticks: 0 }
    }

    pub fn keep_up_with(&mut self, live: &Sim) {
        for &input in self.rival.replay.inputs().iter().take(live.tick() as usize).skip(self.ticks) {
            self.sim.step(input);
            self.ticks += 1;
        }
    }

    pub fn name(&self) -> &str {
        &self.rival.name
    }

    /// So far.
    pub fn points(&self) -> u64 {
        self.sim.tally().score
    }

    /// Its simulation, while it is still flying and in the same stage.
    pub fn beside(&self, live: &Sim) -> Option<&Sim> {
        Some(&self.sim).filter(|sim| self.ticks == live.tick() as usize && sim.level() == live.level())
    }
}
