//! What the pilot needs in order to look ahead: a ship that cannot be hit, and the hazards in a cheaper form.
//!
//! The methods that change a run are for throwaway clones only. No input could have made the change.

use super::{Hazard, HullView};
use crate::math::{Figure, Vec2};
use crate::sim::actors::{Actors, Health, Spoils};
use crate::sim::hits::{Bystanders, Hull};
use crate::sim::senses::Surroundings;
use crate::sim::{Ghost, HIT_RADIUS, Input, Player, Push, Sim};

/// A curved laser is outlined by rods that each span this many ticks of its flight.
const TRAIL_STRIDE: usize = 4;
/// A warning with fewer ticks left than this counts as over.
const SOON: u32 = 4;

/// What is left of an attack that has been worn down, so that it still lasts to its time limit.
const SLIVER: f32 = 0.001;

/// An attack's health falling steadily, as if it were being shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drain {
    began: u32,
    ticks: u32,
}

impl Drain {
    pub(in crate::sim) fn apply(self, tick: u32, around: &mut Surroundings, actors: &mut Actors) {
        let share = (1.0 - (tick - self.began) as f32 / self.ticks.max(1) as f32).max(SLIVER);
        around.attack_health = share;
        // Only a boss has health and no spoils. An attack that is to be outlasted has none to lose.
        for health in actors.world.query_mut::<&mut Health>().without::<&Spoils>() {
            health.left = health.full * share;
            around.attack_health = health.share();
        }
    }
}

impl Sim {
    /// Has the health of the attack or the pattern fall from now on, to a sliver after so many ticks.
    pub(crate) fn drain_health(&mut self, ticks: u32) {
        self.state.setup.drain = Some(Drain { began: self.state.tick, ticks });
    }

    /// Steps with no input, and shows them all that could hit a ship on that tick, wherever it stood.
    pub(crate) fn step_among_bystanders(&mut self, bystanders: &mut dyn Bystanders) {
        self.steps += 1;
        self.state.step(self.content.program(), Input::default(), Some(bystanders));
    }

    /// Lets hazards pass through the ship until it next respawns. Up to the first hit, nothing else differs.
    pub(crate) fn shield(&mut self) {
        self.state.player.safe_ticks = u32::MAX;
    }

    /// Replaces the ship with a ghost that stands at a place.
    pub(crate) fn haunt(&mut self, at: Vec2) {
        let state = &mut self.state;
        state.setup.ghost = Some(Ghost { position: [at.x, at.y], velocity: [0.0; 2] });
        state.player = Player::new(self.content.rules(), &state.setup);
    }

    /// The forces of the last tick, which tell how it would have moved a ship anywhere.
    pub(crate) fn pushes(&self) -> &[Push] {
        self.state.conditions.pushes()
    }

    /// The least room between the ship's hitbox and any other on the last tick: negative for a hit. Bullets
    /// too far away to graze may be left out.
    pub(crate) fn clearance(&self) -> Option<f32> {
        self.state.counts.least_gap.map(|gap| gap - HIT_RADIUS)
    }

    /// A guess at what a tick costs now, in about nanoseconds. Unlike a clock, it is the same everywhere.
    pub(crate) fn effort(&self) -> u64 {
        const TICK: usize = 250;
        const ACTOR: usize = 100;
        const STEERED_BULLET: usize = 80;
        const SHAPED_BULLET: usize = 20;
        let bullets = &self.state.things.bullets;
        let extras = STEERED_BULLET * bullets.steered().len() + SHAPED_BULLET * bullets.shaped().count();
        (TICK + ACTOR * self.state.things.actors.len() + bullets.live() + extras) as u64
    }

    /// Visits the beams, whose velocity says nothing of where they will be.
    pub(crate) fn sweeping_hazards(&self, mut visit: impl FnMut(Hazard)) {
        let bullets = &self.state.things.bullets;
        for slot in bullets.shaped().filter(|&slot| bullets.active.contains(slot) && bullets.warning(slot).is_none()) {
            if let Hull::Beam(_) = bullets.shown_hull(slot) {
                visit(Hazard { figure: HullView { sim: self, slot }.figure(), velocity: bullets.velocity(slot) });
            }
        }
    }

    /// Visits every other hazard, roughly, with those that are about to turn harmful.
    #[inline]
    pub(crate) fn steady_hazards(&self, mut visit: impl FnMut(Hazard)) {
        let (bullets, soon) = (&self.state.things.bullets, self.state.tick + SOON);
        for slot in bullets.active.iter() {
            let (centre, velocity, radius) = (bullets.position(slot), bullets.velocity(slot), bullets.radius(slot));
            match bullets.shown_hull(slot) {
                _ if bullets.warning(slot).is_some_and(|harmful_from| harmful_from >= soon) => {}
                Hull::Circle => visit(Hazard { figure: Figure::Circle { centre, radius }, velocity }),
                Hull::Beam(_) => {}
                Hull::Segment(_) => {
                    HullView { sim: self, slot }
                        .course()
                        .figures(radius)
                        .for_each(|figure| visit(Hazard { figure, velocity }));
                }
                Hull::Trail(_) => {
                    let (mut from, trail) =
                        (centre + velocity * TRAIL_STRIDE as f32, HullView { sim: self, slot }.course());
                    for &to in trail.points().iter().step_by(TRAIL_STRIDE).chain(trail.points().last()) {
                        visit(Hazard { figure: Figure::Capsule { from, to, radius }, velocity: Vec2::ZERO });
                        from = to;
                    }
                }
                _ => visit(Hazard { figure: HullView { sim: self, slot }.figure(), velocity }),
            }
        }
        self.actor_hazards(visit);
    }
}
