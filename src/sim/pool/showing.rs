//! Reads the pool for drawing, a block at a time, at a fraction of the cost of a full view of each bullet.

use super::slots::{LANES, lanes};
use super::{Label, Pool};
use crate::content::Color;
use crate::sim::body::Channel;
use crate::sim::hull::Hull;

const FETCH_AHEAD: usize = 2;

/// The round bullets of one block, in columns. Only what lies in its [`Self::lanes`] means anything.
pub struct Batch<'a> {
    /// Each as x, then y.
    pub position: [&'a [f32; LANES]; 2],
    pub velocity: [&'a [f32; LANES]; 2],
    pub heading: &'a [f32; LANES],
    pub radius: &'a [f32; LANES],
    /// The tick on which each was fired, and the present one by the same count.
    pub born: &'a [u32; LANES],
    pub tick: u32,
    labels: &'a [Label; LANES],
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

    #[inline(always)]
    pub fn look(&self, lane: usize) -> u8 {
        self.labels[lane].look
    }

    #[inline(always)]
    pub fn color(&self, lane: usize) -> Color {
        self.labels[lane].color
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
                born: &details.born.0,
                tick,
                labels: &details.label.0,
                round,
                warnings,
            }
        })
    }

    /// Starts a block on its way into the cache. Its columns are too short for the processor to foresee.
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

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const CACHE_LINE: usize = 64;
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch is only a hint, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset)) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch<T>(_: &T) {}
