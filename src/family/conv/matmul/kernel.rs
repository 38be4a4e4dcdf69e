//! The reference matrix product. Sums are in doubles, and each result is rounded once.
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

use crate::error::Result;
use crate::family::conv::Product;
use crate::kernel::simd::prefetch;
use crate::kernel::simd::row_vector::{ROW_LANES, Row, RowOps, RowVector, dispatch_rows};
use crate::kernel::{Buffer, ResultRounder, SimdLevel};
use crate::source::{Source, Visitor};

/// The first is a multiple of every tile's height.
const BLOCK_ROWS: usize = 240;
const BLOCK_COLS: usize = 1024;
const SLAB: usize = 192;
/// A job takes several groups whose matrices are small, to make up this many products.
const LEAST_PRODUCTS_OF_A_JOB: usize = 1 << 20;

/// Both matrices are in row-major order, group after group.
pub struct Multiplication<'a> {
    pub level: SimdLevel,
    pub product: Product,
    pub left: &'a [f32],
    pub right: &'a [f32],
    pub rounder: &'a ResultRounder,
}

/// Some rows and columns of one group's result.
struct Block<'a> {
    /// From the block's first row on.
    left: &'a [f32],
    /// From the block's first column on.
    right: &'a [f32],
    rows: usize,
    cols: usize,
    inner: usize,
    right_row_length: usize,
}

/// What a job reuses from group to group.
struct Scratch {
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
    /// The oracle. Its sums are one strip as wide as the block, which it returns the height and the width of.
    fn multiply_plainly(&self, sums: &mut [f64]) -> [usize; 2] {
        for row in 0..self.rows {
            for col in 0..self.cols {
                let product = |step: usize| {
                    f64::from(self.left[row * self.inner + step])
                        * f64::from(self.right[step * self.right_row_length + col])
                };
                sums[row * self.cols + col] = (0..self.inner).map(product).fold(0.0, |sum, product| sum + product);
            }
        }
        [self.rows, self.cols]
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
    fn pack_right<const WIDTH: usize>(&self, slab: Range<usize>, first_col: usize, packed: &mut [[Row; WIDTH]]) {
        let width = WIDTH * ROW_LANES;
        for (step, packed) in slab.zip(packed) {
            let values = &self.right[step * self.right_row_length..][first_col..self.cols];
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
        scratch: &mut Scratch,
    ) -> [usize; 2] {
        let strip_cols = WIDTH * ROW_LANES;
        let tiles_down = self.rows.div_ceil(HEIGHT);
        let sums: &mut [Row] = bytemuck::cast_slice_mut(&mut scratch.sums);
        let tiles = &mut sums.as_chunks_mut::<WIDTH>().0.as_chunks_mut::<HEIGHT>().0
            [..tiles_down * self.cols.div_ceil(strip_cols)];
        tiles.fill([[[0.0; ROW_LANES]; WIDTH]; HEIGHT]);
        for start in (0..self.inner).step_by(SLAB) {
            let slab = start..self.inner.min(start + SLAB);
            let left = &mut scratch.packed_left.as_chunks_mut::<HEIGHT>().0[..tiles_down * slab.len()];
            let right: &mut [Row] = bytemuck::cast_slice_mut(&mut scratch.packed_right);
            let right = &mut right.as_chunks_mut::<WIDTH>().0[..slab.len()];
            self.pack_left(slab.clone(), left);
            for (strip, tiles) in tiles.chunks_exact_mut(tiles_down).enumerate() {
                self.pack_right(slab.clone(), strip * strip_cols, right);
                for (left, tile) in left.chunks_exact(slab.len()).zip(tiles) {
                    add_to_tile(ops, left, right, tile);
                }
            }
        }
        [tiles_down * HEIGHT, strip_cols]
    }

    #[inline(always)]
    fn multiply<S: RowOps>(&self, ops: S, scratch: &mut Scratch) -> [usize; 2] {
        if S::IS_WIDE {
            self.multiply_by_tiles::<S, 12, 2>(ops, scratch)
        } else {
            self.multiply_by_tiles::<S, 6, 1>(ops, scratch)
        }
    }
}

impl Scratch {
    fn new(rows: usize, inner: usize, cols: usize) -> Self {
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

impl Multiplication<'_> {
    fn sides(&self) -> [usize; 4] {
        let Product { groups, rows, inner, cols } = self.product;
        [groups, rows, inner, cols].map(|side| side as usize)
    }

    /// The groups that a job takes, and the blocks down and across one group's result.
    fn division(&self) -> [usize; 3] {
        let [_, rows, inner, cols] = self.sides();
        [LEAST_PRODUCTS_OF_A_JOB.div_ceil(rows * inner * cols), rows.div_ceil(BLOCK_ROWS), cols.div_ceil(BLOCK_COLS)]
    }
}

impl Source<u8> for Multiplication<'_> {
    fn elems(&self) -> u64 {
        self.product.groups * self.product.rows * self.product.cols * self.rounder.dtype.bytes() as u64
    }

    fn jobs(&self) -> usize {
        let [groups_of_a_job, down, across] = self.division();
        self.sides()[0].div_ceil(groups_of_a_job) * down * across
    }

    fn is_worth_threads(&self) -> bool {
        self.sides().iter().product::<usize>() >= 16 * LEAST_PRODUCTS_OF_A_JOB
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let [groups, all_rows, inner, all_cols] = self.sides();
        let [groups_of_a_job, down, across] = self.division();
        let first_group = job / (down * across) * groups_of_a_job;
        let first_row = job / across % down * BLOCK_ROWS;
        let first_col = job % across * BLOCK_COLS;
        let rows = BLOCK_ROWS.min(all_rows - first_row);
        let cols = BLOCK_COLS.min(all_cols - first_col);
        let width = self.rounder.dtype.bytes();
        // Whole rows lie end to end in the result, so they go out together.
        let rows_at_once = if cols == all_cols { rows } else { 1 };
        let mut scratch = Scratch::new(rows, inner, cols);
        let mut results = Vec::with_capacity(rows_at_once * cols);
        let mut bytes = Buffer::new(rows_at_once * cols * width);
        for group in first_group..groups.min(first_group + groups_of_a_job) {
            let left = &self.left[(group * all_rows + first_row) * inner..];
            let right = &self.right[group * inner * all_cols + first_col..];
            let block = Block { left, right, rows, cols, inner, right_row_length: all_cols };
            let [strip_rows, strip_cols] = dispatch_rows!(
                self.level,
                ops => block.multiply(ops, &mut scratch),
                scalar => block.multiply_plainly(bytemuck::cast_slice_mut(&mut scratch.sums))
            );
            let sums: &[f64] = bytemuck::cast_slice(&scratch.sums);
            for first in (0..rows).step_by(rows_at_once) {
                results.clear();
                for row in first..first + rows_at_once {
                    for col in (0..cols).step_by(strip_cols) {
                        results.extend_from_slice(
                            &sums[col * strip_rows + row * strip_cols..][..strip_cols.min(cols - col)],
                        );
                    }
                }
                self.rounder.round(&results, &mut bytes);
                let offset = (group * all_rows + first_row + first) * all_cols + first_col;
                each((offset * width) as u64, &bytes)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::kernel::split_mix;
    use crate::number::Dtype;

    fn side(edges: &'static [u64]) -> impl Strategy<Value = u64> {
        prop_oneof![4 => 1..20u64, 1 => prop::sample::select(edges)]
    }

    proptest! {
        #![proptest_config(crate::seeded(48))]

        #[test]
        fn every_level_gives_the_triple_loops_result(
            groups in 1..4u64,
            rows in side(&[240, 241]),
            inner in side(&[192, 193, 400]),
            cols in side(&[32, 1024, 1030]),
        ) {
            prop_assume!(groups * rows * inner * cols < 1 << 23);
            let values = |seed, count| (0..count).map(|index| split_mix(seed, index) as i32 as f32 * 1e-9).collect::<Vec<f32>>();
            let left = &values(1, groups * rows * inner);
            let right = &values(2, groups * inner * cols);
            let result = |index: u64| {
                let (group, row, col) = (index / cols / rows, index / cols, index % cols);
                let product = |step| f64::from(left[(row * inner + step) as usize]) * f64::from(right[((group * inner + step) * cols + col) as usize]);
                (0..inner).map(product).sum::<f64>() as f32
            };
            let expected: Vec<f32> = (0..groups * rows * cols).map(result).collect();
            for level in SimdLevel::available() {
                let rounder = &ResultRounder::new(level, Dtype::F32);
                let source = Multiplication { level, product: Product { groups, rows, inner, cols }, left, right, rounder };
                let mut found = vec![f32::NAN; expected.len()];
                for job in 0..source.jobs() {
                    let mut keep = |offset: u64, bytes: &[u8]| {
                        bytemuck::cast_slice_mut(&mut found)[offset as usize..][..bytes.len()].copy_from_slice(bytes);
                        Ok(())
                    };
                    source.visit(job, &mut keep).unwrap();
                }
                prop_assert!(found == expected, "{level:?}");
            }
        }
    }
}
