//! Builds a transformer's network: its stacks, and in each an embedding and layers.

use std::collections::HashMap;

use super::architecture::{Architecture, SharedLayers, Stack};
use super::branches::{Encoded, LayerKind, Pass};
use super::ends::Start;
use super::operations::{Part, Writer};
use super::traits::Trait;
use crate::error::{Result, invalid};
use crate::family::work::Activation;
use crate::ipu::ElementType;
use crate::network::execution::{Execution, Head, Task};
use crate::network::forward::{BlockId, ForwardGraph, Layout, Weight, elems_of};
use crate::network::reader::{Description, Model, Reader, Streams};
use crate::note::{Note, NoteCode};
use crate::words::{all_of, grouped, one_line};

const DECODER_PREFIX: &str = "decoder-";

pub struct Transformer {
    model: Architecture,
    head: Head,
    seq: u64,
    /// The decoder, if it is costed, with its tokens.
    decoder: Option<(Stack, u64)>,
    /// While generating, the positions that each layer's cache holds.
    cached_keys: Vec<u64>,
}

impl Architecture {
    fn automatic_head(&self, execution: &Execution, leaves_out_decoder: bool) -> Head {
        match self.class.map(|class| class.head) {
            _ if execution.task.generate.is_some() => Head::CausalLm,
            _ if leaves_out_decoder => Head::None,
            Some(head) => head,
            None if !execution.has_optimizer() => Head::None,
            None if self.has(Trait::Causal) || self.has(Trait::Decoder) => Head::CausalLm,
            None if self.has(Trait::Patches) => Head::Classify,
            None => Head::MaskedLm,
        }
    }
}

impl Transformer {
    /// A `decoder_seq` of 0 leaves the decoder out.
    pub fn new(model: Architecture, execution: &Execution, seq: u64, decoder_seq: u64) -> Result<Self> {
        let mut task = execution.task;
        let model_type = model.model_type;
        let decoder = if decoder_seq > 0 { model.decoder.map(|stack| (stack, decoder_seq)) } else { None };
        if decoder.is_some() && model.class.is_some_and(|class| class.leaves_out_decoder) {
            return Err(invalid!("--decoder-seq: the config's class has only the encoder, so leave it out"));
        }
        if task.generate.is_some() && model.decoder.is_some() {
            return Err(invalid!(
                "--generate is not for an encoder-decoder; --decoder-seq costs a whole target sequence instead"
            ));
        } else if task.generate.is_some() && (!model.has(Trait::Causal) || model.has(Trait::SeesAhead)) {
            return Err(invalid!(
                "--generate needs a causal model, and the tokens of this {model_type} model see later ones too"
            ));
        }
        if task.head == Head::Auto {
            task.head = model.automatic_head(execution, model.decoder.is_some() && decoder.is_none());
        }
        let mut cached_keys = Vec::new();
        if let Some(tokens) = task.generate {
            let windows = model.windows.clone()?.into_iter();
            cached_keys.extend(windows.map(|window| (seq + tokens).min(window.unwrap_or(u64::MAX))));
        }
        let transformer = Self { model, head: task.head, seq, decoder, cached_keys };
        if matches!(task.head, Head::MaskedLm | Head::CausalLm) && !transformer.has_a_vocabulary() {
            return Err(invalid!(
                "--head {} needs a table of words, and this {model_type} model has none; use --head none or classify",
                task.head
            ));
        }
        Ok(transformer)
    }

    fn has_a_vocabulary(&self) -> bool {
        self.model.fixed_seq().is_none() || self.decoder.is_some()
    }

    /// `keys` is what its tokens attend to.
    fn kind_of(&self, stack: &Stack, layer: u64, keys: u64, is_cached: bool) -> LayerKind {
        let has_experts = self.model.experts.as_ref().is_some_and(|experts| {
            (layer + 1).is_multiple_of(experts.step) && experts.plain_layers.binary_search(&layer).is_err()
        });
        let shared = self.model.shared_layers.map(|SharedLayers { groups, in_a_group }| {
            let group = layer / in_a_group * groups / (stack.layers / in_a_group);
            group * in_a_group + layer % in_a_group
        });
        LayerKind { keys, is_cached, has_experts, shared, is_last: self.decoder.is_some() && layer + 1 == stack.layers }
    }

    /// Writes each kind of layer once. `is_cached` is for the tokens that are generated.
    fn layers(
        &self,
        writer: &mut Writer,
        pass: &Pass<'_>,
        encoded: Option<Encoded<'_>>,
        is_cached: bool,
    ) -> Vec<BlockId> {
        let mut written: HashMap<LayerKind, BlockId> = HashMap::new();
        let block_of = |layer: u64| {
            let keys = if is_cached { self.cached_keys[layer as usize] } else { pass.seq };
            let kind = self.kind_of(&pass.stack, layer, keys, is_cached);
            *written.entry(kind).or_insert_with(|| {
                writer.shares_weights = kind.shared.is_some();
                pass.layer(writer, kind, encoded);
                writer.shares_weights = false;
                // The end of an encoder joins its last layer, as the decoder's layers come before the tail.
                if kind.is_last && encoded.is_none() {
                    pass.after_the_layers(writer);
                }
                writer.end_block(if is_cached { elems_of(&[2, pass.batch, keys, pass.key_width()]) } else { 0 })
            })
        };
        (0..pass.stack.layers).map(block_of).collect()
    }

    fn graph(&self, task: &Task, is_later_token: bool) -> (ForwardGraph, Streams) {
        let model = &self.model;
        let mut writer = Writer::new(task.is_training);
        let enter = |writer: &mut Writer, part: Part| {
            writer.part = part;
            writer.prefix = if part == Part::Decoder { DECODER_PREFIX.into() } else { String::new() };
        };
        let encoder = Pass {
            model,
            stack: model.stack,
            batch: task.batch,
            seq: if is_later_token { 1 } else { self.seq },
            has_mask: model.has(Trait::Mask),
        };
        let decoder = self.decoder.map(|(stack, seq)| Pass { stack, seq, has_mask: true, ..encoder });
        let table = Weight { elems: model.vocabulary * model.embedding_width, is_shared: true, ..Weight::default() };
        let vocabulary = self.has_a_vocabulary().then(|| writer.graph.weight(table));

        let input = match vocabulary {
            _ if model.has(Trait::Stem) => Start::Sound,
            Some(table) => Start::Tokens(table),
            None => Start::Patches,
        };
        encoder.embedding(&mut writer, input);
        let encoder_input = writer.current;
        if let Some((decoder, table)) = decoder.zip(vocabulary) {
            enter(&mut writer, Part::Decoder);
            decoder.embedding(&mut writer, Start::Tokens(table));
        }
        let decoder_input = std::mem::replace(&mut writer.current, encoder_input);
        let front = writer.end_block(0);

        enter(&mut writer, Part::Encoder);
        let mut layers = self.layers(&mut writer, &encoder, None, is_later_token);
        if let Some(decoder) = &decoder {
            let encoded = Encoded { tensor: std::mem::replace(&mut writer.current, decoder_input), pass: encoder };
            enter(&mut writer, Part::Decoder);
            layers.extend(self.layers(&mut writer, decoder, Some(encoded), false));
        }

        let last = decoder.unwrap_or(encoder);
        last.after_the_layers(&mut writer);
        let is_tied = last.head(&mut writer, task, vocabulary);
        let tail = writer.end_block(0);
        let layout = Some(Layout { front, layers, tail, is_tied });
        (ForwardGraph { layout, outputs: vec![writer.current], ..writer.graph }, writer.streams)
    }

    fn notes(&self, task: &Task) -> Vec<Note> {
        let model = &self.model;
        let mut notes = Vec::new();
        let mut note = |code, message| notes.push(Note { code, message });
        if let Some(wrapper) = &model.wrapper {
            let others =
                if model.left_out.is_empty() { "its other parts".into() } else { one_line(&all_of(&model.left_out)) };
            note(
                NoteCode::TextModelOnly,
                format!("only the text model of {} is counted, and not {others}", one_line(wrapper)),
            );
        }
        if !model.defaulted.is_empty() {
            let defaults = model.defaulted.join(", ");
            note(
                NoteCode::ConfigDefaults,
                format!("the file lacks some sizes, which take Hugging Face's defaults: {defaults}"),
            );
        }
        let first = ("model", model.stack, self.seq + task.generate.unwrap_or(0));
        let mut stacks = [first].into_iter().chain(self.decoder.map(|(stack, seq)| ("decoder", stack, seq)));
        let usable = |stack: &Stack| stack.positions.saturating_sub(model.unused_positions);
        if let Some((name, stack, _)) = stacks.find(|(_, stack, tokens)| stack.positions > 0 && *tokens > usable(stack))
        {
            note(
                NoteCode::SeqTooLong,
                format!("the {name} has embeddings for only {} positions", grouped(usable(&stack))),
            );
        }
        notes
    }
}

impl Reader for Transformer {
    fn element(&self) -> ElementType {
        if self.model.is_half { ElementType::Half } else { ElementType::Float }
    }

    fn head(&self) -> Head {
        self.head
    }

    fn read(&self, task: &Task) -> Result<Model<ForwardGraph>> {
        let model = &self.model;
        let (pass, streams) = self.graph(task, false);
        let description = Description {
            streams,
            wrapper: model.wrapper.clone(),
            left_out: model.left_out.clone(),
            tokens_per_sample: Some(task.generate.unwrap_or(self.seq + self.decoder.map_or(0, |(_, seq)| seq))),
            asks_for_exact_gelu: model.activation == Activation::ExactGelu || model.has(Trait::Stem),
            has_experts: model.experts.is_some(),
            notes: self.notes(task),
            model_type: model.model_type,
            ..Description::default()
        };
        let later_token = task.generate.is_some().then(|| self.graph(task, true).0);
        Ok(Model { pass, later_token, description })
    }
}
