//! Squall: a bullet-hell shooter, and a place to write bullet patterns.

#[cfg(feature = "gui")]
mod app;
#[cfg(feature = "gui")]
mod sound;
#[cfg(feature = "gui")]
mod storage;
