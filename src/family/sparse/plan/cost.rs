//! PopLibs' estimate of one plan: each pass's stages, and the bucket that each tile holds.

use super::element_kernels::LEAST_CYCLES_PER_BUCKET;
use super::problem::{Plan, Problem, Rotation, Spread};
use crate::cost::Step;
use crate::ipu::ElementType::Half;
use crate::ipu::exchange::{broadcast_cycles, send_cycles};
use crate::plan::WORKERS;

const INDEX_WORD_BYTES: u64 = 2;
/// A bucket has 30% spare room.
const ROOM_TENTHS: u64 = 13;
const INDEX_WORDS_PER_ROW: u64 = 2;
const INDEX_ALIGNMENT: u64 = 4;
const OVERFLOW_HEADER_WORDS: u64 = 3;

pub const PASS_NAMES: [&str; 3] = ["forward", "input_gradient", "weight_gradient"];

/// The cycles of the forward pass or of the input's gradient.
#[derive(Debug, Clone, Copy)]
struct ProductCycles {
    transpose: u64,
    exchange: u64,
    compute: u64,
    reduce_exchange: u64,
    reduce: u64,
}

macro_rules! steps_of {
    ($pass:literal, $cycles:expr) => {
        [
            Step::new(concat!($pass, "/transpose"), $cycles.transpose),
            Step::new(concat!($pass, "/exchange"), $cycles.exchange),
            Step::new(concat!($pass, "/compute"), $cycles.compute),
            Step::new(concat!($pass, "/reduce_exchange"), $cycles.reduce_exchange),
            Step::new(concat!($pass, "/reduce"), $cycles.reduce),
        ]
    };
}

#[derive(Debug, Clone, Copy)]
pub struct PassCost {
    steps: [Step; 5],
    pub temp_bytes: u64,
}

impl PassCost {
    const NOT_MADE: Self = Self { steps: [Step::new("", 0); 5], temp_bytes: 0 };

    pub fn cycles(&self) -> u64 {
        self.steps.iter().map(|step| step.cycles).sum()
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Bucket {
    blocks: u64,
    values: u64,
    pub index_words: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct PlanCost {
    /// Those that inference does not make are empty.
    pub passes: [PassCost; 3],
    pub bucket: Bucket,
    pub cycles: u64,
    pub temp_bytes: u64,
}

impl PlanCost {
    pub fn steps(&self, passes: usize) -> Vec<Step> {
        self.passes[..passes].iter().flat_map(|pass| pass.steps).collect()
    }
}

/// What tells the forward pass from the input gradient, in which the channels swap their roles.
struct Flow {
    received_bytes: u64,
    /// The neighbouring tiles that receive the same input.
    sharers: u64,
    partials: u64,
    /// The tiles whose partials are summed.
    depth: u64,
}

impl Plan {
    /// Pairs of tiles that receive the same data get twice the rate.
    fn broadcast(&self, bytes: u64, sharers: u64) -> u64 {
        broadcast_cycles(bytes, sharers.is_multiple_of(2) || sharers == self.tiles)
    }
}

/// Tiles along one side are neighbours only if the sides between them are not split.
fn neighbours(parts: u64, between: u64) -> u64 {
    if between == 1 { parts } else { 1 }
}

impl Problem {
    /// The elements of a dense operand that a tile has, for this many blocks of channels.
    fn dense_elems(&self, plan: &Plan, blocks: u64) -> u64 {
        blocks * self.block * plan.share.batch * plan.variant.batch_grain
    }

    /// An operand needs no exchange if a tile's part is no more than its even share.
    fn moved_bytes(&self, plan: &Plan, all_blocks: u64, blocks: u64) -> u64 {
        let even_share = (self.groups * all_blocks * plan.share.batch * plan.split.batch).div_ceil(plan.tiles);
        if blocks * plan.share.batch > even_share { self.dense_elems(plan, blocks) * self.element.bytes() } else { 0 }
    }

    /// Of the forward pass and the input gradient.
    fn flows(&self, plan: &Plan) -> [Flow; 2] {
        let Plan { split, share, .. } = *plan;
        let flow = |all_blocks, blocks, sharers, made_blocks, depth| Flow {
            received_bytes: self.moved_bytes(plan, all_blocks, blocks),
            sharers,
            partials: self.dense_elems(plan, made_blocks),
            depth,
        };
        [
            flow(self.cols, share.cols, split.rows, share.rows, split.cols),
            flow(self.rows, share.rows, neighbours(split.cols, split.rows * split.batch), share.cols, split.rows),
        ]
    }

    /// No more than the plan's cycles and temporary bytes, and far quicker to work out.
    pub fn least_cost(&self, plan: &Plan) -> (u64, u64) {
        let (mut cycles, mut bytes) = (0, 0);
        for flow in &self.flows(plan)[..if self.is_training { 2 } else { 1 }] {
            let summed_bytes = if flow.depth > 1 { flow.partials * self.partials.bytes() } else { 0 };
            cycles += plan.broadcast(flow.received_bytes, flow.sharers)
                + flow.partials
                + send_cycles(summed_bytes)
                + LEAST_CYCLES_PER_BUCKET * plan.split.batch;
            bytes = bytes.max(flow.received_bytes).max(summed_bytes);
        }
        (cycles, bytes)
    }

    fn bucket(&self, plan: &Plan, spread: Spread) -> Bucket {
        let even_share = (self.groups * self.nonzero_blocks(self.rows * self.cols)).div_ceil(plan.tiles);
        let pairing = if self.element == Half && !self.has_blocks() { 2 } else { 1 };
        let blocks = ((ROOM_TENTHS * even_share + 5) / 10).next_multiple_of(pairing);
        let (header_words, for_training) = if self.has_blocks() { (14, 48) } else { (78, 60) };
        let listed_words = (ROOM_TENTHS * spread.rows * (spread.per_row + INDEX_WORDS_PER_ROW)).div_ceil(10);
        let index_words = (header_words + for_training * u64::from(self.is_training) + listed_words)
            .next_multiple_of(INDEX_ALIGNMENT);
        Bucket { blocks, values: blocks * self.block * self.block, index_words }
    }

    /// In training, the gradient's partials must be whole vectors.
    pub fn stored_values(&self, bucket: Bucket) -> u64 {
        bucket.values.next_multiple_of(if self.is_training { self.partials.lanes() } else { 1 })
    }

    pub fn bucket_bytes(&self, bucket: Bucket) -> u64 {
        self.stored_values(bucket) * self.element.bytes() + bucket.index_words * INDEX_WORD_BYTES
    }

    /// Every tile's bucket, and the record of those that overflow.
    pub fn stored_bytes(&self, plan: &Plan, bucket: Bucket) -> u64 {
        plan.tiles * self.bucket_bytes(bucket)
            + INDEX_WORD_BYTES * (OVERFLOW_HEADER_WORDS + plan.split.rows.div_ceil(2))
    }

    pub fn cost(&self, plan: &Plan) -> PlanCost {
        let spread = self.spread(plan.share.rows, plan.share.cols);
        let (bucket, [forward, backward]) = (self.bucket(plan, spread), self.flows(plan));
        let (cycles, temp_bytes) = self.multiply(plan, bucket, &forward, false, self.forward_kernel(plan, spread));
        let mut passes =
            [PassCost { steps: steps_of!("forward", cycles), temp_bytes }, PassCost::NOT_MADE, PassCost::NOT_MADE];
        if self.is_training {
            let (cycles, temp_bytes) =
                self.multiply(plan, bucket, &backward, self.has_blocks(), self.input_gradient_kernel(plan));
            passes[1] = PassCost { steps: steps_of!("input_gradient", cycles), temp_bytes };
            passes[2] = self.weight_gradient(plan, bucket, backward.received_bytes, forward.received_bytes);
        }
        let temp_bytes = passes.iter().map(|pass| pass.temp_bytes).max().unwrap_or(0);
        PlanCost { passes, bucket, cycles: passes.iter().map(PassCost::cycles).sum(), temp_bytes }
    }

    /// The sparse weights times a dense operand. It comes with its temporary bytes.
    fn multiply(
        &self,
        plan: &Plan,
        bucket: Bucket,
        flow: &Flow,
        transposes: bool,
        kernel: u64,
    ) -> (ProductCycles, u64) {
        let (turns, converts, sums) = (plan.split.batch, self.partials != self.element, flow.depth > 1);
        let (value_bytes, partial_bytes) =
            (bucket.values * self.element.bytes(), flow.partials * self.partials.bytes());
        let bucket_bytes = value_bytes + bucket.index_words * INDEX_WORD_BYTES;
        let (transpose, transposed_bytes) =
            if transposes { (self.transpose_blocks(bucket.blocks), value_bytes) } else { (0, 0) };
        let buckets =
            if turns > 1 { plan.broadcast(turns * bucket_bytes, neighbours(turns, plan.split.rows)) } else { 0 };
        // PopLibs asks here whether the batch is split, where the depth was meant.
        let kept_bytes = if converts || turns > 1 { partial_bytes } else { 0 };
        let (summed_bytes, outputs) = (if sums { partial_bytes } else { 0 }, flow.partials.div_ceil(flow.depth));
        let cycles = ProductCycles {
            transpose,
            exchange: plan.broadcast(flow.received_bytes, flow.sharers) + buckets,
            compute: flow.partials.next_multiple_of(WORKERS) + kernel,
            reduce_exchange: send_cycles(summed_bytes),
            reduce: if sums { self.reduce(outputs, flow.depth) } else { self.cast(outputs) },
        };
        // There is always room for two buckets, to pass on those that overflow.
        let computing = flow.received_bytes + (turns - 1).max(2) * bucket_bytes + transposed_bytes;
        let reducing = summed_bytes + if sums || converts { outputs * self.element.bytes() } else { 0 };
        (cycles, kept_bytes + computing.max(reducing))
    }

    /// `gradient_bytes` and `input_bytes` are what a tile receives of the two dense operands.
    fn weight_gradient(&self, plan: &Plan, bucket: Bucket, gradient_bytes: u64, input_bytes: u64) -> PassCost {
        let Plan { split, share, .. } = *plan;
        let (turns, received_bytes, index_bytes) =
            (split.batch, gradient_bytes + input_bytes, bucket.index_words * INDEX_WORD_BYTES);
        let operands = [share.rows, share.cols];
        let operand_bytes = operands.map(|blocks| self.dense_elems(plan, blocks) * self.element.bytes());
        let (transpose, held_bytes, transposing_bytes) = if self.uses_matrix_unit_for_weights(plan) {
            let both: u64 = operand_bytes.iter().sum();
            (operands.iter().map(|&blocks| self.transpose_operand(plan, blocks)).sum(), both, both)
        } else {
            (0, received_bytes, 0)
        };
        // PopLibs counts the index data here, where the partials were meant.
        let (kept_bytes, cast_bytes) =
            if self.partials == self.element { (0, 0) } else { (index_bytes, bucket.values * self.element.bytes()) };
        let (gradient_sharers, input_sharers, turn, computing_bytes) =
            if plan.variant.rotation == Some(Rotation::Inputs) {
                let turn = operand_bytes.iter().map(|&bytes| plan.broadcast(bytes, turns)).sum();
                (
                    neighbours(split.cols, turns),
                    neighbours(split.rows, split.cols * turns),
                    turn,
                    kept_bytes + 2 * held_bytes,
                )
            } else {
                let bucket_bytes = bucket.values * self.partials.bytes() + index_bytes;
                (
                    neighbours(split.cols, split.rows * turns),
                    split.rows,
                    send_cycles(bucket_bytes),
                    held_bytes + 2 * bucket_bytes,
                )
            };
        let exchange = plan.broadcast(gradient_bytes, gradient_sharers) + plan.broadcast(input_bytes, input_sharers);
        let compute = bucket.values.next_multiple_of(WORKERS) + turns * self.weight_gradient_kernel(plan);
        PassCost {
            steps: [
                Step::new("weight_gradient/exchange", exchange),
                Step::new("weight_gradient/transpose", transpose),
                Step::new("weight_gradient/rotate", if turns > 1 { turns * turn } else { 0 }),
                Step::new("weight_gradient/compute", compute),
                Step::new("weight_gradient/reduce", self.cast(bucket.values)),
            ],
            temp_bytes: (received_bytes + transposing_bytes).max(computing_bytes).max(kept_bytes + cast_bytes),
        }
    }
}
