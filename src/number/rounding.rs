//! Converts an input's values to a kernel's type by one rounding, and counts what that changes.

use bytemuck::{cast_slice_mut, pod_collect_to_vec};
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::{Dtype, Number, Scalar};

/// Values converted at once through a buffer of floats.
const BLOCK: usize = 1024;

/// What conversion did to an input's values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rounding {
    pub changed: u64,
    pub to_zero: u64,
    pub to_infinity: u64,
}

impl Rounding {
    pub fn add(&mut self, other: Self) {
        self.changed += other.changed;
        self.to_zero += other.to_zero;
        self.to_infinity += other.to_infinity;
    }

    #[inline]
    fn record(&mut self, changed: bool, rounded: f64) {
        self.changed += u64::from(changed);
        self.to_zero += u64::from(changed && rounded == 0.0);
        self.to_infinity += u64::from(changed && rounded.is_infinite());
    }

    #[inline]
    pub fn nearest<T: Number>(&mut self, exact: f64) -> T {
        let value = T::nearest(exact);
        self.record(value.widen() != exact && !exact.is_nan(), value.widen());
        value
    }

    pub fn store(&mut self, exact: Scalar, to: Dtype, bytes: &mut [u8]) {
        to.store_nearest(exact, bytes);
        let rounded = to.load(bytes);
        self.record(!rounded.is_same(exact), rounded.to_f64());
    }

    /// `source` may have any alignment; `converted` has that of its type.
    pub fn convert(&mut self, from: Dtype, source: &[u8], to: Dtype, converted: &mut [u8]) {
        match (from, to) {
            (Dtype::F16 | Dtype::Bf16 | Dtype::F32, Dtype::F16) => self.through_floats::<f16>(from, source, converted),
            (Dtype::F16 | Dtype::Bf16 | Dtype::F32, Dtype::F32) => self.through_floats::<f32>(from, source, converted),
            (Dtype::F64, Dtype::F16) => self.narrow_doubles::<f16>(source, converted),
            (Dtype::F64, Dtype::F32) => self.narrow_doubles::<f32>(source, converted),
            _ => {
                for (exact, bytes) in from.values(source).zip(converted.chunks_exact_mut(to.bytes())) {
                    self.store(exact, to, bytes);
                }
            }
        }
    }

    fn narrow_doubles<T: Number>(&mut self, source: &[u8], converted: &mut [u8]) {
        for (&bytes, value) in source.as_chunks().0.iter().zip(cast_slice_mut::<u8, T>(converted)) {
            *value = self.nearest(f64::from_le_bytes(bytes));
        }
    }

    fn through_floats<T: Number>(&mut self, from: Dtype, source: &[u8], converted: &mut [u8]) {
        let (mut floats, mut rounded) = ([0.0; BLOCK], [0.0; BLOCK]);
        for (bytes, values) in
            source.chunks(BLOCK * from.bytes()).zip(cast_slice_mut::<u8, T>(converted).chunks_mut(BLOCK))
        {
            let (floats, rounded) = (&mut floats[..values.len()], &mut rounded[..values.len()]);
            match from {
                Dtype::F16 => pod_collect_to_vec::<u8, f16>(bytes).convert_to_f32_slice(floats),
                Dtype::Bf16 => pod_collect_to_vec::<u8, bf16>(bytes).convert_to_f32_slice(floats),
                _ => cast_slice_mut(floats).copy_from_slice(bytes),
            }
            T::round_floats(floats, values, rounded);
            // Narrow counters and no branches, so that this is vectorised.
            let (mut changed, mut to_zero, mut to_infinity) = (0u32, 0u32, 0u32);
            for (&exact, &rounded) in floats.iter().zip(&*rounded) {
                let differs = (exact != rounded) & !exact.is_nan();
                changed += u32::from(differs);
                to_zero += u32::from(differs & (rounded == 0.0));
                to_infinity += u32::from(differs & (rounded.abs() == f32::INFINITY));
            }
            self.add(Self { changed: changed.into(), to_zero: to_zero.into(), to_infinity: to_infinity.into() });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_integer_is_rounded_once() {
        let (just_past_a_tie, mut rounding, mut float) = ((1 << 60) + (1 << 36) + 1, Rounding::default(), [0; 4]);
        rounding.store(Scalar::Int(just_past_a_tie), Dtype::F32, &mut float);
        assert_eq!((f32::from_le_bytes(float), rounding.changed), (2f32.powi(60) + 2f32.powi(37), 1));
    }
}
