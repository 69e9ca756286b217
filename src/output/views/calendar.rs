//! Days of the Gregorian calendar, as people spell them.

use crate::note::query::date::days_since_1970;
use std::fmt;

const MONTH_NAMES: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const NOT_A_DATE: &str = "is not a date such as 2026-01-31";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    pub month: Month,
    pub number: u32,
}

/// Counted from January of the year 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(pub u32);

impl Month {
    fn year(self) -> u32 {
        self.0 / 12
    }

    pub fn name(self) -> String {
        format!("{} {}", MONTH_NAMES[self.0 as usize % 12], self.year())
    }

    pub fn length(self) -> u32 {
        let year = self.year();
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][self.0 as usize % 12]
    }

    /// The weekday of its first day, with Monday as 0.
    pub fn first_weekday(self) -> u32 {
        const THURSDAY: i32 = 3;
        (days_since_1970(self.year() as i32, (self.0 % 12 + 1) as i32, 1) + THURSDAY).rem_euclid(7) as u32
    }
}

impl Day {
    /// A trailing time and its zone are ignored: the day is the one written. An error continues "The text …".
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let (date, time) = text.split_once(['T', 't', ' ', '_']).unwrap_or((text, "0"));
        let fields: Vec<_> = date.trim_end_matches(',').splitn(4, ['-', '/', '.']).collect();
        let is_number =
            |field: &&str| (1..=8).contains(&field.len()) && field.bytes().all(|byte| byte.is_ascii_digit());
        if !fields.iter().all(is_number) || !time.trim_start().starts_with(|letter: char| letter.is_ascii_digit()) {
            return Err(NOT_A_DATE);
        }
        let number = |field: &str| field.parse::<u32>().unwrap_or_default();
        let (year, month, day) = match fields[..] {
            [all] if all.len() == 8 => (number(&all[..4]), number(&all[4..6]), number(&all[6..])),
            [year, month, day] if year.len() == 4 => (number(year), number(month), number(day)),
            [first, second, year] if year.len() == 4 => match (number(first), number(second)) {
                (day, month) if day > 12 || day == month => (number(year), month, day),
                (month, day) if day > 12 => (number(year), month, day),
                _ => {
                    return Err(
                        "is ambiguous, since the day or the month could come first. Write it as year-month-day",
                    );
                }
            },
            [_, _, _] => return Err("is ambiguous, since its year does not have four digits"),
            _ => return Err(NOT_A_DATE),
        };
        let month = (1..=12).contains(&month).then(|| Month(year * 12 + month - 1));
        let month = month.filter(|month| (1..=month.length()).contains(&day)).ok_or("is not a day of the calendar")?;
        Ok(Self { month, number: day })
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:04}-{:02}-{:02}", self.month.year(), self.month.0 % 12 + 1, self.number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_day() {
        for text in ["2026-01-15", "2026-1-15", "2026/01/15", "2026.1.15", "20260115", " 2026-01-15T23:30:00-08:00"] {
            assert_eq!(Day::parse(text).unwrap().to_string(), "2026-01-15", "{text}");
        }
        for text in ["2026-01-15 9:30", "15.01.2026", "1/15/2026, 9:30:00 AM"] {
            assert_eq!(Day::parse(text).unwrap().to_string(), "2026-01-15", "{text}");
        }
    }

    #[test]
    fn a_refusal_names_its_cause() {
        for (text, cause) in [
            ("05/01/2026", "the day or the month"),
            ("26-01-05", "four digits"),
            ("2026-02-29", "not a day of the calendar"),
            ("2026-13-01", "not a day of the calendar"),
            ("2026-01", "not a date"),
            ("2026-01-05 notes", "not a date"),
            ("", "not a date"),
            ("२०२६-01-05", "not a date"),
        ] {
            assert!(Day::parse(text).unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn each_month_starts_on_the_weekday_after_the_last_one_ends() {
        assert_eq!(Day::parse("2026-01-01").unwrap().month.first_weekday(), 3);
        for month in 0..10_000 * 12 {
            let next = (Month(month).first_weekday() + Month(month).length()) % 7;
            assert_eq!(Month(month + 1).first_weekday(), next);
        }
    }
}
