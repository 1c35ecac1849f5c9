//! The languages that the machine's owner reads, and its fonts for the letters that ours lacks.
//!
//! Such a font is megabytes, but whoever reads its script has one.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{languages, spare_font};
#[cfg(target_arch = "wasm32")]
pub use web::{languages, spare_font};
