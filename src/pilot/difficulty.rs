//! The difficulty figure: how many times in a second the share of random routes that survive is halved.
//!
//! Every second and a half, a crowd of routes starts in the lower field and steers at random. Each has its own error
//! of timing, so that fast fire counts for more than slow. A route that is hit is replaced by a branch of a survivor,
//! which keeps the estimate steady where few would be left. Aimed fire goes at one ship that flies a fixed course, and
//! half of the crowd starts near that ship.

use super::orders::Goal;
use super::outlook::{Outlook, leg_velocity};
use super::steer::{LEG_TICKS, STEERS, Steer, Strides};
use crate::math::{Random, Vec2, field};
use crate::sim::{Input, PLAYER_START, Sim, TICKS_PER_SECOND, keep_on_field};

const CROWD: usize = 512;
const LEGS_PER_TRIAL: u32 = 15;
/// Routes start below the first, and stay below the second.
const STARTING_TOP: f32 = 288.0;
const ROAMING_TOP: f32 = field::HALF_HEIGHT;
const NEAR_THE_SHIP: f32 = 40.0;
/// A route with the worst timing must keep as far from a hazard as that moves in this many ticks.
const WORST_TIMING: f32 = 4.0;
/// Faster hazards count as this fast, which bounds how far a route must look.
const FASTEST: f32 = 6.0;
/// Of this many draws, one is for each steer and the rest are for standing still.
const DRAWS: u64 = 24;
/// The fixed course goes from side to side this far, resting for one leg in this many.
const COURSE_REACH: f32 = 130.0;
const COURSE_REST: u32 = 3;

#[derive(Clone, Copy, Debug)]
struct Walker {
    at: Vec2,
    /// In ticks.
    timing: f32,
}

#[derive(Clone)]
pub struct Gauge {
    sim: Sim,
    goal: Goal,
    /// What the ship flies. Without it, the fixed course.
    route: Option<Vec<Input>>,
    heading: i8,
    strides: Strides,
    outlook: Outlook,
    crowd: Vec<Walker>,
    random: Random,
    ticks: u32,
    halvings: f64,
}

impl Gauge {
    /// A stage plays out differently for a ship that does not shoot well, so it is gauged along a `route`.
    pub fn new(sim: &Sim, goal: Goal, route: Option<Vec<Input>>) -> Self {
        Self {
            sim: sim.clone(),
            goal,
            route,
            heading: i8::MAX,
            strides: Strides::of(sim.ship()),
            outlook: Outlook::default(),
            crowd: Vec::with_capacity(CROWD),
            random: Random::new(0),
            ticks: 0,
            halvings: 0.0,
        }
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Gauges one more leg, or gives the figure when there is none.
    pub fn advance(&mut self) -> Option<f32> {
        let route_left = self.route.as_ref().map_or(u32::MAX, |route| route.len() as u32 - self.ticks);
        let ticks = self.goal.ticks_left(&self.sim).min(route_left).min(LEG_TICKS);
        if ticks == 0 {
            return Some((self.halvings * f64::from(TICKS_PER_SECOND) / f64::from(self.ticks.max(1))) as f32);
        }
        let (leg, ship) = (self.ticks / LEG_TICKS, self.sim.player().position);
        self.watch(leg, ticks);
        // A new crowd's first leg only weeds out those that started on top of something.
        let is_new = leg.is_multiple_of(LEGS_PER_TRIAL) || self.crowd.is_empty();
        if is_new {
            self.gather(ship);
        }
        self.walk();
        if !is_new || self.crowd.is_empty() {
            self.halvings -= libm::log2((self.crowd.len() as f64).max(0.5) / CROWD as f64);
        }
        self.branch();
        None
    }

    fn watch(&mut self, leg: u32, ticks: u32) {
        let x = self.sim.player().position.x;
        if x.abs() > COURSE_REACH {
            self.heading = if x > 0.0 { -i8::MAX } else { i8::MAX };
        }
        let dx = if leg.is_multiple_of(COURSE_REST) { 0 } else { self.heading };
        let course = Input { dx, dy: 0, buttons: Input::FOCUS };
        self.outlook.clear();
        for tick in 1..=ticks {
            self.sim.shield();
            self.sim.step(self.route.as_ref().map_or(course, |route| route[self.ticks as usize]));
            self.outlook.observe(&self.sim, tick, ticks);
            self.ticks += 1;
        }
        self.outlook.seal();
    }

    fn gather(&mut self, ship: Vec2) {
        let depth = (field::HEIGHT - STARTING_TOP) / 2.0;
        let lower_field = (Vec2::new(PLAYER_START.x, STARTING_TOP + depth), Vec2::new(field::HALF_WIDTH, depth));
        let by_the_ship = (Vec2::new(ship.x, ship.y.max(STARTING_TOP)), Vec2::new(NEAR_THE_SHIP, NEAR_THE_SHIP));
        let random = &mut self.random;
        self.crowd.clear();
        self.crowd.extend([lower_field, by_the_ship].iter().cycle().take(CROWD).map(|&(middle, reach)| Walker {
            at: keep_on_field(middle + Vec2::new(random.within(reach.x), random.within(reach.y))),
            timing: random.between(0.0, WORST_TIMING.into()) as f32,
        }));
    }

    fn walk(&mut self) {
        self.crowd.retain_mut(|walker| {
            // Mostly focused, as a dodging player is.
            let draws =
                [0; 2].map(|_| (self.random.bits() % DRAWS) as usize).map(|draw| Steer::from_index(draw.min(STEERS)));
            let steer = if draws[0].is_focused() { draws[0] } else { draws[1] };
            let (from, mut to) = (walker.at, self.strides.end(walker.at, steer));
            to.y = to.y.max(ROAMING_TOP);
            let (velocity, mut is_clear) = (leg_velocity(from, to), !self.outlook.buries(to));
            let reach = from.distance(to) / 2.0 + walker.timing * FASTEST;
            self.outlook.for_each_near(from.lerp(to, 0.5), reach, |threat| {
                let mut gap = [f32::MAX];
                threat.narrow(from, (&[velocity.x], &[velocity.y]), &mut gap);
                is_clear &= gap[0] >= walker.timing * threat.speed().min(FASTEST);
            });
            walker.at = to;
            is_clear
        });
    }

    fn branch(&mut self) {
        let survivors = self.crowd.len();
        while (1..CROWD).contains(&self.crowd.len()) {
            self.crowd.push(self.crowd[(self.random.bits() % survivors as u64) as usize]);
        }
    }
}
