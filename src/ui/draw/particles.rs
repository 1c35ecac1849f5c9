//! Sparks, smoke and shock waves. All are translucent, and none has the dark edge that marks a bullet.

use crate::art::{Art, Dice, DrawList, FieldView, Pose, Tint, bearing, smooth, toward};
use crate::math::Vec2;

/// Past this many, new particles are left out.
const MOST: usize = 1200;
/// What fire cools through, after its own tint.
const EMBERS: Tint = Tint([230, 84, 18, 80]);
const SOOT: Tint = Tint([20, 16, 22, 100]);

#[derive(Clone, Copy)]
pub enum Kind {
    /// A sudden light, which the option for flashes puts out.
    Glow,
    /// A star of light, likewise.
    Flare,
    /// It cools to smoke.
    Fire,
    Smoke,
    /// Lightning, from where it starts to as far as it would travel.
    Bolt,
    Gust,
    Seal,
    Streak,
    Glint,
    Hoop,
    Shock,
    Scrap,
    Ray,
}

/// A recipe for particles that leave a point in all directions.
#[derive(Clone, Copy)]
pub struct Spray {
    pub kind: Kind,
    pub count: u8,
    /// The farthest that one travels, slowing as it goes. A negative reach falls inward from that far.
    pub reach: f32,
    /// The scale at birth and at death.
    pub size: (f32, f32),
    /// The longest that one lives, in ticks.
    pub life: f32,
    pub tint: Tint,
}

#[derive(Clone)]
struct Particle {
    spray: Spray,
    from: Vec2,
    travel: Vec2,
    scale: f32,
    life: f32,
    age: f32,
    /// Its place in its spray.
    rank: u8,
    turn: f32,
}

#[derive(Clone, Default)]
pub struct Particles {
    live: Vec<Particle>,
    dice: Dice,
}

impl Particles {
    /// Starts some sprays at a point, all magnified by `scale`.
    pub fn emit(&mut self, sprays: &[Spray], from: Vec2, scale: f32) {
        for &spray in sprays {
            for rank in (0..spray.count).take(MOST - self.live.len()) {
                let least = if matches!(spray.kind, Kind::Fire) { 0.15 } else { 0.45 };
                let chance = if spray.count > 1 { self.dice.between(least, 1.0) } else { 1.0 };
                let turn = self.dice.between(0.0, 360.0);
                let travel = toward(self.dice.between(0.0, 360.0)) * (spray.reach * scale * chance);
                let life = spray.life * (0.5 + 0.5 * chance);
                self.live.push(Particle { spray, from, travel, scale, life, age: 0.0, rank, turn });
            }
        }
    }

    /// A random point within `reach` of another.
    pub fn near(&mut self, point: Vec2, reach: f32) -> Vec2 {
        point + toward(self.dice.between(0.0, 360.0)) * self.dice.between(0.0, reach)
    }

    pub fn step(&mut self) {
        self.live.retain_mut(|particle| {
            particle.age += 1.0;
            particle.age < particle.life
        });
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.live.len()
    }

    pub fn draw(&self, art: &Art, frame: &mut DrawList, view: &FieldView<'_>) {
        let marks = &art.marks;
        for &Particle { spray, from, travel, scale, life, age, rank, turn } in &self.live {
            let is_left_out = match spray.kind {
                Kind::Glow | Kind::Flare => !view.flashes,
                Kind::Smoke | Kind::Gust => !view.is_rich,
                Kind::Fire | Kind::Ray | Kind::Bolt => !view.is_rich && rank % 3 != 0,
                _ => false,
            };
            if is_left_out {
                continue;
            }
            let left = 1.0 - ((age + view.blend) / life).min(1.0);
            let gone = 1.0 - left * left * left;
            let (along, strength) = if spray.reach < 0.0 { (left, 1.0 - left) } else { (gone, left) };
            let size = (spray.size.0 + (spray.size.1 - spray.size.0) * gone) * scale;
            let (mut pose, mut tint) = (Pose::at(from + travel * along).scaled(size), spray.tint.faded(strength));
            let (cell, angle) = match spray.kind {
                Kind::Glow => (&marks.glow, 0.0),
                Kind::Flare => (&marks.flare, 0.0),
                Kind::Fire => {
                    // Each cools at its own pace, so that a blast has hot lobes among its smoke.
                    let cooled = (1.0 - left) * (1.2 + turn / 110.0) + if view.flashes { 0.0 } else { 0.5 };
                    tint = spray.tint.mixed(EMBERS, cooled).mixed(SOOT, cooled - 1.0).faded(smooth(1.7 * left));
                    (&marks.billow, turn + 40.0 * gone)
                }
                Kind::Smoke => (&marks.puff, turn + 50.0 * gone),
                Kind::Bolt => {
                    art.draw_bolt(frame, [from + travel * 0.12, from + travel], turn as u32, size, tint);
                    continue;
                }
                Kind::Gust => {
                    pose = pose.scaled(0.5 + turn / 720.0);
                    (&marks.gust, bearing(travel) + 170.0 * gone)
                }
                Kind::Seal => (&marks.seal, 50.0 * gone),
                Kind::Streak => {
                    // Sparks are long while they are fast, and never so thick as to pass for bullets.
                    pose = pose.stretched(0.6 + 1.4 * left, (1.3 / size).min(1.0));
                    (&marks.streak, bearing(travel))
                }
                Kind::Glint => (&marks.glint, 0.0),
                Kind::Hoop => (&marks.hoop, 0.0),
                Kind::Shock => (&marks.shock, 0.0),
                Kind::Scrap => (&marks.scrap, turn + 600.0 * gone),
                Kind::Ray => {
                    pose = pose.stretched(1.0, 0.5);
                    (&marks.shaft, bearing(travel) + 12.0 * gone)
                }
            };
            frame.draw(cell, pose.turned(angle), tint);
        }
    }
}
