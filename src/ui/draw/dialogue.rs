//! A line of dialogue, in a box on the field and in its units. It lies between the boss and the ship's usual place,
//! beneath the bullets, and fades if the ship flies under it.

use macroquad::prelude::{Color, Rect, vec2};

use super::canvas::{Canvas, Side, point};
use super::pictures::acting;
use super::text::{Align, wrap};
use super::theme::{ACCENT, INK, PANEL, TEXT, faded, tint};
use crate::art::{Acting, FieldView, Tint, Type, smooth, wave};
use crate::translation::translated;

/// The box grows upward from this when its text needs more room.
const BOX: Rect = Rect { x: -182.0, y: 266.0, w: 364.0, h: 84.0 };
const PADDING: f32 = 10.0;
const NAME_HEIGHT: f32 = 18.0;
const TEXT_STYLE: Type = Type::reading(13.5);
const LINE_HEIGHT: f32 = 16.5;
const MOST_LINES: usize = 16;
const LETTERS_A_TICK: f32 = 2.0;

pub(super) fn dialogue(canvas: &mut Canvas, view: &FieldView<'_>, accent: Color) {
    let Some((line, age)) = view.sim.line().filter(|_| canvas.visuals.dialogue) else { return };
    let (age, content) = (age as f32 + view.blend, view.sim.content());
    let ship = || content.media().levels[view.sim.level()].look(&view.sim.ship().look());
    let portrait = line.portrait.clone().or_else(|| line.is_player.then(ship));
    let (side, color) = if line.is_player { (1.0, ACCENT) } else { (-1.0, accent) };

    let taken = if portrait.is_some() { BOX.h } else { 0.0 };
    let (left, width) = (BOX.x + PADDING + if line.is_player { 0.0 } else { taken }, BOX.w - taken - 2.0 * PADDING);
    let measure = |piece: &str| canvas.measure(piece, TEXT_STYLE);
    let rows: Vec<_> =
        translated(&line.text).lines().flat_map(|text| wrap(text, width, measure)).take(MOST_LINES).collect();
    let name_height = if line.who.is_empty() { 0.0 } else { NAME_HEIGHT };
    let height = BOX.h.max(name_height + rows.len() as f32 * LINE_HEIGHT + 2.0 * PADDING);
    let frame = Rect { y: BOX.bottom() - height, h: height, ..BOX };
    let clearance = (view.player().y - frame.center().y).abs() - height / 2.0;
    let strength = 0.4 + 0.6 * smooth((clearance - 4.0) / 20.0);

    canvas.cover(frame, faded(INK, 0.86 * strength));
    canvas.wash(frame, if line.is_player { Side::Left } else { Side::Right }, faded(PANEL, 0.7 * strength));
    canvas.outline(frame, 0.8, faded(color, 0.7 * strength));
    if let Some(portrait) = portrait {
        let plate = Rect::new(side * (BOX.w - taken) / 2.0 - taken / 2.0, frame.y, taken, height);
        canvas.wash(plate, Side::Top, faded(color, 0.4 * strength));
        canvas.fill(
            Rect { x: plate.center().x - side * taken / 2.0 - 0.4, w: 0.8, ..plate },
            faded(color, 0.7 * strength),
        );
        let middle = plate.center() + vec2(side * 10.0 * (1.0 - smooth(age / 10.0)), 0.0);
        let acting = Acting { tint: Tint::WHITE.faded(strength * smooth(age / 6.0)), ..acting(canvas) };
        canvas.art.draw_face(
            &mut canvas.frame,
            content,
            &portrait,
            [middle, vec2(taken, taken) - 8.0].map(point),
            acting,
        );
    }
    let name = Rect::new(left, frame.y + PADDING - 2.0, width, 14.0);
    canvas.write_fitted(
        translated(&line.who),
        name,
        Type::display(12.0).tracked(0.12),
        Align::Left,
        faded(color, strength),
    );

    let mut letters = (age * LETTERS_A_TICK) as usize;
    for (row, text) in rows.into_iter().enumerate() {
        let shown = text.char_indices().nth(letters).map_or(text, |(end, _)| &text[..end]);
        let at = vec2(left, frame.y + PADDING + name_height + (row as f32 + 0.5) * LINE_HEIGHT);
        canvas.write(shown, at, TEXT_STYLE, Align::Left, faded(TEXT, strength));
        letters = letters.saturating_sub(text.chars().count());
    }
    if letters > 0 {
        let at = point(vec2(left + width, frame.bottom() - 8.0 + wave(view.turns(50.0))));
        let pose = crate::art::Pose::at(at).turned(90.0).scaled(0.7);
        canvas.frame.draw(&canvas.art.marks.pointer, pose, tint(faded(color, strength)));
    }
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::Rect;

    use crate::content::Content;
    use crate::sim::{Input, Setup, Sim};
    use crate::ui::draw::field::draw_field;
    use crate::ui::draw::{Canvas, Effects};

    #[test]
    fn a_line_shows_its_speaker_and_all_its_words_wrapped() {
        let text = "Nobody flies in weather like this, and those who do have never once been known to come back down.";
        let stage = format!(r#"Stage(script: [Say(who: "Heron", text: "{text}")])"#);
        let mut sim = Sim::new(&Content::parse("talk.ron", &stage).unwrap(), &Setup::default());
        (0..80).for_each(|_| sim.step(Input::default()));
        let field = Rect::new(0.0, 0.0, 384.0, 448.0);
        let mut canvas = Canvas::new(field, 1.0);
        canvas.begin(&Default::default(), 0.0, field, 1.0);
        draw_field(&mut canvas, field, &sim, &Effects::new(), 1.0);
        assert!(canvas.written.len() > 2);
        assert_eq!(canvas.written.join(" "), format!("Heron {text}"));
    }
}
