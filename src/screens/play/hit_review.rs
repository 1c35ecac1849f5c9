//! What hit the player and the way it came, found by playing the last few seconds again.

use crate::content::Color;
use crate::math::{Vec2, field};
use crate::run::Run;
use crate::sim::{BulletView, Form, HIT_RADIUS, Sim, TICKS_PER_SECOND};
use crate::translation::{tr, translated_in};
use crate::ui::context::Context;
use crate::ui::draw::{Canvas, Effects, Hud, draw_game, theme, to_screen};
use crate::ui::wording::{capitalised, difficulty_name};

const LONGEST_PATH: u32 = 10 * TICKS_PER_SECOND;
/// The path has a bead this many ticks apart, so that its speed shows.
const BEAD: usize = 15;
/// A longer move in one tick is a wrap round the field's edge, and is not drawn.
const LONGEST_MOVE: f32 = field::HALF_WIDTH;

pub struct HitReview {
    /// The tick before the hit, when the bullet was still there.
    scene: Sim,
    path: Vec<Vec2>,
    pub description: String,
}

impl HitReview {
    /// Traces the hit on tick `hit`, and leaves the run where it was.
    pub fn trace(run: &mut Run, hit: u32) -> Self {
        let (now, serial) = (run.sim().tick(), run.sim().culprit().map(|culprit| culprit.serial));
        let mut path = Vec::new();
        run.seek(hit.saturating_sub(LONGEST_PATH));
        while run.sim().tick() + 1 < hit && run.advance() {
            let bullets = run.sim().bullets().map(|bullet| (bullet.serial, bullet.position));
            let mut things = bullets.chain(run.sim().actors().map(|actor| (actor.serial, actor.position)));
            path.extend(things.find(|&(other, _)| Some(other) == serial).map(|(_, position)| position));
        }
        let scene = run.sim().clone();
        run.seek(now);
        Self { description: describe(&scene, serial), scene, path }
    }

    pub fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (unit, layout) = (cx.unit(), cx.layout());
        let hud = Hud {
            best: 0,
            mode: difficulty_name(self.scene.setup().difficulty.name()),
            note: tr!("Practice"),
            pacer: None,
            lends_spare: false,
        };
        draw_game(canvas, &layout, &self.scene, &Effects::new(), 1.0, &hud);
        canvas.fill(layout.field, theme::faded(theme::INK, 0.3));
        canvas.clip(Some(layout.field));
        let place = |point| to_screen(layout.field, point);
        for (width, color) in [(5.0, theme::INK), (2.0, theme::GOLD)] {
            for pair in self.path.windows(2).filter(|pair| pair[0].distance(pair[1]) < LONGEST_MOVE) {
                canvas.line(place(pair[0]), place(pair[1]), width * unit, color);
            }
        }
        for &point in self.path.iter().rev().step_by(BEAD).skip(1) {
            canvas.disc(place(point), 3.5 * unit, theme::GOLD);
        }
        if let Some(&end) = self.path.last() {
            canvas.ring(place(end), 20.0 * unit, 6.0 * unit, theme::INK);
            canvas.ring(place(end), 20.0 * unit, 3.0 * unit, theme::GOLD);
        }
        let (ship, scale) = (place(self.scene.player().position), layout.field.w / field::WIDTH);
        canvas.disc(ship, HIT_RADIUS * scale + 2.0 * unit, theme::DANGER);
        canvas.disc(ship, HIT_RADIUS * scale, theme::TEXT);
        canvas.clip(None);
    }
}

fn describe(scene: &Sim, serial: Option<u64>) -> String {
    let looks = scene.content().looks();
    let bullet = |bullet: BulletView<'_>| {
        let thing = match bullet.form {
            Form::Sprite | Form::Hull(_) => translated_in("bullet", &looks.bullets[usize::from(bullet.look)].0),
            Form::Beam { .. } => tr!(in "bullet", "beam"),
            Form::Segment(_) | Form::Trail(_) => tr!(in "bullet", "laser"),
        };
        let seconds = bullet.age as f32 / TICKS_PER_SECOND as f32;
        let colour = translated_in("colour", Color::NAMES[bullet.color.nearest()]);
        capitalised(&tr!("{colour} {thing}, fired {seconds} s ago", colour, thing, seconds = format!("{seconds:.1}")))
    };
    let actor = || {
        let look = scene.actors().find(|actor| Some(actor.serial) == serial)?.look?;
        Some(tr!("You flew into the {enemy}", enemy = looks.actors[usize::from(look)].0))
    };
    let described = scene.bullets().find(|bullet| Some(bullet.serial) == serial).map(bullet).or_else(actor);
    described.unwrap_or_else(|| tr!("It was fired on that very tick").into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::sim::{Input, Setup};

    #[test]
    fn the_path_is_that_of_the_bullet_that_hit_and_the_run_is_left_as_it_was() {
        let text = r#"Pattern(script: [
            Fire(at: (10, 204), angle: 90, speed: 3),
            Fire(at: (-120, 384), angle: 0, speed: 2, look: "rice", color: "green"),
        ])"#;
        let mut run = Run::new(&Content::parse("two.ron", text).unwrap(), &Setup::default());
        (0..70).for_each(|_| run.step(Input::default()));
        let (hit, checksum) = (run.sim().summary().first_hit.unwrap(), run.sim().checksum());

        let culprit = HitReview::trace(&mut run, hit);
        assert_eq!(culprit.description, "Green rice, fired 0.9 s ago");
        let expected: Vec<_> = (1..hit).map(|tick| Vec2::new(-120.0 + 2.0 * tick as f32, 384.0)).collect();
        assert_eq!((culprit.path, run.sim().checksum()), (expected, checksum));
    }
}
