//! A backdrop in perspective: the views that a camera passes through, the layers that it sees, and the backgrounds of
//! bosses' attacks. A moment of it is a [`Shot`], which only a graphics driver can draw.

mod billows;
mod dials;
mod journey;
mod kinds;
mod maps;
mod shot;

use std::collections::BTreeMap;

pub use dials::{Dial, Value, Written, WrittenView};
pub use journey::Moment;
pub use kinds::{KINDS, Kind, LENS, MOST_SQUARES, Mesh, VIEW};
pub use shot::{Attack, PASS_FIELDS, SHOT_FIELDS, Shot, Staging};

use super::baking::slices::pause;
use super::baking::source::Cutout;
use super::baking::studio::{Studio, built_in};
use super::paint::relief::Relief;
use super::sprites::atlas::Picture;
use super::{Cell, Image};
use crate::content::data::within;
use crate::math::Vec2;
use dials::OTHERWISE;
use kinds::view;

const MOST_VIEWS: f32 = 32.0;
const MOST_LAYERS: f32 = 24.0;
const MOST_ATTACKS: f32 = 16.0;
const MOST_ATTACK_LAYERS: f32 = 8.0;

/// The parts of a `Backdrop` file that make its vista.
pub struct Plan<'a> {
    pub views: &'a [WrittenView],
    pub layers: &'a [Written],
    pub attacks: &'a BTreeMap<String, Vec<Written>>,
    pub reliefs: &'a BTreeMap<String, Relief>,
}

/// Finds the picture that a layer's `art` names.
pub type Finder<'a> = &'a dyn Fn(&str, &mut Studio) -> Result<Cutout, String>;

/// Its textures are places in its backdrop's cells.
pub struct Vista {
    /// The cue of each view. There is at least one view.
    cues: Vec<String>,
    /// Each view's dials.
    views: Vec<Vec<Value>>,
    layers: Vec<Layer>,
    attacks: Vec<(String, Vec<Layer>)>,
    /// The two kinds of noise that every shader has.
    grains: [usize; 2],
    /// The solid noise, if a layer needs it.
    billows: Option<usize>,
}

struct Layer {
    kind: &'static Kind,
    /// Its dials in each view.
    views: Vec<Vec<Value>>,
    /// Its picture, or its relief's heights.
    texture: Option<usize>,
    terrain: Option<Terrain>,
}

#[derive(Clone, Copy)]
struct Terrain {
    ramp: usize,
    /// Its width and length, and those of a texel.
    measures: Value,
    steepest: f32,
    /// How far its valley strays.
    meander: f32,
}

/// What the layers of one vista share while they are baked.
struct Baker<'a> {
    plan: &'a Plan<'a>,
    find: Finder<'a>,
    studio: &'a mut Studio,
    cells: &'a mut Vec<Cell>,
    density: f32,
    /// By the name of the field that asked for it, or of the kind where kinds use it unalike, and what that said.
    baked: Vec<((&'a str, &'a str), usize, Option<Terrain>)>,
}

impl Vista {
    /// Checks a plan, and if the studio bakes vistas, adds its textures to `cells`.
    pub async fn bake(
        plan: &Plan<'_>,
        find: Finder<'_>,
        density: f32,
        studio: &mut Studio,
        cells: &mut Vec<Cell>,
    ) -> Result<Option<Self>, String> {
        within("the number of views", [plan.views.len() as f32], 0.0..=MOST_VIEWS)?;
        within("the number of layers in `vista`", [plan.layers.len() as f32], 0.0..=MOST_LAYERS)?;
        within("the number of attacks", [plan.attacks.len() as f32], 0.0..=MOST_ATTACKS)?;
        if plan.layers.is_empty() && plan.attacks.is_empty() {
            return Ok(None);
        }
        let (cues, views) = views(plan.views)?;
        let mut baker = Baker { plan, find, studio, cells, density, baked: Vec::new() };
        let layers = baker.layers(plan.layers, &cues).await.map_err(|cause| format!("`vista`, {cause}"))?;
        let mut attacks = Vec::new();
        for (name, layers) in plan.attacks {
            let fault = |cause| format!("attack `{}`, {cause}", &name[..name.floor_char_boundary(60)]);
            within("its number of layers", [layers.len() as f32], 1.0..=MOST_ATTACK_LAYERS).map_err(fault)?;
            if let Some(layer) = layers.iter().find(|layer| !layer.kind.is_pattern() && layer.kind.name != "Halo") {
                return Err(fault(format!(
                    "`{}`: an attack's layers are `Whirl`, `Drift` and `Halo`",
                    layer.kind.name
                )));
            }
            attacks.push((name.clone(), baker.layers(layers, &cues).await.map_err(fault)?));
        }
        if !baker.studio.bakes_vistas {
            return Ok(None);
        }
        let mut grains = [0; 2];
        let reliefs: BTreeMap<String, Relief> = baker.studio.parse(&built_in("grains.ron"))?;
        for (grain, relief) in grains.iter_mut().zip(reliefs.values()) {
            *grain = baker.keep(maps::height_map(relief).await.0);
        }
        let has_vapour = layers.iter().any(|layer| layer.kind.is_vapour());
        let billows = if has_vapour { Some(baker.keep(billows::billows().await)) } else { None };
        Ok(Some(Self { cues, views, layers, attacks, grains, billows }))
    }

    /// Whether it takes the place of the flat layers, and is not only backgrounds for attacks.
    pub fn has_scenery(&self) -> bool {
        !self.layers.is_empty()
    }

    /// The cues of its views but the first, and the names of its attacks.
    #[cfg(any(test, feature = "probes"))]
    pub fn names(&self) -> [Vec<&str>; 2] {
        [self.cues[1..].iter().map(String::as_str).collect(), self.attacks.iter().map(|(name, _)| &**name).collect()]
    }
}

/// The cue and the dials of each view. What one leaves out is as in the first, but for its timing.
fn views(written: &[WrittenView]) -> Result<(Vec<String>, Vec<Vec<Value>>), String> {
    let (mut cues, mut views) = (Vec::new(), Vec::<Vec<Value>>::new());
    let blank = Written { kind: &VIEW, text: None, values: Vec::new() };
    for view in written.iter().map(|view| &view.0).chain(written.is_empty().then_some(&blank)) {
        if view.text.is_some() == views.is_empty() {
            return Err(format!("view {}: the first view has no `cue`, and every other has one", views.len() + 1));
        }
        let inherited = |place: usize| views.first().filter(|_| place > view::TICKS).map(|first| first[place]);
        let value = |(place, dial): (usize, &Dial)| view.value(place, "").or(inherited(place)).unwrap_or(dial.default);
        views.push(VIEW.dials.iter().enumerate().map(value).collect());
        cues.push(view.text.clone().unwrap_or_default());
    }
    Ok((cues, views))
}

impl<'a> Baker<'a> {
    async fn layers(&mut self, written: &'a [Written], cues: &[String]) -> Result<Vec<Layer>, String> {
        let mut layers = Vec::new();
        for layer in written {
            let fault = |cause| format!("layer {}: {cause}", layers.len() + 1);
            if let Some((_, cue, _)) =
                layer.values.iter().find(|(_, cue, _)| cue != OTHERWISE && !cues[1..].contains(cue))
            {
                return Err(fault(format!("no view has the cue `{}`", &cue[..cue.floor_char_boundary(60)])));
            }
            let (texture, terrain) = self.texture(layer).await.map_err(fault)?;
            let dials = || layer.kind.dials.iter().enumerate();
            let view =
                |cue: &String| dials().map(|(place, dial)| layer.value(place, cue).unwrap_or(dial.default)).collect();
            layers.push(Layer { kind: layer.kind, views: cues.iter().map(view).collect(), texture, terrain });
        }
        Ok(layers)
    }

    async fn texture(&mut self, layer: &'a Written) -> Result<(Option<usize>, Option<Terrain>), String> {
        let (stands, is_terrain) = (layer.kind.name == "Standing", layer.kind.text == Some("relief"));
        let (field, name) = match (layer.kind.text, layer.text.as_deref()) {
            (Some(field), Some(name)) => (if stands || is_terrain { layer.kind.name } else { field }, name),
            (Some(field), None) if !layer.kind.is_pattern() => return Err(format!("`{field}` is missing")),
            _ => return Ok((None, None)),
        };
        if let Some(&(_, texture, terrain)) = self.baked.iter().find(|(key, ..)| *key == (field, name)) {
            return Ok((Some(texture), terrain));
        }
        pause().await;
        let (mut texture, mut terrain) = (0, None);
        if is_terrain {
            let relief = self.plan.reliefs.get(name);
            let relief = relief
                .ok_or_else(|| format!("there is no relief called `{}`", &name[..name.floor_char_boundary(60)]))?;
            let ([across, along], (width, length)) = (maps::texels(relief), relief.size);
            self.studio.spend(4 * (across * along) as u64)?;
            if self.studio.bakes_vistas {
                let (map, steepest) = maps::height_map(relief).await;
                let measures = [width, length, width / across as f32, length / along as f32];
                texture = self.keep(map);
                terrain = Some(Terrain {
                    ramp: self.keep(maps::ramp(relief)),
                    measures,
                    steepest,
                    meander: relief.meander(),
                });
            }
        } else {
            // Where it will not be shown, a small one finds the same faults.
            let density = if self.studio.bakes_vistas { self.density } else { 0.05 };
            let square = maps::square(&(self.find)(name, self.studio)?, stands, density, self.studio)?;
            if self.studio.bakes_vistas {
                texture = self.keep(square);
            }
        }
        self.baked.push(((field, name), texture, terrain));
        Ok((Some(texture), terrain))
    }

    /// Gives an image a page of its own.
    fn keep(&mut self, image: Image) -> usize {
        self.cells.extend(self.studio.pack(vec![Picture { image, centre: Vec2::ZERO, density: 1.0 }]));
        self.cells.len() - 1
    }
}
