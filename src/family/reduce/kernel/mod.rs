//! The reference kernel of a reduction.
//!
//! An output's values are cut into segments for the threads, and dealt out to lanes for SIMD. Both depend on the shape
//! alone, so every path adds in the same order.

mod arithmetic;
mod window;

use std::ops::Range;
use std::sync::Arc;

use arithmetic::{Arithmetic, LANES};
use window::{WINDOW_ELEMS, Window};

use super::operation::Operation;
use super::whole::Blocks;
use crate::error::Result;
use crate::kernel::accuracy::{Accuracy, Terms};
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::kernel::{Buffer, Engine, SimdLevel, near};
use crate::number::{Dtype, Scalar};
use crate::ops::Context;
use crate::source::{Source, Visitor};

const JOB_ELEMS: u64 = 1 << 20;
/// Wider rows are taken a strip at a time, so that the totals stay in the cache.
const STRIP_COLS: u64 = 4096;
const MOST_JOB_OUTPUTS: u64 = 1 << 15;
/// The most totals of segments that are held at once.
const MOST_PARTIALS: u64 = 1 << 19;
const LEAST_ROWS_PER_LANE: u64 = 8;

/// What happens to each total before it is rounded.
pub struct Finish {
    pub scale: Option<f64>,
    /// The tensor that `--update` adds to.
    pub updated: Option<Pattern>,
    pub dtype: Dtype,
}

/// As a [`Source`] it gives the totals of each segment of each output, segment by segment.
struct Totals {
    level: SimdLevel,
    arithmetic: Arithmetic,
    input: Operand,
    blocks: Blocks,
    job_outputs: u64,
    segment_rows: u64,
}

impl Totals {
    fn new(level: SimdLevel, arithmetic: Arithmetic, input: Operand, blocks: Blocks) -> Self {
        let Blocks { depth, width, .. } = blocks;
        let whole_blocks = (JOB_ELEMS / depth).min(MOST_JOB_OUTPUTS) / width;
        let job_outputs = if width > STRIP_COLS { STRIP_COLS } else { whole_blocks.max(1) * width };
        let segments = (depth * width.min(STRIP_COLS) / JOB_ELEMS).min(MOST_PARTIALS / blocks.outputs()).max(1);
        Self { level, arithmetic, input, blocks, job_outputs, segment_rows: depth.div_ceil(segments) }
    }

    fn groups(&self) -> u64 {
        self.blocks.outputs().div_ceil(self.job_outputs)
    }

    fn segments(&self) -> u64 {
        self.blocks.depth.div_ceil(self.segment_rows)
    }

    fn outputs_of(&self, group: u64) -> Range<u64> {
        group * self.job_outputs..self.blocks.outputs().min((group + 1) * self.job_outputs)
    }

    fn of(&self, outputs: Range<u64>, rows: Range<u64>) -> Result<Vec<f64>> {
        let (Blocks { depth, width, .. }, arithmetic) = (self.blocks, self.arithmetic);
        let mut totals = vec![arithmetic.identity(); (outputs.end - outputs.start) as usize];
        let mut window = Window::new(self.level, &self.input, arithmetic);
        if width > STRIP_COLS {
            let in_first_block = (width - outputs.start % width).min(totals.len() as u64);
            let (head, tail) = totals.split_at_mut(in_first_block as usize);
            for (first, strip) in [(outputs.start, head), (outputs.start + in_first_block, tail)] {
                for row in rows.clone() {
                    let start = (first / width * depth + row) * width + first % width;
                    window.take(strip, start..start + strip.len() as u64)?;
                }
            }
            return Ok(totals);
        }
        let block_elems = (rows.end - rows.start) * width;
        let block_lanes = (self.lanes_of_an_output() * width) as usize;
        let blocks_at_once = if rows == (0..depth) { (WINDOW_ELEMS / block_elems).max(1) as usize } else { 1 };
        let mut lanes = Vec::new();
        let first_blocks = (outputs.start / width..).step_by(blocks_at_once);
        for (first, totals) in first_blocks.zip(totals.chunks_mut(blocks_at_once * width as usize)) {
            let blocks = totals.len() / width as usize;
            let start = (first * depth + rows.start) * width;
            lanes.clear();
            lanes.resize(blocks * block_lanes, arithmetic.identity());
            match blocks {
                1 => window.take(&mut lanes, start..start + block_elems)?,
                _ => window.take_blocks(&mut lanes, blocks, start, block_elems as usize)?,
            }
            arithmetic.merge_lanes(self.level, totals, width as usize, &lanes);
        }
        Ok(totals)
    }

    fn lanes_of_an_output(&self) -> u64 {
        (LANES as u64 / self.blocks.width).min(self.blocks.depth / LEAST_ROWS_PER_LANE).max(1)
    }

    fn rows_of(&self, segment: u64) -> Range<u64> {
        segment * self.segment_rows..self.blocks.depth.min((segment + 1) * self.segment_rows)
    }

    /// Over all the segments.
    fn whole(&self, outputs: Range<u64>) -> Result<Vec<f64>> {
        let mut totals = self.of(outputs.clone(), self.rows_of(0))?;
        for segment in 1..self.segments() {
            self.arithmetic.on_partials().take(
                self.level,
                &mut totals,
                &self.of(outputs.clone(), self.rows_of(segment))?,
            );
        }
        Ok(totals)
    }
}

impl Source<f64> for Totals {
    /// The work is in the values read, and it decides whether threads are worth starting.
    fn elems(&self) -> u64 {
        self.blocks.elems()
    }

    fn jobs(&self) -> usize {
        (self.groups() * self.segments()) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, f64>) -> Result<()> {
        let (segment, outputs) = (job as u64 / self.groups(), self.outputs_of(job as u64 % self.groups()));
        each(segment * self.blocks.outputs() + outputs.start, &self.of(outputs, self.rows_of(segment))?)
    }
}

/// As a [`Source`] it gives the results' bytes.
pub struct Reduced {
    totals: Totals,
    /// Every output's total, where they are few enough to be made beforehand.
    held: Option<Vec<f64>>,
    /// Where `totals` are the sums of a log-add's exponentials: the log-add itself, for the results that those leave in doubt.
    exact: Option<Totals>,
    finish: Finish,
}

impl Reduced {
    /// `input_again` is for what has to be read twice.
    pub fn new(
        engine: &Engine,
        operation: Operation,
        [input, input_again]: [Operand; 2],
        blocks: Blocks,
        finish: Finish,
    ) -> Result<Self> {
        let sums_exponentials = operation == Operation::LogAdd && !matches!(engine.level, SimdLevel::Scalar);
        let plain =
            Arithmetic { operation, wraps: matches!(input.dtype, Dtype::Integer { .. }), sums_exponentials: false };
        let arithmetic = Arithmetic { sums_exponentials, ..plain };
        let totals = Totals::new(engine.level, arithmetic, input, blocks);
        let exact = sums_exponentials.then(|| Totals::new(engine.level, plain, input_again, blocks));
        if blocks.outputs() > MOST_PARTIALS {
            return Ok(Self { totals, held: None, exact, finish });
        }
        let threads = engine.fold(&totals, Vec::new, |pieces, _, offset, partials| {
            pieces.push((offset, partials.to_vec()));
            Ok(())
        })?;
        let mut pieces: Vec<(u64, Vec<f64>)> = threads.into_iter().flatten().collect();
        pieces.sort_by_key(|&(offset, _)| offset);
        let mut held = vec![arithmetic.identity(); blocks.outputs() as usize];
        for (offset, partials) in pieces {
            let start = (offset % blocks.outputs()) as usize;
            arithmetic.on_partials().take(engine.level, &mut held[start..][..partials.len()], &partials);
        }
        Ok(Self { totals, held: Some(held), exact, finish })
    }

    /// Turns sums of exponentials into log-adds. Where that might not round as the oracle's total does, it takes that.
    fn take_logarithms(&self, exact: &Totals, outputs: Range<u64>, totals: &mut [f64]) -> Result<()> {
        /// Outside this, an exponential may have been cut off.
        const SOUND_SUMS: Range<f64> = 1e-250..1e250;
        let lanes = exact.lanes_of_an_output();
        // Each of the oracle's steps may be off by a few ulps of its total.
        let steps = exact.segment_rows / lanes + lanes + exact.segments();
        let tolerance = near::TOLERANCE / 8.0 + steps as f64 * 2.0 * f64::EPSILON;
        let mut doubts: Option<Range<u64>> = None;
        for (output, total) in outputs.clone().zip(&mut *totals) {
            let is_sound = SOUND_SUMS.contains(total);
            *total = total.ln();
            let [low, high] = [-tolerance, tolerance].map(|error| {
                let mut bytes = [0; size_of::<f64>()];
                let result = self.result(output, *total + error * (total.abs() + 1.0));
                self.finish.dtype.store_result(result, &mut bytes[..self.finish.dtype.bytes()]);
                bytes
            });
            if !is_sound || low != high {
                doubts = Some(doubts.map_or(output, |doubts| doubts.start)..output + 1);
            }
        }
        if let Some(doubts) = doubts {
            let width = exact.blocks.width;
            let blocks =
                outputs.start.max(doubts.start / width * width)..outputs.end.min(doubts.end.next_multiple_of(width));
            let again = exact.whole(blocks.clone())?;
            totals[(blocks.start - outputs.start) as usize..][..again.len()].copy_from_slice(&again);
        }
        Ok(())
    }

    fn result(&self, output: u64, total: f64) -> Scalar {
        let Finish { scale, updated, dtype } = self.finish;
        let old = updated.map(|pattern| pattern.value(dtype, output).to_f64());
        let result = if self.totals.arithmetic.operation == Operation::LogAdd {
            let scaled = total + scale.unwrap_or(0.0);
            old.map_or(scaled, |old| {
                Arithmetic { sums_exponentials: false, ..self.totals.arithmetic }.step(scaled, old)
            })
        } else {
            let scaled = total * scale.unwrap_or(1.0);
            old.map_or(scaled, |old| scaled + old)
        };
        if self.totals.arithmetic.wraps { Scalar::Int(result as i128) } else { Scalar::Real(result) }
    }
}

/// How far another program's results may be from ours. A sum may cancel, so it is judged by the size of its terms,
/// which takes another pass over the `input`.
pub fn accuracy(
    context: &Context,
    operation: Operation,
    input: impl Fn() -> Operand,
    blocks: Blocks,
    scale: Option<f64>,
) -> Result<Accuracy> {
    if matches!(operation, Operation::Min | Operation::Max) && scale.is_none() {
        return Ok(Accuracy::Nearest);
    }
    let mut terms: Option<Terms> = None;
    if operation == Operation::Add && context.compare.as_ref().is_some_and(|compare| compare.tolerance.is_none()) {
        let finish = Finish { scale: None, updated: None, dtype: Dtype::F64 };
        if let Some(squares) =
            Reduced::new(&context.engine, Operation::SquareAdd, [input(), input()], blocks, finish)?.held
        {
            terms = Some(Arc::new(move |output| squares[output as usize].sqrt() * scale.map_or(1.0, f64::abs)));
        }
    }
    Ok(Accuracy::Summed { length: blocks.depth, terms })
}

impl Source<u8> for Reduced {
    fn elems(&self) -> u64 {
        self.totals.blocks.outputs() * self.finish.dtype.bytes() as u64
    }

    fn jobs(&self) -> usize {
        self.totals.groups() as usize
    }

    fn is_worth_threads(&self) -> bool {
        self.totals.is_worth_threads()
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let (outputs, width) = (self.totals.outputs_of(job as u64), self.finish.dtype.bytes());
        let mut totals = match &self.held {
            Some(held) => held[outputs.start as usize..outputs.end as usize].to_vec(),
            None => self.totals.whole(outputs.clone())?,
        };
        if let Some(exact) = &self.exact {
            self.take_logarithms(exact, outputs.clone(), &mut totals)?;
        }
        let mut results = Buffer::new(totals.len() * width);
        for ((output, total), bytes) in outputs.clone().zip(totals).zip(results.chunks_exact_mut(width)) {
            self.finish.dtype.store_result(self.result(output, total), bytes);
        }
        each(outputs.start * width as u64, &results)
    }
}
