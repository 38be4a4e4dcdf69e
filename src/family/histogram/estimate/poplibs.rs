//! PopLibs' own histogram estimates, each for the slowest worker.

use super::{Histogram, LONG_REPEAT, Split};
use crate::cost::{Checked, Overflow, Parts};
use crate::ipu::{Division, Target};

/// The longest row of a 2d vertex: the inferred limit of a short span.
const LONGEST_SPAN: u64 = 2047;
/// Turning one running count into a bin.
const PER_DIFFERENCE: u64 = 2;

/// Unpacking two scaled pointers.
fn unpack(target: &Target) -> Checked {
    Checked::new(4) * target.scaled_pointers
}

/// What the elements after the last whole vector cost in one pass.
fn ragged_end(histogram: &Histogram, split: Split, n: u64) -> Checked {
    let (single, pair) = (n & 1, n >> 1 & 1);
    match (histogram.is_half(), split) {
        (true, _) => histogram.step(3) * (single + pair),
        (false, Split::ByData) => histogram.step(3) * single,
        (false, _) => histogram.step(2) * single,
    }
}

pub fn by_limit(histogram: &Histogram, target: &Target, n: u64) -> Result<Parts, Overflow> {
    let (setup, per_pass, finish) = if histogram.is_half() { (22, 17, 8) } else { (22, 11, 8) };
    let passes = Checked::new(histogram.limits().div_ceil(target.workers));
    Parts::new([
        ("setup", unpack(target) + setup),
        ("pass overhead", passes * per_pass),
        ("vector loop", passes * histogram.per_vector() * (n / target.vector_width(histogram.element))),
        ("ragged end", passes * ragged_end(histogram, Split::ByLimit, n)),
        ("finish", Checked::new(PER_DIFFERENCE) * histogram.limits() + finish),
    ])
}

pub fn by_data(histogram: &Histogram, target: &Target, n: u64) -> Result<Parts, Overflow> {
    let (setup, per_pass, finish) = if histogram.is_half() { (28, 19, 10) } else { (27, 17, 10) };
    let passes = Checked::new(histogram.limits());
    let vectors = (n / target.vector_width(histogram.element)).div_ceil(target.workers);
    Parts::new([
        ("setup", unpack(target) + setup),
        ("pass overhead", passes * per_pass),
        ("vector loop", passes * histogram.per_vector() * vectors),
        ("ragged end", passes * ragged_end(histogram, Split::ByData, n)),
        ("finish", Checked::new(finish)),
    ])
}

/// One worker's part, cut into rows that a span can hold.
#[derive(Clone, Copy)]
pub struct Rows {
    full: u64,
    full_length: u64,
    remainder: u64,
}

impl Rows {
    /// An empty part is one empty row.
    pub fn count(self) -> u64 {
        (self.full + u64::from(self.remainder > 0)).max(1)
    }

    fn sum(self, of_length: impl Fn(u64) -> Checked) -> Checked {
        of_length(self.full_length) * self.full + of_length(self.remainder)
    }
}

/// The rows of each size of part in a 2d histogram, and how many workers have that size.
pub fn worker_rows(histogram: &Histogram, target: &Target, n: u64) -> impl Iterator<Item = (Rows, u64)> {
    let vector = target.vector_width(histogram.element);
    let full_length = LONGEST_SPAN / vector * vector;
    Division::new(n, target.workers, vector, 2 * vector).classes().map(move |class| {
        (Rows { full: class.elems / full_length, full_length, remainder: class.elems % full_length }, class.parts)
    })
}

pub fn two_d(histogram: &Histogram, target: &Target, n: u64) -> Result<Parts, Overflow> {
    let (setup, per_pass, per_row, finish) = if histogram.is_half() { (12, 22, 3, 10) } else { (10, 15, 3, 10) };
    let passes = Checked::new(histogram.limits());
    let vector = target.vector_width(histogram.element);
    let workers = worker_rows(histogram, target, n).map(|(rows, _)| {
        Parts::new([
            ("setup", unpack(target) + setup),
            ("pass overhead", passes * per_pass),
            ("vector loop", passes * histogram.per_vector() * rows.sum(|length| Checked::new(length / vector))),
            ("ragged end", passes * rows.sum(|length| ragged_end(histogram, Split::TwoD, length))),
            ("row overhead", Checked::new(per_row) * rows.count()),
            ("finish", passes * PER_DIFFERENCE + finish),
        ])
    });
    crate::cost::first_largest(workers, Parts::total)
}

/// The split that `popops::histogram` picks: the cheaper 1D vertex, unless its loop count would overflow.
pub fn choose(histogram: &Histogram, target: &Target, n: u64) -> Split {
    // Both figures pay the same for scaled pointers, so those do not affect the order.
    let total = |cycles: Result<Parts, Overflow>| cycles.map_or(u64::MAX, |parts| parts.total());
    let elems_per_repeat = target.max_repeat * target.vector_width(histogram.element);
    if total(by_data(histogram, target, n)) < total(by_limit(histogram, target, n)) {
        if n < elems_per_repeat * target.workers { Split::ByData } else { Split::TwoD }
    } else if target.max_repeat < LONG_REPEAT || n < elems_per_repeat {
        Split::ByLimit
    } else {
        Split::TwoD
    }
}
