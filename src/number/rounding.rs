//! Converts an input's values to a kernel's type by one rounding, and counts what that changes.

use super::{Dtype, Number, Scalar};

/// What conversion did to an input's values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rounding {
    pub changed: u64,
    pub to_zero: u64,
    pub to_infinity: u64,
}

impl Rounding {
    pub fn add(&mut self, other: Self) {
        self.changed += other.changed;
        self.to_zero += other.to_zero;
        self.to_infinity += other.to_infinity;
    }

    #[inline(always)]
    pub fn record(&mut self, changed: bool, rounded: f64) {
        self.changed += u64::from(changed);
        self.to_zero += u64::from(changed & (rounded == 0.0));
        self.to_infinity += u64::from(changed & rounded.is_infinite());
    }

    #[inline]
    pub fn nearest<T: Number>(&mut self, exact: f64) -> T {
        let value = T::nearest(exact);
        self.record(value.widen() != exact && !exact.is_nan(), value.widen());
        value
    }

    pub fn store(&mut self, exact: Scalar, to: Dtype, bytes: &mut [u8]) {
        to.store_nearest(exact, bytes);
        let rounded = to.load(bytes);
        self.record(!rounded.is_same(exact), rounded.to_f64());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_integer_is_rounded_once() {
        let (just_past_a_tie, mut rounding, mut float) = ((1 << 60) + (1 << 36) + 1, Rounding::default(), [0; 4]);
        rounding.store(Scalar::Int(just_past_a_tie), Dtype::F32, &mut float);
        assert_eq!((f32::from_le_bytes(float), rounding.changed), (2f32.powi(60) + 2f32.powi(37), 1));
    }
}
