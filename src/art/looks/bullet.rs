//! A bullet's picture, which takes any colour as it is drawn.
//!
//! Each frame is baked twice: as it looks when its colour is black, and what white would add to that. The bullet is
//! the first, plus the second times its colour. So a look is one draw call, however many colours are on the field.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::rig::Rig;
use crate::art::baking::order::{Order, Subject};
use crate::art::baking::slices::pause;
use crate::art::baking::source::{Cutout, Grain};
use crate::art::baking::studio::{Studio, built_in};
use crate::art::sprites::atlas::Picture;
use crate::art::sprites::list::Strip;
use crate::art::{Image, Tint};
use crate::content::Color;
use crate::content::media::OwnLook;
use crate::math::Vec2;

/// A bullet with next to no hit radius is still drawn as if it had this one.
const SMALLEST: f32 = 1.25;
const NAMED_COLORS: usize = Color::NAMES.len();

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct BulletStyle {
    standard: [Tint; NAMED_COLORS],
    color_blind: [Tint; NAMED_COLORS],
    looks: BTreeMap<String, Manner>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Manner {
    spin: f32,
    glow: f32,
}

/// The tone of each colour, by its byte: the named ones, and then the wheel, which blends between them.
pub fn palette(studio: &mut Studio, color_blind: bool) -> Result<[Tint; 256], String> {
    let style: BulletStyle = studio.parse(&built_in("bullets.ron"))?;
    let named = if color_blind { style.color_blind } else { style.standard };
    Ok(std::array::from_fn(|byte| {
        let Some(hue) = Color::from_byte(byte as u8).hue() else { return named[byte] };
        let from = Color::WHEEL.partition_point(|&at| at <= hue) - 1;
        let (low, high) = (Color::WHEEL[from], Color::WHEEL.get(from + 1).copied().unwrap_or(360.0));
        named[from].mixed(named[(from + 1) % Color::WHEEL.len()], (hue - low) / (high - low))
    }))
}

/// The dark edge of a bullet. Green is most of brightness, so without it yellow cools to crimson and cyan to navy: nearly
/// black in greyscale, yet to the eye the fringe of a light and not an outline.
pub fn deep(Tint([red, green, blue, _]): Tint) -> Tint {
    Tint([red / 7 * 3, green / 16, blue / 3 * 2, u8::MAX])
}

fn style_sheet(tone: Tint) -> String {
    let [deep, shade, pale, tone] = [deep(tone), tone.lit(0.62), tone.mixed(Tint::WHITE, 0.55), tone].map(Tint::css);
    format!(
        "g {{ stroke-linejoin: round }} .tone {{ fill: {tone}; stop-color: {tone} }} .pale {{ fill: {pale} }} \
         .deep {{ fill: {deep} }} .edge {{ fill: {deep}; stroke: {deep} }} .line {{ fill: none; stroke: {tone} }} \
         .shade {{ fill: {shade}; stroke: {shade} }}"
    )
}

/// A built-in bullet in one colour, about its origin.
pub async fn built_in_picture(
    studio: &mut Studio,
    name: &str,
    tone: Tint,
    density: impl Fn(Vec2) -> f32,
) -> Result<Picture, String> {
    let drawing = studio.drawing(&built_in("bullets.svg"), Some(style_sheet(tone)), false)?;
    let piece = drawing.group(name).ok_or("there is no such built-in look")?.about_origin();
    pause().await;
    Ok(drawing.paint(&piece, density(piece.size), f64::MAX).await)
}

impl Strip {
    pub async fn bake(order: &Order, studio: &mut Studio) -> Result<Self, String> {
        let (look, frames, density) = match &order.subject {
            Subject::BuiltIn(name) => {
                let style: BulletStyle = studio.parse(&built_in("bullets.ron"))?;
                let black = built_in_picture(studio, name, Tint::BLACK, |_| order.density).await?.image;
                let mut white = built_in_picture(studio, name, Tint::WHITE, |_| order.density).await?.image;
                for (white, black) in white.pixels.iter_mut().zip(&black.pixels) {
                    *white = Tint(std::array::from_fn(|i| white[i].saturating_sub(black[i]))).light().0;
                }
                let Manner { spin, glow } = style.looks.get(name).copied().unwrap_or_default();
                (&OwnLook { spin, glow, ..OwnLook::default() }, vec![[black, white]], order.density)
            }
            Subject::Own(look) => {
                let pictures = own_pictures(order, look, studio).await?;
                let density = pictures[0].density;
                (look, pictures.into_iter().map(|picture| split(picture.image, look.tinted)).collect(), density)
            }
        };
        let Image { width, height, .. } = frames[0][0];
        let columns = (frames.len() as f32).sqrt().ceil() as usize;
        let mut image = Image::new(width * columns, 2 * height * frames.len().div_ceil(columns));
        for (frame, halves) in frames.iter().enumerate() {
            for (half, pixels) in halves.iter().enumerate() {
                image.paste(pixels, frame % columns * width, (2 * (frame / columns) + half) * height);
            }
        }
        let mut first = studio.pack(vec![Picture { image, centre: Vec2::ZERO, density }])[0];
        first.texels = [0, 0, width as u16, height as u16];
        first.half = Vec2::new(width as f32, height as f32) * (0.5 / density);
        let (radius, turns) = (order.radius.unwrap_or(0.0).max(1.0), look.turns.unwrap_or(true));
        Ok(Self {
            first,
            frames: [frames.len(), columns].map(|count| count as u16),
            every: look.sheet.every,
            radius,
            least_radius: radius.min(SMALLEST),
            faces: turns.then_some(look.faces.unwrap_or(0.0)),
            spin: look.spin,
            glow: look.glow,
            lag: 0.0,
        })
    }
}

/// Its frames, all of one size, with their density in field units. A rig gives a still.
async fn own_pictures(order: &Order, look: &OwnLook, studio: &mut Studio) -> Result<Vec<Picture>, String> {
    if studio.opening_word(&look.art)? == "Rig" {
        let rig = Rig::bake(order, studio).await?;
        return Ok(vec![rig.still(std::mem::take(&mut studio.pages), order.density)]);
    }
    let frames = Cutout::frames(&studio.source(&look.art)?, &look.sheet)?;
    let scale = order.scale_for(frames[0].size);
    // Each frame takes two cells of a square grid, which has some to spare.
    let columns = (frames.len() as f32).sqrt().ceil() as usize;
    let grain = Grain { density: order.density, scale, among: 5 * columns * columns, smooth: look.smooth };
    let mut pictures = Vec::<Picture>::new();
    for frame in &frames {
        pictures.push(frame.bake(studio, grain).await?);
    }
    super::rig::check_visible(&pictures)?;
    // A frame that is dear to paint may have been painted smaller than the rest.
    let Image { width, height, .. } = pictures[0].image;
    let density = pictures[0].density / scale;
    Ok(pictures
        .into_iter()
        .map(|picture| Picture { image: picture.image.stretched(width, height), density, ..picture })
        .collect())
}

/// A picture's two halves. If it is tinted, mid grey takes the colour wholly, and black and white not at all.
fn split(mut black: Image, is_tinted: bool) -> [Image; 2] {
    let mut white = Image::new(black.width, black.height);
    for (black, white) in black.pixels.iter_mut().zip(&mut white.pixels).filter(|_| is_tinted) {
        let (twice, alpha) = (2 * u16::from(Tint(*black).grey().0[0]), u16::from(black[3]));
        let [fixed, coloured] =
            [twice.saturating_sub(alpha), alpha.saturating_sub(twice.abs_diff(alpha))].map(|level| level as u8);
        (*black, *white) = ([fixed, fixed, fixed, black[3]], [coloured, coloured, coloured, 0]);
    }
    [black, white]
}
