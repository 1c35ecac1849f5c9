//! The light of round bullets: a flare at birth, a glow in flight, and what is left when one is cancelled.

use super::strokes::SPOT_RADIUS;
use crate::art::baking::order::Baked;
use crate::art::sprites::list::Round;
use crate::art::{Art, DrawCall, DrawList, FieldView, Pose, Sprite, Tint, bearing, smooth};
use crate::content::media::Usage;
use crate::math::Vec2;
use crate::sim::Cancelled;

/// How far a glow of 1 reaches beyond a bullet's picture.
const GLOW_REACH: f32 = 9.0;
/// Glows weaken between these many bullets, and beyond there are none: they would fill the field, and cost too much.
const CROWD: [f32; 2] = [300.0, 3200.0];
const FLARE_TICKS: f32 = 16.0;
/// Past this many in a frame, the rest of the newborn have no flare.
const MOST_FLARES: usize = 160;

/// The field is cut into patches of this side. One has a flare at most, and no more glow than so many bullets give, or else a
/// shooter would be lost in its own light.
const PATCH: f32 = 32.0;
const BRIGHTEST_CROWD: f32 = 2.5;
const PATCHES_ACROSS: usize = 16;
const PATCHES: usize = PATCHES_ACROSS * PATCHES_ACROSS;

fn patch_of(round: &Round) -> usize {
    // The middle of the field, where a boss mostly stands, is the middle of a column.
    let [x, y] = [round.centre[0] + 7.5 * PATCH, round.centre[1] + 0.5 * PATCH]
        .map(|along| ((along / PATCH) as usize).min(PATCHES_ACROSS - 1));
    y * PATCHES_ACROSS + x
}

/// A cancelled bullet, which coasts and dissolves.
#[derive(Clone, Copy)]
pub struct Remnant {
    pub bullet: Cancelled,
    /// In ticks.
    pub age: f32,
}

impl Remnant {
    pub const TICKS: f32 = 36.0;
}

impl Art {
    /// Adds the light of the bullets in some calls.
    pub(super) fn draw_glows(&self, sprites: &mut Vec<Sprite>, calls: &[DrawCall], view: &FieldView<'_>) {
        let count = calls.iter().map(|call| call.rounds.len()).sum::<usize>() as f32;
        let room = 1.0 - ((count - CROWD[0]) / (CROWD[1] - CROWD[0])).clamp(0.0, 1.0);
        if !view.is_rich || room == 0.0 {
            return;
        }
        let (mut flares, strength) = (Vec::new(), 0.8 * room.sqrt());
        let (mut crowds, mut has_flare) = ([0_u16; PATCHES], [false; PATCHES]);
        calls.iter().flat_map(|call| &call.rounds).for_each(|round| crowds[patch_of(round)] += 1);
        for (call, strip) in calls.iter().filter_map(|call| Some((call, call.strip.as_ref()?))) {
            for round in &call.rounds {
                let ([low, high, color, opacity], [body, _]) =
                    (round.details.to_le_bytes(), strip.sprites(round, &[[0; 4]; 256]));
                let tone = self.tones[usize::from(color)].faded(f32::from(opacity) / 255.0);
                let (pose, half) = (Pose::at(Vec2::from(body.centre)).turned(body.angle), Vec2::from(body.half));
                if strip.glow > 0.0 {
                    let reach = (GLOW_REACH + 0.25 * half.y) * strip.glow * (0.4 + 0.6 * room);
                    let pose = pose.stretched((half.x + reach) / SPOT_RADIUS, (half.y + reach) / SPOT_RADIUS);
                    let share = (BRIGHTEST_CROWD / f32::from(crowds[patch_of(round)])).min(1.0);
                    sprites
                        .push(self.marks.halo.sprite(pose, tone.flame().faded(strength * share * strip.glow.min(1.0))));
                }
                let left = 1.0 - (f32::from(u16::from_le_bytes([low, high])) - strip.lag).max(0.0) / FLARE_TICKS;
                if left > 0.0
                    && view.flashes
                    && flares.len() < MOST_FLARES
                    && !std::mem::replace(&mut has_flare[patch_of(round)], true)
                {
                    flares.push((pose, (half.y + 6.0).min(40.0) * (1.0 + 1.2 * left), tone.faded(left)));
                }
            }
        }
        for (pose, radius, tone) in flares {
            sprites.push(self.marks.halo.sprite(pose.scaled(radius / SPOT_RADIUS), tone.flame().faded(0.3)));
            sprites.push(self.marks.flare.sprite(pose.turned(90.0).scaled(radius / 14.0), tone.light()));
        }
    }

    /// Draws each in its own shape and colour, but as light, without the dark edge and the white core that mean harm.
    /// They are sorted by look, which each take one call.
    pub fn draw_remnants(&mut self, list: &mut DrawList, view: &FieldView<'_>, remnants: &[Remnant]) {
        let (content, mut glints) = (view.sim.content(), Vec::new());
        for alike in remnants.chunk_by(|a, b| a.bullet.look == b.bullet.look) {
            // The workshop may have changed the content since.
            let look = Some(alike[0].bullet.look).filter(|&look| usize::from(look) < content.looks().bullets.len());
            let look = look.map(|look| content.media().asset(Usage::Bullet, look));
            let Some(Baked::Bullet(strip)) =
                look.and_then(|look| self.show(content, Usage::Bullet, look, self.density))
            else {
                continue;
            };
            for Remnant { bullet, age } in alike {
                let gone = ((age + view.blend) / Remnant::TICKS).min(1.0);
                let (left, heading) = (1.0 - gone, bearing(bullet.velocity));
                let coast = bullet.velocity * (4.0 / bullet.velocity.length().max(4.0));
                let at = bullet.at + coast * (0.35 * Remnant::TICKS * (1.0 - left * left));
                let (radius, tone) = (bullet.radius.min(24.0), self.tones[usize::from(bullet.color.byte())]);
                let measures = Round::measures(heading, radius * (1.0 + 0.7 * gone));
                let [_, shape] = strip.sprites(&Round { centre: at.into(), measures, details: 0 }, &[[0; 4]]);
                list.sprites_on(strip.first.page).push(Sprite { tint: tone.light().faded(0.9 * left * left), ..shape });
                let pose = Pose::at(at).turned(heading + 60.0 * gone).scaled((0.3 + radius / 9.0) * (0.4 + left));
                let tint = tone.mixed(Tint::WHITE, 0.25).light().faded(smooth(5.0 * gone) * smooth(2.0 * left));
                glints.push(self.marks.flare.sprite(pose, tint));
            }
        }
        list.sprites_on(self.marks.flare.page).append(&mut glints);
    }
}
