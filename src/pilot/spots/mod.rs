//! Finds the safe spots: the places where a ship that never moves is never hit.
//!
//! Fire may depend on where the ship is, so in principle each of ten thousand spots needs a run of its own. Two things
//! spare most of them: [`Probes`] rule out what is hit by fire that ignores the player, and a [`Sentry`] at each corner
//! of a square rules out what is hit by fire that follows the player. Whatever is left is played.

mod grid;
mod probes;
mod sentry;

use std::collections::BTreeMap;

use super::EFFORT_PER_SLICE;
use super::orders::Goal;
use crate::math::Vec2;
use crate::sim::{Input, Sim};
use grid::{Grid, Spot};
use probes::Probes;
use sentry::{Sentry, Square};

/// Squares start this large, in spots, and are quartered for as long as they divide.
const LARGEST_SQUARE: usize = 24;
/// With fewer spots left in a square, it is quicker to play them than to post sentries.
const WORTH_SENTRIES: usize = 6;
/// The probes have these ticks to themselves. Then they take turns with the rest, since either may finish first.
const HEAD_START: u32 = 480;

#[derive(Clone)]
enum Errand {
    Watch(Spot, Sentry),
    Stand(Spot),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Row by row.
    pub safe: Vec<Vec2>,
    /// False if it ran out of patience, which it does only after finding one.
    pub is_complete: bool,
}

#[derive(Clone)]
pub struct SpotFinder {
    start: Sim,
    goal: Goal,
    /// The effort that may still be spent once a safe spot is known.
    patience: u64,
    probes: Option<Box<Probes>>,
    is_probes_turn: bool,
    /// Neither ruled out nor found safe.
    open: Grid,
    safe: Vec<Spot>,
    /// Those still to be dealt with, last first.
    squares: Vec<Square>,
    sentries: BTreeMap<Spot, Sentry>,
    errand: Option<Errand>,
    run: Sim,
}

impl SpotFinder {
    pub fn new(sim: &Sim, goal: Goal, patience: u64) -> Self {
        Self {
            start: sim.clone(),
            goal,
            patience,
            probes: Some(Box::new(Probes::new(sim))),
            is_probes_turn: true,
            open: Grid::full(),
            safe: Vec::new(),
            squares: Square::tiling(LARGEST_SQUARE),
            sentries: BTreeMap::new(),
            errand: None,
            run: sim.clone(),
        }
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        1.0 - self.open.len() as f32 / (grid::COLUMNS * grid::ROWS) as f32
    }

    /// Works for a slice, and gives the findings at the end.
    pub fn advance(&mut self) -> Option<Findings> {
        let is_complete = self.open.len() == 0;
        if is_complete || (self.patience == 0 && !self.safe.is_empty()) {
            self.safe.sort();
            return Some(Findings { safe: self.safe.iter().map(|spot| spot.position()).collect(), is_complete });
        }
        let has_priority =
            |probes: &Probes| probes.is_whole_story() || probes.sim().tick() < self.start.tick() + HEAD_START;
        self.is_probes_turn = self.probes.as_deref().is_some_and(|probes| !self.is_probes_turn || has_priority(probes));
        let mut effort = 0;
        while effort < EFFORT_PER_SLICE {
            let Some(spent) = (if self.is_probes_turn { self.probe() } else { self.run_errand() }) else { break };
            effort += spent;
        }
        if !self.safe.is_empty() {
            self.patience = self.patience.saturating_sub(effort);
        }
        None
    }

    /// Plays a tick of the probes, if they have one left, and gives the effort.
    fn probe(&mut self) -> Option<u64> {
        let probes = self.probes.as_mut()?;
        if self.goal.ticks_left(probes.sim()) > 0 {
            return Some(probes.step(&mut self.open));
        }
        if probes.is_whole_story() {
            self.safe = self.open.spots().collect();
            self.safe.iter().for_each(|&spot| self.open.remove(spot));
        }
        self.probes = None;
        None
    }

    /// Plays a tick of the present errand or the next, if there is one, and gives the effort.
    fn run_errand(&mut self) -> Option<u64> {
        let mut errand = self.errand.take().or_else(|| self.next_errand())?;
        let (is_over, hits) = (self.goal.ticks_left(&self.run) == 0, self.run.tally().hits);
        if !is_over {
            self.run.step(Input::default());
        }
        let is_hit = self.run.tally().hits > hits;
        if let Errand::Watch(_, sentry) = &mut errand
            && is_hit
        {
            sentry.note_hit(&self.run);
        }
        match errand {
            Errand::Stand(spot) if is_hit || is_over => {
                self.open.remove(spot);
                self.safe.extend(is_over.then_some(spot));
            }
            Errand::Watch(corner, sentry) if is_over || sentry.has_seen_enough(self.run.tick()) => {
                self.sentries.insert(corner, sentry);
            }
            unfinished => self.errand = Some(unfinished),
        }
        Some(self.run.effort())
    }

    /// Settles the squares that it can, and starts the next run that is needed.
    fn next_errand(&mut self) -> Option<Errand> {
        loop {
            let square = *self.squares.last()?;
            let Square { first, side } = square;
            let spots: Vec<Spot> =
                self.open.within(first.column..=first.column + side - 1, first.row..=first.row + side - 1).collect();
            let posted: Vec<&Sentry> = square.corners().iter().filter_map(|corner| self.sentries.get(corner)).collect();
            let unposted = square.corners().into_iter().find(|corner| !self.sentries.contains_key(corner));
            let (is_promising, is_worthwhile) = (square.is_condemned_by(&posted), spots.len() >= WORTH_SENTRIES);
            match (spots.first(), unposted) {
                (None, _) => self.squares.truncate(self.squares.len() - 1),
                (_, None) if is_promising => spots.into_iter().for_each(|spot| self.open.remove(spot)),
                (_, Some(corner)) if is_promising && is_worthwhile => {
                    return Some(self.start_at(Sentry::post(corner), Errand::Watch(corner, Sentry::default())));
                }
                _ if is_worthwhile && side.is_multiple_of(2) => {
                    self.squares.pop();
                    self.squares.extend(square.quarters());
                }
                (Some(&spot), _) => return Some(self.start_at(spot.position(), Errand::Stand(spot))),
            }
        }
    }

    fn start_at(&mut self, place: Vec2, errand: Errand) -> Errand {
        self.run.clone_from(&self.start);
        self.run.haunt(place);
        errand
    }
}
