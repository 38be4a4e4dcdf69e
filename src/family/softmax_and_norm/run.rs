//! The operands of `softmax` and `layer-norm`, and the run of their kernel.

use std::sync::Arc;

use super::kernel::{EachRow, Formula, Norm};
use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::family::work::{Matrix, Work};
use crate::kernel::accuracy::{Accuracy, Terms};
use crate::kernel::operand::Operand;
use crate::kernel::pattern::Pattern;
use crate::kernel::{Buffer, ResultRounder, SimdLevel, floats};
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::first_tensor::FIRST_WAS_GENERATED;
use crate::ops::kernels::on_request::{self, Files};
use crate::ops::kernels::operand_file::OperandFile;
use crate::ops::params::further::{FileFlags, SECOND, THIRD};
use crate::ops::{Arguments, Context, Group};
use crate::param::{Figure, Param, Real, Value, ValueKind, parse};
use crate::report::Record;

/// A row is held in memory. No tile could hold a fiftieth of this.
const MOST_COLS: u64 = 1 << 24;

static EPSILON: Param = Param::new(
    "epsilon",
    ValueKind::Real,
    "X",
    |text| parse::finite_number(text, 0.0..=f64::MAX).map(Value::real),
    "What is added to the variance",
)
.with_default(Value::Number(Figure::Real(Real(1e-5))))
.quiet();

pub static OF_SOFTMAX: Group = Group {
    heading: "With --gradient, --input is the output, and the second operand is its gradient",
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column],
};

pub static OF_A_NORM: Group = Group {
    heading: "The gain (1); and the shift (0), or with --gradient the output's gradient",
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column, &THIRD.input, &THIRD.tensor, &THIRD.column, &EPSILON],
};

pub struct Run {
    matrix: Matrix,
    shape: Vec<u64>,
    dtype: Dtype,
    /// For a gradient, the flags of the output's own.
    incoming_flags: Option<&'static FileFlags>,
    incoming: Option<Operand>,
    terms: Option<Terms>,
    files: Files,
    input: Option<Operand>,
    pattern: Pattern,
    norm: Option<NormOperands>,
}

struct NormOperands {
    is_rms: bool,
    epsilon: f64,
    gains: Option<Operand>,
    shifts: Option<Operand>,
}

fn one_for_each_column(operand: Option<Operand>, default: f32, cols: usize) -> Result<Vec<f32>> {
    let mut values = vec![default; cols];
    if let Some(operand) = operand {
        let mut bytes = Buffer::new(cols * operand.dtype.bytes());
        operand.fill(0, &mut bytes)?;
        floats::widen(SimdLevel::Scalar, operand.dtype, &bytes, &mut values);
    }
    Ok(values)
}

/// Where one output is nearly 1, a softmax's gradient is the small difference of two terms of this size.
fn cancelled_terms(files: [&Arc<Tensor>; 2], dtype: Dtype) -> Terms {
    let operands = files.map(|file| OperandFile::new(file, dtype).operand());
    Arc::new(move |index| {
        let magnitude = |operand: &Operand| {
            let mut bytes = Buffer::new(dtype.bytes());
            operand.fill(index, &mut bytes).map_or(0.0, |()| dtype.load(&bytes).to_f64().abs())
        };
        operands.iter().map(magnitude).product()
    })
}

impl Run {
    /// `input` is the file of `--input`, if there is one.
    pub fn read(
        arguments: &mut Arguments<'_>,
        context: &Context,
        work: &Work,
        dtype: Dtype,
        input: Option<Arc<Tensor>>,
    ) -> Result<Self> {
        let (Work::Softmax { matrix, is_gradient } | Work::Norm { matrix, is_gradient, .. }) = *work else {
            unreachable!("the work is a softmax or a norm");
        };
        let own_shape =
            input.as_ref().map(|file| file.shape.clone()).filter(|shape| shape.last() == Some(&matrix.cols));
        let shape = own_shape.unwrap_or(vec![matrix.rows, matrix.cols]);
        let mut files = Files::default();
        let mut norm = None;
        let mut of_columns = |arguments: &mut Arguments<'_>, flags: &'static FileFlags| {
            let file = flags.open_shaped(arguments, context, dtype, &[matrix.cols])?;
            Result::<_>::Ok(files.operand(file.as_ref(), dtype))
        };
        if let Work::Norm { is_rms, .. } = *work {
            if is_rms && !is_gradient {
                arguments.refuse(&[&THIRD.input], "is the shift, and --rms has none")?;
            }
            let gains = of_columns(arguments, &SECOND)?;
            let shifts = if is_rms || is_gradient { None } else { of_columns(arguments, &THIRD)? };
            norm = Some(NormOperands { is_rms, epsilon: arguments.real(&EPSILON)?, gains, shifts });
        } else if !is_gradient {
            arguments.refuse(&[&SECOND.input], "is the gradient of the output, and needs --gradient")?;
        }
        let incoming_flags = is_gradient.then_some(if norm.is_some() { &THIRD } else { &SECOND });
        let incoming = incoming_flags.map_or(Ok(None), |flags| flags.open_shaped(arguments, context, dtype, &shape))?;
        let of_a_softmax = input.as_ref().zip(incoming.as_ref()).filter(|_| norm.is_none());
        let terms = of_a_softmax.map(|(output, incoming)| cancelled_terms([output, incoming], dtype));
        Ok(Self {
            matrix,
            shape,
            dtype,
            incoming_flags,
            incoming: files.operand(incoming.as_ref(), dtype),
            terms,
            input: files.operand(input.as_ref(), dtype),
            files,
            pattern: Pattern { seed: on_request::seed(arguments) },
            norm,
        })
    }

    pub fn add_to(self, record: &mut Record, context: &Context) -> Result<()> {
        let Matrix { rows, cols } = self.matrix;
        if !self.files.asks_for_a_run(context, record) {
            return Ok(());
        } else if cols > MOST_COLS {
            return Err(invalid!("--cols: the kernel takes rows of at most 2^24 values; use --estimate-only"));
        } else if self.input.is_none() && self.files.are_given() {
            record.note(NoteCode::GeneratedOperand, FIRST_WAS_GENERATED.into());
        }
        if let Some(flags) = self.incoming_flags.filter(|_| self.incoming.is_none() && self.files.are_given()) {
            record.note(NoteCode::GeneratedOperand, flags.was_generated());
        }
        let other_pattern = Pattern { seed: self.pattern.seed.wrapping_add(1) };
        let incoming = self.incoming_flags.map(|_| self.incoming.unwrap_or_else(|| other_pattern.values(self.dtype)));
        let formula = match self.norm {
            None => Formula::Softmax,
            Some(NormOperands { is_rms, epsilon, gains, shifts }) => Formula::Norm(Norm {
                is_rms,
                epsilon,
                gains: one_for_each_column(gains, 1.0, cols as usize)?,
                shifts: one_for_each_column(shifts, 0.0, cols as usize)?,
            }),
        };
        let level = context.engine.level;
        let rounder = &ResultRounder::new(level, self.dtype);
        let input = self.input.unwrap_or_else(|| self.pattern.values(self.dtype));
        self.files.deliver(
            context,
            record,
            &EachRow { level, formula, input, incoming, rows, cols, rounder },
            rounder,
            Results {
                dtype: self.dtype,
                shape: &self.shape,
                accuracy: Accuracy::Summed { length: cols, terms: self.terms },
            },
        )
    }
}
