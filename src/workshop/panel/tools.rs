//! The workshop's buttons: what each does, says and is called by, and where it goes.

use macroquad::math::Rect;

use super::PreviewPanel;
use crate::ui::geometry::{cut_bottom, cut_top};
use crate::ui::wording::capitalised;
use crate::workshop::preview::staging::{Flyer, Staging};
use crate::workshop::widgets::toolbar::{GAP, ToolButton, Toolbar};

/// In units of the interface.
const ROW_HEIGHT: f32 = 32.0;
const LOW_ROW_HEIGHT: f32 = 27.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    PlayPause,
    Rewind,
    Step(i32),
    Pace,
    LoopFrom,
    LoopTo,
    Difficulty,
    Seed(i64),
    Toggle(Overlay),
    Sound,
    Reset,
    Dodge,
    Playtest,
    Skill,
    NextHit,
    SaveReplay,
    /// The next buttons, where they take turns.
    More,
    Departure(Departure),
}

/// What the panel cannot do by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Departure {
    Fly,
    NextStage,
    PlayWhole,
    Lab,
    Gallery,
    OpenFile,
    SaveCopy,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Overlay {
    Hitboxes,
    Paths,
    Intercept,
    Sensor,
}

type ToolRow = Vec<ToolButton<Tool>>;

pub fn transport(panel: &PreviewPanel) -> ToolRow {
    let (preview, looping) = (&panel.preview, panel.preview.looped.is_some());
    let play = if preview.playing { "Pause" } else { "Play" };
    vec![
        ToolButton::new(Tool::PlayPause, play, "Play or pause").key(' ').lit(!preview.playing).weight(1.3),
        ToolButton::new(Tool::Rewind, "Start", "Back to the start of the timeline or the loop").key('r'),
        ToolButton::new(Tool::Step(-1), "-1", "A tick back; so does Left").key(',').weight(0.8),
        ToolButton::new(Tool::Step(1), "+1", "A tick on; so does Right").key('.').weight(0.8),
        ToolButton::new(Tool::Pace, format!("{}x", preview.pace), "Slow motion or fast forward").key('m'),
        ToolButton::new(
            Tool::LoopFrom,
            "Loop in",
            "Loop from here. Or drag along the ruler; a click there ends the loop",
        )
        .key('[')
        .lit(looping)
        .weight(1.3),
        ToolButton::new(Tool::LoopTo, "Loop out", "Loop up to here").key(']').lit(looping).weight(1.3),
    ]
}

/// In the order that they take turns in.
fn all(panel: &PreviewPanel, has_editor: bool) -> ToolRow {
    let ([trying, saving], [files, away]) = (tryouts(panel), departures(has_editor));
    let mut transport = transport(panel);
    let fine = transport.split_off(2);
    let rows = [transport, trying, away, stages(panel, has_editor), conditions(panel), overlays(panel), fine];
    rows.into_iter().chain([panel.playtest_buttons(), saving, files]).flatten().collect()
}

/// A key works whether or not its button is on show.
pub fn with_key(typed: char, panel: &PreviewPanel, has_editor: bool) -> Option<Tool> {
    all(panel, has_editor).iter().find(|button| button.answers_to(typed)).map(|button| button.action)
}

/// The buttons whose turn it is, in a row with room for so many.
pub fn page(panel: &PreviewPanel, room: usize, has_editor: bool) -> ToolRow {
    let all = all(panel, has_editor);
    let each = room.max(2) - 1;
    let pages = all.len().div_ceil(each);
    let more = ToolButton::new(Tool::More, format!("More {}/{pages}", panel.page % pages + 1), "The next buttons");
    // More keeps its place under the finger on a last page that is short.
    let first = (panel.page % pages * each).min(all.len().saturating_sub(each));
    all.into_iter().skip(first).take(each).chain([more]).map(|button| button.weight(1.0)).collect()
}

/// Lays the tools out, and gives the room that is left for notes.
pub fn arrange(toolbar: &mut Toolbar<Tool>, panel: &PreviewPanel, mut room: Rect, has_editor: bool, unit: f32) -> Rect {
    let gap = GAP * unit;
    let (overlays, [trying, saving], [files, away]) = (overlays(panel), tryouts(panel), departures(has_editor));
    if panel.layout.stacked {
        let all = [
            stages(panel, has_editor).into_iter().chain(conditions(panel)).collect(),
            overlays,
            trying.into_iter().chain(saving).collect(),
            panel.playtest_buttons(),
            files.into_iter().chain(away).collect(),
        ];
        for row in all {
            toolbar.row(row, cut_top(&mut room, LOW_ROW_HEIGHT * unit), unit);
            cut_top(&mut room, gap);
        }
        return room;
    }
    let mut shown = overlays;
    let also_shown = shown.split_off(2);
    let mut difficulty = conditions(panel);
    let seed = difficulty.split_off(1);
    let stages = stages(panel, has_editor);
    if !stages.is_empty() {
        toolbar.row(stages, cut_top(&mut room, ROW_HEIGHT * unit), unit);
        cut_top(&mut room, gap);
    }
    for (heading, rows) in [
        ("Conditions", vec![difficulty, seed]),
        ("Show", vec![shown, also_shown]),
        ("Try it", vec![trying, panel.playtest_buttons(), saving]),
    ] {
        toolbar.heading(heading, &mut room, unit);
        for row in rows {
            toolbar.row(row, cut_top(&mut room, ROW_HEIGHT * unit), unit);
            cut_top(&mut room, gap);
        }
    }
    let rows = Vec::from_iter([files, away].into_iter().filter(|row| !row.is_empty()));
    let mut foot = cut_bottom(&mut room, rows.len() as f32 * (ROW_HEIGHT * unit + gap));
    for row in rows {
        cut_top(&mut foot, gap);
        toolbar.row(row, cut_top(&mut foot, ROW_HEIGHT * unit), unit);
    }
    room
}

/// Empty but for a game. The browser's editor has a Play of its own.
fn stages(panel: &PreviewPanel, has_editor: bool) -> ToolRow {
    let shown = panel.preview.shown();
    let label = format!("Stage {} of {}", shown.index + 1, shown.content.levels().len());
    let next = ToolButton::new(Tool::Departure(Departure::NextStage), label, "Preview the game's next stage").key('n');
    let play =
        ToolButton::new(Tool::Departure(Departure::PlayWhole), "Play game", "Play the whole game, as Custom does");
    let count = if shown.content.game().is_none() {
        0
    } else if has_editor {
        1
    } else {
        2
    };
    [next.weight(1.8), play.weight(1.6)].into_iter().take(count).collect()
}

fn conditions(panel: &PreviewPanel) -> ToolRow {
    let Staging { difficulty, seed, .. } = panel.preview.staging();
    vec![
        ToolButton::new(Tool::Difficulty, capitalised(difficulty.name()), "The next difficulty").key('d').weight(1.6),
        ToolButton::new(Tool::Seed(-1), "-", "The seed before").weight(0.5),
        ToolButton::new(Tool::Seed(1), format!("Seed {seed}"), "Another seed for rand").key('s').weight(1.6),
        ToolButton::new(Tool::Seed(1), "+", "The next seed").weight(0.5),
    ]
}

fn overlays(panel: &PreviewPanel) -> ToolRow {
    let overlays = [
        (Overlay::Hitboxes, "Hitboxes", "The very shapes that collide", 'h'),
        (Overlay::Paths, "Paths", "Where each bullet has lately been", 'p'),
        (Overlay::Intercept, "Intercept", "Where each Intercept expects to meet the player", 'i'),
        (Overlay::Sensor, "Sensor", "The three sectors that each Avoid reads, and the player's", 'v'),
    ];
    let button = |(overlay, label, help, key)| {
        ToolButton::new(Tool::Toggle(overlay), label, help).key(key).lit(panel.shows(overlay))
    };
    overlays.map(button).into()
}

fn tryouts(panel: &PreviewPanel) -> [ToolRow; 2] {
    let is_searching = panel.dodge_check.as_ref().is_some_and(|dodge_check| dodge_check.report().is_none());
    let dodge = if is_searching { "Stop" } else { "Can it be dodged?" };
    let trying = vec![
        ToolButton::new(Tool::Departure(Departure::Fly), "Fly", "Fly it yourself, and then scrub through your flight")
            .key('f'),
        ToolButton::new(Tool::Dodge, dodge, "Have the pilot look for a way through, and for safe spots")
            .key('c')
            .lit(is_searching)
            .weight(2.4),
    ];
    let mut saving = vec![
        ToolButton::new(Tool::Sound, "Sound", "Hear the music and the effects as it plays")
            .key('a')
            .lit(panel.has_sound),
        ToolButton::new(Tool::Reset, "Reset", "A still ghost, with it and the emitter back in place").key('g'),
    ];
    if panel.preview.flyer() != Flyer::Ghost {
        saving
            .push(ToolButton::new(Tool::SaveReplay, "Save replay", "Save the flight on show as a replay").weight(1.7));
    }
    [trying, saving]
}

fn departures(has_editor: bool) -> [ToolRow; 2] {
    let button = |departure, label, help| ToolButton::new(Tool::Departure(departure), label, help);
    let files = vec![
        button(Departure::Gallery, "Gallery", "Open a project of yours, a cookbook pattern or a part of the game"),
        button(Departure::OpenFile, "Open", "Open and watch a file or a game. Dropping it on the window works too")
            .key('o'),
        button(
            Departure::SaveCopy,
            "Save copy",
            "Write the last good version to a new project in Custom, and watch that",
        )
        .weight(1.4),
    ];
    let away = vec![
        button(Departure::Lab, "Homing lab", "Compare the four kinds of homing").key('l').weight(2.0),
        button(Departure::Leave, "Leave", "Back to the title (Esc)"),
    ];
    [if has_editor { Vec::new() } else { files }, away]
}
