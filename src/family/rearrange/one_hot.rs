//! `one-hot`

use super::INDEX_BYTES;
use crate::error::{Result, invalid};
use crate::estimate::stage::{Stage, Staged, VertexCost};
use crate::estimate::{Caveat, Checked};
use crate::ipu::ElementType::{Float, Half, Int, Uint};
use crate::ipu::{Argument, Class, Domain, Target, Term, VertexName};
use crate::kernel::Buffer;
use crate::kernel::operand::Operand;
use crate::number::Scalar;
use crate::ops::shared::patterned::{self, Patterned, size_param};
use crate::ops::shared::staged::{self, INDEX_TYPE};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::Param;
use crate::report::Record;

const SIGNATURE: &[Argument] = &[Argument::new("index_type", Domain::Types), Argument::TYPE];

fn exists(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(Uint | Int), Term::Type(Half | Float | Int | Uint)])
}

static CLASSES: [Class; 2] = [
    Class::new("popops::EncodeOneHot", SIGNATURE, "", exists),
    Class::new("popops::EncodeOneHotCustomValues", SIGNATURE, "on=1", exists),
];

/// Zeroing the output is not included.
fn estimate(target: &Target, name: VertexName, has_assembly: bool, rows: u64, output_bytes: Checked) -> Result<Staged> {
    let stage = if has_assembly {
        Stage::of_tile_vertex(VertexCost::new(name, 11, 74 * Checked::new(rows), 0)?)
    } else {
        Stage::of_one_worker(target, VertexCost::new(name, 0, 100 * Checked::new(rows), 0)?)?
    };
    let staged = Staged::new(vec![stage], &[("indices", Checked::new(rows) * INDEX_BYTES), ("output", output_bytes)])?;
    Ok(staged.with(!has_assembly, Caveat::defect("PopLibs' 100 cycles for each index are a placeholder")))
}

static ROWS: Param = size_param("rows", "Indices; --input gives them instead");
static COLS: Param = size_param("cols", "Classes");
static ON: Param = Param::scalar("on", "The value at each row's index [default: 1]");
static OFF: Param = Param::scalar("off", "The value elsewhere [default: 0]");
static OWN: Group = Group { heading: "Encoding", params: &[&ROWS, &COLS, &INDEX_TYPE, &ON, &OFF] };

pub static OP: Op = Op {
    name: "one-hot",
    about: "A row for each index, with a one in that place",
    examples: &["--half --rows 32 --cols 10", "--rows 32 --cols 10 --on 0.91 --off 0.01"],
    groups: || staged::groups(&[&OWN]),
    types: &[Half, Float, Int, Uint],
    names: Names::of(&[&CLASSES]),
    evaluate,
    ..staged::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let index_type = arguments.element(&INDEX_TYPE)?;
    let (indices, [rows]) = Patterned::with_axes(&mut arguments, context, [&ROWS], Some(index_type))?;
    let (element, cols) = (indices.element, arguments.count(&COLS)?);
    patterned::check_one_tile(&[(&ROWS, rows), (&COLS, cols)])?;
    let dtype = element.dtype();
    let mut given = |param| arguments.request.get(param).map(|_| arguments.scalar(param, dtype)).transpose();
    let (on, off) = (given(&ON)?, given(&OFF)?);
    let is_custom = on.is_some() || off.is_some();
    let name = CLASSES[usize::from(is_custom)].checked(&[Term::Type(index_type), Term::Type(element)])?;
    let (target, has_assembly) =
        (staged::read_target(&mut arguments)?, !is_custom && (index_type, element) == (Uint, Half));
    let estimate = estimate(&target, name, has_assembly, rows, Checked::new(rows) * cols * element.bytes())?;
    let record = staged::record(arguments, context, &target, &estimate)?;
    let (on, off) = (on.unwrap_or(Scalar::Int(1)), Operand::constant(dtype, off.unwrap_or(Scalar::Int(0))));
    let (pattern, is_generated) = (indices.pattern, indices.is_generated());
    indices.run(context, record, (element, &[rows, cols]), |from_file| {
        let indices = match is_generated {
            true => Operand::by_index(Uint.dtype(), move |row| Scalar::Int(pattern.index(row, cols).into())),
            false => from_file.held(rows)?,
        };
        Ok(Operand::by_rows(dtype, cols, move |row, first_col, bytes| {
            let mut index = Buffer::new(INDEX_BYTES as usize);
            indices.fill(row, &mut index)?;
            let index = indices.dtype.load(&index).to_i128();
            if !(0..cols.into()).contains(&index) {
                return Err(invalid!(
                    "--input: value {} is the index {index}, but --cols allows 0 to {}",
                    row + 1,
                    cols - 1
                ));
            }
            off.fill(0, bytes)?;
            let place = (index as u64)
                .checked_sub(first_col)
                .and_then(|place| bytes.chunks_exact_mut(dtype.bytes()).nth(place as usize));
            place.into_iter().for_each(|place| dtype.store_result(on, place));
            Ok(())
        }))
    })
}
