//! What the first run makes of each tick's dangers.

use super::drifters::Drifters;
use super::grid::Grid;
use super::sway::Blindness;
use crate::math::Vec2;
use crate::sim::{Bystanders, Danger};

/// In the units of `Sim::effort`: looking at a danger, testing one ghost against it, and moving a ghost.
const EFFORT_PER_DANGER: u64 = 30;
const EFFORT_PER_TEST: u64 = 40;
const EFFORT_PER_DRIFTER: u64 = 20;

pub struct Scouting<'a> {
    pub blindness: &'a Blindness,
    /// The spots that blind fire has not hit, and those that nothing has come to.
    pub open: &'a mut Grid,
    pub untouched: &'a mut Grid,
    pub drifters: &'a mut Option<Box<Drifters>>,
    pub effort: &'a mut u64,
}

impl Bystanders for Scouting<'_> {
    fn carry(&mut self, is_pushed: bool, carry: &dyn Fn(Vec2) -> Vec2) {
        if is_pushed || self.drifters.is_some() {
            let drifters = self.drifters.get_or_insert_with(|| Drifters::on(self.open).into());
            drifters.carry(self.open, carry);
            *self.effort += EFFORT_PER_DRIFTER * drifters.len() as u64;
        }
    }

    #[inline]
    fn meet(&mut self, danger: Danger<'_>) {
        let tests = match (self.blindness.volleys[danger.volley as usize], &self.drifters) {
            (true, Some(drifters)) => drifters.remove_hit(danger, self.open),
            (true, None) => self.open.remove_hit(danger, |spot| self.untouched.remove(spot)),
            (false, _) => self.untouched.remove_hit(danger, drop),
        };
        *self.effort += EFFORT_PER_DANGER + EFFORT_PER_TEST * tests;
    }
}
