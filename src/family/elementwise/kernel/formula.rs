//! What an operation computes. Each is written once, and gives both its oracle and its loop over a block.
//!
//! A real result is the definition evaluated in f64 and rounded once. An integer result wraps.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8, u32x16};
use half::f16;

use super::integers::IntegerBlock;
use crate::kernel::simd::{LANES, dispatch};
use crate::kernel::{SimdLevel, near};
use crate::number::rounded_to_odd;

/// Elements computed at once, few enough to stay in the first cache.
pub const BLOCK: usize = 1024;
/// Scalars count among them.
pub const MOST_OPERANDS: usize = 4;
/// Stands in for an approximation that there is none of. It is a tie between floats, and rounds to one between halves.
const IN_DOUBT: f64 = 1.0 + (f16::EPSILON.to_f64_const() + f32::EPSILON as f64) / 2.0;

/// A block of each operand.
pub type Lanes<'a, T> = [&'a [T; BLOCK]; MOST_OPERANDS];

#[derive(Clone, Copy)]
pub enum Formula {
    Real(RealFormula),
    Integer(IntegerFormula),
}

#[derive(Clone, Copy)]
pub struct RealFormula {
    pub definition: fn([f64; MOST_OPERANDS]) -> f64,
    pub block: fn(SimdLevel, RealBlock<'_>),
    /// Whether looking up the result for a half is quicker.
    pub is_costly: bool,
}

/// The second argument of each function is the type's width in bits.
#[derive(Clone, Copy)]
pub struct IntegerFormula {
    pub definition: fn([i128; MOST_OPERANDS], u32) -> i128,
    /// Where PopLibs does not define the result, and what is given there.
    pub is_undefined: fn([i128; MOST_OPERANDS], u32) -> bool,
    pub undefined_result: &'static str,
    /// It says whether any result was undefined.
    pub block: fn(SimdLevel, IntegerBlock<'_>) -> bool,
}

pub struct RealBlock<'a> {
    pub operands: Lanes<'a, f32>,
    pub results: &'a mut [f32; BLOCK],
    /// If the results go on to a narrower type, this first rounding must not decide a tie.
    pub is_rounded_again: bool,
}

/// A loop that the compiler vectorises, where `formula` is inlined. It says whether any lane raised its flag.
#[inline(always)]
pub fn each_lane<T: Copy>(
    [first, second, third, fourth]: Lanes<'_, T>,
    results: &mut [T; BLOCK],
    formula: impl Fn([T; MOST_OPERANDS]) -> (T, bool),
) -> bool {
    let mut any = false;
    for (lane, result) in results.iter_mut().enumerate() {
        let (value, flag) = formula([first[lane], second[lane], third[lane], fourth[lane]]);
        *result = value;
        any |= flag;
    }
    any
}

#[inline(always)]
fn widened([first, second, third, fourth]: [f32; MOST_OPERANDS]) -> [f64; MOST_OPERANDS] {
    [first.into(), second.into(), third.into(), fourth.into()]
}

/// Every NaN is the same one.
#[inline(always)]
fn tidy(result: f32) -> f32 {
    if result.is_nan() { f32::NAN } else { result }
}

/// Rounds approximations to floats, and returns a bit for each that might round otherwise if it were exact.
#[inline(always)]
fn round_to_floats<S: Simd>(simd: S, nearly: &[f64; LANES], results: &mut [f32; LANES]) -> u64 {
    let [low, high] = [f64x8::from_slice(simd, &nearly[..LANES / 2]), f64x8::from_slice(simd, &nearly[LANES / 2..])];
    let smaller: f32x16<S> = (low * (1.0 - near::TOLERANCE)).narrow(high * (1.0 - near::TOLERANCE));
    let larger: f32x16<S> = (low * (1.0 + near::TOLERANCE)).narrow(high * (1.0 + near::TOLERANCE));
    *results = smaller.is_nan().select(f32x16::splat(simd, f32::NAN), smaller).to_array();
    smaller.abs().simd_lt(larger.abs()).to_bitmask()
}

/// As [`round_to_floats`], on the way to halves. A float that is not itself a tie between halves lies on the same side
/// of each tie as the true value does.
#[inline(always)]
fn round_towards_halves<S: Simd>(simd: S, nearly: &[f64; LANES], results: &mut [f32; LANES]) -> u64 {
    const TIE: u32 = 1 << (f32::MANTISSA_DIGITS - f16::MANTISSA_DIGITS - 1);
    let [low, high] = [f64x8::from_slice(simd, &nearly[..LANES / 2]), f64x8::from_slice(simd, &nearly[LANES / 2..])];
    let floats: f32x16<S> = low.narrow(high);
    *results = floats.to_array();
    let dropped = floats.bitcast::<u32x16<S>>() & (2 * TIE - 1);
    let is_subnormal = floats.abs().simd_lt(f16::MIN_POSITIVE.to_f32_const()) & floats.abs().simd_gt(0.0);
    (dropped.simd_eq(TIE) | dropped.simd_eq(0) & is_subnormal | floats.is_infinite()).to_bitmask()
}

impl RealBlock<'_> {
    #[inline(always)]
    pub fn in_floats(self, formula: impl Fn([f32; MOST_OPERANDS]) -> f32) {
        let has_nan = each_lane(
            self.operands,
            self.results,
            #[inline(always)]
            |operands| {
                let result = formula(operands);
                (result, result.is_nan())
            },
        );
        // In one loop, the compiler would take one NaN to be as good as another.
        if has_nan {
            for result in self.results {
                *result = tidy(*result);
            }
        }
    }

    #[inline(always)]
    pub fn in_doubles(self, formula: impl Fn([f64; MOST_OPERANDS]) -> f64) {
        if self.is_rounded_again {
            self.in_floats(
                #[inline(always)]
                |operands| rounded_to_odd(formula(widened(operands))),
            );
        } else {
            self.in_floats(
                #[inline(always)]
                |operands| formula(widened(operands)) as f32,
            );
        }
    }

    /// Works out what [`Self::settle`] takes.
    #[inline(always)]
    pub fn approximations(&self, nearly: impl Fn([f64; MOST_OPERANDS]) -> Option<f64>, results: &mut [f64; BLOCK]) {
        let [first, second, third, fourth] = self.operands;
        for (lane, result) in results.iter_mut().enumerate() {
            *result = nearly(widened([first[lane], second[lane], third[lane], fourth[lane]])).unwrap_or(IN_DOUBT);
        }
    }

    /// For halves or floats. The few lanes that lie too near a tie are left to the definition.
    pub fn settle(self, level: SimdLevel, nearly: &[f64; BLOCK], definition: fn([f64; MOST_OPERANDS]) -> f64) {
        let Self { operands, results, is_rounded_again } = self;
        let mut doubts = [0; BLOCK / LANES];
        let vectors = nearly.as_chunks().0.iter().zip(results.as_chunks_mut().0).zip(&mut doubts);
        dispatch!(level, simd => for ((nearly, results), doubts) in vectors {
            *doubts = match is_rounded_again {
                true => round_towards_halves(simd, nearly, results),
                false => round_to_floats(simd, nearly, results),
            } as u16;
        }, scalar => unreachable!("the oracle has no blocks"));
        if doubts == [0; _] {
            return;
        }
        for (start, doubts) in (0..).step_by(LANES).zip(doubts).filter(|&(_, doubts)| doubts != 0) {
            for lane in (start..start + LANES).filter(|lane| doubts >> (lane % LANES) & 1 == 1) {
                let exact = definition(operands.map(|operand| operand[lane].into()));
                results[lane] = tidy(if is_rounded_again { rounded_to_odd(exact) } else { exact as f32 });
            }
        }
    }
}

/// 1 or 0.
#[inline(always)]
pub fn flag<T: From<u8>>(holds: bool) -> T {
    u8::from(holds).into()
}

/// A closure that evaluates `$work` on a block, compiled for each instruction set.
macro_rules! on_a_block {
    ($block:ident => $work:expr) => {
        |level, $block| $crate::kernel::simd::dispatch!(level, _simd => $work, scalar => unreachable!("the oracle has no blocks"))
    };
}

/// One operation that a float does with at most one rounding. A float has over twice a half's digits and f64 over twice
/// a float's, so rounding such a result again gives what one rounding would.
macro_rules! one_step {
    ($formula:expr) => {
        $crate::family::elementwise::kernel::RealFormula {
            definition: $formula,
            block: $crate::family::elementwise::kernel::on_a_block!(block => block.in_floats($formula)),
            is_costly: false,
        }
    };
}

/// Arithmetic of several steps, which is done in f64 lanes.
macro_rules! several_steps {
    ($formula:expr) => {
        $crate::family::elementwise::kernel::RealFormula {
            definition: $formula,
            block: $crate::family::elementwise::kernel::on_a_block!(block => block.in_doubles($formula)),
            is_costly: false,
        }
    };
}

/// A function that libm defines, and what [`near`] gives for it, which may be an `Option`.
macro_rules! function {
    (|$operands:pat_param| $exactly:expr, $nearly:expr) => {
        $crate::family::elementwise::kernel::RealFormula {
            definition: |$operands| $exactly,
            block: |level, block| {
                let mut nearly = [0.0; _];
                $crate::kernel::simd::dispatch!(level, _simd => block.approximations(#[inline(always)] |$operands| $nearly.into(), &mut nearly), scalar => unreachable!("the oracle has no blocks"));
                block.settle(level, &nearly, |$operands| $exactly);
            },
            is_costly: true,
        }
    };
}

/// An integer operation. `in lanes` gives the same results another way, where the definition does not vectorise.
macro_rules! integer {
    ($formula:expr $(, undefined where $test:expr => $result:expr)?) => {
        integer!($formula, in lanes $formula $(, undefined where $test => $result)?)
    };
    ($formula:expr, in lanes $in_lanes:expr) => {
        integer!($formula, in lanes $in_lanes, undefined where |_, _| false => "")
    };
    ($formula:expr, in lanes $in_lanes:expr, undefined where $test:expr => $result:expr) => {
        $crate::family::elementwise::kernel::IntegerFormula {
            definition: $formula,
            is_undefined: $test,
            undefined_result: $result,
            block: $crate::family::elementwise::kernel::on_a_block!(block => block.compute($in_lanes, $test)),
        }
    };
}

pub(in crate::family) use {function, integer, on_a_block, one_step, several_steps};

impl Formula {
    /// The first operand, for a result of any type.
    pub fn copy(is_integer: bool) -> Self {
        if is_integer { Self::Integer(integer!(|[x, ..], _| x)) } else { Self::Real(one_step!(|[x, ..]| x)) }
    }
}
