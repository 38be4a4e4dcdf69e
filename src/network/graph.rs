//! A network: operations joined by tensors, in blocks that a pipeline can part. Every reader fills the one builder.

use super::footprint::{self, Footprint};
use super::work::Work;
use crate::cost::{Refusal, product_within};
use crate::named::named_enum;

/// A size that would pass this is held at it. That is far past every limit, so the network is then refused.
const TOO_MANY_ELEMS: u64 = 1 << 56;

/// The elements of a tensor with these sizes. A few of these can be added without overflow.
pub fn elems_of(sizes: &[u64]) -> u64 {
    product_within(sizes, TOO_MANY_ELEMS).unwrap_or(if sizes.contains(&0) { 0 } else { TOO_MANY_ELEMS })
}

named_enum! {
    pub enum Kind {
        Embedding = "embedding",
        Normalisation = "normalisation",
        Matmul = "matmul",
        Bias = "bias",
        Attention = "attention",
        Activation = "activation",
        Dropout = "dropout",
        Residual = "residual",
        Head = "head",
        Optimizer = "optimizer",
        Convolution = "convolution",
        Pooling = "pooling",
        Recurrent = "recurrent",
        Other = "other",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TensorId(pub usize);
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WeightId(pub usize);
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BlockId(pub usize);

#[derive(Debug, Clone, Copy, Default)]
pub struct Weight {
    pub elems: u64,
    /// Those of the experts that a token does not use.
    pub idle_elems: u64,
    /// Whether there is one copy for all the blocks that use it. Otherwise each layer has its own.
    pub is_shared: bool,
    pub is_of_head: bool,
}

/// A request that an operation makes, with the move that brings its operands into place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub work: Work,
    pub kind: Kind,
    /// What follows the operation's name, such as `/gradient`.
    pub suffix: &'static str,
    /// The elements that earlier operations left in another layout, and those of them that need a copy on arrival.
    pub moved: u64,
    pub copied: u64,
    pub count: u64,
    /// Whether the repeats are turns of one loop, and so have one copy of their code.
    pub is_looped: bool,
    /// Whether a matmul's right matrix is weights.
    pub multiplies_weights: bool,
    /// The flops that only pad the experts' rows to one length.
    pub idle_flops: u64,
}

impl Use {
    pub fn new(work: Work, kind: Kind, moved: u64) -> Self {
        Self {
            work,
            kind,
            suffix: "",
            moved,
            copied: moved,
            count: 1,
            is_looped: false,
            multiplies_weights: false,
            idle_flops: 0,
        }
    }

    pub fn times(self, count: u64) -> Self {
        Self { count, ..self }
    }
}

/// What a graph's node is called, beside its name.
#[derive(Debug, Clone)]
pub struct NodeLabel {
    pub operator: String,
    /// Such as `Conv 3x3 64>64 at 56x56`.
    pub summary: String,
}

#[derive(Debug, Clone, Default)]
pub struct Operation {
    pub name: String,
    /// A config's operations have none.
    pub label: Option<NodeLabel>,
    /// Rows are listed by this, and then in the order in which they run.
    pub section: usize,
    pub forward: Vec<Use>,
    /// Empty in inference.
    pub backward: Vec<Use>,
    /// These include a tensor that it works on in place.
    pub reads: Vec<TensorId>,
    pub writes: Vec<TensorId>,
    /// For its gradient.
    pub keeps: Vec<TensorId>,
    pub weights: Vec<WeightId>,
    /// A lookup scatters straight into the sum of the gradients, so it makes none of its own.
    pub is_lookup: bool,
}

impl Operation {
    pub fn uses(&self) -> impl Iterator<Item = &Use> {
        self.forward.iter().chain(&self.backward)
    }
}

pub struct Block {
    pub operations: Vec<Operation>,
    /// The places that it has in the network. Equal layers are stored once.
    pub count: u64,
    pub footprint: Footprint,
    /// The keys and values that it keeps while generating.
    pub cache_elems: u64,
}

/// A block's place in a network.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The embedding.
    Front,
    Layer(usize),
    /// All that follows the last layer, with the head.
    Tail,
}

/// The block at each place.
pub struct Layout {
    pub front: BlockId,
    pub layers: Vec<BlockId>,
    pub tail: BlockId,
    /// Whether the head uses the front's table of words, so that the tail must run on the front's chip.
    pub is_tied: bool,
}

pub struct Network {
    pub blocks: Vec<Block>,
    pub layout: Layout,
    pub weights: Vec<Weight>,
    pub is_training: bool,
    /// Of one pass.
    pub flops: u128,
}

impl Network {
    pub fn block_at(&self, place: Place) -> BlockId {
        match place {
            Place::Front => self.layout.front,
            Place::Layer(layer) => self.layout.layers[layer],
            Place::Tail => self.layout.tail,
        }
    }

    pub fn layer_count(&self) -> usize {
        self.layout.layers.len()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        [Place::Front].into_iter().chain((0..self.layer_count()).map(Place::Layer)).chain([Place::Tail])
    }

    /// Adds up a figure of the weights, counting each of them once.
    pub fn sum_of_weights(&self, figure: impl Fn(&Weight) -> u64) -> u64 {
        let shared = self.weights.iter().filter(|weight| weight.is_shared).map(&figure);
        let of_block = |block: &Block| {
            let weights =
                block.operations.iter().flat_map(|operation| &operation.weights).map(|id| &self.weights[id.0]);
            let own = weights.filter(|weight| !weight.is_shared).map(&figure).fold(0, u64::saturating_add);
            own.saturating_mul(block.count)
        };
        shared.chain(self.blocks.iter().map(of_block)).fold(0, u64::saturating_add)
    }
}

/// An estimator's refusal, with the operation that met it if there is one.
#[derive(Debug, Clone)]
pub struct Refused {
    pub operation: Option<String>,
    pub refusal: Refusal,
}

impl Refused {
    pub fn of(operation: &Operation, request: &Use, refusal: Refusal) -> Self {
        Self { operation: Some(format!("{}{}", operation.name, request.suffix)), refusal }
    }
}

impl<T: Into<Refusal>> From<T> for Refused {
    fn from(refusal: T) -> Self {
        Self { operation: None, refusal: refusal.into() }
    }
}

/// Takes operations in the order in which they run. A layer that is repeated is given once.
#[derive(Default)]
pub struct Builder {
    tensors: Vec<u64>,
    weights: Vec<Weight>,
    blocks: Vec<Block>,
    operations: Vec<Operation>,
}

impl Builder {
    /// One that no operation writes is an input of the network.
    pub fn tensor(&mut self, elems: u64) -> TensorId {
        self.tensors.push(elems);
        TensorId(self.tensors.len() - 1)
    }

    pub fn weight(&mut self, weight: Weight) -> WeightId {
        self.weights.push(weight);
        WeightId(self.weights.len() - 1)
    }

    pub fn add(&mut self, operation: Operation) {
        self.operations.push(operation);
    }

    /// Makes a block of the operations that were added since the last one.
    pub fn end_block(&mut self, cache_elems: u64) -> BlockId {
        let operations = std::mem::take(&mut self.operations);
        self.blocks.push(Block { operations, count: 0, footprint: Footprint::default(), cache_elems });
        BlockId(self.blocks.len() - 1)
    }

    /// Refuses work that is past a limit, before any of it is planned.
    pub fn finish(self, layout: Layout, results: &[TensorId], is_training: bool) -> Result<Network, Refused> {
        let Self { tensors, weights, mut blocks, .. } = self;
        for id in layout.layers.iter().chain([&layout.front, &layout.tail]) {
            blocks[id.0].count += 1;
        }
        let mut flops = 0;
        let mut elems: u128 = tensors.iter().copied().map(u128::from).sum();
        for block in &blocks {
            let copies = u128::from(block.count);
            elems += copies * u128::from(block.cache_elems);
            for operation in &block.operations {
                for request in operation.uses() {
                    let all_flops =
                        request.work.product_flops().map_err(|refusal| Refused::of(operation, request, refusal))?;
                    flops += copies * u128::from(request.count) * u128::from(all_flops - request.idle_flops);
                }
                let own_tensors = operation.reads.iter().chain(&operation.writes).map(|id| tensors[id.0]);
                let own_weights = operation.weights.iter().map(|id| weights[id.0].elems);
                elems += copies * own_tensors.chain(own_weights).map(u128::from).sum::<u128>();
            }
        }
        // So every later sum of elements or bytes fits 64 bits.
        if elems >= TOO_MANY_ELEMS.into() {
            return Err(Refusal::Overflow.into());
        }
        footprint::measure(&mut blocks, &layout, &tensors, &weights, results);
        Ok(Network { blocks, layout, weights, is_training, flops })
    }
}
