//! Damaged files, full and read-only disks, and saves from a newer release.

use std::fs;
use std::io::ErrorKind;

use super::*;
use crate::storage::memory::Memory;

#[test]
fn a_first_run_makes_its_folder_on_the_first_save_and_says_nothing() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("share/squall");
    let mut store = store_in(&folder);
    assert_eq!(points(&mut store), [0; 0]);
    assert!(!folder.exists());
    add(&mut store, 7);
    assert_eq!(told(&mut store), "");
    assert_eq!(points(&mut store_in(&folder)), [7]);
}

#[test]
fn a_damaged_file_is_kept_and_the_last_good_copy_is_used() {
    let folder = tempfile::tempdir().unwrap();
    add(&mut store_in(folder.path()), 7);
    fs::write(folder.path().join("scores.json"), b"\0\xff rubbish").unwrap();

    let mut store = store_in(folder.path());
    assert_eq!(points(&mut store), [7]);
    let said = told(&mut store);
    let kept = said.strip_suffix('.').unwrap().rsplit(' ').next().unwrap();
    assert!(said.starts_with("The scores file was damaged. The last good copy is in use"), "{said}");
    assert_eq!(fs::read(folder.path().join(kept)).unwrap(), b"\0\xff rubbish");

    let mut next_run = store_in(folder.path());
    assert_eq!((points(&mut next_run), told(&mut next_run)), (vec![7], String::new()));
}

#[test]
fn no_cut_and_no_flipped_bit_loses_a_score() {
    let memory = Memory::default();
    [120, 4500].into_iter().for_each(|score| add(&mut Store::on(memory.clone()), score));
    let whole = memory.blobs.borrow()["scores.json"].clone();
    let cuts = (0..whole.len()).map(|length| whole[..length].to_vec());
    let flips = (0..whole.len() * 8).map(|bit| {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    for damaged in cuts.chain(flips) {
        memory.blobs.borrow_mut().insert("scores.json".to_owned(), damaged.clone());
        let mut store = Store::on(memory.clone());
        assert_eq!(points(&mut store), [120, 4500], "{}", String::from_utf8_lossy(&damaged));
        assert!(told(&mut store).contains("damaged"));
    }
}

#[test]
fn with_both_copies_damaged_the_game_still_starts() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["scores.json", "scores.backup.json"] {
        fs::write(folder.path().join(file), "{").unwrap();
    }
    let mut store = store_in(folder.path());
    assert_eq!(points(&mut store), [0; 0]);
    assert!(told(&mut store).contains("There was no good copy"));
}

#[test]
fn a_missing_file_comes_back_from_its_copy() {
    let folder = tempfile::tempdir().unwrap();
    add(&mut store_in(folder.path()), 7);
    fs::remove_file(folder.path().join("scores.json")).unwrap();
    let mut store = store_in(folder.path());
    assert_eq!(points(&mut store), [7]);
    assert!(told(&mut store).contains("was missing"));
}

#[test]
fn a_file_may_pass_through_a_windows_editor_or_be_written_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("scores.json");
    add(&mut store_in(folder.path()), 7);
    let from_windows = format!("\u{feff}{}\r\n", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
    for (text, score) in [(from_windows.as_str(), 7), (r#"{"version": 1, "data": {"points": [9]}}"#, 9)] {
        fs::write(&file, text).unwrap();
        let mut store = store_in(folder.path());
        assert_eq!((points(&mut store), told(&mut store)), (vec![score], String::new()));
    }
}

#[test]
fn a_disk_that_refuses_writes_loses_nothing_and_catches_up_later() {
    for (fault, words) in [
        (ErrorKind::StorageFull, "the disk is full"),
        (ErrorKind::ReadOnlyFilesystem, "the disk is read-only"),
        (ErrorKind::PermissionDenied, "the data folder does not allow it"),
    ] {
        let memory = Memory::default();
        let mut store = Store::on(memory.clone());
        add(&mut store, 1);
        memory.write_fault.set(Some(fault));
        add(&mut store, 2);
        add(&mut store, 3);
        assert_eq!(store.save_replay("run", b"inputs"), None);
        assert_eq!(
            told(&mut store),
            format!("Could not save your scores: {words}.\nCould not save your replay: {words}.")
        );
        assert_eq!(points(&mut store), [1, 2, 3]);
        assert_eq!(points(&mut Store::on(memory.clone())), [1]);

        memory.write_fault.set(None);
        add(&mut Store::on(memory.clone()), 4);
        add(&mut store, 5);
        assert_eq!(points(&mut Store::on(memory)), [1, 2, 3, 4, 5]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_really_runs_out_of_space_leaves_the_save_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = store_in(folder.path());
    add(&mut store, 1);
    std::os::unix::fs::symlink("/dev/full", folder.path().join(crate::storage::folder::SCRATCH)).unwrap();
    add(&mut store, 2);
    assert_eq!(told(&mut store), "Could not save your scores: the disk is full.");
    assert_eq!(points(&mut store_in(folder.path())), [1]);
}

#[test]
fn a_data_folder_that_cannot_be_made_is_reported() {
    let in_the_way = tempfile::NamedTempFile::new().unwrap();
    let mut store = store_in(in_the_way.path());
    add(&mut store, 1);
    assert_eq!(points(&mut store), [1]);
    assert_eq!(told(&mut store), "Could not save your scores: a file is in the data folder's place.");
}

#[test]
fn what_cannot_be_read_is_never_overwritten() {
    let memory = Memory::default();
    add(&mut Store::on(memory.clone()), 1);
    memory.read_fault.set(Some(ErrorKind::PermissionDenied));
    let mut store = Store::on(memory.clone());
    add(&mut store, 2);
    assert_eq!(points(&mut store), [2]);
    assert!(told(&mut store).starts_with("Could not read your scores"));
    memory.read_fault.set(None);
    assert_eq!(points(&mut Store::on(memory)), [1]);
}

#[test]
fn a_save_from_a_newer_release_is_left_as_it_is() {
    let memory = Memory::default();
    Store::on(memory.clone()).update(|scores: &mut FutureScores| scores.medals.push("gold".to_owned()));
    let before = memory.blobs.borrow().clone();
    let mut store = Store::on(memory.clone());
    add(&mut store, 1);
    assert_eq!(points(&mut store), [1]);
    assert!(told(&mut store).contains("from a newer Squall"));
    assert_eq!(*memory.blobs.borrow(), before);
}

#[test]
fn a_value_that_could_not_be_read_back_is_not_saved() {
    #[derive(Default, Serialize, Deserialize)]
    struct Volume(f32);
    impl Document for Volume {
        const NAME: &'static str = "volume";
        const VERSION: u32 = 1;
    }

    let mut store = Store::in_memory();
    store.update(|volume: &mut Volume| volume.0 = 0.5);
    store.update(|volume: &mut Volume| volume.0 = f32::NAN);
    assert_eq!(store.load::<Volume>().0, 0.5);
    assert!(told(&mut store).starts_with("Could not save your volume"));
}
