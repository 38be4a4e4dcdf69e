//! A network on chips: what each chip holds, how long a step takes, and the choices that make it fit.

mod bound;
mod chip;
mod pod;
mod priced;
mod settings;
mod split;
mod step;
#[cfg(test)]
mod tests;

pub use bound::prospect;
pub use chip::{Chip, Memory};
pub use pod::Pod;
pub use priced::{PricedNetwork, PricedUse, Workload};
pub use settings::{MOST_CHIPS, MOST_MICRO_BATCHES, MOST_REPLICAS, Optimizer, Settings, StatePlace};
pub use split::Fewest;
pub use step::Outcome;
