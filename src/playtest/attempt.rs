//! One run by the model player, and what came of it.

use super::session::{Playtest, setup_of};
use super::tester::Tester;
use crate::content::{Diagnostic, Span};
use crate::math::{Random, Vec2};
use crate::pilot::EFFORT_PER_SLICE;
use crate::pilot::Goal;
use crate::sim::{Event, Input, Sim, Status};

/// What the player adds to a tick, in the units of `Sim::effort`.
const THINKING: u64 = 5_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub tick: u32,
    /// The index of the level.
    pub level: usize,
    /// Where the ship was.
    pub place: Vec2,
    /// The `Fire` or `Spawn` that made what hit it.
    pub source: Option<Span>,
}

/// One meeting with a boss's attack.
#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    pub level: usize,
    pub attack: String,
    pub ticks: u32,
    pub hits: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Which run it was, from 0.
    pub run: u32,
    pub ticks: u32,
    /// Also those that a bomb then undid.
    pub hits: Vec<Hit>,
    pub deaths: u32,
    pub bombs: u32,
    pub continues: u32,
    pub score: u64,
    /// The index of the level that it ended in.
    pub level: usize,
    /// The index of the level in which the first credit ran out, if it did.
    pub game_over: Option<usize>,
    /// Whether it played all that was asked on one credit.
    pub is_cleared: bool,
    pub encounters: Vec<Encounter>,
    /// What stopped a script, which ends the run.
    pub fault: Option<Diagnostic>,
}

#[derive(Clone)]
pub struct Attempt {
    sim: Sim,
    tester: Tester,
    goal: Goal,
    continues: bool,
    inputs: Vec<Input>,
    outcome: Outcome,
}

impl Attempt {
    pub fn new(playtest: &Playtest, run: u32) -> Self {
        let sim = Sim::new(&playtest.content, &setup_of(&playtest.setup, run));
        let orders = playtest.orders(&sim);
        let random = Random::named(playtest.setup.seed, &format!("playtester {run}"));
        Self {
            tester: Tester::new(&sim, playtest.skill.limits(), orders.shoots, random),
            goal: orders.goal(&sim),
            // A pattern is flown to its end, so that all of it is tested.
            continues: playtest.continues || !orders.shoots,
            inputs: Vec::new(),
            outcome: Outcome { run, ..Outcome::default() },
            sim,
        }
    }

    pub fn is_over(&self) -> bool {
        let is_out = self.sim.status() == Status::GameOver && !self.continues;
        is_out || self.sim.fault_count() > 0 || self.goal.ticks_left(&self.sim) == 0
    }

    /// One for each tick so far.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.goal.share(&self.sim)
    }

    /// Plays for some tenths of a millisecond.
    pub fn play_slice(&mut self) {
        let mut effort = 0;
        while effort < EFFORT_PER_SLICE && !self.is_over() {
            let cost = self.sim.effort() + THINKING;
            for _ in 0..(EFFORT_PER_SLICE / 4 / cost).max(1) {
                if !self.is_over() {
                    self.step();
                }
                effort += cost;
            }
        }
    }

    /// Plays it to its end.
    pub fn finish(&mut self) -> Outcome {
        while !self.is_over() {
            self.step();
        }
        let (sim, tally) = (&self.sim, self.sim.tally());
        Outcome {
            ticks: sim.tick(),
            bombs: tally.bombs_used,
            continues: tally.continues,
            score: tally.score,
            level: sim.level(),
            is_cleared: self.outcome.game_over.is_none() && self.goal.is_met(sim),
            fault: sim.faults().next(),
            ..self.outcome.clone()
        }
    }

    fn step(&mut self) {
        let mut input = self.tester.input(&self.sim);
        if self.sim.status() == Status::GameOver {
            input.buttons |= Input::CONTINUE;
        }
        self.sim.step(input);
        self.inputs.push(input);
        let (sim, outcome) = (&self.sim, &mut self.outcome);
        let (tick, level, attack) = (sim.tick(), sim.level(), sim.boss().and_then(|boss| boss.attack));
        let volleys = &sim.content().program().volleys;
        let hits = outcome.hits.len();
        for event in sim.events() {
            match *event {
                Event::Hit { at } => outcome.hits.push(Hit {
                    tick,
                    level,
                    place: at,
                    source: sim.culprit().map(|culprit| volleys[culprit.volley as usize].span),
                }),
                Event::Death { .. } => outcome.deaths += 1,
                Event::GameOver => outcome.game_over = outcome.game_over.or(Some(level)),
                Event::PhaseStart => {
                    let attack = attack.unwrap_or_default().into();
                    outcome.encounters.push(Encounter { level, attack, ticks: 0, hits: 0 });
                }
                _ => {}
            }
        }
        if let Some(encounter) = outcome.encounters.last_mut().filter(|_| attack.is_some()) {
            encounter.ticks += 1;
            encounter.hits += (outcome.hits.len() - hits) as u32;
        }
    }
}
