//! A tile's memory, with the rules for an access.

use std::ops::{Range, RangeInclusive};

use super::Stop;
use crate::family::asm::fault::FaultKind;
use crate::family::asm::memory_map::MemoryMap;

/// It makes a forgotten field easy to see.
const UNSET_BYTE: u8 = 0x5a;

/// What has become of a byte. The first is zero, so the untouched pages of a list of these cost nothing.
const UNOWNED: u8 = 0;
const OWNED: u8 = 1;
const WRITTEN: u8 = 2;

#[derive(Clone, Copy)]
pub struct Access {
    pub address: u32,
    pub bytes: u32,
    pub needs_interleaving: bool,
}

impl Access {
    /// Only two elements together can give 16 bytes at once.
    #[inline]
    pub fn new(address: u32, bytes: u32) -> Self {
        Self { address, bytes, needs_interleaving: bytes == 16 }
    }
}

pub struct Memory {
    map: MemoryMap,
    bytes: Vec<u8>,
    statuses: Vec<u8>,
}

impl Memory {
    pub fn new(map: MemoryMap) -> Self {
        // A load always reads the widest size, and then drops what it does not want.
        let length = map.bytes() as usize + size_of::<u128>();
        Self { map, bytes: vec![UNSET_BYTE; length], statuses: vec![UNOWNED; length] }
    }

    #[inline]
    fn indices(&self, addresses: Range<u64>) -> Range<usize> {
        (addresses.start - self.map.base) as usize..(addresses.end - self.map.base) as usize
    }

    pub fn fill(&mut self, address: u64, bytes: &[u8]) {
        let indices = self.indices(address..address + bytes.len() as u64);
        self.bytes[indices].copy_from_slice(bytes);
    }

    /// Lets stores change these addresses.
    pub fn own(&mut self, addresses: Range<u64>) {
        let indices = self.indices(addresses);
        self.statuses[indices].fill(OWNED);
    }

    pub fn contents(&self, addresses: Range<u64>) -> &[u8] {
        &self.bytes[self.indices(addresses)]
    }

    /// How many of the elements at these addresses a store has covered.
    pub fn written_elements(&self, addresses: Range<u64>, element_bytes: u64) -> u64 {
        let elements = self.statuses[self.indices(addresses)].chunks(element_bytes as usize);
        elements.filter(|statuses| statuses.contains(&WRITTEN)).count() as u64
    }

    /// For all the accesses of one instruction. Code is being fetched from the addresses in `fetched`.
    #[inline]
    pub(super) fn check(&self, accesses: &[Access], fetched: &RangeInclusive<u32>) -> Result<(), Stop> {
        let element_of = |address: u32| self.map.element_of(address.into());
        let fault_of = |(place, access): (usize, &Access)| {
            let element = element_of(access.address);
            let kind = if !(self.map.base..self.map.end).contains(&access.address.into()) {
                FaultKind::BadAddress
            } else if access.address & (access.bytes - 1) != 0 {
                FaultKind::Misaligned
            } else if access.needs_interleaving && u64::from(access.address) < self.map.interleaved {
                FaultKind::NotInterleaved
            } else if (element_of(*fetched.start())..=element_of(*fetched.end())).contains(&element)
                || accesses[..place].iter().any(|earlier| element_of(earlier.address) == element)
            {
                FaultKind::MemoryClash
            } else {
                return None;
            };
            Some((kind, *access))
        };
        let first = accesses.iter().enumerate().filter_map(fault_of).min_by_key(|&(kind, _)| kind);
        first.map_or(Ok(()), |(kind, access)| Err(Stop::of_an_access(kind, access, self.map)))
    }

    /// The access must have been checked.
    #[inline]
    pub fn load(&self, Access { address, bytes, .. }: Access) -> u128 {
        let start = (u64::from(address) - self.map.base) as usize;
        let widest = self.bytes[start..].first_chunk().expect("the memory is padded");
        u128::from_le_bytes(*widest) & u128::MAX >> (u128::BITS - 8 * bytes)
    }

    /// The access must have been checked. A stray store may put back what was there, as PopLibs' kernels do.
    #[inline]
    pub(super) fn store(&mut self, access: Access, value: u128) -> Result<(), Stop> {
        let indices = self.indices(access.address.into()..(access.address + access.bytes).into());
        let places = self.bytes[indices.clone()].iter_mut().zip(&mut self.statuses[indices]);
        for ((byte, status), new) in places.zip(value.to_le_bytes()) {
            if *status != UNOWNED {
                (*byte, *status) = (new, WRITTEN);
            } else if *byte != new {
                return Err(Stop::of_an_access(FaultKind::StrayStore, access, self.map));
            }
        }
        Ok(())
    }
}

impl Stop {
    #[cold]
    fn of_an_access(kind: FaultKind, Access { address, bytes, .. }: Access, map: MemoryMap) -> Self {
        let problem = match kind {
            FaultKind::BadAddress => format!("is outside memory, which is {:#x} to {:#x}", map.base, map.end),
            FaultKind::Misaligned => format!("is not at a multiple of {bytes}"),
            FaultKind::NotInterleaved => format!("needs interleaved memory, which starts at {:#x}", map.interleaved),
            FaultKind::MemoryClash => {
                "is in the same element of memory as another access, or as the code being fetched".into()
            }
            _ => "changes memory that is in no buffer, state, stack or data section".into(),
        };
        Self::fault_at(kind, format!("the access of {bytes} bytes at {address:#x} {problem}"), Some(address))
    }
}
