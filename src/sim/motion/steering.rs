//! The pass in which every bullet and actor decides its move for the tick.

use hecs::Entity;

use super::{Anchor, Context, Motion, fall};
use crate::math::Vec2;
use crate::sim::actors::{Actor, Health, Mover};
use crate::sim::senses::{Surroundings, Wear};
use crate::sim::state::Now;
use crate::sim::things::Things;
use crate::sim::watchdog::Watchdog;

pub struct SteeringPass<'a> {
    pub now: Now<'a>,
    pub things: &'a mut Things,
    pub around: &'a Surroundings,
    pub watchdog: &'a mut Watchdog,
    /// The emitter of a boss's attack.
    pub leader: Option<u64>,
}

impl SteeringPass<'_> {
    pub fn steer_all(&mut self) {
        self.watchdog.refill(self.now.setup.capacity);
        self.steer_actors();
        let (Things { bullets, actors, .. }, around) = (&mut *self.things, self.around);
        bullets.steer(&mut Context {
            program: self.now.program,
            around,
            serial: 0,
            wear: Wear::default(),
            watchdog: self.watchdog,
        });
        bullets.follow_anchors(actors);
    }

    /// Those that hang from something, or that count against the tick's budget, go oldest first: an anchor is older
    /// than what hangs from it. The exception is a boss, which follows the younger emitter of its attack.
    fn steer_actors(&mut self) {
        let mut ordered = std::mem::take(&mut self.things.actors.followers);
        ordered.clear();
        let (program, around) = (self.now.program, self.around);
        let actors = self.things.actors.world.query_mut::<(Entity, &Actor, &mut Mover, Option<&Anchor>)>();
        for (entity, &Actor { serial, .. }, mover, anchor) in actors {
            if anchor.is_some() || matches!(mover.motion, Motion::Path(_) | Motion::Avoid(_)) {
                ordered.push((if Some(serial) == self.leader { 0 } else { serial }, entity, anchor.copied()));
            } else {
                steer(mover, &mut Context { program, around, serial, wear: Wear::default(), watchdog: self.watchdog });
            }
        }
        ordered.sort_unstable_by_key(|&(turn, ..)| turn);
        ordered.iter().for_each(|&(_, entity, anchor)| self.steer_in_order(entity, anchor));
        self.things.actors.followers = ordered;
    }

    fn steer_in_order(&mut self, entity: Entity, anchor: Option<Anchor>) {
        let pull = anchor.and_then(|anchor| self.things.locate(anchor.to)).map(|anchor| anchor.velocity);
        let lost = anchor.filter(|_| pull.is_none());
        let (actor, mover, health) = self.things.actors.at::<(&mut Actor, &mut Mover, Option<&Health>)>(entity);
        actor.is_gone |= lost.is_some_and(|anchor| anchor.is_fatal);
        if let (Some(_), Motion::Orbit(_)) = (lost, &mover.motion) {
            mover.motion = Motion::Straight;
        }
        let (program, around, serial) = (self.now.program, self.around, actor.serial);
        let wear = Wear { health: around.health_of(health, program), is_grazed: false, bounces: actor.edge.turns() };
        steer(mover, &mut Context { program, around, serial, wear, watchdog: self.watchdog });
        mover.velocity += pull.unwrap_or_default();
        if lost.is_some() {
            self.things.actors.set::<Anchor>(entity, None);
        }
    }
}

#[inline]
fn steer(mover: &mut Mover, context: &mut Context<'_>) {
    let Mover { body, velocity, gravity, glides, motion, .. } = mover;
    body.drift.y = fall(body.drift.y, *gravity);
    *velocity =
        if matches!(motion, Motion::Straight) && body.is_still() { Vec2::ZERO } else { motion.steer(body, context) };
    let arrival = context.around.tick + 1;
    for (glide, (velocity, position)) in
        glides.iter_mut().zip([(&mut velocity.x, body.position.x), (&mut velocity.y, body.position.y)])
    {
        if let Some(tween) = *glide {
            *velocity = tween.at(arrival) - position;
            glide.take_if(|_| tween.is_over(arrival));
        }
    }
}
