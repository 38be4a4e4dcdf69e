//! Compares a kernel's output with values from elsewhere.

use crate::number::Scalar;

/// Values agree when they differ by at most `absolute + relative * |reference|`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tolerance {
    pub relative: f64,
    pub absolute: f64,
}

impl Tolerance {
    pub fn allowance(self, reference: f64) -> Allowance {
        Allowance { error: self.absolute + self.relative * reference.abs(), overflows_at: f64::INFINITY }
    }
}

/// How far one value may be from its reference. NaN always agrees with NaN.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub error: f64,
    /// A reference of at least this magnitude agrees with any value of its sign that is as large, infinity included.
    pub overflows_at: f64,
}

/// One place where the values are not the same.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Difference {
    pub index: u64,
    pub reference: Scalar,
    pub found: Scalar,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Differences {
    /// The values that are past their allowance.
    pub count: u64,
    pub first: Option<Difference>,
    /// This is over all values, those within their allowance too. It is infinite where only one side is NaN.
    pub largest_error: f64,
    /// The first place with that error.
    pub worst: Option<Difference>,
    pub largest_relative_error: f64,
    /// Whether some values agree only in that both overflow, which no tolerance allows.
    pub has_overflow: bool,
}

impl Differences {
    pub fn add(&mut self, difference: Difference, allowance: impl FnOnce() -> Allowance) {
        if difference.reference.is_same(difference.found) {
            return;
        }
        let reference = difference.reference.to_f64();
        let found = difference.found.to_f64();
        let allowance = allowance();
        let both_overflow =
            reference.abs() >= allowance.overflows_at && found * reference.signum() >= allowance.overflows_at;
        if both_overflow {
            self.has_overflow = true;
            return;
        }
        // Long integers may differ by less than an f64 can tell.
        let error = match (difference.reference, difference.found) {
            (Scalar::Int(one), Scalar::Int(other)) => one.abs_diff(other) as f64,
            (one, other) if reference == found => one.to_i128().abs_diff(other.to_i128()) as f64,
            _ => (found - reference).abs(),
        };
        let agrees = error.is_finite() && error <= allowance.error;
        let or_infinite = |error: f64| if error.is_nan() { f64::INFINITY } else { error };
        *self = self.merge(Self {
            count: u64::from(!agrees),
            first: (!agrees).then_some(difference),
            worst: Some(difference),
            largest_error: or_infinite(error),
            largest_relative_error: or_infinite(error / reference.abs()),
            has_overflow: false,
        });
    }

    pub fn merge(self, other: Self) -> Self {
        let rank = |part: &Self| (part.largest_error, part.worst.map(|worst| std::cmp::Reverse(worst.index)));
        Self {
            worst: if rank(&other) > rank(&self) { other.worst } else { self.worst },
            count: self.count + other.count,
            first: self.first.into_iter().chain(other.first).min_by_key(|difference| difference.index),
            largest_error: self.largest_error.max(other.largest_error),
            largest_relative_error: self.largest_relative_error.max(other.largest_relative_error),
            has_overflow: self.has_overflow || other.has_overflow,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nan_equals_nan_and_no_tolerance_covers_an_infinity() {
        let pairs = [(f64::NAN, -f64::NAN), (100.0, 101.0), (f64::INFINITY, 5.0), (1.0, 1.5), (-0.0, 0.0)];
        let mut differences = Differences::default();
        for (index, (reference, found)) in (10..).zip(pairs) {
            let difference = Difference { index, reference: Scalar::Real(reference), found: Scalar::Real(found) };
            differences.add(difference, || Tolerance { relative: 0.01, absolute: 0.0 }.allowance(reference));
        }
        assert_eq!(differences.count, 2);
        assert_eq!(
            differences.first,
            Some(Difference { index: 12, reference: Scalar::Real(f64::INFINITY), found: Scalar::Real(5.0) })
        );
        assert_eq!(differences.largest_error, f64::INFINITY);
    }
}
