//! The three kinds of bomb. Each shows the area that it clears, as light over a darkened backdrop.

use super::strokes::{GUST_RADIUS, RING_RADIUS, SHAFT_LENGTH};
use crate::art::{Art, Dice, DrawList, FieldView, Pose, Tint, smooth, toward, wave};
use crate::content::BombArea;
use crate::math::{Figure, Vec2, field};

/// The ticks over which a bomb fades, so that its end is no surprise.
const FADE_TICKS: f32 = 30.0;
/// A wave that is wider has left the field.
const FARTHEST: f32 = 640.0;
/// How far a bomb lights the scenery.
const LIT_REACH: f32 = 420.0;

fn glow_of(area: BombArea) -> u32 {
    match area {
        BombArea::Wave { .. } => 0xa04010,
        BombArea::Column { .. } => 0x2058d0,
        BombArea::Shield { .. } => 0x108870,
    }
}

/// A bomb in progress.
#[derive(Clone, Copy)]
struct Blast {
    at: Vec2,
    radius: f32,
    /// In ticks.
    age: f32,
    strength: f32,
    /// The share of its clouds that the quality affords.
    plenty: f32,
}

impl Blast {
    /// Gives each of some things a number from 0 to 1 that goes round in a period, and dice of its own.
    fn cycles(self, count: u8, period: f32) -> impl Iterator<Item = (f32, Dice)> {
        (0..count).map(move |thing| {
            let turns = self.age / period + f32::from(thing) / f32::from(count);
            (turns.fract(), Dice::new(u32::from(thing) + 256 * turns as u32))
        })
    }

    fn some(self, count: f32) -> u8 {
        (count * self.plenty) as u8
    }

    fn light(self, rgb: u32, strength: f32) -> Tint {
        Tint::hex(rgb).light().faded(self.strength * strength)
    }

    fn flame(self, rgb: u32, strength: f32) -> Tint {
        Tint::hex(rgb).flame().faded(self.strength * strength)
    }
}

impl FieldView<'_> {
    /// For how many ticks the bomb in progress has been going.
    pub fn bomb_age(&self) -> Option<f32> {
        let left = Some(self.sim.player().bomb_ticks).filter(|&left| left > 0)?;
        Some(f32::from(self.sim.ship().bomb.ticks) - left as f32 + self.blend)
    }
}

impl Art {
    pub(super) fn draw_bomb(&self, list: &mut DrawList, view: &FieldView<'_>) {
        let Some((area, age)) = view.sim.bomb_area().zip(view.bomb_age()) else { return };
        let strength = smooth(view.sim.player().bomb_ticks as f32 / FADE_TICKS)
            * smooth(age / if view.flashes { 5.0 } else { 24.0 });
        let (middle, size) = (Vec2::new(0.0, field::HALF_HEIGHT), Vec2::new(field::WIDTH, field::HEIGHT));
        list.cover(&self.shapes.solid, middle, size, 0.0, Tint::INK.faded(0.4 * strength));
        let plenty = if view.is_rich { 1.0 } else { 0.3 };
        let blast = Blast { at: view.player(), radius: 0.0, age, strength, plenty };
        if view.is_rich {
            self.draw_spot(list, blast.at, LIT_REACH, blast.light(glow_of(view.sim.ship().bomb.area), 0.4));
        }
        match (view.sim.ship().bomb.area, area) {
            (BombArea::Wave { speed }, Figure::Circle { centre, .. }) => {
                self.draw_downburst(list, Blast { at: centre, radius: speed * age, ..blast }, view.player());
            }
            (BombArea::Column { radius }, _) => self.draw_skyhook(list, Blast { radius, ..blast }),
            (BombArea::Shield { radius }, _) => self.draw_eye(list, Blast { radius, ..blast }),
            _ => {}
        }
    }

    /// A wall of burning cloud that rolls outward, and wings that open on the ship.
    fn draw_downburst(&self, list: &mut DrawList, blast: Blast, ship: Vec2) {
        let (Blast { at, radius, age, .. }, marks) = (blast, &self.marks);
        let is_in_view =
            |point: Vec2| point.x.abs() < field::HALF_WIDTH + 70.0 && (-70.0..field::HEIGHT + 70.0).contains(&point.y);
        for (turn, mut dice) in blast.cycles(blast.some(14.0), 50.0) {
            let pose = Pose::at(at).turned(dice.between(-190.0, 10.0) + 10.0 * turn);
            let length = radius.min(520.0) / SHAFT_LENGTH;
            list.draw(
                &marks.shaft,
                pose.stretched(length, 0.6 * length),
                blast.light(0xff8a30, 0.4 * wave(turn / 2.0)),
            );
        }
        if radius < FARTHEST {
            let (mut dice, count) = (Dice::new(1), blast.some(72.0));
            for (depth, size, rgb, strength) in
                [(0.8, 1.9, 0xb02818, 0.5), (0.89, 1.4, 0xff7018, 0.7), (0.95, 0.8, 0xffd070, 0.7)]
            {
                for puff in 0..count {
                    let angle = 360.0 * (f32::from(puff) + dice.between(0.0, 1.0)) / f32::from(count);
                    let place = at + toward(angle) * (radius * (depth + dice.between(-0.03, 0.03)));
                    let size = size * dice.between(0.7, 1.2) * (0.25 + radius / 260.0).min(1.5);
                    let pose = Pose::at(place).turned(dice.between(0.0, 360.0) + 3.0 * age).scaled(size);
                    if is_in_view(place) {
                        list.draw(&marks.billow, pose, blast.flame(rgb, strength));
                    }
                }
            }
            self.shapes.arc(list, at, radius, [0.0, 360.0], 1.6, blast.light(0xfff0c0, 0.9));
        }
        for (turn, mut dice) in blast.cycles(blast.some(18.0), 44.0) {
            let pose = Pose::at(at).turned(dice.between(-120.0, 70.0) + 60.0 * turn);
            let reach = (0.15 + 0.85 * turn) * radius.min(420.0);
            list.draw(&marks.gust, pose.scaled(reach / GUST_RADIUS), blast.light(0xffa040, 0.45 * wave(turn / 2.0)));
        }
        for (turn, mut dice) in blast.cycles(blast.some(110.0), 30.0) {
            let angle = dice.between(0.0, 360.0);
            let pose = Pose::at(at + toward(angle) * (radius.min(480.0) * (0.2 + 0.8 * turn))).turned(angle);
            list.draw(&marks.streak, pose.stretched(1.0 + 3.0 * turn, 0.7), blast.light(0xffd890, wave(turn / 2.0)));
        }

        let (open, beat) = (smooth(age / 22.0), 9.0 * wave(age / 70.0));
        self.draw_spot(list, ship, 80.0 * open, blast.light(0xff7020, 0.5));
        for (length, rgb) in [(175.0, 0xff5a20), (122.0, 0xffa030), (70.0, 0xffe8a0)] {
            for (side, feather) in
                (0..11_u8).flat_map(|feather| [-1.0, 1.0].map(|side| (side, f32::from(feather) / 10.0)))
            {
                // The feathers grow from along an arm, and are longest at its tip.
                let root = ship + Vec2::new(side * 46.0, -40.0) * (open * (1.0 - feather));
                let angle = -90.0 + side * (open * (36.0 + 100.0 * feather) + beat);
                let size = length * (1.0 - 0.5 * feather) * open / SHAFT_LENGTH;
                list.draw(
                    &marks.quill,
                    Pose::at(root).turned(angle).stretched(size, side * 0.8 * size),
                    blast.flame(rgb, 0.75),
                );
            }
        }
    }

    /// A pillar of light, with lightning wound about it.
    fn draw_skyhook(&self, list: &mut DrawList, blast: Blast) {
        let (Blast { at, age, strength, .. }, marks) = (blast, &self.marks);
        let (radius, top) = (blast.radius * smooth(age / 10.0), Vec2::new(at.x, -60.0));
        let throb = strength * (1.0 + 0.04 * wave(age / 24.0));
        let coats = [
            (2.4, blast.flame(0x2030d0, 0.6)),
            (1.3, blast.flame(0x2090ff, 0.6)),
            (0.55, blast.light(0x70d8ff, 0.6)),
            (0.2, blast.light(0xffffff, 0.8)),
        ];
        for (share, tint) in coats.into_iter().skip(usize::from(blast.plenty < 1.0)) {
            self.draw_stroke(list, &[at - Vec2::new(0.0, 30.0), top], radius * share * throb, tint);
        }
        for side in [-1.0, 1.0] {
            let edge = Vec2::new(side * radius, 0.0);
            self.draw_stroke(list, &[at + edge, top + edge], 3.0, blast.light(0x80d0ff, 0.7));
        }
        for (turn, mut dice) in blast.cycles(blast.some(30.0), 34.0) {
            let place = at.lerp(top, turn) + Vec2::new(radius * dice.between(-1.0, 1.0), 0.0);
            let pose = Pose::at(place).turned(-90.0).stretched(dice.between(2.0, 3.4), 0.9);
            list.draw(&marks.billow, pose, blast.light(0x3888e0, 0.55 * wave(turn / 2.0)));
        }
        for (turn, _) in blast.cycles(5, 60.0) {
            let size = radius * (1.15 + 0.6 * turn) / RING_RADIUS;
            let pose = Pose::at(at.lerp(top, turn)).stretched(size, 0.26 * size);
            list.draw(&marks.shock, pose, blast.light(0x90e0ff, smooth(8.0 * turn)));
            list.draw(&marks.seal, pose.scaled(1.12), blast.light(0x60b0ff, 0.8 * smooth(8.0 * turn)));
        }
        for (turn, mut dice) in blast.cycles(blast.some(10.0), 22.0) {
            let from = at.lerp(top, dice.between(0.05, 0.8));
            let to = from + Vec2::new(radius * dice.between(-2.8, 2.8), -dice.between(40.0, 150.0));
            self.draw_bolt(list, [from, to], dice.between(0.0, 999.0) as u32, 1.2, blast.light(0x80a8ff, 1.0 - turn));
        }
        for (turn, mut dice) in blast.cycles(blast.some(50.0), 18.0) {
            let place = at.lerp(top, turn) + Vec2::new(radius * dice.between(-1.5, 1.5), 0.0);
            list.draw(&marks.streak, Pose::at(place).turned(90.0).stretched(4.0, 0.6), blast.light(0xc0ecff, 0.8));
        }
        list.draw(
            &marks.flare,
            Pose::at(at - Vec2::new(0.0, 30.0)).stretched(radius / 7.0, radius / 18.0),
            blast.light(0xb0e4ff, 1.0),
        );
    }

    /// A hurricane, with the ship in its calm.
    fn draw_eye(&self, list: &mut DrawList, blast: Blast) {
        let (Blast { at, age, .. }, marks) = (blast, &self.marks);
        let (radius, spin) = (blast.radius * (0.4 + 0.6 * smooth(age / 12.0)), 3.2 * age);
        let (mut dice, count) = (Dice::new(2), blast.some(26.0));
        for (arm, puff) in (0..5_u8).flat_map(|arm| (0..count).map(move |puff| (arm, puff))) {
            let out = (f32::from(puff) + dice.between(0.0, 1.0)) / f32::from(count);
            let angle = spin + 72.0 * f32::from(arm) - 190.0 * out;
            let place = at + toward(angle) * (radius * (1.0 + 1.9 * out * out + dice.between(0.0, 0.1)));
            let size = radius / 96.0 * (0.7 + 1.1 * out) * dice.between(0.8, 1.2);
            let tone = Tint::hex(0x70ffc0).mixed(Tint::hex(0x0878a8), 1.5 * out).flame();
            let pose = Pose::at(place).turned(angle + 90.0 - 35.0 * out).stretched(1.9 * size, 0.85 * size);
            list.draw(&marks.billow, pose, tone.faded(blast.strength * 0.6 * (1.0 - 0.75 * out)));
        }
        for (turn, mut dice) in blast.cycles(blast.some(26.0), 46.0) {
            let pose = Pose::at(at).turned(dice.between(0.0, 360.0) + 230.0 * turn);
            let reach = radius * dice.between(1.0, 2.5) * (1.1 - 0.2 * turn);
            list.draw(&marks.gust, pose.scaled(reach / GUST_RADIUS), blast.light(0x70f0c0, 0.6 * wave(turn / 2.0)));
        }
        let pose = Pose::at(at).scaled(radius / RING_RADIUS);
        list.draw(&marks.shock, pose, blast.light(0xa0ffe0, 0.9));
        list.draw(&marks.seal, pose.turned(-0.3 * spin).scaled(0.86), blast.light(0x50e0b0, 0.7));
        for (turn, mut dice) in blast.cycles(blast.some(44.0), 60.0) {
            let place = at + toward(dice.between(0.0, 360.0) + 200.0 * turn) * (radius * dice.between(1.0, 2.4));
            list.draw(&marks.flare, Pose::at(place).scaled(0.55), blast.light(0xd0ffe8, wave(turn / 2.0)));
        }
    }
}
