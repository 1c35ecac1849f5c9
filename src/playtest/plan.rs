//! Chooses the next keys: a narrow search over the next second or less, among the few things that are being followed.

use super::attention::Belief;
use super::periphery::Periphery;
use super::skill::Limits;
use super::threat::{Lanes, Leg, Threat};
use crate::math::{Polygon, Vec2, Vectors};
use crate::pilot::{STEERS, Steer};
use crate::sim::keep_on_field;

/// The length of each leg, in taps. Later ones are vaguer.
const LEGS: [u32; 6] = [1, 1, 1, 2, 2, 3];
pub const PLAN_TAPS: u32 = 10;
/// The legs whose risk is too near to be planned away.
const IMMINENT: usize = 3;
/// Routes count as different if they end this many units apart for each tick flown, and this many more.
const APART_PER_TICK: f32 = 0.25;
const APART: f32 = 2.0;
/// How fast a risk counts for less with each tick that it lies ahead.
const DISCOUNT: f32 = 0.05;
/// The periphery's say, for each tick.
const OUTLOOK_WEIGHT: f32 = 0.03;
/// The costs, where a hit is 1, of a change of keys, of one to full speed besides, and of a tick of moving.
const CHANGE_COST: f32 = 0.004;
const HASTE_COST: f32 = 0.003;
const TRAVEL_COST: f32 = 0.00005;
/// The share by which any risk is greater at full speed.
const HASTE_RISK: f32 = 0.3;
/// The share of its doubt of the ship's place that lasts a leg, and the room that it likes for each unit of it.
const DOUBT_KEPT: f32 = 0.8;
const OWN_CAUTION: f32 = 1.5;

/// Where a plan starts, and what it has to go on.
pub struct Situation<'a> {
    /// That of the glance.
    pub tick: u32,
    pub place: Vec2,
    /// What is held until then, and whether it will have been pressed for only one tap.
    pub steer: Steer,
    pub is_fresh: bool,
    /// How far from that place the ship may really be.
    pub doubt: f32,
    /// The ticks from the glance for which nothing can hit.
    pub safe_ticks: f32,
    /// The ship's move in a tick, for each steer.
    pub velocities: &'a [Vec2; STEERS],
    pub beliefs: &'a [Belief],
    pub polygons: &'a [Polygon],
    pub periphery: &'a Periphery,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// For the first leg.
    pub steer: Steer,
    /// Over the imminent legs, where 1 is about a hit, and where they end.
    pub risk: f32,
    pub heading_for: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Route {
    choice: Choice,
    end: Vec2,
    steer: Steer,
    is_fresh: bool,
    doubt: f32,
    cost: f32,
}

/// It keeps only its memory from one plan to the next.
#[derive(Clone, Debug)]
pub struct Planner {
    limits: Limits,
    routes: Vec<Route>,
    /// One for each route.
    branches: Vec<Branches>,
    threats: Vec<Threat>,
}

/// The ways in which a route can go on for a leg, by steer.
#[derive(Clone, Copy, Debug)]
struct Branches {
    trunk: Route,
    ends: [Lanes; 2],
    risks: Lanes,
    doubts: Lanes,
    /// `BARRED` for those that cannot be taken.
    costs: Lanes,
}

const BARRED: f32 = f32::MAX;

impl Planner {
    pub fn new(limits: Limits) -> Self {
        Self { limits, routes: Vec::new(), branches: Vec::new(), threats: Vec::new() }
    }

    pub fn choose(&mut self, situation: &Situation<'_>) -> Choice {
        let Situation { place, steer, is_fresh, doubt, .. } = *situation;
        let choice = Choice { steer, risk: 0.0, heading_for: place };
        self.routes.clear();
        self.routes.push(Route { choice, end: place, steer, is_fresh, doubt, cost: 0.0 });
        let mut leg = Leg { start: self.limits.delay() as f32, ticks: 0.0 };
        for (number, taps) in LEGS.into_iter().enumerate() {
            leg = Leg { start: leg.start + leg.ticks, ticks: (taps * self.limits.tap) as f32 };
            self.threats.clear();
            if leg.start + leg.ticks > situation.safe_ticks {
                self.threats.extend(situation.beliefs.iter().filter_map(|it| Threat::of(it, leg, place, &self.limits)));
            }
            let apart = APART_PER_TICK * (leg.start + leg.ticks - self.limits.delay() as f32) + APART;
            Vectors::Widest.run(
                #[inline(always)]
                || {
                    self.branch(situation, leg);
                    self.select(number, apart);
                },
            );
        }
        self.routes.first().map_or(choice, |route| route.choice)
    }

    /// Follows each route with every steer that fingers could manage.
    #[inline(always)]
    fn branch(&mut self, situation: &Situation<'_>, leg: Leg) {
        let outlook = situation.periphery.costs_on(situation.tick + (leg.start + leg.ticks) as u32);
        let strides = situation.velocities.map(|velocity| velocity * leg.ticks);
        let reach = strides.iter().map(|stride| stride.length()).fold(0.0, f32::max);
        let urgency = 1.0 / (1.0 + DISCOUNT * (leg.start - self.limits.delay() as f32));
        let outlook_weight = OUTLOOK_WEIGHT * leg.ticks;
        let (change, haste, travel) = (CHANGE_COST * urgency, HASTE_COST * urgency, TRAVEL_COST);
        self.branches.clear();
        for &trunk in &self.routes {
            let places = strides.map(|stride| keep_on_field(trunk.end + stride));
            let ends = [places.map(|end| end.x), places.map(|end| end.y)];
            let velocities = [(ends[0], trunk.end.x), (ends[1], trunk.end.y)]
                .map(|(ends, from)| ends.map(|end| (end - from) / leg.ticks));
            let (held, doubt) = (situation.velocities[trunk.steer.index()], trunk.doubt * DOUBT_KEPT);
            let slips = situation.velocities.map(|velocity| (velocity - held) * self.limits.timing_error);
            let doubts = slips.map(|slip| (doubt * doubt + slip.dot(slip)).sqrt());
            let margins = doubts.map(|doubt| doubt * OWN_CAUTION);
            let mut risks: Lanes = [0.0; STEERS];
            for threat in self.threats.iter().filter(|threat| threat.concerns(trunk.end, reach + doubt * OWN_CAUTION)) {
                threat.add_risks(trunk.end, &velocities, &margins, situation.polygons, &mut risks);
            }
            let costs = std::array::from_fn(|index| {
                let steer = Steer::from_index(index);
                let (is_change, is_moving) = (steer != trunk.steer, steer != Steer::STILL);
                // After a press, the fingers can only hold on or let go.
                if trunk.is_fresh && is_change && is_moving {
                    return BARRED;
                }
                let is_hasty = f32::from(!steer.is_focused());
                let effort =
                    (change + haste * is_hasty) * f32::from(is_change) + travel * leg.ticks * f32::from(is_moving);
                trunk.cost
                    + urgency * risks[index] * (1.0 + HASTE_RISK * is_hasty)
                    + effort
                    + outlook_weight * outlook(places[index])
            });
            self.branches.push(Branches { trunk, ends, risks, doubts, costs });
        }
    }

    /// Keeps the cheapest branches that end some way `apart`, as the routes up to the leg with this number.
    #[inline(always)]
    fn select(&mut self, number: usize, apart: f32) {
        self.routes.clear();
        let wanted = if number + 1 == LEGS.len() { 1 } else { self.limits.options };
        loop {
            let (mut cost, mut best) = (BARRED, None);
            for (which, branches) in self.branches.iter().enumerate() {
                // This test vectorises, and few pass it.
                if branches.costs.iter().fold(false, |any, &each| any | (each < cost)) {
                    for (index, &each) in branches.costs.iter().enumerate() {
                        if each < cost {
                            (cost, best) = (each, Some((which, index)));
                        }
                    }
                }
            }
            let Some((which, index)) = best else { return };
            let Branches { trunk, ref ends, ref risks, ref doubts, .. } = self.branches[which];
            let (steer, end) = (Steer::from_index(index), Vec2::new(ends[0][index], ends[1][index]));
            let mut choice = if number == 0 { Choice { steer, ..trunk.choice } } else { trunk.choice };
            if number < IMMINENT {
                (choice.risk, choice.heading_for) = (choice.risk.max(risks[index]), end);
            }
            let is_fresh = steer != trunk.steer && steer != Steer::STILL && LEGS[number] == 1;
            self.routes.push(Route { choice, end, steer, is_fresh, doubt: doubts[index], cost });
            if self.routes.len() >= wanted {
                return;
            }
            for Branches { ends: [xs, ys], costs, .. } in &mut self.branches {
                // Taking the greater vectorises, where choosing between the two does not.
                *costs = std::array::from_fn(|index| {
                    let gap = Vec2::new(xs[index], ys[index]) - end;
                    let least = if gap.dot(gap) > apart * apart { f32::MIN } else { BARRED };
                    if costs[index] > least { costs[index] } else { least }
                });
            }
        }
    }
}
