//! The card of results that shows over the field when a stage is cleared.

use macroquad::math::Rect;

use crate::run::Run;
use crate::sim::{Sim, Tally};
use crate::translation::tr;
use crate::ui::draw::{Align, Canvas, Size, theme};
use crate::ui::geometry::{centred, cut_top, inset};
use crate::ui::wording::{grouped, minutes_and_seconds, name_in};

/// The card fades in over this many ticks, and then a line appears as often.
const BEAT: f32 = 12.0;
/// The card waits this long, so that it hides neither the boss's end nor its bonus.
const DELAY: u32 = 120;
const LINE_HEIGHT: f32 = 32.0;

/// Its figures are read as it is drawn, since the items of a clear go on scoring beneath it.
pub struct Results {
    /// The tally as the stage began.
    opening: Tally,
    length: u32,
    tick: u32,
}

impl Results {
    /// On the tick of the clear.
    pub fn new(run: &Run) -> Self {
        Self { opening: run.opening_tally(), length: run.sim().level_age(), tick: run.sim().tick() }
    }

    /// The verdict, and each line's label and figure.
    fn words(&self, sim: &Sim) -> (&'static str, Vec<(&'static str, String)>) {
        let then = &self.opening;
        let now = sim.tally();
        let gained = |count: fn(&Tally) -> u32| count(now).saturating_sub(count(then));
        let (hits, bombs) = (gained(|tally| tally.hits), gained(|tally| tally.bombs_used));
        // After a continue, the score so far was all made in this stage.
        let points = if now.continues == then.continues { now.score.saturating_sub(then.score) } else { now.score };
        let lines = vec![
            (tr!("Time"), minutes_and_seconds(self.length.into())),
            (tr!("Graze"), grouped(gained(|tally| tally.graze).into())),
            (
                tr!("Attacks captured"),
                tr!(
                    "{part} of {whole}",
                    part = gained(|tally| tally.attacks_mastered),
                    whole = gained(|tally| tally.attacks_met)
                ),
            ),
            (tr!("Hits"), hits.to_string()),
            (tr!("Bombs"), bombs.to_string()),
            (tr!("Clear bonus"), grouped(now.stage_bonus)),
            (tr!("Stage score"), grouped(points)),
            (tr!("Score"), grouped(now.score)),
        ];
        (if hits == 0 && bombs == 0 { tr!("Flawless") } else { tr!("Stage clear") }, lines)
    }

    pub fn draw(&self, canvas: &mut Canvas, field: Rect, sim: &Sim) {
        let (verdict, lines) = self.words(sim);
        let (unit, beats) = (canvas.unit(), sim.tick().saturating_sub(self.tick + DELAY) as f32 / BEAT);
        let ink = |color, beat: usize| theme::faded(color, (beats - beat as f32).clamp(0.0, 1.0));
        let height = (130.0 + LINE_HEIGHT * lines.len() as f32) * unit;
        let card = centred(field.center(), field.w.min(400.0 * unit) * 0.9, height);
        canvas.cover(card, ink(theme::faded(theme::INK, 0.85), 0));
        canvas.fill(Rect { h: 3.0 * unit, ..card }, ink(theme::GOLD, 0));

        let mut room = inset(card, 26.0 * unit, 18.0 * unit);
        canvas.text_fitted(
            &name_in(sim.setup(), &sim.present_level().name),
            cut_top(&mut room, 26.0 * unit),
            Size::Body,
            Align::Centre,
            ink(theme::MUTED, 0),
        );
        canvas.text_fitted(verdict, cut_top(&mut room, 48.0 * unit), Size::Heading, Align::Centre, ink(theme::GOLD, 0));
        cut_top(&mut room, 16.0 * unit);
        for (index, (label, value)) in lines.iter().enumerate() {
            let line = cut_top(&mut room, LINE_HEIGHT * unit);
            let color = if index + 1 == lines.len() { theme::GOLD } else { theme::TEXT };
            canvas.text_fitted(label, line, Size::Body, Align::Left, ink(theme::MUTED, index + 1));
            canvas.text_fitted(value, line, Size::Menu, Align::Right, ink(color, index + 1));
        }
    }
}
