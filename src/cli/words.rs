//! `squall words`: prints the texts of a game, or of the menus, as a gettext template for a translator.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::content::Tree;
use crate::content::catalogue::{template, texts_of};
use crate::storage::authored;

const MENUS: &str = "squall:/assets/languages/menus.pot";

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's folder, its game.ron or its .squall file. Without one, the texts are those of Squall's own menus
    game: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let text = match &arguments.game {
        Some(game) => template(texts_of(&authored::load(game)?)?).into(),
        None => Tree::default().read(MENUS).map_err(Failure::Message)?,
    };
    Ok(std::io::stdout().write_all(&text)?)
}
