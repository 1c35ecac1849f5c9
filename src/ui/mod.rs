//! The kit that every screen is built from: drawing, input, menus, and what a screen is.

pub mod context;
pub mod dialog;
pub mod draw;
pub mod geometry;
pub mod hints;
pub mod input;
pub mod languages;
pub mod loadout;
pub mod menu;
pub mod navigation;
pub mod open_game;
pub mod page;
pub mod screen;
pub mod shown_run;
pub mod storm_books;
pub mod toasts;
pub mod wording;
