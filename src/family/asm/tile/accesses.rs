//! The loads and stores.

use std::ops::RangeInclusive;

use super::Stop;
use super::memory::{Access, Memory};
use crate::family::asm::instructions::effect::{Addressing, Extension, Gathering, Pace};
use crate::family::asm::instructions::{Instruction, Operand, Registers};

const PACKED_ADDRESS_BITS: u32 = 21;
/// The third address is cut in two, to fill what the other two leave of their registers.
const SPARE_BITS: u32 = u32::BITS - PACKED_ADDRESS_BITS;
const STRIDE_BITS: u32 = 10;
const MOST_PACES: usize = 3;

fn low_bits(value: u32, bits: u32) -> u32 {
    value % (1 << bits)
}

pub fn pack(addresses: [u32; 3]) -> u128 {
    let [first, second, third] = addresses.map(|address| low_bits(address, PACKED_ADDRESS_BITS));
    let lower = third << PACKED_ADDRESS_BITS | first;
    let upper = third >> SPARE_BITS << PACKED_ADDRESS_BITS | second;
    u128::from(upper) << 32 | u128::from(lower)
}

fn unpack(pack: u128) -> [u32; 3] {
    let lower = pack as u32;
    let upper = (pack >> 32) as u32;
    let third = upper >> PACKED_ADDRESS_BITS << SPARE_BITS | lower >> PACKED_ADDRESS_BITS;
    [lower, upper, third].map(|address| low_bits(address, PACKED_ADDRESS_BITS))
}

/// 0 chooses a stride of 1, and 1 to 3 a signed field of the register.
fn stride(strides: u32, choice: u32) -> u32 {
    if choice == 0 {
        1
    } else {
        ((strides << (u32::BITS - choice * STRIDE_BITS)).cast_signed() >> (u32::BITS - STRIDE_BITS)).cast_unsigned()
    }
}

#[inline]
fn extended(value: u128, bytes: u32, extension: Extension) -> u128 {
    match (extension, bytes) {
        (Extension::Sign, 1) => (value as i8) as u128,
        (Extension::Sign, _) => (value as i16) as u128,
        (Extension::Copies, 2) => value << 16 | value,
        _ => value,
    }
}

/// What one instruction's accesses work on.
pub struct Port<'a> {
    pub registers: &'a mut Registers,
    pub memory: &'a mut Memory,
    pub fetched: RangeInclusive<u32>,
}

impl Port<'_> {
    /// Checks a plain access, and takes its step.
    #[inline]
    fn address(&mut self, instruction: &Instruction, bytes: u32, addressing: Addressing) -> Result<Access, Stop> {
        let [_, base, delta, offset, _] = instruction.operands;
        let moved = self.registers.word(delta).wrapping_add(self.registers.word(offset).wrapping_mul(bytes));
        let from_base = if addressing == Addressing::Offset { moved } else { self.registers.word(delta) };
        let access = Access::new(self.registers.word(base).wrapping_add(from_base), bytes);
        self.memory.check(&[access], &self.fetched)?;
        if addressing == Addressing::Step {
            self.registers.write_word(delta, moved);
        }
        Ok(access)
    }

    #[inline]
    pub fn load(
        &mut self,
        instruction: &Instruction,
        bytes: u32,
        addressing: Addressing,
        extension: Extension,
    ) -> Result<(), Stop> {
        let access = self.address(instruction, bytes, addressing)?;
        self.registers.write(instruction.operands[0], extended(self.memory.load(access), bytes, extension));
        Ok(())
    }

    #[inline]
    pub fn store(&mut self, instruction: &Instruction, bytes: u32, addressing: Addressing) -> Result<(), Stop> {
        let value = self.registers.read(instruction.operands[0]);
        let access = self.address(instruction, bytes, addressing)?;
        self.memory.store(access, value)
    }

    pub fn paced(&mut self, instruction: &Instruction, paces: &[Pace]) -> Result<(), Stop> {
        let operands = &instruction.operands;
        let data_operands = paces.len().min(2);
        let [packed, strides, choices] = [0, 1, 2].map(|place| operands[data_operands + place]);
        let stored = self.registers.read(operands[data_operands - 1]);
        let mut addresses = unpack(self.registers.read(packed));
        let mut accesses = [Access::new(0, 1); MOST_PACES];
        for (place, (pace, access)) in paces.iter().zip(&mut accesses).enumerate() {
            *access = Access { address: addresses[pace.pointer], bytes: pace.bytes, needs_interleaving: pace.is_upper };
            let stride = stride(self.registers.word(strides), low_bits(choices.immediate >> (2 * place), 2));
            addresses[pace.pointer] = access.address.wrapping_add(stride.wrapping_mul(pace.bytes));
        }
        self.memory.check(&accesses[..paces.len()], &self.fetched)?;
        self.registers.write(packed, pack(addresses));
        for (place, (pace, &access)) in paces.iter().zip(&accesses).enumerate() {
            if pace.is_a_store {
                return self.memory.store(access, stored);
            }
            let destination = if pace.is_upper { operands[0].part(2, 2) } else { operands[place] };
            let registers = pace.bytes.div_ceil(4) as u8;
            self.registers.write(
                destination.part(0, registers),
                extended(self.memory.load(access), pace.bytes, Extension::Copies),
            );
        }
        Ok(())
    }

    /// Each is an address and a size. Two bytes fill both halves of a word.
    fn load_two(&self, wanted: [(u32, u32); 2]) -> Result<[u128; 2], Stop> {
        let accesses = wanted.map(|(address, bytes)| Access::new(address, bytes));
        self.memory.check(&accesses, &self.fetched)?;
        Ok(accesses.map(|access| extended(self.memory.load(access), access.bytes, Extension::Copies)))
    }

    fn advance(&mut self, pointer: Operand, bytes: u32) {
        self.registers.write_word(pointer, self.registers.word(pointer).wrapping_add(bytes));
    }

    pub fn gather(&mut self, instruction: &Instruction, gathering: Gathering) -> Result<(), Stop> {
        let [result, first, second, deltas, _] = instruction.operands;
        let [x, y, z] = [first, second, deltas].map(|operand| self.registers.word(operand));
        match gathering {
            Gathering::NextDelta(bytes) => {
                let [data, delta] = self.load_two([(y.wrapping_add(low_bits(z, 16)), bytes), (x, 2)])?;
                self.registers.write(result, data);
                self.advance(first, 2);
                self.registers.write_word(deltas, low_bits(delta as u32, 16));
            }
            Gathering::NextTwoDeltas => {
                let [data, next] = self.load_two([(y.wrapping_add(z >> 16), 4), (x, 4)])?;
                self.registers.write(result, data);
                self.advance(first, 4);
                self.registers.write(deltas, next);
            }
            Gathering::DenseAndSparse => {
                let [sparse, dense] = self.load_two([(y.wrapping_add(low_bits(z, 16)), 4), (x, 8)])?;
                self.registers.write(result.part(1, 3), dense << 32 | sparse);
                self.advance(first, 8);
            }
            Gathering::TwoHalves => {
                let dense_offset = y >> 16;
                let sparse_offset = low_bits(y, 16);
                let [dense, sparse] =
                    self.load_two([dense_offset, sparse_offset].map(|offset| (x.wrapping_add(offset), 2)))?;
                self.registers.write(result, sparse << 32 | dense);
                let next_sparse = low_bits(sparse_offset + 2 * (low_bits(z, 4) + 1), 16);
                self.registers.write_word(second, (dense_offset + 2) << 16 | next_sparse);
                self.registers.write_word(deltas, z >> 4);
            }
        }
        Ok(())
    }
}
