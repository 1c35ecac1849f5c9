//! The whole game, played through its screens with no window.

mod campaign;
mod cards;
mod dialogue;
mod fidgeting;
mod first_release;
mod games;
mod languages;
mod menus;
mod modes;
pub mod player;
mod practice;
mod proofreading;
mod replays;
mod storms;
mod unfinished;
