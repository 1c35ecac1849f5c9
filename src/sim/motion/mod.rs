//! How things move: bodies, motions, timed changes and edge rules. Bullets and actors share them.

mod avoid;
mod body;
mod edge;
mod path;
mod simple;
mod spline;
mod steering;
mod wander;

pub use avoid::{Avoid, Choice, move_within};
pub use body::{Body, Channel, Size, Tween, polar_of};
pub use edge::{Edge, overshoot};
pub use path::{Path, place_on_path};
pub use simple::{Curve, Orbit, Seek, Weave, chase, fall};
pub use spline::Spline;
pub use steering::SteeringPass;
pub use wander::Wander;

use super::senses::{Surroundings, Wear};
use super::things::Handle;
use super::watchdog::Watchdog;
use crate::content::formula::Fault;
use crate::content::program::Program;
use crate::math::{Vec2, homing};

/// What a body moves along with.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub to: Handle,
    /// Whether the body goes when its anchor does. If not, it flies on.
    pub is_fatal: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Motion {
    #[default]
    Straight,
    Curve(Curve),
    Path(Path),
    Orbit(Orbit),
    Wander(Wander),
    Chase(f32),
    Seek(Seek, Option<Weave>),
    Heat(Vec2),
    Avoid(Avoid),
    Spline(Spline),
}

/// What a motion needs beyond its own body.
pub struct Context<'a> {
    pub program: &'a Program,
    pub around: &'a Surroundings,
    pub serial: u64,
    pub wear: Wear,
    pub watchdog: &'a mut Watchdog,
}

impl Motion {
    /// What it hangs from, if it is an orbit round `centre`.
    pub fn anchor(&self, centre: Option<Handle>) -> Option<Anchor> {
        centre.filter(|_| matches!(self, Self::Orbit(_))).map(|to| Anchor { to, is_fatal: false })
    }

    /// Gives this tick's move, less any glide or anchor. A fault is reported, and leaves it `Straight`.
    #[inline]
    pub fn steer(&mut self, body: &mut Body, context: &mut Context<'_>) -> Vec2 {
        self.try_steer(body, context).unwrap_or_else(|fault| {
            context.watchdog.report(fault);
            *self = Self::Straight;
            body.velocity()
        })
    }

    fn try_steer(&mut self, body: &mut Body, context: &mut Context<'_>) -> Result<Vec2, Fault> {
        let player = context.around.player;
        let gap = player.position - body.position;
        match self {
            Self::Straight => {}
            Self::Curve(curve) => (body.speed, body.heading) = curve.bend(body.speed, body.heading),
            Self::Heat(weights) => body.heading = homing::heat(body.heading, gap, *weights),
            Self::Seek(seek, weave) => {
                body.heading = seek.turn(body.position, body.heading, body.speed, player);
                if let Some(weave) = weave {
                    return Ok(body.velocity() + weave.step(body.heading, body.speed));
                }
            }
            Self::Chase(n) => return Ok(body.adopt(chase(gap, *n))),
            Self::Orbit(orbit) => return Ok(body.adopt(orbit.step())),
            Self::Path(path) => return path.step(body, context),
            Self::Wander(wander) => return Ok(wander.step() + body.drift),
            Self::Spline(spline) if spline.is_over() => *self = Self::Straight,
            Self::Spline(spline) => return Ok(body.adopt(spline.step())),
            Self::Avoid(avoid) => return avoid.step(body, context),
        }
        Ok(body.velocity())
    }
}
