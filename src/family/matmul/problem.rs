//! A product to plan, and the choices that a user may pin.

use super::vertex::{Grain, Method};
use crate::ipu::ElementType;
use crate::ops::params::planning::Options;

/// Within these limits every figure of every plan is below 2^60, so the planner's arithmetic cannot overflow.
pub const MOST_SIDE: u64 = 1 << 24;
pub const MOST_PRODUCTS: u64 = 1 << 44;

/// `groups` independent products of a `rows` x `inner` and an `inner` x `cols` matrix.
#[derive(Debug, Clone, Copy)]
pub struct Problem {
    pub element: ElementType,
    pub groups: u64,
    pub rows: u64,
    pub inner: u64,
    pub cols: u64,
}

impl Problem {
    /// The multiplications, if the problem is within the limits.
    pub fn products(&self) -> Option<u64> {
        let times = |products: u64, side: u64| {
            products.checked_mul(side).filter(|&products| side <= MOST_SIDE && products <= MOST_PRODUCTS)
        };
        [self.groups, self.rows, self.inner, self.cols].into_iter().try_fold(1, times)
    }

    /// Of both operands and the result.
    pub fn bytes(&self) -> u64 {
        self.groups * (self.rows * self.inner + self.inner * self.cols + self.rows * self.cols) * self.element.bytes()
    }

    /// The products that give the gradients of the left and the right matrix.
    pub fn gradients(&self) -> [Self; 2] {
        [Self { inner: self.cols, cols: self.inner, ..*self }, Self { rows: self.inner, inner: self.rows, ..*self }]
    }

    /// Float inputs have float partials, whatever is asked.
    pub fn partials(&self, options: &Options) -> ElementType {
        self.element.half_or(options.partials, ElementType::Float)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Pins {
    pub swap: Option<bool>,
    pub combine: Option<u64>,
    pub method: Option<Method>,
    pub grain: Option<Grain>,
    /// Tiles along the rows, the inner side, the columns and the groups.
    pub split: Option<[u64; 4]>,
    /// Steps in time along the rows, the inner side and the columns.
    pub serial: Option<[u64; 3]>,
}

/// What a plan must keep to, in the order of its choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Tiles,
    Combine,
    Vertex,
    Serial,
    GroupSplit,
    HeldSplit,
    InnerSplit,
    OneGrain,
    StreamedSplit,
    Rate,
}

impl Rule {
    pub fn broken(self) -> String {
        let tight = |side| {
            format!(
                "--split, times --serial, must be the fewest parts that give its share of the {side}, counted in the vertex's grains, and is not"
            )
        };
        match self {
            Self::Tiles => "--split uses more tiles than there are".into(),
            Self::Combine => "--combine needs several groups, a --k of at most half a vector, and a power of two that makes --k 1 to 4 vectors".into(),
            Self::Vertex => "--method and --grain name no vertex that exists for these types and sizes".into(),
            Self::Serial => "--serial may split only the inner side or the held one, not both, and into no more steps than there are grains or tiles".into(),
            Self::GroupSplit => tight("groups"),
            Self::HeldSplit => tight("held side (rows with --swap true, otherwise columns)"),
            Self::InnerSplit => tight("inner side"),
            Self::OneGrain => "--split must leave a tile one grain: of the inner side for slic and outer-product, and of the held side for slic and vmac".into(),
            Self::StreamedSplit => tight("streamed side (columns with --swap true, otherwise rows)"),
            Self::Rate => "--method's estimate would beat that vertex's nominal rate, and PopLibs rules such plans out".into(),
        }
    }
}
