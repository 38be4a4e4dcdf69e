//! What would go wrong on a real tile.

use super::source::Origin;
use crate::named::named_enum;

named_enum! {
    /// Where several apply to one instruction, the first is reported.
    pub enum FaultKind {
        IllegalBundle = "illegal-bundle",
        RepeatAlignment = "repeat-alignment",
        RepeatBody = "repeat-body",
        WrongContext = "wrong-context",
        BadAddress = "bad-address",
        Misaligned = "misaligned",
        NotInterleaved = "not-interleaved",
        MemoryClash = "memory-clash",
        StrayStore = "stray-store",
        RepeatCount = "repeat-count",
        StackOverflow = "stack-overflow",
        BadJump = "bad-jump",
        Trap = "trap",
        WorkersBusy = "workers-busy",
        SlotLimit = "slot-limit",
    }
}

#[derive(Debug, Clone)]
pub struct Fault {
    pub kind: FaultKind,
    pub message: String,
    /// Of the data, if an access is at fault.
    pub address: Option<u32>,
    pub origin: Origin,
    /// `None` for the supervisor, and for a fault that is found before the run.
    pub worker: Option<usize>,
}

impl Fault {
    pub fn before_the_run(kind: FaultKind, message: impl Into<String>, origin: &Origin) -> Self {
        Self { kind, message: message.into(), address: None, origin: origin.clone(), worker: None }
    }
}

impl FaultKind {
    /// What follows from it, outside this model.
    pub fn consequence(self) -> &'static str {
        match self {
            Self::IllegalBundle | Self::RepeatAlignment | Self::RepeatBody => "Graphcore's assembler would refuse it",
            Self::StrayStore => "on an IPU it would silently damage another tensor",
            Self::RepeatCount => "an IPU would silently use only its low bits",
            Self::StackOverflow | Self::BadJump => "what an IPU would do is undefined",
            Self::SlotLimit => "it may never end, but a larger --slot-limit lets it run on",
            _ => "an IPU would raise an exception",
        }
    }
}
