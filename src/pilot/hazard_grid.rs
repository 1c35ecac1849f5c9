//! The hazards of one leg, sorted by place, so that many routes can be tried without running the simulation again.
//!
//! It is an estimate: most hazards are seen once, in the middle of the leg, and taken to fly straight. Whatever is
//! planned against it must still be flown.

use super::memory::{MOST_SOLIDS, MOST_THREATS};
use super::steer::LEG_TICKS;
use crate::math::{Figure, Polygon, Vec2, closest_approach, field};
use crate::sim::{HIT_RADIUS, Hazard, Sim};

const CELL: f32 = 32.0;
const COLUMNS: usize = (field::WIDTH / CELL) as usize;
const ROWS: usize = (field::HEIGHT / CELL) as usize;
/// A threat that reaches farther than this from its middle is kept in a bin of its own, which every query reads.
const MOST_BINNED_EXTENT: f32 = 28.0;
const SPRAWLING_BIN: usize = COLUMNS * ROWS;
/// Rods are tested once a tick and not along the ship's path, so they are taken to be this much thicker.
const ROD_PADDING: f32 = 0.5;

/// A circle or a rod in steady flight during part of a leg. Times are ticks from the leg's start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threat {
    /// Where one end is at time 0.
    origin: Vec2,
    /// From that end to the other; zero for a circle.
    span: Vec2,
    velocity: Vec2,
    /// With the ship's own added.
    radius: f32,
    start: f32,
    end: f32,
    /// A circle round all that it touches.
    middle: Vec2,
    extent: f32,
}

impl Threat {
    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// How many times `narrow` goes over its lanes.
    pub fn passes(&self) -> u64 {
        if self.span == Vec2::ZERO { 1 } else { (self.end - self.start) as u64 + 1 }
    }

    /// Lowers each of `gaps` to the room left to a ship that leaves `from` at the matching velocity.
    #[inline]
    pub fn narrow<const N: usize>(&self, from: Vec2, (xs, ys): (&[f32; N], &[f32; N]), gaps: &mut [f32; N]) {
        // No branches inside these loops: they are the search's whole cost, and they vectorise.
        let offset = self.origin - from;
        if self.span == Vec2::ZERO {
            for lane in 0..N {
                let closing = self.velocity - Vec2::new(xs[lane], ys[lane]);
                let time = -offset.dot(closing) / (closing.dot(closing) + f32::EPSILON);
                let nearest = offset + closing * lesser(greater(time, self.start), self.end);
                gaps[lane] = lesser(gaps[lane], nearest.length() - self.radius);
            }
            return;
        }
        let toward = self.span * (1.0 / (self.span.dot(self.span) + f32::EPSILON));
        for tick in self.start as u32..=self.end as u32 {
            for lane in 0..N {
                let end = offset + (self.velocity - Vec2::new(xs[lane], ys[lane])) * tick as f32;
                let nearest = end + self.span * lesser(greater(-end.dot(toward), 0.0), 1.0);
                gaps[lane] = lesser(gaps[lane], nearest.length() - self.radius);
            }
        }
    }

    /// About how near it comes to a place.
    fn range(&self, place: Vec2) -> f32 {
        let end = self.middle - self.span * 0.5 - place;
        (closest_approach(end, end + self.span) - self.radius).max(0.0)
    }

    fn bin(&self) -> usize {
        if self.extent > MOST_BINNED_EXTENT {
            SPRAWLING_BIN
        } else {
            row(self.middle.y) * COLUMNS + column(self.middle.x)
        }
    }

    fn may_come_within(&self, reach: f32, of: Vec2) -> bool {
        let (offset, limit) = (self.middle - of, self.extent + reach);
        if offset.dot(offset) > limit * limit {
            return false;
        }
        // A long rod's circle says little.
        self.extent <= MOST_BINNED_EXTENT || {
            let end = offset - self.span * 0.5;
            closest_approach(end, end + self.span) <= limit - self.span.length() * 0.5
        }
    }
}

// Unlike `f32::min` and `f32::max`, each of these is one instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn column(x: f32) -> usize {
    (((x + field::HALF_WIDTH) / CELL) as usize).min(COLUMNS - 1)
}

fn row(y: f32) -> usize {
    ((y / CELL) as usize).min(ROWS - 1)
}

#[derive(Clone, Debug, Default)]
pub struct HazardGrid {
    /// Where there are too many to keep, those are kept that come nearest to this place.
    ship: Vec2,
    /// No threat that is farther from there is kept.
    horizon: f32,
    noted: Vec<Threat>,
    /// The places in `noted` of the last tick's beams.
    beams: Vec<usize>,
    /// The same, by bin, once sealed.
    threats: Vec<Threat>,
    bin_starts: Vec<u32>,
    widest_binned: f32,
    /// The polygons as the leg ends. Their edges are among the threats.
    solids: Vec<Polygon>,
}

impl HazardGrid {
    /// Starts a leg that the ship begins at a place.
    pub fn clear(&mut self, ship: Vec2) {
        (self.ship, self.horizon) = (ship, f32::MAX);
        self.noted.clear();
        self.beams.clear();
        self.solids.clear();
    }

    /// Notes the tick just stepped, which is number `tick`, from 1, of the leg's `ticks`.
    pub fn observe(&mut self, sim: &Sim, tick: u32, ticks: u32) {
        let now = tick as f32;
        let mut count = 0;
        sim.sweeping_hazards(|hazard| {
            self.note_beam(&hazard, now, count);
            count += 1;
        });
        if tick == ticks.div_ceil(2) {
            sim.steady_hazards(|hazard| {
                self.note(&hazard, now, 0.0, ticks as f32);
                if let Figure::Polygon(polygon) = hazard.figure {
                    self.note_solid(polygon.map(|corner| corner + hazard.velocity * (ticks - tick) as f32));
                }
            });
        }
    }

    /// Notes exactly what came within `room` of the ship on that tick, so that a route that failed is seen to fail.
    pub fn observe_close_call(&mut self, sim: &Sim, tick: u32, room: f32) {
        let (player, now) = (sim.player(), tick as f32);
        sim.hazards(|hazard| {
            if hazard.figure.gap(player.previous + hazard.velocity, player.position) < HIT_RADIUS + room {
                self.note(&hazard, now, now - 1.0, now);
            }
        });
    }

    /// A beam that lies as it did a tick ago is the same threat for longer. `order` is its place among this tick's.
    fn note_beam(&mut self, hazard: &Hazard, now: f32, order: usize) {
        let before = self.beams.get(order).and_then(|&index| self.noted.get_mut(index));
        if let (Some(before), Figure::Capsule { from, to, radius }) = (before, hazard.figure)
            && (before.origin, before.span, before.end) == (from, to - from, now - 1.0)
            && (before.velocity, hazard.velocity) == (Vec2::ZERO, Vec2::ZERO)
            && before.radius == radius + ROD_PADDING + HIT_RADIUS
        {
            before.end = now;
            return;
        }
        if order < MOST_THREATS {
            self.beams.resize(self.beams.len().max(order + 1), 0);
            self.beams[order] = self.noted.len();
        }
        self.note(hazard, now, now - 1.0, now);
    }

    fn note_solid(&mut self, polygon: Polygon) {
        self.solids.push(polygon);
        if self.solids.len() == 2 * MOST_SOLIDS {
            let gap = |solid: &Polygon| Figure::Polygon(*solid).gap(self.ship, self.ship).max(0.0).to_bits();
            self.solids.sort_by_cached_key(gap);
            self.solids.truncate(MOST_SOLIDS);
        }
    }

    /// Draws the horizon in until half of the threats are left.
    #[cold]
    fn thin_out(&mut self) {
        self.noted.sort_by_cached_key(|threat| threat.range(self.ship).to_bits());
        self.horizon = self.noted[MOST_THREATS / 2].range(self.ship);
        self.noted.truncate(MOST_THREATS / 2);
    }

    #[inline]
    fn note(&mut self, hazard: &Hazard, now: f32, start: f32, end: f32) {
        let velocity = hazard.velocity;
        let mut add = |from: Vec2, to: Vec2, radius: f32| {
            let (origin, span, radius) = (from - velocity * now, to - from, radius + HIT_RADIUS);
            let middle = origin + span * 0.5 + velocity * ((start + end) / 2.0);
            let extent = radius + (span.length() + velocity.length() * (end - start)) / 2.0;
            let threat = Threat { origin, span, velocity, radius, start, end, middle, extent };
            if !field::is_outside(middle, extent)
                && (self.horizon == f32::MAX || threat.range(self.ship) < self.horizon)
            {
                self.noted.push(threat);
            }
            if self.noted.len() == MOST_THREATS {
                self.thin_out();
            }
        };
        match hazard.figure {
            Figure::Circle { centre, radius } => add(centre, centre, radius),
            Figure::Capsule { from, to, radius } => add(from, to, radius + ROD_PADDING),
            Figure::Polygon(ref polygon) => polygon.edges().for_each(|(from, to)| add(from, to, ROD_PADDING)),
        }
    }

    /// Sorts what has been noted, ready for queries.
    pub fn seal(&mut self) {
        self.bin_starts.clear();
        self.bin_starts.resize(SPRAWLING_BIN + 2, 0);
        self.widest_binned = 0.0;
        for threat in &self.noted {
            self.bin_starts[threat.bin()] += 1;
            if threat.extent <= MOST_BINNED_EXTENT {
                self.widest_binned = greater(self.widest_binned, threat.extent);
            }
        }
        for bin in 1..self.bin_starts.len() {
            self.bin_starts[bin] += self.bin_starts[bin - 1];
        }
        self.threats.resize(self.noted.len(), Threat::default());
        // Each bin fills from its end, which leaves its counter at its start.
        for threat in &self.noted {
            let place = &mut self.bin_starts[threat.bin()];
            *place -= 1;
            self.threats[*place as usize] = *threat;
        }
        if self.noted.len() > MOST_THREATS / 8 {
            self.noted = Vec::new();
            self.threats.shrink_to_fit();
        }
    }

    /// Visits every threat that may come within `reach` of a point. Gives how many it looked at.
    #[inline]
    pub fn for_each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&Threat)) -> u64 {
        let (wide, mut count) = (reach + self.widest_binned, 0);
        let (left, right) = (column(point.x - wide), column(point.x + wide));
        let rows = (row(point.y - wide)..=row(point.y + wide)).map(|row| (row * COLUMNS + left, row * COLUMNS + right));
        for (first, last) in rows.chain([(SPRAWLING_BIN, SPRAWLING_BIN)]) {
            count += self.bin_starts[last + 1] - self.bin_starts[first];
            for threat in &self.threats[self.bin_starts[first] as usize..self.bin_starts[last + 1] as usize] {
                if threat.may_come_within(reach, point) {
                    visit(threat);
                }
            }
        }
        count.into()
    }

    /// How many polygons `buries` tests.
    pub fn solids(&self) -> u64 {
        self.solids.len() as u64
    }

    /// Whether a ship that ends the leg here is inside a polygon.
    pub fn buries(&self, point: Vec2) -> bool {
        self.solids.iter().any(|solid| solid.contains(point))
    }
}

/// The velocity of a ship that flies a whole leg between two places.
pub fn leg_velocity(from: Vec2, to: Vec2) -> Vec2 {
    (to - from) * (1.0 / LEG_TICKS as f32)
}
