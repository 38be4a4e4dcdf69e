//! The links by which data leaves a chip, and the time that a transfer takes.

/// One direction of a connection.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    bytes_per_second: u64,
    /// The delay of each transfer, as the bytes that the link could have carried in that time.
    latency_bytes: u64,
}

impl Link {
    /// Jia et al. measured this rate between two Mk1 chips, and 2.5 microseconds of latency under load.
    pub const TO_A_NEIGHBOUR: Self = Self { bytes_per_second: 28_000_000_000, latency_bytes: 70_000 };
    /// A chip has a quarter of the 20 GB/s of a machine of four.
    pub const TO_STREAMING_MEMORY: Self = Self { bytes_per_second: 5_000_000_000, latency_bytes: 0 };

    /// Jia et al. measured 9 microseconds of latency. The rate is taken to be that of streaming memory.
    pub const TO_THE_HOST: Self = Self { bytes_per_second: 5_000_000_000, latency_bytes: 45_000 };

    /// The cycles of one transfer, on a chip with this clock.
    pub fn transfer(self, clock: u64, bytes: u128) -> u128 {
        let delayed_bytes = bytes.saturating_add(self.latency_bytes.into());
        delayed_bytes.saturating_mul(clock.into()).div_ceil(self.bytes_per_second.into())
    }

    /// The cycles in which each chip's piece of some values goes once round a ring of chips.
    pub fn gather(self, clock: u64, chips: u64, piece_bytes: u64) -> u128 {
        if piece_bytes == 0 { 0 } else { u128::from(chips - 1) * self.transfer(clock, piece_bytes.into()) }
    }

    /// The pieces go round the ring twice: once to be summed, and once to be handed out.
    pub fn all_reduce(self, clock: u64, chips: u64, piece_bytes: u64) -> u128 {
        2 * self.gather(clock, chips, piece_bytes)
    }
}
