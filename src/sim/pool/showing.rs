//! Reads the pool for drawing, a block at a time, at a fraction of the cost of a full view of each bullet.

use super::Pool;
use super::blocks::{mask_of, prefetch};
use super::slots::{LANES, lanes};
use crate::content::Color;
use crate::sim::body::Channel;
use crate::sim::hull::Hull;

const FETCH_AHEAD: usize = 5;

/// The round bullets of one block, in columns. Only what lies in its [`Self::lanes`] means anything.
pub struct Batch<'a> {
    /// Each as x, then y.
    pub position: [&'a [f32; LANES]; 2],
    pub velocity: [&'a [f32; LANES]; 2],
    pub heading: &'a [f32; LANES],
    pub radius: &'a [f32; LANES],
    pub look: &'a [u8; LANES],
    pub color: &'a [Color; LANES],
    /// The tick on which each was fired, and the present one by the same count.
    pub born: &'a [u32; LANES],
    pub tick: u32,
    round: u64,
    warnings: u64,
}

impl Batch<'_> {
    pub const LANES: usize = LANES;

    /// A bit for the lane of each bullet that is still harmless, or of each other one.
    #[inline(always)]
    pub fn lanes(&self, warning: bool) -> u64 {
        self.round & if warning { self.warnings } else { !self.warnings }
    }

    /// A bit for each lane whose look is not that of the lane before.
    #[inline(always)]
    pub fn changes_of_look(&self) -> u64 {
        let mut before = [0; LANES];
        before[1..].copy_from_slice(&self.look[..LANES - 1]);
        mask_of(|lane| self.look[lane] != before[lane])
    }
}

impl Pool {
    /// Every bullet whose hull is a circle.
    pub fn round(&self, tick: u32) -> impl Iterator<Item = Batch<'_>> {
        self.active.blocks().filter(|&block| self.active.word(block) != 0).map(move |block| {
            self.fetch(block + FETCH_AHEAD);
            let (mut round, mut warnings) = (self.active.word(block), 0);
            for lane in lanes(round & self.traits.slots.word(block)) {
                let traits = &self.traits.values[block * LANES + lane];
                round &= !(u64::from(traits.hull != Hull::Circle) << lane);
                warnings |= u64::from(traits.harmful_from > tick) << lane;
            }
            let (flight, details) = (&self.flights[block], &self.details[block]);
            Batch {
                position: [&flight.x.0, &flight.y.0],
                velocity: [&flight.vx.0, &flight.vy.0],
                heading: &self.polars[block].0[Channel::Heading as usize].0,
                radius: &details.radius.0,
                look: &details.look.0,
                color: &details.color.0,
                born: &details.born.0,
                tick,
                round,
                warnings,
            }
        })
    }

    #[inline(always)]
    fn fetch(&self, block: usize) {
        if self.active.word(block) != 0 {
            prefetch(&self.flights[block]);
            prefetch(&self.polars[block].0[Channel::Heading as usize]);
            prefetch(&self.details[block]);
        }
    }

    /// The slots of all the other bullets.
    pub fn shaped(&self) -> impl Iterator<Item = usize> + '_ {
        self.traits
            .slots
            .iter()
            .filter(|&slot| self.active.contains(slot) && self.traits.values[slot].hull != Hull::Circle)
    }
}
