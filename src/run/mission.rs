//! What is being played and under which terms: enough to start it again.

use serde::{Deserialize, Serialize};

use super::Rival;
use crate::content::{Content, MarkKind, Ship};
use crate::replay::StormLabel;
use crate::sim::Setup;

/// A run abandoned in fewer ticks than this was a slip of the finger, and is not kept.
pub const SHORTEST_RUN: u32 = 30;

/// It is stored with an unfinished run, so these names are for good.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MissionKind {
    /// The only kind that reaches a game's score tables and its ending.
    Campaign,
    Practice {
        reviews_hits: bool,
    },
    /// A file of the player's own.
    Custom,
    /// A replay that the player took over at this tick.
    TakenOver {
        at: u32,
    },
    /// Endless or a daily storm, for its tables.
    Storm,
    /// Against a replay, on that replay's terms. It enters no table.
    Race,
}

#[derive(Clone)]
pub struct Mission {
    pub kind: MissionKind,
    pub content: Content,
    pub setup: Setup,
    pub storm: Option<StormLabel>,
    pub rival: Option<Rival>,
}

impl Mission {
    pub fn new(kind: MissionKind, content: Content, setup: Setup) -> Self {
        Self { kind, content, setup, storm: None, rival: None }
    }

    pub fn race(rival: Rival) -> Self {
        let (content, setup) = (rival.replay.content().clone(), rival.replay.setup().clone());
        Self { storm: rival.replay.labels().storm, rival: Some(rival), ..Self::new(MissionKind::Race, content, setup) }
    }

    pub fn campaign(content: Content, setup: Setup) -> Self {
        Self::new(MissionKind::Campaign, content, setup)
    }

    pub fn practice(content: Content, setup: Setup, reviews_hits: bool) -> Self {
        Self::new(MissionKind::Practice { reviews_hits }, content, setup)
    }

    pub fn custom(content: Content, setup: Setup) -> Self {
        Self::new(MissionKind::Custom, content, setup)
    }

    pub fn ship(&self) -> &Ship {
        &self.content.ships()[self.setup.ship]
    }

    /// The mark or the level that it starts at.
    pub fn title(&self) -> &str {
        let level = &self.content.levels()[self.setup.level];
        self.setup.mark.and_then(|mark| level.marks.get(mark)).map_or(&level.name, |mark| &mark.name)
    }

    /// Whether it is one attack, and ends when that does.
    pub fn is_one_attack(&self) -> bool {
        let marks = &self.content.levels()[self.setup.level].marks;
        self.setup.mark.is_some_and(|mark| marks[mark].kind == MarkKind::Attack)
    }

    pub fn is_practice(&self) -> bool {
        matches!(self.kind, MissionKind::Practice { .. })
    }

    pub fn is_campaign(&self) -> bool {
        self.kind == MissionKind::Campaign
    }

    /// Whether it is flown once through: with no rewind and no pilot, and not given up at a slip of the finger.
    pub fn is_in_earnest(&self) -> bool {
        matches!(self.kind, MissionKind::Campaign | MissionKind::Storm | MissionKind::Race)
    }

    pub fn reviews_hits(&self) -> bool {
        matches!(self.kind, MissionKind::Practice { reviews_hits: true } | MissionKind::TakenOver { .. })
    }
}
