//! `squall render`: a picture, a contact sheet or an animation of a file, played against a ghost.

use std::path::PathBuf;

use indicatif::ProgressIterator;

use super::film::{self, Gif};
use super::options::{self, Length, RunOptions};
use super::output::Output;
use super::{Failure, files};
use crate::art::{Camera, FieldView, Image, Tint};
use crate::sim::{Ghost, Input, Setup, Sim, TICKS_PER_SECOND};

/// A GIF counts in hundredths of a second, and three ticks are exactly five.
const TICKS_PER_FRAME: u32 = 3;
const FRAME_DELAY: u16 = 5;
const LONGEST_ANIMATION: u32 = 10 * 60 * TICKS_PER_SECOND;
/// How many moments an animation's palette is learnt from, and the stride through their pixels.
const PALETTE_MOMENTS: u32 = 8;
const PALETTE_STRIDE: usize = 3;
const SCALES: std::ops::RangeInclusive<f32> = 0.25..=4.0;
const MOST_SHEET_PIXELS: usize = 64_000_000;
/// Pixels between the moments of a sheet.
const GUTTER: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// A pattern, a stage, or a game's folder or .squall file
    file: PathBuf,
    /// Where to write a .png picture or a .gif animation
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    run: RunOptions,
    /// The last tick shown [default: a stage's end; a pattern's duration, or 600]
    #[arg(long, value_name = "N", value_parser = options::ticks())]
    ticks: Option<u32>,
    /// The tick after which a sheet or an animation starts
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = options::ticks())]
    from: u32,
    /// Makes the picture a contact sheet of N evenly spaced moments
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    sheet: Option<u32>,
    /// Pixels to a field unit, from 0.25 to 4 [default: 1.5 for one picture, else 1]
    #[arg(long, value_name = "S", value_parser = scale)]
    scale: Option<f32>,
    /// Where the ghost stands
    #[arg(long, value_name = "X,Y", default_value = "0,384", value_parser = options::point, allow_hyphen_values = true)]
    player: [f32; 2],
    /// Leaves out all colour, to show whether bullets read without it
    #[arg(long)]
    grey: bool,
    /// Uses the colour-blind palette
    #[arg(long)]
    color_blind: bool,
}

fn scale(text: &str) -> Result<f32, String> {
    let fault = || format!("expected a number from {} to {}", SCALES.start(), SCALES.end());
    text.parse().ok().filter(|scale| SCALES.contains(scale)).ok_or_else(fault)
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let animated = match arguments.output.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "png" => false,
        Some(extension) if extension == "gif" && arguments.sheet.is_none() => true,
        _ if arguments.sheet.is_some() => return Err(Failure::Usage("a sheet's name must end in .png".into())),
        _ => return Err(Failure::Usage("the output's name must end in .png or .gif".into())),
    };
    let content = files::load(&arguments.file)?;
    let output = Output::prepare(&arguments.output, Some(&arguments.file), &content)?;
    let ghost = Some(Ghost { position: arguments.player, ..Ghost::default() });
    let start = Sim::new(&content, &Setup { ghost, ..arguments.run.setup() });

    // A first run finds where it ends, and any fault before anything is drawn.
    let length = Length::of(&content, arguments.run.difficulty, arguments.ticks, options::PATTERN_TICKS);
    let mut end = start.clone();
    while !length.is_over(&end) {
        end.step(Input::default());
    }
    options::report_faults(&end)?;
    let Some(span) = end.tick().checked_sub(arguments.from) else {
        return Err(Failure::Usage(format!("--from {} is past the last tick, {}", arguments.from, end.tick())));
    };
    if animated && span > LONGEST_ANIMATION {
        let limit = format!("an animation is at most {LONGEST_ANIMATION} ticks long");
        return Err(Failure::Usage(format!("{limit}: choose a part with --from and --ticks")));
    }

    let scale = arguments.scale.unwrap_or(if animated || arguments.sheet.is_some() { 1.0 } else { 1.5 });
    let mut studio = Studio { camera: Camera::new(scale, arguments.color_blind), arguments, animated, span };
    let bytes = match arguments.sheet {
        _ if animated => studio.animation(start).map_err(|error| output.failure(error)),
        Some(count) => film::png(&studio.sheet(start, count)?).map_err(|error| output.failure(error)),
        None => film::png(&studio.shoot(&mut end, 0)).map_err(|error| output.failure(error)),
    }?;
    output.write(&bytes)
}

struct Studio<'a> {
    camera: Camera,
    arguments: &'a Arguments,
    animated: bool,
    /// The ticks from `--from` to the end.
    span: u32,
}

impl Studio<'_> {
    /// Runs on to a tick, if it is still to come, and pictures the field.
    fn shoot(&mut self, sim: &mut Sim, tick: u32) -> Image {
        while sim.tick() < tick {
            sim.step(Input::default());
        }
        let caption = self.arguments.sheet.map(|_| {
            let attack = sim.boss().and_then(|boss| boss.attack);
            // A picture must not depend on the fonts of the machine that drew it.
            let attack = attack.filter(|name| name.chars().all(crate::art::has_letter)).unwrap_or_default();
            format!("tick {}    {} bullets    {attack}", sim.tick(), sim.summary().live)
        });
        // With a still backdrop, a frame of a GIF need only store what moved.
        let moment = FieldView { scrolls: !self.animated, ..FieldView::of(sim) };
        let mut image = self.camera.shoot(&moment, caption.as_deref());
        if self.arguments.grey {
            image.pixels.iter_mut().for_each(|pixel| *pixel = Tint(*pixel).grey().0);
        }
        image
    }

    /// Evenly spaced ticks, of which the last is the end.
    fn moments(&self, count: u32) -> impl Iterator<Item = u32> + use<> {
        let (from, span) = (self.arguments.from, u64::from(self.span));
        (1..=count).map(move |index| from + (span * u64::from(index) / u64::from(count)) as u32)
    }

    fn sheet(&mut self, mut sim: Sim, count: u32) -> Result<Image, Failure> {
        let (width, height) = self.camera.size();
        let rows = (count as usize * 3 / 4).isqrt().max(1);
        let columns = (count as usize).div_ceil(rows);
        if rows * columns * width * height > MOST_SHEET_PIXELS {
            return Err(Failure::Usage("that sheet would be too large: lower --sheet or --scale".into()));
        }
        let (across, down) = (width + GUTTER, height + GUTTER);
        let mut sheet = Image::painted(columns * across - GUTTER, rows * down - GUTTER, |_, _| Tint::BLACK);
        for (index, tick) in self.moments(count).enumerate() {
            sheet.paste(&self.shoot(&mut sim, tick), index % columns * across, index / columns * down);
        }
        Ok(sheet)
    }

    fn animation(&mut self, mut sim: Sim) -> Result<Vec<u8>, gif::EncodingError> {
        let (mut rehearsal, mut sample) = (sim.clone(), Vec::new());
        for tick in self.moments(PALETTE_MOMENTS) {
            sample.extend(self.shoot(&mut rehearsal, tick).pixels.into_iter().step_by(PALETTE_STRIDE));
        }
        let (width, height) = self.camera.size();
        let mut gif = Gif::new(width as u16, height as u16, &sample)?;
        let frames = self.span.div_ceil(TICKS_PER_FRAME).max(1);
        for tick in self.moments(frames).progress_count(frames.into()) {
            gif.add(&self.shoot(&mut sim, tick), FRAME_DELAY)?;
        }
        gif.finish()
    }
}
