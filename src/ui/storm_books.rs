//! Where the results of Endless and of the daily storms are kept: in score books, as those of a game's modes are.

use crate::endless::{Day, Storm};
use crate::storage::profile::{BookId, Profile, Ranking, Score};

pub fn endless(ranking: Ranking) -> BookId {
    BookId { mode: if ranking == Ranking::Stage { "Endless by depth" } else { "Endless" }.into(), ..BookId::default() }
}

/// It goes by the storm's own date, so what the clock says when the run ends is of no account.
fn daily(day: Day) -> BookId {
    BookId { mode: format!("Daily {day}"), ..BookId::default() }
}

pub fn best_of(day: Day, profile: &Profile) -> Option<&Score> {
    profile.scores(&daily(day)).first()
}

/// The points to beat.
pub fn best(storm: Storm, ship: &str, profile: &Profile) -> u64 {
    match storm {
        Storm::Daily(day) => best_of(day, profile).map_or(0, |best| best.points),
        Storm::Endless { difficulty, .. } => profile.scores(&endless(Ranking::Points)).best(ship, difficulty.name()),
    }
}

pub fn enter(storm: Storm, score: &Score, profile: &mut Profile) {
    match storm {
        // A year of every try would make the save slow to read.
        Storm::Daily(day) if best_of(day, profile).is_some_and(|best| best.points >= score.points) => {}
        Storm::Daily(day) => profile.change_scores(&daily(day), |scores| scores.enter(score.clone())),
        Storm::Endless { .. } => {
            for ranking in [Ranking::Points, Ranking::Stage] {
                profile.change_scores(&endless(ranking), |scores| {
                    scores.ranking = ranking;
                    scores.enter(score.clone());
                });
            }
        }
    }
}
