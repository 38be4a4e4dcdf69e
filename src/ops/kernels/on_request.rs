//! For the layers whose kernel runs only when a file or `--run` asks for it, so that a cost stays instant.

use std::sync::Arc;

use super::delivery::Results;
use super::first_tensor::FIRST_WAS_GENERATED;
use super::operand_file::OperandFile;
use super::samples;
use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::kernel::ResultRounder;
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::params::data::{self, SEED};
use crate::ops::params::further::SECOND;
use crate::ops::{Arguments, Context, Group, Running};
use crate::param::Value;
use crate::report::Record;
use crate::source::Source;

pub static SEEDED: Group = Group { heading: data::HEADING, params: &[&SEED] };

/// A record has the seed only if it was given, as no cost depends on it.
pub fn seed(arguments: &mut Arguments<'_>) -> u64 {
    arguments.request.get(&SEED).and_then(|_| arguments.optional(&SEED)).and_then(Value::as_count).unwrap_or(0)
}

/// The files of one run.
#[derive(Default)]
pub struct Files(Vec<OperandFile>);

impl Files {
    pub fn operand(&mut self, file: Option<&Arc<Tensor>>, dtype: Dtype) -> Option<Operand> {
        self.0.extend(file.map(|file| OperandFile::new(file, dtype)));
        file.and(self.0.last()).map(OperandFile::operand)
    }

    /// As [`Self::operand`], for one side of a product. A quarter keeps its file's own format, as all cost the same.
    pub fn factor(&mut self, file: Option<&Arc<Tensor>>, dtype: Dtype) -> Option<Operand> {
        let own = file.map(|file| file.dtype()).filter(|own| matches!((own, dtype), (Dtype::F8(_), Dtype::F8(_))));
        self.operand(file, own.unwrap_or(dtype))
    }

    /// Whether to run the kernel. Notes on how the files were read are added either way.
    pub fn asks_for_a_run(&self, context: &Context, record: &mut Record) -> bool {
        self.0.iter().for_each(|file| file.note_reading(record));
        match context.running {
            Running::Never => false,
            Running::UnlessLarge => self.are_given(),
            Running::Always => true,
        }
    }

    /// A product's two factors. One that has no file is generated, with a note if any operand has one.
    pub fn or_generated(
        &self,
        record: &mut Record,
        [first, second]: [Option<Operand>; 2],
        dtype: Dtype,
        seed: u64,
    ) -> [Operand; 2] {
        let mut generated = |seed, message| {
            if self.are_given() {
                record.note(NoteCode::GeneratedOperand, message);
            }
            Pattern { seed }.values(dtype)
        };
        [
            first.unwrap_or_else(|| generated(seed, FIRST_WAS_GENERATED.into())),
            second.unwrap_or_else(|| generated(seed.wrapping_add(1), SECOND.was_generated())),
        ]
    }

    /// For a request that has a cost but no result. That is an error if a file is waiting for one.
    pub fn cannot_run(&self, context: &Context, record: &mut Record, reason: String) -> Result<()> {
        if self.are_given() || context.compare.is_some() || context.output.is_some() {
            return Err(invalid!("{reason}; for the cost alone, use --estimate-only"));
        }
        record.note(NoteCode::KernelSkipped, reason);
        Ok(())
    }

    pub fn are_given(&self) -> bool {
        !self.0.is_empty()
    }

    /// Adds a kernel's output to the record. `rounder` is what made its bytes.
    pub fn deliver(
        &self,
        context: &Context,
        record: &mut Record,
        source: &dyn Source<u8>,
        rounder: &ResultRounder,
        results: Results<'_>,
    ) -> Result<()> {
        samples::stream(context, record, source, results, |_| None)?;
        self.0.iter().for_each(|file| file.note_values(record));
        if rounder.has_saturated() {
            record.note(NoteCode::Saturated, SATURATED.into());
        }
        Ok(())
    }
}

pub const SATURATED: &str = "some results are too large for their type, and saturated at its largest value";
