//! A whole reduction over many tiles: each tile's own part, and then the exchanges that combine their partial results.

use super::plan::{Extent, Over, Plan};
use super::vertex::Reduction;
use crate::estimate::call::Call;
use crate::estimate::{Checked, Overflow};
use crate::ipu::{Division, ElementType, Target};

/// With more partials than this for an output, PopLibs adds a middle stage.
const MOST_PARTIALS_FOR_ONE_STAGE: u64 = 64;
const LEAST_MIDDLE_ELEMS: u64 = 64;
const LEAST_FINAL_VECTORS: u64 = 4;

/// Blocks of `depth` x `width` elements, each of which gives `width` outputs.
#[derive(Debug, Clone, Copy)]
pub struct Blocks {
    pub count: u64,
    pub depth: u64,
    pub width: u64,
}

impl Blocks {
    pub fn outputs(self) -> u64 {
        self.count * self.width
    }

    pub fn elems(self) -> u64 {
        self.outputs() * self.depth
    }

    pub fn layout(self, element: ElementType, target: &Target, tiles: u64) -> Division {
        Division::over_tiles(self.elems(), element, tiles, target.vector_width(element))
    }
}

/// The steps of a call, as they are added.
pub struct Reducer<'a> {
    pub target: &'a Target,
    /// Those that the call may use.
    pub tiles: u64,
    pub call: &'a mut Call,
}

fn direction(width: u64) -> Over {
    if width == 1 { Over::Cols } else { Over::Rows }
}

impl Reducer<'_> {
    /// One tile's reduction, as a step.
    pub fn on_tile(&mut self, name: &'static str, reduction: Reduction, extent: Extent) -> Result<(), Overflow> {
        let plan = Plan::new(reduction, extent, self.target);
        let cycles = plan.cycles(self.target, false)?;
        self.call.compute(name, cycles);
        self.call.uncharged_cycles += plan.cycles(self.target, true)? - cycles;
        self.call.is_guessed |= plan.is_guessed();
        Ok(())
    }

    fn exchanged(&mut self, name: &'static str, reduction: Reduction, extent: Extent) -> Result<(), Overflow> {
        self.call.exchange(name, Checked::new(extent.outputs) * extent.depth * reduction.input.bytes())?;
        self.on_tile(name, reduction, extent)
    }

    /// Combines `partials`, whose depth lies across `holders` tiles. Returns the most outputs that a tile ends with.
    pub fn combine(&mut self, mut reduction: Reduction, partials: Blocks, mut holders: u64) -> Result<u64, Overflow> {
        let (outputs, mut depth, tiles) = (partials.outputs(), partials.depth, self.tiles);
        let is_well_spread = |depth: u64, holders: u64| depth * depth < 4 * tiles && 4 * holders > 3 * tiles;
        while depth > MOST_PARTIALS_FOR_ONE_STAGE && !is_well_spread(depth, holders) {
            let grain = self.target.vector_width(reduction.input) << u64::from(reduction.operation.accumulates());
            let columns = outputs.min(grain * (partials.width / grain / depth.isqrt()).max(1));
            let elems_per_tile = (depth * outputs / tiles).max(LEAST_MIDDLE_ELEMS);
            let groups = (depth * columns / elems_per_tile).min(depth / 2).max(1);
            let rows = depth.div_ceil(groups).max(2);
            self.exchanged(
                "middle",
                reduction.first_part(),
                Extent { outputs: columns, depth: rows, over: Over::Rows },
            )?;
            reduction = reduction.second_part();
            depth = depth.div_ceil(rows);
            holders = tiles.min(depth * outputs.div_ceil(columns));
        }
        let vector = self.target.vector_width(reduction.input);
        let columns = Division::new(outputs, tiles, vector, LEAST_FINAL_VECTORS * vector).largest();
        self.exchanged("final", reduction, Extent { outputs: columns, depth, over: direction(partials.width) })?;
        Ok(columns)
    }

    pub fn reduce(&mut self, reduction: Reduction, blocks: Blocks) -> Result<(), Overflow> {
        let Blocks { depth, width, .. } = blocks;
        let layout = blocks.layout(reduction.input, self.target, self.tiles);
        let (share, block_elems) = (layout.largest(), depth * width);
        let local = |depth| Extent { outputs: share.div_ceil(block_elems) * width, depth, over: direction(width) };
        if layout.sizes().all(|share| share.is_multiple_of(block_elems)) {
            return self.on_tile("local", reduction, local(depth));
        }
        let local_depth = depth.min(share.div_ceil(width));
        if local_depth > 1 {
            self.on_tile("local", reduction.first_part(), local(local_depth))?;
        }
        let partials = Blocks { depth: depth.min(block_elems.div_ceil(share)).max(2), ..blocks };
        self.combine(if local_depth > 1 { reduction.second_part() } else { reduction }, partials, layout.parts())
            .map(drop)
    }
}
