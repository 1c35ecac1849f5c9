//! `squall solve`: has the pilot look for a way through, and prints JSON.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::cores::{on_every_core, progress_bar};
use super::subject::Subject;
use super::{Failure, options, tell};
use crate::content::Severity;
use crate::pilot::{self, Fate, Findings, Goal, Orders, Report, Survey, Verdict};
use crate::replay::{Labels, Replay};
use crate::sim::{Input, Sim};

const SLICES_PER_UPDATE: u32 = 200;
const PROGRESS_STEPS: u64 = 1000;
/// Spots that are played at once. Each has a run of its own, so this bounds the memory.
const CREWS: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Writes the way through as a replay; where there is none, the best try
    #[arg(short, long, value_name = "REPLAY")]
    output: Option<PathBuf>,
    /// Keeps 2 units clear of every hitbox, and holds each input for at least 6 ticks
    #[arg(long)]
    human: bool,
    /// Lists every safe spot, however long it takes to confirm them
    #[arg(long)]
    all_spots: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    ticks: usize,
    verdict: &'static str,
    stuck_at: Option<u32>,
    ship: &'a str,
    peak: usize,
    tightest_gap: Option<f32>,
    tightest_tick: Option<u32>,
    difficulty: f32,
    all_spots: bool,
    safe_spots: Vec<[i16; 2]>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (content, setup) = arguments.subject.open()?;
    let output = arguments.subject.output(arguments.output.as_deref(), &content)?;
    let sim = Sim::new(&content, &setup);
    let usual = Orders::solve(&sim);
    let orders = Orders { human: arguments.human, ticks: arguments.subject.ticks.or(usual.ticks), ..usual };
    let mut report = finish(Survey::new(&sim, orders));
    if let Verdict::TooLarge { tick } = report.verdict {
        let (message, level) = (format!("too large to solve: {}", pilot::refusal(tick)), sim.present_level());
        return Err(content.diagnose(Severity::Error, level.span, &message, "").into());
    }
    options::report_faults(&fly_to_first_fault(&sim, &report.route))?;
    if let Some(output) = output {
        let labels = Labels { pilot: true, ..Labels::default() };
        output.write(&Replay::record(&content, &setup, labels, report.route.iter().copied()).to_bytes())?;
    }

    if arguments.all_spots {
        play_the_rest(&mut report.spots, &sim, orders.goal(&sim));
    }

    let stuck_at = if let Verdict::Stuck { tick } = report.verdict { Some(tick) } else { None };
    let hundredths = |value: f32| (value * 100.0).round() / 100.0;
    let answer = Answer {
        ticks: report.route.len(),
        verdict: if stuck_at.is_some() { "not_found" } else { "found" },
        stuck_at,
        ship: &sim.ship().name,
        peak: report.peak,
        tightest_gap: report.tightest.map(|gap| hundredths(gap.units)),
        tightest_tick: report.tightest.map(|gap| gap.tick),
        difficulty: hundredths(report.difficulty),
        all_spots: report.spots.undecided.is_empty(),
        safe_spots: report.spots.safe.iter().map(|spot| [spot.x as i16, spot.y as i16]).collect(),
    };
    if !answer.all_spots {
        let advice =
            if arguments.all_spots { "the run grows too large there" } else { "give --all-spots to wait for them" };
        tell(format_args!(
            "warning: {} spots were not played, and may be safe too; {advice}",
            report.spots.undecided.len()
        ));
    }
    let mut output = std::io::stdout().lock();
    // A reader that has gone must not turn a failure into a success.
    let printed = writeln!(output, "{}", serde_json::to_string(&answer).map_err(std::io::Error::from)?);
    stuck_at.map_or(printed.map_err(Failure::from), |tick| {
        tell(format_args!("The pilot found no way past tick {tick}. That does not prove that there is none."));
        Err(Failure::Reported)
    })
}

fn finish(mut survey: Survey) -> Report {
    let bar = progress_bar(PROGRESS_STEPS);
    loop {
        survey.think(SLICES_PER_UPDATE);
        if let Some(report) = survey.report() {
            bar.finish_and_clear();
            return report.clone();
        }
        bar.set_message(survey.activity());
        bar.set_position((survey.share() * PROGRESS_STEPS as f32) as u64);
    }
}

fn play_the_rest(spots: &mut Findings, start: &Sim, goal: Goal) {
    let places = std::mem::take(&mut spots.undecided);
    let bar = progress_bar((places.len() + CREWS) as u64).with_message("playing every spot");
    let fates = on_every_core(CREWS, &bar, |crew| {
        let mut run = start.clone();
        let share = places.iter().skip(crew).step_by(CREWS).inspect(|_| bar.inc(1));
        Vec::from_iter(share.map(|&place| (place, pilot::fate_at(place, start, goal, &mut run))))
    });
    bar.finish_and_clear();
    for (place, fate) in fates.into_iter().flatten() {
        spots.safe.extend((fate == Fate::Safe).then_some(place));
        spots.undecided.extend((fate == Fate::Unknown).then_some(place));
    }
    spots.safe.sort_by(|one, other| one.y.total_cmp(&other.y).then(one.x.total_cmp(&other.x)));
}

/// A way past a script that was stopped proves nothing.
pub fn fly_to_first_fault(start: &Sim, route: &[Input]) -> Sim {
    let mut sim = start.clone();
    for &input in route {
        if sim.fault_count() > 0 {
            break;
        }
        sim.step(input);
    }
    sim
}
