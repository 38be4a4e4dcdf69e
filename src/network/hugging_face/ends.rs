//! What comes before and after a transformer's layers: the embedding, the last norm and the head.

use super::branches::Pass;
use super::operations::{Part, Writer};
use super::traits::Trait;
use crate::family::conv::Product;
use crate::family::work::{Activation, Arithmetic, Matrix};
use crate::network::execution::{ALL_TOKENS, Head, Task};
use crate::network::form::Form;
use crate::network::forward::{Input, Keeps, Kind, Routing, Slicing, WeightId, elems_of};

const SPARE_POSITIONS: u64 = 2;
const STEM_KERNEL: u64 = 3;
/// The stem's second convolution has a stride of 2.
const FRAMES_PER_TOKEN: u64 = 2;

/// What a stack starts from.
#[derive(Clone, Copy)]
pub enum Start {
    /// The tokens are looked up in this vocabulary.
    Tokens(WeightId),
    Patches,
    Sound,
}

impl Pass<'_> {
    fn is_narrow(&self) -> bool {
        self.model.embedding_width != self.model.width
    }

    /// `keys` are the positions that a token attends to.
    pub fn embedding(&self, writer: &mut Writer, start: Start, keys: u64) {
        let model = self.model;
        let narrow = if self.is_narrow() { "narrow-" } else { "" };
        match start {
            Start::Tokens(table) => writer.prefixed(narrow, |writer| self.token_lookup(writer, table)),
            Start::Patches => self.patches(writer),
            Start::Sound => self.stem(writer),
        }
        if model.has(Trait::Narrow) {
            writer.prefixed(narrow, |writer| self.positions(writer, model.embedding_width));
            if self.is_narrow() || model.has(Trait::AlwaysProjects) {
                writer.dense("project", Kind::Matmul, self.all_tokens(), model.embedding_width, model.width);
                writer.bias("project-bias", Kind::Bias, self.all_tokens(), model.width);
            }
        } else {
            if self.is_narrow() {
                writer.dense("project", Kind::Matmul, self.all_tokens(), model.embedding_width, model.width);
            }
            self.positions(writer, model.width);
        }
        if model.buckets > 0 {
            let table = writer.weight(Routing::plain(1), model.buckets * self.stack.heads);
            let pairs = Matrix { rows: elems_of(&[self.seq, keys]), cols: self.stack.heads };
            writer.lookup("position-lookup", Kind::Embedding, pairs, Some(table));
        }
    }

    fn token_lookup(&self, writer: &mut Writer, table: WeightId) {
        let cols = self.model.embedding_width;
        writer.receive_tokens(self.tokens());
        let fetched = Matrix { rows: self.tokens(), cols };
        writer.lookup("lookup", Kind::Embedding, fetched, Some(table)).writing(self.elems(cols), Keeps::Nothing);
        writer.all_reduce("all-reduce", self.elems(cols), 0);
        if self.model.has(Trait::EmbeddingScale) {
            writer.scale("embedding-scale", Kind::Embedding, self.elems(cols));
        }
    }

    fn patches(&self, writer: &mut Writer) {
        let width = self.model.width;
        // Each image's class token has no patch, but it has a row of the result.
        let patches = Matrix { rows: self.tokens() - self.batch, cols: self.model.input_width };
        writer.receive_floats(elems_of(&[patches.rows, patches.cols]));
        let result = writer.dense("patches", Kind::Embedding, Routing::plain(patches.rows), patches.cols, width);
        writer.graph.tensors[result.0].elems = self.elems(width);
        if self.model.has(Trait::PatchBias) {
            writer.bias("patch-bias", Kind::Embedding, Routing::plain(patches.rows), self.model.width);
        }
    }

    /// Each convolution is costed as the product of its windows with weights.
    fn stem(&self, writer: &mut Writer) {
        let frames = self.elems(FRAMES_PER_TOKEN);
        writer.receive_floats(elems_of(&[frames, self.model.input_width]));
        let convolutions = [("stem-1", frames, self.model.input_width), ("stem-2", self.tokens(), self.model.width)];
        for (name, rows, channels) in convolutions {
            let result = elems_of(&[rows, self.model.width]);
            writer.dense(name, Kind::Embedding, Routing::plain(rows), STEM_KERNEL * channels, self.model.width);
            writer.bias(&format!("{name}-bias"), Kind::Embedding, Routing::plain(rows), self.model.width);
            writer.activation(&format!("{name}-activation"), Kind::Activation, Activation::ExactGelu, result);
        }
    }

    /// Adds each token's position and type, and finishes the embedding at this width.
    fn positions(&self, writer: &mut Writer, cols: u64) {
        let model = self.model;
        let tokens = Matrix { rows: self.tokens(), cols };
        let extra_rows = [(Trait::Spare, SPARE_POSITIONS), (Trait::Patches, 1), (Trait::MaskToken, 1)];
        let extra_positions: u64 =
            extra_rows.into_iter().filter(|&(wanted, _)| model.has(wanted)).map(|(_, rows)| rows).sum();
        for rows in [self.stack.positions + extra_positions, model.token_types].into_iter().filter(|&rows| rows > 0) {
            let table = writer.weight(Routing::plain(1), elems_of(&[rows, cols]));
            writer.lookup("lookup", Kind::Embedding, tokens, Some(table));
            writer.combine("embedding-add", Kind::Embedding, Form::Arithmetic(Arithmetic::Add), self.elems(cols));
        }
        if model.has(Trait::FirstNorm) {
            self.norm_of(writer, "norm", Kind::Normalisation, tokens);
        }
        self.dropout_if(writer, Trait::DropEmbedding, cols);
    }

    fn projects_out(&self) -> bool {
        self.model.has(Trait::NarrowVocabulary) && self.is_narrow()
    }

    pub fn after_the_layers(&self, writer: &mut Writer) {
        let model = self.model;
        if model.has(Trait::ClassNorm) {
            self.norm_of(writer, "class-norm", Kind::Normalisation, Matrix { rows: self.batch, cols: model.width });
        } else {
            self.norm_if(writer, Trait::LastNorm);
        }
        if model.has(Trait::DropAfterLastNorm) {
            self.dropout_if(writer, Trait::DropEmbedding, model.width);
        }
        if self.projects_out() {
            writer.dense("project-out", Kind::Matmul, self.all_tokens(), model.width, model.embedding_width);
        }
    }

    /// Returns whether it is tied to the vocabulary. While generating, it works on each sample's last token.
    pub fn head(&self, writer: &mut Writer, task: &Task, vocabulary: Option<WeightId>) -> bool {
        let model = self.model;
        let head = task.head;
        let rows = match head {
            Head::None | Head::Auto => return false,
            Head::MaskedLm => self.batch * (task.masked_millionths * self.seq).div_ceil(ALL_TOKENS),
            Head::Classify => self.batch,
            Head::CausalLm if task.generate.is_some() => self.batch,
            Head::CausalLm | Head::Tokens => self.tokens(),
        };
        writer.part = Part::Head;
        writer.prefix.clear();
        let mut width = if self.projects_out() { model.embedding_width } else { model.width };
        let pools = head == Head::Classify && !model.has(Trait::Causal) && !model.has(Trait::Patches);
        if head == Head::MaskedLm || pools {
            let cols = if pools { width } else { model.embedding_width };
            let matrix_and_bias = writer.weights(Routing::plain(1), (width + 1) * cols);
            writer.product(
                "head-dense",
                Kind::Head,
                Product { groups: 1, rows, inner: width, cols },
                0,
                matrix_and_bias,
            );
            writer.activation("head-activation", Kind::Head, model.activation, elems_of(&[rows, cols]));
            width = cols;
        }
        if head == Head::MaskedLm {
            self.norm_of(writer, "head-norm", Kind::Head, Matrix { rows, cols: width });
        }

        let is_of_language = matches!(head, Head::MaskedLm | Head::CausalLm);
        let outputs = if is_of_language { model.vocabulary } else { model.labels };
        let tied = vocabulary.filter(|_| is_of_language && width == model.embedding_width && model.has(Trait::Tied));
        let matrix_elems = elems_of(&[width, outputs]);
        let mut weights = vec![tied.unwrap_or_else(|| writer.weight(Routing::plain(1), matrix_elems))];
        let has_a_bias = match head {
            Head::CausalLm => model.has(Trait::LogitsBias),
            Head::Classify => !model.has(Trait::Causal),
            _ => true,
        };
        if has_a_bias {
            weights.push(writer.weight(Routing::plain(1), outputs));
        }
        let product = Product { groups: 1, rows, inner: width, cols: outputs };
        if is_of_language {
            writer.slicing = Some(Slicing {
                rows_of_a_sample: rows / self.batch,
                is_attention: false,
                writes_its_whole_result: false,
            });
        }
        writer.product("logits", Kind::Head, product, 0, Input::constant(weights, matrix_elems));
        if writer.is_training {
            let logits = elems_of(&[rows, outputs]);
            writer
                .add("loss", Kind::Head, Form::CrossEntropy { classes: outputs }, logits)
                .writing(logits, Keeps::Results);
        }
        writer.slicing = None;
        if is_of_language {
            // The chips compare each row's largest value, and then add up its sum or find its place.
            writer.all_reduce("head-all-reduce", 2 * rows, elems_of(&[rows, width]));
        }
        tied.is_some()
    }
}
