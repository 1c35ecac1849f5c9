//! Gathers every text that a player sees, and finds those that a catalogue lacks.

use std::fs;
use std::path::Path;

use super::*;
use crate::content::catalogue::{template, texts_of};
use crate::content::{Color, Content, Tree, builtin};
use crate::endless::Library;

const TEMPLATE: &str = "assets/languages/menus.pot";
/// What comes before a text in the source.
const MARKS: [&str; 3] = ["tr!(", "phrase(", "notice:"];

/// The code of each source file under a path, but for tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        let entries = BTreeSet::from_iter(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        return entries
            .iter()
            .filter(|path| !path.with_extension("").ends_with("tests"))
            .flat_map(|path| sources(path))
            .collect();
    }
    let is_code = path.extension().is_some_and(|extension| extension == "rs" || extension == "js");
    let text = if is_code { fs::read_to_string(path).unwrap() } else { String::new() };
    let lines = text.lines().take_while(|line| *line != "mod tests {").filter(|line| !line.trim().starts_with("//"));
    vec![(path.to_string_lossy().replace('\\', "/"), Vec::from_iter(lines).join("\n"))]
}

/// The string that some code starts with, and the code after it.
fn literal(code: &str) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(code).into_iter::<String>();
    let text = strings.next()?.ok()?;
    Some((text, &code[strings.byte_offset()..]))
}

fn marked_texts(code: &str) -> Vec<String> {
    let is_a_word = |&(at, _): &(usize, &str)| !code[..at].ends_with(char::is_alphanumeric);
    let mut starts = Vec::from_iter(
        MARKS.iter().flat_map(|mark| code.match_indices(mark).filter(is_a_word).map(|(at, _)| at + mark.len())),
    );
    starts.sort_unstable();
    let key = |start: usize| match code[start..].trim_start().strip_prefix("in ") {
        Some(rest) => literal(rest).and_then(|(context, rest)| Some(key_in(&context, &literal(&rest[1..])?.0))),
        None => Some(literal(&code[start..])?.0),
    };
    starts.into_iter().filter_map(key).collect()
}

fn menus_texts() -> Vec<(String, String)> {
    let files = ["src", "assets/web"].into_iter().flat_map(|folder| sources(Path::new(folder)));
    let marked = files.flat_map(|(file, code)| marked_texts(&code).into_iter().map(move |key| (key, file.clone())));
    let campaign = Content::campaign();
    let looks = campaign.looks().bullets.iter().map(|(name, _)| key_in("bullet", name));
    let colors = Color::NAMES.iter().map(|name| key_in("colour", name));
    let words = Library::built_in().words().into_iter().map(|word| key_in(GENERATED, &word));
    marked.chain(looks.chain(colors).chain(words).map(|key| (key, String::new()))).collect()
}

#[test]
fn the_template_has_every_text_of_the_menus() {
    let wanted = template(menus_texts());
    if std::env::var_os("SQUALL_STORE_TEMPLATE").is_some() {
        fs::write(TEMPLATE, &wanted).unwrap();
    }
    assert!(wanted.contains("msgid \"Game over\"") && wanted.contains("msgctxt \"playback\"\nmsgid \"Play\""));
    assert!(fs::read_to_string(TEMPLATE).unwrap().lines().eq(wanted.lines()), "run this with SQUALL_STORE_TEMPLATE=1");
}

#[test]
fn no_catalogue_lacks_a_text() {
    let campaign = Content::campaign();
    let story = texts_of(&campaign).unwrap();
    let languages = &campaign.game().unwrap().languages;
    let files = builtin::files_under("assets/languages");
    assert!(
        files.iter().filter_map(|file| file.strip_suffix(".po")).eq(languages.iter().map(|language| &language.tag))
    );
    assert!(languages.len() >= 2 && story.len() > 300);
    for language in languages {
        let menus = Catalogue::read(&Tree::default(), &format!("squall:/assets/languages/{}.po", language.tag));
        for (catalogue, texts) in [(menus, &menus_texts()), (Catalogue::read(campaign.tree(), &language.file), &story)]
        {
            let catalogue = catalogue.unwrap();
            let missing = Vec::from_iter(texts.iter().filter(|(key, _)| catalogue.get(key).is_none()));
            assert!(missing.is_empty(), "{} lacks {missing:#?}", language.tag);
        }
    }
}

#[test]
fn a_value_that_looks_like_a_blank_stays_text() {
    assert_eq!(tr!("{name} has {count} {", name = "{count}", count = 2), "{count} has 2 {");
}
