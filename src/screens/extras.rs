//! The rows that a title keeps on a page of their own: further modes, the music room and the credits.

use super::title_menu::{self, Entry};
use crate::translation::tr;
use crate::ui::context::Context;
use crate::ui::draw::Canvas;
use crate::ui::menu::{Choice, Grid, List, Menu};
use crate::ui::navigation::Transition;
use crate::ui::page::Page;
use crate::ui::screen::Screen;

#[derive(Default)]
pub struct Extras(Menu<Entry>);

impl Screen for Extras {
    fn name(&self) -> &'static str {
        "extras"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Extras"))
    }

    fn menu(&self) -> Option<&List> {
        Some(self.0.list())
    }

    fn arrange(&mut self, cx: &Context) {
        self.0.arrange(title_menu::extras(cx), Grid::column(Page::new(cx).body, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.0.update(cx) {
            Some(Choice::Pick(entry)) => title_menu::choose(entry, cx),
            Some(Choice::Back) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _cx: &Context) {
        self.0.list().draw(canvas);
    }
}
