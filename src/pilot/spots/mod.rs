//! Finds the safe spots: the places where a ship that never moves is never hit.
//!
//! Fire may depend on where the ship is, so in principle each of ten thousand spots needs a run of its own. One run
//! spares most of them: it rules out every spot that is hit by fire which the program shows to be blind to the player.
//! If all of the fire is, the spots that are left are safe. If not, each is played. Nothing is guessed.

mod drifters;
mod grid;
mod reading;
mod scouting;
mod sway;

use super::orders::Goal;
use super::{EFFORT_PER_SLICE, memory};
use crate::content::limits;
use crate::math::{Vec2, mix};
use crate::sim::{Input, PLAYER_START, Sim};
use drifters::Drifters;
use grid::{Grid, Spot};
use scouting::Scouting;
use sway::Blindness;

/// With no blind fire, the first run only shows which spots to try first, and lasts this long.
const GLIMPSE: u32 = 900;

/// How many safe spots to look for. Where fire follows the player, each costs a whole run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spots {
    /// The first, however long it takes to find it or to show that there is none.
    One,
    /// As many as about a second's work confirms.
    Many,
    #[cfg(test)]
    All,
}

const MOST_EFFORT: u64 = 1_000_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Row by row.
    pub safe: Vec<Vec2>,
    /// Neither found safe nor ruled out. Only if there is none is the list whole.
    pub undecided: Vec<Vec2>,
}

#[derive(Clone)]
enum Task {
    /// The first run, against every spot at once. With the spots that nothing at all has hit in it.
    Scout(Box<Grid>, Option<Box<Drifters>>),
    /// These are left to play, last first. The last is being played.
    Stand(Vec<Spot>),
}

#[derive(Clone)]
pub struct SpotFinder {
    start: Sim,
    goal: Goal,
    wanted: Spots,
    effort: u64,
    blindness: Blindness,
    /// Neither ruled out nor found safe.
    open: Grid,
    safe: Vec<Spot>,
    task: Task,
    run: Sim,
    #[cfg(test)]
    pub spots_played: usize,
}

impl SpotFinder {
    pub fn new(sim: &Sim, goal: Goal, wanted: Spots) -> Self {
        let (mut run, task) = (sim.clone(), Task::Scout(Grid::full().into(), None));
        run.haunt(PLAYER_START);
        let (start, blindness, open) = (sim.clone(), sway::blindness(sim), Grid::full());
        Self {
            start,
            goal,
            wanted,
            effort: 0,
            blindness,
            open,
            safe: Vec::new(),
            task,
            run,
            #[cfg(test)]
            spots_played: 0,
        }
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        let spent = if self.wanted == Spots::Many { (self.effort as f32 / MOST_EFFORT as f32).min(1.0) } else { 0.0 };
        spent.max(1.0 - self.open.len() as f32 / (grid::COLUMNS * grid::ROWS) as f32)
    }

    /// Works for a slice, and gives the findings at the end.
    pub fn advance(&mut self) -> Option<Findings> {
        let until = self.effort + EFFORT_PER_SLICE;
        while self.effort < until {
            match &self.task {
                Task::Scout(..) => self.scout(),
                Task::Stand(spots) if spots.is_empty() || self.has_enough() => return Some(self.findings()),
                Task::Stand(_) => self.stand(),
            }
        }
        None
    }

    fn has_enough(&self) -> bool {
        match self.wanted {
            Spots::One => !self.safe.is_empty(),
            Spots::Many => self.effort > MOST_EFFORT,
            #[cfg(test)]
            Spots::All => false,
        }
    }

    fn findings(&mut self) -> Findings {
        self.safe.sort();
        let safe = self.safe.iter().map(|spot| spot.position()).collect();
        Findings { safe, undecided: self.open.spots().map(Spot::position).collect() }
    }

    /// Plays a tick of the first run.
    fn scout(&mut self) {
        let Self { task: Task::Scout(untouched, drifters), open, run, blindness, effort, .. } = self else { return };
        let live = run.summary().live;
        // Swayed fire could take the last slots from blind fire, so a crowded run proves nothing.
        let is_crowded =
            !blindness.is_total && (live > run.setup().capacity / 2 || run.actors().count() > limits::ACTORS / 2);
        let has_glimpsed = run.tick() - self.start.tick() > GLIMPSE && !blindness.volleys.contains(&true);
        let is_cut_short =
            is_crowded || has_glimpsed || run.fault_count() > 0 || memory::is_too_large(run) || open.is_empty();
        if is_cut_short || self.goal.ticks_left(run) == 0 {
            if blindness.is_total && !is_cut_short {
                self.safe = open.spots().collect();
                self.safe.iter().for_each(|&spot| open.remove(spot));
            }
            // The likeliest first, and scattered, so that a list that is cut short still shows the whole field.
            let mut spots = Vec::from_iter(open.spots());
            spots.sort_by_cached_key(|&spot| (untouched.contains(spot), mix(spot.index() as u64)));
            self.task = Task::Stand(spots);
            return self.start_next();
        }
        run.step_among_bystanders(&mut Scouting { blindness, open, untouched, drifters, effort });
        *effort += run.effort();
    }

    /// Plays a few ticks of the present spot.
    fn stand(&mut self) {
        let (ticks, fate) = stand_for(&mut self.run, self.goal, self.start.tally().hits);
        self.effort += self.run.effort() * u64::from(ticks + 1);
        let (Some(fate), Task::Stand(spots)) = (fate, &mut self.task) else { return };
        if let Some(spot) = spots.pop().filter(|_| fate != Fate::Unknown) {
            self.open.remove(spot);
            self.safe.extend((fate == Fate::Safe).then_some(spot));
        }
        self.start_next();
    }

    fn start_next(&mut self) {
        if let Task::Stand(spots) = &self.task
            && let Some(spot) = spots.last()
        {
            self.run.clone_from(&self.start);
            self.run.haunt(spot.position());
            #[cfg(test)]
            {
                self.spots_played += 1;
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Safe,
    /// It is hit, or a script faults with the ship there.
    Unsafe,
    /// The run grew too large.
    Unknown,
}

/// Plays one spot to its end, in the memory of `run`.
pub fn fate_at(place: Vec2, start: &Sim, goal: Goal, run: &mut Sim) -> Fate {
    run.clone_from(start);
    run.haunt(place);
    loop {
        if let (_, Some(fate)) = stand_for(run, goal, start.tally().hits) {
            return fate;
        }
    }
}

/// Plays a few ticks. Gives how many, and the ghost's fate if that is now known.
fn stand_for(run: &mut Sim, goal: Goal, earlier_hits: u32) -> (u32, Option<Fate>) {
    const TICKS: u32 = 8;
    if memory::is_too_large(run) {
        return (0, Some(Fate::Unknown));
    }
    for ticks in 0..TICKS {
        if run.tally().hits > earlier_hits || run.fault_count() > 0 {
            return (ticks, Some(Fate::Unsafe));
        } else if goal.ticks_left(run) == 0 {
            return (ticks, Some(Fate::Safe));
        }
        run.step(Input::default());
    }
    (TICKS, None)
}
