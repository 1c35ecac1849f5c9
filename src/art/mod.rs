//! What the game looks like, with no window: the baked drawings, the sprites for a moment of a simulation, and a
//! software rasteriser for them. Nothing here can change a run.

mod baking;
mod field;
mod looks;
mod paint;
mod sprites;
#[cfg(test)]
mod tests;
pub mod vista;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use baking::check::ArtChecker;
pub use field::boss::Wreck;
#[cfg(not(target_arch = "wasm32"))]
pub use field::camera::Camera;
pub use field::glows::Remnant;
pub use field::scene::FieldView;
pub use looks::joints::Acting;
pub use paint::lettering::{Lettering, SpareFont, Type, bake_glyph, has_letter};
pub use paint::noise::Dice;
pub use paint::relief::smooth;
pub use sprites::atlas::{Atlas, Cell, Image, Picture};
pub use sprites::list::{DrawCall, DrawList, Pose, Sprite, Viewport, bearing, toward, wave};
#[cfg(test)]
pub use sprites::raster::rasterise;
pub use sprites::tint::Tint;

use crate::content::Content;
use crate::content::media::{Asset, Usage};
use crate::math::{Figure, Vec2};
use crate::sim::{ItemKind, Sim};
use baking::order::{Baked, PORTRAIT_SIDE};
use baking::slices::{self, Job};
use baking::store::Store;
use baking::studio::{Studio, built_in};
use looks::backdrop::Backdrop;
use looks::rig::Rig;
use looks::shapes::{Items, Marks, Shapes};

use paint::rock;

/// Rocks whose corners agree to this share of a unit are the same rock.
const ROCK_GRAIN: f32 = 0.5;
/// The frames over which a backdrop that came late fades in.
const FADE_FRAMES: f32 = 20.0;

/// Every drawing, baked for one density. The small shapes are baked at once, and a look when it is first shown, or
/// before that if [`Self::work`] is given the time.
///
/// A look whose file is not at hand, as in a replay, gets a stand-in.
pub struct Art {
    pub atlas: Atlas,
    pub lettering: Lettering,
    pub shapes: Shapes,
    pub marks: Marks,
    /// Whether a backdrop that is not ready is left to [`Self::work`], and not baked there and then.
    pub bakes_ahead: bool,
    items: Items,
    /// Of each bullet colour.
    tones: [Tint; 256],
    /// Pixels to a field unit.
    density: f32,
    store: Store,
    /// What looks are being baked ahead for.
    expected: Option<(Content, Lineup)>,
    rocks: BTreeMap<Vec<i32>, Cell>,
    /// The fine cut of each rock that has only a rough one so far.
    carvings: Vec<(Vec<i32>, Job<Picture>)>,
}

/// What decides which looks will soon be needed.
#[derive(PartialEq)]
struct Lineup {
    level: usize,
    ship: usize,
    /// Its serial.
    boss: Option<u64>,
}

/// A backdrop as it shows on this frame.
pub struct Scenery {
    backdrop: Rc<Backdrop>,
    /// How far it is still hidden, if it came late.
    veil: f32,
}

impl std::ops::Deref for Scenery {
    type Target = Backdrop;

    fn deref(&self) -> &Backdrop {
        &self.backdrop
    }
}

impl Scenery {
    /// A moment of its vista, if that is baked, for a picture of some width over its height.
    pub fn shoot(
        &self,
        aspect: f32,
        moment: &vista::Moment<'_>,
        mut staging: vista::Staging<'_>,
    ) -> Option<vista::Shot> {
        staging.dim = staging.dim.max(self.veil);
        Some(self.vista.as_ref()?.shoot(&self.cells, self.accent, aspect, moment, &staging))
    }

    /// Draws every layer, at a time in ticks.
    pub fn draw(&self, list: &mut DrawList, shapes: &Shapes, time: f64, flashes: bool) {
        self.backdrop.draw(list, time, flashes);
        if self.veil > 0.0 {
            let (middle, size) =
                (Vec2::new(0.0, crate::math::field::HALF_HEIGHT), Vec2::new(self.width, crate::math::field::HEIGHT));
            list.cover(&shapes.solid, middle, size * 1.1, 0.0, Backdrop::default().base.faded(self.veil));
        }
    }
}

impl Art {
    /// The tests open each file that this reads, and should one fail all the same, plain shapes stand in.
    pub fn new(density: f32, color_blind: bool) -> Self {
        let (mut atlas, studio) = (Atlas::default(), &mut Studio::new(&Default::default()));
        let shapes = Shapes::bake(&mut atlas);
        let tones = looks::bullet::palette(studio, color_blind).unwrap_or([Tint::WHITE; 256]);
        atlas.palette = atlas.adopt(Image::painted(tones.len(), 1, |color, _| tones[color]));
        let marks = Marks::bake(studio, &mut atlas, density).unwrap_or(Marks::all(shapes.solid));
        let items = Items::bake(studio, &mut atlas, density).unwrap_or(Items::all(shapes.solid));
        atlas.seal();
        Self {
            marks,
            items,
            lettering: Lettering::new(studio.parse(&built_in("lettering.ron")).unwrap_or_default()),
            bakes_ahead: false,
            shapes,
            tones,
            atlas,
            density,
            store: Store::default(),
            expected: None,
            rocks: BTreeMap::new(),
            carvings: Vec::new(),
        }
    }

    /// Frees the looks that are out of use, and the letters and rocks if they have piled up. Call it between frames.
    pub fn tidy(&mut self) {
        self.store.tidy(&mut self.atlas);
        if self.atlas.reclaim() {
            self.lettering.forget();
            self.rocks.clear();
            self.carvings.clear();
        }
    }

    /// Says whether the backdrops that are baked from now on bring their vistas.
    pub fn bake_vistas(&mut self, wanted: bool) {
        self.store.bakes_vistas = wanted;
    }

    /// Bakes a slice of what is or will soon be wanted, and says whether there was any to do.
    pub fn work(&mut self) -> bool {
        let Some((key, carving)) = self.carvings.last_mut() else { return self.store.work(&mut self.atlas) };
        if let Some(picture) = slices::advance(carving.as_mut()) {
            self.rocks.insert(std::mem::take(key), self.atlas.lend(&picture));
            self.carvings.pop();
        }
        true
    }

    /// Whether this frame has already spent time on baking, because a look was not ready.
    pub fn has_waited(&self) -> bool {
        self.store.has_waited
    }

    /// Whether this frame went without a look that is still being baked.
    pub fn is_behind(&self) -> bool {
        self.store.is_behind()
    }

    /// Has the looks of a run's level baked ahead, and then those of the next.
    fn look_ahead(&mut self, sim: &Sim) {
        let (content, level, ship) = (sim.content(), sim.level(), sim.setup().ship);
        let lineup = Lineup { level, ship, boss: sim.boss().map(|boss| boss.serial) };
        if !self.bakes_ahead || self.expected.as_ref().is_some_and(|(known, at)| known.is(content) && *at == lineup) {
            return;
        }
        let media = content.media();
        let guns = sim.ship().guns.iter().chain(&sim.ship().focused_guns);
        let shots = guns.map(|gun| (Usage::Shot, media.shot(level, gun.look)));
        let plain = [(Usage::Bullet, media.asset(Usage::Bullet, 0).clone())];
        let levels = media.levels.iter().skip(level).take(if sim.setup().one_level { 1 } else { 2 });
        let uses = levels.flat_map(|level| level.uses.iter().cloned());
        let uses = uses.filter(|(usage, _)| matches!(usage, Usage::Bullet | Usage::Actor | Usage::Backdrop));
        let ships = Self::ship_looks(sim).map(|look| (Usage::Ship, look));
        let looks =
            ships.into_iter().chain(shots).chain(plain).chain(uses).map(|(usage, look)| (usage, look, self.density));
        let view = FieldView::of(sim);
        let faces = view.boss_portrait().into_iter().chain([view.bomb_portrait()]);
        let faces = faces.map(|look| (Usage::Portrait, look, cut_in_density(self.density)));
        let speakers = media.levels[level]
            .uses
            .iter()
            .filter(|(usage, _)| *usage == Usage::Portrait)
            .map(|(_, look)| look.clone());
        let speakers = speakers.chain(view.boss_portrait()).chain([view.pilot_portrait()]);
        let speakers = speakers.map(|look| (Usage::Portrait, look, face_density(self.density)));
        self.store.expect(content, looks.chain(faces).chain(speakers));
        self.expected = Some((content.clone(), lineup));
    }

    fn show(&mut self, content: &Content, usage: Usage, look: &Asset, density: f32) -> Option<Baked> {
        self.store.show(&mut self.atlas, content, (usage, look, density), true).map(|(baked, _)| baked)
    }

    pub fn backdrop(&mut self, content: &Content, look: &Asset) -> Scenery {
        match self.store.show(&mut self.atlas, content, (Usage::Backdrop, look, self.density), !self.bakes_ahead) {
            Some((Baked::Backdrop(backdrop), age)) => {
                Scenery { backdrop, veil: 1.0 - smooth(age as f32 / FADE_FRAMES) }
            }
            _ => Scenery { backdrop: Rc::default(), veil: 1.0 },
        }
    }

    fn rig(&mut self, content: &Content, usage: Usage, look: &Asset, density: f32) -> Rc<Rig> {
        if let Some(Baked::Rig(rig)) = self.show(content, usage, look, density) { rig } else { Rc::default() }
    }

    /// A ship's look, fit to show at `density` pixels to a unit.
    pub fn ship(&mut self, content: &Content, look: &Asset, density: f32) -> Rc<Rig> {
        self.rig(content, Usage::Ship, look, rounded(density))
    }

    /// Draws any look as large as fits in a rectangle of some middle and size.
    pub fn draw_portrait(
        &mut self,
        list: &mut DrawList,
        content: &Content,
        look: &Asset,
        [middle, size]: [Vec2; 2],
        acting: Acting,
    ) {
        let density = self.portrait_density(list, size);
        self.rig(content, Usage::Portrait, look, density).draw_fitted(list, [middle, size], acting);
    }

    /// The same, but it holds no frame up: it fades in once it is baked.
    pub fn fade_in_portrait(
        &mut self,
        list: &mut DrawList,
        content: &Content,
        look: &Asset,
        room: [Vec2; 2],
        acting: Acting,
    ) {
        let portrait = (Usage::Portrait, look, self.portrait_density(list, room[1]));
        if let Some((Baked::Rig(rig), age)) = self.store.show(&mut self.atlas, content, portrait, !self.bakes_ahead) {
            rig.draw_fitted(list, room, Acting { tint: acting.tint.faded(smooth(age as f32 / FADE_FRAMES)), ..acting });
        }
    }

    fn portrait_density(&self, list: &DrawList, size: Vec2) -> f32 {
        rounded(size.x.max(size.y) * list.viewport.scale * self.lettering.pixel_ratio / PORTRAIT_SIDE)
    }

    /// Draws a look at the one grain that is baked ahead for a boss's card and for dialogue. It never holds a frame up.
    pub fn draw_face(&mut self, list: &mut DrawList, content: &Content, look: &Asset, room: [Vec2; 2], acting: Acting) {
        let face = (Usage::Portrait, look, face_density(self.density));
        if let Some((Baked::Rig(rig), _)) = self.store.show(&mut self.atlas, content, face, !self.bakes_ahead) {
            rig.draw_fitted(list, room, acting);
        }
    }

    /// Draws a look in a square of some middle and side, at the one grain that is baked ahead for cut-ins.
    pub fn draw_cut_in(
        &mut self,
        list: &mut DrawList,
        content: &Content,
        look: &Asset,
        (middle, side): (Vec2, f32),
        acting: Acting,
    ) {
        let rig = self.rig(content, Usage::Portrait, look, cut_in_density(self.density));
        rig.draw_fitted(list, [middle, Vec2::new(side, side)], acting);
    }

    pub fn item(&self, kind: ItemKind) -> Cell {
        match kind {
            ItemKind::Power => self.items.power,
            ItemKind::BigPower => self.items.big_power,
            ItemKind::Point => self.items.point,
            ItemKind::Spark => self.items.spark,
            ItemKind::Bomb => self.items.bomb,
            ItemKind::Life => self.items.life,
        }
    }

    /// The rock that fills a figure, and its pose. It is cut with its first edge level, so turning needs no new one.
    /// The more of them there are on the field, the more coarsely each is cut.
    fn rock(&mut self, figure: &Figure, rocks: usize) -> (Cell, Pose) {
        let (mut corners, mut radius) = rock::skeleton(figure);
        // Round ones are cut in steps of size, so that one which grows is not cut again on every tick.
        let mut scale = 1.0;
        if corners.len() == 1 && radius > 1.0 {
            let step = libm::exp2f((4.0 * libm::log2f(radius)).ceil() / 4.0);
            (radius, scale) = (step, radius / step);
        }
        let origin = corners.first().copied().unwrap_or(Vec2::ZERO);
        let angle = corners.get(1).map_or(0.0, |&second| bearing(second - origin));
        corners.iter_mut().for_each(|corner| *corner = (*corner - origin).rotated(toward(-angle)));
        let measures = corners.iter().flat_map(|corner| [corner.x, corner.y]).chain([radius]);
        // The odd offset keeps round measures away from where rounding flips.
        let key: Vec<_> = measures.map(|measure| (measure / ROCK_GRAIN + 0.37).floor() as i32).collect();
        let cell = self.rocks.entry(key).or_insert_with_key(|key| {
            let (carve, fine) =
                (|pixels| rock::carve(corners.clone(), radius, self.density, pixels), rock::share_of(rocks));
            let picture = slices::finish(carve(if self.bakes_ahead { fine.min(rock::SLICE_PIXELS) } else { fine }));
            if self.bakes_ahead && fine > rock::SLICE_PIXELS && picture.density < self.density {
                self.carvings.push((key.clone(), Box::pin(carve(fine))));
            }
            self.atlas.lend(&picture)
        });
        (*cell, Pose::at(origin).turned(angle).scaled(scale))
    }
}

/// A cut-in is larger than a portrait, but passes too quickly to need the finest grain.
fn cut_in_density(density: f32) -> f32 {
    2.1 * density.min(2.0)
}

fn face_density(density: f32) -> f32 {
    1.25 * density
}

/// The default of a scale that a RON file leaves out.
fn one() -> f32 {
    1.0
}

/// The next of a few densities, so that resizing a window bakes few copies.
fn rounded(density: f32) -> f32 {
    let mut step = 0.25;
    while step < density && step < 16.0 {
        step *= std::f32::consts::SQRT_2;
    }
    step
}
