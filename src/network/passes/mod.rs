//! Changes to a model, each of which is one function from a forward graph to another.

mod batch_norm;

pub use batch_norm::restore_batch_norms;
