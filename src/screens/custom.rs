//! The player's own games, stages and patterns: the workshop's projects, and the games that were kept. Each is read afresh each time it is chosen.

use macroquad::math::Rect;

use super::opening::enter;
use crate::content::Content;
use crate::platform::host::IS_WEB;
use crate::storage::Store;
use crate::storage::projects::ProjectEntry;
use crate::translation::{phrase, tr, translated};
use crate::ui::context::{Context, Request};
use crate::ui::draw::{Align, Canvas, Size, theme};
use crate::ui::geometry::cut_top;
use crate::ui::loadout::Loadout;
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::Transition;
use crate::ui::open_game::Source;
use crate::ui::page::Page;
use crate::ui::screen::Screen;
use crate::ui::wording::first_fault;

const ALONE: &str = phrase("For a pattern or a stage. A game asks for itself.");

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Ship,
    Difficulty,
    OpenFile,
    OpenFolder,
    File(usize),
}

pub struct Custom {
    files: Vec<ProjectEntry>,
    menu: Menu<Entry>,
    /// Where the files would be listed.
    shelf: Rect,
}

impl Custom {
    pub fn new(cx: &Context) -> Self {
        let files = cx.profile.store.projects();
        let menu = Menu::starting_at(if files.is_empty() { Entry::OpenFile } else { Entry::File(0) });
        Self { files, menu, shelf: Rect::default() }
    }
}

fn load(name: &str, store: &Store) -> Result<Content, String> {
    let project = store.project(name)?;
    Content::open(&project.files, &project.main).map_err(|faults| first_fault(&faults))
}

impl Screen for Custom {
    fn name(&self) -> &'static str {
        "custom"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Custom"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let help =
            tr!("A game, a stage, a pattern or BulletML, with any files that it needs. Dropping them works too.");
        let choosers = [
            (Entry::Ship, Loadout::last(cx).ship_item(cx).help(translated(ALONE))),
            (Entry::Difficulty, Loadout::last(cx).difficulty_item().help(translated(ALONE))),
            (Entry::OpenFile, Item::new(tr!("Open a file...")).help(help)),
            (Entry::OpenFolder, Item::new(tr!("Open a folder...")).help(tr!("A game's folder, with its game.ron."))),
        ];
        let body = Page::new(cx).body;
        self.shelf = body;
        cut_top(
            &mut self.shelf,
            cx.row_pitch() * choosers.len() as f32 + if cx.is_low() { 8.0 } else { 47.0 } * cx.unit(),
        );
        let files = self.files.iter().enumerate().map(|(index, file)| (Entry::File(index), Item::new(&file.title)));
        self.menu.arrange(choosers.into_iter().chain(files), Grid::column(body, cx.row_pitch()));
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.files = cx.profile.store.projects();
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        let mut loadout = Loadout::last(cx);
        match self.menu.update(cx) {
            Some(Choice::Back) => return Transition::Pop,
            Some(Choice::Step(Entry::Ship, by)) => {
                loadout.step_ship(by, cx);
                loadout.remember(cx);
            }
            Some(Choice::Step(Entry::Difficulty, by)) => {
                loadout.step_difficulty(by);
                loadout.remember(cx);
            }
            Some(Choice::Pick(Entry::OpenFile)) => cx.requests.push(Request::PickFile),
            Some(Choice::Pick(Entry::OpenFolder)) => cx.requests.push(Request::PickFolder),
            Some(Choice::Pick(Entry::File(index))) => {
                let id = self.files[index].id.clone();
                return match load(&id, &cx.profile.store) {
                    Ok(content) => Transition::push(enter(content, Source::Kept(id), cx)),
                    Err(why) => cx.refuse(why),
                };
            }
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        if self.files.is_empty() {
            let mut advice =
                tr!("Your projects from the workshop appear here, with the games that you open and keep.").to_owned();
            if !IS_WEB {
                let folder = cx.profile.store.location();
                advice += &tr!(
                    " So does whatever is in the folder \"patterns\" in {folder}\n\nTo start one, run: squall new pattern mine.ron",
                    folder
                );
            }
            canvas.paragraph_fitted(&advice, self.shelf, Size::Body, Align::Left, theme::TEXT);
        }
    }
}
