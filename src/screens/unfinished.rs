//! The offer of a run whose window closed: to carry on from where it stopped, or to file it as it stands.

use macroquad::math::Rect;

use super::at_hand;
use crate::run::{MissionKind, SHORTEST_RUN};
use crate::storage::unfinished::{ReadyRun, UnfinishedRun};
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::dialog::Question;
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{cut_top, inset};
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::open_game::{OpenGame, Source};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::{difficulty_name, dotted, minutes_and_seconds};

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    CarryOn,
    File,
    Discard,
    Later,
}

/// The runs to offer, the first of them last. Those too short to file are deleted.
fn runs_to_offer(cx: &mut Context) -> Vec<UnfinishedRun> {
    let mut runs = cx.profile.store.unfinished_runs();
    let is_slip = |run: &mut UnfinishedRun| run.contents.as_ref().is_ok_and(|run| run.ticks() < SHORTEST_RUN);
    runs.extract_if(.., is_slip).for_each(|mut slip| slip.journal.delete(&mut cx.profile.store));
    runs.retain(|run| run.contents.as_ref().map_or(true, |run| cx.game.lists(&run.summary.game)));
    runs.reverse();
    runs
}

pub fn has_run_to_offer(cx: &mut Context) -> bool {
    !runs_to_offer(cx).is_empty()
}

/// A run that earns records goes on within its own game and mode, so that they are entered in the right book.
fn carry_on(mut run: ReadyRun, only_to_file: bool, cx: &mut Context) -> Destination {
    let found = at_hand::lend_art(&mut run.start, cx);
    let content = run.start.content().clone();
    let is_in_a_game = matches!(run.kind, MissionKind::Campaign | MissionKind::Practice { .. });
    let in_its_mode = |mut game: OpenGame| {
        let wanted = content.game().map(|game| &game.modes[game.mode].id);
        let mode = game.info().modes.iter().position(|mode| wanted.is_none_or(|wanted| mode.id == *wanted))?;
        game.set_mode(mode).ok()?;
        game.play_for(&content);
        Some(game)
    };
    let is_of_the_open_game = run.game == cx.game.id();
    let then = Destination::CarryOn { run: Box::new(run), only_to_file };
    if !is_in_a_game {
        return then;
    }
    if is_of_the_open_game && let Some(game) = in_its_mode(cx.game.clone()) {
        cx.game = game;
        return then;
    }
    let game = found.and_then(|(content, source)| in_its_mode(OpenGame::new(&content, source)?));
    match game.or_else(|| OpenGame::new(&content, Source::Passing)) {
        Some(game) => Destination::Title { game, then: Some(Box::new(then)) },
        None => then,
    }
}

pub struct Unfinished {
    runs: Vec<UnfinishedRun>,
    menu: Menu<Deed>,
    discarding: Question,
    card: Rect,
}

impl Unfinished {
    pub fn new(cx: &mut Context) -> Self {
        Self { runs: runs_to_offer(cx), menu: Menu::default(), discarding: Question::default(), card: Rect::default() }
    }

    fn next_run(&mut self) {
        self.runs.pop();
        self.menu = Menu::default();
    }
}

impl Screen for Unfinished {
    fn name(&self) -> &'static str {
        self.discarding.name_or("unfinished")
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Unfinished run"))
    }

    fn menu(&self) -> Option<&List> {
        self.discarding.list_or(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let mut body = Page::new(cx).body;
        self.card = cut_top(&mut body, 130.0 * cx.unit());
        cut_top(&mut body, 20.0 * cx.unit());
        let later = (Deed::Later, Item::new(tr!("Later")).help(tr!("It waits for you on the title menu.")));
        let items = if self.runs.last().is_some_and(|run| run.contents.is_ok()) {
            vec![
                (Deed::CarryOn, Item::new(tr!("Carry on")).help(tr!("From where it stopped, paused."))),
                (
                    Deed::File,
                    Item::new(tr!("File it")).help(tr!("Ends it there, and keeps its score, replay and attempts.")),
                ),
                later,
            ]
        } else {
            vec![later, (Deed::Discard, Item::new(tr!("Discard it")))]
        };
        self.menu.arrange(items, Grid::column(body, cx.row_pitch()));
        self.discarding.arrange(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        let Some(run) = self.runs.last_mut() else { return Transition::Pop };
        if self.discarding.is_open() {
            if self.discarding.update(cx) {
                run.journal.delete(&mut cx.profile.store);
                self.next_run();
            }
        } else {
            match self.menu.update(cx) {
                Some(Choice::Pick(deed @ (Deed::CarryOn | Deed::File))) => {
                    if let Some(run) = run.ready() {
                        return Transition::replace(carry_on(run, deed == Deed::File, cx));
                    }
                    self.menu = Menu::default();
                }
                Some(Choice::Pick(Deed::Discard)) => {
                    self.discarding.ask(
                        tr!("Discard it?"),
                        tr!("It cannot be brought back."),
                        tr!("Keep it"),
                        tr!("Discard it for good"),
                    );
                }
                Some(Choice::Pick(Deed::Later)) => self.next_run(),
                Some(Choice::Back) => return Transition::Pop,
                _ => {}
            }
        }
        if self.runs.is_empty() { Transition::Pop } else { Transition::Stay }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let Some(run) = self.runs.last() else { return };
        let unit = cx.unit();
        widgets::panel(canvas, self.card);
        let mut room = inset(self.card, 26.0 * unit, 16.0 * unit);
        match &run.contents {
            Ok(run) => {
                let (summary, top) = (&run.summary, cut_top(&mut room, 60.0 * unit));
                let title = Rect { w: top.w - 120.0 * unit, ..top };
                canvas.text_fitted(&summary.title, title, Size::Heading, Align::Left, theme::TEXT);
                canvas.text_fitted(
                    &minutes_and_seconds(run.ticks().into()),
                    top,
                    Size::Heading,
                    Align::Right,
                    theme::GOLD,
                );
                let more = if self.runs.len() > 1 {
                    tr!("{count} more after this", count = self.runs.len() - 1)
                } else {
                    "".into()
                };
                let facts =
                    dotted(&[translated(&summary.ship), difficulty_name(&summary.difficulty), &summary.date, &more]);
                canvas.text_fitted(&facts, room, Size::Body, Align::Left, theme::MUTED);
            }
            Err(why) => canvas.paragraph_fitted(why, room, Size::Body, Align::Left, theme::GOLD),
        }
        self.menu.list().draw(canvas);
        self.discarding.draw(canvas, cx);
    }
}
