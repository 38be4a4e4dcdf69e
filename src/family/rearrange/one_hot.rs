//! `one-hot`

use super::INDEX_BYTES;
use super::indices::{IndexFile, Indices};
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::cost::{Caveat, Checked, Model};
use crate::error::Result;
use crate::ipu::ElementType::{Float, Half, Int, Uint};
use crate::ipu::{Argument, Class, Domain, ElementType, Target, Term};
use crate::kernel::operand::Operand;
use crate::number::Scalar;
use crate::ops::kernels::first_tensor::{self, FirstTensor, size_param};
use crate::ops::params::input::INPUT;
use crate::ops::records::vertex_stages::{self, INDEX_TYPE};
use crate::ops::{Arguments, Context, Group, Names, Op};
use crate::param::Param;
use crate::report::{Record, columns};

const SIGNATURE: &[Argument] = &[Argument::new("index_type", Domain::Types), Argument::TYPE];

fn exists(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(Uint | Int), Term::Type(Half | Float | Int | Uint)])
}

static CLASSES: [Class; 2] = [
    Class::new("popops::EncodeOneHot", SIGNATURE, "", exists),
    Class::new("popops::EncodeOneHotCustomValues", SIGNATURE, "on=1", exists),
];

struct OneHot {
    index_type: ElementType,
    element: ElementType,
    rows: u64,
    cols: u64,
    has_custom_values: bool,
}

impl OneHot {
    /// Zeroing the output is not included, as that is another vertex's job. One with an off value does it itself.
    fn estimate(&self, target: &Target, model: Model) -> Result<Staged> {
        const ASSEMBLY_SETUP: u64 = 11;
        const ASSEMBLY_PER_INDEX: u64 = 74;
        const GUESS_PER_INDEX: u64 = 100;
        let Self { index_type, element, rows, cols, has_custom_values } = *self;
        let name = CLASSES[usize::from(has_custom_values)].checked(&[Term::Type(index_type), Term::Type(element)])?;
        let has_assembly = !has_custom_values && (index_type, element) == (Uint, Half);
        let elems = Checked::new(rows) * cols;
        let stage = if has_assembly {
            Stage::of_tile_vertex(VertexCost::new(name, ASSEMBLY_SETUP, ASSEMBLY_PER_INDEX * Checked::new(rows), 0)?)
        } else {
            let filling = elems.div_ceil(target.vector_width(element)) * (has_custom_values && model.corrects());
            Stage::of_one_worker(target, VertexCost::new(name, 0, GUESS_PER_INDEX * Checked::new(rows) + filling, 0)?)?
        };
        let tensors = [("indices", Checked::new(rows) * INDEX_BYTES), ("output", elems * element.bytes())];
        let leaves_out_filling =
            Caveat::placeholder(model, "PopLibs leaves out that the off value is first written everywhere");
        Ok(Staged::new(vec![stage], &tensors)?
            .with(has_custom_values && model.corrects(), leaves_out_filling)
            .with(!has_assembly, Caveat::rough("PopLibs' 100 cycles for each index are a placeholder")))
    }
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
    groups: || vertex_stages::groups(&[&OWN]),
    types: &[Half, Float, Int, Uint],
    names: Names::of(&[&CLASSES]),
    sizes: &[&ROWS, &COLS],
    columns: columns![
        index_type input input_format tensor column decimal type rows seed cols on off target tiles workers
        data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes
        tiles_used detail.steps detail.stages detail.memory detail.solved header no_header no_comments detail.parts
        comments
    ],
    evaluate,
    ..vertex_stages::COMMAND
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let index_type = arguments.element(&INDEX_TYPE)?;
    let (indices, [rows]) = FirstTensor::of_indices(&mut arguments, context, [&ROWS], index_type)?;
    let (element, cols) = (indices.element, arguments.count(&COLS)?);
    first_tensor::check_one_tile(&[(&ROWS, rows), (&COLS, cols)])?;
    let dtype = element.dtype();
    let mut given = |param| arguments.request.get(param).map(|_| arguments.scalar(param, dtype)).transpose();
    let (on, off) = (given(&ON)?, given(&OFF)?);
    let work = OneHot { index_type, element, rows, cols, has_custom_values: on.is_some() || off.is_some() };
    let target = vertex_stages::read_target(&mut arguments)?;
    let record = vertex_stages::record(arguments, context, &target, |model| work.estimate(&target, model))?;
    let mut on_bytes = vec![0; dtype.bytes()];
    dtype.store_result(on.unwrap_or(Scalar::Int(1)), &mut on_bytes);
    let off = Operand::constant(dtype, off.unwrap_or(Scalar::Int(0)));
    indices.run(context, record, (element, &[rows, cols]), |operand| {
        let file = IndexFile { operand, flag: &INPUT, allowed: "--cols allows only whole numbers from" };
        let indices = Indices::new((!indices.is_generated()).then_some(file), indices.pattern, rows, cols)?;
        Ok(Operand::new(dtype, move |offset, bytes| {
            off.fill(0, bytes)?;
            for (row, &index) in (offset / cols..).zip(&*indices.of_rows(offset, bytes.len() / dtype.bytes(), cols)) {
                let place = (row * cols + u64::from(index)).checked_sub(offset);
                if let Some(value) = place.and_then(|place| bytes.chunks_exact_mut(dtype.bytes()).nth(place as usize)) {
                    value.copy_from_slice(&on_bytes);
                }
            }
            Ok(())
        }))
    })
}
