//! The reference softmax and norms. Arithmetic is in doubles, and each result is rounded once.
//!
//! Sums are made in fixed lanes, and the exponential is our own, so every SIMD level gives the same bits.

use crate::error::Result;
use crate::kernel::near::precise_exp;
use crate::kernel::operand::Operand;
use crate::kernel::simd::{LANES, dispatch};
use crate::kernel::{Buffer, ResultRounder, SimdLevel, floats};
use crate::source::{Source, Visitor};

/// A job is whole rows, with about this many elements in all. It goes through them in chunks that stay in the cache.
const JOB_ELEMS: u64 = 1 << 19;
const CHUNK_ELEMS: u64 = 1 << 15;
/// A chunk's doubles are made a piece at a time, which stays in the first cache.
const PIECE_ELEMS: usize = 1 << 10;

pub enum Formula {
    Softmax,
    Norm(Norm),
}

pub struct Norm {
    pub is_rms: bool,
    pub epsilon: f64,
    /// One of each for every column.
    pub gains: Vec<f32>,
    pub shifts: Vec<f32>,
}

/// Of lanes that each hold part of a sum.
#[inline(always)]
fn total(mut lanes: [f64; LANES]) -> f64 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            lanes[lane] += lanes[lane + half];
        }
    }
    lanes[0]
}

mod oracle {
    use super::{Formula, LANES, Norm, precise_exp, total};

    fn sum(values: impl Iterator<Item = f64>) -> f64 {
        let mut lanes = [0.0; LANES];
        values.enumerate().for_each(|(index, value)| lanes[index % LANES] += value);
        total(lanes)
    }

    /// The mean, and one over the standard deviation.
    fn moments(norm: &Norm, row: &[f32]) -> (f64, f64) {
        let values = || row.iter().copied().map(f64::from);
        let count = row.len() as f64;
        let mean = if norm.is_rms { 0.0 } else { sum(values()) / count };
        let variance = sum(values().map(|value| (value - mean) * (value - mean))) / count;
        (mean, (variance + norm.epsilon).sqrt().recip())
    }

    pub fn gradient(formula: &Formula, row: &[f32], incoming: &[f32], results: &mut [f64]) {
        let cols = || 0..row.len();
        let count = row.len() as f64;
        let value = |col: usize| f64::from(row[col]);
        let incoming = |col: usize| f64::from(incoming[col]);
        match formula {
            Formula::Softmax => {
                let expected = sum(cols().map(|col| value(col) * incoming(col)));
                cols().for_each(|col| results[col] = value(col) * (incoming(col) - expected));
            }
            Formula::Norm(norm) => {
                let (mean, scale) = moments(norm, row);
                let normalised = |col| (value(col) - mean) * scale;
                let gained = |col: usize| incoming(col) * f64::from(norm.gains[col]);
                let offset = if norm.is_rms { 0.0 } else { sum(cols().map(gained)) / count };
                let slope = sum(cols().map(|col| gained(col) * normalised(col))) / count;
                cols().for_each(|col| results[col] = (gained(col) - offset - normalised(col) * slope) * scale);
            }
        }
    }

    pub fn row(formula: &Formula, row: &[f32], results: &mut [f64]) {
        let values = || row.iter().copied().map(f64::from);
        match formula {
            Formula::Softmax => {
                let largest = values().fold(f64::NEG_INFINITY, f64::max);
                let scale = sum(values().map(|value| precise_exp(value - largest))).recip();
                results
                    .iter_mut()
                    .zip(values())
                    .for_each(|(result, value)| *result = precise_exp(value - largest) * scale);
            }
            Formula::Norm(norm) => {
                let (mean, scale) = moments(norm, row);
                for (col, value) in values().enumerate() {
                    results[col] = (value - mean) * scale * f64::from(norm.gains[col]) + f64::from(norm.shifts[col]);
                }
            }
        }
    }
}

/// These loops are written for the compiler to vectorise.
mod vectorised {
    use super::{Formula, LANES, Norm, precise_exp, total};

    #[inline(always)]
    fn fold_in_lanes<T: Copy, Lane: Copy>(values: &[T], start: Lane, step: impl Fn(Lane, T) -> Lane) -> [Lane; LANES] {
        let mut lanes = [start; LANES];
        let (vectors, rest) = values.as_chunks::<LANES>();
        for vector in vectors {
            for lane in 0..LANES {
                lanes[lane] = step(lanes[lane], vector[lane]);
            }
        }
        for (lane, &value) in lanes.iter_mut().zip(rest) {
            *lane = step(*lane, value);
        }
        lanes
    }

    /// NaN may be passed over or not, since it makes the whole row NaN either way.
    #[inline(always)]
    fn largest(row: &[f32]) -> f32 {
        // Integers in the order of the floats, whose maximum can be taken in any order.
        let flipped = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
        let mut largest = i32::MIN;
        for value in row {
            largest = largest.max(flipped(value.to_bits().cast_signed()));
        }
        f32::from_bits(flipped(largest).cast_unsigned())
    }

    #[inline(always)]
    fn sum(values: &[f64]) -> f64 {
        total(fold_in_lanes(values, 0.0, |sum, value| sum + value))
    }

    #[inline(always)]
    fn moments(norm: &Norm, row: &[f32]) -> (f64, f64) {
        let count = row.len() as f64;
        let mean =
            if norm.is_rms { 0.0 } else { total(fold_in_lanes(row, 0.0, |sum, value| sum + f64::from(value))) / count };
        let square = |value: f32| (f64::from(value) - mean) * (f64::from(value) - mean);
        let variance = total(fold_in_lanes(row, 0.0, |sum, value| sum + square(value))) / count;
        (mean, (variance + norm.epsilon).sqrt().recip())
    }

    /// The results hold the terms of each sum until they are needed for themselves.
    #[inline(always)]
    pub fn gradient(formula: &Formula, row: &[f32], incoming: &[f32], results: &mut [f64]) {
        let count = row.len() as f64;
        match formula {
            Formula::Softmax => {
                for ((result, &value), &incoming) in results.iter_mut().zip(row).zip(incoming) {
                    *result = f64::from(value) * f64::from(incoming);
                }
                let expected = sum(results);
                for ((result, &value), &incoming) in results.iter_mut().zip(row).zip(incoming) {
                    *result = f64::from(value) * (f64::from(incoming) - expected);
                }
            }
            Formula::Norm(norm) => {
                let (mean, scale) = moments(norm, row);
                let normalised = |value: f32| (f64::from(value) - mean) * scale;
                for ((result, &incoming), &gain) in results.iter_mut().zip(incoming).zip(&norm.gains) {
                    *result = f64::from(incoming) * f64::from(gain);
                }
                let offset = if norm.is_rms { 0.0 } else { sum(results) / count };
                for (result, &value) in results.iter_mut().zip(row) {
                    *result *= normalised(value);
                }
                let slope = sum(results) / count;
                for (((result, &value), &incoming), &gain) in results.iter_mut().zip(row).zip(incoming).zip(&norm.gains)
                {
                    *result = (f64::from(incoming) * f64::from(gain) - offset - normalised(value) * slope) * scale;
                }
            }
        }
    }

    #[inline(always)]
    pub fn rows(formula: &Formula, cols: usize, values: &[f32], results: &mut [f64]) {
        match formula {
            Formula::Softmax => {
                for (row, results) in values.chunks_exact(cols).zip(results.chunks_exact_mut(cols)) {
                    let largest = f64::from(largest(row));
                    for (result, &value) in results.iter_mut().zip(row) {
                        *result = f64::from(value) - largest;
                    }
                }
                // Over all the rows at once, so that short ones fill the vectors too.
                for result in &mut *results {
                    *result = precise_exp(*result);
                }
                for results in results.chunks_exact_mut(cols) {
                    let scale = sum(results).recip();
                    for result in results {
                        *result *= scale;
                    }
                }
            }
            Formula::Norm(norm) => {
                for (row, results) in values.chunks_exact(cols).zip(results.chunks_exact_mut(cols)) {
                    let (mean, scale) = moments(norm, row);
                    for (((result, &value), &gain), &shift) in
                        results.iter_mut().zip(row).zip(&norm.gains).zip(&norm.shifts)
                    {
                        *result = (f64::from(value) - mean) * scale * f64::from(gain) + f64::from(shift);
                    }
                }
            }
        }
    }
}

impl Formula {
    fn apply(&self, level: SimdLevel, cols: usize, values: &[f32], results: &mut [f64]) {
        dispatch!(level, _simd => vectorised::rows(self, cols, values, results), scalar => {
            values.chunks_exact(cols).zip(results.chunks_exact_mut(cols)).for_each(|(row, results)| oracle::row(self, row, results));
        });
    }

    /// The gradient of its input, from the `incoming` one of its output. A softmax's `values` are its output.
    fn differentiate(&self, level: SimdLevel, cols: usize, values: &[f32], incoming: &[f32], results: &mut [f64]) {
        let rows = values.chunks_exact(cols).zip(incoming.chunks_exact(cols)).zip(results.chunks_exact_mut(cols));
        dispatch!(level, _simd => for ((row, incoming), results) in rows {
            vectorised::gradient(self, row, incoming, results);
        }, scalar => rows.for_each(|((row, incoming), results)| oracle::gradient(self, row, incoming, results)));
    }
}

/// A formula over each row of an operand, as a source of its results' bytes.
pub struct EachRow<'a> {
    pub level: SimdLevel,
    pub formula: Formula,
    pub input: Operand,
    /// The gradient of the formula's output, if the results are to be that of its input.
    pub incoming: Option<Operand>,
    pub rows: u64,
    pub cols: u64,
    pub rounder: &'a ResultRounder,
}

impl EachRow<'_> {
    fn rows_of_a_job(&self) -> u64 {
        JOB_ELEMS.div_ceil(self.cols)
    }
}

impl Source<u8> for EachRow<'_> {
    fn elems(&self) -> u64 {
        self.rows * self.cols * self.input.dtype.bytes() as u64
    }

    fn jobs(&self) -> usize {
        self.rows.div_ceil(self.rows_of_a_job()) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let width = self.input.dtype.bytes();
        let start = job as u64 * self.rows_of_a_job() * self.cols;
        let end = (start + self.rows_of_a_job() * self.cols).min(self.rows * self.cols);
        let chunk = CHUNK_ELEMS.next_multiple_of(self.cols).min(end - start) as usize;
        let mut bytes = Buffer::new(chunk * width);
        let piece = PIECE_ELEMS.next_multiple_of(self.cols as usize).min(chunk);
        let mut values = Buffer::new(piece * size_of::<f32>());
        let mut results = Buffer::new(piece * size_of::<f64>());
        let mut incoming_bytes = Buffer::new(if self.incoming.is_some() { chunk * width } else { 0 });
        let mut incoming_values = Buffer::new(if self.incoming.is_some() { piece * size_of::<f32>() } else { 0 });
        for offset in (start..end).step_by(chunk) {
            let bytes = &mut bytes[..chunk.min((end - offset) as usize) * width];
            self.input.fill(offset, bytes)?;
            if let Some(incoming) = &self.incoming {
                incoming.fill(offset, &mut incoming_bytes[..bytes.len()])?;
            }
            let mut incoming_pieces = incoming_bytes.chunks(piece * width);
            for bytes in bytes.chunks_mut(piece * width) {
                let values = &mut bytemuck::cast_slice_mut(&mut values)[..bytes.len() / width];
                let results = &mut bytemuck::cast_slice_mut(&mut results)[..values.len()];
                floats::widen(self.level, self.input.dtype, bytes, values);
                if let Some(incoming_piece) = incoming_pieces.next() {
                    let incoming = &mut bytemuck::cast_slice_mut(&mut incoming_values)[..values.len()];
                    floats::widen(self.level, self.input.dtype, &incoming_piece[..bytes.len()], incoming);
                    self.formula.differentiate(self.level, self.cols as usize, values, incoming, results);
                } else {
                    self.formula.apply(self.level, self.cols as usize, values, results);
                }
                self.rounder.round(results, bytes);
            }
            each(offset * width as u64, bytes)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn the_exponential_is_within_two_ulps(power in prop_oneof![-700.0..0.0, -1.0..0.0]) {
            prop_assert!((precise_exp(power) / libm::exp(power) - 1.0).abs() <= 2.0 * f64::EPSILON);
        }

        #[test]
        fn every_level_gives_the_oracles_bits(
            values in prop::collection::vec(prop_oneof![200 => -9f32..9.0, 2 => any::<f32>(), 1 => Just(f32::NEG_INFINITY), 1 => Just(f32::NAN)], 200),
            cols in 2..70usize,
            is_rms: bool,
        ) {
            let norm = Norm { is_rms, epsilon: 1e-5, gains: values[70..][..cols].into(), shifts: values[130..][..cols].into() };
            let values = &values[..values.len() / cols * cols];
            for formula in [Formula::Softmax, Formula::Norm(norm)] {
                let bits = |level| {
                    let mut results = vec![0.0; values.len()];
                    formula.apply(level, cols, values, &mut results);
                    let incoming: Vec<f32> = values.iter().rev().copied().collect();
                    let mut gradients = results.clone();
                    formula.differentiate(level, cols, values, &incoming, &mut gradients);
                    results.into_iter().chain(gradients).map(|result| (!result.is_nan()).then(|| result.to_bits())).collect::<Vec<_>>()
                };
                prop_assert!(SimdLevel::available().all(|level| bits(level) == bits(SimdLevel::Scalar)));
            }
        }
    }
}
