//! The reference matrix product, cut into blocks of its result.

use std::ops::Range;

use super::block::{BLOCK_ROWS, Block, RightMatrix, Scratch};
use crate::error::Result;
use crate::family::conv::Product;
use crate::kernel::{Buffer, ResultRounder, SimdLevel};
use crate::source::{Source, Visitor};

const BLOCK_COLS: usize = 1024;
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

/// A right matrix that is all in memory, from a block's first column on.
struct Stored<'a> {
    values: &'a [f32],
    row_length: usize,
}

impl RightMatrix for Stored<'_> {
    fn slab(&mut self, steps: Range<usize>) -> (&[f32], usize) {
        (&self.values[steps.start * self.row_length..], self.row_length)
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
            let mut right =
                Stored { values: &self.right[group * inner * all_cols + first_col..], row_length: all_cols };
            let products = Block { left, rows, inner, cols }.multiply(self.level, &mut right, &mut scratch);
            for first in (0..rows).step_by(rows_at_once) {
                results.clear();
                (first..first + rows_at_once).for_each(|row| products.append_row(row, &mut results));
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
                // Bytes that no job fills make a NaN.
                let found: Vec<f32> = bytemuck::pod_collect_to_vec(&crate::source::collected(&source, 0xff).unwrap());
                prop_assert!(found == expected, "{level:?}");
            }
        }
    }
}
