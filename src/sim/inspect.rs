//! What tools may see of a run and a player may not: what homing is thinking, and how much memory a copy takes.

use super::Sim;
use super::actors::Mover;
use super::guide::Motion;
use crate::math::sensor::{Readings, Sectors, Sensor};
use crate::math::{Figure, Vec2, homing};

/// At least what an actor, a shot or an item takes up.
const BYTES_PER_THING: usize = 2 * size_of::<Mover>();
/// For the tables that every copy has, however little is on the field.
const BYTES_AT_LEAST: usize = 8 << 10;

/// How something steers.
#[derive(Clone, Copy, Debug)]
pub enum Intent {
    /// `meeting` is where it would meet the player, if it can.
    Intercept {
        from: Vec2,
        meeting: Option<Vec2>,
    },
    Avoid {
        sensor: Sensor,
        sectors: Sectors,
        readings: Readings,
    },
}

impl Sim {
    /// What each `Intercept` and `Avoid`, of bullets and of actors, sees as the field now stands.
    pub(crate) fn intents(&self) -> impl Iterator<Item = Intent> + '_ {
        let (bullets, target) = (&self.state.bullets, self.state.player.target());
        let of_bullets = bullets.active.iter().map(|slot| (bullets.body(slot), bullets.guide(slot), None));
        let of_actors = self.state.actors.all().map(|(actor, mover, ..)| (mover.body, mover.guide, Some(actor.serial)));
        of_actors.chain(of_bullets).filter_map(move |(body, guide, serial)| match guide.motion {
            Motion::Seek(seek) if seek.leads => {
                let time = homing::meeting_time(target.position - body.position, target.velocity, body.speed);
                let meeting = time.map(|time| target.position + target.velocity * time);
                Some(Intent::Intercept { from: body.position, meeting })
            }
            Motion::Avoid(avoid) => {
                let (centre, radius, heading) = (body.position, body.radius, body.heading);
                Some(self.sensing(Sensor { centre, radius, heading, walls: avoid.walls }, avoid.sectors, serial))
            }
            _ => None,
        })
    }

    /// What a sensor reads of the solid actors, but for the one that carries it.
    pub(crate) fn sensing(&self, sensor: Sensor, sectors: Sectors, carrier: Option<u64>) -> Intent {
        let solid = self.actors().filter(|actor| actor.solid && Some(actor.serial) != carrier);
        let obstacles: Vec<Figure> = solid.map(|actor| actor.hull).collect();
        Intent::Avoid { sensor, sectors, readings: sensor.read(sectors, obstacles.iter()) }
    }

    /// About how many bytes it holds. For a clone, that is all that it has allocated.
    pub(crate) fn footprint(&self) -> usize {
        let state = &self.state;
        let things = state.actors.len() + state.shots.flying.len() + state.items.falling.len();
        BYTES_AT_LEAST + state.bullets.footprint() + state.threads.footprint() + things * BYTES_PER_THING
    }
}
