//! GPUQREngine's tasks, its schedule for one front or for a sparse matrix, and their flops.

pub mod schedule;
pub mod sparse;
pub mod stair;
pub mod task;
pub mod totals;

/// Rows and columns of a tile.
pub const TILE: usize = 32;
/// The most tiles in a bundle.
pub const BUNDLE_TILES: usize = 3;

/// The size of a matrix that is factorized as one piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Front {
    pub rows: u64,
    pub cols: u64,
}

impl Front {
    /// The largest front that is one task.
    pub const SMALL: Self = Self { rows: (BUNDLE_TILES * TILE) as u64, cols: TILE as u64 };

    pub fn row_tiles(self) -> u64 {
        self.rows.div_ceil(TILE as u64)
    }

    pub fn col_tiles(self) -> u64 {
        self.cols.div_ceil(TILE as u64)
    }

    pub fn tiles(self) -> u64 {
        self.row_tiles().saturating_mul(self.col_tiles())
    }

    pub fn is_small(self) -> bool {
        self.tiles() > 0 && self.rows <= Self::SMALL.rows && self.cols <= Self::SMALL.cols
    }
}
