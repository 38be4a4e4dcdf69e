//! Blocks of integers, in the narrowest of four kinds of lane that holds them. The compiler vectorises each loop.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::formula::{BLOCK, MOST_OPERANDS, each_lane};
use crate::kernel::floats::each;
use crate::kernel::near;
use crate::number::{Dtype, Number};

/// The type of lane for operands of these types.
pub fn lane_type(operands: impl Iterator<Item = Dtype> + Clone) -> Dtype {
    let holds_them = |lane: &Dtype| {
        let (least, greatest) = lane.integer_range().expect("a lane is an integer");
        operands.clone().filter_map(Dtype::integer_range).all(|own| least <= own.0 && own.1 <= greatest)
    };
    [i16::DTYPE, i32::DTYPE, i64::DTYPE].into_iter().find(holds_them).unwrap_or(u64::DTYPE)
}

/// Evaluates `$body` with `$lane` as the Rust type of a lane.
macro_rules! with_lane {
    ($dtype:expr, $lane:ident => $body:expr) => {
        match $dtype {
            i16::DTYPE => with_lane!(@ i16, $lane => $body),
            i32::DTYPE => with_lane!(@ i32, $lane => $body),
            i64::DTYPE => with_lane!(@ i64, $lane => $body),
            _ => with_lane!(@ u64, $lane => $body),
        }
    };
    (@ $type:ty, $lane:ident => $body:expr) => {{
        type $lane = $type;
        $body
    }};
}

/// A block of each operand and of the results, as the bytes of lanes.
pub struct IntegerBlock<'a> {
    pub lane: Dtype,
    pub operands: [&'a [u8]; MOST_OPERANDS],
    pub results: &'a mut [u8],
    /// Of the operands' own type.
    pub bits: u32,
}

impl IntegerBlock<'_> {
    /// The compiler sees that only the low bits of most results are kept, and works on those. It says whether any
    /// result was undefined.
    #[inline(always)]
    pub fn compute(
        self,
        formula: impl Fn([i128; MOST_OPERANDS], u32) -> i128,
        is_undefined: impl Fn([i128; MOST_OPERANDS], u32) -> bool,
    ) -> bool {
        with_lane!(self.lane, Lane => {
            let operands = self.operands.map(bytemuck::from_bytes::<[Lane; BLOCK]>);
            each_lane(operands, bytemuck::from_bytes_mut(self.results), #[inline(always)] |[first, second, third, fourth]| {
                let operands = [first.into(), second.into(), third.into(), fourth.into()];
                (formula(operands, self.bits) as Lane, is_undefined(operands, self.bits))
            })
        })
    }

    /// For `int`: as `wrapping_pow`, and 0 for a negative exponent. All lanes take each bit of their exponents together.
    #[inline(always)]
    pub fn raise_to_powers(self) -> bool {
        let mut squares: [i32; BLOCK] = *bytemuck::from_bytes(self.operands[0]);
        let exponents: &[i32] = cast_slice(self.operands[1]);
        let results: &mut [i32] = cast_slice_mut(self.results);
        each(exponents, results, |exponent| (exponent >= 0).into());
        let largest = exponents.iter().fold(0, |largest, &exponent| largest.max(exponent));
        for bit in 0..i32::BITS - largest.leading_zeros() {
            for ((result, square), exponent) in results.iter_mut().zip(&mut squares).zip(exponents) {
                *result = result.wrapping_mul(if exponent >> bit & 1 == 1 { *square } else { 1 });
                *square = square.wrapping_mul(*square);
            }
        }
        false
    }
}

#[inline(always)]
pub fn widen(dtype: Dtype, bytes: &[u8], lane: Dtype, lanes: &mut [u8]) {
    with_lane!(lane, Lane => {
        let lanes = cast_slice_mut::<u8, Lane>(lanes);
        match dtype {
            i8::DTYPE => each(cast_slice(bytes), lanes, |value: i8| value as Lane),
            u8::DTYPE => each(bytes, lanes, Lane::from),
            i16::DTYPE => each(cast_slice(bytes), lanes, |value: i16| value as Lane),
            u16::DTYPE => each(cast_slice(bytes), lanes, |value: u16| value as Lane),
            i32::DTYPE => each(cast_slice(bytes), lanes, |value: i32| value as Lane),
            u32::DTYPE => each(cast_slice(bytes), lanes, |value: u32| value as Lane),
            _ => each(bytes, lanes, |byte| Lane::from(byte != 0)),
        }
    });
}

/// To an integer type, which wraps, or to bool or float.
#[inline(always)]
pub fn narrow(lane: Dtype, lanes: &[u8], dtype: Dtype, bytes: &mut [u8]) {
    #[inline(always)]
    fn to<Lane: Pod, T: Pod>(lanes: &[u8], bytes: &mut [u8], convert: impl Fn(Lane) -> T) {
        each(cast_slice(lanes), cast_slice_mut(bytes), convert);
    }
    with_lane!(lane, Lane => match (dtype, dtype.bytes()) {
        (Dtype::Bool, _) => to(lanes, bytes, |lane: Lane| u8::from(lane != 0)),
        (Dtype::F32, _) => to(lanes, bytes, |lane: Lane| lane as f32),
        (_, 1) => to(lanes, bytes, |lane: Lane| lane as u8),
        (_, 2) => to(lanes, bytes, |lane: Lane| lane as u16),
        (_, 4) => to(lanes, bytes, |lane: Lane| lane as u32),
        _ => to(lanes, bytes, |lane: Lane| i128::from(lane) as u64),
    });
}

/// Toward zero, and 0 for a divisor of 0. Doubles divide 32-bit integers exactly, and have a vector instruction.
#[inline(always)]
pub fn quotient(dividend: i128, divisor: i128, bits: u32) -> i128 {
    if bits <= u32::BITS {
        let quotient = near::whole((dividend as i64 as f64 / divisor as i64 as f64).trunc());
        return if divisor == 0 { 0 } else { quotient.into() };
    }
    let magnitude = (dividend.unsigned_abs() as u64).checked_div(divisor.unsigned_abs() as u64).unwrap_or(0);
    if (dividend < 0) == (divisor < 0) { magnitude.into() } else { -i128::from(magnitude) }
}
