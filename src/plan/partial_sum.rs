//! PopLibs' estimate of `poplin::ReduceAdd`, the vertex that adds up partial results.
//!
//! ```text
//! for each group of outputs that a worker has:
//!     for each partial: load it and add it
//!     convert and store the sum
//! ```

use super::WORKERS;
use crate::ipu::ElementType::{self, Float, Half};
use crate::ipu::Target;

/// Partials that lie together in one bank of memory can be packed. The size is inferred, and a Mk1 has none.
const BANK_BYTES: u64 = 32_768;

/// In a worker's own cycles, but for the supervisor's.
struct Loops {
    supervisor: u64,
    worker_setup: u64,
    per_group: u64,
}

/// Each partial has a pointer of its own.
const SCATTERED: Loops = Loops { supervisor: 0, worker_setup: 32, per_group: 6 };
/// All partials but the first lie one after another.
const PACKED: Loops = Loops { supervisor: 33, worker_setup: 20, per_group: 7 };
pub const PACKED_SETUP_CYCLES: u64 = PACKED.supervisor + WORKERS * PACKED.worker_setup;

const READING_HALVES: u64 = 2;
const WRITING_FLOATS: u64 = 1;
/// The outputs after the last whole group, besides a cycle for each byte of a partial.
const SHORT_GROUP: u64 = 9;
const SHORT_GROUP_PER_PARTIAL: u64 = 2;

/// `outputs` times `depth` must be far below 2^64, as it is for anything on one tile.
#[derive(Debug, Clone, Copy)]
pub struct PartialSum {
    pub partials: ElementType,
    pub writes: ElementType,
    pub outputs: u64,
    pub depth: u64,
}

/// In tile cycles.
pub struct SumCycles {
    pub setup: u64,
    pub looped: u64,
}

impl SumCycles {
    pub fn total(&self) -> u64 {
        self.setup + self.looped
    }
}

impl PartialSum {
    /// The outputs that the accumulators hold at once.
    pub fn group(&self) -> u64 {
        2 * self.partials.lanes()
    }

    pub fn is_aligned(&self) -> bool {
        self.outputs.is_multiple_of(self.group())
    }

    pub fn can_be_packed(&self, target: &Target) -> bool {
        let fits_a_bank = (self.depth - 1) * self.outputs * self.partials.bytes() <= BANK_BYTES;
        self.is_aligned() && fits_a_bank && target.packs_partial_sums
    }

    fn conversions(&self) -> u64 {
        READING_HALVES * u64::from(self.partials == Half) + WRITING_FLOATS * u64::from(self.writes == Float)
    }

    /// `loaded` is the elements that a worker loads at once.
    #[inline]
    pub fn scattered(&self, workers: u64, loaded: u64) -> SumCycles {
        let group = self.group();
        let groups = self.outputs / group + u64::from((self.outputs % group).count_ones());
        let per_partial = group / group.min(loaded) + 1;
        let per_group = self.depth * per_partial + SCATTERED.per_group + self.conversions();
        let last_group = match (groups % workers, self.is_aligned()) {
            (0, _) => 0,
            (_, true) => per_group,
            (_, false) => SHORT_GROUP_PER_PARTIAL * self.depth + SHORT_GROUP + self.partials.bytes(),
        };
        SumCycles {
            setup: workers * SCATTERED.worker_setup,
            looped: workers * (groups / workers * per_group + last_group),
        }
    }

    #[inline]
    pub fn packed(&self, workers: u64, loaded: u64) -> SumCycles {
        let group = self.group();
        let per_group = (self.depth - 1) * group / group.min(loaded) + PACKED.per_group + self.conversions();
        SumCycles {
            setup: PACKED.supervisor + workers * PACKED.worker_setup,
            looped: workers * (self.outputs / group).div_ceil(workers) * per_group,
        }
    }
}
