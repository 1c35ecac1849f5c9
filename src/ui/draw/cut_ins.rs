//! A portrait and a title that sweep in: the boss's as a named attack begins, and the pilot's with a bomb.
//!
//! On the field they are dimmed like a backdrop, and lie beneath every bullet. The first lies beneath enemies too; the
//! second need not, since nothing can hit a ship that is bombing.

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
const DIMMED: f32 = 0.78;
/// The slope of the band behind a portrait, in degrees.
const TILT: f32 = 11.0;

struct CutIn<'a> {
    portrait: Asset,
    caption: &'a str,
    title: &'a str,
    color: Color,
    /// The band's tint, and the portrait's brightness.
    shade: Tint,
    light: f32,
    /// 1 if the portrait stands on the right, and -1 on the left.
    side: f32,
    /// The portrait's side, and the y of its foot.
    size: f32,
    foot: f32,
    age: f32,
    ticks: f32,
}

/// It keeps to the top of the field, clear of the blast.
pub(super) fn of_bomb(canvas: &mut Canvas, view: &FieldView<'_>) {
    if let Some(cut_in) = CutIn::of_bomb(view) {
        CutIn { side: if view.sim.bomb_origin().x < -60.0 { 1.0 } else { -1.0 }, ..cut_in }.draw(canvas, view);
    }
}

/// At the foot of some room beside the field, where nothing covers it.
pub(super) fn of_bomb_in(canvas: &mut Canvas, room: Rect, view: &FieldView<'_>) {
    let Some(cut_in) = CutIn::of_bomb(view) else { return };
    canvas.is_spare_taken = true;
    let (size, foot, scale) = (340.0, 0.0, room.w / FIELD.w);
    canvas.within(room, vec2(room.center().x, room.bottom() - 12.0 * scale), scale, |canvas| {
        CutIn { size, foot, light: 1.0, ..cut_in }.draw(canvas, view)
    });
}

/// It gives way to a bomb's.
pub(super) fn of_attack(canvas: &mut Canvas, view: &FieldView<'_>, accent: Color) {
    let boss = view.sim.boss().filter(|boss| boss.is_named && (boss.phase_age as f32) < ATTACK_TICKS);
    let is_free = view.bomb_age().is_none_or(|age| age >= BOMB_TICKS);
    let Some((boss, portrait)) = boss.filter(|_| is_free).zip(view.boss_portrait()) else { return };
    let [caption, title] = &[boss.name, boss.attack.unwrap_or_default()].map(|name| name_in(view.sim.setup(), name));
    let (age, size, foot) = (boss.phase_age as f32 + view.blend, 250.0, 350.0);
    let shade = tint(faded(INK, 0.6)).mixed(tint(accent), 0.12);
    CutIn {
        portrait,
        caption,
        title,
        color: accent,
        shade,
        light: DIMMED,
        side: 1.0,
        size,
        foot,
        age,
        ticks: ATTACK_TICKS,
    }
    .draw(canvas, view);
}

impl<'a> CutIn<'a> {
    fn of_bomb(view: &FieldView<'a>) -> Option<Self> {
        let ship = view.sim.ship();
        view.bomb_age().filter(|&age| age < BOMB_TICKS).map(|age| Self {
            portrait: view.bomb_portrait(),
            caption: translated(&ship.name),
            title: translated(&ship.bomb.name),
            color: ACCENT,
            shade: tint(ACCENT).light().faded(0.1),
            light: DIMMED,
            side: -1.0,
            size: 215.0,
            foot: 222.0,
            age,
            ticks: BOMB_TICKS,
        })
    }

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
        stripe(Vec2::ZERO, vec2(2.0 * FIELD.w, height), self.shade.faded(strength));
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
        for (behind, tint) in echoes.chain([(0.0, Tint::WHITE.lit(self.light))]) {
            let (acting, at) =
                (Acting { tint: tint.faded(strength), ..acting(canvas) }, middle - vec2(side * behind, 0.0));
            canvas.art.draw_cut_in(&mut canvas.frame, view.sim.content(), &self.portrait, (point(at), size), acting);
        }

        // The title's plate hides where the portrait is cut off.
        let width = FIELD.w.min(1.4 * size);
        let grown = (size / 250.0).max(1.0);
        let left = if side > 0.0 { FIELD.right() - width } else { FIELD.x };
        let plate = Rect::new(left, foot + 12.0 - 38.0 * grown, width, 38.0 * grown);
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
            row(plate.y + 8.0 * grown),
            Type::display(8.5 * grown).tracked(0.3),
            align,
            faded(color, strength),
        );
        canvas.write_fitted(
            self.title,
            row(plate.y + 25.0 * grown),
            Type::display(21.0 * grown).tracked(0.05),
            align,
            faded(TEXT, strength),
        );
    }
}
