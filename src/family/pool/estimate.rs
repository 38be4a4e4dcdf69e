//! Our model of a pooling layer, around PopLibs' estimate of its vertex. PopLibs' own planner needs the input's layout.

use crate::cost::{Checked, Cost, Model, Refusal, Step, call, product_within};
use crate::family::elementwise::binary::{Binary, Broadcast};
use crate::family::elementwise::tile::{self, Extent, Variant};
use crate::family::reduce::whole::{self, Blocks};
use crate::family::reduce::{Operation, Reduction};
use crate::ipu::{ElementType, Target};
use crate::named::named_enum;
use crate::param::parse::MOST_ELEMS;
use crate::plan::WORKERS;
use crate::plan::splits::tight_splits;
use crate::plan::window::Window;

const VECTOR_BYTES: u64 = 8;
/// A pool over the whole input is summed in blocks of this many channels.
const REDUCED_CHANNELS: u64 = 8;
/// With no more work than this, no figure below passes 64 bits.
const MOST_PRODUCTS: u64 = 1 << 50;

named_enum! {
    pub enum PoolKind {
        Max = "max",
        Average = "average",
    }
}

/// No window is dilated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pooling {
    pub kind: PoolKind,
    pub batch: u64,
    pub channels: u64,
    /// `None` in one dimension.
    pub rows: Option<Window>,
    pub cols: Window,
    pub is_gradient: bool,
}

/// A worker's own cycles:
///
/// ```text
/// zero the partials
/// for each row of the worker's positions, and each kernel position:
///     for each vector of channels: go along the row
/// ```
struct Loops {
    setup: u64,
    per_row: u64,
    per_kernel_position: u64,
    /// For each vector of channels, at each kernel position in each row.
    per_run: u64,
    per_position: u64,
}

const SUPERVISOR_CYCLES: u64 = 13;
const AVERAGE: Loops = Loops { setup: 47, per_row: 15, per_kernel_position: 25, per_run: 5, per_position: 3 };
const MAX: Loops = Loops { setup: 46, per_run: 4, ..AVERAGE };
const MAX_GRADIENT: Loops = Loops { setup: 56, per_position: 5, ..AVERAGE };

/// A tile's part of the field, which is the output, or for the gradient the input.
#[derive(Clone, Copy)]
struct Share {
    height: u64,
    width: u64,
    vectors: u64,
}

impl Pooling {
    pub fn windows(&self) -> impl Iterator<Item = Window> + use<> {
        self.rows.into_iter().chain([self.cols])
    }

    pub fn output_size(&self) -> Vec<u64> {
        self.windows().map(|window| window.outputs(false)).collect()
    }

    pub fn axes(&self) -> [Window; 2] {
        [self.rows.unwrap_or(Window::UNIT), self.cols]
    }

    fn elems(&self, along: impl Fn(&Window) -> u64) -> Result<u64, Refusal> {
        let [rows, cols] = self.axes().map(|window| along(&window));
        let elems = product_within(&[self.batch, self.channels, rows, cols], MOST_ELEMS).filter(|&elems| elems > 0);
        elems.ok_or(Refusal::OutOfRange("a pool's input and output each hold 1 to 2^40 elements"))
    }

    fn is_global(&self) -> bool {
        self.windows().all(|window| window.kernel == window.size && window.padding_before + window.padding_after == 0)
    }

    pub fn estimate(&self, element: ElementType, target: &Target, tiles: u64, model: Model) -> Result<Cost, Refusal> {
        let inputs = self.elems(|window| window.size)?;
        if self.is_global() {
            return Ok(Cost { flops: inputs, ..self.as_a_reduction(inputs, element, target, tiles, model)? });
        } else if !self.windows().all(|window| window.is_in_range()) {
            return Err(Refusal::OutOfRange("a pool's kernel, stride and padding are at most 65,536"));
        } else if self.windows().any(|window| window.outputs(false) == 0) {
            return Err(Refusal::NoOutput);
        }
        let outputs = self.elems(|window| window.outputs(false))?;
        let [rows, cols] = self.axes();
        product_within(&[inputs.max(outputs), rows.kernel, cols.kernel], MOST_PRODUCTS)
            .ok_or(Refusal::OutOfRange("a pool's elements times its kernel are at most 2^50"))?;
        Ok(Cost { flops: outputs * rows.kernel * cols.kernel, ..self.best_split(element, tiles)? })
    }

    /// PopLibs reduces a pool that covers its whole input.
    fn as_a_reduction(
        &self,
        inputs: u64,
        element: ElementType,
        target: &Target,
        tiles: u64,
        model: Model,
    ) -> Result<Cost, Refusal> {
        let outputs = self.batch * self.channels;
        if self.is_gradient {
            let multiply = Binary::new("multiply", element, true, Broadcast::None);
            let spread = Extent::Spread { elems: inputs, tiles };
            let mut cost =
                tile::estimate(&multiply, target, spread, Variant::Auto, model).map_err(|_| Refusal::Overflow)?.cost;
            if tiles > 1 {
                cost.steps.insert(
                    0,
                    Step::new("exchange", call::move_cycles(Checked::new(outputs.div_ceil(tiles)) * element.bytes())?),
                );
            }
            return Ok(cost);
        }
        let blocks =
            Blocks { count: outputs.div_ceil(REDUCED_CHANNELS), depth: inputs / outputs, width: REDUCED_CHANNELS };
        let operation = if self.kind == PoolKind::Max { Operation::Max } else { Operation::Add };
        match blocks.depth {
            1 => Ok(Cost::default()),
            _ => Ok(whole::estimate(Reduction::plain(operation, element), blocks, target, tiles, model)?.cost),
        }
    }

    /// The fewest cycles, then bytes, then tiles.
    fn best_split(&self, element: ElementType, tiles: u64) -> Result<Cost, Refusal> {
        let vectors = (self.batch * self.channels * element.bytes()).div_ceil(VECTOR_BYTES);
        let [height, width] =
            self.axes().map(|window| if self.is_gradient { window.size } else { window.outputs(false) });
        let mut best = None;
        for row_parts in tight_splits(height).take_while(|&parts| parts <= tiles) {
            for col_parts in tight_splits(width).take_while(|&parts| parts <= tiles / row_parts) {
                let field_parts = row_parts * col_parts;
                let share = Share {
                    height: height.div_ceil(row_parts),
                    width: width.div_ceil(col_parts),
                    vectors: vectors.div_ceil(tiles / field_parts),
                };
                let read_bytes = VECTOR_BYTES * share.vectors * self.positions_read(share);
                let exchange = if tiles > 1 { call::move_cycles(read_bytes.into())? } else { 0 };
                let compute = self.compute_cycles(share);
                let bytes = read_bytes + VECTOR_BYTES * share.vectors * share.height * share.width;
                let candidate = (exchange + compute, bytes, field_parts * vectors.div_ceil(share.vectors), exchange);
                best = Some(best.map_or(candidate, |best| candidate.min(best)));
            }
        }
        let (cycles, tile_bytes, tiles_used, exchange) = best.expect("one tile is a split");
        let steps = [Step::new("exchange", exchange), Step::new("compute", cycles - exchange)];
        Ok(Cost { steps: steps.into(), tile_bytes, tiles_used, ..Cost::default() })
    }

    fn positions_read(&self, share: Share) -> u64 {
        let read = |window: Window, made: u64| match self.is_gradient {
            false => window.size.min((made - 1) * window.stride + window.kernel),
            true => window.outputs(false).min((made + window.kernel - 1).div_ceil(window.stride)),
        };
        let [rows, cols] = self.axes();
        let positions = read(rows, share.height) * read(cols, share.width);
        // To find each maximum again, the gradient reads the forward pass's output and input too.
        if self.is_gradient && self.kind == PoolKind::Max {
            2 * positions + share.height * share.width
        } else {
            positions
        }
    }

    fn compute_cycles(&self, Share { height, width, vectors }: Share) -> u64 {
        let [rows, cols] = self.axes();
        let loops = match (self.kind, self.is_gradient) {
            (PoolKind::Average, _) => AVERAGE,
            (PoolKind::Max, false) => MAX,
            (PoolKind::Max, true) => MAX_GRADIENT,
        };
        let (kernel_rows, stride) =
            if self.is_gradient { (rows.kernel.div_ceil(rows.stride), cols.stride) } else { (rows.kernel, 1) };
        let kernel_positions = kernel_rows * cols.kernel;
        let area = height * width;
        let of_worker = |worker: u64| {
            let start = worker * area / WORKERS;
            let end = (worker + 1) * area / WORKERS;
            if start == end {
                return 0;
            }
            let touched_rows = end.div_ceil(width) - start / width;
            let along_rows =
                touched_rows * loops.per_run + loops.per_position * touched_rows.max((end - start).div_ceil(stride));
            loops.setup
                + vectors * area / WORKERS
                + touched_rows * (loops.per_row + loops.per_kernel_position * kernel_positions)
                + kernel_positions * vectors * along_rows
        };
        SUPERVISOR_CYCLES + WORKERS * (0..WORKERS).map(of_worker).max().unwrap_or(0)
    }
}
