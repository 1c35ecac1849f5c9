//! Rules out the spots that are hit by fire which takes no notice of the player.
//!
//! Ghosts stand far apart, each in a run of its own. A hazard that is the same to the last bit in all those runs is
//! taken to be there wherever the player stands.

use super::grid::{Grid, Spot};
use crate::content::program::{Build, Hull};
use crate::math::{Figure, Vec2, mix};
use crate::sim::{Hazard, Input, Sim};

/// The corners and the middle, a little askew so that no symmetry makes two of them alike.
const PLACES: [Vec2; 5] = [
    Vec2::new(-181.3, 437.9),
    Vec2::new(183.1, 9.7),
    Vec2::new(182.3, 439.1),
    Vec2::new(-183.7, 11.3),
    Vec2::new(7.9, 251.3),
];
/// The first few are enough for ruling spots out. All are needed to call the rest safe.
const RULING_OUT: usize = 3;
const EFFORT_PER_HAZARD: u64 = 8;

#[derive(Clone)]
pub struct Probes {
    runs: Vec<Sim>,
    is_whole_story: bool,
    /// Scratch: the fingerprints of hazards, and the spots that they hit.
    hits: Vec<(u64, Spot)>,
    fingerprints: Vec<u64>,
}

impl Probes {
    pub fn new(start: &Sim) -> Self {
        let runs = PLACES.map(|place| {
            let mut run = start.clone();
            run.haunt(place);
            run
        });
        // A hull that turns, or a hazard on its last tick, can hit more than is seen between ticks.
        let is_plain = |build: &Build| build.lifetime.is_none() && matches!(build.hull, Hull::Circle);
        let program = start.content().program();
        let is_whole_story = program.bullets.iter().all(|kind| is_plain(&kind.build))
            && program.actors.iter().all(|kind| kind.build.lifetime.is_none());
        Self { runs: runs.into(), is_whole_story, hits: Vec::new(), fingerprints: Vec::new() }
    }

    pub fn sim(&self) -> &Sim {
        &self.runs[0]
    }

    /// Whether every hazard so far was common to all the runs, and seen in full, so that the spots left are safe.
    pub fn is_whole_story(&self) -> bool {
        self.is_whole_story
    }

    /// Plays a tick, and gives the effort.
    pub fn step(&mut self, open: &mut Grid) -> u64 {
        if !self.is_whole_story {
            self.runs.truncate(RULING_OUT);
        }
        self.runs.iter_mut().for_each(|run| run.step(Input::default()));
        let (first, others) = (&self.runs[0], &self.runs[1..]);
        if self.is_whole_story {
            let expected = fingerprint_of_all(first);
            self.is_whole_story = others.iter().all(|run| fingerprint_of_all(run) == expected);
        }
        self.hits.clear();
        first.hazards(|hazard| open.hit_by(&hazard).for_each(|spot| self.hits.push((fingerprint(&hazard), spot))));
        for run in others {
            if self.is_whole_story || self.hits.is_empty() {
                break;
            }
            // Most hazards are told from those wanted by one bit, which spares sorting them all.
            let mut wanted = [false; 1 << 10];
            self.hits.iter().for_each(|(print, _)| wanted[*print as usize % wanted.len()] = true);
            self.fingerprints.clear();
            run.hazards(|hazard| {
                self.fingerprints
                    .extend(Some(fingerprint(&hazard)).filter(|&print| wanted[print as usize % wanted.len()]));
            });
            self.fingerprints.sort_unstable();
            self.hits.retain(|(print, _)| self.fingerprints.binary_search(print).is_ok());
        }
        self.hits.iter().for_each(|&(_, spot)| open.remove(spot));
        self.runs.iter().map(|run| run.effort() + EFFORT_PER_HAZARD * run.summary().live as u64).sum()
    }
}

#[inline]
fn fingerprint(hazard: &Hazard) -> u64 {
    let bits = |point: Vec2| u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits());
    let (first, second) = match hazard.figure {
        Figure::Circle { centre, radius } => (centre, Vec2::new(radius, 0.0)),
        Figure::Capsule { from, to, .. } => (from, to),
        Figure::Polygon(ref polygon) => (polygon.corners()[0], polygon.corners()[1]),
    };
    mix(bits(first) ^ bits(second).rotate_left(21) ^ bits(hazard.velocity).rotate_left(43))
}

fn fingerprint_of_all(sim: &Sim) -> u64 {
    let mut sum = 0u64;
    sim.hazards(|hazard| sum = sum.wrapping_add(fingerprint(&hazard)));
    sum
}
