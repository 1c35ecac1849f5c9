//! The score table of each ship and difficulty. Choosing a line plays its replay.

use macroquad::math::Rect;

use super::opening::watch_stored;
use crate::storage::profile::{Score, TABLE_LENGTH};
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{cut_left, inset};
use crate::ui::loadout::{Loadout, mode_item, step_mode};
use crate::ui::menu::{Choice, Grid, Item, List, Menu, cycled};
use crate::ui::navigation::Transition;
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::{dotted, grouped};

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Mode,
    Edition,
    Ship,
    Difficulty,
    Place(usize),
}

pub struct ScoreTables {
    loadout: Loadout,
    menu: Menu<Entry>,
    /// The rows above the table, which choose it.
    choosers: usize,
}

impl ScoreTables {
    pub fn new(cx: &Context) -> Self {
        Self { loadout: Loadout::last(cx), menu: Menu::default(), choosers: 0 }
    }

    pub fn showing(score: &Score, cx: &Context) -> Self {
        let menu = Menu::starting_at(Entry::Place(cx.scores().place(score).unwrap_or_default()));
        Self { loadout: Loadout::of(score, cx), menu, choosers: 0 }
    }

    fn score<'a>(&self, place: usize, cx: &'a Context) -> Option<&'a Score> {
        cx.scores().table(&self.loadout.ship(cx).id, self.loadout.difficulty.name()).nth(place)
    }
}

/// The game's edition, and each earlier one that has a score in this mode.
fn editions(cx: &Context) -> Vec<u32> {
    let present = cx.game.info().edition;
    let has_scores = |&edition: &u32| !cx.profile.scores(&cx.game.score_book_of(edition)).is_empty();
    (1..present).filter(has_scores).chain([present]).collect()
}

fn edition_item(cx: &Context) -> Option<Item> {
    let (shown, present) = (cx.game.edition, cx.game.info().edition);
    let item = Item::new(tr!("Edition")).help(tr!("The game has changed, so each edition has its own tables."));
    (editions(cx) != [shown]).then(|| {
        item.choice(if shown < present { tr!("{edition} (earlier)", edition = shown) } else { shown.to_string() })
    })
}

fn step_edition(by: i32, cx: &mut Context) {
    let editions = editions(cx);
    let shown = editions.iter().position(|&edition| edition == cx.game.edition).unwrap_or(0);
    cx.game.edition = editions[cycled(shown, by, editions.len())];
}

fn item(score: Option<&Score>) -> Item {
    let Some(score) = score else {
        return Item::new("").enabled(false);
    };
    let continues = match score.continues {
        0 => String::new(),
        1 => tr!("After 1 continue").into(),
        count => tr!("After {count} continues", count),
    };
    let assisted = if score.assisted { tr!("Assisted") } else { "" };
    let replay = if score.replay.is_some() { tr!("Choose it to watch the replay") } else { tr!("No replay") };
    Item::new(&score.name).enabled(score.replay.is_some()).help(dotted(&[&score.date, &continues, assisted, replay]))
}

fn draw_line(canvas: &mut Canvas, rect: Rect, place: usize, score: Option<&Score>) {
    let mut room = inset(rect, 12.0 * canvas.unit(), 0.0);
    cut_left(&mut room, 20.0 * canvas.unit());
    let width = room.w;
    let mut cell = |text: &str, share: f32, size, align, color| {
        canvas.text_fitted(text, cut_left(&mut room, width * share), size, align, color);
    };
    let rank = if place == 0 && score.is_some() { theme::GOLD } else { theme::MUTED };
    cell(&(place + 1).to_string(), 0.08, Size::Body, Align::Left, rank);
    let Some(score) = score else {
        return cell("-", 0.32, Size::Body, Align::Left, theme::MUTED);
    };
    cell(&score.name, 0.32, Size::Body, Align::Left, theme::TEXT);
    cell(&grouped(score.points), 0.28, Size::Body, Align::Right, theme::GOLD);
    if score.cleared {
        cell(tr!("Cleared"), 0.16, Size::Small, Align::Right, theme::GOOD);
    } else {
        cell(&tr!("Stage {number}", number = score.stage), 0.16, Size::Small, Align::Right, theme::MUTED);
    }
    cell(if score.assisted { tr!("Assisted") } else { "" }, 0.16, Size::Small, Align::Right, theme::ACCENT);
}

impl Screen for ScoreTables {
    fn name(&self) -> &'static str {
        "scores"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Scores"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let choosers = [
            (Entry::Mode, mode_item(cx)),
            (Entry::Edition, edition_item(cx)),
            (Entry::Ship, Some(self.loadout.ship_item(cx))),
            (Entry::Difficulty, Some(self.loadout.difficulty_item())),
        ];
        let choosers = Vec::from_iter(choosers.into_iter().filter_map(|(entry, item)| Some((entry, item?))));
        self.choosers = choosers.len();
        let places: [_; TABLE_LENGTH] = std::array::from_fn(|place| (Entry::Place(place), item(self.score(place, cx))));
        let grid = Grid::filling(Page::new(cx).body, 1, self.choosers + TABLE_LENGTH, 2.0 * cx.unit())
            .at_least(cx.least_row());
        self.menu.arrange(choosers.into_iter().chain(places), grid);
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.menu.update(cx) {
            Some(Choice::Back) => return Transition::Pop,
            Some(Choice::Step(Entry::Mode, by)) => step_mode(by, cx),
            Some(Choice::Step(Entry::Edition, by)) => step_edition(by, cx),
            Some(Choice::Step(Entry::Ship, by)) => self.loadout.step_ship(by, cx),
            Some(Choice::Step(Entry::Difficulty, by)) => self.loadout.step_difficulty(by),
            Some(Choice::Pick(Entry::Place(place))) => {
                if let Some(file) = self.score(place, cx).and_then(|score| score.replay.clone()) {
                    return watch_stored(&file, cx);
                }
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let list = self.menu.list();
        list.draw_scroll_bar(canvas);
        for (index, item, rect) in list.cells() {
            let selected = index == list.selected_index();
            match index.checked_sub(self.choosers) {
                None => widgets::menu_row(canvas, rect, &item.row(selected)),
                Some(place) => {
                    widgets::menu_row(canvas, rect, &Item::new("").row(selected));
                    draw_line(canvas, rect, place, self.score(place, cx));
                }
            }
        }
    }
}
