//! The work that each form of operation does, forward and backward.

use super::backward::{GRADIENT, Gradient};
use super::trace::Traces;
use crate::family::conv::{ConvPass, Convolution, Product};
use crate::family::reduce::Operation as Reducer;
use crate::family::work::Arithmetic::{Add, Multiply, Power, Subtract};
use crate::family::work::{Activation, Arithmetic, Function, Matrix, Operand, Sampling, Update, Work};
use crate::ipu::ElementType;
use crate::network::execution::Task;
use crate::network::form::{Attention, Form, Recurrent, Step};
use crate::network::forward::{Input, Kind, Operation, elems_of};
use crate::network::lowered::Use;

/// The loss is costed as a softmax in rows no longer than this, so that a large vocabulary is shared among tiles.
const LONGEST_LOSS_ROW: u64 = 1024;
/// A product leaves its result in groups of this many columns, over which a bias is broadcast.
const GROUPED_COLUMNS: u64 = 16;
/// Results are summed in blocks of this many.
const SUMMED_TOGETHER: u64 = 8;

/// `results` sums, over `elems` values in all. There is nothing to do if each has one value.
fn sums(reducer: Reducer, results: u64, elems: u64) -> Option<Work> {
    let depth = elems.checked_div(results).filter(|&depth| depth > 1)?;
    let matrix = Matrix { rows: depth, cols: SUMMED_TOGETHER };
    Some(Work::ReduceColumns { reducer, batch: results.div_ceil(SUMMED_TOGETHER), matrix })
}

fn binary(operation: Arithmetic, operand: Operand, elems: u64) -> Work {
    Work::Binary { operation, operand, in_place: true, elems }
}

pub struct Uses<'a> {
    operation: &'a Operation,
    task: &'a Task,
    traces: &'a Traces,
    has_gradient: bool,
    elems: u64,
    pub forward: Vec<Use>,
    pub backward: Vec<Use>,
}

impl<'a> Uses<'a> {
    pub fn of(operation: &'a Operation, task: &'a Task, traces: &'a Traces) -> Self {
        let elems = operation.elems;
        let has_gradient = traces.has_gradient(operation);
        let mut uses = Self { operation, task, traces, has_gradient, elems, forward: Vec::new(), backward: Vec::new() };
        if elems > 0 {
            uses.make();
        }
        if let Some(kind) = operation.kind {
            for usage in uses.forward.iter_mut().chain(&mut uses.backward) {
                usage.kind = kind;
            }
        }
        for usage in uses.forward.iter_mut().filter(|usage| usage.kind == Kind::Bias) {
            if let Work::Binary { operand, elems, .. } = &mut usage.work
                && elems.is_multiple_of(GROUPED_COLUMNS)
            {
                *operand = Operand::EachColumn { cols: GROUPED_COLUMNS };
            }
        }
        uses
    }

    fn needs(&self, input: usize) -> bool {
        self.has_gradient && self.operation.inputs.get(input).is_some_and(|input| self.traces.needs_gradient(input))
    }

    fn operand_elems(&self, input: usize) -> u64 {
        self.operation.inputs.get(input).map_or(0, |input| input.elems)
    }

    /// The elements of all its run-time inputs but the largest, which stays where it is.
    fn moved_to_the_largest(&self) -> u64 {
        let sizes = || self.operation.inputs.iter().filter(|input| !input.is_constant()).map(|input| input.elems);
        sizes().fold(0, u64::saturating_add) - sizes().max().unwrap_or(0)
    }

    fn add(&mut self, usage: Use, gradient: Gradient) {
        if usage.count == 0 {
            return;
        }
        self.forward.push(usage);
        if self.has_gradient {
            self.backward.extend(usage.gradients(gradient));
        }
    }

    fn add_forward(&mut self, work: Option<Work>, kind: Kind) {
        self.forward.extend(work.map(|work| Use::new(work, kind, 0)));
    }

    fn add_backward(&mut self, usage: Option<Use>) {
        if self.has_gradient {
            self.backward.extend(usage.map(|usage| Use { suffix: GRADIENT, ..usage }));
        }
    }

    fn add_gradient_sums(&mut self, results: u64, elems: u64, kind: Kind) {
        self.add_backward(sums(Reducer::Add, results, elems).map(|work| Use::new(work, kind, 0)));
    }

    fn each(&self, operation: Arithmetic, kind: Kind, moved: u64) -> Use {
        Use::new(Work::each(operation, self.elems), kind, moved)
    }

    /// PopLibs' steps need two values in a row.
    fn rows_of(&self, cols: u64) -> Matrix {
        Matrix { rows: self.elems.div_ceil(cols.max(1)), cols: cols.max(2) }
    }

    fn make(&mut self) {
        let elems = self.elems;
        match self.operation.form {
            Form::Identity | Form::Part | Form::Rearrangement => {}
            Form::Repetition => self.add_gradient_sums(self.operand_elems(0), elems, Kind::Other),
            Form::Conv { layer, has_bias, summed_planes } => self.convolution(layer, has_bias, summed_planes),
            Form::Product { product, bias_cols, idle_rows } => self.product(product, bias_cols, idle_rows),
            Form::Bias { cols } => {
                let sums = Gradient::ColumnSums(Matrix { rows: elems / cols, cols });
                self.add(self.each(Add, Kind::Bias, 0), if self.needs(1) { sums } else { Gradient::None });
            }
            Form::Pool { plane, depth } => {
                for pooling in [plane].into_iter().chain(depth) {
                    self.add(Use::new(Work::Pool(pooling), Kind::Pooling, 0), Gradient::Own);
                }
            }
            Form::Norm { cols, is_rms } => {
                let work = Work::Norm { matrix: self.rows_of(cols), is_rms, is_gradient: false };
                self.add(Use::new(work, Kind::Normalisation, elems), Gradient::Own);
            }
            Form::Softmax { cols } => {
                let work = Work::Softmax { matrix: self.rows_of(cols), is_gradient: false };
                self.add(Use::new(work, Kind::Attention, elems), Gradient::Own);
            }
            Form::BatchNorm { channels } if self.task.is_training => self.norm_by_statistics(channels, None),
            Form::BatchNorm { .. } => self.scale_and_shift(Some(Operand::Whole), Some(Operand::Whole)),
            Form::GroupNorm { channels, groups } => self.norm_by_statistics(channels, Some(groups)),
            Form::ScaleAndShift { scale, shift } => self.scale_and_shift(scale, shift),
            Form::Activation(activation) => {
                self.add(
                    Use::new(Work::activation(self.task.as_run(activation), elems), Kind::Activation, 0),
                    Gradient::Own,
                );
            }
            Form::Steps(kind, steps) => self.chain_rule(kind, steps.iter().map(|&step| (step, 1)), 0),
            Form::LocalResponseNorm { size } => {
                let squares = [(Step::Map(Function::Square), 1), (Step::Each(Add), size)];
                let division =
                    [Step::Scalar(Multiply), Step::Scalar(Power), Step::Each(Multiply)].map(|step| (step, 1));
                self.chain_rule(Kind::Normalisation, squares.into_iter().chain(division), elems);
            }
            Form::Linear { step, count, moves_its_operand } => {
                let moved = if moves_its_operand { elems } else { 0 };
                self.add(Use::new(self.work_of(step), Kind::Other, moved).times(count), Gradient::Own);
            }
            Form::Arithmetic(operation) => self.arithmetic(operation),
            Form::Gate => self.add(self.each(Multiply, Kind::Other, elems), self.of_both_operands()),
            Form::Logic => self.add(self.each(Add, Kind::Other, self.moved_to_the_largest()), Gradient::None),
            Form::Select => {
                self.add(Use::new(Work::Select { elems }, Kind::Other, self.moved_to_the_largest()), Gradient::Own)
            }
            Form::Triangle => self.add(self.each(Multiply, Kind::Other, self.moved_to_the_largest()), Gradient::Own),
            Form::Reduce(reducer) => {
                let input = self.operand_elems(0);
                self.add_forward(sums(reducer, elems, input), Kind::Other);
                self.add_backward((input > 0).then(|| Use::new(Work::each(Multiply, input), Kind::Other, elems)));
            }
            Form::Gather { indices } => self.lookups(indices, elems, Work::Gather, self.needs(0)),
            Form::Scatter { indices, written, update } => {
                self.lookups(indices, written, |table| Work::Scatter { update, table }, true)
            }
            Form::Interpolation { neighbours } => {
                self.add(self.each(Multiply, Kind::Other, elems).times(neighbours), Gradient::Own);
                self.add(self.each(Add, Kind::Other, 0).times(neighbours - 1), Gradient::Own);
            }
            Form::RunningSum { length } => {
                let doublings = length.next_power_of_two().ilog2();
                self.add(self.each(Add, Kind::Other, elems).times(doublings.into()), Gradient::Own);
            }
            Form::Attention(attention) => self.attention(attention),
            Form::Rotary => {
                self.add(self.each(Multiply, Kind::Attention, 0).times(2), Gradient::Own);
                self.add(self.each(Add, Kind::Attention, elems), Gradient::Own);
            }
            Form::Recurrent(layer) => {
                for _ in 0..layer.directions {
                    self.one_direction(layer);
                }
            }
            Form::Random(sampling @ Sampling::Dropout) if self.task.is_training => {
                self.add(Use::new(Work::Random { sampling, elems }, Kind::Dropout, 0), Gradient::Own);
            }
            Form::Random(Sampling::Dropout) => {}
            Form::Random(sampling) => self.add_forward(Some(Work::Random { sampling, elems }), Kind::Other),
            Form::Choice { cols, chosen } => {
                let matrix = Matrix { rows: (elems / cols).div_ceil(self.task.tiles), cols };
                let largest = Work::ReduceRows { reducer: Reducer::Max, matrix, is_scaled: false, to_float: false };
                self.add(Use::new(largest, Kind::Activation, 0).times(chosen), Gradient::None);
            }
            Form::CrossEntropy { classes } => {
                let softmax = Work::Softmax { matrix: self.rows_of(classes.min(LONGEST_LOSS_ROW)), is_gradient: false };
                self.add(Use::new(softmax, Kind::Head, elems), Gradient::None);
                self.add_backward(Some(self.each(Add, Kind::Head, elems)));
            }
            Form::NegativeLogLikelihood { labels } => {
                self.add(self.each(Add, Kind::Head, elems), Gradient::Own);
                self.add(self.each(Multiply, Kind::Head, 0), Gradient::Own);
                self.add_forward(sums(Reducer::Add, labels, elems), Kind::Head);
            }
            Form::AllReduce { gradient_elems } => {
                let sum = |elems| Use::new(Work::each(Add, elems), Kind::Collective, elems);
                self.add(sum(elems), Gradient::None);
                self.add_backward((gradient_elems > 0).then(|| sum(gradient_elems)));
            }
            Form::TopK { cols, kept } => self.top_k(cols, kept),
            Form::Spectrogram(product) => {
                let usage = Use::new(Work::Matmul(product), Kind::Matmul, elems_of(&[product.rows, product.inner]));
                self.add(usage, Gradient::OfOperands { left: true, right: false });
            }
        }
    }

    fn work_of(&self, step: Step) -> Work {
        let elems = self.elems;
        match step {
            Step::Map(function) => Work::Unary { function, elems },
            Step::Each(operation) => Work::each(operation, elems),
            Step::Scalar(operation) => Work::by_scalar(operation, elems),
            Step::Clamp => Work::Clamp { elems },
        }
    }

    fn of_both_operands(&self) -> Gradient {
        Gradient::OfOperands { left: self.needs(0), right: self.needs(1) }
    }

    /// The inputs that make up a bias follow the two factors.
    fn bias(&mut self, values: u64, elems: u64, kind: Kind) {
        self.add_forward(Some(Work::each(Add, elems)), kind);
        if (2..self.operation.inputs.len()).any(|input| self.needs(input)) {
            self.add_gradient_sums(values, elems, kind);
        }
    }

    fn convolution(&mut self, layer: Convolution, has_bias: bool, summed_planes: u64) {
        let pass = if self.task.is_training { ConvPass::Forward } else { ConvPass::Inference };
        // A layer that is past the limits is refused when its flops are counted.
        let elems = layer.elems().unwrap_or_default();
        self.add(
            Use::new(Work::Conv(Convolution { pass, ..layer }), Kind::Convolution, elems.input),
            self.of_both_operands(),
        );
        if summed_planes > 1 && elems.output > 0 {
            self.add(Use::new(Work::each(Add, elems.output), Kind::Convolution, 0), Gradient::None);
        }
        if has_bias {
            self.bias(layer.out_channels / summed_planes, self.elems, Kind::Bias);
        }
    }

    fn product(&mut self, product: Product, bias_cols: u64, idle_rows: u64) {
        let factors = &self.operation.inputs[..self.operation.inputs.len().min(2)];
        let kind =
            if factors.iter().any(|factor| self.traces.is_weights(factor)) { Kind::Matmul } else { Kind::Attention };
        let moved = factors.iter().filter(|factor| !factor.is_constant()).map(|factor| factor.elems).sum();
        let usage = Use {
            multiplies_weights: factors.get(1).is_some_and(Input::is_constant),
            idle_flops: elems_of(&[2, idle_rows, product.inner, product.cols]),
            ..Use::new(Work::Matmul(product), kind, moved)
        };
        if product.inner > 0 {
            self.add(usage, self.of_both_operands());
        }
        if bias_cols > 0 {
            self.bias(bias_cols, elems_of(&[product.groups, product.rows, bias_cols]), Kind::Bias);
        }
    }

    fn scale_and_shift(&mut self, scale: Option<Operand>, shift: Option<Operand>) {
        self.add_forward(scale.map(|operand| binary(Multiply, operand, self.elems)), Kind::Normalisation);
        self.add_forward(shift.map(|operand| binary(Add, operand, self.elems)), Kind::Normalisation);
    }

    /// A batch norm has statistics for each channel, and any other for each group of each sample.
    fn norm_by_statistics(&mut self, channels: u64, groups: Option<u64>) {
        const KIND: Kind = Kind::Normalisation;
        const BACKWARD_MULTIPLIES: u64 = 6;
        const BACKWARD_ADDS: u64 = 3;
        let statistics = groups.unwrap_or(channels);
        self.add_forward(sums(Reducer::Add, statistics, self.elems), KIND);
        self.add_forward(sums(Reducer::SquareAdd, statistics, self.elems), KIND);
        self.add_forward(
            Some(Work::InvStdDev { has_float_power: false, elems: statistics.div_ceil(self.task.tiles) }),
            KIND,
        );
        // Only a batch norm can fold its gain and its shift into its statistics.
        let passes = if groups.is_some() { 2 } else { 1 };
        self.add(self.each(Multiply, KIND, 0).times(passes), Gradient::None);
        self.add(self.each(Add, KIND, 0).times(passes), Gradient::None);
        self.add_backward(Some(self.each(Multiply, KIND, 0).times(BACKWARD_MULTIPLIES)));
        self.add_backward(Some(self.each(Add, KIND, 0).times(BACKWARD_ADDS)));
        self.add_gradient_sums(2 * statistics, 2 * self.elems, KIND);
        self.add_gradient_sums(2 * channels, 2 * self.elems, KIND);
    }

    /// Each step comes with its count. The gradient is the same steps, and a multiply.
    fn chain_rule(&mut self, kind: Kind, steps: impl Iterator<Item = (Step, u64)>, mut moved: u64) {
        for (step, count) in steps {
            self.add(Use::new(self.work_of(step), kind, std::mem::take(&mut moved)).times(count), Gradient::Own);
        }
        self.add_backward(Some(self.each(Multiply, kind, 0)));
    }

    fn arithmetic(&mut self, operation: Arithmetic) {
        let elems = self.elems;
        let inputs = &self.operation.inputs;
        let is_whole = |input: &Input| !input.is_constant() && input.elems == elems;
        let kind = if operation == Add && inputs.iter().all(is_whole) { Kind::Residual } else { Kind::Other };
        let has_a_scalar = inputs.iter().any(|input| input.elems == 1);
        let second = if has_a_scalar { Operand::Scalar } else { Operand::Whole };
        let moved = self.moved_to_the_largest();
        let of_operand = |place| Use::new(binary(operation, second, elems), kind, if place == 1 { moved } else { 0 });
        self.forward.extend((1..inputs.len()).map(of_operand));
        for place in 0..inputs.len() {
            if self.needs(place) {
                let multiplies = !matches!(operation, Add | Subtract);
                self.add_backward(multiplies.then(|| Use::new(binary(Multiply, second, elems), kind, moved)));
                self.add_gradient_sums(self.operand_elems(place), elems, kind);
            }
        }
    }

    fn lookups(&mut self, indices: u64, moved: u64, work: impl Fn(Matrix) -> Work, has_gradient: bool) {
        if indices > 0 && moved > 0 {
            let table = Matrix { rows: indices.div_ceil(self.task.tiles), cols: moved.div_ceil(indices) };
            self.add(
                Use::new(work(table), Kind::Embedding, moved),
                if has_gradient { Gradient::Own } else { Gradient::None },
            );
        }
    }

    /// PopLibs' bitonic sort first sorts runs as long as the result, and then merges pairs of runs and drops half.
    fn top_k(&mut self, cols: u64, kept: u64) {
        /// The most elements that one vertex takes.
        const MOST_ELEMS: u64 = 65_534;
        let rows = self.elems / kept;
        let tiles = self.task.tiles;
        let run_doublings = u64::from(kept.next_power_of_two().ilog2());
        let steps_over = |width: u64, steps: u64| {
            let elems_of_a_tile = 2 * (rows * width).div_ceil(2 * tiles);
            let turns = elems_of_a_tile.div_ceil(MOST_ELEMS);
            let work = Work::CompareSwap { elems: 2 * elems_of_a_tile.div_ceil(2 * turns) };
            let usage = Use::new(work, Kind::Other, (2 * rows * width).div_ceil(turns)).times(steps * turns);
            Use { element: Some(ElementType::Float), ..usage }
        };
        let mut width = cols;
        self.add(steps_over(width, run_doublings * (run_doublings + 1) / 2), Gradient::None);
        for _ in run_doublings..cols.next_power_of_two().ilog2().into() {
            self.add(steps_over(width, 1), Gradient::None);
            width = width.div_ceil(2).max(1 << run_doublings);
            self.add(steps_over(width, run_doublings), Gradient::None);
        }
        let table = Matrix { rows: self.elems.div_ceil(tiles), cols: 1 };
        self.add_backward(Some(Use::new(Work::Scatter { update: Update::Set, table }, Kind::Other, self.elems)));
    }

    fn attention(&mut self, attention: Attention) {
        const KIND: Kind = Kind::Attention;
        let Product { groups, rows, inner: head_width, cols: keys } = attention.scores;
        let scores = elems_of(&[groups, rows, keys]);
        if scores == 0 {
            return;
        }
        let scale = Use::new(Work::by_scalar(Multiply, scores), KIND, 0);
        let queries_and_keys = elems_of(&[groups, rows + keys, head_width]);
        self.add(Use::new(Work::Matmul(attention.scores), KIND, queries_and_keys), Gradient::OF_BOTH);
        self.add(scale, Gradient::Own);
        if attention.has_cap {
            self.add(Use::new(Work::activation(Activation::Tanh, scores), KIND, 0), Gradient::Own);
            self.add(scale, Gradient::Own);
        }
        self.add_forward(attention.has_mask.then(|| Work::each(Add, scores)), KIND);
        let matrix = Matrix { rows: elems_of(&[groups, rows]), cols: keys.max(2) };
        self.add(Use::new(Work::Softmax { matrix, is_gradient: false }, KIND, scores), Gradient::Own);
        let context = Product { groups, rows, inner: keys, cols: attention.value_width };
        let values = elems_of(&[groups, keys, attention.value_width]);
        self.add(Use::new(Work::Matmul(context), KIND, scores + values), Gradient::OF_BOTH);
    }

    fn one_direction(&mut self, Recurrent { cell, steps, batch, input_width, width, .. }: Recurrent) {
        let dense = |rows, inner| {
            let product = Product { groups: 1, rows, inner, cols: cell.gates * width };
            Use {
                multiplies_weights: true,
                ..Use::new(Work::Matmul(product), Kind::Recurrent, elems_of(&[rows, inner]))
            }
        };
        let all_inputs = elems_of(&[steps, batch]);
        self.add(dense(all_inputs, input_width), Gradient::OfOperands { left: self.needs(0), right: self.needs(1) });
        self.bias(cell.gates * width, elems_of(&[all_inputs, cell.gates, width]), Kind::Recurrent);

        let state = elems_of(&[batch, width]);
        let activation = |activation, elems| Use::new(Work::activation(activation, elems), Kind::Recurrent, 0);
        let each = |operation, elems| Use::new(Work::each(operation, elems), Kind::Recurrent, elems);
        let of_one_step = [
            (1, dense(batch, width), Gradient::OfOperands { left: true, right: self.needs(2) }),
            (1, each(Add, cell.gates * state), Gradient::Own),
            (cell.sigmoid_gates.min(1), activation(Activation::Sigmoid, cell.sigmoid_gates * state), Gradient::Own),
            (cell.activations, activation(cell.activation, state), Gradient::Own),
            (cell.multiplies, each(Multiply, state), Gradient::OF_BOTH),
            (cell.adds, each(Add, state), Gradient::Own),
        ];
        for (count, usage, gradient) in of_one_step {
            for _ in 0..count {
                self.add(Use { is_looped: true, ..usage.times(steps) }, gradient);
            }
        }
    }
}
