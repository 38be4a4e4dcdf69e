//! The vertices that can do a tile's products. Each has a file with its loops and their cycles.

mod amp;
mod hmac;
mod outer_product;
mod runs;
mod slic;
mod vmac;

use super::plan::Side;
use super::problem::{Problem, result_type};
use crate::ipu::ElementType::{self, Quarter};
use crate::ipu::Target;
use crate::named::named_enum;
use crate::plan::WORKERS;

/// What a matrix unit holds of the inner side: four pipeline stages of 64 bits.
const UNIT_BYTES: u64 = 32;

named_enum! {
    /// In PopLibs' order of preference.
    pub enum Method {
        Amp = "amp",
        Slic = "slic",
        Hmac = "hmac",
        Vmac = "vmac",
        OuterProduct = "outer-product",
    }
}

impl Method {
    /// Whether a tile can have only one grain of this side.
    pub fn takes_only_one(self, side: Side) -> bool {
        match self {
            Self::Slic => matches!(side, Side::Inner | Side::Held),
            Self::Vmac => side == Side::Held,
            Self::OuterProduct => matches!(side, Side::Inner | Side::Taps | Side::Batch | Side::Rows),
            Self::Amp | Self::Hmac => false,
        }
    }
}

/// Elements along the groups and the two sides of the channels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grain {
    pub groups: u64,
    pub inner: u64,
    pub held: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vertex {
    pub method: Method,
    pub operands: ElementType,
    pub partials: ElementType,
    /// What it takes at once.
    pub grain: Grain,
    /// The matrix units in use, or for slic the chains of them. Other methods use none.
    pub units: u64,
    /// amp is sent a multiple of this many kernel rows.
    tap_grain: u64,
}

/// A tile's part of one step.
#[derive(Debug, Clone, Copy)]
pub struct Share {
    pub group_grains: u64,
    pub inner_grains: u64,
    pub held_grains: u64,
    /// Rows of the kernel.
    pub taps: u64,
    /// These three are of the output.
    pub images: u64,
    pub height: u64,
    pub length: u64,
}

impl Share {
    pub fn positions(&self) -> u64 {
        self.images * self.height * self.length
    }

    /// Whether the tile does a plain matrix product.
    fn is_pointwise(&self, problem: &Problem) -> bool {
        self.taps == 1 && self.height == 1 && problem.can_be_pointwise()
    }
}

/// A line that never passes a vertex's cycles. A *pass* is one grain of each side, with one stack of kernel rows.
#[derive(Debug, Clone, Copy)]
pub struct Floor {
    pub fixed: u64,
    pub per_pass: u64,
    /// For each position in each pass.
    pub per_position: u64,
    /// The share of the positions that have any work. An input with zeros between its values leaves some out.
    pub density: f64,
    /// A pass with fewer positions than this takes no less time.
    pub least_positions: u64,
}

/// The inner elements that fill a matrix unit.
pub fn unit_depth(element: ElementType) -> u64 {
    UNIT_BYTES / element.bytes()
}

fn density(problem: &Problem) -> f64 {
    1.0 / (problem.rows.input.step * problem.cols.input.step) as f64
}

impl Vertex {
    fn on_vector_unit(method: Method, problem: &Problem, partials: ElementType, grain: Grain) -> Self {
        Self { method, operands: problem.operands, partials, grain, units: 0, tap_grain: 1 }
    }

    /// Those that suit the problem, but for hmac, which has too many to list.
    pub fn all_but_hmac(target: &Target, problem: &Problem, partials: ElementType) -> Vec<Self> {
        let mut vertices = amp::variants(target, problem, partials);
        vertices.extend(slic::variants(target, problem, partials));
        vertices.extend(vmac::variants(problem, partials));
        vertices.extend(outer_product::variant(problem, partials));
        vertices
    }

    /// By rising grain. The first is padded the least.
    pub fn every_hmac(problem: &Problem, partials: ElementType) -> impl Iterator<Item = Self> {
        hmac::variants(problem, partials)
    }

    pub fn element(&self) -> ElementType {
        result_type(self.operands)
    }

    pub fn is_quarter(&self) -> bool {
        self.operands == Quarter
    }

    /// The products in a cycle, at best.
    pub fn nominal_rate(&self) -> u64 {
        match self.method {
            Method::Amp => self.units * self.operands.lanes(),
            Method::Slic => slic::PRODUCTS_PER_INNER * self.grain.inner,
            _ => self.element().lanes(),
        }
    }

    /// The kernel rows that a pass takes at once.
    pub fn stack(&self) -> u64 {
        if self.method == Method::Amp { unit_depth(self.operands) / self.grain.inner } else { 1 }
    }

    /// The rows of zeros that amp is sent. The planner looks at the tiles with the most and the fewest kernel rows, and
    /// does not always find the worst.
    pub fn padded_taps(&self, most_taps: u64, least_taps: u64) -> u64 {
        let grain = self.tap_grain;
        if grain == 1 { 0 } else { (grain - (most_taps % grain).max(least_taps % grain)) % grain }
    }

    /// The columns of zeros that slic is sent.
    pub fn padded_width(width: u64) -> u64 {
        width.next_multiple_of(slic::WINDOW) - width
    }

    /// For one step on a tile.
    pub fn cycles(&self, problem: &Problem, share: &Share) -> u64 {
        match self.method {
            Method::Amp => amp::cycles(self, problem, share),
            Method::Slic => slic::cycles(self, problem, share),
            Method::Hmac => hmac::cycles(self, problem, share),
            Method::Vmac => vmac::cycles(self, problem, share),
            Method::OuterProduct => outer_product::cycles(self, share),
        }
    }

    pub fn floor(&self, problem: &Problem) -> Floor {
        match self.method {
            Method::Amp => amp::floor(self, problem),
            Method::Slic => slic::floor(self, problem),
            Method::Hmac => hmac::floor(self, problem),
            Method::Vmac => vmac::floor(self, problem),
            Method::OuterProduct => outer_product::floor(self),
        }
    }

    /// The vector unit has no arithmetic on quarters, so its operands are first cast to halves.
    pub fn widening_cycles(&self, problem: &Problem, share: &Share) -> u64 {
        if !self.is_quarter() || self.units > 0 {
            return 0;
        }
        let widen = |elems: u64| crate::plan::cast_cycles(elems, self.element().lanes());
        let inner = share.inner_grains * self.grain.inner;
        let read_positions = problem.rows.reach(share.height) * problem.cols.reach(share.length);
        widen(read_positions * inner * share.group_grains) + widen(share.taps * problem.width() * inner)
    }

    /// Zeroing the partials of this many positions, two elements at a time.
    fn clearing_cycles(&self, share: &Share, positions: u64) -> u64 {
        const PER_GRAIN: u64 = 5;
        let pairs = (positions * self.grain.held).div_ceil(2 * WORKERS);
        WORKERS * share.held_grains * share.group_grains * (PER_GRAIN + pairs)
    }
}
