//! How requests are carried out. Nothing here changes a cost.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::ExtraOutput;
use crate::cost::Parts;
use crate::data::{Inputs, OutputFile, ReadOptions, Tensor};
use crate::error::{Result, invalid};
use crate::kernel::Engine;
use crate::kernel::compare::Tolerance;
use crate::note::NoteCode;
use crate::param::Param;
use crate::report::{BytePart, CyclePart, Record};

/// When the reference kernel runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Running {
    #[default]
    Never,
    UnlessLarge,
    Always,
}

#[derive(Clone)]
pub struct Compare {
    pub path: PathBuf,
    pub options: ReadOptions,
    /// This is `None` unless `--rtol` or `--atol` is given.
    pub tolerance: Option<Tolerance>,
    /// The flag of an operand that is the very same tensor.
    pub same_as: Option<&'static Param>,
}

#[derive(Clone, Default)]
pub struct Context {
    pub running: Running,
    /// Whether a request that asks for the kernel is an error, as it is under `--estimate-only`.
    pub refuses_kernel: bool,
    /// Whether the record is only judged and then dropped, so that it needs no figure that is without a budget.
    pub is_a_trial: bool,
    pub explain: bool,
    /// Whether the record will be drawn, for which a family may keep more.
    pub is_plotted: bool,
    /// Whether it will be shown as a table by itself, for which a family may work out advice.
    pub is_for_people: bool,
    /// Leaves out the parts and the text of notes, which a long sweep would make only to drop.
    pub costs_only: bool,
    pub output: Option<Arc<OutputFile>>,
    /// By flag.
    pub extra_outputs: Vec<(&'static str, Arc<OutputFile>)>,
    pub compare: Option<Compare>,
    pub engine: Arc<Engine>,
    pub inputs: Rc<Inputs>,
}

impl Context {
    pub fn open(&self, path: &Path, options: ReadOptions) -> Result<Arc<Tensor>> {
        self.inputs.open(path, options, &self.engine)
    }

    pub fn extra_output(&self, output: &ExtraOutput) -> Option<&OutputFile> {
        self.extra_outputs.iter().find(|(flag, _)| *flag == output.flag).map(|(_, file)| &**file)
    }

    /// An index of shards may have led to more files than were named, and only now is it known how much was read.
    pub fn refuse_losing_inputs(&self, input: Option<&Path>) -> Result<()> {
        if let Some(output) = &self.output {
            self.inputs.refuse_losing("--output", &output.path, input)?;
        }
        self.extra_outputs
            .iter()
            .try_for_each(|(flag, file)| self.inputs.refuse_overwriting(&format!("--{flag}"), &file.path))
    }

    /// For the front end, once nothing else can fail.
    pub fn commit_outputs(self) -> Result<()> {
        // An output may have been an input. A later request must read it afresh, and Windows may not replace an open file.
        self.inputs.forget_contents();
        self.output
            .into_iter()
            .chain(self.extra_outputs.into_iter().map(|(_, file)| file))
            .filter_map(Arc::into_inner)
            .try_for_each(OutputFile::commit)
    }

    /// Makes the kernel run, as the flag or key of this name asks.
    pub fn run_kernel_for(&mut self, key: &str) -> Result<()> {
        if self.refuses_kernel {
            return Err(invalid!("--{key} cannot be used with --estimate-only"));
        }
        self.running = Running::Always;
        Ok(())
    }

    pub fn without_kernel(&self) -> Self {
        Self { running: Running::Never, ..self.clone() }
    }

    /// For the values that a search tries.
    pub fn for_trials(&self) -> Self {
        Self {
            is_a_trial: true,
            costs_only: true,
            explain: false,
            is_plotted: false,
            is_for_people: false,
            ..self.without_kernel()
        }
    }

    /// Whether to run the kernel. `too_large` names the size above which it is not run unasked.
    pub fn runs_kernel(&self, record: &mut Record, too_large: Option<&str>) -> bool {
        match (self.running, too_large) {
            (Running::Never, _) => false,
            (Running::UnlessLarge, Some(size)) => {
                record.note(
                    NoteCode::KernelSkipped,
                    format!("the kernel is not run above {size} unless --run asks for it"),
                );
                false
            }
            _ => true,
        }
    }

    pub fn cycle_parts(&self, parts: &Parts) -> Vec<CyclePart> {
        parts.iter().filter(|_| !self.costs_only).map(|(name, cycles)| CyclePart { name, cycles }).collect()
    }

    /// None unless they are to be explained.
    pub fn byte_parts(&self, parts: &Parts) -> Vec<BytePart> {
        parts.iter().filter(|_| self.explain).map(|(name, bytes)| BytePart { name, bytes }).collect()
    }

    /// Adds a note whose text takes time to make.
    pub fn note(&self, record: &mut Record, code: NoteCode, message: impl FnOnce() -> String) {
        record.note(code, if self.costs_only { String::new() } else { message() });
    }
}
