//! One block of a matrix product, for `matmul` and `conv`. Sums are in doubles.
//!
//! A product of two floats is exact in a double, and every sum is made in the order of the inner side. So fusing the
//! multiply-adds changes nothing, and every SIMD level gives the oracle's bits.
//!
//! ```text
//! for each block of the result, as a job:
//!     for each slab of the inner side:
//!         pack the left matrix's part, which stays in the second cache
//!         for each strip of columns:
//!             pack the right matrix's part, which stays in the first cache
//!             for each tile down the strip: add the slab's products, in registers
//! ```

use std::ops::Range;

use crate::kernel::simd::prefetch;
use crate::kernel::simd::row_vector::{ROW_LANES, Row, RowOps, RowVector, dispatch_rows};
use crate::kernel::{Buffer, SimdLevel};

/// It is a multiple of every tile's height.
pub const BLOCK_ROWS: usize = 240;
const SLAB: usize = 192;

/// Some rows and columns of a product.
pub struct Block<'a> {
    /// From the block's first row on.
    pub left: &'a [f32],
    pub rows: usize,
    pub inner: usize,
    pub cols: usize,
}

/// The right matrix, which a convolution makes only as it is needed.
pub trait RightMatrix {
    /// Some of its rows, from the block's first column on, and the distance between them.
    fn slab(&mut self, steps: Range<usize>) -> (&[f32], usize);
}

/// A block's results, which lie strip by strip.
pub struct Products<'a> {
    sums: &'a [f64],
    cols: usize,
    strip_rows: usize,
    strip_cols: usize,
}

impl Products<'_> {
    pub fn append_row(&self, row: usize, results: &mut Vec<f64>) {
        let Self { sums, cols, strip_rows, strip_cols } = *self;
        for col in (0..cols).step_by(strip_cols) {
            results.extend_from_slice(&sums[col * strip_rows + row * strip_cols..][..strip_cols.min(cols - col)]);
        }
    }
}

/// What a job reuses from group to group.
pub struct Scratch {
    packed_left: Vec<f64>,
    packed_right: Buffer,
    /// The sums, strip by strip, and within a strip row by row.
    sums: Buffer,
}

/// Adds a slab's products to one tile.
#[inline(always)]
fn add_to_tile<S: RowOps, const HEIGHT: usize, const WIDTH: usize>(
    ops: S,
    left: &[[f64; HEIGHT]],
    right: &[[Row; WIDTH]],
    tile: &mut [[Row; WIDTH]; HEIGHT],
) {
    let mut sums = [[RowVector::splat(ops, 0.0); WIDTH]; HEIGHT];
    for row in 0..HEIGHT {
        for vector in 0..WIDTH {
            prefetch(&tile[row][vector], size_of_val(tile));
            sums[row][vector] = RowVector::load(ops, &tile[row][vector]);
        }
    }
    for (factors, right_row) in left.iter().zip(right) {
        for row in 0..HEIGHT {
            for vector in 0..WIDTH {
                sums[row][vector] = RowVector::load(ops, &right_row[vector]).scale_add(factors[row], sums[row][vector]);
            }
        }
    }
    for row in 0..HEIGHT {
        for vector in 0..WIDTH {
            tile[row][vector] = sums[row][vector].to_array();
        }
    }
}

impl Block<'_> {
    pub fn multiply<'a>(
        &self,
        level: SimdLevel,
        right: &mut dyn RightMatrix,
        scratch: &'a mut Scratch,
    ) -> Products<'a> {
        let [strip_rows, strip_cols] = dispatch_rows!(
            level,
            ops => self.multiply_in_simd(ops, right, scratch),
            scalar => self.multiply_by_rows(right, scratch)
        );
        Products { sums: bytemuck::cast_slice(&scratch.sums), cols: self.cols, strip_rows, strip_cols }
    }

    /// The oracle. Its sums are one strip as wide as the block, which it returns the height and the width of.
    #[inline(always)]
    fn multiply_by_rows(&self, right: &mut dyn RightMatrix, scratch: &mut Scratch) -> [usize; 2] {
        let sums = &mut bytemuck::cast_slice_mut::<u8, f64>(&mut scratch.sums)[..self.rows * self.cols];
        sums.fill(0.0);
        for slab in self.slabs() {
            let (right, row_length) = right.slab(slab.clone());
            for (row, sums) in sums.chunks_exact_mut(self.cols).enumerate() {
                for (&factor, values) in
                    self.left[row * self.inner..][slab.clone()].iter().zip(right.chunks(row_length))
                {
                    for (sum, &value) in sums.iter_mut().zip(values) {
                        *sum += f64::from(factor) * f64::from(value);
                    }
                }
            }
        }
        [self.rows, self.cols]
    }

    fn slabs(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.inner).step_by(SLAB).map(|start| start..self.inner.min(start + SLAB))
    }

    /// Past the block's last row a tile repeats it, and those sums are never read.
    #[inline(always)]
    fn pack_left<const HEIGHT: usize>(&self, slab: Range<usize>, packed: &mut [[f64; HEIGHT]]) {
        for (tile, packed) in packed.chunks_exact_mut(slab.len()).enumerate() {
            let row_of = |row: usize| &self.left[(tile * HEIGHT + row).min(self.rows - 1) * self.inner..][slab.clone()];
            let rows: [&[f32]; HEIGHT] = std::array::from_fn(row_of);
            for (step, factors) in packed.iter_mut().enumerate() {
                for row in 0..HEIGHT {
                    factors[row] = rows[row][step].into();
                }
            }
        }
    }

    #[inline(always)]
    fn pack_right<const WIDTH: usize>(
        &self,
        (slab, row_length): (&[f32], usize),
        first_col: usize,
        packed: &mut [[Row; WIDTH]],
    ) {
        let width = WIDTH * ROW_LANES;
        for (step, packed) in packed.iter_mut().enumerate() {
            let values = &slab[step * row_length..][first_col..self.cols];
            prefetch(&values[0], width * size_of::<f32>());
            // The first arm has a length that the compiler knows.
            match values.get(..width) {
                Some(values) => {
                    values.iter().zip(packed.as_flattened_mut()).for_each(|(&value, packed)| *packed = value.into())
                }
                None => {
                    values.iter().zip(packed.as_flattened_mut()).for_each(|(&value, packed)| *packed = value.into())
                }
            }
        }
    }

    /// With tiles of `HEIGHT` rows by `WIDTH` vectors. It returns the height and the width of a strip of the sums.
    #[inline(always)]
    fn multiply_by_tiles<S: RowOps, const HEIGHT: usize, const WIDTH: usize>(
        &self,
        ops: S,
        matrix: &mut dyn RightMatrix,
        scratch: &mut Scratch,
    ) -> [usize; 2] {
        let strip_cols = WIDTH * ROW_LANES;
        let tiles_down = self.rows.div_ceil(HEIGHT);
        let sums: &mut [Row] = bytemuck::cast_slice_mut(&mut scratch.sums);
        let tiles = &mut sums.as_chunks_mut::<WIDTH>().0.as_chunks_mut::<HEIGHT>().0
            [..tiles_down * self.cols.div_ceil(strip_cols)];
        tiles.fill([[[0.0; ROW_LANES]; WIDTH]; HEIGHT]);
        for slab in self.slabs() {
            let of_the_slab = matrix.slab(slab.clone());
            let left = &mut scratch.packed_left.as_chunks_mut::<HEIGHT>().0[..tiles_down * slab.len()];
            let right: &mut [Row] = bytemuck::cast_slice_mut(&mut scratch.packed_right);
            let right = &mut right.as_chunks_mut::<WIDTH>().0[..slab.len()];
            self.pack_left(slab.clone(), left);
            for (strip, tiles) in tiles.chunks_exact_mut(tiles_down).enumerate() {
                self.pack_right(of_the_slab, strip * strip_cols, right);
                for (left, tile) in left.chunks_exact(slab.len()).zip(tiles) {
                    add_to_tile(ops, left, right, tile);
                }
            }
        }
        [tiles_down * HEIGHT, strip_cols]
    }

    #[inline(always)]
    fn multiply_in_simd<S: RowOps>(&self, ops: S, right: &mut dyn RightMatrix, scratch: &mut Scratch) -> [usize; 2] {
        /// With fewer, as in a depthwise convolution, most of each tile would be wasted.
        const LEAST_ROWS_FOR_TILES: usize = 4;
        if self.rows < LEAST_ROWS_FOR_TILES {
            self.multiply_by_rows(right, scratch)
        } else if S::IS_WIDE {
            self.multiply_by_tiles::<S, 12, 2>(ops, right, scratch)
        } else {
            self.multiply_by_tiles::<S, 6, 1>(ops, right, scratch)
        }
    }
}

impl Scratch {
    pub fn new(rows: usize, inner: usize, cols: usize) -> Self {
        const LARGEST_TILE: [usize; 2] = [12, 2 * ROW_LANES];
        let rows = rows.next_multiple_of(LARGEST_TILE[0]);
        let cols = cols.next_multiple_of(LARGEST_TILE[1]);
        Self {
            packed_left: vec![0.0; rows * inner.min(SLAB)],
            packed_right: Buffer::new(inner.min(SLAB) * LARGEST_TILE[1] * size_of::<f64>()),
            sums: Buffer::new(rows * cols * size_of::<f64>()),
        }
    }
}
