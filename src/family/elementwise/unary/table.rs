//! Every unary operation: its definition, and PopLibs 3.4's constants for each type.

use crate::family::elementwise::activations::{Libm, Near, gated, normal_below, sigmoid};
use crate::family::elementwise::kernel::{Draw, flag, function, integer, one_step, several_steps};
use crate::family::elementwise::operation::{COUNTED, INFERRED, Operation, TYPICAL, cost, per, per_vector};
use crate::ipu::ElementType::{Bool, Float, Half, Int, Longlong, Short, Uint, Ulonglong, Ushort};
use crate::kernel::near;

const AS_SQUARE: &str = "the kernel runs the loop of square, which is faster than PopLibs says";
const BY_WORDS: &str =
    "the kernel takes four bools as one word, as logical-and does, and PopLibs takes them one by one";
const AS_IN_PLACE: &str = "the kernel runs the same loop as it does in place, which is faster than PopLibs says";
const SHORTER_SIGNUM: &str = "the kernel takes 5 slots for four halves, where PopLibs says 9";

/// The columns of a cost are the type, the result's type, flops, lanes, the loop, the loop in place, and any caveat.
#[rustfmt::skip]
pub static OPERATIONS: &[Operation] = &[
    Operation {
        name: "absolute",
        is_exact: true,
        aliases: &["abs"],
        real: Some(one_step!(|[x, ..]| x.abs())),
        integer: Some(integer!(|[x, ..], _| x.abs())),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 14),     Some(per(1, 14)),     None),
            cost(Half,      Half,      1, Some(4), per(1, 5),      Some(per_vector(5)),  None)
                .corrected(per(4, 2), AS_SQUARE, COUNTED),
            cost(Float,     Float,     1, Some(2), per(1, 5),      Some(per_vector(5)),  None)
                .corrected(per(2, 2), AS_SQUARE, COUNTED),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "asin",
        real: Some(function!(|[x, ..]| libm::asin(x), near::asin(x))),
        draw: Draw::Unit,
        costs: &[
            cost(Half,      Half,      1, Some(4), per(1, 106),    Some(per(1, 106)),    TYPICAL),
            cost(Float,     Float,     1, Some(2), per(1, 106),    Some(per(1, 106)),    TYPICAL),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "bitwise-not",
        aliases: &["invert"],
        integer: Some(integer!(|[x, ..], _| !x)),
        costs: &[
            cost(Short,     Short,     0, Some(4), per(4, 2),      Some(per(4, 2)),      None),
            cost(Ushort,    Ushort,    0, Some(4), per(4, 2),      Some(per(4, 2)),      None),
            cost(Int,       Int,       0, None,    per_vector(5),  Some(per_vector(5)),  None),
            cost(Uint,      Uint,      0, None,    per_vector(5),  Some(per_vector(5)),  None),
            cost(Longlong,  Longlong,  0, None,    per_vector(7),  Some(per_vector(7)),  None),
            cost(Ulonglong, Ulonglong, 0, None,    per_vector(7),  Some(per_vector(7)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "cbrt",
        real: Some(function!(|[x, ..]| libm::cbrt(x), near::cbrt(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per_vector(21), Some(per_vector(21)), None),
            cost(Float,     Float,     1, Some(2), per_vector(31), Some(per_vector(31)), None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "ceil",
        is_exact: true,
        real: Some(one_step!(|[x, ..]| x.ceil())),
        costs: &[
            cost(Half,      Half,      1, Some(4), per_vector(6),  Some(per_vector(6)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(6),  Some(per_vector(6)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "cos",
        real: Some(function!(|[x, ..]| libm::cos(x), near::cos(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(1, 25),     Some(per(1, 25)),     None),
            cost(Float,     Float,     1, Some(2), per(1, 2304),   Some(per(1, 2304)),   TYPICAL),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "count-leading-zeros",
        aliases: &["clz"],
        integer: Some(integer!(|[x, ..], _| (x as u32).leading_zeros().into())),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 5),      Some(per(1, 5)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 5),      Some(per(1, 5)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "erf",
        real: Some(function!(|[x, ..]| libm::erf(x), near::erf(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(1, 13),     Some(per(1, 13)),     None),
            cost(Float,     Float,     1, Some(2), per(1, 41),     Some(per(1, 41)),     None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "exponent",
        aliases: &["exp"],
        real: Some(function!(|[x, ..]| libm::exp(x), near::exp::<{ near::FEW_TERMS }>(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 4),      Some(per(4, 4)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 6),      Some(per(2, 6)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "exponent-minus-one",
        aliases: &["expm1"],
        real: Some(function!(|[x, ..]| libm::expm1(x), near::expm1(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per_vector(9),  Some(per_vector(9)),  None),
            cost(Float,     Float,     1, Some(2), per(1, 8),      Some(per(1, 8)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "exponent2",
        aliases: &["exp2"],
        real: Some(function!(|[x, ..]| libm::exp2(x), near::exp2(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 4),      Some(per(4, 4)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 6),      Some(per(2, 6)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "floor",
        is_exact: true,
        real: Some(one_step!(|[x, ..]| x.floor())),
        costs: &[
            cost(Half,      Half,      1, Some(4), per_vector(6),  Some(per_vector(6)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(6),  Some(per_vector(6)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "gelu-erf",
        real: Some(function!(|[x, ..]| gated(x, normal_below::<Libm>(x)), gated(x, normal_below::<Near>(x)))),
        costs: &[
            cost(Half,      Half,      1, Some(2), per(1, 16),     Some(per(1, 16)),     None),
            cost(Float,     Float,     1, Some(1), per(1, 22),     Some(per(1, 22)),     None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "inverse",
        aliases: &["inv", "reciprocal"],
        real: Some(one_step!(|[x, ..]| 1.0 / x)),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 15),     Some(per(4, 15)),     None),
            cost(Float,     Float,     1, Some(2), per(2, 6),      Some(per(2, 6)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "is-finite",
        aliases: &["isfinite"],
        real: Some(one_step!(|[x, ..]| flag(x.is_finite()))),
        costs: &[
            cost(Half,      Bool,      1, Some(4), per_vector(9),  None,                 None),
            cost(Float,     Bool,      1, None,    per_vector(9),  None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "is-inf",
        aliases: &["isinf"],
        real: Some(one_step!(|[x, ..]| flag(x.is_infinite()))),
        costs: &[
            cost(Half,      Bool,      1, Some(4), per_vector(9),  None,                 None),
            cost(Float,     Bool,      1, None,    per_vector(7),  None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "is-nan",
        aliases: &["isnan"],
        real: Some(one_step!(|[x, ..]| flag(x.is_nan()))),
        costs: &[
            cost(Half,      Bool,      1, Some(4), per_vector(7),  None,                 None),
            cost(Float,     Bool,      1, None,    per_vector(7),  None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "logarithm",
        aliases: &["log"],
        real: Some(function!(|[x, ..]| libm::log(x), near::log(x))),
        draw: Draw::Positive,
        costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 4),      Some(per(4, 6)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 12),     Some(per(2, 14)),     None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "logarithm-one-plus",
        aliases: &["log1p"],
        real: Some(function!(|[x, ..]| libm::log1p(x), near::log1p(x))),
        draw: Draw::Positive,
        costs: &[
            cost(Half,      Half,      1, Some(4), per_vector(22), Some(per_vector(21)), TYPICAL),
            cost(Float,     Float,     1, Some(2), per_vector(22), Some(per_vector(22)), TYPICAL),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "logical-not",
        aliases: &["not"],
        integer: Some(integer!(|[x, ..], _| flag(x == 0))),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(1, 21),     Some(per_vector(21)), None)
                .corrected(per(4, 5), BY_WORDS, INFERRED),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "nearby-int",
        is_exact: true,
        aliases: &["nearbyint", "rint"],
        real: Some(one_step!(|[x, ..]| x.round_ties_even())),
        costs: &[
            cost(Half,      Half,      1, Some(4), per_vector(6),  Some(per_vector(6)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(6),  Some(per_vector(6)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "negate",
        is_exact: true,
        aliases: &["neg"],
        real: Some(one_step!(|[x, ..]| -x)),
        integer: Some(integer!(|[x, ..], _| -x)),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Half,      Half,      1, Some(4), per(4, 2),      Some(per(4, 3)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 2),      Some(per(2, 3)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "popcount",
        integer: Some(integer!(|[x, ..], _| (x as u32).count_ones().into())),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 5),      Some(per(1, 5)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 5),      Some(per(1, 5)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "relu",
        is_exact: true,
        real: Some(one_step!(|[x, ..]| if x > 0.0 { x } else { 0.0 })),
        costs: &[
            cost(Half,      Half,      1, Some(2), per(4, 3),      Some(per(4, 2)),      None)
                .corrected(per(4, 2), AS_IN_PLACE, COUNTED),
            cost(Float,     Float,     1, Some(1), per(2, 3),      Some(per(2, 2)),      None)
                .corrected(per(2, 2), AS_IN_PLACE, COUNTED),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "round",
        is_exact: true,
        real: Some(one_step!(|[x, ..]| x.round())),
        costs: &[
            cost(Half,      Half,      1, Some(4), per_vector(6),  Some(per_vector(6)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(6),  Some(per_vector(6)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "rsqrt",
        real: Some(several_steps!(|[x, ..]| 1.0 / x.sqrt())),
        draw: Draw::Positive,
        costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 19),     Some(per(4, 19)),     None),
            cost(Float,     Float,     1, Some(2), per(2, 8),      Some(per(2, 8)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "sigmoid",
        real: Some(function!(|[x, ..]| sigmoid::<Libm>(x), sigmoid::<Near>(x))),
        costs: &[
            cost(Half,      Half,      1, Some(2), per(4, 6),      Some(per(4, 4)),      None)
                .corrected(per(4, 4), AS_IN_PLACE, COUNTED),
            cost(Float,     Float,     1, Some(1), per(2, 12),     Some(per(2, 10)),     None)
                .corrected(per(2, 10), AS_IN_PLACE, COUNTED),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "signum",
        is_exact: true,
        aliases: &["sign"],
        real: Some(one_step!(|[x, ..]| if x > 0.0 { 1.0 } else if x < 0.0 { -1.0 } else { 0.0 })),
        integer: Some(integer!(|[x, ..], _| (x as i64).clamp(-1, 1).into())),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Half,      Half,      1, Some(4), per_vector(9),  Some(per_vector(9)),  None)
                .corrected(per_vector(5), SHORTER_SIGNUM, COUNTED),
            cost(Float,     Float,     1, Some(2), per_vector(9),  Some(per_vector(9)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "sin",
        real: Some(function!(|[x, ..]| libm::sin(x), near::sin(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(1, 25),     Some(per(1, 25)),     None),
            cost(Float,     Float,     1, Some(2), per(1, 2304),   Some(per(1, 2304)),   TYPICAL),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "sqrt",
        real: Some(one_step!(|[x, ..]| x.sqrt())),
        integer: Some(integer!(
            |[x, ..], _| x.max(0).isqrt(),
            in lanes |[x, ..], _| near::whole(f64::from((x as i32).max(0)).sqrt().trunc()).into(),
            undefined where |[x, ..], _| x < 0 => "the root of a negative integer is 0"
        )),
        draw: Draw::Positive,
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 114),    Some(per(1, 114)),    TYPICAL),
            cost(Half,      Half,      1, Some(4), per(4, 23),     Some(per(4, 23)),     None),
            cost(Float,     Float,     1, Some(2), per(2, 10),     Some(per(2, 10)),     None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "square",
        real: Some(one_step!(|[x, ..]| x * x)),
        integer: Some(integer!(|[x, ..], _| x * x)),
        costs: &[
            cost(Int,       Int,       0, None,    per_vector(5),  Some(per_vector(5)),  None),
            cost(Uint,      Uint,      0, None,    per_vector(5),  Some(per_vector(5)),  None),
            cost(Half,      Half,      1, Some(4), per(4, 2),      Some(per(4, 2)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 2),      Some(per(2, 2)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "tan",
        real: Some(function!(|[x, ..]| libm::tan(x), near::tan(x))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(1, 5700),   Some(per(1, 5700)),   TYPICAL),
            cost(Float,     Float,     1, Some(2), per(1, 5100),   Some(per(1, 5100)),   TYPICAL),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "tanh",
        real: Some(function!(|[x, ..]| libm::tanh(x), near::tanh(x))),
        costs: &[
            cost(Half,      Half,      1, Some(2), per(4, 4),      Some(per(4, 2)),      None)
                .corrected(per(4, 2), AS_IN_PLACE, COUNTED),
            cost(Float,     Float,     1, Some(1), per(2, 12),     Some(per(2, 10)),     None)
                .corrected(per(2, 10), AS_IN_PLACE, COUNTED),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "trunc",
        is_exact: true,
        real: Some(one_step!(|[x, ..]| x.trunc())),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 11),     Some(per(4, 11)),     None),
            cost(Float,     Float,     1, Some(2), per(2, 3),      Some(per(2, 4)),      None),
        ],
        ..Operation::BLANK
    },
];
