//! What sets a boss apart from other enemies: its entrance, its aura, its wounds and its wreck.

use super::strokes::{GUST_RADIUS, RING_RADIUS, SHAFT_LENGTH};
use crate::art::{Acting, Art, Dice, DrawList, FieldView, Pose, Sprite, Tint, smooth, toward, wave};
use crate::math::Vec2;

/// The share of its entrance at which a boss comes out of the shadow.
const UNVEILING: f32 = 0.6;
/// A wreck's parts each break into this many pieces across and down.
const SHARDS: u16 = 4;
const EMBER: Tint = Tint::hex(0xff7a28);

/// How the boss of the moment is doing.
#[derive(Clone, Copy)]
pub(super) struct Presence {
    pub serial: u64,
    at: Vec2,
    radius: f32,
    /// The share of its entrance that has passed.
    arrival: f32,
    /// The share of the whole fight that it has lost.
    wear: f32,
}

impl Presence {
    pub fn of(view: &FieldView<'_>) -> Option<Self> {
        let (boss, body) = view.sim.boss().zip(view.boss_body())?;
        let is_entering = boss.attack.is_none() && body.age <= boss.phase_age + 1;
        let age = boss.phase_age as f32 + view.blend;
        let lost = boss.attack.and(body.health_share).map_or(0.0, |left| 1.0 - left);
        Some(Self {
            serial: boss.serial,
            at: view.place(body.position, body.velocity),
            radius: body.radius.clamp(12.0, 60.0),
            arrival: if is_entering { age / (boss.phase_age + boss.ticks_left + 1) as f32 } else { 1.0 },
            wear: boss.phases_done + lost * boss.phase_share,
        })
    }

    /// It comes down from high above, so it looms at first.
    pub fn scale(self) -> f32 {
        1.9 - 0.9 * smooth(self.arrival / UNVEILING)
    }

    /// A shadow as it comes, and scorched as it goes.
    pub fn tint(self) -> Tint {
        let worn = Tint::WHITE.mixed(Tint::hex(0xd0a090), smooth(1.6 * self.wear - 0.6));
        Tint::hex(0x141828).mixed(worn, smooth((self.arrival - UNVEILING) / 0.08 + 1.0))
    }
}

/// A beaten boss.
#[derive(Clone, Copy)]
pub struct Wreck {
    pub look: Option<u8>,
    pub at: Vec2,
    /// In ticks.
    pub age: f32,
}

impl Wreck {
    /// The ages at which it bursts, and at which the last of it has gone.
    pub const BURST: f32 = 84.0;
    pub const TICKS: f32 = 164.0;
}

impl Art {
    /// What lies behind a boss: the storm that it comes out of, and then the wind about it and the ring of its health.
    pub(super) fn draw_aura(&mut self, list: &mut DrawList, view: &FieldView<'_>) {
        let Some((Presence { at, radius, arrival, .. }, boss)) = Presence::of(view).zip(view.sim.boss()) else {
            return;
        };
        let accent = self.backdrop(view.sim.content(), view.backdrop()).accent;
        let (marks, light, pose) = (&self.marks, accent.light(), Pose::at(at));
        let (gathering, since) = (smooth(arrival / 0.3), ((arrival - UNVEILING) / (1.0 - UNVEILING)).clamp(0.0, 1.0));
        if arrival < 1.0 {
            let strength = gathering * (1.0 - smooth(since));
            self.draw_spot(list, at, 190.0, light.faded(0.55 * strength));
            let mut dice = Dice::new(3);
            for ray in 0..14_u8 {
                let angle = f32::from(ray) * 360.0 / 14.0 + dice.between(0.0, 18.0) + 40.0 * arrival;
                let length = dice.between(170.0, 330.0) * (0.4 + arrival) / SHAFT_LENGTH;
                list.draw(
                    &marks.shaft,
                    pose.turned(angle).stretched(length, 0.7 * length),
                    light.faded(0.45 * strength),
                );
                let reach = 60.0 + 260.0 * (dice.between(0.0, 1.0) - 2.5 * arrival).rem_euclid(1.0);
                let gust = pose.turned(angle + 500.0 * arrival).scaled(reach / GUST_RADIUS);
                list.draw(&marks.gust, gust, light.faded(0.5 * strength * wave((reach - 60.0) / 520.0)));
            }
            for speed in [420.0, 250.0].into_iter().filter(|_| since > 0.0) {
                list.draw(&marks.shock, pose.scaled(speed * since.sqrt() / RING_RADIUS), light.faded(1.0 - since));
            }
        }
        let (ring, strength) = (2.0 * radius + 12.0, smooth(since));
        if view.is_rich {
            self.draw_spot(list, at, 1.5 * ring, light.faded(0.3 * strength));
            for (gust, period) in [(1.1, 170.0), (1.24, 230.0), (1.42, 320.0)] {
                for side in [0.0, 180.0] {
                    let pose = pose.turned(360.0 * view.turns(period) + side).scaled(ring * gust / GUST_RADIUS);
                    list.draw(&marks.gust, pose, light.faded(0.55 * strength / (gust * gust)));
                }
            }
        }
        if boss.attack.is_some() && view.boss_body().is_some_and(|body| body.health_share.is_some()) {
            let share = boss.health_share.min(smooth((boss.phase_age as f32 + view.blend) / 40.0));
            let end = -90.0 + 360.0 * share;
            self.shapes.arc(list, at, ring, [0.0, 360.0], 0.6, light.faded(0.3));
            self.shapes.arc(list, at, ring, [-90.0, end], 1.8, Tint::hex(0xff6a7e).faded(0.6));
            list.draw(
                &marks.flare,
                Pose::at(at + toward(end) * ring).turned(end).scaled(0.6),
                Tint::WHITE.light().faded(0.8),
            );
        }
    }

    /// Cracks that open one by one, and then smoke and fire from each.
    pub(super) fn draw_wounds(&self, list: &mut DrawList, view: &FieldView<'_>, boss: Presence) {
        let mut dice = Dice::new(11);
        for (onset, angle) in [(0.2, 200.0), (0.4, -25.0), (0.6, 110.0), (0.8, -100.0)] {
            let (open, ablaze) = (smooth((boss.wear - onset) / 0.08), smooth((boss.wear - onset) / 0.2 - 0.5));
            let (at, size) = (boss.at + toward(angle) * (0.55 * boss.radius), boss.radius / 36.0);
            if open == 0.0 {
                return;
            }
            let pose = Pose::at(at).turned(3.0 * angle).scaled(size * open);
            list.draw(&self.marks.billow, pose.scaled(0.6), Tint::hex(0x180c0c).faded(0.6));
            list.draw(&self.marks.crack, pose, EMBER.flame().faded(0.85 + 0.15 * wave(view.turns(70.0) + onset)));
            for puff in 0..if view.is_rich { 7_u8 } else { 2 } {
                let rise = (view.turns(56.0) + f32::from(puff) / 7.0 + onset).fract();
                let drift = Vec2::new(dice.between(-12.0, 12.0) + 26.0 * toward(angle).x, -62.0);
                // More light than smoke, so that the boss shows through.
                let tint = Tint::hex(0xffe0a0)
                    .light()
                    .mixed(EMBER.light(), 4.0 * rise)
                    .mixed(Tint([14, 12, 18, 90]), 3.0 * rise - 1.0);
                let pose = Pose::at(at + drift * rise).turned(dice.between(0.0, 360.0) + 90.0 * rise);
                let strength = ablaze * smooth(8.0 * rise) * (1.0 - rise);
                list.draw(&self.marks.billow, pose.scaled(size * (0.22 + 0.5 * rise)), tint.faded(strength));
            }
        }
    }

    /// It shudders while light breaks out of it, and then flies apart.
    pub fn draw_wreck(&mut self, list: &mut DrawList, view: &FieldView<'_>, Wreck { look, at, age }: Wreck) {
        let age = age + view.blend;
        let (ruin, scattered) =
            ((age / Wreck::BURST).min(1.0), ((age - Wreck::BURST) / (Wreck::TICKS - Wreck::BURST)).clamp(0.0, 1.0));
        let (mut dice, left) = (Dice::new(5), 1.0 - scattered);
        for ray in 0..13_u8 {
            let grown = smooth((ruin - f32::from(ray) / 15.0) / 0.12);
            let pose = Pose::at(at).turned(f32::from(ray) * 137.5 + age * dice.between(-0.25, 0.25));
            let length = grown * dice.between(200.0, 380.0) * (1.0 + scattered) / SHAFT_LENGTH;
            let light = Tint::hex(0xffd8a0).light().faded(0.6 * smooth(1.0 - 2.5 * scattered));
            list.draw(&self.marks.shaft, pose.stretched(length, length * dice.between(0.25, 0.6)), light);
        }
        // The workshop may have changed the content since.
        let Some(look) = look.filter(|&look| usize::from(look) < view.sim.content().looks().actors.len()) else {
            return;
        };
        let rig = self.actor(view, look);
        let pose = Pose::at(at + Vec2::new(3.0 * ruin * wave(ruin * 17.0), 0.0)).turned(12.0 * ruin * ruin);
        let acting = |tint| Acting { time: 150.0 * ruin, target: at, tint, lights: false };
        if scattered == 0.0 {
            rig.draw(list, pose, acting(Tint::hex(0xd0a090)));
            return rig.draw(list, pose, acting(Tint::hex(0xffc890).light().faded(ruin * ruin)));
        }
        let mut whole = DrawList::default();
        rig.draw(
            &mut whole,
            pose,
            acting(Tint::hex(0xffd0a0).flame().mixed(Tint::hex(0x803820), scattered).faded(smooth(2.0 * left))),
        );
        for (call, part) in whole.calls().flat_map(|call| call.sprites.iter().map(move |part| (call, part))) {
            for shard in shards(part) {
                let (from, flown) = (Vec2::from(shard.centre), 1.0 - left * left * left);
                let fling =
                    (from - at) * dice.between(0.8, 2.2) + toward(dice.between(0.0, 360.0)) * dice.between(20.0, 130.0);
                let centre = (from + fling * flown + Vec2::new(0.0, 60.0 * scattered * scattered)).into();
                let (angle, half) = (
                    shard.angle + dice.between(-400.0, 400.0) * flown,
                    shard.half.map(|half| half * (1.0 - 0.6 * scattered)),
                );
                list.sprites_on(call.page).push(Sprite { centre, angle, half, ..shard });
            }
        }
    }
}

/// The pieces that make up a sprite.
fn shards(whole: &Sprite) -> impl Iterator<Item = Sprite> {
    let ([left, top, right, bottom], count) = (whole.texels, f32::from(SHARDS));
    let pose = Pose::at(whole.centre.into()).turned(whole.angle).stretched(whole.half[0], whole.half[1]);
    (0..SHARDS * SHARDS).map(move |shard| {
        let (column, row) = (shard % SHARDS, shard / SHARDS);
        let [x, y] = [column, row].map(|place| f32::from(2 * place + 1) / count - 1.0);
        let (across, down) =
            (|at: u16| left + (right - left) * at / SHARDS, |at: u16| top + (bottom - top) * at / SHARDS);
        let texels = [across(column), down(row), across(column + 1), down(row + 1)];
        Sprite {
            centre: pose.apply(Vec2::new(x, y)).into(),
            half: whole.half.map(|half| half / count),
            texels,
            ..*whole
        }
    })
}
