//! What a `Game` says, what it takes from the built-in one, and what its author is told.

use crate::content::{BombArea, Content, Diagnostics, RulesVersion, Tree};
use crate::sim::{Input, Setup, Sim, Status};

const STAGE: &str =
    r#"Stage(name: "Ring", script: [Repeat(times: 9, body: [Fire(speed: 9, shape: [Fan(n: 9, gap: 1)]), Wait(30)])])"#;

fn open(fields: &str) -> Result<Content, Diagnostics> {
    let game = format!("Game(name: \"Mine\",\n{fields})");
    let others = [("a.ron", STAGE), ("b/b.ron", "Stage()"), ("p.ron", "Pattern()"), ("g.ron", "Game(name: \"Other\")")];
    let mut tree = Tree::from_iter(others);
    tree.insert("game.ron", game);
    Content::open(&tree, "game.ron")
}

fn names(content: &Content) -> Vec<&str> {
    content.levels().iter().map(|level| level.name.as_str()).collect()
}

#[test]
fn what_is_left_out_is_the_built_in_games() {
    let (mine, built_in) = (open("").unwrap(), Content::campaign());
    assert_eq!(names(&mine), names(&built_in));
    // The last mode has no ending of its own, and so has the game's.
    let last_mode = built_in.in_mode(built_in.game().unwrap().modes.len() - 1).unwrap();
    let ending = |content: &Content| format!("{:?}", content.game().unwrap().ending);
    assert_eq!(ending(&mine), ending(&last_mode));
    let shown = |content: &Content| {
        let (game, rules) = (content.game().unwrap(), content.rules());
        format!("{:?}", (&game.credits, &game.title.tune, &rules.ships, &rules.survival, &rules.scoring))
    };
    assert_eq!(shown(&mine), shown(&built_in));
    let game = mine.game().unwrap();
    assert_eq!((&*game.id, &game.title.logo, &*game.modes[0].name, &*game.modes[0].about), ("Mine", &None, "Play", ""));
    assert_eq!((game.modes.len(), game.tracks.len(), game.edition), (1, 0, 1));
}

#[test]
fn each_field_replaces_one_value_and_no_other() {
    let mine = open(
        r#"stages: ["a.ron", "b/b.ron", "a.ron"], survival: (lives: 9), scoring: (graze: 7), ending: (slides: [("Fin")]),
        ships: ["tern", (name: "Moth", like: "Osprey", speed: 3, guns: [(every: 9)], bomb: (area: Shield(50)))]"#,
    );
    let (mine, built_in) = (mine.unwrap(), Content::campaign());
    let (rules, usual) = (mine.rules(), built_in.rules());
    assert_eq!(names(&mine), ["Ring", "b", "Ring"]);
    assert_eq!(
        (rules.survival.lives, rules.survival.most_in_stock, rules.survival.bombs),
        (9, 9, usual.survival.bombs)
    );
    assert_eq!((rules.scoring.graze, rules.scoring.point_item), (7, usual.scoring.point_item));
    let ([tern, moth], osprey) = (mine.ships().as_array().unwrap(), &usual.ships[1]);
    assert_eq!((&*tern.id, &*moth.id, moth.speed, moth.focused_speed), ("Tern", "Moth", 3.0, osprey.focused_speed));
    assert_eq!((moth.focused_guns.len(), moth.focused_guns[0].every), (1, 9));
    assert_eq!((moth.bomb.ticks, moth.bomb.area), (osprey.bomb.ticks, BombArea::Shield { radius: 50.0 }));
    assert!(moth.bomb.portrait.is_none() && osprey.bomb.portrait.is_some() && tern.bomb.portrait.is_some());
    let ending = &mine.game().unwrap().ending;
    assert_eq!((ending.slides.len(), &ending.tune), (1, &built_in.game().unwrap().ending.tune));
}

#[test]
fn a_bomb_s_portrait_must_be_a_look() {
    let with = |look: &str| open(&format!(r#"stages: ["a.ron"], ships: [(name: "Moth", bomb: (portrait: "{look}"))]"#));
    assert_eq!(with("heron").unwrap().ships()[0].bomb.portrait.as_deref(), Some("heron"));
    assert!(with("herron").is_err());
}

#[test]
fn a_mode_has_its_own_stages_and_lives_in_a_replay_too() {
    let modes = r#"stages: ["a.ron"], modes: [("Story"), (name: "Extra", stages: ["b/b.ron"], survival: (lives: 0))]"#;
    let story = open(modes).unwrap();
    let extra = Content::from_stored(&story.in_mode(1).unwrap().stored(), RulesVersion::NEWEST).unwrap();
    assert_eq!((names(&story), story.rules().survival.lives), (vec!["Ring"], 2));
    assert_eq!((names(&extra), extra.rules().survival.lives, extra.game().unwrap().mode), (vec!["b"], 0, 1));
    assert!(story.in_mode(2).is_err());
}

#[test]
fn a_boss_rush_plays_each_stages_last_boss_in_its_scene_and_nothing_else_in_a_replay_too() {
    let stage = r#"Stage(actors: {"a": (look: "owl")}, scripts: {"s": (script: [Wait(1)])}, script: [
        Scene(backdrop: "snow"), Let(on: 1), Checkpoint("Waves"), Repeat(times: 3, body: [Fire(), Wait(9)]),
        Boss(actor: "a", phases: [(attack: "s", name: "Middle", time: 9)]),
        Boss(actor: "a", phases: [(attack: "s", name: "Last", time: 9, when: "on")]),
        Fire(), Scene(backdrop: "sea"), Boss(actor: "a", when: "on", phases: [(attack: "s", name: "Secret", time: 9)]),
    ])"#;
    let game = r#"Game(name: "G", stages: ["s.ron", "s.ron"], modes: [("Story"), (name: "Rush", bosses_only: true)])"#;
    let story = Content::open(&Tree::from_iter([("game.ron", game), ("s.ron", stage)]), "game.ron").unwrap();
    let met = |content: &Content| {
        let (mut sim, mut met) = (Sim::new(content, &Setup::default()), Vec::new());
        while sim.status() != Status::Finished {
            assert!(sim.tick() < 20_000, "{:?} after {met:?}", sim.status());
            sim.shield();
            sim.step(Input::default());
            let attack = sim.boss().and_then(|boss| boss.attack.filter(|_| boss.phase_age == 0));
            met.extend(
                attack.map(|name| format!("{name} {}", content.looks().backdrops[usize::from(sim.scene().backdrop)])),
            );
        }
        (met.join(", "), sim.summary().fired, content.levels()[0].marks.len())
    };
    let rush = Content::from_stored(&story.in_mode(1).unwrap().stored(), RulesVersion::NEWEST).unwrap();
    assert_eq!(met(&rush), ("Last snow, Last snow".into(), 0, 1));
    assert_eq!(met(&story), (["Middle snow, Last snow, Secret sea"; 2].join(", "), 8, 4));
}

#[test]
fn each_built_in_pilot_has_two_endings_and_every_tune_is_in_the_music_room() {
    let campaign = Content::campaign();
    let game = campaign.game().unwrap();
    let mut openings = std::collections::BTreeSet::new();
    for (ship, has_continued) in campaign.ships().iter().flat_map(|ship| [(ship, false), (ship, true)]) {
        let first = game.ending.slides.iter().find(|slide| slide.suits(ship, has_continued));
        assert!(openings.insert(&first.unwrap().text), "{}", ship.id);
    }
    for tune in &campaign.looks().tunes {
        assert!(game.tracks.iter().any(|track| track.tune == *tune), "{tune}");
    }
}

#[test]
fn a_line_for_a_ship_that_the_game_lacks_gets_a_warning() {
    let files = [
        ("game.ron", r#"Game(name: "G", stages: ["s.ron"])"#),
        ("s.ron", r#"Stage(script: [Say(text: "a", ship: "Turn")])"#),
    ];
    let [warning] = &Content::open(&Tree::from_iter(files), "game.ron").unwrap().warnings()[..] else { panic!() };
    assert!(warning.to_string().contains("did you mean `Tern`?"), "{warning}");
}

#[test]
fn each_fault_is_named_at_its_place() {
    for (fields, message) in [
        (r#"stages: ["a.ron", §"A"]"#, "cannot open `A`: there is no such file; did you mean `a.ron`?"),
        (r#"stages: [§"../a.ron"]"#, "cannot leave the folder"),
        (r#"stages: [§"p.ron"]"#, "is a `Pattern`, and not a `Stage`"),
        (r#"stages: [§"g.ron"]"#, "no other file can use"),
        (r#"stages: [§"game.ron"]"#, "circular"),
        (r#"stages: §"a.ron""#, "square brackets"),
        ("stages: §[]", "there are no stages"),
        (r#"stages: ["a.ron"], id: §" ""#, "cannot serve as a name"),
        (r#"stages: ["a.ron"], survival: (§livs: 1)"#, "did you mean `lives`?"),
        (r#"stages: ["a.ron"], survival: (lives: §300)"#, "between 0 and 99"),
        (r#"stages: ["a.ron"], survival: (lives: §1.5)"#, "whole number"),
        (r#"stages: ["a.ron"], scoring: (graze: §"1 + 1")"#, "a formula cannot stand here"),
        (r#"stages: ["a.ron"], scoring: (extra_lives: [9, §5])"#, "between 10 and"),
        (r#"stages: ["a.ron"], ships: [§"Turn"]"#, "did you mean `Tern`?"),
        (r#"stages: ["a.ron"], ships: ["Tern", §(name: "Tern")]"#, "another ship has the id"),
        (r#"stages: ["a.ron"], ships: [(name: "A", guns: [(every: §0)])]"#, "between 1 and 600"),
        (r#"stages: ["a.ron"], ships: [(name: "A", guns: [(on_drones: §true)])]"#, "has no drones"),
        (r#"stages: ["a.ron"], title: (music: §"titel")"#, "did you mean `title`?"),
        (r#"stages: ["a.ron"], modes: [("A"), (name: "B", stages: [§"c.ron"])]"#, "no such file"),
        (r#"stages: ["a.ron"], modes: [(name: "A", opened_by: §"B"), ("B")]"#, "unknown earlier mode `B`"),
        (r#"stages: ["a.ron"], modes: [("A"), (name: "B", bosses_only: §true)]"#, "the stage `Ring` has no boss"),
        (r#"stages: ["a.ron"], ending: (slides: [(text: "a", ship: §"Turn")])"#, "did you mean `Tern`?"),
        (r#"stages: ["a.ron"], tracks: [(music: §"gael")]"#, "did you mean `gale`?"),
        (r#"stages: ["a.ron"], edition: §0"#, "between 1 and 100"),
    ] {
        let faults = open(&fields.replace('§', "")).unwrap_err();
        assert!(faults.to_string().contains(message), "{fields}: {faults}");
        let places = Vec::from_iter(faults.0.iter().map(|fault| (&*fault.file, fault.line, fault.column)));
        assert_eq!(places, [("game.ron", 2, fields.find('§').unwrap() + 1)], "{faults}");
    }
}

#[test]
fn a_game_plays_through_at_either_end_of_every_range() {
    let least = r#"survival: (lives: 0, bombs: 0, most_in_stock: 1, ticks_to_bomb: 1, ticks_down: 1, ticks_safe: 0,
        power_lost: 0, ticks_between_stages: 1), scoring: (graze_reach: 0, collection_line: 0, pressure_per_graze: 0,
        pressure_per_multiple: 1, least_release: 1, release_radius: (0, 0), extra_lives: []),
        ships: [(name: "A", speed: 0.25, guns: [], bomb: (ticks: 1, area: Wave(1)))]"#;
    let most = r#"survival: (lives: 99, bombs: 99, ticks_to_bomb: 600, power_lost: 400), scoring: (graze_reach: 100,
        graze: 1e8, pressure_per_graze: 1000, pressure_per_multiple: 1, released_bullet: 1e8, cancelled_bullet: 1e8,
        stage_clear: 1e8, release_radius: (1000, 0), extra_lives: [1, 2, 3]), ships: [(name: "A", speed: 20, drone_lag: 1,
        guns: [(every: 1, speed: 100, damage: 1000, seek: 180, on_drones: true, barrels: [(-200, 180)])],
        bomb: (ticks: 3600, area: Wave(1000)))]"#;
    for rules in [least, most] {
        let mut sim = Sim::new(&open(&format!(r#"stages: ["a.ron", "a.ron"], {rules}"#)).unwrap(), &Setup::default());
        for tick in 0..1500 {
            let late = if tick > 200 { Input::BOMB | Input::RELEASE } else { 0 };
            sim.step(Input {
                dx: 0,
                dy: 0,
                buttons: Input::SHOOT | if tick % 2 == 0 { Input::CONTINUE | late } else { 0 },
            });
        }
        assert_eq!((sim.status(), sim.level()), (Status::Finished, 1));
    }
}
