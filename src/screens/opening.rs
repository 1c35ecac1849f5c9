//! Opening what the player hands over: saves, replays, games, stages and patterns. Whatever is wrong becomes a message.

use super::dropped;
use crate::assets;
use crate::content::{Content, Diagnostics, Severity, decode, link_text, syntax};
use crate::endless::Challenge;
use crate::platform::host::OpenedFile;
use crate::replay::Replay;
use crate::run::Mission;
use crate::storage::Export;
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::loadout::Loadout;
use crate::ui::navigation::{Destination, Transition};
use crate::ui::open_game::{OpenGame, Source};
use crate::ui::wording::first_fault;

/// Of a text file that is looked through for a link.
const LONGEST_NOTE: usize = 100_000;

/// Whether a text is neither RON nor XML, in which such a word as `challenge1` is only a name.
fn is_a_note(text: &str) -> bool {
    !text.contains("<bulletml") && syntax::parse(text).entries().is_empty()
}

/// `None` if the text has no challenge link in it.
pub fn follow(text: &str, cx: &mut Context) -> Option<Transition> {
    Some(match Challenge::from_link(&link_text::unescape(text))? {
        Ok(challenge) => Transition::push(Destination::Challenge(challenge)),
        Err(why) => cx.refuse(why),
    })
}

/// A storm's replay from outside is a challenge, and any other is for watching.
pub fn receive(replay: Replay) -> Destination {
    match replay.labels().storm {
        Some(_) => Destination::Challenge(Challenge { name: tr!("A friend").into(), replay }),
        None => Destination::Watch(replay),
    }
}

/// Files that came together. Every save is imported; then a replay is watched, or else the rest are played as one.
pub fn open(mut files: Vec<OpenedFile>, cx: &mut Context) -> Transition {
    let is_loose = |file: &OpenedFile| !file.name.contains('/');
    for save in Vec::from_iter(files.extract_if(.., |file| is_loose(file) && Export::recognises(&file.bytes))) {
        match Export::parse(&save.bytes).map(|export| cx.profile.import(&export)) {
            Ok(report) => cx.say_once_stored(report.to_string(), report.if_files_are_refused().to_string()),
            Err(why) => _ = cx.refuse(why),
        }
    }
    if let [file] = &files[..]
        && file.bytes.len() < LONGEST_NOTE
        && let Some(opened) = decode(&file.bytes).ok().filter(|text| is_a_note(text)).and_then(|text| follow(&text, cx))
    {
        return opened;
    }
    let is_replay = |file: &OpenedFile| Replay::recognises(&file.bytes) || file.name.ends_with(".replay");
    let replays = Vec::from_iter(files.extract_if(.., |file| is_loose(file) && is_replay(file)));
    let content = (!files.is_empty()).then(|| dropped::compile(&files));
    match (replays.first(), content) {
        (Some(replay), content) => {
            cx.last_opened = content.and_then(Result::ok).or(cx.last_opened.take());
            if replays.len() > 1 {
                cx.say(tr!("One replay plays at a time. This is {file}.", file = replay.name));
            }
            read(&replay.name, &replay.bytes, receive, cx)
        }
        (None, Some(Ok(content))) => Transition::push(enter(content, Source::Loose, cx)),
        (None, Some(Err(why))) => cx.refuse(why),
        (None, None) => Transition::Stay,
    }
}

/// A game's title, or a run of a pattern or a stage with the last ship and difficulty.
pub fn enter(content: Content, source: Source, cx: &mut Context) -> Destination {
    take_in(&content, cx);
    match OpenGame::new(&content, source) {
        Some(game) => Destination::Title { game, then: None },
        None => {
            let setup = Loadout::last_for(&content, cx).setup();
            Destination::Play(Mission::custom(content, setup))
        }
    }
}

/// Notes an author's content as being at hand, and tells what is wrong with its pictures and sounds. It plays even so.
pub fn take_in(content: &Content, cx: &mut Context) {
    cx.last_opened = Some(content.clone());
    let faults = Vec::from_iter(assets::check(content).into_iter().filter(|fault| fault.severity == Severity::Error));
    if !faults.is_empty() {
        cx.say(first_fault(&Diagnostics(faults)));
    }
}

fn read(name: &str, bytes: &[u8], then: fn(Replay) -> Destination, cx: &mut Context) -> Transition {
    match Replay::from_bytes(bytes) {
        Ok(replay) => Transition::push(then(replay)),
        Err(why) => cx.refuse(format!("{name}: {why}")),
    }
}

pub fn watch_stored(name: &str, cx: &mut Context) -> Transition {
    match cx.profile.store.replay(name) {
        Ok(bytes) => read(name, &bytes, Destination::Watch, cx),
        Err(why) => cx.refuse(why),
    }
}
