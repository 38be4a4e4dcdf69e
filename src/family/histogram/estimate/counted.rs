//! The slots that each worker issues in the 1D histogram kernels.

use super::{Histogram, LONG_REPEAT};
use crate::cost::vertex::{KernelLimit, share};
use crate::cost::{Checked, Overflow, Parts};
use crate::ipu::Target;
use crate::words::grouped;

/// Past this the by-data kernel's division of vectors among workers overflows.
const MOST_SPLITTABLE_VECTORS: u64 = 98_298;

/// The data ends before its first 8-byte boundary.
const SHORTER_THAN_HEAD: KernelLimit =
    KernelLimit::Other(|_| "the real kernel overruns data this short; use --misalign 0".into());
/// The loop over the bins passes the repeat count.
const TOO_MANY_BINS: KernelLimit = KernelLimit::Other(|target| {
    format!("by-limit fails above {} bins; use --split by-data", grouped(target.max_repeat + 2))
});

/// One pass over the data: a head up to an 8-byte boundary, whole vectors, and a tail.
/// Head and tail are counted in steps, each of a single element or a pair.
struct Pass {
    head_steps: u64,
    vectors: u64,
    tail_steps: u64,
    /// The data ends inside what would be the head's pair.
    short: bool,
}

impl Pass {
    fn new(histogram: &Histogram, n: u64) -> Self {
        let single = histogram.misalign % 2;
        let pair = u64::from(histogram.is_half() && matches!(histogram.misalign, 1 | 2));
        let lanes = histogram.element.lanes();
        match n.checked_sub(single + 2 * pair) {
            Some(rest) => Self {
                head_steps: single + pair,
                vectors: rest / lanes,
                tail_steps: (rest % lanes).div_ceil(2),
                short: false,
            },
            None => Self { head_steps: single, vectors: 0, tail_steps: n.saturating_sub(single), short: true },
        }
    }

    fn head(&self, histogram: &Histogram) -> Checked {
        histogram.step(if histogram.is_half() { 5 } else { 3 }) * self.head_steps
    }
}

/// Unpacking the scaled pointers in the vertex state.
fn unpack(target: &Target) -> Checked {
    Checked::new(3) * target.scaled_pointers
}

pub fn by_limit_fails(histogram: &Histogram, target: &Target, n: u64) -> Option<KernelLimit> {
    if histogram.bins > target.max_repeat + 2 {
        Some(TOO_MANY_BINS)
    } else if n < histogram.misalign % 2 {
        Some(SHORTER_THAN_HEAD)
    } else {
        let has_outer_loop = target.max_repeat < LONG_REPEAT;
        (!has_outer_loop && Pass::new(histogram, n).vectors > target.max_repeat).then_some(KernelLimit::TooManyElems)
    }
}

pub fn by_limit(histogram: &Histogram, target: &Target, n: u64, worker: u64) -> Result<Parts, Overflow> {
    const IDLE: u64 = 12;
    const SETUP: u64 = 19;
    const PER_OUTER_TURN: u64 = 4;
    const PER_DIFFERENCE: u64 = 2;
    if worker >= histogram.limits() {
        return Parts::new([("idle", IDLE.into())]);
    }
    let pass = Pass::new(histogram, n);
    let (overhead, per_tail_step) = match (histogram.is_half(), pass.short) {
        (true, true) => (16, 3),
        (true, false) => (17, 3),
        (false, _) => (11, 2),
    };
    let control = match (pass.short, target.max_repeat) {
        (true, _) => Checked::new(0),
        (false, LONG_REPEAT) => Checked::new(1),
        (false, repeat) => Checked::new(PER_OUTER_TURN) * pass.vectors.div_ceil(repeat).max(1),
    };
    // Worker 0 turns the running counts into bins.
    let differences = Checked::new(PER_DIFFERENCE) * histogram.limits() + 8 + target.scaled_pointers;
    let (finish, exit) = if worker == 0 { (differences, 1) } else { (Checked::new(0), 2) };
    let passes = Checked::new(share(histogram.limits(), worker));
    Parts::new([
        ("setup", unpack(target) + SETUP),
        ("pass overhead", passes * overhead),
        ("misaligned head", passes * pass.head(histogram)),
        ("loop control", passes * control),
        ("vector loop", passes * histogram.per_vector() * pass.vectors),
        ("ragged end", passes * histogram.step(per_tail_step) * pass.tail_steps),
        ("finish", finish),
        ("exit", Checked::new(exit)),
    ])
}

pub fn by_data_fails(histogram: &Histogram, target: &Target, n: u64) -> Option<KernelLimit> {
    let lanes = histogram.element.lanes();
    if n < (lanes - histogram.misalign) % lanes {
        return Some(SHORTER_THAN_HEAD);
    }
    let vectors = Pass::new(histogram, n).vectors;
    (share(vectors, 0) > target.max_repeat + 1 || vectors > MOST_SPLITTABLE_VECTORS)
        .then_some(KernelLimit::TooManyElems)
}

pub fn by_data(histogram: &Histogram, target: &Target, n: u64, worker: u64) -> Result<Parts, Overflow> {
    const LOOP_CONTROL: u64 = 2;
    let pass = Pass::new(histogram, n);
    let (misaligned, ragged) = (u64::from(histogram.misalign > 0), u64::from(pass.tail_steps > 0));
    let none = Checked::new(0);
    // Worker 0 alone takes the head and the tail.
    let (head, tail_of) = (pass.head(histogram), |step| histogram.step(step) * pass.tail_steps);
    #[rustfmt::skip]
    let (setup, overhead, head, tail, finish) = match (histogram.is_half(), worker) {
        (false, 0) => (26 + 4 * ragged,              17, head, tail_of(3),              11),
        (false, _) => (28,                           6,  none, none,                    1),
        (true, 0)  => (29 + misaligned + 3 * ragged, 20, head, tail_of(2) + 7 * ragged, 11),
        (true, _)  => (30 + misaligned,              8,  none, none,                    1),
    };
    let passes = Checked::new(histogram.limits());
    let vectors = share(pass.vectors, worker);
    Parts::new([
        ("setup", unpack(target) + setup),
        ("pass overhead", passes * overhead),
        ("misaligned head", passes * head),
        ("loop control", passes * LOOP_CONTROL * (vectors > 0)),
        ("vector loop", passes * histogram.per_vector() * vectors),
        ("ragged end", passes * tail),
        ("finish", Checked::new(finish)),
        ("exit", Checked::new(1)),
    ])
}
