//! Encodes opaque images as PNG and as animated GIF.

use color_quant::NeuQuant;

use crate::art::Image;

/// The palette entry that lets the frame before show through. The 255 below it are colours.
const UNCHANGED: u8 = 255;
/// The quantiser learns from one pixel in this many.
const SAMPLING: i32 = 10;
/// Bits kept of each channel, in the table that remembers a colour's nearest palette entry.
const TABLE_BITS: usize = 6;

pub fn png(image: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let rgb: Vec<[u8; 3]> = image.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// A looping GIF. One palette serves every frame, so that nothing flickers and only what moves is stored.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    palette: NeuQuant,
    nearest: Vec<Option<u8>>,
    shown: Vec<u8>,
}

impl Gif {
    /// Starts an animation of the given size, in the colours of a sample of its pixels.
    pub fn new(width: u16, height: u16, sample: &[[u8; 4]]) -> Result<Self, gif::EncodingError> {
        let palette = NeuQuant::new(SAMPLING, usize::from(UNCHANGED), sample.as_flattened());
        let colours = [palette.color_map_rgb(), vec![0; 3]].concat();
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        Ok(Self { encoder, palette, nearest: vec![None; 1 << (3 * TABLE_BITS)], shown })
    }

    /// Adds a frame that shows for `delay` hundredths of a second.
    pub fn add(&mut self, image: &Image, delay: u16) -> Result<(), gif::EncodingError> {
        let changes = image.pixels.iter().zip(&mut self.shown).map(|(pixel, shown)| {
            let key =
                pixel[..3].iter().fold(0, |key, &channel| key << TABLE_BITS | usize::from(channel) >> (8 - TABLE_BITS));
            let index = *self.nearest[key].get_or_insert_with(|| self.palette.index_of(pixel) as u8);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        });
        let (width, height) = (image.width as u16, image.height as u16);
        let frame = gif::Frame::from_indexed_pixels(width, height, changes.collect::<Vec<_>>(), Some(UNCHANGED));
        self.encoder.write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame })
    }

    pub fn finish(self) -> Result<Vec<u8>, gif::EncodingError> {
        self.encoder.into_inner()
    }
}
