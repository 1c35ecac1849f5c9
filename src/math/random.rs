//! SplitMix64 random streams. Their output is a rule of the game, so it lives here and not in a dependency.

const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Scrambles 64 bits, one to one.
#[inline]
pub fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random {
    draws: u64,
    /// Apart from `draws`, so that drawing a number more does not reshuffle the children.
    offspring: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { draws: mix(seed), offspring: mix(!seed) }
    }

    /// A stream that depends on the seed and the name alone.
    pub fn named(seed: u64, name: &str) -> Self {
        Self::new(name.bytes().fold(mix(seed), |hash, byte| mix(hash ^ u64::from(byte))))
    }

    /// A new stream for a child.
    pub fn split(&mut self) -> Self {
        self.offspring = self.offspring.wrapping_add(GOLDEN_STEP);
        Self::new(self.offspring)
    }

    pub fn bits(&mut self) -> u64 {
        self.draws = self.draws.wrapping_add(GOLDEN_STEP);
        mix(self.draws)
    }

    /// A number from `low` toward `high`, which is left out.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let share = (self.bits() >> 11) as f64 / (1u64 << 53) as f64;
        let value = low + (high - low) * share;
        if value == high { low } else { value }
    }

    /// A number from `-reach` to `reach`.
    pub fn within(&mut self, reach: f32) -> f32 {
        self.between(-1.0, 1.0) as f32 * reach
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        assert_eq!(Random::new(0).bits(), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn drawing_does_not_reshuffle_the_children() {
        let (mut quiet, mut busy) = (Random::new(7), Random::new(7));
        busy.bits();
        assert_eq!(quiet.split(), busy.split());
    }
}
