//! When a stage passed its checkpoints and met its bosses. No rule reads this: it lets the scenery follow the stage,
//! and still be a function of the present state.

use super::{Fight, Flow};
use crate::content::program::{Op, Program};
use crate::math::Vec2;
use crate::sim::Sim;

/// A stage's checkpoints and bosses past this many are no cues.
const MOST_CUES: usize = 24;

#[derive(Clone, Copy, Default)]
pub struct Cues {
    /// The op and the tick of each.
    passed: [(u32, u32); MOST_CUES],
    count: usize,
    /// The attack that ended last, the tick on which it did, and where its boss was.
    pub(super) last_attack: Option<(Fight, u32, Vec2)>,
}

/// A boss's present attack, or else the one that ended last.
#[derive(Clone, Copy, Debug)]
pub struct LatestAttack<'a> {
    pub boss: &'a str,
    /// An unnamed volley has none.
    pub id: Option<&'a str>,
    /// Ticks since it began.
    pub age: u32,
    /// Ticks since it ended, and where.
    pub end: Option<(u32, Vec2)>,
}

impl Flow {
    pub fn note_cue(&mut self, op: u32, tick: u32) {
        if let Some(place) = self.cues.passed.get_mut(self.cues.count) {
            *place = (op, tick);
            self.cues.count += 1;
        }
    }

    fn cue_name<'p>(&self, program: &'p Program, op: u32) -> &'p str {
        match program.ops[op as usize] {
            Op::Boss(boss) => &program.bosses[boss].name,
            _ => program.levels[self.level].marks.iter().find(|mark| mark.op == op).map_or("", |mark| &mark.id),
        }
    }
}

impl Sim {
    /// The cues so far, each with the level's age at it: checkpoints by id, bosses by name, and then `clear`.
    pub(crate) fn cues(&self) -> impl Iterator<Item = (&str, u32)> {
        let (flow, program) = (&self.state.flow, self.content().program());
        let results = self.setup().clock.map_or(program.rules.survival.ticks_between_stages, |clock| clock.rest);
        let clear = (flow.results_end > 0).then(|| ("clear", flow.results_end - u32::from(results)));
        let passed = flow.cues.passed[..flow.cues.count].iter().map(|&(op, tick)| (flow.cue_name(program, op), tick));
        passed.chain(clear).map(|(name, tick)| (name, tick - flow.began))
    }

    pub(crate) fn latest_attack(&self) -> Option<LatestAttack<'_>> {
        let (flow, tick) = (&self.state.flow, self.state.tick);
        let (fight, end) = match flow.fight.filter(|fight| fight.attack.is_some()) {
            Some(fight) => (fight, None),
            None => flow.cues.last_attack.map(|(fight, ended, at)| (fight, Some((tick - ended, at))))?,
        };
        let boss = &self.content().program().bosses[fight.boss];
        let id = Some(&boss.phases[fight.phase]).filter(|phase| phase.is_named).map(|phase| phase.id.as_str());
        Some(LatestAttack { boss: &boss.name, id, age: tick - fight.began, end })
    }
}

#[cfg(test)]
mod tests {
    use crate::content::Content;
    use crate::sim::{Clock, Input, Setup, Sim, Status};

    #[test]
    fn the_clear_is_cued_on_its_own_tick_with_a_clock_or_without() {
        let content = Content::parse("s.ron", "Stage(script: [Wait(500)])").unwrap();
        for clock in [None, Some(Clock { start: 5400, win: 0, death: 0, rest: 100 })] {
            let mut sim = Sim::new(&content, &Setup { clock, ..Setup::default() });
            while sim.status() == Status::Playing {
                sim.step(Input::default());
            }
            assert_eq!(sim.cues().last(), Some(("clear", sim.level_age())));
        }
    }
}
