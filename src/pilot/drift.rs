//! What a leg does to the ship whatever the keys: forces move it, and a `Freeze` may hold it.

use crate::math::Vec2;
use crate::sim::{Push, Sim};

#[derive(Clone, Debug, Default)]
pub struct Drift {
    /// The forces of the last tick that had any, and how many ticks did.
    pushes: Vec<Push>,
    pushed_ticks: f32,
    held_ticks: f32,
    ticks: f32,
}

impl Drift {
    /// Notes the tick just stepped.
    pub fn observe(&mut self, sim: &Sim) {
        self.ticks += 1.0;
        if sim.player().is_held {
            self.held_ticks += 1.0;
        } else if let pushes = sim.pushes()
            && !pushes.is_empty()
        {
            pushes.clone_into(&mut self.pushes);
            self.pushed_ticks += 1.0;
        }
    }

    /// Where a ship gets to, whose keys alone would take it a `stride` from `start`.
    #[inline]
    pub fn carry(&self, start: Vec2, stride: Vec2) -> Vec2 {
        let stride = if self.held_ticks > 0.0 { stride * (1.0 - self.held_ticks / self.ticks) } else { stride };
        self.pushes.iter().fold(start + stride, |end, push| end + push.on(start + stride * 0.5) * self.pushed_ticks)
    }
}
