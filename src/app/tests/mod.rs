//! The whole game, played through its screens with no window.

mod campaign;
mod cards;
mod dialogue;
mod fidgeting;
mod first_release;
mod games;
mod menus;
mod modes;
pub mod player;
mod practice;
mod replays;
mod storms;
mod unfinished;
