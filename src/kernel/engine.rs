//! What kernels run on: a SIMD level, threads that start only for large work, and a progress listener.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::SimdLevel;
use crate::error::Result;
use crate::source::Source;

/// Hears how far a kernel or a search has got.
pub trait Progress: Send + Sync {
    fn start(&self, activity: &'static str, total: u64);
    fn advance(&self, done: u64);
    fn finish(&self);
}

pub struct Engine {
    pub level: SimdLevel,
    threads: Option<usize>,
    progress: Option<Box<dyn Progress>>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(SimdLevel::best(), None)
    }
}

impl Engine {
    /// `None` means a thread for each core.
    pub fn new(level: SimdLevel, threads: Option<usize>) -> Self {
        Self { level, threads, progress: None, pool: OnceLock::new() }
    }

    pub fn with_progress(self, progress: Box<dyn Progress>) -> Self {
        Self { progress: Some(progress), ..self }
    }

    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Threads that the system refuses cost speed only, so the work goes on without them.
    fn pool(&self) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build().ok();
        if self.threads == Some(1) { None } else { self.pool.get_or_init(start).as_ref() }
    }

    /// For a few items that each take a while. The results keep their order.
    pub fn map<T: Send, R: Send>(&self, items: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        match (items.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => pool.install(|| items.into_par_iter().with_max_len(1).map(work).collect()),
            None => items.into_iter().map(work).collect(),
        }
    }

    /// Does two things, at once if they are `large`.
    pub fn join<A: Send, B: Send>(
        &self,
        large: bool,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match large.then(|| self.pool()).flatten() {
            Some(pool) => pool.join(first, second),
            None => (first(), second()),
        }
    }

    /// Starts to report the progress of work on this thread, which is about `total` units long.
    pub fn watch(&self, activity: &'static str, total: u64) -> Stage<'_> {
        let progress = self.progress.as_deref();
        progress.inspect(|progress| progress.start(activity, total));
        Stage { threads: 1, progress }
    }

    /// Runs one stage of a kernel, `total` units long, with threads if it is `large`.
    pub fn stage<R: Send>(&self, total: u64, large: bool, work: impl FnOnce(&Stage<'_>) -> R + Send) -> R {
        let pool = if large { self.pool() } else { None };
        let threads = pool.map_or(1, ThreadPool::current_num_threads);
        let stage = Stage { threads, ..self.watch("running the kernel", total) };
        let result = match pool {
            Some(pool) => pool.install(|| work(&stage)),
            None => work(&stage),
        };
        stage.finish();
        result
    }

    /// As [`Self::stage`], for large work that reports no progress.
    pub fn quiet_stage<R: Send>(&self, work: impl FnOnce(&Stage<'_>) -> R + Send) -> R {
        match self.pool() {
            Some(pool) => pool.install(|| work(&Stage { threads: pool.current_num_threads(), progress: None })),
            None => work(&Stage { threads: 1, progress: None }),
        }
    }

    /// Passes every chunk of `source`, with its job and offset, to `step`. Returns a state for each thread.
    pub fn fold<T, State: Send>(
        &self,
        source: &dyn Source<T>,
        new_state: impl Fn() -> State + Sync,
        step: impl Fn(&mut State, usize, u64, &[T]) -> Result<()> + Sync,
    ) -> Result<Vec<State>> {
        let large = source.is_worth_threads() && source.jobs() > 1;
        self.stage(source.elems(), large, |stage| {
            let threads = stage.share(
                source.jobs(),
                || Ok(new_state()),
                |state: &mut Result<State>, job| {
                    let Ok(sound) = state else { return };
                    let visited = source.visit(job, &mut |offset, chunk| {
                        stage.advance(chunk.len() as u64);
                        step(sound, job, offset, chunk)
                    });
                    if let Err(error) = visited {
                        *state = Err(error);
                    }
                },
            );
            threads.into_iter().collect()
        })
    }
}

/// The threads and the progress listener of one stage.
pub struct Stage<'a> {
    threads: usize,
    progress: Option<&'a dyn Progress>,
}

impl Stage<'_> {
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// For a part of the work, which stays on one thread unless it is worth sharing.
    pub fn threaded_if(&self, is_worth_sharing: bool) -> Self {
        Self { threads: if is_worth_sharing { self.threads } else { 1 }, ..*self }
    }

    pub fn advance(&self, done: u64) {
        self.progress.inspect(|progress| progress.advance(done));
    }

    pub fn finish(&self) {
        self.progress.inspect(|progress| progress.finish());
    }

    /// Hands out the jobs in order to whichever thread is free. Returns a state for each thread, at least one.
    pub fn share<State: Send>(
        &self,
        jobs: usize,
        new_state: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, usize) + Sync,
    ) -> Vec<State> {
        let next_job = AtomicUsize::new(0);
        let thread = |_| {
            let mut state = new_state();
            while let job = next_job.fetch_add(1, Ordering::Relaxed)
                && job < jobs
            {
                work(&mut state, job);
            }
            state
        };
        match self.threads.min(jobs) {
            0 | 1 => vec![thread(0)],
            threads => (0..threads).into_par_iter().with_max_len(1).map(thread).collect(),
        }
    }

    /// Runs `work` on each item, in any order.
    pub fn for_each<T: Send>(&self, items: impl Iterator<Item = T>, work: impl Fn(T) + Send + Sync) {
        if self.threads > 1 {
            items.collect::<Vec<T>>().into_par_iter().with_max_len(1).for_each(work);
        } else {
            items.for_each(work);
        }
    }
}
