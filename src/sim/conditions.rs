//! What scripts impose on the whole field for a while: frozen time, forces on the ship, darkness, and dialogue.

use super::motion::Tween;
use super::things::{Handle, Things};
use crate::content::limits;
use crate::content::program::Name;
use crate::math::{Ease, Vec2, closest_approach};

/// From any corner of the field, this sees all of it.
const FULL_SIGHT: f32 = 640.0;
const TICKS_TO_LIFT: u32 = 30;
/// The dark hides nothing that would come this near the ship's centre within this many ticks.
const THREAT_REACH: f32 = 32.0;
const THREAT_TICKS: f32 = 40.0;
/// A line cannot be skipped until it is this old, so that holding the button shows each for a moment.
const TICKS_UNSKIPPABLE: u32 = 6;

#[derive(Clone, Copy)]
pub struct Force {
    pub owner: Handle,
    pub wind: Vec2,
    pub pull: f32,
    /// The first tick without it.
    pub ends: u32,
}

/// A force, and where its owner is.
#[derive(Clone, Copy, Debug)]
pub struct Push {
    source: Vec2,
    wind: Vec2,
    pull: f32,
}

impl Force {
    fn at(&self, source: Vec2) -> Push {
        Push { source, wind: self.wind, pull: self.pull }
    }
}

impl Push {
    /// How it moves a ship that is here in a tick.
    pub fn on(&self, ship: Vec2) -> Vec2 {
        // A pull stops at its source, where a push would have no direction.
        let gap = self.source - ship;
        self.wind + if self.pull < 0.0 { Vec2::polar(gap.heading_or(270.0), self.pull) } else { gap.capped(self.pull) }
    }
}

#[derive(Clone, Copy)]
pub struct Speech {
    pub line: u32,
    pub began: u32,
    pub ends: u32,
}

#[derive(Default)]
pub struct Conditions {
    /// A tag, or none for all bullets, and the first tick on which those move again. Sorted.
    freezes: Vec<(Option<Name>, u32)>,
    /// The first tick on which the ship moves again.
    held_until: u32,
    forces: Vec<Force>,
    /// Those forces as they stood on the last tick.
    pushes: Vec<Push>,
    /// How far the player sees, and whether a boss's attack made it so.
    darkness: Option<(Tween, bool)>,
    pub speech: Option<Speech>,
}

impl Conditions {
    pub fn reserve(&mut self) {
        self.freezes.reserve(16);
        self.forces.reserve(limits::FORCES);
        self.pushes.reserve(limits::FORCES);
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.freezes.clone_from(&source.freezes);
        self.forces.clone_from(&source.forces);
        self.pushes.clone_from(&source.pushes);
        (self.held_until, self.darkness, self.speech) = (source.held_until, source.darkness, source.speech);
    }

    /// Ends whatever is over as a tick begins.
    pub fn expire(&mut self, tick: u32, skips: bool) {
        self.freezes.retain(|&(_, ends)| ends > tick);
        self.speech.take_if(|speech| speech.ends <= tick || (skips && tick >= speech.began + TICKS_UNSKIPPABLE));
    }

    /// Ends what a boss's attack brought, or with `whole_stage` everything.
    pub fn lift(&mut self, tick: u32, whole_stage: bool) {
        self.freezes.clear();
        self.held_until = 0;
        self.speech.take_if(|_| whole_stage);
        if self.darkness.is_some_and(|(_, is_attacks)| is_attacks || whole_stage) {
            self.darken(tick, None, TICKS_TO_LIFT, false);
        }
    }

    pub fn freeze(&mut self, tick: u32, ticks: u32, tag: Option<Name>, holds_player: bool) {
        match self.freezes.binary_search_by_key(&tag, |(known, _)| *known) {
            Ok(place) => self.freezes[place].1 = self.freezes[place].1.max(tick + ticks),
            Err(place) if ticks > 0 => self.freezes.insert(place, (tag, tick + ticks)),
            Err(_) => {}
        }
        self.held_until = self.held_until.max(if holds_player { tick + ticks } else { 0 });
    }

    pub fn has_freeze(&self) -> bool {
        !self.freezes.is_empty()
    }

    /// Whether bullets with this tag stand still.
    pub fn freezes(&self, tag: Option<Name>) -> bool {
        [None, tag].iter().any(|tag| self.freezes.binary_search_by_key(tag, |(known, _)| *known).is_ok())
    }

    pub fn holds_player(&self, tick: u32) -> bool {
        tick < self.held_until
    }

    pub fn add_force(&mut self, force: Force) {
        self.forces.retain(|other| other.owner != force.owner);
        self.forces.extend((self.forces.len() < limits::FORCES).then_some(force));
    }

    /// Finds where each force stands on this tick, and ends those that are over.
    pub fn place_forces(&mut self, tick: u32, things: &mut Things) {
        self.pushes.clear();
        self.forces.retain(|force| {
            let owner = things.locate(force.owner).filter(|_| tick < force.ends);
            self.pushes.extend(owner.map(|owner| force.at(owner.position)));
            owner.is_some()
        });
    }

    pub fn pushes(&self) -> &[Push] {
        &self.pushes
    }

    /// How they move a ship that is here.
    pub fn push_on(&self, ship: Vec2) -> Vec2 {
        self.pushes.iter().fold(Vec2::ZERO, |all, push| all + push.on(ship))
    }

    pub fn darken(&mut self, tick: u32, sight: Option<f32>, over: u32, is_attacks: bool) {
        let (from, to) = (self.sight(tick).unwrap_or(FULL_SIGHT), sight.unwrap_or(FULL_SIGHT).min(FULL_SIGHT));
        self.darkness = Some((Tween::new(from, to, tick, over, Ease::InOut), is_attacks));
    }

    /// How far from the ship the player sees, while it is dark.
    pub fn sight(&self, tick: u32) -> Option<f32> {
        self.darkness.map(|(sight, _)| sight.at(tick)).filter(|&sight| sight < FULL_SIGHT)
    }
}

/// Whether something `gap` from the ship is about to come near it, and so shows however dark it is.
pub fn is_threat(gap: Vec2, velocity: Vec2, radius: f32) -> bool {
    closest_approach(gap, gap + velocity * THREAT_TICKS) < radius + THREAT_REACH
}
