//! Runs a kernel whose output is a tensor: summarises it, and delivers it.

use std::sync::Arc;

use crate::data::elems_of;
use crate::error::Result;
use crate::kernel::SimdLevel;
use crate::kernel::summary::{Summary, long_extremes};
use crate::number::{Dtype, Scalar};
use crate::ops::Context;
use crate::ops::kernels::delivery::{Delivery, Results};
use crate::param::{Figure, Real};
use crate::report::{Record, Samples};
use crate::source::Source;

/// Values in the record's `first`.
const FIRST: u64 = 8;
/// Values kept for pictures.
const SUBSET: u64 = 1 << 15;

/// What one thread has seen.
#[derive(Default)]
struct Seen {
    /// By job.
    summaries: Vec<(usize, Summary)>,
    /// By index.
    first: Vec<(u64, Scalar)>,
    subset: Vec<f64>,
    /// Of integers too long for a summary to hold exactly.
    long_extremes: Option<(i128, i128)>,
}

/// `source` holds the values, as a type of its own or as bytes. `maker` gives an element's tile and worker.
pub fn stream<T: bytemuck::Pod>(
    context: &Context,
    record: &mut Record,
    source: &dyn Source<T>,
    results: Results<'_>,
    maker: impl Fn(u64) -> Option<(u64, u64)>,
) -> Result<()> {
    let delivery = Delivery::open(context, &results)?;
    let Results { dtype, shape, .. } = results;
    let level = context.engine.level;
    let stride = stride_of_subset(elems_of(shape));
    let threads = context.engine.fold(source, Seen::default, |seen, job, offset, values| {
        let offset = offset * size_of::<T>() as u64 / dtype.bytes() as u64;
        let bytes = bytemuck::cast_slice(values);
        seen.see(Chunk { level, dtype, stride, job, offset }, bytes);
        delivery.send(offset, bytes)
    })?;
    delivery.finish(record, maker)?;
    let mut all = Seen::default();
    for seen in threads {
        all.summaries.extend(seen.summaries);
        all.first.extend(seen.first);
        all.subset.extend(seen.subset);
        all.include_extremes(seen.long_extremes.into_iter().flat_map(<[i128; 2]>::from));
    }
    record.output = Some(Arc::new(all.into_samples(dtype)));
    Ok(())
}

/// Of values that are all at hand. `bytes` must be aligned for the type.
pub fn summary(level: SimdLevel, dtype: Dtype, bytes: &[u8]) -> Samples {
    let mut seen = Seen::default();
    let stride = stride_of_subset((bytes.len() / dtype.bytes()) as u64);
    seen.see(Chunk { level, dtype, stride, job: 0, offset: 0 }, bytes);
    seen.into_samples(dtype)
}

/// An odd stride does not keep to one lane of the vectors.
fn stride_of_subset(elems: u64) -> u64 {
    elems.div_ceil(SUBSET) | 1
}

/// Where some values lie among all of them, and how to read them.
struct Chunk {
    level: SimdLevel,
    dtype: Dtype,
    stride: u64,
    job: usize,
    offset: u64,
}

impl Seen {
    fn see(&mut self, Chunk { level, dtype, stride, job, offset }: Chunk, bytes: &[u8]) {
        let summary = Summary::of_any(level, dtype, bytes);
        match self.summaries.last_mut() {
            Some((last_job, so_far)) if *last_job == job => *so_far = so_far.merge(summary),
            _ => self.summaries.push((job, summary)),
        }
        self.first.extend((offset..FIRST).zip(dtype.values(bytes)));
        let on_stride = bytes
            .chunks_exact(dtype.bytes())
            .skip((offset.next_multiple_of(stride) - offset) as usize)
            .step_by(stride as usize);
        self.subset.extend(on_stride.map(|value| dtype.load(value).to_f64()));
        self.include_extremes(long_extremes(level, dtype, bytes).into_iter().flatten());
    }

    fn include_extremes(&mut self, values: impl Iterator<Item = i128>) {
        for value in values {
            let (min, max) = self.long_extremes.unwrap_or((value, value));
            self.long_extremes = Some((min.min(value), max.max(value)));
        }
    }

    fn into_samples(mut self, dtype: Dtype) -> Samples {
        // In the order of the jobs, so that the threads do not change the rounding.
        self.summaries.sort_by_key(|&(job, _)| job);
        self.first.sort_by_key(|&(index, _)| index);
        let summary = self.summaries.iter().fold(Summary::EMPTY, |sum, &(_, job)| sum.merge(job));
        let typed = |value: f64| if dtype.is_integer() { Scalar::Int(value as i128) } else { Scalar::Real(value) };
        let exact = self.long_extremes.map(|(min, max)| (Scalar::Int(min), Scalar::Int(max)));
        let (min, max) = exact.or(summary.extremes().map(|(min, max)| (typed(min), typed(max)))).unzip();
        Samples {
            elems: summary.elems,
            min: min.map(Figure::from),
            max: max.map(Figure::from),
            mean: summary.mean().map(Real),
            std_dev: summary.std_dev().map(Real),
            zeros: summary.zeros,
            first: self.first.into_iter().map(|(_, value)| value.into()).collect(),
            subset: self.subset,
        }
    }
}
