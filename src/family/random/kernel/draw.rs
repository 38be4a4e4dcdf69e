//! Runs the workers of four segments in SIMD lanes, and writes one word per vector in tensor order.
//!
//! The word is the generator's own, or for the normal distributions the vector's Gaussian sums, one to a lane.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i64x8, mask16x32, u32x16, u64x8};

use super::generator::{ROTATE_A, ROTATE_C, SHIFT_B};
use super::{Distribution, Generator};
use crate::family::random::hardware::{GAUSSIAN_FIELD_BITS, GAUSSIAN_MEAN};
use crate::ipu::WORKERS;
use crate::kernel::simd::is_wide;

/// Segments drawn together: their 24 workers fill three vectors exactly.
pub const SEGMENTS: usize = 4;
const WORKER_LANES: usize = 8;
const VECTORS: usize = SEGMENTS * WORKERS / WORKER_LANES;
/// Rows, of one word from each worker, that a segment's buffer holds.
pub const BUFFER_ROWS: usize = 256;
/// Beyond its rows a buffer has room for the words of workers that are waiting for the others.
const SPARE_ROWS: usize = 4;

pub type Buffer = [[u64; WORKERS]; BUFFER_ROWS + SPARE_ROWS];
pub type Workers = [[Generator; WORKERS]; SEGMENTS];

/// Eight generators.
#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    s0: u64x8<S>,
    s1: u64x8<S>,
}

#[inline(always)]
fn rotate<S: Simd>(lanes: u64x8<S>, bits: u32) -> u64x8<S> {
    (lanes << bits) | (lanes >> (64 - bits))
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn load(simd: S, workers: &Workers, vector: usize) -> Self {
        let workers = &workers.as_flattened()[vector * WORKER_LANES..];
        Self { s0: u64x8::from_fn(simd, |lane| workers[lane].s0), s1: u64x8::from_fn(simd, |lane| workers[lane].s1) }
    }

    #[inline(always)]
    fn store(self, workers: &mut Workers, vector: usize) {
        for lane in 0..WORKER_LANES {
            workers.as_flattened_mut()[vector * WORKER_LANES + lane] =
                Generator { s0: self.s0[lane], s1: self.s1[lane] };
        }
    }

    #[inline(always)]
    fn step(&mut self) -> u64x8<S> {
        let (x, y) = (self.s0 ^ self.s1, self.s0 & self.s1);
        self.s0 = rotate(self.s0, ROTATE_A) ^ x ^ (x << SHIFT_B);
        self.s1 = rotate(x, ROTATE_C);
        x ^ (rotate(y, 1) | rotate(y, 2))
    }

    /// A step's twelve fields added into three 10-bit sums at the bottom of each lane.
    #[inline(always)]
    fn folded_fields(&mut self) -> u64x8<S> {
        const EVEN_FIELDS: u64 = 0x007c_1f07_c1f0_7c1f;
        let bits = self.step();
        let six_sums = (bits & EVEN_FIELDS) + ((bits >> GAUSSIAN_FIELD_BITS) & EVEN_FIELDS);
        six_sums + (six_sums >> 30)
    }

    /// One vector's word: uniform bits if `GAUSSIANS` is 0, otherwise that many sums.
    #[inline(always)]
    fn word<const GAUSSIANS: usize>(&mut self) -> u64x8<S> {
        if GAUSSIANS == 0 {
            let word = self.step();
            self.step();
            return word;
        }
        let (first, second) = (self.folded_fields(), self.folded_fields());
        if GAUSSIANS == 2 {
            return two_sums(first, second).bitcast();
        }
        let (third, fourth) = (self.folded_fields(), self.folded_fields());
        (two_sums(first, third) | (two_sums(second, fourth) << 16)).bitcast()
    }
}

/// Finishes two folded steps at once, into the halves of each lane. The product has their sums in bits 20 to 29.
#[inline(always)]
fn two_sums<S: Simd>(low: u64x8<S>, high: u64x8<S>) -> u32x16<S> {
    const ADD_THREE: u32 = 1 | 1 << 10 | 1 << 20;
    let both: u32x16<S> = ((low & u64::from(u32::MAX)) | (high << 32)).bitcast();
    ((both * ADD_THREE) >> 20) & 0x3ff
}

/// Draws `rows` rows for each of the first `segments` segments, with `lanes` elements to a vector.
#[inline(always)]
pub fn draw<S: Simd>(
    simd: S,
    distribution: Distribution,
    lanes: usize,
    workers: &mut Workers,
    segments: usize,
    rows: usize,
    buffers: &mut [Buffer; SEGMENTS],
) {
    match (distribution, lanes) {
        (Distribution::TruncatedNormal { steps, iterations, .. }, _) => {
            let rule = Truncation { steps, iterations, live_workers: segments * WORKERS, rows };
            for vector in 0..rule.live_workers.div_ceil(WORKER_LANES) {
                match lanes {
                    2 => draw_truncated::<S, 2>(simd, rule, vector, workers, buffers),
                    _ => draw_truncated::<S, 4>(simd, rule, vector, workers, buffers),
                }
            }
        }
        (Distribution::Normal { .. }, 2) => draw_in_step::<S, 2>(simd, workers, rows, buffers),
        (Distribution::Normal { .. }, _) => draw_in_step::<S, 4>(simd, workers, rows, buffers),
        _ => draw_in_step::<S, 0>(simd, workers, rows, buffers),
    }
}

#[inline(always)]
fn draw_in_step<S: Simd, const GAUSSIANS: usize>(
    simd: S,
    workers: &mut Workers,
    rows: usize,
    buffers: &mut [Buffer; SEGMENTS],
) {
    // One wide vector alone would wait on its own steps, and three narrow ones would not fit the registers.
    if is_wide::<S>() {
        draw_together::<S, GAUSSIANS, 0, VECTORS>(simd, workers, rows, buffers);
    } else {
        draw_together::<S, GAUSSIANS, 0, 1>(simd, workers, rows, buffers);
        draw_together::<S, GAUSSIANS, 1, 1>(simd, workers, rows, buffers);
        draw_together::<S, GAUSSIANS, 2, 1>(simd, workers, rows, buffers);
    }
}

/// Draws for `COUNT` vectors of workers from the `FIRST` on.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "`row` is an index into each of the buffers")]
pub(super) fn draw_together<S: Simd, const GAUSSIANS: usize, const FIRST: usize, const COUNT: usize>(
    simd: S,
    workers: &mut Workers,
    rows: usize,
    buffers: &mut [Buffer; SEGMENTS],
) {
    let mut vectors = [Lanes::load(simd, workers, FIRST); COUNT];
    for (index, vector) in (FIRST..).zip(&mut vectors) {
        *vector = Lanes::load(simd, workers, index);
    }
    for row in 0..rows.min(BUFFER_ROWS) {
        for (index, vector) in (FIRST..).zip(&mut vectors) {
            // A pair of workers never straddles two segments.
            let (low, high) = vector.word::<GAUSSIANS>().split();
            let ((first, second), (third, fourth)) = (low.split(), high.split());
            for (worker, pair) in (index * WORKER_LANES..).step_by(2).zip([first, second, third, fourth]) {
                pair.store_slice(&mut buffers[worker / WORKERS][row][worker % WORKERS..][..2]);
            }
        }
    }
    for (index, vector) in (FIRST..).zip(vectors) {
        vector.store(workers, index);
    }
}

#[derive(Clone, Copy)]
struct Truncation {
    steps: u32,
    iterations: u32,
    live_workers: usize,
    rows: usize,
}

/// Workers need different numbers of rounds, so each has its own place in the buffers, and stands still once it has
/// made its rows.
#[inline(always)]
fn draw_truncated<S: Simd, const GAUSSIANS: usize>(
    simd: S,
    rule: Truncation,
    vector: usize,
    workers: &mut Workers,
    buffers: &mut [Buffer; SEGMENTS],
) {
    // Sums are compared in 16-bit lanes. For float every other lane is zero, and within its bounds of zero.
    let every_sum =
        |sum: u32| i16x32::from_fn(simd, |lane| if GAUSSIANS == 4 || lane % 2 == 0 { sum as i16 } else { 0 });
    let (lowest, highest, zero) =
        (every_sum(GAUSSIAN_MEAN - rule.steps), every_sum(GAUSSIAN_MEAN + rule.steps), every_sum(GAUSSIAN_MEAN));
    let all_rounds = i64x8::splat(simd, i64::from(rule.iterations) + 1);

    let first_place = |lane: usize| {
        let worker = vector * WORKER_LANES + lane;
        worker / WORKERS * size_of::<Buffer>() / size_of::<u64>() + worker % WORKERS
    };
    let rows_of = |lane: usize| if vector * WORKER_LANES + lane < rule.live_workers { rule.rows } else { 0 };
    let mut places = i64x8::from_fn(simd, |lane| first_place(lane) as i64);
    let ends = i64x8::from_fn(simd, |lane| (first_place(lane) + rows_of(lane) * WORKERS) as i64);
    let words = buffers.as_flattened_mut().as_flattened_mut();

    let mut generators = Lanes::load(simd, workers, vector);
    let (mut kept, mut missing, mut rounds_left) = (zero, i16x32::splat(simd, -1), all_rounds);
    while let working = places.simd_lt(ends)
        && working.any_true()
    {
        let mut stepped = generators;
        let sums: i16x32<S> = stepped.word::<GAUSSIANS>().bitcast();
        generators =
            Lanes { s0: working.select(stepped.s0, generators.s0), s1: working.select(stepped.s1, generators.s1) };

        let within = sums.max(lowest).min(highest).simd_eq(sums).to_vector();
        kept = mask16x32::from_vector(within & missing).select(sums, kept);
        missing &= !within;
        rounds_left -= 1;
        // An unfinished vector is written too, and overwritten in the next round.
        for (place, word) in places.to_array().into_iter().zip(kept.bitcast::<u64x8<S>>().to_array()) {
            words[place as usize] = word;
        }

        let finished = missing.bitcast::<i64x8<S>>().simd_eq(0) | rounds_left.simd_eq(0);
        places += (finished & working).to_vector() & WORKERS as i64;
        kept = finished.select(zero.bitcast::<i64x8<S>>(), kept.bitcast()).bitcast();
        missing |= finished.to_vector().bitcast::<i16x32<S>>();
        rounds_left = finished.select(all_rounds, rounds_left);
    }
    generators.store(workers, vector);
}
