//! A transformer's layer: attention and an MLP, each in a branch that is added to its input.

use super::architecture::{Architecture, Experts, Stack};
use super::operations::{Added, EXPERT_PREFIX, Writer};
use super::traits::Trait;
use crate::family::conv::Product;
use crate::family::work::{Activation, Arithmetic, Matrix};
use crate::network::form::{Form, Step};
use crate::network::forward::{Input, Keeps, Kind, Routing, Slicing, TensorId, elems_of};

/// The updated cache is spread evenly over the tiles, and the product then gathers it again. This is calibrated.
pub const MOVES_OF_THE_CACHE: u64 = 2;

/// A stack of a model, over one batch of sequences.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub model: &'a Architecture,
    pub stack: Stack,
    pub batch: u64,
    pub seq: u64,
    pub has_mask: bool,
}

/// What makes one layer differ from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LayerKind {
    /// The positions that a token attends to.
    pub keys: u64,
    pub is_cached: bool,
    pub has_experts: bool,
    /// Whether a gated delta rule takes the place of attention.
    pub is_delta: bool,
    /// Which weights it has, where layers share them.
    pub shared: Option<u64>,
    /// A last layer ends the life of what all layers read, so it cannot stand for the others.
    pub is_last: bool,
}

/// The encoder's output, for a decoder to attend to.
#[derive(Clone, Copy)]
pub struct Encoded<'a> {
    /// A later token has none, since the keys and values that were made from it are cached.
    pub tensor: Option<TensorId>,
    pub pass: Pass<'a>,
}

/// What the queries attend to.
#[derive(Clone, Copy)]
pub struct Attending {
    pub keys: u64,
    pub key_heads: u64,
    pub key_width: u64,
    pub value_width: u64,
    /// The tensor that has the keys and the values, unless they are all in a cache.
    pub source: Option<TensorId>,
    /// The tokens whose keys and values must be moved.
    pub moved_rows: u64,
    pub has_position_bias: bool,
    pub has_mask: bool,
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

    /// The weights of a norm with this many columns.
    fn norm_weights(&self, cols: u64) -> u64 {
        if self.has(Trait::Shift) && !self.has(Trait::Rms) { 2 * cols } else { cols }
    }

    pub fn norm_in_place<'w>(&self, writer: &'w mut Writer, name: &str, kind: Kind, matrix: Matrix) -> Added<'w> {
        let form = Form::Norm { cols: matrix.cols, is_rms: self.has(Trait::Rms) };
        writer.add(name, kind, form, elems_of(&[matrix.rows, matrix.cols]))
    }

    pub fn norm_of(&self, writer: &mut Writer, name: &str, kind: Kind, matrix: Matrix) {
        let norm = self.norm_in_place(writer, name, kind, matrix).with_weights(self.norm_weights(matrix.cols));
        norm.writing(elems_of(&[matrix.rows, matrix.cols]), Keeps::Inputs);
    }

    pub fn norm_if(&self, writer: &mut Writer, place: Trait) {
        if self.has(place) {
            self.norm_of(writer, "norm", Kind::Normalisation, Matrix { rows: self.tokens(), cols: self.model.width });
        }
    }

    pub fn dropout_if(&self, writer: &mut Writer, site: Trait, cols: u64) {
        if self.has(site) {
            writer.dropout("dropout", self.elems(cols));
        }
    }

    pub fn layer(&self, writer: &mut Writer, kind: LayerKind, encoded: Option<Encoded<'_>>) {
        let input = writer.current;
        self.norm_if(writer, Trait::NormBefore);
        let normalised = writer.current;
        match (self.model.delta, self.model.latent) {
            (Some(delta), _) if kind.is_delta => self.gated_delta(writer, delta, kind.is_cached),
            (_, Some(latent)) => self.latent_attention(writer, kind, latent),
            _ => self.self_attention(writer, kind),
        }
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
        writer.all_reduce("all-reduce", elems, elems);
        self.norm_if(writer, Trait::NormOutput);
        if self.has(Trait::LayerScale) {
            writer.add("layer-scale", Kind::Residual, Form::Gate, elems).with_weights(width);
        } else if self.has(Trait::BranchScale) {
            writer.scale("branch-scale", Kind::Residual, elems);
        }
        self.dropout_if(writer, dropout_site, width);
        writer.residual("residual", elems, 1, input);
        self.norm_if(writer, Trait::NormAfter);
    }

    /// The columns of the keys and the values that have a bias.
    fn key_value_bias(&self) -> u64 {
        if self.has(Trait::KeyBias) { 2 * self.key_width() } else { self.key_width() }
    }

    pub fn rotate(&self, writer: &mut Writer, cols: u64) {
        if cols > 0 {
            let products = Form::Linear { step: Step::Each(Arithmetic::Multiply), count: 2, moves_its_operand: false };
            let sum = Form::Linear { step: Step::Each(Arithmetic::Add), count: 1, moves_its_operand: true };
            writer.add("rotary-multiply", Kind::Attention, products, self.elems(cols));
            writer.add("rotary-add", Kind::Attention, sum, self.elems(cols));
        }
    }

    /// Multiplies the current tensor by an activation of this many columns of `gates`.
    pub fn gate_by(&self, writer: &mut Writer, name: &str, activation: Activation, gates: TensorId, cols: u64) {
        let elems = self.elems(cols);
        let gated = std::mem::replace(&mut writer.current, gates);
        writer.activation(&format!("{name}-activation"), Kind::Activation, activation, elems);
        writer
            .add(name, Kind::Activation, Form::Gate, elems)
            .reading(Input::of_tensor(gated, elems))
            .writing(elems, Keeps::Inputs);
    }

    /// The stack's own keys and values.
    pub fn attending(&self, keys: u64, source: TensorId, moved_rows: u64) -> Attending {
        Attending {
            keys,
            key_heads: self.stack.key_heads,
            key_width: self.stack.head_width,
            value_width: self.stack.head_width,
            source: Some(source),
            moved_rows,
            has_position_bias: self.has(Trait::Alibi) || self.model.buckets > 0,
            has_mask: self.has_mask,
        }
    }

    fn self_attention(&self, writer: &mut Writer, LayerKind { keys, is_cached, .. }: LayerKind) {
        let queries_and_gates = self.query_width() * if self.has(Trait::GatedAttention) { 2 } else { 1 };
        let source =
            writer.layer_matrix("qkv", self.all_tokens(), self.model.width, queries_and_gates + 2 * self.key_width());
        if self.has(Trait::QkvBias) {
            writer.bias("qkv-bias", Kind::Bias, self.all_tokens(), queries_and_gates + self.key_value_bias());
        }
        self.norm_of_heads(writer, "q-norm", self.stack.heads);
        self.norm_of_heads(writer, "k-norm", self.stack.key_heads);
        self.rotate(writer, (self.stack.heads + self.stack.key_heads) * self.model.rotated_columns);
        let cached_rows = if is_cached { elems_of(&[self.batch, keys]) } else { 0 };
        self.attend(writer, self.attending(keys, source, self.tokens() + MOVES_OF_THE_CACHE * cached_rows));
        if self.has(Trait::GatedAttention) {
            self.gate_by(writer, "attention-gate", Activation::Sigmoid, source, self.query_width());
        }
        self.project_out_of_attention(writer, self.query_width());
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
        self.norm_in_place(writer, name, Kind::Normalisation, matrix).with_weights(weights);
    }

    fn cross_attention(&self, writer: &mut Writer, Encoded { tensor, pass: encoder }: Encoded<'_>) {
        let queries = writer.layer_matrix("query", self.all_tokens(), self.model.width, self.query_width());
        if self.has(Trait::QkvBias) {
            writer.bias("query-bias", Kind::Bias, self.all_tokens(), self.query_width());
        }
        let mut source = None;
        if let Some(tensor) = tensor {
            writer.current = tensor;
            source =
                Some(writer.layer_matrix("key-value", encoder.all_tokens(), self.model.width, 2 * self.key_width()));
            if self.has(Trait::QkvBias) {
                writer.bias("key-value-bias", Kind::Bias, encoder.all_tokens(), self.key_value_bias());
            }
        }
        writer.current = queries;
        let own = self.attending(encoder.seq, queries, encoder.tokens());
        self.attend(writer, Attending { source, has_position_bias: false, has_mask: encoder.has_mask, ..own });
        self.project_out_of_attention(writer, self.query_width());
    }

    /// It goes from the queries, which are the current tensor, to the weighted sums of the values.
    pub fn attend(&self, writer: &mut Writer, attending: Attending) {
        let Attending { keys, key_heads, key_width, value_width, source, moved_rows, .. } = attending;
        let heads = self.stack.heads;
        let rows = self.elems(heads);
        let scores = elems_of(&[rows, keys]);
        // The heads that share keys are rows of one product.
        let product = |inner, cols| Product {
            groups: self.batch * key_heads,
            rows: elems_of(&[self.seq, heads / key_heads]),
            inner,
            cols,
        };
        let of_source = |writer: &Writer, width| {
            Input::of_tensor(source.unwrap_or(writer.current), elems_of(&[moved_rows, key_heads, width]))
        };
        let slicing = Slicing { rows_of_a_sample: self.seq, is_attention: true, writes_its_whole_result: false };

        writer.slicing = Some(slicing);
        writer.product("scores", Kind::Attention, product(key_width, keys), 0, of_source(writer, key_width));
        if self.has(Trait::Scale) {
            writer.scale("scale", Kind::Attention, scores);
        }
        if self.has(Trait::Cap) {
            writer.activation("cap", Kind::Attention, Activation::Tanh, scores);
            writer.scale("cap-scale", Kind::Attention, scores);
        }
        if attending.has_position_bias {
            writer.add_constant("position-bias", Kind::Attention, scores);
        }
        if attending.has_mask {
            writer.add_constant("mask", Kind::Attention, scores);
        }
        if self.has(Trait::Sinks) {
            writer.softmax("softmax", Kind::Attention, Matrix { rows, cols: keys + 1 }).with_weights(heads);
        } else {
            writer.softmax("softmax", Kind::Attention, Matrix { rows, cols: keys });
        }
        if self.has(Trait::DropProbabilities)
            && let Some(dropout) = writer.dropout("attention-dropout", scores)
        {
            dropout.writing(scores, Keeps::Nothing);
        }
        writer.slicing = Some(Slicing { writes_its_whole_result: true, ..slicing });
        writer.product("context", Kind::Attention, product(keys, value_width), 0, of_source(writer, value_width));
        writer.slicing = None;
    }

    pub fn project_out_of_attention(&self, writer: &mut Writer, cols: u64) {
        writer.layer_matrix("output", self.all_tokens(), cols, self.model.width);
        if self.has(Trait::OutputBias) {
            writer.bias("hidden-bias", Kind::Bias, self.all_tokens(), self.model.width);
        }
    }

    fn mlp(&self, writer: &mut Writer, routing: Routing, inner: u64) {
        let up_width = if self.has(Trait::Gated) { 2 * inner } else { inner };
        let inner_elems = elems_of(&[routing.rows(), inner]);
        let up = writer.layer_matrix("up", routing, self.model.width, up_width);
        if self.has(Trait::MlpBias) {
            writer.bias("up-bias", Kind::Bias, routing, up_width);
        }
        if self.has(Trait::Clamp) {
            let form = Form::Linear { step: Step::Clamp, count: 1, moves_its_operand: false };
            writer.add("clamp", Kind::Activation, form, elems_of(&[routing.rows(), up_width]));
        }
        writer.activation("activation", Kind::Activation, self.model.activation, inner_elems);
        if self.has(Trait::Gated) {
            let gate = writer.add("gate", Kind::Activation, Form::Gate, inner_elems);
            gate.reading(Input::of_tensor(up, inner_elems)).writing(inner_elems, Keeps::Inputs);
        }
        if self.has(Trait::DropInner) {
            writer.dropout("inner-dropout", inner_elems);
        }
        writer.layer_matrix("down", routing, inner, self.model.width);
        if self.has(Trait::MlpBias) {
            writer.bias("hidden-bias", Kind::Bias, routing, self.model.width);
        }
    }

    fn experts(&self, writer: &mut Writer, experts: &Experts) {
        let width = self.model.width;
        let hidden = self.elems(width);
        let input = writer.current;
        writer.dense("router", Kind::Matmul, self.all_tokens(), width, experts.count);
        if self.has(Trait::MlpBias) {
            writer.bias("router-bias", Kind::Bias, self.all_tokens(), experts.count);
        }
        writer.softmax("router-softmax", Kind::Activation, Matrix { rows: self.tokens(), cols: experts.count });
        let choice = Form::Choice { cols: experts.count, chosen: experts.top };
        writer.add("top", Kind::Activation, choice, self.elems(experts.count));

        let routing = Routing { count: experts.count, top: experts.top, choices: self.elems(experts.top) };
        let chosen = elems_of(&[routing.choices, width]);
        writer.current = input;
        let dispatched = Matrix { rows: routing.choices, cols: width };
        writer.lookup("dispatch", Kind::Activation, dispatched, None).writing(chosen, Keeps::Nothing);
        writer.prefixed(EXPERT_PREFIX, |writer| self.mlp(writer, routing, experts.inner));
        writer.combine("expert-weight", Kind::Activation, Form::Gate, chosen).writing(hidden, Keeps::Inputs);
        if experts.top > 1 {
            writer.residual("combine", hidden, experts.top - 1, writer.current);
        }
        if experts.shared_inner > 0 {
            let combined = std::mem::replace(&mut writer.current, input);
            writer.prefixed("shared-", |writer| self.mlp(writer, self.all_tokens(), experts.shared_inner));
            let shared = std::mem::replace(&mut writer.current, input);
            if self.has(Trait::SharedExpertGate) {
                writer.dense("shared-router", Kind::Matmul, self.all_tokens(), width, 1);
                writer.combine("shared-weight", Kind::Activation, Form::Gate, hidden);
            }
            writer.current = combined;
            writer.residual("combine", hidden, 1, shared);
        }
    }
}
