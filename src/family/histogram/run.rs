//! Runs the histogram's kernel on a request's data.

use std::sync::Arc;

use super::estimate::Histogram;
use super::kernel::{self, Bins};
use super::limits::{even_limits, rounded_limits};
use super::report::BinCounts;
use crate::data::Pass;
use crate::error::Result;
use crate::estimate::vertex::Placement;
use crate::family::random::kernel::{Distribution, Seed, Stream};
use crate::kernel::Floating;
use crate::number::Number;
use crate::ops::Context;
use crate::ops::shared::data::Data;
use crate::ops::shared::delivery::Delivery;
use crate::ops::shared::input;
use crate::param::Real;
use crate::report::Record;
use crate::source::Source;
use crate::words::{counted, grouped};

/// The IPU counts in float, which stops here.
const MOST_EXACT_COUNT: u64 = 1 << f32::MANTISSA_DIGITS;

pub struct Job<'a> {
    pub data: &'a Data,
    pub seed: Seed,
    pub placement: Placement,
    pub vertex: Histogram,
    /// `None` for even bins over the data's own range.
    pub known_limits: Option<Vec<f32>>,
}

impl Job<'_> {
    pub fn run<T: Floating>(self, context: &Context, record: &mut Record) -> Result<()> {
        let (engine, Histogram { element, bins, abs, .. }) = (&context.engine, self.vertex);
        let delivery = Delivery::open(context, u64::DTYPE, &[bins])?;
        let standard_normal = Distribution::Normal { mean: 0.0, std_dev: 1.0 };
        let generated =
            Stream::<T>::new(engine.level, standard_normal, element, self.seed, self.data.elems, self.placement.tiles);
        let new_pass = || self.data.input.as_ref().map(Pass::over);
        let limits = match self.known_limits {
            Some(limits) => limits,
            None => {
                let range = kernel::finite_range(
                    engine,
                    new_pass().as_ref().map_or(&generated as &dyn Source<T>, |pass| pass),
                    abs,
                )?;
                let range = range.map_or((0.0, 1.0), |(low, high)| (low.into(), high.into()));
                rounded_limits(&even_limits(bins, range), element, record)
            }
        };
        let (bins, pass) = (Bins { limits, abs }, new_pass());
        let counts = kernel::count(engine, pass.as_ref().map_or(&generated as &dyn Source<T>, |pass| pass), &bins)?;
        delivery.send(0, bytemuck::cast_slice(&counts.bins))?;
        delivery.finish(record, |_| None)?;

        if let Some(pass) = &pass {
            input::note_rounding(record, pass.rounding(), &format!("to {element}"));
        }
        if counts.nan > 0 {
            let nan = counted(counts.nan, "NaN value");
            record.note("nan-input", format!("the input holds {nan}, which the last bin counts, as on the IPU"));
        }
        // PopLibs adds the tiles' counts as integers, so only one tile's own can be too large.
        let most_on_a_tile = self.placement.most_elems_on_a_tile();
        if let Some(&count) = counts.bins.iter().max().filter(|&&count| count.min(most_on_a_tile) > MOST_EXACT_COUNT) {
            let (count, exact) = (grouped(count), grouped(MOST_EXACT_COUNT));
            record.note(
                "count-above-float",
                format!("a bin holds {count}; a tile counts in float, which is exact only up to {exact}"),
            );
        }
        let limits = bins.limits.into_iter().map(|limit| Real(limit.into())).collect();
        record.output = Some(Arc::new(BinCounts { limits, counts: counts.bins, nan: counts.nan, of_magnitudes: abs }));
        Ok(())
    }
}
