//! Values that arrive in chunks, so that no kernel needs a whole tensor in memory.

use crate::error::Result;

const LEAST_ELEMS_FOR_THREADS: u64 = 1 << 20;

/// Takes a chunk and the index of its first element.
pub type Visitor<'a, T> = dyn FnMut(u64, &[T]) -> Result<()> + 'a;

/// A tensor cut into jobs that threads can take in any order.
///
/// The jobs and their chunks depend on the tensor alone, never on the threads or the SIMD level.
pub trait Source<T>: Sync {
    fn elems(&self) -> u64;

    fn jobs(&self) -> usize;

    /// Below some size, starting threads takes longer than they save.
    fn is_worth_threads(&self) -> bool {
        self.elems() >= LEAST_ELEMS_FOR_THREADS
    }

    /// Shows `each` every chunk of one job.
    fn visit(&self, job: usize, each: &mut Visitor<'_, T>) -> Result<()>;
}

const SLICE_JOB_ELEMS: usize = 1 << 20;

impl<T: Sync> Source<T> for &[T] {
    fn elems(&self) -> u64 {
        self.len() as u64
    }

    fn jobs(&self) -> usize {
        self.len().div_ceil(SLICE_JOB_ELEMS)
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, T>) -> Result<()> {
        let start = job * SLICE_JOB_ELEMS;
        each(start as u64, &self[start..self.len().min(start + SLICE_JOB_ELEMS)])
    }
}

/// All of a source's values, in their places. A place that no job fills keeps `unfilled`.
pub fn collected<T: Copy>(source: &dyn Source<T>, unfilled: T) -> Result<Vec<T>> {
    let mut values = vec![unfilled; source.elems() as usize];
    for job in 0..source.jobs() {
        source.visit(job, &mut |offset, chunk| {
            values[offset as usize..][..chunk.len()].copy_from_slice(chunk);
            Ok(())
        })?;
    }
    Ok(values)
}
