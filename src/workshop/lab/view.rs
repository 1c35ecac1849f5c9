//! Draws the lab: the tracks on the field, the sliders, how each kind fared, and the RON.

use macroquad::color::Color;
use macroquad::math::{Rect, vec2};

use super::sliders::{KINDS, Slider};
use super::{FILE_NAME, Lab};
use crate::math::Vec2;
use crate::ui::draw::{Align, Canvas, Effects, Size, draw_field, theme, to_screen, widgets};
use crate::ui::geometry::inset;
use crate::workshop::widgets::handle::{LEAST_DIM, draw_handle};
use crate::workshop::widgets::source::SourcePane;
use crate::workshop::widgets::steering;

impl Lab {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(canvas.screen(), theme::INK);
        self.draw_field(canvas);
        if let Some(rect) = self.layout.source {
            SourcePane::default().draw(canvas, rect, FILE_NAME, &self.sliders.ron(), None);
        }
        for &(index, rect) in &self.slider_rects {
            draw_slider(canvas, &self.sliders.0[index], rect, index == self.selected);
        }
        let shown = self.flying.as_ref().filter(|_| self.held.is_some()).unwrap_or(&self.forecast);
        for ((kind, track), rect) in KINDS.iter().zip(&shown.tracks).zip(self.legend) {
            let fate = track.hit.map_or("no hit".into(), |tick| format!("hits at {tick}"));
            canvas.fill(rect, theme::faded(kind.ink, 0.12));
            canvas.text_fitted(&format!("{}: {fate}", kind.name), rect, Size::Small, Align::Centre, kind.ink);
        }
        self.toolbar.draw(canvas);
    }

    fn draw_field(&self, canvas: &mut Canvas) {
        let (field, unit) = (self.layout.field, canvas.unit());
        let blend = if self.flying.is_some() { self.clock.blend() } else { 1.0 };
        canvas.inspect(LEAST_DIM, false);
        draw_field(canvas, field, self.sim(), &Effects::new(), blend);
        canvas.clip(Some(field));
        let forecast = (&self.forecast, if self.flying.is_some() { 0.25 } else { 0.9 });
        for (volley, strength) in [forecast].into_iter().chain(self.flying.as_ref().map(|volley| (volley, 1.0))) {
            draw_track(canvas, field, &volley.target_track, theme::faded(theme::TEXT, 0.45 * strength));
            for (kind, track) in KINDS.iter().zip(&volley.tracks) {
                draw_track(canvas, field, &track.places, theme::faded(kind.ink, strength));
                if let Some(&end) = track.places.last().filter(|_| track.hit.is_some()) {
                    canvas.ring(to_screen(field, end), 7.0 * unit, 2.0 * unit, theme::faded(kind.ink, strength));
                }
            }
        }
        steering::draw_intercepts(canvas, field, self.sim());
        draw_handle(canvas, field, to_screen(field, Vec2::from(self.staging.emitter)), "Shooter", theme::ACCENT);
        draw_handle(canvas, field, to_screen(field, self.sim().player().position), "Target", theme::TEXT);
        canvas.clip(None);
        canvas.outline(field, unit, theme::faded(theme::MUTED, 0.5));
    }
}

fn draw_track(canvas: &mut Canvas, field: Rect, places: &[Vec2], color: Color) {
    for pair in places.windows(2).filter(|pair| pair[0] != pair[1]) {
        canvas.line(to_screen(field, pair[0]), to_screen(field, pair[1]), 2.0 * canvas.unit(), color);
    }
}

fn draw_slider(canvas: &mut Canvas, slider: &Slider, rect: Rect, is_selected: bool) {
    #[cfg(test)]
    canvas.proof.buttons.push(rect);
    let unit = canvas.unit();
    let ink = KINDS.iter().find(|kind| kind.name == slider.group).map_or(theme::ACCENT, |kind| kind.ink);
    if is_selected {
        canvas.fill(inset(rect, -5.0 * unit, 0.0), theme::faded(theme::MUTED, 0.14));
    }
    let words = Rect { y: rect.center().y - 17.0 * unit, h: 20.0 * unit, ..rect };
    canvas.text_fitted(&slider.label(), words, Size::Small, Align::Left, ink);
    canvas.text_fitted(&slider.value.to_string(), words, Size::Small, Align::Right, theme::TEXT);
    let bar = Rect { y: rect.center().y + 7.0 * unit, h: 4.0 * unit, ..rect };
    widgets::meter(canvas, bar, slider.share(), ink);
    canvas.disc(vec2(bar.x + bar.w * slider.share(), bar.center().y), 5.5 * unit, theme::TEXT);
}
