//! What `model` asks of a config or a graph.

use std::collections::BTreeMap;

use super::execution::{Head, Task, WeightType};
use super::forward::ForwardGraph;
use super::lower::lower;
use super::lowered::Network;
use super::passes::{self, Sliceable};
use crate::error::Result;
use crate::ipu::ElementType;
use crate::note::Note;

pub trait Reader {
    /// The type that the file suggests.
    fn element(&self) -> ElementType;

    /// The head that is costed, which is never `auto`.
    fn head(&self) -> Head {
        Head::None
    }

    /// The type of the layers' matrices that the file states.
    fn weight_type(&self) -> Result<WeightType> {
        Ok(WeightType::Same)
    }

    /// Whether it marks its operations for the passes, and can give one chip's share of each layer.
    fn can_split_layers(&self) -> bool {
        false
    }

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

    fn read(&self, task: &Task) -> Result<Model<ForwardGraph>>;
}

/// A model at one batch size, as forward graphs or as the networks that they are lowered to.
pub struct Model<Pass> {
    pub pass: Pass,
    /// When generating, each token after the first has a pass of its own, with the same places.
    pub later_token: Option<Pass>,
    pub description: Description,
}

/// What a record says of a model, beside its costs.
#[derive(Debug, Clone, Default)]
pub struct Description {
    pub model_type: &'static str,
    pub wrapper: Option<String>,
    pub left_out: Vec<String>,
    /// The shapes of a graph's inputs.
    pub inputs: Option<BTreeMap<String, Vec<u64>>>,
    /// The samples that a graph is taken to hold, where only its first size suggests that.
    pub guessed_samples: Option<u64>,
    pub tokens_per_sample: Option<u64>,
    pub streams: Streams,
    pub sliceable: Vec<Sliceable>,
    pub has_a_decoder: bool,
    pub asks_for_exact_gelu: bool,
    pub has_experts: bool,
    /// Sentences for the table.
    pub remarks: Vec<String>,
    pub notes: Vec<Note>,
}

/// What passes between the host and the chips for one micro-batch.
#[derive(Debug, Clone, Copy, Default)]
pub struct Streams {
    /// The elements of images, sounds and any other inputs of floats.
    pub float_input_elems: u64,
    pub other_input_bytes: u64,
    pub output_elems: u64,
}

pub fn build(reader: &dyn Reader, task: &Task) -> Result<Model<Network>> {
    let Model { pass, later_token, mut description } = reader.read(task)?;
    description.sliceable = passes::sliceable_results(&pass);
    let network_of = |graph| lower(passes::apply(graph, task), task);
    let later_token = later_token.map(network_of).transpose()?;
    Ok(Model { pass: network_of(pass)?, later_token, description })
}
