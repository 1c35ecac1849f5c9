//! A ship and a difficulty: what a run is flown with, and what a score table is kept for.

use super::context::Context;
use super::menu::{Item, cycled};
use super::wording::difficulty_name;
use crate::content::{Content, Difficulty, Ship};
use crate::platform::host;
use crate::sim::Setup;
use crate::storage::profile::Score;
use crate::translation::{tr, translated};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loadout {
    pub ship: usize,
    pub difficulty: Difficulty,
}

impl Loadout {
    /// An id that the game does not have gives the default.
    fn named(ship: &str, difficulty: &str, content: &Content) -> Self {
        Self {
            ship: content.ships().iter().position(|known| known.id == ship).unwrap_or_default(),
            difficulty: Difficulty::ALL.into_iter().find(|known| known.name() == difficulty).unwrap_or_default(),
        }
    }

    pub fn of(score: &Score, cx: &Context) -> Self {
        Self::named(&score.ship, &score.difficulty, cx.game.content())
    }

    pub fn last(cx: &Context) -> Self {
        Self::last_for(cx.game.content(), cx)
    }

    pub fn last_for(content: &Content, cx: &Context) -> Self {
        Self::named(&cx.settings().ship, &cx.settings().difficulty, content)
    }

    pub fn remember(self, cx: &mut Context) {
        let ship = self.ship(cx).id.clone();
        cx.profile.change_settings(|settings| {
            settings.ship.clone_from(&ship);
            settings.difficulty = self.difficulty.name().into();
        });
    }

    /// A run from the start, on a fresh seed.
    pub fn setup(self) -> Setup {
        Setup { ship: self.ship, difficulty: self.difficulty, seed: host::random_seed(), ..Setup::default() }
    }

    pub fn ship(self, cx: &Context) -> &Ship {
        &cx.game.content().ships()[self.ship]
    }

    pub fn ship_item(self, cx: &Context) -> Item {
        Item::new(tr!("Ship")).choice(translated(&self.ship(cx).name))
    }

    pub fn difficulty_item(self) -> Item {
        Item::new(tr!("Difficulty")).choice(difficulty_name(self.difficulty.name()))
    }

    pub fn step_ship(&mut self, by: i32, cx: &Context) {
        self.ship = cycled(self.ship, by, cx.game.content().ships().len());
    }

    pub fn step_difficulty(&mut self, by: i32) {
        self.difficulty = Difficulty::ALL[cycled(self.difficulty as usize, by, Difficulty::ALL.len())];
    }
}

/// A row that chooses among the open game's modes, if it has several.
pub fn mode_item(cx: &Context) -> Option<Item> {
    (cx.game.info().modes.len() > 1).then(|| {
        Item::new(tr!("Mode")).choice(translated(&cx.game.mode().name)).help(translated(&cx.game.mode().about))
    })
}

pub fn step_mode(by: i32, cx: &mut Context) {
    let mode = cycled(cx.game.info().mode, by, cx.game.info().modes.len());
    cx.game.set_mode(mode).unwrap_or_else(|why| cx.say(why));
}
