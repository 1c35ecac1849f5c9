//! Stops time for bullets, and starts it again.
//!
//! Both happen between a tick's scripts and its steering. So a thawed bullet takes its tick up at the very place where it
//! left off, once all that it was waiting for has been put off by as long as it stood.

use super::Pool;
use super::slots::LANES;
use crate::math::Vec2;
use crate::sim::script::{Script, Threads};

impl Pool {
    /// Freezes the bullets of each volley that `is_frozen` picks out, and thaws the rest.
    pub fn freeze(&mut self, tick: u32, threads: &mut Threads, is_frozen: impl Fn(u32) -> bool) {
        // Neighbours were mostly fired together.
        let (mut next, mut last) = (0, None);
        while let Some(slot) = self.active.first_from(next) {
            next = slot + 1;
            let volley = self.label(slot).volley;
            let (_, freezes) =
                *last.insert(last.filter(|&(known, _)| known == volley).unwrap_or_else(|| (volley, is_frozen(volley))));
            match (self.frozen_since.get(slot), freezes) {
                (None, true) => {
                    self.frozen.insert(slot);
                    self.frozen_since.set(slot, tick);
                    self.set_velocity(slot, Vec2::ZERO);
                }
                (Some(&since), false) => self.thaw(slot, tick - since, threads),
                _ => {}
            }
            if freezes {
                self.lasers.hold_back(slot);
            }
        }
    }

    pub fn frozen(&self) -> &super::Slots {
        &self.frozen
    }

    /// The tick that a frozen bullet would run next, by its own count.
    pub fn next_tick_of_frozen(&self, slot: usize) -> u32 {
        self.frozen_since.values[slot] + 1
    }

    fn thaw(&mut self, slot: usize, ticks: u32, threads: &mut Threads) {
        self.frozen.remove(slot);
        self.frozen_since.slots.remove(slot);
        self.stale.insert(slot);
        self.details[slot / LANES].born.0[slot % LANES] += ticks;
        let changes = self.tweens.iter_mut().chain(&mut self.motions.glides).chain(&mut self.resizes);
        changes.for_each(|tweens| tweens.delay(slot, ticks));
        for timers in [&mut self.warnings, &mut self.lifetimes] {
            timers.get(slot).inspect(|tick| timers.set(slot, tick + ticks));
        }
        if let Some(&script) = self.scripts.get(slot) {
            threads.delay(script.root, ticks);
            self.set_script(slot, Some(Script { wake: Threads::delayed(script.wake, ticks), ..script }));
        }
    }
}
