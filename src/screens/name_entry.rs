//! Naming a high score, or only the player, by typing or from a board of letters.
//!
//! The score is on its table before this opens, under the last name used, so leaving in any way loses nothing.

use macroquad::math::{Rect, vec2};

use crate::run::Mission;
use crate::sound::MenuSound;
use crate::storage::profile::{NAME_LENGTH, Score};
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, theme};
use crate::ui::geometry::{centred, columns, cut_top};
use crate::ui::input::{Command, Listening};
use crate::ui::loadout::Loadout;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::{capitalised, dotted, grouped};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Letter(char),
    Space,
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
        if std::mem::take(&mut self.untouched) {
            self.name.clear();
        }
        // The font has Latin-1 and no more.
        for capital in letter.to_uppercase().filter(|&capital| capital <= 'ÿ') {
            if self.name.chars().count() < NAME_LENGTH {
                self.name.push(capital);
            }
        }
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
    let place = cx.scores().place(score).map(|place| format!("No. {}", place + 1));
    let facts =
        dotted(&[&place.unwrap_or_default(), &Loadout::of(score, cx).ship(cx).name, &capitalised(&score.difficulty)]);
    canvas.text_fitted(&facts, room, Size::Body, Align::Centre, theme::MUTED);
}

impl Screen for NameEntry {
    fn name(&self) -> &'static str {
        "name_entry"
    }

    fn heading(&self) -> Option<&str> {
        Some(if self.score.is_some() { "High score" } else { "Your name" })
    }

    fn listening(&self) -> Listening {
        Listening::Text
    }

    fn menu(&self) -> Option<&List> {
        Some(self.board.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let (unit, body) = (cx.unit(), Page::new(cx).body);
        let mut body = centred(body.center(), body.w.min(720.0 * unit), body.h);
        self.summary = cut_top(&mut body, 110.0 * unit);
        self.slots = cut_top(&mut body, 64.0 * unit);
        cut_top(&mut body, 36.0 * unit);
        let letters = LETTERS.chars().map(|letter| (Key::Letter(letter), Item::new(letter)));
        let others = [(Key::Space, "Space"), (Key::Erase, "Erase"), (Key::Done, "Done")];
        let keys = letters.chain(others.map(|(key, label)| (key, Item::new(label))));
        let (across, down) = if cx.layout().portrait { (5, 8) } else { (8, 5) };
        self.board.arrange(keys, Grid::filling(body, across, down, 6.0 * unit));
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
                canvas.text(&letter.to_string(), slot.center(), Size::Heading, Align::Centre, theme::TEXT);
            }
        }
        self.board.list().draw_buttons(canvas);
    }
}
