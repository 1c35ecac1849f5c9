//! The player's side: the ship, its shots and bombs, the items that it collects, and the score.

mod items;
mod player;
mod shots;
mod tally;

pub use items::{ItemKind, Items};
pub use player::{EDGE_MARGIN, HIT_RADIUS, PLAYER_START, Player, PlayerPass, PlayerState, ghost_move, keep_on_field};
pub use shots::{ShotPass, Shots};
pub use tally::{MAX_POWER, MAX_PRESSURE, POWER_PER_LEVEL, Tally};

use super::bullets::Pool;
use super::event::Events;
use super::state::Now;
use crate::math::{Figure, Vec2};

/// What play earns: points now, and items to collect.
pub struct Rewards {
    pub tally: Tally,
    pub items: Items,
}

impl Rewards {
    /// Turns bullets into `points` each. With an area, only those in it that are not bombproof.
    pub fn cancel_bullets(
        &mut self,
        now: Now<'_>,
        bullets: &mut Pool,
        area: Option<&Figure>,
        points: u32,
        events: &mut Events,
    ) {
        let mut next = 0;
        while let Some(slot) = bullets.active.first_from(next) {
            next = slot + 1;
            let at = bullets.position(slot);
            if area.is_none_or(|area| !bullets.label(slot).is_bombproof && area.gap(at, at) < bullets.radius(slot)) {
                events.cancel(bullets, slot);
                bullets.remove(slot);
                if points > 0 && now.setup.ghost.is_none() {
                    self.tally.earn(points.into());
                    self.items.add(ItemKind::Spark, at, Vec2::ZERO);
                }
            }
        }
    }
}
