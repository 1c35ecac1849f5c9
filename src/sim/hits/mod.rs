//! Tests the player against bullets and actors, along the paths that both took over the tick.

mod bystanders;
mod hull;
mod trail;

pub use bystanders::{Bystanders, Danger};
pub use hull::Hull;
pub use trail::Trail;

use super::Event;
use super::actors::{Tangible, contact};
use super::bullets::Outline;
use super::event::Events;
use super::motion::{Body, overshoot};
use super::ship::{EDGE_MARGIN, HIT_RADIUS, Player, Tally};
use super::state::Now;
use super::things::Things;
use super::view::Culprit;
use super::watchdog::Watchdog;
use crate::math::{Figure, Vec2, angle, closest_approach};

/// A turning hull is tested at angles no further apart than this many units at the player, up to a number of times.
const SWEEP_STEP: f32 = 2.0;
const MOST_SWEEP_STEPS: f32 = 64.0;
/// The gap to what is too far away to graze.
const FAR: f32 = f32::MAX;

pub struct HitPass<'a> {
    pub now: Now<'a>,
    pub player: &'a Player,
    pub things: &'a mut Things,
    pub tally: &'a mut Tally,
    pub events: &'a mut Events,
    pub watchdog: &'a mut Watchdog,
}

impl HitPass<'_> {
    /// Counts grazes. Gives the least gap from the player's centre to anything tested, and what hit it.
    pub fn test_player(&mut self) -> (f32, Option<Culprit>) {
        let (mut least, mut culprit, reach) = (FAR, None::<Culprit>, self.player.reach(self.now));
        // The oldest is blamed, so that the order of slots does not matter.
        let mut blame = |found: Culprit| culprit = culprit.into_iter().chain([found]).min_by_key(|it| it.serial);
        let (path, graze_reach) = ((self.player.previous, self.player.position), self.player.graze_reach(self.now));
        least = least.min(self.things.bullets.sift_suspects(path, graze_reach.max(HIT_RADIUS)));
        for index in 0..self.things.bullets.queue.len() {
            let (_, slot) = self.things.bullets.queue[index];
            self.shed_if_overworked(slot);
            let gap = self.gap_to_bullet(slot, reach);
            let bullets = &self.things.bullets;
            least = least.min(gap);
            if gap < HIT_RADIUS {
                blame(Culprit { serial: bullets.label(slot).serial, volley: bullets.label(slot).volley });
            } else if gap < graze_reach && !bullets.grazed.contains(slot) {
                self.graze(slot);
            }
        }
        if !self.things.actors.pending.contacts {
            return (least, culprit);
        }
        let (program, start, end) = (self.now.program, self.player.previous, self.player.position);
        for tangible @ (actor, mover, _) in self.things.actors.world.query_mut::<Tangible<'_>>() {
            let (body, velocity) = (&mover.body, mover.velocity);
            if !actor.is_gone
                && is_near(end - body.position, velocity, reach + body.radius + actor.hull.extent(program))
            {
                let gap = contact(tangible, program).gap(start + velocity, end);
                least = least.min(gap);
                if gap < HIT_RADIUS {
                    blame(Culprit { serial: actor.serial, volley: actor.volley });
                }
            }
        }
        (least, culprit)
    }

    /// Counts the test of a bullet that is not round, and removes it instead if the tick has no work left.
    #[inline]
    fn shed_if_overworked(&mut self, slot: usize) {
        let (program, bullets) = (self.now.program, &mut self.things.bullets);
        let hull = bullets.shown_hull(slot);
        if hull != Hull::Circle && bullets.warning(slot).is_none() {
            let turned = angle::turn(bullets.last_heading(slot), bullets.body(slot).heading);
            let tests = match hull {
                Hull::Trail(_) => 1,
                Hull::Segment(_) => bullets.corners(slot) as u32,
                _ => sweep_steps(turned.abs().to_radians() * bullets.position(slot).distance(self.player.position)),
            };
            let span = program.volleys[bullets.label(slot).volley as usize].span;
            if let Err(fault) = self.watchdog.charge(tests * hull.test_work(program), span) {
                self.watchdog.report(fault);
                bullets.remove(slot);
            }
        }
    }

    fn graze(&mut self, slot: usize) {
        let (bullets, player) = (&mut self.things.bullets, self.player.position);
        bullets.grazed.insert(slot);
        self.tally.count_graze(&self.now.program.rules.scoring);
        let at = player + (bullets.position(slot) - player).capped(self.player.graze_reach(self.now) / 2.0);
        self.events.push(Event::Graze { at });
    }

    /// From a bullet's edge to the player's centre.
    #[inline]
    fn gap_to_bullet(&mut self, slot: usize, reach: f32) -> f32 {
        let bullets = &self.things.bullets;
        if !bullets.active.contains(slot) || bullets.warning(slot).is_some() {
            return FAR;
        }
        match bullets.outline(slot) {
            None => self.gap_to_round(slot),
            Some(&outline) => self.gap_to_hull(slot, outline.hull, reach).min(self.gap_to_rebounds(slot, outline)),
        }
    }

    /// The player's path as it looks from a bullet that stands where its move ends.
    #[inline]
    fn path_past(&self, slot: usize) -> (Vec2, Vec2) {
        (self.player.previous + self.things.bullets.velocity(slot), self.player.position)
    }

    #[inline]
    fn gap_to_round(&self, slot: usize) -> f32 {
        let ((start, end), centre) = (self.path_past(slot), self.things.bullets.position(slot));
        closest_approach(start - centre, end - centre) - self.things.bullets.radius(slot)
    }

    fn gap_to_hull(&mut self, slot: usize, hull: Hull, reach: f32) -> f32 {
        match hull {
            Hull::Circle => self.gap_to_round(slot),
            Hull::Trail(_) | Hull::Segment(_) => self.gap_to_laser(slot, hull, reach),
            _ => self.gap_to_swept(slot, hull, reach),
        }
    }

    fn gap_to_swept(&self, slot: usize, hull: Hull, reach: f32) -> f32 {
        let (body, (start, end)) = (self.things.bullets.body(slot), self.path_past(slot));
        let turned = angle::turn(self.things.bullets.last_heading(slot), body.heading);
        let swept = turned.abs().to_radians() * body.position.distance(end);
        if let Hull::Beam(_) | Hull::Capsule(_) | Hull::Rod(_) = hull {
            let aside = Vec2::polar(body.heading, 1.0).cross(end - body.position).abs();
            if aside > reach + body.radius + swept + start.distance(end) {
                return FAR;
            }
        }
        let steps = sweep_steps(swept);
        let gap_at = |step: u32| {
            let [from, to] = [step, step + 1].map(|step| step as f32 / steps as f32);
            let body = Body { heading: body.heading - turned * (1.0 - to), ..body };
            hull.of_bullet(&body, self.now.tick, self.now.program).gap(start.lerp(end, from), start.lerp(end, to))
        };
        (0..steps).map(gap_at).fold(FAR, f32::min)
    }

    /// A laser hits only on the ground that it has covered during the tick, which does not move. A straight segment is
    /// also a moving rod, which tells when in the tick it was there.
    fn gap_to_laser(&mut self, slot: usize, hull: Hull, reach: f32) -> f32 {
        let ((start, end), bullets) = (self.path_past(slot), &mut self.things.bullets);
        let (radius, mut room, mut gap) = (bullets.radius(slot), FAR, FAR);
        let mut test_leg = |from: Vec2, to: Vec2| {
            let (least, most) =
                (|a: f32, b: f32| if a < b { a } else { b }, |a: f32, b: f32| if a > b { a } else { b });
            let apart = |from: f32, to: f32, at: f32| most(least(from, to) - at, at - most(from, to));
            let apart = most(apart(from.x, to.x, end.x), apart(from.y, to.y, end.y));
            room = least(room, apart);
            if apart < reach + radius {
                gap = gap.min(Figure::Capsule { from, to, radius }.gap(self.player.previous, end));
            }
        };
        if let Hull::Trail(_) = hull {
            bullets.each_leg_of_trail(slot, hull, test_leg);
        } else if let Some(ground) = bullets.ground(slot, hull, bullets.velocity(slot).length()) {
            ground.legs().for_each(|(from, to)| test_leg(from, to));
            if let Some(rod) = bullets.ground(slot, hull, 0.0).filter(|_| gap < FAR && ground.points().len() <= 2) {
                gap = rod.figures(radius).map(|rod| rod.gap(start, end)).fold(gap, f32::max);
            }
        }
        bullets.set_room(slot, room);
        gap
    }

    /// The gap to the rest of a move that an edge turns back. A slow one ends short of where a ship can be.
    fn gap_to_rebounds(&self, slot: usize, Outline { mut edge, .. }: Outline) -> f32 {
        let (bullets, mut least) = (&self.things.bullets, FAR);
        let beyond = overshoot(bullets.position(slot));
        if beyond.x.max(beyond.y) > EDGE_MARGIN {
            let (radius, start, end) = (bullets.radius(slot), self.player.previous, self.player.position);
            edge.turn_back(
                &mut bullets.body(slot),
                bullets.velocity(slot),
                self.now.program.version,
                |centre, velocity| {
                    least = least.min(Figure::Circle { centre, radius }.gap(start + velocity, end));
                },
            );
        }
        least
    }
}

/// How many angles a hull is tested at, when its turn has moved it this far at the player.
fn sweep_steps(swept: f32) -> u32 {
    (swept / SWEEP_STEP).min(MOST_SWEEP_STEPS) as u32 + 1
}

/// A quick test of whether something `gap` away, which has just moved by `velocity`, may have been within `reach`.
#[inline]
pub fn is_near(gap: Vec2, velocity: Vec2, reach: f32) -> bool {
    gap.x.abs() < reach + velocity.x.abs() && gap.y.abs() < reach + velocity.y.abs()
}
