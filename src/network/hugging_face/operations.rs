//! The operations that transformers are made of, each with its request, its tensors, its weights and its gradient.

use crate::family::conv::Product;
use crate::network::backward::Gradient;
use crate::network::graph::{Builder, Kind, Operation, TensorId, Use, Weight, WeightId, elems_of};
use crate::network::work::{Activation, Arithmetic, Matrix, Sampling, Work};

/// Rows are listed in the order in which they first run, but for these, which follow the rest of their stack.
const LISTED_LATE: [&str; 3] = ["hidden-bias", "dropout", "residual"];

/// The part of a model that operations belong to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Encoder,
    Decoder,
    Head,
}

/// The tokens that an MLP works on, shared evenly among some experts. A plain MLP is one expert that all tokens use.
#[derive(Debug, Clone, Copy)]
pub struct Routing {
    pub experts: u64,
    /// The experts that each token uses.
    pub top: u64,
    /// The tokens times `top`.
    pub choices: u64,
}

impl Routing {
    pub fn plain(tokens: u64) -> Self {
        Self { experts: 1, top: 1, choices: tokens }
    }

    fn busy_experts(self) -> u64 {
        self.experts.min(self.choices)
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
    pub builder: Builder,
    pub current: TensorId,
    pub is_training: bool,
    pub tiles: u64,
    pub part: Part,
    /// What starts the names, such as `decoder-`.
    pub prefix: String,
    /// Whether new weights are one copy for all the layers that use them.
    pub shares_weights: bool,
}

/// An operation's tensors and weights, beside its input.
#[derive(Default)]
pub struct Data {
    pub also_reads: Option<TensorId>,
    /// The elements of its result, unless it works in place.
    pub result: Option<u64>,
    pub keeps: Keeps,
    pub weights: Vec<WeightId>,
}

#[derive(Default, PartialEq, Eq)]
pub enum Keeps {
    #[default]
    Nothing,
    Operands,
    Result,
}

impl Data {
    pub fn in_place(weights: impl IntoIterator<Item = WeightId>) -> Self {
        Self { weights: weights.into_iter().collect(), ..Self::default() }
    }

    pub fn writing(result: u64, keeps: Keeps) -> Self {
        Self { result: Some(result), keeps, ..Self::default() }
    }
}

impl Writer {
    pub fn new(is_training: bool, tiles: u64) -> Self {
        let mut builder = Builder::default();
        // Token ids are not counted.
        let current = builder.tensor(0);
        Self { builder, current, is_training, tiles, part: Part::Encoder, prefix: String::new(), shares_weights: false }
    }

    /// Runs `write` with more at the start of the names.
    pub fn prefixed<R>(&mut self, prefix: &str, write: impl FnOnce(&mut Self) -> R) -> R {
        let length = self.prefix.len();
        self.prefix += prefix;
        let result = write(self);
        self.prefix.truncate(length);
        result
    }

    pub fn weight(&mut self, elems: u64) -> WeightId {
        self.weight_of_each(Routing::plain(1), elems)
    }

    fn weight_of_each(&mut self, routing: Routing, elems: u64) -> WeightId {
        self.builder.weight(Weight {
            elems: elems_of(&[routing.experts, elems]),
            idle_elems: elems_of(&[routing.experts - routing.top, elems]),
            is_shared: self.shares_weights,
            is_of_head: self.part == Part::Head,
        })
    }

    pub fn add(&mut self, name: &str, forward: Use, gradient: Gradient, data: Data) {
        let backward = if self.is_training { forward.gradients(gradient) } else { Vec::new() };
        self.add_uses(name, forward, backward, data);
    }

    fn section_of(&self, name: &str) -> usize {
        let within_part = LISTED_LATE.iter().position(|&late| late == name).map_or(0, |place| place + 1);
        self.part as usize * (LISTED_LATE.len() + 1) + within_part
    }

    pub fn add_uses(&mut self, name: &str, forward: Use, backward: Vec<Use>, data: Data) {
        let reads: Vec<TensorId> = [self.current].into_iter().chain(data.also_reads).collect();
        let writes: Vec<TensorId> = data.result.map(|elems| self.builder.tensor(elems)).into_iter().collect();
        self.current = writes.first().copied().unwrap_or(self.current);
        let keeps = match data.keeps {
            Keeps::Nothing => Vec::new(),
            Keeps::Operands => reads.clone(),
            Keeps::Result => writes.clone(),
        };
        self.builder.add(Operation {
            name: [&self.prefix, name].concat(),
            label: None,
            section: self.section_of(name),
            is_lookup: matches!(forward.work, Work::Gather(_)),
            forward: vec![forward],
            backward,
            reads,
            writes,
            keeps,
            weights: data.weights,
        });
    }

    /// Fetches `rows` rows of `cols` elements.
    pub fn lookup(&mut self, name: &str, kind: Kind, Matrix { rows, cols }: Matrix, data: Data) {
        self.add(
            name,
            Use::new(Work::lookup(rows, cols, self.tiles), kind, elems_of(&[rows, cols])),
            Gradient::Own,
            data,
        );
    }

    /// The product of the input with weights, which keeps its input.
    pub fn product(routing: Routing, inner: u64, cols: u64, kind: Kind) -> (Use, Data) {
        let product = Product { groups: routing.busy_experts(), rows: routing.rows_of_each(), inner, cols };
        let request = Use {
            multiplies_weights: true,
            idle_flops: elems_of(&[2, routing.rows() - routing.choices, inner, cols]),
            ..Use::new(Work::Matmul(product), kind, elems_of(&[routing.rows(), inner]))
        };
        (request, Data::writing(elems_of(&[routing.rows(), cols]), Keeps::Operands))
    }

    /// Returns its result.
    pub fn dense(&mut self, name: &str, routing: Routing, inner: u64, cols: u64) -> TensorId {
        let (request, data) = Self::product(routing, inner, cols, Kind::Matmul);
        let weights = vec![self.weight_of_each(routing, elems_of(&[inner, cols]))];
        self.add(name, request, Gradient::OF_BOTH, Data { weights, ..data });
        self.current
    }

    pub fn bias(&mut self, name: &str, kind: Kind, routing: Routing, cols: u64) {
        let matrix = Matrix { rows: routing.rows(), cols };
        let request = Use::new(Work::each(Arithmetic::Add, elems_of(&[matrix.rows, cols])), kind, 0);
        let weights = self.weight_of_each(routing, cols);
        self.add(name, request, Gradient::ColumnSums(matrix), Data::in_place([weights]));
    }

    pub fn activation(&mut self, name: &str, kind: Kind, activation: Activation, elems: u64) {
        self.add(
            name,
            Use::new(Work::activation(activation, elems), kind, 0),
            Gradient::Own,
            Data::writing(elems, Keeps::Operands),
        );
    }

    pub fn softmax(&mut self, name: &str, kind: Kind, matrix: Matrix, weights: Option<WeightId>) {
        let elems = elems_of(&[matrix.rows, matrix.cols]);
        let data = Data { weights: weights.into_iter().collect(), ..Data::writing(elems, Keeps::Result) };
        self.add(name, Use::new(Work::Softmax { matrix, is_gradient: false }, kind, elems), Gradient::Own, data);
    }

    /// Multiplies by a constant.
    pub fn scale(&mut self, name: &str, kind: Kind, elems: u64) {
        self.add(name, Use::new(Work::by_scalar(Arithmetic::Multiply, elems), kind, 0), Gradient::Own, Data::default());
    }

    /// Adds something whose gradient is not costed here.
    pub fn add_constant(&mut self, name: &str, kind: Kind, elems: u64, moved: u64) {
        self.add(name, Use::new(Work::each(Arithmetic::Add, elems), kind, moved), Gradient::None, Data::default());
    }

    /// Multiplies by a second tensor, and both have a gradient.
    pub fn gate(&mut self, name: &str, kind: Kind, elems: u64, data: Data) {
        self.add(name, Use::new(Work::each(Arithmetic::Multiply, elems), kind, elems), Gradient::OF_BOTH, data);
    }

    pub fn residual(&mut self, name: &str, elems: u64, count: u64, added: Option<TensorId>) {
        let request = Use::new(Work::each(Arithmetic::Add, elems), Kind::Residual, elems).times(count);
        self.add(name, request, Gradient::Own, Data { also_reads: added, ..Data::default() });
    }

    /// Only in training. Its mask is made again from its seed, so it keeps nothing.
    pub fn dropout(&mut self, name: &str, elems: u64, result: Option<u64>) {
        if self.is_training {
            let request = Use::new(Work::Random { sampling: Sampling::Dropout, elems }, Kind::Dropout, 0);
            self.add(name, request, Gradient::Own, Data { result, ..Data::default() });
        }
    }
}
