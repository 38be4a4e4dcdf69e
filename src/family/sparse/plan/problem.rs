//! A layer as PopLibs' planner for dynamic sparsity sees it, and the plans that exist for it.

use crate::family::sparse::estimate::{Dimensions, Layer};
use crate::ipu::ElementType::{self, Float, Half};
use crate::plan::splits::tight_splits;
use crate::plan::{Options, matrix_units};

/// Larger layers fit no chip. Within these limits the planner's arithmetic cannot overflow.
const MOST_ELEMS: u64 = 1 << 30;
const MOST_BLOCKS: u64 = u32::MAX as u64;
const LARGEST_OFFSET: u64 = u16::MAX as u64;
/// The batch that fills a matrix unit, and the one that fills a vector.
const UNIT_BYTES: u64 = 32;
const VECTOR_BYTES: u64 = 8;

#[derive(Debug, Clone, Copy)]
pub struct Problem {
    pub element: ElementType,
    pub partials: ElementType,
    pub matrix_units: u64,
    pub is_training: bool,
    /// The side of the blocks that the kernels take: 1, 4, 8 or 16.
    pub block: u64,
    pub groups: u64,
    /// Blocks along the output and the input channels.
    pub rows: u64,
    pub cols: u64,
    pub batch: u64,
    pub ratio: f64,
    pub tiles: u64,
}

/// What the weight gradient passes from tile to tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rotation {
    Inputs,
    Buckets,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Variant {
    pub batch_grain: u64,
    /// `None` for inference.
    pub rotation: Option<Rotation>,
}

/// A figure for each side. Of splits that cost the same, the least in this order is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides {
    pub batch: u64,
    pub cols: u64,
    pub rows: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub variant: Variant,
    pub split: Sides,
    /// A tile's blocks along the channels, and its grains of the batch.
    pub share: Sides,
    pub tiles: u64,
}

impl Problem {
    /// The error says why the layer has no plan.
    pub fn new(
        layer: &Layer,
        element: ElementType,
        is_training: bool,
        options: &Options,
    ) -> Result<Self, &'static str> {
        let Dimensions { groups, out_channels, in_channels, batch, block: (side, other_side) } = layer.dimensions;
        let block = [16, 8, 4, 1]
            .into_iter()
            .find(|&block| {
                side == other_side
                    && side.is_multiple_of(block)
                    && (block < 16 || element == Half)
                    && (block > 1 || side == 1)
            })
            .ok_or("PopLibs has kernels only for 1x1 blocks, and for square ones whose side is a multiple of 4")?;
        let (rows, cols) = (out_channels / block, in_channels / block);
        if 1.0 - layer.ratio == 1.0 {
            return Err("PopLibs cannot plan a layer with no non-zeros, or next to none");
        }
        let largest = layer.nonzeros.max(out_channels.max(in_channels).saturating_mul(batch));
        if largest > MOST_ELEMS || (block > 1 && rows * cols > MOST_BLOCKS) {
            return Err("the layer is too large for any chip, or for PopLibs' 32-bit arithmetic");
        }
        let partials = if element == Half && block > 1 { options.partials } else { Float };
        let matrix_units = matrix_units(&options.target, element, partials);
        Ok(Self {
            element,
            partials,
            matrix_units,
            is_training,
            block,
            groups,
            rows,
            cols,
            batch,
            ratio: layer.ratio,
            tiles: options.tiles,
        })
    }

    pub fn has_blocks(&self) -> bool {
        self.block > 1
    }

    /// In the order in which PopLibs tries them.
    pub fn variants(&self) -> Vec<Variant> {
        let for_matrix_unit = Some(UNIT_BYTES / self.element.bytes())
            .filter(|&grain| self.has_blocks() && self.batch.is_multiple_of(grain));
        let grains = [if self.has_blocks() { 1 } else { VECTOR_BYTES / self.element.bytes() }]
            .into_iter()
            .chain(for_matrix_unit);
        let rotations = if self.is_training { &[Some(Rotation::Inputs), Some(Rotation::Buckets)][..] } else { &[None] };
        grains
            .flat_map(|batch_grain| rotations.iter().map(move |&rotation| Variant { batch_grain, rotation }))
            .collect()
    }

    pub fn batch_grains(&self, variant: Variant) -> u64 {
        self.batch.div_ceil(variant.batch_grain)
    }

    /// The error is the rule that the split breaks.
    pub fn plan(&self, variant: Variant, split: Sides) -> Result<Plan, &'static str> {
        let tiles = [split.rows, split.cols, split.batch].into_iter().fold(self.groups, u64::saturating_mul);
        if tiles > self.tiles {
            return Err("it needs more tiles than there are, since each group has tiles of its own");
        }
        let grains = self.batch_grains(variant);
        let share = Sides {
            rows: self.rows.div_ceil(split.rows),
            cols: self.cols.div_ceil(split.cols),
            batch: grains / split.batch,
        };
        if (split.rows - 1) * share.rows >= self.rows || (split.cols - 1) * share.cols >= self.cols {
            Err("it leaves a part of the channels empty")
        } else if share.batch * split.batch != grains {
            Err("its parts of the batch must divide the batch, counted in grains")
        } else if !self.has_blocks()
            && (share.rows - 1).max(VECTOR_BYTES * (share.cols - 1) * share.batch) > LARGEST_OFFSET
        {
            Err("a tile's part is too large for the 16-bit offsets of element sparsity")
        } else {
            Ok(Plan { variant, split, share, tiles })
        }
    }

    /// Shows `each` every plan of a variant, those with the most parts of the channels first.
    pub fn each_plan(&self, variant: Variant, mut each: impl FnMut(Plan)) {
        let (most, grains) = (self.tiles / self.groups, self.batch_grains(variant));
        let [row_splits, col_splits] = [self.rows, self.cols]
            .map(|blocks| tight_splits(blocks).take_while(|&parts| parts <= most).collect::<Vec<_>>());
        let up_to = |splits: &[u64], most: u64| splits.partition_point(|&parts| parts <= most);
        for batch in (1..=most.min(grains)).filter(|&parts| grains.is_multiple_of(parts)) {
            for &cols in col_splits[..up_to(&col_splits, most / batch)].iter().rev() {
                let rows = row_splits[..up_to(&row_splits, most / batch / cols)].iter().rev();
                rows.filter_map(|&rows| self.plan(variant, Sides { batch, cols, rows }).ok()).for_each(&mut each);
            }
        }
    }

    /// Where the non-zeros of `rows` x `cols` blocks are expected to lie, if they are spread evenly.
    pub fn spread(&self, rows: u64, cols: u64) -> Spread {
        // The library's own `pow` gives the same last bit on every platform.
        let used_rows = (rows as f64 * (1.0 - libm::pow(1.0 - self.ratio, cols as f64))).ceil() as u64;
        Spread { rows: used_rows, per_row: self.nonzero_blocks(rows * cols).div_ceil(used_rows) }
    }

    pub fn nonzero_blocks(&self, blocks: u64) -> u64 {
        (blocks as f64 * self.ratio).ceil() as u64
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Spread {
    /// Those that hold a non-zero.
    pub rows: u64,
    pub per_row: u64,
}
