//! The look of a ship, an enemy, a shot or a portrait: parts that move, or else the frames of one picture.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;

use super::bullet;
use super::joints::{Acting, DRAWN_HEADING, RigPart};
use crate::art::baking::order::{Order, Subject};
use crate::art::baking::slices::pause;
use crate::art::baking::source::{Cutout, Grain, Source};
use crate::art::baking::studio::{Studio, in_file};
use crate::art::paint::drawing::bevel;
use crate::art::sprites::atlas::Picture;
use crate::art::sprites::raster::rasterise;
use crate::art::{Atlas, Cell, DrawList, Image, Pose, Tint, Viewport, toward};
use crate::content::data::{check_version, first_version};
use crate::content::media::{OwnLook, Usage};
use crate::content::tree::resolve;
use crate::math::Vec2;

#[derive(Deserialize)]
#[serde(rename = "Rig", deny_unknown_fields)]
struct RigFile {
    #[serde(default = "first_version")]
    version: u32,
    /// The SVG whose groups its parts name. Default: the one beside it, of the same name.
    #[serde(default)]
    drawing: Option<String>,
    #[serde(default)]
    turns: bool,
    /// Whether its parts are bevelled, and may name the materials of `paints.svg`.
    #[serde(default)]
    metal: bool,
    #[serde(default)]
    carved: bool,
    #[serde(default)]
    parts: Vec<RigPart>,
}

/// The default draws nothing.
#[derive(Default)]
pub struct Rig {
    /// The angle in which it is drawn pointing, if it turns to face the way it flies.
    pub faces: Option<f32>,
    /// Whether it is rock, cut to fit each hit shape.
    pub carved: bool,
    /// The middle and the size of what it draws at rest, in field units.
    pub middle: Vec2,
    pub size: Vec2,
    pub cells: Vec<Cell>,
    /// With none, its cells are frames, each shown for `every` ticks.
    parts: Vec<RigPart>,
    every: f32,
    spin: f32,
    /// Field units to one of its drawing's.
    scale: f32,
}

impl Rig {
    pub async fn bake(order: &Order, studio: &mut Studio) -> Result<Self, String> {
        let look = match &order.subject {
            Subject::Own(look) => look,
            Subject::BuiltIn(name) => {
                let folders: &[&str] = match order.usage {
                    Usage::Actor => &["actors"],
                    Usage::Shot => &["shots"],
                    Usage::Ship => &["ships", "actors"],
                    _ => &["actors", "ships", "menus", "portraits"],
                };
                let Some(art) = Order::find(name, folders, studio) else {
                    return Self::of_bullet(order, name, studio).await;
                };
                &OwnLook { art, smooth: true, ..OwnLook::default() }
            }
        };
        let (mut rig, turns) = match studio.opening_word(&look.art)?.as_str() {
            "Rig" => Self::of_parts(order, look, studio).await?,
            "Backdrop" => return Err("it is a `Backdrop`, which serves only as one".into()),
            _ => (Self::of_frames(order, look, studio).await?, false),
        };
        let is_shot = order.usage == Usage::Shot;
        let faces = look.faces.unwrap_or(if is_shot { 0.0 } else { DRAWN_HEADING });
        rig.faces = look.turns.unwrap_or(turns || is_shot).then_some(faces);
        rig.spin = if order.usage == Usage::Portrait { 0.0 } else { look.spin };
        Ok(rig)
    }

    async fn of_bullet(order: &Order, name: &str, studio: &mut Studio) -> Result<Self, String> {
        if matches!(order.usage, Usage::Actor | Usage::Ship) {
            return Err("there is no such built-in look".into());
        }
        let tone = bullet::palette(studio, false)?[4];
        let picture =
            bullet::built_in_picture(studio, name, tone, |size| order.density * order.scale_for(size)).await?;
        let cells = studio.pack(vec![picture]);
        let (size, faces) = (cells[0].half * 2.0, (order.usage == Usage::Shot).then_some(0.0));
        let scale = order.scale_for(size);
        Ok(Self { faces, size: size * scale, cells, every: 1.0, scale, ..Self::default() })
    }

    /// As large as fits in a rectangle of some middle and size.
    pub fn draw_fitted(&self, list: &mut DrawList, [middle, size]: [Vec2; 2], acting: Acting) {
        let scale = (size.x / self.size.x).min(size.y / self.size.y);
        self.draw(list, Pose::at(middle - self.middle * scale).scaled(scale), acting);
    }

    async fn of_frames(order: &Order, look: &OwnLook, studio: &mut Studio) -> Result<Self, String> {
        let frames = Cutout::frames(&studio.source(&look.art)?, &look.sheet)?;
        let (size, mut pictures) = (frames[0].size, Vec::new());
        let scale = order.scale_for(size);
        for frame in &frames {
            pause().await;
            pictures.push(
                frame
                    .bake(studio, Grain { density: order.density, scale, among: frames.len(), smooth: look.smooth })
                    .await?,
            );
        }
        check_visible(&pictures)?;
        Ok(Self { size: size * scale, cells: studio.pack(pictures), every: look.sheet.every, scale, ..Self::default() })
    }

    /// Also says whether it turns.
    async fn of_parts(order: &Order, look: &OwnLook, studio: &mut Studio) -> Result<(Self, bool), String> {
        let mut file: RigFile = studio.parse(&look.art)?;
        check_version(file.version)?;
        if file.carved {
            let rig = Self { carved: true, ..Self::default() };
            return if order.usage == Usage::Actor {
                Ok((rig, false))
            } else {
                Err("only an actor can be `carved`".into())
            };
        }
        RigPart::check(&file.parts)?;
        let cutouts = file.cut_out(&look.art, studio).await?;

        // The rig is measured at rest, on cells that have a size and no pixels yet.
        let cell = |(cutout, ..): &(Cutout, _, _)| Cell {
            page: 0,
            texels: [0; 4],
            centre: cutout.centre,
            half: cutout.size * 0.5,
        };
        let mut rig =
            Self { cells: cutouts.iter().map(cell).collect(), parts: file.parts, scale: 1.0, ..Self::default() };
        let (middle, size) = rig.bounds(false).or_else(|| rig.bounds(true)).ok_or("it draws nothing")?;
        rig.scale = order.scale_for(size);
        (rig.middle, rig.size) = (middle * rig.scale, size * rig.scale);

        let mut pictures = Vec::new();
        for (cutout, scale, is_light) in &cutouts {
            pause().await;
            // Light is soft, so it loses nothing at a coarser grain.
            let density = if *is_light { order.density * 0.75 } else { order.density };
            let grain = Grain { density, scale: rig.scale * scale, among: cutouts.len(), smooth: look.smooth };
            let mut picture = cutout.bake(studio, grain).await?;
            if file.metal && !is_light {
                pause().await;
                bevel(&mut picture);
            }
            pictures.push(picture);
        }
        pause().await;
        check_visible(&pictures)?;
        rig.cells = studio.pack(pictures);
        Ok((rig, file.turns))
    }

    fn at_rest(&self, lights: bool) -> DrawList {
        let mut list = DrawList::default();
        self.draw(
            &mut list,
            Pose::at(Vec2::ZERO),
            Acting { time: 0.0, target: Vec2::new(0.0, 1e6), tint: Tint::WHITE, lights },
        );
        list
    }

    /// The middle and the size of what it draws.
    fn bounds(&self, lights: bool) -> Option<(Vec2, Vec2)> {
        let (mut least, mut most) = ([f32::MAX; 2], [f32::MIN; 2]);
        for sprite in self.at_rest(lights).calls().flat_map(|call| &call.sprites) {
            let (Vec2 { x: cos, y: sin }, [x, y]) = (toward(sprite.angle), sprite.half);
            for (axis, reach) in
                [(x * cos).abs() + (y * sin).abs(), (x * sin).abs() + (y * cos).abs()].into_iter().enumerate()
            {
                least[axis] = least[axis].min(sprite.centre[axis] - reach);
                most[axis] = most[axis].max(sprite.centre[axis] + reach);
            }
        }
        let [least, most] = [least, most].map(|[x, y]| Vec2::new(x, y));
        let size = most - least;
        (size.x.min(size.y) > 1e-4 && size.length() < 1e9).then(|| ((least + most) * 0.5, size))
    }

    /// One picture of it at rest, about its origin. `pages` are those of its cells.
    pub fn still(&self, pages: Vec<Image>, density: f32) -> Picture {
        const LONGEST: f32 = 512.0;
        let (middle, size) = self.bounds(true).unwrap_or((Vec2::ZERO, Vec2::new(1.0, 1.0)));
        let size = size + Vec2::new(middle.x.abs(), middle.y.abs()) * 2.0;
        let density = density.min(LONGEST / size.x.max(size.y));
        let mut image = Image::new((size.x * density) as usize + 3, (size.y * density) as usize + 3);
        let (mut atlas, mut list) = (Atlas::default(), self.at_rest(true));
        for page in pages {
            atlas.adopt(page);
        }
        list.view_all(Viewport {
            origin: [image.width, image.height].map(|side| side as f32 / 2.0),
            scale: density,
            ..Viewport::WHOLE
        });
        rasterise(&list, &atlas, &mut image);
        Picture { image, centre: Vec2::ZERO, density }
    }

    pub fn draw(&self, list: &mut DrawList, pose: Pose, acting: Acting) {
        let pose = pose.turned(self.spin * acting.time % 360.0).scaled(self.scale);
        self.parts.iter().for_each(|part| part.draw(list, &self.cells, pose, acting));
        if self.parts.is_empty() && !self.cells.is_empty() {
            list.draw(&self.cells[(acting.time / self.every) as usize % self.cells.len()], pose, acting.tint);
        }
    }
}

impl RigFile {
    /// Each picture that its parts name, with the largest scale that it is shown at and whether it is light. It
    /// gives each part its cell, and moves everything so that the middle of the drawing's page is the origin.
    async fn cut_out(&mut self, key: &str, studio: &mut Studio) -> Result<Vec<(Cutout, f32, bool)>, String> {
        let beside = || Ok(format!("{}.svg", key.rsplit_once('.').map_or(key, |(stem, _)| stem)));
        let path = self.drawing.as_deref().map_or_else(beside, |path| resolve(key, path))?;
        let (mut drawing, mut origin) = (None, Vec2::ZERO);
        let (mut cutouts, mut places) = (Vec::<(Cutout, f32, bool)>::new(), BTreeMap::new());
        let mut waiting: Vec<_> = self.parts.iter_mut().map(|part| (part, 1.0)).collect();
        while let Some((part, carrier_scale)) = waiting.pop() {
            part.cell = *places.entry(part.art.clone()).or_insert(cutouts.len());
            if part.cell == cutouts.len() {
                let cutout = match Cutout::at_path(studio, key, &part.art)? {
                    Some(cutout) => cutout,
                    None => {
                        if drawing.is_none() {
                            let parsed = studio.drawing(&path, None, self.metal).map_err(in_file(&path))?;
                            origin = parsed.page()?.centre;
                            drawing = Some(Rc::new(Source::Drawing(Box::new(parsed))));
                            pause().await;
                        }
                        let group = drawing.as_ref().and_then(|drawing| Cutout::group(drawing, &part.art));
                        let mut group =
                            group.ok_or_else(|| in_file(&part.art)(format!("nothing in `{path}` has this id")))?;
                        group.centre = group.centre - origin;
                        group
                    }
                };
                cutouts.push((cutout, 0.0, part.light));
            }
            if !part.art.contains('.') {
                part.pivot = part.pivot.map(|(x, y)| (x - origin.x, y - origin.y));
            }
            let scale = carrier_scale * part.scale;
            cutouts[part.cell].1 = cutouts[part.cell].1.max(scale);
            waiting.extend(part.parts.iter_mut().map(|child| (child, scale)));
        }
        Ok(cutouts)
    }
}

/// Whatever can hit must be seen.
pub fn check_visible(pictures: &[Picture]) -> Result<(), String> {
    let shows = |picture: &Picture| picture.image.pixels.iter().any(|pixel| pixel[3] > 0);
    if pictures.iter().any(shows) { Ok(()) } else { Err("it is blank: every pixel is transparent".into()) }
}
