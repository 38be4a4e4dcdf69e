//! What an operation computes. Each is written once, and gives both its oracle and its loop over a block.
//!
//! A real result is the definition evaluated in f64 and rounded once. An integer result wraps.

use crate::kernel::SimdLevel;
use crate::number::rounded_to_odd;

/// Elements computed at once, few enough to stay in the first cache.
pub const BLOCK: usize = 512;
/// Scalars count among them.
pub const MOST_OPERANDS: usize = 4;

/// A block of each operand.
pub type Lanes<T> = [[T; BLOCK]; MOST_OPERANDS];

#[derive(Clone, Copy)]
pub enum Formula {
    Real(RealFormula),
    Integer(IntegerFormula),
    /// The second operand times this function of the first.
    Gradient(fn(f64) -> f64),
}

#[derive(Clone, Copy)]
pub struct RealFormula {
    pub definition: fn([f64; MOST_OPERANDS]) -> f64,
    /// `None` for a function that has no SIMD form. The flag is that of [`through_f64`].
    pub block: Option<RealBlock>,
}

type RealBlock = fn(SimdLevel, &Lanes<f32>, &mut [f32; BLOCK], bool);
type IntegerTest = fn([i128; MOST_OPERANDS], u32) -> bool;

/// The second argument of each function is the type's width in bits.
#[derive(Clone, Copy)]
pub struct IntegerFormula {
    pub definition: fn([i128; MOST_OPERANDS], u32) -> i128,
    pub block: fn(SimdLevel, &Lanes<i64>, &mut [i64; BLOCK], u32),
    /// Where PopLibs does not define the result, and what is given there.
    pub undefined: Option<(IntegerTest, &'static str)>,
}

impl IntegerFormula {
    pub const fn undefined_where(self, is_undefined: IntegerTest, result: &'static str) -> Self {
        Self { undefined: Some((is_undefined, result)), ..self }
    }
}

/// A loop that the compiler vectorises, where `formula` is inlined.
#[inline(always)]
pub fn each_lane<T: Copy>(lanes: &Lanes<T>, results: &mut [T; BLOCK], formula: impl Fn([T; MOST_OPERANDS]) -> T) {
    let [first, second, third, fourth] = lanes;
    for (lane, result) in results.iter_mut().enumerate() {
        *result = formula([first[lane], second[lane], third[lane], fourth[lane]]);
    }
}

/// If the results are `rounded_again`, to a narrower type, this first rounding must not decide a tie.
#[inline(always)]
pub fn through_f64(
    lanes: &Lanes<f32>,
    results: &mut [f32; BLOCK],
    rounded_again: bool,
    formula: impl Fn([f64; MOST_OPERANDS]) -> f64,
) {
    let widened = |[first, second, third, fourth]: [f32; MOST_OPERANDS]| {
        [first.into(), second.into(), third.into(), fourth.into()]
    };
    if rounded_again {
        each_lane(
            lanes,
            results,
            #[inline(always)]
            |operands| rounded_to_odd(formula(widened(operands))),
        );
    } else {
        each_lane(
            lanes,
            results,
            #[inline(always)]
            |operands| formula(widened(operands)) as f32,
        );
    }
}

/// The compiler sees that only the low half of most results is kept, and works on that.
#[inline(always)]
pub fn through_i128(
    lanes: &Lanes<i64>,
    results: &mut [i64; BLOCK],
    bits: u32,
    formula: impl Fn([i128; MOST_OPERANDS], u32) -> i128,
) {
    each_lane(
        lanes,
        results,
        #[inline(always)]
        |[first, second, third, fourth]| {
            formula([first.into(), second.into(), third.into(), fourth.into()], bits) as i64
        },
    );
}

/// 1 or 0.
#[inline(always)]
pub fn flag<T: From<u8>>(holds: bool) -> T {
    u8::from(holds).into()
}

/// A function with no SIMD form. Of a half, it is looked up in a table.
pub const fn function(definition: fn([f64; MOST_OPERANDS]) -> f64) -> RealFormula {
    RealFormula { definition, block: None }
}

/// One operation that a float does with at most one rounding. A float has over twice a half's digits and f64 over twice
/// a float's, so rounding such a result again gives what one rounding would.
macro_rules! one_step {
    ($formula:expr) => {
        $crate::family::elementwise::kernel::RealFormula {
            definition: $formula,
            block: Some(|level, lanes, results, _| {
                use $crate::family::elementwise::kernel::formula::each_lane;
                $crate::kernel::simd::dispatch!(level, _simd => each_lane::<f32>(lanes, results, $formula), scalar => unreachable!("the oracle has no blocks"))
            }),
        }
    };
}

/// Arithmetic of several steps, which is done in f64 lanes.
macro_rules! several_steps {
    ($formula:expr) => {
        $crate::family::elementwise::kernel::RealFormula {
            definition: $formula,
            block: Some(|level, lanes, results, rounded_again| {
                use $crate::family::elementwise::kernel::formula::through_f64;
                $crate::kernel::simd::dispatch!(level, _simd => through_f64(lanes, results, rounded_again, $formula), scalar => unreachable!("the oracle has no blocks"))
            }),
        }
    };
}

/// An integer operation, in SIMD; or with `rare`, as a plain loop.
macro_rules! integer {
    (rare $formula:expr) => {
        $crate::family::elementwise::kernel::IntegerFormula {
            definition: $formula,
            block: |_, lanes, results, bits| $crate::family::elementwise::kernel::formula::through_i128(lanes, results, bits, $formula),
            undefined: None,
        }
    };
    ($formula:expr) => {
        $crate::family::elementwise::kernel::IntegerFormula {
            definition: $formula,
            block: |level, lanes, results, bits| {
                use $crate::family::elementwise::kernel::formula::through_i128;
                $crate::kernel::simd::dispatch!(level, _simd => through_i128(lanes, results, bits, $formula), scalar => unreachable!("the oracle has no blocks"))
            },
            undefined: None,
        }
    };
}
pub(in crate::family::elementwise) use integer;
pub(in crate::family::elementwise) use one_step;
pub(in crate::family::elementwise) use several_steps;

impl Formula {
    /// The first operand, for a result of any type.
    pub fn copy(is_integer: bool) -> Self {
        if is_integer { Self::Integer(integer!(|[x, ..], _| x)) } else { Self::Real(one_step!(|[x, ..]| x)) }
    }
}
