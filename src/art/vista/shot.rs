//! One moment of a vista, as the numbers and textures that its shaders take.
//!
//! The world's x runs to the right, its y up from the sea, and its z the way that the camera flies.

use super::dials::{Value, shares};
use super::journey::{Moment, Progress};
use super::kinds::{Kind, LAND_BASE, LAND_HEIGHT, LAND_REACH, LAND_WIDTH, PATTERN_RING, PATTERN_UNDER, view};
use super::{Layer, Vista};
use crate::art::paint::relief::river;
use crate::art::{Cell, Dice, Tint, smooth, toward, wave};
use crate::math::{Vec2, field};

/// Lightning strikes at most once in this many ticks, and is gone by the next.
const STRIKE_TICKS: f64 = 50.0;
/// Shaders count in single precision, so their clock starts again after so many ticks, which is over half an hour.
const LONGEST_TIME: f64 = 131_072.0;

/// What every shader is told, before the dials of the view.
pub const SHOT_FIELDS: [(&str, usize); 15] = [
    ("eye", 3),
    ("right", 3),
    ("up", 3),
    ("ahead", 3),
    // The scales from a ray's slopes to the picture, the picture's width over its height, and the time.
    ("frame", 4),
    ("sunward", 3),
    // Where lightning is, and how bright.
    ("strike", 4),
    // A random number for it.
    ("forks", 1),
    // A boss's place in the picture, the strength of its light, and how far it bends the air.
    ("boss", 4),
    // How far an attack's background has spread, how strong it is, and how far the shock of its end has run.
    ("attack", 3),
    ("ship", 3),
    ("accent", 4),
    // The first land's width and length, height and base.
    ("ground", 4),
    // How far to each side, and from the camera, it is sure to hide what is behind it.
    ("solid", 2),
    // The jolt, and what is left of the brightness.
    ("finish", 3),
];

/// What one shader is told, before the dials of its layer.
pub const PASS_FIELDS: [(&str, usize); 2] = [
    // The columns and rows of its mesh, the steepest slope of its map or else whether it spreads from a boss, and whether
    // it has a texture.
    ("mesh", 4),
    // Its map's width and length, and those of a texel.
    ("map", 4),
];

/// What a run adds to its scenery. Places are on the field.
#[derive(Default)]
pub struct Staging<'a> {
    /// With how far it is present, from 0 to 1.
    pub boss: Option<(Vec2, f32)>,
    pub ship: Option<Vec2>,
    pub attack: Option<Attack<'a>>,
    pub jolt: Vec2,
    pub dim: f32,
}

pub struct Attack<'a> {
    /// What its background may go by, the closest first.
    pub names: [&'a str; 2],
    /// Each from 0 to 1.
    pub spread: f32,
    pub strength: f32,
    pub shock: f32,
}

pub struct Pass {
    pub kind: &'static Kind,
    /// Those of [`PASS_FIELDS`], and then its dials.
    pub values: Vec<Value>,
    /// The pages of its own texture, the ground's heights, its ramp, the two grains, and the billows.
    pub pages: [usize; 6],
}

impl Pass {
    /// Whether it hides all that is beneath, which then need not be drawn.
    fn is_opaque(&self) -> bool {
        let dials = &self.values[PASS_FIELDS.len()..];
        self.kind.is_pattern()
            && dials[0][0] * dials[PATTERN_UNDER][3] >= 1.0
            && dials[PATTERN_RING] == self.kind.dials[PATTERN_RING].default
    }
}

pub struct Shot {
    /// Those of [`SHOT_FIELDS`], and then the view's dials.
    pub values: Vec<Value>,
    /// Back to front.
    pub passes: Vec<Pass>,
    /// The page of a grain, for the lens.
    pub grain: usize,
    /// What lies beneath the passes. With none, the flat layers show through.
    pub base: Option<Value>,
}

impl Vista {
    /// `aspect` is the picture's width over its height.
    pub fn shoot(&self, cells: &[Cell], accent: Tint, aspect: f32, moment: &Moment<'_>, staging: &Staging<'_>) -> Shot {
        let progress = self.progress(moment);
        let mut dials = progress.blend(&self.views);
        dials[view::HAZE][0] = dials[view::HAZE][0].max(progress.haze);
        let land = self.layers.iter().find(|layer| layer.kind.name == "Land");
        let mut values = camera(&dials, &progress, land, aspect, moment);
        values.extend(self.lightning(&dials, values[0], moment));

        let pictured = |at: Vec2| [at.x / field::HALF_WIDTH, 1.0 - at.y / field::HALF_HEIGHT];
        let moves = f32::from(moment.moves);
        let ([x, y], presence) = staging.boss.map_or(([0.0; 2], 0.0), |(at, presence)| (pictured(at), presence));
        values.push([x, y, presence, presence * moves]);
        let attack = staging.attack.as_ref();
        values.push(attack.map_or([0.0; 4], |attack| [attack.spread, attack.strength, attack.shock * moves, 0.0]));
        values.push(staging.ship.map(pictured).map_or([0.0; 4], |[x, y]| [x, y, 1.0, 0.0]));
        values.push(shares(accent));
        values.extend(land.and_then(|land| ground(land, &progress)).unwrap_or([[1.0, 1.0, 0.0, -1e4], [0.0; 4]]));
        values.push([staging.jolt.x / field::WIDTH, -staging.jolt.y / field::HEIGHT, 1.0 - staging.dim, 0.0]);
        let base = self.has_scenery().then_some(dials[view::FOG]);
        values.extend(dials);

        let names = attack
            .filter(|attack| attack.strength > 0.0)
            .into_iter()
            .flat_map(|attack| attack.names.into_iter().chain([super::OTHERWISE]));
        let background = names.filter_map(|name| self.attacks.iter().find(|(known, _)| known == name)).next();
        let [rough, puffs] = self.grains.map(|grain| cells[grain].page);
        let page = |texture: Option<usize>| texture.map_or(rough, |texture| cells[texture].page);
        let pass = |(layer, spreads): (&Layer, bool)| {
            let (terrain, ground) = (layer.terrain, land.and_then(|land| land.texture));
            let facts =
                [0.0, 0.0, terrain.map_or(f32::from(spreads), |it| it.steepest), layer.texture.is_some().into()];
            let values =
                [vec![facts, terrain.map_or([1.0; 4], |it| it.measures)], progress.blend(&layer.views)].concat();
            let pages =
                [page(layer.texture), page(ground), page(terrain.map(|it| it.ramp)), rough, puffs, page(self.billows)];
            (values[PASS_FIELDS.len()][0] > 0.002).then_some(Pass { kind: layer.kind, values, pages })
        };
        let spreading = background.into_iter().flat_map(|(_, layers)| layers).map(|layer| (layer, true));
        let mut passes: Vec<_> = spreading.filter_map(pass).collect();
        let has_spread = attack.is_some_and(|attack| attack.spread >= 1.0 && attack.strength >= 1.0);
        if !(has_spread && passes.iter().any(Pass::is_opaque)) {
            passes.splice(..0, self.layers.iter().map(|layer| (layer, false)).filter_map(pass));
        }
        Shot { values, passes, grain: puffs, base }
    }

    /// The fields `strike` and `forks`.
    fn lightning(&self, dials: &[Value], eye: Value, moment: &Moment<'_>) -> [Value; 2] {
        let began = (moment.time / STRIKE_TICKS).floor();
        let mut dice = Dice::new(began as u32);
        let age = (moment.time / STRIKE_TICKS - began) as f32;
        let comes = smooth((dials[view::LIGHTNING][0] - dice.between(0.0, 1.0)) * 20.0) * f32::from(moment.flashes);
        let brightness = comes * smooth(age * 16.0) * (1.0 - age) * (1.0 - age);
        let [distance, height, ..] = dials[view::STRIKES];
        let distance = distance * dice.between(0.6, 1.3);
        let flown = age * STRIKE_TICKS as f32 * dials[view::SPEED][0];
        let x = eye[0] + distance * dice.between(-0.42, 0.42);
        [[x, height, eye[2] + distance - flown, brightness], [dice.between(0.0, 64.0); 4]]
    }
}

/// The fields `ground` and `solid`.
fn ground(land: &Layer, progress: &Progress) -> Option<[Value; 2]> {
    let ([width, length, ..], dials) = (land.terrain?.measures, progress.blend(&land.views));
    // Its mesh fades toward its edges.
    let [aside, ahead] = if dials[0][0] > 0.99 { [0.38, 0.5] } else { [0.0; 2] };
    Some([
        [width, length, dials[LAND_HEIGHT][0], dials[LAND_BASE][0]],
        [aside * dials[LAND_WIDTH][0], ahead * dials[LAND_REACH][0], 0.0, 0.0],
    ])
}

/// The fields from `eye` to `sunward`.
fn camera(dials: &[Value], progress: &Progress, land: Option<&Layer>, aspect: f32, moment: &Moment<'_>) -> Vec<Value> {
    let (dial, moves) = (|place: usize| dials[place][0], f32::from(moment.moves));
    let sway = |period: f64| dial(view::SWAY) * moves * wave((moment.time / period).fract() as f32);
    let travel = progress.travel.rem_euclid(4.0 * LONGEST_TIME) as f32;
    // It keeps over the valley's middle, heads a little way along it, and leans into its bends.
    let (meander, length) = land.and_then(|land| land.terrain).map_or((0.0, 1.0), |it| (it.meander, it.measures[1]));
    let middle = |ahead: f32| dial(view::WEAVE) * meander * river((travel + ahead) / length);
    let (heading, bend) = (middle(300.0) - middle(0.0), middle(220.0) - 2.0 * middle(60.0) + middle(-100.0));
    let yaw = toward(dial(view::YAW) + 0.6 * sway(1130.0) + 0.14 * heading * moves);
    let pitch = toward(dial(view::PITCH) + 0.5 * sway(770.0));
    let bank = toward((dial(view::BANK) + 0.12 * bend) * moves + sway(610.0));
    let ahead = [yaw.y * pitch.x, -pitch.y, yaw.x * pitch.x, 0.0];
    let (level, upright) = ([yaw.x, 0.0, -yaw.y, 0.0], [yaw.y * pitch.y, pitch.x, yaw.x * pitch.y, 0.0]);
    let turned = |x: f32, y: f32| std::array::from_fn(|axis| level[axis] * x + upright[axis] * y);
    let lens = toward(dial(view::LENS) / 2.0);
    let [bearing, rise] = [0, 1].map(|part| toward(dials[view::SUN][part]));
    vec![
        [dial(view::SIDE) + middle(30.0) + 4.0 * sway(930.0), dial(view::ALTITUDE), travel, 0.0],
        turned(bank.x, -bank.y),
        turned(bank.y, bank.x),
        ahead,
        [lens.x / lens.y / aspect, lens.x / lens.y, aspect, moment.time.rem_euclid(LONGEST_TIME) as f32],
        [bearing.y * rise.x, rise.y, bearing.x * rise.x, 0.0],
    ]
}
