//! A binary operation whose second operand is a vector: a value for each column (inner) or for each row (outer).

use std::cell::Cell;

use super::classes;
use super::estimate::Binary;
use super::inner_loop::{Arithmetic, InnerLoop};
use crate::cost::Refusal;
use crate::cost::{Caveat, Checked, Model};
use crate::family::elementwise::sharing::{Cap, MOST_IN_16_BITS, Regions, Sharing};
use crate::family::elementwise::tile::{Run, Share, Tile, TileFigure, Variant, WorkerFigure};
use crate::ipu::ElementType::Half;
use crate::ipu::{Target, Term};

const TOO_MANY: Caveat = Caveat::limit("this vertex cannot take so many rows or columns; use --variant auto");

/// The reasons why PopLibs is wrong about the sharing of the rows, and about the loop.
type Faults = [Option<&'static str>; 2];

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
        model: Model,
    ) -> Result<Tile, Refusal> {
        let (cost, elems, arithmetic) = (self.tensor_cost()?, share.elems(), self.arithmetic());
        let rows = elems / cols;
        if let (Variant::Auto, Share::Elems(_)) = (variant, share) {
            let has_fast_kernel = arithmetic == Arithmetic::Divide || (self.element == Half && cols.is_multiple_of(4));
            if cols == 1 {
                return self.with_scalar(target, share, variant, model);
            } else if rows < 2 || cols > MOST_IN_16_BITS || !classes::is_inner(&self.terms()) || !has_fast_kernel {
                return self.of_tensors(target, share, variant);
            }
        }
        let most_rows = MOST_IN_16_BITS.min((target.max_repeat - 1) * target.workers);
        let limit = cost.limit(target).map(|limit| limit.min(most_rows * cols * slices));
        let variant = variant.or_by_size(share, limit);
        let kernel = InnerLoop {
            arithmetic,
            is_half: self.element == Half,
            in_place: self.in_place,
            is_of_tile: variant == Variant::OneD,
            cols,
            vector: target.vector_width(self.element),
        };
        let (run, faults) = if kernel.is_of_tile {
            self.inner_by_tile(target, share, &kernel, slices, model)?
        } else {
            self.inner_by_workers(target, share, &kernel, model)?
        };
        let mut tile = self.tile(run, variant, cost, elems, slices * cols)?;
        tile.caveats.extend(faults.into_iter().flatten().map(|reason| Caveat::slip(model, reason)));
        Ok(if cols > MOST_IN_16_BITS { tile.with(Some(TOO_MANY)) } else { tile.limited_to(limit, elems) })
    }

    fn inner_by_tile(
        &self,
        target: &Target,
        share: Share<'_>,
        kernel: &InnerLoop,
        slices: u64,
        model: Model,
    ) -> Result<(Run, Faults), Refusal> {
        const CYCLES_TO_START_A_SLICE: u64 = 17;
        let rows = share.elems() / kernel.cols / slices;
        let (launch, setup) = self.inner_tile_overheads(kernel.cols);
        let [fullest, other] = kernel.shares(rows, target.workers, model);
        let slowest = kernel.cycles(fullest, model).max(kernel.cycles(other, model));
        let per_slice = slowest + if slices > 1 { CYCLES_TO_START_A_SLICE } else { 0 };
        let figure = TileFigure { launch: launch.into(), setup, looped: per_slice * slices };
        let run = Run::of_tile_vertex(self.name_in(&classes::INNER_1D)?, target, share, figure)?;
        Ok((run, [kernel.fault_in_sharing(rows, target.workers), kernel.fault_in_loop(fullest)]))
    }

    fn inner_by_workers(
        &self,
        target: &Target,
        share: Share<'_>,
        kernel: &InnerLoop,
        model: Model,
    ) -> Result<(Run, Faults), Refusal> {
        let cols = kernel.cols;
        let lanes = self.tensor_cost()?.lanes.unwrap_or(1);
        let cap = Cap::Region(cols.max(target.max_repeat * cols.min(lanes)));
        let sharing = Sharing { least: cols, ..Sharing::new(target, cols, cap) };
        let (setup, per_region) = self.inner_worker_overheads();
        let fault = Cell::new(None);
        let cycles_of_region = |length: u64| {
            fault.set(fault.get().or(kernel.fault_in_loop(length / cols)));
            kernel.cycles(length / cols, model)
        };
        let figure = |regions: &Regions| WorkerFigure::new(regions, setup, per_region, cycles_of_region);
        let run = Run::of_workers(self.name_in(&classes::INNER_2D)?, target, share, sharing, figure)?;
        Ok((run, [None, fault.get()]))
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
        model: Model,
    ) -> Result<Tile, Refusal> {
        let (cost, elems, vector) = (self.tensor_cost()?, share.elems(), target.vector_width(self.element));
        let rows = elems / cols;
        let is_too_large = rows.max(cols) > MOST_IN_16_BITS;
        let variant = match variant {
            Variant::Auto if cols > 1 && rows == 1 => return self.with_scalar(target, share, variant, model),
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
