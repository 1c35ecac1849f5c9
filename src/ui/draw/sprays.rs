//! The particles that each kind of event throws.

use super::particles::{Kind, Spray};
use crate::art::Tint;

pub const fn light(rgb: u32) -> Tint {
    Tint::hex(rgb).light()
}

const fn spray(kind: Kind, count: u8, reach: f32, size: (f32, f32), life: f32, tint: Tint) -> Spray {
    Spray { kind, count, reach, size, life, tint }
}

/// Sized for something whose hit radius is `BLAST_RADIUS`.
pub const BLAST: &[Spray] = &[
    spray(Kind::Smoke, 4, 34.0, (0.7, 1.6), 60.0, Tint([18, 16, 24, 110])),
    spray(Kind::Glow, 1, 0.0, (2.0, 3.0), 26.0, Tint([200, 96, 30, 60])),
    spray(Kind::Fire, 11, 34.0, (0.45, 1.25), 52.0, Tint([250, 190, 80, 120])),
    spray(Kind::Fire, 4, 14.0, (0.5, 0.9), 44.0, Tint([255, 240, 190, 110])),
    spray(Kind::Glow, 1, 0.0, (1.2, 0.7), 24.0, light(0xfff0d0)),
    spray(Kind::Shock, 1, 0.0, (0.1, 1.1), 13.0, light(0x806040)),
    spray(Kind::Ray, 5, 4.0, (0.5, 1.2), 18.0, light(0xffc080)),
    spray(Kind::Streak, 10, 66.0, (0.9, 0.4), 30.0, light(0xffc070)),
    spray(Kind::Scrap, 4, 48.0, (0.7, 0.45), 40.0, Tint([130, 104, 92, 150])),
    spray(Kind::Flare, 1, 0.0, (1.6, 2.6), 12.0, light(0xffe8c0)),
];
pub const BLAST_RADIUS: f32 = 12.0;
pub const MUZZLE: &[Spray] = &[spray(Kind::Glow, 1, 0.0, (0.7, 0.3), 8.0, light(0x505868))];
pub const SHOT_HIT: &[Spray] = &[
    spray(Kind::Streak, 2, 26.0, (0.6, 0.25), 13.0, light(0xffc880)),
    spray(Kind::Flare, 1, 0.0, (0.8, 0.4), 7.0, Tint([230, 170, 100, 70])),
];
pub const GRAZE: &[Spray] = &[spray(Kind::Streak, 3, 34.0, (0.6, 0.2), 16.0, light(0xb0f0ff))];
pub const PICKUP: &[Spray] = &[spray(Kind::Hoop, 1, 0.0, (0.5, 1.3), 14.0, light(0x406880))];
pub const PRIZE: &[Spray] = &[
    spray(Kind::Shock, 1, 0.0, (0.1, 0.9), 30.0, light(0xc0a050)),
    spray(Kind::Glint, 10, 46.0, (0.9, 0.3), 36.0, light(0xffe090)),
];
pub const CHARGE: &[Spray] = &[
    spray(Kind::Streak, 26, -140.0, (1.6, 0.8), 44.0, light(0x90b0e0)),
    spray(Kind::Gust, 6, 1.0, (3.4, 0.6), 56.0, light(0x6080b0)),
    spray(Kind::Shock, 1, 0.0, (2.2, 0.1), 60.0, light(0x506890)),
];
pub const CUE: &[Spray] = &[spray(Kind::Shock, 1, 0.0, (0.2, 1.8), 34.0, light(0x486078))];
pub const HIT: &[Spray] = &[
    spray(Kind::Shock, 1, 0.0, (1.8, 0.1), 16.0, light(0xff4060)),
    spray(Kind::Glow, 1, 0.0, (1.8, 0.8), 14.0, light(0xff4060)),
];
pub const DEATH: &[Spray] = &[
    spray(Kind::Shock, 1, 0.0, (0.1, 5.0), 50.0, light(0xe04060)),
    spray(Kind::Ray, 12, 8.0, (0.8, 2.8), 34.0, light(0xff8090)),
];
pub const ARRIVAL: &[Spray] = &[spray(Kind::Shock, 1, 0.0, (1.6, 0.4), 30.0, light(0x60b0e0))];
/// Sized for a release that reaches `RELEASE_RADIUS`.
pub const RELEASE: &[Spray] = &[
    spray(Kind::Glow, 1, 0.0, (3.0, 5.5), 40.0, Tint([190, 130, 30, 60])),
    spray(Kind::Shock, 1, 0.0, (0.2, 1.65), 40.0, light(0xffd060)),
    spray(Kind::Seal, 1, 0.0, (0.3, 1.55), 54.0, light(0xffd060)),
    spray(Kind::Gust, 10, 1.0, (0.6, 2.6), 50.0, light(0xe0a840)),
    spray(Kind::Bolt, 9, 125.0, (0.8, 0.5), 30.0, light(0xffc850)),
    spray(Kind::Streak, 36, 130.0, (1.2, 0.5), 34.0, light(0xffe0a0)),
    spray(Kind::Flare, 1, 0.0, (3.0, 6.0), 20.0, light(0xffe8b0)),
];
pub const RELEASE_RADIUS: f32 = 100.0;
/// The end of a phase.
pub const BREAK: &[Spray] = &[
    spray(Kind::Shock, 1, 0.0, (0.3, 6.0), 50.0, light(0x80a8d0)),
    spray(Kind::Seal, 1, 0.0, (1.0, 3.0), 44.0, light(0x7090c0)),
    spray(Kind::Ray, 14, 14.0, (1.0, 4.0), 40.0, light(0x90a0b0)),
    spray(Kind::Glint, 16, 130.0, (1.3, 0.4), 50.0, light(0xffe0a0)),
];
/// A boss bursts.
pub const RUIN: &[Spray] = &[
    spray(Kind::Glow, 1, 0.0, (6.0, 13.0), 60.0, Tint([210, 100, 36, 70])),
    spray(Kind::Fire, 42, 175.0, (1.0, 3.0), 100.0, Tint([250, 180, 70, 120])),
    spray(Kind::Fire, 12, 64.0, (1.4, 2.6), 80.0, Tint([255, 240, 190, 110])),
    spray(Kind::Shock, 1, 0.0, (0.3, 8.0), 56.0, light(0xffc890)),
    spray(Kind::Gust, 12, 1.0, (1.0, 6.5), 80.0, light(0xc08040)),
    spray(Kind::Bolt, 6, 280.0, (1.6, 0.8), 30.0, light(0xffb070)),
    spray(Kind::Streak, 90, 360.0, (2.2, 0.6), 84.0, light(0xffd090)),
    spray(Kind::Flare, 1, 0.0, (9.0, 16.0), 34.0, light(0xffe8c0)),
];
