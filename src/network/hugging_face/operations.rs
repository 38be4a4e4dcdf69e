//! The operations that transformers are made of, each with its form, its tensors and its weights.

use std::mem::take;

use crate::family::conv::Product;
use crate::family::work::{Activation, Arithmetic, Matrix, Sampling};
use crate::network::execution::Task;
use crate::network::form::{Form, Step};
use crate::network::forward::{
    Block, BlockId, ForwardGraph, Input, Keeps, Kind, Operation, Storage, TensorId, Title, Weight, WeightId, elems_of,
};
use crate::network::forward::{Cache, LayerMatrix, Routing, Slicing};
use crate::network::forward::{Extras, Marks};
use crate::network::reader::Streams;

/// Rows are listed in the order in which they first run, but for these, which follow the rest of their stack.
const LISTED_LATE: [&str; 3] = ["hidden-bias", "dropout", "residual"];

pub const EXPERT_PREFIX: &str = "expert-";

/// The part of a model that operations belong to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Encoder,
    Decoder,
    Head,
}

impl Routing {
    pub fn plain(tokens: u64) -> Self {
        Self { count: 1, top: 1, choices: tokens }
    }

    fn busy_experts(self) -> u64 {
        self.count.min(self.choices)
    }

    fn rows_of_each(self) -> u64 {
        self.choices.div_ceil(self.busy_experts())
    }

    /// With those that pad each expert's to one length.
    pub fn rows(self) -> u64 {
        self.busy_experts() * self.rows_of_each()
    }
}

/// Adds operations one after another. Each one's input is the last tensor that was written or worked on.
pub struct Writer {
    pub graph: ForwardGraph,
    operations: Vec<Operation>,
    pub current: TensorId,
    pub is_training: bool,
    /// The chips that share each layer.
    width: u64,
    pub streams: Streams,
    /// The mark of the operations that are added from now on.
    pub slicing: Option<Slicing>,
    pub part: Part,
    /// What starts the names, such as `decoder-`.
    pub prefix: String,
    /// Whether new weights are one copy for all the layers that use them.
    pub shares_weights: bool,
}

/// An operation that has just been added. It works in place and keeps nothing, until it is told otherwise.
pub struct Added<'a>(&'a mut Writer);

impl Added<'_> {
    pub fn operation(&mut self) -> &mut Operation {
        self.0.operations.last_mut().expect("an operation was added")
    }

    pub fn reading(mut self, input: Input) -> Self {
        self.operation().inputs.push(input);
        self
    }

    pub fn with_weights(self, elems: u64) -> Self {
        let weights = self.0.weights(Routing::plain(1), elems);
        self.reading(weights)
    }

    /// Gives it a result of its own, which becomes the current tensor.
    pub fn writing(mut self, elems: u64, keeps: Keeps) -> Self {
        let result = self.0.graph.tensor(elems, Storage::Floats);
        self.0.current = result;
        self.operation().results = vec![result];
        self.operation().keeps = keeps;
        self
    }
}

impl Writer {
    pub fn new(task: &Task) -> Self {
        let mut graph = ForwardGraph::default();
        let current = graph.tensor(0, Storage::Floats);
        Self {
            graph,
            operations: Vec::new(),
            current,
            is_training: task.is_training,
            width: task.width,
            slicing: None,
            streams: Streams::default(),
            part: Part::Encoder,
            prefix: String::new(),
            shares_weights: false,
        }
    }

    /// The host sends the ids of these tokens, which take too little memory to count.
    pub fn receive_tokens(&mut self, tokens: u64) {
        const ID_BYTES: u64 = 4;
        self.streams.other_input_bytes += ID_BYTES * tokens;
        self.current = self.graph.tensor(0, Storage::Integers { bits: 8 * ID_BYTES });
    }

    pub fn receive_floats(&mut self, elems: u64) {
        self.streams.float_input_elems += elems;
        self.current = self.graph.tensor(elems, Storage::Floats);
    }

    /// Makes a block of the operations that were added since the last one.
    pub fn end_block(&mut self, cache: Cache) -> BlockId {
        self.graph.block(Block { operations: take(&mut self.operations), cache })
    }

    /// Runs `write` with more at the start of the names.
    pub fn prefixed<R>(&mut self, prefix: &str, write: impl FnOnce(&mut Self) -> R) -> R {
        let length = self.prefix.len();
        self.prefix += prefix;
        let result = write(self);
        self.prefix.truncate(length);
        result
    }

    /// Each expert has `elems` weights of its own.
    pub fn weight(&mut self, routing: Routing, elems: u64) -> WeightId {
        self.graph.weight(Weight {
            elems: elems_of(&[routing.count, elems]),
            experts: (routing.count > 1).then_some(routing),
            is_shared: self.shares_weights,
            is_of_head: self.part == Part::Head,
            ..Weight::default()
        })
    }

    pub fn weights(&mut self, routing: Routing, elems: u64) -> Input {
        Input::constant([self.weight(routing, elems)], elems)
    }

    /// The operation works on this many elements of the current tensor.
    pub fn add(&mut self, name: &str, kind: Kind, form: Form, elems: u64) -> Added<'_> {
        let within_part = LISTED_LATE.iter().position(|&late| late == name).map_or(0, |place| place + 1);
        let section = self.part as usize * (LISTED_LATE.len() + 1) + within_part;
        self.operations.push(Operation {
            title: Title { name: [&self.prefix, name].concat(), label: None, section },
            form,
            kind: Some(kind),
            elems,
            inputs: vec![Input::of_tensor(self.current, elems)],
            results: Vec::new(),
            keeps: Keeps::Nothing,
            is_a_node: false,
            marks: Marks { layer_matrix: None, slicing: self.slicing },
            extras: Extras::default(),
        });
        Added(self)
    }

    /// Fetches rows of a table of weights, or without one, of the current tensor.
    pub fn lookup(&mut self, name: &str, kind: Kind, fetched: Matrix, table: Option<WeightId>) -> Added<'_> {
        let table = table.map(|id| Input::constant([id], self.graph.weights[id.0].elems));
        let mut added =
            self.add(name, kind, Form::Gather { indices: fetched.rows }, elems_of(&[fetched.rows, fetched.cols]));
        added.operation().inputs.splice(..0, table);
        added
    }

    /// The current tensor is the left matrix. The product keeps both of its inputs.
    pub fn product(&mut self, name: &str, kind: Kind, product: Product, idle_rows: u64, right: Input) -> Added<'_> {
        let Product { groups, rows, inner, cols } = product;
        let result = elems_of(&[groups, rows, cols]);
        let mut added = self.add(name, kind, Form::Product { product, bias_cols: 0, idle_rows }, result);
        added.operation().inputs[0].elems = elems_of(&[groups, rows, inner]);
        added.reading(right).writing(result, Keeps::Inputs)
    }

    /// A product with new weights. It returns the result.
    pub fn dense(&mut self, name: &str, kind: Kind, routing: Routing, inner: u64, cols: u64) -> TensorId {
        let product = Product { groups: routing.busy_experts(), rows: routing.rows_of_each(), inner, cols };
        let matrix = self.weights(routing, elems_of(&[inner, cols]));
        self.product(name, kind, product, routing.rows() - routing.choices, matrix);
        self.current
    }

    /// A product with one of the matrices that make up most of a layer. It returns the result.
    pub fn layer_matrix(&mut self, name: &str, routing: Routing, inner: u64, cols: u64) -> TensorId {
        let result = self.dense(name, Kind::Matmul, routing, inner, cols);
        let is_of_experts = self.prefix.ends_with(EXPERT_PREFIX);
        Added(self).operation().marks.layer_matrix =
            Some(if is_of_experts { LayerMatrix::Stacked } else { LayerMatrix::Plain });
        result
    }

    pub fn stacked_layer_matrices(&mut self, name: &str, product: Product) {
        let matrices = self.weights(Routing::plain(1), elems_of(&[product.groups, product.inner, product.cols]));
        self.product(name, Kind::Matmul, product, 0, matrices).operation().marks.layer_matrix =
            Some(LayerMatrix::Stacked);
    }

    /// Only chips that share a layer have partial results to add up.
    pub fn all_reduce(&mut self, name: &str, elems: u64, gradient_elems: u64) {
        if self.width > 1 {
            self.add(name, Kind::Collective, Form::AllReduce { gradient_elems }, elems);
        }
    }

    pub fn bias(&mut self, name: &str, kind: Kind, routing: Routing, cols: u64) {
        let bias = self.weights(routing, cols);
        self.add(name, kind, Form::Bias { cols }, elems_of(&[routing.rows(), cols])).reading(bias);
    }

    pub fn activation(&mut self, name: &str, kind: Kind, activation: Activation, elems: u64) {
        self.add(name, kind, Form::Activation(activation), elems).writing(elems, Keeps::Inputs);
    }

    pub fn softmax(&mut self, name: &str, kind: Kind, Matrix { rows, cols }: Matrix) -> Added<'_> {
        let elems = elems_of(&[rows, cols]);
        self.add(name, kind, Form::Softmax { cols }, elems).writing(elems, Keeps::Results)
    }

    /// Multiplies by a constant.
    pub fn scale(&mut self, name: &str, kind: Kind, elems: u64) {
        self.add(name, kind, Form::Arithmetic(Arithmetic::Multiply), elems).reading(Input::constant([], 1));
    }

    pub fn add_constant(&mut self, name: &str, kind: Kind, elems: u64) {
        self.add(name, kind, Form::Arithmetic(Arithmetic::Add), elems).reading(Input::constant([], elems));
    }

    /// The second operand is computed at run time, but is too small or too short-lived to be a tensor of its own.
    pub fn combine(&mut self, name: &str, kind: Kind, form: Form, elems: u64) -> Added<'_> {
        let second = Input::of_tensor(self.current, elems);
        self.add(name, kind, form, elems).reading(second)
    }

    pub fn residual(&mut self, name: &str, elems: u64, count: u64, added: TensorId) {
        let form = Form::Linear { step: Step::Each(Arithmetic::Add), count, moves_its_operand: true };
        self.add(name, Kind::Residual, form, elems).reading(Input::of_tensor(added, elems));
    }

    /// Only training has dropout. Its mask is made again from its seed, so it keeps nothing.
    pub fn dropout(&mut self, name: &str, elems: u64) -> Option<Added<'_>> {
        self.is_training.then(|| self.add(name, Kind::Dropout, Form::Random(Sampling::Dropout), elems))
    }
}
