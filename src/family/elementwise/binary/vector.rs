//! A binary operation whose second operand is a vector: a value for each column (inner) or for each row (outer).

use super::classes;
use super::estimate::Binary;
use crate::cost::{Caveat, Checked};
use crate::error::Result;
use crate::family::elementwise::sharing::{Cap, MOST_IN_16_BITS, Regions, Sharing};
use crate::family::elementwise::tile::{Run, Share, Tile, TileFigure, Variant, WorkerFigure};
use crate::ipu::ElementType::Half;
use crate::ipu::{Target, Term};

const TOO_MANY: Caveat = Caveat::limit("this vertex cannot take so many rows or columns; use --variant auto");

/// The kernels of an inner broadcast.
#[derive(Clone, Copy, PartialEq)]
enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// One worker's loop over some rows of an inner broadcast.
struct InnerLoop {
    arithmetic: Arithmetic,
    is_half: bool,
    /// The tile vertex that multiplies in place has no pipelined loop.
    is_unpipelined: bool,
    cols: u64,
    vector: u64,
}

impl InnerLoop {
    /// Turns along a row when taking `width` columns at once, and what is left in halving pieces down to `least`.
    fn turns(&self, width: u64, least: u64) -> Checked {
        Checked::new(self.cols / width + u64::from((self.cols % width / least).count_ones()))
    }

    /// Each kernel walks along the columns, and for each column or group of them runs down the rows.
    fn cycles(&self, rows: u64) -> Checked {
        /// The longest row whose stride the fast kernels' instructions hold.
        const LONGEST_FAST_ADD: u64 = 2048;
        const LONGEST_FAST_MULTIPLY: u64 = 2044;
        let (cols, down) = (self.cols, Checked::new(rows));
        let (singles, pairs) = (Checked::new(cols), Checked::new(cols / 2));
        let (fours, eights) = (self.turns(self.vector, 4), self.turns(2 * self.vector, 8));
        let half_by_half = singles * (5 + 9 * down);
        match (self.arithmetic, self.is_half) {
            (Arithmetic::Divide, false) if cols % 2 == 1 => 9 + singles * (5 + 4 * down),
            (Arithmetic::Divide, false) => 10 + pairs * (5 + 6 * down),
            (_, false) => 7 + singles * (8 + 2 * down),
            (Arithmetic::Add | Arithmetic::Subtract, true) => match (cols, cols % 8, rows) {
                _ if cols > LONGEST_FAST_ADD => 9 + half_by_half,
                (_, 0, 1) => 11 + 7 * eights,
                (_, 0, _) => 12 + eights * (13 + 2 * down),
                (_, _, 1) => 13 + 14 * singles,
                (_, 4, _) => 15 + fours * (11 + down),
                _ => 15 + half_by_half,
            },
            (Arithmetic::Multiply, true) => match rows {
                _ if !cols.is_multiple_of(4) => 8 + half_by_half,
                _ if self.is_unpipelined => 9 + fours * (7 + 2 * down),
                _ if cols > LONGEST_FAST_MULTIPLY => 11 + fours * (7 + 2 * down),
                1 => 13 + fours * (7 + 2 * down),
                _ => 13 + fours * (9 + down),
            },
            (Arithmetic::Divide, true) => match (cols, rows) {
                (1, 1) => Checked::new(24),
                (1, _) => 20 + 8 * down.div_ceil(2),
                // An odd row is aligned again after two.
                _ if cols % 2 == 1 => 10 + down / 2 * (17 + 19 * pairs) + (11 + 9 * pairs) * (rows % 2),
                _ => 14 + pairs * (5 + 8 * down),
            },
        }
    }
}

impl Binary {
    fn arithmetic(&self) -> Arithmetic {
        match self.operation.name {
            "add" => Arithmetic::Add,
            "subtract" => Arithmetic::Subtract,
            "multiply" => Arithmetic::Multiply,
            _ => Arithmetic::Divide,
        }
    }

    pub(super) fn inner(
        &self,
        target: &Target,
        share: Share<'_>,
        variant: Variant,
        cols: u64,
        slices: u64,
    ) -> Result<Tile> {
        let (cost, elems, arithmetic) = (self.tensor_cost()?, share.elems(), self.arithmetic());
        let rows = elems / cols;
        if let (Variant::Auto, Share::Elems(_)) = (variant, share) {
            let has_fast_kernel = arithmetic == Arithmetic::Divide || (self.element == Half && cols.is_multiple_of(4));
            if cols == 1 {
                return self.with_scalar(target, share, variant);
            } else if rows < 2 || cols > MOST_IN_16_BITS || !classes::is_inner(&self.terms()) || !has_fast_kernel {
                return self.of_tensors(target, share, variant);
            }
        }
        let most_rows = MOST_IN_16_BITS.min((target.max_repeat - 1) * target.workers);
        let limit = cost.limit(target).map(|limit| limit.min(most_rows * cols * slices));
        let variant = variant.or_by_size(share, limit);
        let is_unpipelined = variant == Variant::OneD && self.in_place;
        let kernel = InnerLoop {
            arithmetic,
            is_half: self.element == Half,
            is_unpipelined,
            cols,
            vector: target.vector_width(self.element),
        };
        let run = if variant == Variant::OneD {
            let (launch, setup) = self.inner_tile_overheads(cols);
            let per_slice = kernel.cycles((rows / slices).div_ceil(target.workers)) + if slices > 1 { 17 } else { 0 };
            let figure = TileFigure { launch: launch.into(), setup, looped: per_slice * slices };
            Run::of_tile_vertex(self.name_in(&classes::INNER_1D)?, target, share, figure)?
        } else {
            let name = self.name_in(&classes::INNER_2D)?;
            let cap = Cap::Region(cols.max(target.max_repeat * cols.min(cost.lanes.unwrap_or(1))));
            let (sharing, (setup, per_region)) =
                (Sharing { least: cols, ..Sharing::new(target, cols, cap) }, self.inner_worker_overheads());
            let figure = |regions: &Regions| {
                WorkerFigure::new(regions, setup, per_region, |length| kernel.cycles(length / cols))
            };
            Run::of_workers(name, target, share, sharing, figure)?
        };
        let tile = self.tile(run, variant, cost, elems, slices * cols)?;
        Ok(if cols > MOST_IN_16_BITS { tile.with(Some(TOO_MANY)) } else { tile.limited_to(limit, elems) })
    }

    /// The tile vertex's launch and setup.
    fn inner_tile_overheads(&self, cols: u64) -> (u64, u64) {
        let (element, odd_row) = (self.element, 7 * (cols % 2));
        #[rustfmt::skip]
        let (launch, for_half, for_float) = match (self.arithmetic(), self.in_place) {
            (Arithmetic::Add, true)                          => (13, 21 + odd_row, 19),
            (Arithmetic::Add | Arithmetic::Subtract, _)      => (19, 22 + odd_row, 20),
            (Arithmetic::Multiply, false)                    => (13, 45 + odd_row, 36),
            (Arithmetic::Multiply, true)                     => (19, 46 + odd_row, 37),
            (Arithmetic::Divide, false)                      => (18, 24,           19),
            (Arithmetic::Divide, true)                       => (16, 24,           19),
        };
        (launch, element.half_or(for_half, for_float))
    }

    /// A worker vertex's setup, and its cost for each region.
    fn inner_worker_overheads(&self) -> (u64, u64) {
        let (element, in_place) = (self.element, u64::from(self.in_place));
        match self.arithmetic() {
            Arithmetic::Add => (7 - in_place, element.half_or(15, 9)),
            Arithmetic::Subtract => (8, element.half_or(15, 9)),
            Arithmetic::Divide => (10 - in_place, element.half_or(15, 9)),
            Arithmetic::Multiply => (6 + in_place, element.half_or(13, 9)),
        }
    }

    pub(super) fn outer(
        &self,
        target: &Target,
        share: Share<'_>,
        variant: Variant,
        cols: u64,
        unaligned: bool,
    ) -> Result<Tile> {
        let (cost, elems, vector) = (self.tensor_cost()?, share.elems(), target.vector_width(self.element));
        let rows = elems / cols;
        let is_too_large = rows.max(cols) > MOST_IN_16_BITS;
        let variant = match variant {
            Variant::Auto if cols > 1 && rows == 1 => return self.with_scalar(target, share, variant),
            Variant::Auto
                if cols == 1
                    || !classes::is_outer(&self.terms())
                    || is_too_large
                    || cost.limit(target).is_some_and(|limit| elems > limit) =>
            {
                return self.of_tensors(target, share, variant);
            }
            Variant::Auto if cols < target.workers * vector => Variant::ByRow,
            Variant::Auto => Variant::ByColumn,
            forced => forced,
        };
        let unaligned = unaligned || !cols.is_multiple_of(vector);
        let (pair, worker_rows, worker_cols) = match variant {
            Variant::ByRow => (&classes::OUTER_BY_ROW, rows.div_ceil(target.workers), cols),
            _ => (&classes::OUTER_BY_COLUMN, rows, cols.div_ceil(target.workers)),
        };
        let [operation, element] = self.terms();
        let name = pair[usize::from(self.in_place)].checked(&[operation, element, Term::Switch(unaligned)])?;
        let per_row = if unaligned { 25 } else { 7 } + 2 * (Checked::new(worker_cols) + vector - 1) / vector;
        let figure = TileFigure { launch: Checked::new(11), setup: 15, looped: per_row * worker_rows };
        let tile = self.tile(Run::of_tile_vertex(name, target, share, figure)?, variant, cost, elems, rows)?;
        Ok(if is_too_large { tile.with(Some(TOO_MANY)) } else { tile.limited_to(cost.limit(target), elems) })
    }
}
