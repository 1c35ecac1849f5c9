use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::file::{MOST_BYTES, with_header};
use super::*;
use crate::content::{Difficulty, RulesVersion};
use crate::sim::{Ghost, Stock};

const RULES_VERSION: u32 = 2;
const TRIAL: &str = include_str!("../../tests/frozen/trial.ron");

pub fn trial() -> Content {
    Content::parse("trial.ron", TRIAL).unwrap()
}

fn pack(format: u32, rules: u32, body: &[u8]) -> Vec<u8> {
    with_header(format, rules, &miniz_oxide::deflate::compress_to_vec(body, 6))
}

/// A restless player who shoots, sometimes focuses, bombs once, and always continues.
pub fn weaving(ticks: u32) -> impl Iterator<Item = Input> {
    (0..ticks).map(|tick| {
        let held = |button, down: bool| if down { button } else { 0 };
        let buttons =
            Input::SHOOT | Input::CONTINUE | held(Input::FOCUS, tick % 90 > 60) | held(Input::BOMB, tick == 500);
        Input { dx: [127, -127, -60, 60][tick as usize / 17 % 4], dy: [-127, 0, 100][tick as usize / 41 % 3], buttons }
    })
}

fn recorded(ticks: u32) -> Replay {
    Replay::record(&trial(), &Setup::default(), Labels::default(), weaving(ticks))
}

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes).and_then(|replay| replay.verify()).map(drop).unwrap_err().to_string()
}

/// A well-packed file whose description has one piece of text replaced.
fn tampered(from: &str, to: &str) -> Vec<u8> {
    let body = recorded(300).body_parts().concat();
    let at = body.windows(from.len()).position(|window| window == from.as_bytes()).expect(from);
    pack(1, RULES_VERSION, &[&body[..at], to.as_bytes(), &body[at + from.len()..]].concat())
}

#[test]
fn the_file_alone_restores_stock_power_assists_and_labels() {
    let stock = Some(Stock { lives: 5, bombs: 1, power: 300 });
    let setup = Setup {
        difficulty: Difficulty::Hard,
        seed: u64::MAX,
        ship: 2,
        mark: Some(1),
        stock,
        auto_bomb: true,
        ..Setup::default()
    };
    let labels = Labels { practice: true, slowest_speed: 70, ..Labels::default() };
    let original = Replay::record(&trial(), &setup, labels, weaving(700));
    let restored = Replay::from_bytes(&original.to_bytes()).unwrap();
    assert_eq!((&restored.setup, restored.labels, &restored.tape), (&setup, labels, &original.tape));
    assert_eq!(restored.verify().unwrap().checksum(), original.verify().unwrap().checksum());
    assert_eq!(restored.to_bytes(), original.to_bytes());
}

#[test]
fn a_file_is_the_same_however_its_content_was_packed() {
    let replay = Replay::record(&Content::campaign(), &Setup::default(), Labels::default(), weaving(70));
    let whole = replay.to_bytes();
    assert_eq!(Replay::from_bytes(&whole).unwrap().body_parts(), replay.body_parts());
    for (content, slices) in [(&replay.content, 30), (&replay.content, 7), (&trial(), 40)] {
        let mut packed = PackedContent::new(content);
        (0..=slices).chain([3]).for_each(|slice| packed.pack_up_to(slice as f32 / 30.0));
        assert!([(); 2].iter().all(|()| replay.to_bytes_with(&mut packed) == whole), "in {slices} slices");
    }
}

#[test]
fn whole_abandoned_and_empty_runs_all_end_cleanly() {
    let whole = Replay::from_bytes(&recorded(9000).to_bytes()).unwrap();
    assert!(whole.len() < 9000);
    assert_eq!(whole.verify().unwrap().status(), Status::Finished);
    for ticks in [0, 1, 119, 120, 121] {
        assert_eq!(Replay::from_bytes(&recorded(ticks).to_bytes()).unwrap().verify().unwrap().tick(), ticks);
    }
}

#[test]
fn the_marks_are_the_stage_the_checkpoint_the_phases_and_each_hit() {
    let replay = recorded(9000);
    let count = |kind| replay.tape.moments.iter().filter(|moment| moment.kind == kind).count();
    assert_eq!((count(MomentKind::Stage), count(MomentKind::Phase)), (1, 3));
    assert_eq!(count(MomentKind::Hit), replay.verify().unwrap().tally().hits as usize);
    assert!(count(MomentKind::Hit) > 0);
}

#[test]
fn a_replay_plays_on_its_own_stage_and_ships_and_not_on_this_builds() {
    // What an earlier release left: a built-in stage under its own name, and tables, that have since been tuned.
    let mut earlier = Content::campaign().stored();
    let first = Content::campaign().levels()[0].file.clone();
    earlier.files.insert(first, TRIAL.into());
    earlier.rules = earlier.rules.replacen("speed: 4", "speed: 3", 1);
    assert_ne!(earlier.rules, Content::campaign().stored().rules);
    let record = |content| Replay::record(&content, &Setup::default(), Labels::default(), weaving(600));
    let stored = record(Content::from_stored(&earlier, RulesVersion::NEWEST).unwrap());

    let mut restored = Replay::from_bytes(&stored.to_bytes()).unwrap();
    assert_eq!(restored.verify().unwrap().checksum(), stored.verify().unwrap().checksum());
    for edited in [Content::campaign(), trial()] {
        restored.content = edited;
        assert!(restored.verify().is_err());
    }
}

#[test]
fn a_changed_input_is_caught_at_the_next_checksum_even_the_last() {
    for (changed, caught) in [(118, 120), (238, 240), (298, 300)] {
        // A ghost, because a ship that is down ignores its input.
        let setup = Setup { ghost: Some(Ghost::default()), ..Setup::default() };
        let mut replay = Replay::record(&trial(), &setup, Labels::default(), weaving(300));
        replay.tape.inputs[changed].dx ^= 0x40;
        assert_eq!(replay.verify().map(drop), Err(Fault::OutOfStep { tick: caught }.into()));
    }
}

#[test]
fn inputs_beyond_the_end_of_the_game_are_out_of_step() {
    let mut replay = recorded(9000);
    replay.tape.inputs.push(Input::default());
    assert!(replay.verify().is_err());
}

#[test]
fn a_file_cut_anywhere_is_called_cut_off() {
    let bytes = recorded(300).to_bytes();
    for length in 0..bytes.len() {
        assert!(refusal(&bytes[..length]).contains("cut off"), "cut to {length}");
    }
}

#[test]
fn no_changed_or_added_byte_goes_unnoticed() {
    let bytes = recorded(300).to_bytes();
    for index in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[index] ^= 1 << (index % 8);
        assert!(
            index < 20 && Replay::from_bytes(&changed).is_err() || refusal(&changed).contains("damaged"),
            "byte {index}"
        );
    }
    assert!(refusal(&[&bytes[..], b"\n"].concat()).contains("damaged"));
}

#[test]
fn newer_oversized_and_foreign_files_each_say_what_they_are() {
    let body = recorded(10).body_parts().concat();
    assert!(refusal(&pack(2, RULES_VERSION, b"?")).contains("newer Squall (format version 2"));
    assert!(refusal(&pack(1, RULES_VERSION + 1, &body)).contains("newer Squall (rules version"));
    assert!(refusal(&pack(1, RULES_VERSION, &vec![0; MOST_BYTES + 1])).contains("too large"));
    assert!(refusal(&tampered("\"ticks\":300", "\"ticks\":4000000000")).contains("too large"));
    assert_eq!(refusal(b"Pattern(script: [])"), "this is not a Squall replay");
}

#[test]
fn a_description_that_does_not_fit_its_content_is_refused() {
    for (from, to, words) in [
        ("\"ticks\":300", "\"ticks\":301", "301 ticks"),
        ("\"ship\":0", "\"ship\":77", "ship"),
        ("\"level\":0", "\"level\":77", "level"),
        ("\"mark\":null", "\"mark\":77", "mark"),
        ("\"capacity\":", "\"capacity\":9999", "capacity"),
        ("Checkpoint", "Chekpoint", "unknown step"),
    ] {
        let refusal = refusal(&tampered(from, to));
        assert!(refusal.contains(words), "{to}: {refusal}");
    }
}

fn frozen(name: &str) -> Replay {
    let path = format!("{}/tests/frozen/rules-1/{name}.replay", env!("CARGO_MANIFEST_DIR"));
    Replay::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

fn under_newest_rules(replay: Replay) -> Result<(), ReplayError> {
    let content = Content::from_stored(&replay.content.stored(), RulesVersion::NEWEST).unwrap();
    Replay { content, ..replay }.verify().map(drop)
}

#[test]
fn only_replays_that_met_a_corrected_rule_go_out_of_step_under_the_newest() {
    assert_eq!(frozen("corrected").verify().map(|sim| sim.status()), Ok(Status::Finished));
    assert_eq!(under_newest_rules(frozen("corrected")), Err(Fault::OutOfStep { tick: 120 }.into()));
    for name in ["motions", "hulls", "steps", "practice"] {
        assert_eq!(under_newest_rules(frozen(name)), Ok(()), "{name}");
    }
}

#[test]
fn an_old_replay_is_taken_over_and_exported_under_its_own_rules() {
    let rules_in = |bytes: &[u8]| u32::from_le_bytes(bytes[12..16].try_into().unwrap());
    let mut run = crate::run::Run::watch(frozen("corrected"));
    run.seek(200);
    run.take_over();
    weaving(300).for_each(|input| run.step(input));
    let exported = run.replay().to_bytes();
    assert_eq!((rules_in(&exported), rules_in(&recorded(1).to_bytes())), (1, RULES_VERSION));
    let restored = Replay::from_bytes(&exported).unwrap();
    assert_eq!(restored.verify().unwrap().checksum(), run.sim().checksum());
    assert!(under_newest_rules(restored).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_well_packed_body_with_a_wrong_byte_loads_or_is_refused(at: proptest::sample::Index, byte in b' '..=b'~') {
        let mut body = recorded(130).body_parts().concat();
        let at = at.index(body.len());
        let was = std::mem::replace(&mut body[at], byte);
        let original = recorded(130).verify().unwrap().checksum();
        match Replay::from_bytes(&pack(1, RULES_VERSION, &body)).and_then(|replay| replay.verify()) {
            Ok(sim) => prop_assert_eq!((sim.tick(), sim.checksum()), (130, original)),
            Err(ReplayError(fault)) => {
                // The header and the CRC are sound, so only the body can be blamed.
                let blames_body = matches!(fault, Fault::Damaged(_) | Fault::Content(_) | Fault::OutOfStep { .. });
                prop_assert!(was != byte && blames_body, "{fault:?}");
            }
        }
    }
}
