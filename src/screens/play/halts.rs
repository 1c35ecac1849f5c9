//! The reasons for which play stops, and what each offers.

use crate::math::Vec2;
use crate::run::{Mission, MissionKind};
use crate::sim::{Event, Sim};
use crate::ui::dialog::Dialog;
use crate::ui::draw::theme;
use crate::ui::menu::Item;
use crate::ui::wording::{brief, grouped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Resume,
    Continue,
    Rewind,
    Retry,
    ShowMe,
    Options,
    Leave,
    /// Back to the pause, from a question.
    Cancel,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Pause,
    /// Whether to end the campaign.
    Question,
    Hit,
    GameOver,
    Done,
}

pub struct Halt {
    pub dialog: Dialog<Deed>,
    pub reason: Reason,
}

/// The deeds that `mission` allows, of those given.
fn dialog(name: &'static str, heading: &str, deeds: &[Deed], mission: &Mission) -> Dialog<Deed> {
    let label = |deed| match (deed, mission.is_in_earnest()) {
        (Deed::Rewind | Deed::ShowMe, true) | (Deed::Cancel, _) => None,
        (Deed::Retry, true) => Some("Start again"),
        (Deed::Leave, true) => Some("End the run"),
        (Deed::Resume, _) => Some("Resume"),
        (Deed::Continue, _) => Some("Continue"),
        (Deed::Rewind, _) => Some("Rewind 3 seconds"),
        (Deed::Retry, _) => Some("Retry"),
        (Deed::ShowMe, _) => Some("Show me"),
        (Deed::Options, _) => Some("Options"),
        (Deed::Leave, _) => Some("Leave"),
    };
    Dialog::new(name, heading, deeds.iter().filter_map(|&deed| Some((deed, Item::new(label(deed)?)))))
}

impl Halt {
    /// Whether the pause key and Back go on with the run.
    pub fn is_resumable(&self) -> bool {
        matches!(self.reason, Reason::Pause | Reason::Hit)
    }

    pub fn pause(mission: &Mission) -> Self {
        let deeds = [Deed::Resume, Deed::Rewind, Deed::Retry, Deed::ShowMe, Deed::Options, Deed::Leave];
        Self { dialog: dialog("pause", "Paused", &deeds, mission), reason: Reason::Pause }
    }

    /// Before `deed` ends a run that could go on.
    pub fn question(deed: Deed) -> Self {
        let (heading, yes) =
            if deed == Deed::Retry { ("Start again?", "Start again") } else { ("End the run?", "End the run") };
        let dialog = Dialog::question(heading, (Deed::Cancel, "Go back"), (deed, yes));
        Self { dialog: dialog.line("This run's score and replay are kept."), reason: Reason::Question }
    }

    pub fn game_over(mission: &Mission, sim: &Sim) -> Self {
        let deeds = [Deed::Continue, Deed::Rewind, Deed::Retry, Deed::ShowMe, Deed::Leave];
        let dialog = dialog("game_over", "Game over", &deeds, mission).unasked(theme::DANGER).undecided();
        let dialog = dialog.line(format!("Score {}", grouped(sim.tally().score))).line("A continue resets the score.");
        Self { dialog, reason: Reason::GameOver }
    }

    pub fn hit(mission: &Mission, at: Vec2, cause: &str) -> Self {
        let deeds = [Deed::Rewind, Deed::Resume, Deed::Retry, Deed::ShowMe, Deed::Leave];
        Self {
            dialog: dialog("hit", "Hit", &deeds, mission).unasked(theme::DANGER).line(cause).clear_of(at),
            reason: Reason::Hit,
        }
    }

    /// The stage's own script has failed, so the stage cannot go on and is not cleared.
    pub fn faulted(mission: &Mission, sim: &Sim) -> Self {
        let dialog = dialog("faulted", "The stage failed", &[Deed::Leave, Deed::Retry], mission).unasked(theme::DANGER);
        let fault = sim.faults().last().as_ref().map(brief).unwrap_or_default();
        Self { dialog: dialog.paragraph(fault).line("It is not cleared, and gives no bonus."), reason: Reason::Done }
    }

    /// The end of anything but the campaign, on its last tick.
    pub fn done(mission: &Mission, sim: &Sim, was_rewound: bool) -> Self {
        let void = match mission.kind {
            MissionKind::TakenOver { .. } => Some("Taken over: it does not count."),
            _ if was_rewound && mission.is_one_attack() => Some("Rewound: it is not a capture."),
            _ => None,
        };
        let bonus = sim.events().iter().find_map(|event| match *event {
            Event::PhaseEnd { bonus, .. } if void.is_none() => bonus,
            _ => None,
        });
        let heading = match bonus {
            Some(_) => "Captured",
            None if mission.is_one_attack() => "Survived",
            None => "Cleared",
        };
        let tally = sim.tally();
        let dialog = dialog("cleared", heading, &[Deed::Retry, Deed::ShowMe, Deed::Leave], mission)
            .unasked(if bonus.is_some() { theme::GOLD } else { theme::GOOD })
            .line(mission.title())
            .line(bonus.map_or(format!("Score {}", grouped(tally.score)), |bonus| format!("Bonus {}", grouped(bonus))))
            .line(format!("Hits {}   Bombs {}   Graze {}", tally.hits, tally.bombs_used, tally.graze))
            .line(void.unwrap_or_default());
        Self { dialog, reason: Reason::Done }
    }
}
