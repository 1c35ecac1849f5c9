//! A run as the player sees and hears it, live or replayed: its clock, its effects, its sounds and its faults.

use super::context::{Context, STATS_SMOOTHING};
use super::draw::{Canvas, Effects, Hud, draw_game};
use super::input::Device;
use super::wording::{brief, difficulty_name};
use crate::content::Content;
use crate::platform::clock::Clock;
use crate::platform::host;
use crate::replay::Labels;
use crate::run::{Pacer, Run};
use crate::sim::{Input, Setup, Sim};
use crate::translation::{phrase, translated};

const FULL_SPEED: u16 = 100;

pub struct ShownRun {
    run: Run,
    effects: Effects,
    clock: Clock,
    faults_told: usize,
    pub pacer: Option<Pacer>,
}

fn is_assisted(labels: Labels, setup: &Setup) -> bool {
    setup.auto_bomb || labels.slowest_speed < FULL_SPEED
}

/// What sets a run apart from a plain one, if anything. It is in English, as the logbook keeps it.
pub fn label_of(labels: Labels, setup: &Setup) -> &'static str {
    let named = [
        (labels.taken_over, phrase("Taken over")),
        (labels.pilot, phrase("Pilot")),
        (labels.practice, phrase("Practice")),
        (is_assisted(labels, setup), phrase("Assisted")),
    ];
    named.into_iter().find_map(|(holds, label)| holds.then_some(label)).unwrap_or_default()
}

impl From<Run> for ShownRun {
    fn from(run: Run) -> Self {
        let mut effects = Effects::new();
        effects.observe(run.sim());
        Self { run, effects, clock: Clock::default(), faults_told: 0, pacer: None }
    }
}

impl ShownRun {
    pub fn new(content: &Content, setup: &Setup) -> Self {
        Run::new(content, setup).into()
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    pub fn sim(&self) -> &Sim {
        self.run.sim()
    }

    /// Gives the run to something that may move it to another tick, or change its labels.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Run) -> T) -> T {
        let tick = self.sim().tick();
        let outcome = edit(&mut self.run);
        if self.sim().tick() != tick {
            self.effects.clear();
        }
        outcome
    }

    /// The ticks that this frame is worth at `pace` times the usual speed.
    pub fn ticks(&mut self, cx: &Context, pace: f64) -> u32 {
        self.clock.ticks(cx.seconds, pace)
    }

    /// The same at the player's game speed, the slowest of which stays with the recording.
    pub fn live_ticks(&mut self, cx: &Context) -> u32 {
        let (speed, labels) = (cx.settings().speed, self.run.labels_mut());
        labels.slowest_speed = labels.slowest_speed.min(speed);
        self.ticks(cx, f64::from(speed) / f64::from(FULL_SPEED))
    }

    /// What the player's controls ask of the next tick.
    pub fn controls(&self, cx: &mut Context) -> Input {
        let ship = self.sim().ship();
        let input = cx.controls.fly(cx.profile.settings(), ship.speed, ship.focused_speed);
        let skips = cx.controls.take_skip() && self.sim().line().is_some();
        Input { buttons: input.buttons | if skips { Input::SKIP } else { 0 }, ..input }
    }

    /// One tick at the player's controls.
    pub fn fly(&mut self, cx: &mut Context) {
        let input = self.controls(cx);
        self.step(input, cx);
    }

    /// False if the game can go no further.
    pub fn step(&mut self, input: Input, cx: &mut Context) -> bool {
        self.tick(cx, |run| run.step(input))
    }

    /// The next recorded tick. False at the end of the recording.
    pub fn advance(&mut self, cx: &mut Context) -> bool {
        self.tick(cx, |run| _ = run.advance())
    }

    /// Brings the rival, if there is one, to this tick.
    pub fn keep_pace(&mut self) {
        self.pacer.iter_mut().for_each(|pacer| pacer.keep_up_with(self.run.sim()));
    }

    pub fn is_assisted(&self) -> bool {
        is_assisted(self.run.labels(), self.run.setup())
    }

    pub fn label(&self) -> &'static str {
        label_of(self.run.labels(), self.run.setup())
    }

    /// For a run that is being flown, beside which there are only hints of the keys, or else touch buttons.
    pub fn draw(&self, canvas: &mut Canvas, cx: &Context, best: u64, note: &str) {
        self.draw_with(canvas, cx, (best, note), cx.controls.device != Device::Touch);
    }

    /// For a run that is being watched, which has its controls beside it.
    pub fn draw_watched(&self, canvas: &mut Canvas, cx: &Context, note: &str) {
        self.draw_with(canvas, cx, (0, note), false);
    }

    fn draw_with(&self, canvas: &mut Canvas, cx: &Context, (best, note): (u64, &str), lends_spare: bool) {
        let hud = Hud {
            best,
            mode: difficulty_name(self.run.setup().difficulty.name()),
            note: translated(note),
            pacer: self.pacer.as_ref(),
            lends_spare,
        };
        draw_game(canvas, &cx.layout(), self.sim(), &self.effects, self.clock.blend(), &hud);
    }

    /// Whether `step` ran a tick, which is then shown and heard.
    fn tick(&mut self, cx: &mut Context, step: impl FnOnce(&mut Run)) -> bool {
        let (before, started) = (self.sim().tick(), host::now());
        step(&mut self.run);
        let sim = self.run.sim();
        if sim.tick() == before {
            return false;
        }
        cx.tick_cost += (host::now() - started - cx.tick_cost) * STATS_SMOOTHING;
        self.effects.observe(sim);
        cx.speaker.hear(sim);
        self.tell_faults(cx);
        true
    }

    /// Tells of each script that has been stopped, once.
    pub fn tell_faults(&mut self, cx: &mut Context) {
        let sim = self.run.sim();
        if sim.fault_count() > self.faults_told {
            sim.faults().skip(self.faults_told).for_each(|fault| cx.say(brief(&fault)));
            self.faults_told = sim.fault_count();
        }
    }
}
