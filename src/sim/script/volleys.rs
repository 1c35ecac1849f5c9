//! Multiplies a volley's shapes out into single launches.

use super::making::Likeness;
use super::runner::Runner;
use crate::content::formula::Fault;
use crate::content::limits;
use crate::content::program::{Each, Hull, Makes, Muzzle, Shape, Spread, Volley};
use crate::math::homing::Target;
use crate::math::{Vec2, field};
use crate::sim::Event;
use crate::sim::bullets::COPIES;

/// One bullet or actor, as its script sees the field.
#[derive(Clone, Copy)]
pub struct Launch {
    pub angle: f64,
    pub speed: f64,
    pub distance: f32,
    pub aside: f32,
    pub offset: Vec2,
}

/// With fewer left than this, bullets are quicker made one by one.
const FEWEST_COPIES: u64 = 4;

impl Launch {
    /// The `k`th of `n` in a shape whose steps are `even`.
    #[inline(always)]
    fn stepped(mut self, spread: &Spread, even: f64, k: f64, n: f64) -> Self {
        match spread {
            Spread::Ring => self.angle += k * 360.0 / n,
            Spread::Arc(_) if n > 1.0 => self.angle += even * k / (n - 1.0) - even / 2.0,
            Spread::Gap(_) => self.angle += even * (k - (n - 1.0) / 2.0),
            Spread::Stack(_) => self.speed += even * k,
            Spread::Arc(_) | Spread::Each(_) => {}
        }
        self
    }
}

impl Runner<'_> {
    pub fn volley(&mut self, index: u32) -> Result<(), Fault> {
        let (volley, mirror) = (&self.now.program.volleys[index as usize], self.turn.mirror);
        if self.turn.owner.holds_fire && matches!(volley.makes, Makes::Bullets(_)) && self.is_unfair_to_fire() {
            return Ok(());
        }
        self.turn.mirror.0 ^= self.flag(&volley.mirror, false)?;
        let muzzle = match &volley.muzzle {
            Muzzle::Shooter => self.turn.owner.body.position,
            Muzzle::Offset(offset) => {
                self.turn.owner.body.position + self.pair(offset).map(|offset| self.turn.mirror.point(offset))?
            }
            Muzzle::At(at) => self.pair(at).map(|at| self.turn.mirror.point(at))?,
        };
        self.turn.muzzle = Some(muzzle);
        self.turn.likeness =
            if self.now.program.fires_plain_bullets(index) { Likeness::Alike } else { Likeness::Unlike };
        let (launch, fired) = (self.first_launch(volley)?, self.counts.fired);
        self.spread(index, &volley.shapes, launch)?;
        if let (Makes::Bullets(kind), count @ 1..) = (volley.makes, self.counts.fired - fired) {
            let look = volley.look.or(self.now.program.bullets[kind].build.look).unwrap_or(0);
            self.events.push(Event::Volley { at: muzzle, look, count: count as u32, source: index });
        }
        (self.turn.mirror, self.turn.muzzle) = (mirror, None);
        Ok(())
    }

    fn is_unfair_to_fire(&self) -> bool {
        let (position, Target { position: player, .. }) = (self.turn.owner.body.position, self.around.player);
        let tuning = &self.now.program.rules.tuning.enemies;
        field::is_outside(position, 0.0)
            || position.y > field::HEIGHT * tuning.lowest_shooter
            || position.distance(player) < tuning.point_blank
    }

    fn first_launch(&mut self, volley: &Volley) -> Result<Launch, Fault> {
        use crate::content::formula::{Scope, Variable};
        let angle = match (&volley.angle, volley.makes) {
            (Some(angle), _) => self.evaluate(angle)?,
            (None, Makes::Bullets(_)) => self.senses().variable(Variable::Aim),
            (None, Makes::Actors(_)) => 90.0,
        };
        let flies = matches!(volley.makes, Makes::Bullets(kind) if !matches!(self.now.program.bullets[kind].build.hull, Hull::Beam(_)));
        let speed = self.maybe(&volley.speed)?.unwrap_or(if flies { 2.0 } else { 0.0 }).into();
        Ok(Launch { angle, speed, distance: self.or_zero(&volley.distance)?, aside: 0.0, offset: Vec2::ZERO })
    }

    fn spread(&mut self, index: u32, shapes: &[Shape], base: Launch) -> Result<(), Fault> {
        let volley = &self.now.program.volleys[index as usize];
        let Some((shape, inner)) = shapes.split_first() else { return self.make(index, base) };
        let count = self.count(shape)?;
        let even = match &shape.spread {
            Spread::Arc(number) | Spread::Gap(number) | Spread::Stack(number) => self.precise(number)?,
            Spread::Ring | Spread::Each(_) => 0.0,
        };
        let is_steady = inner.iter().all(|shape| shape.is_steady);
        let (is_even_run, mut k) = (inner.is_empty() && !matches!(shape.spread, Spread::Each(_)), 0);
        while k < count {
            // What cannot be made is counted by multiplying, so that a huge volley costs no more than a full pool.
            if is_steady && (self.is_full(volley.makes) || (k == 0 && !inner.is_empty())) {
                let each =
                    inner.iter().try_fold(1u64, |all, shape| self.count(shape).map(|n| all.saturating_mul(n)))?;
                if each == 0 || self.is_full(volley.makes) {
                    self.drop(volley, each.saturating_mul(count - k));
                    break;
                }
            }
            let step = |ahead: usize| base.stepped(&shape.spread, even, (k + ahead as u64) as f64, count as f64);
            if is_even_run
                && count - k >= FEWEST_COPIES
                && let Some(model) = self.model_to_copy(volley, base)
            {
                k += self.make_copies(volley, model, (count - k).min(COPIES as u64) as usize, step)? as u64;
                self.set_index(shape, k - 1);
                continue;
            }
            self.spend(1, volley.span)?;
            self.set_index(shape, k);
            let mut launch = step(0);
            if let Spread::Each(each) = &shape.spread {
                self.add(each, &mut launch)?;
            }
            k += 1;
            if inner.is_empty() { self.make(index, launch)? } else { self.spread(index, inner, launch)? }
        }
        Ok(())
    }

    #[inline(always)]
    fn set_index(&mut self, shape: &Shape, k: u64) {
        if let Some(slot) = shape.index {
            *self.scripts.threads.value(self.turn.frame, slot) = k as f64;
        }
    }

    /// Keeps double precision, for a number that is multiplied by a large index.
    fn precise(&mut self, number: &crate::content::program::Number) -> Result<f64, Fault> {
        let value = self.evaluate(&number.formula)?;
        number.check(value).map(|_| value)
    }

    fn count(&mut self, shape: &Shape) -> Result<u64, Fault> {
        Ok(self.evaluate(&shape.count)? as u64)
    }

    fn add(&mut self, each: &Each, launch: &mut Launch) -> Result<(), Fault> {
        if let Some(angle) = &each.angle {
            launch.angle += self.evaluate(angle).map(crate::math::angle::precise::wrap)?;
        }
        launch.speed += f64::from(self.or_zero(&each.speed)?);
        launch.distance += self.or_zero(&each.distance)?;
        launch.aside += self.or_zero(&each.aside)?;
        if let Some(offset) = &each.offset {
            launch.offset += self.pair(offset)?;
        }
        Ok(())
    }

    #[inline]
    pub fn is_full(&mut self, makes: Makes) -> bool {
        match makes {
            Makes::Bullets(_) => self.things.bullets.free_slot().is_none(),
            Makes::Actors(_) => self.things.actors.len() >= limits::ACTORS,
        }
    }

    pub fn drop(&mut self, volley: &Volley, count: u64) {
        let counts = &mut *self.counts;
        let dropped =
            if let Makes::Bullets(_) = volley.makes { &mut counts.dropped } else { &mut counts.actors_dropped };
        *dropped = dropped.saturating_add(count);
        counts.overflow = counts.overflow.or((count > 0).then_some(volley.span));
    }
}
