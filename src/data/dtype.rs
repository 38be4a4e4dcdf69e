//! The types of values in binary files, and their conversion to a kernel's type by one rounding.

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use crate::ipu::{ElementType, Float8, Number};

/// Values converted at once through a buffer of floats.
const BLOCK: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dtype {
    F8(Float8),
    F16,
    Bf16,
    F32,
    F64,
    Bool,
    Integer { signed: bool, bytes: usize },
}

/// A kernel's type as files hold it.
pub trait Stored: Number {
    const DTYPE: Dtype;
}

impl Stored for f16 {
    const DTYPE: Dtype = Dtype::F16;
}
impl Stored for f32 {
    const DTYPE: Dtype = Dtype::F32;
}
impl Stored for f64 {
    const DTYPE: Dtype = Dtype::F64;
}
impl Stored for i32 {
    const DTYPE: Dtype = Dtype::Integer { signed: true, bytes: 4 };
}
impl Stored for u64 {
    const DTYPE: Dtype = Dtype::Integer { signed: false, bytes: 8 };
}

/// What conversion did to an input's values.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rounding {
    pub changed: u64,
    pub to_zero: u64,
    pub to_infinity: u64,
}

impl Rounding {
    #[inline]
    fn record(&mut self, changed: bool, rounded: f64) {
        self.changed += u64::from(changed);
        self.to_zero += u64::from(changed && rounded == 0.0);
        self.to_infinity += u64::from(changed && rounded.is_infinite());
    }

    #[inline]
    pub fn convert<T: Number>(&mut self, exact: f64) -> T {
        let value = T::nearest(exact);
        self.record(value.widen() != exact && !exact.is_nan(), value.widen());
        value
    }

    fn record_floats(&mut self, exact: &[f32], rounded: &[f32]) {
        // Narrow counters and no branches, so that this is vectorised.
        let (mut changed, mut to_zero, mut to_infinity) = (0u32, 0u32, 0u32);
        for (&exact, &rounded) in exact.iter().zip(rounded) {
            let differs = (exact != rounded) & !exact.is_nan();
            changed += u32::from(differs);
            to_zero += u32::from(differs & (rounded == 0.0));
            to_infinity += u32::from(differs & (rounded.abs() == f32::INFINITY));
        }
        self.add(Self { changed: changed.into(), to_zero: to_zero.into(), to_infinity: to_infinity.into() });
    }

    pub fn add(&mut self, other: Self) {
        self.changed += other.changed;
        self.to_zero += other.to_zero;
        self.to_infinity += other.to_infinity;
    }
}

impl Dtype {
    pub fn of(element: ElementType) -> Self {
        match element {
            ElementType::Half => f16::DTYPE,
            ElementType::Float => f32::DTYPE,
            ElementType::Int => i32::DTYPE,
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Bool | Self::F8(_) => 1,
            Self::F16 | Self::Bf16 => 2,
            Self::F32 => 4,
            Self::F64 => 8,
            Self::Integer { bytes, .. } => bytes,
        }
    }

    /// Converts little-endian values, at any alignment.
    pub fn decode<T: Stored>(self, bytes: &[u8], values: &mut [T], rounding: &mut Rounding) {
        match self {
            _ if self == T::DTYPE => bytemuck::cast_slice_mut(values).copy_from_slice(bytes),
            Self::F16 | Self::Bf16 | Self::F32 => {
                let (mut floats, mut rounded) = ([0.0; BLOCK], [0.0; BLOCK]);
                for (bytes, values) in bytes.chunks(BLOCK * self.bytes()).zip(values.chunks_mut(BLOCK)) {
                    let (floats, rounded) = (&mut floats[..values.len()], &mut rounded[..values.len()]);
                    self.decode_floats(bytes, floats);
                    T::round_floats(floats, values, rounded);
                    rounding.record_floats(floats, rounded);
                }
            }
            Self::F8(format) => {
                let floats: [f32; 256] = std::array::from_fn(|bits| format.value(bits as u8));
                let floats: Vec<f32> = bytes.iter().map(|&bits| floats[usize::from(bits)]).collect();
                Self::F32.decode(bytemuck::cast_slice(&floats), values, rounding);
            }
            Self::F64 => {
                for (&bytes, value) in bytes.as_chunks().0.iter().zip(values) {
                    *value = rounding.convert(f64::from_le_bytes(bytes));
                }
            }
            Self::Bool => bytes.iter().zip(values).for_each(|(&byte, value)| *value = T::nearest(f64::from(byte != 0))),
            Self::Integer { signed, bytes: width } => {
                for (bytes, value) in bytes.chunks_exact(width).zip(values) {
                    let sign = -i128::from(signed && bytes[width - 1].cast_signed() < 0);
                    let exact = bytes.iter().rev().fold(sign, |high, &byte| high << 8 | i128::from(byte));
                    *value = T::nearest_to_integer(exact);
                    rounding.record(value.widen() as i128 != exact, value.widen());
                }
            }
        }
    }

    fn decode_floats(self, bytes: &[u8], floats: &mut [f32]) {
        match self {
            Self::F16 => bytemuck::pod_collect_to_vec::<u8, f16>(bytes).convert_to_f32_slice(floats),
            Self::Bf16 => bytemuck::pod_collect_to_vec::<u8, bf16>(bytes).convert_to_f32_slice(floats),
            _ => bytemuck::cast_slice_mut(floats).copy_from_slice(bytes),
        }
    }
}
