//! A boss's name, attack, timer and bonus. Nothing may cover a bullet, so where there is a HUD they stand off the field.

use macroquad::prelude::{Color, Rect, vec2};

use super::canvas::{Canvas, Side, point};
use super::field::FIELD;
use super::pictures::acting;
use super::text::Align;
use super::theme::{DANGER, GOLD, INK, MUTED, PANEL, TEXT, faded};
use super::widgets;
use crate::art::{Acting, FieldView, Tint, Type, smooth};
use crate::sim::{BossView, TICKS_PER_SECOND};
use crate::translation::tr;
use crate::ui::geometry::inset;
use crate::ui::wording::{grouped, name_in};

/// The timer turns red with this many seconds left.
const HURRY_SECONDS: u32 = 10;
/// What is on the field fades when the ship flies above this line.
const CLEARANCE: f32 = 80.0;
const MOST_PIPS: usize = 12;
/// In units of the interface: the card's words, and the least room that is worth a portrait.
const WORDS_HEIGHT: f32 = 122.0;
const LEAST_PORTRAIT: f32 = 70.0;

fn seconds(boss: &BossView<'_>) -> u32 {
    boss.ticks_left.div_ceil(TICKS_PER_SECOND)
}

fn timer(boss: &BossView<'_>) -> (String, Color) {
    let text = boss.attack.map(|_| format!("{:02}", seconds(boss).min(99))).unwrap_or_default();
    (text, if seconds(boss) <= HURRY_SECONDS { DANGER } else { TEXT })
}

fn title(boss: &BossView<'_>, view: &FieldView<'_>) -> String {
    name_in(view.sim.setup(), boss.attack.filter(|_| boss.is_named).unwrap_or_default())
}

fn bonus(boss: &BossView<'_>) -> (String, Color) {
    match boss.bonus {
        Some(bonus) => (tr!("Bonus {points}", points = grouped(bonus)), GOLD),
        None => (if boss.is_named { tr!("No bonus") } else { "" }.into(), MUTED),
    }
}

/// It fills as an attack begins.
fn health(boss: &BossView<'_>, view: &FieldView<'_>) -> f32 {
    boss.attack.map_or(0.0, |_| boss.health_share.min(smooth((boss.phase_age as f32 + view.blend) / 40.0)))
}

/// A mark for each attack to come, along a row that is as high as one.
fn pips(canvas: &mut Canvas, boss: &BossView<'_>, row: Rect, color: Color) {
    for pip in 0..boss.phases_left.min(MOST_PIPS) {
        let at = vec2(row.x + row.h * (0.4 + 0.9 * pip as f32), row.center().y);
        canvas.stamp(canvas.art.marks.pointer, at, 0.0, row.h / 11.0, color);
    }
}

/// In the field's units: its health along the top, its place along the bottom, and the last seconds. Its words too, if
/// the field `is_alone`.
pub(super) fn on_field(canvas: &mut Canvas, boss: &BossView<'_>, view: &FieldView<'_>, is_alone: bool) {
    let strength = 0.35 + 0.65 * smooth((view.player().y - CLEARANCE) / 30.0);
    if is_alone {
        let rect = Rect { h: 30.0, ..FIELD };
        canvas.wash(Rect { h: 44.0, ..rect }, Side::Bottom, faded(INK, 0.6 * strength));
        strip(canvas, inset(rect, 8.0, 0.0), boss, view, strength);
    } else {
        widgets::meter(canvas, Rect { h: 3.0, ..FIELD }, health(boss, view), faded(DANGER, strength));
        if seconds(boss) <= HURRY_SECONDS {
            let (text, color) = timer(boss);
            canvas.write(&text, vec2(0.0, 26.0), Type::display(30.0), Align::Centre, faded(color, 0.8 * strength));
        }
    }
    let x = boss.position.x.clamp(FIELD.x, FIELD.right());
    canvas.band(Rect::new(x - 40.0, FIELD.bottom() - 3.0, 80.0, 3.0), DANGER);
    canvas.stamp(canvas.art.marks.pointer, vec2(x, FIELD.bottom() - 5.0), -90.0, 0.8, DANGER);
}

/// All of it in a low rectangle.
pub(super) fn strip(canvas: &mut Canvas, rect: Rect, boss: &BossView<'_>, view: &FieldView<'_>, strength: f32) {
    let (unit, (timer, urgency), (bonus, worth)) = (rect.h / 36.0, timer(boss), bonus(boss));
    let half = rect.w / 2.0 - 24.0 * unit;
    let [left, right] = [rect.x, rect.right() - half].map(|x| move |y: f32| Rect::new(x, rect.y + y * unit, half, 0.0));
    let style = Type::display(15.0 * unit).tracked(0.04);
    canvas.write_fitted(&name_in(view.sim.setup(), boss.name), left(10.0), style, Align::Left, faded(TEXT, strength));
    pips(canvas, boss, Rect { h: 8.0 * unit, ..left(20.0) }, faded(GOLD, strength));
    widgets::meter(canvas, Rect { h: 3.0 * unit, ..left(30.0) }, health(boss, view), faded(DANGER, strength));
    canvas.write(&timer, rect.center(), Type::display(28.0 * unit), Align::Centre, faded(urgency, strength));
    canvas.write_fitted(&title(boss, view), right(10.0), style, Align::Right, faded(TEXT, strength));
    canvas.write_fitted(&bonus, right(27.0), Type::display(13.0 * unit), Align::Right, faded(worth, strength));
}

/// All of it in a side panel, under the boss's portrait if there is room.
pub(super) fn card(canvas: &mut Canvas, room: Rect, boss: &BossView<'_>, view: &FieldView<'_>, accent: Color) {
    let unit = canvas.tight_unit();
    let side = (room.h - WORDS_HEIGHT * unit).min(room.w);
    let portrait = view.boss_portrait().filter(|_| side >= LEAST_PORTRAIT * unit);
    let top = room.y + if portrait.is_some() { side } else { 0.0 };
    let row = |y: f32| Rect::new(room.x, top + y * unit, room.w, 0.0);
    let two_lines = |y: f32| Rect { h: 34.0 * unit, ..row(y - 17.0) };
    if let Some(portrait) = portrait {
        let plate = Rect { h: side, ..room };
        canvas.wash(plate, Side::Top, PANEL);
        canvas.wash(plate, Side::Top, faded(accent, 0.45));
        let hurt = view.boss_body().is_some_and(|body| body.hurt);
        let acting = Acting { tint: if hurt { Tint::hex(0xffe4dc) } else { Tint::WHITE }, ..acting(canvas) };
        let place = [plate.center(), vec2(side, side)].map(point);
        canvas.art.draw_face(&mut canvas.frame, view.sim.content(), &portrait, place, acting);
    }
    widgets::meter(canvas, Rect { h: 6.0 * unit, ..row(0.0) }, health(boss, view), DANGER);
    canvas.write_fitted(
        &name_in(view.sim.setup(), boss.name),
        row(24.0),
        Type::display(18.0 * unit).tracked(0.04),
        Align::Left,
        accent,
    );
    pips(canvas, boss, Rect { h: 10.0 * unit, ..row(38.0) }, GOLD);
    canvas.write_fitted(&title(boss, view), two_lines(66.0), Type::display(18.0 * unit), Align::Left, TEXT);
    let ((timer, urgency), (bonus, worth)) = (timer(boss), bonus(boss));
    canvas.write_fitted(&timer, row(102.0), Type::display(38.0 * unit), Align::Right, urgency);
    let beside = Rect { w: room.w - 50.0 * unit, ..two_lines(102.0) };
    canvas.write_fitted(&bonus, beside, Type::display(15.0 * unit), Align::Left, worth);
}
