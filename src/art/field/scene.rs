//! The sprites of one moment of a simulation, in field units.
//!
//! Back to front: scenery, enemies, shots, pickups, the ship, enemy bullets, and the ship's hitbox above them all.

use std::rc::Rc;

use super::boss::Presence;
use super::bullets::LONGEST_LEAP;
use crate::art::looks::rig::Rig;
use crate::art::paint::rock;
use crate::art::{Acting, Art, DrawList, Pose, Tint, bearing, wave};
use crate::content::media::{Asset, Usage};
use crate::math::{Figure, Vec2};
use crate::sim::{ActorView, ItemKind, Sim};

/// Where a flier's shadow falls, from the flier.
pub(super) const SHADOW_OFFSET: Vec2 = Vec2::new(7.0, 13.0);
pub(super) const SHADOW: Tint = Tint([0, 0, 4, 44]);
/// The most that an enemy's drawing is enlarged to suit its radius.
const LARGEST_SCALE: f32 = 8.0;
/// The least radius that it is drawn for.
const SMALLEST_RADIUS: f32 = 3.0;
/// Shots are faint so that they never hide a bullet.
const SHOT_STRENGTH: f32 = 0.6;

/// A simulation, and how to show it.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    pub sim: &'a Sim,
    /// How far from the tick before to this one, from 0 to 1.
    pub blend: f32,
    /// How far the backdrop is darkened, from 0 to 1.
    pub dim: f32,
    pub flashes: bool,
    /// Whether the hitbox shows while the ship is not focused.
    pub hitbox: bool,
    /// Whether the backdrop moves.
    pub scrolls: bool,
    /// Whether the quality affords glows, flares and thick smoke.
    pub is_rich: bool,
    /// Whether fliers cast shadows. In a vista those would fall on thin air.
    pub shadows: bool,
    /// How far the ship banks, from -1 to 1. With none, it goes by its last move.
    pub lean: Option<f32>,
}

impl<'a> FieldView<'a> {
    /// The end of the last tick.
    pub fn of(sim: &'a Sim) -> Self {
        Self {
            sim,
            blend: 1.0,
            dim: 0.0,
            flashes: true,
            hitbox: true,
            scrolls: true,
            is_rich: false,
            shadows: true,
            lean: None,
        }
    }

    /// The time in ticks.
    pub fn time(&self) -> f64 {
        f64::from(self.sim.tick()) + f64::from(self.blend) - 1.0
    }

    /// Where something is now, which has just moved by `velocity` to `position`.
    pub fn place(&self, position: Vec2, velocity: Vec2) -> Vec2 {
        position - velocity * (1.0 - self.blend)
    }

    pub fn player(&self) -> Vec2 {
        self.sim.player().previous.lerp(self.sim.player().position, self.blend)
    }

    pub fn backdrop(&self) -> &'a Asset {
        self.sim.content().media().backdrop(self.sim.level(), self.sim.scene().backdrop)
    }

    pub fn boss_body(&self) -> Option<ActorView> {
        let boss = self.sim.boss()?;
        self.sim.actors().find(|actor| actor.serial == boss.serial)
    }

    /// The boss's portrait, or else its own look.
    pub fn boss_portrait(&self) -> Option<Asset> {
        let own = || Some(self.sim.content().media().asset(Usage::Actor, self.boss_body()?.look?));
        self.sim.boss()?.portrait.or_else(own).cloned()
    }

    /// The pilot's portrait, or else the ship.
    pub fn pilot_portrait(&self) -> Asset {
        let (ship, media) = (self.sim.ship(), self.sim.content().media());
        ship.portrait
            .as_ref()
            .map_or_else(|| media.levels[self.sim.level()].look(&ship.look()), |name| media.shared.look(name))
    }

    /// The bomb's own portrait, or else the pilot's.
    pub fn bomb_portrait(&self) -> Asset {
        let own = self.sim.ship().bomb.portrait.as_ref();
        own.map_or_else(|| self.pilot_portrait(), |name| self.sim.content().media().shared.look(name))
    }

    /// The share of a period, in ticks, that has passed.
    pub fn turns(&self, period: f64) -> f32 {
        (self.time() / period).fract() as f32
    }
}

impl Art {
    /// Draws enemies and terrain. Whatever is solid and has no look is rock.
    pub fn draw_actors(&mut self, list: &mut DrawList, view: &FieldView<'_>, is_wanted: impl Fn(&ActorView) -> bool) {
        let (mut actors, mut last) = (Vec::new(), None::<(u8, Rc<Rig>)>);
        for actor in view.sim.actors().chain(view.sim.parting_actors().iter().copied()).filter(is_wanted) {
            let rig = actor.look.map(|look| {
                let known = last.take().filter(|(last, _)| *last == look);
                Rc::clone(&last.insert(known.unwrap_or_else(|| (look, self.actor(view, look)))).1)
            });
            if rig.is_some() || actor.solid {
                actors.push((actor, rig.filter(|rig| !rig.carved)));
            }
        }
        // Terrain lies lowest. A boss's parts and escorts are smaller than it, and show above it.
        actors.sort_by(|(a, a_rig), (b, b_rig)| {
            a_rig.is_some().cmp(&b_rig.is_some()).then(b.radius.total_cmp(&a.radius)).then(a.look.cmp(&b.look))
        });
        let rocks = actors.iter().filter(|(_, rig)| rig.is_none()).count();
        let boss = Presence::of(view);
        for shadows in [true, false] {
            // A shadow would make terrain seem to hover.
            for (actor, rig) in actors.iter().filter(|(_, rig)| !shadows || (view.shadows && rig.is_some())) {
                let boss = boss.filter(|boss| boss.serial == actor.serial);
                self.draw_actor(list, view, (actor, rig.as_deref(), boss), shadows, rocks);
                boss.filter(|_| !shadows).into_iter().for_each(|boss| self.draw_wounds(list, view, boss));
            }
        }
    }

    pub(super) fn actor(&mut self, view: &FieldView<'_>, look: u8) -> Rc<Rig> {
        let content = view.sim.content();
        self.rig(content, Usage::Actor, content.media().asset(Usage::Actor, look), self.density)
    }

    fn draw_shots(&mut self, list: &mut DrawList, view: &FieldView<'_>) {
        let (content, mut looks) = (view.sim.content(), Vec::new());
        view.sim.shots().for_each(|shot| looks.extend((!looks.contains(&shot.look)).then_some(shot.look)));
        let tint = Tint::WHITE.faded(SHOT_STRENGTH);
        let acting = Acting { time: 3600.0 * view.turns(3600.0), target: Vec2::ZERO, tint, lights: true };
        for look in looks {
            let rig = self.rig(content, Usage::Shot, &content.media().shot(view.sim.level(), look), self.density);
            for shot in view.sim.shots().filter(|shot| shot.look == look) {
                let angle = rig.faces.map_or(0.0, |faces| bearing(shot.velocity) - faces);
                rig.draw(list, Pose::at(view.place(shot.position, shot.velocity)).turned(angle), acting);
            }
        }
    }

    /// Draws the light that lies beneath the cast: a bomb, and a boss's aura.
    pub fn draw_powers(&mut self, list: &mut DrawList, view: &FieldView<'_>) {
        self.draw_bomb(list, view);
        self.draw_aura(list, view);
    }

    /// Draws enemies, terrain, shots, pickups and the ship.
    pub fn draw_cast(&mut self, list: &mut DrawList, view: &FieldView<'_>) {
        self.draw_weather(list, view);
        self.draw_actors(list, view, |_| true);
        self.draw_shots(list, view);
        for item in view.sim.items() {
            let pose = Pose::at(view.place(item.position, item.velocity));
            if matches!(item.kind, ItemKind::Bomb | ItemKind::Life) {
                let beat = 1.0 + 0.15 * wave(view.turns(50.0));
                list.draw(&self.marks.glow, pose.scaled(beat), Tint::WHITE.light().faded(0.5));
            }
            list.draw(&self.item(item.kind), pose, Tint::WHITE);
        }
        self.draw_ship(list, view);
    }

    /// With no rig it is rock, and one of so many `rocks`.
    fn draw_actor(
        &mut self,
        list: &mut DrawList,
        view: &FieldView<'_>,
        (actor, rig, boss): (&ActorView, Option<&Rig>, Option<Presence>),
        shadow: bool,
        rocks: usize,
    ) {
        let shift = view.place(Vec2::ZERO, actor.velocity) + if shadow { SHADOW_OFFSET } else { Vec2::ZERO };
        let tint = if shadow { SHADOW } else { boss.map_or(Tint::WHITE, Presence::tint) };
        // Steady under steady fire, where a blink would strobe.
        let glare = (actor.hurt && !shadow).then(|| Tint::hex(if view.flashes { 0x6a5a50 } else { 0x302820 }).light());
        let coats = [tint].into_iter().chain(glare);
        if !shadow && actor.velocity.length() > LONGEST_LEAP {
            let (from, to) = (actor.position - actor.velocity, actor.position);
            self.draw_danger(list, &Figure::Capsule { from, to, radius: actor.radius / 2.0 }, Vec2::ZERO);
        }
        let Some((rig, look)) = rig.zip(actor.look) else {
            if !rock::suits(&actor.hull) {
                self.draw_danger(list, &actor.hull, shift);
            }
            let (cell, pose) = self.rock(&actor.hull, rocks);
            coats.for_each(|tint| list.draw(&cell, Pose { at: pose.at + shift, ..pose }, tint));
            return;
        };
        let drawn_radius = view.sim.content().looks().actors[usize::from(look)].1.max(1.0);
        // A drawing is made for a round enemy, which hits only near its middle.
        if !shadow && (actor.solid || !matches!(actor.hull, Figure::Circle { .. })) {
            self.draw_danger(list, &actor.hull, shift);
        } else if !shadow && actor.radius > LARGEST_SCALE * drawn_radius {
            self.draw_danger(list, &Figure::Circle { centre: actor.position, radius: actor.radius / 2.0 }, shift);
        }
        let flying = actor.velocity.length() > 0.05;
        let angle = match (rig.faces, flying) {
            (Some(faces), true) => bearing(actor.velocity) - faces,
            (Some(faces), false) => actor.heading - faces,
            (None, _) => (actor.velocity.x * 3.0).clamp(-9.0, 9.0),
        };
        let size = (actor.radius.max(SMALLEST_RADIUS.min(drawn_radius)) / drawn_radius).min(LARGEST_SCALE)
            * if shadow { 0.9 } else { 1.0 };
        let mut pose = Pose::at(actor.position + shift).turned(angle).scaled(size * boss.map_or(1.0, Presence::scale));
        if actor.hurt && !actor.solid {
            // It flinches: knocked back, squashed and rattled, the more the lighter it is.
            let (give, rattle) = ((12.0 / actor.radius).min(1.0), wave(view.turns(7.0)));
            pose.at += Vec2::new(1.2 * rattle, -2.5) * give;
            pose = pose.turned(3.0 * give * give * rattle).stretched(1.0 + 0.08 * give, 1.0 - 0.08 * give);
        }
        // Each keeps its own time, so that a flock does not beat its wings as one.
        let time = actor.age as f32 + view.blend + (actor.serial % 16) as f32 * 7.0;
        for (coat, tint) in coats.enumerate() {
            rig.draw(list, pose, Acting { time, target: view.player(), tint, lights: coat == 0 && !shadow });
        }
    }
}
