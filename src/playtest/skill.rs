//! The three skills, and the limits that levels/playtest/skills.ron gives them.

use serde::Deserialize;

use crate::content::{builtin, syntax};

const FILE: &str = "playtest/skills.ron";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Skill {
    Novice,
    #[default]
    Regular,
    Expert,
}

/// The file explains each.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub reaction: u32,
    pub timing_error: f32,
    pub tap: u32,
    pub attention: usize,
    pub distance_error: f32,
    pub motion_error: f32,
    pub curve_sense: f32,
    pub options: usize,
    pub foresight: u32,
    pub panic: f32,
}

#[derive(Deserialize)]
struct Skills {
    novice: Limits,
    regular: Limits,
    expert: Limits,
}

/// Checks a text that is the table of skills, and gives `None` for any other.
pub fn check_skills(name: &str, text: &str) -> Option<Result<(), crate::content::Diagnostics>> {
    (syntax::parse(text).word()?.name == "Skills").then(|| syntax::deserialize::<Skills>(name, text).map(drop))
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Expert];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["novice", "regular", "expert"][self as usize]
    }

    pub fn limits(self) -> Limits {
        let Skills { novice, regular, expert } = syntax::deserialize(FILE, builtin::text(FILE).unwrap_or_default())
            .unwrap_or_else(|faults| panic!("the built-in skills are broken:\n{faults}"));
        [novice, regular, expert][self as usize]
    }
}

impl Limits {
    /// From a glance to the keys that answer it, on average. Even a change that comes early waits the reaction time.
    pub fn delay(&self) -> u32 {
        self.reaction + self.timing_error as u32
    }
}
