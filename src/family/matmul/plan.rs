//! The plans that exist: how the product is presented to a vertex, and how it is split over tiles and time.

use super::compute::Share;
use super::problem::{Pins, Problem, Rule};
use super::vertex::Vertex;
use crate::ipu::ElementType::Half;
use crate::ops::params::planning::Options;

/// A figure for each side of the product. One operand is held in the vertex, and the other streams past it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides {
    pub groups: u64,
    pub held: u64,
    pub inner: u64,
    pub streamed: u64,
}

impl Sides {
    pub fn product(&self) -> u64 {
        self.groups * self.held * self.inner * self.streamed
    }
}

/// Steps in time. The streamed side has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial {
    pub held: u64,
    pub inner: u64,
}

impl Serial {
    pub fn steps(&self) -> u64 {
        self.held * self.inner
    }
}

/// A plan's choices, all but its splits.
#[derive(Debug, Clone, Copy)]
pub struct Form {
    /// Whether the left matrix is the held one.
    pub swap: bool,
    /// Groups merged into one.
    pub combine: u64,
    pub vertex: Vertex,
    /// After combining, in elements.
    pub lengths: Sides,
    /// Those, rounded up to whole grains...
    pub padded: Sides,
    /// ...and counted in grains.
    pub grains: Sides,
    pub most_serial: Serial,
}

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub form: Form,
    pub split: Sides,
    pub serial: Serial,
    /// Whether the streamed operand is sent once, before the serial steps, and kept.
    pub hoist: bool,
}

/// Small inner sides can be merged across groups, to fill one to four vectors.
fn combinations(problem: &Problem) -> impl Iterator<Item = u64> {
    let (vector, inner) = (problem.element.lanes(), problem.inner);
    let can_combine = problem.groups > 1 && inner <= vector / 2;
    let fills_vectors =
        move |factor: &u64| *factor == 1 || (can_combine && (vector..=4 * vector).contains(&(factor * inner)));
    (0..=(4 * vector).ilog2()).map(|power| 1 << power).filter(fills_vectors)
}

fn agrees<T: PartialEq>(pin: Option<T>, choice: T) -> bool {
    pin.is_none_or(|pin| pin == choice)
}

impl Form {
    /// Those that agree with the pins, or the rule that leaves none.
    pub fn all(problem: &Problem, options: &Options, pins: &Pins) -> Result<Vec<Self>, Rule> {
        let (mut forms, mut rule) = (Vec::new(), Rule::Combine);
        for combine in combinations(problem).filter(|&combine| agrees(pins.combine, combine)) {
            rule = Rule::Vertex;
            let vertices =
                Vertex::all(&options.target, problem.element, problem.partials(options), combine * problem.inner);
            for vertex in vertices
                .into_iter()
                .filter(|vertex| agrees(pins.method, vertex.method) && agrees(pins.grain, vertex.grain))
            {
                let swaps = [true, false].into_iter().filter(|&swap| agrees(pins.swap, swap));
                forms.extend(swaps.map(|swap| Self::new(problem, options.tiles, swap, combine, vertex)));
            }
        }
        if forms.is_empty() { Err(rule) } else { Ok(forms) }
    }

    fn new(problem: &Problem, tiles: u64, swap: bool, combine: u64, vertex: Vertex) -> Self {
        let (streamed, held) = if swap { (problem.cols, problem.rows) } else { (problem.rows, problem.cols) };
        let lengths = Sides {
            groups: problem.groups.div_ceil(combine),
            held: combine * held,
            inner: combine * problem.inner,
            streamed,
        };
        let grain = vertex.grain;
        // Pairs of positions keep an odd number of halves on whole words.
        let is_paired = problem.element == Half && grain.held % 2 == 1 && streamed % 2 == 0;
        let grains = Sides {
            groups: lengths.groups.div_ceil(grain.groups),
            held: lengths.held.div_ceil(grain.held),
            inner: lengths.inner.div_ceil(grain.inner),
            streamed: if is_paired { streamed / 2 } else { streamed },
        };
        let padded = Sides {
            groups: grains.groups * grain.groups,
            held: grains.held * grain.held,
            inner: grains.inner * grain.inner,
            streamed,
        };
        let most_serial = Serial {
            held: tiles.min(held.div_ceil(grain.held)),
            inner: tiles.min(problem.inner.div_ceil(grain.inner)),
        };
        Self { swap, combine, vertex, lengths, padded, grains, most_serial }
    }

    pub fn positions_per_grain(&self) -> u64 {
        if self.grains.streamed == self.padded.streamed { 1 } else { 2 }
    }

    /// The cycles of all tiles and steps together, at the vertex's nominal rate.
    pub fn nominal_cycles(&self) -> u64 {
        self.padded.product() / self.vertex.nominal_rate()
    }

    /// Exchanges figures for the rows and columns with those for the held and streamed sides, either way.
    pub fn oriented(&self, [one, other]: [u64; 2]) -> [u64; 2] {
        if self.swap { [one, other] } else { [other, one] }
    }
}

impl Plan {
    pub fn tiles(&self) -> u64 {
        self.split.product()
    }

    pub fn share(&self) -> Share {
        let Self { form: Form { grains, .. }, split, serial, .. } = self;
        Share {
            groups: grains.groups.div_ceil(split.groups),
            inner: grains.inner.div_ceil(split.inner * serial.inner),
            held: grains.held.div_ceil(split.held * serial.held),
            positions: grains.streamed.div_ceil(split.streamed) * self.form.positions_per_grain(),
        }
    }

    /// Of plans that cost the same, the least by this is taken.
    pub fn preference(&self) -> impl Ord + use<> {
        let Form { swap, combine, vertex, .. } = self.form;
        (
            !swap,
            combine,
            vertex.method,
            vertex.partials.bytes(),
            vertex.units,
            vertex.grain,
            self.split,
            self.serial,
            self.hoist,
        )
    }
}
