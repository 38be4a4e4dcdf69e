//! What each operation does to its running totals. A total is a double; it holds any 32-bit integer exactly.

use crate::family::reduce::Operation::{self, Add, And, LogAdd, Max, Min, Mul, Or, SquareAdd};
use crate::kernel::simd::dispatch;
use crate::kernel::{SimdLevel, near};

/// Narrow rows are taken several at a time, to fill this many lanes.
pub const LANES: usize = 64;

#[derive(Clone, Copy)]
pub struct Arithmetic {
    pub operation: Operation,
    /// Whether sums and products wrap at 32 bits.
    pub wraps: bool,
    /// Whether a log-add sums its exponentials as they are, and leaves the logarithm to its caller.
    pub sums_exponentials: bool,
}

/// Evaluates `$work` with `$arithmetic` as a constant, so that its loops are compiled without their branches.
macro_rules! specialised {
    ($level:expr, $arithmetic:ident => $work:expr) => {
        specialised!($level, $arithmetic => $work,
            wrapping: Add, SquareAdd, Mul; plain: Add, SquareAdd, Mul, Min, Max | Or, And, LogAdd)
    };
    ($level:expr, $arithmetic:ident => $work:expr,
        wrapping: $($wrapping:ident),*; plain: $($plain:ident $(| $same:ident)?),*) => {
        dispatch!($level, _simd => match ($arithmetic.operation, $arithmetic.wraps) {
            (LogAdd, _) if !$arithmetic.sums_exponentials => $work,
            $(($wrapping, true) => {
                let $arithmetic = Arithmetic { operation: $wrapping, wraps: true, sums_exponentials: true };
                $work
            })*
            $(($plain $(| $same)?, _) => {
                let $arithmetic = Arithmetic { operation: $plain, wraps: false, sums_exponentials: true };
                $work
            })*
        }, scalar => $work)
    };
}

impl Arithmetic {
    #[inline(always)]
    pub fn identity(self) -> f64 {
        match self.operation {
            LogAdd if !self.sums_exponentials => f64::NEG_INFINITY,
            Add | SquareAdd | Or | LogAdd => 0.0,
            Mul | And => 1.0,
            Min | Max => f64::NAN,
        }
    }

    #[inline(always)]
    pub fn on_partials(self) -> Self {
        match self.operation {
            LogAdd if self.sums_exponentials => Self { operation: Add, wraps: false, ..self },
            operation => Self { operation: operation.on_partials(), ..self },
        }
    }

    /// The oracle. A NaN is ignored by min and max, unless all are NaN.
    #[inline(always)]
    pub fn step(self, total: f64, value: f64) -> f64 {
        let (whole_total, whole_value) = (near::whole(total) as i32, near::whole(value) as i32);
        match (self.operation, self.wraps) {
            (Add, false) => total + value,
            (SquareAdd, false) => total + value * value,
            (Mul | And, false) | (And, true) => total * value,
            (Add, true) => whole_total.wrapping_add(whole_value).into(),
            (SquareAdd, true) => whole_total.wrapping_add(whole_value.wrapping_mul(whole_value)).into(),
            (Mul, true) => whole_total.wrapping_mul(whole_value).into(),
            (Min, _) if (value < total) | total.is_nan() => value,
            (Max | Or, _) if (value > total) | total.is_nan() => value,
            (Min | Max | Or, _) => total,
            (LogAdd, _) if self.sums_exponentials => total + near::exp::<{ near::FEW_TERMS }>(value),
            (LogAdd, _) if total == value => total + std::f64::consts::LN_2,
            (LogAdd, _) => total.max(value) + (-(total - value).abs()).exp().ln_1p(),
        }
    }

    /// Takes each run of `totals.len()` values into the totals, one to each. The last run may be short.
    pub fn take<T: Copy + Into<f64>>(self, level: SimdLevel, totals: &mut [f64], values: &[T]) {
        self.take_blocks(level, totals, totals.len(), values, values.len());
    }

    /// As [`Self::take`], for blocks of values that each have `lanes` totals of their own.
    pub fn take_blocks<T: Copy + Into<f64>>(
        self,
        level: SimdLevel,
        totals: &mut [f64],
        lanes: usize,
        values: &[T],
        block: usize,
    ) {
        let arithmetic = self;
        specialised!(level, arithmetic => {
            for (totals, values) in totals.chunks_exact_mut(lanes.max(1)).zip(values.chunks_exact(block.max(1))) {
                arithmetic.take_runs(totals, values);
            }
        });
    }

    /// Takes each block's lanes, in their order, into its `width` totals. The blocks go side by side, as each total
    /// must wait for its last step.
    pub fn merge_lanes(self, level: SimdLevel, totals: &mut [f64], width: usize, lanes: &[f64]) {
        let per_block = lanes.len() / totals.len() * width;
        if width > 1 {
            return self.on_partials().take_blocks(level, totals, width, lanes, per_block);
        }
        let arithmetic = self.on_partials();
        specialised!(level, arithmetic => {
            for lane in 0..per_block {
                for (total, lanes) in totals.iter_mut().zip(lanes.chunks_exact(per_block)) {
                    *total = arithmetic.step(*total, lanes[lane]);
                }
            }
        });
    }

    #[inline(always)]
    fn take_runs<T: Copy + Into<f64>>(self, totals: &mut [f64], mut values: &[T]) {
        // With a length that the compiler knows, the totals stay in registers.
        if let Ok(totals) = <&mut [f64; LANES]>::try_from(&mut *totals) {
            let (runs, rest) = values.as_chunks::<LANES>();
            let mut held = *totals;
            for run in runs {
                for lane in 0..LANES {
                    held[lane] = self.step(held[lane], run[lane].into());
                }
            }
            *totals = held;
            values = rest;
        } else if let [total] = totals {
            for &value in std::mem::take(&mut values) {
                *total = self.step(*total, value.into());
            }
        }
        for run in values.chunks(totals.len()) {
            for (total, &value) in totals.iter_mut().zip(run) {
                *total = self.step(*total, value.into());
            }
        }
    }
}
