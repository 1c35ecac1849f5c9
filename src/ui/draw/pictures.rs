//! The game's art, as the screens show it: the title scene, the logo, portraits and icons.

use macroquad::prelude::{Rect, Vec2, WHITE, vec2};

use super::canvas::{Canvas, Side, point};
use super::text::Align;
use super::theme::{ACCENT, INK, TEXT, faded, tint};
use crate::art::{Acting, Pose, Tint, Type, wave};
use crate::content::Ship;
use crate::content::media::Asset;
use crate::math::{self, field};
use crate::sim::ItemKind;
use crate::translation::translated;

/// The drawing under `ships` of the trail that one leaves across the title.
const TRAIL: &str = "contrail";
/// The shape of the room that a logo is given.
const LOGO_SIZE: Vec2 = vec2(600.0, 170.0);
/// The side of the square that a ship fills, in field units.
const SHIP_SIZE: f32 = 54.0;
/// The side of a small pickup, in field units.
const ITEM_SIZE: f32 = 11.2;

/// Fills the screen with the open game's title scene, and its first ship climbing through it.
pub fn title_backdrop(canvas: &mut Canvas) {
    let screen = canvas.screen();
    let Some(content) = canvas.game.clone() else { return };
    content.game().iter().for_each(|game| backdrop(canvas, &game.title.backdrop, screen));
    let sway = wave((canvas.time / 420.0).fract() as f32);
    let scale = screen.h / field::HEIGHT;
    let at = vec2(screen.w * 0.83, screen.h * 0.46) + vec2(4.0, 5.0) * sway * scale;
    let pose = Pose::at(point(at)).turned(2.0 * sway).scaled(scale);
    if screen.w > screen.h {
        let trail = canvas.art.ship(&content, &Asset::BuiltIn(TRAIL.into()), scale.min(2.0));
        let acting = Acting { tint: tint(faded(ACCENT, 0.4)), ..acting(canvas) };
        trail.draw(&mut canvas.frame, pose, acting);
        posed_ship(canvas, &content.ships()[0], pose.turned(36.0).stretched(1.25, 1.5));
    }
    canvas.wash(Rect { y: screen.h * 0.8, h: screen.h * 0.2, ..screen }, Side::Top, faded(INK, 0.7));
}

/// Covers a rectangle with a stage's backdrop.
pub fn backdrop(canvas: &mut Canvas, name: &str, rect: Rect) {
    let Some(content) = canvas.game.clone() else { return };
    let backdrop = canvas.art.backdrop(&content, &content.media().menu_backdrop(name));
    super::scenery::cover(canvas, rect, &backdrop);
}

/// The name of the game, as large as fits.
pub fn logo(canvas: &mut Canvas, rect: Rect) {
    let Some(content) = canvas.game.clone() else { return };
    let Some(game) = content.game() else { return };
    let scale = (rect.size() / LOGO_SIZE).min_element();
    let Some(logo) = &game.title.logo else {
        return canvas.write_fitted(
            translated(&game.name),
            rect,
            Type::display(80.0 * scale).tracked(0.04),
            Align::Centre,
            TEXT,
        );
    };
    canvas.frame.draw(
        &canvas.art.marks.glow,
        Pose::at(point(rect.center())).stretched(16.0 * scale, 6.0 * scale),
        Tint::hex(0x14407a).light(),
    );
    let (room, acting) = ([rect.center(), LOGO_SIZE * scale].map(point), acting(canvas));
    canvas.art.draw_portrait(&mut canvas.frame, &content, &content.media().shared.look(logo), room, acting);
}

/// A ship, hovering over a turning seal.
pub fn ship_portrait(canvas: &mut Canvas, ship: &Ship, rect: Rect) {
    let scale = rect.size().min_element() / SHIP_SIZE;
    let turns = |period: f64| (canvas.time / period).fract() as f32;
    let centre = Pose::at(point(rect.center()));
    canvas.frame.draw(&canvas.art.marks.glow, centre.scaled(1.3 * scale), tint(faded(ACCENT, 0.4)).light());
    canvas.frame.draw(
        &canvas.art.marks.seal,
        centre.turned(360.0 * turns(3000.0)).scaled(0.39 * scale),
        tint(faded(ACCENT, 0.3)),
    );
    let hover = point(rect.center() + vec2(0.0, scale * wave(turns(160.0))));
    posed_ship(canvas, ship, Pose::at(hover).scaled(scale));
}

/// A look of the open game, as large as fits.
pub fn portrait(canvas: &mut Canvas, look: &str, rect: Rect) {
    let Some(content) = canvas.game.clone() else { return };
    let (room, acting) = ([rect.center(), rect.size()].map(point), acting(canvas));
    canvas.art.fade_in_portrait(&mut canvas.frame, &content, &content.media().shared.look(look), room, acting);
}

/// A pickup. `size` is the side of a small one.
pub fn item_icon(canvas: &mut Canvas, kind: ItemKind, centre: Vec2, size: f32) {
    let cell = canvas.art.item(kind);
    canvas.stamp(cell, centre, 0.0, (size / ITEM_SIZE).min(size * 0.65 / cell.half.x), WHITE);
}

fn posed_ship(canvas: &mut Canvas, ship: &Ship, pose: Pose) {
    let Some(content) = canvas.game.clone() else { return };
    let (look, acting) = (content.media().shared.look(&ship.look()), acting(canvas));
    let rig = canvas.art.ship(&content, &look, pose.scale.y * canvas.art.lettering.pixel_ratio);
    rig.draw(&mut canvas.frame, pose.scaled((SHIP_SIZE / rig.size.x.max(rig.size.y)).min(1.0)), acting);
}

/// How a look moves where it has nothing to aim at.
pub(super) fn acting(canvas: &Canvas) -> Acting {
    Acting { time: (canvas.time % 42_000.0) as f32, target: math::Vec2::new(0.0, 1e5), tint: Tint::WHITE, lights: true }
}
