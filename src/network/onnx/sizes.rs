//! The shapes of a graph's inputs, from the file and the flags.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::choices::Choices;
use super::file::{Input, Size, SourceGraph, is_float};
use super::visit::Known;
use crate::error::{Error, Result, invalid};
use crate::words::{grouped, joined_by, one_line, shell_word};

#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    pub graph: &'a SourceGraph,
    pub choices: &'a Choices,
    /// The name of the size that is the batch.
    pub batch_name: Option<&'a str>,
    /// The axis of the batch, in an input that does not name it.
    pub batch_axis: usize,
}

/// An input's sizes, with `None` for one that is still open. An input whose rank is open has none.
type Bound = Option<Vec<Option<u64>>>;

fn holds_tokens(input: &Input) -> bool {
    !is_float(input.dtype) && input.sizes.as_ref().is_none_or(|sizes| sizes.len() > 1)
}

/// Exporters make up a new name for every open size, so two such names may well be one size.
fn is_made_up(name: &str) -> bool {
    ["unk__", "_dynamic_axes_", "DynamicDimension"].iter().any(|part| name.contains(part))
}

/// A size named `a + b` is that sum.
fn terms(name: &str) -> impl Iterator<Item = &str> {
    name.split('+').map(str::trim)
}

/// Of several names, the one that the most inputs have, and then the shortest.
pub fn most_usual<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for name in names.filter(|name| !name.contains('+')) {
        *counts.entry(name).or_default() += 1;
    }
    counts.into_iter().min_by_key(|&(name, count)| (Reverse(count), name.len(), name)).map(|(name, _)| name)
}

impl<'a> Sizes<'a> {
    pub fn new(graph: &'a SourceGraph, choices: &'a Choices) -> Self {
        Self { graph, choices, batch_name: None, batch_axis: 0 }
    }

    /// The names of all open sizes, and of the terms of those that are sums.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let names = self.graph.inputs.iter().flat_map(|input| input.sizes.iter().flatten()).filter_map(Size::name);
        names.flat_map(|name| [name].into_iter().chain(terms(name).filter(move |&term| term != name)))
    }

    pub fn batch_axis_of(&self, input: &Input) -> usize {
        let sizes = input.sizes.as_deref().unwrap_or_default();
        let named = sizes.iter().position(|size| size.name().is_some() && size.name() == self.batch_name);
        named.unwrap_or(if sizes.len() > 1 { self.batch_axis } else { 0 })
    }

    fn token_axis_of(&self, input: &Input) -> Option<usize> {
        holds_tokens(input).then(|| usize::from(self.batch_axis_of(input) == 0))
    }

    /// The names that `--dim` and `--shape` give a size.
    pub fn given_names(&self) -> HashMap<&'a str, u64> {
        let mut named: HashMap<&str, u64> =
            self.choices.dims.iter().map(|(name, &size)| (name.as_str(), size)).collect();
        for (tensor, shape) in &self.choices.shapes {
            let input = self.graph.inputs.iter().find(|input| input.name == *tensor);
            for (size, &given) in input.iter().flat_map(|input| input.sizes.iter().flatten()).zip(shape) {
                if let Some(name) = size.name() {
                    named.entry(name).or_insert(given);
                }
            }
        }
        named
    }

    /// `--seq` gives one name its size, since two names are two sizes.
    fn bind_seq(&self, seq: u64, named: &mut HashMap<&'a str, u64>) {
        let names = || self.graph.inputs.iter().filter_map(|input| input.size(self.token_axis_of(input)?)?.name());
        let is_settled = names().any(|name| named.get(name) == Some(&seq) && Some(name) != self.batch_name);
        if !is_settled && let Some(name) = most_usual(names().filter(|name| !named.contains_key(name))) {
            named.insert(name, seq);
        }
    }

    /// What `--batch` or `--seq` puts in a size that has no name of its own.
    fn filler(&self, input: &Input, axis: usize, batch: u64) -> Option<u64> {
        match axis {
            _ if self.choices.values.contains_key(&input.name) => Some(1),
            _ if axis == self.batch_axis_of(input) => Some(batch),
            _ if Some(axis) == self.token_axis_of(input) => self.choices.seq,
            _ => None,
        }
    }

    fn named_sizes(&self, batch: u64) -> HashMap<&'a str, u64> {
        let mut named = self.given_names();
        if let Some(name) = self.batch_name {
            named.entry(name).or_insert(batch);
        }
        for input in &self.graph.inputs {
            for (axis, size) in input.sizes.iter().flatten().enumerate() {
                if let Some(name) = size.name().filter(|name| is_made_up(name))
                    && let Some(filler) = self.filler(input, axis, batch)
                {
                    named.entry(name).or_insert(filler);
                }
            }
        }
        if let Some(seq) = self.choices.seq {
            self.bind_seq(seq, &mut named);
        }
        named
    }

    fn bound(&self, batch: u64, named: &HashMap<&str, u64>) -> Vec<Bound> {
        let size_named = |name: &str| {
            let term = |term: &str| named.get(term).copied().or_else(|| term.parse().ok());
            named
                .get(name)
                .copied()
                .or_else(|| terms(name).try_fold(0u64, |sum, next| Some(sum.saturating_add(term(next)?))))
        };
        let bind = |input: &Input| {
            if let Some(shape) = self.choices.shapes.get(&input.name) {
                return Some(shape.iter().copied().map(Some).collect());
            }
            let size = |(axis, size): (usize, &Size)| match size {
                Size::Fixed(size) => Some(*size),
                Size::Named(name) => size_named(name),
                Size::Unnamed => self.filler(input, axis, batch),
            };
            Some(input.sizes.as_ref()?.iter().enumerate().map(size).collect())
        };
        self.graph.inputs.iter().map(bind).collect()
    }

    fn open_sizes(&self, bound: &[Bound], named: &HashMap<&str, u64>) -> Error {
        let mut flags = Vec::new();
        let mut seq_would_help = false;
        for (input, bound) in self.graph.inputs.iter().zip(bound) {
            let (Some(sizes), Some(bound)) = (&input.sizes, bound) else {
                flags.push(format!("--shape {}", shell_word(&format!("{}=AxB", input.name))));
                continue;
            };
            seq_would_help |= self.choices.seq.is_none()
                && self.token_axis_of(input).is_some_and(|axis| bound.get(axis) == Some(&None));
            let open = || sizes.iter().zip(bound).filter(|(_, bound)| bound.is_none()).map(|(size, _)| size);
            if open().any(|size| matches!(size, Size::Unnamed)) {
                let shape = joined_by(bound.iter().map(|size| size.map_or("N".into(), |size| size.to_string())), "x");
                flags.push(format!("--shape {}", shell_word(&format!("{}={shape}", input.name))));
                continue;
            }
            let is_open = |term: &&str| !named.contains_key(term) && term.parse::<u64>().is_err();
            let open_names = open().filter_map(Size::name).flat_map(terms).filter(is_open);
            flags.extend(open_names.map(|name| format!("--dim {}", shell_word(&format!("{name}=N")))));
        }
        let mut seen = HashSet::new();
        flags.retain(|flag| seen.insert(flag.clone()));
        let or_seq = if seq_would_help { "\n--seq N also gives the tokens of an integer input." } else { "" };
        invalid!(
            "the graph leaves some sizes open; give these flags, with numbers for the letters:\n  {}{or_seq}",
            flags.join(" ")
        )
    }

    /// An input with an open size has the one error that lists them all.
    pub fn shapes(&self, batch: u64) -> Vec<Known<Vec<u64>>> {
        let named = self.named_sizes(batch);
        let bound = self.bound(batch, &named);
        let open = Rc::new(self.open_sizes(&bound, &named));
        bound
            .into_iter()
            .map(|sizes| sizes.and_then(|sizes| sizes.into_iter().collect()).ok_or_else(|| Rc::clone(&open)))
            .collect()
    }

    /// The tokens of a sample, if `--seq` is given. It is an error if no input can have that many.
    pub fn tokens(&self) -> Result<Option<u64>> {
        let Some(seq) = self.choices.seq else { return Ok(None) };
        let mut fixed = None;
        for (input, bound) in self.graph.inputs.iter().zip(self.bound(1, &self.named_sizes(1))) {
            let Some(axis) = self.token_axis_of(input) else { continue };
            let Some(length) = bound.and_then(|sizes| *sizes.get(axis)?) else { continue };
            if length == seq {
                return Ok(Some(length));
            }
            let is_fixed = matches!(input.size(axis), Some(Size::Fixed(_)));
            fixed.get_or_insert((input, length, if is_fixed { "the file" } else { "--dim or --shape" }));
        }
        Err(match fixed {
            Some((input, length, fixer)) => {
                invalid!("--seq: {fixer} fixes the tokens of {} at {}", one_line(&input.name), grouped(length))
            }
            None => invalid!("--seq is the tokens of an integer input, and the graph has none; use --dim or --shape"),
        })
    }
}
