//! Turns an SVG file, or its named groups, into pictures. It reaches other files only through its caller.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Node, Options, Rect, Resolvers, Tree};
use roxmltree::Document;

use super::png;
use super::svg_limits::{self, Meter};
use crate::art::baking::slices::pause;
use crate::art::sprites::atlas::Picture;
use crate::art::{Image, Tint};
use crate::content::data::Format;
use crate::content::tree::Bytes;
use crate::math::Vec2;

/// The pixels painted between pauses, and what a shape counts as besides its own.
const SLICE_PIXELS: f32 = 50_000.0;
const SHAPE_PIXELS: f32 = 3000.0;
const LAYER_COATS: f32 = 4.0;
/// Transparent pixels on each side of a picture.
const MARGIN: f32 = 1.0;
/// How far a bevel reaches in from a plate's edge, in units.
const BEVEL: f32 = 0.5;
/// Pixels whose brightest channel is below this are outline, not plate.
const INK_LEVEL: f32 = 70.0;
/// The work of painting one picture, in pixels filled: about half a second's.
pub const MOST_WORK: f64 = 2e8;
/// A picture that would take more is painted smaller, down to this many pixels on its longer side.
const LEAST_SIDE: f32 = 128.0;
/// What parsing an element costs, in pixels decoded.
const ELEMENT_COST: u64 = 500;

/// A parsed SVG file. Its units are those of its `viewBox`.
pub struct Drawing {
    tree: Tree,
    /// From the pixels that the file says it has, to its units.
    to_units: Transform,
    /// What could not be drawn.
    pub left_out: Vec<&'static str>,
    /// What reading it took, in pixels decoded.
    pub cost: u64,
}

/// A rectangle of a drawing, and what to paint in it: one group, or else everything.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    node: Option<&'a Node>,
    pub centre: Vec2,
    pub size: Vec2,
}

/// Gives the bytes of the picture that a drawing links to.
pub type Links<'a> = &'a mut dyn FnMut(&str) -> Result<Bytes, String>;

impl Drawing {
    /// `style` may colour it.
    pub fn parse(text: &str, style_sheet: Option<String>, links: Links<'_>) -> Result<Self, String> {
        let document = svg_limits::parse(text)?;
        let has = |tag: &'static str| document.descendants().filter(move |node| node.has_tag_name(tag));
        // One marker is copied to every corner of every path, and may have markers of its own.
        if has("marker").next().is_some() {
            let mut drawing = Self::parse(&text.replace("marker", "unused"), style_sheet, links)?;
            drawing.left_out.push("its markers are left out; turn them into paths, as Inkscape's Stroke to Path does");
            return Ok(drawing);
        }
        let mut left_out = Vec::new();
        if has("text").chain(has("flowRoot")).next().is_some() {
            left_out.push("its text is left out; turn it into paths, as Inkscape's Object to Path does");
        }
        svg_limits::check_filters(&document)?;
        let elements = svg_limits::check_references(&document)?;
        let (tree, pixels) = convert(&document, Options { style_sheet, ..Options::default() }, links)?;
        let to_units = view_box(&document).map_or(Transform::identity(), |[left, top, width, height]| {
            let size = tree.size();
            let scale = (width / size.width()).max(height / size.height());
            let middle = Transform::from_translate(left + width / 2.0, top + height / 2.0);
            middle.pre_scale(scale, scale).pre_translate(-size.width() / 2.0, -size.height() / 2.0)
        });
        Ok(Self { tree, to_units, left_out, cost: pixels + ELEMENT_COST * elements + text.len() as u64 })
    }

    /// The whole page.
    pub fn page(&self) -> Result<Piece<'_>, String> {
        self.piece(None, self.tree.size().to_rect(0.0, 0.0)).ok_or_else(|| "its page has no size".into())
    }

    /// The group or shape with an id, if it draws anything.
    pub fn group(&self, id: &str) -> Option<Piece<'_>> {
        let node = self.tree.node_by_id(id)?;
        let bounds = match node {
            Node::Group(group) => group.abs_layer_bounding_box().map(|bounds| bounds.to_rect()),
            _ => node.abs_stroke_bounding_box(),
        };
        self.piece(Some(node), bounds)
    }

    fn piece<'a>(&self, node: Option<&'a Node>, bounds: Option<Rect>) -> Option<Piece<'a>> {
        let bounds = bounds?.transform(self.to_units)?;
        let (corner, size) = (Vec2::new(bounds.x(), bounds.y()), Vec2::new(bounds.width(), bounds.height()));
        let is_sound = size.x.min(size.y) > 1e-4 && corner.length() + size.length() < 1e7;
        is_sound.then_some(Piece { node, centre: corner + size * 0.5, size })
    }

    /// What its own group's transform starts from.
    fn placing(&self, piece: &Piece<'_>) -> Transform {
        self.to_units.pre_concat(match piece.node {
            Some(Node::Group(group)) => {
                group.abs_transform().pre_concat(group.transform().invert().unwrap_or_default())
            }
            Some(node) => node.abs_transform(),
            None => Transform::identity(),
        })
    }

    /// The work of painting a piece at a number of pixels to a unit.
    fn work(&self, piece: &Piece<'_>, density: f32) -> f64 {
        let pixels = f64::from((piece.size.x * density + 3.0) * (piece.size.y * density + 3.0));
        let mut meter = Meter { pixels, limit: MOST_WORK, work: 0.0 };
        let transform = Transform::from_scale(density, density).pre_concat(self.placing(piece));
        match piece.node {
            Some(node) => meter.shape(node, transform),
            None => meter.group(self.tree.root(), transform),
        }
        if meter.work.is_nan() { f64::MAX } else { meter.work }
    }

    /// The work of painting a piece as small as it may be, whatever the screen.
    pub fn least_work(&self, piece: &Piece<'_>) -> Result<f64, String> {
        let work = self.work(piece, piece.least_density());
        if work <= MOST_WORK {
            Ok(work)
        } else if work.is_infinite() {
            Err(super::svg_limits::TOO_FAR.into())
        } else {
            Err("it would take too long to paint; simplify it, or export it as a PNG".into())
        }
    }

    /// Paints a piece with a margin round it, more coarsely than asked if it would take more than some work.
    pub async fn paint(&self, piece: &Piece<'_>, mut density: f32, most_work: f64) -> Picture {
        while density > piece.least_density() && self.work(piece, density) > most_work {
            density = (density * 0.7).max(piece.least_density());
        }
        let [width, height] = [piece.size.x, piece.size.y].map(|side| (side * density).ceil() + 2.0 * MARGIN);
        let Some(mut pixmap) = Pixmap::new(width as u32, height as u32) else {
            return Picture { image: Image::new(3, 3), centre: piece.centre, density };
        };
        let transform = Transform::from_translate(width / 2.0, height / 2.0)
            .pre_scale(density, density)
            .pre_translate(-piece.centre.x, -piece.centre.y)
            .pre_concat(self.placing(piece));
        let (mut waiting, mut since_pause) = (Vec::from_iter(piece.node.map(|node| (node, transform))), 0.0);
        while let Some((node, transform)) = waiting.pop() {
            match (node, node.abs_layer_bounding_box()) {
                // Its members come out the same one at a time, which lets a large picture be painted in slices.
                (Node::Group(group), _) if !group.should_isolate() => {
                    let within = transform.pre_concat(group.transform());
                    waiting.extend(group.children().iter().rev().map(|member| (member, within)));
                }
                (_, Some(bounds)) => {
                    let pixels = bounds.width() * bounds.height() * (density * self.to_units.sx).powi(2) + SHAPE_PIXELS;
                    // A group has a layer of its own, on which each member is painted and then masked.
                    let work = pixels * if let Node::Group(_) = node { LAYER_COATS } else { 1.0 };
                    since_pause += work;
                    if since_pause > SLICE_PIXELS {
                        pause().await;
                        since_pause = work;
                    }
                    // It shifts a node by its corner, which this undoes.
                    resvg::render_node(node, transform.pre_translate(bounds.x(), bounds.y()), &mut pixmap.as_mut());
                }
                (_, None) => {}
            }
        }
        if since_pause > SLICE_PIXELS {
            pause().await;
        }
        if piece.node.is_none() {
            resvg::render(&self.tree, transform, &mut pixmap.as_mut());
        }
        Picture { image: image_of(&pixmap), centre: piece.centre, density }
    }
}

impl Piece<'_> {
    fn least_density(&self) -> f32 {
        LEAST_SIDE / self.size.x.max(self.size.y)
    }

    /// Widened to have the drawing's origin in its middle.
    pub fn about_origin(self) -> Self {
        Self { centre: Vec2::ZERO, size: self.size + Vec2::new(self.centre.x.abs(), self.centre.y.abs()) * 2.0, ..self }
    }

    /// One cell of a grid over it.
    pub fn cell(self, [column, row]: [usize; 2], [columns, rows]: [usize; 2]) -> Self {
        let size = Vec2::new(self.size.x / columns as f32, self.size.y / rows as f32);
        let within = Vec2::new(size.x * (column as f32 + 0.5), size.y * (row as f32 + 0.5));
        Self { centre: self.centre - self.size * 0.5 + within, size, ..self }
    }
}

fn view_box(document: &Document<'_>) -> Option<[f32; 4]> {
    let numbers =
        document.root_element().attribute("viewBox")?.split([' ', ',', '\n', '\t']).filter(|number| !number.is_empty());
    let numbers: [f32; 4] = numbers.map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    (numbers[2] > 0.0 && numbers[3] > 0.0).then_some(numbers)
}

/// Gives the tree, and the pixels in the PNGs that it links to. The parser's own way of finding files is never used.
fn convert(document: &Document<'_>, options: Options, links: Links<'_>) -> Result<(Tree, u64), String> {
    let (mut linked, mut pixels) = (BTreeMap::new(), 0);
    for image in document.descendants().filter(|node| node.has_tag_name("image")) {
        for link in image.attributes().filter(|attribute| attribute.name() == "href").map(|link| link.value()) {
            if !link.trim_start().starts_with("data:") && !linked.contains_key(link) {
                let shown = &link[..link.floor_char_boundary(60)];
                let fault = |cause| format!("it links to `{shown}`: {cause}");
                let bytes = links(&link.replace("%20", " ")).map_err(fault)?;
                pixels += check_inner(&bytes).map_err(fault)? + bytes.len() as u64;
                if pixels > 2 * png::MOST_PIXELS {
                    return Err("it links to too many pixels".into());
                }
                linked.insert(link, Arc::new(bytes.to_vec()));
            }
        }
    }
    let fault = OnceLock::new();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| {
            let checked =
                check_inner(&bytes).map_err(|cause| fault.set(format!("of a picture embedded in it, {cause}")));
            checked.ok().map(|_| ImageKind::PNG(bytes))
        }),
        resolve_string: Box::new(|link, _, _| linked.get(link).cloned().map(ImageKind::PNG)),
    };
    let tree = Tree::from_xmltree(document, &options, &Resolvers { image_href });
    let tree = tree.map_err(|_| "it is not a sound SVG: it may lack `xmlns`, or a width and a height".to_owned());
    fault.into_inner().map_or(tree.map(|tree| (tree, pixels)), Err)
}

fn check_inner(bytes: &[u8]) -> Result<u64, String> {
    match Format::of(bytes) {
        Format::Png => png::pixels_in(bytes),
        other => Err(format!("it is {}, and an SVG may hold only PNGs", other.name())),
    }
}

pub fn image_of(pixmap: &Pixmap) -> Image {
    Image {
        width: pixmap.width() as usize,
        height: pixmap.height() as usize,
        pixels: pixmap.data().as_chunks().0.to_vec(),
    }
}

/// Lights the upper edge of every outlined plate and shades its lower one, so that flat vectors look cast in metal.
pub fn bevel(picture: &mut Picture) {
    let image = &mut picture.image;
    let reach = (BEVEL * picture.density).round().max(1.0) as usize * image.width;
    let plate: Vec<f32> = image
        .pixels
        .iter()
        .map(|&[red, green, blue, _]| (f32::from(red.max(green).max(blue)) / INK_LEVEL).min(1.0))
        .collect();
    for (index, pixel) in image.pixels.iter_mut().enumerate().filter(|(_, pixel)| pixel[3] == u8::MAX) {
        let above = index.checked_sub(reach).map_or(0.0, |above| plate[above]);
        let below = plate.get(index + reach).copied().unwrap_or(0.0);
        let rise = (below - above) * plate[index] * plate[index];
        let (lamp, strength) = if rise > 0.0 { (Tint::WHITE, 0.45 * rise) } else { (Tint::INK, -0.3 * rise) };
        if rise != 0.0 {
            *pixel = Tint(*pixel).mixed(lamp, strength).0;
        }
    }
}
