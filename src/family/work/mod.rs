//! One request of a command, with types in place of flags. Softmaxes, norms and whole models are sums of such work.

pub mod params;
pub mod price;

use std::fmt;

use crate::cost::{Refusal, product_within};
use crate::family::conv::{Convolution, Product};
use crate::family::elementwise::nonlinearity::Direction;
use crate::family::pool::Pooling;
use crate::family::reduce::Operation as Reducer;
use crate::ipu::ElementType;
use crate::named::named_enum;
use crate::param::parse::MOST_ELEMS;
use crate::plan::window::Window;
use crate::words::joined_by;

named_enum! {
    pub enum Arithmetic {
        Add = "add",
        Subtract = "subtract",
        Multiply = "multiply",
        Divide = "divide",
        Maximum = "maximum",
        Minimum = "minimum",
        Power = "power",
        Remainder = "remainder",
    }
}

named_enum! {
    pub enum Function {
        Absolute = "absolute",
        Asin = "asin",
        Ceil = "ceil",
        Cos = "cos",
        Erf = "erf",
        Exponent = "exponent",
        ExponentMinusOne = "exponent-minus-one",
        Floor = "floor",
        Inverse = "inverse",
        Logarithm = "logarithm",
        LogarithmOnePlus = "logarithm-one-plus",
        Negate = "negate",
        Round = "round",
        Signum = "signum",
        Sin = "sin",
        Sqrt = "sqrt",
        Square = "square",
        Tan = "tan",
        Tanh = "tanh",
    }
}

named_enum! {
    pub enum Activation {
        Relu = "relu",
        Sigmoid = "sigmoid",
        Tanh = "tanh",
        TanhGelu = "gelu",
        ExactGelu = "gelu-erf",
        Swish = "swish",
    }
}

named_enum! {
    pub enum Sampling {
        Dropout = "dropout",
        Normal = "normal",
        Uniform = "uniform",
    }
}

named_enum! {
    /// What a scatter does to each row that it writes.
    pub enum Update {
        Set = "set",
        Add = "add",
        Max = "max",
        Mul = "mul",
    }
}

/// The second operand of an element-wise operation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operand {
    Whole,
    Scalar,
    EachRow { cols: u64 },
    EachColumn { cols: u64 },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Matrix {
    pub rows: u64,
    pub cols: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Work {
    Matmul(Product),
    Conv(Convolution),
    Pool(Pooling),
    Softmax {
        matrix: Matrix,
        is_gradient: bool,
    },
    Norm {
        matrix: Matrix,
        is_rms: bool,
        is_gradient: bool,
    },
    Binary {
        operation: Arithmetic,
        operand: Operand,
        in_place: bool,
        elems: u64,
    },
    /// This work is in place, as are the next two.
    Unary {
        function: Function,
        elems: u64,
    },
    Clamp {
        elems: u64,
    },
    Select {
        elems: u64,
    },
    Nonlinearity {
        activation: Activation,
        direction: Direction,
        elems: u64,
    },
    ScaledAdd {
        elems: u64,
    },
    Cast {
        to: ElementType,
        elems: u64,
    },
    /// A whole call, with its seeding.
    Random {
        sampling: Sampling,
        elems: u64,
    },
    /// A whole call, down the columns of each of `batch` matrices.
    ReduceColumns {
        reducer: Reducer,
        batch: u64,
        matrix: Matrix,
    },
    /// This and the rest are one tile's share.
    ReduceRows {
        reducer: Reducer,
        matrix: Matrix,
        is_scaled: bool,
        to_float: bool,
    },
    InvStdDev {
        has_float_power: bool,
        elems: u64,
    },
    /// Every row of a table is looked up once.
    Gather(Matrix),
    Scatter {
        update: Update,
        table: Matrix,
    },
    /// One step of a sort of floats, each of which has an index beside it.
    CompareSwap {
        elems: u64,
    },
}

impl Work {
    /// The work is in place, with a second operand as large as the first.
    pub fn each(operation: Arithmetic, elems: u64) -> Self {
        Self::Binary { operation, operand: Operand::Whole, in_place: true, elems }
    }

    pub fn by_scalar(operation: Arithmetic, elems: u64) -> Self {
        Self::Binary { operation, operand: Operand::Scalar, in_place: true, elems }
    }

    pub fn activation(activation: Activation, elems: u64) -> Self {
        Self::Nonlinearity { activation, direction: Direction::ForwardInPlace, elems }
    }

    /// A tile's share of this many lookups.
    pub fn lookup(lookups: u64, cols: u64, tiles: u64) -> Self {
        Self::Gather(Matrix { rows: lookups.div_ceil(tiles), cols })
    }

    pub fn is_planned(&self) -> bool {
        matches!(self, Self::Matmul(_) | Self::Conv(_))
    }

    pub fn is_on_one_tile(&self) -> bool {
        matches!(
            self,
            Self::ReduceRows { .. }
                | Self::InvStdDev { .. }
                | Self::Gather(_)
                | Self::Scatter { .. }
                | Self::CompareSwap { .. }
        )
    }

    /// The elements of its largest tensor, for work that is not a plan's or a pool's.
    pub fn elems(&self) -> Result<u64, Refusal> {
        let factors = match *self {
            Self::Matmul(_) | Self::Conv(_) | Self::Pool(_) => return Ok(0),
            Self::Softmax { matrix, .. } | Self::Norm { matrix, .. } | Self::ReduceRows { matrix, .. }
                if matrix.cols < 2 =>
            {
                return Err(Refusal::OutOfRange("a row that is summed needs at least 2 values"));
            }
            Self::ReduceColumns { batch, matrix, .. } => [batch, matrix.rows, matrix.cols],
            Self::Softmax { matrix, .. }
            | Self::Norm { matrix, .. }
            | Self::ReduceRows { matrix, .. }
            | Self::Gather(matrix)
            | Self::Scatter { table: matrix, .. } => [1, matrix.rows, matrix.cols],
            Self::Binary { elems, .. }
            | Self::Unary { elems, .. }
            | Self::Clamp { elems }
            | Self::Select { elems }
            | Self::Nonlinearity { elems, .. }
            | Self::ScaledAdd { elems }
            | Self::Cast { elems, .. }
            | Self::Random { elems, .. }
            | Self::CompareSwap { elems }
            | Self::InvStdDev { elems, .. } => [1, 1, elems],
        };
        let elems = product_within(&factors, MOST_ELEMS).filter(|&elems| elems > 0);
        elems.ok_or(Refusal::OutOfRange("a tensor has 1 to 2^40 elements"))
    }

    /// Those that a model counts, which are of products only. It refuses any work that is past its command's limits.
    pub fn product_flops(&self) -> Result<u64, Refusal> {
        match self {
            Self::Matmul(product) => product.flops(),
            Self::Conv(layer) => layer.flops(),
            _ => self.elems().map(|_| 0),
        }
    }
}

fn write_windows(f: &mut fmt::Formatter<'_>, windows: &[Window]) -> fmt::Result {
    let of = |figure: fn(&Window) -> u64| joined_by(windows.iter().map(figure), "x");
    let before = windows.iter().map(|window| window.padding_before);
    let padding = joined_by(before.chain(windows.iter().map(|window| window.padding_after)), ",");
    write!(f, " --size {} --kernel {}", of(|window| window.size), of(|window| window.kernel))?;
    write!(f, " --stride {} --padding {padding}", of(|window| window.stride))?;
    if windows.iter().any(|window| window.dilation > 1) {
        write!(f, " --dilation {}", of(|window| window.dilation))?;
    }
    if windows.iter().any(|window| window.output_padding > 0) {
        write!(f, " --output-padding {}", of(|window| window.output_padding))?;
    }
    Ok(())
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--rows {} --cols {}", self.rows, self.cols)
    }
}

/// As a command line, without its type and target.
impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |holds: bool, flag: &'static str| if holds { flag } else { "" };
        match *self {
            Self::Matmul(Product { groups, rows, inner, cols }) => {
                write!(f, "matmul --groups {groups} --m {rows} --k {inner} --n {cols}")
            }
            Self::Conv(layer @ Convolution { batch, groups, in_channels, out_channels, pass, .. }) => {
                write!(
                    f,
                    "conv --batch {batch} --in-channels {in_channels} --out-channels {out_channels} --groups {groups}"
                )?;
                write_windows(f, &layer.windows().collect::<Vec<_>>())?;
                write!(f, "{} --pass {pass}", flag(layer.is_transposed, " --transposed"))
            }
            Self::Pool(pooling @ Pooling { kind, batch, channels, .. }) => {
                write!(f, "pool {kind} --batch {batch} --channels {channels}")?;
                write_windows(f, &pooling.windows().collect::<Vec<_>>())?;
                f.write_str(flag(pooling.is_gradient, " --gradient"))
            }
            Self::Softmax { matrix, is_gradient } => write!(f, "softmax {matrix}{}", flag(is_gradient, " --gradient")),
            Self::Norm { matrix, is_rms, is_gradient } => {
                write!(f, "layer-norm {matrix}{}{}", flag(is_rms, " --rms"), flag(is_gradient, " --gradient"))
            }
            Self::Binary { operation, operand, in_place, elems } => {
                write!(f, "binary {operation}{} --elems {elems}", flag(in_place, " --in-place"))?;
                match operand {
                    Operand::Whole => Ok(()),
                    Operand::Scalar => f.write_str(" --broadcast scalar"),
                    Operand::EachRow { cols } => write!(f, " --broadcast outer --cols {cols}"),
                    Operand::EachColumn { cols } => write!(f, " --broadcast inner --cols {cols}"),
                }
            }
            Self::Unary { function, elems } => write!(f, "unary {function} --in-place --elems {elems}"),
            Self::Clamp { elems } => write!(f, "clamp --in-place --broadcast bounds --elems {elems}"),
            Self::Select { elems } => write!(f, "select --in-place --elems {elems}"),
            Self::Nonlinearity { activation, direction, elems } => {
                let in_place = flag(direction == Direction::ForwardInPlace, " --in-place");
                let gradient = flag(direction == Direction::Gradient, " --gradient");
                write!(f, "nonlinearity {activation} --elems {elems}{in_place}{gradient}")
            }
            Self::ScaledAdd { elems } => write!(f, "scaled-add --elems {elems}"),
            Self::Cast { to, elems } => write!(f, "cast --to {to} --elems {elems}"),
            Self::Random { sampling, elems } => write!(f, "{sampling} --whole --elems {elems}"),
            Self::ReduceColumns { reducer, batch: 1, matrix } => {
                write!(f, "reduce {} --whole {matrix}", reducer.name())
            }
            Self::ReduceColumns { reducer, batch, matrix } => {
                write!(f, "reduce {} --whole --batch {batch} {matrix}", reducer.name())
            }
            Self::ReduceRows { reducer, matrix, is_scaled, to_float } => {
                let (scale, to) = (flag(is_scaled, " --scale 1"), flag(to_float, " --to float"));
                write!(f, "reduce {}{scale}{to} --over cols {matrix}", reducer.name())
            }
            Self::InvStdDev { has_float_power, elems } => {
                write!(f, "inv-std-dev{} --elems {elems}", flag(has_float_power, " --power-type float"))
            }
            Self::Gather(table) => write!(f, "gather {table} --lookups {}", table.rows),
            Self::Scatter { update, table } => write!(f, "scatter {update} {table} --lookups {}", table.rows),
            Self::CompareSwap { elems } => write!(f, "compare-swap --values uint --elems {elems}"),
        }
    }
}
