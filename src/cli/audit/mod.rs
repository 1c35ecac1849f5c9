//! `squall audit`: holds attacks to the campaign's standard of fairness, and prints their difficulty as a table.

mod table;
mod trial;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::cores::{on_every_core, progress_bar};
use super::{Failure, files, tell};
use crate::content::{Content, Difficulty, Severity, printable};
use crate::pilot::{self, Attack};
use table::{Row, Table};
use trial::Trial;

#[derive(clap::Args)]
pub struct Arguments {
    /// Patterns, stages, games, or folders of them [default: the campaign's attacks]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many seeds to try, from 0
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    seeds: u16,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let is_campaign = arguments.paths.is_empty();
    let attacks = if is_campaign { attacks_of(&Content::campaign())? } else { attacks_in(&arguments.paths)? };
    if attacks.is_empty() {
        return Err(Failure::Message("error: there is no pattern or boss's attack to audit there".into()));
    }
    let seeds = usize::from(arguments.seeds);
    let trials = try_all(&attacks, seeds);

    let (mut table, mut complaints) = (Table::default(), Vec::new());
    for (attack, trials) in attacks.iter().zip(trials.chunks(Difficulty::ALL.len() * seeds)) {
        let at = |difficulty: Difficulty| &trials[difficulty as usize * seeds..][..seeds];
        let row = Row {
            group: group_of(attack),
            name: attack.name().into(),
            figures: Difficulty::ALL
                .map(|level| at(level).iter().map(|trial| trial.figure).sum::<f32>() / seeds as f32),
            peak: at(Difficulty::Normal).iter().map(|trial| trial.peak).max().unwrap_or(0),
        };
        complaints.extend(complaints_of(attack, trials, &row));
        table.rows.push(row);
    }
    if is_campaign {
        complaints.extend(table.complaints());
    }
    // A reader that has gone must not turn a failure into a success.
    let printed = write!(std::io::stdout().lock(), "{table}");
    complaints.iter().for_each(tell);
    if complaints.is_empty() { Ok(printed?) } else { Err(Failure::Reported) }
}

/// A step that gives too little warning is named once, at the first difficulty and seed that show it.
fn complaints_of(attack: &Attack, trials: &[Trial], row: &Row) -> Vec<String> {
    let (file, seeds) = (place_of(attack).0, trials.len() / Difficulty::ALL.len());
    // A stage's file may hold many attacks.
    let is_among_others = attack.level().is_stage && file == attack.content.tree().shown_name(&attack.level().file);
    let subject = printable(&if is_among_others { format!("{file}, {}", attack.name()) } else { file });
    let (mut complaints, mut named) = (Vec::new(), BTreeSet::new());
    for (index, trial) in trials.iter().enumerate() {
        let when = format!("{}, seed {}", Difficulty::ALL[index / seeds].name(), index % seeds);
        complaints.extend(trial.complaints.iter().map(|complaint| format!("{subject}: {when}: {complaint}")));
        for unwarned in trial.unwarned.iter().filter(|unwarned| named.insert(unwarned.span)) {
            let mut diagnostic = unwarned.diagnostic(&attack.content);
            diagnostic.message += &format!(" ({when}, tick {})", unwarned.tick);
            complaints.push(diagnostic.to_string());
        }
    }
    complaints.extend(row.complaints().map(|complaint| format!("{subject}: {complaint}")));
    complaints
}

/// Those of every mode, but for a stage that an earlier mode has too.
fn attacks_of(content: &Content) -> Result<Vec<Attack>, Failure> {
    let mut attacks = Vec::<Attack>::new();
    for mode in content.whole_modes()? {
        let mut more = Attack::all_in(&mode);
        more.retain(|attack| attacks.iter().all(|known| known.level().file != attack.level().file));
        attacks.extend(more);
    }
    Ok(attacks)
}

/// A pattern that one of these stages has as an attack is flown only there.
fn attacks_in(paths: &[PathBuf]) -> Result<Vec<Attack>, Failure> {
    let mut attacks = Vec::new();
    for path in paths {
        let mut opener = files::Opener::default();
        for file in files::find(path)? {
            if !opener.has_covered(&file) {
                let content = opener.load(&file, files::read(&file)?)?;
                let patterns = if content.game().is_some() { content.patterns()? } else { Vec::new() };
                attacks.extend(attacks_of(&content)?);
                attacks.extend(patterns.iter().flat_map(Attack::all_in));
            }
        }
    }
    let staged = BTreeSet::from_iter(attacks.iter().filter(|attack| attack.level().is_stage).map(place_of));
    attacks.retain(|attack| attack.level().is_stage || !staged.contains(&place_of(attack)));
    Ok(attacks)
}

/// The file, line and column at which its script begins.
fn place_of(attack: &Attack) -> (String, usize, usize) {
    let place = attack.content.diagnose(Severity::Warning, attack.span(), "", "");
    (place.file, place.line, place.column)
}

/// The folder of its stage.
fn group_of(attack: &Attack) -> String {
    let file = attack.content.tree().shown_name(&attack.level().file);
    let mut folders = Path::new(&file).ancestors().skip(1).filter_map(Path::file_name);
    folders.find(|&name| name != pilot::ATTACKS_FOLDER).map(|name| name.to_string_lossy().into()).unwrap_or_default()
}

/// The results are by attack, then by difficulty, then by seed.
fn try_all(attacks: &[Attack], seeds: usize) -> Vec<Trial> {
    let per_attack = Difficulty::ALL.len() * seeds;
    let bar = progress_bar((attacks.len() * per_attack) as u64);
    let trials = on_every_core(attacks.len() * per_attack, &bar, |index| {
        let attack = &attacks[index / per_attack];
        bar.set_message(printable(attack.name()));
        Trial::of(attack, Difficulty::ALL[index % per_attack / seeds], (index % seeds) as u64)
    });
    bar.finish_and_clear();
    trials
}
