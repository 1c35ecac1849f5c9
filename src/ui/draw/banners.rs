//! The words on the field, in its units: stage titles, a boss's entrance, and bonuses.

use macroquad::prelude::{Color, Rect, vec2};

use super::canvas::Canvas;
use super::effects::{Banner, Effects};
use super::field::FIELD;
use super::text::Align;
use super::theme::{DANGER, GOLD, INK, TEXT, faded};
use crate::art::{FieldView, Type, smooth, wave};
use crate::sim::Sim;
use crate::translation::{tr, translated};
use crate::ui::wording::{grouped, name_in};

const STAGE_TICKS: f32 = 210.0;
const BOSS_TICKS: f32 = 150.0;
const BONUS_TICKS: f32 = 130.0;

/// How strongly something that lasts `ticks` shows at an age.
fn presence(age: f32, ticks: f32) -> f32 {
    smooth(age / 18.0) * smooth((ticks - age) / 28.0)
}

/// A strip across the field, about a line.
fn strip(y: f32, height: f32) -> Rect {
    Rect::new(FIELD.x, y - height / 2.0, FIELD.w, height)
}

/// "Stage 2" within a campaign, else what kind of thing is playing, and its name.
pub(super) fn stage_title(sim: &Sim) -> (String, String) {
    let level = sim.present_level();
    let kind = match (sim.content().levels().len(), level.is_stage) {
        _ if sim.tally().clock.is_some() => tr!("Boss {number}", number = sim.level() + 1),
        (1, true) => tr!("Stage").into(),
        (1, false) => tr!("Pattern").into(),
        _ => tr!("Stage {number}", number = sim.level() + 1),
    };
    (kind, name_in(sim.setup(), &level.name))
}

pub(super) fn banner(canvas: &mut Canvas, moment: &FieldView<'_>, effects: &Effects, accent: Color) {
    let boss = moment.sim.boss();
    match (effects.banner.as_ref().map(|(banner, age)| (banner, age + moment.blend)), &boss) {
        (Some((Banner::Stage, age)), None) if age < STAGE_TICKS => stage_banner(canvas, moment.sim, age, accent),
        (Some((Banner::Boss, age)), Some(boss)) if age < BOSS_TICKS => {
            // It makes way for the cut-in of a named attack.
            let is_announced = boss.is_named && boss.attack.is_some();
            let age = if is_announced { age.max(BOSS_TICKS - 28.0 + 3.0 * boss.phase_age as f32) } else { age };
            boss_banner(canvas, &name_in(moment.sim.setup(), boss.name), age)
        }
        (Some((&Banner::Bonus(bonus), age)), _) if age < BONUS_TICKS => bonus_banner(canvas, bonus, age),
        _ => {}
    }
}

pub(super) fn popups(canvas: &mut Canvas, effects: &Effects) {
    for popup in &effects.popups {
        let at = vec2(popup.at.x.clamp(FIELD.x + 40.0, FIELD.right() - 40.0), popup.at.y - 26.0 - 18.0 * popup.age);
        canvas.write(
            translated(popup.text),
            at,
            Type::display(11.0),
            Align::Centre,
            faded(GOLD, smooth(3.0 - 3.0 * popup.age)),
        );
    }
}

fn stage_banner(canvas: &mut Canvas, sim: &Sim, age: f32, accent: Color) {
    let (kind, name) = stage_title(sim);
    let strength = presence(age, STAGE_TICKS);
    let slide = 60.0 * (1.0 - smooth(age / 30.0)) - age * 0.04 + 4.0;
    let subtitle = &name_in(sim.setup(), &sim.present_level().subtitle);
    let (y, height) = if subtitle.is_empty() { (160.0, 84.0) } else { (169.0, 102.0) };
    canvas.band(strip(y, height), faded(INK, 0.75 * strength));
    rules(canvas, y, height, smooth(age / 36.0), faded(accent, strength));
    canvas.write(&kind, vec2(-slide, 137.0), Type::display(13.0).tracked(0.4), Align::Centre, faded(accent, strength));
    let room = Rect::new(-170.0 + slide, 150.0, 340.0, 40.0);
    canvas.write_fitted(&name, room, Type::display(42.0).tracked(0.06), Align::Centre, faded(TEXT, strength));
    let line = Rect::new(-175.0 - slide, 195.0, 350.0, 16.0);
    canvas.write_fitted(subtitle, line, Type::reading(12.0), Align::Centre, faded(TEXT, 0.85 * strength));
}

fn boss_banner(canvas: &mut Canvas, name: &str, age: f32) {
    let strength = presence(age, BOSS_TICKS);
    let (y, height) = (262.0, 70.0 * smooth(age / 14.0));
    canvas.fill(strip(y, height), faded(INK, 0.45 * strength));
    canvas.band(strip(y, height), faded(DANGER, (0.3 + 0.08 * wave(age / 50.0)) * strength));
    for side in [-1.0, 1.0] {
        for chevron in -13..=13_i8 {
            let at = vec2(f32::from(chevron) * 16.0 + side * (age * 1.2 % 16.0), y + side * (height / 2.0 + 6.0));
            canvas.stamp(canvas.art.marks.pointer, at, 90.0 - 90.0 * side, 0.8, faded(DANGER, 0.7 * strength));
        }
    }
    rules(canvas, y, height, 1.0, faded(DANGER, strength));
    canvas.write(
        tr!("Warning"),
        vec2(0.0, y - 20.0),
        Type::display(12.0).tracked(0.7),
        Align::Centre,
        faded(GOLD, strength),
    );
    let style = Type::display(32.0).tracked(0.06 + 0.4 * (1.0 - smooth(age / 26.0)));
    if age < 26.0 {
        canvas.write(name, vec2(0.0, y + 9.0), style, Align::Centre, faded(TEXT, strength));
    } else {
        canvas.write_fitted(name, Rect::new(-180.0, y - 6.0, 360.0, 30.0), style, Align::Centre, faded(TEXT, strength));
    }
}

fn bonus_banner(canvas: &mut Canvas, bonus: u64, age: f32) {
    let strength = presence(age, BONUS_TICKS);
    canvas.band(strip(200.0, 52.0), faded(INK, 0.6 * strength));
    rules(canvas, 200.0, 52.0, smooth(age / 24.0), faded(GOLD, strength));
    canvas.write(
        tr!("Attack bonus"),
        vec2(0.0, 186.0),
        Type::display(11.0).tracked(0.3),
        Align::Centre,
        faded(TEXT, strength),
    );
    canvas.write(&grouped(bonus), vec2(0.0, 207.0), Type::display(24.0), Align::Centre, faded(GOLD, strength));
}

/// The lines above and below a banner, drawn out to a share of the field's width.
fn rules(canvas: &mut Canvas, y: f32, height: f32, share: f32, color: Color) {
    for edge in [y - height / 2.0, y + height / 2.0] {
        canvas.band(Rect::new(FIELD.x * share, edge - 0.6, FIELD.w * share, 1.2), color);
    }
}
