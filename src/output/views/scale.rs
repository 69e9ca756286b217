//! A value axis whose ticks are round numbers.

use crate::output::stringify;

const ROUGH_STEPS: f64 = 5.0;

/// It runs from `first * step` to `last * step`. Counting in steps keeps the largest numbers from overflowing.
pub struct Scale {
    step: f64,
    first: f64,
    last: f64,
}

impl Scale {
    pub fn covering(values: impl Iterator<Item = f64>, from_zero: bool) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values.fold((f64::INFINITY, f64::NEG_INFINITY), widen);
        let is_flat = high - low <= high.abs() * 1e-9;
        let (low, high) = if from_zero || is_flat { widen((low, high), 0.0) } else { (low, high) };
        let high = if low == high { ROUGH_STEPS } else { high };
        let rough = (high / ROUGH_STEPS - low / ROUGH_STEPS).max(1e-300);
        let unit = 10_f64.powf(rough.log10().floor());
        let step = unit * [1.0, 2.0, 5.0].into_iter().find(|times| unit * times >= rough).unwrap_or(10.0);
        let first = (low / step).floor();
        Self { step, first, last: (high / step).ceil().max(first + 1.0) }
    }

    /// How far below the top of the plot a value lies, in percent.
    pub fn drop_of(&self, value: f64) -> f64 {
        (self.last - value / self.step) / (self.last - self.first) * 100.0
    }

    /// Each tick's drop and label, from the top down.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let steps = (self.last - self.first) as u32;
        (0..=steps).map(move |down| {
            let value = ((self.last - f64::from(down)) * self.step).clamp(f64::MIN, f64::MAX);
            (f64::from(down) / f64::from(steps) * 100.0, rounded(value))
        })
    }
}

/// Without the noise of binary fractions: 0.1 + 0.2 reads as 0.3.
pub fn rounded(value: f64) -> String {
    stringify::number(format!("{value:.13e}").parse().ok().filter(|near: &f64| near.is_finite()).unwrap_or(value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{num::f64 as floats, prelude::*};

    fn labels(values: &[f64], from_zero: bool) -> Vec<String> {
        Scale::covering(values.iter().copied(), from_zero).ticks().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(&[-3.0, 12.0], true), ["15", "10", "5", "0", "-5"]);
        assert_eq!(labels(&[0.1, 0.38], true), ["0.4", "0.3", "0.2", "0.1", "0"]);
        assert_eq!(labels(&[70.2, 73.9], false), ["74", "73", "72", "71", "70"]);
        assert_eq!(labels(&[0.0], false), ["5", "4", "3", "2", "1", "0"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]
        #[test]
        fn every_value_lies_inside_a_few_ticks(
            values in prop::collection::vec(
                floats::POSITIVE | floats::NEGATIVE | floats::NORMAL | floats::SUBNORMAL | floats::ZERO, 1..4),
            from_zero: bool,
        ) {
            let scale = Scale::covering(values.iter().copied(), from_zero);
            prop_assert!((2..=8).contains(&scale.ticks().count()));
            for value in values {
                prop_assert!((0.0..=100.0).contains(&scale.drop_of(value)));
            }
        }
    }
}
