//! The reasons for which play stops, and what each offers.

use crate::math::Vec2;
use crate::run::{Mission, MissionKind};
use crate::sim::{Event, Sim};
use crate::translation::{tr, translated};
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
        (Deed::Retry, true) => Some(tr!("Start again")),
        (Deed::Leave, true) => Some(tr!("End the run")),
        (Deed::Resume, _) => Some(tr!("Resume")),
        (Deed::Continue, _) => Some(tr!("Continue")),
        (Deed::Rewind, _) => Some(tr!("Rewind 3 seconds")),
        (Deed::Retry, _) => Some(tr!("Retry")),
        (Deed::ShowMe, _) => Some(tr!("Show me")),
        (Deed::Options, _) => Some(tr!("Options")),
        (Deed::Leave, _) => Some(tr!("Leave")),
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
        Self { dialog: dialog("pause", tr!("Paused"), &deeds, mission), reason: Reason::Pause }
    }

    /// Before `deed` ends a run that could go on.
    pub fn question(deed: Deed) -> Self {
        let (heading, yes) = if deed == Deed::Retry {
            (tr!("Start again?"), tr!("Start again"))
        } else {
            (tr!("End the run?"), tr!("End the run"))
        };
        let dialog = Dialog::question(heading, (Deed::Cancel, tr!("Go back")), (deed, yes));
        Self { dialog: dialog.line(tr!("This run's score and replay are kept.")), reason: Reason::Question }
    }

    pub fn game_over(mission: &Mission, sim: &Sim) -> Self {
        let deeds = [Deed::Continue, Deed::Rewind, Deed::Retry, Deed::ShowMe, Deed::Leave];
        let dialog = dialog("game_over", tr!("Game over"), &deeds, mission).unasked(theme::DANGER).undecided();
        let dialog = dialog
            .line(tr!("Score {points}", points = grouped(sim.tally().score)))
            .line(tr!("A continue resets the score."));
        Self { dialog, reason: Reason::GameOver }
    }

    pub fn hit(mission: &Mission, at: Vec2, cause: &str) -> Self {
        let deeds = [Deed::Rewind, Deed::Resume, Deed::Retry, Deed::ShowMe, Deed::Leave];
        Self {
            dialog: dialog("hit", tr!("Hit"), &deeds, mission).unasked(theme::DANGER).line(cause).clear_of(at),
            reason: Reason::Hit,
        }
    }

    /// The stage's own script has failed, so the stage cannot go on and is not cleared.
    pub fn faulted(mission: &Mission, sim: &Sim) -> Self {
        let dialog =
            dialog("faulted", tr!("The stage failed"), &[Deed::Leave, Deed::Retry], mission).unasked(theme::DANGER);
        let fault = sim.faults().last().as_ref().map(brief).unwrap_or_default();
        Self {
            dialog: dialog.paragraph(fault).line(tr!("It is not cleared, and gives no bonus.")),
            reason: Reason::Done,
        }
    }

    /// The end of anything but the campaign, on its last tick.
    pub fn done(mission: &Mission, sim: &Sim, was_rewound: bool) -> Self {
        let void = match mission.kind {
            MissionKind::TakenOver { .. } => Some(tr!("Taken over: it does not count.")),
            _ if was_rewound && mission.is_one_attack() => Some(tr!("Rewound: it is not a capture.")),
            _ => None,
        };
        let bonus = sim.events().iter().find_map(|event| match *event {
            Event::PhaseEnd { bonus, .. } if void.is_none() => bonus,
            _ => None,
        });
        let heading = match bonus {
            Some(_) => tr!("Captured"),
            None if mission.is_one_attack() => tr!("Survived"),
            None => tr!("Cleared"),
        };
        let tally = sim.tally();
        let dialog = dialog("cleared", heading, &[Deed::Retry, Deed::ShowMe, Deed::Leave], mission)
            .unasked(if bonus.is_some() { theme::GOLD } else { theme::GOOD })
            .line(translated(mission.title()))
            .line(bonus.map_or(tr!("Score {points}", points = grouped(tally.score)), |bonus| {
                tr!("Bonus {points}", points = grouped(bonus))
            }))
            .line(tr!(
                "Hits {hits}   Bombs {bombs}   Graze {graze}",
                hits = tally.hits,
                bombs = tally.bombs_used,
                graze = tally.graze
            ))
            .line(void.unwrap_or_default());
        Self { dialog, reason: Reason::Done }
    }
}
