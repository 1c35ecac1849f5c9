//! Real processes that are killed while saving, or that save at the same time.
//!
//! Each test starts this test binary again to run that same test, with a variable that makes it play the game's part.

use std::env;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::*;
use crate::storage::medium::Medium;

const FOLDER: &str = "SQUALL_TEST_SAVER_FOLDER";
const FIRST_SCORE: &str = "SQUALL_TEST_SAVER_FIRST_SCORE";
const SAVED: &str = "saved ";

fn start_saver(folder: &Path, first_score: u32) -> Child {
    let this_test = std::thread::current().name().unwrap().to_owned();
    Command::new(env::current_exe().unwrap())
        .args(["--exact", &this_test, "--nocapture"])
        .env(FOLDER, folder)
        .env(FIRST_SCORE, first_score.to_string())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

/// In a process started by `start_saver`: saves `count` scores, announcing each once it is stored, and exits.
fn save_if_asked(count: u32) {
    let Some(folder) = env::var_os(FOLDER) else { return };
    let first: u32 = env::var(FIRST_SCORE).unwrap().parse().unwrap();
    let mut store = store_in(Path::new(&folder));
    for score in first..first + count {
        add(&mut store, score);
        // On a busy machine the wait for the lock can run out, and then the game's next change tries again.
        while !store.unsaved.is_empty() {
            store.update(|_: &mut Scores| {});
        }
        println!("\n{SAVED}{score}");
    }
    std::process::exit(0);
}

#[test]
fn two_hundred_kills_never_lose_the_last_good_save() {
    save_if_asked(10_000);
    let folder = tempfile::tempdir().unwrap();
    let mut next = 0;
    for kill in 0..200_u32 {
        let mut saver = start_saver(folder.path(), next);
        let lines = BufReader::new(saver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut announced = lines.filter_map(|line| line.strip_prefix(SAVED)?.parse::<u32>().ok());
        let first = announced.next().unwrap();
        let up_to_four_milliseconds = crc32fast::hash(&kill.to_le_bytes()) % 4000;
        std::thread::sleep(Duration::from_micros(up_to_four_milliseconds.into()));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let last = announced.last().unwrap_or(first);

        let mut store = store_in(folder.path());
        let stored = points(&mut store);
        next = stored.len() as u32;
        assert!(next > last, "kill {kill} lost score {last}");
        assert!(stored.into_iter().eq(0..next), "kill {kill} left a gap");
        assert_eq!(told(&mut store), "", "kill {kill}");
    }
}

#[test]
fn two_copies_saving_at_once_lose_nothing() {
    const EACH: u32 = 100;
    save_if_asked(EACH);
    let folder = tempfile::tempdir().unwrap();
    for saver in [0, EACH].map(|first| start_saver(folder.path(), first)) {
        assert!(saver.wait_with_output().unwrap().status.success());
    }
    assert_eq!(points(&mut store_in(folder.path())), Vec::from_iter(0..2 * EACH));
}

#[test]
fn a_copy_that_keeps_the_lock_delays_a_save_without_hanging_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let held = Folder::new(folder.path().to_owned()).lock().unwrap();
    let mut store = store_in(folder.path());
    add(&mut store, 1);
    assert!(told(&mut store).contains("another copy of Squall"));
    drop(held);
    add(&mut store, 2);
    assert_eq!(points(&mut store_in(folder.path())), [1, 2]);
}
