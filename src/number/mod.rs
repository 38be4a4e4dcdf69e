//! Numbers as files and kernels hold them, and rounding between their types.

mod dtype;
mod float8;
mod rounding;

pub use dtype::{Dtype, Scalar};
pub use float8::Float8;
use half::f16;
pub use rounding::Rounding;

/// A Rust type that kernels read or write.
pub trait Number: bytemuck::Pod + PartialOrd + Send + Sync {
    const DTYPE: Dtype;

    /// The nearest value, ties to even.
    fn nearest(value: f64) -> Self;

    fn widen(self) -> f64;
}

/// A float that any narrower type rounds as it would round `value` itself: an inexact one is made odd, which keeps it on
/// its side of every tie. A finite value stays finite.
#[inline(always)]
pub fn rounded_to_odd(value: f64) -> f32 {
    let float = value as f32;
    let (is_above, is_below) = (f64::from(float).abs() > value.abs(), f64::from(float).abs() < value.abs());
    f32::from_bits(float.to_bits().wrapping_sub(is_above.into()) | u32::from(is_above | is_below))
}

impl Number for f16 {
    const DTYPE: Dtype = Dtype::F16;

    #[inline]
    fn nearest(value: f64) -> Self {
        // `f16::from_f64` rounds twice.
        f16::from_f32(rounded_to_odd(value))
    }

    #[inline]
    fn widen(self) -> f64 {
        f64::from(self.to_f32_const())
    }
}

macro_rules! primitive_number {
    ($type:ty, $dtype:expr, $round:expr) => {
        impl Number for $type {
            const DTYPE: Dtype = $dtype;

            #[inline]
            fn nearest(value: f64) -> Self {
                $round(value) as $type
            }

            #[inline]
            fn widen(self) -> f64 {
                self as f64
            }
        }
    };
}

primitive_number!(f32, Dtype::F32, std::convert::identity::<f64>);
primitive_number!(f64, Dtype::F64, std::convert::identity::<f64>);
primitive_number!(i8, Dtype::Integer { signed: true, bytes: 1 }, f64::round_ties_even);
primitive_number!(u8, Dtype::Integer { signed: false, bytes: 1 }, f64::round_ties_even);
primitive_number!(i16, Dtype::Integer { signed: true, bytes: 2 }, f64::round_ties_even);
primitive_number!(u16, Dtype::Integer { signed: false, bytes: 2 }, f64::round_ties_even);
primitive_number!(i32, Dtype::Integer { signed: true, bytes: 4 }, f64::round_ties_even);
primitive_number!(u32, Dtype::Integer { signed: false, bytes: 4 }, f64::round_ties_even);
primitive_number!(i64, Dtype::Integer { signed: true, bytes: 8 }, f64::round_ties_even);
primitive_number!(u64, Dtype::Integer { signed: false, bytes: 8 }, f64::round_ties_even);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_is_rounded_once() {
        assert_eq!(f16::nearest(1.0 + 2f64.powi(-11) + 2f64.powi(-30)).widen(), 1.0009765625);
        assert_eq!(f16::nearest(1e300).widen(), f64::INFINITY);
        assert_eq!(f16::nearest(-1e-300).widen().to_bits(), (-0f64).to_bits());
    }

    #[test]
    fn every_tie_between_halves_goes_to_even_and_its_neighbours_to_their_side() {
        for bits in 0..f16::MAX.to_bits() {
            let tie = (f16::from_bits(bits).widen() + f16::from_bits(bits + 1).widen()) / 2.0;
            assert_eq!(f16::nearest(tie.next_down()).to_bits(), bits);
            assert_eq!(f16::nearest(tie).to_bits(), bits + bits % 2);
            assert_eq!(f16::nearest(tie.next_up()).to_bits(), bits + 1);
        }
    }
}
