//! The links between a chip's tiles.

/// What a tile receives in a cycle.
pub const LINK_BYTES: u64 = 4;
/// Two neighbours that receive the same data listen to both their links.
pub const PAIRED_LINK_BYTES: u64 = 2 * LINK_BYTES;

pub fn send_cycles(bytes: u64) -> u64 {
    bytes.div_ceil(LINK_BYTES)
}

pub fn broadcast_cycles(bytes: u64, is_to_pairs: bool) -> u64 {
    if is_to_pairs { bytes.div_ceil(PAIRED_LINK_BYTES) } else { send_cycles(bytes) }
}
