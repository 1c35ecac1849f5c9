//! The player: the ship, its drones and its hitbox mark.

use super::conditions::ICE;
use super::scene::{SHADOW, SHADOW_OFFSET};
use super::strokes::RING_RADIUS;
use crate::art::{Acting, Art, DrawList, FieldView, Pose, Tint, smooth, wave};
use crate::content::media::{Asset, Usage};
use crate::math::Vec2;
use crate::sim::{PlayerState, Sim};

/// The drawing under `ships` for drones that are given no look, and the size that any other is held to.
const PLAIN_DRONE: &str = "plain-drone";
const LARGEST_DRONE: f32 = 20.0;
/// The ticks over which a shield fades, so that its end is no surprise.
const FADE_TICKS: f32 = 60.0;
const RIVAL: Tint = Tint([70, 105, 120, 96]);

impl Art {
    /// The looks of the ship that is being flown, and of its drones.
    pub(in crate::art) fn ship_looks(sim: &Sim) -> [Asset; 2] {
        let (ship, wardrobe) = (sim.ship(), &sim.content().media().levels[sim.level()]);
        [
            wardrobe.look(&ship.look()),
            ship.drone_look.as_ref().map_or_else(|| Asset::BuiltIn(PLAIN_DRONE.into()), |name| wardrobe.look(name)),
        ]
    }

    /// The bank that suits the ship's last move.
    pub fn lean_of(sim: &Sim) -> f32 {
        ((sim.player().position.x - sim.player().previous.x) / 4.0).clamp(-1.0, 1.0)
    }

    pub(super) fn draw_ship(&mut self, list: &mut DrawList, view: &FieldView<'_>) {
        let player = view.sim.player();
        if matches!(player.state, PlayerState::Down) {
            return;
        }
        let (content, [ship, drone]) = (view.sim.content(), Self::ship_looks(view.sim));
        let ship = self.rig(content, Usage::Ship, &ship, self.density);
        let at = view.player();
        let bank = view.lean.unwrap_or_else(|| Self::lean_of(view.sim));
        let pose = Pose::at(at).turned(9.0 * bank).stretched(1.0 - 0.3 * bank.abs(), 1.0);
        let tint = if matches!(player.state, PlayerState::Hit) { Tint::hex(0xff5060) } else { Tint::WHITE };
        let acting = Acting { time: 840.0 * view.turns(840.0), target: at, tint, lights: true };
        if view.shadows {
            let cast = Pose { at: at + SHADOW_OFFSET, ..pose }.scaled(0.9);
            ship.draw(list, cast, Acting { tint: SHADOW, lights: false, ..acting });
        }
        for &place in player.drones() {
            let drone = self.rig(content, Usage::Ship, &drone, self.density);
            let scale = (LARGEST_DRONE / drone.size.x.max(drone.size.y)).min(1.0);
            drone.draw(list, Pose::at(place + (at - player.position)).scaled(scale), acting);
        }
        if view.is_rich {
            let wake = Pose { at: pose.apply(Vec2::new(0.0, 24.0)), ..pose }
                .stretched(0.8, 2.2 + 0.15 * wave(view.turns(9.0)));
            list.draw(&self.marks.halo, wake, Tint::hex(0x3878c0).light().faded(0.7));
        }
        ship.draw(list, pose, acting);
        if player.is_held {
            list.draw(&self.marks.rime, Pose::at(at).scaled(1.25), ICE.faded(0.7));
        }
        if player.safe_ticks > 0 {
            let strength = smooth(player.safe_ticks as f32 / FADE_TICKS) * (0.7 + 0.15 * wave(view.turns(40.0)));
            list.draw(
                &self.marks.shock,
                Pose::at(at).scaled(26.0 / RING_RADIUS),
                Tint::hex(0x7fdcff).light().faded(strength),
            );
        }
        if player.focused {
            list.draw(&self.marks.focus, Pose::at(at).turned(360.0 * view.turns(240.0)), Tint::WHITE.faded(0.6));
            if let Some(reach) = view.sim.tally().release_radius(&view.sim.content().rules().scoring) {
                self.shapes.arc(list, at, reach, [0.0, 360.0], 0.7, Tint::hex(0xffd15c).faded(0.2));
            }
        }
    }

    /// The ship of a run that is being raced: faint, and with nothing round it that could be taken for a bullet.
    pub fn draw_rival(&mut self, list: &mut DrawList, view: &FieldView<'_>) {
        if !matches!(view.sim.player().state, PlayerState::Down) {
            let ([ship, _], at) = (Self::ship_looks(view.sim), view.player());
            let acting = Acting { time: 0.0, target: at, tint: RIVAL, lights: false };
            self.rig(view.sim.content(), Usage::Ship, &ship, self.density).draw(list, Pose::at(at), acting);
        }
    }

    /// Marks the point that bullets must miss.
    pub fn draw_hitbox(&self, list: &mut DrawList, view: &FieldView<'_>) {
        let player = view.sim.player();
        if (player.focused || view.hitbox) && !matches!(player.state, PlayerState::Down) {
            list.draw(&self.marks.hitbox, Pose::at(view.player()), Tint::WHITE);
        }
    }
}
