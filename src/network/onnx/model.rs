//! A graph as a model: its forward graph at any batch.

use std::rc::Rc;

use rten_onnx::onnx::DataType;

use super::batch::{Batch, BatchSize};
use super::choices::{BatchNorms, Choices};
use super::file::Source;
use super::nodes::{Graph, ValueId};
use super::sizes::Sizes;
use super::{convert, describe, fuse, roles, uncosted, walk};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::network::execution::Task;
use crate::network::forward::{ForwardGraph, Role};
use crate::network::passes;
use crate::network::reader::{self, Model, Reader};
use crate::words::{grouped, lacking};

/// A network with more convolutions than this would hardly train without norms.
const MOST_CONVOLUTIONS_WITHOUT_NORMS: usize = 4;

pub struct OnnxModel {
    pub(super) source: Rc<Source>,
    pub(super) choices: Choices,
    pub(super) batch: Batch,
    pub(super) tokens_per_sample: Option<u64>,
    element: ElementType,
    /// Whether it only tries some advice, and so needs to give none of its own.
    is_a_trial: bool,
}

impl Choices {
    pub fn keep_only_dims_of(&mut self, source: &Source) {
        let names: Vec<String> = Sizes::new(&source.graph, self).names().map(String::from).collect();
        self.dims.retain(|name, _| names.contains(name));
    }

    pub fn seq_suits(&self, source: &Source) -> bool {
        self.seq.is_none() || Batch::find(source, self).is_ok_and(|batch| batch.sizes(source, self).tokens().is_ok())
    }
}

/// The first problem that stands in the way of an output.
fn first_problem(graph: &Graph<'_>) -> Result<()> {
    let problem_of = |&value: &ValueId| graph.values[value].problem.as_ref();
    let of_nodes = graph
        .present_nodes()
        .filter_map(|node| node.operands.iter().chain(&node.outputs).find_map(problem_of).or(node.problem.as_ref()));
    let of_stored = graph.values.iter().filter(|value| value.role.is_some()).filter_map(|value| value.problem.as_ref());
    let problem = of_nodes.chain(of_stored).chain(graph.outputs.iter().filter_map(problem_of)).next();
    problem.map_or(Ok(()), |problem| Err((**problem).clone()))
}

impl OnnxModel {
    pub fn new(source: Rc<Source>, choices: Choices) -> Result<Self> {
        let input_names = || source.graph.inputs.iter().map(|input| input.name.as_str());
        if let Some(name) = choices.values.keys().find(|&name| input_names().all(|known| known != name)) {
            return Err(invalid!("--value: {}", lacking("the graph has no input", name, input_names())));
        }
        let batch = Batch::find(&source, &choices)?;
        let sizes = batch.sizes(&source, &choices);
        if let Some(name) = choices.dims.keys().find(|&name| sizes.names().all(|known| known != name)) {
            return Err(invalid!("--dim: {}", lacking("the graph's inputs have no size", name, sizes.names())));
        }
        let tokens_per_sample = sizes.tokens()?;
        let element = choices.element;
        let model = Self { source, choices, batch, tokens_per_sample, element: ElementType::Float, is_a_trial: false };
        Ok(Self { element: element.map_or_else(|| model.stored_element(), Ok)?, ..model })
    }

    /// It is half if most of the floats among the parameters are stored in 16 bits.
    fn stored_element(&self) -> Result<ElementType> {
        let is_half = |dtype| matches!(dtype, DataType::FLOAT16 | DataType::BFLOAT16);
        if !self.source.graph.stores(&is_half) {
            return Ok(ElementType::Float);
        }
        let graph = self.walk(self.least_batch())?;
        let halves = describe::float_parameters(&graph, is_half);
        Ok(if halves > describe::float_parameters(&graph, |_| true) / 2 {
            ElementType::Half
        } else {
            ElementType::Float
        })
    }

    /// The graph is pruned, and its stored tensors have their roles.
    pub(super) fn walk(&self, batch: u64) -> Result<Graph<'_>> {
        let own_batch = if let BatchSize::Fixed { samples, .. } = self.batch.size { samples } else { batch };
        if !batch.is_multiple_of(own_batch) {
            return Err(invalid!(
                "--batch must be a multiple of {}, the batch that the graph fixes",
                grouped(own_batch)
            ));
        }
        let shapes = self.batch.sizes(&self.source, &self.choices).shapes(own_batch);
        let mut graph = walk::walk(&self.source, &self.choices, shapes, batch / own_batch)?;
        let is_needed = graph.prune();
        roles::assign(&mut graph, &is_needed, &self.source.marks, &self.choices.freeze)?;
        Ok(graph)
    }

    /// Sizes that are open, and questions about training, are the user's next step whatever the way on.
    fn works_with(&self, choices: Choices, task: &Task) -> bool {
        let Ok(model) = Self::new(Rc::clone(&self.source), Choices { batch_norm: Some(BatchNorms::None), ..choices })
        else {
            return false;
        };
        let has_open_sizes = model.batch.sizes(&model.source, &model.choices).shapes(1).iter().any(Result::is_err);
        let task = Task { batch: task.batch.next_multiple_of(model.least_batch()), ..*task };
        !has_open_sizes && reader::build(&Self { is_a_trial: true, ..model }, &task).is_ok()
    }

    fn check_training(&self, graph: &Graph<'_>) -> Result<()> {
        if !graph.values.iter().any(|value| value.role == Some(Role::Trained)) {
            return Err(match graph.values.iter().any(|value| value.is_parameter()) {
                true => invalid!(
                    "there is nothing to train, as every parameter is frozen or quantised; change --freeze or --pass"
                ),
                false => invalid!(
                    "there is nothing to train, as the graph stores no parameters; if its weights are inputs, export it \
                     again with export_params=True"
                ),
            });
        }
        if self.choices.batch_norm.is_none() && self.convolutions_without_norms(graph) > MOST_CONVOLUTIONS_WITHOUT_NORMS
        {
            return Err(invalid!(
                "the graph has convolutions and no norm. Exporters fold batch norms away, and training is much slower \
                 with them; give --batch-norm folded to cost one after each convolution, or --batch-norm none"
            ));
        }
        Ok(())
    }
}

impl Reader for OnnxModel {
    fn element(&self) -> ElementType {
        self.element
    }

    fn least_batch(&self) -> u64 {
        self.batch.least()
    }

    fn only_batch(&self) -> Option<u64> {
        if let BatchSize::Bound(size) = self.batch.size { Some(size) } else { None }
    }

    fn has_settled_seq(&self) -> bool {
        let choices = Choices { seq: Some(u64::MAX), ..self.choices.clone() };
        self.batch.sizes(&self.source, &choices).tokens().is_err()
    }

    fn read(&self, task: &Task) -> Result<Model<ForwardGraph>> {
        let mut graph = self.walk(task.batch)?;
        if task.is_training {
            roles::unfold_what_is_learned(&mut graph);
        }
        uncosted::check_freed_operators(&graph, &self.choices.free)?;
        let (freed, refused) = uncosted::groups(&graph, &self.choices.free);
        if !refused.is_empty() {
            let works = |choices| !self.is_a_trial && self.works_with(choices, task);
            return Err(uncosted::refusal(&self.source, &graph, &self.choices, &refused, works));
        }
        let note_of_freed = uncosted::note(&freed);
        first_problem(&graph)?;
        uncosted::refuse_gathered_matrices(&self.source.name, &graph)?;

        let unfused = graph.present_nodes().count();
        fuse::fuse(&mut graph, task.is_training);
        let mut forward = convert::forward_graph(&graph);
        if task.is_training {
            self.check_training(&graph)?;
            if self.choices.batch_norm == Some(BatchNorms::Folded) {
                forward = passes::restore_batch_norms(forward);
            }
        }
        let mut description = self.describe(&graph, &forward, task, unfused);
        description.notes.extend(note_of_freed);
        Ok(Model { pass: forward, later_token: None, description })
    }
}
