//! A graph as a model: its network at any batch, and what the record says of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use rten_onnx::onnx::DataType;

use super::file::Source;
use super::nodes::{Graph, Value, ValueId};
use super::sizes::{FirstSize, Sizes};
use super::{convert, fuse, uncosted, walk};
use crate::error::{Result, invalid};
use crate::family::work::Activation;
use crate::ipu::ElementType;
use crate::network::execution::Task;
use crate::network::form::Form;
use crate::network::forward::ForwardGraph;
use crate::network::reader::{Description, Model, Reader};
use crate::note::{Note, NoteCode};
use crate::words::{counted, grouped, lacking};

/// What the flags say of a graph.
#[derive(Clone, Default)]
pub struct Choices {
    pub seq: Option<u64>,
    pub dims: BTreeMap<String, u64>,
    pub shapes: BTreeMap<String, Vec<u64>>,
    pub stop_at: Vec<String>,
    pub free: Vec<String>,
    pub element: Option<ElementType>,
}

impl Choices {
    pub fn seq_suits(&self, source: &Source) -> bool {
        Sizes::new(&source.graph, self).tokens().is_ok()
    }
}

pub struct OnnxModel {
    source: Rc<Source>,
    choices: Choices,
    first_size: FirstSize,
    tokens_per_sample: Option<u64>,
    element: ElementType,
}

/// The stored floats on which an output depends. `is_needed` is what pruning gave.
fn parameters<'a>(graph: &'a Graph<'_>, is_needed: &'a [bool]) -> impl Iterator<Item = (ValueId, &'a Value)> + Clone {
    graph.values.iter().enumerate().filter(|&(id, value)| value.is_parameter && is_needed[id])
}

fn elems_of_type<'a>(
    parameters: impl Iterator<Item = (ValueId, &'a Value)>,
    is_counted: impl Fn(DataType) -> bool,
) -> u64 {
    parameters
        .filter(|(_, value)| is_counted(value.dtype))
        .map(|(_, value)| value.elems(1))
        .fold(0, u64::saturating_add)
}

/// The first that stands in the way of an output.
fn first_problem(graph: &Graph<'_>, is_needed: &[bool]) -> Result<()> {
    let of_value = |&value: &ValueId| graph.values[value].problem.as_ref();
    let of_nodes = graph
        .present_nodes()
        .filter_map(|node| node.operands.iter().chain(&node.outputs).find_map(of_value).or(node.problem.as_ref()));
    let of_parameters = parameters(graph, is_needed).filter_map(|(_, value)| value.problem.as_ref());
    let problem = of_nodes.chain(of_parameters).chain(graph.outputs.iter().filter_map(of_value)).next();
    problem.map_or(Ok(()), |problem| Err((**problem).clone()))
}

impl OnnxModel {
    pub fn new(source: Rc<Source>, choices: Choices) -> Result<Self> {
        let sizes = Sizes::new(&source.graph, &choices);
        if let Some(name) = choices.dims.keys().find(|&name| sizes.names().all(|known| known != name)) {
            return Err(invalid!("--dim: {}", lacking("the graph's inputs have no size", name, sizes.names())));
        }
        let first_size = sizes.first_size()?;
        let tokens_per_sample = sizes.tokens()?;
        let element = choices.element;
        let model = Self { source, choices, first_size, tokens_per_sample, element: ElementType::Float };
        Ok(Self { element: element.map_or_else(|| model.stored_element(), Ok)?, ..model })
    }

    /// Half, if most parameters are stored in 16 bits.
    fn stored_element(&self) -> Result<ElementType> {
        let (mut graph, _) = self.walk(self.least_batch())?;
        let is_needed = graph.prune();
        let parameters = parameters(&graph, &is_needed);
        let halves = elems_of_type(parameters.clone(), |dtype| matches!(dtype, DataType::FLOAT16 | DataType::BFLOAT16));
        Ok(if halves > elems_of_type(parameters, |_| true) / 2 { ElementType::Half } else { ElementType::Float })
    }

    fn walk(&self, batch: u64) -> Result<(Graph<'_>, Vec<ValueId>)> {
        let first_size = if let FirstSize::Fixed(fixed) = self.first_size { fixed } else { batch };
        if !batch.is_multiple_of(first_size) {
            return Err(invalid!(
                "--batch must be a multiple of {}, the batch that the graph fixes",
                grouped(first_size)
            ));
        }
        walk::walk(&self.source, &self.choices, first_size, batch / first_size)
    }

    fn notes(&self, graph: &Graph<'_>, task: &Task, converted_elems: u64) -> Vec<Note> {
        let mut notes = Vec::new();
        let mut note = |code, message| notes.push(Note { code, message });
        if graph.copies > 1 {
            let fixed = grouped(self.least_batch());
            let copies = grouped(graph.copies);
            note(
                NoteCode::Rebatched,
                format!("the graph fixes a batch of {fixed}, so its tensors are taken {copies} times as large"),
            );
        }
        if converted_elems > 0 {
            let stored = counted(converted_elems, "parameter");
            note(
                NoteCode::Converted,
                format!("the file has {stored} in another type, and all is costed in {}", task.element),
            );
        }
        let has = |is_wanted: fn(&Form) -> bool| graph.present_nodes().any(|node| is_wanted(&node.form));
        let has_a_norm =
            has(|form| matches!(form, Form::BatchNorm { .. } | Form::GroupNorm { .. } | Form::Norm { .. }));
        if task.is_training && has(|form| matches!(form, Form::Conv { .. })) && !has_a_norm {
            let message = "the graph has convolutions and no norm; exporters fold batch norm away, and it is nearly a \
                           quarter of ResNet-50's training step, so export the model in training mode, unoptimised";
            note(NoteCode::InferenceExport, message.into());
        }
        notes
    }
}

/// What became of the nodes. `unfused` is the number that were present before fusing.
fn remark(graph: &Graph<'_>, unfused: usize, has_parameters: bool) -> String {
    let folded = graph.nodes.iter().filter(|node| node.is_constant).count();
    let views = graph.present_nodes().filter(|node| node.form.is_view()).count();
    let costed = graph.present_nodes().count() - views;
    let unused = graph.nodes.len() - folded - unfused;
    let [folded, fused, views, costed] =
        [folded, unfused - views - costed, views, costed].map(|count| grouped(count as u64));
    let all = counted(graph.nodes.len() as u64, "node");
    let unused = if unused > 0 { format!(", {} unused", grouped(unused as u64)) } else { String::new() };
    let mut remark = format!(
        "The graph has {all}: {folded} folded as constants{unused}, {fused} fused or dropped, {views} views and {costed} costed."
    );
    if !has_parameters {
        remark += " It stores no weights, so every input is taken for data that grows with the batch.";
    }
    remark
}

impl Reader for OnnxModel {
    fn element(&self) -> ElementType {
        self.element
    }

    fn least_batch(&self) -> u64 {
        match self.first_size {
            FirstSize::Open => 1,
            FirstSize::Fixed(size) | FirstSize::Bound(size) => size,
        }
    }

    fn only_batch(&self) -> Option<u64> {
        if let FirstSize::Bound(size) = self.first_size { Some(size) } else { None }
    }

    fn has_settled_seq(&self) -> bool {
        let choices = Choices { seq: Some(u64::MAX), ..self.choices.clone() };
        Sizes::new(&self.source.graph, &choices).tokens().is_err()
    }

    fn read(&self, task: &Task) -> Result<Model<ForwardGraph>> {
        let (mut graph, inputs) = self.walk(task.batch)?;
        let is_needed = graph.prune();
        let freed = uncosted::check(&self.source.name, &graph, &self.choices.free)?;
        first_problem(&graph, &is_needed)?;
        let own_type = if task.element == ElementType::Half { DataType::FLOAT16 } else { DataType::FLOAT };
        let converted_elems = elems_of_type(parameters(&graph, &is_needed), |dtype| dtype != own_type);
        let parameters: Vec<ValueId> = parameters(&graph, &is_needed).map(|(id, _)| id).collect();
        let unfused = graph.present_nodes().count();
        fuse::fuse(&mut graph, task.is_training);

        let named_inputs =
            self.source.graph.inputs.iter().zip(inputs).filter(|&(_, id)| graph.values[id].problem.is_none());
        let description = Description {
            inputs: Some(named_inputs.map(|(input, id)| (input.name.clone(), graph.batched_shape(id))).collect()),
            tokens_per_sample: self.tokens_per_sample,
            asks_for_exact_gelu: graph.present_nodes().any(|node| node.form == Form::Activation(Activation::ExactGelu)),
            remarks: vec![remark(&graph, unfused, !parameters.is_empty())],
            notes: self.notes(&graph, task, converted_elems).into_iter().chain(freed).collect(),
            model_type: "onnx",
            ..Description::default()
        };
        Ok(Model { pass: convert::forward_graph(&graph, &parameters), later_token: None, description })
    }
}
