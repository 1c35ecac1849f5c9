//! Numbers, names and faults as the screens show them.

use crate::content::{Diagnostic, Diagnostics};
use crate::endless::Storm;
use crate::sim::{Setup, TICKS_PER_SECOND};
use crate::translation::{GENERATED, tr, translated, translated_in};

/// With a comma between thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

pub fn minutes_and_seconds(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// By its name in a file or a save.
pub fn difficulty_name(name: &str) -> &str {
    match name {
        "easy" => tr!("Easy"),
        "normal" => tr!("Normal"),
        "hard" => tr!("Hard"),
        "extreme" => tr!("Extreme"),
        unknown => unknown,
    }
}

pub fn storm_name(storm: Storm) -> String {
    match storm {
        Storm::Endless { .. } => tr!("Endless").into(),
        Storm::Daily(day) => tr!("Daily storm {day}", day),
    }
}

/// The name of a run's stage, boss or attack. A storm's are two words put together, and are translated so.
pub fn name_in(setup: &Setup, name: &str) -> String {
    match name.split_once(' ').filter(|_| setup.clock.is_some()) {
        Some((first, second)) => format!("{} {}", translated_in(GENERATED, first), translated_in(GENERATED, second)),
        None => translated(name).into(),
    }
}

/// The parts that are not empty, with dots between.
pub fn dotted(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  ·  ")
}

/// A fault on one line, as a toast can hold it.
pub fn brief(fault: &Diagnostic) -> String {
    let help = if fault.help.is_empty() { String::new() } else { format!(" ({})", fault.help) };
    let name = fault.file.rsplit(['/', '\\']).next().unwrap_or_default();
    format!("{name}:{}:{}: {}{help}", fault.line, fault.column, fault.message)
}

pub fn first_fault(faults: &Diagnostics) -> String {
    let first = faults.0.first().map(brief).unwrap_or_default();
    match faults.0.len() {
        0 | 1 => first,
        count => format!("{first}\nThat is the first of {count} faults."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_a_player_expects() {
        assert_eq!([0, 999, 1000, 12_003_040].map(grouped), ["0", "999", "1,000", "12,003,040"]);
        assert_eq!([0, 3599, 3600, 126_300].map(minutes_and_seconds), ["0:00", "0:59", "1:00", "35:05"]);
    }
}
