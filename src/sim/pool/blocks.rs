//! The pool's columns, 64 slots at a time, and the passes over them that vectorise.
//!
//! Each pass is one function of a lane. A crowded block applies it to all 64 lanes in a loop that the compiler
//! vectorises; a sparse one applies it to the lanes that need it. Both do the same arithmetic, so they give the same bits.

use super::slots::{LANES, lanes};
use crate::math::homing::Target;
use crate::math::{Ease, Vec2, field};
use crate::sim::body::{Channel, Tween};
use crate::sim::guide::{Curve, Seek};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Column<T>(pub [T; LANES]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Self {
        Self([T::default(); LANES])
    }
}

/// All that a straight bullet touches in a tick.
#[derive(Clone, Copy, Default)]
pub struct Flight {
    pub x: Column<f32>,
    pub y: Column<f32>,
    pub vx: Column<f32>,
    pub vy: Column<f32>,
}

/// What the velocity is worked out from, indexed by [`Channel`].
#[derive(Clone, Copy, Default)]
pub struct Polar(pub [Column<f32>; 4]);

#[derive(Clone, Copy, Default)]
pub struct Seekers {
    pub rate: Column<f32>,
    pub ease: Column<f32>,
    /// 1 for `Intercept`.
    pub leads: Column<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Curves {
    turn: Column<f32>,
    accel: Column<f32>,
    limit: Column<f32>,
}

/// The timed changes of one channel.
#[derive(Clone, Copy, Default)]
pub struct Tweens {
    from: Column<f32>,
    to: Column<f32>,
    ends: Column<u32>,
    share_per_tick: Column<f32>,
    ease: Column<Ease>,
}

/// Which instructions the passes use. All give the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vectors {
    /// One bullet at a time.
    None,
    /// Those that the binary was built for: SSE2, NEON or simd128.
    #[cfg_attr(not(any(test, feature = "probes")), allow(dead_code, reason = "only tests and benchmarks choose it"))]
    Baseline,
    /// AVX2 where the processor has it.
    #[default]
    Widest,
}

impl Vectors {
    /// Runs a pass, which must be `#[inline(always)]` to be compiled again for the wider instructions.
    #[inline(always)]
    pub(super) fn run(self, pass: impl FnOnce()) {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Widest && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
            #[target_feature(enable = "avx2,popcnt")]
            fn widened(pass: impl FnOnce()) {
                pass();
            }
            // SAFETY: the processor has just been found to have these instructions.
            #[allow(unsafe_code)]
            return unsafe { widened(pass) };
        }
        pass();
    }

    /// Whether doing a whole block at once is quicker than doing the lanes of `mask`.
    #[inline(always)]
    fn suit(self, mask: u64) -> bool {
        self != Self::None && mask.count_ones() > 8
    }
}

/// Gives the lanes for which `test` holds.
#[inline(always)]
pub fn mask_of(mut test: impl FnMut(usize) -> bool) -> u64 {
    // By way of bytes, since a vector of bits for each four lanes is a constant that browsers build anew each time.
    let mut flags = [0; LANES];
    for (lane, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(lane));
    }
    // The product has the low bit of each of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().enumerate().fold(0, |mask, (index, eight)| mask | gather(eight) << (8 * index))
}

/// Starts a value on its way into the cache. A block's columns are too short for the processor to foresee.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    const CACHE_LINE: usize = 64;
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch is only a hint, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset)) }
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: &T) {}

/// Copies the lanes of `mask`.
#[inline(always)]
fn blend(into: &mut Column<f32>, from: &Column<f32>, mask: u64) {
    for (half, bits) in [mask as u32, (mask >> 32) as u32].into_iter().enumerate() {
        for bit in 0..32 {
            let lane = half * 32 + bit;
            let chosen = if bits & (1 << bit) == 0 { 0 } else { u32::MAX };
            into.0[lane] = f32::from_bits(from.0[lane].to_bits() & chosen | into.0[lane].to_bits() & !chosen);
        }
    }
}

impl Flight {
    #[inline(always)]
    pub fn position(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.0[lane], self.y.0[lane])
    }

    #[inline(always)]
    pub fn velocity(&self, lane: usize) -> Vec2 {
        Vec2::new(self.vx.0[lane], self.vy.0[lane])
    }

    /// Moves the bullets, and gives those that left the field or may have come within `reach` of `player`.
    #[inline(always)]
    pub fn advance(&mut self, mask: u64, player: Vec2, reach: f32, vectors: Vectors) -> u64 {
        if vectors.suit(mask) {
            mask & mask_of(
                #[inline(always)]
                |lane| self.advance_lane(lane, player, reach),
            )
        } else {
            lanes(mask).fold(0, |found, lane| found | u64::from(self.advance_lane(lane, player, reach)) << lane)
        }
    }

    #[inline(always)]
    fn advance_lane(&mut self, lane: usize, player: Vec2, reach: f32) -> bool {
        let velocity = self.velocity(lane);
        let position = self.position(lane) + velocity;
        (self.x.0[lane], self.y.0[lane]) = (position.x, position.y);
        let gap = position - player;
        let is_near = (gap.x.abs() < reach + velocity.x.abs()) & (gap.y.abs() < reach + velocity.y.abs());
        is_near | field::is_outside(position, field::MARGIN)
    }

    /// Works the velocities of `mask` out again.
    #[inline(always)]
    pub fn refresh(&mut self, polar: &Polar, mask: u64, vectors: Vectors) {
        if vectors.suit(mask) {
            // The other lanes get what they had, or are guided and get theirs afterwards.
            for lane in 0..LANES {
                self.refresh_lane(polar, lane);
            }
        } else {
            lanes(mask).for_each(|lane| self.refresh_lane(polar, lane));
        }
    }

    #[inline(always)]
    fn refresh_lane(&mut self, polar: &Polar, lane: usize) {
        let [speed, heading, drift_x, drift_y] = &polar.0;
        let velocity = Vec2::polar(heading.0[lane], speed.0[lane]) + Vec2::new(drift_x.0[lane], drift_y.0[lane]);
        (self.vx.0[lane], self.vy.0[lane]) = (velocity.x, velocity.y);
    }
}

impl Seekers {
    /// Turns the headings of `mask` toward the target.
    #[inline(always)]
    pub fn turn(&self, flight: &Flight, polar: &mut Polar, mask: u64, target: Target, vectors: Vectors) {
        if vectors.suit(mask) {
            let mut turned = Column::default();
            for lane in 0..LANES {
                turned.0[lane] = self.turn_lane(flight, polar, lane, target);
            }
            blend(&mut polar.0[Channel::Heading as usize], &turned, mask);
        } else {
            for lane in lanes(mask) {
                polar.0[Channel::Heading as usize].0[lane] = self.turn_lane(flight, polar, lane, target);
            }
        }
    }

    #[inline(always)]
    fn turn_lane(&self, flight: &Flight, polar: &Polar, lane: usize, target: Target) -> f32 {
        let [speed, heading, ..] = &polar.0;
        self.get(lane).turn(flight.position(lane), heading.0[lane], speed.0[lane], target)
    }

    #[inline(always)]
    pub(in crate::sim) fn get(&self, lane: usize) -> Seek {
        Seek { leads: self.leads.0[lane] == 1, rate: self.rate.0[lane], ease: self.ease.0[lane], weave: 0.0 }
    }

    pub(in crate::sim) fn set(&mut self, lane: usize, seek: Seek) {
        (self.leads.0[lane], self.rate.0[lane], self.ease.0[lane]) = (seek.leads.into(), seek.rate, seek.ease);
    }
}

impl Curves {
    /// Gives the lanes of `mask` their next speeds and headings.
    #[inline(always)]
    pub fn bend(&self, polar: &mut Polar, mask: u64, vectors: Vectors) {
        let [speed, heading, ..] = &mut polar.0;
        if vectors.suit(mask) {
            let (mut speeds, mut headings) = (Column::default(), Column::default());
            for lane in 0..LANES {
                (speeds.0[lane], headings.0[lane]) = self.get(lane).bend(speed.0[lane], heading.0[lane]);
            }
            blend(speed, &speeds, mask);
            blend(heading, &headings, mask);
        } else {
            for lane in lanes(mask) {
                (speed.0[lane], heading.0[lane]) = self.get(lane).bend(speed.0[lane], heading.0[lane]);
            }
        }
    }

    #[inline(always)]
    pub(in crate::sim) fn get(&self, lane: usize) -> Curve {
        Curve { turn: self.turn.0[lane], accel: self.accel.0[lane], limit: self.limit.0[lane] }
    }

    pub(in crate::sim) fn set(&mut self, lane: usize, curve: Curve) {
        (self.turn.0[lane], self.accel.0[lane], self.limit.0[lane]) = (curve.turn, curve.accel, curve.limit);
    }
}

impl Tweens {
    /// Writes this tick's values for the lanes of `mask`, and gives those whose change is over.
    #[inline(always)]
    pub fn advance(&self, values: &mut Column<f32>, mask: u64, tick: u32, vectors: Vectors) -> u64 {
        if vectors.suit(mask) {
            let mut advanced = Column::default();
            for lane in 0..LANES {
                advanced.0[lane] = self.get(lane).at(tick);
            }
            blend(values, &advanced, mask);
        } else {
            lanes(mask).for_each(|lane| values.0[lane] = self.get(lane).at(tick));
        }
        mask & mask_of(
            #[inline(always)]
            |lane| self.get(lane).is_over(tick),
        )
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> Tween {
        let (from, to, ends) = (self.from.0[lane], self.to.0[lane], self.ends.0[lane]);
        Tween { from, to, ends, share_per_tick: self.share_per_tick.0[lane], ease: self.ease.0[lane] }
    }

    #[inline]
    pub(in crate::sim) fn set(&mut self, lane: usize, tween: Tween) {
        (self.from.0[lane], self.to.0[lane], self.ends.0[lane]) = (tween.from, tween.to, tween.ends);
        (self.share_per_tick.0[lane], self.ease.0[lane]) = (tween.share_per_tick, tween.ease);
    }
}
