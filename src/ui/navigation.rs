//! Where a screen can send the player. Screens only name a place: `screens::build` makes it, so none knows another.

use std::path::PathBuf;

use super::open_game::OpenGame;
use crate::content::Difficulty;
use crate::endless::{Challenge, Storm};
use crate::replay::Replay;
use crate::run::{Mission, Run};
use crate::sim::{Setup, Tally};
use crate::storage::profile::{LoggedRun, Score};
use crate::storage::unfinished::ReadyRun;

#[must_use]
pub enum Transition {
    Stay,
    Push(Box<Destination>),
    Replace(Box<Destination>),
    /// In place of this screen and the one that opened it.
    ReplaceBoth(Box<Destination>),
    Pop,
    /// Back to the open game's title, and then on to this place if there is one.
    Home(Option<Box<Destination>>),
}

impl Transition {
    pub fn push(destination: Destination) -> Self {
        Self::Push(Box::new(destination))
    }

    pub fn replace(destination: Destination) -> Self {
        Self::Replace(Box::new(destination))
    }

    pub fn home_then(destination: Destination) -> Self {
        Self::Home(Some(Box::new(destination)))
    }
}

pub enum Destination {
    /// A game's own title, to which `Home` then leads, and perhaps a place within that game.
    Title {
        game: OpenGame,
        then: Option<Box<Destination>>,
    },
    Extras,
    MusicRoom,
    DifficultySelect,
    ShipSelect(Difficulty),
    Lessons,
    Practice,
    /// The places in `setup`'s stage from which practice can start.
    PracticeStarts {
        setup: Setup,
        reviews_hits: bool,
    },
    Play(Mission),
    /// The player flies on from the run's present tick.
    TakeOver(Box<Run>),
    /// The offer of the runs whose windows closed.
    Unfinished,
    /// One of those, to be flown on or only filed.
    CarryOn {
        run: Box<ReadyRun>,
        only_to_file: bool,
    },
    Ending(Score),
    /// With the run that earned them, unless they are opened from the title.
    Credits(Option<Score>),
    /// With the run to start once the score has a name.
    NameEntry {
        score: Score,
        then: Option<Mission>,
    },
    /// Open at this score's place, or else at the last table played for.
    Scores(Option<Score>),
    Replays,
    OneReplay(LoggedRun),
    Watch(Replay),
    /// The pilot's way through the part of `replay` that it ends in.
    ShowMe {
        replay: Replay,
        from: u32,
        is_attack: bool,
    },
    Endless,
    Daily,
    /// The making of a storm's first boss, and then the storm.
    Gathering {
        storm: Storm,
        ship: usize,
        has_ghost: bool,
    },
    Outcome(Box<Outcome>),
    Challenge(Challenge),
    /// The player's name, with no score to go with it.
    Rename,
    Custom,
    /// The workshop, on the text of a stage.
    TakeApart(String),
    /// With a file to watch, or with none.
    Workshop(Option<PathBuf>),
    Options(Topic),
    Rebinding(Bound),
}

/// How a storm or a race ended.
pub struct Outcome {
    pub mission: Mission,
    pub replay: Replay,
    pub tally: Tally,
    /// The index of the level that it ended in, and how many were cleared.
    pub level: usize,
    pub bosses: usize,
    pub is_cleared: bool,
}

/// A page of the options.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Main,
    Display,
    Assists,
    Controls,
    Saves,
}

/// What is being bound.
#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Keys,
    Buttons,
}
