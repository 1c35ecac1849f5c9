//! Finds the safe spots: the places where a ship that never moves is never hit.
//!
//! Fire may depend on where the ship is, so in principle each of ten thousand spots needs a run of its own. Two things
//! spare most of them. [`Probes`] rule out what is hit by fire that ignores the player. Then a square of spots is ruled
//! out if a sentry at each of its corners is hit by a bullet aimed at it from afar. Whatever is left is played.

mod grid;
mod probes;

use super::orders::Goal;
use crate::math::Vec2;
use crate::sim::{Form, Input, Sim};
use grid::{COLUMNS, Grid, PITCH, ROWS, Spot};
use probes::Probes;

/// A square's side, in spots.
const SQUARE: usize = 6;
const SQUARES_ACROSS: usize = COLUMNS.div_ceil(SQUARE);
const SQUARES_DOWN: usize = ROWS.div_ceil(SQUARE);
/// With fewer spots left in a square, it is quicker to play them than to post sentries.
const WORTH_SENTRIES: usize = 4;
/// Sentries stand off the grid, where only an aimed bullet passes this near to their centres.
const SENTRY_OFFSET: Vec2 = Vec2::new(-1.37, -1.61);
const DEAD_CENTRE: f32 = 0.05;
/// A bullet from nearer than a square's diagonal may have been born inside it, and so spare a part of it.
const AFAR: f32 = 1.5 * SQUARE as f32 * PITCH;
/// How long a sentry that was hit by chance goes on waiting for an aimed bullet.
const SENTRY_PATIENCE: u32 = 400;
const PROBE_TICKS_PER_SLICE: u32 = 12;
const TICKS_PER_SLICE: u32 = 150;

#[derive(Clone, Copy)]
enum Errand {
    /// At the corner with this index; and the tick of its first hit.
    Sentry(usize, Option<u32>),
    Stand(Spot),
}

#[derive(Clone)]
pub struct SpotFinder {
    start: Sim,
    goal: Goal,
    /// It stops when it has found this many.
    enough: usize,
    probes: Option<Box<Probes>>,
    /// Neither ruled out nor found safe.
    open: Grid,
    safe: Vec<Spot>,
    /// For each corner of a square, whether its sentry was hit by an aimed bullet, once that is known.
    sentries: Vec<Option<bool>>,
    square: usize,
    errand: Option<Errand>,
    run: Sim,
}

impl SpotFinder {
    pub fn new(sim: &Sim, goal: Goal, enough: usize) -> Self {
        Self {
            start: sim.clone(),
            goal,
            enough,
            probes: Some(Box::new(Probes::new(sim))),
            open: Grid::full(),
            safe: Vec::new(),
            sentries: vec![None; (SQUARES_ACROSS + 1) * (SQUARES_DOWN + 1)],
            square: 0,
            errand: None,
            run: sim.clone(),
        }
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.square as f32 / (SQUARES_ACROSS * SQUARES_DOWN) as f32
    }

    /// Works for a slice. At the end it gives the spots, row by row.
    pub fn advance(&mut self) -> Option<Vec<Vec2>> {
        if self.probes.is_some() {
            self.probe();
            return None;
        }
        for _ in 0..TICKS_PER_SLICE {
            let Some(errand) = self.errand.or_else(|| self.next_errand()) else {
                self.safe.sort_by_key(|spot| (spot.row, spot.column));
                return Some(self.safe.iter().take(self.enough).map(|spot| spot.position()).collect());
            };
            self.errand = self.pursue(errand);
        }
        None
    }

    fn probe(&mut self) {
        let Some(probes) = &mut self.probes else { return };
        for _ in 0..self.goal.ticks_left(probes.sim()).min(PROBE_TICKS_PER_SLICE) {
            probes.step(&mut self.open);
        }
        if self.goal.ticks_left(probes.sim()) == 0 || self.open.len() == 0 {
            if probes.is_whole_story() {
                self.safe = self.open.spots().collect();
                self.safe.iter().for_each(|&spot| self.open.remove(spot));
            }
            self.probes = None;
        }
    }

    /// Starts the next run that is needed.
    fn next_errand(&mut self) -> Option<Errand> {
        while self.square < SQUARES_ACROSS * SQUARES_DOWN && self.safe.len() < self.enough {
            let (across, down) = (self.square % SQUARES_ACROSS, self.square / SQUARES_ACROSS);
            let lines = |index: usize| index * SQUARE..=index * SQUARE + SQUARE - 1;
            let spots: Vec<Spot> = self.open.within(lines(across), lines(down)).collect();
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (down + y) * (SQUARES_ACROSS + 1) + across + x);
            let may_be_aimed_at = corners.iter().all(|&corner| self.sentries[corner] != Some(false));
            let unposted = corners.into_iter().find(|&corner| self.sentries[corner].is_none());
            match (spots.first(), may_be_aimed_at, unposted) {
                (None, ..) => self.square += 1,
                (_, true, None) => spots.into_iter().for_each(|spot| self.open.remove(spot)),
                (_, true, Some(corner)) if spots.len() >= WORTH_SENTRIES => {
                    let (column, row) =
                        (corner % (SQUARES_ACROSS + 1) * SQUARE, corner / (SQUARES_ACROSS + 1) * SQUARE);
                    return Some(
                        self.start_at(Spot { column, row }.position() + SENTRY_OFFSET, Errand::Sentry(corner, None)),
                    );
                }
                (Some(&spot), ..) => return Some(self.start_at(spot.position(), Errand::Stand(spot))),
            }
        }
        None
    }

    fn start_at(&mut self, place: Vec2, errand: Errand) -> Errand {
        self.run.clone_from(&self.start);
        self.run.haunt(place);
        errand
    }

    /// Plays a tick, and gives the errand back unless it is done.
    fn pursue(&mut self, errand: Errand) -> Option<Errand> {
        let (is_over, hits) = (self.goal.ticks_left(&self.run) == 0, self.run.tally().hits);
        if !is_over {
            self.run.step(Input::default());
        }
        let (is_hit, tick) = (self.run.tally().hits > hits, self.run.tick());
        match errand {
            Errand::Stand(spot) if is_hit || is_over => {
                self.open.remove(spot);
                self.safe.extend(is_over.then_some(spot));
                None
            }
            Errand::Stand(_) => Some(errand),
            Errand::Sentry(corner, first_hit) => {
                let is_aimed_at = is_hit && was_aimed_from_afar(&self.run);
                if is_aimed_at || is_over || first_hit.is_some_and(|first| tick > first + SENTRY_PATIENCE) {
                    self.sentries[corner] = Some(is_aimed_at);
                    return None;
                }
                Some(Errand::Sentry(corner, first_hit.or(is_hit.then_some(tick))))
            }
        }
    }
}

/// Whether the bullet that has just hit the ghost was heading for its very centre, and came from afar.
fn was_aimed_from_afar(sim: &Sim) -> bool {
    let bullet = sim.culprit().and_then(|culprit| sim.bullets().find(|bullet| bullet.serial == culprit.serial));
    bullet.is_some_and(|bullet| {
        let to_ghost = sim.player().position - bullet.position;
        let range = match bullet.form {
            Form::Beam { .. } => to_ghost.length(),
            _ => bullet.velocity.length() * bullet.age as f32,
        };
        range >= AFAR && Vec2::polar(bullet.heading, 1.0).cross(to_ghost).abs() < DEAD_CENTRE
    })
}
