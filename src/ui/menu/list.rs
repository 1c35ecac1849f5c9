//! A menu's items as they lie on the screen: which is selected, which are scrolled into view, and where each is.

use macroquad::math::{Rect, Vec2};

use super::Item;
use crate::ui::draw::{Canvas, theme, widgets};

/// The cells that items fill, line by line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grid {
    pub area: Rect,
    pub columns: usize,
    /// From the top of one line to the top of the next.
    pub pitch: f32,
    pub gap: f32,
}

impl Grid {
    pub fn column(area: Rect, pitch: f32) -> Self {
        Self { area, columns: 1, pitch, gap: pitch * 0.08 }
    }

    /// Cells that share out the whole area.
    pub fn filling(area: Rect, columns: usize, lines: usize, gap: f32) -> Self {
        Self { area, columns, pitch: (area.h + gap) / lines.max(1) as f32, gap }
    }

    /// With cells of at least this height, which scroll if they must.
    pub fn at_least(self, height: f32) -> Self {
        Self { pitch: self.pitch.max(height + self.gap), ..self }
    }

    fn lines(&self) -> usize {
        // Rounding must not cost a line that fits exactly.
        (((self.area.h + self.gap) / self.pitch + 0.01) as usize).max(1)
    }
}

#[derive(Debug, Default)]
pub struct List {
    items: Vec<Item>,
    selected: usize,
    /// Nothing is selected until the player moves or points.
    pub(super) undecided: bool,
    /// The first line in view.
    top: usize,
    grid: Grid,
}

impl List {
    pub fn selected(&self) -> Option<&Item> {
        self.items.get(self.selected).filter(|_| !self.undecided)
    }

    pub fn selected_index(&self) -> usize {
        self.selected
    }

    /// The items in view, each with its index and its place.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &Item, Rect)> {
        let Grid { area, pitch, gap, .. } = self.grid;
        let columns = self.columns();
        let step = (area.w + gap) / columns as f32;
        let first = self.top * columns;
        self.items.iter().enumerate().skip(first).take(self.grid.lines().saturating_mul(columns)).map(
            move |(index, item)| {
                let (line, column) = ((index - first) / columns, index % columns);
                let rect =
                    Rect::new(area.x + step * column as f32, area.y + pitch * line as f32, step - gap, pitch - gap);
                (index, item, rect)
            },
        )
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (index, item, rect) in self.cells() {
            widgets::menu_row(canvas, rect, &item.row(index == self.selected && !self.undecided));
        }
        self.draw_scroll_bar(canvas);
    }

    pub fn draw_buttons(&self, canvas: &mut Canvas) {
        for (index, item, rect) in self.cells() {
            widgets::button(canvas, rect, &item.label, index == self.selected);
        }
    }

    pub fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        let (area, lines) = (self.grid.area, self.line_count() as f32);
        if self.last_top() > 0 {
            let track = Rect::new(area.right() + 4.0 * canvas.unit(), area.y, 4.0 * canvas.unit(), area.h);
            let thumb_top = track.y + track.h * self.top as f32 / lines;
            canvas.fill(track, theme::faded(theme::MUTED, 0.2));
            canvas.fill(Rect { y: thumb_top, h: track.h * self.grid.lines() as f32 / lines, ..track }, theme::MUTED);
        }
    }

    pub(super) fn set(&mut self, items: Vec<Item>, grid: Grid) {
        (self.items, self.grid) = (items, grid);
        self.top = self.top.min(self.last_top());
        self.bring_into_view(self.selected);
    }

    pub(super) fn columns(&self) -> usize {
        self.grid.columns.max(1)
    }

    pub(super) fn pitch(&self) -> f32 {
        self.grid.pitch
    }

    pub(super) fn top(&self) -> usize {
        self.top
    }

    pub(super) fn at(&self, point: Vec2) -> Option<(usize, Rect)> {
        self.cells().find(|(_, _, rect)| rect.contains(point)).map(|(index, _, rect)| (index, rect))
    }

    pub(super) fn select(&mut self, index: usize) {
        self.undecided = false;
        self.bring_into_view(index);
    }

    /// Moves the selection to an item, scrolling as little as shows it.
    fn bring_into_view(&mut self, index: usize) {
        self.selected = index.min(self.items.len().saturating_sub(1));
        let line = self.selected / self.columns();
        self.top = self.top.clamp((line + 1).saturating_sub(self.grid.lines()), line);
    }

    /// Moves the selection, wrapping round at the edges.
    pub(super) fn step(&mut self, across: i32, down: i32) {
        let columns = self.columns();
        if self.undecided {
            return self.select(if across + down < 0 { usize::MAX } else { 0 });
        }
        if self.line_count() == 1 {
            return self.select(super::cycled(self.selected, across + down, self.items.len()));
        }
        let line = super::cycled(self.selected / columns, down, self.line_count());
        let in_line = self.items.len().saturating_sub(line * columns).min(columns);
        let column = super::cycled((self.selected % columns).min(in_line.saturating_sub(1)), across, in_line);
        self.select(line * columns + column);
    }

    /// Scrolls, and takes the selection along if it would leave the view.
    pub(super) fn scroll_to(&mut self, top: isize) {
        self.top = (top.max(0) as usize).min(self.last_top());
        let end = self.top.saturating_add(self.grid.lines()).saturating_mul(self.columns());
        self.selected = self.selected.clamp(self.top * self.columns(), end - 1);
    }

    fn line_count(&self) -> usize {
        self.items.len().div_ceil(self.columns())
    }

    fn last_top(&self) -> usize {
        self.line_count().saturating_sub(self.grid.lines())
    }
}
