//! How a storm or a race ended, and what can be done with it.

use macroquad::math::Rect;

use super::{again, head_start, menu_and_card, sharing, storm_after};
use crate::endless::Storm;
use crate::run::MissionKind;
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::{Canvas, widgets};
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Outcome, Transition};
use crate::ui::screen::Screen;
use crate::ui::storm_books;
use crate::ui::wording::{grouped, minutes_and_seconds, name_in, storm_name};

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
            Some(0) => (rival.name.as_str(), tr!("A tie").into()),
            Some(lead) => (rival.name.as_str(), tr!("Beaten by {points}", points = grouped(lead))),
            None => (rival.name.as_str(), tr!("Ahead by {points}", points = grouped(rival.points - tally.score))),
        });
        let facts = [
            self.storm.map(|_| (tr!("Bosses down"), bosses.to_string())),
            Some((tr!("Time"), minutes_and_seconds(replay.len().into()))),
            Some((tr!("Hits"), tally.hits.to_string())),
            best.map(|best| (tr!("Best"), if best == tally.score { tr!("This run").into() } else { grouped(best) })),
            race,
            matches!(self.storm, Some(Storm::Endless { .. })).then(|| (tr!("Seed"), mission.setup.seed.to_string())),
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
            Outcome { is_cleared: true, .. } => tr!("Cleared"),
            Outcome { tally, .. } if tally.clock == Some(0) => tr!("Out of time"),
            _ => tr!("The run is over"),
        })
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let boss =
            name_in(&self.outcome.mission.setup, &self.outcome.replay.content().levels()[self.outcome.level].name);
        let items = [
            (true, Entry::Again, Item::new(tr!("Again"))),
            (matches!(self.counted(), Some(Storm::Daily(_))), Entry::Line, sharing::line_item()),
            (self.storm.is_some(), Entry::Challenge, sharing::challenge_item(cx)),
            (
                self.storm.is_some(),
                Entry::TakeApart,
                Item::new(tr!("Open in the workshop")).help(tr!("Take {boss} apart.", boss)),
            ),
            (true, Entry::Leave, Item::new(tr!("Leave"))),
        ];
        let items = Vec::from_iter(
            items.into_iter().filter_map(|(is_offered, entry, item)| is_offered.then_some((entry, item))),
        );
        let menu;
        [menu, self.card] = menu_and_card(items.len(), cx);
        self.menu.arrange(items, Grid::column(menu, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        if let Some(storm) = storm_after(&self.outcome.mission, cx) {
            head_start::work_on(storm, cx);
        }
        let (choice, Outcome { mission, replay, level, .. }) = (self.menu.update(cx), &self.outcome);
        match (choice, self.storm) {
            (Some(Choice::Back | Choice::Pick(Entry::Leave)), _) => return head_start::leave(cx),
            (Some(Choice::Pick(Entry::Again)), _) => return Transition::replace(again(mission.clone(), cx)),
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
        let title = self.storm.map_or_else(|| translated(self.outcome.mission.title()).into(), storm_name);
        widgets::score_card(canvas, self.card, &title, self.outcome.tally.score, &self.facts(cx));
    }
}
