//! The commands `softmax` and `layer-norm`.

use super::run::{self, Run};
use crate::data::{Tensor, elems_of};
use crate::ops::kernels::on_request;
use crate::ops::params::input;
use crate::report::Samples;
use schemars::JsonSchema;
use serde::Serialize;

use super::recipe::{Action, Recipe};
use crate::cost::Step;
use crate::error::{Result, invalid};
use crate::family::work::params;
use crate::family::work::price::Pricer;
use crate::family::work::{Matrix, Work};
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::ops::kernels::first_tensor::{self, size_param};
use crate::ops::params::data;
use crate::ops::records::advice;
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, Value, parse};
use crate::report::document::Document;
use crate::report::metric::{self, Figures, Highlights};
use crate::report::view::shares;
use crate::report::{Detail, Record, columns};
use crate::words::{counted, grouped};

static ROWS: Param = size_param("rows", "Rows, each of which is normalised by itself");
static COLS: Param = Param::count("cols", "N", 2..=parse::MOST_ELEMS, "Values in a row");
static SHAPE: Param = Param::count(
    "elems",
    "AxB",
    0..=parse::MOST_ELEMS,
    "A shape whose last size is a row, in place of --rows and --cols",
)
.parsed_by(parse::elems);
static GRADIENT: Param = Param::switch("gradient", "The backward pass");
static RMS: Param = Param::switch("rms", "An RMS norm, which has no mean and no shift");
static OF_SOFTMAX: Group = Group { heading: "Rows", params: &[&ROWS, &COLS, &SHAPE, &GRADIENT] };
static OF_A_NORM: Group = Group { heading: "Rows", params: &[&ROWS, &COLS, &SHAPE, &RMS, &GRADIENT] };

pub static SOFTMAX: Op = Op {
    name: "softmax",
    about: "A softmax over each row, as the sum of its vertices",
    examples: &[
        "--half --rows 4096 --cols 128",
        "--rows 4096 --cols 128 --gradient --explain",
        "--input activations.npy --output y.npy",
    ],
    positional: None,
    groups: || {
        params::groups(&[&OF_SOFTMAX, &input::FROM_FILE, &input::FILE_OPTIONS, &on_request::SEEDED, &run::OF_SOFTMAX])
    },
    types: ElementType::FLOATING,
    names: Names::of(&[]),
    highlights: &Highlights {
        main: &[metric::CYCLES, metric::TILES_USED, metric::TILE_BYTES],
        plotted: &[metric::CYCLES],
    },
    kernel: Kernel::Writes,
    schemas: schemas_of::<RowWiseDetail, Samples>,
    sizes: &[&ROWS, &COLS],
    columns: columns![
        rows cols gradient type target tiles clock tile_memory model budget cycles seconds flops tiles_used tile_bytes
        detail.steps detail.requests detail.solved
        input input_format tensor column decimal header no_header comments no_comments seed input2 tensor2 column2
    ],
    search: SearchRules::PLAIN,
    evaluate,
};

pub static LAYER_NORM: Op = Op {
    name: "layer-norm",
    about: "A layer norm or an RMS norm, as the sum of its vertices",
    examples: &["--half --rows 2048 --cols 768", "--half --rows 2048 --cols 4096 --rms --gradient"],
    groups: || {
        params::groups(&[&OF_A_NORM, &input::FROM_FILE, &input::FILE_OPTIONS, &on_request::SEEDED, &run::OF_A_NORM])
    },
    columns: columns![
        rows cols gradient rms type target tiles clock tile_memory model budget cycles seconds flops tiles_used
        tile_bytes detail.steps detail.requests detail.solved
        input input_format tensor column decimal header no_header comments no_comments seed
        input2 tensor2 column2 input3 tensor3 column3 epsilon
    ],
    ..SOFTMAX
};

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
        shares::requests(document, "The request of each step", requests);
    }
}

/// A row is the last axis of a file or of `--elems`, unless other flags give a list its shape.
fn read_matrix(arguments: &mut Arguments<'_>, file: Option<&Tensor>) -> Result<Matrix> {
    let has_sides = arguments.is_given(&ROWS) || arguments.is_given(&COLS);
    let shape = match arguments.unlisted(&SHAPE) {
        Some(_) if !arguments.is_given(&SHAPE) && (has_sides || file.is_some()) => None,
        Some(Value::Shape(shape)) => Some(shape.to_vec()),
        elems => elems.and_then(Value::as_count).map(|elems| vec![elems]),
    };
    let [rows, cols] = match (shape, file) {
        (Some(shape), _) => {
            arguments.refuse(&[&ROWS, &COLS, &input::INPUT], "cannot be used with --elems")?;
            let (&cols, leading) = shape.split_last().expect("a shape has an axis");
            let sides = [(&ROWS, elems_of(leading)), (&COLS, cols)];
            for (side, size) in sides {
                let value = side
                    .parse(&size.to_string())
                    .map_err(|problem| invalid!("{SHAPE}: the {}: {problem}", side.key))?;
                arguments.fill(side, value);
            }
            sides.map(|(_, size)| size)
        }
        (None, Some(file)) if !has_sides && file.row_length() == 1 => {
            return Err(invalid!(
                "--input: {} has the shape {:?}, and a row needs at least 2 values",
                file.name,
                file.shape
            ));
        }
        (None, Some(file)) if !has_sides && file.is_a_list() => [
            first_tensor::size_from_file(arguments, &ROWS, 1, file)?,
            first_tensor::size_from_file(arguments, &COLS, file.elems, file)?,
        ],
        (None, Some(file)) => first_tensor::sizes_in_file(arguments, file, [&ROWS, &COLS])?,
        (None, None) => [arguments.count(&ROWS)?, arguments.count(&COLS)?],
    };
    Ok(Matrix { rows, cols })
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let named_type = data::named_type(&arguments);
    let file = first_tensor::open_if_given(&mut arguments, context, named_type)?;
    let matrix = read_matrix(&mut arguments, file.as_deref())?;
    first_tensor::check_elems(&[(&ROWS, matrix.rows), (&COLS, matrix.cols)], parse::MOST_ELEMS)?;
    let is_gradient = arguments.switch(&GRADIENT);
    let work = match arguments.op().param(RMS.key) {
        Some(_) => Work::Norm { matrix, is_rms: arguments.switch(&RMS), is_gradient },
        None => Work::Softmax { matrix, is_gradient },
    };
    let element = data::element_type(&mut arguments, file.as_deref())?;
    let run = Run::read(&mut arguments, context, &work, element.dtype(), file)?;
    let pricer = Pricer { element, ..params::read_pricer(&mut arguments)? };
    let target = *pricer.target();
    let priced =
        pricer.price(&work).map_err(|refusal| invalid!("{refusal}; use fewer {ROWS} or {COLS}, or more --tiles"))?;

    let recipe = Recipe::of(&work, &pricer);
    let request_of = |(_, action): &(&str, Action)| match action {
        Action::Request(pricer, work) => Some(pricer.request(work)),
        Action::Receive(_) => None,
    };
    let requests = recipe.steps.iter().filter(|_| context.explain).map(request_of).collect();
    let detail = RowWiseDetail { steps: priced.cost.steps.to_vec(), requests };
    let mut record = arguments.into_record(Some(target), &Figures::of(&priced.cost, &target)?, detail)?;
    record.note(
        NoteCode::Modelled,
        "this is our sum of PopLibs' vertices, not its own figure, and no measurement checks it".into(),
    );
    record.notes.extend(priced.notes.iter().cloned());
    advice::note_fit(context, &mut record, priced.cost.tile_bytes, &target, || {
        format!("the fullest has {}", counted(recipe.most_elems_on_a_tile() / matrix.cols, "whole row"))
    });
    if matrix.rows < pricer.tiles() {
        context.note(&mut record, NoteCode::FewRows, || {
            format!("a row is never shared, so no more than {} of the tiles have work", grouped(matrix.rows))
        });
    }
    run.add_to(&mut record, context).map(|()| record)
}
