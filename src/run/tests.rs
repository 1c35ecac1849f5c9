use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::replay::tests::{trial, weaving};
use crate::sim::Status;

fn flown(content: &Content, setup: &Setup, ticks: u32) -> Run {
    let mut run = Run::new(content, setup);
    weaving(ticks).for_each(|input| run.step(input));
    run
}

/// The checksum after each tick from 0, by a simulation that knows nothing of runs.
fn checksums(content: &Content, setup: &Setup, inputs: &[Input]) -> Vec<u64> {
    let mut sim = Sim::new(content, setup);
    let first = sim.checksum();
    let later = inputs.iter().map(|&input| {
        sim.step(input);
        sim.checksum()
    });
    [first].into_iter().chain(later).collect()
}

#[derive(Clone, Debug)]
enum Deed {
    Fly(u32, i8),
    Seek(u32),
    SeekWithin(u32, u32),
    Advance(u32),
    Survey(u32),
    Cut,
    Rewatch,
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        (1..200_u32, any::<i8>()).prop_map(|(ticks, dx)| Deed::Fly(ticks, dx)),
        (0..700_u32).prop_map(Deed::Seek),
        (0..700_u32, 0..90_u32).prop_map(|(tick, most)| Deed::SeekWithin(tick, most)),
        (0..200_u32).prop_map(Deed::Advance),
        (0..200_u32).prop_map(Deed::Survey),
        Just(Deed::Cut),
        Just(Deed::Rewatch),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn however_a_tick_is_reached_it_is_the_same_and_so_is_the_replay(deeds in prop::collection::vec(deed(), 1..14)) {
        let (content, setup) = (trial(), Setup::default());
        let mut run = flown(&content, &setup, 400);
        for deed in deeds {
            match deed {
                Deed::Fly(ticks, dx) => (0..ticks).for_each(|_| run.step(Input { dx, dy: 0, buttons: Input::SHOOT })),
                Deed::Seek(tick) => {
                    run.seek(tick);
                    prop_assert_eq!(run.sim().tick(), tick.min(run.len()));
                }
                Deed::SeekWithin(tick, most) => {
                    let arrived = run.seek_within(tick, most);
                    prop_assert_eq!(arrived, run.sim().tick() == tick.min(run.len()));
                }
                Deed::Advance(ticks) => (0..ticks).for_each(|_| _ = run.advance()),
                Deed::Survey(ticks) => _ = run.survey(ticks),
                Deed::Cut => run.cut(),
                Deed::Rewatch => run = Run::watch(run.replay()),
            }
            let straight = Replay::record(&content, &setup, Labels::default(), run.inputs().iter().copied());
            prop_assert_eq!(run.replay().tape, straight.tape);
            let expected = checksums(&content, &setup, run.inputs())[run.sim().tick() as usize];
            prop_assert_eq!(run.sim().checksum(), expected);
            prop_assert_eq!(run.bullet_counts().len() as u32, run.furthest().tick() + 1);
            prop_assert_eq!(run.out_of_step(), None);
        }
    }
}

#[test]
fn a_fresh_start_a_retry_and_any_speed_give_the_same_checksum_from_every_stage() {
    let campaign = Content::campaign();
    for level in 0..campaign.levels().len() {
        let setup = Setup { level, seed: 9, ..Setup::default() };
        let mut run = flown(&campaign, &setup, 900);
        let fresh = run.sim().checksum();
        run.seek(0);
        weaving(900).for_each(|input| run.step(input));
        assert_eq!(run.sim().checksum(), fresh, "a retry of level {level}");
        for ticks_a_frame in [1, 7, 900] {
            let mut watched = Run::watch(Replay::from_bytes(&run.replay().to_bytes()).unwrap());
            while !watched.seek_within(900, ticks_a_frame) {}
            assert_eq!((watched.sim().checksum(), watched.out_of_step()), (fresh, None), "level {level}");
        }
    }
}

#[test]
fn a_stage_s_opening_tally_is_that_of_the_tick_before_it_however_the_stage_is_reached() {
    let campaign = Content::campaign();
    let mut run = Run::new(&campaign, &Setup::default());
    let (first, mut before) = (run.sim().tally().score, 0);
    while !(run.sim().level() == 1 && run.sim().events().contains(&Event::StageStart)) {
        assert_eq!(run.opening_tally().score, first);
        before = run.sim().tally().score;
        run.step(Input { buttons: Input::SHOOT | Input::CONTINUE, ..Input::default() });
    }
    let second = run.sim().tick();
    assert!(before > first);
    for (tick, score) in [(second, before), (second - 1, first), (second, before), (second - 9, first)] {
        run.seek(tick);
        assert_eq!(run.opening_tally().score, score);
    }
    // Flown again from just before, it has only the new opening.
    (0..20).for_each(|_| run.step(Input::default()));
    assert_eq!(run.record.openings.iter().filter(|(tick, _)| *tick >= second - 9).count(), 1);
}

#[test]
fn watching_notices_a_replay_that_goes_out_of_step() {
    let mut replay = flown(&trial(), &Setup::default(), 400).replay();
    replay.tape.inputs[238].dx ^= 0x40;
    let mut run = Run::watch(replay);
    run.seek(239);
    assert_eq!(run.out_of_step(), None);
    assert!(run.survey(u32::MAX));
    assert_eq!((run.out_of_step(), run.sim().tick()), (Some(240), 239));
}

#[test]
fn a_taken_over_run_is_labelled_and_verifies() {
    let mut run = Run::watch(flown(&trial(), &Setup::default(), 600).replay());
    run.seek(250);
    run.take_over();
    (0..30).for_each(|_| run.step(Input::default()));
    let replay = Replay::from_bytes(&run.replay().to_bytes()).unwrap();
    assert_eq!((replay.len(), replay.labels().taken_over), (280, true));
    assert_eq!(replay.verify().unwrap().checksum(), run.sim().checksum());
}

#[test]
fn a_rehearsal_ends_where_the_game_does_and_marks_its_phases() {
    let mut run = Run::rehearse(&trial(), &Setup::default(), weaving(9000).collect());
    while !run.survey(100) {}
    assert_eq!((run.furthest().status(), run.len(), run.sim().tick()), (Status::Finished, run.furthest().tick(), 0));
    assert_eq!(run.replay().tape, flown(&trial(), &Setup::default(), 9000).replay().tape);
}

#[test]
fn after_a_survey_every_seek_is_short() {
    let mut run = Run::watch(flown(&trial(), &Setup::default(), 1000).replay());
    assert!(run.survey(u32::MAX));
    assert!([999, 1, 659, 301, 1000, 0].into_iter().all(|tick| run.seek_within(tick, 59)));
}

#[test]
fn snapshots_thin_out_to_stay_within_their_budget() {
    let mut sim = Sim::new(&trial(), &Setup::default());
    let budget = 300 << 10;
    let mut snapshots = Snapshots::new(&sim, budget);
    for input in weaving(1100) {
        sim.step(input);
        snapshots.offer(&sim);
        assert!(snapshots.bytes() <= budget);
    }
    let kept = Vec::from_iter((0..1100).map(|tick| snapshots.before(tick).tick()));
    assert!(kept.iter().zip(0..).all(|(&kept, tick)| kept <= tick) && kept[1099] > 500 && kept[61] == 0, "{kept:?}");
}
