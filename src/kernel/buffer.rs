//! Bytes that can be seen as values of any type.

use crate::error::{Result, invalid};
use crate::words::grouped;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};

use super::simd::Line;

/// Zeroed bytes that start on a cache line.
pub struct Buffer {
    /// Padded at the start. Asking the allocator for the alignment would fragment its heap.
    bytes: Vec<u8>,
    start: usize,
}

impl Buffer {
    pub fn new(length: usize) -> Self {
        let mut bytes = vec![0; length + align_of::<Line>()];
        let start = bytes.as_ptr().addr().wrapping_neg() % align_of::<Line>();
        bytes.truncate(start + length);
        Self { bytes, start }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

/// Memory that is zeroed and aligned, and whose lack is an error and not an abort.
pub fn zeroed_memory(bytes: u64, purpose: &str) -> Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes as usize).map_err(|error| {
        invalid!("{purpose} needs {} bytes of memory: {error}; use --estimate-only", grouped(bytes))
    })?;
    // Only a hint: large pages spare the TLB.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}
