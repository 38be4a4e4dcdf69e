//! The memory and the cycles of a chip, as blocks are put on it one by one.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::priced::{Peak, PricedNetwork, Workload};
use super::settings::{Settings, StatePlace};
use crate::network::graph::Place;
use crate::report::Fit;

/// On each tile. The vertices' code is from popliner's profiles of BERT, and the stack from Poplar's guide.
const INFERENCE_CODE_BYTES: u64 = 6_700;
const TRAINING_CODE_BYTES: u64 = 16_600;
const STACK_BYTES: u64 = 3_200;
/// Vertex state, exchange code and control code.
const BYTES_PER_USE: u64 = 150;
/// For the fullest tile's excess over the mean, and for gaps and exchange buffers.
const MARGIN_PERCENT: u64 = 15;

/// Bytes on a tile.
#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Memory {
    pub code: u64,
    pub weights: u64,
    pub gradients: u64,
    /// Its state, if that is on the chip.
    pub optimizer: u64,
    /// What the micro-batches in flight keep for their backward pass.
    pub stash: u64,
    /// Keys and values, when generating.
    pub cache: u64,
    /// At the fullest operation.
    pub activations: u64,
    /// At the fullest operation.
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
    /// Of all its stages, for one micro-batch.
    pub cycles: u64,
    /// The sum of `memory`.
    pub tile_bytes: u64,
    /// What a tile needs to spare for the verdict `fits`.
    pub margin: u64,
    /// The fullest operation.
    pub peak_at: Option<String>,
    pub memory: Memory,
    #[serde(skip)]
    pub stage_cycles: StageCycles,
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
    /// Forward and backward.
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

/// What has been put on a chip so far. Tensors and weights are in elements.
#[derive(Default)]
struct Sums<'a> {
    own_code_uses: u64,
    shared_code_uses: u64,
    weights: u64,
    most_weights: u64,
    stashed: u64,
    cache: u64,
    pass_peak: Peak<'a>,
    token_peak: Peak<'a>,
    cycles: StageCycles,
}

/// One chip at a time. Its bytes and cycles only rise as it takes more blocks, in whatever order.
pub struct Loader<'a> {
    workload: &'a Workload<'a>,
    settings: Settings,
    chip: u64,
    sums: Sums<'a>,
    pass_code: Seen,
    token_code: Seen,
    shared_weights: Seen,
}

impl<'a> Loader<'a> {
    pub fn new(workload: &'a Workload<'a>, settings: Settings) -> Self {
        Self {
            workload,
            settings,
            chip: 0,
            sums: Sums::default(),
            pass_code: Seen::new(workload.pass.blocks.len()),
            token_code: Seen::new(workload.later_token.as_ref().map_or(0, |token| token.blocks.len())),
            shared_weights: Seen::new(workload.network().weights.len()),
        }
    }

    pub fn chips(&self) -> u64 {
        self.settings.chips
    }

    pub fn workload(&self) -> &'a Workload<'a> {
        self.workload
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
        let tail_chip = if self.workload.tail_returns(self.chips()) { 0 } else { self.chips() - 1 };
        self.empty(chip);
        if chip == 0 {
            self.add(Place::Front);
        }
        layers.for_each(|layer| self.add(Place::Layer(layer)));
        if chip == tail_chip {
            self.add(Place::Tail);
        }
    }

    /// Of a chip that has nothing but this block.
    pub fn bytes_alone(&mut self, place: Place) -> u64 {
        self.empty(0);
        self.add(place);
        self.memory().total()
    }

    pub fn add(&mut self, place: Place) {
        let workload = self.workload;
        let priced = workload.pass.at(place);
        let footprint = &priced.block.footprint;
        let sums = &mut self.sums;
        let mut add_code = |network: &PricedNetwork<'_>, seen: &mut Seen| {
            let footprint = &network.at(place).block.footprint;
            let uses = if seen.insert(footprint.code) { &mut sums.own_code_uses } else { &mut sums.shared_code_uses };
            *uses += footprint.code_uses;
        };
        add_code(&workload.pass, &mut self.pass_code);
        if let Some(token) = &workload.later_token {
            add_code(token, &mut self.token_code);
            sums.token_peak = sums.token_peak.or_later(token.at(place).stashed_peak);
            sums.cache += token.at(place).block.cache_elems;
        }
        let new_weights = footprint.shared_weights.iter().filter(|id| self.shared_weights.insert(id.0));
        sums.weights +=
            footprint.own_weights + new_weights.map(|id| workload.network().weights[id.0].elems).sum::<u64>();
        sums.most_weights = sums.most_weights.max(footprint.most_weights);

        let is_remade = place == Place::Tail || self.settings.recompute;
        sums.pass_peak = sums.pass_peak.or_later(if is_remade { priced.remade_peak } else { priced.stashed_peak });
        if place == Place::Tail {
            sums.cycles.tail += priced.forward_cycles + priced.backward_cycles;
            return;
        }
        sums.cycles.forward += priced.forward_cycles;
        sums.cycles.backward += priced.backward_cycles + if is_remade { priced.forward_cycles } else { 0 };
        sums.stashed += if is_remade { footprint.inputs } else { footprint.kept };
    }

    fn share(&self, bytes: u64) -> u64 {
        if bytes == 0 { 0 } else { bytes.div_ceil(self.workload.pricer.tiles()) }
    }

    fn peak(&self) -> Peak<'a> {
        let peak = self.sums.pass_peak.or_later(self.sums.token_peak);
        if !self.settings.streams_state() {
            return peak;
        }
        // The state of one operation's weights is on the chip at a time.
        let temporary = self.share(self.settings.state_bytes * self.settings.shard(self.sums.most_weights));
        peak.or_later(Peak { activations: 0, temporary, operation: Some("update") })
    }

    pub fn memory(&self) -> Memory {
        let Self { workload, settings, sums, .. } = self;
        let elem_bytes = workload.pricer.element.bytes();
        let weights = self.share(elem_bytes * sums.weights);
        let peak = self.peak();
        let mut memory = Memory {
            code: STACK_BYTES + BYTES_PER_USE * sums.own_code_uses,
            weights,
            cache: self.share(elem_bytes * sums.cache),
            activations: peak.activations,
            temporary: peak.temporary,
            ..Memory::default()
        };
        if !workload.network().is_training {
            memory.code += INFERENCE_CODE_BYTES;
            return memory;
        }
        let micro_batches_in_flight = 2 * (workload.forward_stages(settings.chips) - self.chip) - 1;
        memory.code += TRAINING_CODE_BYTES;
        memory.gradients = weights;
        memory.stash = self.share(micro_batches_in_flight.saturating_mul(elem_bytes * sums.stashed));
        if settings.state == StatePlace::Chip {
            memory.optimizer = self.share(settings.state_bytes * settings.shard(sums.weights));
        }
        memory
    }

    /// Poplar may not share the code that equal layers have in common, so that is a part of it.
    pub fn margin(&self) -> u64 {
        let tile_memory = self.workload.pricer.target().tile_memory;
        tile_memory / 100 * MARGIN_PERCENT
            + tile_memory % 100 * MARGIN_PERCENT / 100
            + BYTES_PER_USE * self.sums.shared_code_uses
    }

    pub fn cycles(&self) -> u64 {
        self.sums.cycles.total()
    }

    pub fn describe(&mut self, chip: u64, layers: Range<usize>) -> Chip {
        self.load(chip, layers.clone());
        let first_operation = |layer| self.workload.pass.at(Place::Layer(layer)).block.operations.first();
        let memory = self.memory();
        Chip {
            layers: layers.len() as u64,
            starts_at: layers.into_iter().next().and_then(first_operation).map(|operation| operation.name.clone()),
            parameters: self.sums.weights,
            cycles: self.cycles(),
            tile_bytes: memory.total(),
            margin: self.margin(),
            peak_at: self.peak().operation.map(String::from),
            memory,
            stage_cycles: self.sums.cycles,
        }
    }
}
