//! A beam search for the next legs, against the hazard grids of a forecast.
//!
//! After each leg it keeps the cheapest routes, and also the cheapest in every part of the field, so that it does not
//! lose a distant gap for the sake of present comfort. It works a bounded amount at each call.

use super::EFFORT_PER_SLICE;
use super::forecast::{Forecast, Leg};
use super::hazard_grid::leg_velocity;
use super::steer::{STEERS, Steer, Strides};
use super::waypoint::Waypoint;
use crate::math::{Random, Vec2, field};

/// Room beyond which more is of no use.
const COMFORT: f32 = 9.0;
/// The costs of one leg: with no room at all, for a change of input, for a unit flown, hard by a wall, and where an
/// earlier route was hit.
const CRAMPED_COST: f32 = 6.0;
const CHANGE_COST: f32 = 0.12;
const TRAVEL_COST: f32 = 0.004;
const WALL_COST: f32 = 0.6;
const SCAR_COST: f32 = 8.0;
const WALL_REACH: f32 = 28.0;
const SCAR_REACH: f32 = 12.0;
/// Covers rounding, by which the hazard grid and the simulation differ.
const SLACK: f32 = 0.02;
/// In the units of `Sim::effort`: extending a route, passing a threat by, one pass over a threat that is near,
/// and testing every steer against a polygon.
const EFFORT_PER_ROUTE: u64 = 300;
const EFFORT_PER_LOOK: u64 = 3;
const EFFORT_PER_PASS: u64 = 20;
const EFFORT_PER_SOLID: u64 = 200;

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    /// The side of the squares in each of which one route is always kept.
    pub spread: f32,
    /// How many of the cheapest routes are kept besides.
    pub cheapest: usize,
    /// The side of the squares in which those must differ.
    pub grain: f32,
}

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// The legs to plan, by their numbers in the forecast.
    pub first: usize,
    pub end: usize,
    pub breadth: Breadth,
    /// The least room that a route must keep.
    pub margin: f32,
    /// A place to head for in place of the waypoints, so that a retry differs from what failed.
    pub whim: Option<Vec2>,
}

/// A place where a route that looked clear was hit.
#[derive(Clone, Copy, Debug)]
pub struct Scar {
    pub leg: usize,
    /// Where that leg ended.
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    at: Vec2,
    cost: f32,
    parent: u32,
    steer: Steer,
}

#[derive(Clone, Debug)]
pub struct Search {
    query: Query,
    strides: Strides,
    /// How far from a route's end a threat can matter in the next leg.
    reach: f32,
    /// Every layer so far. The last begins at `layer`, and is being expanded from `next`.
    nodes: Vec<Node>,
    layer: usize,
    next: usize,
    depth: usize,
    children: Vec<Node>,
    spread: Sieve,
    grain: Sieve,
}

impl Search {
    pub fn new(query: Query, forecast: &Forecast, random: &mut Random) -> Self {
        let (at, steer) = (forecast.leg(query.first).from, forecast.steer_before(query.first));
        let (root, strides) = (Node { at, cost: 0.0, parent: 0, steer }, Strides::of(forecast.ship()));
        Self {
            query,
            reach: strides.longest() + COMFORT / 2.0,
            strides,
            nodes: vec![root],
            layer: 0,
            next: 0,
            depth: 0,
            children: Vec::new(),
            spread: Sieve::new(query.breadth.spread, random),
            grain: Sieve::new(query.breadth.grain, random),
        }
    }

    pub fn first(&self) -> usize {
        self.query.first
    }

    /// Extends routes by a leg, for a slice. At the end it gives the best of those that got farthest.
    pub fn advance(&mut self, forecast: &Forecast, scars: &[Scar]) -> Option<Vec<Steer>> {
        let mut effort = 0;
        while effort < EFFORT_PER_SLICE {
            let number = self.query.first + self.depth;
            if number >= self.query.end.min(forecast.end()) {
                return Some(self.best());
            }
            effort += self.expand(forecast.leg(number), scars.iter().filter(|scar| scar.leg == number));
            self.next += 1;
            if self.next == self.nodes.len() {
                if self.children.is_empty() {
                    return Some(self.best());
                }
                self.select();
            }
        }
        None
    }

    /// Gives the effort.
    fn expand<'a>(&mut self, leg: &Leg, scars: impl Iterator<Item = &'a Scar>) -> u64 {
        let node = self.nodes[self.next];
        let ends: [Vec2; STEERS] =
            std::array::from_fn(|index| self.strides.end(node.at, Steer::from_index(index), &leg.drift));
        let velocities = ends.map(|end| leg_velocity(node.at, end));
        let (xs, ys) = (velocities.map(|velocity| velocity.x), velocities.map(|velocity| velocity.y));
        let mut gaps = [COMFORT; STEERS];
        let reach = self.reach + ends[Steer::STILL.index()].distance(node.at);
        let mut passes = 0;
        let looks = leg.hazards.for_each_near(node.at, reach, |threat| {
            threat.narrow(node.at, (&xs, &ys), &mut gaps);
            passes += threat.passes();
        });

        let waypoint = self.query.whim.map_or(leg.waypoint, Waypoint::whim);
        let first_child = self.children.len();
        for steer in Steer::all() {
            let (at, gap) = (ends[steer.index()], gaps[steer.index()]);
            if gap < self.query.margin + SLACK || leg.hazards.buries(at) {
                continue;
            }
            let cramp = (COMFORT - gap) / (COMFORT - self.query.margin);
            let change = if steer == node.steer { 0.0 } else { CHANGE_COST };
            let manner = change + TRAVEL_COST * at.distance(node.at) + WALL_COST * nearness_to_wall(at);
            let cost = node.cost + CRAMPED_COST * cramp * cramp + manner + waypoint.cost(at);
            self.children.push(Node { at, cost, parent: self.next as u32, steer });
        }
        for scar in scars {
            for child in &mut self.children[first_child..] {
                child.cost += SCAR_COST * (1.0 - child.at.distance(scar.at) / SCAR_REACH).max(0.0);
            }
        }
        EFFORT_PER_ROUTE + EFFORT_PER_LOOK * looks + EFFORT_PER_PASS * passes + EFFORT_PER_SOLID * leg.hazards.solids()
    }

    /// Makes the next layer from the children.
    fn select(&mut self) {
        let children = &self.children;
        let mut kept = self.grain.cheapest_in_each_square(children);
        if kept.len() > self.query.breadth.cheapest {
            let by_cost =
                |&a: &u32, &b: &u32| children[a as usize].cost.total_cmp(&children[b as usize].cost).then(a.cmp(&b));
            kept.select_nth_unstable_by(self.query.breadth.cheapest, by_cost);
            kept.truncate(self.query.breadth.cheapest);
            kept.extend(self.spread.cheapest_in_each_square(children));
        }
        // Sorted, so that the result does not hang on how the standard library selects.
        kept.sort_unstable();
        kept.dedup();
        self.layer = self.nodes.len();
        self.nodes.extend(kept.into_iter().map(|child| children[child as usize]));
        self.children.clear();
        self.depth += 1;
    }

    fn best(&self) -> Vec<Steer> {
        let cheapest = self.nodes[self.layer..].iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
        let ancestors = std::iter::successors(cheapest, |node| Some(&self.nodes[node.parent as usize]));
        let mut plan: Vec<Steer> = ancestors.take(self.depth).map(|node| node.steer).collect();
        plan.reverse();
        plan
    }
}

/// From 0 in the open to 1 at a wall and 2 in a corner, where there are fewer ways out.
fn nearness_to_wall(at: Vec2) -> f32 {
    let nearness = |room: f32| (1.0 - room / WALL_REACH).max(0.0);
    nearness(field::HALF_WIDTH - at.x.abs()) + nearness(at.y.min(field::HEIGHT - at.y))
}

/// A grid over the field. It is shifted at random, so that each search merges different routes.
#[derive(Clone, Debug)]
struct Sieve {
    per_unit: f32,
    shift: Vec2,
    columns: usize,
    /// For each square, 1 more than its place among the winners. All 0 between uses.
    squares: Vec<u32>,
}

impl Sieve {
    fn new(side: f32, random: &mut Random) -> Self {
        let count = |length: f32| (length / side) as usize + 3;
        let mut shift = || side / 2.0 + random.within(side / 2.0);
        let (shift, columns) = (Vec2::new(field::HALF_WIDTH + shift(), shift()), count(field::WIDTH));
        Self { per_unit: 1.0 / side, shift, columns, squares: vec![0; columns * count(field::HEIGHT)] }
    }

    fn square(&self, at: Vec2) -> usize {
        let place = (at + self.shift) * self.per_unit;
        (place.y as u32 * self.columns as u32 + place.x as u32) as usize
    }

    fn cheapest_in_each_square(&mut self, nodes: &[Node]) -> Vec<u32> {
        let mut winners: Vec<u32> = Vec::with_capacity(nodes.len());
        for (index, node) in (0..).zip(nodes) {
            let square = self.square(node.at);
            match self.squares[square].checked_sub(1).map(|place| &mut winners[place as usize]) {
                Some(winner) if node.cost < nodes[*winner as usize].cost => *winner = index,
                Some(_) => {}
                None => {
                    winners.push(index);
                    self.squares[square] = winners.len() as u32;
                }
            }
        }
        for &winner in &winners {
            let square = self.square(nodes[winner as usize].at);
            self.squares[square] = 0;
        }
        winners
    }
}
