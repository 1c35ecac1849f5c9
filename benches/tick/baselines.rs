//! What the engine is measured against: the loop that a tutorial would give, and the least that any loop can do.

use std::f32::consts::{PI, TAU};
use std::hint::black_box;

const PLAYER: [f32; 2] = [0.0, 384.0];
const PLAYER_RADIUS: f32 = 2.0;

struct Bullet {
    active: bool,
    x: f32,
    y: f32,
    speed: f32,
    heading: f32,
    velocity: [f32; 2],
    radius: f32,
}

/// An array of structs with an active flag.
pub struct Textbook {
    bullets: Vec<Bullet>,
    hits: u64,
}

impl Textbook {
    pub fn new(count: usize) -> Self {
        let mut state = 1u64;
        let mut share = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        // Headings in order, as rings give them, which is the kindest case for the branches in sin and cos.
        let bullet = |k: usize| {
            let (x, y, heading) = (share() * 384.0 - 192.0, share() * 448.0, (k % 1000) as f32 * TAU / 1000.0);
            Bullet {
                active: true,
                x,
                y,
                speed: 0.00001,
                heading,
                velocity: [heading.cos(), heading.sin()].map(|part| part * 0.00001),
                radius: 4.0,
            }
        };
        Self { bullets: (0..count).map(bullet).collect(), hits: 0 }
    }

    pub fn step_straight(&mut self) {
        self.step(|_| {});
    }

    /// As anyone would who had noticed that a straight bullet's velocity does not change.
    pub fn step_keeping_velocity(&mut self) {
        self.fly(|bullet| bullet.velocity);
    }

    pub fn step_seeking(&mut self) {
        self.step(|bullet| bullet.turn_toward(PLAYER[0] - bullet.x, PLAYER[1] - bullet.y));
    }

    pub fn step_intercepting(&mut self) {
        let [vx, vy] = black_box([0.000001f32, 0.0]);
        self.step(|bullet| {
            let (dx, dy) = (PLAYER[0] - bullet.x, PLAYER[1] - bullet.y);
            let (a, b, c) =
                (vx * vx + vy * vy - bullet.speed * bullet.speed, 2.0 * (dx * vx + dy * vy), dx * dx + dy * dy);
            let time = ((-b - (b * b - 4.0 * a * c).sqrt()) / (2.0 * a)).max(0.0);
            bullet.turn_toward(dx + vx * time, dy + vy * time);
        });
    }

    fn step(&mut self, steer: impl Fn(&mut Bullet)) {
        self.fly(|bullet| {
            steer(bullet);
            [bullet.speed * bullet.heading.cos(), bullet.speed * bullet.heading.sin()]
        });
    }

    fn fly(&mut self, velocity: impl Fn(&mut Bullet) -> [f32; 2]) {
        for bullet in self.bullets.iter_mut().filter(|bullet| bullet.active) {
            let [vx, vy] = velocity(bullet);
            (bullet.x, bullet.y) = (bullet.x + vx, bullet.y + vy);
            let (dx, dy) = (PLAYER[0] - bullet.x, PLAYER[1] - bullet.y);
            self.hits += u64::from((dx * dx + dy * dy).sqrt() < bullet.radius + PLAYER_RADIUS);
            bullet.active = bullet.x.abs() <= 256.0 && (-64.0..=512.0).contains(&bullet.y);
        }
    }
}

impl Bullet {
    fn turn_toward(&mut self, dx: f32, dy: f32) {
        let mut turn = dy.atan2(dx) - self.heading;
        while turn > PI {
            turn -= TAU;
        }
        while turn < -PI {
            turn += TAU;
        }
        self.heading += turn.clamp(-1.5f32.to_radians(), 1.5f32.to_radians());
    }
}

/// Only `x += vx` and `y += vy`, over columns.
pub struct Limit([Vec<f32>; 4]);

/// The numbers in a line of the cache. Each column starts on one, as the engine's do, so that no vector straddles two.
const LINE: usize = 16;

impl Limit {
    pub fn new(count: usize) -> Self {
        Self([1.0, 1.0, 0.00001, 0.00001].map(|value| vec![value; count + LINE]))
    }

    /// With the widest vectors that the engine would choose. Its own choice is private, and this builds without `probes`.
    pub fn step(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512vbmi2") {
            #[target_feature(enable = "avx512vbmi2")]
            fn widest(limit: &mut Limit) {
                limit.add();
            }
            // SAFETY: the processor has just been found to have these instructions.
            #[allow(unsafe_code)]
            return unsafe { widest(self) };
        }
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            #[target_feature(enable = "avx2")]
            fn widened(limit: &mut Limit) {
                limit.add();
            }
            // SAFETY: the processor has just been found to have these instructions.
            #[allow(unsafe_code)]
            return unsafe { widened(self) };
        }
        self.add();
    }

    #[inline(always)]
    fn add(&mut self) {
        let [x, y, vx, vy] = self.0.each_mut().map(|column| {
            let (start, count) = (column.as_ptr().align_offset(LINE * size_of::<f32>()), column.len() - LINE);
            &mut column[start..][..count]
        });
        for (((x, y), vx), vy) in x.iter_mut().zip(y).zip(vx).zip(vy) {
            *x += *vx;
            *y += *vy;
        }
    }
}
