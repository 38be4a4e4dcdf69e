//! The two matrices of a `matmul`: the sizes that their files give, and the run of the kernel on them.

use std::sync::Arc;

use memmap2::MmapMut;

use super::kernel::Multiplication;
use crate::data::{Tensor, elems_of};
use crate::error::{Error, Result, invalid};
use crate::family::conv::Product;
use crate::ipu::ElementType;
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::kernel::{Buffer, ResultRounder, SimdLevel, floats, zeroed_memory};
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::kernels::first_tensor::{self, FIRST_WAS_GENERATED};
use crate::ops::kernels::on_request::{self, Files};
use crate::ops::params::data;
use crate::ops::params::further::SECOND;
use crate::ops::{Arguments, Context, Group};
use crate::param::{Param, Value};
use crate::report::Record;

/// Both matrices are held in memory, as floats.
const MOST_HELD: u64 = 1 << 30;
const READ_AT_ONCE: usize = 1 << 15;

pub static OPERANDS: Group = Group {
    heading: "The right matrix, as the second operand",
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column],
};

/// The flags of a product's sizes.
pub struct Sides {
    pub groups: &'static Param,
    pub rows: &'static Param,
    pub inner: &'static Param,
    pub cols: &'static Param,
}

pub struct Operands {
    pub product: Product,
    pub element: ElementType,
    left: Option<Arc<Tensor>>,
    right: Option<Arc<Tensor>>,
    seed: u64,
}

/// Files are read as numpy's `matmul` takes arrays. A flat one takes its shape from the flags and from the other.
fn sizes_in_files(
    arguments: &mut Arguments<'_>,
    sides: &Sides,
    left: Option<&Tensor>,
    right: Option<&Tensor>,
) -> Result<Product> {
    let given = |param: &Param| arguments.request.given(param).and_then(Value::as_count);
    let has_flags = [sides.rows, sides.inner, sides.cols].into_iter().any(|param| given(param).is_some());
    let has_a_shape = |file: &&Tensor| file.shape.len() >= 2 && !(file.is_a_list() && has_flags);
    let last_size = |file: Option<&Tensor>| file.filter(has_a_shape)?.shape.last().copied();
    let groups_in = |file: Option<&Tensor>| {
        file.filter(|file| file.shape.len() > 2).map(|file| elems_of(&file.shape[..file.shape.len() - 2]))
    };
    let groups = given(sides.groups).or(groups_in(right)).unwrap_or(1);
    let rest_of = |file: Option<&Tensor>, known: Option<u64>| file?.elems.checked_div(groups.saturating_mul(known?));

    let known_cols = last_size(right).or(given(sides.cols));
    let inner = (last_size(left).or(rest_of(right, last_size(right))).or(given(sides.inner)))
        .or(rest_of(left, given(sides.rows)))
        .or(rest_of(right, known_cols))
        .or(rest_of(left.or(right), Some(1)));
    let found = [
        (sides.rows, rest_of(left, inner)),
        (sides.inner, inner),
        (sides.cols, last_size(right).or(rest_of(right, inner))),
        (sides.groups, Some(groups)),
    ];

    let disagreement = || -> Error {
        let files = left.into_iter().chain(right).map(|file| format!("{} has the shape {:?}", file.name, file.shape));
        let flags =
            if has_flags || given(sides.groups).is_some() { "the sizes that the flags give" } else { "a product" };
        invalid!("--input and --input2: {}, which does not suit {flags}", files.collect::<Vec<_>>().join(" and "))
    };
    let [rows, inner, cols, _] = found.map(|(_, size)| size);
    let fills = |file: Option<&Tensor>, size: Option<u64>| {
        file.is_none_or(|file| {
            file.elems > 0 && file.elems == elems_of(&[groups, inner.unwrap_or(0), size.unwrap_or(0)])
        })
    };
    let has_the_groups = |file| groups_in(file).is_none_or(|own| own == groups);
    if !(fills(left, rows) && fills(right, cols) && has_the_groups(right) && (groups == 1 || has_the_groups(left))) {
        return Err(disagreement());
    }
    let mut sizes = [0; 4];
    for (size, (place, (param, found))) in sizes.iter_mut().zip(found.into_iter().enumerate()) {
        let file = if place < 2 { left.or(right) } else { right.or(left) };
        *size = match found.zip(file) {
            Some((found, file)) => first_tensor::size_from_file(arguments, param, found, file)?,
            None => arguments.count(param)?,
        };
    }
    let [rows, inner, cols, groups] = sizes;
    Ok(Product { groups, rows, inner, cols })
}

fn held_as_floats(level: SimdLevel, operand: &Operand, elems: u64) -> Result<MmapMut> {
    let mut memory = zeroed_memory(elems * size_of::<f32>() as u64, "a matrix")?;
    let mut bytes = Buffer::new(READ_AT_ONCE.min(elems as usize) * operand.dtype.bytes());
    for (offset, floats) in
        (0..).step_by(READ_AT_ONCE).zip(bytemuck::cast_slice_mut(&mut memory).chunks_mut(READ_AT_ONCE))
    {
        let bytes = &mut bytes[..floats.len() * operand.dtype.bytes()];
        operand.fill(offset, bytes)?;
        floats::widen(level, operand.dtype, bytes, floats);
    }
    Ok(memory)
}

impl Operands {
    pub fn read(arguments: &mut Arguments<'_>, context: &Context, sides: &Sides) -> Result<Self> {
        let left = first_tensor::open_if_given(arguments, context, data::named_type(arguments))?;
        let left_type = left.as_ref().map(|file| file.dtype()).filter(|&dtype| dtype == Dtype::F16);
        let raw_type = data::named_type(arguments).map(ElementType::dtype).or(left_type).unwrap_or(Dtype::F32);
        let right = SECOND.open_table(arguments, context, raw_type)?;
        let product = match (left.as_deref(), right.as_deref()) {
            (None, None) => Product {
                rows: arguments.count(sides.rows)?,
                inner: arguments.count(sides.inner)?,
                cols: arguments.count(sides.cols)?,
                groups: arguments.count(sides.groups)?,
            },
            (left, right) => sizes_in_files(arguments, sides, left, right)?,
        };
        // Halves are the default only if no file holds anything else.
        let widest = left.iter().chain(&right).max_by_key(|file| file.dtype() != Dtype::F16);
        let element = data::element_type_of(arguments, widest.map(|file| &**file), &|_| false)?;
        Ok(Self { product, element, left, right, seed: on_request::seed(arguments) })
    }

    /// The left file's, with the result's columns for its last size.
    fn result_shape(&self) -> Vec<u64> {
        let Product { groups, rows, inner, cols } = self.product;
        let mut shape = match self.left.as_ref().and_then(|file| file.shape.split_last()) {
            Some((&last, leading)) if last == inner => leading.into(),
            _ if groups > 1 => vec![groups, rows],
            _ => vec![rows],
        };
        let is_a_vector = self.right.as_ref().is_some_and(|file| file.shape == [inner]);
        shape.extend((!is_a_vector || shape.is_empty()).then_some(cols));
        shape
    }

    pub fn run(&self, context: &Context, record: &mut Record) -> Result<()> {
        let Product { groups, rows, inner, cols } = self.product;
        let dtype = self.element.dtype();
        let mut files = Files::default();
        let [left, right] = [&self.left, &self.right].map(|file| {
            // A quarter keeps its file's own format, as the two cost the same.
            let own = file
                .as_ref()
                .map(|file| file.dtype())
                .filter(|own| matches!((own, dtype), (Dtype::F8(_), Dtype::F8(_))));
            files.operand(file.as_ref(), own.unwrap_or(dtype))
        });
        if !files.asks_for_a_run(context, record) {
            return Ok(());
        } else if groups * inner * rows.max(cols) > MOST_HELD {
            return Err(invalid!(
                "the kernel holds both matrices, so each has at most 2^30 elements; use --estimate-only"
            ));
        }
        match (&left, &right) {
            (None, Some(_)) => record.note(NoteCode::GeneratedOperand, FIRST_WAS_GENERATED.into()),
            (Some(_), None) => record.note(NoteCode::GeneratedOperand, SECOND.was_generated()),
            _ => {}
        }
        let level = context.engine.level;
        let generated = |seed| Pattern { seed }.values(dtype);
        let left = held_as_floats(level, &left.unwrap_or_else(|| generated(self.seed)), groups * rows * inner)?;
        let right = held_as_floats(
            level,
            &right.unwrap_or_else(|| generated(self.seed.wrapping_add(1))),
            groups * inner * cols,
        )?;
        let rounder =
            &ResultRounder::new(level, if self.element == ElementType::Float { Dtype::F32 } else { Dtype::F16 });
        let results = Multiplication {
            level,
            product: self.product,
            left: bytemuck::cast_slice(&left),
            right: bytemuck::cast_slice(&right),
            rounder,
        };
        files.deliver(context, record, &results, rounder, &self.result_shape())
    }
}
