//! Attract mode: the pilot flies one stretch of the open game after another, in silence.

use macroquad::math::Rect;

use crate::content::Content;
use crate::math::mix;
use crate::pilot::{Orders, Pilot};
use crate::platform::clock::Clock;
use crate::platform::host;
use crate::sim::{Setup, Sim, Status, Stock, TICKS_PER_SECOND};
use crate::ui::context::Context;
use crate::ui::draw::{Canvas, Effects, draw_wordless_field, theme};

const SCENE: u32 = 22 * TICKS_PER_SECOND;
const FADE: u32 = TICKS_PER_SECOND / 2;
/// The pilot rests while its route reaches this many ticks ahead, and otherwise thinks this many slices a frame.
const LEAD: usize = 60;
const SLICES: u32 = 8;
/// Later stages are left as a surprise.
const STAGES_SHOWN: usize = 4;

pub struct Attract {
    sim: Sim,
    pilot: Pilot,
    effects: Effects,
    clock: Clock,
}

impl Attract {
    pub fn new(cx: &Context) -> Self {
        let sim = Sim::new(cx.game.content(), &random_start(cx.game.content(), host::random_seed()));
        Self { pilot: Pilot::new(&sim, Orders::show(&sim)), sim, effects: Effects::new(), clock: Clock::default() }
    }

    pub fn update(&mut self, cx: &Context) {
        if self.pilot.route().len() < self.sim.tick() as usize + LEAD {
            self.pilot.think(SLICES);
        }
        for _ in 0..self.clock.ticks(cx.seconds, 1.0) {
            let Some(&input) = self.pilot.route().get(self.sim.tick() as usize) else { break };
            self.sim.step(input);
            self.effects.observe(&self.sim);
        }
        let route_ended = self.pilot.verdict().is_some() && self.sim.tick() as usize >= self.pilot.route().len();
        if route_ended || self.sim.tick() >= SCENE || self.sim.status() != Status::Playing {
            *self = Self::new(cx);
        }
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn draw(&self, canvas: &mut Canvas, field: Rect) {
        // It is still wholly dark, and baking its looks would keep the title's first frame waiting.
        if self.sim.tick() > 0 {
            draw_wordless_field(canvas, field, &self.sim, &self.effects, self.clock.blend());
        }
        let from_an_end = self.sim.tick().min(SCENE.saturating_sub(self.sim.tick()));
        if from_an_end < FADE {
            canvas.cover(field, theme::faded(theme::INK, 1.0 - from_an_end as f32 / FADE as f32));
        }
    }
}

fn random_start(campaign: &Content, seed: u64) -> Setup {
    let pick = |salt: u64, count: usize| (mix(mix(seed) ^ salt) % count.max(1) as u64) as usize;
    let level = pick(0, campaign.levels().len().min(STAGES_SHOWN));
    let marks = campaign.levels()[level].marks.len();
    Setup {
        seed,
        level,
        mark: (marks > 0).then(|| pick(1, marks)),
        ship: pick(2, campaign.ships().len()),
        stock: Some(Stock { lives: 2, bombs: 0, power: 200 }),
        ..Setup::default()
    }
}
