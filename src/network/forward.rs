//! A model's forward pass: operations joined by tensors. Both readers fill it, and it says nothing of gradients.

use super::form::Form;
use crate::cost::product_within;
use crate::ipu::ElementType;
use crate::named::named_enum;

/// A size that would pass this is held at it. That is far past every limit, so the network is then refused.
pub const TOO_MANY_ELEMS: u64 = 1 << 56;

#[derive(Default)]
pub struct ForwardGraph {
    /// A tensor that no operation writes is an input of the model.
    pub tensors: Vec<Tensor>,
    pub weights: Vec<Weight>,
    /// The blocks are in the order in which they first run. Equal layers are stored once.
    pub blocks: Vec<Block>,
    /// A graph without a layout has one block, which the lowering cuts into layers.
    pub layout: Option<Layout>,
    pub outputs: Vec<TensorId>,
    /// Whether gradients flow back as far as the first parameter, even if that is frozen.
    pub has_a_whole_backward_pass: bool,
}

#[derive(Default)]
pub struct Block {
    pub operations: Vec<Operation>,
    pub cache: Cache,
}

/// The elements that a block keeps from one token to the next while generating.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cache {
    pub changing_elems: u64,
    /// The keys and values of an encoder's output never change.
    pub fixed_elems: u64,
}

/// The block at each place of a network.
#[derive(Clone)]
pub struct Layout {
    pub front: BlockId,
    pub layers: Vec<BlockId>,
    pub tail: BlockId,
    /// Whether the head uses the front's vocabulary, so that the tail must run on the front's chip.
    pub is_tied: bool,
}

#[derive(Debug, Clone)]
pub struct Operation {
    pub title: Title,
    pub form: Form,
    /// The kind of all its work, where that is not the one that its form implies.
    pub kind: Option<Kind>,
    /// The elements that it works on, which are usually those of its first result.
    pub elems: u64,
    pub inputs: Vec<Input>,
    /// An operation without results works in place on its first tensor.
    pub results: Vec<TensorId>,
    pub keeps: Keeps,
    /// A graph's node leaves it to the lowering to find whether it can work in place, and to add up the gradients that
    /// the readers of its results send back. A config's operations say both for themselves.
    pub is_a_node: bool,
    pub marks: Marks,
    pub extras: Extras,
}

/// What a reader says of an operation for the passes. A graph's nodes have no marks.
#[derive(Debug, Clone, Copy, Default)]
pub struct Marks {
    pub layer_matrix: Option<LayerMatrix>,
    pub slicing: Option<Slicing>,
}

/// The operation is a product with one of the matrices that make up most of a layer.
#[derive(Debug, Clone, Copy)]
pub enum LayerMatrix {
    Plain,
    /// There is a matrix for each expert, or for each head.
    Stacked,
}

/// The operation's elements, its first input and a product's rows are in proportion to the rows of a sample.
#[derive(Debug, Clone, Copy)]
pub struct Slicing {
    pub rows_of_a_sample: u64,
    pub is_attention: bool,
    pub writes_its_whole_result: bool,
}

/// What an operation does beside the work of its form.
#[derive(Debug, Clone, Copy, Default)]
pub struct Extras {
    /// All its work is the body of a loop with this many turns.
    pub turns: Option<u64>,
    /// Whether each turn is made again for its gradient.
    pub is_made_again: bool,
    pub packing: Option<Packing>,
    pub adapter_rank: Option<u64>,
}

/// How a product uses a matrix that is stored in fewer bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    Scale,
    ScaleAndOffset,
    MultipliedAsFp8,
}

/// How an operation is shown.
#[derive(Debug, Clone, Default)]
pub struct Title {
    pub name: String,
    /// Only a graph's nodes have a label.
    pub label: Option<NodeLabel>,
    /// Rows are listed by their section, and then in the order in which they run.
    pub section: usize,
}

#[derive(Debug, Clone)]
pub struct NodeLabel {
    pub operator: String,
    /// The node in a person's terms, such as `Conv 3x3 64>64 at 56x56`.
    pub summary: String,
    /// The module that the node belongs to, such as `/layer1/0`.
    pub module: String,
}

#[derive(Debug, Clone)]
pub struct Input {
    /// The elements that the operation reads, which may be a part of a tensor.
    pub elems: u64,
    pub source: Source,
}

#[derive(Debug, Clone)]
pub enum Source {
    Tensor(TensorId),
    /// A constant lists the weights that hold it. One that costs no memory has none.
    Constant(Vec<WeightId>),
}

/// What an operation keeps, if it has a gradient.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Keeps {
    #[default]
    Nothing,
    Inputs,
    Results,
}

#[derive(Debug, Clone, Copy)]
pub struct Tensor {
    pub elems: u64,
    pub storage: Storage,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Weight {
    pub elems: u64,
    pub storage: Storage,
    pub role: Role,
    /// Its elements are divided evenly among these experts.
    pub experts: Option<Routing>,
    /// Whether there is one copy for all the blocks that use it. Otherwise each layer has its own.
    pub is_shared: bool,
    pub is_of_head: bool,
    /// Whether only a constant that was computed from it is on the chip.
    pub is_folded_away: bool,
}

/// The tokens that an MLP works on, shared evenly among some experts. A plain MLP is one expert that all tokens use.
#[derive(Debug, Clone, Copy)]
pub struct Routing {
    pub count: u64,
    /// The experts that each token uses.
    pub top: u64,
    /// The tokens of a micro-batch, times `top`.
    pub choices: u64,
}

/// The type of a tensor or a weight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Storage {
    /// Floats all have the type in which the model is run.
    #[default]
    Floats,
    Integers {
        bits: u64,
    },
    /// Graphcore's format has 4 bits for each element, and a half scale and offset for every 64.
    GroupsOfInt4,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Trained,
    /// A frozen weight is a parameter without a gradient.
    Frozen,
    /// A buffer takes memory, but is no parameter.
    Buffer,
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
        Collective = "collective",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TensorId(pub usize);
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WeightId(pub usize);
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BlockId(pub usize);

/// The elements of a tensor with these sizes. A few of these can be added without overflow.
pub fn elems_of(sizes: &[u64]) -> u64 {
    product_within(sizes, TOO_MANY_ELEMS).unwrap_or(if sizes.contains(&0) { 0 } else { TOO_MANY_ELEMS })
}

impl ForwardGraph {
    pub fn tensor(&mut self, elems: u64, storage: Storage) -> TensorId {
        self.tensors.push(Tensor { elems, storage });
        TensorId(self.tensors.len() - 1)
    }

    pub fn weight(&mut self, weight: Weight) -> WeightId {
        self.weights.push(weight);
        WeightId(self.weights.len() - 1)
    }

    pub fn block(&mut self, block: Block) -> BlockId {
        self.blocks.push(block);
        BlockId(self.blocks.len() - 1)
    }

    pub fn operations(&self) -> impl Iterator<Item = &Operation> {
        self.blocks.iter().flat_map(|block| &block.operations)
    }
}

impl Operation {
    pub fn tensors(&self) -> impl Iterator<Item = TensorId> {
        self.inputs.iter().filter_map(Input::tensor)
    }

    pub fn weights(&self) -> impl Iterator<Item = WeightId> {
        self.inputs.iter().flat_map(Input::weights).copied()
    }
}

impl Input {
    pub fn of_tensor(tensor: TensorId, elems: u64) -> Self {
        Self { elems, source: Source::Tensor(tensor) }
    }

    pub fn constant(weights: impl IntoIterator<Item = WeightId>, elems: u64) -> Self {
        Self { elems, source: Source::Constant(weights.into_iter().collect()) }
    }

    pub fn tensor(&self) -> Option<TensorId> {
        if let Source::Tensor(tensor) = self.source { Some(tensor) } else { None }
    }

    pub fn is_constant(&self) -> bool {
        self.tensor().is_none()
    }

    pub fn weights(&self) -> &[WeightId] {
        if let Source::Constant(weights) = &self.source { weights } else { &[] }
    }
}

impl Weight {
    pub fn parameters(&self) -> u64 {
        if self.role == Role::Buffer { 0 } else { self.elems }
    }

    /// The parameters with only the experts that one token uses.
    pub fn active_parameters(&self) -> u64 {
        self.experts.map_or(self.parameters(), |experts| self.parameters() / experts.count * experts.top)
    }

    pub fn trained_elems(&self) -> u64 {
        if self.role == Role::Trained { self.elems } else { 0 }
    }

    pub fn bytes_on_chip(&self, element: ElementType) -> u64 {
        if self.is_folded_away { 0 } else { self.stored_bytes(element) }
    }

    /// `element` is the type in which the model is run.
    pub fn stored_bytes(&self, element: ElementType) -> u64 {
        match self.storage {
            Storage::Floats => self.elems * element.bytes(),
            Storage::Integers { bits } => (self.elems * bits).div_ceil(8),
            Storage::GroupsOfInt4 => (9 * self.elems).div_ceil(16),
        }
    }
}
