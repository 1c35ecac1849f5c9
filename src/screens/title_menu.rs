//! The rows of a title's menu, which depend on the game and on how it came to be open, and what each does.

use crate::content::tree::package;
use crate::platform::host::IS_WEB;
use crate::storage::profile::BookId;
use crate::translation::{tr, translated};
use crate::ui::context::{Context, Request};
use crate::ui::menu::Item;
use crate::ui::navigation::{Destination, Topic, Transition};
use crate::ui::open_game::Source;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    CarryOn,
    Mode(usize),
    Endless,
    Lessons,
    Practice,
    Replays,
    Scores,
    Custom,
    Workshop,
    Options,
    Extras,
    MusicRoom,
    Credits,
    Keep,
    Remove,
    Leave,
    Quit,
}

fn row(entry: Entry, label: &str, help: &str) -> (Entry, Item) {
    (entry, Item::new(label).help(help))
}

fn mode_rows(in_extras: bool, cx: &Context) -> Vec<(Entry, Item)> {
    let modes = &cx.game.info().modes;
    let is_uncleared = |&mode: &usize| !cx.profile.progress(&cx.game.book_of(mode)).has_cleared_without_continue();
    let mut rows = Vec::new();
    for (index, mode) in modes.iter().enumerate().filter(|(_, mode)| mode.is_in_extras == in_extras) {
        let item = Item::new(translated(&mode.name));
        let item = match mode.opened_by.filter(is_uncleared).map(|key| &modes[key].name) {
            Some(key) => item
                .text(tr!("Locked"))
                .enabled(false)
                .help(tr!("Finish “{mode}” with no continue to open it.", mode = translated(key))),
            None => item.help(translated(&mode.about)),
        };
        rows.push((Entry::Mode(index), item));
    }
    rows
}

/// The rows of the page of extras. If the credits are all, the title has them itself.
pub fn extras(cx: &Context) -> Vec<(Entry, Item)> {
    let mut rows = mode_rows(true, cx);
    rows.extend(
        (!cx.game.info().tracks.is_empty())
            .then(|| row(Entry::MusicRoom, tr!("Music room"), tr!("Hear the game's tunes."))),
    );
    rows.push(row(Entry::Credits, tr!("Credits"), ""));
    rows
}

pub fn items(has_unfinished_run: bool, cx: &Context) -> Vec<(Entry, Item)> {
    let game = &cx.game;
    let carry_on = has_unfinished_run.then(|| row(Entry::CarryOn, tr!("Carry on"), tr!("A run was left unfinished.")));
    let extras = Vec::from_iter(extras(cx).into_iter().map(|(_, item)| item.label));
    let mut lessons = row(Entry::Lessons, tr!("How to play"), tr!("Learn to fly in two minutes."));
    if cx.progress().is_newcomer() && cx.profile.progress(&BookId::default()).is_newcomer() {
        lessons.1 = lessons.1.text(tr!("Start here"));
    }
    // The workshop's own projects are deleted there.
    let is_kept_package = matches!(&game.source, Source::Kept(id) if package::recognises(id, &[]));
    let rest = [
        (
            game.is_built_in(),
            row(Entry::Endless, tr!("Endless"), tr!("New bosses against the clock, and a daily storm.")),
        ),
        (true, lessons),
        (true, row(Entry::Practice, tr!("Practice"), tr!("Any stage, checkpoint or attack, with rewind."))),
        (true, row(Entry::Replays, tr!("Replays"), tr!("Watch a run, or take it over at any tick."))),
        (true, row(Entry::Scores, tr!("Scores"), tr!("The best runs of each ship."))),
        (
            extras.len() > 1,
            row(Entry::Extras, tr!("Extras"), &extras.join(tr!(in "between the items of a list", ", "))),
        ),
        (game.is_built_in(), row(Entry::Custom, tr!("Custom"), tr!("Play your own and others' games and patterns."))),
        (game.is_built_in(), row(Entry::Workshop, tr!("Workshop"), tr!("Write a pattern, and see it at once."))),
        (true, row(Entry::Options, tr!("Options"), tr!("Sound, display, assists, controls and saves."))),
        (extras.len() == 1, row(Entry::Credits, tr!("Credits"), "")),
        (
            game.source == Source::Loose,
            row(Entry::Keep, tr!("Keep in Custom"), tr!("Saves a copy, to play again from there.")),
        ),
        (is_kept_package, row(Entry::Remove, tr!("Remove from Custom"), "")),
        (!game.is_home(), row(Entry::Leave, tr!("Leave"), "")),
        // A page cannot close its own tab.
        (game.is_home() && !IS_WEB, row(Entry::Quit, tr!("Quit"), "")),
    ];
    carry_on
        .into_iter()
        .chain(mode_rows(false, cx))
        .chain(rest.into_iter().filter_map(|(is_offered, row)| is_offered.then_some(row)))
        .collect()
}

pub fn choose(entry: Entry, cx: &mut Context) -> Transition {
    let outcome = match entry {
        Entry::CarryOn => Ok(Transition::push(Destination::Unfinished)),
        Entry::Mode(mode) => cx.game.set_mode(mode).map(|()| Transition::push(Destination::DifficultySelect)),
        Entry::Endless => Ok(Transition::push(Destination::Endless)),
        Entry::Lessons => Ok(Transition::push(Destination::Lessons)),
        Entry::Practice => Ok(Transition::push(Destination::Practice)),
        Entry::Replays => Ok(Transition::push(Destination::Replays)),
        Entry::Scores => Ok(Transition::push(Destination::Scores(None))),
        Entry::Custom => Ok(Transition::push(Destination::Custom)),
        Entry::Workshop => Ok(Transition::push(Destination::Workshop(None))),
        Entry::Options => Ok(Transition::push(Destination::Options(Topic::Main))),
        Entry::Extras => Ok(Transition::push(Destination::Extras)),
        Entry::MusicRoom => Ok(Transition::push(Destination::MusicRoom)),
        Entry::Credits => Ok(Transition::push(Destination::Credits(None))),
        Entry::Keep => keep(cx).map(|()| Transition::Stay),
        Entry::Remove => remove(cx).map(|()| Transition::Pop),
        Entry::Leave => Ok(Transition::Pop),
        Entry::Quit => {
            cx.requests.push(Request::Quit);
            Ok(Transition::Stay)
        }
    };
    outcome.unwrap_or_else(|why| cx.refuse(why))
}

/// Opening the game read every file that it uses, so its tree holds them all.
fn keep(cx: &mut Context) -> Result<(), String> {
    let name = format!("{}.{}", cx.game.info().name, package::EXTENSION);
    let id = cx.profile.store.keep_file(&name, &package::zip(cx.game.content().tree()))?;
    cx.say_once_stored(
        tr!("Kept in Custom as {name}.", name = id),
        tr!("The browser could not keep it past this visit.").into(),
    );
    cx.game.source = Source::Kept(id);
    Ok(())
}

fn remove(cx: &mut Context) -> Result<(), String> {
    let Source::Kept(id) = &cx.game.source else { return Ok(()) };
    cx.profile.store.delete_project(id)
}
