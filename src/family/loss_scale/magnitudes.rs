//! Counts magnitudes finely enough to say, for any power of two, which of them a half would lose.
//!
//! Each exponent has three classes: the power of two itself, the values that would round up to the next one as a half,
//! and those between.

use std::sync::Arc;

use half::f16;

use crate::data::{Pass, Tensor};
use crate::error::Result;
use crate::kernel::simd::dispatch;
use crate::kernel::{Engine, SimdLevel, floats};
use crate::number::{Dtype, Number, rounded_to_odd};

const FRACTION_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i32 = f32::MAX_EXP - 1;
const CLASSES_PER_EXPONENT: usize = 4;
const CLASSES: usize = 256 * CLASSES_PER_EXPONENT;
const FIRST_NOT_FINITE: usize = CLASSES - CLASSES_PER_EXPONENT;
/// Neighbouring values count in tables of their own, so that equal ones do not wait for each other.
const TABLES: usize = 8;
const BLOCK: usize = 1024;

/// Half of the least positive half, which rounds to zero.
const LARGEST_ZERO: f32 = 1.0 / (1 << 25) as f32;
const LEAST_NORMAL: f32 = f16::MIN_POSITIVE.to_f32_const();
const LEAST_OVERFLOW: f32 = 65_520.0;

#[inline(always)]
fn class_of(value: f32) -> usize {
    const FRACTION: u32 = (1 << FRACTION_BITS) - 1;
    let (bits, rounds_up) = (value.abs().to_bits(), LEAST_OVERFLOW.to_bits() & FRACTION);
    ((bits >> FRACTION_BITS) * CLASSES_PER_EXPONENT as u32
        + u32::from(bits & FRACTION != 0)
        + u32::from(bits & FRACTION >= rounds_up)) as usize
}

/// The class of the values that become `threshold` when they are scaled.
fn class_before_scaling(threshold: f32, power: i32) -> usize {
    class_of(libm::ldexpf(threshold, -power))
}

#[derive(Debug, Clone)]
pub struct Magnitudes {
    counts: Vec<u64>,
    /// Of the finite values.
    pub largest: f64,
}

impl Default for Magnitudes {
    fn default() -> Self {
        Self { counts: vec![0; CLASSES], largest: 0.0 }
    }
}

/// One thread's counts.
struct Counter {
    tables: Vec<[u64; TABLES]>,
    largest: f64,
}

/// Returns the largest finite magnitude.
#[inline(always)]
fn classify(values: &[f32], classes: &mut [u16]) -> f32 {
    let mut largest = 0;
    for (class, &value) in classes.iter_mut().zip(values) {
        *class = class_of(value) as u16;
        largest = largest.max(if value.abs() < f32::INFINITY { value.abs().to_bits() } else { 0 });
    }
    f32::from_bits(largest)
}

impl Counter {
    fn new() -> Self {
        Self { tables: vec![[0; TABLES]; CLASSES], largest: 0.0 }
    }

    fn add_floats(&mut self, level: SimdLevel, values: &[f32]) {
        let (mut classes, tables) = ([0; BLOCK], &mut self.tables[..CLASSES]);
        for block in values.chunks(BLOCK) {
            let largest =
                dispatch!(level, _simd => classify(block, &mut classes), scalar => classify(block, &mut classes));
            self.largest = self.largest.max(largest.into());
            let (runs, rest) = classes[..block.len()].as_chunks::<TABLES>();
            for run in runs {
                for (table, &class) in run.iter().enumerate() {
                    tables[usize::from(class) % CLASSES][table] += 1;
                }
            }
            for &class in rest {
                tables[usize::from(class)][0] += 1;
            }
        }
    }

    fn add_halves(&mut self, level: SimdLevel, values: &[f16]) {
        let mut widened = [0.0; BLOCK];
        for block in values.chunks(BLOCK) {
            floats::widen(level, f16::DTYPE, bytemuck::cast_slice(block), &mut widened[..block.len()]);
            self.add_floats(level, &widened[..block.len()]);
        }
    }

    /// Rounding to odd keeps a double on its own side of every threshold.
    fn add_doubles(&mut self, _: SimdLevel, values: &[f64]) {
        for &value in values {
            self.tables[class_of(rounded_to_odd(value))][0] += 1;
            self.largest = self.largest.max(if value.is_finite() { value.abs() } else { 0.0 });
        }
    }
}

fn count<T: Number>(engine: &Engine, pass: &Pass, add: fn(&mut Counter, SimdLevel, &[T])) -> Result<Vec<Counter>> {
    let level = engine.level;
    engine.fold(pass, Counter::new, |counter, _, _, values: &[T]| {
        add(counter, level, values);
        Ok(())
    })
}

impl Magnitudes {
    pub fn of(engine: &Engine, tensor: &Arc<Tensor>) -> Result<Self> {
        let pass = Pass::over(tensor);
        let counters = match tensor.dtype() {
            _ if tensor.is_sparse() => {
                let mut counter = Counter::new();
                pass.each_nonzero(|_, _, value: f64| counter.add_doubles(engine.level, &[value]))
                    .map(|()| vec![counter])
            }
            Dtype::F16 => count(engine, &pass, Counter::add_halves),
            Dtype::F64 => count(engine, &pass, Counter::add_doubles),
            _ => count(engine, &pass, Counter::add_floats),
        }?;
        let mut all = Self::default();
        for Counter { tables, largest } in counters {
            all.add(&Self { counts: tables.iter().map(|counts| counts.iter().sum()).collect(), largest });
        }
        // A sparse file leaves its zeros out.
        all.counts[0] += tensor.elems - all.elems();
        Ok(all)
    }

    pub fn add(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
        self.largest = self.largest.max(other.largest);
    }

    pub fn elems(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub fn zeros(&self) -> u64 {
        self.counts[0]
    }

    pub fn not_finite(&self) -> u64 {
        self.counts[FIRST_NOT_FINITE..].iter().sum()
    }

    /// These three count the finite values that are not zero, as halves after scaling by 2 to the `power`.
    pub fn lost(&self, power: i32) -> u64 {
        self.counts[1..=class_before_scaling(LARGEST_ZERO, power)].iter().sum()
    }

    pub fn subnormal(&self, power: i32) -> u64 {
        self.counts[class_before_scaling(LARGEST_ZERO, power) + 1..class_before_scaling(LEAST_NORMAL, power)]
            .iter()
            .sum()
    }

    pub fn overflowing(&self, power: i32) -> u64 {
        self.counts[class_before_scaling(LEAST_OVERFLOW, power)..FIRST_NOT_FINITE].iter().sum()
    }

    /// Each power of two that has values from it up to the next, and their number.
    pub fn by_power(&self) -> Vec<(i32, u64)> {
        let exponents =
            self.counts[..FIRST_NOT_FINITE].chunks(CLASSES_PER_EXPONENT).map(|classes| classes.iter().sum::<u64>());
        let without_zeros = (-EXPONENT_BIAS..)
            .zip(exponents)
            .map(|(power, count)| (power, if power == -EXPONENT_BIAS { count - self.zeros() } else { count }));
        without_zeros.filter(|&(_, count)| count > 0).collect()
    }
}
