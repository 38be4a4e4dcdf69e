//! Works out a sweep's points on several threads, and hands them over in order.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{Builder, Scope};

/// For each thread, the points that may wait to be taken. It bounds the memory.
const POINTS_AHEAD: usize = 32;
/// Points are claimed in runs, since waking the thread that prints costs a tenth as much as a quick point.
const LONGEST_RUN: u64 = 8;
/// So that the threads finish at about the same time.
const LEAST_RUNS_PER_THREAD: u64 = 32;

pub struct Queue<T>(Mutex<Unclaimed<T>>);

struct Unclaimed<T> {
    points: Range<u64>,
    /// Whoever claims a run of points queues here the promise of their results.
    promises: Option<SyncSender<Receiver<Vec<T>>>>,
}

impl<T: Send> Queue<T> {
    pub fn new(points: u64) -> Self {
        Self(Mutex::new(Unclaimed { points: 0..points, promises: None }))
    }

    /// `None` once there are no more, or nobody waits for them.
    fn take(&self, count: u64) -> Option<(Range<u64>, SyncSender<Vec<T>>)> {
        let Unclaimed { points, promises } = &mut *self.0.lock().ok()?;
        if points.is_empty() {
            return None;
        }
        let run = points.start..points.end.min(points.start + count);
        points.start = run.end;
        let (results, promise) = sync_channel(1);
        promises.as_ref()?.send(promise).ok().map(|()| (run, results))
    }

    /// Each thread makes its own worker. `None` if the system refuses every thread.
    pub fn start<'scope, Worker: FnMut(u64) -> T>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        threads: usize,
        new_worker: &'scope (impl Fn() -> Worker + Sync),
    ) -> Option<impl Iterator<Item = T>> {
        let points = self.0.lock().ok()?.points.end;
        let run_length = (points / (threads as u64 * LEAST_RUNS_PER_THREAD)).clamp(1, LONGEST_RUN);
        let (sender, promises) = sync_channel(threads * POINTS_AHEAD / run_length as usize);
        self.0.lock().ok()?.promises = Some(sender);
        let work = move || {
            let mut worker = new_worker();
            while let Some((run, results)) = self.take(run_length)
                && results.send(run.map(&mut worker).collect()).is_ok()
            {}
        };
        let started = (0..threads).filter(|_| Builder::new().spawn_scoped(scope, work).is_ok()).count();
        (started > 0).then(|| promises.into_iter().map_while(|promise| promise.recv().ok()).flatten())
    }
}
