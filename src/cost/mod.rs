//! What all estimators are made of. An estimator is a pure function from typed work to a [`Cost`].
//!
//! A formula returns named [`Parts`] and its total is their sum, so an explanation cannot drift from its figure.

pub mod call;
mod caveat;
mod checked;
mod model;
mod parts;
mod refusal;
pub mod stage;
mod steps;
pub mod vertex;

pub use caveat::Caveat;
pub use checked::{Checked, Overflow};
pub use model::Model;
pub use parts::Parts;
pub(crate) use refusal::unsuited;
pub use refusal::{Refusal, product_within};
pub use steps::{Cost, Step, StepKind};

/// The first item with the largest key. There must be an item.
pub fn first_largest<T, E>(items: impl Iterator<Item = Result<T, E>>, key: impl Fn(&T) -> u64) -> Result<T, E> {
    let mut largest: Option<T> = None;
    for item in items {
        let item = item?;
        if largest.as_ref().is_none_or(|largest| key(&item) > key(largest)) {
            largest = Some(item);
        }
    }
    Ok(largest.expect("a division has a part, and a tile has workers"))
}
