//! Attacks as `squall audit` flies them: each as it is met in its stage, or a pattern alone, with its health falling.

use super::orders::{Orders, slowest_ship};
use crate::content::program::Op;
use crate::content::{Content, Difficulty, Level, MarkKind, Span, builtin};
use crate::sim::{Input, Setup, Sim, Status};

/// Beside each stage's file, with one pattern to a file.
pub const ATTACKS_FOLDER: &str = "attacks";
/// For each seed in turn, the share of the time limit in which health falls to its last sliver. With `None` it stays.
const PACES: [Option<f32>; 3] = [Some(1.0), Some(0.4), None];

/// Their paths among the built-in files, stage by stage and mode by mode.
pub fn campaign_attacks(campaign: &Content) -> Vec<String> {
    let modes = campaign.whole_modes().expect("the built-in game compiles");
    let folders = modes.iter().flat_map(Content::levels).filter_map(|stage| Some(stage.file.rsplit_once('/')?.0));
    folders.flat_map(|folder| builtin::list(&format!("campaign/{folder}/{ATTACKS_FOLDER}"))).collect()
}

#[derive(Clone)]
pub struct Attack {
    pub content: Content,
    level: usize,
    /// `None` for a pattern.
    mark: Option<usize>,
}

impl Attack {
    /// A pattern, or each attack of each boss of a stage or a game, in the order that they are met.
    pub fn all_in(content: &Content) -> Vec<Self> {
        let mut attacks = Vec::new();
        for (index, level) in content.levels().iter().enumerate().filter(|(_, level)| !level.is_library) {
            let marks = level.marks.iter().enumerate().filter(|(_, mark)| mark.kind == MarkKind::Attack);
            let marks = marks.map(|(mark, _)| Some(mark)).chain((!level.is_stage).then_some(None));
            attacks.extend(marks.map(|mark| Self { content: content.clone(), level: index, mark }));
        }
        attacks
    }

    pub fn level(&self) -> &Level {
        &self.content.levels()[self.level]
    }

    pub fn name(&self) -> &str {
        self.mark.map_or(&self.level().name, |mark| &self.level().marks[mark].name)
    }

    /// The first step of its script, which tells the file that it is written in.
    pub fn span(&self) -> Span {
        let (program, mark) = (self.content.program(), self.mark.map(|mark| &self.level().marks[mark]));
        let invocation = match mark.map(|mark| (&program.ops[mark.op as usize], mark.phase)) {
            Some((&Op::Boss(boss), phase)) => &program.bosses[boss].phases[phase].attack,
            _ => &self.level().start,
        };
        program.routines[invocation.routine].entry.map_or(self.level().span, |op| program.op_spans[op as usize])
    }

    /// The run as the attack begins, and orders to dodge it for its whole time limit. `None` if it never does begin.
    pub fn start(&self, difficulty: Difficulty, seed: u64) -> Option<(Sim, Orders)> {
        self.start_in(Setup::default().capacity, difficulty, seed)
    }

    /// The same, with a pool of this many slots.
    pub fn start_in(&self, capacity: usize, difficulty: Difficulty, seed: u64) -> Option<(Sim, Orders)> {
        let (level, mark, ship) = (self.level, self.mark, slowest_ship(&self.content));
        let mut sim = Sim::new(
            &self.content,
            &Setup { difficulty, seed, capacity, ship, level, mark, one_level: true, ..Setup::default() },
        );
        let entrance = self.content.rules().tuning.bosses.practice_entrance;
        while mark.is_some() && sim.boss().is_none_or(|boss| boss.attack.is_none()) {
            if sim.status() != Status::Playing || sim.tick() > 2 + u32::from(entrance) {
                return None;
            }
            sim.step(Input::default());
        }
        let ticks = sim.boss().map(|boss| boss.ticks_left).or(Orders::solve(&sim).ticks)?;
        if let Some(share) = PACES[(seed % PACES.len() as u64) as usize] {
            sim.drain_health((ticks as f32 * share) as u32);
        }
        Some((sim, Orders { human: true, ticks: Some(ticks), ..Orders::default() }))
    }
}
