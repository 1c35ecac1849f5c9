//! A boss fight: the entrance, each attack on an emitter of its own, and the rests between them.
//!
//! Every attack starts with its emitter where a pattern's does, and the boss follows the emitter.

use hecs::Entity;

use super::{Flow, Opening, StagePass, Status};
use crate::content::MarkKind;
use crate::content::program::Phase;
use crate::math::{Ease, Random, Vec2};
use crate::sim::actors::{Actor, Actors, Allegiance, Health, Mover, Spoils};
use crate::sim::motion::{Anchor, Edge, Tween};
use crate::sim::script::Threads;
use crate::sim::setup::EMITTER_START;
use crate::sim::state::Now;
use crate::sim::things::Handle;
use crate::sim::{Event, TICKS_PER_SECOND};

const ENTRY_POINT: Vec2 = Vec2::new(0.0, -60.0);
/// The damage being dealt is averaged over about this many ticks.
const PACE_TICKS: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Fight {
    pub boss: usize,
    /// The serial of its actor.
    pub actor: u64,
    /// The attack in progress, or the next.
    pub phase: usize,
    /// The tick on which the attack or the rest began, and its last.
    pub began: u32,
    pub ends: u32,
    pub attack: Option<Attack>,
    /// Whether the stage's script has yet to find which phase, from that one on, is not skipped.
    pub is_undecided: bool,
}

#[derive(Clone, Copy)]
pub struct Attack {
    emitter: u64,
    /// With no hit and no bomb so far.
    is_clean: bool,
    /// The boss's health on the tick before, and the damage that it has lately taken in a tick.
    health: f32,
    pace: f32,
}

impl Fight {
    /// Makes a boss of an actor that has just been spawned.
    pub fn begin(
        now: Now<'_>,
        (boss, phase): (usize, usize),
        entity: Entity,
        actors: &mut Actors,
        threads: &mut Threads,
    ) -> Self {
        let (actor, mover, spoils) = actors.at::<(&mut Actor, &mut Mover, Option<&Spoils>)>(entity);
        (actor.allegiance, actor.edge, actor.holds_fire) = (Allegiance::Boss, Edge::Ignore, false);
        mover.body.position = ENTRY_POINT;
        spoils.inspect(|spoils| threads.free_frame(spoils.legacy.frame));
        let (practised, tuning) = (practised_attack(now), &now.program.rules.tuning.bosses);
        let fight = Self { boss, actor: actor.serial, phase, began: 0, ends: 0, attack: None, is_undecided: false };
        actors.set::<Spoils>(entity, None);
        fight.rest(
            now.tick,
            if practised.is_some() { tuning.practice_entrance } else { tuning.entrance },
            entity,
            actors,
        )
    }

    fn rest(self, tick: u32, ticks: u16, boss: Entity, actors: &mut Actors) -> Self {
        let mover = actors.at::<&mut Mover>(boss);
        let Vec2 { x, y } = mover.body.position;
        mover.glides = [(x, EMITTER_START.x), (y, EMITTER_START.y)]
            .map(|(from, to)| Some(Tween::new(from, to, tick, ticks.into(), Ease::Out)));
        actors.set::<Anchor>(boss, None);
        actors.set(boss, Some(Health::default()));
        Self { began: tick, ends: tick + u32::from(ticks), attack: None, ..self }
    }

    /// What ending the attack now would earn. It falls by half over the time limit, unless that must be lasted out.
    pub fn bonus(&self, now: Now<'_>) -> Option<u64> {
        self.attack.filter(|attack| attack.is_clean)?;
        let phase = Some(&now.program.bosses[self.boss].phases[self.phase]).filter(|phase| phase.is_named)?;
        let (full, limit) = (phase.bonus.at(now.setup.difficulty) as u64, u64::from(self.ends - self.began).max(1));
        let spent = if phase.health.is_some() { u64::from(now.tick - self.began) } else { 0 };
        Some((full - full * spent.min(limit) / (2 * limit)) / 10 * 10)
    }
}

/// The phase that the run is practice of.
pub fn practised_attack(now: Now<'_>) -> Option<usize> {
    let mark = &now.program.levels[now.setup.level].marks[now.setup.mark?];
    (mark.kind == MarkKind::Attack).then_some(mark.phase)
}

impl Flow {
    /// The serial of the emitter that runs a boss's attack.
    pub fn attack_emitter(&self) -> Option<u64> {
        Some(self.fight?.attack?.emitter)
    }

    pub fn forfeit_bonus(&mut self) {
        if let Some(Fight { attack: Some(attack), .. }) = &mut self.fight {
            attack.is_clean = false;
        }
    }

    /// The share of the present attack's health that is left, or 1.
    pub fn attack_health(&self, actors: &mut Actors) -> f32 {
        self.fight.and_then(|fight| actors.find::<&Health>(fight.actor)).map_or(1.0, Health::share)
    }
}

impl<'p> StagePass<'_, 'p> {
    pub fn advance_fight(&mut self) -> Option<Opening<'p>> {
        self.rewards.tally.value_grazes(1.0);
        let fight = self.flow.fight?;
        let boss = self.things.actors.find::<(Entity, &Health)>(fight.actor).map(|(boss, health)| (boss, health.left));
        let (Some((boss, health)), Some(phase)) = (boss, self.program.bosses[fight.boss].phases.get(fight.phase))
        else {
            // Its last phases have been skipped, so it is beaten.
            if let Some((boss, _)) = boss.filter(|_| fight.phase > 0) {
                self.events.push(Event::BossDown { at: self.things.actors.at::<&Mover>(boss).body.position });
            }
            self.end_fight();
            return None;
        };
        let (ticks_left, is_beaten) =
            (fight.ends.saturating_sub(self.now.tick), phase.health.is_some() && health <= 0.0);
        if phase.health.is_some() {
            self.follow_pace(health);
        }
        if let (Some(left), Some(clock), Some(_)) = (&mut self.rewards.tally.clock, self.now.setup.clock, fight.attack)
        {
            *left = left.saturating_add(if is_beaten { clock.win } else { 0 }).saturating_sub(1);
        }
        let is_counted =
            ticks_left % TICKS_PER_SECOND == 0 && ticks_left <= self.program.rules.tuning.bosses.countdown.into();
        match fight.attack {
            None if ticks_left == 0 => return Some(self.begin_attack(fight, boss, phase)),
            Some(_) if is_beaten || ticks_left == 0 => {
                self.rewards.tally.award(u64::from(ticks_left) * u64::from(self.program.rules.scoring.tick_left));
                self.end_attack(fight, boss, is_beaten || phase.health.is_none())
            }
            Some(_) if is_counted => {
                self.events.push(Event::Countdown { seconds: (ticks_left / TICKS_PER_SECOND) as u8 })
            }
            _ => {}
        }
        None
    }

    /// Grazes are worth what is being dealt to the boss, so drawing an attack out adds nothing to what it can give.
    fn follow_pace(&mut self, health: f32) {
        let usual = self.program.rules.scoring.boss_damage;
        if let Some(Fight { attack: Some(attack), .. }) = self.flow.fight.as_mut().filter(|_| usual > 0.0) {
            attack.pace += (std::mem::replace(&mut attack.health, health) - health - attack.pace) / PACE_TICKS;
            self.rewards.tally.value_grazes(attack.pace / usual);
        }
    }

    fn begin_attack(&mut self, fight: Fight, boss: Entity, phase: &'p Phase) -> Opening<'p> {
        let (Now { setup, tick, .. }, (serial, emitter)) =
            (self.now, self.add_emitter(EMITTER_START, Allegiance::Phase));
        let full = phase.health.map_or(0.0, |health| health.at(setup.difficulty) as f32);
        self.things.actors.set(boss, Some(Anchor { to: Handle::Actor(serial), is_fatal: false }));
        self.things.actors.set(boss, Some(Health::new(full)));
        let attack = Some(Attack { emitter: serial, is_clean: self.player.is_present(), health: full, pace: 0.0 });
        self.flow.fight =
            Some(Fight { began: tick, ends: tick + phase.time.at(setup.difficulty) as u32, attack, ..fight });
        self.rewards.tally.attacks_met += u32::from(phase.is_named);
        self.events.push(Event::PhaseStart);
        Opening { emitter, start: &phase.attack, random: Random::named(setup.seed, &phase.id), mark: None }
    }

    fn end_attack(&mut self, fight: Fight, boss: Entity, is_won: bool) {
        let phases = &self.program.bosses[fight.boss].phases;
        let at = self.things.actors.at::<&Mover>(boss).body.position;
        let bonus = fight.bonus(self.now).filter(|_| is_won && self.now.setup.ghost.is_none());
        self.rewards.tally.award(bonus.unwrap_or(0));
        self.rewards.tally.attacks_mastered += u32::from(bonus.is_some());
        self.events.push(Event::PhaseEnd { at, bonus });
        self.flow.cues.last_attack = Some((fight, self.now.tick, at));
        self.things.actors.remove_where(|actor| actor.allegiance == Allegiance::Phase);
        self.cancel_bullets();
        self.conditions.lift(self.now.tick, false);
        self.rewards.drop_items(self.now, &phases[fight.phase].drops, at);
        if practised_attack(self.now).is_some() {
            self.flow.status = Status::Finished;
            self.things.actors.remove_where(|_| true);
            self.end_fight();
        } else if fight.phase + 1 == phases.len() {
            self.events.push(Event::BossDown { at });
            self.end_fight();
        } else {
            let (next, ticks) = (
                Fight { phase: fight.phase + 1, is_undecided: phases[fight.phase + 1].when.is_some(), ..fight },
                self.program.rules.tuning.bosses.rest,
            );
            self.flow.fight = Some(next.rest(self.now.tick, ticks, boss, &mut self.things.actors));
        }
    }

    fn end_fight(&mut self) {
        self.things.actors.remove_where(|actor| actor.allegiance != Allegiance::Stage);
        self.flow.fight = None;
    }
}
