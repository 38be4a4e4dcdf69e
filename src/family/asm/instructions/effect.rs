//! The few shapes that the instructions' effects have.
//!
//! Below, the *result* is the first operand if that is written, and x, y and z are the others in order.

use super::float_unit::{FloatUnit, Inputs};

#[derive(Clone, Copy)]
pub enum Effect {
    Nothing,
    /// Of x and y.
    Integer(fn(u32, u32) -> u32),
    /// Of x and y, which may be pairs of registers.
    Bits(fn(u64, u64) -> u64),
    /// The result's bytes from the lowest, where 0 to 3 are those of x and 4 to 7 those of y.
    Bytes([u8; 4]),
    /// The result is y unless x is zero.
    MoveUnlessZero,
    /// It packs the three addresses that paced instructions use.
    Pack,

    Jump,
    Call,
    Branch(fn(i32) -> bool),
    CountDown,
    Exit,
    Repeat,
    Get,
    Put,
    Run,
    RunAll,
    Sync,
    Trap,

    /// These four start with the bytes of one access.
    Load(u32, Addressing, Extension),
    Store(u32, Addressing),
    LoadWeights(u32),
    Gather(Gathering),
    Paced(&'static [Pace]),

    /// These five work lane by lane. Halves from `Arithmetic` may be rounded stochastically.
    Arithmetic(fn(f64, f64) -> f64),
    Function(fn(f64) -> f64),
    /// It keeps an infinite half.
    Select(fn(f64, f64) -> f64),
    Compare(fn(f64, f64) -> bool),
    /// It adds this to every other accumulator.
    Accumulate(fn(f64, f64) -> f64),
    Special(fn(&mut FloatUnit, Inputs) -> u64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addressing {
    /// At base + delta + size * offset.
    Offset,
    /// At base + delta, and delta then moves by size * stride.
    Step,
}

/// What fills the rest of a register that gets fewer than 4 bytes.
#[derive(Clone, Copy)]
pub enum Extension {
    Zeros,
    Sign,
    Copies,
}

/// The loads of sparse kernels, which follow deltas of 16 bits.
#[derive(Clone, Copy)]
pub enum Gathering {
    /// So many bytes at the last delta, and the next delta.
    NextDelta(u32),
    /// A word at the upper of the last two deltas, and the next two.
    NextTwoDeltas,
    /// A word at a delta, and the next 8 bytes of a dense vector.
    DenseAndSparse,
    /// A dense half and a sparse one, whose steps are 4 bits each.
    TwoHalves,
}

/// One access of a paced instruction.
#[derive(Clone, Copy)]
pub struct Pace {
    /// Which of the pack's three addresses it uses.
    pub pointer: usize,
    pub bytes: u32,
    pub is_a_store: bool,
    /// It loads the upper pair of the four that the access before it loads, and from interleaved memory only.
    pub is_upper: bool,
}

pub const FIRST_LOAD: Pace = Pace { pointer: 0, bytes: 8, is_a_store: false, is_upper: false };
pub const UPPER_LOAD: Pace = Pace { is_upper: true, ..second_load(8) };
pub const STORE: Pace = Pace { pointer: 2, is_a_store: true, ..FIRST_LOAD };

pub const fn second_load(bytes: u32) -> Pace {
    Pace { pointer: 1, bytes, ..FIRST_LOAD }
}

pub fn chosen_bytes(choice: [u8; 4], x: u32, y: u32) -> u32 {
    let bytes = (u64::from(y) << 32 | u64::from(x)).to_le_bytes();
    u32::from_le_bytes(choice.map(|index| bytes[usize::from(index)]))
}

/// The operations that take their operands as signed.
pub mod integer {
    pub fn magnitude(x: u32, _: u32) -> u32 {
        x.cast_signed().checked_abs().unwrap_or(0).cast_unsigned()
    }

    pub fn lesser(x: u32, y: u32) -> u32 {
        x.cast_signed().min(y.cast_signed()).cast_unsigned()
    }

    pub fn greater(x: u32, y: u32) -> u32 {
        x.cast_signed().max(y.cast_signed()).cast_unsigned()
    }

    pub fn is_less(x: u32, y: u32) -> u32 {
        (x.cast_signed() < y.cast_signed()).into()
    }

    pub fn shift_in_the_sign(x: u32, y: u32) -> u32 {
        x.cast_signed().wrapping_shr(y).cast_unsigned()
    }

    pub fn copies_of_the_sign(x: u32, _: u32) -> u32 {
        x.leading_zeros().max(x.leading_ones()) - 1
    }
}
