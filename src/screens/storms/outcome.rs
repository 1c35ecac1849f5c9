//! How a storm or a race ended, and what can be done with it.

use macroquad::math::Rect;

use super::{again, menu_and_card, sharing};
use crate::endless::Storm;
use crate::run::MissionKind;
use crate::ui::context::Context;
use crate::ui::draw::{Canvas, widgets};
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Outcome, Transition};
use crate::ui::screen::Screen;
use crate::ui::storm_books;
use crate::ui::wording::{grouped, minutes_and_seconds};

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Again,
    Line,
    Challenge,
    TakeApart,
    Leave,
}

pub struct OutcomePage {
    outcome: Outcome,
    storm: Option<Storm>,
    menu: Menu<Entry>,
    card: Rect,
}

impl OutcomePage {
    pub fn new(outcome: Outcome) -> Self {
        let storm = Storm::of(outcome.mission.storm, &outcome.mission.setup);
        // A player who was still firing must not start again unawares.
        Self { outcome, storm, menu: Menu::undecided(), card: Rect::default() }
    }

    fn counted(&self) -> Option<Storm> {
        self.storm.filter(|_| self.outcome.mission.kind == MissionKind::Storm)
    }

    fn facts(&self, cx: &Context) -> Vec<(&str, String)> {
        let Outcome { mission, replay, tally, bosses, .. } = &self.outcome;
        let best = self.counted().map(|storm| storm_books::best(storm, &mission.ship().id, &cx.profile));
        let race = mission.rival.as_ref().map(|rival| match tally.score.checked_sub(rival.points) {
            Some(0) => (rival.name.as_str(), "A tie".into()),
            Some(lead) => (rival.name.as_str(), format!("Beaten by {}", grouped(lead))),
            None => (rival.name.as_str(), format!("Ahead by {}", grouped(rival.points - tally.score))),
        });
        let facts = [
            self.storm.map(|_| ("Bosses down", bosses.to_string())),
            Some(("Time", minutes_and_seconds(replay.len().into()))),
            Some(("Hits", tally.hits.to_string())),
            best.map(|best| ("Best", if best == tally.score { "This run".into() } else { grouped(best) })),
            race,
            matches!(self.storm, Some(Storm::Endless { .. })).then(|| ("Seed", mission.setup.seed.to_string())),
        ];
        facts.into_iter().flatten().collect()
    }
}

impl Screen for OutcomePage {
    fn name(&self) -> &'static str {
        "outcome"
    }

    fn heading(&self) -> Option<&str> {
        Some(match self.outcome {
            Outcome { is_cleared: true, .. } => "Cleared",
            Outcome { tally, .. } if tally.clock == Some(0) => "Out of time",
            _ => "The run is over",
        })
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let boss = &self.outcome.replay.content().levels()[self.outcome.level].name;
        let items = [
            (true, Entry::Again, Item::new("Again")),
            (matches!(self.counted(), Some(Storm::Daily(_))), Entry::Line, sharing::line_item()),
            (self.storm.is_some(), Entry::Challenge, sharing::challenge_item(cx)),
            (
                self.storm.is_some(),
                Entry::TakeApart,
                Item::new("Open in the workshop").help(format!("Take {boss} apart.")),
            ),
            (true, Entry::Leave, Item::new("Leave")),
        ];
        let items = Vec::from_iter(
            items.into_iter().filter_map(|(is_offered, entry, item)| is_offered.then_some((entry, item))),
        );
        let menu;
        [menu, self.card] = menu_and_card(items.len(), cx);
        self.menu.arrange(items, Grid::column(menu, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        let (choice, Outcome { mission, replay, level, .. }) = (self.menu.update(cx), &self.outcome);
        match (choice, self.storm) {
            (Some(Choice::Back | Choice::Pick(Entry::Leave)), _) => return Transition::Pop,
            (Some(Choice::Pick(Entry::Again)), _) => return Transition::replace(again(mission.clone())),
            (Some(Choice::Pick(Entry::Line)), Some(Storm::Daily(day))) => {
                storm_books::best_of(day, &cx.profile).cloned().inspect(|best| sharing::copy_line(day, best, cx));
            }
            (Some(Choice::Pick(Entry::Challenge)), _) => sharing::challenge(replay.clone(), cx),
            (Some(Choice::Pick(Entry::TakeApart)), _) => {
                return Transition::push(Destination::TakeApart(
                    replay.content().text_of_level(*level).unwrap_or_default().into(),
                ));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        let title = self.storm.map_or_else(|| self.outcome.mission.title().into(), Storm::name);
        widgets::score_card(canvas, self.card, &title, self.outcome.tally.score, &self.facts(cx));
    }
}
