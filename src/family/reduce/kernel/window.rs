//! The stretch of a reduction's input that has been read, so that many small blocks cost one read.

use std::ops::Range;

use bytemuck::cast_slice;

use super::arithmetic::Arithmetic;
use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::{Buffer, SimdLevel, floats};
use crate::number::Dtype;

const WINDOW_ELEMS: u64 = 1 << 15;

pub struct Window<'a> {
    level: SimdLevel,
    input: &'a Operand,
    arithmetic: Arithmetic,
    held: Range<u64>,
    bytes: Buffer,
    /// The values of a type narrower than a float.
    widened: Vec<f32>,
}

impl<'a> Window<'a> {
    pub fn new(level: SimdLevel, input: &'a Operand, arithmetic: Arithmetic) -> Self {
        let (bytes, widened) =
            (Buffer::new(WINDOW_ELEMS as usize * input.dtype.bytes()), vec![0.0; WINDOW_ELEMS as usize]);
        Self { level, input, arithmetic, held: 0..0, bytes, widened }
    }

    /// Deals the values of `span` out to the totals in turn. Nothing from `last_needed` on is read.
    pub fn take(&mut self, totals: &mut [f64], mut span: Range<u64>, last_needed: u64) -> Result<()> {
        let (dtype, run) = (self.input.dtype, totals.len() as u64);
        // Several whole spans, or else whole runs, so that a value's total does not depend on where the window falls.
        let length = span.end - span.start;
        let (unit, limit) = if length <= WINDOW_ELEMS { (length, last_needed) } else { (run, span.end) };
        while !span.is_empty() {
            if !self.held.contains(&span.start) {
                self.read(span.start..limit.min(span.start + WINDOW_ELEMS / unit * unit))?;
            }
            let end = span.end.min(self.held.end);
            let within = (span.start - self.held.start) as usize..(end - self.held.start) as usize;
            match dtype {
                Dtype::F32 => self.arithmetic.take(self.level, totals, &cast_slice::<u8, f32>(&self.bytes)[within]),
                Dtype::Integer { signed: true, .. } => {
                    self.arithmetic.take(self.level, totals, &cast_slice::<u8, i32>(&self.bytes)[within])
                }
                Dtype::Integer { .. } => {
                    self.arithmetic.take(self.level, totals, &cast_slice::<u8, u32>(&self.bytes)[within])
                }
                _ => self.arithmetic.take(self.level, totals, &self.widened[within]),
            }
            span.start = end;
        }
        Ok(())
    }

    fn read(&mut self, span: Range<u64>) -> Result<()> {
        let (dtype, count) = (self.input.dtype, (span.end - span.start) as usize);
        let bytes = &mut self.bytes[..count * dtype.bytes()];
        self.input.fill(span.start, bytes)?;
        if dtype.bytes() < size_of::<f32>() {
            floats::widen(self.level, dtype, bytes, &mut self.widened[..count]);
        }
        self.held = span;
        Ok(())
    }
}
