//! Bullets and actors together, and what can be done to either.

use hecs::Entity;

use super::actors::{Actor, Actors, Mover};
use super::bullets::Pool;
use super::hits::Hull;
use super::motion::{Anchor, Body, Channel, Motion, Size, Tween};
use super::script::Threads;
use super::state::Now;
use crate::content::program::Program;
use crate::math::homing::Target;

/// Names a bullet or an actor for as long as it lives, and nothing afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Actor(u64),
    Bullet { slot: u32, serial: u64 },
}

/// Where a live thing is stored. It holds for one tick.
#[derive(Clone, Copy)]
pub enum Place {
    Slot(usize),
    Entity(Entity),
}

impl Default for Place {
    fn default() -> Self {
        Self::Entity(Entity::DANGLING)
    }
}

pub struct Things {
    pub bullets: Pool,
    pub actors: Actors,
    /// Things are numbered as they appear, and a number is never used again. This is the last one given.
    pub serials: u64,
}

impl Things {
    pub fn new(bullets: Pool) -> Self {
        Self { bullets, actors: Actors::default(), serials: 0 }
    }

    pub fn reserve(&mut self) {
        self.bullets.reserve();
        self.actors.reserve();
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.bullets.copy_from(&source.bullets);
        self.actors.copy_from(&source.actors);
        self.serials = source.serials;
    }

    #[inline]
    pub fn next_serial(&mut self) -> u64 {
        self.serials += 1;
        self.serials
    }

    /// Brings every timed change to its value for this tick.
    pub fn advance_changes(&mut self, tick: u32, program: &Program) {
        self.bullets.advance_resizes(tick, program);
        self.bullets.advance_changes(tick);
        self.actors.advance_changes(tick);
    }

    pub fn remove_leavers(&mut self, now: Now<'_>) {
        self.bullets.remove_leavers(now);
        self.actors.remove_leavers(now);
    }

    /// Frees all that was removed on this tick, and the threads that it ran.
    pub fn release(&mut self, threads: &mut Threads) {
        self.bullets.release(threads);
        self.actors.release(threads);
    }

    /// Where something is and how it moves on this tick, while it lives.
    pub fn locate(&mut self, handle: Handle) -> Option<Target> {
        match handle {
            Handle::Actor(serial) => self.actors.locate(serial),
            Handle::Bullet { slot, serial } => {
                let slot = self.bullets.find(slot, serial)?;
                Some(Target { position: self.bullets.position(slot), velocity: self.bullets.velocity(slot) })
            }
        }
    }

    pub fn remove(&mut self, place: Place) {
        match place {
            Place::Slot(slot) => self.bullets.remove(slot),
            Place::Entity(entity) => {
                self.actors.at::<&mut Actor>(entity).is_gone = true;
                self.actors.pending.departures = true;
            }
        }
    }

    #[inline]
    pub fn set_body(&mut self, place: Place, body: &Body) {
        match place {
            Place::Slot(slot) => self.bullets.set_body(slot, body),
            Place::Entity(entity) => self.mover(entity).body = *body,
        }
    }

    #[inline]
    pub fn set_tween(&mut self, place: Place, channel: Channel, tween: Option<Tween>) {
        match place {
            Place::Slot(slot) => self.bullets.set_tween(slot, channel, tween),
            Place::Entity(entity) => self.mover(entity).tweens[channel as usize] = tween,
        }
    }

    pub fn hull(&mut self, place: Place) -> Hull {
        match place {
            Place::Slot(slot) => self.bullets.shown_hull(slot),
            Place::Entity(entity) => self.actors.at::<&Actor>(entity).hull,
        }
    }

    /// Gives a size its value for now, and its change from here on. An actor has no depth.
    pub fn resize(&mut self, place: Place, size: Size, value: f32, tween: Option<Tween>, program: &Program) {
        match (place, size) {
            (Place::Slot(slot), _) => {
                self.bullets.set_size(slot, size, value, program);
                self.bullets.set_resize(slot, size, tween);
            }
            (Place::Entity(entity), Size::Radius) => {
                (self.mover(entity).body.radius, self.mover(entity).resizes[0]) = (value, tween)
            }
            (Place::Entity(entity), Size::Length) => {
                self.actors.at::<&mut Actor>(entity).hull.set_length(value);
                self.mover(entity).resizes[1] = tween;
            }
            (Place::Entity(_), Size::Depth) => {}
        }
    }

    pub fn set_glide(&mut self, place: Place, axis: usize, glide: Option<Tween>) {
        match place {
            Place::Slot(slot) => self.bullets.set_glide(slot, axis, glide),
            Place::Entity(entity) => self.mover(entity).glides[axis] = glide,
        }
    }

    pub fn set_gravity(&mut self, place: Place, gravity: f32) {
        match place {
            Place::Slot(slot) => self.bullets.set_gravity(slot, gravity),
            Place::Entity(entity) => self.mover(entity).gravity = gravity,
        }
    }

    /// Replaces a thing's motion. An orbit hangs from `centre`, and lets go of it when it ends.
    pub fn set_motion(&mut self, place: Place, motion: &Motion, centre: Option<Handle>) {
        let (before, was_orbiting) = match place {
            Place::Slot(slot) => (self.bullets.anchor(slot), self.bullets.is_orbiting(slot)),
            Place::Entity(entity) => {
                let (anchor, mover) = self.actors.at::<(Option<&Anchor>, &Mover)>(entity);
                (anchor.copied(), matches!(mover.motion, Motion::Orbit(_)))
            }
        };
        let anchor = before.filter(|anchor| anchor.is_fatal || !was_orbiting).or(motion.anchor(centre));
        match place {
            Place::Slot(slot) => {
                self.bullets.set_motion(slot, motion);
                self.bullets.set_anchor(slot, anchor);
            }
            Place::Entity(entity) => {
                self.mover(entity).motion = *motion;
                self.actors.set(entity, anchor);
            }
        }
    }

    fn mover(&mut self, entity: Entity) -> &mut Mover {
        self.actors.pending.changes = true;
        self.actors.at::<&mut Mover>(entity)
    }
}
