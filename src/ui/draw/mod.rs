//! Everything that shows in the window: the field, the HUD, effects, and the kit that screens are built from.
//!
//! It only reads the simulation. All of it becomes one list of sprites, which `gpu` draws.

mod banners;
mod boss_words;
mod canvas;
mod cut_ins;
mod depth;
mod dialogue;
mod effects;
mod field;
mod governor;
mod gpu;
mod hud;
mod layout;
mod overlays;
mod pacing;
mod particles;
pub mod pictures;
#[cfg(feature = "probes")]
pub mod probe;
#[cfg(test)]
mod proof;
mod scenery;
#[cfg(all(any(test, feature = "probes"), not(target_arch = "wasm32")))]
#[cfg_attr(not(feature = "probes"), allow(dead_code))]
pub mod screening;
mod sprays;
#[cfg(test)]
mod tests;
mod text;
pub mod theme;
mod vista;
pub mod widgets;

pub use canvas::{Canvas, Visuals};
pub use effects::Effects;
pub use field::{draw_field, draw_wordless_field};
pub use hud::{Hud, draw_game};
pub use layout::{Layout, fit_field, tight_unit, to_field, to_screen, unit};
pub use overlays::{Stats, draw_stats};
pub use text::{Align, Size};
pub use widgets::{Row, Value, row_value_rect};
