//! The music room: the open game's tracks, of which the one chosen plays, beside its picture.

use macroquad::math::Rect;

use super::tableau;
use crate::math::field;
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::draw::{Canvas, fit_field};
use crate::ui::geometry::{cut_left, cut_top};
use crate::ui::menu::{Choice, Grid, Item, List, Menu};
use crate::ui::navigation::Transition;
use crate::ui::page::Page;
use crate::ui::screen::Screen;

#[derive(Default)]
pub struct MusicRoom {
    menu: Menu<usize>,
    /// The track last chosen, and its tune. Until there is one, the title's tune goes on.
    chosen: Option<(usize, String)>,
    picture: Rect,
}

impl MusicRoom {
    fn playing(&self, cx: &Context) -> Option<usize> {
        let game = cx.game.info();
        let of_the_title = || game.tracks.iter().position(|track| track.tune == game.title.tune);
        self.chosen.as_ref().map(|&(index, _)| index).or_else(of_the_title)
    }
}

impl Screen for MusicRoom {
    fn name(&self) -> &'static str {
        "music_room"
    }

    fn heading(&self) -> Option<&str> {
        Some(tr!("Music room"))
    }

    fn tune(&self) -> Option<&str> {
        self.chosen.as_ref().map(|(_, tune)| tune.as_str())
    }

    fn menu(&self) -> Option<&List> {
        Some(self.menu.list())
    }

    fn arrange(&mut self, cx: &Context) {
        let (mut body, gap) = (Page::new(cx).body, 24.0 * cx.unit());
        let rows = if cx.layout().portrait {
            let height = body.h * 0.3;
            self.picture = fit_field(cut_top(&mut body, height));
            cut_top(&mut body, gap);
            body
        } else {
            let width = body.w - (body.h * field::HALF_WIDTH / field::HALF_HEIGHT).min(body.w * 0.45);
            let rows = cut_left(&mut body, width - gap);
            cut_left(&mut body, gap);
            self.picture = fit_field(body);
            rows
        };
        let playing = self.playing(cx);
        let items = cx.game.info().tracks.iter().enumerate().map(|(index, track)| {
            let item = Item::new(translated(&track.title)).help(translated(&track.about));
            (index, if playing == Some(index) { item.text(tr!("Playing")) } else { item })
        });
        self.menu.arrange(items, Grid::column(rows, cx.row_pitch()));
    }

    fn update(&mut self, cx: &mut Context) -> Transition {
        match self.menu.update(cx) {
            Some(Choice::Pick(index)) => self.chosen = Some((index, cx.game.info().tracks[index].tune.clone())),
            Some(Choice::Back) => return Transition::Pop,
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.menu.list().draw(canvas);
        if let Some(track) = cx.game.info().tracks.get(self.playing(cx).unwrap_or(0)) {
            tableau::draw(canvas, self.picture, &track.backdrop, track.portrait.as_deref());
        }
    }
}
