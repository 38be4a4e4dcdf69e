//! A network on chips: what each chip holds, how long a step takes, and the choices that make it fit.

mod bound;
mod chip;
mod host;
mod obstacle;
mod pod;
mod priced;
mod schedule;
mod split;
mod streaming;
#[cfg(test)]
mod tests;
mod update;
mod ways;
mod workloads;

pub use bound::prospect;
pub use chip::{Chip, Memory};
pub use obstacle::Obstacle;
pub use pod::{Judge, Judgement, Pod};
pub use priced::{PricedNetwork, PricedUse, Workload};
pub use schedule::Outcome;
pub use streaming::Streaming;
pub use ways::{Fitting, LEAN_PROPORTIONS, lean, streamed, widths};
pub use workloads::Workloads;
