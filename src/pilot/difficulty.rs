//! The difficulty figure: how many times in a second the share of random routes that survive is halved.
//!
//! Aimed fire goes at one ship that flies a fixed course. One crowd of routes starts afresh every second and a half, in
//! good part near that ship, so it meets all the fire. It may start behind a wall, though, so a second crowd is never
//! moved, and has to find every gap.

use super::course::Sweep;
use super::crowd::Crowd;
use super::drift::Drift;
use super::hazard_grid::HazardGrid;
use super::memory;
use super::orders::Goal;
use super::steer::{LEG_TICKS, Strides};
use crate::sim::{Input, Sim, TICKS_PER_SECOND};

const LEGS_PER_TRIAL: u32 = 15;
/// The second crowd's part in the figure. It drifts to wherever it is quietest, so it says less of the whole.
const STAYERS_WEIGHT: f64 = 0.25;

#[derive(Clone)]
pub struct Gauge {
    sim: Sim,
    goal: Goal,
    /// What the ship flies. Without it, the sweep.
    route: Option<Vec<Input>>,
    sweep: Sweep,
    hazards: HazardGrid,
    sprinters: Crowd,
    stayers: Crowd,
    ticks: u32,
}

impl Gauge {
    /// A stage plays out differently for a ship that does not shoot well, so it is gauged along a `route`.
    pub fn new(sim: &Sim, goal: Goal, route: Option<Vec<Input>>) -> Self {
        Self {
            sim: sim.clone(),
            goal,
            route,
            sweep: Sweep::default(),
            hazards: HazardGrid::default(),
            sprinters: Crowd::new(Strides::of(sim.ship()), 0),
            stayers: Crowd::new(Strides::of(sim.ship()), 1),
            ticks: 0,
        }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Gauges one more leg, or gives the figure when there is none.
    pub fn advance(&mut self) -> Option<f32> {
        let route_left = self.route.as_ref().map_or(u32::MAX, |route| route.len() as u32 - self.ticks);
        let ticks = self.goal.ticks_left(&self.sim).min(route_left).min(LEG_TICKS);
        if ticks == 0 || memory::is_too_large(&self.sim) {
            let halvings =
                self.sprinters.halvings() * (1.0 - STAYERS_WEIGHT) + self.stayers.halvings() * STAYERS_WEIGHT;
            return Some((halvings * f64::from(TICKS_PER_SECOND) / f64::from(self.ticks.max(1))) as f32);
        }
        let (leg, ship) = (self.ticks / LEG_TICKS, self.sim.player().position);
        let drift = self.watch(ticks);
        if leg.is_multiple_of(LEGS_PER_TRIAL) {
            self.sprinters.disband();
            self.stayers.redraw_timings();
        }
        self.sprinters.fly_leg(&self.hazards, &drift, ship);
        self.stayers.fly_leg(&self.hazards, &drift, ship);
        None
    }

    fn watch(&mut self, ticks: u32) -> Drift {
        let mut drift = Drift::default();
        self.hazards.clear(self.sim.player().position);
        for tick in 1..=ticks {
            self.sim.shield();
            let sweep = self.sweep.input(&self.sim);
            self.sim.step(self.route.as_ref().map_or(sweep, |route| route[self.ticks as usize]));
            drift.observe(&self.sim);
            self.hazards.observe(&self.sim, tick, ticks);
            self.ticks += 1;
        }
        self.hazards.seal();
        drift
    }
}
