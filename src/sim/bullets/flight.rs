//! The passes that move every bullet, pick out the few that need a closer look, and remove those that have left.

use super::columns::{mask_of, prefetch};
use super::slots::{LANES, lanes};
use super::{Flight, Outline, Pool};
use crate::content::program::Program;
use crate::math::{Vec2, Vectors, closest_approach, field};
use crate::sim::Event;
use crate::sim::event::Events;
use crate::sim::hits::Hull;
use crate::sim::motion::Channel;
use crate::sim::state::Now;

/// Past this many blocks the flights outgrow a core's own cache, and each is asked for some blocks before its turn.
const CACHED_BLOCKS: usize = 2048;
const FETCH_AHEAD: usize = 12;
/// With no more bullets than this, a block is quicker lane by lane.
const SPARSE: u32 = 4;

impl Flight {
    #[inline(always)]
    fn advance_lane(&mut self, lane: usize, player: Vec2, reach: f32) -> bool {
        self.x.0[lane] += self.vx.0[lane];
        self.y.0[lane] += self.vy.0[lane];
        self.is_suspect(lane, player, reach, field::MARGIN)
    }

    /// Whether a bullet may have come within `reach` of the player, or is more than `margin` outside the field.
    #[inline(always)]
    fn is_suspect(&self, lane: usize, player: Vec2, reach: f32, margin: f32) -> bool {
        let position = Vec2::new(self.x.0[lane], self.y.0[lane]);
        let gap = position - player;
        let is_near = (gap.x.abs() < reach + self.vx.0[lane].abs()) & (gap.y.abs() < reach + self.vy.0[lane].abs());
        is_near | field::is_outside(position, margin)
    }

    /// Moves the bullets, and gives the suspects among them. Free lanes move too, which harms nothing.
    #[inline(always)]
    fn advance(&mut self, mask: u64, player: Vec2, reach: f32, vectors: Vectors) -> u64 {
        if vectors == Vectors::None || mask.count_ones() <= SPARSE {
            return lanes(mask)
                .fold(0, |found, lane| found | u64::from(self.advance_lane(lane, player, reach)) << lane);
        }
        if !cfg!(target_arch = "wasm32") {
            return mask
                & mask_of(
                    #[inline(always)]
                    |lane| self.advance_lane(lane, player, reach),
                );
        }
        // A browser's masks are dear. Most blocks have no suspect, and that is quicker to learn than which they are.
        let mut count = 0_u32;
        for lane in 0..LANES {
            count = count.wrapping_add(u32::from(self.advance_lane(lane, player, reach)));
        }
        if count == 0 {
            return 0;
        }
        mask & mask_of(
            #[inline(always)]
            |lane| self.is_suspect(lane, player, reach, field::MARGIN),
        )
    }
}

impl Pool {
    pub fn set_outline(&mut self, slot: usize, outline: Outline, program: &Program) {
        let Outline { hull, edge } = outline;
        let (extent, is_laser) = (hull.extent(program), matches!(hull, Hull::Trail(_) | Hull::Segment(_)));
        self.outlines.set(slot, outline);
        self.bounds.set(slot, [if is_laser { 0.0 } else { extent }, edge.margin(extent)]);
        if hull != Hull::Circle && !self.shaped.slots.contains(slot) {
            self.shaped.set(slot, [self.body(slot).heading]);
        }
        if is_laser {
            self.lasers.add(slot, hull, self.position(slot));
        }
    }

    /// The heading a tick ago of a bullet that is not round.
    pub fn last_heading(&self, slot: usize) -> f32 {
        self.shaped.blocks[slot / LANES].0[0].0[slot % LANES]
    }

    /// Moves every bullet, and notes the suspects: those whose edge may have come within `reach` of `player`, and those
    /// that their edge rule must look at.
    pub fn advance(&mut self, tick: u32, player: Vec2, reach: f32, events: &mut Events) {
        let vectors = self.vectors;
        vectors.run(
            #[inline(always)]
            || {
                self.note_corners();
                let is_vast = self.active.blocks().len() > CACHED_BLOCKS;
                for (block, largest) in self.active.blocks().zip(&self.largest) {
                    if is_vast && self.active.word(block + FETCH_AHEAD) != 0 {
                        prefetch(&self.flights[block + FETCH_AHEAD]);
                    }
                    let (flight, reach) = (&mut self.flights[block], reach + largest);
                    let mut suspects = flight.advance(self.active.word(block), player, reach, vectors);
                    if let outlined @ 1.. = self.bounds.slots.word(block) & self.active.word(block) {
                        let [extent, margin] = &self.bounds.blocks[block].0;
                        let found = mask_of(
                            #[inline(always)]
                            |lane| flight.is_suspect(lane, player, reach + extent.0[lane], margin.0[lane]),
                        );
                        suspects = suspects & !outlined | found & outlined;
                    }
                    self.suspects.insert_all(block, suspects);
                }
                self.extend_lasers(player, reach);
                self.suspects.list(&mut self.suspect_list);
                self.end_warnings(tick, events);
            },
        );
    }

    #[inline(always)]
    fn end_warnings(&mut self, tick: u32, events: &mut Events) {
        self.queue.clear();
        self.warnings.each_due(tick, &self.frozen, |slot| self.queue.push((0, slot)));
        for index in 0..self.queue.len() {
            let (_, slot) = self.queue[index];
            self.warnings.times.slots.remove(slot);
            if self.shaped.slots.contains(slot) {
                // It did no harm on its way here.
                *self.shaped.at(slot, 0) = self.body(slot).heading;
                if matches!(self.outlines.values[slot].hull, Hull::Beam(_)) && self.active.contains(slot) {
                    events.push(Event::BeamLit { at: self.position(slot) });
                }
            }
        }
    }

    /// Queues the suspects that need a full test, which are those that are not plain or came within `reach` of the
    /// player's path. Gives the least gap of the rest.
    pub fn sift_suspects(&mut self, (from, to): (Vec2, Vec2), reach: f32) -> f32 {
        let mut least = f32::MAX;
        self.queue.clear();
        for slot in self.suspect_list.iter().map(|&slot| slot as usize) {
            let mut is_unsure = self.outlines.slots.contains(slot);
            if !is_unsure && self.active.contains(slot) && !self.warnings.times.slots.contains(slot) {
                let (start, end) = (from + self.velocity(slot) - self.position(slot), to - self.position(slot));
                // Most suspects are only leaving the field. This much shows that with no look at their radius, and errs low.
                let apart =
                    0.99 * end.x.abs().max(end.y.abs()) - 1.01 * ((end - start).x.abs() + (end - start).y.abs());
                if self.vectors != Vectors::None && apart > 1.01 * (least.max(reach) + self.largest[slot / LANES]) {
                    continue;
                }
                let gap = closest_approach(start, end) - self.radius(slot);
                (least, is_unsure) = (if gap < least { gap } else { least }, gap < reach);
            }
            if is_unsure {
                self.queue.push((0, slot));
            }
        }
        least
    }

    /// Applies edge rules and lifetimes.
    pub fn remove_leavers(&mut self, Now { program, tick, .. }: Now<'_>) {
        self.begin_parting();
        for index in 0..self.suspect_list.len() {
            let slot = self.suspect_list[index] as usize;
            if self.outlines.slots.contains(slot) {
                self.apply_edge_rule(slot, program);
            } else if field::is_outside(self.position(slot), field::MARGIN) {
                self.remove(slot);
            }
        }
        self.queue.clear();
        self.vectors.run(
            #[inline(always)]
            || {
                for (block, _) in self.shaped.slots.words() {
                    self.shaped.blocks[block].0[0] = self.polars[block].0[Channel::Heading as usize];
                }
                self.lifetimes.each_due(tick, &self.frozen, |slot| self.queue.push((0, slot)));
            },
        );
        (0..self.queue.len()).for_each(|index| self.remove(self.queue[index].1));
    }

    fn apply_edge_rule(&mut self, slot: usize, program: &Program) {
        if !field::is_outside(self.position(slot), 0.0) {
            return;
        }
        let (mut outline, mut body) = (self.outlines.values[slot], self.body(slot));
        let outside = body.position;
        if outline.edge.turn_back(&mut body, self.velocity(slot), program.version, |_, _| {}) {
            self.set_body(slot, &body);
            self.set_outline(slot, outline, program);
            self.note_turn_back(slot, outside, program.version);
        }
        let is_out = |point| outline.edge.has_left(point, outline.hull.extent(program));
        if is_out(body.position) && self.lasers.trail_points(slot, outline.hull).rev().all(is_out) {
            self.remove(slot);
        }
    }
}
