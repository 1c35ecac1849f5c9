//! Bringing an unfinished run back to where it stopped, by playing its journal a slice each frame.

use super::attempt::Attempt;
use crate::platform::host;
use crate::run::Run;
use crate::storage::unfinished::{Entry, ReadyRun};
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::draw::{Canvas, theme, widgets};

/// Seconds of work in each frame, and the ticks between looks at the clock.
const SLICE: f64 = 0.05;
const BATCH: u32 = 60;

pub struct CatchingUp {
    /// Whether the replay that it began as has been played.
    has_begun: bool,
    entries: std::vec::IntoIter<Entry>,
    /// The ticks of that replay, and the entries.
    total: usize,
    in_step: bool,
    pub only_to_file: bool,
}

impl CatchingUp {
    pub fn new(run: ReadyRun, only_to_file: bool) -> (Self, Attempt) {
        let total = run.start.len() as usize + run.entries.len();
        let this = Self { has_begun: false, entries: run.entries.into_iter(), total, in_step: true, only_to_file };
        (this, Attempt::of(run.kind, Run::watch(run.start), run.journal))
    }

    /// Says whether it has arrived.
    pub fn work(&mut self, attempt: &mut Attempt, cx: &mut Context) -> bool {
        let deadline = host::now() + SLICE;
        loop {
            self.has_begun = self.has_begun || attempt.shown.edit(|run| run.seek_within(run.len(), BATCH));
            if self.has_begun {
                self.entries.by_ref().take(BATCH as usize).for_each(|entry| self.in_step &= attempt.redo(entry));
                if self.entries.len() == 0 {
                    break;
                }
            }
            if host::now() > deadline {
                return false;
            }
        }
        if !self.in_step {
            cx.say(tr!("This run's file is damaged, so it is not quite the run that you flew."));
        }
        true
    }

    pub fn draw(&self, canvas: &mut Canvas, attempt: &Attempt, cx: &Context) {
        let done = if self.has_begun { self.total - self.entries.len() } else { attempt.sim().tick() as usize };
        // The field is left out, since at this speed it would flash.
        canvas.fill(cx.screen, theme::INK);
        widgets::progress(canvas, cx.screen.center(), tr!("Catching up"), done as f32 / self.total.max(1) as f32);
    }
}
