//! The whole game, played through its screens with no window.

mod campaign;
mod menus;
pub mod player;
mod practice;
mod replays;
mod soak;
