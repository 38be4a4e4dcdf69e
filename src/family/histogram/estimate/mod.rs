//! `popops`' histogram vertices, and the choice between them.

mod counted;
mod poplibs;

use crate::cost::vertex::{Coverage, Vertex};
use crate::cost::{Checked, Overflow, Parts};
use crate::ipu::class::is_floating;
use crate::ipu::{Argument, Class, Domain, ElementType, Target, Term, VertexName};

const ABS: Argument = Argument::new("abs", Domain::Switch);
const BY_LIMIT: Argument = Argument {
    label: "by-limit",
    ..Argument::new("split", Domain::Spelt(&[("by-data", "false"), ("by-limit", "true")]))
};

pub static CLASSES: [Class; 2] = [
    Class::new("popops::Histogram1D", &[Argument::TYPE, ABS, BY_LIMIT], "", is_floating)
        .also(&["popops::HistogramSupervisor"]),
    Class::new("popops::Histogram2D", &[Argument::TYPE, ABS], "split=2d", is_floating)
        .also(&["popops::Histogram2DSupervisor"]),
];

/// A bin's count is a float on the IPU.
const COUNT_BYTES: u64 = 4;
/// The repeat count from the Mk2 on, for which PopLibs builds its kernel without an outer loop.
const LONG_REPEAT: u64 = 65535;

/// How the work is shared among a tile's workers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Split {
    /// Each worker takes some limits over all the data.
    ByLimit,
    /// Each worker takes all limits over some of the data.
    ByData,
    /// Each worker has a vertex of its own.
    TwoD,
}

impl Split {
    pub const ALL: [Self; 3] = [Self::ByLimit, Self::ByData, Self::TwoD];

    pub const fn name(self) -> &'static str {
        match self {
            Self::ByLimit => "by-limit",
            Self::ByData => "by-data",
            Self::TwoD => "2d",
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Histogram {
    pub element: ElementType,
    pub bins: u64,
    pub abs: bool,
    /// `None` lets each tile choose as `popops::histogram` does.
    pub split: Option<Split>,
    /// Elements by which the data starts past an 8-byte boundary.
    pub misalign: u64,
}

impl Histogram {
    /// The histograms that a tile ends with. A 1D vertex merges its workers' counts itself.
    pub fn histograms(&self, target: &Target, n: u64) -> u64 {
        if self.split(target, n) == Split::TwoD {
            poplibs::worker_rows(self, target, n).map(|(_, workers)| workers).sum()
        } else {
            1
        }
    }

    /// The split of a tile with `n` elements.
    pub fn split(&self, target: &Target, n: u64) -> Split {
        self.split.unwrap_or_else(|| poplibs::choose(self, target, n))
    }

    fn limits(&self) -> u64 {
        self.bins - 1
    }

    fn is_half(&self) -> bool {
        self.element == ElementType::Half
    }

    /// The cost of comparing something that takes `base` slots without `--abs`.
    fn step(&self, base: u64) -> Checked {
        Checked::new(base) + self.abs
    }

    /// The cost of comparing one whole vector with one limit, in both models.
    fn per_vector(&self) -> Checked {
        self.step(3)
    }
}

impl Vertex for Histogram {
    fn name(&self, target: &Target, n: u64) -> VertexName {
        let ([one_d, two_d], element, abs) = (&CLASSES, Term::Type(self.element), Term::Switch(self.abs));
        match self.split(target, n) {
            Split::TwoD => two_d.of(&[element, abs]),
            split => one_d.of(&[element, abs, Term::Word(split.name())]),
        }
    }

    fn poplibs(&self, target: &Target, n: u64) -> Result<Parts, Overflow> {
        let slowest_worker = match self.split(target, n) {
            Split::ByLimit => poplibs::by_limit(self, target, n),
            Split::ByData => poplibs::by_data(self, target, n),
            Split::TwoD => poplibs::two_d(self, target, n),
        };
        slowest_worker?.times(target.workers)
    }

    fn flops(&self, n: u64) -> Checked {
        self.step(1) * n
    }

    fn bytes(&self, target: &Target, n: u64) -> Result<Parts, Overflow> {
        const PER_ROW: u64 = 4;
        let (state_1d, state_2d) = if target.scaled_pointers { (16, 12) } else { (20, 16) };
        let (state, histograms) = match self.split(target, n) {
            Split::ByLimit => (Checked::new(state_1d), 1),
            Split::ByData => (Checked::new(state_1d), target.workers),
            Split::TwoD => {
                poplibs::worker_rows(self, target, n).fold((Checked::new(0), 0), |(state, busy), (rows, workers)| {
                    (state + (Checked::new(PER_ROW) * rows.count() + state_2d) * workers, busy + workers)
                })
            }
        };
        Parts::new([
            ("vertex state", state),
            ("data", Checked::new(n) * self.element.bytes()),
            ("limits", Checked::new(self.limits()) * self.element.bytes()),
            ("counts", Checked::new(self.bins) * COUNT_BYTES * histograms),
        ])
    }

    fn coverage(&self, target: &Target, n: u64) -> Coverage {
        let limit = match self.split(target, n) {
            Split::ByLimit => counted::by_limit_fails(self, target, n),
            Split::ByData => counted::by_data_fails(self, target, n),
            Split::TwoD => return Coverage::NotModelled,
        };
        limit.map_or(Coverage::Counted, Coverage::Fails)
    }

    fn slots(&self, target: &Target, n: u64, worker: u64) -> Result<Parts, Overflow> {
        match self.split(target, n) {
            Split::ByLimit => counted::by_limit(self, target, n, worker),
            Split::ByData | Split::TwoD => counted::by_data(self, target, n, worker),
        }
    }

    fn settled(&self, target: &Target, n: u64) -> Self {
        Self { split: Some(self.split(target, n)), ..*self }
    }
}
