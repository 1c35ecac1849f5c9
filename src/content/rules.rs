//! The tables that get tuned: looks, ships and scoring. A replay carries its own copy of them.

use serde::Deserialize;

use super::diagnostic::{Diagnostic, Diagnostics};
use super::tuning::Tuning;
use super::{limits, syntax};

const LOOKS_VERSION: u32 = 1;
/// Version 2 added `tuning`, and ships' ids.
const RULES_VERSION: u32 = 2;

/// The names that scripts may use for what is seen and heard. Ids index these lists.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Looks {
    version: u32,
    /// Each with its hit radius. The first is the default.
    pub bullets: Vec<(String, f32)>,
    pub actors: Vec<(String, f32)>,
    pub backdrops: Vec<String>,
    #[serde(default)]
    pub for_menus: Vec<String>,
    #[serde(default)]
    pub portraits: Vec<String>,
    pub tunes: Vec<String>,
    pub cues: Vec<String>,
    #[serde(skip)]
    pub(super) text: String,
}

/// levels/rules/game.ron explains each value.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    version: u32,
    /// Version 1 listed the stages, which a `Game` now does.
    #[serde(default, rename = "campaign")]
    _campaign: Vec<String>,
    pub survival: Survival,
    pub scoring: Scoring,
    #[serde(default = "Tuning::of_first_release")]
    pub tuning: Tuning,
    pub ships: Vec<Ship>,
    #[serde(skip)]
    pub(super) text: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survival {
    pub lives: u8,
    pub bombs: u8,
    #[serde(default)]
    pub power: u16,
    pub most_in_stock: u8,
    pub ticks_to_bomb: u16,
    pub ticks_down: u16,
    pub ticks_safe: u16,
    pub power_lost: u16,
    pub ticks_between_stages: u16,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub graze_reach: f32,
    pub graze: u32,
    pub pressure_per_graze: u16,
    pub pressure_per_multiple: u16,
    pub least_release: u16,
    pub release_radius: (f32, f32),
    pub released_bullet: u32,
    pub cancelled_bullet: u32,
    pub collection_line: f32,
    pub point_item: u32,
    pub power_item: u16,
    pub big_power_item: u16,
    pub spare_power_item: u32,
    #[serde(default)]
    pub tick_left: u32,
    #[serde(default)]
    pub boss_damage: f32,
    pub stage_clear: u32,
    pub extra_lives: Vec<u64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ship {
    /// What scores go by. It is the name, unless the table gives another.
    #[serde(default)]
    pub id: String,
    pub name: String,
    pub blurb: String,
    #[serde(default)]
    pub pilot: String,
    /// The name of the pilot's look.
    #[serde(default)]
    pub portrait: Option<String>,
    /// The names of its look and of its drones'. Without one it has the built-in look that is named after its id.
    #[serde(default)]
    pub look: Option<String>,
    #[serde(default)]
    pub drone_look: Option<String>,
    pub speed: f32,
    pub focused_speed: f32,
    /// The n of the 1/n chase by which drones trail it; 0 for a ship with none.
    #[serde(default)]
    pub drone_lag: f32,
    pub guns: Vec<Gun>,
    pub focused_guns: Vec<Gun>,
    pub bomb: Bomb,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gun {
    /// The power from which it fires.
    #[serde(default)]
    pub power: u16,
    pub every: u16,
    pub damage: f32,
    pub speed: f32,
    pub look: ShotLook,
    #[serde(default)]
    pub mount: Mount,
    #[serde(default)]
    pub motion: ShotMotion,
    /// One shot for each: its offset to the right, and its angle from straight up.
    pub barrels: Vec<(f32, f32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Mount {
    #[default]
    Ship,
    /// Each drone fires it.
    Drones,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ShotLook {
    Dart,
    Lance,
    Missile,
    Tracer,
    /// Its place among the media's `shots`.
    #[serde(skip)]
    Named(u16),
}

impl ShotLook {
    /// Those that the table can name.
    pub const NAMES: [&str; 4] = ["dart", "lance", "missile", "tracer"];
}

/// How a shot homes on the nearest enemy, with its turning rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum ShotMotion {
    #[default]
    Straight,
    Seek(f32),
    Intercept(f32),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bomb {
    pub name: String,
    pub ticks: u16,
    /// For each tick that an enemy spends in its area.
    pub damage: f32,
    pub area: BombArea,
    /// The name of the look that cuts in with it.
    #[serde(default)]
    pub portrait: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum BombArea {
    /// A circle that grows from where the bomb was set off.
    Wave { speed: f32 },
    /// A band from the ship to the top of the field.
    Column { radius: f32 },
    /// A circle that goes with the ship.
    Shield { radius: f32 },
}

impl Looks {
    pub(super) fn parse(name: &str, text: &str) -> Result<Self, Diagnostics> {
        let looks = Self { text: text.into(), ..syntax::deserialize(name, text)? };
        let counts =
            [looks.bullets.len(), looks.actors.len(), looks.backdrops.len(), looks.tunes.len(), looks.cues.len()];
        let radii = looks.bullets.iter().chain(&looks.actors).map(|(_, radius)| *radius);
        let sound = counts.iter().all(|count| (1..=256).contains(count)) && within_reason(radii);
        vouch(name, looks.version, LOOKS_VERSION, sound).map(|()| looks)
    }
}

impl Rules {
    pub(super) fn parse(name: &str, text: &str) -> Result<Self, Diagnostics> {
        let mut rules = Self { text: text.into(), ..syntax::deserialize(name, text)? };
        for ship in rules.ships.iter_mut().filter(|ship| ship.id.is_empty()) {
            ship.id.clone_from(&ship.name);
        }
        let Scoring { graze_reach, release_radius, collection_line, pressure_per_multiple, .. } = rules.scoring;
        let sound = !rules.ships.is_empty()
            && rules.ships.iter().all(Ship::is_sound)
            && rules.tuning.is_sound()
            && pressure_per_multiple > 0
            && rules.survival.power <= 400
            && within_reason([
                graze_reach,
                release_radius.0,
                release_radius.1,
                collection_line,
                rules.scoring.boss_damage,
            ]);
        vouch(name, rules.version, RULES_VERSION, sound).map(|()| rules)
    }
}

impl Ship {
    /// Whether content that names this id means this ship. Letter case does not count.
    pub fn has_id(&self, id: &str) -> bool {
        self.id.eq_ignore_ascii_case(id)
    }

    pub fn look(&self) -> String {
        self.look.clone().unwrap_or_else(|| self.id.to_lowercase())
    }

    fn is_sound(&self) -> bool {
        let (BombArea::Wave { speed: size } | BombArea::Column { radius: size } | BombArea::Shield { radius: size }) =
            self.bomb.area;
        let is_sound = |gun: &Gun| {
            let rate = if let ShotMotion::Seek(rate) | ShotMotion::Intercept(rate) = gun.motion { rate } else { 0.0 };
            let barrels = gun.barrels.iter().flat_map(|(offset, angle)| [offset.abs(), angle.abs()]);
            gun.every > 0
                && gun.barrels.len() <= limits::SHIP_PARTS
                && within_reason(barrels.chain([gun.damage, gun.speed, rate]))
        };
        [&self.guns, &self.focused_guns]
            .iter()
            .all(|guns| guns.len() <= limits::SHIP_PARTS && guns.iter().all(is_sound))
            && within_reason([self.speed, self.focused_speed, self.drone_lag, self.bomb.damage, size])
    }
}

/// Checks a text that is one of the tables, and gives `None` for any other.
pub fn check_table(name: &str, text: &str) -> Option<Result<(), Diagnostics>> {
    match syntax::parse(text).word()?.name.as_str() {
        "Looks" => Some(Looks::parse(name, text).map(drop)),
        "Rules" => Some(Rules::parse(name, text).map(drop)),
        _ => None,
    }
}

fn within_reason(values: impl IntoIterator<Item = f32>) -> bool {
    values.into_iter().all(|value| (0.0..=1000.0).contains(&value))
}

fn vouch(name: &str, version: u32, newest: u32, sound: bool) -> Result<(), Diagnostics> {
    let cause = match (version, sound) {
        (0, _) => "there is no version 0".into(),
        _ if version > newest => format!("this table has version {version}, which needs a newer Squall"),
        (_, false) => "a list is empty or too long, or a number is out of range".into(),
        (_, true) => return Ok(()),
    };
    Err(Diagnostic::about_file(name, cause).into())
}
