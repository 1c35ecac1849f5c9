//! Tests a tick's hazards against places where the player is not, by the very tests that it would meet there.

use super::{HitPass, Hull};
use crate::math::{Figure, Vec2, angle, field};
use crate::sim::actors::{Tangible, contact};
use crate::sim::motion::{Edge, overshoot};
use crate::sim::ship::{EDGE_MARGIN, HIT_RADIUS};

/// Covers rounding.
const SLACK: f32 = 0.25;

/// Ghosts that stand all over the field, and take no part in the run.
pub trait Bystanders {
    /// `carry` says where this tick leaves a ghost that began it at a place.
    fn carry(&mut self, is_pushed: bool, carry: &dyn Fn(Vec2) -> Vec2);
    fn meet(&mut self, danger: Danger<'_>);
}

/// A bullet, an actor or a piece of a laser, on the tick that is being stepped.
pub struct Danger<'a> {
    /// The `Fire` or `Spawn` that made it.
    pub volley: u32,
    /// It hits no still ship whose centre is farther than `reach` from the line between these.
    pub from: Vec2,
    pub to: Vec2,
    pub reach: f32,
    /// Whether it hits a ship that has moved from one place to another.
    pub hits: &'a mut dyn FnMut(Vec2, Vec2) -> bool,
}

impl HitPass<'_> {
    pub fn list_dangers(&mut self, bystanders: &mut dyn Bystanders) {
        let (program, mut next) = (self.now.program, 0);
        while let Some(slot) = self.things.bullets.active.first_from(next) {
            next = slot + 1;
            if self.things.bullets.warning(slot).is_none() {
                self.list_bullet(slot, bystanders);
            }
        }
        for tangible @ (actor, mover, _) in self.things.actors.world.query_mut::<Tangible<'_>>() {
            let (volley, body, velocity) = (actor.volley, &mover.body, mover.velocity);
            let (figure, reach) = (contact(tangible, program), body.radius + actor.hull.extent(program));
            let hits = &mut |start, end| !actor.is_gone && figure.gap(start + velocity, end) < HIT_RADIUS;
            let (from, to) = (body.position - velocity, body.position);
            bystanders.meet(Danger { volley, from, to, reach: reach + HIT_RADIUS + SLACK, hits });
        }
    }

    fn list_bullet(&mut self, slot: usize, bystanders: &mut dyn Bystanders) {
        let (bullets, program) = (&self.things.bullets, self.now.program);
        let (volley, head, velocity) = (bullets.label(slot).volley, bullets.position(slot), bullets.velocity(slot));
        let (outline, radius) = (bullets.outline(slot).copied(), bullets.radius(slot));
        let mut offer = |pass: &mut Self, from: Vec2, to: Vec2, more: f32| {
            let hits = &mut |start, end| pass.gap_along(slot, start, end) < HIT_RADIUS;
            bystanders.meet(Danger { volley, from, to, reach: radius + more + HIT_RADIUS + SLACK, hits });
        };
        let Some(outline) = outline else { return offer(self, head - velocity, head, 0.0) };
        let (beyond, speed) = (overshoot(head), velocity.length());
        match outline.hull {
            // A bounce takes it back by as far as it has overshot.
            Hull::Circle if matches!(outline.edge, Edge::Bounce { .. }) => {
                offer(self, head - velocity, head, 2.0 * (beyond.x + beyond.y));
            }
            _ if beyond.x.max(beyond.y) > EDGE_MARGIN && !matches!(outline.edge, Edge::Remove | Edge::Ignore) => {
                offer(self, Vec2::ZERO, Vec2::ZERO, 2.0 * field::HEIGHT);
            }
            Hull::Trail(_) | Hull::Segment(_) => {
                let Some(ground) = bullets.ground(slot, outline.hull, speed) else { return };
                ground.legs().for_each(|(from, to)| offer(self, from, to, 0.0));
            }
            hull @ (Hull::Beam(_) | Hull::Capsule(_) | Hull::Rod(_)) => {
                let body = bullets.body(slot);
                let swept =
                    angle::turn(bullets.last_heading(slot), body.heading).abs().to_radians() * hull.extent(program);
                if let Figure::Capsule { from, to, .. } = hull.of_bullet(&body, self.now.tick, program) {
                    offer(self, from, to, speed + swept);
                }
            }
            hull => offer(self, head - velocity, head, hull.extent(program)),
        }
    }

    fn gap_along(&mut self, slot: usize, start: Vec2, end: Vec2) -> f32 {
        let mut player = *self.player;
        (player.previous, player.position) = (start, end);
        let (now, reach) = (self.now, player.reach(self.now));
        let (things, tally, events, watchdog) =
            (&mut *self.things, &mut *self.tally, &mut *self.events, &mut *self.watchdog);
        HitPass { now, player: &player, things, tally, events, watchdog }.gap_to_bullet(slot, reach)
    }
}
