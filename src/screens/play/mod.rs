//! Flying a run, with its pause, its game over, its stage results and, in practice, its rewind.
//!
//! A run that the player ends is filed, once. One whose window closes is left to be carried on.

mod attempt;
mod catching_up;
mod halts;
mod hit_review;
mod ledger;
mod results;

use super::name_entry::leave_run;
use super::storms;
use crate::endless::Storm;
use crate::platform::host;
use crate::run::{Mission, MissionKind, MomentKind, Run, SHORTEST_RUN};
use crate::sim::{Event, Input, Sim, Status, TICKS_PER_SECOND};
use crate::sound::MenuSound;
use crate::storage::unfinished::ReadyRun;
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, theme};
use crate::ui::hints;
use crate::ui::input::{Command, Listening};
use crate::ui::menu::{Choice, List};
use crate::ui::navigation::{Destination, Topic, Transition};
use crate::ui::screen::Screen;
use crate::ui::storm_books;
use attempt::Attempt;
use catching_up::CatchingUp;
use halts::{Deed, Halt, Reason};
use hit_review::HitReview;

/// Outside an attack, how far back "Show me" starts.
const RUN_UP: u32 = 5 * TICKS_PER_SECOND;
const REWIND: u32 = 3 * TICKS_PER_SECOND;
/// Seconds for which the field stands still when the player is put down among bullets.
const READY: f64 = 0.9;

pub struct Play {
    attempt: Attempt,
    catching_up: Option<CatchingUp>,
    halt: Option<Halt>,
    review: Option<HitReview>,
    ready_for: f64,
}

impl Play {
    pub fn new(mission: Mission, cx: &mut Context) -> Self {
        Self::of(Attempt::new(mission, cx), 0.0)
    }

    /// Gives the player the ship of a replay, at the tick on show.
    pub fn taking_over(run: Run, cx: &mut Context) -> Self {
        Self::of(Attempt::taking_over(run, cx), READY)
    }

    pub fn carrying_on(run: ReadyRun, only_to_file: bool) -> Self {
        let (catching_up, attempt) = CatchingUp::new(run, only_to_file);
        Self { catching_up: Some(catching_up), ..Self::of(attempt, READY) }
    }

    fn of(attempt: Attempt, ready_for: f64) -> Self {
        Self { attempt, catching_up: None, halt: None, review: None, ready_for }
    }

    fn mission(&self) -> &Mission {
        &self.attempt.mission
    }

    /// The points to beat.
    fn best(&self, cx: &Context) -> u64 {
        let (mission, ship) = (self.mission(), &self.mission().ship().id);
        match (mission.kind, Storm::of(mission.storm, &mission.setup)) {
            (MissionKind::Campaign, _) => cx.scores().best(ship, mission.setup.difficulty.name()),
            (MissionKind::Storm, Some(storm)) => storm_books::best(storm, ship, &cx.profile),
            _ => 0,
        }
    }

    fn catch_up(&mut self, cx: &mut Context) -> Transition {
        if cx.command == Some(Command::Back) {
            return Transition::Pop;
        }
        let Some(done) = self.catching_up.take_if(|catching_up| catching_up.work(&mut self.attempt, cx)) else {
            return Transition::Stay;
        };
        if done.only_to_file {
            cx.say(tr!("The run is filed, and is in Replays."));
            return self.leave(None, cx);
        }
        let transition = self.after_tick(cx);
        self.halt.get_or_insert_with(|| Halt::pause(&self.attempt.mission));
        transition
    }

    fn fly(&mut self, cx: &mut Context) -> Transition {
        match cx.command {
            command if command == Some(Command::Pause) || cx.controls.is_interrupted() => {
                cx.speaker.menu(MenuSound::Pause);
                self.halt = Some(Halt::pause(self.mission()));
                return Transition::Stay;
            }
            // A slip of the finger must not end a half-hour run.
            Some(Command::Retry) if !self.mission().is_in_earnest() => return self.choose(Deed::Retry, cx),
            _ => {}
        }
        if self.ready_for > 0.0 {
            self.ready_for -= cx.seconds;
            return Transition::Stay;
        }
        for _ in 0..self.attempt.ticks(cx) {
            if self.attempt.is_held_up() {
                break;
            }
            let mut input = self.attempt.shown.controls(cx);
            // It is pressed for the player, so the replay needs to know nothing of the option.
            if cx.settings().skip_dialogue && self.attempt.sim().line().is_some() {
                input.buttons |= Input::SKIP;
            }
            self.attempt.step(input, cx);
            let transition = self.after_tick(cx);
            if self.halt.is_some() || !matches!(transition, Transition::Stay) {
                return transition;
            }
        }
        Transition::Stay
    }

    /// Halts or leaves, if the last tick calls for it.
    fn after_tick(&mut self, cx: &mut Context) -> Transition {
        let (attempt, sim) = (&self.attempt, self.attempt.sim());
        let died = sim.events().iter().any(|event| matches!(event, Event::Death { .. }));
        match (sim.status(), attempt.last_hit) {
            (Status::GameOver, _) => self.halt = Some(Halt::game_over(&attempt.mission, sim)),
            (Status::Faulted, _) => self.halt = Some(Halt::faulted(&attempt.mission, sim)),
            (Status::Finished, _) if attempt.mission.is_campaign() => {
                return self
                    .attempt
                    .file(cx)
                    .map_or(Transition::Pop, |score| Transition::replace(Destination::Ending(score)));
            }
            (Status::Finished, _) if attempt.mission.is_in_earnest() => return self.leave(None, cx),
            (Status::Finished, _) => self.halt = Some(Halt::done(&attempt.mission, sim, attempt.was_rewound())),
            (_, Some((tick, at))) if died && attempt.mission.reviews_hits() => {
                let review = self.attempt.shown.edit(|run| HitReview::trace(run, tick));
                self.halt = Some(Halt::hit(self.mission(), at, &review.description));
                self.review = Some(review);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn choose(&mut self, deed: Deed, cx: &mut Context) -> Transition {
        let halt = match (deed, self.mission().kind) {
            (Deed::Retry | Deed::Leave, _) if self.mission().is_in_earnest() && self.is_halted_by(Reason::Pause) => {
                Some(Halt::question(deed))
            }
            (Deed::Cancel, _) => Some(Halt::pause(self.mission())),
            (Deed::Options, _) => return Transition::push(Destination::Options(Topic::Main)),
            (Deed::ShowMe, _) => return Transition::push(show_me(self.attempt.shown.run(), self.mission())),
            (Deed::Leave, _) => return self.leave(None, cx),
            (Deed::Resume, _) => None,
            (Deed::Continue, _) => {
                self.attempt.step(Input { buttons: Input::CONTINUE, ..Input::default() }, cx);
                None
            }
            (Deed::Retry, MissionKind::TakenOver { at }) => return self.rewind_to(at),
            (Deed::Retry, MissionKind::Storm | MissionKind::Race) => {
                self.attempt.file(cx);
                return Transition::replace(storms::again(self.mission().clone(), cx));
            }
            (Deed::Retry, _) => return self.leave(Some(self.next_mission(cx)), cx),
            (Deed::Rewind, _) => {
                // After a death, the three seconds count from the hit that caused it.
                let dead = self.is_halted_by(Reason::Hit) || self.is_halted_by(Reason::GameOver);
                let from = self.attempt.last_hit.filter(|_| dead).map_or(self.attempt.sim().tick(), |(tick, _)| tick);
                return self.rewind_to(from.saturating_sub(REWIND));
            }
        };
        (self.halt, self.review) = (halt, None);
        Transition::Stay
    }

    fn is_halted_by(&self, reason: Reason) -> bool {
        self.halt.as_ref().is_some_and(|halt| halt.reason == reason)
    }

    fn rewind_to(&mut self, tick: u32) -> Transition {
        self.attempt.rewind_to(tick);
        (self.halt, self.review, self.ready_for) = (None, None, READY);
        Transition::Stay
    }

    fn next_mission(&self, cx: &Context) -> Mission {
        let mut mission = self.mission().clone();
        // An author's file keeps its seed, so that it can be studied. A game's own attacks vary.
        if mission.kind != MissionKind::Custom {
            mission.setup.seed = host::random_seed();
        }
        // A run that was carried on may have begun under an earlier release.
        if mission.is_campaign() {
            mission.content = cx.game.content().clone();
        }
        mission
    }

    /// Files the run, and goes on to the next or back.
    fn leave(&mut self, next: Option<Mission>, cx: &mut Context) -> Transition {
        match (self.attempt.file(cx), next) {
            (Some(score), next) => leave_run(score, next, cx),
            (None, Some(next)) => Transition::replace(Destination::Play(next)),
            (None, None)
                if self.mission().is_in_earnest()
                    && !self.mission().is_campaign()
                    && self.attempt.sim().tick() >= SHORTEST_RUN =>
            {
                Transition::replace(Destination::Outcome(self.attempt.outcome().into()))
            }
            (None, None) => Transition::Pop,
        }
    }

    fn obey(&mut self, cx: &mut Context) -> Transition {
        let Some(halt) = &mut self.halt else { return self.fly(cx) };
        match (halt.dialog.update(cx), cx.command) {
            (Some(Choice::Pick(deed)), _) => self.choose(deed, cx),
            (Some(Choice::Back), _) if halt.reason == Reason::Question => self.choose(Deed::Cancel, cx),
            (Some(Choice::Back), _) | (_, Some(Command::Pause)) if halt.is_resumable() => self.choose(Deed::Resume, cx),
            (_, Some(Command::Retry)) if !self.mission().is_in_earnest() => self.choose(Deed::Retry, cx),
            _ => Transition::Stay,
        }
    }
}

/// The pilot's way through the attack in hand from its top, or else through the last few seconds.
fn show_me(run: &Run, mission: &Mission) -> Destination {
    let sim = run.sim();
    let mut marks = run.moments().iter().filter(|moment| moment.kind != MomentKind::Hit);
    let is_attack = mission.is_one_attack() || sim.boss().is_some();
    let from = match sim.status() {
        _ if mission.is_one_attack() => 0,
        Status::Finished | Status::StageClear => 0,
        _ if is_attack => marks.rfind(|moment| moment.tick <= sim.tick()).map_or(0, |moment| moment.tick),
        _ => sim.tick().saturating_sub(RUN_UP),
    };
    Destination::ShowMe { replay: run.replay(), from, is_attack }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        match &self.halt {
            Some(halt) => halt.dialog.name,
            None if self.catching_up.is_some() => "catching_up",
            None if self.attempt.sim().status() == Status::StageClear => "stage_clear",
            None => "play",
        }
    }

    fn listening(&self) -> Listening {
        if self.halt.is_some() || self.catching_up.is_some() { Listening::Menu } else { Listening::Flight }
    }

    fn menu(&self) -> Option<&List> {
        self.halt.as_ref()?.dialog.list()
    }

    fn sim(&self) -> Option<&Sim> {
        Some(self.attempt.sim())
    }

    fn status(&self, _cx: &Context) -> serde_json::Value {
        let rival = self.attempt.shown.pacer.as_ref().map(|pacer| (pacer.name(), pacer.points()));
        serde_json::json!({ "clock": self.attempt.sim().tally().clock, "rival": rival })
    }

    fn arrange(&mut self, cx: &Context) {
        self.halt.iter_mut().for_each(|halt| halt.dialog.arrange(cx));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        cx.speaker.set_paused(self.is_halted_by(Reason::Pause) || self.is_halted_by(Reason::Question));
        if self.catching_up.is_some() {
            return self.catch_up(cx);
        }
        let was_flying = self.halt.is_none();
        self.attempt.prepare(cx);
        let transition = self.obey(cx);
        self.attempt.write(cx);
        if was_flying && self.halt.is_some() {
            self.attempt.flush(cx);
        }
        transition
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some(catching_up) = &self.catching_up {
            return catching_up.draw(canvas, &self.attempt, cx);
        }
        let (sim, field) = (self.attempt.sim(), cx.layout().field);
        let shows_dialogue = !cx.settings().skip_dialogue;
        canvas.show_dialogue(shows_dialogue);
        match &self.review {
            Some(review) => review.draw(canvas, cx),
            None => self.attempt.shown.draw(canvas, cx, self.best(cx), self.attempt.shown.label()),
        }
        if let Some(halt) = &self.halt {
            return halt.dialog.draw(canvas, cx);
        }
        if let Some(results) = self.attempt.results.as_ref().filter(|_| sim.status() == Status::StageClear) {
            results.draw(canvas, field, sim);
        }
        if self.attempt.is_held_up() {
            canvas.text(
                tr!("The storm gathers"),
                field.center().with_y(field.h * 0.9 + field.y),
                Size::Menu,
                Align::Centre,
                theme::ACCENT,
            );
        }
        if self.ready_for > 0.0 {
            canvas.text(tr!("Ready"), field.center(), Size::Heading, Align::Centre, theme::faded(theme::GOLD, 0.85));
        }
        if sim.line().is_some() && shows_dialogue {
            hints::draw_skip(canvas, cx);
        }
        hints::draw(canvas, cx, !self.mission().is_in_earnest());
    }

    // A run that has not caught up is left as it was found.
    fn close(&mut self, cx: &mut Context) {
        if self.catching_up.is_none() {
            self.attempt.file(cx);
        }
    }

    fn set_aside(&mut self, cx: &mut Context) {
        if self.catching_up.is_none() {
            self.attempt.set_aside(cx);
        }
    }
}
