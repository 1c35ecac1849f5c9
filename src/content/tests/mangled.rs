use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::content::builtin;
use crate::sim::{Input, Setup, Sim};

const PIECES: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ":", "\"", "'", "\\", "/*", "//", "\n", "-", "1e6", "0", "..", "r#", "é", "“",
    "Some", "#", " * ", " / ", " % ", "aim", "sin(", "rand(", "lead(", "&&", "!", "<", "k",
];

/// It must give diagnostics that can be shown, or a program that can be run.
fn assert_handled(text: &str) {
    match load(&[("main.ron", text)]) {
        Err(faults) => {
            assert!(!faults.is_empty() && faults.iter().all(|fault| fault.to_string().contains("main.ron:")))
        }
        Ok(content) => {
            let mut sim = Sim::new(&content, &Setup { capacity: 200, ..Setup::default() });
            (0..30).for_each(|_| sim.step(Input::default()));
            assert!(sim.bullets().all(|bullet| bullet.position.x.is_finite() && bullet.position.y.is_finite()));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_mangled_file_is_handled(
        file in select(builtin::list("examples")),
        edits in prop::collection::vec((any::<Index>(), 0..4usize, select(PIECES)), 1..4),
    ) {
        let mut text = builtin::text(&file).unwrap().to_owned();
        for (place, length, piece) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        assert_handled(&text);
    }

    #[test]
    fn any_formula_is_handled(pieces in prop::collection::vec(select(PIECES), 0..12)) {
        assert_handled(&pattern(&format!("Let(k: 2), Fire(speed: {:?})", pieces.concat())));
    }
}
