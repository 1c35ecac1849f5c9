//! One way to cut a picture out of a PNG, an SVG, or a group of one, at the size that it will be shown.

use std::rc::Rc;

use super::studio::{Studio, in_file};
use crate::art::Image;
use crate::art::paint::drawing::{Drawing, MOST_WORK, Piece};
use crate::art::paint::png;
use crate::art::sprites::atlas::{Atlas, Picture};
use crate::content::media::Sheet;
use crate::content::tree::resolve;
use crate::math::Vec2;

/// The most pixels to a field unit that a window asks for.
const FINEST: f32 = 4.0;

pub enum Source {
    Pixels(Image),
    Drawing(Box<Drawing>),
}

/// A part of a source. Its units are a PNG's pixels, or those of an SVG's `viewBox`.
#[derive(Clone)]
pub struct Cutout {
    source: Rc<Source>,
    part: Part,
    /// A group lies where it is drawn, and a frame about the origin.
    pub centre: Vec2,
    pub size: Vec2,
}

#[derive(Clone)]
enum Part {
    Group(String),
    /// Its column and row, and how many there are of each.
    Frame([usize; 2], [usize; 2]),
}

/// How finely to bake a cutout.
#[derive(Clone, Copy)]
pub struct Grain {
    /// Pixels to a field unit, and field units to one of the cutout's.
    pub density: f32,
    pub scale: f32,
    /// How many pictures the look has, which share its room and its time.
    pub among: usize,
    pub smooth: bool,
}

impl Cutout {
    pub fn group(source: &Rc<Source>, id: &str) -> Option<Self> {
        let Source::Drawing(drawing) = &**source else { return None };
        let Piece { centre, size, .. } = drawing.group(id)?;
        Some(Self { source: Rc::clone(source), part: Part::Group(id.into()), centre, size })
    }

    pub fn frames(source: &Rc<Source>, sheet: &Sheet) -> Result<Vec<Self>, String> {
        let grid @ [columns, rows] = [sheet.columns, sheet.rows];
        let size = match &**source {
            Source::Pixels(Image { width, height, .. }) if width % columns != 0 || height % rows != 0 => {
                return Err(format!("its {width} by {height} pixels do not divide into {columns} by {rows} frames"));
            }
            Source::Pixels(image) => Vec2::new((image.width / columns) as f32, (image.height / rows) as f32),
            Source::Drawing(drawing) => drawing.page()?.cell([0, 0], grid).size,
        };
        let part = |frame: usize| Part::Frame([frame % columns, frame / columns], grid);
        let frames = sheet.first..sheet.first + sheet.frames;
        Ok(frames
            .map(|frame| Self { source: Rc::clone(source), part: part(frame), centre: Vec2::ZERO, size })
            .collect())
    }

    /// The whole of the picture that the file `from` names, if the name is a path.
    pub fn at_path(studio: &mut Studio, from: &str, name: &str) -> Result<Option<Self>, String> {
        if !name.contains('.') {
            return Ok(None);
        }
        let source = resolve(from, name).and_then(|key| studio.source(&key));
        Ok(source.and_then(|source| Self::frames(&source, &Sheet::default())).map_err(in_file(name))?.pop())
    }

    /// Bakes it with a margin of one pixel. The picture's density is in the cutout's units.
    pub async fn bake(&self, studio: &mut Studio, grain: Grain) -> Result<Picture, String> {
        let longest = self.size.x.max(self.size.y);
        let most = Atlas::LONGEST_PICTURE as f32 / (grain.among as f32).sqrt() / longest;
        let [wanted, finest] =
            [grain.density, FINEST].map(|density| (density * grain.scale).min(most).max(2.0 / longest));
        let area = self.size.x * self.size.y;
        match (&*self.source, &self.part) {
            (Source::Drawing(drawing), part) => {
                let piece = match *part {
                    Part::Group(ref id) => drawing.group(id).ok_or("it draws nothing")?,
                    Part::Frame(place, grid) => drawing.page()?.cell(place, grid),
                };
                studio.spend((drawing.least_work(&piece)? / 4.0) as u64 + (area * finest * finest) as u64)?;
                let mut picture = drawing.paint(&piece, wanted, MOST_WORK / grain.among as f64).await;
                if let Part::Frame(..) = part {
                    // What lies beyond the frame has spilt into the margin.
                    picture.image = picture.image.without_margin().with_margin();
                }
                Ok(Picture { centre: self.centre, ..picture })
            }
            (Source::Pixels(image), part) => {
                let size = [self.size.x, self.size.y].map(|side| side as usize);
                let corner =
                    if let Part::Frame([column, row], _) = *part { [column * size[0], row * size[1]] } else { [0, 0] };
                let kept = if grain.smooth { finest.min(1.0) } else { finest };
                studio.spend((area * (0.5 + kept * kept)) as u64)?;
                let shrink = (1.0 / wanted).floor().max((1.0 / most).ceil()).max(1.0) as usize;
                let grow = if grain.smooth { 1 } else { wanted.ceil().min(most).max(1.0) as usize };
                let mut image = png::shrunk(image, corner, size, shrink);
                if grow > 1 {
                    image = png::enlarged(&image, grow);
                }
                let density = image.width.max(image.height) as f32 / longest;
                Ok(Picture { image: image.with_margin(), centre: self.centre, density })
            }
        }
    }
}
