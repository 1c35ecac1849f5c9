//! Keeps a storm one boss ahead of its player.

use super::library::Library;
use super::maker::Maker;
use super::storm::Storm;
use crate::content::Content;

pub struct Supply {
    storm: Storm,
    library: Library,
    /// With the number of bosses that come before its own. There is none after the last.
    maker: Option<(usize, Maker)>,
}

impl Supply {
    pub fn new(storm: Storm, library: Library) -> Self {
        Self { storm, library, maker: None }
    }

    pub fn storm(&self) -> Storm {
        self.storm
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Whether any boss follows so many others.
    pub fn has_one_after(&self, earlier: usize) -> bool {
        self.storm.order(earlier, &self.library).is_some()
    }

    /// Works for a slice on the boss that follows so many others. Gives it once it is made, or why it cannot be.
    pub fn think(&mut self, earlier: usize) -> Option<&Result<String, String>> {
        if self.maker.as_ref().is_none_or(|(after, _)| *after != earlier) {
            self.maker =
                self.storm.order(earlier, &self.library).map(|order| (earlier, Maker::new(&self.library, order)));
        }
        let (_, maker) = self.maker.as_mut()?;
        maker.think();
        maker.outcome()
    }

    /// Of the boss in hand, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.maker.as_ref().map_or(0.0, |(_, maker)| maker.share())
    }

    /// A run's content with one more boss, or with its first.
    pub fn add(content: Option<&Content>, boss: &str) -> Result<Content, String> {
        let key = format!("boss-{}.ron", content.map_or(0, |content| content.levels().len()) + 1);
        let longer = content.map_or_else(|| Content::parse(&key, boss), |content| content.followed_by(&key, boss));
        longer.map_err(|faults| faults.to_string())
    }
}
