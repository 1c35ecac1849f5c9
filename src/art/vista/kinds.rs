//! The kinds of layer in a vista, and the fields of each and of a view. docs/scenery.md says what they mean.

use super::dials::Dial;
use crate::art::Tint;

/// What a kind's shader is run over.
#[derive(Clone, Copy, PartialEq)]
pub enum Mesh {
    /// So many columns and rows, drawn from the first row on and from the sides inward.
    Grid(u16, u16),
    /// So many separate squares for each of the things that its `count` asks for.
    Squares(u16),
}

pub struct Kind {
    pub name: &'static str,
    /// The name of its field of text.
    pub text: Option<&'static str>,
    pub mesh: Mesh,
    /// The first is `strength`, and for squares the second is `count`.
    pub dials: &'static [Dial],
}

impl Kind {
    /// Whether it repeats over the whole picture, and so may be smoke in place of its `art`.
    pub fn is_pattern(&self) -> bool {
        matches!(self.name, "Whirl" | "Drift")
    }

    /// Whether it is a body of cloud, which each pixel's ray walks into.
    pub fn is_vapour(&self) -> bool {
        matches!(self.name, "Cloudbank" | "Funnel")
    }
}

pub const MOST_SQUARES: usize = 4000;

const SHARE: [f32; 2] = [0.0, 1.0];
const AMOUNT: [f32; 2] = [0.0, 8.0];
const LENGTH: [f32; 2] = [1.0, 20_000.0];
const PLACE: [f32; 2] = [-20_000.0, 20_000.0];
const RATE: [f32; 2] = [-100.0, 100.0];
const ANGLE: [f32; 2] = [-180.0, 180.0];
const TICKS: [f32; 2] = [0.0, 100_000.0];

const CLEAR: Tint = Tint([0; 4]);
const STRENGTH: Dial = Dial::number("strength", 1.0, SHARE);
const TINT: Dial = Dial::color("tint", Tint::WHITE);
const REACH: Dial = Dial::number("reach", 1400.0, LENGTH).fixed();

const fn count(default: f32, most: f32) -> Dial {
    Dial::number("count", default, [1.0, most]).fixed()
}

/// The places in [`VIEW`] of the dials that the camera reads.
pub mod view {
    pub const AFTER: usize = 0;
    pub const TICKS: usize = 1;
    pub const SPEED: usize = 2;
    pub const ALTITUDE: usize = 3;
    pub const SIDE: usize = 4;
    pub const PITCH: usize = 5;
    pub const YAW: usize = 6;
    pub const BANK: usize = 7;
    pub const LENS: usize = 8;
    pub const SWAY: usize = 9;
    pub const WEAVE: usize = 10;
    pub const SUN: usize = 11;
    pub const LIGHTNING: usize = 12;
    pub const STRIKES: usize = 13;
    pub const HAZE: usize = 14;
    pub const FOG: usize = 16;
}

pub static VIEW: Kind = Kind {
    name: "View",
    text: Some("cue"),
    mesh: Mesh::Grid(0, 0),
    dials: &[
        Dial::number("after", 0.0, TICKS),
        Dial::number("ticks", 300.0, [30.0, TICKS[1]]),
        Dial::number("speed", 1.5, [0.0, 30.0]),
        Dial::number("altitude", 200.0, LENGTH),
        Dial::number("side", 0.0, PLACE),
        Dial::number("pitch", 35.0, [-30.0, 90.0]),
        Dial::number("yaw", 0.0, [-45.0, 45.0]),
        Dial::number("bank", 0.0, [-45.0, 45.0]),
        Dial::number("lens", 60.0, [20.0, 100.0]),
        Dial::number("sway", 1.5, [0.0, 15.0]),
        Dial::number("weave", 0.0, SHARE),
        Dial::numbers("sun", [-25.0, 25.0], ANGLE),
        Dial::number("lightning", 0.0, SHARE),
        Dial::numbers("strikes", [700.0, 100.0], PLACE),
        Dial::number("haze", 0.0, SHARE),
        Dial::color("sky", Tint::hex(0x30405c)),
        Dial::color("fog", Tint::hex(0x8090a8)),
        Dial::number("visibility", 900.0, [1.0, 1e6]),
        Dial::numbers("mist", [0.0, 0.0], [0.0, 20_000.0]),
        Dial::color("sunlight", Tint::hex(0xc0b8a8)),
        Dial::number("glare", 0.5, AMOUNT),
        Dial::color("shade", Tint::hex(0x506078)),
        Dial::color("flash", Tint::hex(0xb8b0ff)),
        Dial::number("rays", 0.0, SHARE),
        Dial::number("ceiling", 0.57, [0.1, 1.0]),
    ],
};

/// The places in `Land`'s dials of those that other layers and the camera read.
pub const LAND_HEIGHT: usize = 1;
pub const LAND_BASE: usize = 2;
pub const LAND_REACH: usize = 3;
pub const LAND_WIDTH: usize = 4;

const GROUND: [Dial; 11] = [
    STRENGTH,
    Dial::number("height", 200.0, LENGTH),
    Dial::number("base", 0.0, PLACE),
    REACH,
    Dial::number("width", 1800.0, LENGTH).fixed(),
    Dial::number("grain", 120.0, LENGTH).fixed(),
    Dial::number("bumps", 1.0, AMOUNT),
    Dial::color("cliffs", CLEAR),
    Dial::number("strata", 0.0, AMOUNT),
    Dial::number("shore", 0.0, [0.0, 1000.0]),
    TINT,
];

/// The places in `Whirl`'s and `Drift`'s dials of those that say whether it hides what is beneath.
pub const PATTERN_UNDER: usize = 9;
pub const PATTERN_RING: usize = 11;

const PATTERN: [Dial; 12] = [
    STRENGTH,
    Dial::number("repeat", 8.0, [1.0, 64.0]).fixed(),
    Dial::number("stretch", 1.0, [0.05, 100.0]).fixed(),
    Dial::number("twist", 0.0, [-64.0, 64.0]).fixed(),
    Dial::number("flow", 0.3, [-2.0, 2.0]).fixed(),
    Dial::number("spin", 0.0, [-1.0, 1.0]).fixed(),
    Dial::number("ripple", 0.0, AMOUNT),
    Dial::color("inner", Tint::WHITE),
    Dial::color("outer", Tint::WHITE),
    Dial::color("under", CLEAR),
    Dial::number("light", 0.0, SHARE),
    Dial::numbers("ring", [0.0, 900.0], [0.0, 900.0]),
];

/// In the order of the programs that draw them.
pub static KINDS: [Kind; 17] = [
    Kind {
        name: "Sky",
        text: None,
        mesh: Mesh::Grid(16, 32),
        dials: &[
            STRENGTH,
            Dial::number("cover", 0.5, SHARE),
            Dial::color("lit", Tint::hex(0x9098a8)),
            Dial::color("dark", Tint::hex(0x384050)),
            Dial::number("disc", 0.0, [0.0, 20.0]),
        ],
    },
    Kind {
        name: "Stars",
        text: None,
        mesh: Mesh::Squares(1),
        dials: &[STRENGTH, count(600.0, MOST_SQUARES as f32), TINT],
    },
    Kind {
        name: "Planet",
        text: None,
        mesh: Mesh::Grid(2, 2),
        dials: &[
            STRENGTH,
            Dial::number("radius", 3000.0, LENGTH).fixed(),
            Dial::color("ocean", Tint::hex(0x143868)),
            Dial::color("land", Tint::hex(0x3c5040)),
            Dial::color("cities", CLEAR),
            Dial::color("rim", Tint::hex(0x58a8f0)),
            Dial::number("cover", 0.5, SHARE),
            Dial::numbers("storm", [0.0, 0.0, 0.0], PLACE),
        ],
    },
    Kind {
        name: "Sea",
        text: None,
        mesh: Mesh::Grid(48, 112),
        dials: &[
            STRENGTH,
            Dial::number("swell", 6.0, [0.0, 100.0]),
            Dial::number("length", 160.0, LENGTH).fixed(),
            Dial::number("chop", 1.0, AMOUNT),
            Dial::number("foam", 0.3, SHARE),
            Dial::number("rain", 0.0, SHARE),
            Dial::color("deep", Tint::hex(0x102838)),
            Dial::color("crest", Tint::hex(0x286068)),
        ],
    },
    Kind { name: "Land", text: Some("relief"), mesh: Mesh::Grid(104, 176), dials: &GROUND },
    Kind { name: "Cloudbank", text: Some("relief"), mesh: Mesh::Grid(24, 32), dials: &GROUND },
    Kind {
        name: "Funnel",
        text: Some("relief"),
        mesh: Mesh::Grid(24, 32),
        dials: &[
            STRENGTH,
            Dial::number("height", 200.0, LENGTH),
            Dial::numbers("at", [0.0, 600.0], PLACE),
            Dial::numbers("radii", [200.0, 1200.0], LENGTH),
            Dial::number("top", 800.0, LENGTH),
            Dial::number("grain", 120.0, LENGTH).fixed(),
            Dial::number("bumps", 1.0, AMOUNT),
            Dial::number("spin", 0.05, [-1.0, 1.0]).fixed(),
            Dial::number("twist", 0.3, [-8.0, 8.0]).fixed(),
            TINT,
        ],
    },
    Kind {
        name: "Standing",
        text: Some("art"),
        mesh: Mesh::Squares(1),
        dials: &[
            STRENGTH,
            count(100.0, MOST_SQUARES as f32),
            REACH,
            Dial::numbers("across", [0.0, 400.0], [0.0, 20_000.0]).fixed(),
            Dial::numbers("size", [20.0, 30.0], [1.0, 400.0]),
            Dial::numbers("on", [0.0, 1000.0], PLACE),
            Dial::number("light", 0.0, SHARE),
            TINT,
        ],
    },
    Kind {
        name: "Towers",
        text: None,
        mesh: Mesh::Squares(40),
        dials: &[
            STRENGTH,
            count(30.0, 100.0),
            REACH,
            Dial::numbers("across", [100.0, 400.0], [0.0, 20_000.0]).fixed(),
            Dial::numbers("heights", [60.0, 140.0], [0.0, 2000.0]),
            Dial::numbers("radii", [12.0, 24.0], [1.0, 2000.0]),
            Dial::number("sides", 8.0, [3.0, 8.0]).fixed(),
            Dial::number("taper", 0.3, SHARE),
            Dial::number("rough", 0.5, SHARE),
            Dial::number("masonry", 0.0, SHARE),
            Dial::numbers("on", [-1000.0, 1000.0], PLACE),
            Dial::color("stone", Tint::hex(0x807870)),
            Dial::color("cap", CLEAR),
        ],
    },
    Kind {
        name: "Landmark",
        text: Some("art"),
        mesh: Mesh::Grid(2, 2),
        dials: &[
            STRENGTH,
            Dial::numbers("at", [0.0, 100.0, 1000.0], PLACE),
            Dial::number("size", 200.0, LENGTH),
            Dial::number("light", 0.0, SHARE),
            Dial::number("glow", 0.0, SHARE),
            Dial::number("sweep", 0.0, [-3.0, 3.0]).fixed(),
            TINT,
        ],
    },
    Kind {
        name: "Clouds",
        text: None,
        mesh: Mesh::Squares(1),
        dials: &[
            STRENGTH,
            count(30.0, 200.0),
            REACH,
            Dial::numbers("across", [0.0, 600.0], [0.0, 20_000.0]),
            Dial::numbers("heights", [50.0, 150.0], PLACE),
            Dial::numbers("size", [150.0, 300.0], [1.0, 2000.0]),
            Dial::number("soft", 0.5, SHARE),
            Dial::number("wind", 0.0, RATE).fixed(),
            TINT,
        ],
    },
    Kind {
        name: "Aurora",
        text: None,
        mesh: Mesh::Grid(2, 240),
        dials: &[
            STRENGTH,
            Dial::numbers("from", [-200.0, 100.0, 200.0], PLACE),
            Dial::numbers("to", [300.0, -100.0, 2000.0], PLACE),
            Dial::number("height", 300.0, LENGTH),
            Dial::number("folds", 120.0, [0.0, 2000.0]),
            Dial::color("foot", Tint::hex(0x40f0a0)),
            Dial::color("head", Tint::hex(0x9040d0)),
        ],
    },
    Kind {
        name: "Bolt",
        text: None,
        mesh: Mesh::Squares(1),
        dials: &[STRENGTH, count(144.0, 240.0), Dial::number("height", 400.0, LENGTH)],
    },
    Kind {
        name: "Weather",
        text: None,
        mesh: Mesh::Squares(1),
        dials: &[
            STRENGTH,
            count(500.0, MOST_SQUARES as f32),
            Dial::numbers("wind", [0.0, -4.0, 0.0], RATE).fixed(),
            Dial::number("size", 0.3, [0.01, 4.0]),
            Dial::number("streak", 3.0, [0.0, 60.0]),
            Dial::number("whirl", 0.0, [0.0, 200.0]),
            TINT,
        ],
    },
    Kind { name: "Whirl", text: Some("art"), mesh: Mesh::Grid(96, 32), dials: &PATTERN },
    Kind { name: "Drift", text: Some("art"), mesh: Mesh::Grid(24, 32), dials: &PATTERN },
    Kind {
        name: "Halo",
        text: Some("art"),
        mesh: Mesh::Squares(4),
        dials: &[
            STRENGTH,
            count(24.0, 128.0),
            Dial::number("radius", 90.0, [1.0, 600.0]),
            Dial::number("stretch", 1.0, [0.05, 100.0]),
            Dial::number("spin", 0.1, [-1.0, 1.0]).fixed(),
            Dial::number("light", 1.0, SHARE),
            TINT,
        ],
    },
];

/// Puts a finished picture on the screen. No file names it.
pub static LENS: Kind = Kind { name: "Lens", text: None, mesh: Mesh::Grid(48, 56), dials: &[] };
