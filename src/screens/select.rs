//! Choosing a difficulty, then a ship. Each starts on the last choice made.

use macroquad::math::{Rect, vec2};

use crate::content::{Difficulty, Ship};
use crate::run::Mission;
use crate::translation::{phrase, tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, pictures, theme, widgets};
use crate::ui::geometry::{centred, cut_bottom, cut_left, cut_top, inset};
use crate::ui::loadout::Loadout;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::{difficulty_name, dotted, grouped};

/// For each difficulty, the wind that it is likened to and whom it is for.
const FORECASTS: [(&str, &str); 4] = [
    (phrase("Fresh breeze"), phrase("For a first flight: slow bullets and wide gaps.")),
    (phrase("Near gale"), phrase("The game as it is meant to be met.")),
    (phrase("Violent storm"), phrase("Denser and quicker, with new tricks to learn.")),
    (phrase("Hurricane"), phrase("Nothing held back.")),
];

/// More ships than this scroll.
const MOST_ABREAST: usize = 4;

pub struct DifficultySelect(Menu<Difficulty>);

impl DifficultySelect {
    pub fn new(cx: &Context) -> Self {
        Self(Menu::starting_at(Loadout::last(cx).difficulty))
    }
}

impl Screen for DifficultySelect {
    fn name(&self) -> &'static str {
        "difficulty"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Difficulty"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.0.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let across = if cx.is_low() && cx.has_touch { 2 } else { 1 };
        let items = Difficulty::ALL.map(|difficulty| (difficulty, Item::new(difficulty_name(difficulty.name()))));
        self.0.arrange(
            items,
            Grid::filling(Page::new(cx).body, across, Difficulty::ALL.len() / across, 12.0 * cx.unit()),
        );
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.0.update(cx) {
            Some(Choice::Pick(difficulty)) => Transition::push(Destination::ShipSelect(difficulty)),
            Some(Choice::Back) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let unit = cx.unit();
        for (index, item, rect) in self.0.list().cells() {
            let selected = index == self.0.list().selected_index();
            let (wind, audience) = (translated(FORECASTS[index].0), translated(FORECASTS[index].1));
            let tint = [theme::GOOD, theme::ACCENT, theme::GOLD, theme::DANGER][index];
            let mut room = draw_card(canvas, rect, selected);
            let gauge = cut_left(&mut room, 84.0 * unit);
            for bar in 0..FORECASTS.len() {
                let height = gauge.h.min(64.0 * unit) * (bar + 1) as f32 / FORECASTS.len() as f32;
                let foot = vec2(gauge.x + bar as f32 * 15.0 * unit, gauge.center().y + gauge.h.min(64.0 * unit) / 2.0);
                let color = if bar <= index { tint } else { theme::faded(theme::MUTED, 0.2) };
                canvas.fill(Rect::new(foot.x, foot.y - height, 10.0 * unit, height), color);
            }
            let height = (46.0 * unit).min(room.h * 0.62);
            let mut top = cut_top(&mut room, height);
            let name = cut_left(&mut top, room.w * 0.62);
            canvas.text_fitted(
                &item.label,
                name,
                Size::Heading,
                Align::Left,
                if selected { tint } else { theme::TEXT },
            );
            if cx.game.is_built_in() {
                canvas.text_fitted(wind, top, Size::Small, Align::Right, theme::MUTED);
            }
            canvas.paragraph_fitted(audience, room, Size::Body, Align::Left, theme::MUTED);
        }
    }
}

pub struct ShipSelect {
    difficulty: Difficulty,
    menu: Menu<usize>,
}

impl ShipSelect {
    pub fn new(difficulty: Difficulty, cx: &Context) -> Self {
        Self { difficulty, menu: Menu::starting_at(Loadout::last(cx).ship) }
    }

    /// What this ship has done at this difficulty.
    fn history(&self, ship: &str, cx: &Context) -> String {
        let journey = cx.progress().journey(ship, self.difficulty.name());
        let furthest = match journey.stage {
            0 => return tr!("Not yet flown").into(),
            _ if journey.one_credit => tr!("Cleared on one credit").into(),
            _ if journey.cleared => tr!("Cleared").into(),
            stage => tr!("Stage {number}", number = stage),
        };
        let best = Some(cx.scores().best(ship, self.difficulty.name())).filter(|&best| best > 0);
        dotted(&[&furthest, &best.map(grouped).unwrap_or_default()])
    }
}

impl Screen for ShipSelect {
    fn name(&self) -> &'static str {
        "ship"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Ship"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let ships = cx.game.content().ships();
        let (mut body, at_once) = (Page::new(cx).body, ships.len().min(MOST_ABREAST));
        let (across, down) = if cx.layout().portrait { (1, at_once.max(3)) } else { (at_once, 1) };
        if !cx.layout().portrait {
            body = centred(body.center(), body.w.min(380.0 * cx.unit() * across as f32), body.h);
        }
        let grid = Grid::filling(body, across, down, 16.0 * cx.unit());
        self.menu.arrange(ships.iter().map(|ship| Item::new(translated(&ship.name))).enumerate(), grid);
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.menu.update(cx) {
            Some(Choice::Pick(ship)) => {
                let loadout = Loadout { ship, difficulty: self.difficulty };
                loadout.remember(cx);
                Transition::home_then(Destination::Play(Mission::campaign(cx.game.content().clone(), loadout.setup())))
            }
            Some(Choice::Back) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let unit = cx.unit();
        self.menu.list().draw_scroll_bar(canvas);
        for (index, item, rect) in self.menu.list().cells() {
            let selected = index == self.menu.list().selected_index();
            let ship = &cx.game.content().ships()[index];
            let mut room = draw_card(canvas, rect, selected);
            let portrait = if cx.is_low() { 130.0 } else { 200.0 };
            let (portrait, align) = if cx.layout().portrait {
                (inset(cut_left(&mut room, 130.0 * unit), 8.0 * unit, 0.0), Align::Left)
            } else {
                (inset(cut_top(&mut room, portrait * unit), 0.0, 0.06 * portrait * unit), Align::Centre)
            };
            draw_ship_and_pilot(canvas, portrait, ship);
            let tint = if selected { theme::ACCENT } else { theme::TEXT };
            canvas.text_fitted(&item.label, cut_top(&mut room, 52.0 * unit), Size::Heading, align, tint);
            if !ship.pilot.is_empty() {
                let line = Rect { h: 22.0 * unit, ..cut_top(&mut room, 30.0 * unit) };
                canvas.text_fitted(translated(&ship.pilot), line, Size::Body, align, theme::TEXT);
            }
            let history = cut_bottom(&mut room, 22.0 * unit);
            canvas.text_fitted(&self.history(&ship.id, cx), history, Size::Small, align, theme::GOLD);
            if !cx.layout().portrait && !cx.is_low() {
                draw_figures(canvas, cut_bottom(&mut room, 84.0 * unit), ship, cx);
            }
            canvas.paragraph_fitted(translated(&ship.blurb), room, Size::Body, align, theme::MUTED);
        }
    }
}

/// With a pilot to show, the ship hovers at their shoulder.
fn draw_ship_and_pilot(canvas: &mut Canvas, room: Rect, ship: &Ship) {
    let Some(look) = &ship.portrait else { return pictures::ship_portrait(canvas, ship, room) };
    let (side, small) = (room.w.min(room.h), room.w.min(room.h) * 0.55);
    let top = room.center().y - side / 2.0;
    pictures::portrait(canvas, look, Rect::new(room.right() - side, top, side, side));
    pictures::ship_portrait(canvas, ship, Rect::new(room.x, top + side - small, small, small));
}

/// A ship's speeds, as shares of the fastest ship's, and its bomb.
fn draw_figures(canvas: &mut Canvas, mut room: Rect, ship: &Ship, cx: &Context) {
    let unit = cx.unit();
    let fastest = cx.game.content().ships().iter().map(|ship| ship.speed).fold(f32::EPSILON, f32::max);
    for (label, speed) in
        [(tr!("Speed"), Some(ship.speed)), (tr!("Focused"), Some(ship.focused_speed)), (tr!("Bomb"), None)]
    {
        let mut line = cut_top(&mut room, 24.0 * unit);
        canvas.text_fitted(label, cut_left(&mut line, 76.0 * unit), Size::Small, Align::Left, theme::MUTED);
        match speed {
            Some(speed) => widgets::meter(canvas, inset(line, 0.0, 9.0 * unit), speed / fastest, theme::ACCENT),
            None => canvas.text_fitted(translated(&ship.bomb.name), line, Size::Small, Align::Left, theme::TEXT),
        }
    }
}

/// Draws a card, and returns the room inside it.
fn draw_card(canvas: &mut Canvas, rect: Rect, selected: bool) -> Rect {
    let unit = canvas.unit();
    widgets::panel(canvas, rect);
    if selected {
        canvas.fill(rect, theme::faded(theme::ACCENT, 0.1));
        canvas.outline(rect, 2.0 * unit, theme::ACCENT);
    }
    inset(rect, 22.0 * unit, (14.0 * unit).min(rect.h * 0.1))
}
