//! Binding keys or pad buttons. Waiting for a press times out, so a player without that device is never stuck.

use crate::sound::MenuSound;
use crate::storage::profile::{Action, Bindings, Settings};
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::dialog::Question;
use crate::ui::draw::Canvas;
use crate::ui::input::{Command, Listening, Switch};
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Bound, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;

const PATIENCE: f64 = 5.0;

impl Bound {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Keys => tr!("Keyboard"),
            Self::Buttons => tr!("Gamepad"),
        }
    }

    fn bindings(self, settings: &mut Settings) -> &mut Bindings {
        match self {
            Self::Keys => &mut settings.keys,
            Self::Buttons => &mut settings.buttons,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Action(Action),
    Defaults,
}

pub struct Rebinding {
    bound: Bound,
    menu: Menu<Entry>,
    restoring: Question,
    /// The action that the next press is for, and the seconds left to make it.
    waiting: Option<(Action, f64)>,
}

impl Rebinding {
    pub fn new(bound: Bound) -> Self {
        Self { bound, menu: Menu::default(), restoring: Question::default(), waiting: None }
    }

    fn item(&self, action: Action, settings: &Settings) -> Item {
        let bindings = if self.bound == Bound::Keys { &settings.keys } else { &settings.buttons };
        let item = Item::new(translated(action.label()));
        match self.waiting {
            Some((waiting, seconds)) if waiting == action => {
                let seconds = seconds.ceil();
                let request = match self.bound {
                    Bound::Keys => tr!("Press a key ({seconds})", seconds),
                    Bound::Buttons => tr!("Press a button ({seconds})", seconds),
                };
                item.text(request).help(tr!("Wait to leave it as it is."))
            }
            _ => item.text(bindings.of(action).join(", ")).help(purpose(action)),
        }
    }

    fn wait(&mut self, action: Action, seconds_left: f64, cx: &mut Context) {
        self.waiting = None;
        match (self.bound, cx.command) {
            // Esc always pauses, so it can have no other job.
            (_, Some(Command::Bind(Switch::Key("Esc")))) if action != Action::Pause => cx.speaker.menu(MenuSound::Back),
            (Bound::Keys, Some(Command::Bind(Switch::Key(name))))
            | (Bound::Buttons, Some(Command::Bind(Switch::Button(name)))) => {
                cx.profile.change_settings(|settings| self.bound.bindings(settings).rebind(action, name));
                cx.speaker.menu(MenuSound::Confirm);
            }
            (_, Some(Command::Bind(_) | Command::Tap(_) | Command::Back)) => cx.speaker.menu(MenuSound::Back),
            _ => self.waiting = (seconds_left > cx.seconds).then_some((action, seconds_left - cx.seconds)),
        }
    }
}

fn purpose(action: Action) -> &'static str {
    match action {
        Action::Focus => tr!("Slows the ship, narrows its shot and shows its hitbox."),
        Action::Bomb => tr!("Clears bullets and keeps you safe for a moment."),
        Action::Release => tr!("Spends your pressure to turn nearby bullets into points."),
        Action::Retry => tr!("Starts again at once, in practice."),
        _ => "",
    }
}

impl Screen for Rebinding {
    fn name(&self) -> &'static str {
        if self.waiting.is_some() { "binding" } else { self.restoring.name_or("bindings") }
    }

    fn heading(&self) -> Option<&str> {
        Some(self.bound.heading())
    }

    fn listening(&self) -> Listening {
        if self.waiting.is_some() { Listening::Binding } else { Listening::Menu }
    }

    fn menu(&self) -> Option<&List> {
        self.restoring.list_or(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let actions = Action::ALL.map(|action| (Entry::Action(action), self.item(action, cx.settings())));
        let items = actions.into_iter().chain([(Entry::Defaults, Item::new(tr!("Restore the defaults")))]);
        self.menu.arrange(items, Grid::column(Page::new(cx).body, cx.row_pitch()));
        self.restoring.arrange(cx);
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        if let Some((action, seconds_left)) = self.waiting {
            self.wait(action, seconds_left, cx);
            return Transition::Stay;
        }
        if self.restoring.is_open() {
            if self.restoring.update(cx) {
                cx.profile.change_settings(|settings| {
                    *self.bound.bindings(settings) = self.bound.bindings(&mut Settings::default()).clone();
                });
            }
            return Transition::Stay;
        }
        match self.menu.update(cx) {
            Some(Choice::Back) => return Transition::Pop,
            Some(Choice::Pick(Entry::Action(action))) => self.waiting = Some((action, PATIENCE)),
            Some(Choice::Pick(Entry::Defaults)) => self.restoring.ask(
                tr!("Restore them?"),
                tr!("Your own bindings will be lost."),
                tr!("Keep mine"),
                tr!("Restore"),
            ),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        self.restoring.draw(canvas, cx);
    }
}
