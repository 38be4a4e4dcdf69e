//! How far a right dump can be from a kernel's result, which is worked out in doubles and rounded once.
//!
//! The allowance scales with the data. A fixed one would pass a dump of zeros for small gradients.

use std::sync::Arc;

use super::compare::{Allowance, Difference};
use crate::number::Dtype;

/// The values around one are those of its row, but short rows are taken several at a time and long ones in parts.
const FEWEST_AROUND: usize = 32;
const MOST_AROUND: usize = 1024;

/// The root of the sum of the squares of what was added up to make the value at an index.
pub type Terms = Arc<dyn Fn(u64) -> f64 + Send + Sync>;

/// What a kernel says of its results.
#[derive(Clone, Default)]
pub enum Accuracy {
    /// There is only one right result: a count, a random stream, a cast or a rearrangement.
    #[default]
    Exact,
    /// Each result is exact, as a maximum is, but a dump in a narrower type can hold only the nearest value to it.
    Nearest,
    /// Another program may round several times on its way to a result.
    Rounded,
    /// As `Rounded`, for results that are each the sum or the product of `length` values.
    Summed { length: u64, terms: Option<Terms> },
}

/// What is allowed in a dump of one kernel's results.
pub struct RoundingRule {
    accuracy: Accuracy,
    /// The coarser of the result's type and the dump's.
    pub dtype: Dtype,
    row_length: u64,
}

impl RoundingRule {
    /// This is `None` where nothing is allowed.
    pub fn new(accuracy: Accuracy, result: Dtype, dump: Dtype, row_length: u64) -> Option<Self> {
        let dtype = result.coarser(dump);
        let is_exact = match accuracy {
            Accuracy::Exact => true,
            Accuracy::Nearest => dtype == result,
            Accuracy::Rounded | Accuracy::Summed { .. } => false,
        };
        (!is_exact && !result.is_integer()).then_some(Self { accuracy, dtype, row_length: row_length.max(1) })
    }

    /// The steps of the type that a value may be off by. Narrow types are worked in floats and rounded at the end,
    /// while the wide ones gather an error at every operation.
    pub fn steps(&self) -> f64 {
        match (&self.accuracy, self.dtype) {
            (Accuracy::Nearest, _) => 0.5,
            (_, Dtype::F64) => 4096.0,
            (_, Dtype::F32) => 64.0,
            (_, Dtype::F16 | Dtype::Bf16) => 3.0,
            _ => 1.0,
        }
    }

    /// How many of the values from an index on count as lying around each other. `left` are all that are at hand.
    pub fn neighbours(&self, start: u64, left: usize) -> usize {
        let to_end_of_row = self.row_length - (start + FEWEST_AROUND as u64 - 1) % self.row_length - 1;
        let length = (FEWEST_AROUND as u64 + to_end_of_row).min(left as u64) as usize;
        if length >= 2 * MOST_AROUND {
            MOST_AROUND
        } else if left - length < FEWEST_AROUND {
            left
        } else {
            length
        }
    }

    /// `around` is the root mean square of the reference values around this one.
    pub fn allowance(&self, difference: Difference, around: f64) -> Allowance {
        let (reference, found) = (difference.reference.to_f64(), difference.found.to_f64());
        const MOST_SIZE: f64 = 1.7;
        let magnitude = reference.abs();
        // Without this cap, a bfloat16 dump of equal values could be 5% too large.
        let size = (magnitude + around).min(MOST_SIZE * magnitude.max(around));
        let error = match &self.accuracy {
            Accuracy::Exact | Accuracy::Nearest => self.steps() * self.dtype.ulp_at(magnitude),
            Accuracy::Rounded => self.of_the_last_steps(size),
            Accuracy::Summed { length, terms } => {
                let with_terms =
                    |terms: f64| self.of_the_last_steps(size) + self.of_summing(*length, magnitude + terms);
                // Finding the terms may mean reading a file, so it is done only where they can matter.
                let terms = terms.as_ref().filter(|_| (found - reference).abs() > with_terms(0.0));
                with_terms(terms.map(|terms| terms(difference.index)).filter(|terms| terms.is_finite()).unwrap_or(0.0))
            }
        };
        // A half that is too large saturates on an IPU, and becomes infinite elsewhere.
        Allowance { error, overflows_at: self.dtype.largest() * (1.0 - self.steps() * self.dtype.epsilon()) }
    }

    fn of_the_last_steps(&self, size: f64) -> f64 {
        // Most hardware flushes subnormal floats to zero, but keeps subnormal halves.
        let least = match self.dtype {
            Dtype::F32 | Dtype::Bf16 => f32::MIN_POSITIVE.into(),
            dtype => dtype.ulp_at(0.0),
        };
        (self.steps() * self.dtype.epsilon() * size).max(least)
    }

    /// The errors of a running sum add up as a random walk does. Sums are taken to be kept in floats at least.
    fn of_summing(&self, length: u64, size: f64) -> f64 {
        const FEWEST_STEPS: f64 = 16.0;
        const MOST_STEPS: f64 = 4096.0;
        let partials = if self.dtype == Dtype::F64 { Dtype::F64 } else { Dtype::F32 };
        (length as f64).sqrt().clamp(FEWEST_STEPS, MOST_STEPS) * partials.epsilon() * size
    }
}

/// Values that are not finite are left out. The values are scaled first, so that no square overflows.
pub fn root_mean_square(values: impl Iterator<Item = f64> + Clone) -> f64 {
    let finite = values.filter(|value| value.is_finite());
    let largest = finite.clone().fold(0.0, |largest, value| value.abs().max(largest));
    if largest == 0.0 {
        return 0.0;
    }
    let squares: f64 = finite.clone().map(|value| (value / largest).powi(2)).sum();
    largest * (squares / finite.count() as f64).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_around_one_are_its_row_or_some_short_rows_or_a_part_of_a_long_one() {
        let neighbours = |row_length, start, left| {
            RoundingRule::new(Accuracy::Rounded, Dtype::F32, Dtype::F32, row_length).unwrap().neighbours(start, left)
        };
        assert_eq!(neighbours(100, 200, 1000), 100);
        assert_eq!(neighbours(100, 290, 1000), 110);
        assert_eq!(neighbours(100, 200, 120), 120);
        assert_eq!(neighbours(10, 0, 1000), 40);
        assert_eq!(neighbours(1, 7, 1000), 32);
        assert_eq!(neighbours(50_000, 0, 32_768), 1024);
        assert_eq!(neighbours(100, 0, 3), 3);
    }
}
