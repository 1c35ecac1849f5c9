//! How a change spreads over its time.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)] // As wide as a float, so that a column of them vectorises.
pub enum Ease {
    #[default]
    Linear,
    In,
    Out,
    InOut,
}

impl Ease {
    /// The share of the change that is done when `time`, from 0 to 1, of its length has passed.
    #[inline(always)]
    pub fn at(self, time: f32) -> f32 {
        // Choices between finished values, where a `match` would branch.
        let share = if self == Self::In { time * time } else { time };
        let share = if self == Self::Out { time * (2.0 - time) } else { share };
        if self == Self::InOut { time * time * (3.0 - 2.0 * time) } else { share }
    }
}
