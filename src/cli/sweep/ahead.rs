//! Works out a sweep's points on several threads, and hands them over in order.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{Builder, Scope};

/// For each thread, the points that may wait to be taken. It bounds the memory.
const POINTS_AHEAD: usize = 32;

pub struct Queue<T>(Mutex<Unclaimed<T>>);

struct Unclaimed<T> {
    points: Range<u64>,
    /// Whoever claims a point queues here the promise of its result.
    promises: Option<SyncSender<Receiver<T>>>,
}

impl<T: Send> Queue<T> {
    pub fn new(points: u64) -> Self {
        Self(Mutex::new(Unclaimed { points: 0..points, promises: None }))
    }

    /// `None` once there are no more, or nobody waits for them.
    fn take(&self) -> Option<(u64, SyncSender<T>)> {
        let Unclaimed { points, promises } = &mut *self.0.lock().ok()?;
        let (result, promise) = sync_channel(1);
        let point = points.next()?;
        promises.as_ref()?.send(promise).ok().map(|()| (point, result))
    }

    /// Each thread makes its own worker. `None` if the system refuses every thread.
    pub fn start<'scope, Worker: FnMut(u64) -> T>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        threads: usize,
        new_worker: &'scope (impl Fn() -> Worker + Sync),
    ) -> Option<impl Iterator<Item = T>> {
        let (sender, promises) = sync_channel(threads * POINTS_AHEAD);
        self.0.lock().ok()?.promises = Some(sender);
        let work = move || {
            let mut worker = new_worker();
            while let Some((point, result)) = self.take()
                && result.send(worker(point)).is_ok()
            {}
        };
        let started = (0..threads).filter(|_| Builder::new().spawn_scoped(scope, work).is_ok()).count();
        (started > 0).then(|| promises.into_iter().map_while(|promise| promise.recv().ok()))
    }
}
