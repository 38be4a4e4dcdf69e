//! A network on chips: what each chip holds, how long a step takes, and the choices that make it fit.

mod bound;
mod chip;
mod fewest;
mod host;
mod obstacle;
mod pod;
mod priced;
mod schedule;
mod split;
#[cfg(test)]
mod tests;
mod update;
mod workloads;

pub use bound::prospect;
pub use chip::{Chip, Memory};
pub use fewest::{Fewest, lean};
pub use obstacle::Obstacle;
pub use pod::Pod;
pub use priced::{PricedNetwork, PricedUse, Workload};
pub use schedule::Outcome;
pub use workloads::Workloads;
