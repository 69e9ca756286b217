//! ISO dates: `2024-03-09`, then perhaps `T14:30`, seconds, their fraction and a zone. No zone means UTC.

use std::cmp::Ordering;

const DAY: f64 = 86_400_000.0;

#[derive(Clone, Copy, Debug)]
pub struct Date {
    /// The day as written, whatever the zone.
    day: f64,
    /// Milliseconds since 1970, if a time of day was given.
    instant: Option<f64>,
}

impl Date {
    pub fn at(instant: f64) -> Self {
        Self { day: (instant / DAY).floor(), instant: Some(instant) }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (year, rest) = digits(text, "", 4, 9999)?;
        let (month, rest) = digits(rest, "-", 2, 12)?;
        let (day, rest) = digits(rest, "-", 2, 31)?;
        let day = (month > 0 && day > 0).then(|| f64::from(days_since_1970(year, month, day)))?;
        if rest.is_empty() {
            return Some(Self { day, instant: None });
        }
        let (hour, rest) = digits(rest.strip_prefix(['T', 't', ' '])?, "", 2, 24)?;
        let (minute, rest) = digits(rest, ":", 2, 59)?;
        let (second, rest) = digits(rest, ":", 2, 60).unwrap_or((0, rest));
        let zone =
            rest.strip_prefix('.').map_or(rest, |it| it.trim_start_matches(|digit: char| digit.is_ascii_digit()));
        let fraction: f64 = rest[..rest.len() - zone.len()].parse().unwrap_or(0.0);
        let seconds = f64::from((hour * 60 + minute - zone_minutes(zone.trim_start())?) * 60 + second) + fraction;
        Some(Self { day, instant: Some(day * DAY + (seconds * 1000.0).round()) })
    }

    pub fn milliseconds(self) -> f64 {
        self.instant.unwrap_or(self.day * DAY)
    }

    /// A bound without a time stands for its whole day.
    pub fn against(self, bound: Self) -> Ordering {
        bound.instant.map_or(self.day.total_cmp(&bound.day), |bound| self.milliseconds().total_cmp(&bound))
    }
}

fn digits<'a>(text: &'a str, separator: &str, count: usize, most: i32) -> Option<(i32, &'a str)> {
    let (digits, rest) = text.strip_prefix(separator)?.split_at_checked(count)?;
    let number = digits.chars().try_fold(0, |number, digit| Some(number * 10 + digit.to_digit(10)? as i32))?;
    (number <= most).then_some((number, rest))
}

fn zone_minutes(zone: &str) -> Option<i32> {
    if matches!(zone, "" | "Z" | "z") {
        return Some(0);
    }
    let (hours, rest) = digits(zone.strip_prefix(['+', '-'])?, "", 2, 23)?;
    let (minutes, rest) = digits(rest.trim_start_matches(':'), "", 2, 59).unwrap_or((0, rest));
    rest.is_empty().then_some((hours * 60 + minutes) * if zone.starts_with('-') { -1 } else { 1 })
}

pub fn days_since_1970(year: i32, month: i32, day: i32) -> i32 {
    // With years that start in March, the leap day comes last.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 719_469
}
