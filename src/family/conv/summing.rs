//! Summing the partials of tiles that share a result, in up to three stages.

use super::vertex::Vertex;
use crate::ipu::Target;
use crate::ipu::exchange::send_cycles;
use crate::plan::WORKERS;
use crate::plan::partial_sum::PartialSum;

const LEAST_DEPTH_FOR_TWO_STAGES: u64 = 16;
const LEAST_DEPTH_FOR_THREE_STAGES: u64 = 125;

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
    // The root of an exact cube may fall just short of it.
    const ROUNDING: f64 = 1e-9;
    let below = (libm::cbrt((depth * depth) as f64) + ROUNDING) as u64;
    // The three fan-ins added up, as a numerator and a denominator.
    let work = |left: u64| {
        let root = nearest_root(left);
        (depth * root + left * left + root * root * left, left * root)
    };
    let (low, low_divisor) = work(below);
    let (high, high_divisor) = work(below + 1);
    let left = if low * high_divisor < high * low_divisor { below } else { below + 1 };
    [left, nearest_root(left), 1]
}

/// The stages in which the partials of this many tiles are summed.
pub fn stages(depth: u64) -> u64 {
    [2, LEAST_DEPTH_FOR_TWO_STAGES, LEAST_DEPTH_FOR_THREE_STAGES].iter().filter(|&&least| depth >= least).count() as u64
}

impl Summing {
    /// Each of `depth` tiles has `partials`. PopLibs charges for sending them even when there is one tile.
    pub fn new(target: &Target, vertex: &Vertex, partials: u64, depth: u64) -> Self {
        let results = partials.div_ceil(depth);
        let partial_bytes = vertex.partials.bytes();
        let staged_bytes = if depth >= LEAST_DEPTH_FOR_TWO_STAGES { results * depth * partial_bytes } else { 0 };
        let mut summing =
            Self { results, exchange_cycles: send_cycles(partial_bytes * partials), cycles: 0, staged_bytes };
        let mut left = depth;
        let mut sent = partials;
        let mut outputs = results * depth;
        for aim in depths_left(depth) {
            if left == 1 {
                break;
            }
            let fan_in = left.div_ceil(aim);
            left = left.div_ceil(fan_in);
            sent = sent.div_ceil(fan_in);
            outputs = outputs.div_ceil(fan_in);
            let is_last = left == 1;
            let writes = if is_last { vertex.element() } else { vertex.partials };
            let stage = PartialSum { partials: vertex.partials, writes, outputs, depth: fan_in };
            let lanes = vertex.partials.lanes();
            let cycles = if stage.can_be_packed(target) {
                stage.packed(WORKERS, lanes)
            } else {
                stage.scattered(WORKERS, lanes)
            };
            summing.cycles += cycles.total();
            summing.exchange_cycles += if is_last { 0 } else { send_cycles(partial_bytes * sent) };
        }
        summing
    }
}
