//! Makes one bullet or one actor of a volley.

use super::runner::Runner;
use super::threads::{Frame, Script};
use super::volleys::Launch;
use crate::content::formula::{Cause, Fault};
use crate::content::program::{self, Build, Makes, Volley};
use crate::content::{Color, Quirk, Span};
use crate::math::{Vec2, Vectors, angle, field};
use crate::sim::actors::{Actor, Allegiance, Components, Health, Legacy, Lifetime, Look, Mover, Solid, Spoils};
use crate::sim::bullets::{COPIES, Label, Model, Outline};
use crate::sim::hits::Hull;
use crate::sim::motion::{Anchor, Body, Edge, Size};
use crate::sim::things::Place;

const BEAM_WARNING: f32 = 45.0;
/// `squall check` warns of a bullet that is born harmful this near the player.
const AMBUSH_DISTANCE: f32 = 24.0;

/// Whether the bullets of the volley being fired differ in nothing but their launch and its `color`. If so the first is copied.
#[derive(Clone, Copy, Default)]
pub enum Likeness {
    #[default]
    Unlike,
    Alike,
    Model(Model),
}

/// A kind's [`Build`], evaluated for one bullet or actor.
struct Built {
    radius: Option<f32>,
    hull: Hull,
    edge: Edge,
    lifetime: Option<u32>,
    health: Option<f32>,
    anchor: Option<Anchor>,
}

impl Runner<'_> {
    #[inline(always)]
    pub fn make(&mut self, index: u32, launch: Launch) -> Result<(), Fault> {
        let volley = &self.now.program.volleys[index as usize];
        if self.is_full(volley.makes) {
            self.drop(volley, 1);
            return Ok(());
        }
        let body = self.launch(volley, launch)?;
        if let Likeness::Model(mut model) = self.turn.likeness {
            if let Some(color) = volley.color.as_ref().filter(|color| color.constant().is_none()) {
                model.color = Color::from_number(self.evaluate(color)?);
                self.around.groups.is_stale = true;
            }
            let (serial, bullets) = (self.things.next_serial(), &mut self.things.bullets);
            let slot = bullets.free_slot().expect("the pool was found to have room");
            bullets.fill(
                slot,
                &Body { radius: model.radius, ..body },
                Label { serial, ..model.label },
                model.look,
                model.color,
            );
            self.count_births(1, body.position, true, volley.span);
            return Ok(());
        }
        let place = self.make_anew(index, body)?;
        if let (Likeness::Alike, Place::Slot(slot)) = (self.turn.likeness, place) {
            let bullets = &self.things.bullets;
            let (radius, look, color) = (bullets.radius(slot), bullets.look(slot), bullets.color(slot));
            self.turn.likeness = Likeness::Model(Model { label: *bullets.label(slot), radius, look, color });
        }
        Ok(())
    }

    /// The model, if the volley's next bullets can be made together: nothing is evaluated for each, and all start at one point.
    #[inline(always)]
    pub fn model_to_copy(&self, volley: &Volley, base: Launch) -> Option<Model> {
        let Likeness::Model(model) = self.turn.likeness else { return None };
        let is_same = volley.color.as_ref().is_none_or(|color| color.constant().is_some())
            && volley.drift.iter().all(Option::is_none)
            && (base.distance, base.aside) == (0.0, 0.0);
        (is_same && self.now.setup.vectors != Vectors::None && self.watchdog.can_spend(COPIES)).then_some(model)
    }

    /// Makes up to `count` bullets, as `make` would of each launch in turn. Gives how many there was room for.
    #[inline(always)]
    pub fn make_copies(
        &mut self,
        volley: &Volley,
        mut model: Model,
        count: usize,
        launch: impl Fn(usize) -> Launch,
    ) -> Result<usize, Fault> {
        let (body, mut launches) = (self.launch(volley, launch(0))?, [[0.0; COPIES]; 2]);
        let [headings, speeds] = &mut launches;
        for (copy, (heading, speed)) in headings.iter_mut().zip(speeds).take(count).enumerate() {
            (*heading, *speed) = self.heading_and_speed(launch(copy));
        }
        model.label.serial = self.things.serials + 1;
        let made = self.things.bullets.fill_copies(model, &body, &launches, count);
        self.things.serials += made as u64;
        self.count_births(made as u64, body.position, true, volley.span);
        self.spend(made, volley.span).map(|()| made)
    }

    fn make_anew(&mut self, index: u32, body: Body) -> Result<Place, Fault> {
        let volley = &self.now.program.volleys[index as usize];
        let gravity = self.or_zero(&volley.gravity)?;
        let motion = match &volley.motion {
            program::Motion::Straight => None,
            motion => Some(self.motion(motion, &body, self.turn.muzzle)?),
        };
        let color = volley.color.as_ref().map(|color| self.evaluate(color).map(Color::from_number)).transpose()?;

        let depth = self.maybe(&volley.depth)?;

        // A kind's own formulas see its parameters, and not the names of the script that fires it.
        let frame = self.bind(&volley.invocation, volley.span)?;
        let shooter_frame = std::mem::replace(&mut self.turn.frame, frame);
        let made = match volley.makes {
            Makes::Bullets(kind) => self.make_bullet(index, kind, body, color),
            Makes::Actors(kind) => self.make_actor(index, kind, body),
        };
        self.turn.frame = shooter_frame;
        let place = made.inspect_err(|_| self.scripts.threads.free_frame(frame))?;
        self.around.groups.is_stale = true;
        depth.inspect(|&depth| self.things.resize(place, Size::Depth, depth, None, self.now.program));
        if gravity != 0.0 {
            self.things.set_gravity(place, gravity);
        }
        if let Some(motion) = &motion {
            self.things.set_motion(place, motion, Some(self.turn.owner.handle()));
        }
        let Some(root) = self.start_routine(volley.invocation.routine, frame, volley.span)? else { return Ok(place) };
        let script =
            Script { root, wake: 0, random: self.turn.owner.random.split(), shooter: Some(self.turn.owner.handle()) };
        match place {
            Place::Slot(slot) => {
                self.things.bullets.set_script(slot, Some(Script { wake: self.now.tick + 1, ..script }))
            }
            Place::Entity(entity) => self.things.actors.set(entity, Some(script)),
        }
        Ok(place)
    }

    #[inline(always)]
    fn heading_and_speed(&self, launch: Launch) -> (f32, f32) {
        let heading = angle::wrap(self.turn.mirror.angle(launch.angle) as f32);
        (heading, (launch.speed as f32).clamp(-field::LARGEST, field::LARGEST))
    }

    #[inline(always)]
    fn launch(&mut self, volley: &Volley, launch: Launch) -> Result<Body, Fault> {
        let (heading, speed) = self.heading_and_speed(launch);
        let mut position =
            self.turn.muzzle.unwrap_or(self.turn.owner.body.position) + self.turn.mirror.point(launch.offset);
        if launch.distance != 0.0 || launch.aside != 0.0 {
            position +=
                Vec2::new(launch.distance, self.turn.mirror.flip(launch.aside)).rotated(Vec2::polar(heading, 1.0));
        }
        let drift = Vec2::new(self.or_zero(&volley.drift[0])?, self.or_zero(&volley.drift[1])?);
        Ok(Body { position, heading, speed, drift: self.turn.mirror.point(drift), radius: 0.0, born: self.now.tick })
    }

    #[inline]
    fn make_bullet(&mut self, volley: u32, kind: usize, body: Body, color: Option<Color>) -> Result<Place, Fault> {
        let (program, tick) = (self.now.program, self.now.tick);
        let (fire, kind) = (&program.volleys[volley as usize], &program.bullets[kind]);
        let Built { radius, hull, edge, lifetime, health, anchor } = self.build(&kind.build)?;
        let warning =
            self.maybe(&kind.warn)?.unwrap_or(if let Hull::Beam(_) = hull { BEAM_WARNING } else { 0.0 }) as u32;
        let color = match (color, &kind.color) {
            (None, Some(color)) => Color::from_number(self.evaluate(color)?),
            _ => color.unwrap_or_default(),
        };
        let (look, is_bombproof) = (fire.look.or(kind.build.look).unwrap_or(0), self.flag(&kind.bombproof, false)?);
        let body = Body { radius: radius.unwrap_or(program.looks.bullets[usize::from(look)].1), ..body };

        let legacy =
            kind.on_death.filter(|_| health.is_some()).map(|routine| self.legacy(Some(routine), fire)).transpose()?;
        let (serial, bullets) = (self.things.next_serial(), &mut self.things.bullets);
        let slot = bullets.free_slot().expect("the pool was found to have room");
        bullets.fill(slot, &body, Label { serial, volley, is_bombproof }, look, color);
        if warning > 0 {
            bullets.set_warning(slot, tick + warning);
        }
        lifetime.inspect(|ticks| bullets.set_lifetime(slot, (tick + warning + ticks).saturating_sub(1)));
        health.inspect(|&full| bullets.healths.set(slot, Health::new(full)));
        legacy.inspect(|&legacy| bullets.legacies.set(slot, legacy));
        if let Some(place) = program.watched_tags.iter().position(|&tag| Some(tag) == fire.tag.or(kind.build.tag)) {
            bullets.watched[place].insert(slot);
        }
        anchor.inspect(|_| bullets.set_anchor(slot, anchor));
        if !matches!((hull, edge), (Hull::Circle, Edge::Remove)) {
            bullets.set_outline(slot, Outline { hull, edge }, program);
        }
        self.count_births(1, body.position, warning == 0, fire.span);
        Ok(Place::Slot(slot))
    }

    #[inline(always)]
    fn count_births(&mut self, count: u64, at: Vec2, is_harmful: bool, span: Span) {
        self.counts.fired += count;
        let gap = at - self.around.player.position;
        if is_harmful && gap.dot(gap) < AMBUSH_DISTANCE * AMBUSH_DISTANCE {
            self.counts.ambush.get_or_insert(span);
        }
    }

    fn make_actor(&mut self, made_by: u32, index: usize, body: Body) -> Result<Place, Fault> {
        let (program, allegiance) = (self.now.program, self.turn.owner.allegiance);
        let (volley, kind) = (&program.volleys[made_by as usize], &program.actors[index]);
        let Built { radius, hull, edge, lifetime, health, anchor } = self.build(&kind.build)?;
        let look = kind.build.look;
        let radius = radius.or(look.map(|look| program.looks.actors[usize::from(look)].1)).unwrap_or(0.0);
        let is_solid = self.flag(&kind.solid, false)?;
        // An invisible emitter that a small enemy spawns is held to the same manners.
        let is_small = (health.is_some() && allegiance == Allegiance::Stage) || self.turn.owner.holds_fire;
        let holds_fire = self.flag(&kind.holds_fire, is_small)?;
        let spoils = match health {
            Some(full) => {
                let score =
                    self.maybe(&kind.score)?.unwrap_or(full * program.rules.tuning.enemies.score_per_health) as u32;
                let spoils = Spoils { kind: index, score, legacy: self.legacy(kind.on_death, volley)? };
                self.around.enemies += 1;
                Some(spoils)
            }
            None => None,
        };
        let (serial, tag) = (self.things.next_serial(), volley.tag.or(kind.build.tag));
        Ok(Place::Entity(self.things.actors.add(&Components {
            actor: Actor { serial, volley: made_by, tag, hull, edge, allegiance, holds_fire, ..Actor::default() },
            mover: Mover { body: Body { radius, ..body }, ..Mover::default() },
            look: look.map(Look),
            solid: is_solid.then_some(Solid),
            lifetime: lifetime.map(|ticks| Lifetime { last_tick: (self.now.tick + ticks).saturating_sub(1) }),
            health: health.map(Health::new),
            anchor,
            spoils,
            ..Components::default()
        })))
    }

    fn legacy(&mut self, on_death: Option<usize>, volley: &Volley) -> Result<Legacy, Fault> {
        let frame = on_death.map_or(Ok(Frame::default()), |routine| self.copy_parameters(routine, volley))?;
        Ok(Legacy { frame, mirror: self.turn.mirror, random: self.turn.owner.random.split() })
    }

    fn copy_parameters(&mut self, routine: usize, volley: &Volley) -> Result<Frame, Fault> {
        let (routines, threads) = (&self.now.program.routines, &mut self.scripts.threads);
        let frame = threads
            .new_frame(routines[routine].frame_size)
            .ok_or(Fault { span: volley.span, cause: Cause::TooManyThreads })?;
        for slot in 0..routines[volley.invocation.routine].defaults.len() as u16 {
            *threads.value(frame, slot) = *threads.value(self.turn.frame, slot);
        }
        Ok(frame)
    }

    #[inline]
    fn build(&mut self, build: &Build) -> Result<Built, Fault> {
        let hull = match &build.hull {
            program::Hull::Circle => Hull::Circle,
            program::Hull::Capsule(length) => Hull::Capsule(self.number(length)?),
            program::Hull::Rect(size) => Hull::Rect(self.pair(size)?),
            program::Hull::Beam(length) => Hull::Beam(self.number(length)?),
            program::Hull::Segment(length) if self.now.program.version.has(Quirk::RodSegments) => {
                Hull::Rod(self.number(length)?)
            }
            program::Hull::Segment(length) => Hull::Segment(self.number(length)?),
            program::Hull::Trail(ticks) => Hull::Trail(self.number(ticks)? as u8),
            program::Hull::Polygon(first) => Hull::Polygon {
                index: (first + self.now.setup.difficulty as usize) as u32,
                mirrored: self.turn.mirror.0,
            },
        };
        let mut times = |times| self.maybe(times).map(|times| times.map_or(u32::MAX, |times| times as u32));
        let edge = match &build.edge {
            program::Edge::Remove => Edge::Remove,
            program::Edge::Ignore => Edge::Ignore,
            program::Edge::Wrap { times: limit } => times(limit).map(|times| Edge::Wrap { times, allowed: times })?,
            program::Edge::Bounce { times: limit, bottom } => {
                let times = times(limit)?;
                Edge::Bounce { times, allowed: times, bottom: self.flag(bottom, true)? }
            }
        };
        Ok(Built {
            radius: self.maybe(&build.radius)?,
            hull,
            edge,
            lifetime: self.maybe(&build.lifetime)?.map(|ticks| ticks as u32),
            health: self.maybe(&build.health)?,
            anchor: self.flag(&build.anchored, false)?.then(|| Anchor { to: self.turn.owner.handle(), is_fatal: true }),
        })
    }
}
