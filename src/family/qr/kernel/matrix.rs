//! A front stored as the micro-kernels read it: row tile by row tile, in strips eight columns wide.

use crate::kernel::simd::row_vector::ROW_LANES;
use crate::kernel::zeroed_memory;
use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use crate::error::Result;
use crate::family::qr::estimate::TILE;
use crate::family::qr::estimate::stair::Staircase;

pub const STRIP_COLS: usize = ROW_LANES;
/// Strips in a whole tile. A tile in the last column may have fewer.
pub const STRIPS: usize = TILE / STRIP_COLS;
pub type Row = [f64; STRIP_COLS];

/// Below this many entries, threads take longer to start than they save.
const LEAST_ENTRIES_FOR_THREADS: usize = 1 << 16;

/// Eight columns of one row tile. Entries outside the matrix are zero, and stay so.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Strip(pub [Row; TILE]);

/// A row tile is stored only from the column tile in whose bucket it starts.
pub struct Matrix {
    pub rows: usize,
    pub cols: usize,
    strips_across: usize,
    /// Where each row tile starts in memory, counted in strips, and then where the last one ends.
    starts: Vec<usize>,
    memory: MmapMut,
}

/// The stored part of a row tile.
#[derive(Default)]
pub struct RowTile<'a> {
    pub first_row: usize,
    pub first_strip: usize,
    pub strips: &'a mut [Strip],
}

/// Where an entry of a row tile's first row would lie among its values, if it were stored whole.
#[inline]
pub fn offset_of_column(col: usize) -> usize {
    col / STRIP_COLS * STRIP_COLS * TILE + col % STRIP_COLS
}

/// Refuses a job whose many small lists would not fit, since running out in one of those would abort.
pub fn check_room_for_lists(bytes: usize) -> Result<()> {
    zeroed_memory(bytes as u64, "the kernel's bookkeeping").map(drop)
}

fn row_tile_starts(staircase: Staircase<'_>, starts: &mut Vec<usize>) {
    let (strips_across, mut start) = ((staircase.front.cols as usize).div_ceil(STRIP_COLS), 0);
    starts.clear();
    for (bucket, end) in staircase.bucket_ends().enumerate() {
        while starts.len() < end as usize {
            starts.push(start);
            start += strips_across - bucket * STRIPS;
        }
    }
    starts.resize(staircase.front.row_tiles() as usize + 1, start);
}

impl Matrix {
    /// With room on its right for `rhs_cols` more columns, which are not counted in `cols`.
    pub fn zeros(staircase: Staircase<'_>, rhs_cols: u64) -> Result<Self> {
        let mut matrix =
            Self { rows: 0, cols: 0, strips_across: 0, starts: Vec::new(), memory: zeroed_memory(0, "a front")? };
        matrix.reshape(staircase, rhs_cols).map(|()| matrix)
    }

    /// Leaves whatever was in memory, if there was enough of it.
    pub(super) fn reshape(&mut self, staircase: Staircase<'_>, rhs_cols: u64) -> Result<()> {
        (self.rows, self.cols) = (staircase.front.rows as usize, staircase.front.cols as usize);
        self.strips_across = (self.cols + rhs_cols as usize).div_ceil(STRIP_COLS);
        row_tile_starts(staircase.with_full_columns(rhs_cols), &mut self.starts);
        let bytes = self.starts.last().map_or(0, |strips| strips * size_of::<Strip>());
        if bytes > self.memory.len() {
            // Fresh memory is slow to touch, so growing leaves room to grow again.
            let bytes = bytes.max((self.memory.len() * 3 / 2).next_multiple_of(size_of::<Strip>()));
            self.memory = zeroed_memory(0, "a front")?;
            self.memory = zeroed_memory(bytes as u64, "a front")?;
        }
        Ok(())
    }

    pub(super) fn is_large(&self) -> bool {
        self.rows * self.cols >= LEAST_ENTRIES_FOR_THREADS
    }

    pub fn r_rows(&self) -> usize {
        self.rows.min(self.cols)
    }

    pub(super) fn strips_across(&self) -> usize {
        self.strips_across
    }

    pub fn row_tiles_mut(&mut self) -> impl Iterator<Item = RowTile<'_>> {
        let (mut rest, strips_across) = (bytemuck::cast_slice_mut(&mut self.memory), self.strips_across);
        self.starts.windows(2).enumerate().map(move |(index, ends)| {
            let strips = rest.split_off_mut(..ends[1] - ends[0]).expect("the memory has room for the shape");
            RowTile { first_row: index * TILE, first_strip: strips_across - strips.len(), strips }
        })
    }

    /// A row tile from a strip on, which must be stored.
    #[inline]
    pub(super) fn strips_from(&self, row_tile: usize, strip: usize) -> &[Strip] {
        let end = self.starts[row_tile + 1];
        &bytemuck::cast_slice(&self.memory)[end - (self.strips_across - strip)..end]
    }

    #[inline]
    fn strip_of(&self, row: usize, col: usize) -> Option<usize> {
        let strip = self.starts[row / TILE + 1].checked_sub(self.strips_across - col / STRIP_COLS)?;
        (strip >= self.starts[row / TILE]).then_some(strip)
    }

    #[inline]
    pub fn get(&self, row: usize, col: usize) -> f64 {
        let strips: &[Strip] = bytemuck::cast_slice(&self.memory);
        self.strip_of(row, col).map_or(0.0, |strip| strips[strip].0[row % TILE][col % STRIP_COLS])
    }

    /// `None` for an entry that is under the stair and not stored.
    #[inline]
    pub fn get_mut(&mut self, row: usize, col: usize) -> Option<&mut f64> {
        let strip = self.strip_of(row, col)?;
        Some(&mut bytemuck::cast_slice_mut::<_, Strip>(&mut self.memory)[strip].0[row % TILE][col % STRIP_COLS])
    }

    /// An entry under the stair stays zero.
    #[inline]
    pub fn set(&mut self, row: usize, col: usize, value: f64) {
        if let Some(entry) = self.get_mut(row, col) {
            *entry = value;
        }
    }

    /// Fills `to` with a row, from its diagonal entry on.
    #[inline]
    pub(super) fn copy_from_diagonal(&self, row: usize, to: &mut [f64]) {
        let mut pieces = self.strips_from(row / TILE, row / STRIP_COLS).iter().map(|strip| &strip.0[row % TILE]);
        let (head, rest) = to.split_at_mut(to.len().min(STRIP_COLS - row % STRIP_COLS));
        let (whole, tail) = rest.as_chunks_mut();
        head.iter_mut()
            .zip(pieces.next().into_iter().flatten().skip(row % STRIP_COLS))
            .for_each(|(to, from)| *to = *from);
        whole.iter_mut().zip(&mut pieces).for_each(|(to, from)| *to = *from);
        tail.iter_mut().zip(pieces.flatten()).for_each(|(to, from)| *to = *from);
    }
}
