//! The whole game, played through its screens with no window.

mod campaign;
mod fidgeting;
mod menus;
pub mod player;
mod practice;
mod replays;
