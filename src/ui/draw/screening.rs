//! Frames of the real renderer, outside the game's loop: for tests, benchmarks and screenshots. It needs a window.

use std::path::Path;

use macroquad::miniquad::gl::glFinish;
use macroquad::prelude::{Color, Conf, Image, Rect, get_screen_data, screen_height, screen_width, vec2};

use super::depth::Shaders;
use super::gpu::with_backend;
use super::vista::programs;
use super::{Canvas, Effects, Hud, Layout, Visuals, draw_field, draw_game, pictures, scenery};
use crate::art::FieldView;
use crate::art::vista::Vista;
use crate::content::Content;
use crate::math::{Vec2, field};
use crate::sim::{Input, Setup, Sim, Status, Stock};
use crate::storage::authored;
use crate::storage::profile::Quality;

/// The time on the interface's clock, which stands still.
const SECONDS: f64 = 20.0;

/// A stage, flown by a ship that shoots, weaves, and has lives to spare.
pub struct Flight {
    pub sim: Sim,
    effects: Effects,
}

impl Flight {
    /// `stage` counts from 0.
    pub fn new(stage: usize) -> Self {
        Self::of(&Content::campaign(), stage)
    }

    /// The same, in the ship of some place among the game's.
    pub fn in_ship(stage: usize, ship: usize) -> Self {
        let Self { sim, .. } = Self::new(stage);
        Self::with(Sim::new(sim.content(), &Setup { ship, ..sim.setup().clone() }))
    }

    /// The first stage of a file or a game.
    pub fn open(path: &Path) -> Self {
        Self::of(&authored::load(path).expect("content that compiles"), 0)
    }

    pub fn of(content: &Content, level: usize) -> Self {
        let stock = Some(Stock { lives: 99, bombs: 3, power: 400 });
        Self::with(Sim::new(content, &Setup { level, stock, ..Setup::default() }))
    }

    pub fn with(sim: Sim) -> Self {
        Self { sim, effects: Effects::new() }
    }

    /// How many stages there are.
    pub fn stages() -> usize {
        Content::campaign().levels().len()
    }

    /// Runs some ticks, and asks for a bomb on the first if it `bombs`.
    pub fn fly(&mut self, ticks: u32, bombs: bool) {
        for tick in 0..ticks {
            let dx = if (self.sim.tick() + 90) % 360 < 180 { 25 } else { -25 };
            let buttons =
                Input::SHOOT | Input::CONTINUE | Input::SKIP | if bombs && tick == 0 { Input::BOMB } else { 0 };
            self.step(Input { dx, dy: 0, buttons });
        }
    }

    pub fn step(&mut self, input: Input) {
        self.sim.step(input);
        self.effects.observe(&self.sim);
    }

    /// Starts again at a checkpoint or an attack, as Practice would, at half power, if the place is one.
    pub fn start_at(&mut self, place: &str) {
        let mark = self.sim.present_level().marks.iter().position(|mark| mark.id == place);
        if mark.is_some() {
            let stock = Some(Stock { lives: 4, bombs: 3, power: 200 });
            *self = Self::with(Sim::new(self.sim.content(), &Setup { mark, stock, ..self.sim.setup().clone() }));
        }
    }

    /// Flies to a checkpoint's id, a boss's name, an attack's id, `start` or `clear`, and says whether it got there.
    pub fn fly_to(&mut self, place: &str) -> bool {
        let is_there = |sim: &Sim| {
            let attack = sim.boss().and_then(|boss| boss.attack_id);
            place == "start" || attack == Some(place) || sim.cues().any(|(cue, _)| cue == place)
        };
        while !is_there(&self.sim) && matches!(self.sim.status(), Status::Playing | Status::GameOver) {
            self.fly(1, false);
        }
        is_there(&self.sim)
    }

    /// The cues that it has passed.
    pub fn cues(&self) -> Vec<String> {
        self.sim.cues().map(|(cue, _)| cue.into()).collect()
    }
}

pub struct Screening {
    canvas: Canvas,
    pub visuals: Visuals,
}

impl Screening {
    /// Opens a window of some size, and closes it when `work` ends.
    pub fn open([width, height]: [i32; 2], work: impl Future<Output = ()> + 'static) {
        let conf =
            Conf { window_title: "Squall".into(), window_width: width, window_height: height, ..Conf::default() };
        macroquad::Window::from_config(conf, work);
    }

    /// At the quality of a name in lower case.
    pub fn new(quality: &str) -> Option<Self> {
        let visuals = Visuals { quality: Some(Quality::named(quality)?), ..Visuals::default() };
        Some(Self { canvas: Canvas::new(screen(), 1.0), visuals })
    }

    /// Draws the playing screen, or the title's scene if there is no flight, and waits for the driver to finish.
    pub fn show(&mut self, flight: Option<&Flight>) {
        let hud = Hud { best: 0, mode: "Normal", note: "", pacer: None, lends_spare: true };
        self.frame(&|canvas| match flight {
            Some(Flight { sim, effects }) => {
                canvas.set_game(sim.content());
                draw_game(canvas, &Layout::new(screen()), sim, effects, 1.0, &hud);
            }
            None => {
                canvas.set_game(&Content::campaign());
                pictures::title_backdrop(canvas);
            }
        });
    }

    /// Fills the window with the field alone.
    pub fn show_field(&mut self, Flight { sim, effects }: &Flight) {
        self.frame(&|canvas| draw_field(canvas, screen(), sim, effects, 1.0));
    }

    /// Draws only the scenery, in the bottom left corner, at a share of the window's size.
    pub fn show_scenery(&mut self, sim: &Sim, share: f32) {
        let view = FieldView { flashes: self.visuals.flashes, ..FieldView::of(sim) };
        self.frame(&|canvas| _ = scenery::draw(canvas, corner(share), &view, Vec2::ZERO));
    }

    /// Draws the field in the bottom left corner, at a share of the window's size.
    pub fn show_corner(&mut self, Flight { sim, effects }: &Flight, share: f32) {
        self.frame(&|canvas| draw_field(canvas, corner(share), sim, effects, 1.0));
    }

    /// Draws only the bullets and the hitbox, on a plain grey from 0 to 1.
    pub fn show_bullets(&mut self, sim: &Sim, grey: f32) {
        self.frame(&|canvas| {
            canvas.fill(screen(), Color::new(grey, grey, grey, 1.0));
            canvas.within(screen(), vec2(screen().center().x, 0.0), screen().h / field::HEIGHT, |canvas| {
                canvas.art.draw_bullets(&mut canvas.frame, &FieldView::of(sim));
                canvas.art.draw_hitbox(&mut canvas.frame, &FieldView::of(sim));
            });
        });
    }

    /// Does what one of the game's first frames does toward its shaders, and says whether there was any to do.
    pub fn compile_a_shader(&mut self) -> bool {
        self.canvas.begin(&self.visuals, SECONDS, screen(), 1.0);
        let is_wanted = self.canvas.quality() != Quality::Low && self.canvas.depth.shaders == Shaders::Compiling;
        self.finish();
        is_wanted
    }

    /// Asks for a flight's backdrop as the game does, without waiting for it.
    pub fn expect(&mut self, Flight { sim, .. }: &Flight) {
        self.canvas.begin(&self.visuals, SECONDS, screen(), 1.0);
        self.canvas.art.backdrop(sim.content(), FieldView::of(sim).backdrop());
    }

    /// Bakes the least that a frame can of what is expected, and says whether there was any to do.
    pub fn bake_a_slice(&mut self) -> bool {
        self.canvas.art.work()
    }

    fn frame(&mut self, draw: &dyn Fn(&mut Canvas)) {
        while self.canvas.depth.shaders == Shaders::Compiling
            && self.visuals.quality != Some(Quality::Low)
            && self.compile_a_shader()
        {}
        self.canvas.begin(&self.visuals, SECONDS, screen(), 1.0);
        self.canvas.art.bakes_ahead = false;
        draw(&mut self.canvas);
        self.finish();
    }

    #[allow(unsafe_code)]
    fn finish(&mut self) {
        self.canvas.finish();
        // SAFETY: it takes nothing, and this is the thread of the window's context.
        unsafe { glFinish() };
    }

    /// The cues of the views of a flight's backdrop, and the names of its attacks' backgrounds.
    pub fn names(&mut self, flight: &Flight) -> [Vec<String>; 2] {
        self.show_field(flight);
        let backdrop = self.canvas.art.backdrop(flight.sim.content(), FieldView::of(&flight.sim).backdrop());
        let names = backdrop.vista.as_ref().map(Vista::names).unwrap_or_default();
        names.map(|names| names.into_iter().map(String::from).collect())
    }

    /// Gives the driver a shader for the sea that cannot compile, if that is still to come.
    pub fn spoil_a_shader(&mut self) {
        self.canvas.depth.source = |kind| if kind.name == "Sea" { "no shader at all" } else { programs::source(kind) };
    }

    /// What went wrong with the shaders, if anything has.
    pub fn trouble(&mut self) -> Option<String> {
        self.canvas.take_trouble()
    }

    /// The last frame, with its bottom row first.
    pub fn picture(&self) -> Image {
        let picture = get_screen_data();
        // That binds a texture behind miniquad's back, which forgets its bindings only when a frame ends.
        with_backend(|gl| gl.commit_frame());
        picture
    }
}

fn screen() -> Rect {
    Rect::new(0.0, 0.0, screen_width(), screen_height())
}

fn corner(share: f32) -> Rect {
    Rect::new(0.0, screen_height() * (1.0 - share), screen_width() * share, screen_height() * share)
}
