//! What the window opens on.

use super::Launch;
use crate::content::Content;
use crate::run::Mission;
use crate::screens::opening;
use crate::ui::context::Context;
use crate::ui::navigation::Destination;
use crate::ui::open_game::{OpenGame, Source};

/// The screens to start with, from the back. The first is a title.
pub fn first_screens(launch: Launch, bundled: Option<Result<Content, String>>, cx: &mut Context) -> Vec<Destination> {
    let bundled = bundled.and_then(|bundled| bundled.map_err(|why| cx.say(why)).ok());
    if let Some(game) = bundled.and_then(|content| OpenGame::new(&content, Source::Bundled)) {
        opening::take_in(game.content(), cx);
        cx.game = game;
    }
    let mut screens = vec![Destination::Title { game: cx.game.clone(), then: None }];
    match launch {
        Launch::Title => {}
        Launch::Game(content) => screens.push(opening::enter(content, Source::Loose, cx)),
        Launch::Play { content, setup } => {
            opening::take_in(&content, cx);
            match OpenGame::new(&content, Source::Loose) {
                Some(game) => screens.extend([
                    Destination::Title { game, then: None },
                    Destination::Play(Mission::campaign(content, setup)),
                ]),
                None => screens.push(Destination::Play(Mission::custom(content, setup))),
            }
        }
        Launch::Replay(replay) => screens.push(opening::receive(*replay)),
        Launch::Workshop(path) => screens.push(Destination::Workshop(path)),
    }
    screens
}
