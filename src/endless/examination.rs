//! Finds what a stranger's run is worth: plays it through, and makes its bosses again to see that they are the storm's.

use super::library::Library;
use super::storm::Storm;
use super::supply::Supply;
use crate::content::Content;
use crate::content::catalogue::phrase;
use crate::pilot::EFFORT_PER_SLICE;
use crate::replay::{Replay, can_go_on};
use crate::sim::{Setup, Sim};

const NOT_THE_STORM: &str =
    phrase("This challenge has been tampered with: it was not flown against the storm that it names.");

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub points: u64,
    /// How many it destroyed.
    pub bosses: usize,
    /// False if they come from a build that makes others, so that they could be anything.
    pub has_known_bosses: bool,
}

pub struct Examination {
    replay: Replay,
    sim: Sim,
    storm: Option<Storm>,
    /// Present if this build makes the bosses that the replay claims.
    supply: Option<Supply>,
    /// As far as they have been made again.
    remade: Option<Content>,
}

impl Examination {
    pub fn new(replay: Replay, library: Library) -> Self {
        let (sim, storm) =
            (Sim::new(replay.content(), replay.setup()), Storm::of(replay.labels().storm, replay.setup()));
        let known = storm.filter(|storm| replay.labels().storm == Some(storm.label(&library)));
        Self { supply: known.map(|storm| Supply::new(storm, library)), replay, sim, storm, remade: None }
    }

    fn remade_count(&self) -> usize {
        self.remade.as_ref().map_or(0, |content| content.levels().len())
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        let played = self.sim.tick() as f32 / self.replay.len().max(1) as f32;
        let remade = self.remade_count() as f32 + self.supply.as_ref().map_or(0.0, Supply::share);
        ((played + remade) / (1 + self.replay.content().levels().len()) as f32).min(1.0)
    }

    /// Works for a slice. At the end it gives what was found, or a sentence on what is wrong.
    pub fn advance(&mut self) -> Option<Result<Finding, String>> {
        let Some(storm) = self.storm else {
            return Some(Err(phrase("This is no run of Endless or of a daily storm.").into()));
        };
        let outcome = if self.sim.tick() < self.replay.len() { self.play().map(|()| None) } else { self.remake(storm) };
        outcome.transpose()
    }

    fn play(&mut self) -> Result<(), String> {
        let ticks = (EFFORT_PER_SLICE / self.sim.effort()).max(1) as usize;
        for &input in self.replay.inputs().iter().skip(self.sim.tick() as usize).take(ticks) {
            let (before, was_over) = (self.sim.tick(), !can_go_on(&self.sim));
            self.sim.step(input);
            if was_over || self.sim.tick() == before || !self.replay.tape.agrees_with(&self.sim) {
                return Err(
                    phrase("This challenge has been tampered with: its run does not go as it was recorded.").into()
                );
            }
        }
        Ok(())
    }

    fn remake(&mut self, storm: Storm) -> Result<Option<Finding>, String> {
        let (claimed, setup, count) = (self.replay.content(), self.replay.setup(), self.remade_count());
        let (points, bosses) = (self.sim.tally().score, self.sim.levels_cleared());
        let finding = Some(Finding { points, bosses, has_known_bosses: self.supply.is_some() });
        let Some(supply) = &mut self.supply else { return Ok(finding) };
        if let Some(remade) = self.remade.as_ref().filter(|_| count == claimed.levels().len()) {
            let terms = Setup { auto_bomb: setup.auto_bomb, ..storm.setup(setup.ship, remade, supply.library()) };
            let is_same = remade.stored() == claimed.stored() && remade.rules_version() == claimed.rules_version();
            return if is_same && terms == *setup { Ok(finding) } else { Err(NOT_THE_STORM.into()) };
        }
        if !supply.has_one_after(count) {
            return Err(NOT_THE_STORM.into());
        }
        if let Some(boss) = supply.think(count) {
            if boss.as_deref().ok() != claimed.text_of_level(count) {
                return Err(NOT_THE_STORM.into());
            }
            self.remade = Some(Supply::add(self.remade.as_ref(), boss.as_deref()?)?);
        }
        Ok(None)
    }
}
