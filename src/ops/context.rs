//! How requests are carried out. Nothing here changes a cost.

use std::cell::RefCell;
use std::path::PathBuf;

use crate::data::{AtomicFile, Inputs, ReadOptions};
use crate::kernel::Engine;
use crate::kernel::compare::Tolerance;
use crate::report::Record;

/// When the reference kernel runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Running {
    #[default]
    Never,
    UnlessLarge,
    Always,
}

pub struct Compare {
    pub path: PathBuf,
    pub options: ReadOptions,
    pub tolerance: Tolerance,
}

#[derive(Default)]
pub struct Context {
    pub running: Running,
    pub explain: bool,
    /// Lists a QR schedule's launches even without `explain`, for a plot.
    pub lists_launches: bool,
    /// Leaves out the parts and the text of notes, which a long sweep would make only to drop.
    pub costs_only: bool,
    pub output: Option<PathBuf>,
    /// The kernel's values for `output`. The caller commits them once nothing else can fail.
    pub written_output: RefCell<Option<AtomicFile>>,
    pub compare: Option<Compare>,
    pub engine: Engine,
    pub inputs: Inputs,
}

impl Context {
    /// Whether to run the kernel. `too_large` names the size above which it is not run unasked.
    pub(super) fn runs_kernel(&self, record: &mut Record, too_large: Option<&str>) -> bool {
        match (self.running, too_large) {
            (Running::Never, _) => false,
            (Running::UnlessLarge, Some(size)) => {
                record.note("kernel-skipped", format!("the kernel is not run above {size} unless --run asks for it"));
                false
            }
            _ => true,
        }
    }

    /// Adds a note whose text takes time to make.
    pub(super) fn note(&self, record: &mut Record, code: &'static str, message: impl FnOnce() -> String) {
        record.note(code, if self.costs_only { String::new() } else { message() });
    }
}
