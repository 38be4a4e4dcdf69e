//! The types of a tensor's elements on the IPU. Each family lists those that it has.

use std::fmt;

use super::DATA_PATH_BITS;
use crate::number::{Dtype, Float8, Scalar};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ElementType {
    Half,
    Float,
    Int,
    Uint,
    Bool,
    Char,
    Schar,
    Uchar,
    Quarter,
    Short,
    Ushort,
    Longlong,
    Ulonglong,
}

struct Facts {
    /// As flags and records have it.
    name: &'static str,
    /// As vertex names have it.
    cpp_name: &'static str,
    aliases: &'static [&'static str],
    dtype: Dtype,
}

const fn facts(name: &'static str, cpp_name: &'static str, dtype: Dtype, aliases: &'static [&'static str]) -> Facts {
    Facts { name, cpp_name, aliases, dtype }
}

const fn signed(bytes: usize) -> Dtype {
    Dtype::Integer { signed: true, bytes }
}

const fn unsigned(bytes: usize) -> Dtype {
    Dtype::Integer { signed: false, bytes }
}

/// In the order of [`ElementType`].
#[rustfmt::skip]
static FACTS: [Facts; 13] = [
    facts("half",      "half",               Dtype::F16,                 &["f16", "fp16", "float16"]),
    facts("float",     "float",              Dtype::F32,                 &["f32", "fp32", "float32"]),
    facts("int",       "int",                signed(4),                  &["i32", "int32"]),
    facts("uint",      "unsigned int",       unsigned(4),                &["u32", "uint32"]),
    facts("bool",      "bool",               Dtype::Bool,                &[]),
    facts("char",      "char",               signed(1),                  &[]),
    facts("schar",     "signed char",        signed(1),                  &["i8", "int8"]),
    facts("uchar",     "unsigned char",      unsigned(1),                &["u8", "uint8"]),
    facts("quarter",   "quarter",            Dtype::F8(Float8::IPU_143), &["f8", "fp8", "float8"]),
    facts("short",     "short",              signed(2),                  &["i16", "int16"]),
    facts("ushort",    "unsigned short",     unsigned(2),                &["u16", "uint16"]),
    facts("longlong",  "long long",          signed(8),                  &["i64", "int64"]),
    facts("ulonglong", "unsigned long long", unsigned(8),                &["u64", "uint64"]),
];

impl ElementType {
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::Half, Self::Float, Self::Int, Self::Uint, Self::Bool, Self::Char, Self::Schar, Self::Uchar,
        Self::Quarter, Self::Short, Self::Ushort, Self::Longlong, Self::Ulonglong,
    ];
    pub const FLOATING: &[Self] = &[Self::Half, Self::Float];
    /// Those with a flag of their own, such as `--half`.
    pub const WITH_FLAGS: &[Self] = &[Self::Half, Self::Float, Self::Int];

    pub const fn name(self) -> &'static str {
        FACTS[self as usize].name
    }

    pub fn cpp_name(self) -> &'static str {
        FACTS[self as usize].cpp_name
    }

    /// Every way of writing the type, in lower case.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        [self.name(), self.cpp_name()].into_iter().chain(FACTS[self as usize].aliases.iter().copied())
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|element| element.name() == name)
    }

    /// For a quarter, that of its default format.
    pub const fn dtype(self) -> Dtype {
        FACTS[self as usize].dtype
    }

    pub const fn bytes(self) -> u64 {
        self.dtype().bytes() as u64
    }

    /// Whether it is half or float, the types that have flops.
    pub fn is_floating(self) -> bool {
        Self::FLOATING.contains(&self)
    }

    /// The first for half, and the second for any other type.
    pub fn half_or<T>(self, for_half: T, otherwise: T) -> T {
        if self == Self::Half { for_half } else { otherwise }
    }

    /// Elements in one vector of the real hardware.
    pub const fn lanes(self) -> u64 {
        DATA_PATH_BITS / 8 / self.bytes()
    }

    /// The nearest value of this type, by one rounding.
    pub fn round(self, value: f64) -> f64 {
        let bytes = &mut [0; size_of::<u64>()][..self.dtype().bytes()];
        self.dtype().store_nearest(Scalar::Real(value), bytes);
        self.dtype().load(bytes).to_f64()
    }

    /// A kernel's parameter as the vertex holds it: Poplar passes a float, which a half vertex rounds again.
    pub fn parameter(self, value: f64) -> f32 {
        self.round(f64::from(value as f32)) as f32
    }
}

impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_types() {
        assert!(ElementType::ALL.iter().all(|element| format!("{element:?}").to_lowercase() == element.name()));
    }
}
