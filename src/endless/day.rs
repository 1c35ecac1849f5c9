//! A date in UTC, which is all that a daily storm depends on.

use chrono::{DateTime, Datelike, Months, NaiveDate};

use crate::content::catalogue::phrase;

const MONTHS: [&str; 12] = [
    phrase("January"),
    phrase("February"),
    phrase("March"),
    phrase("April"),
    phrase("May"),
    phrase("June"),
    phrase("July"),
    phrase("August"),
    phrase("September"),
    phrase("October"),
    phrase("November"),
    phrase("December"),
];
const LAST_YEAR: i32 = 9999;

/// From 1970 to 9999.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(NaiveDate);

impl Day {
    fn new(date: NaiveDate) -> Option<Self> {
        (date >= NaiveDate::default() && date.year() <= LAST_YEAR).then_some(Self(date))
    }

    /// A clock that is beyond all reason gives the first day.
    pub fn at(milliseconds: u64) -> Self {
        let time = i64::try_from(milliseconds).ok().and_then(DateTime::from_timestamp_millis);
        time.and_then(|time| Self::new(time.date_naive())).unwrap_or_default()
    }

    /// The date as a number, such as 20270102.
    pub fn seed(self) -> u64 {
        self.0.year() as u64 * 10_000 + u64::from(self.0.month() * 100 + self.0.day())
    }

    pub fn of_seed(seed: u64) -> Option<Self> {
        let seed = u32::try_from(seed).ok()?;
        Self::new(NaiveDate::from_ymd_opt((seed / 10_000) as i32, seed / 100 % 100, seed % 100)?)
    }

    /// Within its month, from 1.
    pub fn number(self) -> u32 {
        self.0.day()
    }

    /// From 0, for Monday.
    pub fn weekday(self) -> u32 {
        self.0.weekday().num_days_from_monday()
    }

    pub fn month_name(self) -> &'static str {
        MONTHS[self.0.month0() as usize]
    }

    pub fn year(self) -> i32 {
        self.0.year()
    }

    /// Each day of its month.
    pub fn month(self) -> impl Iterator<Item = Self> {
        (1..).map_while(move |number| self.0.with_day(number).map(Self))
    }

    /// A day of the month after, or of the one before.
    pub fn step_month(self, is_forward: bool) -> Self {
        let step = if is_forward { NaiveDate::checked_add_months } else { NaiveDate::checked_sub_months };
        step(self.0, Months::new(1)).and_then(Self::new).unwrap_or(self)
    }
}

impl std::fmt::Display for Day {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
