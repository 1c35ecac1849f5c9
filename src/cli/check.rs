//! `squall check`: compiles files, then plays each against a ghost at every difficulty.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, files, rehearsal, tell};
use crate::assets;
use crate::content::{self, Content, Diagnostic, Diagnostics, Severity, bulletml};

#[derive(clap::Args)]
pub struct Arguments {
    /// Patterns, stages, games, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (mut checked, mut told) = (0, Vec::<Diagnostic>::new());
    let mut report = |found: Vec<Diagnostic>| {
        // A fault in a file that others import is met once for each.
        for diagnostic in found {
            if !told.contains(&diagnostic) {
                tell(format_args!("{diagnostic}\n"));
                told.push(diagnostic);
            }
        }
    };
    // All are compiled first, since one file may use what another declares.
    let mut contents = Vec::new();
    for path in &arguments.paths {
        let files = files::find(path).map_err(|faults| report(faults.0)).unwrap_or_default();
        checked += files.len();
        let mut opener = files::Opener::default();
        for file in files {
            match compile(&file, &mut opener, &mut report) {
                Ok(content) => contents.extend(content),
                Err(faults) => report(faults.0),
            }
        }
    }
    for (content, warnings) in contents.iter().zip(Content::warnings_among(&contents)) {
        report(warnings);
        report(assets::check(content));
        report(rehearsal::findings(content));
    }
    let errors = told.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let [files, errors_told, warnings] =
        [(checked, "file"), (errors, "error"), (told.len() - errors, "warning")].map(|(n, noun)| counted(n, noun));
    let printed = writeln!(std::io::stdout(), "checked {files}: {errors_told}, {warnings}");
    if errors == 0 { Ok(printed?) } else { Err(Failure::Reported) }
}

/// Gives `None` for a part of a game that has been compiled, and for a table of rules, which cannot be played.
fn compile(
    path: &Path,
    opener: &mut files::Opener,
    report: &mut impl FnMut(Vec<Diagnostic>),
) -> Result<Option<Content>, Diagnostics> {
    if opener.has_covered(path) {
        return Ok(None);
    }
    let (name, bytes) = (path.to_string_lossy(), files::read(path)?);
    let check_table = |text: &str| {
        let checks = [content::check_table, crate::playtest::check_skills, crate::endless::check_table];
        checks.into_iter().find_map(|check| check(&name, text))
    };
    if let Some(table) = content::decode(&bytes).ok().and_then(|text| check_table(&text)) {
        return table.map(|()| None);
    }
    if bulletml::recognises(&bytes) {
        report(bulletml::convert(&name, &bulletml::decode(&name, &bytes)?, bulletml::Guards::All)?.warnings);
    }
    opener.load(path, bytes).map(Some)
}
