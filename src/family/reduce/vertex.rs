//! PopLibs' estimate for one reduce vertex, in its worker's own cycles.

use super::classes;
use super::operation::Operation::{self, Add, And, LogAdd, Max, Min, Mul, Or, SquareAdd};
use crate::cost::stage::VertexCost;
use crate::cost::{Checked, Model, Overflow};
use crate::ipu::ElementType::{self, Float, Half};
use crate::ipu::Target;
use crate::named::named_enum;

/// PopLibs' guess at a step of log-add in compiled code.
const GUESSED_LOG_ADD_CYCLES: u64 = 20;
const STRIDED_HALF_LOG_ADD_CYCLES: u64 = 13;
/// The data path for which PopLibs' assembly was written.
const COUNTED_DATA_PATH_BITS: u64 = 64;

#[derive(Debug, Clone, Copy)]
pub struct Reduction {
    pub operation: Operation,
    pub input: ElementType,
    pub output: ElementType,
    pub is_scaled: bool,
    pub updates: bool,
}

named_enum! {
    pub enum Variant {
        Continuous = "continuous",
        Default = "default",
        ScalarRegions = "scalar-regions",
        SingleInput = "single-input",
        Strided = "strided",
        StridedOuter = "strided-outer",
    }
}

impl Variant {
    pub fn has_regions(self) -> bool {
        matches!(self, Self::Default | Self::ScalarRegions)
    }
}

/// Values that the accumulators take at once.
pub fn accumulator_width(input: ElementType) -> u64 {
    match input {
        Half => 8,
        Float => 4,
        _ => 1,
    }
}

impl Reduction {
    /// With a result of the same type, neither scaled nor added to.
    pub fn plain(operation: Operation, element: ElementType) -> Self {
        Self { operation, input: element, output: element, is_scaled: false, updates: false }
    }

    pub fn new(operation: Operation, input: ElementType, output: ElementType) -> Self {
        Self { operation, input, output, is_scaled: false, updates: false }
    }

    /// The part that makes partial results.
    pub fn first_part(self) -> Self {
        Self::new(self.operation, self.input, self.operation.partial_type(self.output))
    }

    /// The part that finishes from them.
    pub fn second_part(self) -> Self {
        Self { operation: self.operation.on_partials(), input: self.operation.partial_type(self.output), ..self }
    }

    /// Of `outputs` results from `depth` values each, however the work is shared.
    pub fn flops(&self, outputs: u64, depth: u64) -> Checked {
        Checked::new(outputs) * (depth + u64::from(self.updates) - 1) * self.flops_per_step()
    }

    fn flops_per_step(&self) -> u64 {
        if self.output.is_floating() { self.operation.flops_per_step() } else { 0 }
    }

    /// Values in a step of the inner loop.
    fn step_width(&self, target: &Target) -> u64 {
        if self.operation.accumulates() { accumulator_width(self.input) } else { target.vector_width(self.input) }
    }

    /// What a strided vertex spends to store a group of outputs.
    fn finish_cycles(&self) -> u64 {
        let [plain, updating] = match (self.input, self.output, self.operation) {
            (Half, Half, Add) => [8, 10],
            (Half, Half, Min | Max) => [8, 11],
            (Half, Half, LogAdd) => [8, 23],
            (Half, _, Add) => [7, 12],
            (Half, _, LogAdd) => [8, 57],
            (Half, ..) => [1, 1],
            (Float, Half, Add) => [5, 7],
            (Float, Half, LogAdd) => [4, 15],
            (Float, Half, _) => [4, 6],
            (Float, _, Add) => [5, 8],
            (Float, _, LogAdd) => [4, 29],
            (Float, ..) => [4, 7],
            (.., Add) => [3, 3],
            _ => [2, 2],
        };
        if self.updates { updating } else { plain }
    }
}

/// One vertex's work: `outputs` results from `depth` values each, which come in `pieces`.
#[derive(Debug, Clone, Copy)]
pub struct Job {
    pub reduction: Reduction,
    pub variant: Variant,
    pub outputs: u64,
    pub depth: u64,
    pub pieces: u64,
}

impl Job {
    /// PopLibs charges a continuous vertex for one output too few.
    pub fn cost(&self, target: &Target, model: Model) -> Result<VertexCost, Overflow> {
        let Self { reduction, variant, outputs, depth, pieces } = *self;
        let (vector, step_width) = (target.vector_width(reduction.input), reduction.step_width(target));
        let update = u64::from(reduction.updates);
        let steps_for = |values: Checked| values.max(1 - update) + update - 1;
        let (setup, looped, steps) = match variant {
            Variant::Continuous => {
                let charged = outputs - u64::from(!model.corrects());
                let lanes =
                    if reduction.operation == LogAdd { 1 } else { accumulator_width(reduction.input).min(vector) };
                let per_output = 12 + Checked::new(self.step_cycles(model)) * (depth / lanes);
                (17 + update + 2 * (depth % 2), charged * per_output, charged * steps_for(depth.into()))
            }
            Variant::SingleInput => {
                let per_step = (step_width / step_width.min(vector)).max(self.step_cycles(model));
                let conversion = if reduction.output == Float { 0 } else { 5 };
                (
                    17 + conversion,
                    Checked::new(per_step) * depth / step_width + depth % step_width,
                    steps_for(depth.into()),
                )
            }
            Variant::Strided | Variant::StridedOuter => {
                let per_piece = 3 + Checked::new(self.step_cycles(model)) * (depth / pieces).saturating_sub(1);
                let per_group = 3 + reduction.finish_cycles() + pieces * per_piece;
                let steps = steps_for(Checked::new(outputs) * depth / pieces) * outputs * pieces;
                (16, outputs.div_ceil(step_width.min(vector)) * per_group, steps)
            }
            Variant::Default | Variant::ScalarRegions => {
                let (regions, width) = if variant == Variant::Default { (1, outputs) } else { (outputs, 1) };
                if self.is_compiled_loop() {
                    let per_value = 25
                        + 11 * u64::from(reduction.operation == LogAdd)
                        + u64::from(reduction.input != reduction.output);
                    let values = Checked::new(depth) * width;
                    let per_region = 8 + 22 * Checked::new(pieces) + values * per_value;
                    (31, regions * per_region, regions * (values - pieces * (1 - update)))
                } else {
                    (33, regions * self.region_cycles(target, width, model), steps_for(pieces.into()) * outputs)
                }
            }
        };
        VertexCost::new(classes::name(&reduction, variant), setup, looped, steps * reduction.flops_per_step())
    }

    fn step_cycles(&self, model: Model) -> u64 {
        match (self.reduction.operation, self.variant) {
            (LogAdd, Variant::Strided) => self.reduction.input.half_or(STRIDED_HALF_LOG_ADD_CYCLES, 23),
            _ if self.runs_the_strided_log_add() && model.corrects() => STRIDED_HALF_LOG_ADD_CYCLES,
            (LogAdd, _) => GUESSED_LOG_ADD_CYCLES,
            _ => 1,
        }
    }

    /// Whether it is a strided-outer vertex that shares the assembly of the strided log-add.
    pub fn runs_the_strided_log_add(&self) -> bool {
        (self.variant, self.reduction.operation, self.reduction.input) == (Variant::StridedOuter, LogAdd, Half)
    }

    /// Whether it is a regions vertex whose loops over the values were counted from its assembly.
    pub fn has_counted_regions(&self, target: &Target) -> bool {
        let Reduction { operation, input, output, updates, .. } = self.reduction;
        let has_assembly = match operation {
            Add | SquareAdd => true,
            Mul | Min | Max => output == input && !updates,
            LogAdd | And | Or => false,
        };
        let has_long_pieces = self.pieces < self.depth;
        self.variant.has_regions()
            && input.is_floating()
            && has_assembly
            && has_long_pieces
            && target.data_path_width == COUNTED_DATA_PATH_BITS
    }

    /// Whether it is a regions vertex that has no assembly.
    fn is_compiled_loop(&self) -> bool {
        self.variant.has_regions() && matches!(self.reduction.operation, And | Or | LogAdd)
    }

    /// Whether PopLibs' figure for it rests on a placeholder.
    pub fn is_guessed(&self, model: Model) -> bool {
        let is_charged = self.variant != Variant::Continuous || self.outputs > 1 || model.corrects();
        self.is_compiled_loop() || (self.step_cycles(model) == GUESSED_LOG_ADD_CYCLES && is_charged)
    }

    /// The size that the vertex keeps in 16 bits.
    pub fn short_field(&self) -> u64 {
        if self.variant.has_regions() { self.pieces } else { self.depth }
    }

    /// A region is done in passes of a whole step's width, and then of each power of two that is left.
    fn region_cycles(&self, target: &Target, width: u64, model: Model) -> Checked {
        let is_counted = model.corrects() && self.has_counted_regions(target);
        let Self { reduction, depth, pieces, .. } = *self;
        let (step_width, accumulates) = (reduction.step_width(target), u64::from(reduction.operation.accumulates()));
        let pass = |lanes: u64| {
            let store = (2 + u64::from(reduction.updates)) * lanes.min(target.vector_width(reduction.output));
            let per_value = if is_counted {
                counted_slots_per_value(reduction.input, lanes, width)
            } else {
                5 + lanes / lanes.min(target.vector_width(reduction.input))
            };
            2 + 3 * accumulates + store + 10 * Checked::new(pieces) + Checked::new(depth) * per_value
        };
        let accumulating = 2 * accumulates * Checked::new(depth) * !is_counted;
        let whole_pass = 2 + accumulating + pass(step_width);
        let leftovers = (0..step_width.ilog2()).map(|bit| 1 << bit).filter(|lanes| width & lanes != 0);
        24 + 2 * u64::from(step_width.ilog2())
            + (width / step_width) * whole_pass
            + leftovers.map(pass).sum::<Checked>()
    }
}

/// The slots that a regions vertex takes for each value in a pass of `lanes` outputs. Rows of halves that are not
/// aligned take longer to load.
fn counted_slots_per_value(input: ElementType, lanes: u64, region_width: u64) -> u64 {
    match (input, lanes) {
        (_, 1) => 4,
        (Half, 2) => 6,
        (Half, 4) => 7 + region_width % 2,
        (Half, _) => 9 + 3 * u64::from(!region_width.is_multiple_of(4)),
        (_, 2) => 5,
        _ => 7,
    }
}
