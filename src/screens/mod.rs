//! The screens, from the title to the credits. They name where to go next, and only `build` knows them all.

mod at_hand;
mod attract;
mod credits;
mod custom;
mod dropped;
mod ending;
mod extras;
mod music_room;
mod name_entry;
pub mod opening;
mod options;
mod play;
mod practice;
mod replays;
mod scores;
mod select;
mod storms;
mod tableau;
mod title;
mod title_menu;
mod tutorial;
mod unfinished;
mod viewer;

pub use unfinished::has_run_to_offer;

use crate::ui::context::Context;
use crate::ui::navigation::Destination;
use crate::ui::screen::Screen;
use crate::workshop::Workshop;

pub fn build(destination: Destination, cx: &mut Context) -> Box<dyn Screen> {
    match destination {
        Destination::Title { game, .. } => {
            cx.game = game;
            Box::new(title::Title::new(cx))
        }
        Destination::Extras => Box::new(extras::Extras::default()),
        Destination::MusicRoom => Box::new(music_room::MusicRoom::default()),
        Destination::DifficultySelect => Box::new(select::DifficultySelect::new(cx)),
        Destination::ShipSelect(difficulty) => Box::new(select::ShipSelect::new(difficulty, cx)),
        Destination::Lessons => Box::new(tutorial::Tutorial::new()),
        Destination::Practice => Box::new(practice::Practice::new(cx)),
        Destination::PracticeStarts { setup, reviews_hits } => Box::new(practice::Starts::new(setup, reviews_hits, cx)),
        Destination::Play(mission) => Box::new(play::Play::new(mission, cx)),
        Destination::TakeOver(run) => Box::new(play::Play::taking_over(*run, cx)),
        Destination::Unfinished => Box::new(unfinished::Unfinished::new(cx)),
        Destination::CarryOn { run, only_to_file } => Box::new(play::Play::carrying_on(*run, only_to_file)),
        Destination::Ending(score) => Box::new(ending::Ending::new(score, cx)),
        Destination::Credits(score) => Box::new(credits::Credits::new(score)),
        Destination::NameEntry { score, then } => Box::new(name_entry::NameEntry::new(Some(score), then, cx)),
        Destination::Scores(None) => Box::new(scores::ScoreTables::new(cx)),
        Destination::Scores(Some(score)) => Box::new(scores::ScoreTables::showing(&score, cx)),
        Destination::Replays => Box::new(replays::Replays::new()),
        Destination::OneReplay(run) => Box::new(replays::OneReplay::new(run)),
        Destination::Watch(mut replay) => {
            at_hand::lend_art(&mut replay, cx);
            Box::new(viewer::Viewer::new(replay))
        }
        Destination::ShowMe { replay, from, is_attack } => {
            Box::new(viewer::Viewer::demonstrating(replay, from, is_attack))
        }
        Destination::Endless => Box::new(storms::EndlessPage::new(cx)),
        Destination::Daily => Box::new(storms::DailyPage::new(cx)),
        Destination::Gathering { storm, ship, has_ghost } => {
            Box::new(storms::Gathering::new(storm, ship, has_ghost, cx))
        }
        Destination::Outcome(outcome) => Box::new(storms::OutcomePage::new(*outcome)),
        Destination::Challenge(challenge) => Box::new(storms::ChallengePage::new(challenge)),
        Destination::Rename => Box::new(name_entry::NameEntry::new(None, None, cx)),
        Destination::TakeApart(text) => Box::new(Workshop::holding("boss.ron", text, cx)),
        Destination::Custom => Box::new(custom::Custom::new(cx)),
        Destination::Workshop(None) => Box::new(Workshop::new(cx)),
        Destination::Workshop(Some(path)) => Box::new(Workshop::watching(path, cx)),
        Destination::Options(topic) => Box::new(options::Options::new(topic)),
        Destination::Rebinding(bound) => Box::new(options::Rebinding::new(bound)),
    }
}
