//! Integer arithmetic that reads like a formula and still cannot wrap.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

use crate::error::{Error, invalid};

/// A result does not fit 64 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Overflow;

impl From<Overflow> for Error {
    fn from(_: Overflow) -> Self {
        invalid!("the cost would overflow 64 bits; use smaller sizes")
    }
}

/// A `u64` that remembers whether any step toward it overflowed.
#[derive(Debug, Clone, Copy)]
pub struct Checked(Option<u64>);

impl Checked {
    pub const fn new(value: u64) -> Self {
        Self(Some(value))
    }

    pub fn get(self) -> Result<u64, Overflow> {
        self.0.ok_or(Overflow)
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        Self(self.0.zip(other.into().0).map(|(one, other)| one.max(other)))
    }

    pub fn div_ceil(self, divisor: u64) -> Self {
        Self(self.0.map(|value| value.div_ceil(divisor)))
    }
}

impl Sum for Checked {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::new(0), Add::add)
    }
}

impl From<u64> for Checked {
    fn from(value: u64) -> Self {
        Self::new(value)
    }
}

/// A condition counts as 1 or 0.
impl From<bool> for Checked {
    fn from(holds: bool) -> Self {
        Self::new(holds.into())
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $checked:ident) => {
        impl<T: Into<Checked>> $trait<T> for Checked {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                Self(self.0.zip(other.into().0).and_then(|(a, b)| a.$checked(b)))
            }
        }

        impl $trait<Checked> for u64 {
            type Output = Checked;

            #[inline]
            fn $method(self, other: Checked) -> Checked {
                Checked::new(self).$method(other)
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);
operator!(Div, div, checked_div);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overflow_is_not_forgotten() {
        assert_eq!((Checked::new(7) * 3 / 2 + true).get(), Ok(11));
        assert_eq!((Checked::new(u64::MAX) * 2 / 4 * false).get(), Err(Overflow));
    }
}
