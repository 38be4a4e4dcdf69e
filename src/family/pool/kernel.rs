//! The reference pool, with PyTorch's defaults: a maximum passes over the padding and keeps NaN, and an average counts
//! the padding as zeros. A window's values are combined down each column, and then across.

use std::ops::Range;

use super::{PoolKind, Pooling};
use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::simd::dispatch;
use crate::kernel::{Buffer, ResultRounder, SimdLevel, floats};
use crate::plan::window::Window;
use crate::source::{Source, Visitor};

/// A job is whole planes. It goes through them in chunks that stay in the cache.
const CHUNK_ELEMS: usize = 1 << 14;
const JOB_CHUNKS: usize = 32;

pub struct Pooled<'a> {
    pub level: SimdLevel,
    pub pooling: Pooling,
    pub input: Operand,
    pub rounder: &'a ResultRounder,
}

/// The inputs of one output, without the padding.
#[inline(always)]
fn inputs_of(window: &Window, output: usize) -> Range<usize> {
    let clipped = |padded: u64| padded.saturating_sub(window.padding_before).min(window.size) as usize;
    clipped(output as u64 * window.stride)..clipped(output as u64 * window.stride + window.kernel)
}

#[derive(Clone, Copy)]
struct Plane<Combine> {
    rows: Window,
    cols: Window,
    identity: f64,
    combine: Combine,
}

impl<Combine: Fn(f64, f64) -> f64 + Copy> Plane<Combine> {
    /// The oracle.
    fn one_by_one(self, plane: &[f32], results: &mut [f64]) {
        let out_cols = self.cols.outputs(false) as usize;
        for (output, result) in results.iter_mut().enumerate() {
            let down = |col: usize| {
                let values =
                    inputs_of(&self.rows, output / out_cols).map(|row| plane[row * self.cols.size as usize + col]);
                values.map(f64::from).fold(self.identity, self.combine)
            };
            *result = inputs_of(&self.cols, output % out_cols).map(down).fold(self.identity, self.combine);
        }
    }

    /// `padded` has room for a row with its padding, and for one stride more.
    #[inline(always)]
    fn by_rows(self, plane: &[f32], padded: &mut [f64], results: &mut [f64]) {
        let width = self.cols.size as usize;
        for (out_row, results) in results.chunks_exact_mut(self.cols.outputs(false) as usize).enumerate() {
            let columns = &mut padded[self.cols.padding_before as usize..][..width];
            columns.fill(self.identity);
            for row in inputs_of(&self.rows, out_row) {
                for (column, &value) in columns.iter_mut().zip(&plane[row * width..]) {
                    *column = (self.combine)(*column, value.into());
                }
            }
            results.fill(self.identity);
            // With a stride that the compiler knows, the outputs go side by side.
            match self.cols.stride {
                1 => self.across::<1>(padded, results),
                2 => self.across::<2>(padded, results),
                stride => {
                    for (result, start) in results.iter_mut().zip((0..).step_by(stride as usize)) {
                        *result =
                            padded[start..][..self.cols.kernel as usize].iter().copied().fold(*result, self.combine);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn across<const STRIDE: usize>(self, padded: &[f64], results: &mut [f64]) {
        for tap in 0..self.cols.kernel as usize {
            for (result, columns) in results.iter_mut().zip(padded[tap..].as_chunks::<STRIDE>().0) {
                *result = (self.combine)(*result, columns[0]);
            }
        }
    }
}

impl Pooled<'_> {
    /// The elements of a plane of the input, and of the output.
    pub fn plane_elems(&self) -> [usize; 2] {
        let [rows, cols] = self.pooling.axes();
        [(rows.size * cols.size) as usize, (rows.outputs(false) * cols.outputs(false)) as usize]
    }

    fn planes(&self) -> usize {
        (self.pooling.batch * self.pooling.channels) as usize
    }

    fn planes_of_a_chunk(&self) -> usize {
        let [inputs, outputs] = self.plane_elems();
        CHUNK_ELEMS.div_ceil(inputs.max(outputs))
    }

    fn combine(&self, values: &[f32], results: &mut [f64], identity: f64, combine: impl Fn(f64, f64) -> f64 + Copy) {
        let [rows, cols] = self.pooling.axes();
        let plane = Plane { rows, cols, identity, combine };
        let [inputs, outputs] = self.plane_elems();
        let mut padded = vec![identity; (cols.padding_before + cols.size + cols.padding_after + cols.stride) as usize];
        let planes = values.chunks_exact(inputs).zip(results.chunks_exact_mut(outputs));
        dispatch!(self.level, _simd => for (values, results) in planes {
            plane.by_rows(values, &mut padded, results);
        }, scalar => planes.for_each(|(values, results)| plane.one_by_one(values, results)));
    }

    fn pool(&self, values: &[f32], results: &mut [f64]) {
        if self.pooling.kind == PoolKind::Max {
            let greater = |so_far: f64, value: f64| if (value > so_far) | value.is_nan() { value } else { so_far };
            return self.combine(values, results, f64::NEG_INFINITY, greater);
        }
        self.combine(values, results, 0.0, |sum, value| sum + value);
        let area = self.pooling.axes().iter().map(|window| window.kernel).product::<u64>() as f64;
        dispatch!(self.level, _simd => for result in results {
            *result /= area;
        });
    }
}

impl Source<u8> for Pooled<'_> {
    fn elems(&self) -> u64 {
        (self.planes() * self.plane_elems()[1] * self.input.dtype.bytes()) as u64
    }

    fn jobs(&self) -> usize {
        self.planes().div_ceil(JOB_CHUNKS * self.planes_of_a_chunk())
    }

    fn is_worth_threads(&self) -> bool {
        self.jobs() > 2
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let [inputs, outputs] = self.plane_elems();
        let width = self.input.dtype.bytes();
        let start = job * JOB_CHUNKS * self.planes_of_a_chunk();
        let end = self.planes().min(start + JOB_CHUNKS * self.planes_of_a_chunk());
        let at_once = self.planes_of_a_chunk().min(end - start);
        let mut bytes = Buffer::new(at_once * inputs.max(outputs) * width);
        let mut values = vec![0.0; at_once * inputs];
        let mut results = vec![0.0; at_once * outputs];
        for first in (start..end).step_by(at_once) {
            let planes = at_once.min(end - first);
            let (values, results) = (&mut values[..planes * inputs], &mut results[..planes * outputs]);
            self.input.fill((first * inputs) as u64, &mut bytes[..values.len() * width])?;
            floats::widen(self.level, self.input.dtype, &bytes[..values.len() * width], values);
            self.pool(values, results);
            self.rounder.round(results, &mut bytes[..results.len() * width]);
            each((first * outputs * width) as u64, &bytes[..results.len() * width])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::split_mix;
    use crate::number::{Dtype, Scalar};

    fn windows() -> impl Strategy<Value = Window> {
        (1u64..40, 1u64..5, 1u64..5, 0u64..4, 0u64..4).prop_map(
            |(size, kernel, stride, padding_before, padding_after)| Window {
                size,
                kernel,
                stride,
                padding_before,
                padding_after,
                ..Window::UNIT
            },
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(150))]

        #[test]
        fn every_level_gives_the_oracles_bits(rows in windows(), cols in windows(), channels in 1u64..30, is_max: bool, is_half: bool) {
            prop_assume!(rows.outputs(false) > 0 && cols.outputs(false) > 0);
            let kind = if is_max { PoolKind::Max } else { PoolKind::Average };
            let pooling = Pooling { kind, batch: 2, channels, rows: Some(rows), cols, is_gradient: false };
            let dtype = if is_half { Dtype::F16 } else { Dtype::F32 };
            let results = |level| {
                let input = Operand::by_index(dtype, |index| Scalar::Real(f32::from_bits(split_mix(1, index) as u32).into()));
                crate::source::collected(&Pooled { level, pooling, input, rounder: &ResultRounder::new(level, dtype) }, 0xff).unwrap()
            };
            let expected = results(SimdLevel::Scalar);
            prop_assert!(SimdLevel::available().all(|level| results(level) == expected));
        }
    }
}
