//! The score. Grazing builds pressure, which multiplies every gain until it is spent or lost.

use super::{Player, Rewards};
use crate::content::Scoring;
use crate::content::program::Program;
use crate::sim::event::Events;
use crate::sim::{Clock, Event};

pub const MAX_PRESSURE: u16 = 1000;
pub const MAX_POWER: u16 = 400;
pub const POWER_PER_LEVEL: u16 = 100;
const FULL_WORTH: u16 = 100;
/// The most that a graze can be worth, as a multiple. No ship's guns reach it, so holding fire gains nothing.
const MOST_WORTH: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub score: u64,
    pub graze: u32,
    pub pressure: u16,
    /// Every hit, also one that a bomb then undid.
    pub hits: u32,
    pub bombs_used: u32,
    pub continues: u32,
    pub attacks_met: u32,
    /// Those ended with no hit and no bomb.
    pub attacks_mastered: u32,
    /// What the last stage's clearing earned.
    pub stage_bonus: u64,
    /// The ticks left, in a run against a clock.
    pub clock: Option<u32>,
    /// What a graze now gives, in percent of the usual points and pressure.
    graze_worth: u16,
    extra_lives: u8,
    pressure_per_multiple: u16,
}

impl Tally {
    pub(in crate::sim) fn new(scoring: &Scoring, clock: Option<Clock>) -> Self {
        Self {
            clock: clock.map(|clock| clock.start),
            pressure_per_multiple: scoring.pressure_per_multiple,
            graze_worth: FULL_WORTH,
            ..Self::default()
        }
    }

    pub fn multiplier(&self) -> f32 {
        1.0 + f32::from(self.pressure) / f32::from(self.pressure_per_multiple)
    }

    /// The radius that releasing the pressure would clear, once there is enough of it.
    pub fn release_radius(&self, scoring: &Scoring) -> Option<f32> {
        let (least, most) = scoring.release_radius;
        (self.pressure >= scoring.least_release)
            .then(|| least + (most - least) * f32::from(self.pressure) / f32::from(MAX_PRESSURE))
    }

    /// Adds points, multiplied by the pressure.
    pub(in crate::sim) fn earn(&mut self, points: u64) {
        self.award(points + points * u64::from(self.pressure) / u64::from(self.pressure_per_multiple));
    }

    /// Adds points as they are.
    pub(in crate::sim) fn award(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    pub(in crate::sim) fn count_graze(&mut self, scoring: &Scoring) {
        self.graze = self.graze.saturating_add(1);
        let (worth, full) = (u64::from(self.graze_worth), u64::from(FULL_WORTH));
        let scaled = |usual: u64| (usual * worth + full / 2) / full;
        let pressure = u64::from(self.pressure) + scaled(scoring.pressure_per_graze.into());
        self.pressure = pressure.min(MAX_PRESSURE.into()) as u16;
        self.earn(scaled(scoring.graze.into()));
    }

    /// Sets what a graze gives, as a multiple of the usual.
    pub(in crate::sim) fn value_grazes(&mut self, multiple: f32) {
        self.graze_worth = (multiple.min(MOST_WORTH) * f32::from(FULL_WORTH)) as u16;
    }

    pub(in crate::sim) fn restart(&mut self) {
        (self.score, self.extra_lives, self.continues) = (0, 0, self.continues + 1);
    }
}

impl Rewards {
    pub fn grant_earned_lives(&mut self, program: &Program, player: &mut Player, events: &mut Events) {
        let next = program.rules.scoring.extra_lives.get(usize::from(self.tally.extra_lives));
        if next.is_some_and(|&needed| self.tally.score >= needed)
            && self.tally.clock.is_none()
            && self.tally.extra_lives < u8::MAX
        {
            self.tally.extra_lives += 1;
            gain_life(program, player, events);
        }
    }
}

pub(super) fn gain_life(program: &Program, player: &mut Player, events: &mut Events) {
    player.lives += u8::from(player.lives < program.rules.survival.most_in_stock);
    events.push(Event::ExtraLife);
}
