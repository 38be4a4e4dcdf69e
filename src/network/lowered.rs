//! A network as it runs: the work of each operation, forward and backward, in blocks that a pipeline can part.

use std::ops::AddAssign;

use super::forward::{BlockId, Kind, Layout, TensorId, Title, Weight, WeightId};
use crate::cost::Refusal;
use crate::error::{Error, invalid};
use crate::family::work::Work;
use crate::ipu::ElementType;
use crate::words::one_line;

pub struct Network {
    pub blocks: Vec<Block>,
    pub layout: Layout,
    pub weights: Vec<Weight>,
    pub element: ElementType,
    pub is_training: bool,
    /// The flops of one micro-batch.
    pub flops: u128,
}

pub struct Block {
    pub operations: Vec<Operation>,
    /// The places that the block has in the network.
    pub count: u64,
    pub footprint: Footprint,
}

#[derive(Debug, Clone, Default)]
pub struct Operation {
    pub title: Title,
    pub forward: Vec<Use>,
    pub backward: Vec<Use>,
    /// The tensors that it reads include one that it works on in place.
    pub reads: Vec<TensorId>,
    pub writes: Vec<TensorId>,
    /// The tensors that it keeps for its gradient.
    pub keeps: Vec<TensorId>,
    pub weights: Vec<WeightId>,
    /// The elements of the gradient that it makes for its weights.
    pub gradient_elems: u64,
}

/// Some work of an operation, with the move that brings its operands into place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub work: Work,
    /// The type of the work, where that is not the model's.
    pub element: Option<ElementType>,
    pub kind: Kind,
    /// What follows the operation's name, such as `/gradient`.
    pub suffix: &'static str,
    /// The elements that earlier operations left in another layout.
    pub moved: u64,
    /// The moved elements that need a copy on arrival.
    pub copied: u64,
    pub count: u64,
    /// Whether the repeats are turns of one loop, and so have one copy of their code.
    pub is_looped: bool,
    /// Whether its tensor lies in the groups of channels that a convolution left, which suit any kernel.
    pub is_grouped: bool,
    /// Whether a matmul's right matrix is weights.
    pub multiplies_weights: bool,
    /// The flops that only pad the experts' rows to one length.
    pub idle_flops: u64,
}

/// What a block holds in memory. None of it depends on the chip or on a plan.
#[derive(Debug, Default)]
pub struct Footprint {
    pub operations: Vec<OperationFootprint>,
    pub own_weights: WeightSums,
    pub shared_weights: Vec<WeightId>,
    /// The most trained weights of any one operation.
    pub most_trained_elems: u64,
    pub gradient_elems: u64,
    pub kept_bytes: u64,
    /// The tensors from before the block that it reads, which are all that it needs to be run again.
    pub input_bytes: u64,
    /// The tensors that are live once the block has ended.
    pub output_bytes: u64,
    /// The model's outputs that the block finishes with. They stay on its chip, and are not passed on.
    pub retained_bytes: u64,
    pub cache: CacheBytes,
    /// Layers with the same work and moves have the same number.
    pub code: usize,
    pub code_uses: u64,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct CacheBytes {
    pub changing_bytes: u64,
    pub fixed_bytes: u64,
}

impl CacheBytes {
    pub fn bytes(self) -> u64 {
        self.changing_bytes + self.fixed_bytes
    }
}

#[derive(Debug, Clone, Copy)]
pub struct OperationFootprint {
    /// A tensor is live from the operation that writes it to the last one that reads it.
    pub live_bytes: u64,
    pub gradient_bytes: u64,
    /// All that the operation and the block's earlier ones keep for their gradients.
    pub kept_bytes: u64,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct WeightSums {
    pub parameters: u64,
    pub trained_elems: u64,
    /// The memory that they take.
    pub bytes: u64,
}

/// A block's place in a network.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The front is the embedding.
    Front,
    Layer(usize),
    /// The tail is the last norm and the head.
    Tail,
}

/// An estimator's refusal, with the operation that met it if there is one.
#[derive(Debug, Clone)]
pub struct Refused {
    pub operation: Option<String>,
    pub refusal: Refusal,
}

impl Network {
    pub fn block_at(&self, place: Place) -> BlockId {
        match place {
            Place::Front => self.layout.front,
            Place::Layer(layer) => self.layout.layers[layer],
            Place::Tail => self.layout.tail,
        }
    }

    pub fn at(&self, place: Place) -> &Block {
        &self.blocks[self.block_at(place).0]
    }

    pub fn layer_count(&self) -> usize {
        self.layout.layers.len()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        [Place::Front].into_iter().chain((0..self.layer_count()).map(Place::Layer)).chain([Place::Tail])
    }

    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.blocks.iter().flat_map(|block| &block.operations)
    }

    pub fn parameter_bytes(&self) -> u64 {
        self.sum_of_weights(|weight| if weight.parameters() > 0 { weight.stored_bytes(self.element) } else { 0 })
    }

    /// Adds up a figure of the weights, counting each of them once.
    pub fn sum_of_weights(&self, figure: impl Fn(&Weight) -> u64) -> u64 {
        let mut sum = self.weights.iter().filter(|weight| weight.is_shared).map(&figure).fold(0, u64::saturating_add);
        for block in &self.blocks {
            let ids = block.operations.iter().flat_map(|operation| &operation.weights);
            let own_weights = ids.map(|id| &self.weights[id.0]).filter(|weight| !weight.is_shared);
            sum = sum.saturating_add(own_weights.map(&figure).sum::<u64>() * block.count);
        }
        sum
    }
}

impl Operation {
    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        self.forward.iter().chain(&self.backward)
    }

    /// It refuses work that is past a limit.
    pub fn flops(&self) -> Result<u128, Refused> {
        let mut flops = 0;
        for usage in self.uses() {
            let padded_flops = usage.work.product_flops().map_err(|refusal| Refused::of(self, usage, refusal))?;
            flops += u128::from(usage.count) * u128::from(padded_flops.saturating_sub(usage.idle_flops));
        }
        Ok(flops)
    }
}

impl Use {
    pub fn new(work: Work, kind: Kind, moved: u64) -> Self {
        Self {
            work,
            element: None,
            kind,
            suffix: "",
            moved,
            copied: moved,
            count: 1,
            is_looped: false,
            is_grouped: false,
            multiplies_weights: false,
            idle_flops: 0,
        }
    }

    pub fn times(self, count: u64) -> Self {
        Self { count, ..self }
    }
}

impl WeightSums {
    pub fn of(weight: &Weight, element: ElementType) -> Self {
        Self {
            parameters: weight.parameters(),
            trained_elems: weight.trained_elems(),
            bytes: weight.bytes_on_chip(element),
        }
    }
}

impl AddAssign for WeightSums {
    fn add_assign(&mut self, other: Self) {
        self.parameters += other.parameters;
        self.trained_elems += other.trained_elems;
        self.bytes += other.bytes;
    }
}

impl Refused {
    pub fn of(operation: &Operation, usage: &Use, refusal: Refusal) -> Self {
        Self { operation: Some(format!("{}{}", operation.title.name, usage.suffix)), refusal }
    }
}

impl<T: Into<Refusal>> From<T> for Refused {
    fn from(refusal: T) -> Self {
        Self { operation: None, refusal: refusal.into() }
    }
}

impl From<Refused> for Error {
    fn from(Refused { operation, refusal }: Refused) -> Self {
        let subject = operation.map_or("the model".into(), |name| format!("the operation {}", one_line(&name)));
        invalid!("{subject} cannot be costed: {refusal}; change --batch, --seq or the model's sizes")
    }
}

impl Place {
    /// For a sentence. A record has the shorter name.
    pub fn in_words(self) -> String {
        match self {
            Self::Front => "the embedding".into(),
            Self::Layer(_) => self.to_string(),
            Self::Tail => "the head".into(),
        }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Front => f.write_str("front"),
            Self::Layer(layer) => write!(f, "layer {layer}"),
            Self::Tail => f.write_str("tail"),
        }
    }
}
