//! The system's languages, and its installed fonts.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::LazyLock;

use fontdb::{Database, Family, ID, Query, Weight};
use ttf_parser::{Face, GlyphId};

use crate::art::{Picture, SpareFont, bake_glyph};

/// The usual fonts of Linux, Windows and macOS. These languages share many letters, and each draws them its own way.
const FAMILIES: [(&str, &[&str]); 4] = [
    ("en", &["Noto Sans", "Segoe UI", "Helvetica Neue", "DejaVu Sans"]),
    ("ja", &["Noto Sans CJK JP", "Noto Sans JP", "Yu Gothic", "Meiryo", "Hiragino Sans"]),
    ("zh", &["Noto Sans CJK SC", "Noto Sans SC", "Microsoft YaHei", "Hiragino Sans GB", "PingFang SC"]),
    ("ko", &["Noto Sans CJK KR", "Noto Sans KR", "Malgun Gothic", "Apple SD Gothic Neo"]),
];
/// A search opens every font, so a text of letters that none has must not cause one for each.
const MOST_SEARCHES: u32 = 16;

/// It is read when a letter is first missed, which in English may be never.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// As tags such as `ja-JP`, the most wanted first.
pub fn languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// Draws shared letters as the language with this tag does.
pub fn spare_font(tag: &str) -> Rc<dyn SpareFont> {
    let mut families = FAMILIES;
    families.sort_by_key(|(language, _)| !tag.starts_with(language));
    let families = families.into_iter().flat_map(|(_, names)| names).copied().collect();
    Rc::new(Installed { families, faces: RefCell::default(), searches: Cell::new(0), letters: RefCell::default() })
}

struct Installed {
    families: Vec<&'static str>,
    /// Those of the families, and then those that a search has found.
    faces: RefCell<Vec<ID>>,
    searches: Cell<u32>,
    letters: RefCell<BTreeMap<char, Option<Letter>>>,
}

#[derive(Clone, Copy)]
struct Letter {
    face: ID,
    glyph: GlyphId,
    advance: f32,
}

fn with_face<T>(id: ID, read: impl FnOnce(&Face<'_>) -> Option<T>) -> Option<T> {
    INSTALLED.with_face_data(id, |data, index| read(&Face::parse(data, index).ok()?))?
}

fn letter_in(id: ID, letter: char) -> Option<Letter> {
    with_face(id, |face| {
        // A font of coloured pictures has none.
        let has_outlines = face.tables().glyf.is_some() || face.tables().cff.is_some() || face.tables().cff2.is_some();
        let glyph = face.glyph_index(letter).filter(|_| has_outlines)?;
        Some(Letter {
            face: id,
            glyph,
            advance: f32::from(face.glyph_hor_advance(glyph)?) / f32::from(face.units_per_em()),
        })
    })
}

impl Installed {
    fn find(&self, letter: char) -> Option<Letter> {
        *self.letters.borrow_mut().entry(letter).or_insert_with(|| {
            let mut faces = self.faces.borrow_mut();
            if faces.is_empty() {
                let bold = |&name| {
                    INSTALLED.query(&Query {
                        families: &[Family::Name(name)],
                        weight: Weight::BOLD,
                        ..Query::default()
                    })
                };
                faces.extend(self.families.iter().filter_map(bold));
            }
            faces.iter().find_map(|&id| letter_in(id, letter)).or_else(|| {
                let is_allowed = self.searches.replace(self.searches.get() + 1) < MOST_SEARCHES;
                let found = INSTALLED.faces().take_while(|_| is_allowed).find_map(|face| letter_in(face.id, letter))?;
                faces.push(found.face);
                Some(found)
            })
        })
    }
}

impl SpareFont for Installed {
    fn advance(&self, letter: char) -> Option<f32> {
        Some(self.find(letter)?.advance)
    }

    fn bake(&self, letter: char, pixels: f32) -> Option<Picture> {
        let Letter { face, glyph, .. } = self.find(letter)?;
        with_face(face, |face| bake_glyph(face, glyph, pixels))
    }
}
