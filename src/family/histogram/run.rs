//! Runs the histogram's kernel on a request's data.

use std::sync::Arc;

use half::f16;

use super::estimate::Histogram;
use super::kernel::{self, Bins, Counts};
use super::limits::{even_limits, rounded_limits};
use super::report::BinCounts;
use crate::cost::vertex::Placement;
use crate::data::{Pass, Tensor};
use crate::error::Result;
use crate::family::random::kernel::{Distribution, Seed, Stream};
use crate::ipu::ElementType;
use crate::kernel::Floating;
use crate::note::NoteCode;
use crate::number::{Number, Rounding};
use crate::ops::Context;
use crate::ops::kernels::delivery::{Delivery, Results};
use crate::ops::params::input;
use crate::param::Real;
use crate::report::Record;
use crate::source::Source;
use crate::words::{counted, grouped};

/// The IPU counts in float, which stops here.
const MOST_EXACT_COUNT: u64 = 1 << f32::MANTISSA_DIGITS;

/// Takes a file's tensor, or `None` for generated data.
type Counter<'a> = dyn FnMut(Option<&Arc<Tensor>>) -> Result<()> + 'a;

pub struct Job<'a> {
    /// Shows a counter each of the tensors to count.
    pub each_input: &'a dyn Fn(&mut Counter<'_>) -> Result<()>,
    pub seed: Seed,
    pub placement: Placement,
    pub vertex: Histogram,
    /// `None` for even bins over the data's own range.
    pub known_limits: Option<Vec<f32>>,
}

impl Job<'_> {
    pub fn run(self, context: &Context, record: &mut Record) -> Result<()> {
        if self.vertex.element == ElementType::Half {
            self.run_as::<f16>(context, record)
        } else {
            self.run_as::<f32>(context, record)
        }
    }

    fn run_as<T: Floating>(self, context: &Context, record: &mut Record) -> Result<()> {
        let (engine, Histogram { element, bins, abs, .. }) = (&context.engine, self.vertex);
        let delivery = Delivery::open(context, &Results::exact(u64::DTYPE, &[bins]))?;
        let standard_normal = Distribution::Normal { mean: 0.0, std_dev: 1.0 };
        let generated = Stream::<T>::new(
            engine.level,
            standard_normal,
            element,
            self.seed,
            self.placement.elems,
            self.placement.tiles,
        );
        let each_source = |visit: &mut dyn FnMut(&dyn Source<T>) -> Result<()>| {
            let mut rounding = Rounding::default();
            (self.each_input)(&mut |tensor| {
                let Some(pass) = tensor.map(Pass::over) else { return visit(&generated) };
                visit(&pass).map(|()| rounding.add(pass.rounding()))
            })
            .map(|()| rounding)
        };
        let limits = match self.known_limits {
            Some(limits) => limits,
            None => {
                let mut ranges = Vec::new();
                each_source(&mut |source| kernel::finite_range(engine, source, abs).map(|range| ranges.extend(range)))?;
                let range = ranges
                    .into_iter()
                    .reduce(|(low, high), (other_low, other_high)| (low.min(other_low), high.max(other_high)));
                let range = range.map_or((0.0, 1.0), |(low, high)| (low.into(), high.into()));
                rounded_limits(&even_limits(bins, range), element, record)
            }
        };
        let (mut counts, bins) = (Counts { bins: vec![0; bins as usize], nan: 0 }, Bins { limits, abs });
        let rounding = each_source(&mut |source| {
            let more = kernel::count(engine, source, &bins)?;
            counts.bins.iter_mut().zip(more.bins).for_each(|(count, more)| *count += more);
            counts.nan += more.nan;
            Ok(())
        })?;
        delivery.send(0, bytemuck::cast_slice(&counts.bins))?;
        delivery.finish(record, |_| None)?;

        input::note_rounding(record, rounding, &format!("to {element}"));
        if counts.nan > 0 {
            let nan = counted(counts.nan, "NaN value");
            record.note(NoteCode::NanInput, format!("the input holds {nan}, which the last bin counts, as on the IPU"));
        }
        // PopLibs adds the tiles' counts as integers, so only one tile's own can be too large.
        let most_on_a_tile = self.placement.most_elems_on_a_tile();
        if let Some(&count) = counts.bins.iter().max().filter(|&&count| count.min(most_on_a_tile) > MOST_EXACT_COUNT) {
            let (count, exact) = (grouped(count), grouped(MOST_EXACT_COUNT));
            record.note(
                NoteCode::CountAboveFloat,
                format!("a bin holds {count}; a tile counts in float, which is exact only up to {exact}"),
            );
        }
        let limits = bins.limits.into_iter().map(|limit| Real(limit.into())).collect();
        record.output = Some(Arc::new(BinCounts { limits, counts: counts.bins, nan: counts.nan, of_magnitudes: abs }));
        Ok(())
    }
}
