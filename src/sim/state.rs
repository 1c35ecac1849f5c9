//! Everything that changes in a run. Each phase of the tick adds its own methods to `State`, in its own file.

use super::Setup;
use super::actors::Actors;
use super::boss::Fight;
use super::event::Events;
use super::flow::Flow;
use super::items::Items;
use super::player::Player;
use super::pool::Pool;
use super::script::{Signals, Threads};
use super::senses::Surroundings;
use super::shots::Shots;
use super::tally::Tally;
use super::view::Culprit;
use crate::content::Span;
use crate::content::formula::Fault;
use crate::content::program::Program;

/// Faults kept from one run, each at a different place.
const MOST_FAULTS: usize = 16;

pub(super) struct State {
    pub setup: Setup,
    pub tick: u32,
    pub flow: Flow,
    pub fight: Option<Fight>,
    pub player: Player,
    pub tally: Tally,
    pub record: Record,
    pub surroundings: Surroundings,
    pub bullets: Pool,
    pub actors: Actors,
    pub threads: Threads,
    pub signals: Signals,
    pub shots: Shots,
    pub items: Items,
    pub events: Events,
    pub faults: Vec<Fault>,
    /// What scripts and paths may still do this tick.
    pub steps_left: i64,
    /// Scratch: the serial and slot of bullets that must be taken oldest first.
    pub queue: Vec<(u64, usize)>,
}

/// Counts and firsts, over the whole run.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// Bullets and actors are numbered as they appear, and a number is never used again.
    pub serials: u64,
    pub fired: u64,
    pub dropped: u64,
    pub actors_dropped: u64,
    pub peak: usize,
    pub bullet_ticks: u64,
    pub first_hit: Option<u32>,
    pub culprit: Option<Culprit>,
    /// From the player's path to the nearest hazard that was tested, on the last tick alone.
    pub least_gap: Option<f32>,
    /// The first `Fire` whose bullet was born harmful beside the player.
    pub ambush: Option<Span>,
    /// The first `Fire` or `Spawn` that found no room.
    pub overflow: Option<Span>,
}

impl Record {
    pub fn next_serial(&mut self) -> u64 {
        self.serials += 1;
        self.serials
    }
}

impl State {
    /// Allocates next to nothing, so that a snapshot is only as large as what it holds.
    pub fn new(program: &Program, setup: Setup) -> Self {
        Self {
            tick: 0,
            flow: Flow::new(setup.level),
            fight: None,
            player: Player::new(&program.rules, &setup),
            tally: Tally::new(&program.rules.scoring),
            record: Record::default(),
            surroundings: Surroundings::new(setup.difficulty),
            bullets: Pool::new(setup.capacity, setup.vectors),
            actors: Actors::default(),
            threads: Threads::new(setup.capacity),
            signals: Signals::default(),
            shots: Shots::default(),
            items: Items::new(setup.seed),
            events: Events::default(),
            faults: Vec::new(),
            steps_left: 0,
            queue: Vec::new(),
            setup,
        }
    }

    /// Allocates ahead, so that ticks do not.
    pub fn reserve(&mut self) {
        self.bullets.reserve();
        self.actors.reserve();
        self.threads.reserve();
        self.signals.reserve();
        self.shots.reserve();
        self.items.reserve();
        self.events.reserve();
        self.surroundings.obstacles.reserve(64);
        self.faults.reserve(MOST_FAULTS);
        self.queue.reserve(self.setup.capacity.min(Setup::default().capacity));
    }

    /// Copies into the memory that is already here.
    pub fn copy_from(&mut self, source: &Self) {
        // Naming every field makes the compiler ask about each new one.
        let Self {
            setup,
            tick,
            flow,
            fight,
            player,
            tally,
            record,
            surroundings,
            bullets,
            actors,
            threads,
            signals,
            shots,
            items,
            events,
            faults,
            steps_left: _,
            queue: _,
        } = source;
        self.setup.clone_from(setup);
        (self.tick, self.flow, self.fight) = (*tick, *flow, *fight);
        (self.player, self.tally, self.record) = (*player, *tally, *record);
        self.surroundings.difficulty = surroundings.difficulty;
        self.bullets.copy_from(bullets);
        self.actors.copy_from(actors);
        self.threads.copy_from(threads);
        self.signals.copy_from(signals);
        self.shots.flying.clone_from(&shots.flying);
        self.items.copy_from(items);
        self.events.0.clone_from(&events.0);
        self.faults.clone_from(faults);
    }

    pub fn report(&mut self, fault: Fault) {
        if self.faults.len() < MOST_FAULTS && !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}
