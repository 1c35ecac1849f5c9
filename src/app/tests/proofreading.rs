//! Every screen, in every language, from a phone's size to a monitor's: all can be read, and a finger can hit it.
//!
//! With `SQUALL_PICTURES` naming a folder, it uses the machine's fonts, and leaves a picture of each screen there.

use std::collections::BTreeSet;
use std::path::PathBuf;

use macroquad::math::{Rect, Vec2};

use super::languages::square_font;
use super::player::{HAIL, Player};
use crate::app::Launch;
use crate::app::stack::FrameInput;
use crate::content::{Content, MarkKind};
use crate::run::Mission;
use crate::sim::Setup;
use crate::storage::profile::Score;
use crate::storage::{Memory, Store};
use crate::translation::translated;
use crate::ui::context::FINGER;
use crate::ui::draw::Canvas;
use crate::ui::input::Device;
use crate::ui::languages::offered;
use crate::ui::navigation::{Destination, Transition};

const SIZES: [(f32, f32); 4] = [(360.0, 640.0), (667.0, 375.0), (800.0, 600.0), (1920.0, 1080.0)];
const LONG_MESSAGES: [&str; 3] = [
    "This browser has it turned off, or cannot use the graphics card. Turn on hardware acceleration in its settings, or try another browser.",
    "Drop an exported file on this window. Its scores, progress and replays join yours, and its settings replace them.",
    "Its bosses are not the ones that this version of Squall makes, so its score compares with no other.",
];
const CHALLENGE: &str = include_str!("../../../tests/frozen/daily.link");

struct Proofreader {
    player: Player,
    tag: String,
    saves: Memory,
    canvases: [Canvas; 4],
    pictures: Option<PathBuf>,
    /// To show over each screen.
    toasts: &'static [&'static str],
    seen: BTreeSet<String>,
    faults: BTreeSet<String>,
}

fn open(saves: &Memory, tag: &str, has_real_font: bool) -> Player {
    let mut player = Player::launching(Launch::Title, Content::campaign(), Store::on(saves.clone()), Device::Keyboard);
    if !has_real_font {
        player.app.cx.languages.find_font = square_font;
    }
    player.app.cx.languages.set_system(vec![tag.into()]);
    player.milliseconds = 1_798_848_000_000;
    player.wait(1);
    assert!(player.app.cx.languages.tag() == tag && !player.app.cx.languages.lacks_font);
    player
}

impl Proofreader {
    /// Lays the screen in front out for each size and device in turn, with no time passing.
    fn read(&mut self, place: &str) {
        let (app, usual) = (&mut self.player.app, self.player.screen);
        app.cx.toasts = Default::default();
        self.toasts.iter().for_each(|toast| app.cx.say(toast));
        let (name, is_new) = (app.front().name(), self.seen.insert(place.into()));
        let devices = [Device::Touch, Device::Keyboard];
        for (canvas, device) in (0..SIZES.len()).flat_map(|size| devices.map(|device| (size, device))) {
            let canvas = &mut self.canvases[canvas];
            (app.cx.screen, app.cx.controls.device, app.cx.has_touch) =
                (canvas.screen(), device, device == Device::Touch);
            app.go(Transition::Stay);
            let draw = |canvas: &mut Canvas| {
                canvas.begin(&app.cx.visuals(), 0.0, app.cx.screen, 1.0);
                app.draw(canvas);
            };
            draw(canvas);
            let setting = format!("{}-{}x{}-{device:?}", self.tag, app.cx.screen.w, app.cx.screen.h);
            if let Some(folder) = self.pictures.as_ref().filter(|_| is_new && app.cx.screen.w < 1000.0) {
                canvas.bake_all();
                draw(canvas);
                std::fs::write(folder.join(format!("{setting}-{place}.png")), canvas.picture()).unwrap();
            }
            let rows = app.front().menu().into_iter().flat_map(|menu| menu.cells()).map(|(_, _, rect)| rect);
            let screen = app.cx.screen;
            let is_hard_to_hit = |rect: &Rect| {
                let shown = rect.intersect(screen).unwrap_or_default();
                device == Device::Touch && shown.w.min(shown.h) < FINGER - 0.01
            };
            let small = rows.chain(canvas.proof.buttons.clone()).filter(is_hard_to_hit);
            let small = small.map(|rect| format!("a target is {:.0} by {:.0}", rect.w, rect.h));
            self.faults.extend(
                small
                    .chain(canvas.proof.faults.iter().map(|(fault, _)| fault.clone()))
                    .map(|fault| format!("{setting} {name}: {fault}")),
            );
            canvas.written.clear();
        }
        (app.cx.screen, app.cx.controls.device, app.cx.has_touch) = (usual, Device::Keyboard, false);
        app.go(Transition::Stay);
    }

    /// With each row selected in turn, for its help.
    fn read_menu(&mut self, place: &str) {
        self.player.until("a menu", |player| player.app.front().menu().is_some());
        let mut visited = BTreeSet::new();
        while visited.insert(self.player.app.front().menu().unwrap().selected_index()) {
            self.read(place);
            self.player.press("Down");
        }
    }

    fn choose(&mut self, label: &str) {
        self.player.choose(translated(label));
    }

    fn enter(&mut self, label: &str) {
        self.choose(label);
        self.read_menu(label);
    }

    fn go(&mut self, destination: Destination) {
        self.go_home();
        // Each run that was left would be offered again.
        let store = &mut self.player.app.cx.profile.store;
        store.unfinished_runs().iter_mut().for_each(|run| run.journal.delete(store));
        self.player.app.go(Transition::push(destination));
    }

    fn go_home(&mut self) {
        self.player.app.go(Transition::Home(None));
    }

    fn menus(&mut self) {
        self.read_menu("title");
        for (page, within) in [
            ("Options", &["Display", "Assists", "Saves"][..]),
            ("Extras", &["Music room"]),
            ("Endless", &["Name"]),
            ("Custom", &[]),
            ("Play", &["Normal"]),
        ] {
            self.enter(page);
            for label in within {
                self.enter(label);
                self.player.back();
            }
            self.go_home();
        }
        ["Options", "Controls", "Keyboard", "Restore the defaults"].iter().for_each(|label| self.enter(label));
        self.go_home();
        self.enter("Practice");
        for level in 0..self.player.app.cx.campaign.levels().len() {
            self.go(Destination::PracticeStarts { setup: Setup { level, ..Setup::default() }, reviews_hits: true });
            self.read_menu("starts");
        }
    }

    fn workshop(&mut self) {
        self.go(Destination::Workshop(None));
        self.read("workshop");
        self.use_tool("Gallery");
        self.read_menu("gallery");
        self.player.back();
        self.use_tool("Homing lab");
        for _ in 0..12 {
            self.read("lab");
            self.player.press("Down");
        }
        self.player.back();
        self.use_tool("Fly");
        self.read("flight");
    }

    fn use_tool(&mut self, label: &str) {
        let status = self.player.app.front().status(&self.player.app.cx);
        let share: [f32; 2] = serde_json::from_value(status["places"][label].clone()).expect(label);
        self.player.tap(Vec2::from(share) * self.player.screen.size());
        assert_ne!(self.player.name(), "workshop");
    }

    /// The timings, over a menu and over play, and the catalogue's longest messages.
    fn overlays(&mut self) {
        self.go_home();
        self.player.press("F3");
        self.read("timings");
        self.go(Destination::Play(Mission::practice(self.player.app.cx.campaign.clone(), Setup::default(), false)));
        self.player.wait(100);
        self.read("timings in play");
        self.player.press("F3");
        self.toasts = &LONG_MESSAGES;
        self.read("toasts");
        self.toasts = &[];
    }

    fn lessons(&mut self) {
        self.go(Destination::Lessons);
        while self.player.name() == "tutorial" {
            self.player.wait(30);
            self.read("lesson");
            self.player.pause();
            self.choose("Skip this lesson");
        }
        self.read_menu("lessons done");
    }

    /// Each stage's title, and each attack as it is announced and as it goes on.
    fn attacks(&mut self) {
        for content in self.player.app.cx.campaign.whole_modes().unwrap() {
            for (level, stage) in content.levels().iter().enumerate() {
                let attacks =
                    stage.marks.iter().enumerate().filter(|(_, mark)| mark.is_named && mark.kind == MarkKind::Attack);
                for mark in [None].into_iter().chain(attacks.map(|(index, _)| Some(index))) {
                    let setup = Setup { level, mark, one_level: true, ..Setup::default() };
                    self.go(Destination::Play(Mission::practice(content.clone(), setup, false)));
                    self.player.until("the attack", |player| {
                        player.sim().boss().map_or(mark.is_none() && player.sim().tick() > 60, |boss| {
                            boss.attack.is_some() && boss.phase_age > 50
                        })
                    });
                    self.read(if mark.is_some() { "attack" } else { "stage" });
                }
            }
        }
    }

    /// Every line, beside a portrait, which leaves it the least room.
    fn dialogue(&mut self) {
        let modes = self.player.app.cx.campaign.whole_modes().unwrap();
        let lines = modes.iter().flat_map(|content| &content.program().lines);
        let steps = BTreeSet::from_iter(
            lines.map(|line| format!("Say(who: {:?}, text: {:?}, portrait: \"heron\"),", line.who, line.text)),
        );
        let stage =
            format!("Stage(script: [Wait(240), {} Wait(999)])", String::from_iter(steps.iter().map(String::as_str)));
        self.go(Destination::Play(Mission::custom(Content::parse("talk.ron", &stage).unwrap(), Setup::default())));
        for _ in steps {
            self.player.until("a whole line", |player| {
                player.sim().line().is_some_and(|(line, age)| age as usize > line.text.len() / 2 + 10)
            });
            self.read("dialogue");
            self.player.press("Z");
        }
    }

    fn halts(&mut self) {
        let stage = Content::parse("stage.ron", &include_str!("stage.ron").replace("NAME", "Harbour")).unwrap();
        self.go(Destination::Play(Mission::practice(stage, Setup::default(), true)));
        self.player.pause();
        self.read_menu("pause");
        self.choose("Resume");
        self.player.until_screen("hit");
        self.read_menu("hit");
        self.choose("Resume");
        self.player.until_screen("stage_clear");
        self.player.wait(230);
        self.read("results");
        self.player.until_screen("cleared");
        self.read_menu("cleared");
        self.go_home();
        self.player.drop_file("hail.ron", HAIL);
        self.player.until_screen("game_over");
        self.read_menu("game over");
        self.go_home();
        self.player.drop_file("zero.ron", br#"Stage(script: [Let(n: 0), Wait(50), Fire(speed: "1 / n"), Wait(50)])"#);
        self.player.until_screen("faulted");
        self.read_menu("faulted");

        self.go(Destination::Play(Mission::campaign(self.player.app.cx.campaign.clone(), Setup::default())));
        self.player.wait(100);
        self.player.app.close();
        self.player = open(&self.saves, &self.tag, self.pictures.is_some());
        self.read_menu("unfinished");
        self.choose("File it");
        assert_eq!(self.player.name(), "catching_up");
        self.read("catching up");
        self.player.until("it to be filed", |player| player.name() != "catching_up");
    }

    fn endings_and_records(&mut self) {
        let campaign = self.player.app.cx.campaign.clone();
        for (ship, continues) in campaign.ships().iter().flat_map(|ship| [(ship, 0), (ship, 12)]) {
            let (name, ship, difficulty) = ("WWWWWWWWWW".into(), ship.id.clone(), "normal".into());
            let (points, cleared, assisted) = (1_234_567_890, continues == 0, continues > 0);
            let score =
                Score { name, ship, difficulty, points, cleared, assisted, continues, stage: 6, ..Score::default() };
            self.player
                .app
                .cx
                .profile
                .change_scores(&self.player.app.cx.game.score_book(), |scores| scores.enter(score.clone()));
            self.go(Destination::Ending(score));
            while self.player.name() == "ending" {
                self.player.wait(50);
                self.read("ending");
                self.player.press("Enter");
            }
            self.read("credits");
            self.player.back();
            self.read("name");
            self.choose("Done");
            self.read_menu("scores");
        }
        self.go_home();
        self.enter("Replays");
        self.player.press("Enter");
        self.read_menu("one replay");
        self.choose("Watch");
        self.read("viewer");
        self.player.back();
        self.read_menu("viewer's menu");
    }

    fn storms(&mut self) {
        self.go(Destination::Daily);
        self.choose("Start");
        self.read("gathering");
        self.player.until_screen("play");
        self.player.until("an attack", |player| {
            player.sim().boss().is_some_and(|boss| boss.attack.is_some() && boss.phase_age > 50)
        });
        self.read("storm");
        self.player.pause();
        self.enter("End the run");
        self.choose("End the run");
        self.read_menu("outcome");
        self.go(Destination::Daily);
        self.read_menu("daily");
        self.player.frame_with(FrameInput { fragment: Some(CHALLENGE.into()), ..FrameInput::default() });
        self.player.until_screen("challenge");
        self.read_menu("challenge");
    }
}

#[test]
fn every_screen_can_be_read_and_touched_in_every_language_and_size() {
    let pictures = std::env::var_os("SQUALL_PICTURES").map(PathBuf::from);
    let mut canvases = SIZES.map(|(w, h)| Canvas::new(Rect::new(0.0, 0.0, w, h), 1.0));
    let mut faults = BTreeSet::new();
    for tag in offered(&Content::campaign()) {
        let saves = Memory::default();
        let player = open(&saves, &tag, pictures.is_some());
        let mut reader = Proofreader {
            player,
            tag,
            saves,
            canvases,
            pictures: pictures.clone(),
            toasts: &[],
            seen: BTreeSet::new(),
            faults,
        };
        reader.menus();
        reader.workshop();
        reader.overlays();
        reader.lessons();
        reader.attacks();
        reader.dialogue();
        reader.halts();
        reader.endings_and_records();
        reader.storms();
        (canvases, faults) = (reader.canvases, reader.faults);
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}
