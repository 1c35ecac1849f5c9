//! The ground that `Trail`s and `Segment`s cover, kept so that those far from the player cost next to nothing.
//!
//! A trail's points are rows of a ring that all trails turn together, a row a tick. A segment notes a point only when
//! it turns. Each has a bound on how near the player can be, and is looked at closely only once that has run out.

use super::columns::{CHUNK, Numbers, Sparse, chunks, mask_of, update};
use super::slots::{Extra, LANES, Set, cover, lanes, visit_each};
use super::{Flight, Pool};
use crate::content::limits::TRAIL_TICKS;
use crate::content::{Quirk, RulesVersion};
use crate::math::{Vec2, field};
use crate::sim::hits::{Hull, Trail};
use crate::sim::motion::{Edge, overshoot};
use crate::sim::ship::EDGE_MARGIN;

const ROWS: usize = TRAIL_TICKS + 1;
const RESERVED: usize = 4096;

/// Where the bullets of one chunk have been: for each row, their x and their y.
#[derive(Clone, Copy)]
struct History([[[f32; CHUNK]; 2]; ROWS]);

impl Default for History {
    fn default() -> Self {
        Self([[[0.0; CHUNK]; 2]; ROWS])
    }
}

#[derive(Default)]
pub struct Lasers {
    /// For each laser: along one axis or the other, every part of it is at least this far from `player`.
    rooms: Sparse<Numbers<1>>,
    player: Vec2,
    /// How often the ring has turned, and for each trail how often it had when that began.
    turns: u32,
    trails: Extra<u32>,
    histories: Vec<History>,
    /// For each segment: the move that goes on along its newest leg, and its corners.
    ways: Sparse<Numbers<2>>,
    corners: Vec<Trail>,
}

impl Lasers {
    #[inline(always)]
    pub fn each_set(&mut self, visit: &mut impl FnMut(&mut dyn Set)) {
        visit_each!(visit: self.rooms, self.trails, self.ways);
    }

    pub fn reserve(&mut self, slots: usize) {
        self.histories.reserve(slots.min(RESERVED) / CHUNK);
        self.corners.reserve(slots.min(RESERVED));
    }

    pub fn copy_from(&mut self, source: &Self) {
        (self.player, self.turns) = (source.player, source.turns);
        self.rooms.copy_from(&source.rooms);
        self.trails.copy_from(&source.trails);
        self.ways.copy_from(&source.ways);
        for (block, mask) in source.trails.slots.words() {
            for chunk in chunks(mask).map(|(chunk, _)| block * LANES / CHUNK + chunk) {
                cover(&mut self.histories, chunk + 1);
                self.histories[chunk] = source.histories[chunk];
            }
        }
        for slot in source.ways.slots.iter() {
            cover(&mut self.corners, slot + 1);
            self.corners[slot] = source.corners[slot];
        }
    }

    pub fn footprint(&self) -> usize {
        size_of_val(&*self.histories) + size_of_val(&*self.corners)
    }

    /// Makes a laser of a bullet, or has one looked at anew.
    pub fn add(&mut self, slot: usize, hull: Hull, position: Vec2) {
        if !self.rooms.slots.contains(slot) {
            self.restart(slot, hull, position);
        }
        self.rooms.set(slot, [0.0]);
    }

    fn restart(&mut self, slot: usize, hull: Hull, position: Vec2) {
        if let Hull::Trail(_) = hull {
            cover(&mut self.histories, slot / CHUNK + 1);
            let [x, y] = &mut self.histories[slot / CHUNK].0[self.turns as usize % ROWS];
            (x[slot % CHUNK], y[slot % CHUNK]) = (position.x, position.y);
            self.trails.set(slot, self.turns);
        } else {
            cover(&mut self.corners, slot + 1);
            self.corners[slot] = Trail::at(position);
            self.ways.set(slot, [0.0; 2]);
        }
    }

    /// Keeps a trail as it is through the next turn of the ring.
    pub fn hold_back(&mut self, slot: usize) {
        if self.trails.slots.contains(slot) {
            self.trails.values[slot] += 1;
            let (rows, lane) = (&mut self.histories[slot / CHUNK].0, slot % CHUNK);
            let mut carried = rows[ROWS - 1].map(|axis| axis[lane]);
            for [x, y] in rows {
                carried = [std::mem::replace(&mut x[lane], carried[0]), std::mem::replace(&mut y[lane], carried[1])];
            }
        }
    }

    /// Newest first, and none for any other hull.
    pub fn trail_points(&self, slot: usize, hull: Hull) -> impl DoubleEndedIterator<Item = Vec2> + '_ {
        let count = if let Hull::Trail(ticks) = hull {
            (self.turns - self.trails.values[slot]).min(ticks.into()) + 1
        } else {
            0
        };
        let newest = self.turns as usize % ROWS;
        (0..count as usize).map(move |back| {
            let [x, y] =
                &self.histories[slot / CHUNK].0[if back > newest { newest + ROWS - back } else { newest - back }];
            Vec2::new(x[slot % CHUNK], y[slot % CHUNK])
        })
    }
}

impl Pool {
    /// The ground that a laser covers, with `extra` more behind a segment. `None` for any other hull.
    pub fn ground(&self, slot: usize, hull: Hull, extra: f32) -> Option<Trail> {
        match hull {
            Hull::Segment(length) => {
                Some(self.lasers.corners[slot].with_head(self.position(slot)).cut_to(length + extra))
            }
            Hull::Trail(_) => Some(self.lasers.trail_points(slot, hull).collect()),
            _ => None,
        }
    }

    /// The legs of a `Trail`'s ground, without the cost of a copy.
    #[inline]
    pub fn each_leg_of_trail(&self, slot: usize, hull: Hull, mut visit: impl FnMut(Vec2, Vec2)) {
        let mut points = self.lasers.trail_points(slot, hull);
        let Some(head) = points.next() else { return };
        let neck = points.next().unwrap_or(head);
        visit(head, neck);
        points.fold(neck, |from, to| {
            visit(from, to);
            to
        });
    }

    /// How many points a segment keeps.
    pub fn corners(&self, slot: usize) -> usize {
        self.lasers.corners[slot].points().len()
    }

    /// Notes how far a laser has been found to be from the player, along one axis or the other.
    pub fn set_room(&mut self, slot: usize, room: f32) {
        *self.lasers.rooms.at(slot, 0) = room;
    }

    /// Hears that a bullet is somewhere that it has not flown to, so that a laser grows again from there.
    pub fn note_jump(&mut self, slot: usize, rules: RulesVersion) {
        if self.lasers.rooms.slots.contains(slot) {
            self.set_room(slot, 0.0);
            if !rules.has(Quirk::TrailsSpanJumps) {
                self.lasers.restart(slot, self.outlines.values[slot].hull, self.position(slot));
            }
        }
    }

    /// Hears that a bullet which had flown to `outside` has been bounced or wrapped.
    pub(super) fn note_turn_back(&mut self, slot: usize, outside: Vec2, rules: RulesVersion) {
        let (outline, beyond, velocity) = (self.outlines.values[slot], overshoot(outside), self.velocity(slot));
        match (outline.edge, outline.hull) {
            _ if !self.lasers.rooms.slots.contains(slot) => {}
            (Edge::Wrap { .. }, hull) => self.lasers.restart(slot, hull, self.position(slot)),
            (_, Hull::Segment(_)) if beyond.x.max(beyond.y) < field::WIDTH => {
                let share = |beyond: f32, speed: f32| if beyond < speed.abs() { beyond / speed.abs() } else { 0.0 };
                let corner = outside - velocity * share(beyond.x, velocity.x).max(share(beyond.y, velocity.y));
                let head = self.position(slot);
                self.lasers.corners[slot].bend(corner, head);
                self.lasers.ways.set(slot, [0.0; 2]);
            }
            _ if beyond.x.max(beyond.y) > EDGE_MARGIN => self.note_jump(slot, rules),
            _ => {}
        }
    }

    /// Before they move, notes where each segment that is about to turn stands.
    #[inline(always)]
    pub(super) fn note_corners(&mut self) {
        for block in self.lasers.ways.slots.blocks() {
            let (mask, Flight { vx, vy, .. }) = (self.lasers.ways.slots.word(block), &self.flights[block]);
            if mask == 0 {
                continue;
            }
            let [way_x, way_y] = &self.lasers.ways.blocks[block].0;
            let turns = |lane: usize| (vx.0[lane] != way_x.0[lane]) | (vy.0[lane] != way_y.0[lane]);
            let turning = mask
                & mask_of(
                    #[inline(always)]
                    |lane| turns(lane) & ((vx.0[lane] != 0.0) | (vy.0[lane] != 0.0)),
                );
            for slot in lanes(turning).map(|lane| block * LANES + lane) {
                let (position, velocity, hull) =
                    (self.position(slot), self.velocity(slot), self.outlines.values[slot].hull);
                let is_noted =
                    matches!(hull, Hull::Segment(length) if self.lasers.corners[slot].turn(position, length));
                self.lasers.ways.set(slot, if is_noted { velocity.into() } else { [0.0; 2] });
            }
        }
    }

    /// After they move, turns the ring, and makes a suspect of each laser that may be within `reach` of `player`.
    #[inline(always)]
    pub(super) fn extend_lasers(&mut self, player: Vec2, reach: f32) {
        let (lasers, larger) = (&mut self.lasers, |a: f32, b: f32| if a.abs() > b.abs() { a.abs() } else { b.abs() });
        let moved = larger(player.x - lasers.player.x, player.y - lasers.player.y);
        (lasers.player, lasers.turns) = (player, lasers.turns + 1);
        for (block, mask) in lasers.rooms.slots.words() {
            let (Flight { x, y, vx, vy }, [room]) = (&self.flights[block], &mut lasers.rooms.blocks[block].0);
            update(
                (mask, self.vectors),
                [x, y, vx, vy],
                [room],
                #[inline(always)]
                |[x, y, vx, vy], [room]| {
                    let (old, new) = (room - moved, larger(x - player.x, y - player.y) - larger(vx, vy));
                    [if old < new { old } else { new }]
                },
            );
            let reach = reach + self.largest[block];
            self.suspects.insert_all(block, mask & self.active.word(block) & mask_of(|lane| room.0[lane] < reach));
            for (chunk, _) in chunks(lasers.trails.slots.word(block)) {
                let row = [x.0.as_chunks().0[chunk], y.0.as_chunks().0[chunk]];
                lasers.histories[block * LANES / CHUNK + chunk].0[lasers.turns as usize % ROWS] = row;
            }
        }
    }
}
