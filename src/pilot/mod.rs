//! The pilot: finds a way through with no hit and no bomb, and says how hard that was. docs/pilot.md has the method.
//!
//! It uses only the keys that a player has, and trusts only what it has flown in the real simulation. All its work
//! comes in short slices, so that a frame can afford some without a thread, and none of it depends on a clock.

mod attacks;
mod course;
mod crowd;
mod difficulty;
mod drift;
mod fairness;
mod forecast;
mod hazard_grid;
mod memory;
mod orders;
mod planner;
mod proof;
mod search;
mod spots;
mod steer;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;
mod waypoint;

pub use attacks::{ATTACKS_FOLDER, Attack, campaign_attacks};
pub use fairness::{Unwarned, unwarned_fire};
pub use memory::refusal;
pub use orders::{Goal, Orders, Verdict, slowest_ship};
pub use planner::Pilot;
pub use spots::{Fate, Findings, SpotFinder, Spots, fate_at};
pub use steer::{STEERS, Steer};
pub use survey::{Gap, Report, Survey};
pub use waypoint::worth;

/// The simulating that is done in one slice, in the units of `Sim::effort`.
pub const EFFORT_PER_SLICE: u64 = 200_000;
