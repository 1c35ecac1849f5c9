//! The workshop: write a pattern, a stage or a game, and see it at once.
//!
//! Data flows one way. The `workspace` holds the files, from a disk or the browser's `editor`, and compiles them.
//! The `panel` plays what compiled. What either finds wrong goes out to the `editor`, or on the desktop to the `reader`.
//! Nothing here ever writes over an author's file on the desktop.

mod editor;
mod faults;
mod gallery_menu;
mod lab;
mod opening;
mod panel;
mod preview;
mod reader;
mod requests;
mod screen;
mod status;
#[cfg(test)]
mod tests;
mod widgets;
mod workspace;

use std::path::PathBuf;

use crate::content::Content;
use crate::run::Mission;
use crate::sim::{Setup, Status};
use crate::storage::projects::Project;
use crate::ui::context::{Context, Request};
use crate::ui::input::Command;
use crate::ui::loadout::Loadout;
use crate::ui::navigation::{Destination, Transition};
use crate::ui::open_game::{OpenGame, Source};
use crate::ui::shown_run::ShownRun;
use crate::ui::wording::first_fault;
use editor::PageEditor;
use editor::address::Address;
use editor::autosave::Autosave;
use editor::messages::ToEditor;
use faults::Faults;
use gallery_menu::GalleryMenu;
use lab::Lab;
use panel::tools::Departure;
use panel::{PanelEvent, PreviewPanel};
use preview::shown_level::ShownLevel;
use preview::staging::Flyer;
use reader::SourceReader;
use workspace::{PreviewChange, Workspace};

/// Seconds from one look at the stored project to the next.
const STORE_PERIOD: f64 = 0.25;

pub struct Workshop {
    workspace: Workspace,
    autosave: Autosave,
    since_store_check: f64,
    panel: PreviewPanel,
    faults: Faults,
    editor: PageEditor,
    reader: SourceReader,
    activity: Activity,
}

/// These are no screens of their own, since the text may change in any of them.
enum Activity {
    Previewing,
    Flying(Box<ShownRun>),
    Gallery(GalleryMenu),
    Lab(Box<Lab>),
    /// The whole project is about to be played, on a screen above this one.
    Starting(Content),
    /// Back to the screen behind, which opens any dropped file that is not for the workshop.
    Leaving,
}

impl Workshop {
    /// On a starter, or in a browser on the author's latest project.
    pub fn new(cx: &mut Context) -> Self {
        Self::at(Address::Workshop, cx)
    }

    pub fn watching(path: PathBuf, cx: &mut Context) -> Self {
        let mut workshop = Self::empty();
        workshop.watch(path, cx);
        workshop
    }

    /// On a project of one file.
    pub fn holding(name: &str, text: String, cx: &mut Context) -> Self {
        let (mut workshop, files) = (Self::empty(), crate::content::Tree::from_iter([(name, text)]));
        workshop.adopt(Project { files, main: name.into(), ..Project::default() }, cx);
        workshop
    }

    /// What the fragment of the page's address asks for. One that cannot be made out gets a message.
    pub fn from_fragment(fragment: &str, cx: &mut Context) -> Option<Self> {
        let address = Address::read(fragment)?.map_err(|why| cx.say(why)).ok()?;
        Some(Self::at(address, cx))
    }

    fn at(address: Address, cx: &mut Context) -> Self {
        let mut workshop = Self::empty();
        if let Err(why) = workshop.go_to(address, cx) {
            cx.say(why);
            workshop.open_latest(cx);
        }
        workshop
    }

    fn empty() -> Self {
        Self {
            workspace: Workspace::default(),
            autosave: Autosave::untouched(&Address::Workshop),
            since_store_check: 0.0,
            panel: PreviewPanel::new(&ShownLevel::blank()),
            faults: Faults::default(),
            editor: PageEditor::new(),
            reader: SourceReader::default(),
            activity: Activity::Previewing,
        }
    }

    fn project(&self) -> Project {
        self.workspace.project(self.panel.preview.staging())
    }

    /// Carries each change on to whatever shows it.
    fn pass_changes_on(&mut self, cx: &mut Context) {
        self.workspace.update(cx.seconds);
        self.show_change();
        self.faults = Faults::of(&self.workspace, &self.panel.preview);
        self.panel.set_faulty(self.faults.spoils_preview);
        self.since_store_check += cx.seconds;
        if self.since_store_check >= STORE_PERIOD {
            self.check_store(cx);
        }
        self.editor.update(&self.workspace, &self.autosave, &self.faults.all, cx);
        if !cx.has_page {
            self.reader.show(&self.workspace, self.faults.all.first(), self.panel.picked_step());
        }
    }

    /// Hands the panel whatever has compiled since it was last given anything.
    fn show_change(&mut self) {
        let Some(change) = self.workspace.take_change() else { return };
        match change {
            PreviewChange::Opened(shown, staging) => {
                self.panel.open(&shown, staging.unwrap_or(self.panel.preview.staging()));
                self.reader = SourceReader::default();
            }
            PreviewChange::Edited(shown) => self.panel.edit(&shown),
            PreviewChange::Broken => self.panel.forget_findings(),
        }
        self.editor.repeat_state();
        self.reader.read_again();
    }

    fn check_store(&mut self, cx: &mut Context) {
        self.since_store_check = 0.0;
        self.autosave.check(&self.project(), self.workspace.title(), &mut cx.profile.store);
    }

    fn work(&mut self, command: Option<Command>, cx: &mut Context) {
        let command = command.filter(|&command| !self.reader.scrolls(command));
        match command.and_then(|command| self.panel.obey(command, cx)) {
            Some(PanelEvent::Picked(step)) if !self.faults.is_behind => ToEditor::Reveal(&step).send(cx),
            Some(PanelEvent::Departure(departure)) => self.depart(departure, cx).unwrap_or_else(|why| cx.say(why)),
            _ => {}
        }
        self.panel.update(cx.seconds, &mut cx.speaker);
    }

    fn depart(&mut self, departure: Departure, cx: &mut Context) -> Result<(), String> {
        match departure {
            Departure::Fly if self.workspace.good().is_none() => self.panel.refuse(),
            Departure::Fly => self.take_off(cx),
            Departure::NextStage => self.workspace.preview(self.panel.preview.shown().next_file()),
            Departure::PlayWhole => self.play()?,
            Departure::Lab => self.activity = Activity::Lab(Lab::new(&mut cx.profile.store).into()),
            Departure::Gallery => self.activity = Activity::Gallery(GalleryMenu::new(cx)),
            Departure::OpenFile => cx.requests.push(Request::PickFile),
            Departure::SaveCopy => self.save_copy(cx)?,
            Departure::Leave => self.activity = Activity::Leaving,
        }
        Ok(())
    }

    fn leave_lab(&mut self, cx: &mut Context) {
        if let Activity::Lab(lab) = &mut self.activity {
            lab.save(&mut cx.profile.store);
            self.activity = Activity::Previewing;
        }
    }

    fn play(&mut self) -> Result<(), String> {
        let content = self.workspace.compile_main();
        self.activity =
            Activity::Starting(content.map_err(|faults| format!("Mend the fault first.\n{}", first_fault(&faults)))?);
        Ok(())
    }

    fn start_playing(&mut self, content: Content, cx: &mut Context) -> Transition {
        self.activity = Activity::Previewing;
        self.editor.hide(cx);
        cx.last_opened = Some(content.clone());
        if let Some(game) = OpenGame::new(&content, Source::Passing) {
            return Transition::push(Destination::Title { game, then: None });
        }
        let setup =
            Setup { difficulty: self.panel.preview.staging().difficulty, ..Loadout::last_for(&content, cx).setup() };
        Transition::push(Destination::Play(Mission::custom(content, setup)))
    }

    fn take_off(&mut self, cx: &Context) {
        let shown = self.panel.preview.shown();
        let ship = Loadout::last_for(&shown.content, cx).ship;
        let setup =
            self.panel.preview.staging().setup(Flyer::Author { ship, auto_bomb: cx.settings().auto_bomb }, &shown);
        self.activity = Activity::Flying(Box::new(ShownRun::new(&shown.content, &setup)));
    }

    fn fly(&mut self, cx: &mut Context) {
        let Activity::Flying(flight) = &mut self.activity else { return };
        if cx.command == Some(Command::Retry) {
            return self.take_off(cx);
        }
        let is_over =
            |flight: &ShownRun| matches!(flight.sim().status(), Status::GameOver | Status::Finished | Status::Faulted);
        for _ in 0..flight.live_ticks(cx) {
            if !is_over(flight) {
                flight.fly(cx);
            }
        }
        if is_over(flight) || cx.command == Some(Command::Pause) || cx.controls.is_interrupted() {
            let (run, setup) = (flight.run(), flight.run().setup());
            self.panel.land(Flyer::Author { ship: setup.ship, auto_bomb: setup.auto_bomb }, run.inputs(), run.labels());
            self.activity = Activity::Previewing;
        }
    }
}
