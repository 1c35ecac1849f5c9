//! The rules. A run depends on its content, its set-up and its inputs alone, and is bit-identical everywhere.

mod actors;
mod bullets;
mod conditions;
mod event;
mod groups;
mod hits;
mod motion;
mod script;
mod senses;
mod setup;
mod ship;
mod stage;
mod state;
#[cfg(test)]
mod tests;
mod things;
mod tick;
mod view;
mod watchdog;

pub use bullets::Batch;
pub use conditions::{Push, is_threat};
pub use event::{Cancelled, Event};
pub use hits::{Bystanders, Danger};
pub use setup::{Ghost, Input, MAX_CAPACITY, Setup, Stock};
pub use ship::{
    HIT_RADIUS, ItemKind, MAX_POWER, MAX_PRESSURE, PLAYER_START, POWER_PER_LEVEL, Player, PlayerState, Tally,
    keep_on_field,
};
pub use stage::{Clock, Scene, Status};
pub use view::{ActorView, BossView, BulletView, Culprit, Form, Hazard, Intent, Summary, public};

use crate::content::Content;
use state::State;

pub const TICKS_PER_SECOND: u32 = 60;

/// One run of a pattern, a stage or the campaign.
///
/// A clone carries on exactly as the original would. `clone_from` costs what the live bullets do, whatever the
/// pool could hold.
///
/// ```
/// use squall::{Content, Input, Setup, Sim};
///
/// let content = Content::parse("ring.ron", "Pattern(script: [Fire(shape: [Ring(n: 12)])])")?;
/// let mut sim = Sim::new(&content, &Setup::default());
/// sim.step(Input::default());
/// assert_eq!(sim.summary().live, 12);
/// # Ok::<(), squall::Diagnostics>(())
/// ```
pub struct Sim {
    content: Content,
    /// Calls of `step`. The state's own tick stands still after a game over.
    steps: u32,
    state: State,
}

impl Sim {
    /// Starts a run. Whatever in the set-up is out of range is taken as the nearest that is not.
    pub fn new(content: &Content, setup: &Setup) -> Self {
        let program = content.program();
        let mut state = State::new(program, setup.within(program));
        state.reserve();
        state.begin(program);
        Self { content: content.clone(), steps: 0, state }
    }

    /// Advances by one tick, a sixtieth of a second.
    pub fn step(&mut self, input: Input) {
        self.steps += 1;
        self.state.step(self.content.program(), input, None);
    }

    /// Goes on with what [`Content::followed_by`] made of its content. The new stages must have no vars, and ask about no tag.
    pub(crate) fn lengthen(&mut self, longer: &Content) {
        self.content.clone_from(longer);
    }

    /// How many more ticks a stage's results show for, while they do.
    pub(crate) fn results_left(&self) -> Option<u32> {
        let State { flow, tick, .. } = &self.state;
        (flow.status == Status::StageClear).then(|| flow.results_end.saturating_sub(*tick))
    }

    pub(crate) fn levels_cleared(&self) -> usize {
        let is_through =
            matches!(self.status(), Status::StageClear | Status::Finished) && self.tally().clock != Some(0);
        self.level() + usize::from(is_through)
    }
}

impl Clone for Sim {
    fn clone(&self) -> Self {
        let mut state = State::new(self.content.program(), self.state.setup.clone());
        state.copy_from(&self.state);
        Self { content: self.content.clone(), steps: self.steps, state }
    }

    fn clone_from(&mut self, source: &Self) {
        self.content.clone_from(&source.content);
        self.steps = source.steps;
        self.state.copy_from(&source.state);
    }
}
