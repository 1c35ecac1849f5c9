//! Somebody's run of a storm, from a link or a file: it is checked, and can then be raced or watched.

use macroquad::math::Rect;
use serde_json::{Value, json};

use super::{deadline, menu_and_card};
use crate::endless::{Challenge, Examination, Finding, Library, Storm};
use crate::platform::host;
use crate::run::{Mission, Rival};
use crate::translation::{phrase, tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::inset;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::screen::Screen;
use crate::ui::shown_run::label_of;
use crate::ui::wording::{difficulty_name, dotted, minutes_and_seconds, storm_name};

const UNKNOWN_BOSSES: &str =
    phrase("Its bosses are not the ones that this version of Squall makes, so its score compares with no other.");

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Race,
    Watch,
    Leave,
}

pub struct ChallengePage {
    challenge: Challenge,
    examination: Examination,
    finding: Option<Result<Finding, String>>,
    menu: Menu<Entry>,
    card: Rect,
}

impl ChallengePage {
    pub fn new(challenge: Challenge) -> Self {
        let examination = Examination::new(challenge.replay.clone(), Library::built_in());
        Self { challenge, examination, finding: None, menu: Menu::default(), card: Rect::default() }
    }

    fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()?.as_ref().ok()
    }
}

impl Screen for ChallengePage {
    fn name(&self) -> &'static str {
        if self.finding.is_some() { "challenge" } else { "checking_challenge" }
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Challenge"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn status(&self, _cx: &Context) -> Value {
        let fault = self.finding.as_ref().and_then(|finding| finding.as_ref().err());
        json!({ "challenger": self.challenge.name, "points": self.finding().map(|finding| finding.points), "fault": fault })
    }

    fn arrange(&mut self, cx: &Context) {
        let race = Item::new(tr!("Race it")).enabled(self.finding().is_some()).help(match self.finding() {
            Some(finding) if !finding.has_known_bosses => translated(UNKNOWN_BOSSES),
            Some(_) => tr!("The game has played this run through, and its score holds. A race enters no table."),
            None => "",
        });
        let items =
            [(Entry::Race, race), (Entry::Watch, Item::new(tr!("Watch it"))), (Entry::Leave, Item::new(tr!("Leave")))];
        let menu;
        [menu, self.card] = menu_and_card(items.len(), cx);
        self.menu.arrange(items, Grid::column(menu, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        let deadline = deadline(cx);
        while self.finding.is_none() && host::now() < deadline {
            self.finding = self.examination.advance();
        }
        let (choice, Challenge { name, replay }) = (self.menu.update(cx), &self.challenge);
        match (choice, self.finding()) {
            (Some(Choice::Back | Choice::Pick(Entry::Leave)), _) => Transition::Pop,
            (Some(Choice::Pick(Entry::Watch)), _) => Transition::push(Destination::Watch(replay.clone())),
            (Some(Choice::Pick(Entry::Race)), Some(&Finding { points, .. })) => {
                Transition::push(Destination::Play(Mission::race(Rival {
                    name: name.clone(),
                    points,
                    replay: replay.clone(),
                })))
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        let Challenge { name, replay } = &self.challenge;
        let setup = replay.setup();
        match &self.finding {
            None => widgets::progress(canvas, self.card.center(), tr!("Checking its score"), self.examination.share()),
            Some(Err(why)) => {
                widgets::panel(canvas, self.card);
                canvas.paragraph_fitted(
                    translated(why),
                    inset(self.card, 24.0 * cx.unit(), 20.0 * cx.unit()),
                    Size::Body,
                    Align::Left,
                    theme::GOLD,
                );
            }
            Some(Ok(finding)) => {
                let storm = Storm::of(replay.labels().storm, setup).filter(|_| finding.has_known_bosses);
                let ship = translated(&replay.content().ships()[setup.ship].name);
                let facts = [
                    (tr!("From"), name.clone()),
                    (
                        tr!("Flown in"),
                        dotted(&[
                            ship,
                            difficulty_name(setup.difficulty.name()),
                            translated(label_of(replay.labels(), setup)),
                        ]),
                    ),
                    (tr!("Bosses down"), finding.bosses.to_string()),
                    (tr!("Time"), minutes_and_seconds(replay.len().into())),
                ];
                let title = storm.map_or(tr!("Another version's storm").into(), storm_name);
                widgets::score_card(canvas, self.card, &title, finding.points, &facts);
            }
        }
    }
}
