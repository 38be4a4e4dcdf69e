//! How a tile's workers share lines of positions.

use crate::plan::WORKERS;

/// A worker's own cycles for a run of adjacent positions.
#[derive(Debug, Clone, Copy)]
pub struct RunLoop {
    /// The kernels have code of their own for the shortest runs. These are for one position, two, and so on.
    pub short_runs: &'static [u64],
    pub setup: u64,
    pub per_position: u64,
}

impl RunLoop {
    pub const fn plain(setup: u64, per_position: u64) -> Self {
        Self { short_runs: &[], setup, per_position }
    }

    /// There must be a position.
    #[inline]
    pub fn over(&self, positions: u64) -> u64 {
        self.short_runs.get(positions as usize - 1).copied().unwrap_or(self.setup + self.per_position * positions)
    }

    /// The largest setup with which the line passes no run's cycles.
    pub fn least_setup(&self) -> u64 {
        let of_short_runs =
            (1..).zip(self.short_runs).map(|(positions, cycles)| cycles - self.per_position * positions);
        of_short_runs.fold(self.setup, u64::min)
    }
}

/// The own cycles of the slowest and of the quickest worker.
pub struct Workers {
    pub most: u64,
    pub least: u64,
}

impl Workers {
    /// In tile cycles. The supervisor does `overhead` of its own once the first worker has finished.
    pub fn cycles(&self, overhead: u64) -> u64 {
        (WORKERS * self.most).max(WORKERS * self.least + overhead)
    }
}

/// Numbers the positions line after line, and gives each worker an even stretch of them, cut into runs where lines end.
#[inline]
pub fn deal(lines: u64, length: u64, run: impl Fn(u64) -> u64) -> Workers {
    let run = |positions: u64| if positions == 0 { 0 } else { run(positions) };
    if lines == 1 {
        let fuller = run(length.div_ceil(WORKERS));
        let emptier = run(length / WORKERS);
        return Workers { most: fuller.max(emptier), least: fuller.min(emptier) };
    }
    let total = lines * length;
    let whole_line = run(length);
    let mut workers = Workers { most: 0, least: u64::MAX };
    let (mut line, mut place) = (0, 0);
    for worker in 1..=WORKERS {
        let end = worker * total / WORKERS;
        let (end_line, end_place) = (end / length, end % length);
        let cycles = match end_line - line {
            0 => run(end_place - place),
            crossed => run(length - place) + (crossed - 1) * whole_line + run(end_place),
        };
        workers = Workers { most: workers.most.max(cycles), least: workers.least.min(cycles) };
        (line, place) = (end_line, end_place);
    }
    workers
}
