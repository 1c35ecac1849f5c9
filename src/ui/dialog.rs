//! A small menu over a halted game, with a heading and a line or two of explanation.

use macroquad::color::Color;
use macroquad::math::Rect;
use unicode_width::UnicodeWidthStr;

use super::context::Context;
use super::draw::{Align, Canvas, Size, theme, widgets};
use super::geometry::{centred, cut_bottom, cut_top, inset};
use super::input::Command;
use super::menu::{Choice, Grid, Item, List, Menu};

/// Seconds without a press that a wary dialog waits for: the player may still be shooting, or half-way through a
/// double click.
const QUIET: f64 = 0.6;
/// A stall must not use the wait up.
const LONGEST_FRAME: f64 = 0.1;
const WIDTH: f32 = 340.0;
const PADDING: f32 = 18.0;
const HEADING_HEIGHT: f32 = 54.0;
/// A dialog is laid out without a font at hand, so its lines are reckoned from a letter's usual width, in ems.
const LETTER_WIDTH: f32 = 0.5;
const MOST_LINES: f32 = 10.0;
/// The size of the paragraph and of the lines, and the height that a line of each takes.
const PARAGRAPH_TYPE: (f32, f32) = (16.0, 21.0);
const LINE_TYPE: (f32, f32) = (15.0, 26.0);
/// A dialog that must keep clear of the field goes beside it, if there is this much room.
const NARROWEST: f32 = 140.0;

pub struct Dialog<A> {
    /// For the status probe.
    pub name: &'static str,
    heading: String,
    tint: Color,
    /// Above the lines, in small type.
    paragraph: String,
    lines: Vec<String>,
    items: Vec<(A, Item)>,
    menu: Menu<A>,
    deaf_for: f64,
    /// A place on the field that must stay in sight.
    clear_of: Option<crate::math::Vec2>,
    panel: Rect,
}

impl<A: Copy + PartialEq> Dialog<A> {
    pub fn new(name: &'static str, heading: &str, items: impl IntoIterator<Item = (A, Item)>) -> Self {
        Self {
            name,
            heading: heading.into(),
            tint: theme::TEXT,
            paragraph: String::new(),
            lines: Vec::new(),
            items: items.into_iter().collect(),
            menu: Menu::default(),
            deaf_for: 0.0,
            clear_of: None,
            panel: Rect::default(),
        }
    }

    /// Asks before something that cannot be undone. The safe answer comes first, and no double click reaches either.
    pub fn question(heading: &str, no: (A, &str), yes: (A, &str)) -> Self {
        let items = [no, yes].map(|(answer, label)| (answer, Item::new(label)));
        Self { deaf_for: QUIET, ..Self::new("question", heading, items) }
    }

    pub fn line(mut self, line: impl Into<String>) -> Self {
        self.lines.extend(Some(line.into()).filter(|line| !line.is_empty()));
        self
    }

    pub fn paragraph(self, paragraph: String) -> Self {
        Self { paragraph, ..self }
    }

    fn padding(&self, unit: f32) -> f32 {
        (PADDING * unit).min(self.panel.w * PADDING / WIDTH)
    }

    fn height_of(&self, text: &str, (size, line_height): (f32, f32), unit: f32) -> f32 {
        let room = self.panel.w - 2.0 * self.padding(unit);
        (text.width() as f32 * LETTER_WIDTH * size * unit / room).ceil().min(MOST_LINES) * line_height * unit
    }

    /// Marks it as one that the game opened, with good news or bad.
    pub fn unasked(self, tint: Color) -> Self {
        Self { tint, deaf_for: QUIET, ..self }
    }

    /// Starts with nothing selected. The key that shoots also chooses, so alone it must not cost anything.
    pub fn undecided(self) -> Self {
        Self { menu: Menu::undecided(), ..self }
    }

    pub fn clear_of(self, place: crate::math::Vec2) -> Self {
        Self { clear_of: Some(place), ..self }
    }

    /// None while it is not yet taking presses.
    pub fn list(&self) -> Option<&List> {
        (self.deaf_for <= 0.0).then(|| self.menu.list())
    }

    pub fn arrange(&mut self, cx: &Context) {
        let (unit, field) = (cx.unit(), cx.layout().field);
        let (margin, beside) = (4.0 * unit, field.x - 8.0 * unit);
        let is_beside = self.clear_of.is_some() && beside > NARROWEST * unit;
        self.panel.w = (WIDTH * unit).min(if is_beside { beside } else { cx.screen.w });
        let padding = self.padding(unit);
        let lines: f32 = self.lines.iter().map(|line| self.height_of(line, LINE_TYPE, unit)).sum();
        let above = (HEADING_HEIGHT + 8.0) * unit + self.height_of(&self.paragraph, PARAGRAPH_TYPE, unit) + lines;
        let rows = (cx.row_pitch() * self.items.len() as f32).min(cx.screen.h - above - 2.0 * padding);
        self.panel = centred(field.center(), self.panel.w, above + rows + 2.0 * padding);
        match self.clear_of {
            Some(_) if is_beside => self.panel.x = field.x - self.panel.w - margin,
            Some(place) if place.y > crate::math::field::HALF_HEIGHT => self.panel.y = margin,
            Some(_) => self.panel.y = cx.screen.bottom() - self.panel.h - margin,
            None => self.panel.y = self.panel.y.max(0.0),
        }
        let area = cut_bottom(&mut inset(self.panel, padding, padding), rows);
        self.menu.arrange(self.items.iter().cloned(), Grid::column(area, cx.row_pitch()));
    }

    pub fn update(&mut self, cx: &mut Context) -> Option<Choice<A>> {
        if self.deaf_for > 0.0 {
            let is_press = matches!(cx.command, Some(Command::Confirm | Command::Tap(_)));
            self.deaf_for = if is_press { QUIET } else { self.deaf_for - cx.seconds.min(LONGEST_FRAME) };
            return None;
        }
        self.menu.update(cx)
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (unit, side) = (cx.unit(), Rect { w: cx.layout().field.x - 1.0, ..cx.screen });
        match self.clear_of {
            None => widgets::veil(canvas, cx.screen),
            // With no veil, the HUD's figures would show through the words.
            Some(_) if self.panel.right() < side.w => canvas.cover(side, theme::INK),
            Some(_) => canvas.cover(self.panel, theme::PANEL),
        }
        widgets::panel(canvas, self.panel);
        let mut room = inset(self.panel, self.padding(unit), self.padding(unit));
        let heading = cut_top(&mut room, HEADING_HEIGHT * unit);
        canvas.text_fitted(&self.heading, heading, Size::Heading, Align::Centre, self.tint);
        let paragraph = cut_top(&mut room, self.height_of(&self.paragraph, PARAGRAPH_TYPE, unit));
        canvas.paragraph_fitted(&self.paragraph, paragraph, Size::Small, Align::Centre, theme::TEXT);
        for line in &self.lines {
            let rect = cut_top(&mut room, self.height_of(line, LINE_TYPE, unit));
            canvas.text_fitted(line, rect, Size::Body, Align::Centre, theme::MUTED);
        }
        self.menu.list().draw(canvas);
        let rows = cut_bottom(&mut room, cx.row_pitch() * self.items.len() as f32);
        canvas.fill(rows, theme::faded(theme::PANEL, (self.deaf_for / QUIET).clamp(0.0, 1.0) as f32));
    }
}

/// A page's question, while there is one.
#[derive(Default)]
pub struct Question(Option<Dialog<bool>>);

impl Question {
    pub fn ask(&mut self, heading: &str, detail: &str, no: &str, yes: &str) {
        self.0 = Some(Dialog::question(heading, (false, no), (true, yes)).line(detail));
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Its own name and menu, or else the page's.
    pub fn name_or(&self, name: &'static str) -> &'static str {
        self.0.as_ref().map_or(name, |dialog| dialog.name)
    }

    pub fn list_or<'a>(&'a self, list: &'a List) -> Option<&'a List> {
        self.0.as_ref().map_or(Some(list), Dialog::list)
    }

    pub fn arrange(&mut self, cx: &Context) {
        self.0.iter_mut().for_each(|dialog| dialog.arrange(cx));
    }

    /// Whether the answer has just been yes.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let answer = self.0.as_mut().and_then(|dialog| dialog.update(cx));
        self.0.take_if(|_| answer.is_some());
        answer == Some(Choice::Pick(true))
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.0.iter().for_each(|dialog| dialog.draw(canvas, cx));
    }
}
