//! Converts a file's values to a kernel's type in SIMD, by way of doubles. [`Rounding::store`] is the oracle.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use half::f16;

use super::floats::{self, each};
use super::simd::{LANES, dispatch};
use super::{Floating, SimdLevel, near};
use crate::number::{Dtype, Rounding, rounded_to_odd};

const BLOCK: usize = 512;
/// Up to here a double holds an integer, and [`near::whole`] gives it back.
const LARGEST_WHOLE: f64 = (1u64 << 50) as f64;

/// Both lists of bytes are aligned for their types.
pub fn convert(level: SimdLevel, from: Dtype, source: &[u8], to: Dtype, converted: &mut [u8]) -> Rounding {
    let mut rounding = Rounding::default();
    if to == Dtype::F64 && from.bytes() < size_of::<f64>() && !matches!(level, SimdLevel::Scalar) {
        // Nothing changes on the way to a double.
        for (source, doubles) in source.chunks(BLOCK * from.bytes()).zip(cast_slice_mut(converted).chunks_mut(BLOCK)) {
            dispatch!(level, _simd => widen(level, from, source, doubles));
        }
        return rounding;
    } else if to == from {
        converted.copy_from_slice(source);
        return rounding;
    }
    let mut doubles = [0.0; BLOCK];
    for (source, converted) in source.chunks(BLOCK * from.bytes()).zip(converted.chunks_mut(BLOCK * to.bytes())) {
        let doubles = &mut doubles[..source.len() / from.bytes()];
        let in_simd = dispatch!(level, simd => match widen(level, from, source, doubles) {
            true => round(simd, doubles, to, converted),
            false => None,
        }, scalar => None);
        match in_simd {
            Some(of_the_block) => rounding.add(of_the_block),
            None => {
                for (exact, bytes) in from.values(source).zip(converted.chunks_exact_mut(to.bytes())) {
                    rounding.store(exact, to, bytes);
                }
            }
        }
    }
    rounding
}

/// Says whether the doubles are exact. There are at most a block of them.
#[inline(always)]
fn widen(level: SimdLevel, from: Dtype, source: &[u8], doubles: &mut [f64]) -> bool {
    match from {
        Dtype::F64 => each(cast_slice(source), doubles, |double: f64| double),
        Dtype::F32 => each(cast_slice::<u8, f32>(source), doubles, f64::from),
        Dtype::Integer { signed: true, bytes: 4 } => each(cast_slice::<u8, i32>(source), doubles, f64::from),
        Dtype::Integer { signed: false, bytes: 4 } => each(cast_slice::<u8, u32>(source), doubles, f64::from),
        Dtype::Integer { signed: true, bytes: 8 } => each(cast_slice(source), doubles, |long: i64| long as f64),
        Dtype::Integer { signed: false, bytes: 8 } => each(cast_slice(source), doubles, |long: u64| long as f64),
        _ => {
            let mut floats = [0.0; BLOCK];
            floats::widen(level, from, source, &mut floats[..doubles.len()]);
            each(&floats, doubles, f64::from)
        }
    };
    !from.is_integer() || from.bytes() < size_of::<i64>() || are_small(doubles)
}

#[inline(always)]
fn are_small(doubles: &[f64]) -> bool {
    let mut all = true;
    for double in doubles {
        all &= double.abs() < LARGEST_WHOLE;
    }
    all
}

/// This is `None` for a type or a value that is left to the oracle.
#[inline(always)]
fn round<S: fearless_simd::Simd>(simd: S, doubles: &[f64], to: Dtype, bytes: &mut [u8]) -> Option<Rounding> {
    match to {
        Dtype::F64 => {
            cast_slice_mut(bytes).copy_from_slice(doubles);
            Some(Rounding::default())
        }
        Dtype::F32 => {
            each(doubles, cast_slice_mut(bytes), |double| double as f32);
            Some(changes(doubles, cast_slice::<u8, f32>(bytes), f64::from))
        }
        Dtype::F16 if doubles.len().is_multiple_of(LANES) => {
            let mut floats = [0.0; BLOCK];
            each(doubles, &mut floats, rounded_to_odd);
            let vectors = cast_slice_mut::<u8, f16>(bytes).as_chunks_mut::<LANES>().0;
            for (floats, halves) in floats.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
                *halves = f16::narrow(simd, f32::load(simd, floats));
                *floats = f16::load(simd, halves).into();
            }
            Some(changes(doubles, &floats, f64::from))
        }
        Dtype::Integer { bytes: width, .. } if are_small(doubles) => {
            let (least, greatest) = to.integer_range()?;
            let mut wholes = [0.0; BLOCK];
            let (least, greatest) = (least as f64, greatest as f64);
            each(doubles, &mut wholes, |double| double.round_ties_even().clamp(least, greatest));
            match width {
                1 => store(&wholes, bytes, |whole| whole as u8),
                2 => store(&wholes, bytes, |whole| whole as u16),
                4 => store(&wholes, bytes, |whole| whole as u32),
                _ => store(&wholes, bytes, |whole| whole),
            }
            Some(changes(doubles, &wholes, |whole| whole))
        }
        Dtype::Bool => {
            each(doubles, bytes, |double| (double != 0.0).into());
            let has_nan = doubles.iter().fold(false, |any, double| any | double.is_nan());
            (!has_nan).then_some(changes(doubles, bytes, f64::from))
        }
        _ => None,
    }
}

#[inline(always)]
fn store<T: Pod>(wholes: &[f64], bytes: &mut [u8], low_bits: impl Fn(i64) -> T) {
    each(wholes, cast_slice_mut(bytes), |whole| low_bits(near::whole(whole)));
}

#[inline(always)]
fn changes<T: Copy>(exact: &[f64], rounded: &[T], widen: impl Fn(T) -> f64) -> Rounding {
    let mut rounding = Rounding::default();
    for (&exact, &rounded) in exact.iter().zip(rounded) {
        rounding.record((widen(rounded) != exact) & !exact.is_nan(), widen(rounded));
    }
    rounding
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Buffer, split_mix};
    use crate::number::{Float8, Scalar};

    #[test]
    fn every_level_converts_and_counts_as_the_oracle_does() {
        let integers =
            [1, 2, 4, 8].into_iter().flat_map(|bytes| [true, false].map(|signed| Dtype::Integer { signed, bytes }));
        let reals = [Dtype::F8(Float8::IPU_143), Dtype::F16, Dtype::Bf16, Dtype::F32, Dtype::F64];
        let dtypes: Vec<Dtype> = integers.chain(reals).chain([Dtype::Bool]).collect();
        let count = 3 * BLOCK + 5;
        for (&from, &to) in dtypes.iter().flat_map(|from| dtypes.iter().map(move |to| (from, to))) {
            let mut source = Buffer::new(count * from.bytes());
            for (index, bytes) in source.chunks_exact_mut(from.bytes()).enumerate() {
                let bits = split_mix(1, index as u64);
                match index / BLOCK {
                    0 => bytes.copy_from_slice(&bits.to_le_bytes()[..from.bytes()]),
                    1 => from.store_nearest(Scalar::Real(f64::from(bits as i32) / 4.0), bytes),
                    _ => from.store_nearest(Scalar::Real(f64::from(bits as i8) / 4.0), bytes),
                }
            }
            let converted = |level| {
                let mut bytes = Buffer::new(count * to.bytes());
                let rounding = convert(level, from, &source, to, &mut bytes);
                format!("{:?}", (to.values(&bytes).collect::<Vec<_>>(), rounding))
            };
            let expected = converted(SimdLevel::Scalar);
            assert!(SimdLevel::available().all(|level| converted(level) == expected), "{from:?} to {to:?}");
        }
    }
}
