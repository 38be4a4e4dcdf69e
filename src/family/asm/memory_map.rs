//! The addresses of a tile's memory, and of the stacks in it.

use std::ops::Range;

use crate::ipu::Target;
use crate::ipu::target::MK1;

/// Two accesses at once must be in different elements.
pub const ELEMENT_BYTES: u64 = 1 << 14;
/// The gap that is left after the code and after each buffer, as fetches and loads run ahead.
pub const OVERREAD_BYTES: u64 = 64;
pub const SUPERVISOR_STACK_BYTES: u32 = 1024;
pub const WORKER_STACK_BYTES: u32 = 2048;
/// A worker's scratch space lies above its stack.
const WORKER_SCRATCH_BYTES: u32 = 512;
/// A jump here reports that a stack has overflowed.
pub const STACK_OVERFLOW_ADDRESS: u32 = 16;
/// Whoever starts at the entry returns here.
pub const RETURN_ADDRESS: u32 = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MemoryMap {
    pub base: u64,
    /// From here on, pairs of elements take 8 bytes in turn.
    pub interleaved: u64,
    pub end: u64,
}

/// A named part of memory.
#[derive(Debug, Clone)]
pub struct Area {
    pub name: String,
    pub addresses: Range<u64>,
}

impl MemoryMap {
    pub fn of(target: &Target) -> Self {
        if target.name == MK1.name {
            Self { base: 0x40000, interleaved: 0x60000, end: 0x80000 }
        } else {
            Self { base: 0x4c000, interleaved: 0x80000, end: 0xe8000 }
        }
    }

    pub fn bytes(&self) -> u64 {
        self.end - self.base
    }

    pub fn element_of(&self, address: u64) -> u64 {
        let element = address / ELEMENT_BYTES;
        if address < self.interleaved { element } else { (element & !1) | (address >> 3 & 1) }
    }
}

/// `stacks` is the start of the element that has all the stacks.
pub fn worker_stack(stacks: u32, worker: usize) -> u32 {
    stacks + SUPERVISOR_STACK_BYTES + WORKER_STACK_BYTES + (WORKER_STACK_BYTES + WORKER_SCRATCH_BYTES) * worker as u32
}
