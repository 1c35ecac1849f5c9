//! The course of a run: starting a level, clearing it, and going on to the next.

mod boss;
mod clock;
mod cues;

use hecs::Entity;

pub use boss::{Fight, practised_attack};
pub use clock::Clock;

use super::Event;
use super::actors::{Actor, Allegiance, Components, Mover};
use super::conditions::Conditions;
use super::event::Events;
use super::motion::{Body, Edge};
use super::script::Script;
use super::setup::EMITTER_START;
use super::ship::{Player, Rewards};
use super::state::Now;
use super::things::Things;
use crate::content::Quirk;
use crate::content::program::{Invocation, Program};
use crate::math::{Random, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Playing,
    /// A few seconds for the results, before the next stage or the end.
    StageClear,
    /// Nothing moves until an input asks to continue.
    GameOver,
    /// The last stage is over, the clock has run out, or a pattern has lasted its duration. A pattern runs on all the same.
    Finished,
    /// A fault has stopped the stage's own script, so the run is over with the stage uncleared.
    Faulted,
}

/// Ids in the table of looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    pub backdrop: u8,
    pub tune: Option<u8>,
}

impl Scene {
    pub(in crate::sim) fn change(&mut self, backdrop: Option<u8>, tune: Option<u8>) {
        *self = Self { backdrop: backdrop.unwrap_or(self.backdrop), tune: tune.or(self.tune) };
    }
}

#[derive(Clone, Copy)]
pub struct Flow {
    pub status: Status,
    /// What a continue goes back to.
    pub interrupted: Status,
    pub level: usize,
    /// The tick before the level's first.
    pub began: u32,
    pub scene: Scene,
    pub fight: Option<Fight>,
    /// The serial of the emitter that runs the level's script.
    director: u64,
    pub results_end: u32,
    cues: cues::Cues,
}

impl Flow {
    pub fn new(level: usize) -> Self {
        let (status, scene, cues) = (Status::Playing, Scene::default(), Default::default());
        Self { status, interrupted: status, level, began: 0, scene, fight: None, director: 0, results_end: 0, cues }
    }

    /// Hears that a fault has stopped the script of the actor with this serial. What it ran can no longer be won.
    pub fn lose_script(&mut self, program: &Program, serial: u64) {
        if program.version.has(Quirk::FaultsPay) {
            return;
        }
        if serial == self.director && program.levels[self.level].is_stage {
            self.status = Status::Faulted;
        } else if self.attack_emitter() == Some(serial) {
            self.forfeit_bonus();
        }
    }
}

/// A script that is to start on a new emitter.
pub struct Opening<'a> {
    pub emitter: Entity,
    pub start: &'a Invocation,
    pub random: Random,
    /// To start in the middle: the op to start at, and the ops that still matter if they lie before it.
    pub mark: Option<(u32, &'a [u32])>,
}

pub struct StagePass<'a, 'p> {
    pub program: &'p Program,
    pub now: Now<'a>,
    pub player: &'a Player,
    pub flow: &'a mut Flow,
    pub conditions: &'a mut Conditions,
    pub things: &'a mut Things,
    pub rewards: &'a mut Rewards,
    pub events: &'a mut Events,
}

impl<'p> StagePass<'_, 'p> {
    pub fn begin_level(&mut self) -> Opening<'p> {
        let (level, setup) = (&self.program.levels[self.flow.level], self.now.setup);
        let start = if level.is_stage { EMITTER_START } else { setup.emitter.into() };
        let (director, emitter) = self.add_emitter(start, Allegiance::Stage);
        *self.flow = Flow { began: self.now.tick, director, ..Flow::new(self.flow.level) };
        let mark = setup.mark.filter(|_| self.flow.level == setup.level);
        let mark = mark.map(|mark| (level.marks[mark].op, level.prelude.as_slice()));
        Opening { emitter, start: &level.start, random: self.level_stream(), mark }
    }

    /// A level that is played alone has the seed's own stream. In a game each stage has another.
    fn level_stream(&self) -> Random {
        if self.program.levels.len() == 1 || self.program.version.has(Quirk::OneStream) {
            return Random::new(self.now.setup.seed);
        }
        let id = &self.program.levels[self.flow.level].id;
        let namesakes = self.program.levels[..self.flow.level].iter().filter(|earlier| earlier.id == *id).count();
        // Split off, so that it is not the stream of an attack with the same id.
        let mut parent = Random::named(self.now.setup.seed, id);
        (0..namesakes).fold(parent.split(), |_, _| parent.split())
    }

    /// Adds an emitter that faces down and first moves on the next tick, and gives its serial and its entity.
    fn add_emitter(&mut self, position: Vec2, allegiance: Allegiance) -> (u64, Entity) {
        let serial = self.things.next_serial();
        let body = Body { position, heading: 90.0, born: self.now.tick + 1, ..Body::default() };
        let actor = Actor { serial, allegiance, edge: Edge::Ignore, ..Actor::default() };
        (
            serial,
            self.things.actors.add(&Components {
                actor,
                mover: Mover { body, ..Mover::default() },
                ..Components::default()
            }),
        )
    }

    pub fn announce_level(&mut self) {
        if self.now.tick == self.flow.began + 1 {
            self.events.push(Event::StageStart);
        }
    }

    pub fn advance_level(&mut self) -> Option<Opening<'p>> {
        let level = &self.program.levels[self.flow.level];
        match self.flow.status {
            Status::Playing if self.rewards.tally.clock == Some(0) => self.flow.status = Status::Finished,
            Status::Playing if level.is_stage => {
                let has_ended = self.things.actors.find::<&Script>(self.flow.director).is_none();
                if has_ended {
                    self.clear_stage();
                }
            }
            Status::Playing
                if level.duration.is_some_and(|ticks| self.now.tick >= ticks.at(self.now.setup.difficulty) as u32) =>
            {
                self.flow.status = Status::Finished;
            }
            Status::StageClear if self.now.tick >= self.flow.results_end => {
                if self.now.setup.one_level || self.flow.level + 1 == self.program.levels.len() {
                    self.flow.status = Status::Finished;
                } else {
                    self.flow.level += 1;
                    return Some(self.begin_level());
                }
            }
            _ => {}
        }
        None
    }

    fn cancel_bullets(&mut self) {
        let points = self.program.rules.scoring.cancelled_bullet;
        self.rewards.cancel_bullets(self.now, &mut self.things.bullets, None, points, self.events);
    }

    fn clear_stage(&mut self) {
        let rules = &self.program.rules;
        self.cancel_bullets();
        self.things.actors.remove_where(|_| true);
        self.flow.fight = None;
        self.conditions.lift(self.now.tick, true);
        self.rewards.tally.stage_bonus = u64::from(rules.scoring.stage_clear) * (self.flow.level as u64 + 1);
        self.rewards.tally.award(self.rewards.tally.stage_bonus);
        self.flow.status = Status::StageClear;
        let rest = self.now.setup.clock.map_or(rules.survival.ticks_between_stages, |clock| clock.rest);
        self.flow.results_end = self.now.tick + u32::from(rest);
        self.events.push(Event::StageClear);
    }
}
