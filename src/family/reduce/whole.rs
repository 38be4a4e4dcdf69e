//! A whole reduction over many tiles: each tile's own part, and then the exchanges that combine their partial results.

use super::plan::{Extent, Over, Plan};
use super::vertex::{Job, Reduction, Variant};
use crate::cost::call::Call;
use crate::cost::{Caveat, Checked, Cost, Model, Overflow};
use crate::ipu::{Division, ElementType, Target};

/// With more partials than this for an output, PopLibs adds a middle stage.
const MOST_PARTIALS_FOR_ONE_STAGE: u64 = 64;
const LEAST_MIDDLE_ELEMS: u64 = 64;
const LEAST_FINAL_VECTORS: u64 = 4;
/// The columns at a ragged edge, which no fast vertex takes.
const EDGE_OUTPUTS: u64 = 3;
/// A tile with this many rows has one that it shares with no other.
const LEAST_ROWS_TO_FINISH_ONE: u64 = 3;
const MIDDLE: &str = "middle";
const FINAL: &str = "final";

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

/// Partial results that lie on several tiles.
#[derive(Debug, Clone, Copy)]
pub struct Partials {
    /// Their depth is across tiles.
    pub blocks: Blocks,
    /// The tiles that have any.
    pub holders: u64,
    /// The most adjacent outputs of a block that one tile has partials of.
    pub longest_run: u64,
    /// Whether rows that one tile has finished lie between rows that two have shared.
    pub has_finished_rows: bool,
}

/// The steps of a call, as they are added.
pub struct Reducer<'a> {
    pub target: &'a Target,
    /// Those that the call may use.
    pub tiles: u64,
    pub model: Model,
    pub call: &'a mut Call,
}

fn direction(width: u64) -> Over {
    if width == 1 { Over::Cols } else { Over::Rows }
}

impl Reducer<'_> {
    /// One tile's reduction, as a step.
    pub fn on_tile(&mut self, name: &'static str, reduction: Reduction, extent: Extent) -> Result<(), Overflow> {
        self.on_slowest_tile(name, reduction, extent, None)
    }

    /// With an `edge_depth`, some tile has a ragged edge of that depth, which may be slower than the typical tile.
    fn on_slowest_tile(
        &mut self,
        name: &'static str,
        reduction: Reduction,
        extent: Extent,
        edge_depth: Option<u64>,
    ) -> Result<(), Overflow> {
        let plan = Plan::new(reduction, extent, self.target);
        let mut cycles = plan.cycles(self.target, self.model)?;
        if let Some(depth) = edge_depth {
            let edge = Job { reduction, variant: Variant::Default, outputs: EDGE_OUTPUTS, depth, pieces: depth };
            cycles = cycles.max(Plan::of_one_vertex(edge).cycles(self.target, self.model)?);
        }
        self.call.compute_in_stages(name, cycles, plan.stage_count());
        for caveat in plan.caveats(self.target, self.model) {
            self.call.caveats.extend((!self.call.caveats.contains(&caveat)).then_some(caveat));
        }
        Ok(())
    }

    /// Combines partial results. Returns the most outputs that a tile ends with.
    pub fn combine(&mut self, mut reduction: Reduction, partials: Partials) -> Result<u64, Overflow> {
        let Partials { blocks, mut holders, longest_run, has_finished_rows } = partials;
        let (target, tiles) = (self.target, self.tiles);
        let outputs = blocks.outputs();
        let mut depth = blocks.depth;
        let is_well_spread = |depth: u64, holders: u64| depth * depth < 4 * tiles && 4 * holders > 3 * tiles;
        let has_ragged_edge = |input| input == ElementType::Half && is_ragged_width(blocks.width, input, target);
        while depth > MOST_PARTIALS_FOR_ONE_STAGE && !is_well_spread(depth, holders) {
            let grain = target.vector_width(reduction.input) << u64::from(reduction.operation.accumulates());
            let columns = outputs.min(grain * (longest_run / grain / depth.isqrt()).max(1));
            let elems_per_tile = (depth * outputs / tiles).max(LEAST_MIDDLE_ELEMS);
            let groups = (depth * columns / elems_per_tile).min(depth / 2).max(1);
            let rows = depth.div_ceil(groups).max(2);
            self.call.exchange(MIDDLE, Checked::new(columns) * rows * reduction.input.bytes())?;
            let extent = Extent { outputs: columns, depth: rows, over: Over::Rows };
            let edge_depth = has_ragged_edge(reduction.input).then_some(rows);
            self.on_slowest_tile(MIDDLE, reduction.first_part(), extent, edge_depth)?;
            reduction = reduction.second_part();
            depth = depth.div_ceil(rows);
            holders = tiles.min(depth * outputs.div_ceil(columns));
        }
        let vector = target.vector_width(reduction.input);
        let columns = Division::new(outputs, tiles, vector, LEAST_FINAL_VECTORS * vector).largest();
        self.call.exchange(FINAL, Checked::new(columns) * depth * reduction.input.bytes())?;
        let extent = Extent { outputs: columns, depth, over: direction(blocks.width) };
        let edge_depth = has_ragged_edge(reduction.input).then_some(depth).or(has_finished_rows.then_some(1));
        self.on_slowest_tile(FINAL, reduction, extent, edge_depth)?;
        Ok(columns)
    }

    fn reduce(&mut self, reduction: Reduction, blocks: Blocks) -> Result<(), Overflow> {
        let Blocks { depth, width, .. } = blocks;
        let layout = blocks.layout(reduction.input, self.target, self.tiles);
        let share = layout.largest();
        let block_elems = depth * width;
        let local = |depth| Extent { outputs: share.div_ceil(block_elems) * width, depth, over: direction(width) };
        if layout.sizes().all(|share| share.is_multiple_of(block_elems)) {
            return self.on_tile("local", reduction, local(depth));
        }
        let local_depth = depth.min(share.div_ceil(width));
        if local_depth > 1 {
            self.on_tile("local", reduction.first_part(), local(local_depth))?;
        }
        let partials = Partials {
            blocks: Blocks { depth: depth.min(block_elems.div_ceil(share)).max(2), ..blocks },
            holders: layout.parts(),
            longest_run: width.min(share),
            has_finished_rows: width == 1 && share >= LEAST_ROWS_TO_FINISH_ONE * depth,
        };
        self.combine(if local_depth > 1 { reduction.second_part() } else { reduction }, partials).map(drop)
    }
}

fn is_ragged_width(width: u64, element: ElementType, target: &Target) -> bool {
    width > 1 && !width.is_multiple_of(target.vector_width(element))
}

pub struct WholeReduction {
    pub cost: Cost,
    pub caveats: Vec<Caveat>,
    /// Whether the real cost depends on just where the tiles' shares end.
    pub is_ragged: bool,
}

pub fn estimate(
    reduction: Reduction,
    blocks: Blocks,
    target: &Target,
    tiles: u64,
    model: Model,
) -> Result<WholeReduction, Overflow> {
    let mut call = Call::default();
    Reducer { target, tiles, model, call: &mut call }.reduce(reduction, blocks)?;
    let splits_rows_twice = blocks.width == 1 && blocks.outputs() > 1 && call.has_step(MIDDLE);
    let is_ragged =
        call.has_step(FINAL) && (is_ragged_width(blocks.width, reduction.input, target) || splits_rows_twice);
    let caveats = std::mem::take(&mut call.caveats);
    let layout = blocks.layout(reduction.input, target, tiles);
    let cost = Cost {
        steps: call.into_steps().into(),
        flops: reduction.flops(blocks.outputs(), blocks.depth).get()?,
        tile_bytes: layout.largest() * reduction.input.bytes(),
        temp_bytes: 0,
        tiles_used: layout.parts(),
    };
    Ok(WholeReduction { cost, caveats, is_ragged })
}
