//! A portrait and a title that sweep across the field: the boss's as a named attack begins, and the pilot's with a bomb.
//! They are dimmed like a backdrop, and lie beneath every bullet. The first lies beneath enemies too; the second need not,
//! since nothing can hit a ship that is bombing.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::canvas::{Canvas, Side, point};
use super::field::FIELD;
use super::pictures::acting;
use super::text::Align;
use super::theme::{ACCENT, INK, TEXT, faded, tint};
use crate::art::{Acting, Dice, FieldView, Pose, Tint, Type, smooth};
use crate::content::media::Asset;
use crate::translation::translated;
use crate::ui::wording::name_in;

const ATTACK_TICKS: f32 = 100.0;
const BOMB_TICKS: f32 = 64.0;
/// The slope of the band behind a portrait, in degrees.
const TILT: f32 = 11.0;

struct CutIn<'a> {
    portrait: Asset,
    caption: &'a str,
    title: &'a str,
    color: Color,
    /// 1 if the portrait stands on the right, and -1 on the left.
    side: f32,
    /// The portrait's side, and the y of its foot.
    size: f32,
    foot: f32,
    age: f32,
    ticks: f32,
}

pub(super) fn of_bomb(canvas: &mut Canvas, view: &FieldView<'_>) {
    let Some(age) = view.bomb_age().filter(|&age| age < BOMB_TICKS) else { return };
    let (ship, side) = (view.sim.ship(), if view.sim.bomb_origin().x < -60.0 { 1.0 } else { -1.0 });
    let (portrait, caption, title) = (view.bomb_portrait(), translated(&ship.name), translated(&ship.bomb.name));
    // It keeps to the top, clear of the blast.
    let (size, foot) = (215.0, 222.0);
    CutIn { portrait, caption, title, color: ACCENT, side, size, foot, age, ticks: BOMB_TICKS }.draw(canvas, view);
}

/// It gives way to a bomb's.
pub(super) fn of_attack(canvas: &mut Canvas, view: &FieldView<'_>, accent: Color) {
    let boss = view.sim.boss().filter(|boss| boss.is_named && (boss.phase_age as f32) < ATTACK_TICKS);
    let is_free = view.bomb_age().is_none_or(|age| age >= BOMB_TICKS);
    let Some((boss, portrait)) = boss.filter(|_| is_free).zip(view.boss_portrait()) else { return };
    let [caption, title] = &[boss.name, boss.attack.unwrap_or_default()].map(|name| name_in(view.sim.setup(), name));
    let (age, size, foot) = (boss.phase_age as f32 + view.blend, 250.0, 350.0);
    CutIn { portrait, caption, title, color: accent, side: 1.0, size, foot, age, ticks: ATTACK_TICKS }
        .draw(canvas, view);
}

impl CutIn<'_> {
    fn draw(&self, canvas: &mut Canvas, view: &FieldView<'_>) {
        let &Self { color, side, size, foot, age, ticks, .. } = self;
        let (coming, going) = (1.0 - smooth(age / 14.0), smooth((age - ticks) / 18.0 + 1.0));
        let strength = (1.0 - coming) * (1.0 - going);
        // It rushes in, drifts, and rushes on.
        let slide = side * (200.0 * coming * coming + 14.0 * (0.5 - age / ticks) - 120.0 * going * going);

        let (band, height) =
            (Pose::at(point(vec2(0.0, foot - 0.36 * size))).turned(-side * TILT), 0.52 * size * strength);
        let mut stripe = |offset: Vec2, size: Vec2, tint: Tint| {
            canvas.frame.cover(&canvas.art.shapes.solid, band.apply(point(offset)), point(size), band.angle, tint);
        };
        stripe(Vec2::ZERO, vec2(2.0 * FIELD.w, height), tint(faded(INK, 0.6)).mixed(tint(color), 0.12).faded(strength));
        for edge in [-0.5, 0.5] {
            let (from, to) = (point(vec2(-FIELD.w, edge * height)), point(vec2(FIELD.w, edge * height)));
            canvas.art.shapes.line(
                &mut canvas.frame,
                band.apply(from),
                band.apply(to),
                1.6,
                tint(faded(color, 0.7 * strength)),
            );
        }
        let mut dice = Dice::new(9);
        for _ in 0..26 {
            let along = (dice.between(0.0, 1.0) + age * dice.between(0.02, 0.05)).fract();
            let at = band.apply(point(vec2(side * (0.5 - along) * 1.5 * FIELD.w, dice.between(-0.46, 0.46) * height)));
            let pose = Pose { at, ..band }.stretched(dice.between(4.0, 10.0), dice.between(0.4, 1.4));
            canvas.frame.draw(&canvas.art.marks.streak, pose, tint(color).light().faded(0.4 * strength));
        }

        let middle = vec2(side * (FIELD.right() - 0.42 * size) + slide, foot - size / 2.0);
        canvas.art.draw_spot(&mut canvas.frame, point(middle), 0.62 * size, tint(color).light().faded(0.3 * strength));
        // Echoes of light trail behind it, and spread as it slows.
        let echo = |rank: f32| (rank * (7.0 + 16.0 * age / ticks), tint(color).light().faded(0.3 / rank));
        let echoes = [echo(2.0), echo(1.0)].into_iter().filter(|_| view.is_rich);
        for (behind, tint) in echoes.chain([(0.0, Tint::WHITE.lit(0.78))]) {
            let (acting, at) =
                (Acting { tint: tint.faded(strength), ..acting(canvas) }, middle - vec2(side * behind, 0.0));
            canvas.art.draw_cut_in(&mut canvas.frame, view.sim.content(), &self.portrait, (point(at), size), acting);
        }

        // The title's plate hides where the portrait is cut off.
        let width = FIELD.w.min(1.4 * size);
        let plate = Rect::new(if side > 0.0 { FIELD.right() - width } else { FIELD.x }, foot - 26.0, width, 38.0);
        let away = if side > 0.0 { Side::Left } else { Side::Right };
        // Twice, so that it stays dark for the length of the title.
        (0..2).for_each(|_| canvas.wash(plate, away, faded(INK, strength)));
        for y in [plate.y, plate.bottom()] {
            canvas.wash(Rect { y: y - 0.6, h: 1.2, ..plate }, away, faded(color, strength));
        }
        let align = if side > 0.0 { Align::Right } else { Align::Left };
        let row = |y: f32| Rect::new(plate.x + 18.0 - 0.5 * slide, y, plate.w - 36.0, 0.0);
        canvas.write_fitted(
            self.caption,
            row(foot - 18.0),
            Type::display(8.5).tracked(0.3),
            align,
            faded(color, strength),
        );
        canvas.write_fitted(
            self.title,
            row(foot - 1.0),
            Type::display(21.0).tracked(0.05),
            align,
            faded(TEXT, strength),
        );
    }
}
