//! Summing the partials of tiles that share a result, in up to three stages.

use super::compute::WORKERS;
use super::cost::send;
use super::vertex::Vertex;
use crate::ipu::ElementType::{self, Float};
use crate::ipu::Target;
use crate::ipu::target::MK1;

const LEAST_DEPTH_FOR_TWO_STAGES: u64 = 16;
const LEAST_DEPTH_FOR_THREE_STAGES: u64 = 125;
/// Partials that lie together within this many bytes take the faster vertex. The size is inferred; a Mk1 has none.
const PACKED_BYTES: u64 = 32_768;
pub const PACKED_SETUP_CYCLES: u64 = 153;

pub struct Summing {
    /// What each tile ends with.
    pub results: u64,
    pub exchange_cycles: u64,
    pub cycles: u64,
    /// Held while a sum of several stages is under way.
    pub staged_bytes: u64,
}

fn nearest_root(depth: u64) -> u64 {
    let root = depth.isqrt();
    root + u64::from(depth >= root * (root + 1))
}

/// The depths that PopLibs aims to leave after each stage. The last stage leaves 1.
fn depths_left(depth: u64) -> [u64; 3] {
    if depth < LEAST_DEPTH_FOR_TWO_STAGES {
        return [1, 1, 1];
    } else if depth < LEAST_DEPTH_FOR_THREE_STAGES {
        return [nearest_root(depth), 1, 1];
    }
    let below = (libm::cbrt((depth * depth) as f64) + 1e-9) as u64;
    // The three fan-ins added up, as a fraction.
    let work = |left: u64| {
        let root = nearest_root(left);
        (depth * root + left * left + root * root * left, left * root)
    };
    let ((low, low_divisor), (high, high_divisor)) = (work(below), work(below + 1));
    let left = if low * high_divisor < high * low_divisor { below } else { below + 1 };
    [left, nearest_root(left), 1]
}

fn stage_cycles(target: &Target, partials: ElementType, writes: ElementType, outputs: u64, fan_in: u64) -> u64 {
    let (lanes, conversions) = (2 * partials.lanes(), u64::from(writes == Float) + partials.half_or(2, 0));
    let is_whole = outputs.is_multiple_of(lanes);
    if is_whole && target.name != MK1.name && (fan_in - 1) * outputs * partials.bytes() <= PACKED_BYTES {
        return PACKED_SETUP_CYCLES + WORKERS * (outputs / lanes).div_ceil(WORKERS) * (2 * fan_in + 5 + conversions);
    }
    let (groups, per_group) =
        (outputs / lanes + u64::from((outputs % lanes).count_ones()), 3 * fan_in + 6 + conversions);
    let last = match (groups % WORKERS, is_whole) {
        (0, _) => 0,
        (_, true) => per_group,
        (_, false) => 2 * fan_in + 9 + partials.bytes(),
    };
    WORKERS * (32 + groups / WORKERS * per_group + last)
}

impl Summing {
    /// Each of `depth` tiles has `partials`. PopLibs charges for sending them even when there is one tile.
    pub fn new(target: &Target, vertex: &Vertex, partials: u64, depth: u64) -> Self {
        let (results, bytes) = (partials.div_ceil(depth), vertex.partials.bytes());
        let staged_bytes = if depth >= LEAST_DEPTH_FOR_TWO_STAGES { results * depth * bytes } else { 0 };
        let mut summing = Self { results, exchange_cycles: send(bytes * partials), cycles: 0, staged_bytes };
        let (mut left, mut sent, mut outputs) = (depth, partials, results * depth);
        for aim in depths_left(depth) {
            if left == 1 {
                break;
            }
            let fan_in = left.div_ceil(aim);
            (left, sent, outputs) = (left.div_ceil(fan_in), sent.div_ceil(fan_in), outputs.div_ceil(fan_in));
            let writes = if left == 1 { vertex.input } else { vertex.partials };
            summing.cycles += stage_cycles(target, vertex.partials, writes, outputs, fan_in);
            summing.exchange_cycles += if left == 1 { 0 } else { send(bytes * sent) };
        }
        summing
    }
}
