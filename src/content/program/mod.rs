//! The compiled form of content, which the simulation runs. Every index in it has been checked.

mod kinds;
mod steps;
mod volleys;

pub use kinds::*;
use serde::{Deserialize, Serialize};
pub use steps::*;
pub use volleys::*;

use super::formula::{Cause, Fault, Formula};
use super::game::Game;
use super::index::Index;
use super::media::Media;
use super::rules::{Looks, Rules};
use super::rules_version::RulesVersion;
use super::source::{Sources, Span};
use super::tree::Tree;
use crate::math::{Polygon, field};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
    Extreme,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Extreme];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard", "extreme"][self as usize]
    }

    pub(crate) fn rank(self) -> f64 {
        f64::from(self as u8) / 3.0
    }
}

/// A number that depends on the difficulty alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fixed(pub [f64; 4]);

impl Fixed {
    pub fn at(&self, difficulty: Difficulty) -> f64 {
        self.0[difficulty as usize]
    }
}

/// The values that a field may have. The compiler holds plain numbers to it, and the simulation formulas.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub least: f64,
    pub most: f64,
    pub rule: &'static str,
}

impl Bounds {
    const LARGEST: f64 = field::LARGEST as f64;
    pub const ANY: Self = Self { least: -1e15, most: 1e15, rule: "it must lie between -1e15 and 1e15" };
    pub const SIGNED: Self =
        Self { least: -Self::LARGEST, most: Self::LARGEST, rule: "it must lie between -1000000 and 1000000" };
    pub const SIZE: Self = Self { least: 0.0, most: Self::LARGEST, rule: "it must lie between 0 and 1000000" };
    pub const ONE_OR_MORE: Self = Self { least: 1.0, most: Self::LARGEST, rule: "it must lie between 1 and 1000000" };
    pub const SHARE: Self = Self { least: 0.0, most: 1.0, rule: "it must lie between 0 and 1" };
    pub const HALF_TURN: Self = Self { least: 0.0, most: 180.0, rule: "it must lie between 0 and 180" };
    pub const TRAIL: Self =
        Self { least: 1.0, most: super::limits::TRAIL_TICKS as f64, rule: "it must lie between 1 and 64" };
    /// Any nearer, and there would be no time to dodge what comes out of the dark.
    pub const SIGHT: Self = Self { least: 48.0, most: Self::LARGEST, rule: "it must lie between 48 and 1000000" };
    pub const PUSH: Self = Self { least: -100.0, most: 100.0, rule: "it must lie between -100 and 100" };
    pub const ITEMS: Self = Self { least: 0.0, most: 200.0, rule: "it must lie between 0 and 200" };
    pub const POINTS: Self = Self { least: 0.0, most: 1e9, rule: "it must lie between 0 and 1000000000" };

    #[inline(always)]
    pub fn hold(&self, value: f64) -> bool {
        (self.least <= value) & (value <= self.most)
    }
}

/// A formula and the values that it may give.
#[derive(Clone, Debug)]
pub struct Number {
    pub formula: Formula,
    pub bounds: &'static Bounds,
}

impl Number {
    #[inline]
    pub fn check(&self, value: f64) -> Result<f32, Fault> {
        let fault = Fault { span: self.formula.span, cause: Cause::OutOfRange(self.bounds.rule) };
        if self.bounds.hold(value) { Ok(value as f32) } else { Err(fault) }
    }
}

pub type Pair = (Number, Number);
/// An interned tag or signal.
pub type Name = u32;
/// The place of a name in its script's frame.
pub type Slot = u16;

#[derive(Debug)]
pub struct Program {
    pub version: RulesVersion,
    pub sources: Sources,
    pub index: Index,
    pub tree: Tree,
    pub looks: Looks,
    pub media: Media,
    pub rules: Rules,
    pub game: Option<Game>,
    pub levels: Vec<Level>,
    pub ops: Vec<Op>,
    /// The step that each op came from.
    pub op_spans: Vec<Span>,
    pub routines: Vec<Routine>,
    pub volleys: Vec<Volley>,
    pub bullets: Vec<BulletKind>,
    pub actors: Vec<ActorKind>,
    pub paths: Vec<Path>,
    /// The most steps that one tick of any path counts as.
    pub dearest_path: u32,
    pub polygons: Vec<Polygon>,
    pub bosses: Vec<Boss>,
    pub lines: Vec<Line>,
    /// The first value of each of every file's `vars`.
    pub vars: Vec<Fixed>,
    /// The tags that formulas ask about.
    pub watched_tags: Vec<Name>,
}

impl Program {
    /// The tag of the bullets of a volley.
    #[inline]
    pub fn tag_of(&self, volley: u32) -> Option<Name> {
        let volley = &self.volleys[volley as usize];
        let Makes::Bullets(kind) = volley.makes else { return None };
        volley.tag.or(self.bullets[kind].build.tag)
    }

    /// Whether a volley's bullets are round and straight, have no extras, and look the same but for its `color`.
    pub fn fires_plain_bullets(&self, index: u32) -> bool {
        let volley = &self.volleys[index as usize];
        let Makes::Bullets(kind) = volley.makes else { return false };
        let (BulletKind { build, color, warn, bombproof, on_death: _ }, routine) =
            (&self.bullets[kind], &self.routines[volley.invocation.routine]);
        let Build { look: _, radius, hull, lifetime, edge, health, anchored, tag: _ } = build;
        let looks = [color.as_ref(), bombproof.as_ref(), radius.as_ref().map(|it| &it.formula)];
        matches!((&volley.motion, hull, edge, anchored), (Motion::Straight, Hull::Circle, Edge::Remove, None))
            && routine.entry.is_none()
            && routine.defaults.is_empty()
            && [&volley.gravity, &volley.depth, warn, lifetime, health].iter().all(|extra| extra.is_none())
            && looks.into_iter().flatten().all(|formula| formula.constant().is_some())
            && self.tag_of(index).is_none_or(|tag| !self.watched_tags.contains(&tag))
    }

    pub(super) fn new(looks: Looks, rules: Rules) -> Self {
        Self {
            version: RulesVersion::NEWEST,
            sources: Sources::default(),
            index: Index::default(),
            tree: Tree::default(),
            looks,
            media: Media::default(),
            rules,
            game: None,
            levels: Vec::new(),
            ops: Vec::new(),
            op_spans: Vec::new(),
            routines: Vec::new(),
            volleys: Vec::new(),
            bullets: Vec::new(),
            actors: Vec::new(),
            paths: Vec::new(),
            dearest_path: 0,
            polygons: Vec::new(),
            bosses: Vec::new(),
            lines: Vec::new(),
            vars: Vec::new(),
            watched_tags: Vec::new(),
        }
    }
}

/// A pattern or a stage that can be played.
#[derive(Clone, Debug)]
pub struct Level {
    /// What records and random streams go by. It is the name, unless the file gives another.
    pub id: String,
    pub name: String,
    pub subtitle: String,
    /// The key of its source.
    pub file: String,
    /// The word `Pattern` or `Stage` that opens it.
    pub span: Span,
    pub is_stage: bool,
    /// Whether it only declares things for other files.
    pub is_library: bool,
    pub duration: Option<Fixed>,
    /// The places where practice can start, in order.
    pub marks: Vec<Mark>,
    pub start: Invocation,
    /// The ops directly in the script that still matter when it starts at a later mark: names and scenes.
    pub prelude: Vec<u32>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub id: String,
    pub name: String,
    pub kind: MarkKind,
    pub op: u32,
    /// For an attack, its index among its boss's phases.
    pub phase: usize,
    /// False for an unnamed volley, which tools start from and Practice does not list.
    pub is_named: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Checkpoint,
    Attack,
}
