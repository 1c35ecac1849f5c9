//! How to play: short lessons, each finished by doing what it teaches. None can be failed.

mod lessons;

use macroquad::math::{Rect, vec2};

use crate::content::{Content, Difficulty};
use crate::math::{Vec2, field};
use crate::sim::{ItemKind, Setup, Sim, Status};
use crate::sound::MenuSound;
use crate::storage::profile::BookId;
use crate::translation::{phrase, tr, translated};
use crate::ui::context::Context;
use crate::ui::dialog::Dialog;
use crate::ui::draw::{Align, Canvas, Size, pictures, theme, to_screen, widgets};
use crate::ui::geometry::{columns, cut_bottom, cut_top, inset};
use crate::ui::input::{Command, Listening};
use crate::ui::menu::{Choice, Item, List};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::screen::Screen;
use crate::ui::shown_run::ShownRun;
use lessons::{Lesson, RING_RADIUS, RINGS};

/// Ticks for which a finished lesson stays, so that its effect is seen.
const APPLAUSE: u32 = 80;
/// Ticks over which a lesson's field appears, which hides the ship's return to its start.
const FADE_IN: f32 = 20.0;
const ITEMS: [(ItemKind, &str); 4] = [
    (ItemKind::Power, phrase("Power")),
    (ItemKind::Point, phrase("Points")),
    (ItemKind::Bomb, phrase("Bomb")),
    (ItemKind::Life, phrase("Life")),
];

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Resume,
    Skip,
    Play,
    Leave,
}

pub struct Tutorial {
    index: usize,
    shown: ShownRun,
    count: u32,
    /// Ticks since the goal was met.
    applause: Option<u32>,
    dialog: Option<Dialog<Deed>>,
}

fn take_off(lesson: Lesson) -> ShownRun {
    let content = Content::builtin(lesson.file()).expect("the lessons are built in, and a test plays them all");
    ShownRun::new(&content, &Setup::default())
}

impl Tutorial {
    pub fn new() -> Self {
        Self { index: 0, shown: take_off(Lesson::ALL[0]), count: 0, applause: None, dialog: None }
    }

    fn lesson(&self) -> Lesson {
        Lesson::ALL[self.index]
    }

    fn collection_line(&self) -> f32 {
        self.shown.run().content().rules().scoring.collection_line
    }

    fn restart(&mut self) {
        self.shown = take_off(self.lesson());
    }

    fn next_lesson(&mut self, cx: &mut Context) {
        if self.index + 1 == Lesson::ALL.len() {
            cx.profile.change_progress(&BookId::default(), |progress| progress.finished_lessons = true);
            cx.profile.change_settings(|settings| settings.difficulty = Difficulty::Easy.name().into());
            let items = [(Deed::Play, Item::new(tr!("Play"))), (Deed::Leave, Item::new(tr!("Back to the title")))];
            let dialog = Dialog::new("tutorial_done", tr!("Ready to fly"), items).unasked(theme::GOLD);
            self.dialog = Some(dialog.line(tr!("Easy is a fair place to start.")));
            return;
        }
        let last = self.lesson();
        (self.index, self.count, self.applause) = (self.index + 1, 0, None);
        if self.lesson().file() != last.file() {
            self.restart();
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        self.shown.fly(cx);
        match &mut self.applause {
            Some(APPLAUSE) => self.next_lesson(cx),
            Some(ticks) => *ticks += 1,
            None if self.shown.sim().status() != Status::Playing => self.restart(),
            None => {
                self.count = self.lesson().count(self.count, self.shown.sim(), self.collection_line());
                if self.count >= self.lesson().goal() {
                    self.applause = Some(0);
                    cx.speaker.menu(MenuSound::Confirm);
                }
            }
        }
    }

    fn draw_marks(&self, canvas: &mut Canvas, field: Rect) {
        let (unit, scale) = (canvas.unit(), field.w / field::WIDTH);
        if let (Lesson::Move, Some(&ring)) = (self.lesson(), RINGS.get(self.count as usize)) {
            let ripple = (self.shown.sim().tick() % 60) as f32 / 60.0;
            let (centre, radius) = (to_screen(field, ring), RING_RADIUS * scale);
            canvas.disc(centre, radius, theme::faded(theme::GOLD, 0.15));
            canvas.ring(centre, radius, 3.0 * unit, theme::GOLD);
            canvas.ring(centre, radius * (1.0 + ripple * 0.6), 2.0 * unit, theme::faded(theme::GOLD, 1.0 - ripple));
        }
        if self.lesson() == Lesson::Collect {
            let y = to_screen(field, Vec2::new(0.0, self.collection_line())).y;
            canvas.line(vec2(field.x, y), vec2(field.right(), y), 2.0 * unit, theme::GOLD);
            let legend = Rect::new(field.x, field.bottom() - 30.0 * unit, field.w, 30.0 * unit);
            widgets::veil(canvas, legend);
            for ((kind, name), cell) in ITEMS.into_iter().zip(columns::<4>(legend, 0.0)) {
                let icon = vec2(cell.x + 16.0 * unit, cell.center().y);
                pictures::item_icon(canvas, kind, icon, 20.0 * unit);
                canvas.text(translated(name), icon + vec2(18.0 * unit, 0.0), Size::Small, Align::Left, theme::TEXT);
            }
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, mut field: Rect, cx: &Context) {
        let (unit, words) = (cx.unit(), self.lesson().words(cx));
        let text_height = canvas.paragraph_height(&words, field.w - 32.0 * unit, Size::Body);
        let mut card = cut_top(&mut field, text_height + 56.0 * unit);
        canvas.cover(card, theme::faded(theme::INK, 0.8));
        let learnt = self.applause.is_some();
        let share = (self.count as f32 / self.lesson().goal() as f32).min(1.0);
        widgets::meter(
            canvas,
            cut_bottom(&mut card, 5.0 * unit),
            share,
            if learnt { theme::GOOD } else { theme::GOLD },
        );

        let mut room = inset(card, 16.0 * unit, 8.0 * unit);
        let top = cut_top(&mut room, 32.0 * unit);
        let (title, tint) = if learnt { (tr!("Well done"), theme::GOOD) } else { (self.lesson().title(), theme::GOLD) };
        canvas.text_fitted(title, top, Size::Menu, Align::Left, tint);
        let place = tr!("{part} of {whole}", part = self.index + 1, whole = Lesson::ALL.len());
        canvas.text_fitted(&place, top, Size::Small, Align::Right, theme::MUTED);
        canvas.paragraph(&words, room, Size::Body, Align::Left, theme::TEXT);
    }
}

impl Screen for Tutorial {
    fn name(&self) -> &'static str {
        self.dialog.as_ref().map_or("tutorial", |dialog| dialog.name)
    }

    fn listening(&self) -> Listening {
        if self.dialog.is_some() { Listening::Menu } else { Listening::Flight }
    }

    fn menu(&self) -> Option<&List> {
        self.dialog.as_ref()?.list()
    }

    fn sim(&self) -> Option<&Sim> {
        Some(self.shown.sim())
    }

    fn arrange(&mut self, cx: &Context) {
        self.dialog.iter_mut().for_each(|dialog| dialog.arrange(cx));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        if let Some(dialog) = &mut self.dialog {
            match (dialog.update(cx), cx.command) {
                (Some(Choice::Pick(Deed::Play)), _) => return Transition::replace(Destination::DifficultySelect),
                (Some(Choice::Pick(Deed::Leave)), _) => return Transition::Pop,
                (Some(Choice::Pick(Deed::Skip)), _) => {
                    self.dialog = None;
                    self.next_lesson(cx);
                }
                (Some(_), _) | (_, Some(Command::Pause)) => self.dialog = None,
                _ => {}
            }
        } else if cx.command == Some(Command::Pause) || cx.controls.is_interrupted() {
            let items =
                [(Deed::Resume, tr!("Resume")), (Deed::Skip, tr!("Skip this lesson")), (Deed::Leave, tr!("Leave"))];
            self.dialog =
                Some(Dialog::new("pause", tr!("Paused"), items.map(|(deed, label)| (deed, Item::new(label)))));
            cx.speaker.menu(MenuSound::Pause);
        } else {
            for _ in 0..self.shown.live_ticks(cx) {
                self.tick(cx);
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let layout = cx.layout();
        self.shown.draw(canvas, cx, 0, tr!("How to play"));
        match &self.dialog {
            Some(dialog) => dialog.draw(canvas, cx),
            None => {
                let fresh = 1.0 - (self.shown.sim().tick() as f32 / FADE_IN).min(1.0);
                canvas.fill(layout.field, theme::faded(theme::INK, fresh));
                self.draw_card(canvas, layout.field, cx);
                self.draw_marks(canvas, layout.field);
                crate::ui::hints::draw(canvas, cx, false);
            }
        }
    }
}
