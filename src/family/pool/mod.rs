//! `pool max|average`

mod estimate;
mod kernel;

pub use estimate::{PoolKind, Pooling};
use kernel::Pooled;
use schemars::JsonSchema;
use serde::Serialize;

use crate::cost::{Refusal, Step};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::kernel::ResultRounder;
use crate::kernel::accuracy::Accuracy;
use crate::kernel::pattern::Pattern;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::first_tensor::size_param;
use crate::ops::kernels::on_request::{self, Files};
use crate::ops::params::images::Images;
use crate::ops::params::{data, input, model, target, window};
use crate::ops::records::advice;
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, Value};
use crate::plan::bisect;
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Detail, Record, Samples, columns};
use crate::words::{counted, joined_by};

static OPERATION: Param = Param::choice::<PoolKind>("operation", "KIND", "What is taken of each window");
static BATCH: Param = size_param("batch", "Images at once").with_default(Value::count(1)).pasted();
static CHANNELS: Param = size_param("channels", "Channels, each of which is pooled by itself");
static KERNEL: Param = window::extent_param("kernel", "The window's size [default: --size]");
static STRIDE: Param = window::extent_param("stride", "The step between outputs [default: --kernel]");
static GRADIENT: Param = Param::switch("gradient", "The backward pass");
static LAYER: Group = Group {
    heading: "Layer",
    params: &[&BATCH, &CHANNELS, &window::SIZE, &KERNEL, &STRIDE, &window::PADDING, &GRADIENT, &data::TYPE],
};

pub static OP: Op = Op {
    name: "pool",
    about: "A max or average pooling layer, by our model",
    examples: &[
        "max --channels 64 --size 112x112 --kernel 3 --stride 2 --half",
        "average --batch 4 --channels 2048 --size 7x7 --gradient",
    ],
    positional: Some(&OPERATION),
    groups: || {
        vec![&LAYER, &input::FROM_FILE, &input::FILE_OPTIONS, &on_request::SEEDED, &target::OF_A_PLANNER, &model::GROUP]
    },
    types: ElementType::FLOATING,
    names: Names {
        others: &["popnn::pooling::pool"],
        relatives: &["popnn::MaxPooling", "popnn::SumPooling"],
        classes: &[],
    },
    highlights: &Highlights {
        main: &[metric::CYCLES, metric::TILES_USED, metric::TILE_BYTES],
        plotted: &[metric::CYCLES],
    },
    kernel: Kernel::Writes,
    schemas: schemas_of::<PoolDetail, Samples>,
    sizes: &[&CHANNELS, &window::SIZE],
    columns: columns![
        operation batch channels size kernel stride padding gradient type target tiles clock tile_memory model budget
        cycles seconds flops tiles_used tile_bytes detail.output_size detail.steps detail.solved
        input input_format tensor column decimal header no_header comments no_comments seed
    ],
    search: SearchRules::PLAIN,
    evaluate,
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
struct PoolDetail {
    #[serde(skip)]
    pooling: Pooling,
    /// On each axis.
    output_size: Vec<u64>,
    /// They sum to `cycles`.
    steps: Vec<Step>,
}

impl Detail for PoolDetail {
    fn title(&self, _: &Record) -> Option<String> {
        let Pooling { kind, channels, is_gradient, .. } = self.pooling;
        Some(format!(
            "{} {kind} pool of {} from {} to {}",
            if is_gradient { "The gradient of the" } else { "The" },
            counted(channels, "channel"),
            joined_by(self.pooling.windows().map(|window| window.size), "x"),
            joined_by(&self.output_size, "x"),
        ))
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        (name == metric::CYCLES.name).then(|| "tile cycles, by our model".into())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let kind = arguments.choice(&OPERATION)?;
    let file = Images::open(&mut arguments, context)?;
    let images = Images::of(&arguments, file, &KERNEL, None)?;
    let batch = images.batch(&mut arguments, &BATCH)?;
    let channels = images.channels(&mut arguments, &CHANNELS)?;
    let size = &images.size(&mut arguments)?;
    images.check(batch, channels, size)?;
    let kernel = window::per_axis(&mut arguments, &KERNEL, size.len(), Some(size))?;
    let stride = window::per_axis(&mut arguments, &STRIDE, size.len(), Some(&kernel))?;
    let mut windows = window::unpadded(size, &kernel, &stride);
    window::pad(&mut arguments, &mut windows, false)?;
    let cols = windows.pop().expect("a size has an axis");
    let pooling =
        Pooling { kind, batch, channels, rows: windows.pop(), cols, is_gradient: arguments.switch(&GRADIENT) };
    let element = data::element_type_of(&mut arguments, images.file.as_deref(), &|_| false)?;
    let pattern = Pattern { seed: on_request::seed(&mut arguments) };
    let (target, tiles) = target::read_for_a_planner(&mut arguments)?;
    let model = model::read_uncounted(&mut arguments)?;
    let cost = pooling.estimate(element, &target, tiles, model).map_err(|refusal| match refusal {
        Refusal::NoOutput => invalid!("{refusal}: {KERNEL} is larger than --size with its --padding"),
        _ => invalid!("{refusal}; use a smaller {BATCH}, {CHANNELS}, --size or {KERNEL}"),
    })?;

    let detail = PoolDetail { pooling, output_size: pooling.output_size(), steps: cost.steps.to_vec() };
    let mut record = arguments.into_record(Some(target), &Figures::of(&cost, &target)?, detail)?;
    let trust = "this is our model around PopLibs' vertex, not its own figure; PopLibs' simulated max pools are 1.3 to 2.1 times slower than we say";
    record.note(NoteCode::Modelled, trust.into());
    advice::note_fit(context, &mut record, cost.tile_bytes, &target, || {
        let fits = |batch| {
            Pooling { batch, ..pooling }
                .estimate(element, &target, tiles, model)
                .is_ok_and(|cost| cost.tile_bytes <= target.tile_memory)
        };
        match fits(1) {
            true => format!("it fits with {BATCH} {}", bisect(1, batch, |batch| !fits(batch)) - 1),
            false => "even one image is too large, so split it".into(),
        }
    });
    run(context, &mut record, pooling, &images, element.dtype(), pattern).map(|()| record)
}

fn run(
    context: &Context,
    record: &mut Record,
    pooling: Pooling,
    images: &Images,
    dtype: Dtype,
    pattern: Pattern,
) -> Result<()> {
    /// A plane is held in memory.
    const MOST_PLANE_ELEMS: usize = 1 << 26;
    let mut files = Files::default();
    let input = files.operand(images.file.as_ref(), dtype);
    if !files.asks_for_a_run(context, record) {
        return Ok(());
    }
    let level = context.engine.level;
    let rounder = &ResultRounder::new(level, dtype);
    let pooled = Pooled { level, pooling, input: input.unwrap_or_else(|| pattern.values(dtype)), rounder };
    if pooling.is_gradient {
        return files.cannot_run(context, record, format!("{GRADIENT}: only the forward pass has a reference result"));
    } else if pooled.plane_elems().iter().any(|&elems| elems > MOST_PLANE_ELEMS) {
        return files.cannot_run(context, record, "--size: the kernel takes at most 2^26 values in a channel".into());
    }
    let accuracy = match pooling.kind {
        PoolKind::Max => Accuracy::Nearest,
        PoolKind::Average => {
            Accuracy::Summed { length: pooling.windows().map(|window| window.kernel).product(), terms: None }
        }
    };
    let shape = &images.result_shape(pooling.batch, pooling.channels, &pooling.output_size());
    files.deliver(context, record, &pooled, rounder, Results { dtype, shape, accuracy })
}
