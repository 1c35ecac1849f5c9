//! Choosing a language, an author's catalogue, fonts that are missing, and names in other scripts.

use std::path::Path;
use std::rc::Rc;

use super::player::Player;
use crate::app::Launch;
use crate::app::stack::FrameInput;
use crate::art::{Picture, SpareFont, has_letter};
use crate::content::catalogue::Catalogue;
use crate::content::{Content, Tree};
use crate::platform::host::Event;
use crate::platform::locale;
use crate::storage::{Memory, authored};
use crate::ui::context::Request;
use crate::ui::input::{Device, InputEvent};
use crate::ui::languages::offered;

/// Every letter is a blank of this width, or there are none.
struct Blanks(Option<f32>);

impl SpareFont for Blanks {
    fn advance(&self, _letter: char) -> Option<f32> {
        self.0
    }

    fn bake(&self, _letter: char, _pixels: f32) -> Option<Picture> {
        None
    }
}

/// As wide as a real Japanese or Chinese font, so that tests need none.
pub fn square_font(_tag: &str) -> Rc<dyn SpareFont> {
    Rc::new(Blanks(Some(1.0)))
}

fn reading(mut player: Player, system: &str) -> Player {
    player.app.cx.languages.find_font = square_font;
    player.app.cx.languages.set_system(system.split(' ').map(String::from).collect());
    player.wait(1);
    player
}

#[test]
fn the_language_is_the_system_s_until_one_is_chosen_and_that_is_kept() {
    let saves = Memory::default();
    let mut player = reading(Player::sharing(&saves), "de-DE ja-JP en");
    player.choose("オプション");
    let language = crate::translation::translated("Language");
    assert!(language.contains("Language") && language != "Language");
    player.choose(language);
    assert!(player.sees("Options") && player.sees("English"));
    player.lower("Language");
    player.lower(language);
    assert!(player.sees("简体中文"));
    drop(player);
    assert!(reading(Player::sharing(&saves), "ja").sees("选项"));
}

#[test]
fn with_no_font_the_game_says_so_and_stays_in_english() {
    let mut player = Player::new(Device::Keyboard);
    player.app.cx.languages.find_font = |_| Rc::new(Blanks(None));
    player.app.cx.languages.set_system(vec!["ja".into()]);
    player.wait(1);
    assert!(player.told().contains("no font here for the language \"ja\""), "{}", player.told());
    player.choose("Options");
    assert!(player.sees("ja (no font)") && player.words().concat().chars().all(has_letter));
}

#[test]
fn an_author_s_catalogue_translates_that_game_and_may_translate_its_menus() {
    let game = authored::load(Path::new("tests/frozen/translated")).unwrap();
    assert_eq!(crate::assets::check(&game), []);
    let launch = |system| {
        let store = crate::storage::Store::in_memory();
        reading(Player::launching(Launch::Game(game.clone()), Content::campaign(), store, Device::Keyboard), system)
    };
    let mut player = launch("ko-KR");
    assert!(player.sees("등대") && player.sees("설정") && player.sees("Practice"));
    player.choose_each(&["Play", "Normal", "Kestrel"]);
    player.wait(60);
    assert!(player.sees("등대지기 길을 잃었나?"));
    player.end_run();
    player.choose("Leave");
    assert!(player.sees("Options"));
    assert!(launch("ja").sees("オプション"));
}

#[test]
fn a_name_in_any_script_is_typed_or_pasted_and_kept() {
    let saves = Memory::default();
    let mut player = Player::sharing(&saves);
    player.choose_each(&["Endless", "Name"]);
    "雨한ωe\u{323}\u{302}".chars().for_each(|letter| player.frame(&[InputEvent::Typed(letter)]));
    player.choose("Done");
    assert_eq!(player.app.cx.settings().name, "雨한ΩỆ");
    player.choose_each(&["Name", "Paste"]);
    assert_eq!(player.app.cx.requests, [Request::AskForName("Your name")]);
    let pasted = Event::Name(" あ\u{202e}い\u{7}うえおかきくけこさし\r\nmore".into());
    player.frame_with(FrameInput { events: vec![pasted], ..FrameInput::default() });
    player.choose("Done");
    assert_eq!(Player::sharing(&saves).app.cx.settings().name, "あいうえおかきくけこ");
}

#[test]
#[ignore = "it needs Noto Sans CJK and DejaVu Sans, or their like"]
fn installed_fonts_draw_every_letter() {
    let campaign = Content::campaign();
    for tag in offered(&campaign) {
        let files = [
            (&Tree::default(), format!("squall:/assets/languages/{tag}.po")),
            (campaign.tree(), format!("languages/{tag}.po")),
        ];
        let catalogues = Vec::from_iter(files.iter().filter_map(|(tree, key)| Catalogue::read(tree, key).ok()));
        let letters = catalogues.iter().flat_map(Catalogue::letters).chain("あ雨风한글βροχήẶỡữ".chars());
        let font = locale::spare_font(&tag);
        let is_blank = |&letter: &char| !has_letter(letter) && font.bake(letter, 16.0).is_none();
        assert_eq!(String::from_iter(letters.filter(is_blank)), "", "in {tag}");
        assert_eq!(font.advance('\u{378}'), None);
    }
}
