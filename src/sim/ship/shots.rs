//! The player's shots and bombs, and what they do to enemies.

use hecs::{Entity, Or};

use super::{Player, Rewards};
use crate::content::program::Makes;
use crate::content::{Mount, ShotLook, ShotMotion, limits};
use crate::math::homing::Target;
use crate::math::{Figure, Vec2, field};
use crate::sim::Event;
use crate::sim::actors::{Actor, Allegiance, Components, Health, Legacy, Mover, Remains, Solid, Spoils};
use crate::sim::event::Events;
use crate::sim::hits::{Hull, is_near};
use crate::sim::motion::{Body, Seek};
use crate::sim::script::{Script, Thread, Threads};
use crate::sim::stage::Flow;
use crate::sim::state::Now;
use crate::sim::things::Things;
use crate::sim::watchdog::Watchdog;

const CAPACITY: usize = 512;
/// The work of seeing that a shot is nowhere near a bullet.
const GLANCE_WORK: u32 = 8;

#[derive(Clone, Copy)]
pub struct Shot {
    pub body: Body,
    pub velocity: Vec2,
    pub look: ShotLook,
    damage: f32,
    motion: ShotMotion,
}

/// Something that stops shots.
struct Backstop {
    serial: u64,
    /// Its entity, if it can be hurt.
    victim: Option<Entity>,
    target: Target,
    figure: Figure,
    /// A circle of this radius about its position holds the figure.
    reach: f32,
}

#[derive(Default)]
pub struct Shots {
    pub flying: Vec<Shot>,
    /// Scratch, oldest first.
    backstops: Vec<Backstop>,
}

impl Shots {
    pub fn reserve(&mut self) {
        self.flying.reserve(CAPACITY);
        self.backstops.reserve(256);
    }

    pub fn advance(&mut self) {
        self.flying.iter_mut().for_each(|shot| shot.body.position += shot.velocity);
    }

    pub fn fire(&mut self, now: Now<'_>, player: &Player, events: &mut Events) {
        let (ship, born) = (&now.program.rules.ships[now.setup.ship], now.tick);
        let guns = if player.focused { &ship.focused_guns } else { &ship.guns };
        let before = self.flying.len();
        for gun in guns
            .iter()
            .filter(|gun| gun.power <= player.power && player.ticks_shooting.is_multiple_of(gun.every.into()))
        {
            let mounts =
                if gun.mount == Mount::Drones { player.drones() } else { std::slice::from_ref(&player.position) };
            for (&mount, &(offset, angle)) in
                mounts.iter().flat_map(|mount| gun.barrels.iter().map(move |barrel| (mount, barrel)))
            {
                let position = mount + Vec2::new(offset, 0.0);
                let body = Body { position, heading: 270.0 + angle, speed: gun.speed, born, ..Body::default() };
                if self.flying.len() < CAPACITY {
                    let (look, damage, motion) = (gun.look, gun.damage, gun.motion);
                    self.flying.push(Shot { body, velocity: body.velocity(), look, damage, motion });
                }
            }
        }
        if self.flying.len() > before {
            events.push(Event::Shot);
        }
    }
}

pub struct ShotPass<'a> {
    pub now: Now<'a>,
    pub player: &'a Player,
    pub flow: &'a Flow,
    pub shots: &'a mut Shots,
    pub things: &'a mut Things,
    pub rewards: &'a mut Rewards,
    pub threads: &'a mut Threads,
    pub events: &'a mut Events,
    pub watchdog: &'a mut Watchdog,
}

impl ShotPass<'_> {
    /// An enemy cannot be hurt before it shows.
    fn list_backstops(&mut self) {
        let (program, backstops) = (self.now.program, &mut self.shots.backstops);
        backstops.clear();
        for (entity, actor, Mover { body, velocity, .. }, substance) in
            self.things.actors.world.query_mut::<(Entity, &Actor, &Mover, Or<&Health, &Solid>)>()
        {
            let (health, solid) = substance.split();
            let can_be_hurt =
                health.is_some_and(|health| health.left > 0.0) && !field::is_outside(body.position, body.radius / 2.0);
            if !actor.is_gone && (can_be_hurt || solid.is_some()) {
                backstops.push(Backstop {
                    serial: actor.serial,
                    victim: can_be_hurt.then_some(entity),
                    target: Target { position: body.position, velocity: *velocity },
                    figure: actor.hull.of_actor(body, program),
                    reach: body.radius + actor.hull.extent(program),
                });
            }
        }
        backstops.sort_unstable_by_key(|backstop| backstop.serial);
    }

    /// Shots home on the nearest enemy, the older on a tie.
    pub fn steer(&mut self) {
        if self.shots.flying.iter().all(|shot| shot.motion == ShotMotion::Straight) {
            return;
        }
        self.list_backstops();
        for shot in &mut self.shots.flying {
            let (ShotMotion::Seek(rate) | ShotMotion::Intercept(rate)) = shot.motion else { continue };
            let Body { position, heading, speed, .. } = shot.body;
            let distance = |target: &Target| (target.position - position).dot(target.position - position);
            let enemies = self.shots.backstops.iter().filter(|it| it.victim.is_some()).map(|it| it.target);
            if let Some(nearest) = enemies.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                let seek = Seek { leads: matches!(shot.motion, ShotMotion::Intercept(_)), rate, ease: 1.0 };
                shot.body.heading = seek.turn(position, heading, speed, nearest);
                shot.velocity = shot.body.velocity();
            }
        }
    }

    /// Has the shots and the bomb do their damage, and destroys what has no health left.
    pub fn land(&mut self) {
        if !self.shots.flying.is_empty() {
            self.land_shots();
        }
        self.blast();
        if std::mem::take(&mut self.things.actors.pending.deaths) {
            self.destroy_the_dead();
        }
    }

    fn land_shots(&mut self) {
        self.list_backstops();
        let (mut flying, bullets) = (std::mem::take(&mut self.shots.flying), &mut self.things.bullets);
        let mut shootable = std::mem::take(&mut bullets.queue);
        shootable.clear();
        shootable.extend(bullets.healths.slots.iter().map(|slot| (bullets.label(slot).serial, slot)));
        shootable.sort_unstable();
        let (tuning, tick) = (&self.now.program.rules.tuning.shots, self.now.tick);
        flying.retain(|shot| {
            let has_landed =
                self.land_on_actor(shot, tuning.radius) || self.land_on_bullet(shot, tuning.radius, &shootable);
            if has_landed {
                self.events.push(Event::ShotHit { at: shot.body.position });
            }
            !has_landed && !field::is_outside(shot.body.position, 16.0) && shot.body.age(tick) < tuning.lifetime.into()
        });
        (self.shots.flying, self.things.bullets.queue) = (flying, shootable);
    }

    fn land_on_actor(&mut self, shot: &Shot, radius: f32) -> bool {
        let end = shot.body.position;
        let is_hit = |backstop: &&Backstop| {
            let (start, gap) = (end - shot.velocity + backstop.target.velocity, end - backstop.target.position);
            let reach = backstop.reach + radius + (end.x - start.x).abs() + (end.y - start.y).abs();
            gap.dot(gap) < reach * reach && backstop.figure.gap(start, end) < radius
        };
        // An enemy that stands on a rock is hit before the rock is.
        let victim = self.shots.backstops.iter().filter(is_hit).map(|it| it.victim).min_by_key(Option::is_none);
        victim.flatten().inspect(|&victim| self.hurt(victim, shot.damage));
        victim.is_some()
    }

    fn land_on_bullet(&mut self, shot: &Shot, radius: f32, shootable: &[(u64, usize)]) -> bool {
        let (Now { program, tick, .. }, bullets, end) = (self.now, &mut self.things.bullets, shot.body.position);
        let Some(&(_, oldest)) = shootable.first() else { return false };
        let (span, mut work) = (program.volleys[bullets.label(oldest).volley as usize].span, 0);
        if let Err(fault) = self.watchdog.charge(GLANCE_WORK * shootable.len() as u32, span) {
            self.watchdog.report(fault);
            return false;
        }
        let is_hit = |&slot: &usize| {
            let (hull, velocity) = (bullets.shown_hull(slot), bullets.velocity(slot) - shot.velocity);
            let reach = radius + bullets.radius(slot) + hull.extent(program) + 1.0;
            if !is_near(end - bullets.position(slot), velocity, reach) || !bullets.active.contains(slot) {
                return false;
            }
            work += i64::from(hull.test_work(program));
            let touches = |figure: Figure| figure.gap(end - shot.velocity + bullets.velocity(slot), end) < radius;
            match (hull, bullets.ground(slot, hull, 0.0)) {
                (Hull::Segment(_), Some(ground)) => ground.figures(bullets.radius(slot)).any(touches),
                _ => touches(hull.of_bullet(&bullets.body(slot), tick, program)),
            }
        };
        let slot = shootable.iter().map(|&(_, slot)| slot).find(is_hit);
        self.watchdog.work_left -= work;
        let Some(slot) = slot else { return false };
        bullets.healths.values[slot].left -= shot.damage;
        if bullets.healths.values[slot].left <= 0.0 {
            self.events.cancel(bullets, slot);
            self.rewards.tally.earn(program.rules.scoring.cancelled_bullet.into());
            bullets.remove(slot);
            self.leave_remains_of_bullet(slot);
        }
        true
    }

    fn leave_remains_of_bullet(&mut self, slot: usize) {
        let (program, bullets) = (self.now.program, &mut self.things.bullets);
        if let (Some(&legacy), Makes::Bullets(kind)) =
            (bullets.legacies.get(slot), program.volleys[bullets.label(slot).volley as usize].makes)
            && self.things.actors.len() < limits::ACTORS
        {
            bullets.legacies.slots.remove(slot);
            let (body, allegiance) =
                (bullets.body(slot), if self.flow.fight.is_some() { Allegiance::Phase } else { Allegiance::Stage });
            self.leave_remains(Actor { allegiance, ..Actor::default() }, body, program.bullets[kind].on_death, legacy);
        }
    }

    fn hurt(&mut self, victim: Entity, damage: f32) {
        self.things.actors.pending.deaths = true;
        let health = self.things.actors.at::<&mut Health>(victim);
        (health.left, health.last_hurt) = (health.left - damage, self.now.tick);
    }

    fn blast(&mut self) {
        let rules = &self.now.program.rules;
        let ship = &rules.ships[self.now.setup.ship];
        let Some(area) = self.player.bomb_area(ship) else { return };
        self.rewards.cancel_bullets(
            self.now,
            &mut self.things.bullets,
            Some(&area),
            rules.scoring.cancelled_bullet,
            self.events,
        );
        self.list_backstops();
        for index in 0..self.shots.backstops.len() {
            let Backstop { victim, target: Target { position, .. }, reach, .. } = self.shots.backstops[index];
            victim
                .filter(|_| area.gap(position, position) < reach)
                .inspect(|&victim| self.hurt(victim, ship.bomb.damage));
        }
    }

    fn destroy_the_dead(&mut self) {
        let mut dead = std::mem::take(&mut self.things.actors.queue);
        dead.clear();
        for (entity, actor, health, _) in self.things.actors.world.query_mut::<(Entity, &Actor, &Health, &Spoils)>() {
            if health.left <= 0.0 && !actor.is_gone {
                dead.push((actor.serial, entity));
            }
        }
        dead.sort_unstable();
        self.things.actors.pending.departures |= !dead.is_empty();
        for &(_, entity) in &dead {
            let (actor, mover, spoils) = self.things.actors.at::<(&mut Actor, &Mover, &mut Spoils)>(entity);
            actor.is_gone = true;
            let (kind, legacy) = (&self.now.program.actors[spoils.kind], std::mem::take(&mut spoils.legacy));
            let (Actor { allegiance, holds_fire, .. }, body) = (*actor, mover.body);
            self.events.push(Event::Kill { at: body.position, radius: body.radius });
            self.rewards.tally.earn(spoils.score.into());
            self.rewards.drop_items(self.now, &kind.drops, body.position);
            self.leave_remains(Actor { allegiance, holds_fire, ..Actor::default() }, body, kind.on_death, legacy);
        }
        self.things.actors.queue = dead;
    }

    /// An invisible emitter runs the `on_death` steps, from the next tick.
    fn leave_remains(&mut self, actor: Actor, body: Body, on_death: Option<usize>, legacy: Legacy) {
        let entry = on_death.and_then(|routine| self.now.program.routines[routine].entry);
        let Some(root) = entry.and_then(|entry| self.threads.start(Thread::new(entry, legacy.frame, legacy.mirror)))
        else {
            return self.threads.free_frame(legacy.frame);
        };
        let (serial, born) = (self.things.next_serial(), self.now.tick + 1);
        self.things.actors.add(&Components {
            actor: Actor { serial, ..actor },
            mover: Mover { body: Body { speed: 0.0, drift: Vec2::ZERO, born, ..body }, ..Mover::default() },
            script: Some(Script { root, wake: 0, random: legacy.random, shooter: None }),
            remains: Some(Remains),
            ..Components::default()
        });
    }
}
