//! What goes into a run: its set-up, and one input for each tick.

use serde::{Deserialize, Serialize};

use super::view::Drain;
use super::{Clock, MAX_POWER, PLAYER_START};
use crate::content::Difficulty;
use crate::content::program::Program;
use crate::math::{Vec2, Vectors, field};

pub const MAX_CAPACITY: usize = 1 << 22;
pub(super) const EMITTER_START: Vec2 = Vec2::new(0.0, 112.0);

/// What the player does on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// To the right; 127 is full speed. The ship's speed caps the two together.
    pub dx: i8,
    /// Downward.
    pub dy: i8,
    /// The constants of this type, joined by `|`.
    pub buttons: u8,
}

impl Input {
    pub const SHOOT: u8 = 1;
    pub const FOCUS: u8 = 2;
    pub const BOMB: u8 = 4;
    /// Spends pressure to turn nearby bullets into points.
    pub const RELEASE: u8 = 8;
    /// Goes on after a game over.
    pub const CONTINUE: u8 = 16;
    /// Ends the line of dialogue that is showing.
    pub const SKIP: u8 = 32;

    pub(crate) fn holds(self, button: u8) -> bool {
        self.buttons & button != 0
    }

    /// The move that this asks of a ship whose speed is `speed`.
    pub(crate) fn velocity(self, speed: f32) -> Vec2 {
        Vec2::new(f32::from(self.dx) / 127.0, f32::from(self.dy) / 127.0).capped(1.0) * speed
    }
}

/// How a run starts. Take `Setup::default()` and change its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    pub difficulty: Difficulty,
    pub seed: u64,
    /// Slots in the enemy bullet pool: 65,536 by default, and 4,194,304 at most.
    pub capacity: usize,
    /// Replaces the player with a ghost.
    pub ghost: Option<Ghost>,
    pub(crate) ship: usize,
    /// The index of the first level.
    pub(crate) level: usize,
    /// The index of one of that level's marks to start from. From an attack, the run ends with that attack.
    pub(crate) mark: Option<usize>,
    /// Whether the run ends with its first level.
    pub(crate) one_level: bool,
    /// `None` for what the rules give.
    pub(crate) stock: Option<Stock>,
    pub(crate) auto_bomb: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) clock: Option<Clock>,
    /// Where a pattern's emitter starts.
    pub(crate) emitter: [f32; 2],
    /// Only the audit has it.
    #[serde(skip)]
    pub(crate) drain: Option<Drain>,
    #[serde(skip)]
    pub(crate) vectors: Vectors,
}

/// A player who never shoots or dies, and whom bullets pass through. It is not held to the field.
///
/// An input moves it by a tenth of a unit for each step of `dx` and `dy`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ghost {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock {
    pub lives: u8,
    pub bombs: u8,
    pub power: u16,
}

impl Default for Ghost {
    fn default() -> Self {
        Self { position: [PLAYER_START.x, PLAYER_START.y], velocity: [0.0; 2] }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::default(),
            seed: 0,
            capacity: 65_536,
            ghost: None,
            ship: 0,
            level: 0,
            mark: None,
            one_level: false,
            stock: None,
            auto_bomb: false,
            clock: None,
            emitter: [EMITTER_START.x, EMITTER_START.y],
            drain: None,
            vectors: Vectors::default(),
        }
    }
}

impl Setup {
    /// The nearest set-up that makes sense for this program.
    pub(crate) fn within(&self, program: &Program) -> Self {
        let sane =
            |pair: [f32; 2]| pair.map(|v| if v.is_nan() { 0.0 } else { v.clamp(-field::LARGEST, field::LARGEST) });
        let level = self.level.min(program.levels.len() - 1);
        Self {
            capacity: self.capacity.min(MAX_CAPACITY),
            ghost: self.ghost.map(|ghost| Ghost { position: sane(ghost.position), velocity: sane(ghost.velocity) }),
            ship: self.ship.min(program.rules.ships.len() - 1),
            level,
            mark: self.mark.filter(|&mark| mark < program.levels[level].marks.len()),
            stock: self.stock.map(|stock| Stock { power: stock.power.min(MAX_POWER), ..stock }),
            emitter: sane(self.emitter),
            ..self.clone()
        }
    }
}
