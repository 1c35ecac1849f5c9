//! A game's ending: the slides that suit the run, one after another, each with a portrait or the ship gliding over it.

use macroquad::math::vec2;
use unicode_width::UnicodeWidthStr;

use super::tableau;
use crate::content::game::Slide;
use crate::storage::profile::Score;
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::{Align, Canvas, Size, fit_field, pictures, theme};
use crate::ui::geometry::{centred, cut_bottom, inset};
use crate::ui::input::{Command, Device};
use crate::ui::loadout::Loadout;
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::{draw_prompts, menu_keys};
use crate::ui::screen::Screen;

/// A slide stays this long, and longer if its words need it.
const SCENE_SECONDS: f64 = 6.5;
const SECONDS_A_LETTER: f64 = 0.06;
const FADE_SECONDS: f64 = 0.7;

pub fn is_press(command: Option<Command>) -> bool {
    matches!(command, Some(Command::Confirm | Command::Tap(_)))
}

pub fn draw_onward_prompt(canvas: &mut Canvas, cx: &Context) {
    let foot = cut_bottom(&mut inset(cx.screen, 24.0 * cx.unit(), 16.0 * cx.unit()), 30.0 * cx.unit());
    let key = match cx.controls.device {
        Device::Touch => tr!("Tap"),
        Device::Mouse => tr!("Click"),
        Device::Keyboard | Device::Gamepad => menu_keys(cx).0,
    };
    draw_prompts(canvas, foot, &[(key, tr!("Go on"))]);
}

fn seconds_of(slide: &Slide) -> f64 {
    SCENE_SECONDS.max(SECONDS_A_LETTER * translated(&slide.text).width() as f64)
}

pub struct Ending {
    score: Score,
    slides: Vec<Slide>,
    scene: usize,
    seconds: f64,
}

impl Ending {
    pub fn new(score: Score, cx: &Context) -> Self {
        let (ship, has_continued) = (Loadout::of(&score, cx).ship(cx), !score.is_clear_without_continue());
        let slides = cx.game.info().ending.slides.iter().filter(|slide| slide.suits(ship, has_continued));
        Self { slides: slides.cloned().collect(), score, scene: 0, seconds: 0.0 }
    }
}

impl Screen for Ending {
    fn name(&self) -> &'static str {
        "ending"
    }

    fn arrange(&mut self, _cx: &Context) {}

    fn update(&mut self, cx: &mut Context) -> Transition {
        cx.speaker.set_paused(false);
        cx.speaker.play_tune(Some(&cx.game.info().ending.tune));
        self.seconds += cx.seconds.min(FADE_SECONDS);
        let slides = &self.slides;
        if self.seconds > slides.get(self.scene).map_or(0.0, seconds_of)
            || (self.seconds > FADE_SECONDS && is_press(cx.command))
        {
            (self.scene, self.seconds) = (self.scene + 1, 0.0);
        }
        if self.scene >= slides.len() || cx.command == Some(Command::Back) {
            return Transition::replace(Destination::Credits(Some(self.score.clone())));
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        canvas.fill(cx.screen, theme::INK);
        let Some(slide @ Slide { backdrop, text, portrait, .. }) = self.slides.get(self.scene) else { return };
        let (unit, length, text) = (cx.unit(), seconds_of(slide), translated(text));
        let mut room = inset(cx.screen, 24.0 * unit, 36.0 * unit);
        let width = room.w.min(760.0 * unit);
        let size =
            if canvas.paragraph_height(text, width, Size::Menu) > 140.0 * unit { Size::Body } else { Size::Menu };
        let caption = cut_bottom(
            &mut room,
            (canvas.paragraph_height(text, width, size) + 40.0 * unit).clamp(130.0 * unit, 400.0 * unit),
        );
        let picture = fit_field(room);
        tableau::draw(canvas, picture, backdrop, portrait.as_deref());
        if portrait.is_none() {
            let glide = (self.seconds / length) as f32;
            let ship = picture.center() + vec2((glide * 5.0).sin() * 0.08 * picture.w, (glide - 0.5) * 0.4 * picture.h);
            pictures::ship_portrait(
                canvas,
                Loadout::of(&self.score, cx).ship(cx),
                centred(ship, 0.2 * picture.w, 0.2 * picture.w),
            );
        }
        let lines = centred(caption.center(), width, caption.h - 40.0 * unit);
        canvas.paragraph_fitted(text, lines, size, Align::Centre, theme::TEXT);
        let lit = (self.seconds.min(length - self.seconds) / FADE_SECONDS).clamp(0.0, 1.0) as f32;
        canvas.fill(cx.screen, theme::faded(theme::INK, 1.0 - lit));
        draw_onward_prompt(canvas, cx);
    }
}
