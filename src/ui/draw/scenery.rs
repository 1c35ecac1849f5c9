//! The scenery behind the field and the menus: a vista where there is one and the quality allows, and else flat layers.

use macroquad::prelude::{Rect, vec2};

use super::canvas::Canvas;
use super::depth::Shaders;
use super::governor::Governor;
use super::theme;
use super::vista::Placed;
use crate::art::vista::{Moment, Shot, Staging};
use crate::art::{FieldView, Scenery};
use crate::math::{Vec2, field};
use crate::storage::profile::Quality;

/// Draws it in the field's rectangle, shaken by `jolt` if the player allows. Says whether it is flat.
pub(super) fn draw(canvas: &mut Canvas, rect: Rect, moment: &FieldView<'_>, jolt: Vec2) -> bool {
    let jolt = canvas.visuals.shake.then_some(jolt);
    let shot = canvas.takes_vistas().then(|| canvas.art.shoot_scenery(moment, jolt)).flatten();
    let is_flat = shot.as_ref().is_none_or(|shot| shot.base.is_none());
    if is_flat {
        let base = canvas.art.backdrop(moment.sim.content(), moment.backdrop()).base;
        let (origin, scale, jolt) = (vec2(rect.center().x, rect.y), rect.h / field::HEIGHT, jolt.unwrap_or_default());
        canvas.fill(rect, theme::color(base.lit(1.0 - moment.dim)));
        // Only the scenery shakes: what can be hit stays where it is.
        canvas.within(rect, origin + vec2(jolt.x, jolt.y) * scale, scale, |canvas| {
            canvas.art.draw_scenery(&mut canvas.frame, moment);
        });
    }
    canvas.place_vista(rect, shot.filter(|shot| shot.base.is_some() || !shot.passes.is_empty()));
    is_flat
}

/// Covers a rectangle with a backdrop's first view.
pub(super) fn cover(canvas: &mut Canvas, rect: Rect, backdrop: &Scenery) {
    let moment = Moment { time: canvas.time, cues: &[], moves: canvas.visuals.shake, flashes: canvas.visuals.flashes };
    let shot = canvas.takes_vistas().then(|| backdrop.shoot(rect.w / rect.h, &moment, Staging::default())).flatten();
    let shot = shot.filter(|shot| shot.base.is_some());
    if shot.is_none() {
        let scale = (rect.w / backdrop.width).max(rect.h / field::HEIGHT);
        canvas.fill(rect, theme::color(backdrop.base));
        canvas.within(rect, rect.center() - vec2(0.0, field::HALF_HEIGHT * scale), scale, |canvas| {
            backdrop.draw(&mut canvas.frame, &canvas.art.shapes, canvas.time, canvas.visuals.flashes)
        });
    }
    canvas.place_vista(rect, shot);
}

impl Canvas {
    /// The quality that this frame's scenery is drawn at.
    pub fn quality(&self) -> Quality {
        self.depth.quality
    }

    /// Has it use one quality, in place of measuring frames, unless the player has chosen another.
    pub fn assume_quality(&mut self, quality: Quality) {
        self.depth.governor = Governor::new(Some(quality));
    }

    /// Says, once, that shaders have failed.
    pub fn take_trouble(&mut self) -> Option<String> {
        if let Shaders::Failed(news) = &mut self.depth.shaders { news.take() } else { None }
    }

    fn takes_vistas(&self) -> bool {
        self.depth.quality != Quality::Low && self.depth.shaders == Shaders::Ready
    }

    /// Notes that scenery fills a rectangle, and draws its shot, if it has one, above what is there so far.
    fn place_vista(&mut self, rect: Rect, shot: Option<Shot>) {
        self.depth.has_scenery |= !self.art.is_behind();
        if let Some(shot) = shot {
            self.depth.placed.push(Placed { shot, rect, clip: self.frame.viewport.clip, over: self.frame.cut() });
        }
    }
}
