//! A simulation with its recording, which can be wound to any tick of it. Play, replays and the workshop share it.
//!
//! However a tick is reached, live, by playing back or by seeking, the simulation is the same there.

mod mission;
mod rival;
mod snapshots;
#[cfg(test)]
mod tests;

pub use crate::replay::{Moment, MomentKind};
pub use mission::{Mission, MissionKind, SHORTEST_RUN};
pub use rival::{Pacer, Rival};

use crate::content::Content;
use crate::replay::{Labels, Replay, Tape, can_go_on};
use crate::sim::{Event, Input, Setup, Sim, Tally};
use snapshots::Snapshots;

/// The bytes of snapshots that a run may hold. An author scrubs all the time, and through far more bullets than a player meets.
const SNAPSHOTS_IN_PLAY: usize = 12 << 20;
const SNAPSHOTS_IN_REHEARSAL: usize = 64 << 20;

/// A game in progress that records itself, and can seek both ways in its recording.
pub struct Run {
    sim: Sim,
    record: Record,
    /// The simulation at the furthest tick played, while `sim` is behind it.
    frontier: Option<Sim>,
}

/// All that is learnt by playing a tick for the first time.
struct Record {
    replay: Replay,
    /// The tape has its checksums and moments up to this tick, and only inputs beyond it.
    noted: u32,
    snapshots: Snapshots,
    /// The live bullets after each tick that has been played, from tick 0.
    bullet_counts: Vec<u32>,
    /// The first tick of each stage, and the tally before it.
    openings: Vec<(u32, Tally)>,
    out_of_step: Option<u32>,
}

impl Run {
    /// Starts a run with nothing recorded.
    pub fn new(content: &Content, setup: &Setup) -> Self {
        Self::start(0, unplayed(content, setup, Vec::new()), SNAPSHOTS_IN_PLAY)
    }

    /// Starts at the beginning of a replay.
    pub fn watch(replay: Replay) -> Self {
        Self::start(replay.len(), replay, SNAPSHOTS_IN_PLAY)
    }

    /// Starts at the beginning of inputs that have yet to be played. If the game ends first, the rest are dropped.
    pub(crate) fn rehearse(content: &Content, setup: &Setup, inputs: Vec<Input>) -> Self {
        Self::start(0, unplayed(content, setup, inputs), SNAPSHOTS_IN_REHEARSAL)
    }

    fn start(noted: u32, mut replay: Replay, budget: usize) -> Self {
        let sim = Sim::new(&replay.content, &replay.setup);
        replay.setup.clone_from(sim.setup());
        let (snapshots, openings) = (Snapshots::new(&sim, budget), vec![(0, *sim.tally())]);
        let record = Record { replay, noted, snapshots, bullet_counts: vec![0], openings, out_of_step: None };
        Self { sim, record, frontier: None }
    }

    /// The simulation at the present tick.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// Plays and records a tick, in place of whatever was recorded from here on. A finished game stays as it is.
    pub fn step(&mut self, input: Input) {
        if can_go_on(&self.sim) {
            self.cut();
            self.record.replay.tape.inputs.push(input);
            self.record.play(&mut self.sim);
        }
    }

    /// Goes to a tick of the recording, or to its end.
    ///
    /// Where the run has been before, this costs the ticks from the last snapshot: under 60, unless memory is short.
    pub fn seek(&mut self, tick: u32) {
        self.seek_within(tick, u32::MAX);
    }

    /// The recording, wherever in it the present tick is.
    pub fn replay(&self) -> Replay {
        let mut replay = self.record.replay.clone();
        if replay.tape.ending.is_none() {
            replay.tape.cut(self.furthest().tick());
            replay.tape.seal(self.furthest());
        }
        replay
    }

    /// As `step`, but the recording keeps its length, with no input after this tick. False at its end.
    pub(crate) fn amend(&mut self, input: Input) -> bool {
        let length = self.len();
        let has_room = self.sim.tick() < length && can_go_on(&self.sim);
        if has_room {
            self.step(input);
            self.record.replay.tape.inputs.resize(length as usize, Input::default());
        }
        has_room
    }

    /// Plays the next recorded tick, if there is one.
    pub(crate) fn advance(&mut self) -> bool {
        self.frontier.take_if(|frontier| frontier.tick() == self.sim.tick());
        self.record.play(&mut self.sim)
    }

    /// Seeks by no more than `most_ticks` of simulation, and says whether it has arrived.
    pub(crate) fn seek_within(&mut self, tick: u32, most_ticks: u32) -> bool {
        self.jump_toward(tick.min(self.len()));
        for _ in 0..most_ticks {
            if self.sim.tick() >= tick || !self.advance() {
                return true;
            }
        }
        self.sim.tick() >= tick.min(self.len())
    }

    /// Plays on out of sight, laying the snapshots that make seeks short. It says whether it has reached the end.
    pub fn survey(&mut self, most_ticks: u32) -> bool {
        if self.furthest().tick() < self.len() {
            let frontier = self.frontier.get_or_insert_with(|| self.sim.clone());
            for _ in 0..most_ticks {
                if !self.record.play(frontier) {
                    break;
                }
            }
        }
        self.furthest().tick() >= self.len()
    }

    /// Drops what was recorded after the present tick.
    pub(crate) fn cut(&mut self) {
        let (tick, record) = (self.sim.tick(), &mut self.record);
        if self.frontier.take().is_some() {
            record.snapshots.cut(tick);
            record.bullet_counts.truncate(tick as usize + 1);
            record.openings.retain(|&(first, _)| first <= tick);
        }
        record.replay.tape.cut(tick);
        record.noted = tick;
    }

    /// Ends the recording here, so that a player can fly on, and labels it so.
    pub(crate) fn take_over(&mut self) {
        self.cut();
        self.labels_mut().taken_over = true;
    }

    /// As [`Sim::lengthen`]. The recording is then of the longer content, from its start.
    pub(crate) fn lengthen(&mut self, longer: &Content) {
        self.record.replay.content.clone_from(longer);
        let sims = self.record.snapshots.iter_mut().chain(&mut self.frontier).chain([&mut self.sim]);
        sims.for_each(|sim| sim.lengthen(longer));
    }

    pub(crate) fn content(&self) -> &Content {
        self.record.replay.content()
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.record.replay.setup()
    }

    pub(crate) fn labels(&self) -> Labels {
        self.record.replay.labels()
    }

    pub(crate) fn labels_mut(&mut self) -> &mut Labels {
        &mut self.record.replay.labels
    }

    /// The ticks recorded.
    pub(crate) fn len(&self) -> u32 {
        self.record.replay.len()
    }

    pub(crate) fn inputs(&self) -> &[Input] {
        self.record.replay.inputs()
    }

    pub(crate) fn moments(&self) -> &[Moment] {
        &self.record.replay.tape.moments
    }

    /// The live bullets after each tick from 0, as far as the run has been played or surveyed.
    pub(crate) fn bullet_counts(&self) -> &[u32] {
        &self.record.bullet_counts
    }

    /// The tally as the present stage began.
    pub(crate) fn opening_tally(&self) -> Tally {
        let openings = &self.record.openings;
        openings[openings.partition_point(|&(first, _)| first <= self.sim.tick()) - 1].1
    }

    /// The first tick so far whose stored checksum the simulation did not match.
    pub(crate) fn out_of_step(&self) -> Option<u32> {
        self.record.out_of_step
    }

    /// The simulation at the furthest tick that has been played or surveyed.
    pub(crate) fn furthest(&self) -> &Sim {
        self.frontier.as_ref().unwrap_or(&self.sim)
    }

    /// The latest snapshot that is not after `tick`.
    pub(crate) fn snapshot_before(&self, tick: u32) -> &Sim {
        self.record.snapshots.before(tick)
    }

    /// Moves to the latest state that is held for no later than `tick`.
    fn jump_toward(&mut self, tick: u32) {
        let now = self.sim.tick();
        if let Some(frontier) = self.frontier.take_if(|frontier| frontier.tick() <= tick) {
            self.sim = frontier;
            return;
        }
        // The last tick is played, since a copy lacks what went at its end, which its picture shows.
        let snapshot = self.record.snapshots.before(tick.saturating_sub(1));
        if tick < now && self.frontier.is_none() {
            self.frontier = Some(std::mem::replace(&mut self.sim, snapshot.clone()));
        } else if tick < now || snapshot.tick() > now {
            self.sim.clone_from(snapshot);
        }
    }
}

fn unplayed(content: &Content, setup: &Setup, inputs: Vec<Input>) -> Replay {
    let tape = Tape { inputs, ..Tape::default() };
    Replay { content: content.clone(), setup: setup.clone(), labels: Labels::default(), tape }
}

impl Record {
    /// Takes `sim` through its next recorded tick, if there is one.
    fn play(&mut self, sim: &mut Sim) -> bool {
        let Some(&input) = self.replay.inputs().get(sim.tick() as usize) else { return false };
        if !can_go_on(sim) {
            // Inputs that were never played are simply too many. Recorded ones cannot be, unless the game has differed.
            if sim.tick() < self.noted {
                self.out_of_step.get_or_insert(sim.tick());
            }
            self.replay.tape.cut(sim.tick());
            return false;
        }
        let before = *sim.tally();
        sim.step(input);
        if sim.tick() as usize == self.bullet_counts.len() {
            self.openings.extend(sim.events().contains(&Event::StageStart).then_some((sim.tick(), before)));
            self.learn(sim);
        }
        true
    }

    fn learn(&mut self, sim: &Sim) {
        self.bullet_counts.push(sim.summary().live as u32);
        self.snapshots.offer(sim);
        if sim.tick() > self.noted {
            self.noted = sim.tick();
            self.replay.tape.note(sim);
        } else if !self.replay.tape.agrees_with(sim) {
            self.out_of_step.get_or_insert(sim.tick());
        }
    }
}
