//! The workshop as a screen: whatever the author is doing gets the frame.

use serde_json::Value;

use super::lab::LabExit;
use super::opening::is_for_the_game;
use super::{Activity, Workshop, panel};
use crate::content::Severity;
use crate::platform::host::Event;
use crate::sim::Sim;
use crate::ui::context::Context;
use crate::ui::draw::Canvas;
use crate::ui::hints;
use crate::ui::input::{Command, Device, Listening};
use crate::ui::menu::List;
use crate::ui::navigation::Transition;
use crate::ui::screen::Screen;

/// The frame's command. Letters are keys here, so a pad's B arrives as Erase.
fn command(cx: &Context) -> Option<Command> {
    match cx.command {
        Some(Command::Erase) if cx.controls.device == Device::Gamepad => Some(Command::Back),
        command => command,
    }
}

impl Screen for Workshop {
    fn name(&self) -> &'static str {
        match self.activity {
            Activity::Previewing | Activity::Starting(_) | Activity::Leaving => "workshop",
            Activity::Flying(_) => "workshop_flight",
            Activity::Gallery(_) => "gallery",
            Activity::Lab(_) => "homing_lab",
        }
    }

    fn heading(&self) -> Option<&str> {
        matches!(self.activity, Activity::Gallery(_)).then_some("Gallery")
    }

    fn listening(&self) -> Listening {
        match self.activity {
            Activity::Flying(_) => Listening::Flight,
            Activity::Gallery(_) => Listening::Menu,
            _ => Listening::Shortcuts,
        }
    }

    fn menu(&self) -> Option<&List> {
        if let Activity::Gallery(menu) = &self.activity { Some(menu.list()) } else { None }
    }

    fn sim(&self) -> Option<&Sim> {
        Some(match &self.activity {
            Activity::Flying(flight) => flight.sim(),
            Activity::Lab(lab) => lab.sim(),
            _ => self.panel.preview.sim(),
        })
    }

    fn arrange(&mut self, cx: &Context) {
        match &mut self.activity {
            Activity::Gallery(menu) => menu.arrange(cx),
            Activity::Lab(lab) => lab.arrange(cx),
            _ => {
                self.panel.arrange(cx);
                self.reader.arrange(self.panel.layout.source, cx.unit());
            }
        }
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        let is_heard = self.panel.has_sound && matches!(self.activity, Activity::Previewing);
        cx.speaker.set_paused(is_heard && !self.panel.preview.playing);
        if !is_heard && !matches!(self.activity, Activity::Flying(_)) {
            cx.speaker.play_tune(None);
        }
        self.pass_changes_on(cx);
        match &mut self.activity {
            Activity::Previewing => self.work(command(cx), cx),
            Activity::Flying(_) => self.fly(cx),
            Activity::Gallery(menu) => {
                if let Some(chosen) = menu.update(cx) {
                    self.activity = Activity::Previewing;
                    chosen.map_or(Ok(()), |address| self.go_to(address, cx)).unwrap_or_else(|why| cx.say(why));
                }
            }
            Activity::Lab(lab) => match lab.update(command(cx), cx) {
                Some(LabExit::Back) => self.leave_lab(cx),
                Some(LabExit::Keep(project)) => self.adopt(project, cx),
                None => {}
            },
            Activity::Starting(_) | Activity::Leaving => {}
        }
        let transition = match &self.activity {
            Activity::Starting(content) => self.start_playing(content.clone(), cx),
            Activity::Leaving => Transition::Pop,
            _ => return Transition::Stay,
        };
        cx.speaker.set_paused(false);
        transition
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        match &self.activity {
            Activity::Previewing | Activity::Starting(_) | Activity::Leaving => {
                panel::view::draw(canvas, &self.panel);
                // The editor lists warnings, so there they need not cover the field.
                if !cx.has_page || self.faults.all.iter().any(|fault| fault.severity == Severity::Error) {
                    self.faults.draw(canvas, self.panel.layout.field);
                }
                self.reader.draw(canvas);
            }
            Activity::Flying(flight) => {
                flight.draw(canvas, cx, 0, "Workshop");
                hints::draw(canvas, cx, true);
            }
            Activity::Gallery(menu) => menu.list().draw(canvas),
            Activity::Lab(lab) => lab.draw(canvas),
        }
    }

    fn intercept(&mut self, event: Event, cx: &mut Context) -> Option<Event> {
        let for_the_game = match event {
            Event::File(file) if is_for_the_game(&file.bytes) => file,
            Event::File(file) => return self.open_file(file, cx).err().map(Event::Notice),
            Event::Message(message) => self.hear(message, cx)?,
            _ => return Some(event),
        };
        self.leave_lab(cx);
        self.activity = Activity::Leaving;
        Some(Event::File(for_the_game))
    }

    fn status(&self, cx: &Context) -> Value {
        self.probe(cx)
    }

    fn close(&mut self, cx: &mut Context) {
        self.leave_lab(cx);
        self.check_store(cx);
        self.editor.hide(cx);
    }
}
