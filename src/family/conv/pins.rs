//! The choices that a user may pin, and the rules that pins can break.

use super::plan::{Serial, Side, Sides};
use super::problem::{Axes, Problem, Rewrites, Rewritten};
use super::vertex::{Grain, Method, Vertex};
use crate::named::NamedEnum;

/// A matmul's flags name the sides of its matrices, so what they pin depends on which matrix is held.
#[derive(Debug, Clone, Copy)]
pub struct BySwap<T> {
    pub unswapped: T,
    pub swapped: T,
}

impl<T: Copy> BySwap<T> {
    pub fn either_way(value: T) -> Self {
        Self { unswapped: value, swapped: value }
    }

    pub fn get(&self, swap: bool) -> T {
        if swap { self.swapped } else { self.unswapped }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Pins {
    pub(super) swap: Option<bool>,
    pub(super) expand: Option<Axes>,
    pub(super) fold: Option<Axes>,
    pub(super) combine: Option<u64>,
    pub(super) method: Option<Method>,
    pub(super) grain: Option<Grain>,
    pub(super) split: Option<BySwap<Sides>>,
    /// The inner `None` is steps along the streamed side, which no plan has.
    pub(super) serial: Option<BySwap<Option<Serial>>>,
}

/// What a plan must keep to, in the order of its choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Tiles,
    Expand,
    Fold,
    Combine,
    Vertex,
    /// Rewritten or padded, the work is too large to count in 64 bits.
    Size,
    Serial,
    Tight(Side),
    /// The vertex takes only one of this side on a tile.
    Single(Side),
    Rate,
}

impl Rule {
    /// How far a plan got that broke this rule.
    pub fn progress(self) -> (Self, bool) {
        match self {
            Self::Single(side) => (Self::Tight(side), true),
            rule => (rule, false),
        }
    }
}

fn agrees<T: PartialEq>(pin: Option<T>, choice: T) -> bool {
    pin.is_none_or(|pin| pin == choice)
}

impl Pins {
    pub(super) fn allow(&self, vertex: &Vertex) -> bool {
        agrees(self.method, vertex.method) && agrees(self.grain, vertex.grain)
    }

    /// Every way to rewrite the problem that agrees with the pins, or the rule that leaves none.
    pub(super) fn rewritings(&self, problem: &Problem) -> Result<Vec<Rewritten>, Rule> {
        let axes = |pin: Option<Axes>| Axes::ALL.iter().copied().filter(move |&axes| agrees(pin, axes));
        let mut rewritings = Vec::new();
        let mut furthest = Rule::Expand;
        for swap in [false, true].into_iter().filter(|&swap| agrees(self.swap, swap)) {
            let first = if swap { problem.swapped() } else { problem.clone() };
            for expand in axes(self.expand) {
                let Some(expanded) = first.expanded(expand) else { continue };
                furthest = furthest.max(Rule::Fold);
                for fold in axes(self.fold) {
                    let Some(merged) = expanded.folded(fold).map(Problem::merged) else { continue };
                    furthest = Rule::Combine;
                    let factors = merged.combinations().filter(|&combine| agrees(self.combine, combine));
                    rewritings.extend(factors.map(|combine| Rewritten {
                        problem: merged.combined(combine),
                        rewrites: Rewrites { swap, expand, fold, combine },
                        first_inner: first.inner,
                        first_held: first.held,
                    }));
                }
            }
        }
        if rewritings.is_empty() { Err(furthest) } else { Ok(rewritings) }
    }
}
