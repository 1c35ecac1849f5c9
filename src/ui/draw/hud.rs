//! The whole playing screen: the field, and the score and stock beside it or above it.

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::banners::stage_title;
use super::canvas::{Canvas, Side};
use super::effects::Effects;
use super::field::Words;
use super::layout::Layout;
use super::text::Align;
use super::theme::{self, ACCENT, DANGER, GOLD, GOOD, INK, MUTED, PANEL, TEXT, faded};
use super::{boss_words, cut_ins, pictures, widgets};
use crate::art::{Cell, FieldView, Tint, Type, wave};
use crate::math::field;
use crate::run::Pacer;
use crate::sim::{MAX_POWER, MAX_PRESSURE, POWER_PER_LEVEL, Sim, TICKS_PER_SECOND};
use crate::storage::profile::Quality;
use crate::translation::tr;
use crate::ui::geometry::inset;
use crate::ui::wording::{grouped, minutes_and_seconds};

const LIFE: Color = Color::from_hex(0xff7ab0);
const POWER: Color = Color::from_hex(0xff8a5c);
/// The places shown for lives and for bombs. More than this are shown as a number.
const STOCK_PLACES: u8 = 6;
/// The angles between which the barometer's needle swings.
const DIAL: [f32; 2] = [140.0, 400.0];

/// What the HUD shows that the simulation does not know.
#[derive(Clone, Copy)]
pub struct Hud<'a> {
    pub best: u64,
    /// The difficulty.
    pub mode: &'a str,
    /// Such as "Replay" or "Assisted", or empty.
    pub note: &'a str,
    pub pacer: Option<&'a Pacer>,
    /// Whether the spare room beside the field holds nothing that a bomb's cut-in may not replace.
    pub lends_spare: bool,
}

impl Hud<'_> {
    /// What the score is set against, the figure, and its colour: a rival's and the lead over it, or else the best.
    fn standing(&self, score: u64) -> (&str, String, Color) {
        match self.pacer.map(|pacer| (pacer.name(), pacer.points())) {
            Some((name, points)) if points > score => (name, format!("-{}", grouped(points - score)), DANGER),
            Some((name, points)) => (name, format!("+{}", grouped(score - points)), GOOD),
            None => (tr!("Best"), grouped(self.best.max(score)), if score > self.best { GOLD } else { MUTED }),
        }
    }
}

/// What is left on a run's clock, and its colour.
fn clock_face(sim: &Sim) -> Option<(String, Color)> {
    let (left, clock) = sim.tally().clock.zip(sim.setup().clock)?;
    let whole_seconds = u64::from(left).next_multiple_of(TICKS_PER_SECOND.into());
    // From there on, one death is the end.
    Some((minutes_and_seconds(whole_seconds), if left <= clock.death { DANGER } else { TEXT }))
}

/// Whether the pressure is enough to release, and its colour.
fn pressure_state(sim: &Sim) -> (bool, Color) {
    let ready = sim.tally().release_radius(&sim.content().rules().scoring).is_some();
    (ready, if ready { GOLD } else { ACCENT })
}

fn multiplier(sim: &Sim) -> String {
    format!("×{:.1}", sim.tally().multiplier())
}

/// Fills the screen with a game in play.
pub fn draw_game(canvas: &mut Canvas, layout: &Layout, sim: &Sim, effects: &Effects, blend: f32, hud: &Hud<'_>) {
    let moment = FieldView { blend, ..FieldView::of(sim) };
    let accent = surround(canvas, layout, &moment);
    let has_margin = hud.lends_spare && !layout.portrait;
    let words = if has_margin { Words::BesideHud } else { Words::AndBombs };
    super::field::draw(canvas, layout.field, sim, effects, blend, hud.pacer, words);
    let unit = canvas.tight_unit();
    canvas.outline(inset(layout.field, -unit, -unit), unit, faded(accent, 0.55));
    if layout.portrait {
        top_bar(canvas, layout.panels.map(|half| inset(half, 10.0 * unit, 0.0)), sim, hud);
        let room = inset(layout.boss, 10.0 * unit, 0.0);
        match sim.boss() {
            Some(boss) => boss_words::strip(canvas, room, &boss, &moment, 1.0),
            None => caption(canvas, &stage_title(sim).1, Rect { y: room.center().y, h: 0.0, ..room }, accent),
        }
    } else {
        widgets::brackets(canvas, inset(layout.field, -5.0 * unit, -5.0 * unit), accent);
        let [left, right] = layout.panels.map(|panel| inset(panel, 0.09 * panel.w, 14.0 * unit));
        if has_margin {
            let margin = (layout.field.x - canvas.screen().x).min(1.25 * layout.panels[0].w);
            let room = Rect { x: layout.field.x - margin, w: margin - 6.0 * unit, ..layout.field };
            cut_ins::of_bomb_in(canvas, room, &moment);
        }
        stage_panel(canvas, left, sim, hud, accent);
        score_panel(canvas, right, sim, hud, accent);
        let room = Rect { x: right.x, w: right.w, ..layout.boss };
        match sim.boss() {
            Some(boss) => boss_words::card(canvas, room, &boss, &moment, accent),
            None => pictures::logo(canvas, Rect { y: right.bottom() - 70.0 * unit, h: 70.0 * unit, ..right }),
        }
    }
}

/// Fills the sides with the stage's ground, enlarged and dark. Returns the stage's colour.
fn surround(canvas: &mut Canvas, layout: &Layout, moment: &FieldView<'_>) -> Color {
    let (screen, field, backdrop) =
        (canvas.screen(), layout.field, canvas.art.backdrop(moment.sim.content(), moment.backdrop()));
    let scale = (screen.w / field::WIDTH).max(screen.h / field::HEIGHT);
    let origin = screen.center() - vec2(0.0, field::HALF_HEIGHT * scale);
    let sides = if layout.portrait {
        [Rect { h: field.y, ..screen }, layout.spare]
    } else {
        [Rect { w: field.x, ..screen }, Rect { x: field.right(), w: screen.w - field.right(), ..screen }]
    };
    // The sides are most of the screen, and each coat costs a slow machine dear.
    let is_plain = canvas.quality() == Quality::Low;
    let shade = if layout.portrait { 0.78 } else { 0.58 };
    for (side, away) in sides.into_iter().zip([Side::Left, Side::Right]) {
        if is_plain {
            canvas.fill(side, theme::color(backdrop.base.mixed(Tint::INK, shade)));
        } else {
            canvas.within(side, origin, scale, |canvas| backdrop.draw_ground(&mut canvas.frame, moment.time() * 0.12));
            canvas.fill(side, faded(INK, shade));
        }
        if !layout.portrait {
            canvas.wash(side, away, INK);
        }
    }
    theme::color(backdrop.accent)
}

fn stage_panel(canvas: &mut Canvas, panel: Rect, sim: &Sim, hud: &Hud<'_>, accent: Color) {
    let unit = canvas.tight_unit();
    let row = |y: f32| Rect::new(panel.x, panel.y + y * unit, panel.w, 0.0);
    let (kind, name) = stage_title(sim);
    caption(canvas, &kind, row(10.0), accent);
    canvas.write_fitted(&name, row(44.0), Type::display(30.0 * unit), Align::Left, TEXT);
    canvas.write_fitted(hud.mode, row(76.0), Type::display(16.0 * unit).tracked(0.1), Align::Left, MUTED);
    canvas.write_fitted(hud.note, row(100.0), Type::display(16.0 * unit).tracked(0.1), Align::Left, GOLD);
    caption(canvas, tr!("Pressure"), row(142.0), accent);
    let radius = (panel.w * 0.46).min(82.0 * unit);
    barometer(canvas, row(168.0).center() + vec2(0.0, radius), radius, sim);
    let graze = row(196.0).offset(vec2(0.0, 2.0 * radius));
    canvas.write(tr!("Graze"), graze.point(), Type::display(14.0 * unit).tracked(0.2), Align::Left, MUTED);
    canvas.write_fitted(&grouped(sim.tally().graze.into()), graze, Type::display(20.0 * unit), Align::Right, TEXT);
}

fn score_panel(canvas: &mut Canvas, panel: Rect, sim: &Sim, hud: &Hud<'_>, accent: Color) {
    let unit = canvas.tight_unit();
    let row = |y: f32| Rect::new(panel.x, panel.y + y * unit, panel.w, 0.0);
    let (score, player) = (sim.tally().score, sim.player());
    caption(canvas, tr!("Score"), row(10.0), accent);
    canvas.write_fitted(&grouped(score), row(44.0), Type::display(32.0 * unit), Align::Right, TEXT);
    let ((label, figure, color), small) = (hud.standing(score), Type::display(13.0 * unit).tracked(0.2));
    let taken = canvas.measure(label, small).min(panel.w / 2.0);
    canvas.write_fitted(label, Rect { w: taken, ..row(78.0) }, small, Align::Left, MUTED);
    let rest = Rect { x: panel.x + taken + 8.0 * unit, w: panel.w - taken - 8.0 * unit, ..row(78.0) };
    canvas.write_fitted(&figure, rest, Type::display(18.0 * unit), Align::Right, color);

    let pitch = (panel.w / f32::from(STOCK_PLACES)).min(32.0 * unit);
    caption(canvas, if sim.tally().clock.is_some() { tr!("Clock") } else { tr!("Lives") }, row(142.0), accent);
    match clock_face(sim) {
        Some((time, color)) => canvas.write_fitted(&time, row(178.0), Type::display(40.0 * unit), Align::Right, color),
        None => stock_icons(canvas, canvas.art.marks.heart, player.lives, row(174.0).point(), pitch, LIFE),
    }
    caption(canvas, tr!("Bombs"), row(216.0), accent);
    stock_icons(canvas, canvas.art.marks.burst, player.bombs, row(248.0).point(), pitch, GOOD);
    caption(canvas, tr!("Power"), row(290.0), accent);
    power_meter(canvas, Rect { h: 10.0 * unit, ..row(314.0) }, player.power);
    let level = match player.power {
        MAX_POWER => tr!("Max").into(),
        power => format!("{}.{:02}", power / POWER_PER_LEVEL, power % POWER_PER_LEVEL),
    };
    canvas.write_fitted(&level, row(344.0), Type::display(20.0 * unit), Align::Right, TEXT);
}

/// The HUD of a portrait screen.
fn top_bar(canvas: &mut Canvas, [left, right]: [Rect; 2], sim: &Sim, hud: &Hud<'_>) {
    let unit = canvas.tight_unit().min(left.w / 200.0);
    let row = |half: Rect, y: f32| Rect::new(half.x, half.center().y + y * unit, half.w, 0.0);
    let (score, player, small) = (sim.tally().score, sim.player(), Type::display(13.0 * unit).tracked(0.05));
    canvas.write_fitted(&grouped(score), row(left, -19.0), Type::display(28.0 * unit), Align::Left, TEXT);
    let (label, figure, color) = hud.standing(score);
    canvas.write_fitted(&format!("{label} {figure}"), row(left, 7.0), small, Align::Left, color);
    let (label, color) = if hud.note.is_empty() { (hud.mode, MUTED) } else { (hud.note, GOLD) };
    canvas.write_fitted(label, row(left, 27.0), small, Align::Left, color);
    let graze = tr!("Graze {count}", count = sim.tally().graze);
    let start = (canvas.measure(label, small) + 8.0 * unit).max(left.w / 2.0);
    if start + canvas.measure(&graze, small) < left.w + 16.0 * unit {
        canvas.write(&graze, row(left, 27.0).point() + vec2(start, 0.0), small, Align::Left, MUTED);
    }

    let radius = 35.0 * unit;
    let stock = Rect { w: right.w - 2.0 * radius - 10.0 * unit, ..right };
    let pitch = stock.w / f32::from(STOCK_PLACES);
    match clock_face(sim) {
        Some((time, color)) => {
            canvas.write_fitted(&time, row(stock, -22.0), Type::display(24.0 * unit), Align::Left, color)
        }
        None => stock_icons(canvas, canvas.art.marks.heart, player.lives, row(stock, -21.0).point(), pitch, LIFE),
    }
    stock_icons(canvas, canvas.art.marks.burst, player.bombs, row(stock, 2.0).point(), pitch, GOOD);
    power_meter(canvas, Rect { h: 8.0 * unit, ..row(stock, 22.0) }, player.power);
    barometer(canvas, vec2(right.right() - radius, right.center().y), radius, sim);
}

/// A small heading, with a rule that runs on from it.
fn caption(canvas: &mut Canvas, text: &str, row: Rect, color: Color) {
    let style = Type::display(14.0 * canvas.tight_unit()).tracked(0.2);
    canvas.write(text, row.point(), style, Align::Left, color);
    let taken = canvas.measure(text, style) + 10.0 * canvas.tight_unit();
    let thickness = canvas.tight_unit().max(canvas.hairline());
    canvas.wash(Rect::new(row.x + taken, row.y, row.w - taken, thickness), Side::Right, faded(color, 0.7));
}

fn stock_icons(canvas: &mut Canvas, icon: Cell, count: u8, left: Vec2, pitch: f32, color: Color) {
    let place = |index: u8| left + vec2((f32::from(index) + 0.45) * pitch, 0.0);
    // The icons are drawn to be shown this far apart.
    let scale = pitch / 48.0;
    if count > STOCK_PLACES {
        canvas.stamp(icon, place(0), 0.0, scale, color);
        return canvas.write(
            &format!("×{count}"),
            left + vec2(pitch * 1.2, 0.0),
            Type::display(pitch * 0.8),
            Align::Left,
            color,
        );
    }
    for index in 0..STOCK_PLACES {
        canvas.stamp(icon, place(index), 0.0, scale, if index < count { color } else { faded(MUTED, 0.16) });
    }
}

fn power_meter(canvas: &mut Canvas, rect: Rect, power: u16) {
    let (levels, gap) = (MAX_POWER / POWER_PER_LEVEL, 3.0 * canvas.tight_unit());
    let pitch = (rect.w + gap) / f32::from(levels);
    for level in (0..levels).map(f32::from) {
        let share = f32::from(power) / f32::from(POWER_PER_LEVEL) - level;
        widgets::meter(canvas, Rect { x: rect.x + level * pitch, w: pitch - gap, ..rect }, share, POWER);
    }
}

/// The pressure as a dial, with the multiplier at its heart. It turns gold when there is enough to release.
fn barometer(canvas: &mut Canvas, centre: Vec2, radius: f32, sim: &Sim) {
    const TICKS: u8 = 40;
    let (ready, color) = pressure_state(sim);
    let share = f32::from(sim.tally().pressure) / f32::from(MAX_PRESSURE);
    let angle = |share: f32| DIAL[0] + (DIAL[1] - DIAL[0]) * share;
    let ray = |share: f32, reach: f32| centre + Vec2::from_angle(angle(share).to_radians()) * reach * radius;
    canvas.disc(centre, radius, faded(PANEL, 0.85));
    let beat = if ready { 0.12 + 0.06 * wave((canvas.time / 60.0).fract() as f32) } else { 0.0 };
    canvas.stamp(canvas.art.marks.glow, centre, 0.0, radius / 20.0, faded(color, 0.1 + 0.25 * share + beat));
    canvas.ring(centre, radius, radius * 0.022, faded(MUTED, 0.8));
    for tick in 0..=TICKS {
        let at = f32::from(tick) / f32::from(TICKS);
        let shade = if share > 0.0 && at <= share { color } else { faded(MUTED, 0.35) };
        canvas.line(ray(at, if tick % 10 == 0 { 0.68 } else { 0.77 }), ray(at, 0.91), radius * 0.04, shade);
    }
    canvas.stamp(canvas.art.marks.pointer, ray(share, 0.6), angle(share), radius / 60.0, TEXT);
    canvas.write(&multiplier(sim), centre, Type::display(radius * 0.42), Align::Centre, TEXT);
    if ready {
        canvas.write(
            tr!(in "pressure", "Ready"),
            centre + vec2(0.0, radius * 0.68),
            Type::display(radius * 0.2),
            Align::Centre,
            color,
        );
    }
}
