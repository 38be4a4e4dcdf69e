//! The reference kernel of a reduction.
//!
//! An output's values are cut into segments for the threads, and dealt out to lanes for SIMD. Both depend on the shape
//! alone, so every path adds in the same order.

mod arithmetic;
mod window;

use std::ops::Range;
use std::sync::Arc;

use arithmetic::Arithmetic;
use window::Window;

use super::operation::Operation;
use super::whole::Blocks;
use crate::error::Result;
use crate::kernel::accuracy::{Accuracy, Terms};
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::kernel::{Buffer, Engine, SimdLevel};
use crate::number::{Dtype, Scalar};
use crate::ops::Context;
use crate::source::{Source, Visitor};

const JOB_ELEMS: u64 = 1 << 20;
/// Wider rows are taken a strip at a time, so that the totals stay in the cache.
const STRIP_COLS: u64 = 4096;
const MOST_JOB_OUTPUTS: u64 = 1 << 15;
/// The most totals of segments that are held at once.
const MOST_PARTIALS: u64 = 1 << 19;
/// Narrow rows are taken several at a time, to fill this many lanes.
const LANES: u64 = 64;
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
                    let end = start + strip.len() as u64;
                    window.take(strip, start..end, end)?;
                }
            }
            return Ok(totals);
        }
        let span = |block: u64| (block * depth + rows.start) * width..(block * depth + rows.end) * width;
        let last_needed = span(outputs.end / width - 1).end;
        let mut lanes = vec![0.0; ((LANES / width).min(depth / LEAST_ROWS_PER_LANE).max(1) * width) as usize];
        for (block, totals) in (outputs.start / width..).zip(totals.chunks_exact_mut(width as usize)) {
            lanes.fill(arithmetic.identity());
            window.take(&mut lanes, span(block), last_needed)?;
            arithmetic.on_partials().take(self.level, totals, &lanes);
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
        let rows = segment * self.segment_rows..self.blocks.depth.min((segment + 1) * self.segment_rows);
        each(segment * self.blocks.outputs() + outputs.start, &self.of(outputs, rows)?)
    }
}

/// As a [`Source`] it gives the results' bytes.
pub struct Reduced {
    totals: Totals,
    /// Every output's total, where they are few enough to be made beforehand.
    held: Option<Vec<f64>>,
    finish: Finish,
}

impl Reduced {
    pub fn new(engine: &Engine, operation: Operation, input: Operand, blocks: Blocks, finish: Finish) -> Result<Self> {
        let arithmetic = Arithmetic { operation, wraps: matches!(input.dtype, Dtype::Integer { .. }) };
        let totals = Totals::new(engine.level, arithmetic, input, blocks);
        if blocks.outputs() > MOST_PARTIALS {
            return Ok(Self { totals, held: None, finish });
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
        Ok(Self { totals, held: Some(held), finish })
    }

    fn result(&self, output: u64, total: f64) -> Scalar {
        let Finish { scale, updated, dtype } = self.finish;
        let old = updated.map(|pattern| pattern.value(dtype, output).to_f64());
        let result = if self.totals.arithmetic.operation == Operation::LogAdd {
            let scaled = total + scale.unwrap_or(0.0);
            old.map_or(scaled, |old| self.totals.arithmetic.step(scaled, old))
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
    input: impl FnOnce() -> Operand,
    blocks: Blocks,
    scale: Option<f64>,
) -> Result<Accuracy> {
    if matches!(operation, Operation::Min | Operation::Max) && scale.is_none() {
        return Ok(Accuracy::Nearest);
    }
    let mut terms: Option<Terms> = None;
    if operation == Operation::Add && context.compare.as_ref().is_some_and(|compare| compare.tolerance.is_none()) {
        let finish = Finish { scale: None, updated: None, dtype: Dtype::F64 };
        if let Some(squares) = Reduced::new(&context.engine, Operation::SquareAdd, input(), blocks, finish)?.held {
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

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let (outputs, width) = (self.totals.outputs_of(job as u64), self.finish.dtype.bytes());
        let totals = match &self.held {
            Some(held) => held[outputs.start as usize..outputs.end as usize].to_vec(),
            None => self.totals.of(outputs.clone(), 0..self.totals.blocks.depth)?,
        };
        let mut results = Buffer::new(totals.len() * width);
        for ((output, total), bytes) in outputs.clone().zip(totals).zip(results.chunks_exact_mut(width)) {
            self.finish.dtype.store_result(self.result(output, total), bytes);
        }
        each(outputs.start * width as u64, &results)
    }
}
