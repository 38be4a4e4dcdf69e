//! What each operation does to its running totals. A total is a double; it holds any 32-bit integer exactly.

use crate::family::reduce::Operation::{self, Add, And, LogAdd, Max, Min, Mul, Or, SquareAdd};
use crate::kernel::SimdLevel;
use crate::kernel::simd::dispatch;

#[derive(Clone, Copy)]
pub struct Arithmetic {
    pub operation: Operation,
    /// Whether sums and products wrap at 32 bits.
    pub wraps: bool,
}

impl Arithmetic {
    pub fn identity(self) -> f64 {
        match self.operation {
            Add | SquareAdd | Or => 0.0,
            Mul | And => 1.0,
            LogAdd => f64::NEG_INFINITY,
            Min | Max => f64::NAN,
        }
    }

    pub fn on_partials(self) -> Self {
        Self { operation: self.operation.on_partials(), ..self }
    }

    /// The oracle. A NaN is ignored by min and max, unless all are NaN.
    #[inline(always)]
    pub fn step(self, total: f64, value: f64) -> f64 {
        match (self.operation, self.wraps) {
            (Add, false) => total + value,
            (SquareAdd, false) => total + value * value,
            (Mul | And, false) | (And, true) => total * value,
            (Add, true) => (total as i32).wrapping_add(value as i32).into(),
            (SquareAdd, true) => (total as i32).wrapping_add((value as i32).wrapping_mul(value as i32)).into(),
            (Mul, true) => (total as i32).wrapping_mul(value as i32).into(),
            (Min, _) if (value < total) | total.is_nan() => value,
            (Max | Or, _) if (value > total) | total.is_nan() => value,
            (Min | Max | Or, _) => total,
            (LogAdd, _) if total == value => total + std::f64::consts::LN_2,
            (LogAdd, _) => total.max(value) + (-(total - value).abs()).exp().ln_1p(),
        }
    }

    /// Takes each run of `totals.len()` values into the totals, one to each. The last run may be short.
    pub fn take<T: Copy + Into<f64>>(self, level: SimdLevel, totals: &mut [f64], values: &[T]) {
        // With a constant operation, the loop is compiled without its branches.
        macro_rules! specialised {
            ($($operation:ident),*) => {
                match (self.operation, self.wraps) {
                    $(($operation, false) => Self { operation: $operation, wraps: false }.take_runs(totals, values),)*
                    _ => self.take_runs(totals, values),
                }
            };
        }
        dispatch!(level, _simd => specialised!(Add, SquareAdd, Mul, Min, Max, And, Or), scalar => self.take_runs(totals, values));
    }

    #[inline(always)]
    fn take_runs<T: Copy + Into<f64>>(self, totals: &mut [f64], values: &[T]) {
        for run in values.chunks(totals.len()) {
            for (total, &value) in totals.iter_mut().zip(run) {
                *total = self.step(*total, value.into());
            }
        }
    }
}
