//! How a model is run.

use crate::ipu::ElementType::{self, Float};
use crate::named::named_enum;

pub const MOST_CHIPS: u64 = 256;
pub const MOST_REPLICAS: u64 = 4096;
pub const MOST_MICRO_BATCHES: u64 = 1 << 24;

named_enum! {
    pub enum Optimizer {
        None = "none",
        Sgd = "sgd",
        Momentum = "momentum",
        Adam = "adam",
        Lamb = "lamb",
    }
}

impl Optimizer {
    pub fn has_second_moment(self) -> bool {
        matches!(self, Self::Adam | Self::Lamb)
    }

    /// For each parameter. The first moment has the weights' type, and the second is float.
    pub fn state_bytes(self, element: ElementType) -> u64 {
        match self {
            Self::None | Self::Sgd => 0,
            Self::Momentum => element.bytes(),
            Self::Adam | Self::Lamb => element.bytes() + Float.bytes(),
        }
    }

    /// In one update.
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

named_enum! {
    /// Where the optimizer's state lives.
    pub enum StatePlace {
        Streaming = "streaming",
        Chip = "chip",
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// Those that hold one copy of the model.
    pub chips: u64,
    pub replicas: u64,
    pub micro_batches: u64,
    pub optimizer: Optimizer,
    pub recompute: bool,
    pub state: StatePlace,
    pub shard_state: bool,
    /// For each parameter.
    pub state_bytes: u64,
    /// The new tokens.
    pub generate: Option<u64>,
}

impl Settings {
    /// A replica's part of the optimizer's work on this many weights.
    pub fn shard(&self, weights: u64) -> u64 {
        if self.shard_state { weights.div_ceil(self.replicas) } else { weights }
    }

    pub fn streams_state(&self) -> bool {
        self.state == StatePlace::Streaming && self.state_bytes > 0
    }
}
