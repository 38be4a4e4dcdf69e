//! A dense matrix stored as the micro-kernels read it: row tile by row tile, in strips eight columns wide.

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use crate::error::{Result, invalid};
use crate::family::qr::estimate::{Front, TILE};
use crate::kernel::{Engine, split_mix};
use crate::words::grouped;

pub const STRIP_COLS: usize = 8;
pub type Row = [f64; STRIP_COLS];

/// Below this many entries, starting threads takes longer than they save.
const LEAST_ENTRIES_FOR_THREADS: usize = 1 << 16;

/// Eight columns of one row tile. Entries outside the matrix are zero, and stay so.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Strip(pub [Row; TILE]);

pub struct Matrix {
    pub rows: usize,
    pub cols: usize,
    /// An anonymous map is zeroed, aligned, and can fail without aborting.
    memory: MmapMut,
}

/// Seeded values spread evenly over [-1, 1): SplitMix64 of the index.
pub fn seeded_value(seed: u64, index: u64) -> f64 {
    (split_mix(seed, index).cast_signed() >> 11) as f64 / (1u64 << 52) as f64
}

impl Matrix {
    pub fn zeros(front: Front) -> Result<Self> {
        let bytes = front.row_tiles() * front.cols.div_ceil(STRIP_COLS as u64) * size_of::<Strip>() as u64;
        let memory = MmapMut::map_anon(bytes as usize).map_err(|error| {
            invalid!("the matrix needs {} bytes of memory: {error}; use --estimate-only", grouped(bytes))
        })?;
        // Only a hint: large pages spare the TLB.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { rows: front.rows as usize, cols: front.cols as usize, memory })
    }

    pub fn seeded(engine: &Engine, front: Front, seed: u64) -> Result<Self> {
        let mut matrix = Self::zeros(front)?;
        let (rows, cols, per_row_tile) = (matrix.rows, matrix.cols, matrix.strips_per_row_tile().max(1));
        engine.stage(0, matrix.is_large(), |stage| {
            stage.each_chunk(matrix.strips_mut(), per_row_tile, |(row_tile, strips)| {
                for (first_col, strip) in (0..).step_by(STRIP_COLS).zip(strips) {
                    for (row, entries) in (row_tile * TILE..rows).zip(&mut strip.0) {
                        for (col, entry) in (first_col..cols).zip(entries) {
                            *entry = seeded_value(seed, (row * cols + col) as u64);
                        }
                    }
                }
            });
        });
        Ok(matrix)
    }

    pub fn front(&self) -> Front {
        Front { rows: self.rows as u64, cols: self.cols as u64 }
    }

    pub(super) fn is_large(&self) -> bool {
        self.rows * self.cols >= LEAST_ENTRIES_FOR_THREADS
    }

    pub fn r_rows(&self) -> usize {
        self.rows.min(self.cols)
    }

    pub fn strips_per_row_tile(&self) -> usize {
        self.cols.div_ceil(STRIP_COLS)
    }

    pub fn strips_mut(&mut self) -> &mut [Strip] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    pub(super) fn row_tile(&self, index: usize) -> &[Strip] {
        &bytemuck::cast_slice(&self.memory)[index * self.strips_per_row_tile()..][..self.strips_per_row_tile()]
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f64> {
        self.row_tile(row / TILE).iter().flat_map(move |strip| strip.0[row % TILE]).take(self.cols)
    }

    pub fn row_mut(&mut self, row: usize) -> impl Iterator<Item = &mut f64> {
        let (cols, strips) = (self.cols, self.strips_per_row_tile());
        self.strips_mut()[row / TILE * strips..].iter_mut().flat_map(move |strip| &mut strip.0[row % TILE]).take(cols)
    }

    pub fn get(&self, row: usize, col: usize) -> f64 {
        self.row_tile(row / TILE)[col / STRIP_COLS].0[row % TILE][col % STRIP_COLS]
    }

    #[inline]
    pub fn set(&mut self, row: usize, col: usize, value: f64) {
        let strip = row / TILE * self.strips_per_row_tile() + col / STRIP_COLS;
        self.strips_mut()[strip].0[row % TILE][col % STRIP_COLS] = value;
    }

    /// Clears the leftover V from R's row tiles, and negates the rows whose diagonal is negative.
    pub(super) fn tidy_r(&mut self) {
        let (r_rows, per_row_tile) = (self.r_rows(), self.strips_per_row_tile());
        for first_row in (0..r_rows).step_by(TILE) {
            let is_negative = |row: usize| row < r_rows && self.get(row, row) < 0.0;
            let signs: [f64; TILE] = std::array::from_fn(|row| if is_negative(first_row + row) { -1.0 } else { 1.0 });
            let strips = &mut self.strips_mut()[first_row / TILE * per_row_tile..][..per_row_tile];
            let (left, upper) = strips.split_at_mut(first_row / STRIP_COLS);
            left.fill(Strip::zeroed());
            for strip in upper {
                for (entries, sign) in strip.0.iter_mut().zip(signs) {
                    // Adding zero leaves no -0 in R.
                    *entries = entries.map(|entry| entry * sign + 0.0);
                }
            }
        }
    }
}
