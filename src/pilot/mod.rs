//! The pilot: finds a way through with no hit and no bomb, and says how hard that was. docs/pilot.md has the method.
//!
//! It uses only the keys that a player has, and trusts only what it has flown in the real simulation. All its work
//! comes in short slices, so that a frame can afford some without a thread, and none of it depends on a clock.

mod attacks;
mod crowd;
mod difficulty;
mod flight;
mod lure;
mod orders;
mod outlook;
mod proof;
mod search;
mod spots;
mod steer;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;
mod timeline;

pub use attacks::{ATTACKS_FOLDER, campaign_attacks};
pub use flight::Pilot;
pub use orders::{Orders, Verdict, slowest_ship};
pub use survey::{Gap, Report, Spots, Survey};

/// The simulating that is done in one slice, in the units of `Sim::effort`.
const EFFORT_PER_SLICE: u64 = 200_000;
