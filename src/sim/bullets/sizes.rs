//! A bullet's radius, length and depth, and changes of them over time.

use super::Pool;
use super::columns::Column;
use super::slots::{LANES, lanes};
use crate::content::program::Program;
use crate::sim::motion::{Size, Tween};

impl Pool {
    /// How far into the screen it is drawn.
    pub fn depth(&self, slot: usize) -> f32 {
        let is_deep = self.depths.slots.contains(slot) || self.parting.is_deep(slot);
        if is_deep { self.depths.blocks[slot / LANES].0[0].0[slot % LANES] } else { 0.0 }
    }

    pub fn set_size(&mut self, slot: usize, size: Size, value: f32, program: &Program) {
        match size {
            Size::Radius => {
                self.details[slot / LANES].radius.0[slot % LANES] = value;
                self.note_radius(slot / LANES, value);
            }
            Size::Length => {
                let mut outline = self.outlines.values[slot];
                outline.hull.set_length(value);
                self.set_outline(slot, outline, program);
            }
            Size::Depth => self.depths.set(slot, [value]),
        }
    }

    pub fn set_resize(&mut self, slot: usize, size: Size, tween: Option<Tween>) {
        self.resizes[size as usize].set_tween(slot, tween);
    }

    pub fn advance_resizes(&mut self, tick: u32, program: &Program) {
        let vectors = self.vectors;
        for size in Size::ALL {
            for block in self.resizes[size as usize].slots.blocks() {
                let tweens = &mut self.resizes[size as usize];
                let mask = tweens.slots.word(block) & !self.frozen.word(block);
                if mask == 0 {
                    continue;
                }
                let mut lengths = Column::default();
                let values = match size {
                    Size::Radius => &mut self.details[block].radius,
                    Size::Length => &mut lengths,
                    Size::Depth => &mut self.depths.blocks[block].0[0],
                };
                vectors.run(
                    #[inline(always)]
                    || tweens.advance((block, mask, vectors), tick, (&self.flights[block].x, values), |value, _| value),
                );
                match size {
                    Size::Radius => {
                        let larger = |most: f32, lane: usize| if values.0[lane] > most { values.0[lane] } else { most };
                        self.largest[block] = lanes(mask).fold(self.largest[block], larger);
                    }
                    Size::Length => {
                        lanes(mask).for_each(|lane| self.set_size(block * LANES + lane, size, lengths.0[lane], program))
                    }
                    Size::Depth => {}
                }
            }
        }
    }
}
