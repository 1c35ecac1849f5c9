//! Runs scripts, oldest owner first, within a budget of steps for the tick.

mod changes;
mod conditions;
mod lingering;
mod making;
mod runner;
mod steps;
mod threads;
mod volleys;

use hecs::{Entity, Satisfies};

pub use runner::Runner;
pub use threads::{Frame, Script, Thread, Threads};

use super::actors::{Actor, Health, Mover, Remains};
use super::stage::Opening;
use super::things::Place;
use crate::content::limits;
use crate::content::program::{Name, Op};
use crate::math::Vectors;
use lingering::linger;
use runner::Owner;
use threads::{LISTENING, NONE};

/// What each script may still do after another has spent the tick's budget, so that only the culprit is stopped.
const STEPS_IN_RESERVE: i64 = 64;
/// The same of its work, for each of the many bullets and each of the few actors.
const BULLET_WORK_IN_RESERVE: i64 = 250;
const ACTOR_WORK_IN_RESERVE: i64 = 5000;

/// When a bullet does more than linger, so many are taken to be alike.
const BUSY_NEIGHBOURS: usize = 8;

/// Signals take a tick to arrive, so that who hears one never depends on who ran first.
#[derive(Default)]
struct Signals {
    /// Each name and the tag that it is for.
    sent: Vec<(Name, Option<Name>)>,
    /// Sorted.
    heard: Vec<(Name, Option<Name>)>,
}

/// All that running scripts hold.
pub struct Scripts {
    pub threads: Threads,
    signals: Signals,
    /// Scratch: the serial and slot of each bullet that wakes.
    waking: Vec<(u64, usize)>,
}

impl Scripts {
    pub fn new(pool_capacity: usize) -> Self {
        Self { threads: Threads::new(pool_capacity), signals: Signals::default(), waking: Vec::new() }
    }

    pub fn reserve(&mut self, pool_capacity: usize) {
        self.threads.reserve();
        self.signals.sent.reserve(64);
        self.signals.heard.reserve(64);
        self.waking.reserve(pool_capacity.min(threads::RESERVED));
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.threads.copy_from(&source.threads);
        self.signals.sent.clone_from(&source.signals.sent);
    }
}

impl Signals {
    fn send(&mut self, name: Name, to: Option<Name>) {
        if let Err(place) = self.sent.binary_search(&(name, to)) {
            self.sent.insert(place, (name, to));
        }
    }

    fn reaches(&self, name: Name, tag: Option<Name>) -> bool {
        [None, tag].iter().any(|&to| self.heard.binary_search(&(name, to)).is_ok())
    }
}

impl Runner<'_> {
    pub fn run_all(&mut self) {
        self.watchdog.refill(self.now.setup.capacity);
        let Signals { sent, heard } = &mut self.scripts.signals;
        std::mem::swap(sent, heard);
        sent.clear();
        let due = heard.is_empty().then_some(self.now.tick);
        self.turn.horizon = due.unwrap_or(LISTENING);

        if due.is_none() {
            self.keep_signals_for_frozen();
        }
        let mut bullets = std::mem::take(&mut self.scripts.waking);
        self.things.bullets.list_waking(due, &mut bullets);
        bullets.sort_unstable();
        let (mut actors, oldest_new) = (std::mem::take(&mut self.things.actors.queue), self.things.actors.len());
        actors.clear();
        let mut onlooker = None;
        for (entity, actor, script) in self.things.actors.world.query_mut::<(Entity, &Actor, &Script)>() {
            if script.wake <= self.turn.horizon {
                actors.push((actor.serial, entity));
                // That op follows `Boss` at once, so a thread that stands at it is in no other wait.
                let Thread { op, child, .. } = self.scripts.threads[script.root];
                if child == NONE && matches!(self.now.program.ops[op as usize], Op::AwaitBoss) {
                    onlooker = Some(entity);
                }
            }
        }
        actors.sort_unstable();

        let mut waking = bullets.as_slice();
        for &(serial, entity) in &actors {
            let (older, younger) = waking.split_at(waking.partition_point(|&(bullet, _)| bullet < serial));
            self.run_bullets(older);
            if onlooker != Some(entity) || !self.looks_on() {
                self.run_actor(entity);
            }
            waking = younger;
        }
        self.run_bullets(waking);
        // Actors spawned on the way join the end of the roster, and run on this same tick.
        for index in oldest_new.. {
            let Some(&(_, entity)) = self.things.actors.roster().get(index) else { break };
            self.run_actor(entity);
        }
        (self.scripts.waking, self.things.actors.queue) = (bullets, actors);
    }

    /// Takes the turn of a script that is waiting for a fight to end, if it can only go on waiting.
    fn looks_on(&mut self) -> bool {
        let goes_on =
            self.flow.fight.is_some_and(|fight| !fight.is_undecided) && !self.things.actors.pending.departures;
        goes_on && {
            self.watchdog.assure(STEPS_IN_RESERVE, ACTOR_WORK_IN_RESERVE);
            self.watchdog.afford(1, 0).is_some()
        }
    }

    fn run_bullets(&mut self, mut waking: &[(u64, usize)]) {
        // Tests compare with a run that has no vectors, so there every turn is taken in full.
        if self.now.setup.vectors == Vectors::None {
            return waking.iter().for_each(|&(_, slot)| self.run_bullet(slot));
        }
        while !waking.is_empty() {
            let (bullets, threads) = (&mut self.things.bullets, &mut self.scripts.threads);
            let (idle, rest) =
                waking.split_at(linger(waking, self.now.program, bullets, self.around, threads, self.watchdog));
            idle.iter().for_each(|&(_, slot)| bullets.stay_awake(slot));
            let (busy, rest) = rest.split_at(rest.len().min(if idle.is_empty() { BUSY_NEIGHBOURS } else { 1 }));
            busy.iter().for_each(|&(_, slot)| self.run_bullet(slot));
            waking = rest;
        }
    }

    #[inline]
    fn run_bullet(&mut self, slot: usize) {
        if self.things.bullets.active.contains(slot) {
            let script = self.things.bullets.scripts.values[slot];
            self.turn.owner = self.bullet_owner(slot, &script);
            let script = self.run(script, BULLET_WORK_IN_RESERVE);
            self.things.bullets.set_script(slot, script);
        }
    }

    fn run_actor(&mut self, entity: Entity) {
        let (actor, mover, script, health) =
            self.things.actors.at::<(&Actor, &Mover, Option<&Script>, Option<&Health>)>(entity);
        let Some(&script) = script.filter(|_| !actor.is_gone) else { return };
        self.turn.owner = Owner::actor(entity, actor, mover.body, &script);
        let (own, actors) = (health.map(Health::share), &mut self.things.actors);
        // Within this pass the attack's health changes only if its boss comes or goes.
        let is_known = self.now.setup.drain.is_some() || !actors.pending.departures;
        self.turn.owner.wear.health =
            own.unwrap_or_else(|| if is_known { self.around.attack_health } else { self.flow.attack_health(actors) });
        let script = self.run(script, ACTOR_WORK_IN_RESERVE);
        self.things.actors.set(entity, script);
        if script.is_none() && self.things.actors.at::<Satisfies<&Remains>>(entity) {
            self.things.remove(Place::Entity(entity));
        }
    }

    /// Gives the script back unless it has ended.
    #[inline]
    fn run(&mut self, script: Script, work_in_reserve: i64) -> Option<Script> {
        self.watchdog.assure(STEPS_IN_RESERVE, work_in_reserve);
        let wake = self.run_root(script.root);
        if wake.is_none() {
            self.scripts.threads.end(script.root);
        }
        wake.map(|wake| Script { wake, random: self.turn.owner.random, ..script })
    }

    /// Starts a script on an emitter, to run from the next pass of scripts.
    pub fn open(&mut self, &Opening { emitter, start, random, mark }: &Opening<'_>) {
        self.watchdog.work_left = self.watchdog.work_left.max(limits::WORK as i64 / 100);
        self.watchdog.refill(self.now.setup.capacity);
        let (actor, mover) = self.things.actors.at::<(&Actor, &Mover)>(emitter);
        self.turn.owner = Owner::actor(emitter, actor, mover.body, &Script { random, ..Script::default() });
        match self.begin(start, mark) {
            Ok(root) => {
                let random = self.turn.owner.random;
                self.things.actors.set(emitter, root.map(|root| Script { root, random, wake: 0, shooter: None }));
            }
            Err(fault) => self.stop(fault),
        }
    }
}
