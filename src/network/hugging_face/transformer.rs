//! Builds a transformer's network: its stacks, and in each an embedding and layers.

use std::collections::HashMap;

use super::architecture::{Architecture, SharedLayers, Stack};
use super::branches::{Encoded, LayerKind, Pass};
use super::ends::Start;
use super::operations::{Part, Writer};
use super::tensor_parallel::share_of_one_chip;
use super::traits::Trait;
use crate::error::{Result, invalid};
use crate::family::work::Activation;
use crate::ipu::ElementType;
use crate::network::execution::{Execution, Head, Task, WeightType};
use crate::network::forward::{BlockId, Cache, ForwardGraph, Layout, Weight, elems_of};
use crate::network::reader::{Description, Model, Reader, Streams};
use crate::note::{Note, NoteCode};
use crate::words::{all_of, grouped, one_line};

const DECODER_PREFIX: &str = "decoder-";

pub struct Transformer {
    model: Architecture,
    head: Head,
    seq: u64,
    /// The tokens of the decoder, if it is costed.
    decoder_seq: Option<u64>,
    /// While generating, the positions that the cache of each layer holds.
    cached_keys: Vec<u64>,
}

fn enter(writer: &mut Writer, part: Part) {
    writer.part = part;
    writer.prefix = if part == Part::Decoder { DECODER_PREFIX.into() } else { String::new() };
}

impl Pass<'_> {
    fn cache(&self, kind: LayerKind, encoded: Option<Encoded<'_>>) -> Cache {
        let keys_and_values = 2 * self.key_width();
        let of_a_sample = match (self.model.delta, self.model.latent) {
            (Some(delta), _) if kind.is_delta => delta.state_elems(),
            (_, Some(latent)) => elems_of(&[kind.keys, latent.cached_width()]),
            _ => elems_of(&[kind.keys, keys_and_values]),
        };
        let fixed_elems = encoded.map_or(0, |encoded| encoded.pass.elems(keys_and_values));
        Cache { changing_elems: elems_of(&[self.batch, of_a_sample]), fixed_elems }
    }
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
    /// A `decoder_seq` of 0 leaves the decoder out. When generating, the decoder starts from one token.
    pub fn new(model: Architecture, execution: &Execution, seq: u64, decoder_seq: u64) -> Result<Self> {
        let task = execution.task;
        let model_type = model.model_type;
        let decoder_seq = (decoder_seq > 0 && model.decoder.is_some()).then_some(decoder_seq);
        if decoder_seq.is_some() && model.class.is_some_and(|class| class.leaves_out_decoder) {
            return Err(invalid!("the config's class has only the encoder, so leave out --decoder-seq and --generate"));
        } else if task.generate.is_some()
            && decoder_seq.is_none()
            && (!model.has(Trait::Causal) || model.has(Trait::SeesAhead))
        {
            return Err(invalid!(
                "--generate needs a causal model, and the tokens of this {model_type} model see later ones too"
            ));
        }
        let head = match task.head {
            Head::Auto => model.automatic_head(execution, model.decoder.is_some() && decoder_seq.is_none()),
            head => head,
        };
        let cached_keys = match (task.generate, model.decoder) {
            (Some(reply), Some(decoder)) => vec![reply + 1; decoder.layers as usize],
            (Some(reply), None) => {
                model.windows.clone()?.into_iter().map(|window| (seq + reply).min(window.unwrap_or(u64::MAX))).collect()
            }
            (None, _) => Vec::new(),
        };
        let transformer = Self { model, head, seq, decoder_seq, cached_keys };
        if matches!(head, Head::MaskedLm | Head::CausalLm) && !transformer.has_a_vocabulary() {
            return Err(invalid!(
                "--head {head} needs a table of words, and this {model_type} model has none; use --head none or classify"
            ));
        }
        Ok(transformer)
    }

    fn has_a_vocabulary(&self) -> bool {
        self.model.fixed_seq().is_none() || self.decoder_seq.is_some()
    }

    fn kind_of(&self, pass: &Pass<'_>, layer: u64, is_cached: bool) -> LayerKind {
        let stack = pass.stack;
        let is_delta = self.model.delta_layers.get(layer as usize) == Some(&true);
        let has_experts = self.model.experts.as_ref().is_some_and(|experts| experts.are_in(layer));
        let shared = self.model.shared_layers.map(|SharedLayers { groups, in_a_group }| {
            let group = layer / in_a_group * groups / (stack.layers / in_a_group);
            group * in_a_group + layer % in_a_group
        });
        let keys = if is_cached { self.cached_keys[layer as usize] } else { pass.seq };
        LayerKind {
            keys,
            is_cached,
            has_experts,
            is_delta,
            shared,
            is_last: self.decoder_seq.is_some() && layer + 1 == stack.layers,
        }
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
            let kind = self.kind_of(pass, layer, is_cached);
            *written.entry(kind).or_insert_with(|| {
                writer.shares_weights = kind.shared.is_some();
                pass.layer(writer, kind, encoded);
                writer.shares_weights = false;
                // The end of an encoder joins its last layer, as the decoder's layers come before the tail.
                if kind.is_last && encoded.is_none() {
                    pass.after_the_layers(writer);
                }
                writer.end_block(if is_cached { pass.cache(kind, encoded) } else { Cache::default() })
            })
        };
        (0..pass.stack.layers).map(block_of).collect()
    }

    /// The front and the layers of an encoder-decoder. A later token skips the encoder, whose layers are then empty.
    fn both_stacks(
        &self,
        writer: &mut Writer,
        [encoder, decoder]: [Pass<'_>; 2],
        starts: [Start; 2],
        is_later_token: bool,
    ) -> (BlockId, Vec<BlockId>) {
        if !is_later_token {
            encoder.embedding(writer, starts[0], encoder.seq);
        }
        let encoder_input = writer.current;
        enter(writer, Part::Decoder);
        decoder.embedding(writer, starts[1], self.cached_keys.first().copied().unwrap_or(decoder.seq));
        let decoder_input = std::mem::replace(&mut writer.current, encoder_input);
        let front = writer.end_block(Cache::default());

        enter(writer, Part::Encoder);
        let mut layers = match is_later_token {
            true => vec![writer.end_block(Cache::default()); encoder.stack.layers as usize],
            false => self.layers(writer, &encoder, None, false),
        };
        let encoder_output = std::mem::replace(&mut writer.current, decoder_input);
        let encoded = Encoded { tensor: (!is_later_token).then_some(encoder_output), pass: encoder };
        enter(writer, Part::Decoder);
        layers.extend(self.layers(writer, &decoder, Some(encoded), !self.cached_keys.is_empty()));
        (front, layers)
    }

    /// `model` has the sizes of one chip.
    fn graph(&self, model: &Architecture, task: &Task, is_later_token: bool) -> (ForwardGraph, Streams) {
        let mut writer = Writer::new(task);
        let mut pass =
            Pass { model, stack: model.stack, batch: task.batch, seq: self.seq, has_mask: model.has(Trait::Mask) };
        let table = Weight { elems: model.vocabulary * model.embedding_width, is_shared: true, ..Weight::default() };
        let vocabulary = self.has_a_vocabulary().then(|| writer.graph.weight(table));
        let of_tokens = vocabulary.map_or(Start::Patches, Start::Tokens);
        let start = if model.has(Trait::Stem) { Start::Sound } else { of_tokens };
        let (front, layers) = match model.decoder.zip(self.decoder_seq) {
            Some((stack, seq)) => {
                let encoder = pass;
                pass = Pass { stack, seq, has_mask: true, ..encoder };
                self.both_stacks(&mut writer, [encoder, pass], [start, of_tokens], is_later_token)
            }
            None => {
                if is_later_token {
                    pass.seq = 1;
                }
                pass.embedding(&mut writer, start, pass.seq);
                (writer.end_block(Cache::default()), self.layers(&mut writer, &pass, None, is_later_token))
            }
        };
        pass.after_the_layers(&mut writer);
        let is_tied = pass.head(&mut writer, task, vocabulary);
        let layout = Some(Layout { front, layers, tail: writer.end_block(Cache::default()), is_tied });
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
        let reply = task.generate.unwrap_or(0);
        let decoder = model.decoder.zip(self.decoder_seq).map(|(stack, seq)| ("decoder", stack, seq + reply));
        let first = ("model", model.stack, if decoder.is_some() { self.seq } else { self.seq + reply });
        let mut stacks = [first].into_iter().chain(decoder);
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

    fn weight_type(&self) -> Result<WeightType> {
        self.model.weight_type.clone()
    }

    fn can_split_layers(&self) -> bool {
        true
    }

    fn head(&self) -> Head {
        self.head
    }

    fn read(&self, task: &Task) -> Result<Model<ForwardGraph>> {
        let model = &self.model;
        let of_one_chip = share_of_one_chip(model.clone(), task.width);
        let (pass, streams) = self.graph(&of_one_chip, task, false);
        let description = Description {
            streams,
            wrapper: model.wrapper.clone(),
            left_out: model.left_out.clone(),
            tokens_per_sample: Some(task.generate.unwrap_or(self.seq + self.decoder_seq.unwrap_or(0))),
            asks_for_exact_gelu: model.activation == Activation::ExactGelu || model.has(Trait::Stem),
            has_experts: model.experts.is_some(),
            has_a_decoder: self.decoder_seq.is_some(),
            notes: self.notes(task),
            model_type: model.model_type,
            ..Description::default()
        };
        let later_token = task.generate.is_some().then(|| self.graph(&of_one_chip, task, true).0);
        Ok(Model { pass, later_token, description })
    }
}
