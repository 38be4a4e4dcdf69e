//! A transformer's layer: attention and an MLP, each in a branch that is added to its input.

use super::architecture::{Architecture, Experts, Stack};
use super::operations::{Data, Keeps, Routing, Writer};
use super::traits::Trait;
use crate::family::conv::Product;
use crate::family::reduce::Operation as Reducer;
use crate::network::backward::Gradient;
use crate::network::graph::{Kind, TensorId, Use, elems_of};
use crate::network::work::{Activation, Arithmetic, Matrix, Work};

/// A stack of a model, over one batch of sequences.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub model: &'a Architecture,
    pub stack: Stack,
    /// As it is run.
    pub activation: Activation,
    pub batch: u64,
    pub seq: u64,
    pub has_mask: bool,
}

/// What makes one layer differ from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LayerKind {
    /// The positions that a token attends to.
    pub keys: u64,
    pub has_experts: bool,
    /// Which weights it has, where layers share them.
    pub shared: Option<u64>,
    /// A last layer ends the life of what all layers read, so it cannot stand for the others.
    pub is_last: bool,
}

/// The encoder's output, for a decoder to attend to.
#[derive(Clone, Copy)]
pub struct Encoded<'a> {
    pub tensor: TensorId,
    pub pass: Pass<'a>,
}

/// What the second half of attention works on.
struct Attending {
    keys: u64,
    /// The tensor that has the keys and the values, and the elements of each that must be moved.
    source: TensorId,
    moved_of_each: u64,
    has_position_bias: bool,
    has_mask: bool,
}

impl Pass<'_> {
    fn has(&self, wanted: Trait) -> bool {
        self.model.has(wanted)
    }

    pub fn tokens(&self) -> u64 {
        elems_of(&[self.batch, self.seq])
    }

    pub fn all_tokens(&self) -> Routing {
        Routing::plain(self.tokens())
    }

    /// The elements of this many columns for each token.
    pub fn elems(&self, cols: u64) -> u64 {
        elems_of(&[self.tokens(), cols])
    }

    fn query_width(&self) -> u64 {
        self.stack.heads * self.stack.head_width
    }

    pub fn key_width(&self) -> u64 {
        self.stack.key_heads * self.stack.head_width
    }

    /// Of a norm with this many columns.
    fn norm_weights(&self, cols: u64) -> u64 {
        if self.has(Trait::Shift) && !self.has(Trait::Rms) { 2 * cols } else { cols }
    }

    fn norm_use(&self, matrix: Matrix, kind: Kind) -> Use {
        Use::new(
            Work::Norm { matrix, is_rms: self.has(Trait::Rms), is_gradient: false },
            kind,
            elems_of(&[matrix.rows, matrix.cols]),
        )
    }

    pub fn norm_of(&self, writer: &mut Writer, name: &str, kind: Kind, matrix: Matrix) {
        let request = self.norm_use(matrix, kind);
        let weights = vec![writer.weight(self.norm_weights(matrix.cols))];
        writer.add(name, request, Gradient::Own, Data { weights, ..Data::writing(request.moved, Keeps::Operands) });
    }

    pub fn norm_if(&self, writer: &mut Writer, place: Trait) {
        if self.has(place) {
            self.norm_of(writer, "norm", Kind::Normalisation, Matrix { rows: self.tokens(), cols: self.model.width });
        }
    }

    pub fn dropout_if(&self, writer: &mut Writer, site: Trait, cols: u64) {
        if self.has(site) {
            writer.dropout("dropout", self.elems(cols), None);
        }
    }

    pub fn layer(&self, writer: &mut Writer, kind: LayerKind, encoded: Option<Encoded<'_>>) {
        let input = writer.current;
        self.norm_if(writer, Trait::NormBefore);
        let normalised = writer.current;
        self.self_attention(writer, kind.keys);
        self.end_branch(writer, input, Trait::DropAttention);

        if let Some(encoded) = encoded {
            let outer_prefix = std::mem::replace(&mut writer.prefix, "cross-".into());
            let input = writer.current;
            self.norm_if(writer, Trait::NormBefore);
            self.cross_attention(writer, encoded);
            self.end_branch(writer, input, Trait::DropAttention);
            writer.prefix = outer_prefix;
        }

        let attended = writer.current;
        if self.has(Trait::OneNorm) {
            writer.current = normalised;
        } else {
            writer.current = if self.has(Trait::Parallel) { input } else { attended };
            self.norm_if(writer, Trait::NormBefore);
        }
        match self.model.experts.as_ref().filter(|_| kind.has_experts) {
            Some(experts) => self.experts(writer, experts),
            None => self.mlp(writer, self.all_tokens(), self.stack.inner),
        }
        self.end_branch(writer, attended, Trait::DropMlp);
    }

    fn end_branch(&self, writer: &mut Writer, input: TensorId, dropout_site: Trait) {
        let width = self.model.width;
        let elems = self.elems(width);
        self.norm_if(writer, Trait::NormOutput);
        if self.has(Trait::LayerScale) {
            let weights = writer.weight(width);
            writer.gate("layer-scale", Kind::Residual, elems, Data::in_place([weights]));
        } else if self.has(Trait::BranchScale) {
            writer.scale("branch-scale", Kind::Residual, elems);
        }
        self.dropout_if(writer, dropout_site, width);
        writer.residual("residual", elems, 1, Some(input));
        self.norm_if(writer, Trait::NormAfter);
    }

    /// Of the keys' and the values' columns together.
    fn key_value_bias(&self) -> u64 {
        if self.has(Trait::KeyBias) { 2 * self.key_width() } else { self.key_width() }
    }

    fn self_attention(&self, writer: &mut Writer, keys: u64) {
        let source =
            writer.dense("qkv", self.all_tokens(), self.model.width, self.query_width() + 2 * self.key_width());
        if self.has(Trait::QkvBias) {
            writer.bias("qkv-bias", Kind::Bias, self.all_tokens(), self.query_width() + self.key_value_bias());
        }
        self.norm_of_heads(writer, "q-norm", self.stack.heads);
        self.norm_of_heads(writer, "k-norm", self.stack.key_heads);
        let rotated = self.elems((self.stack.heads + self.stack.key_heads) * self.model.rotated_columns);
        if rotated > 0 {
            let each = |operation, moved| Use::new(Work::each(operation, rotated), Kind::Attention, moved);
            writer.add("rotary-multiply", each(Arithmetic::Multiply, 0).times(2), Gradient::Own, Data::default());
            writer.add("rotary-add", each(Arithmetic::Add, rotated), Gradient::Own, Data::default());
        }
        let has_position_bias = self.has(Trait::Alibi) || self.model.buckets > 0;
        let moved_of_each = self.elems(self.key_width());
        self.attend(writer, Attending { keys, source, moved_of_each, has_position_bias, has_mask: self.has_mask });
    }

    fn norm_of_heads(&self, writer: &mut Writer, name: &str, heads: u64) {
        let head_width = self.stack.head_width;
        let head_by_head = Matrix { rows: self.elems(heads), cols: head_width };
        let (matrix, weights) = if self.has(Trait::HeadNorm) {
            (head_by_head, self.norm_weights(head_width))
        } else if self.has(Trait::OwnHeadNorm) {
            (head_by_head, heads * head_width)
        } else if self.has(Trait::FullNorm) {
            (Matrix { rows: self.tokens(), cols: heads * head_width }, self.norm_weights(heads * head_width))
        } else {
            return;
        };
        let weights = writer.weight(weights);
        writer.add(name, self.norm_use(matrix, Kind::Normalisation), Gradient::Own, Data::in_place([weights]));
    }

    fn cross_attention(&self, writer: &mut Writer, Encoded { tensor, pass: encoder }: Encoded<'_>) {
        let queries = writer.dense("query", self.all_tokens(), self.model.width, self.query_width());
        if self.has(Trait::QkvBias) {
            writer.bias("query-bias", Kind::Bias, self.all_tokens(), self.query_width());
        }
        writer.current = tensor;
        let source = writer.dense("key-value", encoder.all_tokens(), self.model.width, 2 * self.key_width());
        if self.has(Trait::QkvBias) {
            writer.bias("key-value-bias", Kind::Bias, encoder.all_tokens(), self.key_value_bias());
        }
        writer.current = queries;
        let moved_of_each = encoder.elems(self.key_width());
        self.attend(
            writer,
            Attending {
                keys: encoder.seq,
                source,
                moved_of_each,
                has_position_bias: false,
                has_mask: encoder.has_mask,
            },
        );
    }

    /// From the queries, which are the current tensor, to the branch's result.
    fn attend(&self, writer: &mut Writer, attending: Attending) {
        let Attending { keys, source, moved_of_each, .. } = attending;
        let Stack { heads, key_heads, head_width, .. } = self.stack;
        let rows = self.elems(heads);
        let scores = elems_of(&[rows, keys]);
        let queries = self.elems(self.query_width());
        // The heads that share keys are rows of one product.
        let product = |inner, cols, moved| {
            let product =
                Product { groups: self.batch * key_heads, rows: elems_of(&[self.seq, heads / key_heads]), inner, cols };
            Use::new(Work::Matmul(product), Kind::Attention, moved)
        };
        let of_source = |result| Data { also_reads: Some(source), ..Data::writing(result, Keeps::Operands) };

        writer.add("scores", product(head_width, keys, queries + moved_of_each), Gradient::OF_BOTH, of_source(scores));
        if self.has(Trait::Scale) {
            writer.scale("scale", Kind::Attention, scores);
        }
        if self.has(Trait::Cap) {
            writer.activation("cap", Kind::Attention, Activation::Tanh, scores);
            writer.scale("cap-scale", Kind::Attention, scores);
        }
        if attending.has_position_bias {
            writer.add_constant("position-bias", Kind::Attention, scores, 0);
        }
        if attending.has_mask {
            writer.add_constant("mask", Kind::Attention, scores, 0);
        }
        let sinks = self.has(Trait::Sinks).then(|| writer.weight(heads));
        writer.softmax("softmax", Kind::Attention, Matrix { rows, cols: keys + u64::from(sinks.is_some()) }, sinks);
        if self.has(Trait::DropProbabilities) {
            writer.dropout("attention-dropout", scores, Some(scores));
        }
        writer.add("context", product(keys, head_width, scores + moved_of_each), Gradient::OF_BOTH, of_source(queries));
        writer.dense("output", self.all_tokens(), self.query_width(), self.model.width);
        if self.has(Trait::OutputBias) {
            writer.bias("hidden-bias", Kind::Bias, self.all_tokens(), self.model.width);
        }
    }

    fn mlp(&self, writer: &mut Writer, routing: Routing, inner: u64) {
        let up_width = if self.has(Trait::Gated) { 2 * inner } else { inner };
        let inner_elems = elems_of(&[routing.rows(), inner]);
        let up = writer.dense("up", routing, self.model.width, up_width);
        if self.has(Trait::MlpBias) {
            writer.bias("up-bias", Kind::Bias, routing, up_width);
        }
        if self.has(Trait::Clamp) {
            let request = Use::new(Work::Clamp { elems: elems_of(&[routing.rows(), up_width]) }, Kind::Activation, 0);
            writer.add("clamp", request, Gradient::Own, Data::default());
        }
        writer.activation("activation", Kind::Activation, self.activation, inner_elems);
        if self.has(Trait::Gated) {
            writer.gate(
                "gate",
                Kind::Activation,
                inner_elems,
                Data { also_reads: Some(up), ..Data::writing(inner_elems, Keeps::Operands) },
            );
        }
        if self.has(Trait::DropInner) {
            writer.dropout("inner-dropout", inner_elems, None);
        }
        writer.dense("down", routing, inner, self.model.width);
        if self.has(Trait::MlpBias) {
            writer.bias("hidden-bias", Kind::Bias, routing, self.model.width);
        }
    }

    fn experts(&self, writer: &mut Writer, experts: &Experts) {
        let width = self.model.width;
        let hidden = self.elems(width);
        let input = writer.current;
        writer.dense("router", self.all_tokens(), width, experts.count);
        if self.has(Trait::MlpBias) {
            writer.bias("router-bias", Kind::Bias, self.all_tokens(), experts.count);
        }
        writer.softmax("router-softmax", Kind::Activation, Matrix { rows: self.tokens(), cols: experts.count }, None);
        let matrix = Matrix { rows: self.tokens().div_ceil(writer.tiles), cols: experts.count };
        let largest = Work::ReduceRows { reducer: Reducer::Max, matrix, is_scaled: false, to_float: false };
        writer.add("top", Use::new(largest, Kind::Activation, 0).times(experts.top), Gradient::None, Data::default());

        let routing = Routing { experts: experts.count, top: experts.top, choices: self.elems(experts.top) };
        let chosen = elems_of(&[routing.choices, width]);
        writer.current = input;
        writer.lookup(
            "dispatch",
            Kind::Activation,
            Matrix { rows: routing.choices, cols: width },
            Data::writing(chosen, Keeps::Nothing),
        );
        writer.prefixed("expert-", |writer| self.mlp(writer, routing, experts.inner));
        writer.gate("expert-weight", Kind::Activation, chosen, Data::writing(hidden, Keeps::Operands));
        if experts.top > 1 {
            writer.residual("combine", hidden, experts.top - 1, None);
        }
        if experts.shared_inner > 0 {
            let combined = std::mem::replace(&mut writer.current, input);
            writer.prefixed("shared-", |writer| self.mlp(writer, self.all_tokens(), experts.shared_inner));
            let shared = std::mem::replace(&mut writer.current, input);
            writer.dense("shared-router", self.all_tokens(), width, 1);
            writer.gate("shared-weight", Kind::Activation, hidden, Data::default());
            writer.current = combined;
            writer.residual("combine", hidden, 1, Some(shared));
        }
    }
}
