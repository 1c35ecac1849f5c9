//! What a run has earned, noted tick by tick and written to the profile between fights.

use crate::endless::Storm;
use crate::platform::host;
use crate::replay::PackedContent;
use crate::run::{Mission, MissionKind, SHORTEST_RUN};
use crate::sim::{Event, Sim, Status};
use crate::storage::profile::{AttackRecord, Journey, LoggedRun, Score};
use crate::translation::{tr, translated};
use crate::ui::context::Context;
use crate::ui::shown_run::ShownRun;
use crate::ui::storm_books;
use crate::ui::wording::storm_name;

#[derive(Default)]
pub struct Ledger {
    /// The id of the attack being fought.
    attack: Option<String>,
    /// An attack that was rewound cannot count as captured.
    rewound: bool,
    /// Attempts not yet written: the disk is left alone while bullets fly.
    attempts: Vec<(String, AttackRecord)>,
    /// A continue resets the score, so the table gets the best credit: its points, continues and level.
    best_credit: (u64, u32, usize),
}

impl Ledger {
    pub fn observe(&mut self, sim: &Sim) {
        let tally = sim.tally();
        if tally.score >= self.best_credit.0 {
            self.best_credit = (tally.score, tally.continues, sim.level());
        }
        for event in sim.events() {
            match *event {
                Event::PhaseEnd { bonus, .. } => self.end_attack(bonus),
                Event::PhaseStart => {
                    self.attack = attack_id(sim);
                    self.rewound = false;
                }
                _ => {}
            }
        }
    }

    /// Takes up the run from an earlier tick.
    pub fn rewind(&mut self, sim: &Sim) {
        self.attack = attack_id(sim);
        self.rewound = true;
    }

    pub fn was_rewound(&self) -> bool {
        self.rewound
    }

    /// For a run that is being played again, whose attempts so far were written the first time.
    pub fn forget_attempts(&mut self) {
        self.attempts.clear();
    }

    /// Writes the attack records and the progress so far.
    pub fn save_progress(&mut self, mission: &Mission, shown: &ShownRun, cx: &mut Context) {
        if !mission.is_campaign() && !mission.is_practice() {
            return;
        }
        let (sim, difficulty) = (shown.sim(), mission.setup.difficulty.name());
        let cleared = sim.status() == Status::Finished;
        let without_continue = cleared && sim.tally().continues == 0;
        let one_credit = without_continue && !shown.is_assisted();
        let journey = Journey { stage: sim.level() + 1, cleared, one_credit, without_continue };
        let attempts = std::mem::take(&mut self.attempts);
        cx.profile.change_progress(&cx.game.progress_book(), |progress| {
            for (id, outcome) in &attempts {
                progress.attempt(id, difficulty, *outcome);
            }
            if mission.is_campaign() {
                progress.reach(&mission.ship().id, difficulty, journey);
            }
        });
    }

    /// Stores the run's replay and all that it earned. Returns the score of a campaign, placed or not.
    pub fn close(
        mut self,
        mission: &Mission,
        shown: &ShownRun,
        packed: &mut PackedContent,
        cx: &mut Context,
    ) -> Option<Score> {
        let sim = shown.sim();
        if sim.tick() < SHORTEST_RUN {
            return None;
        }
        self.end_attack(None);
        self.save_progress(mission, shown, cx);

        let (cleared, name) = (is_cleared(sim), title(mission, cx));
        let storm = Storm::of(mission.storm, &mission.setup).filter(|_| mission.kind == MissionKind::Storm);
        let title = match storm {
            Some(Storm::Endless { .. }) => tr!("{name} to depth {depth}", name, depth = sim.level() + 1),
            None if mission.is_campaign() && cleared => tr!("{name}, cleared", name),
            None if mission.is_campaign() => tr!("{name} to stage {stage}", name, stage = sim.level() + 1),
            _ => name,
        };
        let (points, continues, level) = self.best_credit;
        let run = LoggedRun {
            date: host::today(),
            title,
            game: cx.game.id(),
            edition: mission.content.game().map(|game| game.edition).filter(|&edition| edition > 1),
            ship: mission.ship().name.clone(),
            difficulty: mission.setup.difficulty.name().into(),
            points: if mission.is_campaign() { points } else { sim.tally().score },
            ticks: sim.tick().into(),
            label: shown.label().into(),
            ..LoggedRun::default()
        };
        let replay = cx.profile.log_run(run.clone(), &shown.run().replay().to_bytes_with(packed));

        let score = (mission.is_campaign() || storm.is_some()).then(|| Score {
            name: cx.settings().name.clone(),
            points,
            ship: mission.ship().id.clone(),
            difficulty: run.difficulty,
            stage: level + 1,
            cleared: cleared && continues == sim.tally().continues,
            continues,
            assisted: shown.is_assisted(),
            date: run.date,
            seed: mission.setup.seed,
            replay,
        })?;
        if let Some(storm) = storm {
            storm_books::enter(storm, &score, &mut cx.profile);
            return None;
        }
        if score.points > 0 {
            cx.profile.change_scores(&cx.game.score_book(), |scores| scores.enter(score.clone()));
        }
        Some(score)
    }

    fn end_attack(&mut self, bonus: Option<u64>) {
        let Some(id) = self.attack.take() else { return };
        let bonus = bonus.filter(|_| !self.rewound);
        let outcome = AttackRecord { attempts: 1, captures: bonus.is_some().into(), best_bonus: bonus.unwrap_or(0) };
        self.attempts.push((id, outcome));
    }
}

pub fn is_cleared(sim: &Sim) -> bool {
    sim.status() == Status::Finished && sim.tally().clock != Some(0)
}

/// What a list of runs calls it.
pub fn title(mission: &Mission, cx: &Context) -> String {
    let name = Storm::of(mission.storm, &mission.setup).map_or_else(|| translated(mission.title()).into(), storm_name);
    match mission.kind {
        MissionKind::Campaign => cx.game.campaign_name(),
        MissionKind::Race => tr!("Race: {name}", name),
        _ => name,
    }
}

fn attack_id(sim: &Sim) -> Option<String> {
    sim.boss()?.attack_id.map(String::from)
}
