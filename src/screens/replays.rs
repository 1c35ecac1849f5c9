//! The list of recorded runs, and what can be done with one: watch, keep, export or delete it.

use super::opening::watch_stored;
use super::storms::race_stored;
use crate::storage::profile::{LoggedRun, RECENT_RUNS};
use crate::translation::{tr, translated};
use crate::ui::context::{Context, Request};
use crate::ui::dialog::Question;
use crate::ui::draw::{Align, Canvas, Size, theme, widgets};
use crate::ui::geometry::{cut_left, inset};
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::{Destination, Transition};
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::{difficulty_name, dotted, grouped, minutes_and_seconds};

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    OpenFile,
    Run(usize),
}

pub struct Replays {
    runs: Vec<LoggedRun>,
    menu: Menu<Entry>,
}

impl Replays {
    pub fn new() -> Self {
        Self { runs: Vec::new(), menu: Menu::starting_at(Entry::Run(0)) }
    }
}

fn is_logged(run: &LoggedRun) -> bool {
    !run.date.is_empty()
}

fn describe(run: &LoggedRun, cx: &Context) -> String {
    if !is_logged(run) {
        return tr!("A file in your replay folder.").into();
    }
    let kept = if run.kept { tr!("Kept") } else { "" };
    let is_earlier = |edition: &u32| run.game == cx.game.id() && *edition < cx.game.info().edition;
    let edition = Some(run.edition.unwrap_or(1)).filter(is_earlier).map(|edition| tr!("Edition {edition}", edition));
    let (difficulty, length) = (difficulty_name(&run.difficulty), minutes_and_seconds(run.ticks));
    dotted(&[
        &run.date,
        &edition.unwrap_or_default(),
        translated(&run.ship),
        difficulty,
        &length,
        translated(&run.label),
        kept,
    ])
}

impl Screen for Replays {
    fn name(&self) -> &'static str {
        "replays"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Replays"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let help = tr!(
            "Every run is recorded here. The last {count} stay, with those that you keep or that made a table.",
            count = RECENT_RUNS
        );
        let runs = self.runs.iter().enumerate();
        let runs = runs.map(|(index, run)| (Entry::Run(index), Item::new(&run.title).help(describe(run, cx))));
        let items = [(Entry::OpenFile, Item::new(tr!("Open a file...")).help(help))].into_iter().chain(runs);
        self.menu.arrange(items, Grid::column(Page::new(cx).body, cx.row_pitch()));
    }

    /// The logged runs that still have a file, then any files that the player put in the folder.
    fn refresh(&mut self, cx: &mut Context) {
        let mut files = cx.profile.store.replays();
        self.runs = cx.profile.logbook().runs().iter().filter(|run| files.contains(&run.file)).cloned().collect();
        files.retain(|file| self.runs.iter().all(|run| &run.file != file));
        self.runs.retain(|run| cx.game.lists(&run.game));
        self.runs.extend(files.into_iter().map(|file| LoggedRun { title: file.clone(), file, ..LoggedRun::default() }));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.menu.update(cx) {
            Some(Choice::Back) => return Transition::Pop,
            Some(Choice::Pick(Entry::OpenFile)) => cx.requests.push(Request::PickFile),
            Some(Choice::Pick(Entry::Run(index))) => {
                return Transition::push(Destination::OneReplay(self.runs[index].clone()));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let list = self.menu.list();
        for (index, item, rect) in list.cells() {
            let selected = index == list.selected_index();
            let Some(run) = index.checked_sub(1).and_then(|index| self.runs.get(index)).filter(|run| is_logged(run))
            else {
                widgets::menu_row(canvas, rect, &item.row(selected));
                continue;
            };
            widgets::menu_row(canvas, rect, &Item::new("").row(selected));
            let mut room = inset(rect, 12.0 * cx.unit(), 0.0);
            cut_left(&mut room, 20.0 * cx.unit());
            let width = room.w;
            let title = if run.kept { theme::GOLD } else { theme::TEXT };
            canvas.text_fitted(&run.title, cut_left(&mut room, width * 0.38), Size::Body, Align::Left, title);
            canvas.text_fitted(
                translated(&run.label),
                cut_left(&mut room, width * 0.2),
                Size::Small,
                Align::Left,
                theme::ACCENT,
            );
            let length = minutes_and_seconds(run.ticks);
            canvas.text_fitted(&length, cut_left(&mut room, width * 0.12), Size::Small, Align::Right, theme::MUTED);
            canvas.text_fitted(&grouped(run.points), room, Size::Body, Align::Right, theme::GOLD);
        }
        list.draw_scroll_bar(canvas);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Watch,
    Race,
    Keep,
    Export,
    Delete,
}

pub struct OneReplay {
    run: LoggedRun,
    menu: Menu<Deed>,
    deleting: Question,
}

impl OneReplay {
    pub fn new(run: LoggedRun) -> Self {
        Self { run, menu: Menu::default(), deleting: Question::default() }
    }
}

impl Screen for OneReplay {
    fn name(&self) -> &'static str {
        self.deleting.name_or("replay_file")
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Replay"))
    }

    fn menu(&self) -> Option<&List> {
        self.deleting.list_or(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let logged = is_logged(&self.run);
        let keep = Item::new(tr!("Keep")).toggle(self.run.kept || !logged).enabled(logged);
        let items = [
            (Deed::Watch, Item::new(tr!("Watch")).text(&self.run.title).help(describe(&self.run, cx))),
            (
                Deed::Race,
                Item::new(tr!("Race it"))
                    .enabled(logged)
                    .help(tr!("Fly the same run beside its ghost. It enters no table.")),
            ),
            (Deed::Keep, keep.help(tr!("A kept replay never makes way for newer ones."))),
            (
                Deed::Export,
                Item::new(tr!("Export")).help(tr!("Saves it as a file that plays on any desktop or browser.")),
            ),
            (Deed::Delete, Item::new(tr!("Delete"))),
        ];
        self.deleting.arrange(cx);
        self.menu.arrange(items, Grid::column(Page::new(cx).body, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        let file = &self.run.file;
        if self.deleting.is_open() {
            if !self.deleting.update(cx) {
                return Transition::Stay;
            }
            cx.profile.delete_run(file);
            return Transition::Pop;
        }
        match self.menu.update(cx) {
            Some(Choice::Back) => return Transition::Pop,
            Some(Choice::Pick(Deed::Watch)) => return watch_stored(file, cx),
            Some(Choice::Pick(Deed::Race)) => return race_stored(file, tr!("Ghost"), self.run.points, cx),
            Some(Choice::Pick(Deed::Keep)) => {
                self.run.kept = !self.run.kept;
                cx.profile.change_logbook(|logbook| logbook.set_kept(file, self.run.kept));
            }
            Some(Choice::Pick(Deed::Export)) => match cx.profile.store.replay(file) {
                Ok(bytes) => cx.requests.push(Request::Download { name: file.clone(), bytes }),
                Err(why) => cx.say(why),
            },
            Some(Choice::Pick(Deed::Delete)) => {
                self.deleting.ask(tr!("Delete it?"), &self.run.title, tr!("Keep it"), tr!("Delete it for good"))
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        self.deleting.draw(canvas, cx);
    }
}
