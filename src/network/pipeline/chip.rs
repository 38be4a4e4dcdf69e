//! The memory and the cycles of a chip, as blocks are put on it one by one.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::priced::{Peak, Workload};
use crate::network::execution::{Execution, Residence};
use crate::network::lowered::{Footprint, Place, WeightSums};
use crate::report::Fit;

/// These are on each tile. The vertices' code is from popliner's profiles of BERT, and the stack from Poplar's guide.
const INFERENCE_CODE_BYTES: u64 = 6_700;
const TRAINING_CODE_BYTES: u64 = 16_600;
const STACK_BYTES: u64 = 3_200;
/// Each use has vertex state, exchange code and control code.
const BYTES_PER_USE: u64 = 150;
/// The margin is for the fullest tile's excess over the mean, and for gaps and exchange buffers.
const MARGIN_PERCENT: u64 = 15;

/// Bytes on a tile.
#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Memory {
    pub code: u64,
    pub weights: u64,
    pub gradients: u64,
    /// The optimizer's state, if that is on the chip.
    pub optimizer: u64,
    /// What the micro-batches in flight keep for their backward pass.
    pub stash: u64,
    /// Keys and values, when generating.
    pub cache: u64,
    /// The tensors that are live at the fullest operation.
    pub activations: u64,
    /// The fullest operation's own working space.
    pub temporary: u64,
}

impl Memory {
    pub fn parts(&self) -> [(&'static str, u64); 8] {
        [
            ("code", self.code),
            ("weights", self.weights),
            ("gradients", self.gradients),
            ("optimizer", self.optimizer),
            ("stash", self.stash),
            ("cache", self.cache),
            ("activations", self.activations),
            ("temporary", self.temporary),
        ]
    }

    pub fn total(&self) -> u64 {
        self.parts().iter().fold(0, |total, part| total.saturating_add(part.1))
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Chip {
    pub layers: u64,
    /// The first operation of its first layer.
    pub starts_at: Option<String>,
    pub parameters: u64,
    /// The cycles of all its stages, for one micro-batch.
    pub cycles: u64,
    /// The cycles of its blocks for each token after the first, when generating.
    pub token_cycles: Option<u64>,
    /// The sum of `memory`.
    pub tile_bytes: u64,
    /// What a tile needs to spare for the verdict `fits`.
    pub margin: u64,
    /// The fullest operation.
    pub peak_at: Option<String>,
    pub memory: Memory,
    #[serde(skip)]
    pub stage_cycles: StageCycles,
    #[serde(skip)]
    pub weights: WeightSums,
}

impl Chip {
    pub fn verdict(&self, tile_memory: u64) -> Fit {
        match tile_memory.checked_sub(self.tile_bytes) {
            None => Fit::DoesNotFit,
            Some(spare) if spare < self.margin => Fit::Tight,
            Some(_) => Fit::Fits,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct StageCycles {
    pub forward: u64,
    pub backward: u64,
    /// The tail runs forward and backward in one stage.
    pub tail: u64,
}

impl StageCycles {
    pub fn total(&self) -> u64 {
        self.forward + self.backward + self.tail
    }
}

/// A set of small numbers that can be emptied at once.
struct Seen {
    marks: Vec<u64>,
    mark: u64,
}

impl Seen {
    fn new(numbers: usize) -> Self {
        Self { marks: vec![0; numbers], mark: 1 }
    }

    fn clear(&mut self) {
        self.mark += 1;
    }

    fn insert(&mut self, number: usize) -> bool {
        std::mem::replace(&mut self.marks[number], self.mark) != self.mark
    }
}

/// What has been put on a chip so far.
#[derive(Default)]
struct Sums {
    own_code_uses: u64,
    shared_code_uses: u64,
    weights: WeightSums,
    most_trained_elems: u64,
    stashed_bytes: u64,
    retained_bytes: u64,
    cache_bytes: u64,
    pass_peak: Peak,
    token_peak: Peak,
    cycles: StageCycles,
    token_cycles: u64,
}

impl Sums {
    fn add_code(&mut self, footprint: &Footprint, seen: &mut Seen) {
        let uses = if seen.insert(footprint.code) { &mut self.own_code_uses } else { &mut self.shared_code_uses };
        *uses += footprint.code_uses;
    }
}

/// It fills one chip at a time. A chip's bytes and cycles only rise as it takes more blocks, in whatever order.
pub struct Loader<'a> {
    pub workload: &'a Workload,
    pub execution: Execution,
    chip: u64,
    sums: Sums,
    pass_code: Seen,
    token_code: Seen,
    shared_weights: Seen,
}

impl<'a> Loader<'a> {
    pub fn new(workload: &'a Workload, execution: Execution) -> Self {
        Self {
            workload,
            execution,
            chip: 0,
            sums: Sums::default(),
            pass_code: Seen::new(workload.pass.blocks.len()),
            token_code: Seen::new(workload.later_token.as_ref().map_or(0, |token| token.blocks.len())),
            shared_weights: Seen::new(workload.network().weights.len()),
        }
    }

    fn empty(&mut self, chip: u64) {
        self.chip = chip;
        self.sums = Sums::default();
        self.pass_code.clear();
        self.token_code.clear();
        self.shared_weights.clear();
    }

    /// Starts a chip with these layers, and with the front and the tail if they are its own.
    pub fn load(&mut self, chip: u64, layers: Range<usize>) {
        let chips = self.execution.pipeline;
        let tail_chip = if self.workload.network().tail_returns(chips) { 0 } else { chips - 1 };
        self.empty(chip);
        if chip == 0 {
            self.add(Place::Front);
        }
        for layer in layers {
            self.add(Place::Layer(layer));
        }
        if chip == tail_chip {
            self.add(Place::Tail);
        }
    }

    /// The memory of a chip that has nothing but this block.
    pub fn memory_alone(&mut self, place: Place) -> Memory {
        self.empty(0);
        self.add(place);
        self.memory()
    }

    pub fn add(&mut self, place: Place) {
        let network = self.workload.network();
        let priced = self.workload.pass.at(network, place);
        let footprint = &network.at(place).footprint;
        let sums = &mut self.sums;
        sums.add_code(footprint, &mut self.pass_code);
        if let Some((token, priced_token)) = self.workload.token() {
            sums.add_code(&token.at(place).footprint, &mut self.token_code);
            sums.token_peak = sums.token_peak.or_later(priced_token.at(token, place).stashed_peak);
            sums.cache_bytes += token.at(place).footprint.cache.bytes();
            sums.token_cycles += priced_token.at(token, place).forward_cycles;
        }
        sums.retained_bytes += footprint.retained_bytes;
        sums.weights += footprint.own_weights;
        for id in footprint.shared_weights.iter().filter(|id| self.shared_weights.insert(id.0)) {
            sums.weights += WeightSums::of(&network.weights[id.0], network.element);
        }
        sums.most_trained_elems = sums.most_trained_elems.max(footprint.most_trained_elems);

        let is_remade = place == Place::Tail || self.execution.recompute;
        sums.pass_peak = sums.pass_peak.or_later(if is_remade { priced.remade_peak } else { priced.stashed_peak });
        if place == Place::Tail {
            sums.cycles.tail += priced.forward_cycles + priced.backward_cycles;
            return;
        }
        sums.cycles.forward += priced.forward_cycles;
        sums.cycles.backward += priced.backward_cycles + if is_remade { priced.forward_cycles } else { 0 };
        sums.stashed_bytes += if is_remade { footprint.input_bytes } else { footprint.kept_bytes };
    }

    fn share(&self, bytes: u64) -> u64 {
        if bytes == 0 { 0 } else { bytes.div_ceil(self.workload.pricer().tiles()) }
    }

    /// Streaming state is brought onto the chip for the weights of one operation at a time.
    fn update_peak(&self) -> Peak {
        let elems = if self.execution.streams_state() { self.execution.shard(self.sums.most_trained_elems) } else { 0 };
        Peak { activations: 0, temporary: self.share(self.execution.state_bytes * elems), at: None }
    }

    fn peak(&self) -> Peak {
        self.sums.pass_peak.or_later(self.sums.token_peak).or_later(self.update_peak())
    }

    pub fn peak_name(&self) -> Option<String> {
        let Sums { pass_peak, token_peak, .. } = self.sums;
        match self.workload.token() {
            _ if self.update_peak().bytes() > pass_peak.bytes().max(token_peak.bytes()) => Some("update".into()),
            Some((token, _)) if token_peak.bytes() > pass_peak.bytes() => token_peak.name_in(token),
            _ => pass_peak.name_in(self.workload.network()),
        }
    }

    pub fn memory(&self) -> Memory {
        let Self { workload, execution, sums, .. } = self;
        let peak = self.peak();
        let mut memory = Memory {
            code: STACK_BYTES + BYTES_PER_USE * sums.own_code_uses,
            weights: self.share(sums.weights.bytes),
            cache: self.share(sums.cache_bytes.saturating_mul(execution.micro_batches)),
            activations: peak.activations + self.share(sums.retained_bytes),
            temporary: peak.temporary,
            ..Memory::default()
        };
        if !execution.task.is_training {
            memory.code += INFERENCE_CODE_BYTES;
            return memory;
        }
        let micro_batches_in_flight = 2 * (workload.network().forward_stages(execution.pipeline) - self.chip) - 1;
        memory.code += TRAINING_CODE_BYTES;
        memory.gradients = self.share(execution.gradient_element().bytes() * sums.weights.trained_elems);
        memory.stash = self.share(micro_batches_in_flight.saturating_mul(sums.stashed_bytes));
        if execution.state == Residence::Chip {
            memory.optimizer = self.share(execution.state_bytes * execution.shard(sums.weights.trained_elems));
        }
        memory
    }

    /// Poplar may not share the code that equal layers have in common, so that is a part of the margin.
    pub fn margin(&self) -> u64 {
        let tile_memory = self.workload.tile_memory();
        tile_memory / 100 * MARGIN_PERCENT
            + tile_memory % 100 * MARGIN_PERCENT / 100
            + BYTES_PER_USE * self.sums.shared_code_uses
    }

    pub fn cycles(&self) -> u64 {
        self.sums.cycles.total()
    }

    pub fn describe(&mut self, chip: u64, layers: Range<usize>) -> Chip {
        self.load(chip, layers.clone());
        let first_operation = |layer| self.workload.network().at(Place::Layer(layer)).operations.first();
        let memory = self.memory();
        Chip {
            layers: layers.len() as u64,
            starts_at: layers.into_iter().next().and_then(first_operation).map(|first| first.title.name.clone()),
            parameters: self.sums.weights.parameters,
            cycles: self.cycles(),
            tile_bytes: memory.total(),
            margin: self.margin(),
            peak_at: self.peak_name(),
            memory,
            stage_cycles: self.sums.cycles,
            weights: self.sums.weights,
            token_cycles: self.workload.token().map(|_| self.sums.token_cycles),
        }
    }
}
