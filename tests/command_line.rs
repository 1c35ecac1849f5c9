//! `sim` and `check` through the binary: their output, their exit status, and files as people save them.

mod lsp;

use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::{Value, json};

const DANDELION: &str = include_str!("../levels/examples/dandelion.ron");

fn squall(folder: &Path, arguments: &[&str]) -> (Option<i32>, String, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_squall"));
    let Output { status, stdout, stderr } = command.current_dir(folder).args(arguments).output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// Runs a command on `a.ron`, which holds `bytes`.
fn on_file(bytes: impl AsRef<[u8]>, command: &str, flags: &[&str]) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), bytes).unwrap();
    squall(folder.path(), &[&[command, "a.ron"], flags].concat())
}

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn sim_prints_the_summary() {
    let (status, output, errors) = on_file(DANDELION, "sim", &[]);
    let expected =
        r#"{"ticks":600,"fired":135,"dropped":0,"live":0,"peak":120,"bullet_ticks":24919,"first_hit":164,"checksum":""#;
    assert!(status == Some(0) && errors.is_empty() && output.starts_with(expected), "{output}{errors}");
    assert_eq!(on_file(DANDELION, "sim", &["--capacity", "4194304"]).1, output);
}

#[test]
fn sim_follows_its_flags() {
    let text = r#"Pattern(duration: 4, script: [Fire(speed: "diff(1, 2, 3, 4)"), Fire()])"#;
    let flags =
        ["--every", "2", "--difficulty", "hard", "--player=-50,112", "--player-velocity", "-1,0", "--capacity", "1"];
    let printed = lines(&on_file(text, "sim", &flags).1);
    assert_eq!(
        printed[..2],
        [json!({"tick": 2, "bullets": [[-6.0, 112.0]]}), json!({"tick": 4, "bullets": [[-12.0, 112.0]]})]
    );
    assert_eq!((&printed[2]["ticks"], &printed[2]["dropped"]), (&json!(4), &json!(1)));
    assert_eq!(lines(&on_file(text, "sim", &["--ticks", "9"]).1)[0]["ticks"], 9);
    assert_eq!(lines(&on_file("Stage(script: [Wait(700)])", "sim", &[]).1)[0]["ticks"], 701);
}

#[test]
fn wrong_usage_exits_with_2() {
    for flags in [
        ["--capacity", "4194305"],
        ["--every", "0"],
        ["--player", "NaN,0"],
        ["--difficulty", "lunatic"],
        ["--ticks", "-1"],
    ] {
        assert_eq!(on_file(DANDELION, "sim", &flags).0, Some(2), "{flags:?}");
    }
}

#[test]
fn a_missing_or_malformed_file_gets_its_place_and_exits_with_1() {
    for command in ["sim", "check"] {
        let (status, _, errors) = squall(Path::new("."), &[command, "nowhere.ron"]);
        assert!(status == Some(1) && errors.contains("nowhere.ron:1:1") && errors.contains("no such file"), "{errors}");
        let (status, _, errors) = on_file("Pattern(\n  script: [Wiat(1)],\n)", command, &[]);
        assert!(status == Some(1) && errors.contains("a.ron:2:12") && errors.contains("^^^^"), "{errors}");
        let (status, _, errors) = on_file(b"// ok\n// caf\xe9\nPattern()", command, &[]);
        assert!(status == Some(1) && errors.contains("a.ron:2:7") && errors.contains("save it as UTF-8"), "{errors}");
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let expected = on_file(DANDELION, "sim", &[]);
    let windows = format!("\u{feff}{}", DANDELION.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let texts = [
        windows.clone(),
        DANDELION.replace("    ", "\t"),
        DANDELION.trim_end().into(),
        DANDELION.replace('\n', " // 雨、дождь, مطر “x”\n"),
        DANDELION.replace("times: 5", "times: 5.0").replace("n: 8", "n: 8.0").replace("name:", "version: 1.0, name:"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(on_file(bytes, "sim", &[]), expected);
    }

    let folder = tempfile::tempdir().unwrap();
    let accented = folder.path().join("mes motifs d'été");
    fs::create_dir(&accented).unwrap();
    fs::write(accented.join("pissenlit à vent.ron"), DANDELION).unwrap();
    fs::write(accented.join("b.ron"), r#"Pattern(imports: {"d": "pissenlit à vent.ron"}, script: [Call("d")])"#)
        .unwrap();
    assert_eq!(squall(folder.path(), &["sim", "mes motifs d'été/b.ron"]), expected);
}

#[cfg(unix)]
#[test]
fn an_import_cannot_leave_the_folder_through_a_link() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    fs::write(folder.path().join("out.ron"), DANDELION).unwrap();
    std::os::unix::fs::symlink("../out.ron", folder.path().join("in/link.ron")).unwrap();
    fs::write(folder.path().join("in/a.ron"), r#"Pattern(imports: {"d": "link.ron"})"#).unwrap();
    let (status, _, errors) = squall(folder.path(), &["sim", "in/a.ron"]);
    assert!(status == Some(1) && errors.contains("leaves the folder"), "{errors}");
}

#[test]
fn a_fault_while_running_exits_with_1_and_check_tries_every_difficulty() {
    let text = r#"Pattern(script: [Wait(50), Fire(speed: "2 / diff(1, 1, 1, 0)")])"#;
    assert_eq!(on_file(text, "sim", &[]).0, Some(0));
    let (status, _, errors) = on_file(text, "sim", &["--difficulty", "extreme"]);
    assert!(
        status == Some(1) && errors.contains("division by zero (on tick 51)") && errors.contains("a.ron:1:43"),
        "{errors}"
    );
    let (status, _, errors) = on_file(text, "check", &[]);
    assert!(status == Some(1) && errors.contains("division by zero (on extreme)"), "{errors}");
}

#[test]
fn check_warns_without_failing() {
    let cases = [
        ("Wait(1)", "never fires"),
        (r#"Scene(music: "drizzle"), If(test: "x > 1", then: [Fire()])"#, "never fires"),
        (r#"Fire(), Await("typo"), Fire()"#, "nothing sends the signal"),
        ("Fire(at: (0, -100), angle: 90)", "removed at birth"),
        (r#"Fire(), Fire(offset: ("rand(0, 9)", -300), shape: [Ring(9)])"#, "removed at birth"),
        ("Fire(speed: 9, shape: [Ring(70000)])", "fills the bullet pool"),
        (r#"Fire(at: ("player_x + 10", "player_y"))"#, "born beside the player"),
    ];
    for (steps, warning) in cases {
        let (status, output, errors) = on_file(format!("Pattern(script: [{steps}])"), "check", &[]);
        assert!(
            status == Some(0) && errors.contains(warning) && output.contains("0 errors, 1 warning"),
            "{output}{errors}"
        );
    }
}

#[test]
fn everything_shipped_passes_check_with_no_warning() {
    let (status, output, errors) = squall(Path::new(env!("CARGO_MANIFEST_DIR")), &["check", "levels"]);
    assert!(status == Some(0) && output.ends_with("0 errors, 0 warnings\n"), "{output}{errors}");
}

#[test]
fn generate_prints_a_stage_that_needs_no_other_file_and_takes_an_authors_ideas() {
    let folder = tempfile::tempdir().unwrap();
    let (status, boss, _) = squall(folder.path(), &["generate", "--seed", "4", "--depth", "2", "--difficulty", "hard"]);
    assert_eq!(status, Some(0));
    assert!(on_file(&boss, "check", &[]).1.contains("0 errors, 0 warnings"));
    let solved = &lines(&on_file(&boss, "solve", &["--human", "--difficulty", "hard"]).1)[0];
    assert_eq!((&solved["verdict"], &solved["safe_spots"]), (&json!("found"), &json!([])));
    assert_eq!(squall(folder.path(), &["generate", "--depth", "0"]).0, Some(2));

    let page = include_str!("../docs/endless.md").split("```ron\n").nth(1).unwrap();
    let ideas = format!("\u{feff}{}", page.split("```").next().unwrap().replace('\n', "\r\n"));
    for ideas in [&ideas, include_str!("frozen/ideas.ron")] {
        fs::write(folder.path().join("own.ron"), ideas).unwrap();
        assert!(squall(folder.path(), &["generate", "--ideas", "own.ron"]).1.contains("\"rings_1\""));
    }
}
