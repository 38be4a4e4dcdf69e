//! `histogram`

use half::f16;

use crate::data::Stored;
use crate::error::{Result, invalid};
use crate::estimate::histogram::{Histogram, Split};
use crate::estimate::vertex::{Coverage, Placement};
use crate::ipu::ElementType;
use crate::kernel::Floating;
use crate::kernel::compare::Differences;
use crate::kernel::histogram::{self, Bins};
use crate::kernel::random::{Distribution, Seed, Stream};
use crate::ops::shared::data::{self, Data};
use crate::ops::shared::delivery::{Delivery, Reference};
use crate::ops::shared::{input, vertex_cost};
use crate::ops::{Class, Context, Group, Kernel, Op, Reader};
use crate::param::{Kind, Param, Real, Value, parse};
use crate::report::{Output, Record, SplitCost};
use crate::source::Source;
use crate::words::{counted, grouped, real};

const MOST_BINS: u64 = 65_535;
/// The IPU counts in float, which stops here.
const MOST_EXACT_COUNT: u64 = 1 << f32::MANTISSA_DIGITS;
const SPLITS: &[&str] = &["auto", Split::ByLimit.name(), Split::ByData.name(), Split::TwoD.name()];

static BINS: Param = Param::new(
    "bins",
    Kind::Count,
    "N",
    |text| parse::count(text, 2..=MOST_BINS),
    "Even bins; the two at the ends are open",
)
.with_default(Value::count(16));
static RANGE: Param =
    Param::new("range", Kind::List, "LO,HI", parse_range, "The range of the even bins [default: that of the data]");
static LIMITS: Param = Param::new(
    "limits",
    Kind::List,
    "L1,L2,..",
    |text| parse::ascending(text, 1..=MOST_BINS as usize - 1),
    "The limits between bins, instead of even bins; 2^-14 and 1/64 are numbers too",
);
static ABS: Param = Param::switch("abs", "Count magnitudes");
static SPLIT: Param = Param::new(
    "split",
    Kind::Word(SPLITS),
    "SPLIT",
    |text| parse::word(text, SPLITS),
    "How a tile's workers share the work",
)
.with_default(Value::Word(SPLITS[0]));
static MISALIGN: Param = Param::new(
    "misalign",
    Kind::Count,
    "N",
    |text| parse::count(text, 0..=3),
    "Elements by which the data starts past an 8-byte boundary",
)
.with_default(Value::count(0));
static OWN: Group =
    Group { heading: "Histogram", params: &[&BINS, &RANGE, &LIMITS, &ABS, &SPLIT, &MISALIGN, &input::SKIP_MISSING] };

pub static OP: Op = Op {
    name: "histogram",
    about: "Cost and counts of a popops histogram",
    examples: &[
        "--half --elems 4096",
        "--elems 1Mi --abs --limits 2^-6,1 --tiles all --explain",
        "--half --elems 4Ki --sweep bins=2..256:x2",
        "--input model.safetensors --tensor NAME --tiles all",
    ],
    positional: None,
    groups: || vertex_cost::groups(&[&OWN], data::GENERATED_OR_READ),
    types: ElementType::FLOATING,
    classes: &[
        Class {
            name: "popops::Histogram1D",
            old_name: "popops::Histogram",
            switches: &["abs", "by-limit"],
            implies: |switches| implied(switches[0], if switches[1] { Split::ByLimit } else { Split::ByData }),
        },
        Class {
            switches: &["abs"],
            implies: |switches| implied(switches[0], Split::TwoD),
            ..Class::plain("popops::Histogram2D")
        },
    ],
    costs: &vertex_cost::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

fn implied(abs: bool, split: Split) -> Vec<(&'static Param, String)> {
    vec![(&ABS, abs.to_string()), (&SPLIT, split.name().into())]
}

fn parse_range(text: &str) -> Result<Value, String> {
    let range = parse::ascending(text, 2..=2)?;
    // Limits are worked out as LO + i (HI - LO) / bins.
    let is_finite = range.as_list().is_some_and(|ends| ((ends[1].0 - ends[0].0) * MOST_BINS as f64).is_finite());
    if is_finite { Ok(range) } else { Err("the range is too wide, or not finite".into()) }
}

/// Where the limits come from.
#[derive(Clone, Copy)]
enum Limits<'a> {
    Listed(&'a [Real]),
    /// Over the data's own range if none is given.
    Even {
        bins: u64,
        range: Option<(f64, f64)>,
    },
}

impl<'a> Limits<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let is_listed =
            |rival| reader.one_of(&[&LIMITS, rival]).map(|param| param.is_some_and(|param| param.key == LIMITS.key));
        if is_listed(&BINS)? & is_listed(&RANGE)? {
            return Ok(Self::Listed(reader.required(&LIMITS)?.as_list().unwrap_or_default()));
        }
        Ok(Self::Even {
            bins: reader.count(&BINS)?,
            range: reader.optional(&RANGE).and_then(Value::as_list).map(|ends| (ends[0].0, ends[1].0)),
        })
    }

    fn bins(self) -> u64 {
        match self {
            Self::Listed(limits) => limits.len() as u64 + 1,
            Self::Even { bins, .. } => bins,
        }
    }

    /// The limits before rounding, unless they wait for the data's range.
    fn exact(self) -> Option<Vec<f64>> {
        match self {
            Self::Listed(limits) => Some(limits.iter().map(|limit| limit.0).collect()),
            Self::Even { bins, range } => range.map(|range| even_limits(bins, range)),
        }
    }
}

fn even_limits(bins: u64, (low, high): (f64, f64)) -> Vec<f64> {
    (1..bins).map(|index| low + index as f64 * (high - low) / bins as f64).collect()
}

/// Rounds limits to the element type, and notes what that does to the bins.
fn rounded_limits(exact: &[f64], element: ElementType, record: &mut Record) -> Vec<f32> {
    let limits: Vec<f32> = exact.iter().map(|&limit| element.round(limit) as f32).collect();
    if let Some((&exact, _)) = exact.iter().zip(&limits).find(|(exact, limit)| exact.is_finite() && limit.is_infinite())
    {
        record
            .note("infinite-limits", format!("the limit {} is infinite as a {element}; narrow the range", real(exact)));
    }
    if let equal @ 1.. = limits.windows(2).filter(|pair| pair[0] == pair[1]).count() {
        record.note(
            "equal-limits",
            format!(
                "{} must stay empty, between limits that are equal as {element}; use fewer bins or a wider range",
                counted(equal as u64, "bin")
            ),
        );
    }
    limits
}

fn evaluate(mut reader: Reader<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated_or_read(&mut reader, context)?;
    let (element, limits, abs) = (data.element, Limits::read(&mut reader)?, reader.switch(&ABS));
    let split = reader.word(&SPLIT)?;
    let split = Split::ALL.into_iter().find(|known| known.name() == split);
    let misalign = reader.count(&MISALIGN)?;
    if misalign >= element.lanes() {
        return Err(invalid!("--misalign: {misalign} is out of range for {element}; use 0 to {}", element.lanes() - 1));
    }
    let seed = if data.input.is_some() {
        reader
            .refuse(data::SEEDED.params, "has no use with --input, since nothing is generated")
            .map(|()| Seed::default())?
    } else {
        data::seed(&mut reader)?
    };
    let placement = vertex_cost::place(&mut reader, &data)?;
    let vertex = Histogram { element, bins: limits.bins(), abs, split, misalign };
    let mut record = vertex_cost::record(reader, context, &placement, &vertex)?;
    let detail = vertex_cost::detail(&mut record);
    detail.split = Some(vertex.split(&placement.target, detail.tile_elems).name());
    if context.explain {
        detail.splits =
            Split::ALL.into_iter().map(|split| split_cost(&placement, vertex, split)).collect::<Result<_>>()?;
    }
    input::note_reading(&mut record, data.input.as_deref());

    let known_limits = limits.exact().map(|exact| rounded_limits(&exact, element, &mut record));
    if context.runs_kernel(&mut record, data.too_large()) {
        let job = Job { data: &data, seed, placement, vertex, known_limits };
        if element == ElementType::Half {
            job.run::<f16>(context, &mut record)
        } else {
            job.run::<f32>(context, &mut record)
        }?;
    }
    Ok(record)
}

fn split_cost(placement: &Placement, vertex: Histogram, split: Split) -> Result<SplitCost> {
    let estimate = placement.estimate(&Histogram { split: Some(split), ..vertex })?;
    Ok(SplitCost {
        split: split.name(),
        poplibs_cycles: estimate.poplibs.total(),
        counted_cycles: estimate.counted.map(|counted| counted.cycles.total()),
        tile_bytes: estimate.bytes.total(),
        kernel_limit: matches!(estimate.coverage, Coverage::Fails(_)),
    })
}

/// One run of the kernel.
struct Job<'a> {
    data: &'a Data,
    seed: Seed,
    placement: Placement,
    vertex: Histogram,
    known_limits: Option<Vec<f32>>,
}

impl Job<'_> {
    fn run<T: Stored + Floating>(self, context: &Context, record: &mut Record) -> Result<()> {
        let (engine, Histogram { element, bins, abs, .. }) = (&context.engine, self.vertex);
        let reference = Reference::open::<u64>(context, &[bins])?;
        let delivery = Delivery::<u64>::open(context, &[bins], &reference)?;
        let generated = Stream::<T>::new(
            engine.level,
            Distribution::Normal { mean: 0.0, std_dev: 1.0 },
            element,
            self.seed,
            self.data.elems,
            self.placement.tiles,
        );
        let new_pass = || self.data.input.as_ref().map(|input| input.pass());
        let limits = match self.known_limits {
            Some(limits) => limits,
            None => {
                let range = histogram::finite_range(
                    engine,
                    new_pass().as_ref().map_or(&generated as &dyn Source<T>, |input| input),
                    abs,
                )?;
                rounded_limits(
                    &even_limits(bins, range.map_or((0.0, 1.0), |(low, high)| (low.into(), high.into()))),
                    element,
                    record,
                )
            }
        };
        let (bins, input) = (Bins { limits, abs }, new_pass());
        let counts =
            histogram::count(engine, input.as_ref().map_or(&generated as &dyn Source<T>, |input| input), &bins)?;
        let mut differences = Differences::default();
        delivery.send(0, &counts.bins, &mut differences)?;
        delivery.finish(context, record, differences, |_| None)?;

        if let Some(pass) = &input {
            input::note_rounding(record, pass.rounding(), &format!("to {element}"));
        }
        if counts.nan > 0 {
            record.note(
                "nan-input",
                format!(
                    "the input holds {}, which the last bin counts, as on the IPU",
                    counted(counts.nan, "NaN value")
                ),
            );
        }
        // PopLibs adds the tiles' counts as integers, so only one tile's own can be too large.
        let most_on_a_tile = self.placement.most_elems_on_a_tile();
        if let Some(&count) = counts.bins.iter().max().filter(|&&count| count.min(most_on_a_tile) > MOST_EXACT_COUNT) {
            record.note(
                "count-above-float",
                format!(
                    "a bin holds {}; a tile counts in float, which is exact only up to {}",
                    grouped(count),
                    grouped(MOST_EXACT_COUNT)
                ),
            );
        }
        let limits = bins.limits.into_iter().map(|limit| Real(limit.into())).collect();
        record.output = Some(Output::Histogram { limits, counts: counts.bins, nan: counts.nan });
        Ok(())
    }
}
