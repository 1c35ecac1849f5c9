//! Every RON example in the docs is a whole file that compiles and runs, and every link leads somewhere.

use super::{docs, page, ron_blocks};
use crate::content::{Content, Difficulty};
use crate::sim::{Ghost, Input, Setup, Sim};

const TICKS: u32 = 900;
const AUTHORS_PAGES: [&str; 5] = ["tutorial.md", "stages.md", "reference.md", "cookbook.md", "bulletml.md"];

fn pages() -> impl Iterator<Item = String> {
    let files = std::fs::read_dir(docs()).unwrap().filter_map(|entry| entry.unwrap().file_name().into_string().ok());
    files.filter(|name| name.ends_with(".md")).chain(["../README.md".into()])
}

/// An example whose first line is `// NAME.ron` can be imported by the others on its page.
fn compile(name: &str, text: &str, example: &str) -> Content {
    let mut read = |path: &str| {
        let named = ron_blocks(text).find(|block| block.starts_with(&format!("// {path}\n")));
        named.map(Vec::from).ok_or_else(|| "no example on the page has this name".into())
    };
    Content::load(name, example.as_bytes(), &mut read).unwrap_or_else(|faults| panic!("{faults}"))
}

#[test]
fn every_example_compiles_and_runs_with_no_fault() {
    for name in pages() {
        let (text, is_for_authors) = (page(&name), AUTHORS_PAGES.contains(&name.as_str()));
        // The other pages also show RON of other kinds, such as tunes.
        let is_example = |block: &&str| is_for_authors || block.contains("Pattern(") || block.contains("Stage(");
        let examples: Vec<_> = ron_blocks(&text).filter(is_example).collect();
        assert!(!is_for_authors || !examples.is_empty(), "{name} has no example");
        for example in examples {
            let content = compile(&name, &text, example);
            for difficulty in [Difficulty::Easy, Difficulty::Extreme] {
                let mut sim =
                    Sim::new(&content, &Setup { difficulty, ghost: Some(Ghost::default()), ..Setup::default() });
                (0..TICKS).for_each(|_| sim.step(Input::default()));
                assert_eq!(sim.faults().next(), None, "{example}");
                assert_eq!(sim.summary().dropped, 0, "{example}");
            }
        }
    }
}

#[test]
fn every_link_and_picture_is_there() {
    for name in pages() {
        let text = page(&name);
        let prose: String = text.split("```").step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(docs().join(&name).with_file_name(target).exists(), "{name} links to {target}");
        }
    }
}
