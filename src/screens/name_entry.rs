//! Naming a high score, or only the player, by typing or from a board of letters.
//!
//! The score is on its table before this opens, under the last name used, so leaving in any way loses nothing.

use macroquad::math::{Rect, vec2};
use unicode_normalization::UnicodeNormalization;

use crate::content::printable;
use crate::platform::host::Event;
use crate::run::Mission;
use crate::sound::MenuSound;
use crate::storage::profile::{NAME_LENGTH, Score};
use crate::translation::{tr, translated};
use crate::ui::context::{Context, Request};
use crate::ui::draw::{Align, Canvas, Size, theme};
use crate::ui::geometry::{centred, columns, cut_top};
use crate::ui::input::{Command, Listening};
use crate::ui::loadout::Loadout;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::{difficulty_name, dotted, grouped};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-.";

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Letter(char),
    Space,
    /// For letters that neither the board nor the keys have.
    Other,
    Erase,
    Done,
}

pub struct NameEntry {
    score: Option<Score>,
    then: Option<Mission>,
    name: String,
    /// The name is still the one offered, which the first letter replaces.
    untouched: bool,
    board: Menu<Key>,
    summary: Rect,
    slots: Rect,
}

/// Leaves a finished run: for its name if it made its table, and `then` for another run or the title.
pub fn leave_run(score: Score, then: Option<Mission>, cx: &Context) -> Transition {
    match cx.scores().place(&score) {
        Some(_) => Transition::home_then(Destination::NameEntry { score, then }),
        None => Transition::Home(then.map(|mission| Destination::Play(mission).into())),
    }
}

impl NameEntry {
    pub fn new(score: Option<Score>, then: Option<Mission>, cx: &Context) -> Self {
        let (name, board) =
            (score.as_ref().map_or(&cx.settings().name, |score| &score.name).clone(), Menu::starting_at(Key::Done));
        let [summary, slots] = [Rect::default(); 2];
        Self { score, then, name, untouched: true, board, summary, slots }
    }

    fn write(&mut self, letter: char) {
        if !printable(&letter.to_string()).starts_with(letter) || letter.is_control() {
            return;
        }
        if std::mem::take(&mut self.untouched) {
            self.name.clear();
        }
        // An accent may come after its letter, and joins it in one slot.
        self.name = self.name.chars().chain(letter.to_uppercase()).nfc().take(NAME_LENGTH).collect();
    }

    fn erase(&mut self) {
        self.untouched = false;
        self.name.pop();
    }

    fn finish(&mut self, cx: &mut Context) -> Transition {
        let name = self.name.trim();
        if !name.is_empty() {
            if let Some(score) = &mut self.score {
                score.name = name.into();
                cx.profile.change_scores(&cx.game.score_book(), |scores| scores.enter(score.clone()));
            }
            cx.profile.change_settings(|settings| settings.name = name.into());
        }
        let table = self.score.take().map(|score| Destination::Scores(Some(score)));
        self.then.take().map(Destination::Play).or(table).map_or(Transition::Pop, Transition::replace)
    }
}

fn draw_summary(canvas: &mut Canvas, mut room: Rect, score: &Score, cx: &Context) {
    let points = cut_top(&mut room, 64.0 * cx.unit());
    canvas.text_fitted(&grouped(score.points), points, Size::Huge, Align::Centre, theme::GOLD);
    let place = cx.scores().place(score).map(|place| tr!("No. {place}", place = place + 1));
    let facts = dotted(&[
        &place.unwrap_or_default(),
        translated(&Loadout::of(score, cx).ship(cx).name),
        difficulty_name(&score.difficulty),
    ]);
    canvas.text_fitted(&facts, room, Size::Body, Align::Centre, theme::MUTED);
}

impl Screen for NameEntry {
    fn name(&self) -> &'static str {
        "name_entry"
    }

    fn heading(&self) -> Option<&str> {
        Some(if self.score.is_some() { tr!("High score") } else { tr!("Your name") })
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn menu(&self) -> Option<&List> {
        Some(self.board.list())
    }

    fn status(&self, _cx: &Context) -> serde_json::Value {
        serde_json::json!({ "name": self.name })
    }

    fn arrange(&mut self, cx: &Context) {
        let (unit, body) = (cx.unit(), Page::new(cx).body);
        let mut body = centred(body.center(), body.w.min(if cx.is_low() { f32::MAX } else { 720.0 * unit }), body.h);
        let [summary, slots, gap] = if cx.is_low() || cx.has_touch { [92.0, 56.0, 14.0] } else { [110.0, 64.0, 36.0] };
        self.summary = cut_top(&mut body, summary * unit);
        self.slots = cut_top(&mut body, slots * unit);
        cut_top(&mut body, gap * unit);
        let letters = LETTERS.chars().map(|letter| (Key::Letter(letter), Item::new(letter)));
        let other = match cx.has_page {
            true => Item::new(tr!("Type")).help(tr!("Type a name in any script.")),
            false => Item::new(tr!("Paste")).help(tr!("Paste a name in any script.")),
        };
        let others = [
            (Key::Space, Item::new(tr!("Space"))),
            (Key::Other, other),
            (Key::Erase, Item::new(tr!("Erase"))),
            (Key::Done, Item::new(tr!("Done"))),
        ];
        let (across, down) = if cx.is_low() { (14, 3) } else { (7, 6) };
        self.board.arrange(letters.chain(others), Grid::filling(body, across, down, 5.0 * unit));
    }

    fn intercept(&mut self, event: Event, _cx: &mut Context) -> Option<Event> {
        let Event::Name(name) = event else { return Some(event) };
        self.untouched = true;
        let line = name.trim().lines().next().unwrap_or_default();
        line.chars().take(4 * NAME_LENGTH).for_each(|letter| self.write(letter));
        None
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match (cx.command, self.board.update(cx)) {
            (Some(Command::Pause), _) | (_, Some(Choice::Pick(Key::Done) | Choice::Back)) => return self.finish(cx),
            (Some(Command::Typed(letter)), _) => {
                cx.speaker.menu(MenuSound::Move);
                self.board = Menu::starting_at(Key::Done);
                self.write(letter);
            }
            (Some(Command::Erase), _) | (_, Some(Choice::Pick(Key::Erase))) => self.erase(),
            (_, Some(Choice::Pick(Key::Letter(letter)))) => self.write(letter),
            (_, Some(Choice::Pick(Key::Other))) => cx.requests.push(Request::AskForName(tr!("Your name"))),
            (_, Some(Choice::Pick(Key::Space))) => self.write(' '),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let unit = cx.unit();
        self.score.iter().for_each(|score| draw_summary(canvas, self.summary, score, cx));
        let (mut letters, written) = (self.name.chars(), self.name.chars().count());
        for (index, slot) in columns::<NAME_LENGTH>(self.slots, 8.0 * unit).into_iter().enumerate() {
            let rule = if index == written { theme::ACCENT } else { theme::faded(theme::MUTED, 0.6) };
            canvas.line(vec2(slot.x, slot.bottom()), vec2(slot.right(), slot.bottom()), 3.0 * unit, rule);
            if let Some(letter) = letters.next() {
                canvas.text_fitted(&letter.to_string(), slot, Size::Heading, Align::Centre, theme::TEXT);
            }
        }
        self.board.list().draw_buttons(canvas);
    }
}
