//! What formulas and motions can see. A mirrored script sees a mirrored field.

use super::actors::{Actor, Actors, Health, Mover, Solid};
use super::groups::Groups;
use super::motion::Body;
use super::ship::{MAX_PRESSURE, Player, Tally};
use super::stage::Flow;
use crate::content::formula::{Scope, Variable};
use crate::content::program::Program;
use crate::content::{Difficulty, Quirk};
use crate::math::angle::precise;
use crate::math::homing::{self, Target};
use crate::math::sensor::{Lookout, NOTHING, Sensor};
use crate::math::{Obstacles, Random, Vec2};

/// The field as the last tick left it. It is gathered anew when each tick begins.
pub struct Surroundings {
    pub difficulty: Difficulty,
    pub tick: u32,
    pub player: Target,
    pub enemies: u32,
    /// How the run is going. A ghost has none.
    pub tally: Tally,
    /// The values of every file's `vars`.
    pub vars: Vec<f64>,
    pub groups: Groups,
    /// The share that is left of a boss's attack, or 1.
    pub attack_health: f32,
    /// The solid actors, by their serials.
    pub obstacles: Obstacles,
}

impl Surroundings {
    pub fn new(program: &Program, difficulty: Difficulty) -> Self {
        let vars = program.vars.iter().map(|first| first.at(difficulty)).collect();
        let groups = Groups { watched: vec![Default::default(); program.watched_tags.len()], is_stale: false };
        Self {
            difficulty,
            vars,
            groups,
            tally: Tally::default(),
            tick: 0,
            player: Target::default(),
            enemies: 0,
            attack_health: 1.0,
            obstacles: Obstacles::default(),
        }
    }

    /// The rest is gathered anew before it is read.
    pub fn copy_from(&mut self, source: &Self) {
        self.difficulty = source.difficulty;
        self.vars.clone_from(&source.vars);
        self.groups.watched.clone_from(&source.groups.watched);
    }

    pub fn gather(&mut self, program: &Program, tick: u32, player: &Player, flow: &Flow, actors: &mut Actors) {
        (self.tick, self.player, self.attack_health) = (tick, player.target(), flow.attack_health(actors));
        let has_solids;
        (self.enemies, has_solids) = actors.census();
        if !has_solids {
            return self.obstacles.arrange([]);
        }
        let solids = actors.world.query_mut::<(&Actor, &Mover, &Solid)>().into_iter();
        self.obstacles
            .arrange(solids.map(|(actor, mover, _)| (actor.serial, actor.hull.of_actor(&mover.body, program))));
    }

    /// What `health` reads in the formulas of a bullet, or of a `Path`, whose own is this.
    #[inline]
    pub fn health_of(&self, own: Option<&Health>, program: &Program) -> f32 {
        if program.version.has(Quirk::FullHealth) { 1.0 } else { own.map_or(self.attack_health, Health::share) }
    }

    /// The obstacles as the thing with this serial sees them.
    pub fn lookout(&self, serial: u64) -> Lookout<'_> {
        Lookout { obstacles: &self.obstacles, own: Some(serial), work: 0 }
    }
}

/// Converts between a script's view and the field. Each conversion is its own inverse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror(pub bool);

impl Mirror {
    /// For an x, or the sense of a turn.
    pub fn flip<T: std::ops::Neg<Output = T>>(self, value: T) -> T {
        if self.0 { -value } else { value }
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        Vec2::new(self.flip(point.x), point.y)
    }

    /// The result lies in [0, 360).
    pub fn angle(self, degrees: f64) -> f64 {
        precise::wrap(if self.0 { 180.0 - degrees } else { degrees })
    }
}

/// What has befallen a thing, as its formulas read it.
#[derive(Clone, Copy, Default)]
pub struct Wear {
    /// The share that is left.
    pub health: f32,
    pub is_grazed: bool,
    pub bounces: u32,
}

pub struct Senses<'a> {
    pub around: &'a Surroundings,
    pub body: &'a Body,
    pub serial: u64,
    /// Where `aim` and `lead` are taken from.
    pub muzzle: Vec2,
    pub wear: Wear,
    pub mirror: Mirror,
    pub locals: &'a [f64],
    pub random: &'a mut Random,
    pub path_time: u32,
    /// The work that `sense` has done.
    pub sensing: u32,
}

impl Senses<'_> {
    fn angle_along(&self, way: Vec2) -> f64 {
        let on_field =
            if way == Vec2::ZERO { self.body.heading.into() } else { precise::atan2(way.y.into(), way.x.into()) };
        self.mirror.angle(on_field)
    }
}

impl Scope for Senses<'_> {
    fn local(&self, slot: u16) -> f64 {
        self.locals[usize::from(slot)]
    }

    #[inline(always)]
    fn variable(&self, variable: Variable) -> f64 {
        let (body, player, mirror) = (self.body, self.around.player.position, self.mirror);
        match variable {
            Variable::Aim => self.angle_along(player - self.muzzle),
            Variable::Heading => mirror.angle(body.heading.into()),
            Variable::Speed => body.speed.into(),
            Variable::X => mirror.flip(body.position.x).into(),
            Variable::Y => body.position.y.into(),
            Variable::DriftX => mirror.flip(body.drift.x).into(),
            Variable::DriftY => body.drift.y.into(),
            Variable::Age => body.age(self.around.tick).into(),
            Variable::Health => self.wear.health.into(),
            Variable::Grazed => self.wear.is_grazed.into(),
            Variable::Bounces => self.wear.bounces.into(),
            Variable::Pressure => f64::from(self.around.tally.pressure) / f64::from(MAX_PRESSURE),
            Variable::Captures => self.around.tally.attacks_mastered.into(),
            Variable::Hits => self.around.tally.hits.into(),
            Variable::Continues => self.around.tally.continues.into(),
            Variable::PlayerX => mirror.flip(player.x).into(),
            Variable::PlayerY => player.y.into(),
            Variable::Enemies => self.around.enemies.into(),
            Variable::Rank => self.around.difficulty.rank(),
            Variable::PathTime => self.path_time.into(),
        }
    }

    fn var(&self, place: u32) -> f64 {
        self.around.vars[place as usize]
    }

    fn group(&self, place: u16) -> [f64; 3] {
        let group = &self.around.groups.watched[usize::from(place)];
        [group.count as f64, self.mirror.flip(group.position.x).into(), group.position.y.into()]
    }

    fn difficulty(&self) -> Difficulty {
        self.around.difficulty
    }

    fn random(&mut self, low: f64, high: f64) -> f64 {
        self.random.between(low, high)
    }

    fn lead(&self, speed: f64) -> f64 {
        self.angle_along(homing::lead(self.muzzle, speed.clamp(-1e6, 1e6) as f32, self.around.player))
    }

    fn sense(&mut self, from: f64, to: f64) -> f64 {
        let Body { position: centre, radius, heading, .. } = *self.body;
        let [from, to] = [from, to].map(|angle| self.mirror.flip(angle.clamp(-360.0, 360.0)) as f32);
        let mut lookout = self.around.lookout(self.serial);
        let reading = Sensor { centre, radius, heading, walls: false }.nearest(from, to, NOTHING, &mut lookout);
        self.sensing = self.sensing.saturating_add(lookout.work);
        reading.into()
    }
}
