//! The passes that work out each bullet's move. Each motion has columns of its own, and runs on vectors.

use super::columns::{Numbers, Sparse, update, update_lightly};
use super::paths::Paths;
use super::slots::{Extra, Set, Slots, visit_each};
use super::timers::Tweens;
use super::{Flight, Pool};
use crate::math::homing::{self, Target};
use crate::math::{Vec2, Vectors};
use crate::sim::motion::{Context, Curve, Motion, Orbit, Seek, Tween, Weave, chase, fall, polar_of};

#[derive(Default)]
pub struct Motions {
    curves: Sparse<Numbers<3>>,
    /// `Seek`, then `Intercept`.
    seekers: [Sparse<Numbers<2>>; 2],
    weaves: Sparse<Numbers<2>>,
    heats: Sparse<Numbers<2>>,
    chases: Sparse<Numbers<1>>,
    orbits: Sparse<Numbers<7>>,
    pub paths: Paths,
    /// The motions that are decided one bullet at a time.
    pub loners: Extra<Motion>,
    /// The bullets with any of those above.
    steered: Slots,
    /// Those of them whose motion gives a move, and not a speed and a heading to make one of.
    placed: Slots,
    gravities: Sparse<Numbers<1>>,
    /// A `Change` of x and of y, which overrides the motion along that axis.
    pub glides: [Tweens; 2],
    /// What speed and heading come to, for bullets whose velocity is made anew each tick because something is added to it.
    own_velocities: Sparse<Numbers<2>>,
}

impl Motions {
    #[inline(always)]
    fn each_kind(&mut self, visit: &mut impl FnMut(&mut dyn Set)) {
        visit_each!(visit: self.curves, self.seekers[0], self.seekers[1], self.weaves, self.heats, self.chases);
        visit_each!(visit: self.orbits, self.loners, self.steered, self.placed);
        self.paths.each_set(visit);
    }

    #[inline(always)]
    pub fn each_set(&mut self, visit: &mut impl FnMut(&mut dyn Set)) {
        self.each_kind(visit);
        visit_each!(visit: self.gravities, self.glides[0], self.glides[1], self.own_velocities);
    }

    pub fn copy_from(&mut self, source: &Self) {
        let Self {
            curves,
            seekers,
            weaves,
            heats,
            chases,
            orbits,
            paths,
            loners,
            steered,
            placed,
            gravities,
            glides,
            own_velocities,
        } = source;
        self.curves.copy_from(curves);
        self.seekers.iter_mut().zip(seekers).for_each(|(seekers, from)| seekers.copy_from(from));
        self.weaves.copy_from(weaves);
        self.heats.copy_from(heats);
        self.chases.copy_from(chases);
        self.orbits.copy_from(orbits);
        self.paths.copy_from(paths);
        self.loners.copy_from(loners);
        self.steered.copy_from(steered);
        self.placed.copy_from(placed);
        self.gravities.copy_from(gravities);
        self.glides.iter_mut().zip(glides).for_each(|(glides, from)| glides.copy_from(from));
        self.own_velocities.copy_from(own_velocities);
    }

    /// It takes every steered bullet to have the widest columns.
    pub fn footprint(&self) -> usize {
        let blocks = self.steered.blocks().len() + self.own_velocities.blocks.len();
        blocks * size_of::<Numbers<7>>() + self.paths.footprint() + self.loners.footprint()
    }
}

/// Each block that has bullets of a set which are not frozen, and their lanes.
#[inline(always)]
fn moving<'a>(set: &'a Slots, frozen: &'a Slots) -> impl Iterator<Item = (usize, u64)> + 'a {
    set.words().map(|(block, mask)| (block, mask & !frozen.word(block)))
}

impl Pool {
    pub fn set_motion(&mut self, slot: usize, motion: &Motion) {
        let motions = &mut self.motions;
        if motions.steered.contains(slot) {
            motions.each_kind(&mut |set| set.slots().remove(slot));
        }
        self.stale.insert(slot);
        match *motion {
            Motion::Straight => return,
            Motion::Curve(Curve { turn, accel, limit }) => motions.curves.set(slot, [turn, accel, limit]),
            Motion::Seek(Seek { leads, rate, ease }, weave) => {
                motions.seekers[usize::from(leads)].set(slot, [rate, ease]);
                weave.inspect(|weave| motions.weaves.set(slot, [weave.strength, weave.phase]));
            }
            Motion::Heat(weights) => motions.heats.set(slot, [weights.x, weights.y]),
            Motion::Chase(n) => motions.chases.set(slot, [n]),
            Motion::Orbit(Orbit { angle, distance, arm, rate, grow, radius }) => {
                motions.orbits.set(slot, [angle, distance, arm.x, arm.y, rate, grow, radius]);
            }
            Motion::Path(path) => motions.paths.set(slot, path),
            _ => motions.loners.set(slot, *motion),
        }
        motions.steered.insert(slot);
        if !matches!(motion, Motion::Curve(_) | Motion::Seek(..) | Motion::Heat(_)) {
            motions.placed.insert(slot);
        }
    }

    pub fn set_gravity(&mut self, slot: usize, gravity: f32) {
        if gravity == 0.0 {
            return self.motions.gravities.slots.remove(slot);
        }
        self.motions.gravities.set(slot, [gravity]);
        self.keep_own_velocity(slot);
    }

    pub fn set_glide(&mut self, slot: usize, axis: usize, glide: Option<Tween>) {
        self.motions.glides[axis].set_tween(slot, glide);
        self.keep_own_velocity(slot);
    }

    pub(super) fn keep_own_velocity(&mut self, slot: usize) {
        self.motions.own_velocities.claim(slot);
        self.stale.insert(slot);
    }

    pub fn is_orbiting(&self, slot: usize) -> bool {
        self.motions.orbits.slots.contains(slot)
    }

    pub fn is_intercepting(&self, slot: usize) -> bool {
        self.motions.seekers[1].slots.contains(slot)
    }

    /// The bullets with any motion but `Straight`.
    pub fn steered(&self) -> &Slots {
        &self.motions.steered
    }

    /// Its motion, if that is one that is decided a bullet at a time.
    pub fn lone_motion(&self, slot: usize) -> Option<&Motion> {
        self.motions.loners.get(slot)
    }

    /// Brings every timed change to its value for this tick.
    pub fn advance_changes(&mut self, tick: u32) {
        if self.tweens.iter().all(|tweens| tweens.slots.is_empty()) {
            return;
        }
        let vectors = self.vectors;
        vectors.run(
            #[inline(always)]
            || {
                for (channel, tweens) in self.tweens.iter_mut().enumerate() {
                    for block in tweens.slots.blocks() {
                        let mask = tweens.slots.word(block) & !self.frozen.word(block);
                        if mask != 0 {
                            let columns = (&self.flights[block].x, &mut self.polars[block].0[channel]);
                            tweens.advance((block, mask, vectors), tick, columns, |value, _| value);
                            self.stale.insert_all(block, mask);
                        }
                    }
                }
            },
        );
    }

    /// Gives every bullet its move for this tick, less its anchor's.
    pub fn steer(&mut self, context: &mut Context<'_>) {
        let (vectors, target) = (self.vectors, context.around.player);
        vectors.run(
            #[inline(always)]
            || {
                self.turn(target, vectors);
                self.refresh_velocities(vectors);
                self.place(target, vectors);
            },
        );
        self.follow_paths(context);
        self.steer_loners(context);
        self.glide(context.around.tick + 1);
    }

    /// Gravity, and the motions that change a speed and a heading.
    #[inline(always)]
    fn turn(&mut self, target: Target, vectors: Vectors) {
        let Motions { gravities, curves, seekers: [seekers, interceptors], heats, .. } = &self.motions;
        for (block, mask) in moving(&gravities.slots, &self.frozen) {
            let ([gravity], [.., drift_y]) = (&gravities.blocks[block].0, &mut self.polars[block].0);
            update_lightly(
                (mask, vectors),
                [gravity],
                [drift_y],
                #[inline(always)]
                |[gravity], [drift]| [fall(drift, gravity)],
            );
        }
        for (block, mask) in moving(&curves.slots, &self.frozen) {
            let ([turn, accel, limit], [speed, heading, ..]) = (&curves.blocks[block].0, &mut self.polars[block].0);
            update(
                (mask, vectors),
                [turn, accel, limit],
                [speed, heading],
                #[inline(always)]
                |[turn, accel, limit], [speed, heading]| Curve { turn, accel, limit }.bend(speed, heading).into(),
            );
        }
        for (block, mask) in moving(&seekers.slots, &self.frozen) {
            seek::<false>(
                (mask, vectors),
                &seekers.blocks[block],
                &self.flights[block],
                &mut self.polars[block],
                target,
            );
        }
        for (block, mask) in moving(&interceptors.slots, &self.frozen) {
            seek::<true>(
                (mask, vectors),
                &interceptors.blocks[block],
                &self.flights[block],
                &mut self.polars[block],
                target,
            );
        }
        for (block, mask) in moving(&heats.slots, &self.frozen) {
            let (Flight { x, y, .. }, [across, down]) = (&self.flights[block], &heats.blocks[block].0);
            let [_, heading, ..] = &mut self.polars[block].0;
            update(
                (mask, vectors),
                [x, y, across, down],
                [heading],
                #[inline(always)]
                |[x, y, across, down], [heading]| {
                    [homing::heat(heading, target.position - Vec2::new(x, y), Vec2::new(across, down))]
                },
            );
        }
    }

    /// Works out each velocity that has changed.
    #[inline(always)]
    fn refresh_velocities(&mut self, vectors: Vectors) {
        let Motions { steered, placed, own_velocities, .. } = &mut self.motions;
        for block in 0..self.stale.blocks().end.max(steered.blocks().end).max(own_velocities.slots.blocks().end) {
            let free = !(placed.word(block) | self.frozen.word(block));
            let (changed, kept) =
                ((self.stale.word(block) | steered.word(block)) & free, own_velocities.slots.word(block) & free);
            if changed | kept == 0 {
                continue;
            }
            let (Flight { vx, vy, .. }, [speed, heading, drift_x, drift_y]) =
                (&mut self.flights[block], &self.polars[block].0);
            update(
                (changed & !kept, vectors),
                [speed, heading, drift_x, drift_y],
                [vx, vy],
                #[inline(always)]
                |[speed, heading, x, y], _| (Vec2::polar(heading, speed) + Vec2::new(x, y)).into(),
            );
            if kept != 0 {
                let [own_x, own_y] = &mut own_velocities.blocks[block].0;
                update(
                    (changed & kept, vectors),
                    [speed, heading],
                    [own_x, own_y],
                    #[inline(always)]
                    |[speed, heading], _| Vec2::polar(heading, speed).into(),
                );
                update_lightly(
                    (kept, vectors),
                    [own_x, own_y, drift_x, drift_y],
                    [vx, vy],
                    #[inline(always)]
                    |[own_x, own_y, x, y], _| [own_x + x, own_y + y],
                );
            }
        }
        self.stale.clear();
    }

    /// The motions that give a move, or add to one.
    #[inline(always)]
    fn place(&mut self, target: Target, vectors: Vectors) {
        let Motions { weaves, chases, orbits, .. } = &mut self.motions;
        for (block, mask) in moving(&weaves.slots, &self.frozen) {
            let (Flight { vx, vy, .. }, [speed, heading, ..]) = (&mut self.flights[block], &self.polars[block].0);
            let [strength, phase] = &mut weaves.blocks[block].0;
            update(
                (mask, vectors),
                [strength, speed, heading],
                [phase, vx, vy],
                #[inline(always)]
                |[strength, speed, heading], [phase, vx, vy]| {
                    let mut weave = Weave { strength, phase };
                    let sway = weave.step(heading, speed);
                    [weave.phase, vx + sway.x, vy + sway.y]
                },
            );
        }
        for (block, mask) in moving(&chases.slots, &self.frozen) {
            let (Flight { x, y, vx, vy }, [n]) = (&mut self.flights[block], &chases.blocks[block].0);
            update(
                (mask, vectors),
                [x, y, n],
                [vx, vy],
                #[inline(always)]
                |[x, y, n], _| chase(target.position - Vec2::new(x, y), n).into(),
            );
            adopt((mask, vectors), &mut self.flights[block], &mut self.polars[block]);
        }
        for (block, mask) in moving(&orbits.slots, &self.frozen) {
            let [angle, distance, arm_x, arm_y, rate, grow, radius] = &mut orbits.blocks[block].0;
            let Flight { vx, vy, .. } = &mut self.flights[block];
            update(
                (mask, vectors),
                [rate, grow, radius],
                [angle, distance, arm_x, arm_y, vx, vy],
                #[inline(always)]
                |[rate, grow, radius], [angle, distance, x, y, ..]| {
                    let mut orbit = Orbit { angle, distance, arm: Vec2::new(x, y), rate, grow, radius };
                    let step = orbit.step();
                    [orbit.angle, orbit.distance, orbit.arm.x, orbit.arm.y, step.x, step.y]
                },
            );
            adopt((mask, vectors), &mut self.flights[block], &mut self.polars[block]);
        }
    }

    fn glide(&mut self, arrival: u32) {
        for (axis, glides) in self.motions.glides.iter_mut().enumerate() {
            for block in glides.slots.blocks() {
                let (mask, Flight { x, y, vx, vy }) =
                    (glides.slots.word(block) & !self.frozen.word(block), &mut self.flights[block]);
                if mask != 0 {
                    let columns = if axis == 0 { (&*x, vx) } else { (&*y, vy) };
                    glides.advance((block, mask, self.vectors), arrival, columns, |place, position| place - position);
                }
            }
        }
    }
}

#[inline(always)]
fn seek<const LEADS: bool>(
    lanes: (u64, Vectors),
    seekers: &Numbers<2>,
    flight: &Flight,
    polar: &mut Numbers<4>,
    target: Target,
) {
    let ([rate, ease], [speed, heading, ..]) = (&seekers.0, &mut polar.0);
    update(
        lanes,
        [&flight.x, &flight.y, speed, rate, ease],
        [heading],
        #[inline(always)]
        |[x, y, speed, rate, ease], [heading]| {
            [Seek { leads: LEADS, rate, ease }.turn(Vec2::new(x, y), heading, speed, target)]
        },
    );
}

/// Gives each of these bullets, whose velocity holds a bare move, that move's speed and heading, and adds its drift.
#[inline(always)]
pub fn adopt(lanes: (u64, Vectors), flight: &mut Flight, polar: &mut Numbers<4>) {
    let [speed, heading, drift_x, drift_y] = &mut polar.0;
    update(
        lanes,
        [drift_x, drift_y],
        [speed, heading, &mut flight.vx, &mut flight.vy],
        #[inline(always)]
        |[x, y], [_, heading, vx, vy]| {
            let (speed, heading) = polar_of(Vec2::new(vx, vy), heading);
            [speed, heading, vx + x, vy + y]
        },
    );
}
