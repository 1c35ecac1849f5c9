//! The small drawings that are always at hand: white shapes to tint and pickups.

use crate::art::baking::slices::finish;
use crate::art::baking::studio::{Studio, built_in};
use crate::art::sprites::atlas::Picture;
use crate::art::sprites::list::bearing;
use crate::art::{Atlas, Cell, DrawList, Image, Tint};
use crate::math::Vec2;

/// Declares a struct of cells, each baked from the group of an SVG file that has the field's name.
macro_rules! sheet {
    ($(#[$doc:meta])* $name:ident from $path:literal: $($field:ident),* $(,)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name {
            $(pub $field: Cell),*
        }

        impl $name {
            pub fn bake(studio: &mut Studio, atlas: &mut Atlas, density: f32) -> Result<Self, String> {
                let drawing = studio.drawing(&built_in($path), None, false)?;
                let mut bake = |id: &str| match drawing.group(id) {
                    Some(group) => Ok(atlas.keep(&finish(drawing.paint(&group, density, f64::MAX)))),
                    None => Err(format!("{} has no `{id}`", $path)),
                };
                Ok(Self { $($field: bake(stringify!($field))?),* })
            }

            /// With one cell for every field.
            pub fn all(cell: Cell) -> Self {
                Self { $($field: cell),* }
            }
        }
    };
}

sheet! {
    /// Shapes for particles, marks and the interface. In this order they share a page with [`Shapes`], so that any
    /// number of them, mixed, is one call.
    Marks from "effects.svg":
    beam, thread, halo, core, dot, streak, scrap, pointer, hitbox, fade, glint, gust, shaft, quill, heart,
    burst, hoop, sector, puff, focus, flare, crack, billow, rime, glow, disc, shock, seal, hole,
}

sheet! {
    /// Pickups.
    Items from "items.svg": power, big_power, point, spark, bomb, life,
}

/// Plain white, for rectangles and lines.
#[derive(Clone, Copy)]
pub struct Shapes {
    /// White to its very edge.
    pub solid: Cell,
    /// White that fades out along its top and bottom, so that a slanted line has no steps.
    stripe: Cell,
}

impl Shapes {
    pub fn bake(atlas: &mut Atlas) -> Self {
        let image = Image::painted(5, 5, |x, y| Tint::WHITE.faded(f32::from(x % 4 != 0 && y % 4 != 0)));
        let square = atlas.keep(&Picture { image, centre: Vec2::ZERO, density: 1.0 });
        Self { solid: square.inset(2, 2), stripe: square.inset(2, 0) }
    }

    pub fn line(&self, list: &mut DrawList, from: Vec2, to: Vec2, width: f32, tint: Tint) {
        // Three of the stripe's five rows are white.
        let size = Vec2::new((to - from).length(), width * 5.0 / 3.0);
        list.cover(&self.stripe, (from + to) * 0.5, size, bearing(to - from), tint);
    }

    /// Draws part of a circle, clockwise between two angles.
    pub fn arc(&self, list: &mut DrawList, centre: Vec2, radius: f32, [from, to]: [f32; 2], width: f32, tint: Tint) {
        let pieces = ((radius * list.viewport.scale).sqrt() * (to - from) / 60.0).clamp(3.0, 96.0) as usize;
        let point =
            |piece: usize| centre + crate::art::toward(from + (to - from) * piece as f32 / pieces as f32) * radius;
        for piece in 0..pieces {
            self.line(list, point(piece), point(piece + 1), width, tint);
        }
    }
}
