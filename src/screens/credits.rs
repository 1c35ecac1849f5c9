//! The open game's credits, which roll if they do not fit.

use macroquad::math::Rect;

use super::ending::{draw_onward_prompt, is_press};
use super::name_entry::leave_run;
use crate::sound::MenuSound;
use crate::storage::profile::Score;
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, pictures, theme, widgets};
use crate::ui::geometry::{centred, cut_top, inset};
use crate::ui::input::Command;
use crate::ui::loadout::Loadout;
use crate::ui::navigation::Transition;
use crate::ui::screen::Screen;
use crate::ui::wording::{difficulty_name, dotted, grouped};

const ENTRY_HEIGHT: f32 = 74.0;
const MOST_AT_ONCE: usize = 5;
/// How long the roll rests at each end, and takes over each entry.
const REST_SECONDS: f64 = 3.0;
const ENTRY_SECONDS: f64 = 1.8;

pub struct Credits {
    /// The run that earned them, unless they were opened from the title.
    score: Option<Score>,
    seconds: f64,
}

impl Credits {
    pub fn new(score: Option<Score>) -> Self {
        Self { score, seconds: 0.0 }
    }

    fn draw_verdict(score: &Score, canvas: &mut Canvas, mut room: Rect, cx: &Context) {
        let credit = if score.is_clear_without_continue() && !score.assisted { tr!("On one credit") } else { "" };
        let facts = dotted(&[
            translated(&Loadout::of(score, cx).ship(cx).name),
            difficulty_name(&score.difficulty),
            &grouped(score.points),
            credit,
        ]);
        let thanks = cut_top(&mut room, 50.0 * canvas.unit());
        canvas.text_fitted(tr!("Thank you for flying"), thanks, Size::Heading, Align::Centre, theme::GOLD);
        canvas.text_fitted(&facts, room, Size::Body, Align::Centre, theme::TEXT);
    }
}

impl Screen for Credits {
    fn name(&self) -> &'static str {
        "credits"
    }

    fn arrange(&mut self, _cx: &Context) {}

    fn update(&mut self, cx: &mut Context) -> Transition {
        self.seconds += cx.seconds;
        if !is_press(cx.command) && cx.command != Some(Command::Back) {
            return Transition::Stay;
        }
        cx.speaker.menu(MenuSound::Confirm);
        self.score.take().map_or(Transition::Pop, |score| leave_run(score, None, cx))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let unit = cx.unit();
        pictures::title_backdrop(canvas);
        widgets::veil(canvas, cx.screen);
        let credits = &cx.game.info().credits;
        let around = if self.score.is_some() { 250.0 } else { 160.0 };
        let room_for = ((cx.screen.h / unit - around - 90.0) / ENTRY_HEIGHT) as usize;
        let at_once = credits.len().min(room_for.clamp(1, MOST_AT_ONCE));
        let height = ENTRY_HEIGHT * at_once as f32 + around;
        let mut room = centred(cx.screen.center(), cx.screen.w - 32.0 * unit, height * unit);
        pictures::logo(canvas, inset(cut_top(&mut room, 150.0 * unit), 0.0, 20.0 * unit));
        let window = cut_top(&mut room, ENTRY_HEIGHT * at_once as f32 * unit);
        let hidden = (credits.len() - at_once) as f64;
        let rolled = ((self.seconds % (2.0 * REST_SECONDS + hidden * ENTRY_SECONDS) - REST_SECONDS) / ENTRY_SECONDS)
            .clamp(0.0, hidden);
        canvas.clip(Some(window));
        for (index, (role, names)) in credits.iter().enumerate().skip(rolled as usize).take(at_once + 1) {
            let mut entry = Rect { y: window.y + (index as f32 - rolled as f32) * ENTRY_HEIGHT * unit, ..window };
            canvas.text_fitted(
                translated(role),
                cut_top(&mut entry, 22.0 * unit),
                Size::Small,
                Align::Centre,
                theme::ACCENT,
            );
            canvas.text_fitted(
                translated(names),
                cut_top(&mut entry, 36.0 * unit),
                Size::Menu,
                Align::Centre,
                theme::TEXT,
            );
        }
        canvas.clip(None);
        if let Some(score) = &self.score {
            Self::draw_verdict(score, canvas, room, cx);
        }
        draw_onward_prompt(canvas, cx);
    }
}
