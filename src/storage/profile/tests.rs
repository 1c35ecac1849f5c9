use super::*;

fn profile() -> Profile {
    Profile::load(Store::in_memory())
}

fn score(points: u64) -> Score {
    Score { name: "ADA".into(), points, ship: "Tern".into(), difficulty: "hard".into(), ..Score::default() }
}

fn lantern() -> BookId {
    BookId { game: Some("lantern".into()), mode: "Play".into(), edition: None }
}

fn points(scores: &Scores) -> Vec<u64> {
    scores.table("Tern", "hard").map(|score| score.points).collect()
}

fn log(profile: &mut Profile, number: usize) -> String {
    let run = LoggedRun { date: "2026-01-02".into(), ..LoggedRun::default() };
    profile.log_run(run, &number.to_le_bytes()).unwrap()
}

#[test]
fn a_table_keeps_its_ten_best_and_leaves_other_tables_alone() {
    let mut scores = Scores::default();
    scores.enter(Score { ship: "Osprey".into(), ..score(1) });
    for points in [5, 12, 3, 9, 2, 11, 7, 4, 10, 6, 8, 13] {
        scores.enter(score(points));
    }
    assert_eq!(points(&scores), [13, 12, 11, 10, 9, 8, 7, 6, 5, 4]);
    assert_eq!((scores.place(&score(11)), scores.place(&score(3))), (Some(2), None));
    assert_eq!(scores.best("Osprey", "hard"), 1);
}

#[test]
fn of_equal_scores_the_earlier_stands_higher() {
    let (mut scores, later) = (Scores::default(), Score { seed: 1, ..score(5) });
    scores.enter(score(5));
    scores.enter(later.clone());
    assert_eq!(scores.place(&later), Some(1));
}

#[test]
fn rebinding_never_leaves_an_action_bare_or_a_key_on_two() {
    let mut buttons = Bindings::gamepad();
    buttons.rebind(Action::Shoot, "B");
    assert_eq!((buttons.action("B"), buttons.action("A")), (Some(Action::Shoot), Some(Action::Bomb)));
    buttons.rebind(Action::Release, "LB");
    assert_eq!(buttons.of(Action::Focus), ["RB", "RT", "LT"]);
    assert_eq!(buttons.action("X"), None);
}

#[test]
fn edited_settings_are_brought_within_limits() {
    let edited: Settings = serde_json::from_str(r#"{"speed": 0, "dead_zone": 900, "keys": {"bomb": ["Z"]}}"#).unwrap();
    let settings = edited.within_limits();
    assert_eq!((settings.speed, settings.dead_zone, settings.music), (50, 60, 80));
    assert_eq!(settings.keys.of(Action::Shoot), ["Y", "W", "Space"]);
}

#[test]
fn old_replays_make_way_unless_kept_scored_or_the_players_own() {
    let mut profile = profile();
    let own = profile.store.save_replay("a friend's", b"theirs").unwrap();
    let [kept, scored, passing] = [0, 1, 2].map(|number| log(&mut profile, number));
    profile.change_logbook(|logbook| logbook.set_kept(&kept, true));
    profile
        .change_scores(&BookId::default(), |scores| scores.enter(Score { replay: Some(scored.clone()), ..score(1) }));
    for number in 0..RECENT_RUNS {
        log(&mut profile, 100 + number);
    }
    let files = profile.store.replays();
    assert_eq!([own, kept, scored, passing].map(|file| files.contains(&file)), [true, true, true, false]);
    assert_eq!(profile.logbook().runs().len(), RECENT_RUNS + 2);
}

#[test]
fn nothing_is_pruned_while_what_protects_it_cannot_be_read() {
    let newer = |_: &str| r#"{"version": 99, "data": {}}"#.to_owned();
    let cut_off = |text: &str| text[..text.len() - 9].to_owned();

    for (document, spoil) in
        [("scores", newer as fn(&str) -> String), ("records", newer), ("logbook", newer), ("scores", cut_off)]
    {
        let memory = crate::storage::Memory::default();
        let mut profile = Profile::load(Store::on(memory.clone()));
        let file = log(&mut profile, 0);
        match document {
            "scores" => profile.change_scores(&BookId::default(), |scores| {
                scores.enter(Score { replay: Some(file.clone()), ..score(1) })
            }),
            "records" => profile
                .change_scores(&lantern(), |scores| scores.enter(Score { replay: Some(file.clone()), ..score(1) })),
            _ => profile.change_logbook(|logbook| logbook.set_kept(&file, false)),
        }
        let mut blobs = memory.blobs.borrow_mut();
        let spoilt = spoil(str::from_utf8(&blobs[&format!("{document}.json")]).unwrap());
        blobs.insert(format!("{document}.json"), spoilt.into());
        blobs.retain(|key, _| !key.ends_with(".backup.json"));
        drop(blobs);

        let mut profile = Profile::load(Store::on(memory));
        (1..RECENT_RUNS + 5).for_each(|number| _ = log(&mut profile, number));
        assert!(profile.store.replays().contains(&file), "{document}");
    }
}

#[test]
fn deleting_a_replay_leaves_its_score() {
    let mut profile = profile();
    let file = log(&mut profile, 0);
    profile.change_scores(&BookId::default(), |scores| scores.enter(Score { replay: Some(file.clone()), ..score(7) }));
    profile.delete_run(&file);
    assert_eq!(profile.scores(&BookId::default()).table("Tern", "hard").collect::<Vec<_>>(), [&score(7)]);
    assert!(profile.store.replays().is_empty() && profile.logbook().runs().is_empty());
}

#[test]
fn importing_joins_two_saves_and_doing_it_again_changes_nothing() {
    let attempt = |attempts, best_bonus| AttackRecord { attempts, captures: 1, best_bonus };
    let (mut theirs, mut ours) = (profile(), profile());
    let file = log(&mut theirs, 0);
    theirs.change_settings(|settings| settings.music = 15);
    theirs.change_scores(&BookId::default(), |scores| scores.enter(score(9)));
    theirs.change_progress(&BookId::default(), |progress| progress.attempt("Ripples", "hard", attempt(5, 100)));
    ours.change_scores(&BookId::default(), |scores| scores.enter(score(4)));
    ours.change_progress(&BookId::default(), |progress| progress.attempt("Ripples", "hard", attempt(2, 300)));

    let export = Export::parse(&theirs.store.export()).unwrap();
    for _ in 0..2 {
        ours.import(&export);
        assert_eq!((ours.settings().music, points(ours.scores(&BookId::default()))), (15, vec![9, 4]));
        assert_eq!(ours.progress(&BookId::default()).attack("Ripples", "hard"), attempt(5, 300));
        assert_eq!((ours.store.replays(), ours.logbook().runs().len()), (vec![file.clone()], 1));
    }
}

/// What the frozen files hold. No field has its default, so a renamed one cannot pass unseen.
fn frozen_values(read: &Settings) -> (Settings, Score, Journey, AttackRecord, LoggedRun) {
    let settings = Settings {
        music: 35,
        effects: 60,
        fullscreen: true,
        // The frozen files are older than these three.
        language: None,
        quality: None,
        skip_dialogue: false,
        dim: 25,
        shake: false,
        flashes: false,
        color_blind: true,
        always_hitbox: true,
        radar: true,
        stats: true,
        auto_fire: true,
        auto_bomb: true,
        speed: 75,
        dead_zone: 30,
        drag: 150,
        keys: read.keys.clone(),
        buttons: read.buttons.clone(),
        name: "ADA".into(),
        ship: "Tern".into(),
        difficulty: "hard".into(),
    };
    let (date, file) = (String::from("2026-01-02"), String::from(FROZEN_REPLAY));
    let replay = Some(file.clone());
    let score =
        Score { stage: 6, cleared: true, continues: 1, assisted: true, date, seed: u64::MAX, replay, ..score(9) };
    let run = LoggedRun {
        file,
        date: score.date.clone(),
        title: "Campaign, cleared".into(),
        game: None,
        edition: None,
        ship: score.ship.clone(),
        difficulty: score.difficulty.clone(),
        points: 9,
        ticks: 108_000,
        label: "Assisted".into(),
        kept: true,
    };
    let journey = Journey { stage: 6, cleared: true, one_credit: true, without_continue: false };
    (settings, score, journey, AttackRecord { attempts: 7, captures: 2, best_bonus: 41_000 }, run)
}

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");
const FROZEN_REPLAY: &str = "2026-01-02-72f6fdaf.replay";

fn assert_holds_the_frozen_values(mut profile: Profile) {
    let (settings, score, journey, record, run) = frozen_values(profile.settings());
    assert_eq!(settings.keys.of(Action::Bomb), ["Num 0"]);
    assert_eq!(settings.buttons.of(Action::Shoot), ["B"]);
    assert!(profile.store.take_notices().is_empty());
    assert_eq!(profile.settings(), &settings);
    assert_eq!(profile.scores(&BookId::default()).table("Tern", "hard").collect::<Vec<_>>(), [&score]);
    assert_eq!(profile.logbook().runs(), [run]);
    let progress = profile.progress(&BookId::default());
    assert_eq!((progress.journey("Tern", "hard"), progress.attack("Ripples", "hard")), (journey, record));
    assert!(progress.finished_lessons);
}

#[test]
fn the_frozen_documents_open() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["settings.json", "scores.json", "progress.json", "logbook.json"] {
        std::fs::copy(format!("{FROZEN}/{name}"), folder.path().join(name)).unwrap();
    }
    assert_holds_the_frozen_values(Profile::load(Store::in_folder(folder.path())));
}

#[test]
fn the_frozen_export_imports() {
    let mut profile = profile();
    let export = Export::parse(&std::fs::read(format!("{FROZEN}/squall-save.json")).unwrap()).unwrap();
    assert_eq!(profile.import(&export).to_string(), "Imported settings, scores, progress, logbook and 1 new replay.");
    assert!(crate::replay::Replay::recognises(&profile.store.replay(FROZEN_REPLAY).unwrap()));
    assert_holds_the_frozen_values(profile);
}

#[test]
fn the_frozen_records_open_protect_their_replays_and_move_with_an_export() {
    let memory = crate::storage::Memory::default();
    memory.blobs.borrow_mut().insert("records.json".into(), std::fs::read(format!("{FROZEN}/records.json")).unwrap());
    let mut here = Profile::load(Store::on(memory));
    let file = log(&mut here, 0);
    (1..RECENT_RUNS + 5).for_each(|number| _ = log(&mut here, number));
    let mut there = profile();
    there.import(&Export::parse(&here.store.export()).unwrap());
    assert_eq!(
        there.scores(&lantern()).table("Tern", "hard").collect::<Vec<_>>(),
        [&Score { replay: Some(file.clone()), ..score(9) }]
    );
    assert_eq!(there.progress(&lantern()).attack("Knives", "hard").attempts, 3);
    assert!(there.store.replays().contains(&file) && points(there.scores(&BookId::default())).is_empty());
}

#[test]
fn the_frozen_records_of_a_later_edition_open_apart_from_the_first() {
    let (memory, file) = (crate::storage::Memory::default(), format!("{FROZEN}/records-2.json"));
    memory.blobs.borrow_mut().insert("records.json".into(), std::fs::read(file).unwrap());
    let profile = Profile::load(Store::on(memory));
    assert_eq!(points(profile.scores(&BookId { edition: Some(2), ..BookId::default() })), [70]);
    assert_eq!(points(profile.scores(&lantern())), [9]);
    assert!(points(profile.scores(&BookId::default())).is_empty());
}
