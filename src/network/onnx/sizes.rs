//! The shapes of a graph's inputs, from the file and the flags.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::file::{Input, Size, SourceGraph, is_float};
use super::model::Choices;
use crate::error::{Error, Result, invalid};
use crate::words::{grouped, joined_by, one_line, shell_word};

pub struct Sizes<'a> {
    graph: &'a SourceGraph,
    choices: &'a Choices,
}

/// What is known of a first size before the batch is.
#[derive(Clone, Copy)]
pub enum FirstSize {
    Open,
    /// The graph is worked out at this size, and a batch is some copies of it.
    Fixed(u64),
    /// By `--dim`, which outranks `--batch`.
    Bound(u64),
}

fn holds_tokens(input: &Input) -> bool {
    !is_float(input.dtype)
}

impl<'a> Sizes<'a> {
    pub fn new(graph: &'a SourceGraph, choices: &'a Choices) -> Self {
        Self { graph, choices }
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let sizes = self.graph.inputs.iter().flat_map(|input| input.sizes.iter().flatten());
        sizes.filter_map(|size| if let Size::Named(name) = size { Some(name.as_str()) } else { None })
    }

    /// Of the first input, which counts the samples.
    pub fn first_size(&self) -> Result<FirstSize> {
        let Some(input) = self.graph.inputs.first() else { return Ok(FirstSize::Fixed(1)) };
        let first = match (self.choices.shapes.get(&input.name), input.sizes.as_ref().map(|sizes| sizes.first())) {
            (Some(shape), _) => FirstSize::Fixed(shape.first().copied().unwrap_or(1)),
            (_, Some(None)) => FirstSize::Fixed(1),
            (_, Some(Some(Size::Fixed(size)))) => FirstSize::Fixed(*size),
            (_, Some(Some(Size::Named(name)))) => {
                self.choices.dims.get(name).map_or(FirstSize::Open, |&size| FirstSize::Bound(size))
            }
            _ => FirstSize::Open,
        };
        match first {
            FirstSize::Fixed(0) | FirstSize::Bound(0) => Err(invalid!(
                "the first size of {} is the batch, so --dim or --shape cannot make it 0",
                one_line(&input.name)
            )),
            _ => Ok(first),
        }
    }

    /// What `--batch` or `--seq` puts in a size that is open.
    fn filler(&self, input: &Input, axis: usize, first_size: u64) -> Option<u64> {
        match axis {
            0 => Some(first_size),
            1 if holds_tokens(input) => self.choices.seq,
            _ => None,
        }
    }

    /// For each input, with `None` for what is still open.
    fn bound(&self, first_size: u64) -> Vec<Option<Vec<Option<u64>>>> {
        let mut named: HashMap<&str, u64> =
            self.choices.dims.iter().map(|(name, &size)| (name.as_str(), size)).collect();
        for axis in 0..2 {
            for input in &self.graph.inputs {
                let Some(Size::Named(name)) = input.sizes.as_ref().and_then(|sizes| sizes.get(axis)) else { continue };
                let given = self.choices.shapes.get(&input.name).and_then(|shape| shape.get(axis).copied());
                if let Some(size) = given.or_else(|| self.filler(input, axis, first_size)) {
                    named.entry(name).or_insert(size);
                }
            }
        }
        let of_input = |input: &Input| {
            if let Some(shape) = self.choices.shapes.get(&input.name) {
                return Some(shape.iter().copied().map(Some).collect());
            }
            let size = |(axis, size): (usize, &Size)| match size {
                Size::Fixed(size) => Some(*size),
                Size::Named(name) => named.get(name.as_str()).copied(),
                Size::Unnamed => self.filler(input, axis, first_size),
            };
            Some(input.sizes.as_ref()?.iter().enumerate().map(size).collect())
        };
        self.graph.inputs.iter().map(of_input).collect()
    }

    fn open_sizes(&self, bound: &[Option<Vec<Option<u64>>>]) -> Error {
        let mut flags = Vec::new();
        let mut seq_would_help = false;
        for (input, bound) in self.graph.inputs.iter().zip(bound) {
            let (Some(sizes), Some(bound)) = (&input.sizes, bound) else {
                flags.push(format!("--shape {}", shell_word(&format!("{}=AxB", input.name))));
                continue;
            };
            seq_would_help |= holds_tokens(input) && bound.get(1) == Some(&None);
            let open = || sizes.iter().zip(bound).filter(|(_, bound)| bound.is_none()).map(|(size, _)| size);
            if open().any(|size| matches!(size, Size::Unnamed)) {
                let shape = joined_by(bound.iter().map(|size| size.map_or("N".into(), |size| size.to_string())), "x");
                flags.push(format!("--shape {}", shell_word(&format!("{}={shape}", input.name))));
                continue;
            }
            for size in open() {
                if let Size::Named(name) = size {
                    flags.push(format!("--dim {}", shell_word(&format!("{name}=N"))));
                }
            }
        }
        let mut seen = HashSet::new();
        flags.retain(|flag| seen.insert(flag.clone()));
        let or_seq = if seq_would_help { "\n--seq N also gives the second size of every integer input." } else { "" };
        invalid!(
            "the graph leaves some sizes open; give these flags, with numbers for the letters:\n  {}{or_seq}",
            flags.join(" ")
        )
    }

    /// An input with an open size has the one error that lists them all.
    pub fn shapes(&self, first_size: u64) -> Vec<Result<Vec<u64>, Rc<Error>>> {
        let bound = self.bound(first_size);
        let open = Rc::new(self.open_sizes(&bound));
        bound
            .into_iter()
            .map(|sizes| sizes.and_then(|sizes| sizes.into_iter().collect()).ok_or_else(|| Rc::clone(&open)))
            .collect()
    }

    /// The tokens of a sample, if `--seq` is given. It is an error if no input can have that many.
    pub fn tokens(&self) -> Result<Option<u64>> {
        let Some(seq) = self.choices.seq else { return Ok(None) };
        let mut fixed = None;
        for (input, bound) in self.graph.inputs.iter().zip(self.bound(1)).filter(|(input, _)| holds_tokens(input)) {
            let Some(length) = bound.and_then(|sizes| *sizes.get(1)?) else { continue };
            let is_fixed = matches!(input.sizes.as_ref().and_then(|sizes| sizes.get(1)), Some(Size::Fixed(_)));
            if length == seq {
                return Ok(Some(length));
            }
            fixed.get_or_insert((input, length, if is_fixed { "the file" } else { "--dim or --shape" }));
        }
        Err(match fixed {
            Some((input, length, fixer)) => {
                invalid!("--seq: {fixer} fixes the second size of {} at {}", one_line(&input.name), grouped(length))
            }
            None => {
                invalid!("--seq is the second size of an integer input, and the graph has none; use --dim or --shape")
            }
        })
    }
}
