//! What `benches/draw.rs` and `benches/frames.rs` measure. It is no part of the public API.

use macroquad::math::Rect;

use super::gpu::Gpu;
use super::{Canvas, Effects, Hud, Layout, Visuals, draw_game};
use crate::art::{Art, DrawList, FieldView};
use crate::content::Content;
use crate::sim::{Input, Setup, Sim, Status};
use crate::storage::profile::Quality;

/// A field of slow bullets in four looks and every colour, and the game's means of drawing them. It needs a window.
pub struct BulletDrawing {
    sim: Sim,
    art: Art,
    frame: DrawList,
    gpu: Gpu,
}

impl BulletDrawing {
    /// `count` bullets, fired in volleys of `volley` that take turns among the looks.
    pub fn new(count: usize, volley: usize) -> Self {
        let fire =
            |look| format!(r#"Fire(look: "{look}", color: "k", angle: "k", speed: 0.5, shape: [Ring(n: {volley})]),"#);
        let (volleys, turns) = (["orb", "rice", "star", "pellet"].map(fire).concat(), count / volley / 4);
        let script = format!(r#"Repeat(times: {turns}, index: "k", body: [{volleys} Wait({})])"#, 40.0 / turns as f32);
        let content = Content::parse("bench.ron", &format!("Pattern(script: [{script}])")).expect("it is valid");
        let mut sim = Sim::new(&content, &Setup { capacity: count, ..Setup::default() });
        (0..60).for_each(|_| sim.step(Input::default()));
        Self { sim, art: Art::new(2.0, false), frame: DrawList::default(), gpu: Gpu::new() }
    }

    pub fn step(&mut self) {
        self.sim.step(Input::default());
    }

    /// Each bullet's x, y and heading.
    pub fn bullets(&self) -> Vec<[f32; 3]> {
        self.sim.bullets().map(|bullet| [bullet.position.x, bullet.position.y, bullet.heading]).collect()
    }

    /// Builds a frame's instances from the pool, and returns how many draw calls they would take.
    pub fn prepare(&mut self) -> usize {
        self.frame.clear();
        self.art.draw_bullets(&mut self.frame, &FieldView { blend: 0.5, ..FieldView::of(&self.sim) });
        self.frame.calls().count()
    }

    pub fn upload(&mut self) {
        self.gpu.upload(&self.frame, &mut self.art.atlas);
    }
}

/// The campaign as the playing screen shows it, flown by a ship that sweeps, shoots and cannot be hit. It needs no window.
pub struct CampaignDrawing {
    sim: Sim,
    effects: Effects,
    canvas: Canvas,
}

impl CampaignDrawing {
    pub fn new([width, height]: [f32; 2]) -> Self {
        let sim = Sim::new(&Content::campaign(), &Setup::default());
        Self { sim, effects: Effects::new(), canvas: Canvas::new(Rect::new(0.0, 0.0, width, height), 1.0) }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.sim.status(), Status::Playing | Status::StageClear)
    }

    pub fn level(&self) -> usize {
        self.sim.level()
    }

    /// Runs a tick, and makes its sprites.
    pub fn frame(&mut self) {
        let Self { sim, effects, canvas } = self;
        sim.shield();
        sim.step(Input {
            dx: if (sim.tick() + 30) % 120 < 60 { 127 } else { -127 },
            dy: 0,
            buttons: Input::SHOOT | Input::FOCUS,
        });
        effects.observe(sim);
        let (screen, visuals) = (canvas.screen(), Visuals { quality: Some(Quality::High), ..Visuals::default() });
        canvas.begin(&visuals, f64::from(sim.tick()) / 60.0, screen, 1.0);
        draw_game(
            canvas,
            &Layout::new(screen),
            sim,
            effects,
            1.0,
            &Hud { best: 0, mode: "Normal", note: "", pacer: None, lends_spare: true },
        );
    }

    /// Bakes a slice, and says whether there was any to do.
    pub fn bake(&mut self) -> bool {
        !self.canvas.art.has_waited() && self.canvas.art.work()
    }

    /// In all of the atlas.
    pub fn pixels(&self) -> usize {
        self.canvas.art.atlas.pages.iter().map(|page| page.image.pixels.len()).sum()
    }
}
