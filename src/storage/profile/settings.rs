//! The options. Shares are whole percentages, so that stepping through them never gathers rounding errors.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Bindings;
use crate::storage::Document;
use crate::translation::phrase;

/// Of the scenery: flat layers, or a vista at half or at full resolution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        ["low", "medium", "high"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|quality| quality.name() == name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub music: u16,
    pub effects: u16,
    pub fullscreen: bool,
    /// A language's tag. With none it follows the system.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// With none it follows the time that frames take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<Quality>,
    pub dim: u16,
    pub shake: bool,
    pub flashes: bool,
    pub color_blind: bool,
    pub always_hitbox: bool,
    pub radar: bool,
    /// The overlay of tick time, frame time and bullet count.
    pub stats: bool,
    pub auto_fire: bool,
    pub auto_bomb: bool,
    pub skip_dialogue: bool,
    pub speed: u16,
    pub dead_zone: u16,
    /// How far the ship moves for a finger's move.
    pub drag: u16,
    pub keys: Bindings,
    pub buttons: Bindings,
    /// The last choices made in the menus, offered first the next time.
    pub name: String,
    pub ship: String,
    pub difficulty: String,
}

impl Settings {
    pub const SHARE: RangeInclusive<u16> = 0..=100;
    pub const SPEED: RangeInclusive<u16> = 50..=100;
    pub const DEAD_ZONE: RangeInclusive<u16> = 0..=60;
    pub const DRAG: RangeInclusive<u16> = 50..=250;

    /// These settings with whatever an edited file put out of range brought back.
    pub(super) fn within_limits(mut self) -> Self {
        for (value, range) in [
            (&mut self.music, Self::SHARE),
            (&mut self.effects, Self::SHARE),
            (&mut self.dim, Self::SHARE),
            (&mut self.speed, Self::SPEED),
            (&mut self.dead_zone, Self::DEAD_ZONE),
            (&mut self.drag, Self::DRAG),
        ] {
            *value = (*value).clamp(*range.start(), *range.end());
        }
        self.keys.fill_from(&Bindings::keyboard());
        self.buttons.fill_from(&Bindings::gamepad());
        self
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 80,
            effects: 80,
            fullscreen: false,
            language: None,
            quality: None,
            dim: 0,
            shake: true,
            flashes: true,
            color_blind: false,
            always_hitbox: false,
            radar: false,
            stats: false,
            auto_fire: false,
            auto_bomb: false,
            skip_dialogue: false,
            speed: 100,
            dead_zone: 20,
            drag: 120,
            keys: Bindings::keyboard(),
            buttons: Bindings::gamepad(),
            name: "PILOT".into(),
            ship: String::new(),
            difficulty: "normal".into(),
        }
    }
}

impl Document for Settings {
    const NAME: &'static str = phrase("settings");
    const VERSION: u32 = 1;
}
