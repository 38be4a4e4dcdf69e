//! The reference kernel of every element-wise vertex: a formula mapped over its operands, a chunk at a time.
//!
//! The oracle takes one element at a time. The fast path widens a block of each operand to floats or to integer lanes,
//! runs the formula over the block in SIMD, and narrows the results. A costly function of a half is looked up instead.

mod draw;
pub mod formula;
pub mod integers;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::{cast_slice, cast_slice_mut, from_bytes, from_bytes_mut};
pub use draw::Draw;
use formula::{BLOCK, MOST_OPERANDS, RealBlock};
pub use formula::{Formula, IntegerFormula, RealFormula, flag};
pub(in crate::family) use formula::{function, integer, on_a_block, one_step, several_steps};
use half::f16;
use integers::IntegerBlock;

use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::simd::dispatch;
use crate::kernel::{Buffer, SimdLevel, floats};
use crate::number::{Dtype, Float8, Scalar, rounded_to_odd};
use crate::source::{Source, Visitor};

const JOB_ELEMS: u64 = 1 << 20;
const CHUNK_ELEMS: usize = 1 << 15;
const HALF_PATTERNS: usize = 1 << 16;
/// Below this, making a table takes longer than it saves.
const LEAST_ELEMS_FOR_A_TABLE: u64 = 4 * HALF_PATTERNS as u64;

/// As a [`Source`] it gives the results' bytes.
pub struct Map {
    level: SimdLevel,
    formula: Formula,
    operands: Vec<Operand>,
    result: Dtype,
    elems: u64,
    /// The type that the formula works in.
    lane: Dtype,
    /// The result for each pattern of the first operand.
    table: Option<Box<[u16; HALF_PATTERNS]>>,
    undefined: OnceLock<&'static str>,
    /// The least magnitude that saturates, for a result type that does so.
    saturation: Option<f32>,
    has_saturated: AtomicBool,
}

/// The memory of one job.
struct Scratch {
    /// A chunk of each operand that varies, and of the results. Each has room for whole blocks.
    inputs: Vec<Buffer>,
    results: Buffer,
    /// A block of each operand as lanes, where it is constant or of another type, and one of the results.
    lanes: [Buffer; MOST_OPERANDS],
    result_lanes: Buffer,
}

/// A value that only rounds down to the largest one has not saturated, so it must be past the middle of the next step.
fn saturation_of(dtype: Dtype) -> Option<f32> {
    let largest = match dtype {
        Dtype::F16 => f16::MAX.to_f32(),
        Dtype::F8(format) => format.value(!Float8::SIGN),
        _ => return None,
    };
    Some(largest + dtype.ulp_at(largest.into()) as f32 / 2.0)
}

impl Map {
    pub fn new(level: SimdLevel, formula: Formula, operands: Vec<Operand>, result: Dtype, elems: u64) -> Self {
        let lane = match formula {
            Formula::Real(_) => Dtype::F32,
            Formula::Integer(_) => integers::lane_type(operands.iter().map(|operand| operand.dtype)),
        };
        let is_worth_a_table = matches!(formula, Formula::Real(RealFormula { is_costly: true, .. }))
            && !matches!(level, SimdLevel::Scalar)
            && [operands[0].dtype, result] == [Dtype::F16; 2]
            && operands[0].constant.is_none()
            && operands[1..].iter().all(|operand| operand.constant.is_some())
            && elems >= LEAST_ELEMS_FOR_A_TABLE;
        let mut map = Self {
            level,
            formula,
            operands,
            result,
            elems,
            lane,
            table: None,
            undefined: OnceLock::new(),
            saturation: saturation_of(result),
            has_saturated: AtomicBool::new(false),
        };
        if is_worth_a_table {
            let mut scratch = map.scratch(HALF_PATTERNS);
            cast_slice_mut(&mut scratch.inputs[0]).iter_mut().zip(0..=u16::MAX).for_each(|(half, bits)| *half = bits);
            map.by_blocks(&mut scratch, HALF_PATTERNS);
            map.table = Box::<[u16]>::from(cast_slice(&scratch.results)).try_into().ok();
            *map.has_saturated.get_mut() = false;
        }
        map
    }

    /// The results, for a kernel that cuts its own jobs.
    pub fn into_operand(self) -> Operand {
        Operand::new(self.result, move |start, bytes| {
            let width = self.result.bytes();
            self.each_chunk(start, start + (bytes.len() / width) as u64, &mut |offset, results| {
                bytes[offset as usize - start as usize * width..][..results.len()].copy_from_slice(results);
                Ok(())
            })
        })
    }

    /// What was given for a result that PopLibs leaves undefined, if any so far was.
    pub fn undefined(&self) -> Option<&'static str> {
        self.undefined.get().copied()
    }

    pub fn has_saturated(&self) -> bool {
        self.has_saturated.load(Ordering::Relaxed)
    }

    fn check_saturation(&self, results: &[f32]) {
        let Some(limit) = self.saturation.filter(|_| !self.has_saturated()) else { return };
        if floats::any(self.level, results, |value| (value.abs() >= limit) & value.is_finite()) {
            self.has_saturated.store(true, Ordering::Relaxed);
        }
    }

    /// Real results that become integers must lie in their range, except that half and float clamp to a char's.
    fn check_range<T: Copy + Into<f64>>(&self, results: &[T]) {
        let Some((least, greatest)) = self.result.integer_range().filter(|_| self.result != Dtype::Bool) else {
            return;
        };
        let clamps = self.result.bytes() == 1 && self.operands[0].dtype.bytes() > 1;
        let (below, above) = (least as f64 - 1.0, greatest as f64 + 1.0);
        let is_outside = |value: f64| value.is_nan() | (!clamps & ((value <= below) | (value >= above)));
        if self.undefined().is_none() && floats::any(self.level, results, |value| is_outside(value.into())) {
            let _ = self.undefined.set("a value outside the integer type saturates, and NaN is 0");
        }
    }

    fn bits(&self) -> u32 {
        8 * self.operands[0].dtype.bytes() as u32
    }

    /// The oracle.
    fn one_by_one(&self, Scratch { inputs, results, .. }: &mut Scratch, count: usize) {
        for (index, result) in results.chunks_exact_mut(self.result.bytes()).take(count).enumerate() {
            let mut values = [Scalar::Int(0); MOST_OPERANDS];
            for ((value, Operand { dtype, constant, .. }), bytes) in values.iter_mut().zip(&self.operands).zip(&*inputs)
            {
                *value = constant.unwrap_or_else(|| dtype.load(&bytes[index * dtype.bytes()..][..dtype.bytes()]));
            }
            let value = match self.formula {
                Formula::Real(real) => {
                    let value = (real.definition)(values.map(Scalar::to_f64));
                    self.check_range(&[value]);
                    Scalar::Real(value)
                }
                Formula::Integer(integer) => {
                    if (integer.is_undefined)(values.map(Scalar::to_i128), self.bits()) {
                        let _ = self.undefined.set(integer.undefined_result);
                    }
                    Scalar::Int((integer.definition)(values.map(Scalar::to_i128), self.bits()))
                }
            };
            self.check_saturation(&[rounded_to_odd(value.to_f64())]);
            self.result.store_result(value, result);
        }
    }

    fn by_table(&self, table: &[u16; HALF_PATTERNS], scratch: &mut Scratch, count: usize) {
        let results = &mut cast_slice_mut::<u8, u16>(&mut scratch.results)[..count];
        floats::each(cast_slice(&scratch.inputs[0]), results, |bits: u16| table[usize::from(bits)]);
        // Only a result at the largest half can have saturated, and working it out shows whether it did.
        if !self.has_saturated() && floats::any(self.level, results, |bits| bits << 1 == f16::MAX.to_bits() << 1) {
            self.by_blocks(scratch, count);
        }
    }

    fn by_blocks(&self, Scratch { inputs, results, lanes, result_lanes }: &mut Scratch, count: usize) {
        // The rest of the last block repeats its first element, so that it raises no flag of its own.
        for (operand, bytes) in self.operands.iter().zip(&mut *inputs).filter(|(operand, _)| operand.constant.is_none())
        {
            let width = operand.dtype.bytes();
            for index in count..count.next_multiple_of(BLOCK) {
                bytes.copy_within(..width, index * width);
            }
        }
        for (block, results) in
            results.chunks_exact_mut(BLOCK * self.result.bytes()).take(count.div_ceil(BLOCK)).enumerate()
        {
            let mut operands: [&[u8]; MOST_OPERANDS] = Default::default();
            for (place, (operand, lanes)) in operands.iter_mut().zip(&mut *lanes).enumerate() {
                *operand = match self.operands.get(place) {
                    Some(&Operand { dtype, constant: None, .. }) => self.as_lanes(
                        dtype,
                        &inputs[place][block * BLOCK * dtype.bytes()..][..BLOCK * dtype.bytes()],
                        lanes,
                    ),
                    _ => lanes,
                };
            }
            if self.result == self.lane {
                self.compute_block(operands, results);
            } else {
                self.compute_block(operands, result_lanes);
                self.store_lanes(result_lanes, results);
            }
        }
    }

    fn as_lanes<'a>(&self, dtype: Dtype, bytes: &'a [u8], lanes: &'a mut [u8]) -> &'a [u8] {
        if dtype == self.lane {
            return bytes;
        } else if self.lane == Dtype::F32 {
            floats::widen(self.level, dtype, bytes, cast_slice_mut(lanes));
        } else {
            dispatch!(self.level, _simd => integers::widen(dtype, bytes, self.lane, lanes));
        }
        lanes
    }

    fn compute_block(&self, operands: [&[u8]; MOST_OPERANDS], results: &mut [u8]) {
        match self.formula {
            Formula::Real(real) => {
                let is_rounded_again = self.result != Dtype::F32;
                let operands = operands.map(from_bytes);
                (real.block)(self.level, RealBlock { operands, results: from_bytes_mut(results), is_rounded_again });
            }
            Formula::Integer(integer) => {
                if (integer.block)(self.level, IntegerBlock { lane: self.lane, operands, results, bits: self.bits() }) {
                    let _ = self.undefined.set(integer.undefined_result);
                }
            }
        }
    }

    fn store_lanes(&self, lanes: &[u8], results: &mut [u8]) {
        let narrow = |dtype, bytes: &mut [u8]| {
            dispatch!(self.level, _simd => integers::narrow(self.lane, lanes, dtype, bytes));
        };
        if self.lane == Dtype::F32 {
            self.store_floats(cast_slice(lanes), results);
        } else if self.saturation.is_some() {
            // A float holds every integer that a narrower type does not saturate at.
            let mut floats = [0f32; BLOCK];
            narrow(Dtype::F32, cast_slice_mut(&mut floats));
            self.store_floats(&floats, results);
        } else {
            narrow(self.result, results);
        }
    }

    fn store_floats(&self, floats: &[f32], results: &mut [u8]) {
        if floats::narrow(self.level, floats, self.result, results) {
            self.check_range(floats);
            self.check_saturation(floats);
        }
    }

    fn scratch(&self, elems: usize) -> Scratch {
        let chunk_of = |dtype: Dtype| Buffer::new(elems.next_multiple_of(BLOCK) * dtype.bytes());
        let lanes = std::array::from_fn(|place| {
            let mut lanes = Buffer::new(BLOCK * self.lane.bytes());
            if let Some(constant) = self.operands.get(place).and_then(|operand| operand.constant) {
                lanes.chunks_exact_mut(self.lane.bytes()).for_each(|lane| self.lane.store_result(constant, lane));
            }
            lanes
        });
        let input =
            |operand: &Operand| if operand.constant.is_some() { Buffer::new(0) } else { chunk_of(operand.dtype) };
        Scratch {
            inputs: self.operands.iter().map(input).collect(),
            results: chunk_of(self.result),
            lanes,
            result_lanes: Buffer::new(BLOCK * self.lane.bytes()),
        }
    }

    fn each_chunk(&self, start: u64, end: u64, each: &mut Visitor<'_, u8>) -> Result<()> {
        let mut scratch = self.scratch(CHUNK_ELEMS.min((end - start) as usize));
        let varies = |operand: &Operand| operand.constant.is_none();
        for offset in (start..end).step_by(CHUNK_ELEMS) {
            let count = CHUNK_ELEMS.min((end - offset) as usize);
            for (operand, bytes) in self.operands.iter().zip(&mut scratch.inputs).filter(|(operand, _)| varies(operand))
            {
                operand.fill(offset, &mut bytes[..count * operand.dtype.bytes()])?;
            }
            match (&self.table, self.level) {
                _ if offset > start && !self.operands.iter().any(varies) => {}
                (Some(table), _) => self.by_table(table, &mut scratch, count),
                (None, SimdLevel::Scalar) => self.one_by_one(&mut scratch, count),
                (None, _) => self.by_blocks(&mut scratch, count),
            }
            each(offset * self.result.bytes() as u64, &scratch.results[..count * self.result.bytes()])?;
        }
        Ok(())
    }
}

impl Source<u8> for Map {
    fn elems(&self) -> u64 {
        self.elems * self.result.bytes() as u64
    }

    fn jobs(&self) -> usize {
        self.elems.div_ceil(JOB_ELEMS) as usize
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let start = job as u64 * JOB_ELEMS;
        self.each_chunk(start, self.elems.min(start + JOB_ELEMS), each)
    }
}
