//! What comes before and after a transformer's layers: the embedding, the last norm and the head.

use super::branches::Pass;
use super::operations::{Data, Keeps, Part, Routing, Writer};
use super::traits::Trait;
use crate::network::backward::{GRADIENT, Gradient};
use crate::network::graph::{Kind, Use, WeightId, elems_of};
use crate::network::reader::Head;
use crate::network::work::{Activation, Arithmetic, Matrix, Work};

const SPARE_PLACES: u64 = 2;
const STEM_KERNEL: u64 = 3;
/// The stem's second convolution has a stride of 2.
const FRAMES_PER_TOKEN: u64 = 2;
const MASKED_PERCENT: u64 = 15;
/// The loss is costed as a softmax in rows no longer than this, so that a large vocabulary is shared among tiles.
const LONGEST_LOSS_ROW: u64 = 1024;

/// What a stack starts from.
#[derive(Clone, Copy)]
pub enum Input {
    Words(WeightId),
    Patches,
    /// With the activation of its stem, as that is run.
    Sound(Activation),
}

impl Pass<'_> {
    fn is_narrow(&self) -> bool {
        self.model.embedding_width != self.model.width
    }

    pub fn embedding(&self, writer: &mut Writer, input: Input) {
        let model = self.model;
        let narrow = if self.is_narrow() { "narrow-" } else { "" };
        match input {
            Input::Words(table) => writer.prefixed(narrow, |writer| self.words(writer, table)),
            Input::Patches => self.patches(writer),
            Input::Sound(activation) => self.stem(writer, activation),
        }
        if model.has(Trait::Narrow) {
            writer.prefixed(narrow, |writer| self.positions(writer, model.embedding_width));
            if self.is_narrow() || model.has(Trait::AlwaysProjects) {
                writer.dense("project", self.all_tokens(), model.embedding_width, model.width);
                writer.bias("project-bias", Kind::Bias, self.all_tokens(), model.width);
            }
        } else {
            if self.is_narrow() {
                writer.dense("project", self.all_tokens(), model.embedding_width, model.width);
            }
            self.positions(writer, model.width);
        }
        if model.buckets > 0 {
            let table = writer.weight(model.buckets * self.stack.heads);
            let pairs = Matrix { rows: elems_of(&[self.seq, self.seq]), cols: self.stack.heads };
            writer.lookup("position-lookup", Kind::Embedding, pairs, Data::in_place([table]));
        }
    }

    fn words(&self, writer: &mut Writer, table: WeightId) {
        let cols = self.model.embedding_width;
        let data = Data { weights: vec![table], ..Data::writing(self.elems(cols), Keeps::Nothing) };
        writer.current = writer.builder.tensor(0);
        writer.lookup("lookup", Kind::Embedding, Matrix { rows: self.tokens(), cols }, data);
        if self.model.has(Trait::EmbeddingScale) {
            writer.scale("embedding-scale", Kind::Embedding, self.elems(cols));
        }
    }

    /// A convolution, as the product of each window with weights.
    fn windows(&self, writer: &mut Writer, name: &str, windows: Matrix, result: u64, gradient: Gradient) {
        let (request, data) =
            Writer::product(Routing::plain(windows.rows), windows.cols, self.model.width, Kind::Embedding);
        let weights = vec![writer.weight(elems_of(&[windows.cols, self.model.width]))];
        writer.add(name, request, gradient, Data { weights, result: Some(result), ..data });
    }

    fn patches(&self, writer: &mut Writer) {
        // Each image's class token has no patch.
        let patches = Matrix { rows: self.tokens() - self.batch, cols: self.model.input_width };
        writer.current = writer.builder.tensor(elems_of(&[patches.rows, patches.cols]));
        self.windows(writer, "patches", patches, self.elems(self.model.width), Gradient::OF_BOTH);
        if self.model.has(Trait::PatchBias) {
            writer.bias("patch-bias", Kind::Embedding, Routing::plain(patches.rows), self.model.width);
        }
    }

    fn stem(&self, writer: &mut Writer, activation: Activation) {
        let frames = self.elems(FRAMES_PER_TOKEN);
        writer.current = writer.builder.tensor(elems_of(&[frames, self.model.input_width]));
        let convolutions = [
            ("stem-1", frames, self.model.input_width, Gradient::OfOperands { left: false, right: true }),
            ("stem-2", self.tokens(), self.model.width, Gradient::OF_BOTH),
        ];
        for (name, rows, channels, gradient) in convolutions {
            let result = elems_of(&[rows, self.model.width]);
            self.windows(writer, name, Matrix { rows, cols: STEM_KERNEL * channels }, result, gradient);
            writer.bias(&format!("{name}-bias"), Kind::Embedding, Routing::plain(rows), self.model.width);
            writer.activation(&format!("{name}-activation"), Kind::Activation, activation, result);
        }
    }

    /// Adds each token's place and type, and finishes the embedding at this width.
    fn positions(&self, writer: &mut Writer, cols: u64) {
        let model = self.model;
        let tokens = Matrix { rows: self.tokens(), cols };
        let extra_rows = [(Trait::Spare, SPARE_PLACES), (Trait::Patches, 1), (Trait::MaskToken, 1)];
        let extra_places: u64 =
            extra_rows.into_iter().filter(|&(wanted, _)| model.has(wanted)).map(|(_, rows)| rows).sum();
        for rows in [self.stack.places + extra_places, model.token_types].into_iter().filter(|&rows| rows > 0) {
            let table = writer.weight(elems_of(&[rows, cols]));
            writer.lookup("lookup", Kind::Embedding, tokens, Data::in_place([table]));
            writer.add_constant("embedding-add", Kind::Embedding, self.elems(cols), self.elems(cols));
        }
        if model.has(Trait::FirstNorm) {
            self.norm_of(writer, "norm", Kind::Normalisation, tokens);
        }
        self.dropout_if(writer, Trait::DropEmbedding, cols);
    }

    fn projects_out(&self) -> bool {
        self.model.has(Trait::NarrowWords) && self.is_narrow()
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
            writer.dense("project-out", self.all_tokens(), model.width, model.embedding_width);
        }
    }

    /// Returns whether it is tied to `words`, the table of words. While generating, it works on each sample's last token.
    pub fn head(&self, writer: &mut Writer, head: Head, words: Option<WeightId>, is_generating: bool) -> bool {
        let model = self.model;
        let rows = match head {
            Head::None | Head::Auto => return false,
            Head::MaskedLm => self.batch * (MASKED_PERCENT * self.seq).div_ceil(100),
            Head::Classify => self.batch,
            Head::CausalLm if is_generating => self.batch,
            Head::CausalLm | Head::Tokens => self.tokens(),
        };
        writer.part = Part::Head;
        writer.prefix.clear();
        let mut width = if self.projects_out() { model.embedding_width } else { model.width };
        let pools = head == Head::Classify && !model.has(Trait::Causal) && !model.has(Trait::Patches);
        if head == Head::MaskedLm || pools {
            let cols = if pools { width } else { model.embedding_width };
            let (request, data) = Writer::product(Routing::plain(rows), width, cols, Kind::Head);
            let weights = vec![writer.weight((width + 1) * cols)];
            writer.add("head-dense", request, Gradient::OF_BOTH, Data { weights, ..data });
            writer.activation("head-activation", Kind::Head, self.activation, elems_of(&[rows, cols]));
            width = cols;
        }
        if head == Head::MaskedLm {
            self.norm_of(writer, "head-norm", Kind::Head, Matrix { rows, cols: width });
        }

        let is_of_language = matches!(head, Head::MaskedLm | Head::CausalLm);
        let outputs = if is_of_language { model.words } else { model.labels };
        let tied = words.filter(|_| is_of_language && width == model.embedding_width && model.has(Trait::Tied));
        let mut weights = vec![tied.unwrap_or_else(|| writer.weight(elems_of(&[width, outputs])))];
        if head != Head::CausalLm || model.has(Trait::LogitsBias) {
            weights.push(writer.weight(outputs));
        }
        let (request, data) = Writer::product(Routing::plain(rows), width, outputs, Kind::Head);
        writer.add("logits", request, Gradient::OF_BOTH, Data { weights, ..data });
        if writer.is_training {
            let logits = elems_of(&[rows, outputs]);
            let cols = outputs.min(LONGEST_LOSS_ROW);
            let softmax = Work::Softmax { matrix: Matrix { rows: logits.div_ceil(cols), cols }, is_gradient: false };
            let forward = Use::new(softmax, Kind::Head, logits);
            let backward = Use { work: Work::each(Arithmetic::Add, logits), suffix: GRADIENT, ..forward };
            writer.add_uses("loss", forward, vec![backward], Data::writing(logits, Keeps::Result));
        }
        tied.is_some()
    }
}
