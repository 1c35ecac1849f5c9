//! Sentries: ghosts at the corners of a square, whose fates may speak for all the spots inside it.

use super::grid::{COLUMNS, PITCH, ROWS, Spot};
use crate::math::Vec2;
use crate::sim::{Form, Sim, keep_on_field};

/// Sentries stand off the grid, where only an aimed bullet passes this near to their centres.
const OFFSET: Vec2 = Vec2::new(-1.37, -1.61);
const DEAD_CENTRE: f32 = 0.05;
/// A muzzle may spare a pocket round itself. One inside a square is nearer to some corner than this share of a side.
const AFAR: f32 = 0.75;
/// The ticks for which a sentry that has been hit waits for an aimed bullet.
const PATIENCE: u32 = 240;

#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub first: Spot,
    /// In spots.
    pub side: usize,
}

impl Square {
    /// Squares that tile the field.
    pub fn tiling(side: usize) -> Vec<Self> {
        let row_of = |row| (0..COLUMNS - 1).step_by(side).map(move |column| Self { first: Spot { column, row }, side });
        (0..ROWS - 1).step_by(side).flat_map(row_of).collect()
    }

    pub fn corners(self) -> [Spot; 4] {
        self.corners_apart(self.side)
    }

    pub fn quarters(self) -> [Self; 4] {
        self.corners_apart(self.side / 2).map(|first| Self { first, side: self.side / 2 })
    }

    fn corners_apart(self, step: usize) -> [Spot; 4] {
        let Spot { column, row } = self.first;
        [(0, 0), (step, 0), (0, step), (step, step)].map(|(x, y)| Spot { column: column + x, row: row + y })
    }

    /// Whether these sentries leave no doubt of it: each was hit dead centre, or all were by one and the same bullet.
    pub fn is_condemned_by(self, sentries: &[&Sentry]) -> bool {
        let is_from_afar = |hit: &&Hit| hit.range >= AFAR * self.side as f32 * PITCH;
        let all_had =
            |test: &dyn Fn(&Hit) -> bool| sentries.iter().all(|one| one.hits.iter().filter(is_from_afar).any(test));
        all_had(&|hit| hit.is_dead_centre)
            || sentries[0].hits.iter().any(|first| all_had(&|hit| hit.serial == first.serial))
    }
}

#[derive(Clone, Copy, Debug)]
struct Hit {
    serial: u64,
    tick: u32,
    /// Roughly how far the culprit had come.
    range: f32,
    is_dead_centre: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Sentry {
    hits: Vec<Hit>,
}

impl Sentry {
    /// Where the sentry of a corner stands: just outside the spots, at the field's edges.
    pub fn post(corner: Spot) -> Vec2 {
        let wanted = corner.position() + OFFSET;
        let on_field = keep_on_field(wanted);
        let hold = |wanted: f32, edge: f32| edge + (wanted - edge).clamp(OFFSET.x, -OFFSET.x);
        Vec2::new(hold(wanted.x, on_field.x), hold(wanted.y, on_field.y))
    }

    /// Notes what has just hit the ghost.
    pub fn note_hit(&mut self, sim: &Sim) {
        let Some(culprit) = sim.culprit() else { return };
        if self.hits.last().is_some_and(|hit| hit.serial == culprit.serial) {
            return;
        }
        let (to_ghost, speed) = (sim.player().position - culprit.position, culprit.velocity.length());
        let bullet = sim.bullets().find(|bullet| bullet.serial == culprit.serial);
        let range = match bullet {
            Some(bullet) if matches!(bullet.form, Form::Beam { .. }) => to_ghost.length(),
            Some(bullet) => speed * bullet.age as f32,
            None => {
                sim.actors().find(|actor| actor.serial == culprit.serial).map_or(0.0, |actor| speed * actor.age as f32)
            }
        };
        let is_dead_centre =
            bullet.is_some_and(|bullet| Vec2::polar(bullet.heading, 1.0).cross(to_ghost).abs() < DEAD_CENTRE);
        self.hits.push(Hit { serial: culprit.serial, tick: sim.tick(), range, is_dead_centre });
    }

    pub fn has_seen_enough(&self, tick: u32) -> bool {
        self.hits.last().is_some_and(|hit| hit.is_dead_centre)
            || self.hits.first().is_some_and(|hit| tick > hit.tick + PATIENCE)
    }
}
