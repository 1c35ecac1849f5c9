//! `squall new`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

fn squall(folder: &Path, arguments: &[&str]) -> Assert {
    Command::new(env!("CARGO_BIN_EXE_squall")).current_dir(folder).args(arguments).assert()
}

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
fn an_unknown_kind_is_wrong_usage() {
    let folder = tempfile::tempdir().unwrap();
    squall(folder.path(), &["new", "boss", "a.ron"]).code(2);
    assert!(!folder.path().join("a.ron").exists());
}
