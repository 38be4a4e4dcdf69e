//! The commands `matmul` and `conv`.

use super::layer::{ConvPass, Convolution, Product};
use super::matmul::{self, Operands};
use super::pins::{BySwap, Pins, Rule};
use super::plan::{Serial, Side, Sides};
use super::problem::{Axes, Origin, Problem};
use super::reference;
use super::report::{CONV_SIDES, PlanDetail, PlannedDetail, Subject};
use super::search::search;
use super::vertex::{Grain, Method};
use crate::cost::Refusal;
use crate::data::Tensor;
use crate::error::{Error, Result, invalid};
use crate::ipu::ElementType::{self, Float, Half, Quarter};
use crate::ipu::target::TARGETS;
use crate::ops::kernels::first_tensor::size_from_file;
use crate::ops::kernels::on_request;
use crate::ops::params::images::extents_from_file;
use crate::ops::params::input;
use crate::ops::params::{data, planning, target, window};
use crate::ops::records::advice;
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::plan::Options;
use crate::report::Samples;
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{Record, columns};
use crate::words::alternatives;
use crate::words::{counted, grouped, real};

const MOST_PINNED: u64 = Convolution::MOST_ELEMS;

const fn side(key: &'static str, help: &'static str) -> Param {
    Param::count(key, "N", 1..=Product::MOST_SIDE, help)
}

const fn counts<const LEAST: usize, const MOST: usize>(
    key: &'static str,
    names: &'static str,
    help: &'static str,
) -> Param {
    Param::new(key, ValueKind::List, names, |text| parse::counts(text, LEAST..=MOST, 1..=MOST_PINNED), help)
}

static PARTIALS: Param = planning::partials_param();
static PROPORTION: Param = planning::proportion_param();
static METHOD: Param = Param::choice::<Method>("method", "METHOD", "The family of vertex");
static GRAIN: Param = counts::<3, 3>("grain", "GROUPS,INNER,HELD", "What the vertex takes at once along each side");
static COMBINE: Param = side("combine", "Groups merged into one");
const PINS_HEADING: &str = "Pins, each of which fixes one choice";

static ROWS: Param = side("m", "Rows of the left matrix");
static INNER: Param = side("k", "Its columns, and the rows of the right matrix");
static COLS: Param = side("n", "Columns of the right matrix");
static PRODUCTS: Param = side("groups", "Independent products").with_default(Value::count(1));
static SIDES: matmul::Sides = matmul::Sides { groups: &PRODUCTS, rows: &ROWS, inner: &INNER, cols: &COLS };
static MATMUL_SPLIT: Param = counts::<3, 4>("split", "ROWS,INNER,COLS[,GROUPS]", "Tiles along each side");
static MATMUL_SERIAL: Param = counts::<3, 3>("serial", "ROWS,INNER,COLS", "Steps in time along each side");
static MATMUL_SWAP: Param = Param::boolean("swap", "Whether the left matrix is held while the right one streams past");
static PRODUCT: Group =
    Group { heading: "Product", params: &[&ROWS, &INNER, &COLS, &PRODUCTS, &data::TYPE, &PARTIALS, &PROPORTION] };
static MATMUL_PINS: Group =
    Group { heading: PINS_HEADING, params: &[&MATMUL_SPLIT, &MATMUL_SERIAL, &MATMUL_SWAP, &METHOD, &GRAIN, &COMBINE] };

pub static MATMUL: Op = Op {
    name: "matmul",
    about: "PopLibs' plan for a dense matrix product, and its cost",
    examples: &[
        "--m 512 --k 768 --n 3072 --half",
        "--m 128 --k 64 --n 128 --groups 12 --half --explain",
        "--m 4Ki --k 4Ki --n 4Ki --sweep memory-proportion=0.2,0.4,0.6",
    ],
    positional: None,
    groups: || {
        vec![
            &PRODUCT,
            &input::FROM_FILE,
            &input::FILE_OPTIONS,
            &on_request::SEEDED,
            &matmul::OPERANDS,
            &MATMUL_PINS,
            &target::OF_A_PLANNER,
        ]
    },
    types: &[Half, Float, Quarter],
    names: Names {
        others: &["poplin::matMul"],
        relatives: &["poplin::ConvPartial", "poplin::OuterProduct"],
        classes: &[],
    },
    highlights: &Highlights {
        main: &[metric::CYCLES, metric::SECONDS, metric::TEMP_BYTES, metric::TILES_USED],
        plotted: &[metric::CYCLES, metric::TEMP_BYTES],
    },
    kernel: Kernel::Writes,
    schemas: schemas_of::<PlannedDetail, Samples>,
    sizes: &[&ROWS, &INNER, &COLS],
    columns: columns![
        m k n groups type partials memory_proportion split serial swap method grain combine target tiles clock
        tile_memory budget cycles temp_bytes flops seconds tiles_used detail.plan detail.steps detail.memory_limit
        detail.alternatives detail.solved
        input input_format tensor column decimal header no_header comments no_comments seed input2 tensor2 column2
        transpose2
    ],
    search: SearchRules::PLAIN,
    evaluate: evaluate_matmul,
};

const fn layer_count(key: &'static str, help: &'static str) -> Param {
    Param::count(key, "N", 1..=Convolution::MOST_ELEMS, help)
}

static BATCH: Param = layer_count("batch", "Images at once").with_default(Value::count(1));
static IN_CHANNELS: Param = layer_count("in_channels", "Channels of the input, over all groups");
static OUT_CHANNELS: Param = layer_count("out_channels", "Channels of the output, over all groups");
static GROUPS: Param =
    layer_count("groups", "Groups of channels; as many as the channels is depthwise").with_default(Value::count(1));
static KERNEL: Param = window::extent_param("kernel", "The kernel's size");
static STRIDE: Param = window::extent_param("stride", "The step between outputs [default: 1]");
static DILATION: Param = window::extent_param("dilation", "The step between the kernel's positions [default: 1]");
static TRANSPOSED: Param = Param::switch("transposed", "As PyTorch's ConvTranspose");
static OUTPUT_PADDING: Param = window::output_padding_param();
static PASS: Param = Param::choice::<ConvPass>("pass", "PASS", "Which pass of the layer; forward is that of training")
    .with_default(Value::Word("inference"));
static CONV_SWAP: Param = Param::boolean("swap", "Whether the activations are held while the weights stream past");
static EXPAND: Param = Param::choice::<Axes>("expand", "AXES", "The axes whose kernel is written out, as im2col does");
static FOLD: Param = Param::choice::<Axes>("fold", "AXES", "The axes whose positions are turned into channels");
static CONV_SPLIT: Param = counts::<6, 7>("split", "BATCH,ROWS,COLS,TAPS,INNER,HELD[,GROUPS]", "Tiles along each side");
static CONV_SERIAL: Param = counts::<2, 2>("serial", "INNER,HELD", "Steps in time along each side");
static LAYER: Group = Group {
    heading: "Layer",
    params: &[
        &BATCH,
        &IN_CHANNELS,
        &OUT_CHANNELS,
        &GROUPS,
        &window::SIZE,
        &KERNEL,
        &STRIDE,
        &DILATION,
        &window::PADDING,
        &TRANSPOSED,
        &OUTPUT_PADDING,
        &PASS,
        &data::TYPE,
        &PARTIALS,
        &PROPORTION,
    ],
};
static CONV_PINS: Group = Group {
    heading: PINS_HEADING,
    params: &[&CONV_SPLIT, &CONV_SERIAL, &CONV_SWAP, &EXPAND, &FOLD, &METHOD, &GRAIN, &COMBINE],
};

pub static CONV: Op = Op {
    name: "conv",
    about: "PopLibs' plan for a convolution, and its cost",
    examples: &[
        "--in-channels 64 --out-channels 64 --size 56x56 --kernel 3",
        "--in-channels 3 --out-channels 8 --size 99x99 --kernel 7 --half",
        "--in-channels 80 --out-channels 384 --size 3000 --kernel 3",
    ],
    groups: || {
        vec![
            &LAYER,
            &input::FROM_FILE,
            &input::FILE_OPTIONS,
            &on_request::SEEDED,
            &reference::OPERANDS,
            &CONV_PINS,
            &target::OF_A_PLANNER,
        ]
    },
    names: Names { others: &["poplin::convolution"], ..MATMUL.names },
    sizes: &[&IN_CHANNELS, &OUT_CHANNELS, &window::SIZE, &KERNEL],
    columns: columns![
        batch in_channels out_channels groups size kernel stride dilation padding transposed output_padding pass type
        partials memory_proportion split serial swap expand fold method grain combine target tiles clock tile_memory
        budget cycles temp_bytes flops seconds tiles_used detail.plan detail.steps detail.memory_limit
        detail.output_size detail.alternatives detail.solved
        input input_format tensor column decimal header no_header comments no_comments seed input2 tensor2 column2
        input3 tensor3 column3
    ],
    search: SearchRules {
        step_of: |request, key, _| match key.key {
            "in_channels" | "out_channels" => Ok(request.get(&GROUPS).and_then(Value::as_count).unwrap_or(1)),
            _ => Ok(1),
        },
        patience: 256,
        ..SearchRules::PLAIN
    },
    evaluate: evaluate_conv,
    ..MATMUL
};

/// `own` has the pins that the two commands spell differently.
fn with_vertex_pins(arguments: &mut Arguments<'_>, own: Pins) -> Pins {
    Pins {
        method: arguments.optional_choice(&METHOD),
        grain: arguments.optional_counts(&GRAIN).map(|[groups, inner, held]| Grain { groups, inner, held }),
        combine: arguments.optional(&COMBINE).and_then(Value::as_count),
        ..own
    }
}

fn read_matmul_pins(arguments: &mut Arguments<'_>) -> Pins {
    let split = arguments.optional_counts(&MATMUL_SPLIT).map(|[rows, inner, cols, groups]| {
        let sides = |held, streamed| {
            Sides::of([(Side::Groups, groups), (Side::Held, held), (Side::Inner, inner), (Side::Cols, streamed)])
        };
        BySwap { unswapped: sides(cols, rows), swapped: sides(rows, cols) }
    });
    let serial = arguments.optional_counts(&MATMUL_SERIAL).map(|[rows, inner, cols]| {
        let steps = |held, streamed| (streamed == 1).then_some(Serial { held, inner, hoist: false });
        BySwap { unswapped: steps(cols, rows), swapped: steps(rows, cols) }
    });
    let swap = arguments.optional_boolean(&MATMUL_SWAP);
    with_vertex_pins(arguments, Pins { split, serial, swap, ..Pins::default() })
}

fn read_conv_pins(arguments: &mut Arguments<'_>) -> Pins {
    let split = arguments.optional_counts::<7>(&CONV_SPLIT).map(|tiles| Sides::of(CONV_SIDES.into_iter().zip(tiles)));
    let serial =
        arguments.optional_counts(&CONV_SERIAL).map(|[inner, held]| Some(Serial { held, inner, hoist: false }));
    let own = Pins {
        split: split.map(BySwap::either_way),
        serial: serial.map(BySwap::either_way),
        swap: arguments.optional_boolean(&CONV_SWAP),
        expand: arguments.optional_choice(&EXPAND),
        fold: arguments.optional_choice(&FOLD),
        ..Pins::default()
    };
    with_vertex_pins(arguments, own)
}

fn evaluate_matmul(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let operands = Operands::read(&mut arguments, context, &SIDES)?;
    let problem = operands
        .product
        .problem(operands.element)
        .map_err(|_| invalid!("--groups times --m, --k and --n is out of range; use at most 2^44"))?;
    let mut record = record(arguments, context, Subject::Matmul(operands.product), &problem, read_matmul_pins)?;
    operands.run(context, &mut record).map(|()| record)
}

/// The channels out and the groups. The weights' file shows both, but for the groups of a transposed convolution.
fn read_channels_out(arguments: &mut Arguments<'_>, in_channels: u64, weights: Option<&Tensor>) -> Result<[u64; 2]> {
    let Some(file @ Tensor { name, shape, .. }) = weights else {
        return Ok([arguments.count(&OUT_CHANNELS)?, arguments.count(&GROUPS)?]);
    };
    let is_transposed = arguments.request.get(&TRANSPOSED) == Some(&Value::Switch(true));
    let suits_a_plain_one =
        shape[1] > 0 && in_channels.is_multiple_of(shape[1]) && shape[0].is_multiple_of(in_channels / shape[1]);
    let suits_a_transposed_one = shape[0] == in_channels;
    if is_transposed && suits_a_transposed_one {
        let groups = arguments.request.get(&GROUPS).and_then(Value::as_count).unwrap_or(1);
        return Ok([
            size_from_file(arguments, &OUT_CHANNELS, shape[1].saturating_mul(groups), file)?,
            arguments.count(&GROUPS)?,
        ]);
    } else if !is_transposed && suits_a_plain_one {
        let out_channels = size_from_file(arguments, &OUT_CHANNELS, shape[0], file)?;
        return Ok([out_channels, size_from_file(arguments, &GROUPS, in_channels / shape[1], file)?]);
    }
    let way_on = match (suits_a_plain_one, suits_a_transposed_one) {
        (true, _) => format!("leave out {TRANSPOSED}"),
        (_, true) => format!("if they are a ConvTranspose's, add {TRANSPOSED}"),
        _ => "the channels come before the height and the width".into(),
    };
    Err(invalid!(
        "--input2: {name} has the shape {shape:?}, which does not suit an input of {}; {way_on}",
        counted(in_channels, "channel")
    ))
}

fn read_layer(arguments: &mut Arguments<'_>, operands: &reference::Operands) -> Result<Convolution> {
    let batch = operands.images.batch(arguments, &BATCH)?;
    let in_channels = operands.images.channels(arguments, &IN_CHANNELS)?;
    let [out_channels, groups] = read_channels_out(arguments, in_channels, operands.shaped_weights())?;
    for (param, channels) in [(&IN_CHANNELS, in_channels), (&OUT_CHANNELS, out_channels)] {
        if !channels.is_multiple_of(groups) {
            return Err(invalid!("{GROUPS}: {} does not divide the {} of {param}", grouped(groups), grouped(channels)));
        }
    }
    let size = &operands.images.size(arguments)?;
    let ones = vec![1; size.len()];
    let kernel = match operands.shaped_weights().filter(|file| file.shape.len() == size.len() + 2) {
        Some(file) => extents_from_file(arguments, &KERNEL, &file.shape[2..], file)?,
        None => window::per_axis(arguments, &KERNEL, size.len(), None)?,
    };
    let stride = window::per_axis(arguments, &STRIDE, size.len(), Some(&ones))?;
    let dilation = window::per_axis(arguments, &DILATION, size.len(), Some(&ones))?;
    let mut windows = window::unpadded(size, &kernel, &stride);
    let is_transposed = arguments.switch(&TRANSPOSED);
    let output_padding = window::per_axis(arguments, &OUTPUT_PADDING, size.len(), Some(&vec![0; size.len()]))?;
    for ((window, dilation), output_padding) in windows.iter_mut().zip(dilation).zip(output_padding) {
        if output_padding > 0 && !is_transposed {
            return Err(invalid!("{OUTPUT_PADDING} needs {TRANSPOSED}"));
        } else if output_padding >= window.stride.max(dilation) {
            return Err(invalid!(
                "{OUTPUT_PADDING} must be below the {} of {STRIDE}, or below {DILATION}",
                window.stride
            ));
        }
        window.dilation = dilation;
        window.output_padding = output_padding;
    }
    window::pad(arguments, &mut windows, is_transposed)?;
    let cols = windows.pop().expect("a size has an axis");
    let pass = arguments.choice(&PASS)?;
    Ok(Convolution { batch, groups, in_channels, out_channels, rows: windows.pop(), cols, is_transposed, pass })
}

fn evaluate_conv(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let operands = reference::Operands::open(&mut arguments, context, &KERNEL)?;
    let layer = read_layer(&mut arguments, &operands)?;
    operands.check(&layer)?;
    let element = operands.element(&mut arguments)?;
    let seed = on_request::seed(&mut arguments);
    let problem = layer.problem(element).map_err(|refusal| match refusal {
        Refusal::NoOutput if layer.is_transposed => invalid!("{refusal}: --padding cuts away all of it"),
        Refusal::NoOutput => {
            invalid!("{refusal}: --kernel, with its --dilation, is larger than --size with its --padding")
        }
        Refusal::OnlyPadding => invalid!("{refusal}; use less --padding, or a smaller --stride or --dilation"),
        _ => invalid!("{refusal}; use a smaller --batch, --size, --kernel, --in-channels or --out-channels"),
    })?;
    let mut record = record(arguments, context, Subject::Convolution(layer), &problem, read_conv_pins)?;
    operands.run(context, &mut record, &layer, element, seed).map(|()| record)
}

fn side_in_words(side: Side, origin: Origin) -> &'static str {
    match (side, origin) {
        (Side::Groups, _) => "groups",
        (Side::Inner, _) => "inner side",
        (Side::Held, Origin::Matmul) => "held side (rows with --swap true, otherwise columns)",
        (Side::Cols, Origin::Matmul) => "streamed side (columns with --swap true, otherwise rows)",
        (Side::Held, _) => "held side",
        (Side::Taps, _) => "kernel's rows",
        (Side::Batch, _) => "batch, which is 1 once it is merged into an axis",
        (Side::Rows, _) => "output's rows, which are 1 once they are merged into the columns",
        (Side::Cols, _) => "output's columns",
    }
}

fn broken(rule: Rule, origin: Origin) -> Error {
    let problem = match rule {
        Rule::Size => return invalid!("{}; use a smaller --kernel or --stride", Refusal::Overflow),
        Rule::Tiles => "--split uses more tiles than there are".into(),
        Rule::Expand => {
            "--expand needs an axis that is not a plain one, and whose input is no smaller than its kernel".into()
        }
        Rule::Fold => "--fold needs an axis with several outputs, whose input is no larger than its kernel".into(),
        Rule::Combine => "--combine needs several groups, an inner side of at most half a vector, and a power of two \
                          that makes that side 1 to 4 vectors"
            .into(),
        Rule::Vertex => "--method and --grain name no vertex that exists for these types and sizes".into(),
        Rule::Serial => "--serial may split only the inner side or the held one, not both, and into no more steps \
                         than there are grains or tiles"
            .into(),
        Rule::Tight(side) => format!(
            "--split, times --serial, must be the fewest parts that give its share of the {}, counted in the vertex's \
             grains, and is not",
            side_in_words(side, origin)
        ),
        Rule::Single(side) => {
            format!("--split must leave a tile one grain of the {} for this vertex", side_in_words(side, origin))
        }
        Rule::Rate => {
            "--method's estimate would beat that vertex's nominal rate, and PopLibs rules such plans out".into()
        }
    };
    invalid!("no plan agrees with the pins: {problem}")
}

fn record(
    mut arguments: Arguments<'_>,
    context: &Context,
    subject: Subject,
    problem: &Problem,
    read_pins: fn(&mut Arguments<'_>) -> Pins,
) -> Result<Record> {
    let default_partials = if problem.operands == Quarter { Half } else { Float };
    let partials: ElementType = arguments.element_or(&PARTIALS, default_partials);
    let memory_proportion = arguments.real(&PROPORTION)?;
    let pins = read_pins(&mut arguments);
    let (target, tiles) = target::read_for_a_planner(&mut arguments)?;
    if problem.operands == Quarter && !target.multiplies_quarters {
        let able = alternatives(TARGETS.iter().filter(|able| able.multiplies_quarters).map(|able| able.name));
        return Err(invalid!("--type quarter needs --target {able}, the only chip that multiplies fp8"));
    }
    let options = Options { target, tiles, partials, memory_proportion };
    let found = search(problem, &options, &pins).map_err(|rule| broken(rule, problem.origin))?;

    let cost = found.to_cost(problem, tiles);
    let figures = Figures::default()
        .with_cycles(Some(found.cost.cycles), &target)
        .with(metric::TEMP_BYTES, cost.temp_bytes)
        .with(metric::FLOPS, cost.flops)
        .with(metric::TILES_USED, cost.tiles_used);
    let replanned = |options: &Options| {
        search(problem, options, &pins).ok().map(|found| (found.cost.cycles, found.cost.temp_bytes))
    };
    let alternatives = match context.explain {
        true => planning::faster_alternatives(&options, found.cost.cycles, replanned),
        false => Vec::new(),
    };
    let detail = PlannedDetail {
        subject,
        plan: PlanDetail::new(found.choices, &subject),
        steps: cost.steps.to_vec(),
        memory_limit: found.limit,
        output_size: subject.output_size(),
        alternatives,
    };
    let mut record = arguments.into_record(Some(target), &figures, detail)?;
    record.notes.extend(problem.ignored_partials(partials));
    planning::note_large_proportion(context, &mut record, memory_proportion);
    record.notes.extend(planning::raised_limit(found.first_limit, found.limit));
    advice::note_fit(context, &mut record, cost.temp_bytes + cost.tile_bytes, &target, || {
        let (tensors, whole) =
            if problem.origin == Origin::Matmul { ("matrices", "product") } else { ("tensors", "layer") };
        let fits_with = |&memory_proportion: &f64| {
            cost.tile_bytes < target.tile_memory
                && replanned(&Options { memory_proportion, ..options })
                    .is_some_and(|(_, temp_bytes)| temp_bytes + cost.tile_bytes <= target.tile_memory)
        };
        let remedy = match planning::lower_proportions(memory_proportion).find(fits_with) {
            Some(proportion) => format!("it fits with {PROPORTION} {}", real(proportion)),
            None => format!("split the {whole}"),
        };
        format!("the {tensors} take {} of them beside the temporary data; {remedy}", grouped(cost.tile_bytes))
    });
    Ok(record)
}
