//! The window's icon, drawn from the same picture as the page's.

use macroquad::miniquad::conf::Icon;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

const PICTURE: &[u8] = include_bytes!("../../../../assets/web/icon.svg");

pub fn for_window() -> Option<Icon> {
    // In the Dock it would hide the bundle's icon, which is sharper.
    if cfg!(target_os = "macos") && std::env::current_exe().ok()?.parent()?.ends_with("Contents/MacOS") {
        return None;
    }
    Some(Icon {
        small: draw(16)?.try_into().ok()?,
        medium: draw(32)?.try_into().ok()?,
        big: draw(64)?.try_into().ok()?,
    })
}

/// A square of RGBA.
fn draw(side: u32) -> Option<Vec<u8>> {
    let picture = Tree::from_data(PICTURE, &Options::default(), &Resolvers::default()).ok()?;
    let (mut pixmap, scale) = (Pixmap::new(side, side)?, side as f32 / picture.size().width());
    resvg::render(&picture, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(pixmap.take_demultiplied())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The last picture in a file that holds several, as its side and its RGBA.
    fn largest_in(file: &[u8]) -> (u32, Vec<u8>) {
        let start = file.windows(4).rposition(|bytes| bytes == b"\x89PNG").unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(&file[start..])).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut pixels).unwrap().width, pixels)
    }

    #[test]
    fn the_icons_of_the_releases_are_the_same_picture() {
        for name in ["squall.ico", "squall.icns"] {
            let (side, stored) = largest_in(&std::fs::read(format!("assets/desktop/{name}")).unwrap());
            let drawn = draw(side).unwrap();
            assert_eq!(stored.len(), drawn.len());
            // Two renderers smooth an edge differently.
            let unlike = stored.iter().zip(&drawn).filter(|(stored, drawn)| stored.abs_diff(**drawn) > 64).count();
            assert!(unlike < drawn.len() / 1000, "{unlike} values differ in {name}: run tools/icons.sh");
        }
    }
}
