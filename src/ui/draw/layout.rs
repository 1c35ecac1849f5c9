//! Where the field and the HUD lie in a window of any shape. It needs no window.

use macroquad::prelude::{Rect, Vec2, vec2};

use crate::math::{self, field};

/// Its smallest text is then 11 pixels.
pub(super) const LEAST_UNIT: f32 = 0.75;
/// In units of the interface: the narrowest and widest side panel, the bar above a portrait field, and the margin.
const PANEL_WIDTHS: (f32, f32) = (176.0, 270.0);
const BAR_HEIGHT: f32 = 84.0;
const MARGIN: f32 = 12.0;
/// The room for a boss's words: its height under that bar, and how far down the right panel it starts.
const BOSS_HEIGHT: f32 = 36.0;
const BOSS_TOP: f32 = 382.0;
/// The room under a portrait field is never lower than this.
const LEAST_SPARE: f32 = 76.0;
/// The share of the left panel, at its foot, that the HUD leaves free.
const SPARE_SHARE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub field: Rect,
    /// Whether the HUD is a bar above the field, and not a panel on each side.
    pub portrait: bool,
    /// Room for touch buttons or hints: under a portrait field, or at the foot of the left panel.
    pub spare: Rect,
    /// The left and right panels, or the two halves of the bar.
    pub(super) panels: [Rect; 2],
    /// For a boss's name, timer and bonus.
    pub(super) boss: Rect,
}

/// The size of the interface on a screen: 1 at 1280 by 720, and at 480 by 720.
///
/// On a low screen it stays large enough to read, and what is laid out makes do with as few as 480 units of height.
pub fn unit(screen: Rect) -> f32 {
    tight_unit(screen).max(LEAST_UNIT.min(screen.w / 480.0).min(screen.h / 480.0))
}

/// The size at which 720 units of height always fit, for the HUD, which cannot scroll.
pub fn tight_unit(screen: Rect) -> f32 {
    (screen.w / 480.0).min(screen.h / 720.0)
}

impl Layout {
    /// Whichever arrangement gives the larger field.
    pub fn new(screen: Rect) -> Self {
        let unit = tight_unit(screen);
        let (margin, bar) = (MARGIN * unit, (BAR_HEIGHT + BOSS_HEIGHT) * unit);
        let side = PANEL_WIDTHS.0 * unit;
        let wide =
            fit_field(Rect::new(screen.x + side, screen.y + margin, screen.w - 2.0 * side, screen.h - 2.0 * margin));
        let tall = fit_field(Rect::new(screen.x, screen.y + bar, screen.w, screen.h - bar - LEAST_SPARE * unit));
        if tall.w > wide.w {
            let field = Rect { y: screen.y + bar, ..tall };
            let half = |x: f32| Rect::new(x, screen.y, field.w / 2.0, BAR_HEIGHT * unit);
            let boss = Rect { y: field.y - BOSS_HEIGHT * unit, h: BOSS_HEIGHT * unit, ..field };
            let spare = Rect::new(screen.x, field.bottom(), screen.w, screen.bottom() - field.bottom());
            return Self { field, portrait: true, spare, boss, panels: [half(field.x), half(field.center().x)] };
        }
        let width = (wide.x - screen.x).min(PANEL_WIDTHS.1 * self::unit(screen));
        let panels = [wide.x - width, wide.right()].map(|x| Rect::new(x, wide.y, width, wide.h));
        let spare = Rect::new(panels[0].x, wide.bottom() - wide.h * SPARE_SHARE, width, wide.h * SPARE_SHARE);
        let boss = Rect { y: wide.y + BOSS_TOP * unit, h: wide.h - BOSS_TOP * unit, ..panels[1] };
        Self { field: wide, portrait: false, spare, panels, boss }
    }
}

/// The largest rectangle of the field's shape in the middle of another.
pub fn fit_field(rect: Rect) -> Rect {
    let scale = (rect.w / field::WIDTH).min(rect.h / field::HEIGHT).max(f32::EPSILON);
    let size = vec2(field::WIDTH, field::HEIGHT) * scale;
    let corner = rect.center() - size / 2.0;
    Rect::new(corner.x, corner.y, size.x, size.y)
}

/// Where a point of the field shows, when the field fills `rect`.
pub fn to_screen(rect: Rect, point: math::Vec2) -> Vec2 {
    vec2(rect.center().x, rect.y) + vec2(point.x, point.y) * (rect.h / field::HEIGHT)
}

/// The point of the field under a point of the screen, when the field fills `rect`.
pub fn to_field(rect: Rect, point: Vec2) -> math::Vec2 {
    let offset = (point - vec2(rect.center().x, rect.y)) * (field::HEIGHT / rect.h);
    math::Vec2::new(offset.x, offset.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_field_and_the_panels_fit_any_window_without_overlapping() {
        for (w, h) in [(1280.0, 720.0), (800.0, 600.0), (700.0, 700.0), (390.0, 844.0), (3440.0, 900.0), (9.0, 400.0)] {
            let layout = Layout::new(Rect::new(0.0, 0.0, w, h));
            assert!((layout.field.w / layout.field.h - 384.0 / 448.0).abs() < 1e-4);
            assert_eq!(layout.portrait, w <= h);
            assert!(layout.spare.h > 75.9 * tight_unit(Rect::new(0.0, 0.0, w, h)));
            for rect in [layout.field, layout.spare, layout.boss, layout.panels[0], layout.panels[1]] {
                assert!(rect.x > -0.01 && rect.y > -0.01 && rect.right() < w + 0.01 && rect.bottom() < h + 0.01);
                let shared = rect.intersect(layout.field).map_or(0.0, |shared| shared.w.min(shared.h));
                assert!(rect == layout.field || shared < 0.01, "{rect:?} at {w} by {h}");
            }
        }
    }

    #[test]
    fn the_field_maps_to_its_rectangle_and_back() {
        let rect = Rect::new(100.0, 10.0, 768.0, 896.0);
        assert_eq!(to_screen(rect, math::Vec2::new(-192.0, 448.0)), vec2(100.0, 906.0));
        assert_eq!(to_field(rect, vec2(484.0, 30.0)), math::Vec2::new(0.0, 10.0));
    }
}
