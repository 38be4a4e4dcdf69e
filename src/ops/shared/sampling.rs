//! The steps that the random vertices share: cost, stream, summary and delivery.

use std::sync::atomic::{AtomicU64, Ordering};

use half::f16;

use super::data::{self, Data};
use super::delivery::{Delivery, Reference};
use super::{input, vertex_cost};
use crate::data::Stored;
use crate::error::{Result, invalid};
use crate::estimate::vertex::{Placement, Vertex};
use crate::ipu::ElementType;
use crate::kernel::compare::Differences;
use crate::kernel::random::{Distribution, Seed, Stream};
use crate::kernel::summary::{Summary, Summed};
use crate::ops::{Context, Group, Reader};
use crate::param::{Figure, Param, Real};
use crate::report::{Output, Record, Samples};
use crate::words::{counted, real};

/// Values in the record's `first`.
const FIRST: usize = 8;
/// Values kept for pictures.
const SUBSET: u64 = 1 << 15;

/// A random vertex's request, with its own parameters still to be read.
pub struct Sampling {
    pub data: Data,
    pub placement: Placement,
    seed: Seed,
}

/// A generator's own groups, and then those that all generators have.
pub fn groups(own: &[&'static Group]) -> Vec<&'static Group> {
    vertex_cost::groups(own, &[&data::SIZED, &data::SEEDED])
}

/// A parameter as the vertex holds it.
pub fn held(param: &Param, value: f64, element: ElementType) -> Result<f32> {
    let held = element.parameter(value);
    if held.is_finite() { Ok(held) } else { Err(invalid!("{param}: {} overflows a {element}", real(value))) }
}

/// The whole record of a random vertex that has no notes or detail of its own.
pub fn record(
    mut reader: Reader<'_>,
    context: &Context,
    data: Data,
    vertex: &impl Vertex,
    distribution: Distribution,
) -> Result<Record> {
    let sampling = Sampling::read(&mut reader, data)?;
    let record = vertex_cost::record(reader, context, &sampling.placement, vertex)?;
    sampling.run(context, record, distribution)
}

/// What one thread has seen.
#[derive(Default)]
struct Seen {
    summaries: Vec<(usize, Summary)>,
    first: Vec<f64>,
    subset: Vec<f64>,
    differences: Differences,
}

impl Sampling {
    pub fn read(reader: &mut Reader<'_>, data: Data) -> Result<Self> {
        Ok(Self { seed: data::seed(reader)?, placement: vertex_cost::place(reader, &data)?, data })
    }

    /// Adds the kernel's output to the record, if the kernel is to run.
    pub fn run(&self, context: &Context, mut record: Record, distribution: Distribution) -> Result<Record> {
        input::note_reading(&mut record, self.data.input.as_deref());
        if context.runs_kernel(&mut record, self.data.too_large()) {
            match self.data.element {
                ElementType::Half => self.sample::<f16>(context, &mut record, distribution),
                ElementType::Float => self.sample::<f32>(context, &mut record, distribution),
                ElementType::Int => self.sample::<i32>(context, &mut record, distribution),
            }?;
        }
        Ok(record)
    }

    fn sample<T: Stored + Summed>(
        &self,
        context: &Context,
        record: &mut Record,
        distribution: Distribution,
    ) -> Result<()> {
        let Placement { element, elems, tiles, .. } = self.placement;
        let level = context.engine.level;
        let (input, nan) = (self.data.input.as_ref().map(|input| input.pass()), AtomicU64::new(0));
        let read_input = input.as_ref().map(|input| {
            |offset, values: &mut [T]| {
                input.read(offset, values)?;
                nan.fetch_add(
                    values.iter().filter(|value| value.partial_cmp(value).is_none()).count() as u64,
                    Ordering::Relaxed,
                );
                Ok(())
            }
        });
        let mut stream = Stream::new(level, distribution, element, self.seed, elems, tiles);
        if let Some(read_input) = &read_input {
            stream = stream.with_input(read_input);
        }

        let reference = Reference::open::<T>(context, &self.data.shape())?;
        let delivery = Delivery::open(context, &self.data.shape(), &reference)?;
        // An odd stride does not keep to one lane of the vectors.
        let stride = elems.div_ceil(SUBSET) | 1;
        let threads = context.engine.fold(&stream, Seen::default, |seen, job, offset, values| {
            let summary = Summary::of(level, values);
            match seen.summaries.last_mut() {
                Some((last_job, so_far)) if *last_job == job => *so_far = so_far.merge(summary),
                _ => seen.summaries.push((job, summary)),
            }
            if offset == 0 {
                seen.first = values.iter().take(FIRST).map(|value| value.widen()).collect();
            }
            let on_stride =
                values.iter().skip((offset.next_multiple_of(stride) - offset) as usize).step_by(stride as usize);
            seen.subset.extend(on_stride.map(|value| value.widen()));
            delivery.send(offset, values, &mut seen.differences)
        })?;
        let mut all = Seen::default();
        for seen in threads {
            all.summaries.extend(seen.summaries);
            all.first.extend(seen.first);
            all.subset.extend(seen.subset);
            all.differences = all.differences.merge(seen.differences);
        }
        delivery.finish(context, record, all.differences, |index| Some(stream.maker(index)))?;

        if let Some(pass) = &input {
            input::note_rounding(record, pass.rounding(), &format!("to {element}"));
        }
        if let nan @ 1.. = nan.load(Ordering::Relaxed) {
            record.note(
                "nan-input",
                format!("the input holds {}; those that are kept stay NaN", counted(nan, "NaN value")),
            );
        }
        record.output = Some(Output::Samples(all.into_samples(T::IS_INTEGER)));
        Ok(())
    }
}

impl Seen {
    fn into_samples(mut self, is_integer: bool) -> Samples {
        // In the order of the jobs, so that the threads do not change the rounding.
        self.summaries.sort_by_key(|&(job, _)| job);
        let summary = self.summaries.iter().fold(Summary::EMPTY, |sum, &(_, job)| sum.merge(job));
        let figure = |value: f64| if is_integer { Figure::Int(value as i64) } else { value.into() };
        let (min, max) = summary.extremes().unzip();
        Samples {
            elems: summary.elems,
            min: min.map(figure),
            max: max.map(figure),
            mean: summary.mean().map(Real),
            std_dev: summary.std_dev().map(Real),
            zeros: summary.zeros,
            first: self.first.into_iter().map(figure).collect(),
            subset: self.subset,
        }
    }
}
