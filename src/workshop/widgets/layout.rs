//! Where the parts of the workshop lie, in a window of any shape or in the browser's share of one.

use macroquad::math::Rect;

use crate::ui::context::Context;
use crate::ui::draw::{self, fit_field};
use crate::ui::geometry::{cut_bottom, cut_left, cut_top, inset};
use crate::ui::input::Device;

/// In units of the interface.
const MARGIN: f32 = 10.0;
const TOOLS_WIDTH: f32 = 216.0;
const TOOLS_HEIGHT: f32 = 184.0;
const LEAST_SOURCE_WIDTH: f32 = 260.0;
/// In a narrower window the tools go under the field.
const LEAST_WIDTH: f32 = 600.0;
/// The whole set of tools cannot be read at a smaller size than this.
const LEAST_UNIT: f32 = 0.55;
const LEAST_PIXELS_ACROSS: f32 = 420.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct PanelLayout {
    pub field: Rect,
    pub tools: Rect,
    /// Whether the tools are a block under the field, and not a column beside it.
    pub stacked: bool,
    pub source: Option<Rect>,
    /// What was kept free at the foot.
    pub foot: Rect,
}

impl PanelLayout {
    /// Whether the tools must take turns: under a finger, or in a window as small as a phone.
    pub fn is_paged(cx: &Context) -> bool {
        (cx.controls.device == Device::Touch && cx.has_touch)
            || cx.tight_unit() < LEAST_UNIT
            || cx.screen.w < LEAST_PIXELS_ACROSS
    }

    /// `foot` is a height in units. A source pane is given only if it is wanted and there is room.
    pub fn new(screen: Rect, foot: f32, wants_source: bool) -> Self {
        let unit = draw::tight_unit(screen);
        let margin = MARGIN * unit;
        let mut room = inset(screen, margin, margin);
        let foot = cut_bottom(&mut room, foot * unit);
        cut_bottom(&mut room, margin);
        if screen.w < LEAST_WIDTH * unit {
            let spare = room.h - fit_field(room).h;
            let mut tools = cut_bottom(&mut room, spare.max(TOOLS_HEIGHT * unit));
            cut_top(&mut tools, margin);
            return Self { field: fit_field(room), tools, stacked: true, source: None, foot };
        }
        let beside = TOOLS_WIDTH * unit + margin;
        let field = fit_field(Rect { w: room.w - beside, ..room });
        let spare = room.w - field.w - beside;
        let has_source = wants_source && spare >= LEAST_SOURCE_WIDTH * unit;
        let left = cut_left(&mut room, if has_source { spare } else { spare / 2.0 });
        let source = has_source.then_some(Rect { w: left.w - margin, ..left });
        let field = Rect { x: room.x, ..field };
        let tools = Rect { x: field.right() + margin, w: TOOLS_WIDTH * unit, ..room };
        Self { field, tools, stacked: false, source, foot }
    }

    /// The field, over a foot of this many pixels. `tools` is what is left: at least `least` high, or twice that wide.
    pub fn paged(screen: Rect, foot: f32, least: f32) -> Self {
        let unit = draw::unit(screen);
        let mut room = inset(screen, MARGIN * unit / 2.0, MARGIN * unit / 2.0);
        let foot = cut_bottom(&mut room, foot);
        cut_bottom(&mut room, MARGIN * unit / 2.0);
        let [beside, above] =
            [Rect { w: room.w - 2.0 * least, ..room }, Rect { h: room.h - least, ..room }].map(fit_field);
        let field = if beside.w > above.w { Rect { x: room.x, ..beside } } else { Rect { y: room.y, ..above } };
        if beside.w > above.w {
            cut_left(&mut room, field.w + MARGIN * unit);
        } else {
            cut_top(&mut room, field.h);
        }
        Self { field, tools: room, stacked: true, source: None, foot }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_fit_any_window_without_overlapping() {
        for (w, h) in [(1280.0, 720.0), (717.0, 720.0), (640.0, 480.0), (390.0, 422.0), (390.0, 844.0), (3440.0, 900.0)]
        {
            let layout = PanelLayout::new(Rect::new(0.0, 0.0, w, h), 130.0, true);
            let parts = Vec::from_iter([layout.field, layout.tools, layout.foot].into_iter().chain(layout.source));
            assert!(layout.field.h > h * 0.4, "{layout:?}");
            for (index, part) in parts.iter().enumerate() {
                assert!(part.x >= 0.0 && part.y >= 0.0 && part.right() <= w && part.bottom() <= h, "{layout:?}");
                assert!(parts[..index].iter().all(|other| !other.overlaps(part)), "{layout:?}");
            }
        }
    }
}
