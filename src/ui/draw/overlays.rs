//! What a player may switch on over the game: hit shapes, the proximity radar, and timings.

use macroquad::prelude::{Color, Rect};

use super::canvas::Canvas;
use super::layout::Layout;
use super::text::{Align, Size};
use super::theme::{ACCENT, DANGER, GOLD, GOOD, INK, TEXT, faded, tint};
use crate::art::{FieldView, Pose, bearing};
use crate::math::sensor::{Sectors, Sensor};
use crate::math::{Figure, Vec2};
use crate::sim::{HIT_RADIUS, Hazard, PlayerState};
use crate::translation::tr;
use crate::ui::wording::grouped;

/// How far the radar sees, and the reading below which it turns red.
const RADAR_RANGE: f32 = 90.0;
const RADAR_ALARM: f32 = 24.0;
const UP: f32 = 270.0;
/// The radius that `hoop` has in effects.svg. Circles up to twice that are one sprite each.
const HOOP_RADIUS: f32 = 15.0;
const LINE: f32 = 0.7;

/// How the game is running.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub tick_ms: f32,
    pub frame_ms: f32,
    /// If a run is on show.
    pub bullets: Option<usize>,
}

/// Shows the timings along the top, clear of every button, if the player has asked for them. Call it last, so that it counts every draw.
pub fn draw_stats(canvas: &mut Canvas, stats: &Stats) {
    if !canvas.visuals.stats {
        return;
    }
    let line = tr!(
        "Tick {tick} ms  ·  Frame {frame} ms  ·  Bullets {bullets}  ·  Draws {draws}",
        tick = format!("{:.2}", stats.tick_ms),
        frame = format!("{:.1}", stats.frame_ms),
        bullets = grouped(stats.bullets.unwrap_or(0) as u64),
        draws = canvas.frame.calls().count(),
    );
    let (screen, layout) = (canvas.screen(), Layout::new(canvas.screen()));
    let top = if layout.portrait && stats.bullets.is_some() { layout.field.y } else { 0.0 };
    let (width, height) = (screen.w.min(470.0 * canvas.unit()), 18.0 * canvas.unit());
    let strip = Rect::new(screen.center().x - width / 2.0, top, width, height);
    canvas.cover(strip, faded(INK, 0.8));
    canvas.text_fitted(&line, strip, Size::Small, Align::Centre, TEXT);
}

/// Three arcs about the ship, each brighter and closer as the nearest danger in its sector is.
pub(super) fn radar(canvas: &mut Canvas, moment: &FieldView<'_>) {
    let (sim, player) = (moment.sim, moment.sim.player());
    if matches!(player.state, PlayerState::Down) {
        return;
    }
    let mut dangers = Vec::new();
    sim.hazards(|Hazard { figure, .. }| {
        if figure.gap(player.position, player.position) < RADAR_RANGE + HIT_RADIUS {
            dangers.push(figure);
        }
    });
    let sensor = Sensor { centre: player.position, radius: HIT_RADIUS, heading: UP, walls: false };
    let readings = sensor.read(Sectors::default(), dangers);
    for (turn, reading) in [(-90.0, readings.left), (0.0, readings.front), (90.0, readings.right)] {
        let near = (1.0 - reading / RADAR_RANGE).max(0.0);
        let color = match reading {
            ..RADAR_ALARM => DANGER,
            RADAR_ALARM..RADAR_RANGE => GOLD,
            _ => ACCENT,
        };
        let pose = Pose::at(moment.player()).turned(UP + turn).scaled(1.0 - 0.25 * near);
        canvas.frame.draw(&canvas.art.marks.sector, pose, tint(faded(color, 0.25 + 0.7 * near)));
    }
}

/// Outlines every hit shape, where the last tick left it.
pub(super) fn hitboxes(canvas: &mut Canvas, moment: &FieldView<'_>) {
    let sim = moment.sim;
    sim.actors().filter(|actor| actor.look.is_some()).for_each(|actor| trace(canvas, &actor.hull, GOLD));
    sim.hazards(|hazard| trace(canvas, &hazard.figure, GOOD));
    let graze = HIT_RADIUS + sim.content().rules().scoring.graze_reach;
    trace(canvas, &Figure::Circle { centre: sim.player().position, radius: graze }, ACCENT);
}

fn trace(canvas: &mut Canvas, figure: &Figure, color: Color) {
    let (shapes, frame, tint) = (canvas.art.shapes, &mut canvas.frame, tint(color));
    match *figure {
        Figure::Circle { centre, radius } if radius < 2.0 * HOOP_RADIUS => {
            // Filled as well, since a thin line is lost on a bullet's white core.
            let pose = Pose::at(centre).scaled(radius.max(0.5));
            frame.draw(
                &canvas.art.marks.dot,
                pose.scaled(0.25),
                tint.lit(0.5).faded(if radius < 8.0 { 0.8 } else { 0.25 }),
            );
            frame.draw(&canvas.art.marks.hoop, pose.scaled(1.0 / HOOP_RADIUS), tint);
        }
        Figure::Circle { centre, radius } => shapes.arc(frame, centre, radius, [0.0, 360.0], LINE, tint),
        Figure::Capsule { from, to, radius } => {
            for (from, to, angle) in [(from, to, bearing(to - from)), (to, from, bearing(to - from) + 180.0)] {
                let side = Vec2::polar(angle + 90.0, radius);
                shapes.line(frame, from + side, to + side, LINE, tint);
                shapes.arc(frame, to, radius, [angle - 90.0, angle + 90.0], LINE, tint);
            }
        }
        Figure::Polygon(ref polygon) => polygon.edges().for_each(|(from, to)| shapes.line(frame, from, to, LINE, tint)),
    }
}
