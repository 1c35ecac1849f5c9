//! What the screen shows at one moment. This is all that the playtester ever learns of a run.

use std::collections::BTreeMap;

use crate::math::{Figure, Polygon, Vec2, field};
use crate::sim::{BulletView, Form, ItemKind, PlayerState, Sim, is_threat};

/// A curved laser is seen as rods that each span this many of its points.
const TRAIL_STRIDE: usize = 8;
/// A frozen bullet may go on at any moment, so this many ticks of its way are to be kept out of.
const THAW_TICKS: f32 = 16.0;
/// A polygon that reaches no farther than this from its middle passes for round.
const SMALL_POLYGON: f32 = 10.0;

/// Something that can hit the ship, or warns that it will.
#[derive(Clone, Copy, Debug)]
pub struct Thing {
    /// Tells it from others from one glance to the next.
    pub id: u64,
    pub position: Vec2,
    /// From there to its other end; zero if it is round.
    pub span: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub shape: Shape,
    pub age: u32,
    pub is_warning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Round,
    Rod,
    /// It may sweep about its position.
    Beam,
    /// The front of a curved laser, which leaves this many ticks of its flight behind it.
    Head(u16),
    /// A piece of one, which lies still until the tail passes in this many ticks.
    Wake(u16),
    /// Its index among the glance's polygons. The radius covers all of it.
    Polygon(u16),
}

impl Thing {
    #[inline(always)]
    fn round(bullet: &BulletView<'_>) -> Self {
        let BulletView { serial: id, position, velocity, radius, age, warning: is_warning, .. } = *bullet;
        Self { id, position, span: Vec2::ZERO, velocity, radius, shape: Shape::Round, age, is_warning }
    }

    /// The point of its spine that is nearest to a place.
    #[inline]
    pub fn nearest_to(&self, place: Vec2) -> Vec2 {
        if self.span == Vec2::ZERO {
            return self.position;
        }
        let share = (place - self.position).dot(self.span) / self.span.dot(self.span);
        self.position + self.span * share.clamp(0.0, 1.0)
    }
}

/// Something to shoot at.
#[derive(Clone, Copy, Debug)]
pub struct Enemy {
    pub position: Vec2,
    pub velocity: Vec2,
    pub is_boss: bool,
}

/// The ship, and what the HUD says of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShipView {
    pub position: Vec2,
    pub is_down: bool,
    /// Whether a `Freeze` holds it, and how forces moved it on the last tick.
    pub is_held: bool,
    pub push: Vec2,
    /// It blinks for as long.
    pub safe_ticks: u32,
    pub can_bomb: bool,
    pub can_release: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Glance {
    pub tick: u32,
    pub ship: ShipView,
    pub things: Vec<Thing>,
    /// Each about its thing's position.
    pub polygons: Vec<Polygon>,
    pub enemies: Vec<Enemy>,
    pub items: Vec<(ItemKind, Vec2)>,
    /// How far from the ship it sees, while it is dark.
    sight: Option<f32>,
    /// While there is a freeze: how each thing was moving when it was last seen to.
    remembered: BTreeMap<u64, Vec2>,
}

impl Glance {
    /// Replaces what it holds with what the screen shows now.
    pub fn take(&mut self, sim: &Sim) {
        let player = sim.player();
        self.tick = sim.tick();
        self.ship = ShipView {
            position: player.position,
            is_down: player.state == PlayerState::Down,
            is_held: player.is_held,
            push: player.push,
            safe_ticks: player.safe_ticks,
            can_bomb: player.bombs > 0,
            can_release: sim.tally().release_radius(&sim.content().rules().scoring).is_some(),
        };
        self.sight = sim.sight();
        if sim.has_freeze() {
            let moving = self.things.iter().filter(|thing| thing.velocity != Vec2::ZERO);
            self.remembered.extend(moving.map(|thing| (thing.id, thing.velocity)));
        } else {
            self.remembered.clear();
        }
        self.things.clear();
        self.polygons.clear();
        self.enemies.clear();
        self.items.clear();
        for bullet in sim.bullets() {
            // Nearly all are of this kind, and pay for none of the rest.
            if matches!(bullet.form, Form::Sprite) && !bullet.frozen {
                self.see(Thing::round(&bullet));
            } else {
                self.see_bullet(&bullet);
            }
        }
        let boss = sim.boss().map(|boss| boss.serial);
        for actor in sim.actors().filter(|actor| actor.look.is_some() || actor.solid) {
            let (id, position, velocity, age) = (actor.serial, actor.position, actor.velocity, actor.age);
            let (span, shape) = (Vec2::ZERO, Shape::Round);
            self.see_figure(
                Thing { id, position, span, velocity, radius: 0.0, shape, age, is_warning: false },
                &actor.hull,
            );
            // The HUD marks where a boss is.
            let is_boss = Some(id) == boss;
            if actor.health_share.is_some() && (is_boss || self.shows(position, Vec2::ZERO, 0.0)) {
                self.enemies.push(Enemy { position, velocity, is_boss });
            }
        }
        for item in sim.items().filter(|item| item.kind != ItemKind::Spark) {
            if self.shows(item.position, Vec2::ZERO, 0.0) {
                self.items.push((item.kind, item.position));
            }
        }
    }

    #[inline]
    fn shows(&self, place: Vec2, velocity: Vec2, radius: f32) -> bool {
        let gap = place - self.ship.position;
        !field::is_outside(place, radius)
            && self.sight.is_none_or(|sight| gap.length() < sight + radius || is_threat(gap, velocity, radius))
    }

    #[inline(always)]
    fn see(&mut self, thing: Thing) {
        let shows = |place: Vec2| self.shows(place, thing.velocity, thing.radius);
        if shows(thing.position) || (thing.span != Vec2::ZERO && shows(thing.nearest_to(self.ship.position))) {
            self.things.push(thing);
        }
    }

    /// A laser shows in the dark.
    fn see_laser(&mut self, thing: Thing) {
        let places = [thing.position, thing.position + thing.span, thing.nearest_to(self.ship.position)];
        self.things.extend(places.iter().any(|&place| !field::is_outside(place, thing.radius)).then_some(thing));
    }

    fn see_bullet(&mut self, bullet: &BulletView<'_>) {
        let thing @ Thing { id, position, velocity, radius, .. } = Thing::round(bullet);
        match bullet.form {
            Form::Sprite if bullet.frozen && self.remembered.contains_key(&id) => {
                if self.shows(position, velocity, radius) {
                    self.things.push(Thing { span: self.remembered[&id] * THAW_TICKS, shape: Shape::Rod, ..thing });
                }
            }
            Form::Sprite => self.see(thing),
            Form::Beam { length } => {
                self.see_laser(Thing { span: Vec2::polar(bullet.heading, length), shape: Shape::Beam, ..thing });
            }
            Form::Hull(hull) => self.see_figure(thing, &hull.figure()),
            Form::Segment(hull) => {
                let course = hull.course();
                self.see_laser(thing);
                for (_, position, span) in pieces(course.points()) {
                    self.see_laser(Thing { position, span, shape: Shape::Rod, ..thing });
                }
            }
            Form::Trail(hull) => {
                let course = hull.course();
                let length = course.points().len() as u16;
                self.see_laser(Thing { shape: Shape::Head(length), ..thing });
                for (index, position, span) in pieces(course.points()) {
                    let shape = Shape::Wake(if bullet.frozen { u16::MAX } else { length - index as u16 });
                    self.see_laser(Thing { position, span, velocity: Vec2::ZERO, shape, ..thing });
                }
            }
        }
    }

    fn see_figure(&mut self, thing: Thing, figure: &Figure) {
        match *figure {
            Figure::Circle { radius, .. } => self.see(Thing { radius, ..thing }),
            Figure::Capsule { from, to, radius } => {
                self.see(Thing { position: from, span: to - from, radius, shape: Shape::Rod, ..thing });
            }
            Figure::Polygon(ref polygon) => {
                let outline = polygon.map(|corner| corner - thing.position);
                let radius = outline.corners().iter().map(|corner| corner.length()).fold(0.0, f32::max);
                let reaches = |side: fn(Vec2) -> bool| polygon.corners().iter().any(|&corner| side(corner));
                let is_shown = reaches(|at| at.x > -field::HALF_WIDTH)
                    && reaches(|at| at.x < field::HALF_WIDTH)
                    && reaches(|at| at.y > 0.0)
                    && reaches(|at| at.y < field::HEIGHT);
                match u16::try_from(self.polygons.len()) {
                    _ if !is_shown => {}
                    Ok(index) if radius > SMALL_POLYGON => {
                        self.polygons.push(outline);
                        self.see(Thing { radius, shape: Shape::Polygon(index), ..thing });
                    }
                    _ => self.see(Thing { radius, ..thing }),
                }
            }
        }
    }
}

/// Straight pieces along some points: the index of the first point of each, that point, and its span.
fn pieces(points: &[Vec2]) -> impl Iterator<Item = (usize, Vec2, Vec2)> + '_ {
    let last = points.len() - 1;
    let stride = if last <= TRAIL_STRIDE / 2 { 1 } else { TRAIL_STRIDE };
    (0..last).step_by(stride).map(move |from| (from, points[from], points[last.min(from + stride)] - points[from]))
}
