//! `softmax` and `layer-norm`: PopLibs' steps, on tiles that already hold whole rows.

use schemars::JsonSchema;
use serde::Serialize;

use super::pricing::{self, Pricer};
use crate::cost::{Checked, Cost, Step};
use crate::error::Result;
use crate::ipu::{Division, ElementType};
use crate::note::NoteCode;
use crate::ops::kernels::first_tensor::{self, size_param};
use crate::ops::params::data;
use crate::ops::records::{advice, part_notes};
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, parse};
use crate::report::document::Document;
use crate::report::metric::{self, Figures, Highlights};
use crate::report::view::shares::facts;
use crate::report::{Detail, NoDetail, Record, columns};
use crate::words::{counted, grouped};

static ROWS: Param = size_param("rows", "Rows, each of which is normalised by itself");
static COLS: Param = Param::count("cols", "N", 2..=parse::MOST_ELEMS, "Values in a row");
static GRADIENT: Param = Param::switch("gradient", "The backward pass");
static RMS: Param = Param::switch("rms", "An RMS norm, which has no mean and no shift");
static OF_SOFTMAX: Group = Group { heading: "Rows", params: &[&ROWS, &COLS, &GRADIENT] };
static OF_A_NORM: Group = Group { heading: "Rows", params: &[&ROWS, &COLS, &RMS, &GRADIENT] };

pub static SOFTMAX: Op = Op {
    name: "softmax",
    about: "A softmax over each row, as the sum of its vertices",
    examples: &["--half --rows 4096 --cols 128", "--rows 4096 --cols 128 --gradient --explain"],
    positional: None,
    groups: || pricing::groups(&OF_SOFTMAX),
    types: ElementType::FLOATING,
    names: Names::of(&[]),
    highlights: &Highlights {
        main: &[metric::CYCLES, metric::TILES_USED, metric::TILE_BYTES],
        plotted: &[metric::CYCLES],
    },
    kernel: Kernel::None,
    schemas: schemas_of::<RowWiseDetail, NoDetail>,
    sizes: &[&ROWS, &COLS],
    columns: columns![
        rows cols gradient type target tiles clock tile_memory model budget cycles seconds flops tiles_used tile_bytes
        detail.steps detail.requests detail.solved
    ],
    search: SearchRules::PLAIN,
    evaluate: |arguments, context| evaluate(arguments, context, Rows::softmax),
};

pub static LAYER_NORM: Op = Op {
    name: "layer-norm",
    about: "A layer norm or an RMS norm, as the sum of its vertices",
    examples: &["--half --rows 2048 --cols 768", "--half --rows 2048 --cols 4096 --rms --gradient"],
    groups: || pricing::groups(&OF_A_NORM),
    columns: columns![
        rows cols gradient rms type target tiles clock tile_memory model budget cycles seconds flops tiles_used
        tile_bytes detail.steps detail.requests detail.solved
    ],
    evaluate: |arguments, context| evaluate(arguments, context, Rows::norm),
    ..SOFTMAX
};

enum Work {
    /// On one tile, unless it says otherwise.
    Request(String),
    /// Elements that every tile receives.
    Move(u64),
}

/// The steps that exist, and the flops for each element.
type Recipe = (Vec<(&'static str, Work)>, u64);

struct Rows {
    element: ElementType,
    all_rows: u64,
    cols: u64,
    tiles: u64,
    /// Those of the fullest tile.
    rows: u64,
    is_spread: bool,
    is_gradient: bool,
    has_mean: bool,
}

fn request(command: impl Into<String>) -> Option<Work> {
    Some(Work::Request(command.into()))
}

fn recipe<const STEPS: usize>(steps: [(&'static str, Option<Work>); STEPS], flops: u64) -> Recipe {
    (steps.into_iter().filter_map(|(name, work)| Some((name, work?))).collect(), flops)
}

impl Rows {
    /// With a second operand as large as the first.
    fn each(&self, operation: &str) -> Option<Work> {
        request(format!("binary {operation} --elems {}", self.rows * self.cols))
    }

    /// With one value for each row.
    fn by_row(&self, operation: &str) -> Option<Work> {
        self.each(&format!("{operation} --broadcast outer --cols {}", self.cols))
    }

    fn reduce(&self, operation: &str, rows: u64) -> Option<Work> {
        request(format!("reduce {operation} --over cols --rows {rows} --cols {}", self.cols))
    }

    #[rustfmt::skip]
    fn softmax(&self) -> Recipe {
        let (rows, elems) = (self.rows, self.rows * self.cols);
        if self.is_gradient {
            return recipe([
                ("product",  self.each("multiply")),
                ("sum",      self.reduce("add", rows)),
                ("scale",    self.by_row("multiply")),
                ("subtract", self.each("subtract --in-place")),
            ], 4);
        }
        recipe([
            ("max",      self.reduce("max", rows)),
            ("subtract", self.by_row("subtract --in-place")),
            ("exponent", request(format!("unary exponent --in-place --elems {elems}"))),
            ("sum",      self.reduce("add --to float", rows)),
            ("inverse",  request(format!("unary inverse --in-place --float --elems {rows}"))),
            ("cast",     self.element.half_or(request(format!("cast --float --to half --elems {rows}")), None)),
            ("scale",    self.by_row("multiply --in-place")),
        ], 5)
    }

    #[rustfmt::skip]
    fn norm(&self) -> Recipe {
        let Self { all_rows, cols, tiles, rows, has_mean, .. } = *self;
        // A gain, and with a mean also a shift.
        let (vectors, elems) = (1 + u64::from(has_mean), rows * cols);
        let with_mean = |work: Option<Work>| work.filter(|_| has_mean);
        let weights = |vectors: u64| self.is_spread.then_some(Work::Move(vectors * cols));
        if !self.is_gradient {
            return recipe([
                ("weights",     weights(vectors)),
                ("mean",        with_mean(self.reduce("add --scale 1", rows))),
                ("power",       self.reduce("square-add --scale 1 --to float", rows)),
                ("inv-std-dev", request(format!("inv-std-dev --power-type float --elems {rows}"))),
                ("centre",      with_mean(self.by_row("subtract"))),
                ("whiten",      self.by_row("multiply --in-place")),
                ("gain",        self.each("multiply")),
                ("shift",       with_mean(self.each("add --in-place"))),
            ], if has_mean { 7 } else { 4 });
        }
        let weight_sums = format!("reduce add --whole --rows {all_rows} --cols {} --tiles {tiles}", vectors * cols);
        recipe([
            ("weights",      weights(1)),
            ("gain-product", self.each("multiply")),
            ("weight-sums",  request(weight_sums).filter(|_| all_rows > 1)),
            ("gain",         self.each("multiply")),
            ("product",      self.each("multiply")),
            ("sums",         self.reduce("add --scale 1", vectors * rows)),
            ("spread",       self.by_row("multiply")),
            ("mean-scale",   with_mean(request(format!("binary multiply --in-place --broadcast scalar --elems {rows}")))),
            ("centre",       with_mean(self.by_row("add --in-place"))),
            ("combine",      request(format!("scaled-add --elems {elems}"))),
            ("whiten",       self.by_row("multiply --in-place")),
        ], if has_mean { 12 } else { 9 } - if all_rows == 1 { vectors } else { 0 })
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
struct RowWiseDetail {
    /// They sum to `cycles`.
    steps: Vec<Step>,
    /// With `--explain`: the command line of each step, or null for a move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    requests: Vec<Option<String>>,
}

impl Detail for RowWiseDetail {
    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        (name == metric::CYCLES.name).then(|| "tile cycles, by our model".into())
    }

    fn steps(&self) -> &[Step] {
        &self.steps
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        let requests =
            self.steps.iter().zip(&self.requests).filter_map(|(step, request)| Some((step.name, request.clone()?)));
        facts(document, "The request of each step", requests);
    }
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context, recipe_of: fn(&Rows) -> Recipe) -> Result<Record> {
    let (all_rows, cols, is_gradient) = (arguments.count(&ROWS)?, arguments.count(&COLS)?, arguments.switch(&GRADIENT));
    first_tensor::check_elems(&[(&ROWS, all_rows), (&COLS, cols)], parse::MOST_ELEMS)?;
    let has_mean = arguments.op().param(RMS.key).is_some() && !arguments.switch(&RMS);
    let element = data::element_type(&mut arguments, None)?;
    let mut pricer = Pricer::read(&mut arguments, element)?;
    let Pricer { element, target, tiles, .. } = pricer;
    let layout = Division::over_tiles(all_rows * cols, element, tiles, cols);
    let (rows, is_spread) = (layout.largest() / cols, layout.parts() > 1);
    let (recipe, flops_per_elem) =
        recipe_of(&Rows { element, all_rows, cols, tiles, rows, is_spread, is_gradient, has_mean });

    let (mut steps, mut parts) = (Vec::new(), Vec::new());
    for (name, work) in recipe {
        let (cycles, priced) = match work {
            Work::Move(elems) => (pricer.move_cycles(elems)?, None),
            Work::Request(command) => {
                let priced = pricer.price(&command).map_err(|error| error.at(format_args!("the step {name}")))?;
                (priced.cycles, Some(priced))
            }
        };
        steps.push(Step::new(name, cycles));
        parts.push((name, priced));
    }
    let tile_bytes = (Checked::new(layout.largest()) * element.bytes() * (2 + u64::from(is_gradient))).get()?;
    let cost = Cost {
        steps: steps.as_slice().into(),
        flops: flops_per_elem * all_rows * cols,
        tile_bytes,
        tiles_used: layout.parts(),
    };
    let requests = parts
        .iter()
        .filter(|_| context.explain)
        .map(|(_, priced)| priced.as_ref().map(|priced| priced.request.clone()));
    let detail = RowWiseDetail { steps, requests: requests.collect() };
    let mut record = arguments.into_record(Some(target), &Figures::of(&cost, &target)?, detail)?;
    record.note(
        NoteCode::Modelled,
        "this is our sum of PopLibs' vertices, not its own figure, and no measurement checks it".into(),
    );
    let records = parts.iter().filter_map(|(name, priced)| Some((*name, &priced.as_ref()?.record)));
    part_notes::pass_up_notes(&mut record, records, |code| code == NoteCode::KernelLimit);
    advice::note_fit(context, &mut record, tile_bytes, &target, || {
        format!("the fullest has {}", counted(rows, "whole row"))
    });
    if all_rows < tiles {
        context.note(&mut record, NoteCode::FewRows, || {
            format!("a row is never shared, so no more than {} of the tiles have work", grouped(all_rows))
        });
    }
    Ok(record)
}
