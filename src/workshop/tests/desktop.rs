//! The workshop with files on a disk, and no editor.

use std::fs;
use std::path::Path;

use super::*;
use crate::app::Launch;
use crate::app::tests::player::short_campaign;
use crate::content::tree::package;
use crate::storage::Store;

fn editing(path: &Path, store: Store) -> Author {
    let mut author =
        Author(Player::launching(Launch::Workshop(Some(path.into())), short_campaign(), store, Device::Mouse));
    author.settle();
    author
}

#[test]
fn a_watched_file_that_is_deleted_keeps_its_text_and_its_preview() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    fs::write(&path, RINGS).unwrap();
    let launch = Launch::Workshop(Some(path.clone()));
    let mut author = Author(Player::launching(launch, short_campaign(), Store::in_memory(), Device::Mouse));
    author.click("Pause");
    author.click("timeline");
    fs::remove_file(&path).unwrap();
    author
        .until("a message", |status| status["faults"][0].as_str().is_some_and(|fault| fault.contains("no such file")));
    assert!(author.shows(RINGS, &ghost()) == 200 && !path.exists());
    fs::write(&path, RINGS).unwrap();
    author.until("the message to go", |status| status["faults"] == json!([]));
}

#[test]
fn the_gallery_and_the_lab_each_put_a_pattern_in_the_preview() {
    let mut author = Author(Player::new(Device::Mouse));
    author.0.choose("Workshop");
    author.click("Gallery");
    author.0.choose("Aimed Fans");
    assert!(author.status()["file"].as_str().unwrap().starts_with("01-"));
    author.click("Homing lab");
    author.click("Chase");
    author.click("Copy RON");
    let Some(Request::Copy(ron, _)) = author.0.app.cx.requests.last().cloned() else { panic!("nothing was copied") };
    assert!(ron.contains("Chase(n: 10"), "{ron}");
    author.click("Edit this");
    assert_eq!((author.0.name(), &author.status()["title"]), ("workshop", &json!("Four kinds of homing")));
}

#[test]
fn a_games_folder_or_package_is_previewed_stage_by_stage_and_played_and_copied() {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in two_stages().files() {
        fs::create_dir_all(folder.path().join("night").join(&path).parent().unwrap()).unwrap();
        fs::write(folder.path().join("night").join(path), bytes).unwrap();
    }
    fs::write(folder.path().join("night.squall"), package::zip(&two_stages())).unwrap();
    for name in ["night", "night.squall"] {
        let data = tempfile::tempdir().unwrap();
        let mut author = editing(&folder.path().join(name), Store::in_folder(data.path()));
        author.click("Stage 1 of 2");
        assert_eq!(author.status()["title"], "Tower");
        author.click("Save copy");
        let copy = data.path().join("patterns/night/two/stage.ron");
        fs::write(&copy, fs::read_to_string(&copy).unwrap().replace("Tower", "Spire")).unwrap();
        author.until("the change", |status| status["title"] == "Spire");
        assert_eq!(author.0.app.cx.profile.store.projects()[0].title, "Night");
        author.click("Stage 2 of 2");
        assert_eq!(author.status()["title"], "Harbour");
        author.0.tap(author.place("Play game"));
        assert_eq!(author.0.app.front().sim().unwrap().content().levels().len(), 2);
        assert_ne!(author.0.name(), "workshop");
    }
}

#[test]
fn a_picture_or_a_sound_is_read_again_when_it_changes_and_the_tick_stays() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let drawing = |color: &str| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4" fill="{color}"/></svg>"#
        )
    };
    write("a.ron", br#"Pattern(duration: 400, looks: {"dot": (art: "dot.svg", radius: 3)}, sounds: {"bell": "bell.wav"}, script: [Fire(look: "dot"), Cue("bell")])"#);
    write("dot.svg", drawing("red").as_bytes());
    let mut author = editing(&folder.path().join("a.ron"), Store::in_memory());
    author.click("Pause");
    author.click("timeline");
    assert!(author.status()["faults"][0].as_str().unwrap().contains("bell.wav"));
    write("bell.wav", &silence(4000));
    author.until("the sound", |status| status["faults"] == json!([]));

    let shown = |player: &Player| player.sim().content().tree().read("dot.svg").unwrap();
    author.settle();
    assert_eq!(shown(&author.0), drawing("red"));
    write("dot.svg", drawing("green").as_bytes());
    author.0.until("the picture", |player| shown(player) == drawing("green"));
    assert_eq!(author.0.sim().tick(), 200);
}
