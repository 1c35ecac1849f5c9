//! Squall: a bullet-hell shooter, and a place to write bullet patterns.
//!
//! Most people want the `squall` binary. The library lets a program compile patterns with [`Content`] and play
//! them with [`Sim`].

// The shared layers serve both the window and the command line, so only a build with both can tell what is unused.
#![cfg_attr(any(not(feature = "gui"), target_arch = "wasm32"), allow(dead_code, unused_imports))]

#[cfg(feature = "gui")]
mod app;
mod art;
mod assets;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod content;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod endless;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod language;
#[cfg(test)]
mod manual;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod math;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod pilot;
#[cfg(feature = "gui")]
mod platform;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod playtest;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod replay;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod run;
#[cfg(feature = "gui")]
mod screens;
#[deny(clippy::disallowed_methods, clippy::disallowed_types)]
mod sim;
mod sound;
mod storage;
mod translation;
#[cfg(feature = "gui")]
mod ui;
#[cfg(feature = "gui")]
mod workshop;

#[cfg(all(target_arch = "wasm32", feature = "gui"))]
pub use app::main;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
pub use content::{Content, Diagnostics, Difficulty};
pub use sim::public as view;
pub use sim::{Ghost, Input, Setup, Sim, Summary};

/// What the benchmarks reach inside for. It is no part of the API, and may change in any release.
#[cfg(feature = "probes")]
#[doc(hidden)]
pub mod probes {
    pub use crate::content::Tree;
    pub use crate::endless::{Library, Maker, Order};
    pub use crate::language::{Position, Service};
    pub use crate::pilot::{Orders, Survey, Verdict};
    pub use crate::playtest::{Playtest, Skill};
    pub use crate::replay::Replay;
    pub use crate::run::Run;
    pub use crate::ui::draw::probe::{BulletDrawing, CampaignDrawing};
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::ui::draw::screening::{Flight, Screening};

    /// Does all that comes between naming a game and seeing its first stage, and gives the pixels.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open_game(path: &std::path::Path) -> Vec<[u8; 4]> {
        let content = crate::storage::authored::load(path).expect("a game that compiles");
        assert_eq!(crate::assets::check(&content), []);
        let mut sim = crate::Sim::new(&content, &crate::Setup::default());
        sim.step(crate::Input::default());
        crate::art::Camera::new(2.0, false).shoot(&crate::art::FieldView::of(&sim), None).pixels
    }

    /// Holds a run to the 128-bit vectors that a browser has.
    pub fn narrow(setup: &mut crate::Setup) {
        setup.vectors = crate::math::Vectors::Baseline;
    }

    /// Holds a run to AVX2.
    pub fn wide(setup: &mut crate::Setup) {
        setup.vectors = crate::math::Vectors::Wide;
    }

    /// Has a run use no vectors at all.
    pub fn scalar(setup: &mut crate::Setup) {
        setup.vectors = crate::math::Vectors::None;
    }
}
