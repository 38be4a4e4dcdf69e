//! Compares a kernel's output with values from elsewhere.

use crate::ipu::Number;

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
    pub reference: f64,
    pub found: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Differences {
    pub count: u64,
    pub first: Option<Difference>,
    /// Over all values, those within the tolerance too. Infinite where only one side is NaN.
    pub largest_error: f64,
}

impl Differences {
    /// Takes in a chunk that starts at element `offset`.
    pub fn add<T: Number, U: Number>(&mut self, offset: u64, reference: &[T], found: &[U], tolerance: Tolerance) {
        if bytemuck::cast_slice::<T, u8>(reference) == bytemuck::cast_slice::<U, u8>(found)
            && T::IS_INTEGER == U::IS_INTEGER
        {
            return;
        }
        for (index, (reference, found)) in (offset..).zip(reference.iter().zip(found)) {
            let (reference, found) = (reference.widen(), found.widen());
            if reference == found || (reference.is_nan() && found.is_nan()) {
                continue;
            }
            let error = (found - reference).abs();
            let agrees = error.is_finite() && error <= tolerance.absolute + tolerance.relative * reference.abs();
            *self = self.merge(Self {
                count: u64::from(!agrees),
                first: (!agrees).then_some(Difference { index, reference, found }),
                largest_error: if error.is_nan() { f64::INFINITY } else { error },
            });
        }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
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
        let mut differences = Differences::default();
        let reference = [f32::NAN, 100.0, f32::INFINITY, 1.0, -0.0];
        let found = [-f32::NAN, 101.0, 5.0, 1.5, 0.0];
        differences.add(10, &reference, &found, Tolerance { relative: 0.01, absolute: 0.0 });
        assert_eq!(differences.count, 2);
        assert_eq!(differences.first, Some(Difference { index: 12, reference: f64::INFINITY, found: 5.0 }));
        assert_eq!(differences.largest_error, f64::INFINITY);
    }
}
