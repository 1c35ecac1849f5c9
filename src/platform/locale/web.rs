//! The browser's languages, and letters that it draws. assets/web/text.js answers, and the desktop's side documents.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::art::{Image, Picture, SpareFont};
use crate::math::Vec2;
use crate::storage::page;

pub fn languages() -> Vec<String> {
    page::call("languages", ()).unwrap_or_default()
}

pub fn spare_font(tag: &str) -> Rc<dyn SpareFont> {
    Rc::new(BrowserFont { tag: tag.into(), advances: RefCell::default() })
}

struct BrowserFont {
    tag: String,
    advances: RefCell<BTreeMap<char, Option<f32>>>,
}

impl SpareFont for BrowserFont {
    fn advance(&self, letter: char) -> Option<f32> {
        let measure = || page::call("measureLetter", (letter, &self.tag)).unwrap_or_default();
        *self.advances.borrow_mut().entry(letter).or_insert_with(measure)
    }

    fn bake(&self, letter: char, pixels: f32) -> Option<Picture> {
        let (left, top, width, alphas): (f32, f32, usize, String) =
            page::call("drawLetter", (letter, &self.tag, pixels)).ok()?;
        let pixels = Vec::from_iter(BASE64_STANDARD.decode(alphas).ok()?.into_iter().map(|alpha| [alpha; 4]));
        let height = pixels.len().checked_div(width)?;
        let centre = Vec2::new(left + width as f32 / 2.0, top + height as f32 / 2.0);
        Some(Picture { image: Image { width, height, pixels }, centre, density: 1.0 })
    }
}
