//! A row of eight doubles in registers.
//!
//! QR and matmul are bound by multiply-adds, so they need whole 512-bit registers on every CPU that has them.
//! `fearless_simd` gives those from Ice Lake on only, hence this layer of a few operations.

use std::ops::{Add, Mul};

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

pub const ROW_LANES: usize = 8;
pub type Row = [f64; ROW_LANES];

/// An instruction set's operations on eight doubles.
pub trait RowOps: Copy {
    type Registers: Copy;
    /// Whether a row is one register, which leaves room for larger blocks.
    const IS_WIDE: bool;

    fn splat(self, value: f64) -> Self::Registers;
    fn load(self, row: &Row) -> Self::Registers;
    fn to_array(self, row: Self::Registers) -> Row;
    fn add(self, a: Self::Registers, b: Self::Registers) -> Self::Registers;
    fn mul(self, a: Self::Registers, b: Self::Registers) -> Self::Registers;
    fn mul_add(self, a: Self::Registers, b: Self::Registers, sum: Self::Registers) -> Self::Registers;
    fn max_magnitude(self, magnitudes: Self::Registers, values: Self::Registers) -> Self::Registers;
    fn splice(self, left: Self::Registers, lane: usize, right: Self::Registers) -> Self::Registers;
}

impl<S: Simd> RowOps for S {
    type Registers = f64x8<S>;
    const IS_WIDE: bool = false;

    #[inline(always)]
    fn splat(self, value: f64) -> f64x8<S> {
        f64x8::splat(self, value)
    }

    #[inline(always)]
    fn load(self, row: &Row) -> f64x8<S> {
        f64x8::load_array_ref(self, row)
    }

    #[inline(always)]
    fn to_array(self, row: f64x8<S>) -> Row {
        row.to_array()
    }

    #[inline(always)]
    fn add(self, a: f64x8<S>, b: f64x8<S>) -> f64x8<S> {
        a + b
    }

    #[inline(always)]
    fn mul(self, a: f64x8<S>, b: f64x8<S>) -> f64x8<S> {
        a * b
    }

    #[inline(always)]
    fn mul_add(self, a: f64x8<S>, b: f64x8<S>, sum: f64x8<S>) -> f64x8<S> {
        a.mul_add(b, sum)
    }

    #[inline(always)]
    fn max_magnitude(self, magnitudes: f64x8<S>, values: f64x8<S>) -> f64x8<S> {
        magnitudes.max(values.abs())
    }

    #[inline(always)]
    fn splice(self, left: f64x8<S>, lane: usize, right: f64x8<S>) -> f64x8<S> {
        f64x8::from_fn(self, |index| index as f64).simd_lt(lane as f64).select(left, right)
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    use super::{Row, RowOps};
    use crate::kernel::simd::Avx512Core;

    macro_rules! intrinsics {
        ($(fn $name:ident($($argument:ident: $kind:ty),*) = $call:expr;)*) => {$(
            #[inline(always)]
            fn $name(self, $($argument: $kind),*) -> __m512d {
                // SAFETY: `self` proves that the CPU has AVX-512F, which is all that these intrinsics need.
                unsafe { $call }
            }
        )*};
    }

    impl RowOps for Avx512Core {
        type Registers = __m512d;
        const IS_WIDE: bool = true;

        intrinsics! {
            fn splat(value: f64) = _mm512_set1_pd(value);
            fn add(a: __m512d, b: __m512d) = _mm512_add_pd(a, b);
            fn mul(a: __m512d, b: __m512d) = _mm512_mul_pd(a, b);
            fn mul_add(a: __m512d, b: __m512d, sum: __m512d) = _mm512_fmadd_pd(a, b, sum);
            fn max_magnitude(magnitudes: __m512d, values: __m512d) = _mm512_max_pd(magnitudes, _mm512_abs_pd(values));
            fn splice(left: __m512d, lane: usize, right: __m512d) =
                _mm512_mask_blend_pd((!0u32 << lane) as u8, left, right);
        }

        #[inline(always)]
        fn load(self, row: &Row) -> __m512d {
            bytemuck::cast(*row)
        }

        #[inline(always)]
        fn to_array(self, row: __m512d) -> Row {
            bytemuck::cast(row)
        }
    }
}

/// As `dispatch!`, with `$ops` bound to the level's [`RowOps`].
macro_rules! dispatch_rows {
    ($level:expr, $ops:ident => $vector:expr, scalar => $scalar:expr) => {
        match $level {
            $crate::kernel::SimdLevel::Scalar => $scalar,
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::SimdLevel::Avx512($ops, _) | $crate::kernel::SimdLevel::EarlyAvx512($ops, _) => {
                $crate::kernel::simd::vectorized!($ops, $vector)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::SimdLevel::Avx2($ops) => $crate::kernel::simd::vectorized!($ops, $vector),
            #[cfg(target_arch = "aarch64")]
            $crate::kernel::SimdLevel::Neon($ops) => $crate::kernel::simd::vectorized!($ops, $vector),
        }
    };
}
pub(crate) use dispatch_rows;

#[derive(Clone, Copy)]
pub struct RowVector<S: RowOps>(S, S::Registers);

impl<S: RowOps> RowVector<S> {
    #[inline(always)]
    pub fn splat(ops: S, value: f64) -> Self {
        Self(ops, ops.splat(value))
    }

    #[inline(always)]
    pub fn load(ops: S, row: &Row) -> Self {
        Self(ops, ops.load(row))
    }

    #[inline(always)]
    pub fn to_array(self) -> Row {
        self.0.to_array(self.1)
    }

    #[inline(always)]
    pub fn mul_add(self, other: Self, sum: Self) -> Self {
        Self(self.0, self.0.mul_add(self.1, other.1, sum.1))
    }

    #[inline(always)]
    pub fn scale_add(self, factor: f64, sum: Self) -> Self {
        self.mul_add(Self::splat(self.0, factor), sum)
    }

    /// Raises these magnitudes to those of `values`. NaN gives anything.
    #[inline(always)]
    pub fn max_magnitude(self, values: Self) -> Self {
        Self(self.0, self.0.max_magnitude(self.1, values.1))
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> f64 {
        self.to_array()[lane % self.to_array().len()]
    }

    /// The sum of the lanes.
    #[inline(always)]
    pub fn total(self) -> f64 {
        let lanes = self.to_array();
        ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
    }

    /// These lanes before `lane`, and `right`'s from there on.
    #[inline(always)]
    pub fn splice(self, lane: usize, right: Self) -> Self {
        Self(self.0, self.0.splice(self.1, lane, right.1))
    }
}

impl<S: RowOps> Add for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0, self.0.add(self.1, other.1))
    }
}

impl<S: RowOps> Mul for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0, self.0.mul(self.1, other.1))
    }
}

impl<S: RowOps> Mul<f64> for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self * Self::splat(self.0, factor)
    }
}
