//! The motions that are decided one bullet at a time. The trigonometry that follows a decision is still done on vectors.

use super::columns::{Numbers, update};
use super::motions::adopt;
use super::slots::{LANES, lanes};
use super::{Flight, Pool};
use crate::math::sensor::NOTHING;
use crate::math::{Vec2, Vectors};
use crate::sim::motion::{Choice, Context, Motion, move_within};

impl Pool {
    pub(super) fn steer_loners(&mut self, context: &mut Context<'_>) {
        if self.motions.loners.slots.is_empty() {
            return;
        }
        // They are large, so they are lent and not copied.
        let (mut motions, mut choices) = (std::mem::take(&mut self.motions.loners.values), Numbers::default());
        for block in self.motions.loners.slots.blocks() {
            let (mut turning, mut stepping) = (0, 0);
            for lane in lanes(self.motions.loners.slots.word(block) & !self.frozen.word(block)) {
                let slot = block * LANES + lane;
                match &mut motions[slot] {
                    Motion::Avoid(avoid) if self.vectors != Vectors::None => {
                        let mut body = self.body(slot);
                        context.serial = self.label(slot).serial;
                        match avoid.choose(&body, context) {
                            Ok(Choice { swerve, goal, rate, is_cramped: false }) => {
                                choices.set(lane, [swerve, goal, rate]);
                                turning |= 1 << lane;
                            }
                            Ok(choice) => {
                                let velocity = avoid.follow(choice, &mut body, context);
                                self.write_body(slot, &body);
                                self.set_velocity(slot, velocity);
                            }
                            Err(fault) => {
                                context.watchdog.report(fault);
                                self.steer_alone(slot, &mut Motion::Straight, context);
                            }
                        }
                    }
                    Motion::Spline(spline) if !spline.is_over() => {
                        self.set_velocity(slot, spline.step());
                        stepping |= 1 << lane;
                    }
                    motion => self.steer_alone(slot, motion, context),
                }
            }
            if turning | stepping != 0 {
                self.finish_block(block, [turning, stepping], &choices, context.around.player.position);
            }
        }
        self.motions.loners.values = motions;
    }

    fn finish_block(&mut self, block: usize, [turning, stepping]: [u64; 2], choices: &Numbers<3>, player: Vec2) {
        let (vectors, flight, polar) = (self.vectors, &mut self.flights[block], &mut self.polars[block]);
        vectors.run(
            #[inline(always)]
            || {
                adopt((stepping, vectors), flight, polar);
                let (Flight { x, y, vx, vy }, [speed, heading, drift_x, drift_y]) = (flight, &mut polar.0);
                let [swerve, goal, rate] = &choices.0;
                update(
                    (turning, vectors),
                    [x, y, speed, drift_x, drift_y, swerve, goal, rate],
                    [heading, vx, vy],
                    #[inline(always)]
                    |[x, y, speed, drift_x, drift_y, swerve, goal, rate], [heading, ..]| {
                        let choice = Choice { swerve, goal, rate, is_cramped: false };
                        let heading = choice.next_heading(heading, player - Vec2::new(x, y));
                        let step = move_within(NOTHING, speed, heading);
                        [heading, step.x + drift_x, step.y + drift_y]
                    },
                );
            },
        );
    }

    /// If that leaves its motion `Straight`, the pool's is changed to match.
    pub(super) fn steer_alone(&mut self, slot: usize, motion: &mut Motion, context: &mut Context<'_>) {
        let mut body = self.body(slot);
        context.serial = self.label(slot).serial;
        if let Motion::Path(_) = motion {
            context.wear = self.wear(slot, context.around, context.program);
        }
        let (from, velocity) = (body.position, motion.steer(&mut body, context));
        self.write_body(slot, &body);
        self.set_velocity(slot, velocity);
        if body.position != from {
            self.note_jump(slot, context.program.version);
        }
        if let Motion::Straight = motion {
            self.set_motion(slot, motion);
        }
    }
}
