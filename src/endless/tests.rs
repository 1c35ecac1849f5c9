use std::sync::LazyLock;

use super::design::{self, Attack, Body};
use super::*;
use crate::content::{Content, Difficulty};
use crate::pilot::{self, Spots, Survey, Verdict};
use crate::playtest::{Playtest, Skill};
use crate::replay::{Labels, Replay};
use crate::run::Run;
use crate::sim::{Clock, Event, Input, Setup, Sim, Status};

static LIBRARY: LazyLock<Library> = LazyLock::new(Library::built_in);
/// A whole daily storm, flown with keys as a regular player would.
static DAILY: LazyLock<Replay> = LazyLock::new(|| {
    let bosses = (0..).map_while(|earlier| storm().order(earlier, &LIBRARY)).map(boss);
    let content = bosses.fold(None, |content, boss| Supply::add(content.as_ref(), &boss).ok()).unwrap();
    flown(&content, &storm().setup(0, &content, &LIBRARY), storm().label(&LIBRARY).edition)
});

fn storm() -> Storm {
    Storm::Daily(Day::of_seed(20_270_102).unwrap())
}

fn boss(order: Order) -> String {
    Maker::new(&LIBRARY, order).finish().unwrap()
}

fn normal(seed: u64, depth: u32) -> Order {
    Order { seed, depth, difficulty: Difficulty::Normal }
}

fn flown(content: &Content, setup: &Setup, edition: u32) -> Replay {
    let labels = Labels { storm: Some(crate::replay::StormLabel { daily: true, edition }), ..Labels::default() };
    let inputs = Playtest::new(content, setup, Skill::Regular).replay(0).inputs().to_vec();
    Replay::record(content, setup, labels, inputs)
}

fn examine(replay: &Replay, library: &Library) -> Result<Finding, String> {
    let mut examination = Examination::new(replay.clone(), library.clone());
    std::iter::repeat_with(|| examination.advance()).flatten().next().unwrap()
}

fn with_lead(steps: &str) -> Result<Library, String> {
    let text =
        format!(r##"Ideas(leads: [(id: "own", steps: r#"{steps}"#)], accents: [(id: "idle", steps: "Wait(1)")])"##);
    Library::with_ideas("own.ron", &text).map_err(|faults| faults.to_string())
}

#[test]
fn a_boss_has_no_warning_and_each_attack_has_a_way_through_and_no_safe_spot() {
    for (seed, depth, difficulty, count) in
        [(1, 1, Difficulty::Easy, 3), (2, 8, Difficulty::Normal, 4), (u64::MAX, 30, Difficulty::Extreme, 5)]
    {
        let content = Content::parse("boss.ron", &boss(Order { seed, depth, difficulty })).unwrap();
        let attacks = pilot::Attack::all_in(&content);
        assert_eq!((attacks.len(), content.warnings()), (count, Vec::new()));
        for attack in attacks {
            // On another seed than the trial's, which must make no difference.
            let (sim, orders) = attack.start(difficulty, 7).unwrap();
            let report = Survey::new(&sim, orders).looking_for(Spots::One).finish();
            assert_eq!((report.verdict, report.spots), (Verdict::Found, Default::default()), "{}", attack.name());
        }
    }
}

#[test]
fn hits_rise_with_the_depth() {
    let hits = [1, 10, 30].map(|depth| {
        let content = Content::parse("boss.ron", &boss(normal(3, depth))).unwrap();
        let playtest = Playtest { continues: true, ..Playtest::new(&content, &Setup::default(), Skill::Novice) };
        (0..3).map(|run| playtest.play(run).hits.len()).sum::<usize>()
    });
    assert!(hits[0] < hits[1] && hits[1] < hits[2], "{hits:?}");
}

#[test]
fn every_idea_gives_fair_warning_draws_no_random_number_and_can_join_a_run() {
    let order = normal(0, 30);
    let (body, mut taken) = (Body::draw(&LIBRARY, order), Vec::new());
    for draw in 0..LIBRARY.ideas.leads.len() {
        taken.push(Attack::draw(&LIBRARY, order, &body, &taken, draw));
        let content = design::compile(&LIBRARY, order, &body, &taken[draw]).unwrap();
        let (name, program) = (&taken[draw].layers[0].id, content.program());
        assert!(program.vars.is_empty() && program.watched_tags.is_empty() && content.warnings().is_empty(), "{name}");
        let [(mut sim, orders), (mut other, _)] =
            [0, 3].map(|seed| pilot::Attack::all_in(&content)[0].start(order.difficulty, seed).unwrap());
        let brief = pilot::Orders { ticks: Some(480), ..orders };
        assert_eq!(pilot::unwarned_fire(&sim, brief.goal(&sim)), [], "{name}");
        (0..200).for_each(|_| [&mut sim, &mut other].into_iter().for_each(|sim| sim.step(Input::default())));
        assert_eq!(sim.checksum(), other.checksum(), "{name}");
    }
}

#[test]
fn an_idea_with_a_safe_spot_or_no_way_through_is_never_passed() {
    let wall = r#"Repeat(body: [Fire(at: (-200, -9), angle: 90, speed: 8, shape: [Each(n: 101, index: "i", offset: ("i * 4", 0))]), Wait(60)])"#;
    for steps in ["Repeat(body: [Fire(angle: 0), Wait(60)])", wall] {
        let refusal = Maker::new(&with_lead(steps).unwrap(), normal(0, 1)).finish().unwrap_err();
        assert!(refusal.contains("could be proved fair"), "{refusal}");
    }
}

#[test]
fn a_faulty_idea_is_named() {
    let refusal = Maker::new(&with_lead("Fire(speed: $pase)").unwrap(), normal(0, 1)).finish().unwrap_err();
    assert!(refusal.contains("`own`") && refusal.contains("$pase"), "{refusal}");
    let empty = Library::with_ideas("own.ron", "Ideas(leads: [], accents: [])").err().unwrap().to_string();
    assert!(empty.contains("own.ron") && empty.contains("`leads` must have"), "{empty}");
}

/// A challenge says which edition made its bosses, and would be called forged if that edition now made others.
#[test]
fn an_edition_always_makes_the_same_bosses() {
    let made = crc32fast::hash(DAILY.content().stored().files.into_values().collect::<String>().as_bytes());
    assert_eq!(
        (LIBRARY.edition, made),
        (1_733_158_679, 2_609_364_860),
        "if only the second has changed, raise `revision` in levels/endless/bosses.ron; then put both here"
    );
}

#[test]
fn a_run_that_gains_its_bosses_as_it_goes_is_the_run_that_had_them_all() {
    let (whole, first) = (DAILY.content(), Supply::add(None, DAILY.content().text_of_level(0).unwrap()).unwrap());
    let mut run = Run::new(&first, DAILY.setup());
    for &input in DAILY.inputs() {
        run.step(input);
        let count = run.content().levels().len();
        if let Some(next) = whole.text_of_level(count).filter(|_| run.sim().events().contains(&Event::StageClear)) {
            run.lengthen(&Supply::add(Some(run.content()), next).unwrap());
        }
    }
    assert_eq!((run.sim().level(), run.replay().tape == DAILY.tape), (2, true));
    run.seek(10);
    run.seek(DAILY.len());
    assert_eq!(
        run.sim().checksum(),
        Replay::from_bytes(&run.replay().to_bytes()).unwrap().verify().unwrap().checksum()
    );
}

#[test]
fn the_clock_runs_in_attacks_gains_by_wins_loses_by_deaths_and_ends_the_run() {
    let (clock, mut sim) = (DAILY.setup().clock.unwrap(), Sim::new(DAILY.content(), DAILY.setup()));
    let (mut expected, mut deaths, mut wins) = (i64::from(clock.start), 0, 0);
    while sim.status() != Status::Finished {
        let was_fighting = sim.boss().is_some_and(|boss| boss.attack.is_some());
        sim.step(Input { buttons: Input::SHOOT | Input::FOCUS, ..Input::default() });
        let died = sim.events().iter().any(|event| matches!(event, Event::Death { .. }));
        let won = sim.events().iter().any(|event| matches!(event, Event::PhaseEnd { .. }));
        (deaths, wins) = (deaths + u32::from(died), wins + u32::from(won));
        expected +=
            i64::from(clock.win * u32::from(won)) - i64::from(clock.death * u32::from(died)) - i64::from(was_fighting);
        assert_eq!(sim.tally().clock, Some(expected.max(0) as u32), "tick {}", sim.tick());
    }
    assert!(deaths > 2 && wins > 0 && expected <= 0 && sim.levels_cleared() == sim.level(), "{deaths} {wins}");
}

#[test]
fn a_daily_run_fits_in_a_link_and_its_score_is_found_by_playing_it() {
    let link = Challenge { name: "<b>雨\u{1b}[2J\nx".repeat(9), replay: DAILY.clone() }.link().unwrap();
    let (head, tail) = link.split_at(70);
    let opened =
        Challenge::from_link(&format!("see https://example.org/#{head}\n> {tail}. Good luck")).unwrap().unwrap();
    assert!(
        opened.name.starts_with("<b>雨") && !opened.name.contains(char::is_control) && opened.name.chars().count() < 40
    );
    let (points, bosses) = DAILY.verify().map(|sim| (sim.tally().score, sim.levels_cleared())).unwrap();
    assert_eq!(examine(&opened.replay, &LIBRARY), Ok(Finding { points, bosses, has_known_bosses: true }));

    let refusal = |text: &str| Challenge::from_link(text).unwrap().unwrap_err();
    for length in ("challenge1=".len()..link.len() - 2).step_by(97) {
        let swapped = format!(
            "{}{}{}",
            &link[..length],
            if &link[length..=length] == "A" { "B" } else { "A" },
            &link[length + 1..]
        );
        assert!(refusal(&link[..length]).contains("damaged") && refusal(&swapped).contains("damaged"), "at {length}");
    }
    assert!(refusal("challenge2=AAAA").contains("newer"));
}

#[test]
fn a_run_that_is_too_long_for_a_link_has_none() {
    let mut random = crate::math::Random::new(0);
    let wobble = (0..DAILY.len()).map(|_| Input { dx: random.bits() as i8, dy: random.bits() as i8, buttons: 0 });
    let unhurried =
        Setup { clock: DAILY.setup().clock.map(|clock| Clock { death: 0, ..clock }), ..DAILY.setup().clone() };
    let replay = Replay::record(DAILY.content(), &unhurried, DAILY.labels(), wobble);
    assert!(Challenge { name: String::new(), replay }.link().is_none());
}

#[test]
fn a_forged_run_is_found_out() {
    let (edition, boss) = (LIBRARY.edition, DAILY.content().text_of_level(0).unwrap());
    let honest = Supply::add(None, boss).unwrap();
    let rich = Supply::add(None, &boss.replace("bonus: ", "bonus: 9")).unwrap();
    let mut stored = honest.stored();
    stored.rules = stored.rules.replace("graze: 100", "graze: 900");
    let lavish = Content::from_stored(&stored, honest.rules_version()).unwrap();
    let (setup, mut steered) = (DAILY.setup(), DAILY.clone());
    steered.tape.inputs[400..420].fill(Input { dy: -127, dx: 5, buttons: 0 });
    let unhurried = Setup { clock: None, ..setup.clone() };
    for forged in
        [flown(&rich, setup, edition), flown(&lavish, setup, edition), flown(&honest, &unhurried, edition), steered]
    {
        assert!(examine(&forged, &LIBRARY).unwrap_err().contains("tampered"));
    }
    assert!(examine(&flown(&honest, setup, edition), &LIBRARY).unwrap().has_known_bosses);
    assert!(!examine(&flown(&rich, setup, edition + 1), &LIBRARY).unwrap().has_known_bosses);
}

#[test]
fn the_frozen_link_and_replay_hold_whatever_the_generator_has_become() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen");
    let link = Challenge::from_link(&std::fs::read_to_string(folder.join("daily.link")).unwrap()).unwrap().unwrap();
    let file = Replay::from_bytes(&std::fs::read(folder.join("daily.replay")).unwrap()).unwrap();
    let tuned = with_lead("Repeat(body: [Fire(), Wait(9)])").unwrap();
    for replay in [link.replay, file] {
        assert_eq!(examine(&replay, &tuned), Ok(Finding { points: 1_314_688, bosses: 2, has_known_bosses: false }));
    }
    assert_eq!(link.name, "WREN");
}

#[test]
fn a_day_changes_at_midnight_in_utc_and_any_clock_gives_one() {
    let midnight = 1_798_848_000_000;
    assert_eq!([midnight - 1, midnight].map(|time| Day::at(time).to_string()), ["2027-01-01", "2027-01-02"]);
    assert_eq!([0, u64::MAX, 1 << 50].map(|time| Day::at(time).seed()), [19_700_101; 3]);
    let leap = Day::of_seed(20_280_131).unwrap().step_month(true);
    assert_eq!((leap.month().count(), leap.month_name(), leap.year(), leap.weekday()), (29, "February", 2028, 1));
    assert_eq!([20_270_230, 19_691_231, u64::MAX].map(Day::of_seed), [None; 3]);
}
