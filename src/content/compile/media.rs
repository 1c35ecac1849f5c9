//! Compiles the entries that name files: those of `looks`, `sounds` and `languages`.

use std::ops::RangeInclusive;

use super::Compiler;
use super::form::Form;
use crate::content::diagnostic::shorten;
use crate::content::game::Language;
use crate::content::index::Subject;
use crate::content::limits;
use crate::content::media::{OwnLook, OwnSound, Sheet};
use crate::content::source::Span;
use crate::content::syntax::{Node, Value};
use crate::content::tree::resolve;
use crate::content::vocabulary::{LOOK_ENTRY, SOUND_ENTRY, Word};

const TURN: RangeInclusive<f64> = -360.0..=360.0;
const CELLS: RangeInclusive<f64> = 1.0..=256.0;

impl Compiler<'_> {
    /// Gives the look, and the place of its path. `from` is the key of the file that declares it.
    pub(super) fn own_look(&mut self, node: &Node, from: &str) -> (OwnLook, Span) {
        let (form, art, span) = self.entry(node, &LOOK_ENTRY, from);
        let plain = OwnLook { art, smooth: true, ..OwnLook::default() };
        let Some(form) = &form else { return (plain, span) };
        let mut number = |field, range| self.plain(form.get(field), range).map(|value| value as f32);
        let (radius, size, faces) =
            (number("radius", 0.0..=1000.0), number("size", 1.0..=4000.0), number("faces", TURN));
        let [spin, scroll] = ["spin", "scroll"].map(|field| number(field, TURN).unwrap_or(0.0));
        let glow = number("glow", 0.0..=2.0).unwrap_or(0.0);
        let [turns, tinted, smooth] = ["turns", "tinted", "smooth"].map(|field| self.truth(form.get(field)));
        let (sheet, tinted, smooth) = (self.sheet(form), tinted.unwrap_or(false), smooth.unwrap_or(true));
        (OwnLook { radius, size, sheet, faces, turns, spin, tinted, glow, smooth, scroll, ..plain }, span)
    }

    pub(super) fn own_sound(&mut self, node: &Node, from: &str) -> (OwnSound, Span) {
        let (form, file, span) = self.entry(node, &SOUND_ENTRY, from);
        let field = |name| form.as_ref().and_then(|form| form.get(name));
        let volume = self.plain(field("volume"), 0.0..=4.0).unwrap_or(1.0) as f32;
        let [loop_start, loop_end] = ["loop_start", "loop_end"].map(|name| self.plain(field(name), 0.0..=65_535.0));
        if let Some(node) = field("loop_end").filter(|_| loop_end.is_some_and(|end| end <= loop_start.unwrap_or(0.0))) {
            self.fault(node.span, "the loop ends before it starts", "both are in seconds from the start of the file");
        }
        (OwnSound { file, volume, loop_start, loop_end }, span)
    }

    /// An entry is a path, or fields of which the first is one. Gives those, the file's key, and the path's place.
    fn entry<'n>(&mut self, node: &'n Node, word: &'static Word, from: &str) -> (Option<Form<'n>>, String, Span) {
        let is_path = matches!(node.value, Value::Text(_));
        let form = if is_path { None } else { self.form(node, word) };
        let path = if is_path { Some(node) } else { form.as_ref().and_then(|form| self.need(form, word.fields[0].0)) };
        let span = path.unwrap_or(node).span;
        (form, path.and_then(|path| self.file_key(path, from)).unwrap_or_default(), span)
    }

    fn file_key(&mut self, node: &Node, from: &str) -> Option<String> {
        let path = self.text(Some(node))?;
        self.index().note(node.span.unquoted(path), Subject::MediaFile);
        resolve(from, path)
            .map_err(|cause| self.fault(node.span, format!("cannot use `{}`: {cause}", shorten(path)), ""))
            .ok()
    }

    pub(super) fn languages(&mut self, node: Option<&Node>, from: &str) -> Vec<Language> {
        let mut languages = Vec::new();
        for (tag, span, path) in self.named(node) {
            let is_part =
                |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
            if !tag.split('-').all(is_part) || !(2..=3).contains(&tag.find('-').unwrap_or(tag.len())) {
                self.fault(
                    span,
                    format!("`{}` is not a language's tag", shorten(tag)),
                    "such as `ja`, `pt-BR` or `zh-Hans`",
                );
            } else if languages.len() == limits::LANGUAGES {
                self.fault(
                    span,
                    format!("there are more than {} languages, which is the limit", limits::LANGUAGES),
                    "",
                );
                break;
            }
            languages.extend(self.file_key(path, from).map(|file| Language { tag: tag.into(), file, span: path.span }));
        }
        languages
    }

    fn sheet(&mut self, form: &Form<'_>) -> Sheet {
        let mut whole = |node, range| self.plain(node, range).map(|value| value as usize);
        let (first, frames) = (whole(form.get("first"), 0.0..=65_535.0).unwrap_or(0), whole(form.get("frames"), CELLS));
        let grid = form.get("sheet").and_then(|node| self.coordinates(node));
        let [columns, rows] = grid.map_or([first + frames.unwrap_or(1), 1], |(columns, rows)| {
            [columns, rows].map(|node| self.plain(Some(node), CELLS).unwrap_or(1.0) as usize)
        });
        let (cells, every) = (columns * rows, self.plain(form.get("every"), 1.0..=3600.0));
        let frames = frames.unwrap_or(cells.saturating_sub(first));
        let place = ["frames", "first", "sheet"]
            .into_iter()
            .find_map(|field| form.get(field))
            .map_or(form.span, |node| node.span);
        if first >= cells || first + frames > cells {
            self.fault(place, format!("this goes past the sheet's {cells} frames"), "they are counted from 0");
        } else if frames > limits::LOOK_FRAMES {
            let message = format!("a look has more than {} frames, which is the limit", limits::LOOK_FRAMES);
            self.fault(place, message, "choose some with `first` and `frames`");
        }
        Sheet { columns, rows, first, frames, every: every.map_or(Sheet::default().every, |ticks| ticks as f32) }
    }

    fn plain(&mut self, node: Option<&Node>, range: RangeInclusive<f64>) -> Option<f64> {
        self.literal(node?, range)
    }
}
