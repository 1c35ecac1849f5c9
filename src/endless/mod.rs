//! Generated bosses, and the runs that are made of them: Endless and the daily storm. docs/endless.md has the method.
//!
//! A boss is the text of an ordinary `Stage`. A run's content grows by one as each is reached, so its replay is an
//! ordinary replay too, and owes nothing to the generator. All the work comes in short slices, and none of it depends
//! on a clock.

mod challenge;
mod day;
mod design;
mod examination;
mod library;
mod maker;
mod storm;
mod supply;
#[cfg(test)]
mod tests;
mod trial;
mod writing;

pub use challenge::Challenge;
pub use day::Day;
pub use examination::{Examination, Finding};
pub use library::{Library, check_table};
pub use maker::{Maker, Order};
pub use storm::Storm;
pub use supply::Supply;
