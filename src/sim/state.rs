//! Everything that changes in a run. Only the tick changes it, by lending each pass the parts that it needs.

use super::Setup;
use super::bullets::Pool;
use super::conditions::Conditions;
use super::event::Events;
use super::script::Scripts;
use super::senses::Surroundings;
use super::ship::{Items, Player, Rewards, Shots, Tally};
use super::stage::Flow;
use super::things::Things;
use super::view::Culprit;
use super::watchdog::Watchdog;
use crate::content::Span;
use crate::content::program::Program;

pub struct State {
    pub setup: Setup,
    pub tick: u32,
    pub flow: Flow,
    pub conditions: Conditions,
    pub player: Player,
    pub counts: Counts,
    pub rewards: Rewards,
    pub around: Surroundings,
    pub things: Things,
    pub scripts: Scripts,
    pub shots: Shots,
    pub events: Events,
    pub watchdog: Watchdog,
}

/// What every pass may read, and none may change.
#[derive(Clone, Copy)]
pub struct Now<'a> {
    pub program: &'a Program,
    pub setup: &'a Setup,
    pub tick: u32,
}

/// Counts and firsts, over the whole run.
#[derive(Clone, Copy, Default)]
pub struct Counts {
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

impl State {
    /// Allocates next to nothing, so that a snapshot is only as large as what it holds.
    pub fn new(program: &Program, setup: Setup) -> Self {
        Self {
            tick: 0,
            flow: Flow::new(setup.level),
            conditions: Conditions::default(),
            player: Player::new(&program.rules, &setup),
            counts: Counts::default(),
            rewards: Rewards { tally: Tally::new(&program.rules.scoring, setup.clock), items: Items::new(setup.seed) },
            around: Surroundings::new(program, setup.difficulty),
            things: Things::new(Pool::new(setup.capacity, setup.vectors, program.watched_tags.len())),
            scripts: Scripts::new(setup.capacity),
            shots: Shots::default(),
            events: Events::default(),
            watchdog: Watchdog::default(),
            setup,
        }
    }

    /// Allocates ahead, so that ticks do not.
    pub fn reserve(&mut self) {
        self.things.reserve();
        self.scripts.reserve(self.setup.capacity);
        self.shots.reserve();
        self.rewards.items.reserve();
        self.events.reserve();
        self.around.obstacles.reserve(64);
        self.watchdog.reserve();
        self.conditions.reserve();
    }

    /// Copies into the memory that is already here.
    pub fn copy_from(&mut self, source: &Self) {
        // Naming every field makes the compiler ask about each new one.
        let Self {
            setup,
            tick,
            flow,
            conditions,
            player,
            counts,
            rewards,
            around,
            things,
            scripts,
            shots,
            events,
            watchdog,
        } = source;
        self.setup.clone_from(setup);
        (self.tick, self.flow, self.player, self.counts) = (*tick, *flow, *player, *counts);
        self.rewards.tally = rewards.tally;
        self.rewards.items.copy_from(&rewards.items);
        self.conditions.copy_from(conditions);
        self.around.copy_from(around);
        self.things.copy_from(things);
        self.scripts.copy_from(scripts);
        self.shots.flying.clone_from(&shots.flying);
        self.events.0.clone_from(&events.0);
        self.watchdog.faults.clone_from(&watchdog.faults);
    }
}
