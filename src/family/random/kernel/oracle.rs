//! The distributions written plainly, one element at a time.

use half::f16;

use super::{Distribution, Generator};
use crate::family::random::hardware::{GAUSSIAN_MEAN, IntRange, gaussian_of};
use crate::ipu::WORKERS;
use crate::number::Number;

const MOST_LANES: usize = 4;

/// Fills `values`, which starts at worker 0, with `lanes` elements per vector. For dropout it holds the input.
pub fn fill<T: Number>(distribution: Distribution, lanes: usize, workers: &mut [Generator; WORKERS], values: &mut [T]) {
    for (index, vector) in values.chunks_mut(lanes).enumerate() {
        let worker = &mut workers[index % WORKERS];
        match distribution {
            Distribution::Uniform { scale, offset } => {
                let word = worker.word();
                let count = (1u64 << (64 / lanes)) as f64;
                set(vector, |lane, _| {
                    let centred = (2.0 * field(word, lane, lanes) as f64 - (count - 1.0)) / (2.0 * count);
                    scaled::<T>(T::nearest(centred).widen(), scale, offset)
                });
            }
            Distribution::UniformInt { min, max } => {
                let word = worker.word();
                set(vector, |lane, _| integer(word, lane, min, max).into());
            }
            Distribution::Bernoulli { threshold } => {
                let word = worker.word();
                set(vector, |lane, _| mask(word, lane, lanes, threshold).into());
            }
            Distribution::Dropout { threshold, scale } => {
                let word = worker.word();
                set(vector, |lane, input| {
                    let kept = if mask(word, lane, lanes, threshold) { input } else { 0.0 };
                    rounded::<T>(kept * f64::from(scale))
                });
            }
            Distribution::Normal { mean, std_dev } => {
                let gaussians = truncated(worker, lanes, GAUSSIAN_MEAN, 0);
                set(vector, |lane, _| scaled::<T>(gaussians[lane], std_dev, mean));
            }
            Distribution::TruncatedNormal { mean, std_dev, steps, iterations } => {
                let gaussians = truncated(worker, lanes, steps, iterations);
                set(vector, |lane, _| scaled::<T>(gaussians[lane], std_dev, mean));
            }
        }
    }
}

fn set<T: Number>(vector: &mut [T], value_of: impl Fn(usize, f64) -> f64) {
    for (lane, value) in vector.iter_mut().enumerate() {
        *value = T::nearest(value_of(lane, value.widen()));
    }
}

/// The result of one operation in the element type. A half saturates instead of overflowing.
fn rounded<T: Number>(exact: f64) -> f64 {
    let saturates = size_of::<T>() == size_of::<f16>() && exact.is_finite();
    T::nearest(if saturates { exact.clamp(f16::MIN.widen(), f16::MAX.widen()) } else { exact }).widen()
}

fn scaled<T: Number>(value: f64, scale: f32, offset: f32) -> f64 {
    rounded::<T>(rounded::<T>(value * f64::from(scale)) + f64::from(offset))
}

/// The lane's share of a word, lowest first.
fn field(word: u64, lane: usize, lanes: usize) -> u64 {
    let bits = 64 / lanes;
    (word >> (lane * bits)) % (1 << bits)
}

fn mask(word: u64, lane: usize, lanes: usize, threshold: u32) -> bool {
    u32::from(field(word, lane, lanes) as u16) < threshold
}

fn integer(word: u64, lane: usize, min: i32, max: i32) -> i32 {
    let count = u64::from(max.abs_diff(min)) + 1;
    match IntRange::between(min, max) {
        IntRange::Full => field(word, lane, 2) as i32,
        IntRange::Small => {
            let above_min = field(word, 1 - lane, 2) as f32 * (count as f32 / 2f32.powi(32));
            (i64::from(min) + above_min as i64).min(max.into()) as i32
        }
        IntRange::Large => {
            let (high, low) = (field(word, 1, 4), field(word, 0, 4));
            let (count_high, count_low) = (field(count, 1, 4), field(count, 0, 4));
            let above_min = high * count_high + ((high * count_low) >> 16) + ((low * count_high) >> 16);
            min.wrapping_add_unsigned(above_min as u32)
        }
    }
}

/// Each lane's first Gaussian within `steps` of zero, or zero.
fn truncated(worker: &mut Generator, lanes: usize, steps: u32, iterations: u32) -> [f64; MOST_LANES] {
    let mut kept = [None; MOST_LANES];
    for _ in 0..=iterations {
        for lane in &mut kept[..lanes] {
            let sum = worker.gaussian_sum();
            if lane.is_none() && sum.abs_diff(GAUSSIAN_MEAN) <= steps {
                *lane = Some(gaussian_of(sum));
            }
        }
        if kept[..lanes].iter().all(Option::is_some) {
            break;
        }
    }
    kept.map(|lane| lane.unwrap_or(0.0))
}
