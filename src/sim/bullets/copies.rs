//! Fills slots with bullets that differ only in heading and speed, several at a time.

use super::slots::{LANES, lanes};
use super::{Label, Pool};
use crate::content::Color;
use crate::math::Vec2;
use crate::sim::motion::Body;

/// The most copies made at once.
pub const COPIES: usize = 16;

/// A plain bullet, to be copied.
#[derive(Clone, Copy)]
pub struct Model {
    pub label: Label,
    pub radius: f32,
    pub look: u8,
    pub color: Color,
}

impl Pool {
    /// As `fill` does for each heading and speed in turn, with serials that count up from the model's, until the pool
    /// is full. Gives how many it made.
    #[inline(always)]
    pub fn fill_copies(&mut self, model: Model, body: &Body, launches: &[[f32; COPIES]; 2], count: usize) -> usize {
        let ([headings, speeds], count, mut made) = (launches, count.min(COPIES), 0);
        let (mut vx, mut vy) = ([0.0; COPIES], [0.0; COPIES]);
        for copy in 0..COPIES {
            Vec2 { x: vx[copy], y: vy[copy] } =
                Body { heading: headings[copy], speed: speeds[copy], ..*body }.velocity();
        }
        while made < count
            && let Some(slot) = self.free_slot()
        {
            let block = slot / LANES;
            self.open_block(block);
            self.note_radius(block, model.radius);
            let exists = u64::MAX >> ((block + 1) * LANES).saturating_sub(self.capacity);
            let (free, mut filled) = (exists & !(self.active.word(block) | self.removed.word(block)), 0);
            let (flight, details) = (&mut self.flights[block], &mut self.details[block]);
            let ([speed, heading, drift_x, drift_y], labels) = (&mut self.polars[block].0, &mut self.labels[block]);
            for (copy, lane) in (made..count).zip(lanes(free)) {
                (flight.x.0[lane], flight.y.0[lane]) = (body.position.x, body.position.y);
                (flight.vx.0[lane], flight.vy.0[lane]) = (vx[copy], vy[copy]);
                (speed.0[lane], heading.0[lane]) = (speeds[copy], headings[copy]);
                (drift_x.0[lane], drift_y.0[lane]) = (body.drift.x, body.drift.y);
                (details.born.0[lane], details.fired.0[lane]) = (body.born, body.born);
                (details.radius.0[lane], details.look.0[lane]) = (model.radius, model.look);
                details.color.0[lane] = model.color;
                labels.0[lane] = Label { serial: model.label.serial + copy as u64, ..model.label };
                (filled, made) = (filled | 1 << lane, copy + 1);
            }
            self.active.insert_all(block, filled);
        }
        self.live += made;
        made
    }
}
