//! The clock that a run may be flown against, in place of lives.

use serde::{Deserialize, Serialize};

/// In ticks. It runs only during a boss's attack, and the run is finished when it reaches 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub start: u32,
    /// What beating an attack adds, and what a death takes.
    pub win: u32,
    pub death: u32,
    /// For how long a stage's results show.
    pub rest: u16,
}
