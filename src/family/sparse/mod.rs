//! `sparse-fc`

mod break_even;
mod estimate;
mod matrix;
mod plan;
mod planned;
mod report;

use estimate::{Dimensions, Layer};
use half::f16;
use matrix::occupied_blocks;
use plan::PASS_NAMES;
use planned::Planned;
use report::SparseDetail;

use crate::cost::Overflow;
use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::number::Rounding;
use crate::ops::kernels::first_tensor::size_param;
use crate::ops::params::input::{self, INPUT};
use crate::ops::params::{data, target};
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, Request, SearchRules, schemas_of};
use crate::param::parse::{self, MOST_ELEMS};
use crate::param::{Decimal, Param, Value, ValueKind};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Named, NoDetail, Record, columns};
use crate::words::{grouped, real};

const PASSES: &[&str] = &["inference", "training"];

static IN_CHANNELS: Param = size_param("in_channels", "Input channels per group");
static OUT_CHANNELS: Param = size_param("out_channels", "Output channels per group");
static BATCH: Param = size_param("batch", "The batch size").with_default(Value::count(1));
static GROUPS: Param = size_param("groups", "Groups").with_default(Value::count(1));
static BLOCK: Param = Param::new(
    "block",
    ValueKind::Text,
    "RxC",
    parse::block,
    "The block of weights, out by in; one number is a square, and 1x1 is element sparsity",
)
.with_default(Value::Block(1, 1));
static PASS: Param = Param::new(
    "pass",
    ValueKind::Word(PASSES),
    "PASS",
    |text| parse::word(text, PASSES),
    "Training adds the two gradients",
)
.with_default(Value::Word(PASSES[0]));
static NZ_RATIO: Param = Param::new(
    "nz_ratio",
    ValueKind::Real,
    "R",
    parse::probability,
    "The share of weights that are not zero, such as 0.1 or 1/64",
);
static NONZEROS: Param = Param::count("nonzeros", "N", 0..=u64::MAX, "The number of weights that are not zero");
static OWN: Group = Group {
    heading: "Layer",
    params: &[&IN_CHANNELS, &OUT_CHANNELS, &BATCH, &GROUPS, &BLOCK, &PASS, &NZ_RATIO, &NONZEROS],
};
static TYPED: Group = Group { heading: data::HEADING, params: &[&data::TYPE] };
static CHIP: Group =
    Group { heading: target::HEADING, params: &[&target::TARGET, &target::EVERY_TILE, &target::CLOCK] };

const HIGHLIGHTS: Highlights = Highlights {
    main: &[metric::NONZEROS, metric::CYCLES, metric::FLOOR_CYCLES, metric::TEMP_BYTES, metric::STORED_BYTES],
    plotted: &[metric::CYCLES, metric::FLOOR_CYCLES, metric::DENSE_FLOOR_CYCLES],
};
const BREAK_EVEN_HIGHLIGHTS: Highlights = Highlights {
    main: &[metric::CYCLES, metric::DENSE_CYCLES, metric::SPEEDUP, metric::BREAK_EVEN_RATIO],
    plotted: &[metric::CYCLES, metric::DENSE_CYCLES],
};

pub static OP: Op = Op {
    name: "sparse-fc",
    about: "PopLibs' plan for a sparse fully connected layer",
    examples: &[
        "--in-channels 4096 --out-channels 4096 --nz-ratio 1/64",
        "--input weights.mtx --batch 512 --half --break-even",
        "--input weights.mtx --block 4x4 --batch 512 --pass training",
    ],
    positional: None,
    groups: || vec![&OWN, &planned::GROUP, &TYPED, &input::FROM_FILE, &input::FILE_OPTIONS, &CHIP],
    types: ElementType::FLOATING,
    names: Names { others: &["popsparse::dynamic::FullyConnectedParams"], ..Names::of(&[]) },
    schemas: schemas_of::<SparseDetail, NoDetail>,
    highlights: &HIGHLIGHTS,
    kernel: Kernel::None,
    sizes: &[&IN_CHANNELS, &OUT_CHANNELS],
    columns: columns![
        input input_format tensor column decimal type in_channels out_channels groups batch block pass target tiles
        budget nonzeros nz_ratio flops dense_flops weight_bytes dense_weight_bytes floor_cycles dense_floor_cycles
        detail.out_channels detail.in_channels detail.elems detail.sparsity detail.structure detail.blocks
        detail.pass_flops detail.memory_limit detail.plan detail.steps detail.alternatives detail.solved header
        no_header no_comments partials memory_proportion split break_even cycles seconds temp_bytes tiles_used
        stored_bytes dense_cycles speedup break_even_ratio comments clock dense_partials
    ],
    search: SearchRules { step_of: |request, key, _| Ok(step_of(request, key)), ..SearchRules::SLOW },
    evaluate,
};

/// The channels are whole blocks.
fn step_of(request: &Request, key: &Param) -> u64 {
    match request.get(&BLOCK) {
        Some(&Value::Block(rows, _)) if key.key == OUT_CHANNELS.key => rows,
        Some(&Value::Block(_, cols)) if key.key == IN_CHANNELS.key => cols,
        _ => 1,
    }
}

fn too_large(_: Overflow) -> crate::error::Error {
    invalid!("the layer's cost would overflow 64 bits; lower --in-channels, --out-channels, --groups or --batch")
}

fn dimensions(arguments: &mut Arguments<'_>, input: Option<&Tensor>) -> Result<Dimensions> {
    let (in_channels, out_channels, groups) = match input {
        None => (arguments.count(&IN_CHANNELS)?, arguments.count(&OUT_CHANNELS)?, arguments.count(&GROUPS)?),
        Some(input) => {
            let (rows, cols) = input.matrix_size().expect("it was opened as a matrix");
            for (param, found) in [(&IN_CHANNELS, cols), (&OUT_CHANNELS, rows), (&GROUPS, 1)] {
                if arguments.is_given(param) && arguments.count(param)? != found {
                    return Err(invalid!("{param} contradicts --input, which is one group of {rows} out by {cols} in"));
                } else if !(1..=MOST_ELEMS).contains(&found) {
                    return Err(invalid!(
                        "--input: {} is {rows} x {cols}; a layer has 1 to {} channels each way",
                        input.name,
                        grouped(MOST_ELEMS)
                    ));
                }
            }
            (cols, rows, 1)
        }
    };
    let batch = arguments.count(&BATCH)?;
    let &Value::Block(block_rows, block_cols) = arguments.required(&BLOCK)? else {
        unreachable!("its parser gives a block")
    };
    let dimensions = Dimensions { groups, out_channels, in_channels, batch, block: (block_rows, block_cols) };
    if !dimensions.block_divides_matrix() {
        return Err(invalid!(
            "--block {block_rows}x{block_cols} does not divide the weights of {out_channels} out by {in_channels} in"
        ));
    }
    Ok(dimensions)
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let sparsity = arguments.exactly_one_of(&[&NZ_RATIO, &NONZEROS, &INPUT])?;
    let input = if sparsity.key == INPUT.key {
        Some(input::open_matrix(&mut arguments, context, None)?.0)
    } else {
        input::refuse_file_options(&mut arguments).map(|()| None)?
    };
    let element = data::element_type(&mut arguments, input.as_deref())?;
    let dimensions = dimensions(&mut arguments, input.as_deref())?;
    let (weights, block_size) = (dimensions.weights().map_err(too_large)?, dimensions.block.0 * dimensions.block.1);
    let passes = if arguments.word(&PASS)? == "training" { PASS_NAMES.len() } else { 1 };

    let mut rounding = Rounding::default();
    let layer = if let Some(input) = &input {
        let blocks;
        let count = element.half_or(occupied_blocks::<f16> as fn(_, _) -> _, occupied_blocks::<f32>);
        (blocks, rounding) = input.remembered((element, dimensions.block), || count(input, dimensions.block))?;
        Layer::with_nonzeros(dimensions, blocks * block_size)
    } else if sparsity.key == NZ_RATIO.key {
        Layer::with_ratio(dimensions, arguments.real(&NZ_RATIO)?)
    } else {
        let nonzeros = arguments.count(&NONZEROS)?;
        if nonzeros > weights {
            let Dimensions { groups, out_channels, in_channels, .. } = dimensions;
            return Err(invalid!(
                "--nonzeros: {nonzeros} is more than the {weights} weights of \
                 {groups} x {out_channels} x {in_channels} (groups x out x in)"
            ));
        }
        Layer::with_nonzeros(dimensions, nonzeros)
    };
    let layer = layer.map_err(too_large)?;
    let (mut target, tiles) = target::chip(&mut arguments, &target::EVERY_TILE)?;
    target.clock = arguments.optional(&target::CLOCK).and_then(Value::as_count).unwrap_or(target.clock);
    let cost = layer.cost(element, passes as u64, &target, tiles).map_err(too_large)?;
    let planned = Planned::read(&mut arguments, layer, element, passes > 1, (target, tiles))?;

    let detail = SparseDetail {
        planning: planned.detail(context),
        peak: dimensions.peak(element, &target),
        dense: planned.break_even.as_ref().map(|break_even| break_even.dense),
        out_channels: dimensions.out_channels,
        in_channels: dimensions.in_channels,
        elems: weights,
        sparsity: if dimensions.is_element_sparse() { "element" } else { "block" },
        structure: "unstructured",
        blocks: layer.nonzeros.div_ceil(block_size),
        pass_flops: Named(
            PASS_NAMES
                .into_iter()
                .enumerate()
                .map(|(index, pass)| (pass, if index < passes { cost.pass_flops } else { 0 }))
                .collect(),
        ),
    };
    let figures = Figures::default()
        .with(metric::NONZEROS, layer.nonzeros)
        .with(metric::NZ_RATIO, layer.ratio)
        .with(metric::FLOPS, cost.flops)
        .with(metric::DENSE_FLOPS, cost.dense_flops)
        .with(metric::WEIGHT_BYTES, cost.weight_bytes)
        .with(metric::DENSE_WEIGHT_BYTES, cost.dense_weight_bytes)
        .with(metric::FLOOR_CYCLES, cost.floor_cycles)
        .with(metric::DENSE_FLOOR_CYCLES, cost.dense_floor_cycles);
    let mut record = arguments.into_record(Some(target), &planned.add_figures(figures), detail)?;
    if planned.break_even.is_some() {
        record.highlights = &BREAK_EVEN_HIGHLIGHTS;
    }
    input::note_reading(&mut record, input.as_deref());
    // Only which weights are zero matters here.
    if rounding.to_zero + rounding.to_infinity > 0 {
        input::note_rounding(&mut record, rounding, &format!("to {element}"));
    }
    if sparsity.key == NZ_RATIO.key {
        note_rounded_ratio(context, &mut record, &layer, weights);
    }
    planned.add_notes(context, &mut record);
    Ok(record)
}

fn note_rounded_ratio(context: &Context, record: &mut Record, layer: &Layer, weights: u64) {
    let exact = Decimal::of(layer.ratio)
        .and_then(|ratio| ratio.times(weights))
        .map(|(whole, is_exact)| whole + u128::from(!is_exact));
    if let Some(exact) = exact.filter(|&exact| exact != layer.nonzeros.into()) {
        context.note(record, NoteCode::RatioRounded, || {
            format!(
                "PopLibs rounds {} of {} up in f64, to {}; the exact product gives {exact}",
                real(layer.ratio),
                grouped(weights),
                grouped(layer.nonzeros)
            )
        });
    }
}
