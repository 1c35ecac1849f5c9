//! The reference has all that the compiler accepts, and nothing that it does not.

use super::{page, ron_blocks};
use crate::content::formula::{FUNCTIONS, VARIABLES};
use crate::content::vocabulary::GROUPS;
use crate::content::{Color, Content, limits};

/// The text under a heading, up to the next of the same level or higher.
fn section<'a>(text: &'a str, heading: &str) -> &'a str {
    let (_, rest) = text.split_once(&format!("\n{heading}\n")).unwrap_or_else(|| panic!("there is no {heading}"));
    let level = heading.find(' ').unwrap();
    let ends = (2..=level).filter_map(|level| rest.find(&format!("\n{} ", "#".repeat(level))));
    &rest[..ends.min().unwrap_or(rest.len())]
}

/// The code that starts each row of its tables.
fn rows(section: &str) -> Vec<&str> {
    section.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect()
}

#[test]
fn each_word_has_its_fields_and_an_example() {
    let text = page("reference.md");
    for (title, words) in GROUPS {
        let group = section(&text, &format!("## {title}"));
        let headings: Vec<_> = group.lines().filter_map(|line| line.strip_prefix("### ")).collect();
        assert_eq!(headings, words.iter().map(|word| word.name).collect::<Vec<_>>());
        for word in *words {
            let entry = section(group, &format!("### {}", word.name));
            assert_eq!(rows(entry), word.fields.iter().map(|field| field.0).collect::<Vec<_>>(), "{}", word.name);
            // A declaration is written without its name, under a field that is named after it.
            let written = if ["Declarations", "Parts of a game"].contains(title) {
                word.name.to_lowercase()
            } else {
                word.name.into()
            };
            assert!(ron_blocks(entry).any(|example| example.contains(&written)), "{} has no example", word.name);
        }
    }
}

#[test]
fn each_variable_and_function_has_a_row() {
    let text = page("reference.md");
    assert_eq!(rows(section(&text, "### Variables")), VARIABLES.iter().map(|entry| entry.0).collect::<Vec<_>>());
    let calls: Vec<_> =
        FUNCTIONS.iter().map(|(name, _, parameters, _)| format!("{name}({})", parameters.join(", "))).collect();
    assert_eq!(rows(section(&text, "### Functions")), calls);
}

#[test]
fn each_look_colour_and_sound_is_named() {
    let (text, content) = (page("reference.md"), Content::parse("any.ron", "Pattern(script: [])").unwrap());
    let (listed, looks) = (section(&text, "## Looks and sounds"), content.looks());
    let sized = looks.bullets.iter().chain(&looks.actors).map(|(name, radius)| format!("`{name}` {radius}"));
    let plain =
        [&looks.backdrops, &looks.tunes, &looks.cues].into_iter().flatten().map(String::as_str).chain(Color::NAMES);
    for name in sized.chain(plain.map(|name| format!("`{name}`"))) {
        assert!(listed.contains(&name), "{name}");
    }
}

#[test]
fn the_limits_are_those_in_force() {
    let text = page("reference.md");
    let table = section(&text, "## Limits").replace(',', "");
    let stated = [
        ("a file |", limits::FILE_BYTES >> 20),
        ("a file with its imports or", limits::TOTAL_BYTES >> 20),
        ("files imported", limits::IMPORTS),
        ("nested steps", limits::NESTED_STEPS),
        ("nested brackets", limits::NESTED_BRACKETS),
        ("a formula |", limits::FORMULA_CHARACTERS),
        ("names alive", limits::NAMES),
        ("your names in one `Path`", limits::PATH_NAMES),
        ("shapes in", limits::SHAPES),
        ("a `Trail`", limits::TRAIL_TICKS),
        ("points of a `Spline`", limits::SPLINE_POINTS),
        ("`vars` of", limits::VARS),
        ("tags that", limits::WATCHED_TAGS),
        ("forces", limits::FORCES),
        ("a line of", limits::LINE_CHARACTERS),
        ("`Call`s", limits::NESTED_CALLS as usize),
        ("steps in one tick", limits::STEPS as usize),
        ("steps in one tick", limits::STEPS_PER_SLOT as usize),
        ("the work of", limits::WORK as usize),
        ("the work of", limits::WORK_PER_SLOT as usize),
        ("threads", limits::THREADS),
        ("threads", limits::THREADS_PER_SLOT),
        ("values", limits::VALUES_PER_THREAD),
        ("looks declared", limits::LOOKS),
        ("sounds declared", limits::SOUNDS),
        ("bullet looks in use", limits::IN_USE),
        ("frames of a look", limits::LOOK_FRAMES),
        ("actors", limits::ACTORS),
        ("stages in", limits::STAGES),
        ("modes", limits::MODES),
        ("ships", limits::SHIPS),
        ("guns in", limits::SHIP_PARTS),
        ("slides", limits::SLIDES),
        ("tracks", limits::TRACKS),
        ("editions", limits::EDITIONS as usize),
        ("credits", limits::CREDITS),
        ("languages", limits::LANGUAGES),
        ("the name or id", limits::NAME_CHARACTERS),
        ("all the files", limits::GAME_FILES),
        ("all the files", limits::GAME_BYTES >> 20),
        ("any one of", limits::ASSET_BYTES >> 20),
        ("faults", limits::DIAGNOSTICS),
    ];
    for (start, limit) in stated {
        let row = table.lines().find(|row| row.starts_with(&format!("| {start}"))).unwrap_or_else(|| panic!("{start}"));
        assert!(row.split(' ').any(|word| word == limit.to_string()), "{row} should say {limit}");
    }
}
