//! Translations, as gettext's PO files hold them, and the texts of a game that need one.

use std::collections::{BTreeMap, BTreeSet};

use ferrocat_po::{PoItem, escape_string, parse_po};

use super::diagnostic::shorten;
use super::{Content, Diagnostic, Diagnostics, Tree, decode};

/// In a key, it stands between a context and the text, as it does in gettext.
const CONTEXT_END: char = '\u{4}';

/// Marks a text for the catalogues, where it is shown by other code than that which holds it.
pub const fn phrase(english: &'static str) -> &'static str {
    english
}

/// The key of a text that is translated one way in a context, and another way outside it.
pub fn key_in(context: &str, text: &str) -> String {
    format!("{context}{CONTEXT_END}{text}")
}

/// The finished translations of one file, by key.
#[derive(Debug, Default)]
pub struct Catalogue(BTreeMap<String, String>);

impl Catalogue {
    pub fn read(tree: &Tree, key: &str) -> Result<Self, Diagnostics> {
        let file = tree.shown_name(key);
        let about_file = |cause: String| Diagnostics::from(Diagnostic::about_file(&file, cause));
        let bytes = tree.read(key).map_err(about_file)?;
        let text = decode(&bytes).map_err(|fault| about_file(fault.cause))?;
        Self::parse(&text).map_err(|(at, cause)| Diagnostic::in_text(&file, &text, at..text.len(), cause).into())
    }

    /// A fault comes with its place, in bytes.
    fn parse(text: &str) -> Result<Self, (usize, String)> {
        refuse_what_the_parser_passes(text)?;
        // The parser does not know the comments that msgmerge leaves on obsolete entries. These are as long.
        let file = parse_po(&text.replace("\n#~|", "\n#| "))
            .map_err(|error| (error.position().map_or(0, |at| at.offset()), error.message().into()))?;
        let is_in_use = |item: &&PoItem| !item.obsolete && !item.flags.iter().any(|flag| flag == "fuzzy");
        let mut translations = BTreeMap::new();
        for item in file.items.iter().filter(is_in_use) {
            let Some(translation) = item.msgstr.first().filter(|translation| !translation.is_empty()) else { continue };
            let known = BTreeSet::from_iter(blanks(&item.msgid));
            if let Some(blank) = blanks(translation).find(|blank| !known.contains(blank)) {
                // A long translation may have been wrapped.
                let place = text.find(&escape_string(translation)).or_else(|| text.find(&format!("{{{blank}}}")));
                let (source, blank) = (shorten(&item.msgid), shorten(blank));
                return Err((place.unwrap_or(0), format!("`{source}`, which this translates, has no `{{{blank}}}`")));
            }
            let key = item.msgctxt.as_ref().map_or_else(|| item.msgid.clone(), |context| key_in(context, &item.msgid));
            translations.insert(key, translation.into());
        }
        Ok(Self(translations))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.0.values().flat_map(|translation| translation.chars())
    }
}

/// It reads a line with no closing quote as empty, and makes room for however many plural forms a file asks for.
fn refuse_what_the_parser_passes(text: &str) -> Result<(), (usize, String)> {
    let mut start = 0;
    for whole in text.split_inclusive('\n') {
        let line = whole.trim().trim_start_matches(['#', '~', ' ']);
        let is_quoted = line.matches('"').count() >= 2 && line.ends_with('"');
        if line.starts_with("msgid_plural") || line.starts_with("msgstr[") {
            return Err((start, "no text of Squall's has plural forms".into()));
        } else if whole.trim_start().starts_with(['m', '"']) && !is_quoted {
            return Err((start, "this text needs a plain `\"` at each end".into()));
        }
        start += whole.len();
    }
    Ok(())
}

/// The name of each `{blank}` in a text.
fn blanks(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// A catalogue with nothing translated. Each key comes with a note for the translator, which may be empty.
pub fn template(entries: impl IntoIterator<Item = (String, String)>) -> String {
    let mut text = String::from("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n");
    let mut written = BTreeSet::new();
    for (key, note) in entries.into_iter().filter(|(key, _)| !key.is_empty() && written.insert(key.clone())) {
        text += "\n";
        if !note.is_empty() {
            text += &format!("#. {}\n", super::printable(&note));
        }
        let (context, source) =
            key.split_once(CONTEXT_END).map_or((None, &*key), |(context, rest)| (Some(context), rest));
        text.extend(context.map(|context| format!("msgctxt \"{}\"\n", escape_string(context))));
        text += &format!("msgid \"{}\"\nmsgstr \"\"\n", escape_string(source));
    }
    text
}

/// Each text that a player of this content may see, in any of its modes, and what it is.
pub fn texts_of(content: &Content) -> Result<Vec<(String, String)>, Diagnostics> {
    let modes = 0..content.game().map_or(1, |game| game.modes.len());
    Ok(modes.map(|mode| Ok(texts_of_mode(&content.in_mode(mode)?))).collect::<Result<Vec<_>, Diagnostics>>()?.concat())
}

fn texts_of_mode(content: &Content) -> Vec<(String, String)> {
    let mut texts = Vec::new();
    let mut add = |what: &str, all: &[&String]| {
        texts.extend(all.iter().filter(|text| !text.is_empty()).map(|&text| (text.clone(), what.to_owned())));
    };
    for ship in content.ships() {
        add("A ship, its pilot or its bomb", &[&ship.name, &ship.pilot, &ship.blurb, &ship.bomb.name]);
    }
    for level in content.levels() {
        add("A stage", &[&level.name, &level.subtitle]);
        for mark in level.marks.iter().filter(|mark| mark.is_named) {
            add(&format!("An attack or a checkpoint of {}", level.name), &[&mark.name]);
        }
    }
    for boss in &content.program().bosses {
        add("A boss", &[&boss.name]);
        boss.phases.iter().filter(|phase| phase.is_named).for_each(|phase| add("An attack", &[&phase.name]));
    }
    for line in &content.program().lines {
        add("A speaker", &[&line.who]);
        add(&format!("Said by {}", if line.who.is_empty() { "a narrator" } else { &line.who }), &[&line.text]);
    }
    if let Some(game) = content.game() {
        add("The title", &[&game.name, &game.subtitle]);
        game.modes.iter().for_each(|mode| add("A mode", &[&mode.name, &mode.about]));
        game.ending.slides.iter().for_each(|slide| add("An ending", &[&slide.text]));
        game.tracks.iter().for_each(|track| add("The music room", &[&track.title, &track.about]));
        game.credits.iter().for_each(|(role, who)| add("The credits", &[role, who]));
    }
    texts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: impl Into<Vec<u8>>) -> Result<Catalogue, Diagnostics> {
        Catalogue::read(&Tree::from_iter([("ja.po", bytes.into())]), "ja.po")
    }

    const FILE: &str = "msgid \"Rain\"\nmsgstr \"\"\n\"雨\"\n\nmsgctxt \"verb\"\nmsgid \"Rain\"\nmsgstr \"降る\"\n\n\
        #, fuzzy\nmsgid \"Snow\"\nmsgstr \"雲\"\n\nmsgid \"Hail\"\nmsgstr \"\"\n\n#~| msgid \"Mist\"\n#~ msgid \"Fog\"\n#~ msgstr \"霧\"\n";

    #[test]
    fn only_finished_translations_count_however_the_file_was_saved() {
        let utf_16 = Vec::from_iter(format!("\u{feff}{FILE}").encode_utf16().flat_map(u16::to_le_bytes));
        let edited = [FILE.into(), format!("\u{feff}{FILE}"), FILE.replace('\n', " \r\n"), FILE.replace("\n\n", "\n")];
        for bytes in edited.map(String::into_bytes).into_iter().chain([utf_16]) {
            let found = read(bytes).unwrap().0;
            assert_eq!(found, [("Rain".into(), "雨".into()), (key_in("verb", "Rain"), "降る".into())].into());
        }
    }

    #[test]
    fn a_fault_names_its_line_and_its_cause() {
        for (line, cause) in [
            ("msgstr \"雨", "at each end"),
            ("msgstr “雨”", "at each end"),
            ("\"", "at each end"),
            ("雨", "unrecognized"),
            ("msgstr[99999999999] \"雨\"", "plural"),
            ("msgstr \"{cuont}雨\"", "no `{cuont}`"),
            ("msgstr \"{cuont}\"\n\"雨\"", "no `{cuont}`"),
        ] {
            let fault = read(format!("\nmsgid \"{{count}} drops\"\n{line}\n")).unwrap_err().0.remove(0);
            assert!(fault.line == 3 && fault.message.contains(cause), "{fault}");
        }
    }

    #[test]
    fn a_template_that_is_filled_in_translates_the_very_texts() {
        let keys = ["a \"b\" \\ c\nd".to_owned(), key_in("verb", "Rain")];
        let entries = keys.iter().chain(&keys).map(|key| (key.clone(), "one\nnote".to_owned()));
        let filled = read(template(entries).replace("msgstr \"\"", "msgstr \"x\"")).unwrap();
        assert_eq!(Vec::from_iter(filled.0.into_keys()), keys);
    }
}
