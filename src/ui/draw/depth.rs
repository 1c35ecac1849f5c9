//! What a canvas knows of vistas: the quality to draw at, whether their shaders are ready, and those of this frame.

use super::governor::Governor;
use super::vista::{Placed, programs};
use crate::art::vista::Kind;
use crate::storage::profile::Quality;
use crate::translation::tr;

pub(super) struct Depth {
    pub governor: Governor,
    /// Of this frame.
    pub quality: Quality,
    pub placed: Vec<Placed>,
    /// Whether this frame has scenery of any kind.
    pub has_scenery: bool,
    pub shaders: Shaders,
    /// Gives the text of a kind's shader.
    pub source: fn(&Kind) -> &'static str,
}

#[derive(PartialEq)]
pub(super) enum Shaders {
    Compiling,
    Ready,
    /// With what is still to be said of it.
    Failed(Option<String>),
}

impl Default for Depth {
    fn default() -> Self {
        let (governor, quality, shaders) = (Governor::new(None), Quality::Low, Shaders::Compiling);
        Self { governor, quality, placed: Vec::new(), has_scenery: false, shaders, source: programs::source }
    }
}

impl Depth {
    /// Starts a frame at a quality, or at the governor's, after one that took some seconds.
    pub fn begin(&mut self, chosen: Option<Quality>, seconds: f64) {
        if std::mem::take(&mut self.has_scenery) && chosen.is_none() && self.shaders == Shaders::Ready {
            self.governor.observe(seconds);
        }
        let has_failed = matches!(self.shaders, Shaders::Failed(_));
        self.quality = if has_failed { Quality::Low } else { chosen.unwrap_or(self.governor.quality()) };
        self.placed.clear();
    }

    pub fn fail(&mut self, cause: &str) {
        let cause = cause.lines().take(2).collect::<Vec<_>>().join(" ");
        let news = tr!("The scenery is at its lowest quality, since a shader did not compile. {cause}", cause);
        self.shaders = Shaders::Failed(Some(news));
    }
}
