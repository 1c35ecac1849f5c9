//! Enemy bullets. One pass over the pool sorts the round ones into a call for each look, large beneath small. Only those
//! with a depth, and all of them in the dark, are taken one at a time.

use super::conditions::ICE;
use super::lasers::Strand;
use crate::art::baking::order::Baked;
use crate::art::sprites::list::{DrawCall, Round, Strip};
use crate::art::{Art, DrawList, FieldView, Pose, Sprite};
use crate::content::Content;
use crate::content::media::Usage;
use crate::math::Vec2;
use crate::sim::Batch;

/// For how many ticks a new bullet is swollen, and how much, as the flash of its firing. Where it has a flare it is not,
/// since a swollen volley buries its shooter.
const FLASH_TICKS: f32 = 6.0;
const FLASH_SCALE: f32 = 1.5;
/// A larger round bullet is drawn as a laser is, since its picture would be a blur with gaps in it.
const LARGEST_PICTURE: f32 = 200.0;
/// Whatever moves further in a tick draws its path, all of which can hit.
pub(super) const LONGEST_LEAP: f32 = 40.0;
/// The opacity of a bullet that is still harmless.
const WARNING_STRENGTH: u8 = 100;
/// Bullets on each side of depth 0 are cut into at most this many slices, and each look in a slice takes one call.
const DEPTH_SLICES: usize = 32;
/// The hit radius that `rime` in effects.svg is drawn for.
const RIME_RADIUS: f32 = 8.0;

/// A round bullet that has a depth, with its look's place in the order of drawing.
type Deep = (f32, u8, Round);

/// The instances of all a batch's lanes.
#[inline(always)]
fn rounds_of(batch: &Batch<'_>, view: &FieldView<'_>) -> impl Fn(usize) -> Round + use<> {
    let (lag, swell) = (1.0 - view.blend, if view.is_rich { 1.0 } else { FLASH_SCALE });
    // The arithmetic is done for all lanes at once, and in columns, which vectorises.
    let [mut x, mut y] = [[0.0; Batch::LANES]; 2];
    let [mut measures, mut details] = [[0; Batch::LANES]; 2];
    for lane in 0..Batch::LANES {
        x[lane] = batch.position[0][lane] - batch.velocity[0][lane] * lag;
        y[lane] = batch.position[1][lane] - batch.velocity[1][lane] * lag;
        let age = batch.tick.wrapping_sub(batch.born[lane]);
        let flash = swell - (swell - 1.0) / FLASH_TICKS * (age as i32 as f32 - lag);
        measures[lane] =
            Round::measures(batch.heading[lane], batch.radius[lane] * if flash > 1.0 { flash } else { 1.0 });
        details[lane] = Round::details(age, batch.color[lane].byte());
    }
    move |lane| Round { centre: [x[lane], y[lane]], measures: measures[lane], details: details[lane] }
}

fn lanes(mask: u64) -> impl Iterator<Item = usize> {
    (0..if mask == 0 { 0 } else { Batch::LANES }).filter(move |lane| mask >> lane & 1 == 1)
}

fn place_and_step(batch: &Batch<'_>, lane: usize) -> [Vec2; 2] {
    [batch.position, batch.velocity].map(|[x, y]| Vec2::new(x[lane], y[lane]))
}

/// The hot loop: adds each bullet of a batch to the call that `layer_of` gives for its look, or else to `deep`.
fn deal(batch: &Batch<'_>, view: &FieldView<'_>, layer_of: &[u8; 256], calls: &mut [DrawCall], deep: &mut Vec<Deep>) {
    let (round, changes) = (rounds_of(batch, view), batch.changes_of_look());
    let (sight, (has_depth, depths)) = (view.sim.sight(), batch.depths.unwrap_or((0, &[0.0; Batch::LANES])));
    let singly = if sight.is_some() { u64::MAX } else { has_depth };
    for warning in [true, false] {
        let mut left = batch.lanes(warning) & !singly;
        while left != 0 {
            // Neighbours mostly come from one volley, so they are added a stretch at a time.
            let first = left.trailing_zeros() as usize;
            let end = first + 1 + ((left & !changes) >> first >> 1).trailing_ones() as usize;
            let rounds = &mut calls[usize::from(layer_of[usize::from(batch.look[first])])].rounds;
            rounds.extend((first..end.min(Batch::LANES)).map(&round));
            if warning {
                rounds.iter_mut().rev().take(end - first).for_each(|round| round.fade(WARNING_STRENGTH));
            }
            left &= u64::MAX.checked_shl(end as u32).unwrap_or(0);
        }
        for lane in lanes(batch.lanes(warning) & singly) {
            let ([at, step], mut round) = (place_and_step(batch, lane), round(lane));
            let seen = sight.map_or(1.0, |sight| view.visibility(sight, at, step, batch.radius[lane]));
            round.fade((seen * f32::from(if warning { WARNING_STRENGTH } else { u8::MAX })) as u8);
            let layer = layer_of[usize::from(batch.look[lane])];
            match if has_depth >> lane & 1 == 1 { depths[lane] } else { 0.0 } {
                _ if seen == 0.0 => {}
                0.0 => calls[usize::from(layer)].rounds.push(round),
                depth => deep.push((depth, layer, round)),
            }
        }
    }
}

impl Art {
    /// Draws every enemy bullet. Lasers lie beneath the round ones, unless their depth is below 0.
    pub fn draw_bullets(&mut self, list: &mut DrawList, view: &FieldView<'_>) {
        let (lag, content) = (1.0 - view.blend, view.sim.content());
        let mut lasers: Vec<_> = view.sim.shaped_bullets().collect();
        lasers.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        let (beneath, above) = lasers.split_at(lasers.partition_point(|laser| laser.depth >= 0.0));
        list.sprites_on(self.marks.beam.page);

        let radii = &content.looks().bullets;
        let mut looks: Vec<u8> = (0..radii.len()).map(|look| look as u8).collect();
        looks.sort_by(|&a, &b| radii[usize::from(b)].1.total_cmp(&radii[usize::from(a)].1));
        let mut layer_of = [0; 256];
        looks.iter().enumerate().for_each(|(layer, &look)| layer_of[usize::from(look)] = layer as u8);
        let (first, mut marks, mut deep) = (list.mark(), Vec::new(), Vec::new());
        let calls = list.calls_for_rounds(looks.len());
        for batch in view.sim.round_bullets() {
            deal(&batch, view, &layer_of, calls, &mut deep);
            self.mark_bullets(&mut marks, &batch, view);
        }
        calls.iter_mut().zip(&looks).for_each(|(call, &look)| self.dress(call, content, look, lag));

        deep.sort_by(|a, b| b.0.total_cmp(&a.0));
        let at_zero = deep.partition_point(|(depth, ..)| *depth > 0.0);
        let (behind, before) = deep.split_at_mut(at_zero);
        let last = list.mark();
        self.draw_deep(list, behind, &looks, view);
        list.move_under(first, last);
        self.draw_deep(list, before, &looks, view);

        // Light lies beneath every bullet, so that it veils none.
        let (sprites, calls) = list.split_at(first);
        self.draw_glows(sprites, calls, view);
        self.draw_lasers(sprites, beneath, view);
        sprites.append(&mut marks);
        self.draw_lasers(list.sprites_on(self.marks.beam.page), above, view);
    }

    /// Draws bullets that are sorted from the deepest. `looks` has the look of each layer.
    fn draw_deep(&mut self, list: &mut DrawList, bullets: &mut [Deep], looks: &[u8], view: &FieldView<'_>) {
        let slice = bullets.len().div_ceil(DEPTH_SLICES).max(1);
        bullets.chunks_mut(slice).for_each(|slice| slice.sort_by_key(|(_, layer, _)| *layer));
        for alike in bullets.chunk_by(|a, b| a.1 == b.1) {
            let call = &mut list.calls_for_rounds(1)[0];
            call.rounds.extend(alike.iter().map(|(.., round)| *round));
            self.dress(call, view.sim.content(), looks[usize::from(alike[0].1)], 1.0 - view.blend);
        }
    }

    /// Gives a call its look, if it has any bullets.
    fn dress(&mut self, call: &mut DrawCall, content: &Content, look: u8, lag: f32) {
        if call.rounds.is_empty() {
            return;
        }
        match self.show(content, Usage::Bullet, content.media().asset(Usage::Bullet, look), self.density) {
            Some(Baked::Bullet(strip)) => (call.page, call.strip) = (strip.first.page, Some(Strip { lag, ..strip })),
            _ => call.rounds.clear(),
        }
    }

    /// Adds what lies beneath some bullets: the path of the vast and the swift, and rime about the frozen.
    fn mark_bullets(&self, sprites: &mut Vec<Sprite>, batch: &Batch<'_>, view: &FieldView<'_>) {
        for lane in lanes(batch.beyond(LARGEST_PICTURE, LONGEST_LEAP)) {
            let ([at, step], tone) = (place_and_step(batch, lane), self.tones[usize::from(batch.color[lane].byte())]);
            self.coats(sprites, &[Strand { points: vec![at, at - step], radius: batch.radius[lane].max(1.2), tone }]);
        }
        for lane in lanes(batch.frozen & batch.lanes(false)) {
            let ([at, step], radius) = (place_and_step(batch, lane), batch.radius[lane]);
            let seen = view.sim.sight().map_or(1.0, |sight| view.visibility(sight, at, step, radius));
            let pose = Pose::at(at).turned(batch.heading[lane]).scaled(radius.max(2.0) / RIME_RADIUS);
            sprites.push(self.marks.rime.sprite(pose, ICE.faded(0.75 * seen)));
        }
    }
}
