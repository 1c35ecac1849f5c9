//! The search for a way through, a slice at a time: plan against what was foreseen, fly the plan, and judge it.

use std::collections::VecDeque;

use super::EFFORT_PER_SLICE;
use super::forecast::Forecast;
use super::memory;
use super::orders::{Goal, Orders, Verdict};
use super::search::{Query, Scar, Search};
use super::steer::{LEG_TICKS, Steer};
use super::tactics::Tactics;
use crate::sim::{Input, Sim};

/// What a leg costs beyond its ticks, as so many ticks more.
const LEG_OVERHEAD: u32 = 10;

#[derive(Clone)]
enum Task {
    /// Flying on, with no heed of hits, until there is enough to plan against.
    Scout(Query),
    Plan(Box<Search>, usize),
    /// Flying the plan as far as this leg.
    Prove(usize),
    Done(Verdict),
}

/// Looks for inputs that get through a run with no hit and no bomb. The same start gives the same route.
#[derive(Clone)]
pub struct Pilot {
    orders: Orders,
    goal: Goal,
    forecast: Forecast,
    tactics: Tactics,
    task: Task,
    /// What is left of the plan, from the forecast's end.
    plan: VecDeque<Steer>,
    route: Vec<Input>,
    /// The whole route's length at its best, and the part of that which is not settled.
    progress: u32,
    best_try: Vec<Input>,
    /// The run itself. Only live orders keep it at the route's end, where a hit may have to be taken.
    real: Sim,
    began: u32,
}

impl Pilot {
    pub fn new(sim: &Sim, orders: Orders) -> Self {
        let (goal, mut tactics) = (orders.goal(sim), Tactics::new(orders));
        Self {
            orders,
            goal,
            forecast: Forecast::new(sim, orders, goal),
            task: Task::Scout(tactics.opening()),
            tactics,
            plan: VecDeque::new(),
            route: Vec::new(),
            progress: 0,
            best_try: Vec::new(),
            real: sim.clone(),
            began: sim.tick(),
        }
    }

    /// The inputs that are final, from the tick after the start. When stuck, they end with the hit of the best try.
    pub fn route(&self) -> &[Input] {
        &self.route
    }

    /// How many ticks it has found a way through.
    pub fn progress(&self) -> u32 {
        self.progress.max(self.route.len() as u32)
    }

    /// `None` while there is more to think about.
    pub fn verdict(&self) -> Option<Verdict> {
        if let Task::Done(verdict) = self.task { Some(verdict) } else { None }
    }

    /// Whether a script has been stopped along the way that it has flown.
    pub fn has_met_a_fault(&self) -> bool {
        self.forecast.tip().fault_count() > 0
    }

    /// Works for a while: some tenths of a millisecond for each slice.
    pub fn think(&mut self, slices: u32) {
        for _ in 0..slices {
            if memory::is_too_large(self.forecast.tip()) {
                self.task = Task::Done(Verdict::TooLarge { tick: self.forecast.tip().tick() });
            }
            match &mut self.task {
                &mut Task::Scout(query) => self.scout(query),
                Task::Plan(search, end) => {
                    if let Some(plan) = search.advance(&self.forecast, self.tactics.scars()) {
                        let (first, end) = (search.first(), *end);
                        self.adopt(first, plan);
                        self.task = Task::Prove(end);
                    }
                }
                &mut Task::Prove(end) => self.prove(end),
                Task::Done(_) => return,
            }
        }
    }

    /// Adds a leg, and gives the effort.
    fn fly_on(&mut self) -> u64 {
        self.forecast.fly(self.plan.pop_front().unwrap_or(Steer::STILL));
        let tip = self.forecast.tip();
        if memory::is_too_large(tip) { EFFORT_PER_SLICE } else { tip.effort() * u64::from(LEG_TICKS + LEG_OVERHEAD) }
    }

    fn scout(&mut self, query: Query) {
        let mut effort = 0;
        while effort < EFFORT_PER_SLICE {
            if self.forecast.end() >= query.end || self.forecast.is_complete() {
                self.task = if query.first < self.forecast.end() {
                    Task::Plan(Box::new(Search::new(query, &self.forecast, &mut self.tactics.random)), query.end)
                } else {
                    Task::Prove(query.end)
                };
                return;
            }
            effort += self.fly_on();
        }
    }

    /// Keeps the legs that the plan agrees with, since flying them again would show the same.
    fn adopt(&mut self, first: usize, plan: Vec<Steer>) {
        let agreed =
            (first..).zip(&plan).take_while(|&(number, &steer)| self.forecast.leg(number).steer == steer).count();
        self.forecast.cut(first + agreed);
        self.plan = plan.into_iter().skip(agreed).collect();
    }

    fn prove(&mut self, end: usize) {
        let mut effort = 0;
        while effort < EFFORT_PER_SLICE {
            if let Some(number) = self.forecast.first_mishap() {
                return self.recover(number);
            }
            if self.forecast.is_complete() {
                self.forecast.settle(self.forecast.end(), &mut self.route);
                return self.finish(self.goal.is_met(self.forecast.tip()));
            }
            if self.forecast.end() >= end {
                let query = self.tactics.after_success(self.forecast.end());
                return self.go_on(query);
            }
            effort += self.fly_on();
        }
    }

    fn recover(&mut self, number: usize) {
        if number >= self.tactics.record() {
            self.best_try = self.forecast.inputs();
        }
        let scar = Scar { leg: number, at: self.forecast.leg(number).end };
        match self.tactics.after_mishap(scar, self.forecast.first()) {
            Some(query) => self.go_on(query),
            None => self.give_up(),
        }
    }

    fn go_on(&mut self, query: Query) {
        let settled = self.route.len();
        self.forecast.settle(self.tactics.floor(), &mut self.route);
        self.best_try.drain(..(self.route.len() - settled).min(self.best_try.len()));
        let unsettled = (self.tactics.record() - self.forecast.first()) as u32 * LEG_TICKS;
        self.progress = self.progress.max(self.route.len() as u32 + unsettled);
        self.catch_up();
        self.task = Task::Scout(query);
    }

    fn catch_up(&mut self) {
        if self.orders.live {
            let flown = (self.real.tick() - self.began) as usize;
            self.route[flown..].iter().for_each(|&input| self.real.step(input));
        }
    }

    fn give_up(&mut self) {
        if self.best_try.is_empty() {
            self.best_try = self.forecast.inputs();
        }
        self.route.append(&mut self.best_try);
        if !self.orders.live {
            return self.finish(false);
        }
        self.catch_up();
        self.forecast = Forecast::new(&self.real, self.orders, self.goal);
        self.tactics = Tactics::new(self.orders);
        self.plan.clear();
        self.task = Task::Scout(self.tactics.opening());
    }

    fn finish(&mut self, is_found: bool) {
        let tick = self.began + self.route.len() as u32;
        self.task = Task::Done(if is_found { Verdict::Found } else { Verdict::Stuck { tick } });
    }
}
