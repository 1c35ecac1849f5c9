//! The layered, scrolling scenery behind a stage or a menu. It is a pure function of the time.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;

use super::layers::Layer;
use crate::art::baking::order::{Order, Subject};
use crate::art::baking::slices::pause;
use crate::art::baking::source::{Cutout, Grain, Source};
use crate::art::baking::studio::{Studio, built_in, in_file};
use crate::art::paint::noise::Dice;
use crate::art::paint::relief::Relief;
use crate::art::sprites::atlas::Picture;
use crate::art::vista::{Plan, Vista, Written, WrittenView};
use crate::art::{Cell, DrawList, Tint};
use crate::content::data::{check_version, first_version, within};
use crate::content::media::OwnLook;
use crate::content::tree::resolve;
use crate::math::{Vec2, field};

const MOST_LAYERS: f32 = 32.0;
const MOST_RELIEFS: f32 = 8.0;
/// How many times over its layers may cover it.
const MOST_COATS: f32 = 64.0;
const WIDEST: f32 = 2000.0;

#[derive(Deserialize)]
#[serde(rename = "Backdrop", deny_unknown_fields, default)]
struct BackdropFile {
    version: u32,
    base: Tint,
    accent: Tint,
    width: f32,
    /// An SVG whose groups its layers may name, as they may those of `scenery.svg`.
    drawing: Option<String>,
    reliefs: BTreeMap<String, Relief>,
    layers: Vec<Layer>,
    views: Vec<WrittenView>,
    vista: Vec<Written>,
    attacks: BTreeMap<String, Vec<Written>>,
}

impl Default for BackdropFile {
    fn default() -> Self {
        let Backdrop { base, accent, width, .. } = Backdrop::default();
        Self {
            version: first_version(),
            base,
            accent,
            width,
            drawing: None,
            reliefs: BTreeMap::new(),
            layers: Vec::new(),
            views: Vec::new(),
            vista: Vec::new(),
            attacks: BTreeMap::new(),
        }
    }
}

/// The default is plain darkness.
pub struct Backdrop {
    /// The colour beneath every layer.
    pub base: Tint,
    /// The colour of this stage's titles and trim.
    pub accent: Tint,
    /// The width that it fills, about x = 0. It is always as high as the field.
    pub width: f32,
    layers: Vec<Layer>,
    pub vista: Option<Vista>,
    /// One for each layer, and then the vista's.
    pub cells: Vec<Cell>,
}

impl Default for Backdrop {
    fn default() -> Self {
        let (base, accent) = (Tint::hex(0x141c30), Tint::hex(0x5fc8e8));
        Self { base, accent, width: field::WIDTH, layers: Vec::new(), vista: None, cells: Vec::new() }
    }
}

impl Backdrop {
    pub async fn bake(order: &Order, studio: &mut Studio) -> Result<Self, String> {
        let key = match &order.subject {
            Subject::BuiltIn(name) => {
                Order::find(name, &["backdrops"], studio).ok_or("there is no such built-in backdrop")?
            }
            Subject::Own(look) => match studio.opening_word(&look.art)?.as_str() {
                "Backdrop" => look.art.clone(),
                "Rig" => return Err("it is a `Rig`, which cannot serve as a backdrop".into()),
                _ => return Self::of_picture(look, order.density, studio).await,
            },
        };
        let mut file: BackdropFile = studio.parse(&key)?;
        check_version(file.version)?;
        within("`width`", [file.width], field::WIDTH..=WIDEST)?;
        within("the number of layers", [file.layers.len() as f32], 0.0..=MOST_LAYERS)?;
        within("the number of reliefs", [file.reliefs.len() as f32], 0.0..=MOST_RELIEFS)?;
        for (name, relief) in &file.reliefs {
            studio.spend(relief.check().map_err(|cause| format!("relief `{name}`: {cause}"))?)?;
        }
        let (mut cells, mut heights) = (BTreeMap::new(), BTreeMap::new());
        for (name, relief) in file.reliefs.iter().filter(|(name, _)| file.layers.iter().any(|layer| layer.names(name)))
        {
            let survey = relief.survey(order.density).await;
            let picture = relief.paint(&survey).await;
            cells.insert((name.clone(), true), studio.pack(vec![picture])[0]);
            heights.insert(name.as_str(), survey);
        }
        let mut drawings = Vec::new();
        for path in file.drawing.iter().map(|path| resolve(&key, path)).chain([Ok(built_in("scenery.svg"))]) {
            pause().await;
            let path = path?;
            drawings
                .push(Rc::new(Source::Drawing(Box::new(studio.drawing(&path, None, false).map_err(in_file(&path))?))));
        }
        let (mut shown, mut coats) = (Vec::new(), 0.0);
        for (index, layer) in file.layers.iter_mut().enumerate() {
            pause().await;
            let fault = |cause| format!("layer {}: {cause}", index + 1);
            layer.check().and_then(|()| layer.sow(&heights, Dice::new(index as u32))).map_err(fault)?;
            let name =
                (layer.art().to_owned(), matches!(layer, Layer::Tiled { .. }) || heights.contains_key(layer.art()));
            let cell = match cells.get(&name) {
                Some(cell) => *cell,
                None => cell_of(layer, &key, &drawings, order.density, studio).await.map_err(fault)?,
            };
            coats += layer.coats(&cell, file.width).map_err(fault)?;
            cells.insert(name, cell);
            shown.push(cell);
        }
        within("the times that its layers cover it", [coats.floor()], 0.0..=MOST_COATS)?;
        let plan = Plan { views: &file.views, layers: &file.vista, attacks: &file.attacks, reliefs: &file.reliefs };
        let find = |name: &str, studio: &mut Studio| match Cutout::at_path(studio, &key, name)? {
            Some(cutout) => Ok(cutout),
            None => {
                let group = drawings.iter().find_map(|drawing| Cutout::group(drawing, name));
                group.ok_or_else(|| in_file(name)("no group has this id".into()))
            }
        };
        let vista = Vista::bake(&plan, &find, order.density, studio, &mut shown).await?;
        Ok(Self { base: file.base, accent: file.accent, width: file.width, layers: file.layers, vista, cells: shown })
    }

    /// One picture, repeated. With no `size` it is as wide as the field, or if it stands still, covers it.
    async fn of_picture(look: &OwnLook, density: f32, studio: &mut Studio) -> Result<Self, String> {
        let cutout = Cutout::frames(&studio.source(&look.art)?, &look.sheet)?.swap_remove(0);
        pause().await;
        let covering = if look.scroll == 0.0 { field::HEIGHT * cutout.size.x / cutout.size.y } else { 0.0 };
        let tile = look.size.unwrap_or(covering.clamp(field::WIDTH, WIDEST));
        let scale = tile / cutout.size.x;
        // A menu shows it larger than the field is.
        let picture =
            cutout.bake(studio, Grain { density: 1.5 * density, scale, among: 1, smooth: look.smooth }).await?;
        let mean = picture.image.mean();
        let layer = Layer::Tiled { art: String::new(), speed: (0.0, look.scroll), row: None, scale, tint: Tint::WHITE };
        let (cell, width) = (tile_of(picture, &cutout, studio), tile.clamp(field::WIDTH, WIDEST));
        layer.coats(&cell, width)?;
        let accent =
            mean.lit(255.0 / f32::from(mean.0[..3].iter().copied().max().unwrap_or(0).max(1))).mixed(Tint::WHITE, 0.35);
        Ok(Self { accent, width, layers: vec![layer], cells: vec![cell], ..Self::default() })
    }

    /// Draws every layer, at a time in ticks.
    pub fn draw(&self, list: &mut DrawList, time: f64, flashes: bool) {
        self.layers.iter().zip(&self.cells).for_each(|(layer, cell)| layer.draw(list, cell, self.width, time, flashes));
    }

    /// Draws only the deepest layer.
    pub fn draw_ground(&self, list: &mut DrawList, time: f64) {
        self.layers
            .iter()
            .zip(&self.cells)
            .take(1)
            .for_each(|(layer, cell)| layer.draw(list, cell, self.width, time, false));
    }
}

/// Bakes the file or the group that a layer names.
async fn cell_of(
    layer: &Layer,
    from: &str,
    drawings: &[Rc<Source>],
    density: f32,
    studio: &mut Studio,
) -> Result<Cell, String> {
    let (name, is_tiled) = (layer.art(), matches!(layer, Layer::Tiled { .. }));
    if let Some(cutout) = Cutout::at_path(studio, from, name)? {
        let picture = cutout.bake(studio, Grain { density, scale: layer.scale(), among: 1, smooth: true }).await?;
        return Ok(if is_tiled { tile_of(picture, &cutout, studio) } else { studio.pack(vec![picture])[0] });
    }
    let group = drawings
        .iter()
        .rev()
        .enumerate()
        .rev()
        .find_map(|(place, drawing)| Some((Cutout::group(drawing, name)?, place > 0)));
    let (group, is_own) = group.ok_or_else(|| in_file(name)("no relief has this name, and no group this id".into()))?;
    // The built-in scenery is soft wherever it is enlarged.
    let scale = if is_own { layer.scale() } else { layer.scale().min(1.0) };
    let picture = group.bake(studio, Grain { density: density.min(2.0), scale, among: 1, smooth: true }).await?;
    let is_thick = picture.image.width.min(picture.image.height) > 4;
    let cell = studio.pack(vec![picture])[0];
    Ok(if is_tiled && is_thick { cell.inset(2, 2) } else { cell })
}

/// A picture on a page of its own with no margin, so that its copies meet.
fn tile_of(picture: Picture, cutout: &Cutout, studio: &mut Studio) -> Cell {
    let cell = studio.pack(vec![Picture { image: picture.image.without_margin(), ..picture }])[0];
    Cell { half: cutout.size * 0.5, centre: Vec2::ZERO, ..cell }
}
