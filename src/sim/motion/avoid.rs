//! `Avoid`: steers between obstacles by the three-sector sensor.

use super::{Body, Context};
use crate::content::Span;
use crate::content::formula::Fault;
use crate::math::sensor::{NOTHING, Sectors, Sensor};
use crate::math::{Vec2, angle, homing};

/// What a tick of it counts as, besides its sensing.
const WORK: u32 = 150;

#[derive(Clone, Copy, Debug)]
pub struct Avoid {
    pub span: Span,
    pub rate: f32,
    pub goal: Option<f32>,
    pub front: f32,
    pub side: f32,
    pub sectors: Sectors,
    pub walls: bool,
    /// The way that it chose round what is ahead: 1, -1, or 0 in the clear. Choosing anew each tick dithers in corners.
    pub swerve: f32,
}

/// In place of a goal, which is never negative.
const AT_THE_PLAYER: f32 = -1.0;

/// What it has chosen to do on this tick.
#[derive(Clone, Copy)]
pub struct Choice {
    /// 1 or -1 to turn aside, or 0 to turn toward the goal.
    pub swerve: f32,
    pub goal: f32,
    pub rate: f32,
    /// Whether something may be near enough to slow it.
    pub is_cramped: bool,
}

impl Avoid {
    /// A goal as the steering measures it, which may differ from the heading asked for in its last bit.
    pub fn goal(heading: f32) -> f32 {
        Vec2::polar(heading, 1.0).heading_or(heading)
    }

    pub fn step(&mut self, body: &mut Body, context: &mut Context<'_>) -> Result<Vec2, Fault> {
        let choice = self.choose(body, context)?;
        Ok(self.follow(choice, body, context))
    }

    /// Each sector is read only if something is near enough to change what it does.
    #[inline]
    pub fn choose(&mut self, body: &Body, context: &mut Context<'_>) -> Result<Choice, Fault> {
        context.watchdog.charge(WORK, self.span)?;
        let (lookout, sectors) = (&mut context.around.lookout(context.serial), self.sectors);
        let (sensor, stride) = (self.sensor(body), 2.0 * body.speed.abs());
        let least = sensor.least_reading(self.front.max(self.side).max(stride), lookout);
        let roomier = |[left, right]: [f32; 2]| if left > right { -1.0 } else { 1.0 };

        let front = if least < self.front { sensor.front(sectors, self.front, lookout) } else { NOTHING };
        let swerve = if front < self.front {
            if self.swerve == 0.0 {
                self.swerve = roomier(sensor.sides(sectors, NOTHING, lookout));
            }
            Some(self.swerve)
        } else {
            self.swerve = 0.0;
            let sides = if least < self.side { sensor.sides(sectors, self.side, lookout) } else { [NOTHING; 2] };
            (sides[0].min(sides[1]) < self.side).then(|| roomier(sides))
        };
        context.watchdog.work_left -= i64::from(lookout.work);
        let (swerve, goal) = (swerve.unwrap_or(0.0), self.goal.unwrap_or(AT_THE_PLAYER));
        Ok(Choice { swerve, goal, rate: self.rate, is_cramped: least < stride })
    }

    /// Covering at most half of the nearest gap, it cannot reach a still obstacle however slowly it turns.
    pub fn follow(&self, choice: Choice, body: &mut Body, context: &mut Context<'_>) -> Vec2 {
        body.heading = choice.next_heading(body.heading, context.around.player.position - body.position);
        let mut room = NOTHING;
        if choice.is_cramped {
            let (lookout, stride) = (&mut context.around.lookout(context.serial), 2.0 * body.speed.abs());
            let sensor = self.sensor(body);
            let [left, right] = sensor.sides(self.sectors, stride, lookout);
            room = sensor.front(self.sectors, stride, lookout).min(left).min(right);
            context.watchdog.work_left -= i64::from(lookout.work);
        }
        move_within(room, body.speed, body.heading) + body.drift
    }

    fn sensor(&self, body: &Body) -> Sensor {
        Sensor { centre: body.position, radius: body.radius, heading: body.heading, walls: self.walls }
    }
}

impl Choice {
    /// The next heading, `gap` from the player. It does not branch, so the pool runs it on vectors.
    #[inline(always)]
    pub fn next_heading(self, heading: f32, gap: Vec2) -> f32 {
        let toward_player = gap.heading_or(heading);
        let goal = if self.goal == AT_THE_PLAYER { toward_player } else { self.goal };
        let (onward, aside) =
            (homing::turn_toward(heading, goal, self.rate, 1.0), angle::wrap(heading + self.swerve * self.rate));
        if self.swerve == 0.0 { onward } else { aside }
    }
}

#[inline(always)]
pub fn move_within(room: f32, speed: f32, heading: f32) -> Vec2 {
    Vec2::polar(heading, if (room > 0.0) & (room / 2.0 < speed) { room / 2.0 } else { speed })
}
