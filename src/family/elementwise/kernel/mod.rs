//! The reference kernel of every element-wise vertex: a formula mapped over its operands, a chunk at a time.
//!
//! The oracle takes one element at a time. The fast path widens a block of each operand to floats or 64-bit integers,
//! runs the formula over the block in SIMD, and narrows the results. A function of a half is looked up instead.

mod draw;
pub mod formula;
mod integers;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::{cast_slice, cast_slice_mut};
pub use draw::Draw;
use formula::{BLOCK, Lanes, MOST_OPERANDS, through_f64};
pub use formula::{Formula, IntegerFormula, RealFormula, flag, function};
pub(super) use formula::{integer, one_step, several_steps};
use half::f16;

use crate::error::Result;
use crate::kernel::operand::Operand;
use crate::kernel::simd::dispatch;
use crate::kernel::{Buffer, SimdLevel, floats};
use crate::number::{Dtype, Float8, Scalar, rounded_to_odd};
use crate::source::{Source, Visitor};

const JOB_ELEMS: u64 = 1 << 20;
const CHUNK_ELEMS: usize = 1 << 15;
const HALF_PATTERNS: usize = 1 << 16;

/// As a [`Source`] it gives the results' bytes.
pub struct Map {
    level: SimdLevel,
    formula: Formula,
    operands: Vec<Operand>,
    result: Dtype,
    elems: u64,
    method: Method,
    undefined: OnceLock<&'static str>,
    /// The largest finite value of a result type that saturates there.
    saturation: Option<f32>,
    has_saturated: AtomicBool,
}

enum Method {
    Oracle,
    Blocks,
    /// The result for each pattern of the first operand, and which of them saturate if any does.
    Results(Box<[u16; HALF_PATTERNS]>, Option<Vec<bool>>),
    /// A gradient's slope for each.
    Slopes(Box<[f64; HALF_PATTERNS]>),
}

impl Map {
    pub fn new(level: SimdLevel, formula: Formula, operands: Vec<Operand>, result: Dtype, elems: u64) -> Self {
        let saturation = match result {
            Dtype::F16 => Some(f16::MAX.to_f32()),
            Dtype::F8(format) => Some(format.value(!Float8::SIGN)),
            _ => None,
        };
        let mut map = Self {
            level,
            formula,
            operands,
            result,
            elems,
            method: Method::Oracle,
            undefined: OnceLock::new(),
            saturation,
            has_saturated: AtomicBool::new(false),
        };
        let is_worth_a_table =
            map.operands[0].dtype == Dtype::F16 && result == Dtype::F16 && elems > HALF_PATTERNS as u64;
        let patterns = || (0..=u16::MAX).map(|bits| Dtype::F16.load(&bits.to_le_bytes()));
        let constants: Option<Vec<Scalar>> = map.operands[1..].iter().map(|operand| operand.constant).collect();
        map.method = match (formula, constants) {
            _ if matches!(level, SimdLevel::Scalar) => Method::Oracle,
            (Formula::Integer(_), _) if !map.operands.iter().all(|operand| integers::holds(operand.dtype)) => {
                Method::Oracle
            }
            (Formula::Gradient(slope), _) if is_worth_a_table => {
                let mut slopes = bytemuck::zeroed_box::<[f64; HALF_PATTERNS]>();
                slopes.iter_mut().zip(patterns()).for_each(|(entry, half)| *entry = slope(half.to_f64()));
                Method::Slopes(slopes)
            }
            (Formula::Real(RealFormula { block: None, .. }), Some(constants)) if is_worth_a_table => {
                let mut results = bytemuck::zeroed_box::<[u16; HALF_PATTERNS]>();
                let mut saturating = Vec::with_capacity(HALF_PATTERNS);
                for (entry, half) in results.iter_mut().zip(patterns()) {
                    map.compute_one([half].into_iter().chain(constants.iter().copied()), bytemuck::bytes_of_mut(entry));
                    saturating.push(std::mem::take(map.has_saturated.get_mut()));
                }
                Method::Results(results, saturating.contains(&true).then_some(saturating))
            }
            _ => Method::Blocks,
        };
        map
    }

    /// What was given for a result that PopLibs leaves undefined, if any so far was.
    pub fn undefined(&self) -> Option<&'static str> {
        self.undefined.get().copied()
    }

    pub fn has_saturated(&self) -> bool {
        self.has_saturated.load(Ordering::Relaxed)
    }

    /// A value that only rounds down to the largest one has not saturated, so it must be past the middle of the next step.
    #[inline(always)]
    fn check_saturation(&self, results: &[f32]) {
        let Some(largest) = self.saturation.filter(|_| !self.has_saturated()) else { return };
        let fraction_bits =
            if let Dtype::F8(format) = self.result { format.fraction_bits } else { f16::MANTISSA_DIGITS - 1 };
        let limit = largest + libm::scalbnf(1.0, libm::ilogbf(largest) - fraction_bits as i32 - 1);
        let any_past = || results.iter().fold(false, |any, value| any | ((value.abs() >= limit) & value.is_finite()));
        if dispatch!(self.level, _simd => any_past(), scalar => any_past()) {
            self.has_saturated.store(true, Ordering::Relaxed);
        }
    }

    fn bits(&self) -> u32 {
        8 * self.operands[0].dtype.bytes() as u32
    }

    /// The oracle.
    fn compute_one(&self, operands: impl Iterator<Item = Scalar>, result: &mut [u8]) {
        let mut values = [Scalar::Int(0); MOST_OPERANDS];
        values.iter_mut().zip(operands).for_each(|(value, operand)| *value = operand);
        let value = match self.formula {
            Formula::Real(real) => Scalar::Real((real.definition)(values.map(Scalar::to_f64))),
            Formula::Gradient(slope) => Scalar::Real(values[1].to_f64() * slope(values[0].to_f64())),
            Formula::Integer(integer) => {
                self.check_integers(&integer, [values.map(Scalar::to_i128)].into_iter());
                Scalar::Int((integer.definition)(values.map(Scalar::to_i128), self.bits()))
            }
        };
        if let Scalar::Real(real) = value {
            self.check_reals([real].into_iter());
        }
        self.check_saturation(&[rounded_to_odd(value.to_f64())]);
        self.result.store_result(value, result);
    }

    fn check_integers(&self, formula: &IntegerFormula, mut operands: impl Iterator<Item = [i128; MOST_OPERANDS]>) {
        if let Some((is_undefined, given)) = formula.undefined.filter(|_| self.undefined().is_none())
            && operands.any(|operands| is_undefined(operands, self.bits()))
        {
            let _ = self.undefined.set(given);
        }
    }

    /// Real results that become integers must lie in their range, except that half and float clamp to a char's.
    #[inline(always)]
    fn check_reals(&self, results: impl Iterator<Item = f64>) {
        let Some((least, greatest)) = self.result.integer_range().filter(|_| self.result != Dtype::Bool) else {
            return;
        };
        let clamps = self.result.bytes() == 1 && self.operands[0].dtype.bytes() > 1;
        let (below, above) = (least as f64 - 1.0, greatest as f64 + 1.0);
        if results.fold(false, |any, value| any | value.is_nan() | (!clamps & ((value <= below) | (value >= above)))) {
            let _ = self.undefined.set("a value outside the integer type saturates, and NaN is 0");
        }
    }

    /// `inputs` has a chunk of each operand, and `results` is as long.
    fn compute(&self, inputs: &[Buffer], results: &mut [u8]) {
        match (&self.method, self.formula) {
            (Method::Oracle, _) => {
                for (index, result) in results.chunks_exact_mut(self.result.bytes()).enumerate() {
                    let load = |(operand, bytes): (&Operand, &Buffer)| {
                        operand.dtype.load(&bytes[index * operand.dtype.bytes()..][..operand.dtype.bytes()])
                    };
                    self.compute_one(self.operands.iter().zip(inputs).map(load), result);
                }
            }
            (Method::Results(table, saturating), _) => {
                for (result, &bits) in
                    cast_slice_mut::<u8, u16>(results).iter_mut().zip(cast_slice::<u8, u16>(&inputs[0]))
                {
                    *result = table[usize::from(bits)];
                }
                if let Some(saturating) = saturating {
                    self.check_table_for_saturation(saturating, cast_slice(&inputs[0]), cast_slice(results));
                }
            }
            (_, Formula::Integer(integer)) => self.integer_blocks(&integer, inputs, results),
            _ => self.real_blocks(inputs, results),
        }
    }

    /// Only a result at the largest half can have saturated, and a scan for one is far quicker than a second lookup.
    fn check_table_for_saturation(&self, saturating: &[bool], patterns: &[u16], results: &[u16]) {
        let any_largest = || results.iter().fold(false, |any, &bits| any | (bits << 1 == f16::MAX.to_bits() << 1));
        if !self.has_saturated()
            && dispatch!(self.level, _simd => any_largest(), scalar => any_largest())
            && patterns[..results.len()].iter().any(|&bits| saturating[usize::from(bits)])
        {
            self.has_saturated.store(true, Ordering::Relaxed);
        }
    }

    /// The bytes of one block of each operand that varies, with the operand's place and type.
    fn varying<'a>(
        &'a self,
        inputs: &'a [Buffer],
        start: usize,
        count: usize,
    ) -> impl Iterator<Item = (usize, Dtype, &'a [u8])> {
        let operands =
            self.operands.iter().zip(inputs).enumerate().filter(|(_, (operand, _))| operand.constant.is_none());
        operands.map(move |(place, (Operand { dtype, .. }, bytes))| {
            (place, *dtype, &bytes[start * dtype.bytes()..][..count * dtype.bytes()])
        })
    }

    /// Lanes that hold the constant operands.
    fn lanes<T: Copy>(&self, convert: impl Fn(Scalar) -> T) -> Lanes<T> {
        std::array::from_fn(|place| {
            [convert(self.operands.get(place).and_then(|operand| operand.constant).unwrap_or(Scalar::Int(0))); BLOCK]
        })
    }

    fn real_blocks(&self, inputs: &[Buffer], results: &mut [u8]) {
        let (mut lanes, mut block) = (self.lanes(|value| value.to_f64() as f32), [0.0; BLOCK]);
        let (level, rounded_again) = (self.level, self.result != Dtype::F32);
        for (start, results) in (0..).step_by(BLOCK).zip(results.chunks_mut(BLOCK * self.result.bytes())) {
            let count = results.len() / self.result.bytes();
            for (place, dtype, bytes) in self.varying(inputs, start, count) {
                floats::widen(level, dtype, bytes, &mut lanes[place][..count]);
            }
            match (&self.method, self.formula) {
                (Method::Slopes(slopes), _) => {
                    for ((result, &bits), &gradient) in
                        block.iter_mut().zip(&cast_slice::<u8, u16>(&inputs[0])[start..]).zip(&lanes[1])
                    {
                        *result = rounded_to_odd(f64::from(gradient) * slopes[usize::from(bits)]);
                    }
                }
                (_, Formula::Real(RealFormula { block: Some(run), .. })) => {
                    run(level, &lanes, &mut block, rounded_again)
                }
                (_, Formula::Real(real)) => through_f64(&lanes, &mut block, rounded_again, real.definition),
                (_, Formula::Gradient(slope)) => {
                    through_f64(&lanes, &mut block, rounded_again, |[x, y, ..]| y * slope(x))
                }
                (_, Formula::Integer(_)) => unreachable!("integers have blocks of their own"),
            }
            self.check_reals(block[..count].iter().map(|&value| value.into()));
            self.check_saturation(&block[..count]);
            floats::narrow(level, &block[..count], self.result, results);
        }
    }

    fn integer_blocks(&self, formula: &IntegerFormula, inputs: &[Buffer], results: &mut [u8]) {
        let (mut lanes, mut block) = (self.lanes(|value| value.to_i128() as i64), [0; BLOCK]);
        for (start, results) in (0..).step_by(BLOCK).zip(results.chunks_mut(BLOCK * self.result.bytes())) {
            let count = results.len() / self.result.bytes();
            for (place, dtype, bytes) in self.varying(inputs, start, count) {
                dispatch!(self.level, _simd => integers::widen(dtype, bytes, &mut lanes[place]), scalar => unreachable!("the oracle has no blocks"));
            }
            self.check_integers(formula, (0..count).map(|lane| lanes.each_ref().map(|operand| operand[lane].into())));
            (formula.block)(self.level, &lanes, &mut block, self.bits());
            if self.result.is_integer() {
                dispatch!(self.level, _simd => integers::narrow(&block, self.result, results), scalar => unreachable!("the oracle has no blocks"));
            } else {
                // A float holds every integer that a narrower type does not saturate at.
                let floats = block.map(|value| value as f32);
                self.check_saturation(&floats[..count]);
                floats::narrow(self.level, &floats[..count], self.result, results);
            }
        }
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
        let end = self.elems.min(start + JOB_ELEMS);
        let new_buffer = |dtype: Dtype| Buffer::new(CHUNK_ELEMS.min((end - start) as usize) * dtype.bytes());
        let (mut inputs, mut results): (Vec<Buffer>, _) =
            (self.operands.iter().map(|operand| new_buffer(operand.dtype)).collect(), new_buffer(self.result));
        for offset in (start..end).step_by(CHUNK_ELEMS) {
            let count = CHUNK_ELEMS.min((end - offset) as usize);
            for (operand, bytes) in self
                .operands
                .iter()
                .zip(&mut inputs)
                .filter(|(operand, _)| offset == start || operand.constant.is_none())
            {
                operand.fill(offset, &mut bytes[..count * operand.dtype.bytes()])?;
            }
            let results = &mut results[..count * self.result.bytes()];
            self.compute(&inputs, results);
            each(offset * self.result.bytes() as u64, results)?;
        }
        Ok(())
    }
}
