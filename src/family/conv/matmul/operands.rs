//! The two matrices of a `matmul`: their files, and the run of the kernel on them.

use std::sync::Arc;

use memmap2::MmapMut;

use super::kernel::Multiplication;
use super::shapes::{self, Broadcast, Shapes, Sizes};
use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::family::conv::Product;
use crate::ipu::ElementType;
use crate::kernel::accuracy::{Accuracy, Terms};
use crate::kernel::operand::Operand;
use crate::kernel::{ResultRounder, SimdLevel, zeroed_memory};
use crate::number::Dtype;
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::first_tensor;
use crate::ops::kernels::on_request::{self, Files};
use crate::ops::params::data;
use crate::ops::params::further::SECOND;
use crate::ops::{Arguments, Context, Group};
use crate::param::{Param, Value};
use crate::report::Record;
use crate::words::all_of;

/// Both matrices are held in memory, as floats.
pub const MOST_HELD: u64 = 1 << 30;

static TRANSPOSE2: Param =
    Param::rare_switch("transpose2", "Its file holds it as n x k, which is how a Linear layer stores its weights");

pub static OPERANDS: Group = Group {
    heading: "The right matrix, as the second operand",
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column, &TRANSPOSE2],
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
    is_right_transposed: bool,
    broadcast: Option<Broadcast>,
    seed: u64,
}

fn shapes_of_files(left: Option<&Tensor>, right: Option<&Tensor>, is_transposed: bool, given: Sizes) -> Result<Shapes> {
    let find = |is_transposed| {
        let left = left.map(|file| shapes::Operand::of(file, false));
        shapes::find(left.as_ref(), right.map(|file| shapes::Operand::of(file, is_transposed)).as_ref(), given)
    };
    find(is_transposed).ok_or_else(|| {
        let files = left.into_iter().chain(right).map(|file| format!("{} has the shape {:?}", file.name, file.shape));
        let wanted = if given.has_any() { "the sizes that the flags give" } else { "a product" };
        let way_on = match find(!is_transposed) {
            None => String::new(),
            Some(_) if is_transposed => format!("; leave out {TRANSPOSE2}"),
            Some(_) => format!("; if the second holds weights as a Linear layer stores them, add {TRANSPOSE2}"),
        };
        invalid!("--input and --input2: {}, which does not suit {wanted}{way_on}", all_of(files))
    })
}

/// The type of a further operand's file of bare values.
pub fn raw_type_beside(arguments: &Arguments<'_>, first: Option<&Tensor>) -> Dtype {
    let of_the_first = first.map(Tensor::dtype).filter(|&dtype| dtype == Dtype::F16);
    data::named_type(arguments).map(ElementType::dtype).or(of_the_first).unwrap_or(Dtype::F32)
}

/// Halves are the default only if no file holds anything else.
pub fn element_of(arguments: &mut Arguments<'_>, files: [&Option<Arc<Tensor>>; 2]) -> Result<ElementType> {
    let widest = files.into_iter().flatten().max_by_key(|file| file.dtype() != Dtype::F16);
    data::element_type_of(arguments, widest.map(|file| &**file), &|_| false)
}

impl Operands {
    pub fn read(arguments: &mut Arguments<'_>, context: &Context, sides: &Sides) -> Result<Self> {
        let left = first_tensor::open_if_given(arguments, context, data::named_type(arguments))?;
        let raw_type = raw_type_beside(arguments, left.as_deref());
        let right = SECOND.open_table(arguments, context, raw_type)?;
        if right.is_none() {
            arguments.refuse(&[&TRANSPOSE2], "needs --input2")?;
        }
        let is_right_transposed = right.is_some() && arguments.switch(&TRANSPOSE2);

        let flag = |param: &Param| arguments.request.given(param).and_then(Value::as_count);
        let given = Sizes {
            groups: flag(sides.groups),
            rows: flag(sides.rows),
            inner: flag(sides.inner),
            cols: flag(sides.cols),
        };
        let Shapes { sizes, broadcast } =
            shapes_of_files(left.as_deref(), right.as_deref(), is_right_transposed, given)?;
        let mut settle = |param, found: Option<u64>, file: Option<&Arc<Tensor>>| match found.zip(file) {
            Some((found, file)) => first_tensor::size_from_file(arguments, param, found, file),
            None => arguments.count(param),
        };
        let left_first = left.as_ref().or(right.as_ref());
        let right_first = right.as_ref().or(left.as_ref());
        let product = Product {
            rows: settle(sides.rows, sizes.rows, left_first)?,
            inner: settle(sides.inner, sizes.inner, left_first)?,
            cols: settle(sides.cols, sizes.cols, right_first)?,
            groups: settle(sides.groups, sizes.groups, right_first)?,
        };
        let element = element_of(arguments, [&left, &right])?;
        Ok(Self { product, element, left, right, is_right_transposed, broadcast, seed: on_request::seed(arguments) })
    }

    /// As numpy gives it: a vector has no axis of its own in the result.
    fn result_shape(&self) -> Vec<u64> {
        let Product { groups, rows, inner, cols } = self.product;
        let is_a_vector = |file: &Option<Arc<Tensor>>| file.as_ref().is_some_and(|file| file.shape == [inner]);
        let mut shape = match (&self.broadcast, self.left.as_ref().and_then(|file| file.shape.split_last())) {
            (Some(broadcast), _) if is_a_vector(&self.left) => broadcast.result.clone(),
            (Some(broadcast), _) => [&broadcast.result[..], &[rows]].concat(),
            (None, Some((&last, leading))) if last == inner => leading.into(),
            _ if groups > 1 => vec![groups, rows],
            _ => vec![rows],
        };
        if !is_a_vector(&self.right) || shape.is_empty() {
            shape.push(cols);
        }
        // A right file that has only axes of 1 before its matrix may still have the higher rank.
        let right_rank = self.right.as_ref().map_or(0, |file| file.shape.len());
        let missing_axes = right_rank.saturating_sub(shape.len() + usize::from(is_a_vector(&self.left)));
        [vec![1; missing_axes], shape].concat()
    }

    pub fn run(&self, context: &Context, record: &mut Record) -> Result<()> {
        let Product { groups, rows, inner, cols } = self.product;
        let dtype = self.element.dtype();
        let mut files = Files::default();
        let [left, right] = [&self.left, &self.right].map(|file| files.factor(file.as_ref(), dtype));
        if !files.asks_for_a_run(context, record) {
            return Ok(());
        } else if groups * inner * rows.max(cols) > MOST_HELD {
            return Err(invalid!(
                "the kernel holds both matrices, so each has at most 2^30 elements; use --estimate-only"
            ));
        }
        let level = context.engine.level;
        let [left, right] = files.or_generated(record, [left, right], dtype, self.seed);
        let left = self.for_every_group(level, &left, rows * inner, |broadcast| &broadcast.left)?;
        let mut right = self.for_every_group(level, &right, inner * cols, |broadcast| &broadcast.right)?;
        if self.is_right_transposed {
            right = transposed(&right, cols, inner)?;
        }
        self.multiply(context, record, &files, &left, &right)?;

        let has_failed = record.compare.as_ref().is_some_and(|comparison| comparison.differing() > Some(0));
        if has_failed && inner == cols && self.right.is_some() && !self.is_right_transposed {
            let only_comparing = Context { output: None, ..context.clone() };
            let mut trial = record.clone();
            self.multiply(&only_comparing, &mut trial, &files, &left, &transposed(&right, cols, inner)?)?;
            if let Some(comparison) = &mut record.compare
                && trial.compare.is_some_and(|trial| trial.passed)
            {
                comparison.would_pass_with = vec![TRANSPOSE2.to_string()];
            }
        }
        Ok(())
    }

    /// An operand's matrices as floats, with one for each group even where its file has fewer.
    fn for_every_group(
        &self,
        level: SimdLevel,
        operand: &Operand,
        matrix_elems: u64,
        own_axes: fn(&Broadcast) -> &Vec<u64>,
    ) -> Result<MmapMut> {
        let all_elems = self.product.groups * matrix_elems;
        let Some(broadcast) = self.broadcast.as_ref().filter(|broadcast| *own_axes(broadcast) != broadcast.result)
        else {
            return operand.as_floats(level, all_elems);
        };
        let own_axes = own_axes(broadcast);
        let stored = operand.as_floats(level, own_axes.iter().product::<u64>() * matrix_elems)?;
        let mut repeated = zeroed_memory(all_elems * size_of::<f32>() as u64, "a matrix")?;
        let matrix_bytes = matrix_elems as usize * size_of::<f32>();
        for (group, matrix) in (0..).zip(repeated.chunks_exact_mut(matrix_bytes)) {
            matrix.copy_from_slice(
                &stored[broadcast.matrix_of(group, own_axes) as usize * matrix_bytes..][..matrix_bytes],
            );
        }
        Ok(repeated)
    }

    fn multiply(&self, context: &Context, record: &mut Record, files: &Files, left: &[u8], right: &[u8]) -> Result<()> {
        let level = context.engine.level;
        let left = bytemuck::cast_slice(left);
        let right = bytemuck::cast_slice(right);
        let dtype = if self.element == ElementType::Float { Dtype::F32 } else { Dtype::F16 };
        let rounder = &ResultRounder::new(level, dtype);
        let terms = context.compare.as_ref().map(|_| typical_terms(self.product, left, right));
        let accuracy = Accuracy::Summed { length: self.product.inner, terms };
        let multiplication = Multiplication { level, product: self.product, left, right, rounder };
        files.deliver(
            context,
            record,
            &multiplication,
            rounder,
            Results { dtype, shape: &self.result_shape(), accuracy },
        )
    }
}

/// Transposes each of some matrices of floats, which have these sides.
fn transposed(matrices: &[u8], rows: u64, cols: u64) -> Result<MmapMut> {
    /// A band of this many rows is read at once, so that each write fills a line of the cache.
    const BAND_ROWS: usize = 16;
    let rows = rows as usize;
    let cols = cols as usize;
    let mut memory = zeroed_memory(matrices.len() as u64, "a matrix")?;
    let sources = bytemuck::cast_slice::<u8, f32>(matrices).chunks_exact(rows * cols);
    for (source, result) in sources.zip(bytemuck::cast_slice_mut::<u8, f32>(&mut memory).chunks_exact_mut(rows * cols))
    {
        for band in (0..rows).step_by(BAND_ROWS) {
            for col in 0..cols {
                for row in band..rows.min(band + BAND_ROWS) {
                    result[col * rows + row] = source[row * cols + col];
                }
            }
        }
    }
    Ok(memory)
}

/// The size of each result's terms, if its row's values and its column's were paired at random.
fn typical_terms(product: Product, left: &[f32], right: &[f32]) -> Terms {
    let [rows, inner, cols] = [product.rows, product.inner, product.cols].map(|side| side as usize);
    let square = |&value: &f32| f64::from(value).powi(2);
    let of_rows: Vec<f64> = left.chunks_exact(inner).map(|row| row.iter().map(square).sum()).collect();
    let mut of_cols = vec![0.0; right.len() / inner];
    for (matrix, sums) in right.chunks_exact(inner * cols).zip(of_cols.chunks_exact_mut(cols)) {
        for row in matrix.chunks_exact(cols) {
            for (sum, value) in sums.iter_mut().zip(row) {
                *sum += square(value);
            }
        }
    }
    Arc::new(move |index| {
        let row = index as usize / cols;
        let col = row / rows * cols + index as usize % cols;
        (of_rows[row] * of_cols[col] / inner as f64).sqrt()
    })
}
