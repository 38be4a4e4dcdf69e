//! Gated delta layers, as in Qwen3-Next. Each head has a matrix of state in place of a cache of keys and values.

use super::architecture::Delta;
use super::branches::Pass;
use super::operations::Writer;
use crate::family::conv::{ConvPass, Convolution, Product};
use crate::family::work::{Activation, Arithmetic, Matrix};
use crate::network::form::{Form, Step};
use crate::network::forward::{Input, Keeps, Kind, TensorId, elems_of};
use crate::plan::window::Window;

/// The tokens that are worked on at once. The state passes from each chunk to the next.
const CHUNK: u64 = 64;

impl Delta {
    /// The queries, the keys and the values, which a short convolution mixes over time.
    fn channels(&self) -> u64 {
        2 * self.key_heads * self.key_width + self.value_heads * self.value_width
    }

    /// What a sample carries from one token to the next.
    pub fn state_elems(&self) -> u64 {
        elems_of(&[self.value_heads, self.key_width, self.value_width]) + elems_of(&[self.channels(), self.kernel - 1])
    }
}

impl Pass<'_> {
    fn short_convolution(&self, writer: &mut Writer, delta: Delta, is_cached: bool) {
        let channels = delta.channels();
        let (size, padding_before) = if is_cached { (delta.kernel, 0) } else { (self.seq, delta.kernel - 1) };
        let layer = Convolution {
            batch: self.batch,
            groups: channels,
            in_channels: channels,
            out_channels: channels,
            rows: None,
            cols: Window { size, kernel: delta.kernel, padding_before, ..Window::UNIT },
            is_transposed: false,
            pass: ConvPass::Inference,
        };
        let elems = self.elems(channels);
        let convolution =
            writer.add("convolution", Kind::Recurrent, Form::Conv { layer, has_bias: false, summed_planes: 1 }, elems);
        convolution.with_weights(elems_of(&[channels, delta.kernel])).writing(elems, Keeps::Inputs);
        writer.activation("activation", Kind::Recurrent, Activation::Swish, elems);
    }

    /// A product with a part of `source`. With several turns it is a loop over the chunks, and writes all their results.
    fn with_state(writer: &mut Writer, name: &str, product: Product, turns: u64, source: TensorId) {
        let right = Input::of_tensor(source, elems_of(&[product.groups, product.inner, product.cols]));
        writer.product(name, Kind::Recurrent, product, 0, right).operation().extras.turns = Some(turns);
        let result = &mut writer.graph.tensors[writer.current.0];
        result.elems = elems_of(&[result.elems, turns]);
    }

    fn delta_rule_in_chunks(&self, writer: &mut Writer, Delta { value_heads, key_width, value_width, .. }: Delta) {
        let mixed = writer.current;
        let chunks = self.seq.div_ceil(CHUNK);
        let heads = self.batch * value_heads;
        let of_every_chunk = |rows, inner, cols| Product { groups: elems_of(&[heads, chunks]), rows, inner, cols };
        let of_one_chunk = |rows, inner, cols| Product { groups: heads, rows, inner, cols };

        // The queries and the keys each meet the keys of their own chunk.
        Self::with_state(writer, "scores", of_every_chunk(2 * CHUNK, key_width, CHUNK), 1, mixed);
        writer.combine("decay", Kind::Recurrent, Form::Gate, elems_of(&[heads, chunks, 2 * CHUNK, CHUNK]));
        // The triangular solve is costed as a product. Like PyTorch's counter, the flops leave it out.
        let solve = of_every_chunk(CHUNK, CHUNK, key_width + value_width);
        let right = Input::of_tensor(mixed, elems_of(&[solve.groups, CHUNK, solve.cols]));
        writer.product("solve", Kind::Recurrent, solve, elems_of(&[solve.groups, CHUNK]), right);

        Self::with_state(writer, "read-state", of_one_chunk(2 * CHUNK, key_width, value_width), chunks, mixed);
        let corrected = writer.current;
        Self::with_state(writer, "write-state", of_one_chunk(key_width, CHUNK, value_width), chunks, corrected);
        Self::with_state(writer, "context", of_one_chunk(CHUNK, CHUNK, value_width), chunks, corrected);
    }

    fn delta_rule_for_one_token(&self, writer: &mut Writer, Delta { value_heads, key_width, value_width, .. }: Delta) {
        let mixed = writer.current;
        let groups = self.batch * value_heads;
        let state = elems_of(&[groups, key_width, value_width]);
        let each = |operation| Form::Linear { step: Step::Each(operation), count: 1, moves_its_operand: false };
        writer.add("decay", Kind::Recurrent, each(Arithmetic::Multiply), state);
        Self::with_state(
            writer,
            "read-state",
            Product { groups, rows: 2, inner: key_width, cols: value_width },
            1,
            mixed,
        );
        let read = writer.current;
        Self::with_state(
            writer,
            "write-state",
            Product { groups, rows: key_width, inner: 1, cols: value_width },
            1,
            read,
        );
        writer.add("add-state", Kind::Recurrent, each(Arithmetic::Add), state);
        writer.current = read;
    }

    pub fn gated_delta(&self, writer: &mut Writer, delta: Delta, is_cached: bool) {
        let values = delta.value_heads * delta.value_width;
        writer.prefixed("delta-", |writer| {
            // Beside the channels come a gate for each value, and a rate of decay and of learning for each head.
            let cols = delta.channels() + values + 2 * delta.value_heads;
            let projected = writer.layer_matrix("input", self.all_tokens(), self.model.width, cols);
            let rates = self.elems(2 * delta.value_heads);
            writer
                .add("rates", Kind::Recurrent, Form::Activation(Activation::Sigmoid), rates)
                .with_weights(2 * delta.value_heads);
            self.short_convolution(writer, delta, is_cached);
            let queries_and_keys = Matrix { rows: self.elems(2 * delta.key_heads), cols: delta.key_width };
            self.norm_in_place(writer, "qk-norm", Kind::Normalisation, queries_and_keys);
            if is_cached {
                self.delta_rule_for_one_token(writer, delta);
            } else {
                self.delta_rule_in_chunks(writer, delta);
            }
            self.norm_of(
                writer,
                "norm",
                Kind::Normalisation,
                Matrix { rows: self.elems(delta.value_heads), cols: delta.value_width },
            );
            self.gate_by(writer, "gate", Activation::Swish, projected, values);
            writer.layer_matrix("output", self.all_tokens(), values, self.model.width);
        });
    }
}
