//! Finds which size of a graph's inputs is the batch. The order of the inputs plays no part.

use std::collections::HashSet;

use super::choices::Choices;
use super::file::{Input, Size, Source};
use super::nodes::Graph;
use super::sizes::{Sizes, most_usual};
use super::walk::walk;
use crate::error::{Result, invalid};
use crate::network::form::Form;
use crate::network::forward::elems_of;

/// While the batch is being looked for, an open size is one of these, by its axis.
const TRIAL_SIZES: [u64; 3] = [6, 10, 64];

pub struct Batch {
    pub size: BatchSize,
    name: Option<String>,
    axis: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BatchSize {
    Open,
    /// The graph is worked out at this size, and a batch is some copies of it.
    Fixed {
        samples: u64,
        is_guessed: bool,
    },
    /// `--dim` gives it.
    Bound(u64),
}

fn says_batch(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("batch") || ["b", "bs"].contains(&name.as_str())
}

fn says_time(size: &Size) -> bool {
    let name = size.name().unwrap_or_default().to_ascii_lowercase();
    ["seq", "time", "length"].iter().any(|part| name.contains(part))
}

struct Finder<'a> {
    source: &'a Source,
    choices: &'a Choices,
}

impl Finder<'_> {
    fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.source.graph.inputs.iter().filter(|input| !self.choices.values.contains_key(&input.name))
    }

    /// It is `None` if the size is open, or the input has no such axis.
    fn fixed_size(&self, input: &Input, axis: usize) -> Option<u64> {
        match (self.choices.shapes.get(&input.name), input.size(axis)) {
            (Some(shape), _) => shape.get(axis).copied(),
            (None, Some(Size::Fixed(size))) => Some(*size),
            _ => None,
        }
    }

    fn rank(&self, input: &Input) -> usize {
        self.choices.shapes.get(&input.name).map(Vec::len).or(input.sizes.as_ref().map(Vec::len)).unwrap_or(1)
    }

    fn is_open(&self, input: &Input, axis: usize) -> bool {
        axis < self.rank(input) && self.fixed_size(input, axis).is_none()
    }

    fn trial_walk(&self) -> Option<Graph<'_>> {
        let shape = |input: &Input| {
            let size = |axis: usize| {
                let given = input.size(axis).and_then(Size::name).and_then(|name| self.choices.dims.get(name));
                let open = if self.choices.values.contains_key(&input.name) { 1 } else { TRIAL_SIZES[axis.min(2)] };
                self.fixed_size(input, axis).or(given.copied().filter(|_| axis > 1)).unwrap_or(open)
            };
            Ok((0..self.rank(input)).map(size).collect())
        };
        walk(self.source, self.choices, self.source.graph.inputs.iter().map(shape).collect(), 1).ok()
    }

    /// The input with the most axes and then the most elements, but not one that stands where weights do.
    fn main_input(&self) -> Option<&Input> {
        let products = self
            .source
            .graph
            .nodes
            .iter()
            .filter(|node| ["Conv", "ConvTranspose", "Gemm", "MatMul"].contains(&&*node.operator));
        let weights: HashSet<&String> = products.flat_map(|node| node.inputs.iter().skip(1)).collect();
        self.inputs().max_by_key(|input| {
            let fixed_sizes: Vec<u64> = (0..self.rank(input)).filter_map(|axis| self.fixed_size(input, axis)).collect();
            let elems = elems_of(&fixed_sizes);
            (elems > 0, !weights.contains(&input.name), self.rank(input), elems, &input.name)
        })
    }

    fn by_its_name(&self) -> Option<Batch> {
        let names = self.inputs().flat_map(|input| input.sizes.iter().flatten()).filter_map(Size::name);
        let name = most_usual(names.filter(|name| says_batch(name)))?;
        Some(Batch { size: BatchSize::Open, name: Some(name.into()), axis: 0 })
    }

    fn open_along(&self, axis: usize) -> Batch {
        let name = most_usual(self.inputs().filter_map(|input| input.size(axis)?.name()));
        Batch { size: BatchSize::Open, name: name.map(String::from), axis }
    }

    fn by_a_recurrent_node(&self) -> Option<Batch> {
        self.source.graph.nodes.iter().find(|node| ["LSTM", "GRU", "RNN"].contains(&&*node.operator))?;
        let graph = self.trial_walk()?;
        let samples = graph
            .nodes
            .iter()
            .find_map(|node| if let Form::Recurrent(layer) = node.form { Some(layer.batch) } else { None })?;
        if let Some(axis) =
            (0..2).find(|&axis| samples == TRIAL_SIZES[axis] && self.inputs().any(|input| self.is_open(input, axis)))
        {
            return Some(self.open_along(axis));
        }
        let axis = (0..2).find(|&axis| self.inputs().any(|input| self.fixed_size(input, axis) == Some(samples)))?;
        Some(Batch { size: BatchSize::Fixed { samples, is_guessed: false }, name: None, axis })
    }

    /// Where the inputs' first sizes differ, the one that the first output has too is the likeliest.
    fn first_size_of_the_output(&self) -> Option<u64> {
        let first_sizes: HashSet<u64> = self.inputs().filter_map(|input| self.fixed_size(input, 0)).collect();
        if first_sizes.len() < 2 {
            return None;
        }
        let graph = self.trial_walk()?;
        graph.values[*graph.outputs.first()?]
            .shape
            .first()
            .copied()
            .filter(|size| *size > 0 && first_sizes.contains(size))
    }

    fn by_the_main_input(&self) -> Batch {
        let guess = |samples, axis| Batch { size: BatchSize::Fixed { samples, is_guessed: true }, name: None, axis };
        let Some(main) = self.main_input() else { return guess(1, 0) };
        let axis = usize::from(
            self.rank(main) > 1 && main.size(0).is_some_and(says_time) && !main.size(1).is_some_and(says_time),
        );
        let name = main.size(axis).and_then(Size::name);
        if self.is_open(main, axis) || name.is_some() {
            return Batch { size: BatchSize::Open, name: name.map(String::from), axis };
        }
        let voted = if axis == 0 { self.first_size_of_the_output() } else { None };
        guess(voted.or(self.fixed_size(main, axis)).unwrap_or(1), axis)
    }
}

impl Batch {
    pub fn find(source: &Source, choices: &Choices) -> Result<Self> {
        let finder = Finder { source, choices };
        let mut batch =
            finder.by_its_name().or_else(|| finder.by_a_recurrent_node()).unwrap_or_else(|| finder.by_the_main_input());
        let name = batch.name.as_deref().unwrap_or_default();
        if let Some(&samples) = choices.dims.get(name) {
            batch.size = BatchSize::Bound(samples);
        } else if let Some(&samples) = Sizes::new(&source.graph, choices).given_names().get(name) {
            batch.size = BatchSize::Fixed { samples, is_guessed: false };
        }
        match (batch.size, choices.samples.or(source.marks.samples)) {
            (BatchSize::Fixed { .. }, Some(samples)) => {
                batch.size = BatchSize::Fixed { samples, is_guessed: false };
                let holds_them =
                    |&axis: &usize| finder.inputs().any(|input| finder.fixed_size(input, axis) == Some(samples));
                batch.axis = [batch.axis, 0, 1].into_iter().find(holds_them).unwrap_or(0);
            }
            _ if choices.samples.is_some() => {
                return Err(invalid!(
                    "--samples is for a graph that fixes its batch, and this one leaves it open; use --batch"
                ));
            }
            _ => {}
        }
        if batch.least() == 0 {
            return Err(invalid!("the batch cannot be 0; change --dim or --shape"));
        }
        Ok(batch)
    }

    /// Every batch is a multiple of this.
    pub fn least(&self) -> u64 {
        match self.size {
            BatchSize::Open => 1,
            BatchSize::Fixed { samples, .. } | BatchSize::Bound(samples) => samples,
        }
    }

    pub fn sizes<'a>(&'a self, source: &'a Source, choices: &'a Choices) -> Sizes<'a> {
        Sizes { batch_name: self.name.as_deref(), batch_axis: self.axis, ..Sizes::new(&source.graph, choices) }
    }
}
