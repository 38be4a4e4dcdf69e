//! A node with its input tensors, as the functions in an operator's row see it.

use super::super::file::SourceNode;
use super::super::nodes::Value;
use crate::network::forward::elems_of;

pub type Shape = Vec<u64>;
pub type Outcome<T> = Result<T, Rejection>;

pub enum Rejection {
    /// What is wrong with the node's sizes or attributes.
    Invalid(String),
    /// A size of its result is in a tensor whose values are not known.
    DependsOnData,
}

pub fn invalid<T>(problem: &str) -> Outcome<T> {
    Err(Rejection::Invalid(problem.into()))
}

pub fn require(holds: bool, problem: &str) -> Outcome<()> {
    if holds { Ok(()) } else { invalid(problem) }
}

/// A negative axis counts from the end.
pub fn axis_within(axis: i64, rank: usize) -> Outcome<usize> {
    let from_start = if axis < 0 { axis + rank as i64 } else { axis };
    require((0..rank as i64).contains(&from_start), "an axis is out of range")?;
    Ok(from_start as usize)
}

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub node: &'a SourceNode,
    pub opset: i64,
    pub inputs: &'a [Option<&'a Value>],
    /// The shape of its first result, once that is known.
    pub result: &'a [u64],
    /// The batch over the one that the file fixes.
    pub copies: u64,
}

impl<'a> Site<'a> {
    pub fn optional(&self, place: usize) -> Option<&'a Value> {
        *self.inputs.get(place)?
    }

    pub fn input(&self, place: usize) -> Outcome<&'a Value> {
        self.optional(place).map_or_else(|| invalid("an input is missing"), Ok)
    }

    pub fn shape(&self, place: usize) -> Outcome<&'a [u64]> {
        Ok(&self.input(place)?.shape)
    }

    pub fn shape_of_rank<const RANK: usize>(&self, place: usize) -> Outcome<[u64; RANK]> {
        self.shape(place)?.try_into().or_else(|_| invalid("an input has the wrong number of axes"))
    }

    /// Exporters make zeros for a product that has no bias. Stored zeros are a bias that has not been trained yet.
    pub fn has_a_bias(&self) -> bool {
        self.optional(2).is_some_and(|bias| bias.filler != Some(0.0) || bias.is_made_from_an_initializer)
    }

    /// The elements in the whole batch.
    pub fn elems(&self, place: usize) -> Outcome<u64> {
        Ok(self.input(place)?.elems(self.copies))
    }

    /// A size that grows with the batch.
    pub fn batched(&self, size: u64) -> u64 {
        elems_of(&[size, self.copies])
    }

    pub fn numbers(&self, place: usize) -> Outcome<&'a [f64]> {
        self.input(place)?.numbers.as_deref().ok_or(Rejection::DependsOnData)
    }

    /// What old opsets give as an attribute, and later ones as an input.
    pub fn setting(&self, name: &str, place: usize) -> Outcome<Option<&'a [f64]>> {
        match (self.node.numbers(name), self.optional(place)) {
            (None, Some(_)) => self.numbers(place).map(Some),
            (attribute, _) => Ok(attribute),
        }
    }

    pub fn required_setting(&self, name: &str, place: usize) -> Outcome<&'a [f64]> {
        self.setting(name, place)?.ok_or_else(|| Rejection::Invalid(format!("it has no {name}")))
    }

    /// The attribute `axis`, as an axis of the first input.
    pub fn axis(&self, default: i64) -> Outcome<usize> {
        axis_within(self.node.integer("axis").unwrap_or(default), self.shape(0)?.len())
    }
}
