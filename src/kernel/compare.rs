//! Compares a kernel's output with values from elsewhere.

use crate::number::Scalar;

/// Values agree when they differ by at most `absolute + relative * |reference|`. NaN agrees with NaN.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tolerance {
    pub relative: f64,
    pub absolute: f64,
}

/// One place where the values disagree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Difference {
    pub index: u64,
    pub reference: Scalar,
    pub found: Scalar,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Differences {
    pub count: u64,
    pub first: Option<Difference>,
    /// Over all values, those within the tolerance too. Infinite where only one side is NaN.
    pub largest_error: f64,
    /// The first place with that error.
    pub worst: Option<Difference>,
}

impl Differences {
    /// Of a chunk that starts at element `offset`.
    pub fn between(
        offset: u64,
        reference: impl Iterator<Item = Scalar>,
        found: impl Iterator<Item = Scalar>,
        tolerance: Tolerance,
    ) -> Self {
        let differing =
            (offset..).zip(reference.zip(found)).filter(|(_, (reference, found))| !reference.is_same(*found));
        differing.fold(Self::default(), |so_far, (index, pair)| {
            let (reference, found) = (pair.0.to_f64(), pair.1.to_f64());
            // Long integers may differ by less than an f64 can tell.
            let error = match pair {
                (Scalar::Int(one), Scalar::Int(other)) => one.abs_diff(other) as f64,
                _ if reference == found => pair.0.to_i128().abs_diff(pair.1.to_i128()) as f64,
                _ => (found - reference).abs(),
            };
            let difference = Difference { index, reference: pair.0, found: pair.1 };
            let agrees = error.is_finite() && error <= tolerance.absolute + tolerance.relative * reference.abs();
            so_far.merge(Self {
                count: u64::from(!agrees),
                first: (!agrees).then_some(difference),
                worst: Some(difference),
                largest_error: if error.is_nan() { f64::INFINITY } else { error },
            })
        })
    }

    pub fn merge(self, other: Self) -> Self {
        let rank = |part: &Self| (part.largest_error, part.worst.map(|worst| std::cmp::Reverse(worst.index)));
        Self {
            worst: if rank(&other) > rank(&self) { other.worst } else { self.worst },
            count: self.count + other.count,
            first: self.first.into_iter().chain(other.first).min_by_key(|difference| difference.index),
            largest_error: self.largest_error.max(other.largest_error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nan_equals_nan_and_no_tolerance_covers_an_infinity() {
        let reference = [f64::NAN, 100.0, f64::INFINITY, 1.0, -0.0].map(Scalar::Real).into_iter();
        let found = [-f64::NAN, 101.0, 5.0, 1.5, 0.0].map(Scalar::Real).into_iter();
        let differences = Differences::between(10, reference, found, Tolerance { relative: 0.01, absolute: 0.0 });
        assert_eq!(differences.count, 2);
        assert_eq!(
            differences.first,
            Some(Difference { index: 12, reference: Scalar::Real(f64::INFINITY), found: Scalar::Real(5.0) })
        );
        assert_eq!(differences.largest_error, f64::INFINITY);
    }
}
