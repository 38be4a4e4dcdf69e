//! Converts blocks of integers to 64 bits and back, in loops that the compiler vectorises.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::number::Dtype;

/// Whether an `i64` holds every value of the type.
pub fn holds(dtype: Dtype) -> bool {
    dtype.integer_range().is_some_and(|(_, greatest)| greatest <= i64::MAX.into())
}

#[inline(always)]
pub fn widen(dtype: Dtype, bytes: &[u8], wide: &mut [i64]) {
    #[inline(always)]
    fn from<T: Pod + Into<i64>>(bytes: &[u8], wide: &mut [i64]) {
        for (&value, wide) in cast_slice::<u8, T>(bytes).iter().zip(wide) {
            *wide = value.into();
        }
    }
    match dtype {
        Dtype::Integer { signed: true, bytes: 1 } => from::<i8>(bytes, wide),
        Dtype::Integer { signed: false, bytes: 1 } => from::<u8>(bytes, wide),
        Dtype::Integer { signed: true, bytes: 2 } => from::<i16>(bytes, wide),
        Dtype::Integer { signed: false, bytes: 2 } => from::<u16>(bytes, wide),
        Dtype::Integer { signed: true, bytes: 4 } => from::<i32>(bytes, wide),
        Dtype::Integer { signed: false, bytes: 4 } => from::<u32>(bytes, wide),
        Dtype::Integer { .. } => from::<i64>(bytes, wide),
        _ => {
            for (&byte, wide) in bytes.iter().zip(wide) {
                *wide = (byte != 0).into();
            }
        }
    }
}

/// For an integer type or bool.
#[inline(always)]
pub fn narrow(wide: &[i64], dtype: Dtype, bytes: &mut [u8]) {
    #[inline(always)]
    fn to<T: Pod>(wide: &[i64], bytes: &mut [u8], wrap: impl Fn(i64) -> T) {
        for (&wide, value) in wide.iter().zip(cast_slice_mut(bytes)) {
            *value = wrap(wide);
        }
    }
    match (dtype, dtype.bytes()) {
        (Dtype::Bool, _) => to(wide, bytes, |wide| u8::from(wide != 0)),
        (_, 1) => to(wide, bytes, |wide| wide as u8),
        (_, 2) => to(wide, bytes, |wide| wide as u16),
        (_, 4) => to(wide, bytes, |wide| wide as u32),
        _ => to(wide, bytes, |wide| wide),
    }
}
