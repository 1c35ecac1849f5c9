//! The two tables that bosses are drawn from, in `levels/endless`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::content::{Diagnostic, Diagnostics, Difficulty, builtin, data, syntax};
use crate::playtest::Skill;
use crate::sim::Clock;

const IDEAS: &str = "endless/ideas.ron";
const BOSSES: &str = "endless/bosses.ron";
/// The other tables that decide what a seed gives, or what is scored on it.
const DECIDING: [&str; 3] = ["playtest/skills.ron", "rules/looks.ron", "rules/game.ron"];
const MOST_IDEAS: usize = 1000;

/// Cloning it is cheap.
#[derive(Clone)]
pub struct Library {
    pub(super) ideas: Arc<Ideas>,
    pub(super) bosses: Arc<Bosses>,
    /// Differs between any two builds in which a seed gives different runs.
    pub(super) edition: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ideas {
    #[serde(default = "data::first_version")]
    version: u32,
    pub leads: Vec<Idea>,
    pub accents: Vec<Idea>,
    #[serde(default)]
    pub ornaments: Vec<Idea>,
    #[serde(default)]
    pub placings: Vec<Idea>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Idea {
    pub id: String,
    #[serde(default)]
    pub nouns: Vec<String>,
    #[serde(default)]
    pub about: String,
    /// The choices for each `$` name of its own.
    #[serde(default)]
    pub picks: BTreeMap<String, Vec<String>>,
    /// What its pace is multiplied by, for an idea that is harder or easier than its count of bullets suggests.
    #[serde(default = "one")]
    pub weight: f32,
    /// The bullet kind that `$kind` names.
    #[serde(default)]
    pub kind: String,
    pub steps: String,
}

fn one() -> f32 {
    1.0
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bosses {
    version: u32,
    #[allow(dead_code, reason = "it counts only as a part of the text")]
    revision: u32,
    pub endless: Clock,
    pub daily: Clock,
    pub daily_depths: Vec<u32>,
    levels: Vec<Slope>,
    growth: Vec<Growth>,
    pub judge: Skill,
    pub runs: u32,
    pub more_attacks_from: [u32; 2],
    pub two_accents_from: f32,
    pub health: u32,
    pub time: u32,
    pub bonus: u32,
    pub bonus_per_depth: u32,
    pub wings: BTreeMap<String, Vec<String>>,
    pub hulls: BTreeMap<String, Vec<String>>,
    pub escorts: Vec<String>,
    pub winds: Vec<String>,
    pub palettes: Vec<Palette>,
    pub themes: Vec<Theme>,
}

#[derive(Deserialize)]
struct Slope {
    from: f32,
    each: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Growth {
    pub level: f32,
    pub budget: f32,
    /// The fewest and the most, in one run.
    pub hits: [f32; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Palette {
    pub colors: [String; 3],
    pub heart: String,
    pub backdrop: String,
    pub music: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Theme {
    pub words: Vec<String>,
    pub long: String,
    pub small: String,
    pub big: String,
    pub dart: String,
}

/// Checks a text that is one of the two tables, and gives `None` for any other.
pub fn check_table(name: &str, text: &str) -> Option<Result<(), Diagnostics>> {
    match syntax::parse(text).word()?.name.as_str() {
        "Ideas" => Some(Library::with_ideas(name, text).and_then(|library| super::design::try_each(name, &library))),
        "Bosses" => Some(syntax::deserialize::<Bosses>(name, text).map(drop)),
        _ => None,
    }
}

fn built_in(path: &str) -> &'static str {
    builtin::text(path).unwrap_or_default()
}

impl Library {
    /// All that a boss, an attack or a depth may be named with.
    #[cfg(all(test, feature = "gui"))]
    pub fn words(&self) -> std::collections::BTreeSet<String> {
        let (tables, leads) = (&self.bosses, &self.ideas.leads);
        let bodies = tables.wings.values().chain(tables.hulls.values()).chain([&tables.winds]);
        let attacks = tables.themes.iter().map(|theme| &theme.words).chain(leads.iter().map(|lead| &lead.nouns));
        bodies.chain(attacks).flatten().cloned().chain(["Depth".into()]).collect()
    }

    pub fn built_in() -> Self {
        Self::with_ideas(IDEAS, built_in(IDEAS))
            .unwrap_or_else(|faults| panic!("the built-in ideas are broken:\n{faults}"))
    }

    /// With an author's ideas in place of the built-in ones.
    pub fn with_ideas(name: &str, text: &str) -> Result<Self, Diagnostics> {
        let (ideas, bosses): (Ideas, Bosses) =
            (syntax::deserialize(name, text)?, syntax::deserialize(BOSSES, built_in(BOSSES))?);
        data::check_version(bosses.version)
            .and_then(|()| ideas.check())
            .map_err(|why| Diagnostic::about_file(name, why))?;
        let texts = [text, built_in(BOSSES)].into_iter().chain(DECIDING.map(built_in));
        // A checkout on Windows may have other line ends.
        let edition = crc32fast::hash(texts.flat_map(str::lines).collect::<String>().as_bytes());
        Ok(Self { ideas: ideas.into(), bosses: bosses.into(), edition })
    }
}

impl Ideas {
    fn check(&self) -> Result<(), String> {
        data::check_version(self.version)?;
        let Self { leads, accents, ornaments, placings, .. } = self;
        for (list, ideas, least) in
            [("leads", leads, 1), ("accents", accents, 1), ("ornaments", ornaments, 0), ("placings", placings, 0)]
        {
            if !(least..=MOST_IDEAS).contains(&ideas.len()) {
                return Err(format!("`{list}` must have from {least} to {MOST_IDEAS} ideas"));
            }
            for idea in ideas {
                let about = |why: String| format!("in the idea `{}`, {why}", idea.id);
                data::within("its `weight`", [idea.weight], 0.1..=10.0).map_err(about)?;
                if idea.id.is_empty() || !idea.id.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
                {
                    return Err(about("the `id` must be letters, digits and `_`".into()));
                }
                if let Some((name, _)) = idea.picks.iter().find(|(_, choices)| choices.is_empty()) {
                    return Err(about(format!("`{name}` has nothing to pick from")));
                }
            }
        }
        Ok(())
    }
}

impl Bosses {
    pub fn growth_at(&self, depth: u32, difficulty: Difficulty) -> Growth {
        let Slope { from, each } = self.levels[difficulty as usize];
        let level = from + each * depth as f32;
        let next = self.growth.partition_point(|row| row.level <= level).clamp(1, self.growth.len() - 1);
        let (low, high) = (self.growth[next - 1], self.growth[next]);
        let share = ((level - low.level) / (high.level - low.level)).clamp(0.0, 1.0);
        let blend = |low: f32, high: f32| low + (high - low) * share;
        Growth {
            level,
            budget: blend(low.budget, high.budget),
            hits: [0, 1].map(|end| blend(low.hits[end], high.hits[end])),
        }
    }
}
