//! A linear or geometric range with its ends included, such as `2..64:2` or `1Ki..64Ki:x2`.

use super::{Decimal, ValueKind, parse};
use crate::words::{grouped, real, rounded};

pub const MOST_POINTS: u64 = 10_000_000;
/// A geometric range's values keep this many digits, which drops the error of the powers.
const GEOMETRIC_DIGITS: usize = 14;
const END_SLACK: f64 = 1e-9;

pub enum Range {
    /// In whole units of a power of ten, so that steps of 0.1 are exact.
    Linear {
        first: i128,
        step: i128,
        exponent: i32,
        count: u64,
    },
    Geometric(Vec<f64>),
}

impl Range {
    /// At least 1.
    pub fn count(&self) -> u64 {
        match self {
            Self::Linear { count, .. } => *count,
            Self::Geometric(values) => values.len() as u64,
        }
    }

    /// A value, written for a parameter's parser.
    pub fn text(&self, kind: ValueKind, index: u64) -> String {
        match self {
            &Self::Linear { first, step, exponent, .. } => {
                Decimal::new(first + i128::from(index) * step, exponent).to_string()
            }
            Self::Geometric(values) if kind == ValueKind::Count => format!("{:.0}", values[index as usize]),
            // Halving and doubling are exact, and then every digit counts.
            Self::Geometric(values) if libm::frexp(values[index as usize] / values[0]).0 == 0.5 => {
                real(values[index as usize])
            }
            Self::Geometric(values) => rounded(values[index as usize], GEOMETRIC_DIGITS),
        }
    }
}

/// `None` if the text is not a range at all.
pub fn parse(kind: ValueKind, first: &str, rest: &str) -> Option<Result<Range, String>> {
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    // In `1...5` the end would be read as .5.
    let (first, last) = (parse::decimal(first)?, parse::decimal(last).filter(|_| !last.starts_with('.'))?);
    Some(match step.trim().strip_prefix(['x', 'X', '*']) {
        Some(factor) => geometric(kind, first.to_f64(), last.to_f64(), parse::decimal(factor)?.to_f64()),
        None => linear(first, last, parse::decimal(step)?),
    })
}

fn too_many() -> String {
    format!("the range has more than {} points", grouped(MOST_POINTS))
}

fn linear(first: Decimal, last: Decimal, step: Decimal) -> Result<Range, String> {
    let exponent = first.exponent().min(last.exponent()).min(step.exponent());
    let [Some(first), Some(last), Some(step)] =
        [first, last, step].map(|number| number.in_units_of(exponent).filter(|units| units.unsigned_abs() < 1 << 125))
    else {
        return Err(too_many());
    };
    if step == 0 || (last - first).signum() == -step.signum() {
        return Err("the step does not lead from the start to the end".into());
    }
    let count =
        u64::try_from((last - first) / step + 1).ok().filter(|&count| count <= MOST_POINTS).ok_or_else(too_many)?;
    Ok(Range::Linear { first, step, exponent, count })
}

fn geometric(kind: ValueKind, first: f64, last: f64, factor: f64) -> Result<Range, String> {
    if ![first, last, factor].iter().all(|&number| number > 0.0 && number.is_normal()) {
        return Err("a geometric range needs ends and a factor above 0".into());
    } else if kind == ValueKind::Count && (first.fract() != 0.0 || last.fract() != 0.0) {
        return Err("the ends must be whole numbers".into());
    }
    let steps = (libm::log(last) - libm::log(first)) / libm::log(factor);
    if !steps.is_finite() || steps < 0.0 {
        return Err("the factor does not lead from the start to the end".into());
    } else if steps >= MOST_POINTS as f64 {
        return Err(too_many());
    }
    let values = (0..=(steps + END_SLACK) as u64).map(|step| first * libm::pow(factor, step as f64));
    let values = values.map(|value| if kind == ValueKind::Count { value.round() } else { value });
    // The slack must not let in a value that is really past the end.
    let slack = if kind == ValueKind::Count { 0.0 } else { 1e-13 };
    let mut values: Vec<f64> = values
        .filter(|value| (first.min(last) * (1.0 - slack)..=first.max(last) * (1.0 + slack)).contains(value))
        .collect();
    values.dedup();
    Ok(Range::Geometric(values))
}
