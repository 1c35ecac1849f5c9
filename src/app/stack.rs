//! The stack of screens, and one frame of it. Only `draw` needs a window, so tests play the whole game without one.

use macroquad::math::Rect;

use super::{Launch, starting};
use crate::content::Content;
use crate::endless::Day;
use crate::platform::host::{Event, OpenedFile};
use crate::platform::speaker::Speaker;
use crate::screens;
use crate::screens::opening;
use crate::storage::Store;
use crate::storage::profile::Profile;
use crate::translation::tr;
use crate::ui::context::{Context, STATS_SMOOTHING, share};
use crate::ui::draw::{Canvas, Stats, draw_stats};
use crate::ui::input::{Command, Controls, InputEvent, Pointer};
use crate::ui::languages::Languages;
use crate::ui::navigation::{Destination, Transition};
use crate::ui::open_game::{OpenGame, Source};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::toasts::Toasts;
use crate::workshop::Workshop;

/// Seconds between looks at what other windows and tabs have saved, while a menu is in front.
const REFRESH: f64 = 1.0;

/// All that reaches the game from outside in one frame.
#[derive(Default)]
pub struct FrameInput {
    pub seconds: f64,
    pub screen: Rect,
    /// From 1970.
    pub milliseconds: u64,
    pub fullscreen: bool,
    pub input: Vec<InputEvent>,
    pub events: Vec<Event>,
    /// The part of the page's address after `#`, on the first frame and whenever it changes.
    pub fragment: Option<String>,
}

pub struct App {
    pub cx: Context,
    /// The last is in front. The first is the title that the program starts on, and is never taken off.
    stack: Vec<Layer>,
    usual_frame: f64,
    since_refresh: f64,
}

struct Layer {
    screen: Box<dyn Screen>,
    /// For a game's title, the game that is open again once it goes.
    outer_game: Option<OpenGame>,
}

impl App {
    /// `bundled` is the game that lies beside the program, or why it will not open.
    pub fn new(
        launch: Launch,
        campaign: Content,
        bundled: Option<Result<Content, String>>,
        store: Store,
        speaker: Speaker,
        languages: Languages,
        screen: Rect,
    ) -> Self {
        let cx = Context {
            game: OpenGame::new(&campaign, Source::BuiltIn).expect("the built-in game is a Game"),
            last_opened: None,
            next_storm: None,
            campaign,
            profile: Profile::load(store),
            controls: Controls::default(),
            languages,
            has_touch: false,
            speaker,
            toasts: Toasts::default(),
            requests: Vec::new(),
            screen,
            seconds: 0.0,
            day: Day::default(),
            command: None,
            fullscreen: false,
            has_page: crate::platform::host::IS_WEB,
            tick_cost: 0.0,
        };
        let mut app = Self { cx, stack: Vec::new(), usual_frame: 0.0, since_refresh: 0.0 };
        app.cx.follow_language();
        for destination in starting::first_screens(launch, bundled, &mut app.cx) {
            app.go(Transition::push(destination));
        }
        if app.is_on_a_title() && screens::has_run_to_offer(&mut app.cx) {
            app.go(Transition::push(Destination::Unfinished));
        }
        app
    }

    pub fn front(&self) -> &dyn Screen {
        &*self.stack[self.stack.len() - 1].screen
    }

    pub fn update(&mut self, mut frame: FrameInput) {
        frame.input.extend(is_a_turn(self.cx.screen, frame.screen).then_some(InputEvent::Turned));
        (self.cx.seconds, self.cx.screen, self.cx.fullscreen) = (frame.seconds, frame.screen, frame.fullscreen);
        self.cx.day = Day::at(frame.milliseconds);
        self.usual_frame += (frame.seconds - self.usual_frame) * STATS_SMOOTHING;
        let files = Vec::from_iter(frame.events.into_iter().filter_map(|event| self.receive(event, &mut frame.input)));
        if !files.is_empty() {
            self.open_files(files);
        }
        frame.fragment.inspect(|fragment| self.follow(fragment));
        self.cx.command = self.read_command(&frame.input);
        let transition = front(&mut self.stack).update(&mut self.cx);
        // Not before the finger is up, since its tap was aimed at the rows as they were.
        self.cx.has_touch |= frame.input.iter().any(|event| matches!(event, InputEvent::PointerUp(Pointer::Finger(_))));
        self.cx.follow_language();
        self.go(transition);

        self.since_refresh += frame.seconds;
        if self.since_refresh > REFRESH && (self.front().heading().is_some() || self.is_on_a_title()) {
            self.refresh();
        }
        self.play_menu_music();
        let cx = &mut self.cx;
        cx.speaker.set_volumes(share(cx.settings().music), share(cx.settings().effects));
        for notice in cx.profile.store.take_notices() {
            cx.say(notice);
        }
        cx.toasts.pass(frame.seconds);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.set_game(self.cx.game.content());
        canvas.set_spare_font(&self.cx.languages.font);
        if let Some(heading) = self.front().heading() {
            Page::new(&self.cx).draw(canvas, heading, self.front(), &self.cx);
        }
        self.front().draw(canvas, &self.cx);
        draw_stats(
            canvas,
            &Stats {
                tick_ms: (self.cx.tick_cost * 1000.0) as f32,
                frame_ms: (self.usual_frame * 1000.0) as f32,
                bullets: self.front().sim().map(|sim| sim.summary().live),
            },
        );
        self.cx.toasts.draw(canvas);
    }

    /// Closes every screen, so that a run in progress is saved.
    pub fn close(&mut self) {
        while self.pop(Screen::set_aside) {}
        self.refresh();
    }

    /// A page has the title's tune, or over a paused run that run's, so that its volume can be judged.
    fn play_menu_music(&mut self) {
        if self.front().heading().is_some() {
            self.cx.speaker.set_paused(false);
            let mut since_the_title = self.stack.iter().rev().take_while(|layer| layer.outer_game.is_none());
            if since_the_title.all(|layer| layer.screen.sim().is_none()) {
                let own = self.stack[self.stack.len() - 1].screen.tune();
                self.cx.speaker.play_tune(own.or(Some(&self.cx.game.info().title.tune)));
            }
        }
    }

    /// Gives back a file that the screen in front has no use for.
    fn receive(&mut self, event: Event, input: &mut Vec<InputEvent>) -> Option<OpenedFile> {
        match front(&mut self.stack).intercept(event, &mut self.cx) {
            Some(Event::PadConnected) => self.cx.say(tr!("Gamepad connected.")),
            Some(Event::PadDisconnected) => {
                input.push(InputEvent::PadUnplugged);
                self.cx.say(tr!("Gamepad disconnected."));
            }
            Some(Event::File(file)) => return Some(file),
            Some(Event::Notice(notice)) => self.cx.say(notice),
            Some(Event::Message(_) | Event::Name(_) | Event::FragmentChanged) | None => {}
        }
        None
    }

    /// Goes where the part of the page's address after `#` asks.
    fn follow(&mut self, fragment: &str) {
        // A project or a gallery's file may have any name.
        let is_challenge = fragment.get(..9).is_some_and(|start| start.eq_ignore_ascii_case("challenge"));
        match is_challenge.then(|| opening::follow(fragment, &mut self.cx)).flatten() {
            Some(Transition::Stay) => {}
            Some(challenge) => {
                self.close();
                self.go(challenge);
                // The address still has the link when a race is reloaded.
                if screens::has_run_to_offer(&mut self.cx) {
                    self.go(Transition::push(Destination::Unfinished));
                }
            }
            None => {
                let Some(workshop) = Workshop::from_fragment(fragment, &mut self.cx) else { return };
                self.close();
                self.stack.push(Layer { screen: Box::new(workshop), outer_game: None });
                self.refresh();
            }
        }
    }

    fn open_files(&mut self, files: Vec<OpenedFile>) {
        // A run in progress is paused, and waits behind whatever the files open.
        self.cx.controls.let_go_of_everything();
        self.cx.command = None;
        let paused = front(&mut self.stack).update(&mut self.cx);
        self.go(paused);
        let opened = opening::open(files, &mut self.cx);
        self.go(opened);
    }

    /// The command for the screen in front, once those that mean the same everywhere have been dealt with.
    fn read_command(&mut self, input: &[InputEvent]) -> Option<Command> {
        let (listening, is_page) = (self.front().listening(), self.front().heading().is_some());
        let cx = &mut self.cx;
        let layout = cx.layout();
        match cx.controls.read(input, cx.seconds, listening, cx.profile.settings(), &layout)? {
            Command::ToggleStats => cx.profile.change_settings(|settings| settings.stats = !settings.stats),
            // A browser acts on that key itself.
            Command::ToggleFullscreen if crate::platform::host::IS_WEB => {}
            Command::ToggleFullscreen => cx.toggle_fullscreen(),
            Command::Tap(at) if is_page && Page::new(cx).back.contains(at) => {
                return Some(Command::Back);
            }
            command => return Some(command),
        }
        None
    }

    fn refresh(&mut self) {
        self.since_refresh = 0.0;
        self.cx.follow_language();
        self.cx.speaker.adopt(self.cx.game.content());
        self.cx.profile.refresh();
        front(&mut self.stack).refresh(&mut self.cx);
        front(&mut self.stack).arrange(&self.cx);
    }

    pub(super) fn go(&mut self, transition: Transition) {
        let (leaving, next) = match transition {
            Transition::Stay => return front(&mut self.stack).arrange(&self.cx),
            Transition::Push(next) => (0, Some(next)),
            Transition::Replace(next) => (1, Some(next)),
            Transition::ReplaceBoth(next) => (2, Some(next)),
            Transition::Pop => (1, None),
            Transition::Home(next) => {
                while !self.is_on_a_title() && self.pop(Screen::set_aside) {}
                (0, next)
            }
        };
        for _ in 0..leaving {
            self.pop(Screen::close);
        }
        next.into_iter().for_each(|next| self.push(*next));
        self.refresh();
    }

    fn is_on_a_title(&self) -> bool {
        self.stack.last().is_some_and(|layer| layer.outer_game.is_some())
    }

    fn push(&mut self, mut destination: Destination) {
        let (outer_game, then) = match &mut destination {
            Destination::Title { then, .. } => (Some(self.cx.game.clone()), then.take()),
            _ => (None, None),
        };
        self.stack.push(Layer { screen: screens::build(destination, &mut self.cx), outer_game });
        then.into_iter().for_each(|then| self.push(*then));
    }

    /// Says whether there was a screen to take off.
    fn pop(&mut self, farewell: fn(&mut (dyn Screen + 'static), &mut Context)) -> bool {
        let is_first = self.stack.len() == 1;
        let Some(mut layer) = self.stack.pop_if(|_| !is_first) else { return false };
        farewell(&mut *layer.screen, &mut self.cx);
        if let Some(game) = layer.outer_game {
            self.cx.game = game;
        }
        true
    }
}

fn front(stack: &mut [Layer]) -> &mut dyn Screen {
    &mut *stack[stack.len() - 1].screen
}

/// One side has grown and the other shrunk. The page's editor, as it comes and goes, changes only one.
fn is_a_turn(before: Rect, now: Rect) -> bool {
    (before.h > before.w) != (now.h > now.w) && (now.w - before.w) * (now.h - before.h) < 0.0
}
