//! What `model` asks of a config or a graph.

use std::collections::BTreeMap;

use super::graph::{Network, Refused};
use super::work::Activation;
use crate::error::{Error, Result, invalid};
use crate::ipu::ElementType;
use crate::named::named_enum;
use crate::note::Note;
use crate::words::one_line;

named_enum! {
    pub enum Head {
        Auto = "auto",
        None = "none",
        MaskedLm = "masked-lm",
        CausalLm = "causal-lm",
        Classify = "classify",
        Tokens = "tokens",
    }
}

named_enum! {
    pub enum GeluForm {
        Tanh = "tanh",
        Exact = "exact",
    }
}

/// What is asked of any model, but for its batch.
#[derive(Debug, Clone, Copy)]
pub struct Task {
    pub is_training: bool,
    pub has_optimizer: bool,
    pub head: Head,
    /// The new tokens.
    pub generate: Option<u64>,
    pub gelu: GeluForm,
    pub tiles: u64,
}

impl Task {
    /// The frameworks run the tanh form where a model asks for the exact GELU.
    pub fn as_run(&self, asked: Activation) -> Activation {
        if asked == Activation::ExactGelu && self.gelu == GeluForm::Tanh { Activation::TanhGelu } else { asked }
    }
}

/// What a record says of a model, beside its costs.
#[derive(Debug, Clone)]
pub struct Description {
    pub model_type: &'static str,
    pub head: Head,
    pub wrapper: Option<String>,
    pub left_out: Vec<String>,
    /// The shapes of a graph's inputs.
    pub inputs: Option<BTreeMap<String, Vec<u64>>>,
    pub tokens_per_sample: Option<u64>,
    pub asks_for_exact_gelu: bool,
    pub has_experts: bool,
    /// A sentence for the table.
    pub remark: Option<String>,
    pub notes: Vec<Note>,
}

/// A model at one batch size.
pub struct Built {
    pub network: Network,
    /// When generating, the network of each token after the first. It has the same places.
    pub later_token: Option<Network>,
    pub description: Description,
}

pub trait Reader {
    /// The type that the file suggests.
    fn element(&self) -> ElementType;

    /// Every batch is a multiple of this.
    fn least_batch(&self) -> u64 {
        1
    }

    /// The batch, if something other than `--batch` has settled it.
    fn only_batch(&self) -> Option<u64> {
        None
    }

    /// Whether something other than `--seq` has settled the tokens of a sample.
    fn has_settled_seq(&self) -> bool {
        false
    }

    fn build(&self, batch: u64) -> Result<Built>;
}

impl From<Refused> for Error {
    fn from(Refused { operation, refusal }: Refused) -> Self {
        let subject = operation.map_or("the model".into(), |name| format!("the operation {}", one_line(&name)));
        invalid!("{subject} cannot be costed: {refusal}; change --batch, --seq or the model's sizes")
    }
}

impl Description {
    pub fn new(model_type: &'static str, head: Head) -> Self {
        Self {
            model_type,
            head,
            wrapper: None,
            left_out: Vec::new(),
            inputs: None,
            tokens_per_sample: None,
            asks_for_exact_gelu: false,
            has_experts: false,
            remark: None,
            notes: Vec::new(),
        }
    }
}
