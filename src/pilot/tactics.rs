//! Where to plan from next, and how hard to look: ahead while all goes well, and ever farther back while it does not.
//!
//! A *stumble* is a plan that failed when flown, most often because aimed fire followed it. The answer is to keep most of
//! it and plan again from just before the hit. After enough stumbles with no gain comes a *retreat*, to an earlier leg
//! with a broader search. Every step either gains a leg or uses up one of these, so a search always ends.

use super::orders::Orders;
use super::search::{Breadth, Query, Scar};
use crate::math::{Random, Vec2, field};

/// The legs that a plan covers. Long plans waste less flying, so they grow for as long as they hold.
const SHORTEST_PLAN: usize = 16;
const LONGEST_PLAN: usize = 28;
const PLAN_GROWTH: usize = 4;
/// The legs at a plan's end that are planned again before they are trusted.
const LOOKAHEAD: usize = 6;
/// A plan reaches this far past the leg that it is meant to get through.
const OVERRUN: usize = 6;
const MOST_SCARS: usize = 48;

const BREADTHS: [Breadth; 6] = [
    Breadth { spread: 96.0, cheapest: 14, grain: 8.0 },
    Breadth { spread: 48.0, cheapest: 32, grain: 5.0 },
    Breadth { spread: 24.0, cheapest: 96, grain: 3.0 },
    Breadth { spread: 12.0, cheapest: 256, grain: 2.0 },
    Breadth { spread: 7.0, cheapest: 512, grain: 1.0 },
    Breadth { spread: 4.0, cheapest: 1024, grain: 1.0 },
];

/// For each try in turn: the legs to go back from the hit, and the index of the breadth.
const STUMBLES: [(usize, usize); 8] = [(8, 0), (4, 0), (10, 1), (2, 1), (6, 1), (3, 1), (9, 1), (5, 2)];
#[rustfmt::skip]
const RETREATS: [(usize, usize); 24] = [
    (14, 1), (18, 2), (12, 2), (24, 2), (16, 3), (32, 2), (12, 1), (20, 1), (44, 2), (10, 4), (28, 3), (16, 1),
    (60, 2), (24, 1), (40, 3), (14, 5), (80, 2), (32, 1), (22, 4), (50, 1), (100, 3), (18, 2), (36, 5), (70, 4),
];
const LIVE_RETREATS: usize = 3;

#[derive(Clone, Debug)]
pub struct Tactics {
    retreats_allowed: &'static [(usize, usize)],
    margin: f32,
    /// Where the last plan began.
    cursor: usize,
    horizon: usize,
    /// The most legs ever flown clear, and the most since the last retreat.
    record: usize,
    reach: usize,
    /// Those made since `reach` and `record` last grew.
    stumbles: usize,
    retreats: usize,
    scars: Vec<Scar>,
    pub random: Random,
}

impl Tactics {
    pub fn new(orders: Orders) -> Self {
        Self {
            retreats_allowed: if orders.live { &RETREATS[..LIVE_RETREATS] } else { &RETREATS },
            margin: orders.margin(),
            cursor: 0,
            horizon: SHORTEST_PLAN,
            record: 0,
            reach: 0,
            stumbles: 0,
            retreats: 0,
            scars: Vec::new(),
            random: Random::new(0),
        }
    }

    pub fn scars(&self) -> &[Scar] {
        &self.scars
    }

    pub fn record(&self) -> usize {
        self.record
    }

    /// The first leg that may yet be planned again.
    pub fn floor(&self) -> usize {
        let farthest_back = self.retreats_allowed.iter().map(|(back, _)| *back).max().unwrap_or(0);
        self.record.saturating_sub(farthest_back).min(self.cursor)
    }

    pub fn opening(&mut self) -> Query {
        self.query(0, false)
    }

    /// What to try after this many legs were flown clear.
    pub fn after_success(&mut self, legs: usize) -> Query {
        self.gain(legs);
        self.horizon = (self.horizon + PLAN_GROWTH).min(LONGEST_PLAN);
        self.cursor = self.cursor.max(legs.saturating_sub(LOOKAHEAD));
        self.query(0, false)
    }

    /// What to try after a hit, without changing any leg before `first`. `None` gives up.
    pub fn after_mishap(&mut self, scar: Scar, first: usize) -> Option<Query> {
        if self.scars.len() == MOST_SCARS {
            self.scars.remove(0);
        }
        self.scars.push(scar);
        self.horizon = SHORTEST_PLAN;
        let has_gained = self.gain(scar.leg);
        self.stumbles += usize::from(!has_gained);
        if let Some(&(back, breadth)) = STUMBLES.get(self.stumbles) {
            self.cursor = scar.leg.saturating_sub(back).max(first);
            return Some(self.query(breadth, self.stumbles > 2 && self.stumbles.is_multiple_of(2)));
        }
        let &(back, breadth) = self.retreats_allowed.get(self.retreats)?;
        self.cursor = self.record.saturating_sub(back).max(first);
        (self.reach, self.stumbles, self.retreats) = (self.cursor, 0, self.retreats + 1);
        Some(self.query(breadth, self.retreats > 2 && breadth < 3))
    }

    fn gain(&mut self, legs: usize) -> bool {
        if legs > self.record {
            (self.record, self.retreats) = (legs, 0);
        }
        let has_gained = legs > self.reach;
        if has_gained {
            (self.reach, self.stumbles) = (legs, 0);
        }
        has_gained
    }

    fn query(&mut self, breadth: usize, is_whimsical: bool) -> Query {
        let random = &mut self.random;
        let mut anywhere =
            || Vec2::new(random.within(field::HALF_WIDTH), field::HALF_HEIGHT + random.within(field::HALF_HEIGHT));
        // While the way past a trouble is being flown, a narrow search would lose it again.
        let least_breadth = usize::from(self.retreats > 0);
        Query {
            first: self.cursor,
            end: (self.cursor + self.horizon).max(self.record + OVERRUN),
            breadth: BREADTHS[breadth.max(least_breadth)],
            margin: self.margin,
            whim: is_whimsical.then(&mut anywhere),
        }
    }
}
