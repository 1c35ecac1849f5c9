//! Watching a replay: pause, step, slow motion, fast forward, seeking both ways, and taking the ship over.

mod demonstration;
mod transport;

use crate::replay::Replay;
use crate::run::Run;
use crate::sim::{Sim, Status, TICKS_PER_SECOND};
use crate::translation::{tr, translated};
use crate::ui::context::{Context, Request};
use crate::ui::dialog::Dialog;
use crate::ui::draw::{Canvas, theme};
use crate::ui::input::Command;
use crate::ui::menu::{Choice, Item, List};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::screen::Screen;
use crate::ui::shown_run::ShownRun;
use crate::ui::wording::{dotted, grouped, minutes_and_seconds};
use demonstration::Demonstration;
use transport::{Button, Position, Transport};

const SKIP: u32 = 5 * TICKS_PER_SECOND;
/// A jump to a mark lands this long before it, so that what led to it is seen.
const RUN_UP: u32 = 2 * TICKS_PER_SECOND;
const SLOWEST: f64 = 0.125;
const FASTEST: f64 = 8.0;
/// The most ticks simulated in a frame: to reach a tick, and in the background to make later seeks short.
const SEEK_SLICE: u32 = 1500;
const SURVEY_SLICE: u32 = 120;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Resume,
    Again,
    TakeOver,
    Jump(u32),
    Export,
    Leave,
}

pub struct Viewer {
    shown: ShownRun,
    demonstration: Option<Demonstration>,
    /// Where watching began, and begins again.
    start: u32,
    playing: bool,
    pace: f64,
    seeking: Option<u32>,
    warned: bool,
    transport: Transport,
    dialog: Option<Dialog<Deed>>,
}

impl Viewer {
    pub fn new(replay: Replay) -> Self {
        Self::of(Run::watch(replay), None)
    }

    pub fn demonstrating(replay: Replay, from: u32, is_attack: bool) -> Self {
        let (demonstration, run) = Demonstration::new(replay, from, is_attack);
        Self::of(run, Some(demonstration))
    }

    fn of(run: Run, demonstration: Option<Demonstration>) -> Self {
        Self {
            start: run.sim().tick(),
            shown: run.into(),
            demonstration,
            playing: true,
            pace: 1.0,
            seeking: None,
            warned: false,
            transport: Transport::default(),
            dialog: None,
        }
    }

    /// The tick on show, or the one being sought.
    fn tick(&self) -> u32 {
        self.seeking.unwrap_or(self.shown.sim().tick())
    }

    fn has_ended(&self) -> bool {
        self.shown.sim().tick() >= self.shown.run().len()
            && self.demonstration.as_ref().is_none_or(Demonstration::is_done)
    }

    fn obey(&mut self, command: Command, cx: &mut Context) {
        let button = match command {
            Command::Left => Some(Button::Backward),
            Command::Right => Some(Button::Forward),
            Command::Up => Some(Button::Faster),
            Command::Down => Some(Button::Slower),
            Command::Confirm => Some(Button::PlayPause),
            Command::Back | Command::Pause => Some(Button::Menu),
            Command::Tap(at) if cx.layout().field.contains(at) => Some(Button::PlayPause),
            Command::Tap(at) => self.transport.button_at(at),
            _ => None,
        };
        let scrubbed = match command {
            Command::Tap(at) => self.transport.scrub(at, at),
            Command::Drag { from, to } => self.transport.scrub(from, to),
            _ => None,
        };
        if let Some(share) = scrubbed {
            self.seeking = Some((share * self.shown.run().len() as f32).round() as u32);
        }
        match button {
            Some(Button::Backward) => {
                self.seeking = Some(self.tick().saturating_sub(if self.playing { SKIP } else { 1 }))
            }
            Some(Button::Forward) if self.playing => {
                self.seeking = Some((self.tick() + SKIP).min(self.shown.run().len()))
            }
            Some(Button::Forward) => self.advance(cx),
            Some(Button::PlayPause) => self.playing = !self.playing,
            Some(Button::Slower) => self.pace = (self.pace / 2.0).max(SLOWEST),
            Some(Button::Faster) => self.pace = (self.pace * 2.0).min(FASTEST),
            Some(Button::Menu) => self.dialog = Some(self.menu_dialog()),
            None => {}
        }
    }

    fn advance(&mut self, cx: &mut Context) {
        if !self.shown.advance(cx)
            && let Some(input) =
                self.demonstration.as_mut().and_then(|demonstration| demonstration.next(self.shown.sim()))
        {
            self.shown.step(input, cx);
        }
    }

    fn roll(&mut self, cx: &mut Context) {
        self.demonstration.iter_mut().for_each(Demonstration::think);
        if let Some(tick) = self.seeking {
            self.seeking = (!self.shown.edit(|run| run.seek_within(tick, SEEK_SLICE))).then_some(tick);
            self.shown.tell_faults(cx);
        } else {
            self.shown.edit(|run| run.survey(SURVEY_SLICE));
            if self.playing {
                (0..self.shown.ticks(cx, self.pace)).for_each(|_| self.advance(cx));
            }
        }
        if self.playing && self.seeking.is_none() && self.has_ended() {
            self.dialog = Some(self.menu_dialog().unasked(theme::TEXT));
        }
        if let Some(tick) = self.shown.run().out_of_step().filter(|_| !self.warned) {
            self.warned = true;
            let time = minutes_and_seconds(tick.into());
            cx.say(tr!(
                "This replay goes out of step by {time}. From there it is not the run that was recorded.",
                time
            ));
        }
    }

    fn menu_dialog(&self) -> Dialog<Deed> {
        let (sim, now, ended) = (self.shown.sim(), self.tick(), self.has_ended());
        let marks = || self.shown.run().moments().iter().map(|moment| moment.tick.saturating_sub(RUN_UP));
        let jump = |label, tick: Option<u32>| tick.map(|tick| (Deed::Jump(tick), Item::new(label)));
        let items = [
            Some(if ended {
                (Deed::Again, Item::new(tr!("Watch again")))
            } else {
                (Deed::Resume, Item::new(tr!("Resume")))
            }),
            Some((
                Deed::TakeOver,
                Item::new(tr!("Take over")).enabled(!matches!(sim.status(), Status::Finished | Status::Faulted)),
            )),
            jump(tr!("Previous mark"), marks().rfind(|&tick| tick + RUN_UP < now)),
            jump(tr!("Next mark"), marks().find(|&tick| tick > now)),
            Some((Deed::Export, Item::new(tr!("Export")))),
            Some((Deed::Leave, Item::new(tr!("Leave")))),
        ];
        let tally = sim.tally();
        Dialog::new("replay_menu", if ended { tr!("The end") } else { tr!("Replay") }, items.into_iter().flatten())
            .line(tr!("Score {points}   Hits {hits}", points = grouped(tally.score), hits = tally.hits))
    }

    fn choose(&mut self, deed: Deed, cx: &mut Context) -> Transition {
        match deed {
            Deed::Leave => return Transition::Pop,
            Deed::Export => {
                let bytes = self.shown.run().replay().to_bytes();
                cx.requests.push(Request::Download { name: "squall.replay".into(), bytes });
                return Transition::Stay;
            }
            Deed::TakeOver => {
                let fresh = ShownRun::new(self.shown.run().content(), self.shown.run().setup());
                let play =
                    Box::new(Destination::TakeOver(Box::new(std::mem::replace(&mut self.shown, fresh).into_run())));
                // The run that asked to be shown ends here, and is filed.
                return if self.demonstration.is_some() {
                    Transition::ReplaceBoth(play)
                } else {
                    Transition::Replace(play)
                };
            }
            Deed::Resume => self.playing &= !self.has_ended(),
            Deed::Again => (self.seeking, self.playing) = (Some(self.start), true),
            Deed::Jump(tick) => self.seeking = Some(tick),
        }
        self.dialog = None;
        Transition::Stay
    }
}

impl Screen for Viewer {
    fn name(&self) -> &'static str {
        self.dialog.as_ref().map_or("replay", |dialog| dialog.name)
    }

    fn menu(&self) -> Option<&List> {
        self.dialog.as_ref()?.list()
    }

    fn sim(&self) -> Option<&Sim> {
        Some(self.shown.sim())
    }

    fn arrange(&mut self, cx: &Context) {
        self.transport = Transport::new(cx);
        self.dialog.iter_mut().for_each(|dialog| dialog.arrange(cx));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        cx.speaker.set_paused(!self.playing || self.dialog.is_some());
        if let Some(dialog) = &mut self.dialog {
            return match (dialog.update(cx), cx.command) {
                (Some(Choice::Pick(deed)), _) => self.choose(deed, cx),
                (Some(Choice::Back), _) | (_, Some(Command::Pause)) => self.choose(Deed::Resume, cx),
                _ => Transition::Stay,
            };
        }
        self.playing &= !cx.controls.is_interrupted();
        if let Some(command) = cx.command {
            self.obey(command, cx);
        }
        if self.dialog.is_none() {
            self.roll(cx);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let run = self.shown.run();
        let note = if self.demonstration.is_some() {
            tr!("Show me").into()
        } else {
            dotted(&[tr!("Replay"), translated(self.shown.label())])
        };
        self.shown.draw_watched(canvas, cx, &note);
        let position = Position {
            tick: self.tick(),
            length: run.len(),
            playing: self.playing,
            pace: self.pace,
            moments: run.moments(),
        };
        self.transport.draw(canvas, cx, &position);
        self.dialog.iter().for_each(|dialog| dialog.draw(canvas, cx));
    }
}
