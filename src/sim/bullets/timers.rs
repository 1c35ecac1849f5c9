//! What happens to bullets by the clock: deadlines, and timed changes.

use super::columns::{Column, Numbers, Sparse, mask_of, update};
use super::slots::{LANES, Slots, lanes};
use crate::math::{Ease, Vectors};
use crate::sim::motion::Tween;

/// A tick for each lane.
#[derive(Clone, Copy, Default)]
pub struct Deadlines {
    ticks: Column<u32>,
}

/// A tick for each of some slots. Until a block's soonest comes, the block costs one comparison.
#[derive(Default)]
pub struct Timers {
    pub times: Sparse<Deadlines>,
    soonest: Vec<u32>,
}

impl Timers {
    pub fn copy_from(&mut self, source: &Self) {
        self.times.copy_from(&source.times);
        self.soonest.clone_from(&source.soonest);
    }

    #[inline]
    pub fn set(&mut self, slot: usize, tick: u32) {
        let (block, lane) = self.times.claim(slot);
        block.ticks.0[lane] = tick;
        if self.soonest.len() <= slot / LANES {
            self.soonest.reserve(self.times.blocks.capacity() - self.soonest.len());
            self.soonest.resize(slot / LANES + 1, u32::MAX);
        }
        self.soonest[slot / LANES] = self.soonest[slot / LANES].min(tick);
    }

    /// Has a slot that has just been visited be visited again.
    #[inline(always)]
    pub fn keep_due(&mut self, slot: usize) {
        self.soonest[slot / LANES] = 0;
    }

    pub fn get(&self, slot: usize) -> Option<u32> {
        self.times.slots.contains(slot).then(|| self.times.blocks[slot / LANES].ticks.0[slot % LANES])
    }

    /// Visits each slot whose time has come by `tick`, but for those `passed_over`. Only setting it or keeping it due makes
    /// sure of another visit.
    #[inline(always)]
    pub fn each_due(&mut self, tick: u32, passed_over: &Slots, mut visit: impl FnMut(usize)) {
        for (block, soonest) in self.times.slots.blocks().zip(&mut self.soonest) {
            if *soonest <= tick {
                let ticks = &self.times.blocks[block].ticks.0;
                let due = self.times.slots.word(block) & !passed_over.word(block) & mask_of(|lane| ticks[lane] <= tick);
                // What is left over in other lanes can only make this too soon.
                *soonest = ticks.iter().fold(u32::MAX, |least, &at| least.min(if at > tick { at } else { u32::MAX }));
                lanes(due).for_each(|lane| visit(block * LANES + lane));
            }
        }
    }
}

/// The timed changes of one number: from, to, share per tick, and the bits of the last tick and of the ease.
pub type Tweens = Sparse<Numbers<5>>;

impl Tweens {
    #[inline]
    pub fn set_tween(&mut self, slot: usize, tween: Option<Tween>) {
        let Some(Tween { from, to, ends, share_per_tick, ease }) = tween else { return self.slots.remove(slot) };
        self.set(slot, [from, to, share_per_tick, f32::from_bits(ends), f32::from_bits(ease as u32)]);
    }

    /// Puts off the end of a slot's change, if it has one.
    pub fn delay(&mut self, slot: usize, ticks: u32) {
        if self.slots.contains(slot) {
            let ends = self.at(slot, 3);
            *ends = f32::from_bits(ends.to_bits() + ticks);
        }
    }

    /// Has `work` make each of `values` from the change's value at `tick` and `input`. Changes that are then over end.
    #[inline(always)]
    pub fn advance(
        &mut self,
        (block, mask, vectors): (usize, u64, Vectors),
        tick: u32,
        (input, values): (&Column, &mut Column),
        work: impl Fn(f32, f32) -> f32,
    ) {
        let [from, to, share, ends, ease] = &self.blocks[block].0;
        update(
            (mask, vectors),
            [from, to, share, ends, ease, input],
            [values],
            #[inline(always)]
            |[from, to, share_per_tick, ends, ease, input], _| {
                let (ends, ease) = (ends.to_bits(), Ease::from_bits(ease.to_bits()));
                [work(Tween { from, to, ends, share_per_tick, ease }.at(tick), input)]
            },
        );
        let over = mask & mask_of(|lane| ends.0[lane].to_bits() <= tick);
        self.slots.remove_all(block, over);
    }
}
