//! The way into Endless, with its tables, and on to the daily storm.

use macroquad::math::Rect;

use super::{head_start, menu_and_card, race_stored};
use crate::storage::profile::{Ranking, Score, TABLE_LENGTH};
use crate::translation::tr;
use crate::ui::context::{Context, Request};
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{cut_left, inset, rows};
use crate::ui::loadout::Loadout;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::screen::Screen;
use crate::ui::storm_books;
use crate::ui::wording::grouped;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Start,
    Daily,
    Race,
    Ship,
    Difficulty,
    Table,
    Name,
    Open,
}

pub struct EndlessPage {
    loadout: Loadout,
    ranking: Ranking,
    menu: Menu<Entry>,
    card: Rect,
}

impl EndlessPage {
    pub fn new(cx: &Context) -> Self {
        Self { loadout: Loadout::last(cx), ranking: Ranking::Points, menu: Menu::default(), card: Rect::default() }
    }

    fn table<'a>(&self, cx: &'a Context) -> impl Iterator<Item = &'a Score> {
        cx.profile
            .scores(&storm_books::endless(self.ranking))
            .table(&self.loadout.ship(cx).id, self.loadout.difficulty.name())
    }

    /// The replay and the points of the run at the top of the table.
    fn best(&self, cx: &Context) -> Option<(String, u64)> {
        self.table(cx).next().and_then(|best| Some((best.replay.clone()?, best.points)))
    }
}

impl Screen for EndlessPage {
    fn name(&self) -> &'static str {
        "endless"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Endless"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let start = tr!(
            "New bosses, one after another. Each attack that you beat adds to the clock, and each death takes from it."
        );
        let race = Item::new(tr!("Race your best"))
            .help(tr!("The storm of the run at the top of this table, beside its ghost. It enters no table."));
        let items = [
            (Entry::Start, Item::new(tr!("Start")).help(start)),
            (Entry::Daily, Item::new(tr!("Daily storm")).help(tr!("A short run that is the same for everyone today."))),
            (Entry::Race, race.enabled(self.best(cx).is_some())),
            (Entry::Ship, self.loadout.ship_item(cx)),
            (Entry::Difficulty, self.loadout.difficulty_item()),
            (
                Entry::Table,
                Item::new(tr!("Table")).choice(if self.ranking == Ranking::Stage {
                    tr!("Depth")
                } else {
                    tr!("Score")
                }),
            ),
            (
                Entry::Name,
                Item::new(tr!("Name"))
                    .text(&cx.settings().name)
                    .help(tr!("It goes on these tables, and on your challenges.")),
            ),
            (
                Entry::Open,
                Item::new(tr!("Open a challenge..."))
                    .help(tr!("A friend's run to race: its file, or a text file with its link in it.")),
            ),
        ];
        let menu;
        [menu, self.card] = menu_and_card(items.len(), cx);
        self.menu.arrange(items, Grid::column(menu, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        let storm = head_start::endless(self.loadout.difficulty, cx);
        head_start::work_on(storm, cx);
        match self.menu.update(cx) {
            Some(Choice::Back) => return head_start::leave(cx),
            Some(Choice::Pick(Entry::Start)) => {
                self.loadout.remember(cx);
                return Transition::push(Destination::Gathering { storm, ship: self.loadout.ship, has_ghost: false });
            }
            Some(Choice::Pick(Entry::Daily)) => {
                self.loadout.remember(cx);
                return Transition::push(Destination::Daily);
            }
            Some(Choice::Pick(Entry::Race)) => {
                if let Some((file, points)) = self.best(cx) {
                    return race_stored(&file, tr!("Your best"), points, cx);
                }
            }
            Some(Choice::Pick(Entry::Name)) => return Transition::push(Destination::Rename),
            Some(Choice::Pick(Entry::Open)) => cx.requests.push(Request::PickFile),
            Some(Choice::Step(Entry::Ship, by)) => self.loadout.step_ship(by, cx),
            Some(Choice::Step(Entry::Difficulty, by)) => self.loadout.step_difficulty(by),
            Some(Choice::Step(Entry::Table, _)) => {
                self.ranking = if self.ranking == Ranking::Stage { Ranking::Points } else { Ranking::Stage };
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        widgets::panel(canvas, self.card);
        let mut table = self.table(cx);
        for (place, mut room) in
            (1..).zip(rows::<TABLE_LENGTH>(inset(self.card, 18.0 * cx.unit(), 10.0 * cx.unit()), 0.0))
        {
            let width = room.w;
            let mut cell = |text: &str, share: f32, size, align, color| {
                canvas.text_fitted(text, cut_left(&mut room, width * share), size, align, color);
            };
            cell(&place.to_string(), 0.08, Size::Small, Align::Left, theme::MUTED);
            let Some(score) = table.next() else {
                cell("-", 0.3, Size::Small, Align::Left, theme::faded(theme::MUTED, 0.5));
                continue;
            };
            cell(&score.name, 0.28, Size::Body, Align::Left, theme::TEXT);
            cell(if score.assisted { tr!("Assisted") } else { "" }, 0.16, Size::Small, Align::Left, theme::ACCENT);
            cell(&tr!("Depth {depth}", depth = score.stage), 0.2, Size::Small, Align::Left, theme::TEXT);
            cell(&grouped(score.points), 0.28, Size::Body, Align::Right, theme::GOLD);
        }
    }
}
