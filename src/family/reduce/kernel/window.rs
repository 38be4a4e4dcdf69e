//! Reads a reduction's input a stretch at a time, so that many small blocks cost one read.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::arithmetic::Arithmetic;
use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::{Buffer, SimdLevel, floats};
use crate::number::Number;

pub const WINDOW_ELEMS: u64 = 1 << 15;

pub struct Window<'a> {
    level: SimdLevel,
    input: &'a Operand,
    arithmetic: Arithmetic,
    bytes: Buffer,
    /// The values of a type narrower than a float.
    widened: Vec<f32>,
}

impl<'a> Window<'a> {
    pub fn new(level: SimdLevel, input: &'a Operand, arithmetic: Arithmetic) -> Self {
        let (bytes, widened) =
            (Buffer::new(WINDOW_ELEMS as usize * input.dtype.bytes()), vec![0.0; WINDOW_ELEMS as usize]);
        Self { level, input, arithmetic, bytes, widened }
    }

    /// Deals the values of `span` out to the totals in turn.
    pub fn take(&mut self, totals: &mut [f64], span: Range<u64>) -> Result<()> {
        // Whole runs, so that a value's total does not depend on where the window falls.
        let step = WINDOW_ELEMS as usize / totals.len().max(1) * totals.len().max(1);
        for start in span.clone().step_by(step) {
            let count = step.min((span.end - start) as usize);
            self.take_blocks(totals, 1, start, count)?;
        }
        Ok(())
    }

    /// As [`Self::take`], for blocks that lie end to end and fit the window together. Each has its share of the totals.
    pub fn take_blocks(&mut self, totals: &mut [f64], blocks: usize, start: u64, block_elems: usize) -> Result<()> {
        let Self { level, arithmetic, .. } = *self;
        let dtype = self.input.dtype;
        let lanes = totals.len() / blocks;
        let mut bytes = &mut self.bytes[..blocks * block_elems * dtype.bytes()];
        self.input.fill(start, bytes)?;
        if dtype.bytes() < size_of::<f32>() {
            let widened = &mut self.widened[..blocks * block_elems];
            floats::widen(level, dtype, bytes, widened);
            bytes = cast_slice_mut(widened);
        }
        match dtype {
            i32::DTYPE => arithmetic.take_blocks::<i32>(level, totals, lanes, cast_slice(bytes), block_elems),
            u32::DTYPE => arithmetic.take_blocks::<u32>(level, totals, lanes, cast_slice(bytes), block_elems),
            _ => arithmetic.take_blocks::<f32>(level, totals, lanes, cast_slice(bytes), block_elems),
        }
        Ok(())
    }
}
