//! `--slices`: works out attention and a language head in a loop over slices of each sample's rows.

use crate::network::execution::MOST_SLICES;
use crate::network::form::Form;
use crate::network::forward::{ForwardGraph, Slicing};

/// The result of `scores` or of `logits`, before it is sliced.
#[derive(Debug, Clone, Copy)]
pub struct Sliceable {
    rows_of_a_sample: u64,
    elems: u64,
}

pub fn work_in_slices(mut graph: ForwardGraph, slices: u64) -> ForwardGraph {
    for operation in graph.blocks.iter_mut().flat_map(|block| &mut block.operations) {
        let Some(Slicing { rows_of_a_sample, is_attention, writes_its_whole_result }) = operation.marks.slicing else {
            continue;
        };
        let slice = rows_of_a_sample.div_ceil(slices);
        let of_a_slice = |elems: &mut u64| *elems = *elems / rows_of_a_sample * slice;
        of_a_slice(&mut operation.elems);
        of_a_slice(&mut operation.inputs[0].elems);
        if let Form::Product { product, .. } = &mut operation.form {
            of_a_slice(&mut product.rows);
        }
        if !writes_its_whole_result {
            for result in &operation.results {
                of_a_slice(&mut graph.tensors[result.0].elems);
            }
        }
        let turns = rows_of_a_sample.div_ceil(slice);
        operation.extras.turns = Some(turns);
        operation.extras.is_made_again = is_attention && turns > 1;
    }
    graph
}

pub fn sliceable_results(graph: &ForwardGraph) -> Vec<Sliceable> {
    let products = graph.operations().filter(|operation| matches!(operation.form, Form::Product { .. }));
    let marked = products.filter_map(|product| Some((product.marks.slicing?, product.elems)));
    let sliced = marked.filter(|(slicing, _)| !slicing.writes_its_whole_result);
    sliced.map(|(slicing, elems)| Sliceable { rows_of_a_sample: slicing.rows_of_a_sample, elems }).collect()
}

/// The least power of two at which no slice of a result has more than `most_elems`.
pub fn enough_slices(results: &[Sliceable], most_elems: u64) -> u64 {
    let is_enough = |&slices: &u64| {
        results.iter().all(|result| {
            result.elems / result.rows_of_a_sample * result.rows_of_a_sample.div_ceil(slices) <= most_elems
        })
    };
    (0..MOST_SLICES.ilog2()).map(|power| 1 << power).find(is_enough).unwrap_or(MOST_SLICES)
}
