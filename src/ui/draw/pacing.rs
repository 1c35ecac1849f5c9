//! How much of a frame may go to baking art ahead. All times are in seconds.

use std::ops::Range;

const USUAL: f64 = 0.002;
/// For a look that is being waited for: more, and a share of what a slow frame takes anyway.
const HURRIED: Range<f64> = 0.005..0.1;
/// How far each frame moves what counts as usual work.
const ADAPTING: f64 = 0.1;

#[derive(Default)]
pub struct Pacing {
    /// When the last frame's baking ended.
    last_ended: Option<f64>,
    usual_work: f64,
}

impl Pacing {
    /// For a frame whose own work took up `work`. What that took beyond the usual comes off, so a heavy frame is made no
    /// heavier, and a machine that is always slow still bakes.
    pub fn allowance(&mut self, work: Range<f64>, is_hurried: bool) -> f64 {
        let beyond = work.end - work.start - self.usual_work;
        self.usual_work += ADAPTING * beyond;
        // The first frame is not kept waiting.
        let Some(last) = self.last_ended else { return 0.0 };
        let whole = if is_hurried { ((work.end - last) / 3.0).clamp(HURRIED.start, HURRIED.end) } else { USUAL };
        (whole - beyond.max(0.0)).max(0.0)
    }

    pub fn end_frame(&mut self, now: f64) {
        self.last_ended = Some(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The allowance of each frame, in whole milliseconds, from its own work. The driver takes 9 more.
    fn allowances(works: &[f64], is_hurried: bool) -> Vec<f64> {
        let (mut pacing, mut now) = (Pacing::default(), 0.0);
        let frame = |work: &f64| {
            let began = now + 0.009;
            now = began + work / 1000.0;
            let allowance = pacing.allowance(began..now, is_hurried);
            pacing.end_frame(now);
            (allowance * 1000.0).round()
        };
        works.iter().map(frame).collect()
    }

    #[test]
    fn neither_the_first_frame_nor_a_heavy_one_bakes() {
        let works = [0.3, 0.3, 15.0, 0.3];
        assert_eq!(allowances(&works, false), [0.0, 2.0, 0.0, 2.0]);
        assert_eq!(allowances(&works, true), [0.0, 5.0, 0.0, 5.0]);
    }

    #[test]
    fn a_machine_that_is_always_slow_bakes_all_the_same() {
        assert_eq!(allowances(&[30.0; 60], false).last(), Some(&2.0));
        assert_eq!(allowances(&[30.0; 60], true).last(), Some(&13.0));
    }
}
