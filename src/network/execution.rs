//! The choices of a run.

use crate::family::work::Activation;
use crate::ipu::ElementType::{self, Float};
use crate::named::named_enum;

pub const MOST_CHIPS: u64 = 256;
pub const MOST_REPLICAS: u64 = 4096;
pub const MOST_MICRO_BATCHES: u64 = 1 << 24;
pub const MOST_SLICES: u64 = 1 << 16;
pub const WIDTHS: [u64; 7] = [1, 2, 4, 8, 16, 32, 64];
pub const USUAL_PROPORTION: f64 = 0.6;
/// A masked share is held in millionths.
pub const ALL_TOKENS: u64 = 1_000_000;

/// How a model is run.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Execution {
    pub task: Task,
    pub partials: ElementType,
    pub memory_proportion: f64,
    /// The length of the pipeline that holds one copy of the model. With a width above 1 its places are groups of chips.
    pub pipeline: u64,
    pub replicas: u64,
    pub micro_batches: u64,
    pub optimizer: Optimizer,
    pub recompute: bool,
    pub state: Residence,
    pub shard_state: bool,
    /// The optimizer's state for each parameter.
    pub state_bytes: u64,
    /// The type that is asked for the sums of the gradients. See [`Self::gradient_element`].
    pub gradient_type: GradientType,
    pub kernels: Kernels,
    pub host: Host,
    pub weights: Residence,
    /// The bytes of streaming memory that each chip has.
    pub streaming_memory: u64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Host {
    pub link: HostLink,
    /// The bytes of an element of an image or a sound, where those are not the type's.
    pub input_bytes: Option<u64>,
    /// The host's own work in each step.
    pub seconds: f64,
    /// The most samples a second that it can prepare.
    pub loader_rate: Option<f64>,
}

/// The choices that settle the network itself. Executions with equal tasks share one network.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Task {
    pub batch: u64,
    pub element: ElementType,
    pub is_training: bool,
    pub head: Head,
    /// The tokens to generate.
    pub generate: Option<u64>,
    pub gelu: GeluForm,
    /// The share of the tokens on which a masked-lm head works.
    pub masked_millionths: u64,
    /// The chips that share each layer.
    pub width: u64,
    pub slices: u64,
    pub weight_type: WeightType,
    /// The rank of the adapters, if only those are trained.
    pub lora: Option<u64>,
    pub tiles: u64,
    pub chip_multiplies_quarters: bool,
}

/// The choices that the user has left to a search.
#[derive(Debug, Clone, Copy)]
pub struct Open {
    pub batch: bool,
    pub pipeline: bool,
    pub memory_proportion: bool,
    pub recompute: bool,
    pub state: bool,
    pub shard_state: bool,
    pub micro_batches: bool,
    pub width: bool,
    pub slices: bool,
    pub weights: bool,
}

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

named_enum! {
    pub enum Optimizer {
        None = "none",
        Sgd = "sgd",
        Momentum = "momentum",
        Adam = "adam",
        Lamb = "lamb",
    }
}

named_enum! {
    /// Where some data lives between its uses.
    pub enum Residence {
        Streaming = "streaming",
        Chip = "chip",
    }
}

named_enum! {
    pub enum GradientType {
        Half = "half",
        Float = "float",
    }
}

named_enum! {
    /// How the layers' matrices are stored.
    pub enum WeightType {
        Same = "same",
        Int8 = "int8",
        Int4 = "int4",
        Fp8 = "fp8",
    }
}

named_enum! {
    pub enum Kernels {
        Stock = "stock",
        Tuned = "tuned",
    }
}

named_enum! {
    /// What the chips do during a copy from the host.
    pub enum HostLink {
        Wait = "wait",
        Overlap = "overlap",
        None = "none",
    }
}

impl Execution {
    /// Without an optimizer nothing is summed, so the gradients have the model's type.
    pub fn gradient_element(&self) -> ElementType {
        if self.has_optimizer() && self.gradient_type == GradientType::Float { Float } else { self.task.element }
    }

    pub fn input_bytes(&self) -> u64 {
        self.host.input_bytes.unwrap_or(self.task.element.bytes())
    }

    pub fn chips_of_a_copy(&self) -> u64 {
        self.task.width * self.pipeline
    }

    /// The replicas among which the optimizer's state and work are divided, and any streaming weights.
    pub fn shards(&self) -> u64 {
        if self.shard_state && self.task.is_training { self.replicas } else { 1 }
    }

    pub fn with_batch(self, batch: u64) -> Self {
        Self { task: Task { batch, ..self.task }, ..self }
    }

    pub fn with_width(self, width: u64) -> Self {
        Self { task: Task { width, ..self.task }, ..self }
    }

    pub fn with_slices(self, slices: u64) -> Self {
        Self { task: Task { slices, ..self.task }, ..self }
    }

    /// What each place of the pipeline is called.
    pub fn unit(&self) -> &'static str {
        if self.task.width > 1 { "group" } else { "chip" }
    }

    pub fn streams_weights(&self) -> bool {
        self.weights == Residence::Streaming
    }

    pub fn has_optimizer(&self) -> bool {
        self.optimizer != Optimizer::None
    }

    pub fn chips_used(&self) -> u64 {
        self.chips_of_a_copy() * self.replicas
    }

    /// The samples of a whole step.
    pub fn samples(&self) -> u64 {
        self.task.batch * self.replicas * self.micro_batches
    }

    /// A replica's part of the optimizer's work on this many weights.
    pub fn shard(&self, weights: u64) -> u64 {
        weights.div_ceil(self.shards())
    }

    pub fn streams_state(&self) -> bool {
        self.state == Residence::Streaming && self.state_bytes > 0
    }
}

impl Task {
    #[cfg(test)]
    pub fn for_a_test(is_training: bool, tiles: u64) -> Self {
        Self {
            batch: 1,
            element: Float,
            is_training,
            head: Head::None,
            generate: None,
            gelu: GeluForm::Tanh,
            masked_millionths: ALL_TOKENS,
            width: 1,
            slices: 1,
            weight_type: WeightType::Same,
            lora: None,
            chip_multiplies_quarters: false,
            tiles,
        }
    }

    /// The task that gives the figures of the whole model.
    pub fn unsplit(self) -> Self {
        Self { width: 1, slices: 1, ..self }
    }

    pub fn multiplies_fp8(&self) -> bool {
        self.weight_type == WeightType::Fp8 && self.chip_multiplies_quarters && !self.is_training
    }

    /// The frameworks run the tanh form where a model asks for the exact GELU.
    pub fn as_run(&self, asked: Activation) -> Activation {
        if asked == Activation::ExactGelu && self.gelu == GeluForm::Tanh { Activation::TanhGelu } else { asked }
    }
}

impl Optimizer {
    pub fn has_second_moment(self) -> bool {
        matches!(self, Self::Adam | Self::Lamb)
    }

    /// The state for each parameter, which PopTorch keeps in float.
    pub fn state_bytes(self) -> u64 {
        match self {
            Self::None | Self::Sgd => 0,
            Self::Momentum => 4,
            Self::Adam | Self::Lamb => 8,
        }
    }

    /// The state for each parameter if the first moment is half.
    pub fn lean_state_bytes(self) -> u64 {
        self.state_bytes().saturating_sub(2)
    }

    /// A sharded weight's gradient is scattered and the weight is gathered. LAMB also sums two norms over the replicas.
    pub fn turns_round_the_ring(self) -> u64 {
        if self == Self::Lamb { 6 } else { 2 }
    }

    /// The scaled adds of one update.
    pub fn scaled_adds(self) -> u64 {
        match self {
            Self::None => 0,
            Self::Sgd => 1,
            Self::Momentum => 2,
            Self::Adam => 4,
            Self::Lamb => 6,
        }
    }
}
