//! Reads a Hugging Face `config.json`.
//!
//! A `model_type` is one row of `types`, made of the traits and sizes in `traits`. With the file's `keys` that gives an
//! `architecture`, from which `transformer` builds the network. `branches` has a layer and `ends` the rest, both
//! written with the `operations` that all types share.

mod architecture;
mod branches;
mod classes;
mod delta;
mod ends;
mod keys;
mod latent;
mod operations;
mod quantisation;
mod refusals;
mod tensor_parallel;
mod traits;
mod transformer;
mod types;

pub use architecture::Architecture;
pub use transformer::Transformer;

/// With sizes up to this, the product of any two fits 64 bits with room to spare.
pub const MOST_SIZE: u64 = 1 << 24;
