//! `qr`: its flags, and whether they ask for one front or for a sparse matrix.

use super::front::{self, BAND, COLS, ROWS, STAIRCASE};
use super::ordering_flag::{ORDERING, OUTPUT_ORDERING};
use super::output::Factorized;
use super::report::QrDetail;
use super::results::{self, RHS, RHS_COLUMN, RHS_TENSOR};
use super::sparse::{self, SPARSE};
use super::stair_flag::STAIR;
use crate::error::Result;
use crate::ops::params::data::{self, SEED};
use crate::ops::params::input::{self, INPUT};
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, Value};
use crate::report::metric::{self, Highlights};
use crate::report::{Record, columns};

pub static PIPELINED: Param =
    Param::switch("pipelined", "The engine's experimental schedule, which fuses applies with factorizes");
static FRONT: Group = Group { heading: "Front", params: &[&ROWS, &COLS, &PIPELINED] };
static ZEROS: Group = Group { heading: "Zeros", params: &[&STAIR, &BAND, &STAIRCASE, &SPARSE, &ORDERING] };
static LEAST_SQUARES: Group = Group { heading: "Least squares", params: &[&RHS, &RHS_TENSOR, &RHS_COLUMN] };
pub static SEEDED: Group = Group { heading: data::HEADING, params: &[&SEED] };

pub static OP: Op = Op {
    name: "qr",
    about: "GPUQREngine's QR of a front or a sparse matrix, and its R",
    examples: &[
        "--rows 200 --cols 70 --explain",
        "--rows 2048 --cols 2048 --sweep pipelined=false,true",
        "--rows 200 --cols 100 --stair 20x32,100x32,200x36",
        "--input matrix.mtx --output r.npy",
        "--input matrix.mtx --sparse --output r.mtx --output-ordering q.csv",
        "--input matrix.mtx --sparse --rhs b.csv --solution x.csv",
    ],
    positional: None,
    groups: || vec![&FRONT, &ZEROS, &LEAST_SQUARES, &input::FROM_FILE, &input::FILE_OPTIONS, &SEEDED],
    types: &[],
    names: Names::of(&[]),
    schemas: schemas_of::<QrDetail, Factorized>,
    highlights: &Highlights {
        main: &[metric::LAUNCHES, metric::TASKS, metric::FLOPS, metric::WEIGHTED_FLOPS],
        plotted: &[metric::FLOPS, metric::TEXTBOOK_FLOPS, metric::LAUNCHES],
    },
    kernel: Kernel::WritesMatrices(&[&results::SOLUTION, &OUTPUT_ORDERING]),
    sizes: &[],
    columns: columns![
        input input_format tensor column decimal rows cols seed pipelined budget flops weighted_flops textbook_flops
        launches tasks detail.rows detail.cols detail.elems detail.task_counts detail.launches detail.nonzeros
        detail.r_rows detail.largest_fronts detail.solved staircase sparse rhs rhs_tensor rhs_column ordering header
        no_header no_comments stair band householder_flops fronts r_nonzeros front_bytes comments
    ],
    search: SearchRules::SLOW,
    evaluate,
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let reads_input = reads_input(&arguments)?;
    let zeros = flag_of_zeros(&mut arguments, reads_input)?;
    if zeros.is_some_and(|param| param.key == SPARSE.key) {
        return sparse::evaluate(arguments, context);
    }
    arguments.refuse(&[&ORDERING], "needs --sparse")?;
    front::evaluate(arguments, context, reads_input, zeros)
}

/// Whether the matrix comes from a file, or is seeded. Refuses the flags of the other kind.
fn reads_input(arguments: &Arguments<'_>) -> Result<bool> {
    if arguments.request.get(&INPUT).is_none() {
        let switches = Vec::from_iter([&STAIRCASE, &SPARSE].into_iter().filter(|param| is_on(arguments, param)));
        arguments.refuse(&switches, "needs --input; with --rows and --cols, use --stair or --band")?;
    }
    let input_beats = |rival| arguments.exactly_one_of(&[rival, &INPUT]).map(|param| param.key == INPUT.key);
    let reads_input = input_beats(&ROWS)? & input_beats(&COLS)?;
    if reads_input {
        arguments.refuse(&[&SEED], "has no use with --input, since nothing is generated")?;
        arguments.refuse(&[&STAIR, &BAND], "is for --rows and --cols; with --input, use --staircase or --sparse")?;
    }
    Ok(reads_input)
}

/// The one flag that says where the matrix's zeros are, if any.
fn flag_of_zeros(arguments: &mut Arguments<'_>, reads_input: bool) -> Result<Option<&'static Param>> {
    let rivals = if reads_input { [&STAIRCASE, &SPARSE] } else { [&STAIR, &BAND] };
    let chosen = arguments.one_of(&Vec::from_iter(rivals.into_iter().filter(|param| is_on(arguments, param))))?;
    // The record has a switch that was chosen or turned off, but not a default that gave way.
    for switch in [&STAIRCASE, &SPARSE] {
        if !is_on(arguments, switch) || chosen.is_some_and(|param| param.key == switch.key) {
            arguments.optional(switch);
        }
    }
    Ok(chosen)
}

/// A switch that a sweep or a file has set to false is not.
fn is_on(arguments: &Arguments<'_>, param: &Param) -> bool {
    arguments.request.get(param).is_some_and(|value| *value != Value::Switch(false))
}
