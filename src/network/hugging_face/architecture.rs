//! A model's traits and sizes, from its type and the keys of its config.

use serde_json::Value as Json;

use super::classes::Class;
use super::keys::{ConfigFile, Keys, TEXT_CONFIG};
use super::quantisation;
use super::refusals::{LAYER_TYPES_KEY, LINEAR_ATTENTION, SLIDING_ATTENTION, refuse_what_is_not_modelled};
use super::traits::{Dimension, Rotary, Switch, Trait, Type, Windowed};
use super::types::{HEADS_KEY, LAYERS_KEY, POSITIONS_KEY, TIE_KEY, TYPES, WIDTH_KEY};
use crate::error::{Error, Result};
use crate::family::work::Activation;
use crate::named::NamedEnum;
use crate::network::execution::WeightType;
use crate::network::forward::elems_of;
use crate::words::{alternatives, grouped, quoted};

/// This limit is for each stack. The largest real models have some 130.
const MOST_LAYERS: u64 = 4096;

/// Hugging Face's names.
const ACTIVATIONS: [(&str, Activation); 11] = [
    ("gelu", Activation::ExactGelu),
    ("gelu_python", Activation::ExactGelu),
    ("gelu_new", Activation::TanhGelu),
    ("gelu_fast", Activation::TanhGelu),
    ("gelu_accurate", Activation::TanhGelu),
    ("gelu_pytorch_tanh", Activation::TanhGelu),
    ("gelu_python_tanh", Activation::TanhGelu),
    ("quick_gelu", Activation::Swish),
    ("silu", Activation::Swish),
    ("swish", Activation::Swish),
    ("relu", Activation::Relu),
];

/// An embedding and its layers.
#[derive(Debug, Clone, Copy, Default)]
pub struct Stack {
    pub layers: u64,
    pub heads: u64,
    pub key_heads: u64,
    pub head_width: u64,
    pub inner: u64,
    /// The positions are 0 where there is no table of them.
    pub positions: u64,
}

#[derive(Debug, Clone, Default)]
pub struct Experts {
    pub count: u64,
    pub top: u64,
    pub inner: u64,
    pub shared_inner: u64,
    pub first_layer: u64,
    /// Only every this many layers has experts, and not those that are listed.
    pub step: u64,
    pub plain_layers: Vec<u64>,
}

/// Layers that share their weights run in turn, over and over, for an equal stretch of the whole for each group.
#[derive(Debug, Clone, Copy)]
pub struct SharedLayers {
    pub groups: u64,
    pub in_a_group: u64,
}

/// The sizes of latent attention. The stack's head width is that of a query.
#[derive(Debug, Clone, Copy)]
pub struct Latent {
    /// It is 0 if the queries are made in one step.
    pub query_rank: u64,
    pub key_value_rank: u64,
    pub rotated_width: u64,
    pub value_width: u64,
}

/// The sizes of a gated delta layer.
#[derive(Debug, Clone, Copy)]
pub struct Delta {
    pub key_heads: u64,
    pub value_heads: u64,
    pub key_width: u64,
    pub value_width: u64,
    pub kernel: u64,
}

impl Experts {
    pub fn are_in(&self, layer: u64) -> bool {
        layer >= self.first_layer
            && (layer + 1).is_multiple_of(self.step)
            && self.plain_layers.binary_search(&layer).is_err()
    }
}

#[derive(Clone)]
pub struct Architecture {
    pub model_type: &'static str,
    pub wrapper: Option<String>,
    pub left_out: Vec<String>,
    pub defaulted: Vec<String>,
    pub is_half: bool,
    /// The first of the config's `architectures`.
    pub class: Option<Class>,
    pub labels: u64,
    traits: [bool; Trait::ALL.len()],
    pub activation: Activation,
    pub width: u64,
    pub embedding_width: u64,
    pub vocabulary: u64,
    pub token_types: u64,
    pub buckets: u64,
    /// The positions before the first that a token can have.
    pub unused_positions: u64,
    /// The values in an image's patch, or in a frame of sound.
    pub input_width: u64,
    pub rotated_columns: u64,
    pub stack: Stack,
    pub decoder: Option<Stack>,
    pub experts: Option<Experts>,
    pub shared_layers: Option<SharedLayers>,
    pub latent: Option<Latent>,
    pub delta: Option<Delta>,
    /// Whether each layer is a gated delta layer, if any is.
    pub delta_layers: Vec<bool>,
    /// It is an error only for a request that has no `--weight-type`.
    pub weight_type: Result<WeightType>,
    /// Each layer's sliding window. It is an error only for a request that generates.
    pub windows: Result<Vec<Option<u64>>>,
}

/// The keys of the model itself, with its type.
struct Reading<'a> {
    keys: Keys<'a>,
    kind: &'static Type,
}

fn find_type(keys: Keys<'_>, name: Option<&str>) -> Result<&'static Type> {
    TYPES.iter().find(|kind| Some(kind.name) == name).ok_or_else(|| {
        let problem = name.map_or("it is missing".into(), |name| format!("{} is not supported", quoted(name)));
        let known = alternatives(TYPES.iter().map(|kind| kind.name));
        let export = r#"torch.onnx.export(model, inputs, "model.onnx", dynamo=True, optimize=False)"#;
        let way_on = format!("build the model in PyTorch, export it with {export} and pass that ONNX file");
        keys.error("model_type", format_args!("{problem}; {way_on}; or use {known}"))
    })
}

/// A wrapper is a type that is not known itself, but that has a text model. It comes with its name.
fn find_model(file: &ConfigFile) -> Result<(Reading<'_>, Option<String>)> {
    let top = file.top();
    let name = top.text("model_type")?;
    let may_be_flat = matches!(name, Some("qwen2_vl" | "qwen2_5_vl"));
    let text_model = file.text_config().or(may_be_flat.then_some(top));
    let unknown = name.filter(|&name| TYPES.iter().all(|kind| kind.name != name));
    let Some((wrapper, keys)) = unknown.zip(text_model) else {
        return Ok((Reading { keys: top, kind: find_type(top, name)? }, None));
    };
    let implied = if wrapper == "llava" { "llama".into() } else { format!("{wrapper}_text") };
    let named = keys.text("model_type")?.filter(|&named| named != wrapper);
    Ok((Reading { keys, kind: find_type(keys, Some(named.unwrap_or(&implied)))? }, Some(wrapper.into())))
}

fn has_half_weights(keys: Keys<'_>) -> Result<Option<bool>> {
    const NAMES: [&str; 2] = ["dtype", "torch_dtype"];
    // A model of several parts may have a type for each, and its own under an empty name.
    let type_named = |key| {
        keys.get(key, "a type's name", |value| {
            let of_parts = || value.get(TEXT_CONFIG).or(value.get("")).or(value.as_object()?.values().next());
            value.as_str().or_else(|| of_parts()?.as_str())
        })
    };
    let [new, old] = [type_named(NAMES[0])?, type_named(NAMES[1])?];
    let dtype = match keys.set_among(&NAMES) {
        Some(name) => type_named(name)?,
        None => new.or(old),
    };
    Ok(dtype.map(|dtype| dtype.ends_with("float16")))
}

impl Reading<'_> {
    fn is_on(&self, switch: Switch) -> Result<bool> {
        let keys = self.keys;
        Ok(match switch {
            Switch::Fixed(is_on) => is_on,
            Switch::If(key, default) => keys.flag(key)?.unwrap_or(default),
            Switch::Unless(key, default) => !keys.flag(key)?.unwrap_or(default),
            Switch::Above0(key, default) => keys.number(key)?.unwrap_or(default) > 0.0,
            Switch::UnlessNull(key) => keys.number(key)?.is_some() || keys.raw(key).is_none(),
        })
    }

    /// The key that holds a size in this file, if the type has one.
    fn key(&self, dimension: Dimension) -> Result<Option<&'static str>> {
        let Some(key) = self.kind.sizes[dimension as usize].key else { return Ok(None) };
        let alias = match (dimension, key) {
            (Dimension::Width, _) => WIDTH_KEY,
            (Dimension::Layers, _) => LAYERS_KEY,
            (Dimension::Heads, _) => HEADS_KEY,
            (Dimension::HeadWidth, _) => "head_dim",
            (_, "n_positions") => POSITIONS_KEY,
            (_, "num_experts" | "n_routed_experts") => "num_local_experts",
            (_, "num_local_experts") => "num_experts",
            _ => key,
        };
        self.keys.name_in_use(&[key, alias]).map(Some)
    }

    fn error(&self, dimension: Dimension, problem: impl std::fmt::Display) -> Error {
        match self.key(dimension) {
            Ok(key) => self.keys.error(key.unwrap_or(dimension.name()), problem),
            Err(error) => error,
        }
    }

    /// `None` is a size to derive.
    fn size(&self, dimension: Dimension) -> Result<Option<u64>> {
        let default = self.kind.sizes[dimension as usize].default;
        let Some(key) = self.key(dimension)? else { return Ok(default) };
        let least = match dimension {
            Dimension::Width => 2,
            Dimension::TokenTypes | Dimension::DenseLayers | Dimension::SharedExperts => 0,
            _ => 1,
        };
        if self.keys.raw(key).is_none() {
            self.refuse_a_key_of_another_type(dimension, key, default)?;
        }
        // Null key heads are as many as the heads, whatever the type's default.
        let is_derived = dimension == Dimension::KeyHeads && self.keys.raw(key).is_some();
        Ok(self
            .keys
            .size(key, least)?
            .or_else(|| default.filter(|_| !is_derived).map(|default| self.keys.defaulted(key, default))))
    }

    /// Such a key would be ignored, and the size would silently take its default.
    fn refuse_a_key_of_another_type(&self, dimension: Dimension, own_key: &str, default: Option<u64>) -> Result<()> {
        let is_read = |key: &str| self.kind.sizes.iter().any(|size| size.key == Some(key));
        for key in TYPES.iter().filter_map(|kind| kind.sizes[dimension as usize].key) {
            if self.keys.peek(key).and_then(Json::as_u64).is_some_and(|size| Some(size) != default) && !is_read(key) {
                let problem = format!(
                    "a {} model does not read it, and takes that size from {own_key}; rename the key",
                    self.kind.name
                );
                return Err(self.keys.error(key, problem));
            }
        }
        Ok(())
    }

    fn plain_size(&self, dimension: Dimension) -> Result<u64> {
        Ok(self.size(dimension)?.unwrap_or(0))
    }

    fn divide(&self, (divided, whole): (Dimension, u64), (divisor, parts): (Dimension, u64)) -> Result<u64> {
        if whole.is_multiple_of(parts) {
            return Ok(whole / parts);
        }
        let of_key = self.key(divided)?.unwrap_or(divided.name());
        Err(self.error(divisor, format_args!("{parts} does not divide the {whole} of {of_key}")))
    }

    fn few_layers(&self, dimension: Dimension, layers: u64) -> Result<u64> {
        if layers > MOST_LAYERS {
            return Err(self.error(
                dimension,
                format_args!("{} layers are too many; the limit is {}", grouped(layers), grouped(MOST_LAYERS)),
            ));
        }
        Ok(layers)
    }

    fn named_activation(&self, key: &str, name: &str) -> Result<Activation> {
        ACTIVATIONS.iter().find(|(known, _)| *known == name).map(|&(_, activation)| activation).ok_or_else(|| {
            self.keys.error(
                key,
                format_args!(
                    "{} is not supported; use {}",
                    quoted(name),
                    alternatives(ACTIVATIONS.map(|(name, _)| name))
                ),
            )
        })
    }
}

impl Architecture {
    /// `settings` are the values of `--set`. With a head of the user's own, a class that is not known does no harm.
    pub fn read(name: String, text: &str, settings: &[String], has_own_head: bool) -> Result<Self> {
        let file = ConfigFile::parse(name, text, settings)?;
        let (reading, wrapper) = find_model(&file)?;
        let Reading { keys, kind } = reading;
        let top = file.top();
        refuse_what_is_not_modelled(top, kind)?;
        refuse_what_is_not_modelled(keys, kind)?;

        let mut traits = [false; Trait::ALL.len()];
        for (is_on, switch) in traits.iter_mut().zip(kind.switches) {
            *is_on = reading.is_on(switch)?;
        }
        if let (None, Some(is_tied)) = (keys.flag(TIE_KEY)?, top.flag(TIE_KEY)?) {
            traits[Trait::Tied as usize] = is_tied;
        }
        // Transformers saves every T5 as tied, and marks one whose head has its own weights by this key.
        if traits[Trait::ProjectionNamesActivation as usize] && keys.flag("scale_decoder_outputs")? == Some(false) {
            traits[Trait::Tied as usize] = false;
        }
        let named_labels = top.get("id2label", "an object", Json::as_object)?.map(|labels| labels.len() as u64);
        let width = reading.plain_size(Dimension::Width)?;
        let mut architecture = Self {
            model_type: kind.name,
            left_out: if wrapper.is_some() { file.other_configs() } else { Vec::new() },
            wrapper,
            defaulted: Vec::new(),
            is_half: has_half_weights(top)?.or(has_half_weights(keys)?).unwrap_or(false),
            class: None,
            labels: top.size("num_labels", 0)?.or(named_labels).filter(|&labels| labels > 0).unwrap_or(2),
            traits,
            activation: Activation::Relu,
            width,
            embedding_width: reading.size(Dimension::EmbeddingWidth)?.unwrap_or(width),
            vocabulary: reading.plain_size(Dimension::Vocabulary)?,
            token_types: reading.plain_size(Dimension::TokenTypes)?,
            buckets: reading.plain_size(Dimension::Buckets)?,
            unused_positions: 0,
            input_width: 0,
            rotated_columns: 0,
            stack: Stack::default(),
            decoder: None,
            experts: None,
            shared_layers: None,
            latent: None,
            delta: None,
            delta_layers: Vec::new(),
            weight_type: quantisation::weight_type([keys, top]),
            windows: Ok(Vec::new()),
        };
        architecture.read_activation(&reading)?;
        architecture.read_stack(&reading)?;
        architecture.read_input(&reading)?;
        architecture.read_decoder(&reading)?;
        architecture.read_experts(&reading)?;
        architecture.read_shared_layers(&reading)?;
        architecture.read_rotary(&reading)?;
        architecture.read_latent(&reading)?;
        architecture.read_delta(&reading)?;
        architecture.read_class(top, has_own_head)?;
        architecture.windows = architecture.read_windows(&reading);
        architecture.defaulted = file.finish(kind.name)?;
        Ok(architecture)
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits[wanted as usize]
    }

    /// The tokens of a model whose input is an image or sound.
    pub fn fixed_seq(&self) -> Option<u64> {
        (self.input_width > 0).then_some(self.stack.positions)
    }

    fn read_class(&mut self, top: Keys<'_>, has_own_head: bool) -> Result<()> {
        const CLASSES_KEY: &str = "architectures";
        let Some(&name) = top.texts(CLASSES_KEY)?.unwrap_or_default().first() else { return Ok(()) };
        self.class = self.class_named(name);
        if self.class.is_none() && !has_own_head {
            let model_type = self.model_type;
            let problem = format!(
                "the class {} is not modelled, and may differ from a plain {model_type} model; give --head, such as \
                 --head none, to cost the plain model with that head",
                quoted(name)
            );
            return Err(top.error(CLASSES_KEY, problem));
        }
        Ok(())
    }

    fn read_activation(&mut self, reading: &Reading<'_>) -> Result<()> {
        const PROJECTION_KEY: &str = "feed_forward_proj";
        let Reading { keys, kind } = *reading;
        let mut key = kind.activation_key.unwrap_or_default();
        let mut name = kind.activation_key.map(|key| keys.text(key)).transpose()?.flatten();
        if self.has(Trait::ProjectionNamesActivation) {
            let projection = keys.text(PROJECTION_KEY)?.unwrap_or(kind.activation);
            let gated = projection.strip_prefix("gated-");
            self.traits[Trait::Gated as usize] = keys.flag("is_gated_act")?.unwrap_or(gated.is_some());
            if name.is_none() {
                key = PROJECTION_KEY;
                name = Some(if gated == Some("gelu") { "gelu_new" } else { gated.unwrap_or(projection) });
            }
        }
        self.activation = match name.unwrap_or(kind.activation) {
            _ if self.has(Trait::InnerByRatio) && self.has(Trait::Gated) => Activation::Swish,
            "gelu" if self.has(Trait::GeluIsTanh) => Activation::TanhGelu,
            name => reading.named_activation(key, name)?,
        };
        Ok(())
    }

    fn derived_inner(&self, keys: Keys<'_>) -> Result<u64> {
        const USUAL_RATIO: u64 = 4;
        const RATIO_KEY: &str = "mlp_ratio";
        if !self.has(Trait::InnerByRatio) {
            return Ok(USUAL_RATIO * self.width);
        }
        let inner = (self.width as f64 * keys.number(RATIO_KEY)?.unwrap_or(USUAL_RATIO as f64)) as u64;
        if !(2..=super::MOST_SIZE).contains(&inner) {
            return Err(
                keys.error(RATIO_KEY, format_args!("it gives an inner width of {inner}, which is out of range"))
            );
        }
        // SwiGLU has three matrices in place of two, so it takes two thirds of the width.
        Ok(if self.has(Trait::Gated) { (2 * inner / 3).next_multiple_of(8) } else { inner })
    }

    fn read_stack(&mut self, reading: &Reading<'_>) -> Result<()> {
        let heads = reading.plain_size(Dimension::Heads)?;
        let key_heads =
            if self.has(Trait::OneKeyHead) { 1 } else { reading.size(Dimension::KeyHeads)?.unwrap_or(heads) };
        let head_width = match reading.size(Dimension::HeadWidth)? {
            Some(head_width) => head_width,
            None if self.has(Trait::RoundsHeadWidthDown) => (self.width / heads).max(1),
            None => reading.divide((Dimension::Width, self.width), (Dimension::Heads, heads))?,
        };
        reading.divide((Dimension::Heads, heads), (Dimension::KeyHeads, key_heads))?;
        self.stack = Stack {
            layers: reading.few_layers(Dimension::Layers, reading.plain_size(Dimension::Layers)?)?,
            heads,
            key_heads,
            head_width,
            inner: reading.size(Dimension::Inner)?.map_or_else(|| self.derived_inner(reading.keys), Ok)?,
            positions: reading.plain_size(Dimension::Positions)?,
        };
        if self.has(Trait::PositionsAfterPadding) {
            self.unused_positions = reading.keys.size("pad_token_id", 0)?.unwrap_or(1) + 1;
        }
        Ok(())
    }

    fn read_input(&mut self, reading: &Reading<'_>) -> Result<()> {
        let keys = reading.keys;
        if self.has(Trait::Stem) {
            self.input_width = keys.size_or("num_mel_bins", 80)?;
        } else if self.has(Trait::Patches) {
            let [height, width] = keys.sides_or("image_size", 224)?;
            let [patch_height, patch_width] = keys.sides_or("patch_size", reading.kind.patch)?;
            if height < patch_height || width < patch_width {
                let problem =
                    format!("{height}x{width} is smaller than the {patch_height}x{patch_width} of patch_size");
                return Err(keys.error("image_size", problem));
            }
            // The class token has a position too.
            self.stack.positions = 1 + (height / patch_height) * (width / patch_width);
            self.input_width = elems_of(&[keys.size_or("num_channels", 3)?, patch_height, patch_width]);
        }
        Ok(())
    }

    fn read_decoder(&mut self, reading: &Reading<'_>) -> Result<()> {
        if !self.has(Trait::Decoder) {
            return Ok(());
        }
        let encoder = self.stack;
        let own_heads = reading.size(Dimension::DecoderHeads)?;
        let head_width =
            own_heads.map(|heads| reading.divide((Dimension::Width, self.width), (Dimension::DecoderHeads, heads)));
        let layers = reading.size(Dimension::DecoderLayers)?.unwrap_or(encoder.layers);
        self.decoder = Some(Stack {
            layers: reading.few_layers(Dimension::DecoderLayers, layers)?,
            heads: own_heads.unwrap_or(encoder.heads),
            key_heads: own_heads.unwrap_or(encoder.key_heads),
            head_width: head_width.transpose()?.unwrap_or(encoder.head_width),
            inner: reading.size(Dimension::DecoderInner)?.unwrap_or(encoder.inner),
            positions: reading.size(Dimension::DecoderPositions)?.unwrap_or(encoder.positions),
        });
        Ok(())
    }

    fn read_experts(&mut self, reading: &Reading<'_>) -> Result<()> {
        let count = reading.plain_size(Dimension::Experts)?;
        if count == 0 {
            return Ok(());
        }
        let top = reading.plain_size(Dimension::Top)?;
        if top > count {
            return Err(reading.error(Dimension::Top, format_args!("{top} is more than the {count} experts")));
        }
        let mut experts = Experts {
            count,
            top,
            inner: reading.size(Dimension::ExpertInner)?.unwrap_or(self.stack.inner),
            shared_inner: reading.plain_size(Dimension::SharedInner)?,
            first_layer: 0,
            step: 1,
            plain_layers: Vec::new(),
        };
        if self.has(Trait::PlainLayers) {
            let numbers = |list: &Json| list.as_array()?.iter().map(Json::as_u64).collect();
            experts.step = reading.keys.size("decoder_sparse_step", 1)?.unwrap_or(1);
            experts.plain_layers =
                reading.keys.get("mlp_only_layers", "a list of layers", numbers)?.unwrap_or_default();
            experts.plain_layers.sort_unstable();
        }
        if self.has(Trait::DenseFirstLayers) {
            let [first_layer, shared_experts] =
                [Dimension::DenseLayers, Dimension::SharedExperts].map(|size| reading.plain_size(size));
            experts.first_layer = first_layer?;
            experts.shared_inner = experts.inner * shared_experts?;
        }
        self.experts = Some(experts);
        Ok(())
    }

    fn read_shared_layers(&mut self, reading: &Reading<'_>) -> Result<()> {
        const GROUPS_KEY: &str = "num_hidden_groups";
        if !self.has(Trait::SharedLayers) {
            return Ok(());
        }
        let groups = reading.keys.size(GROUPS_KEY, 1)?.unwrap_or(1);
        let in_a_group = reading.keys.size("inner_group_num", 1)?.unwrap_or(1);
        if groups > self.stack.layers {
            return Err(reading
                .keys
                .error(GROUPS_KEY, format_args!("{groups} is more than the {} layers", self.stack.layers)));
        }
        self.stack.layers = reading.few_layers(Dimension::Layers, self.stack.layers * in_a_group)?;
        self.shared_layers = Some(SharedLayers { groups, in_a_group });
        Ok(())
    }

    fn read_rotary(&mut self, reading: &Reading<'_>) -> Result<()> {
        const NEWER_KEY: &str = "rope_parameters.partial_rotary_factor";
        let keys = reading.keys;
        let head_width = self.stack.head_width;
        self.rotated_columns = match reading.kind.rotary {
            Rotary::None => 0,
            Rotary::Whole => head_width,
            Rotary::Columns(key, default) => keys.size(key, 0)?.unwrap_or(default).min(head_width),
            Rotary::Share(older_key, default) => {
                keys.number(older_key)?;
                let present = if keys.number(NEWER_KEY)?.is_some() { NEWER_KEY } else { older_key };
                let key = keys.set_among(&[NEWER_KEY, older_key]).unwrap_or(present);
                let share = keys.number(key)?.unwrap_or(default);
                if !(0.0..=1.0).contains(&share) {
                    return Err(keys.error(key, format_args!("{share} is not a share from 0 to 1")));
                }
                (share * head_width as f64) as u64
            }
        };
        Ok(())
    }

    fn read_latent(&mut self, reading: &Reading<'_>) -> Result<()> {
        const QUERY_RANK_KEY: &str = "q_lora_rank";
        let keys = reading.keys;
        if !self.has(Trait::LatentAttention) {
            return Ok(());
        }
        let has_plain_queries = keys.raw(QUERY_RANK_KEY).is_some_and(Json::is_null);
        let latent = Latent {
            query_rank: if has_plain_queries { 0 } else { keys.size_or(QUERY_RANK_KEY, 1536)? },
            key_value_rank: keys.size_or("kv_lora_rank", 512)?,
            rotated_width: keys.size_or("qk_rope_head_dim", 64)?,
            value_width: keys.size_or("v_head_dim", 128)?,
        };
        self.stack.head_width = keys.size_or("qk_nope_head_dim", 128)? + latent.rotated_width;
        self.latent = Some(latent);
        Ok(())
    }

    fn read_delta(&mut self, reading: &Reading<'_>) -> Result<()> {
        const VALUE_HEADS_KEY: &str = "linear_num_value_heads";
        let keys = reading.keys;
        if !self.has(Trait::DeltaLayers) {
            return Ok(());
        }
        let delta = Delta {
            key_heads: keys.size_or("linear_num_key_heads", 16)?,
            value_heads: keys.size_or(VALUE_HEADS_KEY, 32)?,
            key_width: keys.size_or("linear_key_head_dim", 128)?,
            value_width: keys.size_or("linear_value_head_dim", 128)?,
            kernel: keys.size_or("linear_conv_kernel_dim", 4)?,
        };
        if !delta.value_heads.is_multiple_of(delta.key_heads) {
            let problem = format!("{} is not a multiple of the {} key heads", delta.value_heads, delta.key_heads);
            return Err(keys.error(VALUE_HEADS_KEY, problem));
        }
        let listed = keys.texts(LAYER_TYPES_KEY)?.unwrap_or_default();
        let interval = keys.size("full_attention_interval", 1)?.unwrap_or(4);
        let is_delta = |layer: u64| {
            listed.get(layer as usize).map_or(!(layer + 1).is_multiple_of(interval), |&kind| kind == LINEAR_ATTENTION)
        };
        self.delta_layers = (0..self.stack.layers).map(is_delta).collect();
        self.delta = Some(delta);
        Ok(())
    }

    fn read_windows(&self, reading: &Reading<'_>) -> Result<Vec<Option<u64>>> {
        const WINDOW_KEY: &str = "sliding_window";
        let Reading { keys, kind } = *reading;
        let has_windows = !kind.windowed.is_optional() || keys.flag("use_sliding_window")? == Some(true);
        let window = if keys.raw(WINDOW_KEY).is_some() { keys.size(WINDOW_KEY, 0)? } else { kind.window };
        let window = window.filter(|&window| window > 0 && has_windows);
        let listed = keys.texts(LAYER_TYPES_KEY)?;
        let layers = match kind.windowed {
            Windowed::ByPattern(default) => keys.size("sliding_window_pattern", 1)?.unwrap_or(default),
            Windowed::FromALayer(default) | Windowed::EveryOtherUpToALayer(default) => {
                keys.size("max_window_layers", 0)?.unwrap_or(default)
            }
            _ => 0,
        } as usize;
        let has_window = |layer: usize| match (&listed, kind.windowed) {
            (Some(listed), _) => listed.get(layer) == Some(&SLIDING_ATTENTION),
            (None, Windowed::All | Windowed::AllIfAsked) => true,
            (None, Windowed::EveryOther) => layer.is_multiple_of(2),
            (None, Windowed::ByPattern(_)) => !(layer + 1).is_multiple_of(layers),
            (None, Windowed::FromALayer(_)) => layer >= layers,
            (None, Windowed::EveryOtherUpToALayer(_)) => layer.is_multiple_of(2) && layer < layers,
            (None, Windowed::None) => false,
        };
        Ok((0..self.stack.layers as usize).map(|layer| window.filter(|_| has_window(layer))).collect())
    }
}
