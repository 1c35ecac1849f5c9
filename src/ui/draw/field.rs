//! The playing field in any rectangle. Effects and titles go beneath enemy bullets, which nothing may hide.

use macroquad::prelude::{Rect, vec2};

use super::canvas::Canvas;
use super::effects::Effects;
use super::theme;
use super::{banners, boss_words, cut_ins, dialogue, overlays, scenery};
use crate::art::FieldView;
use crate::math::{Vec2, field};
use crate::run::Pacer;
use crate::sim::Sim;
use crate::storage::profile::Quality;

/// The field in its own units.
pub(super) const FIELD: Rect = Rect { x: -field::HALF_WIDTH, y: 0.0, w: field::WIDTH, h: field::HEIGHT };

/// What is written on the field.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Words {
    None,
    /// Titles and dialogue, where a HUD has the rest.
    BesideHud,
    /// A bomb's cut-in too, where the HUD has no room for it.
    AndBombs,
    /// A boss's name, timer and bonus too.
    All,
}

/// Draws the field in a rectangle of its shape, `blend` of the way from the tick before to this one.
pub fn draw_field(canvas: &mut Canvas, rect: Rect, sim: &Sim, effects: &Effects, blend: f32) {
    draw(canvas, rect, sim, effects, blend, None, Words::All);
}

/// The same, as a picture that may be cropped or lie under a menu.
pub fn draw_wordless_field(canvas: &mut Canvas, rect: Rect, sim: &Sim, effects: &Effects, blend: f32) {
    draw(canvas, rect, sim, effects, blend, None, Words::None);
}

pub(super) fn draw(
    canvas: &mut Canvas,
    rect: Rect,
    sim: &Sim,
    effects: &Effects,
    blend: f32,
    pacer: Option<&Pacer>,
    words: Words,
) {
    let visuals = canvas.visuals;
    let (blend, dim) = (blend.clamp(0.0, 1.0), visuals.dim.clamp(0.0, 1.0));
    let (flashes, hitbox, is_rich) = (visuals.flashes, visuals.always_hitbox, canvas.quality() != Quality::Low);
    let moment = FieldView { blend, dim, flashes, hitbox, is_rich, lean: effects.lean(), ..FieldView::of(sim) };
    let backdrop = canvas.art.backdrop(sim.content(), moment.backdrop());
    let accent = theme::color(backdrop.accent);
    let (origin, scale) = (vec2(rect.center().x, rect.y), rect.h / field::HEIGHT);

    let moment = FieldView { shadows: scenery::draw(canvas, rect, &moment, effects.jolt(moment.time())), ..moment };
    canvas.within(rect, origin, scale, |canvas| {
        if let Some(glare) = effects.glare().filter(|_| visuals.flashes) {
            let (middle, size) = (Vec2::new(0.0, field::HALF_HEIGHT), Vec2::new(FIELD.w, FIELD.h));
            canvas.frame.cover(&canvas.art.shapes.solid, middle, size, 0.0, glare);
        }
        // Titles lie beneath the cast, but the dark would hide them there.
        let (is_dark, has_words) = (sim.sight().is_some(), words != Words::None);
        if has_words && !is_dark {
            banners::banner(canvas, &moment, effects, accent);
        }
        canvas.art.draw_powers(&mut canvas.frame, &moment);
        if has_words {
            cut_ins::of_attack(canvas, &moment, accent);
        }
        effects.draw_wake(&canvas.art, &mut canvas.frame, &moment);
        if let Some(rival) = pacer.and_then(|pacer| pacer.beside(sim)) {
            canvas.art.draw_rival(&mut canvas.frame, &FieldView { sim: rival, ..moment });
        }
        canvas.art.draw_cast(&mut canvas.frame, &moment);
        effects.draw_debris(&mut canvas.art, &mut canvas.frame, &moment);
        if is_dark {
            canvas.art.draw_darkness(&mut canvas.frame, &moment);
        }
        if has_words {
            if is_dark {
                banners::banner(canvas, &moment, effects, accent);
            }
            if words != Words::BesideHud {
                cut_ins::of_bomb(canvas, &moment);
            }
            dialogue::dialogue(canvas, &moment, accent);
            if let Some(boss) = sim.boss() {
                boss_words::on_field(canvas, &boss, &moment, words == Words::All);
            }
            banners::popups(canvas, effects);
        }
        if visuals.radar {
            overlays::radar(canvas, &moment);
        }
        canvas.art.draw_bullets(&mut canvas.frame, &moment);
        if visuals.hitboxes {
            overlays::hitboxes(canvas, &moment);
        }
        canvas.art.draw_hitbox(&mut canvas.frame, &moment);
    });
}
