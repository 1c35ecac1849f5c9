//! Someone at the controls of a game that has no window.

use std::cell::RefCell;

use macroquad::math::{Rect, Vec2, vec2};

use crate::app::Launch;
use crate::app::stack::{App, FrameInput};
use crate::content::{Content, Tree};
use crate::platform::host::{Event, OpenedFile};
use crate::platform::speaker::Speaker;
use crate::replay::Replay;
use crate::sim::Sim;
use crate::storage::profile::BookId;
use crate::storage::profile::{Action, Score};
use crate::storage::{Memory, Store};
use crate::ui::draw::Canvas;
use crate::ui::input::{Device, InputEvent, Pointer, Switch, touch_buttons};
use crate::ui::languages::Languages;
use crate::ui::page::Page;

pub const DEVICES: [Device; 4] = [Device::Keyboard, Device::Gamepad, Device::Mouse, Device::Touch];
/// Soon takes every life of a ship that stays still.
pub const HAIL: &[u8] = b"Stage(script: [Repeat(body: [Fire(shape: [Fan(n: 3, arc: 6)]), Wait(9)])])";
const PATIENCE: usize = 20_000;

pub struct Player {
    pub app: App,
    /// The only device that `choose`, `back` and `pause` use.
    pub device: Device,
    pub screen: Rect,
    pub hertz: f64,
    /// What its clock says, from 1970.
    pub milliseconds: u64,
}

/// Two short stages, so that tuning the game's own never moves these tests.
pub fn short_campaign() -> Content {
    let stage = |name: &str| include_str!("stage.ron").replace("NAME", name);
    let game = r#"Game(name: "Short", stages: ["first.ron", "second.ron"], ending: (slides: [(text: "The end")]))"#;
    let files = [("game.ron", game.into()), ("first.ron", stage("First")), ("second.ron", stage("Second"))];
    Content::open(&Tree::from_iter(files), "game.ron").unwrap()
}

impl Player {
    pub fn new(device: Device) -> Self {
        Self::launching(Launch::Title, short_campaign(), Store::in_memory(), device)
    }

    /// One more window on the same saves. Dropping it is as if its process were killed.
    pub fn sharing(saves: &Memory) -> Self {
        Self::launching(Launch::Title, short_campaign(), Store::on(saves.clone()), Device::Keyboard)
    }

    pub fn launching(launch: Launch, campaign: Content, store: Store, device: Device) -> Self {
        Self::beside(None, launch, campaign, store, device)
    }

    pub fn beside(
        bundled: Option<Result<Content, String>>,
        launch: Launch,
        campaign: Content,
        store: Store,
        device: Device,
    ) -> Self {
        let size = if device == Device::Touch { vec2(390.0, 844.0) } else { vec2(1280.0, 720.0) };
        let screen = Rect::new(0.0, 0.0, size.x, size.y);
        let mut app = App::new(launch, campaign, bundled, store, Speaker::silent(), Languages::new(Vec::new()), screen);
        (app.cx.controls.device, app.cx.has_touch) = (device, device == Device::Touch);
        Self { app, device, screen, hertz: 60.0, milliseconds: 0 }
    }

    pub fn frame(&mut self, input: &[InputEvent]) {
        self.frame_with(FrameInput { input: input.to_vec(), seconds: 1.0 / self.hertz, ..FrameInput::default() });
    }

    pub fn frame_with(&mut self, frame: FrameInput) {
        self.app.update(FrameInput { screen: self.screen, milliseconds: self.milliseconds, ..frame });
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.frame(&[]));
    }

    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        for _ in 0..PATIENCE {
            if done(self) {
                return;
            }
            self.frame(&[]);
        }
        panic!("never saw {what}: still on {}", self.name());
    }

    pub fn until_screen(&mut self, name: &str) {
        self.until(name, |player| player.name() == name);
    }

    pub fn name(&self) -> &'static str {
        self.app.front().name()
    }

    pub fn sim(&self) -> &Sim {
        self.app.front().sim().expect("a run on show")
    }

    pub fn told(&self) -> String {
        self.app.cx.toasts.shown().collect::<Vec<_>>().join("\n")
    }

    /// Every line of text that is drawn.
    pub fn words(&self) -> Vec<String> {
        thread_local!(static CANVAS: RefCell<Option<Canvas>> = const { RefCell::new(None) });
        CANVAS.with_borrow_mut(|canvas| {
            let canvas = canvas.get_or_insert_with(|| Canvas::new(self.screen, 1.0));
            canvas.begin(&self.app.cx.visuals(), 0.0, self.screen, 1.0);
            self.app.draw(canvas);
            std::mem::take(&mut canvas.written)
        })
    }

    pub fn sees(&self, words: &str) -> bool {
        self.words().join(" ").contains(words)
    }

    pub fn table(&self) -> Vec<Score> {
        self.app.cx.profile.scores(&BookId::default()).table("Kestrel", "normal").cloned().collect()
    }

    pub fn latest_replay(&self) -> Replay {
        let profile = &self.app.cx.profile;
        Replay::from_bytes(&profile.store.replay(&profile.logbook().runs()[0].file).unwrap()).unwrap()
    }

    pub fn labels(&self) -> Vec<&str> {
        self.app.cx.profile.logbook().runs().iter().map(|run| run.label.as_str()).collect()
    }

    pub fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        self.drop_files(&[(name, bytes)]);
    }

    pub fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        let event = |&(name, bytes): &(&str, &[u8])| {
            Event::File(OpenedFile { name: name.into(), bytes: bytes.into(), path: None })
        };
        self.frame_with(FrameInput { events: files.iter().map(event).collect(), ..FrameInput::default() });
    }

    pub fn hold(&mut self, key: &'static str) {
        self.frame(&[InputEvent::Down(Switch::Key(key))]);
    }

    pub fn let_go(&mut self, key: &'static str) {
        self.frame(&[InputEvent::Up(Switch::Key(key))]);
    }

    /// Presses the key, or with a pad in hand the button.
    pub fn press_either(&mut self, key: &'static str, button: &'static str) {
        let switch = if self.device == Device::Gamepad { Switch::Button(button) } else { Switch::Key(key) };
        self.frame(&[InputEvent::Down(switch), InputEvent::Up(switch)]);
    }

    pub fn press(&mut self, name: &'static str) {
        self.press_either(name, name);
    }

    pub fn tap(&mut self, at: Vec2) {
        self.frame(&[InputEvent::PointerDown(self.pointer(), at)]);
        self.frame(&[InputEvent::PointerUp(self.pointer())]);
    }

    pub fn pause(&mut self) {
        match self.device {
            Device::Keyboard | Device::Gamepad => self.press_either("Esc", "Start"),
            Device::Mouse => self.frame(&[InputEvent::RightClick]),
            Device::Touch => {
                let buttons = touch_buttons(&self.app.cx.layout());
                self.tap(buttons.iter().find(|(action, _)| *action == Action::Pause).unwrap().1.center());
            }
        }
    }

    pub fn back(&mut self) {
        match self.device {
            Device::Keyboard | Device::Gamepad => self.press_either("Esc", "B"),
            Device::Mouse | Device::Touch => self.tap(Page::new(&self.app.cx).back.center()),
        }
    }

    pub fn choose_each(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.choose(label));
    }

    pub fn choose(&mut self, label: &str) {
        match self.reach(label) {
            Some(rect) => self.tap(rect.center()),
            None => self.press_either("Enter", "A"),
        }
    }

    /// Steps a choice or a slider down. A pointer puts a slider near its low end.
    pub fn lower(&mut self, label: &str) {
        match self.reach(label).map(crate::ui::draw::row_value_rect) {
            Some(value) => self.tap(vec2(value.x + value.w * 0.1, value.center().y)),
            None => self.press("Left"),
        }
    }

    /// Selects an item, or for a pointer scrolls to it and gives its place.
    fn reach(&mut self, label: &str) -> Option<Rect> {
        self.until("a menu", |player| player.app.front().menu().is_some());
        for _ in 0..100 {
            let menu = self.app.front().menu().unwrap();
            let wanted = menu.cells().find(|(_, item, _)| item.label == label).map(|(_, _, rect)| rect);
            let here = menu.cells().find(|&(index, ..)| index == menu.selected_index()).unwrap().2;
            match (self.device, wanted) {
                (Device::Mouse | Device::Touch, Some(rect)) => return Some(rect),
                (Device::Mouse, None) => self.frame(&[InputEvent::Wheel(1)]),
                (Device::Touch, None) => {
                    self.frame(&[InputEvent::PointerDown(self.pointer(), here.center())]);
                    self.frame(&[InputEvent::PointerMove(self.pointer(), here.center() - vec2(0.0, 100.0))]);
                    self.frame(&[InputEvent::PointerUp(self.pointer())]);
                }
                (_, Some(rect)) if rect == here && menu.selected().is_some() => return None,
                (_, Some(rect)) if rect.y == here.y && rect != here => self.press("Right"),
                _ => self.press("Down"),
            }
        }
        panic!("no {label} on {} with the {:?}", self.name(), self.device);
    }

    fn pointer(&self) -> Pointer {
        if self.device == Device::Touch { Pointer::Finger(1) } else { Pointer::Mouse }
    }

    /// Ends a campaign from the pause menu, and goes back to the title.
    pub fn end_run(&mut self) {
        self.pause();
        self.choose_each(&["End the run", "End the run"]);
        while self.name() != "title" {
            self.back();
        }
    }

    pub fn start_campaign(&mut self) {
        self.choose_each(&["Play", "Normal", "Kestrel"]);
        assert_eq!(self.name(), "play");
    }
}
