//! A transformer's sizes, from its Hugging Face `config.json`.

use std::path::Path;

use serde_json::{Map, Value as Json};

use crate::data::name_of;
use crate::error::{Error, Result};
use crate::param::json;
use crate::words::{alternatives, grouped, quoted};

/// With sizes up to this, every product of them fits 128 bits.
pub const MOST_SIZE: u64 = 1 << 24;

const MODEL_TYPES: [&str; 9] =
    ["bert", "roberta", "xlm-roberta", "vit", "distilbert", "gpt2", "llama", "mistral", "qwen2"];
/// Hugging Face's name for each activation, and that of `nonlinearity`.
const ACTIVATIONS: [(&str, &str); 7] = [
    ("gelu", "gelu-erf"),
    ("gelu_new", "gelu"),
    ("gelu_fast", "gelu"),
    ("gelu_pytorch_tanh", "gelu"),
    ("silu", "swish"),
    ("swish", "swish"),
    ("relu", "relu"),
];

#[derive(Debug, Default)]
pub struct Config {
    pub model_type: &'static str,
    pub width: u128,
    pub layers: u128,
    pub heads: u128,
    pub key_heads: u128,
    pub head_width: u128,
    pub inner_width: u128,
    pub activation: &'static str,
    /// The rows of each table of embeddings, or 0 where there is none.
    pub words: u128,
    pub places: u128,
    pub token_types: u128,
    /// The values in an image's patch, or 0 for text.
    pub patch: u128,
    /// Dropouts of the hidden state in one pass.
    pub dropouts: u128,
    pub drops_attention: bool,
    pub has_qkv_bias: bool,
    pub has_output_bias: bool,
    pub has_mlp_bias: bool,
    /// Whether it has RMS norms, a gate and rotary positions.
    pub is_llama_like: bool,
    /// The sizes that the file lacks, each with the default that was taken.
    pub defaulted: Vec<String>,
    pub first_place: u128,
    pub is_half: bool,
}

struct Keys {
    file: String,
    values: Map<String, Json>,
    defaulted: Vec<String>,
}

impl Keys {
    fn error(&self, key: &str, problem: impl std::fmt::Display) -> Error {
        Error::file(format_args!("{}, key {key}", self.file), problem)
    }

    /// `None` if it is absent or null.
    fn get<'a, T>(&'a self, key: &str, wanted: &str, convert: impl Fn(&'a Json) -> Option<T>) -> Result<Option<T>> {
        let value = self.values.get(key).filter(|value| !value.is_null());
        let refusal = |value: &Json| self.error(key, format_args!("{} is not {wanted}", quoted(&value.to_string())));
        value.map(|value| convert(value).ok_or_else(|| refusal(value))).transpose()
    }

    fn size_from(&self, key: &str, least: u64) -> Result<Option<u128>> {
        let wanted = format!("a whole number from {least} to {}", grouped(MOST_SIZE));
        self.get(key, &wanted, |value| value.as_u64().filter(|size| (least..=MOST_SIZE).contains(size)).map(u128::from))
    }

    fn size_or(&mut self, key: &str, least: u64, default: u128) -> Result<u128> {
        let size = self.size_from(key, least)?;
        self.defaulted.extend(size.is_none().then(|| format!("{key} = {default}")));
        Ok(size.unwrap_or(default))
    }

    fn size(&mut self, key: &str, default: u128) -> Result<u128> {
        self.size_or(key, 1, default)
    }

    fn flag(&self, key: &str, default: bool) -> Result<bool> {
        Ok(self.get(key, "true or false", Json::as_bool)?.unwrap_or(default))
    }

    fn drops(&self, key: &str, default: f64) -> Result<bool> {
        Ok(self.get(key, "a number", Json::as_f64)?.unwrap_or(default) > 0.0)
    }

    /// The place of the key's word among the `known`.
    fn word(&self, key: &str, known: &[&str], default: Option<&str>) -> Result<usize> {
        let word = self.get(key, "a string", Json::as_str)?.or(default);
        known.iter().position(|&known| Some(known) == word).ok_or_else(|| {
            let problem = word.map_or("it is missing".into(), |word| format!("{} is not supported", quoted(word)));
            self.error(key, format_args!("{problem}; use {}", alternatives(known)))
        })
    }

    /// The sizes that every family has, under its own keys: width, layers, heads and activation.
    fn common(
        &mut self,
        [width, layers, heads]: [(&str, u128); 3],
        (activation, default): (&str, &str),
        head_width: Option<u128>,
    ) -> Result<Config> {
        let (heads_key, heads) = (heads.0, self.size(heads.0, heads.1)?);
        let (width_key, width) = (width.0, self.size_or(width.0, 2, width.1)?);
        if !width.is_multiple_of(heads) && head_width.is_none() {
            return Err(self.error(heads_key, format_args!("{heads} does not divide the {width} of {width_key}")));
        }
        let activation = ACTIVATIONS[self.word(activation, &ACTIVATIONS.map(|(name, _)| name), Some(default))?].1;
        let layers = self.size(layers.0, layers.1)?;
        let biased = Config { has_qkv_bias: true, has_output_bias: true, has_mlp_bias: true, ..Config::default() };
        Ok(Config {
            width,
            layers,
            heads,
            key_heads: heads,
            head_width: head_width.unwrap_or(width / heads),
            activation,
            ..biased
        })
    }

    /// What BERT and ViT share.
    fn encoder(&mut self, dropout: f64) -> Result<Config> {
        let common = self.common(
            [("hidden_size", 768), ("num_hidden_layers", 12), ("num_attention_heads", 12)],
            ("hidden_act", "gelu"),
            None,
        )?;
        Ok(Config {
            inner_width: self.size("intermediate_size", 3072)?,
            dropouts: (2 * common.layers + 1) * u128::from(self.drops("hidden_dropout_prob", dropout)?),
            drops_attention: self.drops("attention_probs_dropout_prob", dropout)?,
            ..common
        })
    }

    fn bert(&mut self, words: u128) -> Result<Config> {
        let encoder = self.encoder(0.1)?;
        let (words, places) = (self.size("vocab_size", words)?, self.size("max_position_embeddings", 512)?);
        Ok(Config { words, places, token_types: self.size_or("type_vocab_size", 0, 2)?, ..encoder })
    }

    fn vit(&mut self) -> Result<Config> {
        let encoder = self.encoder(0.0)?;
        let (image, patch) = (self.size("image_size", 224)?, self.size("patch_size", 16)?);
        if image < patch {
            return Err(self.error("image_size", format_args!("{image} is smaller than the {patch} of patch_size")));
        }
        let (places, patch) = (1 + (image / patch).pow(2), self.size("num_channels", 3)? * patch * patch);
        Ok(Config { places, patch, has_qkv_bias: self.flag("qkv_bias", true)?, ..encoder })
    }

    fn distilbert(&mut self) -> Result<Config> {
        let common = self.common([("dim", 768), ("n_layers", 6), ("n_heads", 12)], ("activation", "gelu"), None)?;
        Ok(Config {
            inner_width: self.size("hidden_dim", 3072)?,
            words: self.size("vocab_size", 30_522)?,
            places: self.size("max_position_embeddings", 512)?,
            dropouts: (common.layers + 1) * u128::from(self.drops("dropout", 0.1)?),
            drops_attention: self.drops("attention_dropout", 0.1)?,
            ..common
        })
    }

    fn gpt2(&mut self) -> Result<Config> {
        let common =
            self.common([("n_embd", 768), ("n_layer", 12), ("n_head", 12)], ("activation_function", "gelu_new"), None)?;
        Ok(Config {
            inner_width: self.size_from("n_inner", 1)?.unwrap_or(4 * common.width),
            words: self.size("vocab_size", 50_257)?,
            places: self.size("n_positions", 1024)?,
            dropouts: u128::from(self.drops("embd_pdrop", 0.1)?)
                + 2 * common.layers * u128::from(self.drops("resid_pdrop", 0.1)?),
            drops_attention: self.drops("attn_pdrop", 0.1)?,
            ..common
        })
    }

    /// The arguments are the family's defaults. With none for the key heads, there are as many as the heads.
    fn llama(&mut self, key_heads: Option<u128>, inner_width: u128, words: u128, biases: [bool; 3]) -> Result<Config> {
        const KEY_HEADS: &str = "num_key_value_heads";
        let common = self.common(
            [("hidden_size", 4096), ("num_hidden_layers", 32), ("num_attention_heads", 32)],
            ("hidden_act", "silu"),
            self.size_from("head_dim", 1)?,
        )?;
        let key_heads = match key_heads.filter(|_| !self.values.contains_key(KEY_HEADS)) {
            Some(default) => self.size(KEY_HEADS, default)?,
            None => self.size_from(KEY_HEADS, 1)?.unwrap_or(common.heads),
        };
        if !common.heads.is_multiple_of(key_heads) {
            return Err(self.error(
                KEY_HEADS,
                format_args!("{key_heads} does not divide the {} of num_attention_heads", common.heads),
            ));
        }
        let [has_qkv_bias, has_output_bias, has_mlp_bias] = biases;
        Ok(Config {
            key_heads,
            inner_width: self.size("intermediate_size", inner_width)?,
            words: self.size("vocab_size", words)?,
            drops_attention: self.drops("attention_dropout", 0.0)?,
            has_qkv_bias,
            has_output_bias,
            has_mlp_bias,
            is_llama_like: true,
            ..common
        })
    }
}

impl Config {
    pub fn usable_places(&self) -> u128 {
        self.places.saturating_sub(self.first_place)
    }

    pub fn read(path: &Path, text: &str) -> Result<Self> {
        let file = name_of(path);
        let values = json::value(text)
            .and_then(|value| value.as_object().cloned().ok_or("it is another kind of value".into()))
            .map_err(|problem| {
                Error::file(&file, format_args!("is not a JSON object, as a config.json is: {problem}"))
            })?
            .into_iter()
            .collect();
        let mut keys = Keys { file, values, defaulted: Vec::new() };
        let model_type = MODEL_TYPES[keys.word("model_type", &MODEL_TYPES, None)?];
        keys.word("position_embedding_type", &["absolute"], Some("absolute"))?;
        if keys.flag("add_cross_attention", false)? {
            return Err(keys.error("add_cross_attention", "cross-attention is not modelled"));
        }
        let config = match model_type {
            "bert" | "xlm-roberta" => keys.bert(30_522),
            "roberta" => keys.bert(50_265),
            "vit" => keys.vit(),
            "distilbert" => keys.distilbert(),
            "gpt2" => keys.gpt2(),
            "mistral" => keys.llama(Some(8), 14_336, 32_000, [false; 3]),
            "qwen2" => keys.llama(Some(32), 22_016, 151_936, [true, false, false]),
            _ => {
                let attention_bias = keys.flag("attention_bias", false)?;
                keys.llama(None, 11_008, 32_000, [attention_bias, attention_bias, keys.flag("mlp_bias", false)?])
            }
        }?;
        let first_place =
            if model_type.ends_with("roberta") { 1 + keys.size_from("pad_token_id", 0)?.unwrap_or(1) } else { 0 };
        let is_half = ["dtype", "torch_dtype"]
            .iter()
            .any(|key| keys.values.get(*key).and_then(Json::as_str).is_some_and(|dtype| dtype.ends_with("float16")));
        Ok(Self { model_type, first_place, is_half, defaulted: keys.defaulted, ..config })
    }

    pub fn takes_images(&self) -> bool {
        self.patch > 0
    }

    /// Of the queries, keys and values together.
    pub fn qkv_width(&self) -> u128 {
        (self.heads + 2 * self.key_heads) * self.head_width
    }

    /// A gate doubles the first product of the feed-forward layer.
    pub fn up_width(&self) -> u128 {
        self.inner_width << u32::from(self.is_llama_like)
    }

    /// Of the base model, without a pooler or any other head.
    pub fn parameters(&self) -> u128 {
        let Self { width, layers, .. } = *self;
        let dense = |inputs: u128, outputs: u128, has_bias: bool| (inputs + u128::from(has_bias)) * outputs;
        // An image's patches have a projection, its bias and a class token.
        let embeddings =
            self.words + self.places + self.token_types + if self.takes_images() { self.patch + 2 } else { 0 };
        let norm_vectors = (2 * layers + 1) * if self.is_llama_like { 1 } else { 2 };
        let attention = dense(width, self.qkv_width(), self.has_qkv_bias)
            + dense(self.heads * self.head_width, width, self.has_output_bias);
        let feed_forward =
            dense(width, self.up_width(), self.has_mlp_bias) + dense(self.inner_width, width, self.has_mlp_bias);
        (embeddings + norm_vectors) * width + layers * (attention + feed_forward)
    }
}
