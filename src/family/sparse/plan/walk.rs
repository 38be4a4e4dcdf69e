//! The loops that the sparse kernels have in common.

/// A worker's own cycles in a kernel that goes through rows, and through the blocks in each.
#[derive(Clone, Copy)]
pub struct Walk {
    pub setup: u64,
    pub per_row: u64,
    pub per_block: u64,
}

impl Walk {
    pub fn over(&self, rows: u64, blocks_per_row: u64) -> u64 {
        self.setup + rows * (self.per_row + blocks_per_row * self.per_block)
    }
}

/// In tile cycles. It looks through each bucket that passes by for the tile's own non-zeros.
pub struct Supervisor {
    pub setup: u64,
    pub per_bucket: u64,
}

impl Supervisor {
    pub fn cycles(&self, buckets: u64) -> u64 {
        self.setup + self.per_bucket * buckets
    }
}

/// The kernels have loops of their own for one and for two columns of the batch.
pub fn by_columns<T: Copy>(columns: u64, for_one_two_and_more: [T; 3]) -> T {
    for_one_two_and_more[columns.min(3) as usize - 1]
}
