//! Generated operands.

use crate::kernel::operand::Operand;
use crate::kernel::split_mix;
use crate::number::{Dtype, Scalar};

/// Each operand repeats after a prime of its own, so that the pairs do not.
const PERIODS: [u64; 4] = [4099, 4111, 4127, 4129];

/// The range of the values. An integer is never 0, so that it can divide.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Draw {
    /// Real numbers within 4 of zero, and integers within 100.
    Any,
    /// Real numbers above 0 and up to 4, and integers from 1 to 15.
    Positive,
    /// Real numbers within 1 of zero.
    Unit,
}

impl Draw {
    /// `place` tells a formula's operands apart.
    pub fn operand(self, dtype: Dtype, elems: u64, seed: u64, place: usize) -> Operand {
        let may_be_negative = self != Self::Positive && dtype.integer_range().is_none_or(|(least, _)| least < 0);
        Operand::cycle(dtype, elems.min(PERIODS[place]), |index| {
            let bits = split_mix(seed, index * PERIODS.len() as u64 + place as u64);
            let (sign, fraction) = (
                if may_be_negative && bits % 2 == 1 { -1.0 } else { 1.0 },
                ((bits >> 40) + 1) as f64 / f64::from(1 << 24),
            );
            Scalar::Real(match (dtype, self) {
                (Dtype::Bool, _) => fraction.round(),
                (Dtype::Integer { .. }, Self::Positive) => (15.0 * fraction).ceil(),
                (Dtype::Integer { .. }, _) => sign * (100.0 * fraction).ceil(),
                (_, Self::Unit) => sign * fraction,
                _ => sign * 4.0 * fraction,
            })
        })
    }
}
