//! `squall new`.

use std::fs;

use super::{assert_refused, folder_with, printed, squall};

#[test]
fn each_starter_passes_check() {
    let folder = tempfile::tempdir().unwrap();
    for (kind, file, word) in [("pattern", "first.ron", "\nPattern("), ("stage", "my stages/été.ron", "\nStage(")] {
        squall(folder.path(), &["new", kind, file]).success();
        assert!(fs::read_to_string(folder.path().join(file)).unwrap().contains(word));
    }
    squall(folder.path(), &["check", "."]).success().stdout("checked 2 files: 0 errors, 0 warnings\n");
}

#[test]
fn a_file_that_is_there_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.ron"), "a week of work").unwrap();
    for (file, cause) in [("mine.ron", "already exists"), ("mine.ron/inside.ron", "cannot write")] {
        let run = squall(folder.path(), &["new", "pattern", file]).code(1).stdout("");
        assert!(String::from_utf8_lossy(&run.get_output().stderr).contains(cause));
    }
    assert_eq!(fs::read_to_string(folder.path().join("mine.ron")).unwrap(), "a week of work");
}

#[test]
fn a_starter_game_is_translated_from_its_words_and_packed_with_them() {
    let folder = tempfile::tempdir().unwrap();
    let (game, catalogue) = (folder.path().join("mine/game.ron"), folder.path().join("mine/ja.po"));
    squall(folder.path(), &["new", "game", "mine"]).success();
    let words =
        String::from_utf8(squall(folder.path(), &["words", "mine"]).success().get_output().stdout.clone()).unwrap();
    let named = fs::read_to_string(&game).unwrap().replacen("\nGame(", "\nGame(languages: {\"ja\": \"ja.po\"},", 1);
    fs::write(game, named).unwrap();
    fs::write(&catalogue, words.replace("msgstr \"\"", "msgstr “雨”")).unwrap();
    let run = squall(folder.path(), &["check", "mine"]).code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("ja.po:6:1"));

    fs::write(&catalogue, words.replace("msgstr \"\"", "msgstr \"雨\"")).unwrap();
    squall(folder.path(), &["pack", "mine", "-o", "mine.squall"]).success();
    fs::remove_dir_all(folder.path().join("mine")).unwrap();
    squall(folder.path(), &["check", "mine.squall"]).success();
    squall(folder.path(), &["words", "mine.squall"]).success().stdout(words);
}

#[test]
fn an_unknown_kind_is_wrong_usage() {
    let folder = tempfile::tempdir().unwrap();
    squall(folder.path(), &["new", "boss", "a.ron"]).code(2);
    assert!(!folder.path().join("a.ron").exists());
}

#[test]
fn the_starter_game_packs_with_no_warning_and_a_human_could_clear_it() {
    let folder = tempfile::tempdir().unwrap();
    squall(folder.path(), &["new", "game", "mon été"]).success();
    let packed = squall(folder.path(), &["pack", "mon été", "-o", "g.squall"]).success().stderr("");
    assert!(packed.get_output().stdout.starts_with(b"wrote g.squall: 10 files"));
    squall(folder.path(), &["solve", "g.squall", "--human", "-o", "g.replay"]).success();
    assert!(printed(folder.path(), &["verify", "g.replay"]).contains(r#""finished":true"#));
}

#[test]
fn a_game_is_written_whole_or_not_at_all() {
    for (file, cause) in [("g/sky.ron", "sky.ron already exists"), ("g/music", "cannot write")] {
        let folder = folder_with(&[(file, "a week of work")]);
        assert_refused(folder.path(), &["new", "game", "g"], cause);
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), "a week of work");
        assert!(!folder.path().join("g/game.ron").exists() && !folder.path().join("g/art/moon.svg").exists());
    }
}
