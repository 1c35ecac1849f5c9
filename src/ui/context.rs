//! What all screens share: the profile, the controls, the speaker and the facts of this frame.

use macroquad::math::Rect;

use super::draw::{self, Layout, Visuals};
use super::input::{Command, Controls};
use super::languages::Languages;
use super::navigation::Transition;
use super::open_game::OpenGame;
use super::toasts::Toasts;
use crate::content::Content;
use crate::endless::{Day, Supply};
use crate::platform::speaker::Speaker;
use crate::sound::MenuSound;
use crate::storage::profile::{Action, Profile, Progress, Scores, Settings};
use crate::translation::translated;

/// How much of each new measurement the overlay's figures take on.
pub const STATS_SMOOTHING: f64 = 0.1;
/// In logical pixels: the least side of what a finger must hit.
pub const FINGER: f32 = 40.0;
/// In units: the least height of a row for anything else, and that of a screen which is low.
const LEAST_ROW: f32 = 26.0;
const LOW_SCREEN: f32 = 660.0;

/// Something that only the window can do. It is done at the end of the frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    PickFile,
    PickFolder,
    /// The first is said once the files written so far are in the browser's database, and the second if they fail.
    SayOnceStored(String, String),
    /// For a name that the keys cannot type. This is the question.
    AskForName(&'static str),
    /// The second is said once the first is on the clipboard.
    Copy(String, String),
    /// The page's own address, with this after its `#`.
    CopyLink(String, String),
    /// A message to the page around the game.
    Post(serde_json::Value),
    Fullscreen(bool),
    Quit,
}

pub struct Context {
    /// The built-in game, whichever is open.
    pub campaign: Content,
    pub game: OpenGame,
    /// The author's file or game that was opened last, whose art a replay may want.
    pub last_opened: Option<Content>,
    /// The storm that a page offers, whose first boss is being made.
    pub next_storm: Option<Supply>,
    pub profile: Profile,
    pub controls: Controls,
    pub languages: Languages,
    /// Whether a finger may be used, so that rows and buttons must be large enough for one.
    pub has_touch: bool,
    pub speaker: Speaker,
    pub toasts: Toasts,
    pub requests: Vec<Request>,
    /// The window, in logical pixels.
    pub screen: Rect,
    /// How long this frame lasted.
    pub seconds: f64,
    /// Today, in UTC.
    pub day: Day,
    pub command: Option<Command>,
    pub fullscreen: bool,
    /// Whether there is a page around the game, with a code editor in it.
    pub has_page: bool,
    /// What a tick has lately cost, in seconds.
    pub tick_cost: f64,
}

impl Context {
    pub fn settings(&self) -> &Settings {
        self.profile.settings()
    }

    /// Those of the open game, in its present mode.
    pub fn scores(&self) -> &Scores {
        self.profile.scores(&self.game.score_book())
    }

    pub fn progress(&self) -> &Progress {
        self.profile.progress(&self.game.progress_book())
    }

    /// What paddings are multiplied by: 1 at 720 lines.
    pub fn unit(&self) -> f32 {
        draw::unit(self.screen)
    }

    pub fn tight_unit(&self) -> f32 {
        draw::tight_unit(self.screen)
    }

    /// Whether it is as low as a phone held sideways, so that screens must spare the height.
    pub fn is_low(&self) -> bool {
        self.screen.h < LOW_SCREEN * self.unit()
    }

    /// The least height of a row or a button.
    pub fn least_row(&self) -> f32 {
        (LEAST_ROW * self.unit()).max(if self.has_touch { FINGER } else { 0.0 })
    }

    /// The same, with the gap to the next row.
    pub fn least_pitch(&self) -> f32 {
        self.least_row() * 1.09
    }

    /// Brings the language up to date with the settings and the open game.
    pub fn follow_language(&mut self) {
        for news in self.languages.follow(&self.profile.settings().language, self.game.content(), &self.campaign) {
            self.say(news);
        }
    }

    pub fn layout(&self) -> Layout {
        Layout::new(self.screen)
    }

    /// From one menu row to the next. An upright screen is a phone's, so its rows are tall enough for a thumb.
    pub fn row_pitch(&self) -> f32 {
        (self.unit() * if self.layout().portrait { 56.0 } else { 47.0 }).max(self.least_pitch())
    }

    pub fn prompt(&self, action: Action) -> String {
        self.controls.prompt(action, self.settings())
    }

    /// A sentence from the page, or from a layer that knows no language, is translated here.
    pub fn say(&mut self, message: impl ToString) {
        self.toasts.show(translated(&message.to_string()).into());
    }

    /// For news of files that were written. A browser takes a while to store them, and may then refuse.
    pub fn say_once_stored(&mut self, message: String, if_refused: String) {
        if self.has_page { self.requests.push(Request::SayOnceStored(message, if_refused)) } else { self.say(message) }
    }

    /// Says why something could not be opened, and stays.
    pub fn refuse(&mut self, why: impl ToString) -> Transition {
        self.speaker.menu(MenuSound::Denied);
        self.say(why);
        Transition::Stay
    }

    pub fn toggle_fullscreen(&mut self) {
        let fullscreen = !self.fullscreen;
        self.requests.push(Request::Fullscreen(fullscreen));
        self.profile.change_settings(|settings| settings.fullscreen = fullscreen);
    }

    pub fn visuals(&self) -> Visuals {
        let settings = self.settings();
        Visuals {
            dim: share(settings.dim),
            shake: settings.shake,
            flashes: settings.flashes,
            color_blind: settings.color_blind,
            always_hitbox: settings.always_hitbox,
            radar: settings.radar,
            hitboxes: false,
            dialogue: true,
            stats: settings.stats,
            quality: settings.quality,
        }
    }
}

pub fn share(percent: u16) -> f32 {
    f32::from(percent) / 100.0
}
