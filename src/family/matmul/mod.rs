//! `matmul`: the plan that PopLibs 3.4 would choose for a dense product, and its planner's own estimate.
//!
//! `plan` and `vertex` say which plans exist. `cost`, `compute` and `summing` cost one. `search` and `bound` find the best.

mod bound;
mod compute;
mod cost;
mod plan;
pub mod problem;
mod report;
pub mod search;
mod summing;
#[cfg(test)]
mod tests;
mod vertex;

use problem::{MOST_SIDE, Pins, Problem};
use report::MatmulDetail;
use search::search;
use vertex::{Grain, Method};
pub use vertex::{matrix_units, tight_splits};

use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::ops::params::planning::{self, Options};
use crate::ops::params::{data, target};
use crate::ops::records::advice;
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::metric::{self, Figures, Highlights};
use crate::report::{NoDetail, Record, columns};
use crate::words::grouped;

const fn side(key: &'static str, help: &'static str) -> Param {
    Param::count(key, "N", 1..=MOST_SIDE, help)
}

const fn three_counts(key: &'static str, value_name: &'static str, help: &'static str) -> Param {
    Param::new(key, ValueKind::List, value_name, |text| parse::counts(text, 3..=3, 1..=MOST_SIDE), help)
}

static ROWS: Param = side("m", "Rows of the left matrix");
static INNER: Param = side("k", "Its columns, and the rows of the right matrix");
static COLS: Param = side("n", "Columns of the right matrix");
static GROUPS: Param = side("groups", "Independent products").with_default(Value::count(1));
static PARTIALS: Param = planning::partials_param();
static PROPORTION: Param = planning::proportion_param();
static SPLIT: Param = Param::new(
    "split",
    ValueKind::List,
    "ROWS,INNER,COLS[,GROUPS]",
    |text| parse::counts(text, 3..=4, 1..=MOST_SIDE),
    "Tiles along each side",
);
static SERIAL: Param = three_counts("serial", "ROWS,INNER,COLS", "Steps in time along each side");
static SWAP: Param = Param::new(
    "swap",
    ValueKind::Word(&["true", "false"]),
    "BOOL",
    parse::switch,
    "Whether the left matrix is held while the right one streams past",
);
static METHOD: Param = Param::new(
    "method",
    ValueKind::Word(&Method::NAMES),
    "METHOD",
    |text| parse::word(text, &Method::NAMES),
    "The family of vertex",
);
static GRAIN: Param = three_counts("grain", "GROUPS,INNER,HELD", "What the vertex takes at once along each side");
static COMBINE: Param = side("combine", "Groups merged into one");

static PRODUCT: Group =
    Group { heading: "Product", params: &[&ROWS, &INNER, &COLS, &GROUPS, &data::TYPE, &PARTIALS, &PROPORTION] };
static PINS: Group = Group {
    heading: "Pins, each of which fixes one choice",
    params: &[&SPLIT, &SERIAL, &SWAP, &METHOD, &GRAIN, &COMBINE],
};

pub static OP: Op = Op {
    name: "matmul",
    about: "PopLibs' plan for a dense matrix product, and its cost",
    examples: &[
        "--m 512 --k 768 --n 3072 --half",
        "--m 128 --k 64 --n 128 --groups 12 --half --explain",
        "--m 4Ki --k 4Ki --n 4Ki --sweep memory-proportion=0.2,0.4,0.6",
    ],
    positional: None,
    groups: || vec![&PRODUCT, &PINS, &target::OF_A_PLANNER],
    types: ElementType::FLOATING,
    names: Names {
        others: &["poplin::matMul"],
        relatives: &["poplin::ConvPartial", "poplin::OuterProduct"],
        classes: &[],
    },
    highlights: &Highlights {
        main: &[metric::CYCLES, metric::SECONDS, metric::TEMP_BYTES, metric::TILES_USED],
        plotted: &[metric::CYCLES, metric::TEMP_BYTES],
    },
    kernel: Kernel::None,
    schemas: schemas_of::<MatmulDetail, NoDetail>,
    sizes: &[&ROWS, &INNER, &COLS],
    columns: columns![
        m k n groups type partials memory_proportion split serial swap method grain combine target tiles clock
        tile_memory budget cycles temp_bytes flops seconds tiles_used detail.plan detail.steps detail.memory_limit
        detail.alternatives detail.solved
    ],
    search: SearchRules::PLAIN,
    evaluate,
};

fn read_pins(arguments: &mut Arguments<'_>) -> Pins {
    let method = |name: &str| Method::ALL.into_iter().find(|method| method.name() == name);
    Pins {
        split: arguments.optional_counts(&SPLIT),
        serial: arguments.optional_counts(&SERIAL),
        swap: arguments.optional(&SWAP).map(|swap| *swap == Value::Switch(true)),
        method: arguments.optional(&METHOD).and_then(Value::as_str).and_then(method),
        grain: arguments.optional_counts(&GRAIN).map(|[groups, inner, held]| Grain { groups, inner, held }),
        combine: arguments.optional(&COMBINE).and_then(Value::as_count),
    }
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let (rows, inner, cols) = (arguments.count(&ROWS)?, arguments.count(&INNER)?, arguments.count(&COLS)?);
    let problem = Problem {
        groups: arguments.count(&GROUPS)?,
        element: data::element_type(&mut arguments, None)?,
        rows,
        inner,
        cols,
    };
    let products = problem
        .products()
        .ok_or_else(|| invalid!("--groups times --m, --k and --n is out of range; use at most 2^44"))?;
    let (partials, memory_proportion) = (arguments.element(&PARTIALS)?, arguments.real(&PROPORTION)?);
    let pins = read_pins(&mut arguments);
    let (target, tiles) = target::read_for_a_planner(&mut arguments)?;
    let options = Options { target, tiles, partials, memory_proportion };
    let found = search(&problem, &options, &pins)
        .map_err(|rule| invalid!("no plan agrees with the pins: {}", rule.broken()))?;

    let (cycles, temp_bytes) = (found.cost.cycles, found.cost.temp_bytes);
    let figures = Figures::default()
        .with_cycles(Some(cycles), &target)
        .with(metric::TEMP_BYTES, temp_bytes)
        .with(metric::FLOPS, 2 * products)
        .with(metric::TILES_USED, found.plan.tiles());
    let replanned = |options: &Options| {
        search(&problem, options, &pins).ok().map(|found| (found.cost.cycles, found.cost.temp_bytes))
    };
    let alternatives = if context.explain { options.faster_alternatives(cycles, replanned) } else { Vec::new() };
    let detail = MatmulDetail {
        problem,
        plan: (&found.plan).into(),
        steps: found.cost.steps(),
        memory_limit: found.limit,
        alternatives,
    };
    let mut record = arguments.into_record(Some(target), &figures, detail)?;
    if problem.partials(&options) != partials {
        record.note(NoteCode::PartialsIgnored, "float inputs always have float partials".into());
    }
    planning::note_large_proportion(context, &mut record, memory_proportion);
    planning::note_raised_limit(context, &mut record, found.first_limit, found.limit);
    let share = problem.bytes().div_ceil(tiles);
    advice::note_fit(context, &mut record, temp_bytes + share, &target, || {
        let remedy = if share < target.tile_memory { "try a lower --memory-proportion" } else { "split the product" };
        format!("the matrices take {} of them beside the temporary data, so {remedy}", grouped(share))
    });
    Ok(record)
}
