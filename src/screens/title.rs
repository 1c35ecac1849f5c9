//! A game's title: the main menu, beside a stretch of the game that the pilot is flying.

use macroquad::math::Rect;

use super::attract::Attract;
use super::title_menu::{self, Entry};
use super::unfinished::has_run_to_offer;
use crate::sim::Sim;
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::dialog::Question;
use crate::ui::draw::{Align, Canvas, Size, fit_field, pictures, theme, widgets};
use crate::ui::geometry::{centred, cut_bottom, cut_left, cut_top, inset};
use crate::ui::menu::{Choice, Grid, List, Menu};
use crate::ui::navigation::Transition;
use crate::ui::page::{draw_prompts, menu_keys};
use crate::ui::screen::Screen;

/// Past this many, the rows scroll.
const MOST_ROWS: usize = 12;
/// In units: the least room for the logo, and the least pitch of rows that lie under it.
const LOGO_HEIGHT: f32 = 120.0;
const LEAST_PITCH: f32 = 36.0;

pub struct Title {
    menu: Menu<Entry>,
    removing: Question,
    attract: Attract,
    has_unfinished_run: bool,
    logo: Rect,
    subtitle: Rect,
    help: Rect,
    foot: Rect,
    stage: Rect,
}

impl Title {
    pub fn new(cx: &Context) -> Self {
        let [logo, subtitle, help, foot, stage] = [Rect::default(); 5];
        Self {
            menu: Menu::default(),
            removing: Question::default(),
            attract: Attract::new(cx),
            has_unfinished_run: false,
            logo,
            subtitle,
            help,
            foot,
            stage,
        }
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        self.removing.name_or("title")
    }

    fn menu(&self) -> Option<&List> {
        self.removing.list_or(self.menu.list())
    }

    fn sim(&self) -> Option<&Sim> {
        Some(self.attract.sim())
    }

    fn arrange(&mut self, cx: &Context) {
        let unit = cx.unit();
        let mut column = inset(cx.screen, 40.0 * unit, if cx.is_low() { 8.0 } else { 24.0 } * unit);
        let mut beside = None;
        if cx.layout().portrait {
            // The field fills the window behind the menu, and its sides are cropped.
            let field = fit_field(centred(cx.screen.center(), f32::MAX, cx.screen.h));
            self.stage = centred(cx.screen.center(), field.w, field.h);
        } else {
            let mut both = centred(column.center(), column.w.min(1060.0 * unit), column.h);
            let width = (if cx.is_low() && cx.has_touch { 480.0 } else { 400.0 } * unit).min(both.w * 0.6);
            column = cut_left(&mut both, width);
            cut_left(&mut both, if cx.is_low() { 40.0 } else { 60.0 } * unit);
            self.stage = fit_field(both);
            beside = Some(both);
        }
        self.foot = cut_bottom(&mut column, 28.0 * unit);
        self.help = cut_bottom(&mut column, 40.0 * unit);

        let items = title_menu::items(self.has_unfinished_run, cx);
        let is_crowded =
            |room: f32| items.len().min(MOST_ROWS) as f32 * cx.least_pitch().max(LEAST_PITCH * unit) > room;
        // Where the rows need the whole column, the logo stands over the field.
        let mut beside = beside.filter(|_| is_crowded(column.h - LOGO_HEIGHT * unit));
        let columns = if beside.is_some() && cx.has_touch && is_crowded(column.h) { 2 } else { 1 };
        let room = column.h - if beside.is_some() { 0.0 } else { LOGO_HEIGHT * unit };
        let lines = items.len().min(MOST_ROWS).div_ceil(columns) as f32;
        let pitch = (room / lines).clamp(cx.least_pitch(), cx.row_pitch());
        let rows = cut_bottom(&mut column, pitch * lines.min((room / pitch + 0.01).floor()));
        if let Some(beside) = &mut beside {
            column = cut_top(beside, LOGO_HEIGHT * unit);
            self.stage = fit_field(*beside);
        }
        self.subtitle = cut_bottom(&mut column, if cx.game.info().subtitle.is_empty() { 0.0 } else { 34.0 * unit });
        self.logo = inset(column, 0.0, column.h.min(160.0 * unit) * 0.1);
        self.menu.arrange(items, Grid { columns, ..Grid::column(rows, pitch) });
        self.removing.arrange(cx);
    }

    fn refresh(&mut self, cx: &mut Context) {
        // What lies under Extras is left behind there, and the pilot gives none of it away.
        let mode = if cx.game.mode().is_in_extras { 0 } else { cx.game.info().mode };
        cx.game.set_mode(mode).unwrap_or_else(|why| cx.say(why));
        let has_unfinished_run = has_run_to_offer(cx);
        // Its row comes and goes above the selection, which must stay on what it was on.
        if std::mem::replace(&mut self.has_unfinished_run, has_unfinished_run) != has_unfinished_run {
            self.menu = self.menu.selected().map_or_else(Menu::default, Menu::starting_at);
        }
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        cx.speaker.set_paused(false);
        cx.speaker.play_tune(Some(&cx.game.info().title.tune));
        self.attract.update(cx);
        if self.removing.is_open() {
            if self.removing.update(cx) {
                return title_menu::choose(Entry::Remove, cx);
            }
            return Transition::Stay;
        }
        match self.menu.update(cx) {
            Some(Choice::Pick(Entry::Remove)) => {
                self.removing.ask(
                    tr!("Remove it?"),
                    tr!("Its scores and replays stay."),
                    tr!("Keep it"),
                    tr!("Remove it"),
                );
                Transition::Stay
            }
            Some(Choice::Pick(entry)) => title_menu::choose(entry, cx),
            Some(Choice::Back) if !cx.game.is_home() => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        pictures::title_backdrop(canvas);
        self.attract.draw(canvas, self.stage);
        if cx.layout().portrait {
            widgets::veil(canvas, cx.screen);
            widgets::veil(canvas, Rect { y: self.logo.bottom(), ..cx.screen });
        } else {
            widgets::veil(
                canvas,
                Rect::new(self.help.x - 24.0 * cx.unit(), 0.0, self.help.w + 48.0 * cx.unit(), cx.screen.h),
            );
            canvas.outline(self.stage, cx.unit(), theme::faded(theme::MUTED, 0.6));
        }
        pictures::logo(canvas, self.logo);
        canvas.text_fitted(
            translated(&cx.game.info().subtitle),
            Rect { h: self.subtitle.h / 2.0, ..self.subtitle },
            Size::Body,
            Align::Centre,
            theme::TEXT,
        );
        self.menu.list().draw(canvas);
        if let Some(item) = self.menu.list().selected() {
            canvas.text_fitted(&item.help, self.help, Size::Body, Align::Left, theme::MUTED);
        }
        if !cx.controls.device.points() {
            draw_prompts(canvas, self.foot, &[(menu_keys(cx).0, tr!("Choose"))]);
        }
        canvas.text_fitted(
            concat!("Squall ", env!("CARGO_PKG_VERSION")),
            self.foot,
            Size::Small,
            Align::Right,
            theme::MUTED,
        );
        self.removing.draw(canvas, cx);
    }
}
