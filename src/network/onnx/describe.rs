//! What the record says of a graph beside its costs: its inputs, what became of its nodes, and notes.

use std::collections::{BTreeMap, HashMap};

use rten_onnx::onnx::DataType;

use super::batch::BatchSize;
use super::file::NEWEST_OPSET;
use super::holdings::storage_of;
use super::model::OnnxModel;
use super::nodes::Graph;
use crate::family::work::Activation;
use crate::ipu::ElementType;
use crate::network::execution::Task;
use crate::network::form::Form;
use crate::network::forward::{ForwardGraph, Storage, WeightId};
use crate::network::reader::{Description, Streams};
use crate::note::{Note, NoteCode};
use crate::words::{counted, grouped, quoted};

/// The elements of the parameters that are floats of some types.
pub fn float_parameters(graph: &Graph<'_>, is_counted: impl Fn(DataType) -> bool) -> u64 {
    let parameters =
        graph.values.iter().filter(|value| value.is_parameter() && value.is_float() && is_counted(value.dtype));
    parameters.map(|value| value.elems(1)).fold(0, u64::saturating_add)
}

/// An IPU has no integers wider than four bytes.
fn streams(graph: &Graph<'_>) -> Streams {
    let mut streams = Streams::default();
    for &input in graph.inputs.iter().filter(|&&input| !graph.is_constant(input)) {
        let elems = graph.elems(input);
        match storage_of(&graph.values[input]) {
            Storage::Integers { bits } => {
                streams.other_input_bytes = streams.other_input_bytes.saturating_add(elems * bits.div_ceil(8))
            }
            _ => streams.float_input_elems = streams.float_input_elems.saturating_add(elems),
        }
    }
    streams.output_elems = graph.outputs.iter().map(|&output| graph.elems(output)).fold(0, u64::saturating_add);
    streams
}

/// `unfused` is the number of nodes that were present before fusing.
fn fate_of_the_nodes(graph: &Graph<'_>, unfused: usize) -> String {
    let folded = graph.nodes.iter().filter(|node| node.is_constant).count();
    let views = graph.present_nodes().filter(|node| node.form.is_view()).count();
    let costed = graph.present_nodes().count() - views;
    let unused = graph.nodes.len() - folded - unfused;
    let [folded, fused, views, costed] =
        [folded, unfused - views - costed, views, costed].map(|count| grouped(count as u64));
    let all = counted(graph.nodes.len() as u64, "node");
    let unused = if unused > 0 { format!(", {} unused", grouped(unused as u64)) } else { String::new() };
    format!(
        "The graph has {all}: {folded} folded as constants{unused}, {fused} fused or dropped, {views} views and {costed} costed."
    )
}

/// The first product that has the same matrix as an earlier one.
fn product_that_shares_a_matrix(forward: &ForwardGraph) -> Option<(&str, &str)> {
    let mut first_readers: HashMap<(WeightId, u64), &str> = HashMap::new();
    for product in forward.operations().filter(|operation| operation.form.is_a_product()) {
        let Some(matrix) = product.inputs.get(1) else { continue };
        // Products that each take a slice of one matrix share nothing.
        if let &[id] = matrix.weights()
            && forward.weights[id.0].parameters() == matrix.elems
            && let Some(first) = first_readers.insert((id, matrix.elems), &product.title.name)
        {
            return Some((first, &product.title.name));
        }
    }
    None
}

impl OnnxModel {
    /// It is 0 if the graph has any norm, or if its exporter is known to keep them.
    pub(super) fn convolutions_without_norms(&self, graph: &Graph<'_>) -> usize {
        let is_a_norm = |form| matches!(form, Form::BatchNorm { .. } | Form::GroupNorm { .. } | Form::Norm { .. });
        if self.source.marks.lists_the_parameters() || graph.present_nodes().any(|node| is_a_norm(node.form)) {
            return 0;
        }
        graph.present_nodes().filter(|node| matches!(node.form, Form::Conv { .. })).count()
    }

    fn notes(&self, graph: &Graph<'_>, forward: &ForwardGraph, task: &Task) -> Vec<Note> {
        let source = &self.source;
        let mut notes = Vec::new();
        let mut note = |code, message| notes.push(Note { code, message });
        if graph.copies > 1 {
            let fixed = grouped(self.batch.least());
            let copies = grouped(graph.copies);
            note(
                NoteCode::Rebatched,
                format!("the graph fixes a batch of {fixed}, so its tensors are taken {copies} times as large"),
            );
        }
        let own_type = if task.element == ElementType::Half { DataType::FLOAT16 } else { DataType::FLOAT };
        if let converted @ 1.. = float_parameters(graph, |dtype| dtype != own_type) {
            let stored = counted(converted, "parameter");
            note(
                NoteCode::Converted,
                format!("the file has {stored} in another type, and all is costed in {}", task.element),
            );
        }
        if task.is_training && self.choices.batch_norm.is_none() && self.convolutions_without_norms(graph) > 0 {
            let message = "the graph has convolutions and no norm; if its exporter folded batch norms away, \
                           --batch-norm folded costs them";
            note(NoteCode::InferenceExport, message.into());
        }
        if !graph.values.iter().any(|value| value.is_parameter()) {
            let message = "the graph stores no weights, so every input is taken for data that grows with the batch";
            note(NoteCode::NoParameters, message.into());
        }
        if let (false, Some((first, later))) =
            (source.marks.lists_the_parameters(), product_that_shares_a_matrix(forward))
        {
            let message = format!(
                "the nodes {} and {} share one matrix, which counts once; if the model's own are apart, the exporter \
                 merged weights that were equal, so give them different values",
                quoted(first),
                quoted(later)
            );
            note(NoteCode::SharedWeights, message);
        }
        if source.marks.is_training.is_some_and(|is_training| is_training != task.is_training) {
            let (exported, dropout) = if task.is_training { ("inference", "lacks") } else { ("training", "may have") };
            let message =
                format!("the graph was exported for {exported}, so it {dropout} work that only training does");
            note(NoteCode::OtherPass, message);
        }
        if let BatchSize::Fixed { samples, .. } = self.batch.size
            && source.marks.are_samples_guessed
            && self.choices.samples.is_none()
        {
            let message = format!(
                "the examples are taken to hold {}, from the first size of the first tensor, which is wrong if a sequence \
                 or a list of nodes comes first; samples=N in Python, or --samples N, says how many they hold",
                crate::words::counted(samples, "sample")
            );
            note(NoteCode::SamplesGuessed, message);
        }
        if source.opset > NEWEST_OPSET {
            let message =
                format!("the file has opset {}, and its operators are read as in opset {NEWEST_OPSET}", source.opset);
            note(NoteCode::NewOpset, message);
        }
        let mut caveats = BTreeMap::new();
        for node in graph.present_nodes() {
            if let Some(caveat) = node.caveat {
                caveats.entry(caveat).or_insert(node.name);
            }
        }
        for (caveat, node) in caveats {
            note(NoteCode::Approximated, format!("the node {} {caveat}", quoted(node)));
        }
        notes
    }

    pub(super) fn describe(
        &self,
        graph: &Graph<'_>,
        forward: &ForwardGraph,
        task: &Task,
        unfused: usize,
    ) -> Description {
        let sizes = self.batch.sizes(&self.source, &self.choices);
        let inputs =
            self.source.graph.inputs.iter().zip(&graph.inputs).filter(|&(_, &id)| graph.values[id].problem.is_none());
        let mut guessed_samples = None;
        if let BatchSize::Fixed { samples: samples @ 2.., is_guessed: true } = self.batch.size {
            guessed_samples = Some(samples);
        }
        Description {
            model_type: "onnx",
            inputs: Some(
                inputs
                    .map(|(input, &id)| (input.name.clone(), graph.batched_shape(id, sizes.batch_axis_of(input))))
                    .collect(),
            ),
            guessed_samples,
            streams: streams(graph),
            tokens_per_sample: self.tokens_per_sample,
            asks_for_exact_gelu: graph.present_nodes().any(|node| node.form == Form::Activation(Activation::ExactGelu)),
            remarks: vec![fate_of_the_nodes(graph, unfused)],
            notes: self.notes(graph, forward, task),
            ..Description::default()
        }
    }
}
