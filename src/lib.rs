//! Squall: a bullet-hell shooter, and a place to write bullet patterns.
//!
//! Most people want the `squall` binary. The library lets a program compile patterns with [`Content`] and play
//! them with [`Sim`].

#[cfg(feature = "gui")]
mod app;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod content;
mod math;
mod sim;
#[cfg(feature = "gui")]
mod sound;
mod storage;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
pub use content::{Content, Diagnostics, Difficulty};
pub use sim::{Ghost, Input, Setup, Sim, Summary};
