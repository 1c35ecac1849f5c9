//! The daily storm, and the calendar of the player's results.

use macroquad::math::Rect;

use super::{head_start, menu_and_card, sharing, stored_replay};
use crate::endless::{Day, Storm};
use crate::translation::{phrase, tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{columns, cut_top, inset, rows};
use crate::ui::loadout::Loadout;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::screen::Screen;
use crate::ui::storm_books::best_of;
use crate::ui::wording::grouped;

const WEEKDAYS: [&str; 7] =
    [phrase("Mon"), phrase("Tue"), phrase("Wed"), phrase("Thu"), phrase("Fri"), phrase("Sat"), phrase("Sun")];

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Start,
    Ship,
    Ghost,
    Line,
    Challenge,
    Month,
}

pub struct DailyPage {
    /// A day of the month on show.
    month: Day,
    loadout: Loadout,
    has_ghost: bool,
    menu: Menu<Entry>,
    card: Rect,
}

impl DailyPage {
    pub fn new(cx: &Context) -> Self {
        Self {
            month: cx.day,
            loadout: Loadout::last(cx),
            has_ghost: true,
            menu: Menu::default(),
            card: Rect::default(),
        }
    }
}

/// Short enough for a square of the calendar.
fn rounded(points: u64) -> String {
    match points {
        ..1000 => points.to_string(),
        1000..1_000_000 => format!("{}k", points / 1000),
        _ => format!("{}.{}M", points / 1_000_000, points / 100_000 % 10),
    }
}

impl Screen for DailyPage {
    fn name(&self) -> &'static str {
        "daily"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Daily storm"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let best = best_of(cx.day, &cx.profile);
        let so_far = best.map_or(String::new(), |best| tr!(" Your best is {points}.", points = grouped(best.points)));
        let start =
            tr!("The same bosses for everyone, until midnight in UTC. Try as often as you like.").to_owned() + &so_far;
        let items = [
            (Entry::Start, Item::new(tr!("Start")).text(cx.day.to_string()).help(start)),
            (Entry::Ship, self.loadout.ship_item(cx)),
            (
                Entry::Ghost,
                Item::new(tr!("Ghost")).toggle(self.has_ghost).help(tr!("Your best run of the day flies beside you.")),
            ),
            (Entry::Line, sharing::line_item().enabled(best.is_some())),
            (Entry::Challenge, sharing::challenge_item(cx).enabled(best.is_some_and(|best| best.replay.is_some()))),
            (
                Entry::Month,
                Item::new(tr!("Month"))
                    .choice(tr!(
                        "{month} {year}",
                        month = translated(self.month.month_name()),
                        year = self.month.year()
                    ))
                    .help(tr!("A storm that you cleared is green.")),
            ),
        ];
        let menu;
        [menu, self.card] = menu_and_card(items.len(), cx);
        self.menu.arrange(items, Grid::column(menu, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        head_start::work_on(Storm::Daily(cx.day), cx);
        let Some(choice) = self.menu.update(cx) else { return Transition::Stay };
        match (choice, best_of(cx.day, &cx.profile).cloned()) {
            (Choice::Back, _) => return Transition::Pop,
            (Choice::Pick(Entry::Start), _) => {
                self.loadout.remember(cx);
                let (storm, ship, has_ghost) = (Storm::Daily(cx.day), self.loadout.ship, self.has_ghost);
                return Transition::push(Destination::Gathering { storm, ship, has_ghost });
            }
            (Choice::Step(Entry::Ship, by), _) => self.loadout.step_ship(by, cx),
            (Choice::Pick(Entry::Ghost), _) => self.has_ghost ^= true,
            (Choice::Step(Entry::Month, by), _) => self.month = self.month.step_month(by > 0),
            (Choice::Pick(Entry::Line), Some(best)) => sharing::copy_line(cx.day, &best, cx),
            (Choice::Pick(Entry::Challenge), Some(best)) => match stored_replay(&best.replay.unwrap_or_default(), cx) {
                Ok(replay) => sharing::challenge(replay, cx),
                Err(why) => return cx.refuse(why),
            },
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        widgets::panel(canvas, self.card);
        let (mut room, gap) = (inset(self.card, 12.0 * cx.unit(), 10.0 * cx.unit()), 3.0 * cx.unit());
        for (name, rect) in WEEKDAYS.into_iter().zip(columns::<7>(cut_top(&mut room, 30.0 * cx.unit()), gap)) {
            canvas.text_fitted(translated(name), rect, Size::Small, Align::Centre, theme::MUTED);
        }
        let squares = rows::<6>(room, gap).into_iter().flat_map(|week| columns::<7>(week, gap));
        let blanks = self.month.month().next().map_or(0, Day::weekday);
        for (day, square) in self.month.month().zip(squares.skip(blanks as usize)) {
            let best = best_of(day, &cx.profile);
            let tint = best.map_or(theme::MUTED, |best| if best.cleared { theme::GOOD } else { theme::GOLD });
            canvas.fill(square, theme::faded(tint, if best.is_some() { 0.2 } else { 0.06 }));
            if day == cx.day {
                canvas.outline(square, 2.0 * cx.unit(), theme::ACCENT);
            }
            let [top, bottom] = rows(square, 0.0);
            let shade = if day > cx.day { theme::faded(theme::MUTED, 0.6) } else { theme::TEXT };
            canvas.text_fitted(&day.number().to_string(), top, Size::Small, Align::Centre, shade);
            best.into_iter()
                .for_each(|best| canvas.text_fitted(&rounded(best.points), bottom, Size::Small, Align::Centre, tint));
        }
    }
}
