//! Builds a front from its own rows of A and its children's blocks. Every row has one source, so nothing is added.

use bytemuck::Zeroable;

use super::sparse_r::row_start;
use crate::family::qr::estimate::TILE;
use crate::family::qr::estimate::sparse::{FrontTree, Placement};
use crate::family::qr::kernel::matrix::{Matrix, RowTile, STRIP_COLS, Strip, offset_of_column};
use crate::family::qr::kernel::scaling::Scaling;
use crate::kernel::Stage;

pub struct Sources<'a> {
    pub tree: &'a FrontTree<'a>,
    pub scaling: Option<&'a Scaling>,
    /// Each with the factor that it is multiplied by.
    pub rhs: &'a [(&'a [f64], f64)],
}

#[derive(Clone, Copy)]
enum RowSource {
    Own(u32),
    Block { child: u32, row: u32 },
}

struct Block {
    /// Row after row, each from its first entry on.
    values: Vec<f64>,
    /// Its part of the assembler's `offsets`.
    offsets: std::ops::Range<usize>,
}

/// Its lists are kept from front to front, to spare the allocator.
#[derive(Default)]
pub struct Assembler {
    row_sources: Vec<RowSource>,
    /// For each of the front's columns, the next row that is free among those that start there.
    free_rows: Vec<u32>,
    blocks: Vec<Block>,
    /// For each column of each block, its [`offset_of_column`] in the front.
    offsets: Vec<u32>,
}

impl Assembler {
    /// `blocks` are those of the front's children, and are freed.
    pub fn assemble(
        &mut self,
        stage: &Stage<'_>,
        sources: &Sources<'_>,
        (index, placement): (usize, &Placement),
        blocks: impl Iterator<Item = Vec<f64>>,
        matrix: &mut Matrix,
    ) {
        let tree = sources.tree;
        let first_rhs = matrix.cols;
        self.sort_rows(tree, index, placement);
        self.offsets.clear();
        for (child, values) in tree.children(index).zip(blocks) {
            let (start, columns) = (self.offsets.len(), tree.block_columns(child).iter());
            self.offsets.extend(columns.map(|&col| offset_of_column(placement.position_of(col as usize)) as u32));
            self.offsets.extend((first_rhs..first_rhs + sources.rhs.len()).map(|col| offset_of_column(col) as u32));
            self.blocks.push(Block { values, offsets: start..self.offsets.len() });
        }
        stage.for_each(matrix.row_tiles_mut(), |tile| self.fill(sources, placement, first_rhs, tile));
        self.blocks.clear();
    }

    /// By the column in which they start; then own rows first, and the children's in their order.
    fn sort_rows(&mut self, tree: &FrontTree<'_>, index: usize, placement: &Placement) {
        self.free_rows.clear();
        self.free_rows.push(0);
        self.free_rows.extend(&placement.stair);
        self.row_sources.resize(tree[index].size().rows as usize, RowSource::Own(0));
        let mut add = |col: usize, source: RowSource| {
            let free_row = &mut self.free_rows[placement.position_of(col)];
            self.row_sources[*free_row as usize] = source;
            *free_row += 1;
        };
        for col in tree[index].pivots() {
            tree.matrix.rows_starting_in(col..col + 1).for_each(|row| add(col, RowSource::Own(row as u32)));
        }
        for (number, child) in (0..).zip(tree.children(index)) {
            for (row, &col) in (0..).zip(&tree.block_columns(child)[..tree[child].block_rows()]) {
                add(col as usize, RowSource::Block { child: number, row });
            }
        }
    }

    fn fill(&self, sources: &Sources<'_>, placement: &Placement, first_rhs: usize, tile: RowTile<'_>) {
        tile.strips.fill(Strip::zeroed());
        let (rows, unstored) = (&sources.tree.matrix.rows, offset_of_column(tile.first_strip * STRIP_COLS));
        let values: &mut [f64] = bytemuck::cast_slice_mut(tile.strips);
        for (row, &source) in self.row_sources[tile.first_row..].iter().take(TILE).enumerate() {
            let mut set = |offset: usize, value: f64| values[offset + row * STRIP_COLS - unstored] = value;
            match source {
                RowSource::Own(own) => {
                    for (col, entry) in rows.entries(own as usize) {
                        let factor = sources.scaling.map_or(1.0, |scaling| scaling.factors[col]);
                        set(offset_of_column(placement.position_of(col)), entry * factor);
                    }
                    for (col, (rhs, factor)) in (first_rhs..).zip(sources.rhs) {
                        set(offset_of_column(col), rhs[rows.numbers[own as usize] as usize] * factor);
                    }
                }
                RowSource::Block { child, row } => {
                    let (block, row) = (&self.blocks[child as usize], row as usize);
                    let offsets = &self.offsets[block.offsets.clone()];
                    for (&offset, &entry) in offsets[row..].iter().zip(&block.values[row_start(offsets.len(), row)..]) {
                        set(offset as usize, entry);
                    }
                }
            }
        }
    }
}
