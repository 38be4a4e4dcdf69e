//! The reference kernel of `argmax` and `argmin`: the place of the first of each row's best values, leaving out NaN.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use half::f16;

use crate::kernel::operand::Operand;
use crate::kernel::simd::dispatch;
use crate::kernel::{Buffer, SimdLevel};
use crate::number::{Dtype, Number, Scalar};

const CHUNK_ELEMS: usize = 1 << 15;

/// Its values are of the type `index`, which has 32 bits.
pub fn best_places(level: SimdLevel, values: Operand, cols: usize, finds_least: bool, index: Dtype) -> Operand {
    let dtype = values.dtype;
    let rows_at_once = CHUNK_ELEMS.div_ceil(cols);
    Operand::new(index, move |first_row, bytes| {
        let places = cast_slice_mut::<u8, u32>(bytes);
        let mut buffer = Buffer::new(rows_at_once.min(places.len()) * cols * dtype.bytes());
        for (row, places) in (first_row..).step_by(rows_at_once).zip(places.chunks_mut(rows_at_once)) {
            let bytes = &mut buffer[..places.len() * cols * dtype.bytes()];
            values.fill(row * cols as u64, bytes)?;
            dispatch!(level, _simd => by_ranks(dtype, bytes, finds_least, places), scalar => {
                for (place, row) in places.iter_mut().zip(bytes.chunks_exact(cols * dtype.bytes())) {
                    *place = one_by_one(dtype, row, finds_least);
                }
            });
        }
        Ok(())
    })
}

/// The oracle.
fn one_by_one(dtype: Dtype, row: &[u8], finds_least: bool) -> u32 {
    let numbers = (0..).zip(dtype.values(row).map(Scalar::to_f64)).filter(|(_, value)| !value.is_nan());
    let is_better = |value: f64, best: f64| if finds_least { value < best } else { value > best };
    numbers.reduce(|best, next| if is_better(next.1, best.1) { next } else { best }).map_or(0, |(place, _)| place)
}

/// Turns each value into an integer that is greater where the value is better, since integers have no NaN and only one
/// zero, and so their maximum can be taken in any order.
#[inline(always)]
fn by_ranks(dtype: Dtype, bytes: &[u8], finds_least: bool, places: &mut [u32]) {
    macro_rules! rank_of_floating {
        ($bits:ty, $infinity:expr) => {
            |bits: $bits| {
                let magnitude = bits & <$bits>::MAX;
                let signed = if (bits < 0) == finds_least { magnitude } else { -magnitude };
                if magnitude > $infinity.to_bits().cast_signed() { <$bits>::MIN } else { signed }
            }
        };
    }
    let flipped = -i32::from(finds_least);
    match dtype {
        Dtype::F16 => first_of_the_greatest(bytes, places, rank_of_floating!(i16, f16::INFINITY)),
        Dtype::F32 => first_of_the_greatest(bytes, places, rank_of_floating!(i32, f32::INFINITY)),
        i32::DTYPE => first_of_the_greatest(bytes, places, |value: i32| value ^ flipped),
        _ => first_of_the_greatest(bytes, places, |value: u32| value ^ flipped.cast_unsigned()),
    }
}

#[inline(always)]
fn first_of_the_greatest<T: Pod + Ord>(bytes: &[u8], places: &mut [u32], rank: impl Fn(T) -> T) {
    const RUN: usize = 64;
    let values: &[T] = cast_slice(bytes);
    let cols = values.len() / places.len();
    for (place, row) in places.iter_mut().zip(values.chunks_exact(cols)) {
        let mut greatest = rank(row[0]);
        for &value in row {
            greatest = greatest.max(rank(value));
        }
        let mut start = 0;
        for run in row.as_chunks::<RUN>().0 {
            let mut has_it = false;
            for &value in run {
                has_it |= rank(value) == greatest;
            }
            if has_it {
                break;
            }
            start += RUN;
        }
        // The least place has no branch to guess at.
        let mut first = u32::MAX;
        for (within, &value) in (0..).zip(&row[start..cols.min(start + RUN)]) {
            first = first.min(if rank(value) == greatest { within } else { u32::MAX });
        }
        *place = start as u32 + first;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::split_mix;

    #[test]
    fn every_level_finds_the_oracles_places_among_ties_zeros_and_nan() {
        const VALUES: [f64; 8] = [f64::NAN, -0.0, 0.0, -1.0, 1.0, 3e9, f64::NEG_INFINITY, f64::INFINITY];
        for dtype in [Dtype::F16, Dtype::F32, i32::DTYPE, u32::DTYPE] {
            for (cols, finds_least) in [1, 3, 64, 200].into_iter().flat_map(|cols| [(cols, false), (cols, true)]) {
                let places = |level| {
                    // Most are NaN or 0, so that the best may come late in a row.
                    let choice = |index| split_mix(7, index) as usize % (cols + 2) * (index as usize / cols % 9);
                    let value_at = move |index| Scalar::Real(*VALUES.get(choice(index)).unwrap_or(&f64::NAN));
                    let values: Vec<Scalar> = (0..100 * cols as u64).map(value_at).collect();
                    let values = Operand::by_index(dtype, move |index| values[index as usize]);
                    let mut places = vec![0u32; 100];
                    best_places(level, values, cols, finds_least, u32::DTYPE)
                        .fill(0, cast_slice_mut(&mut places))
                        .unwrap();
                    places
                };
                assert!(SimdLevel::available().all(|level| places(level) == places(SimdLevel::Scalar)), "{dtype:?}");
            }
        }
    }
}
