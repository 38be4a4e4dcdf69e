//! Every binary operation: its definition, and PopLibs 3.4's constants for each type.

use crate::cost::Caveat;
use crate::family::elementwise::kernel::integers::quotient;
use crate::family::elementwise::kernel::{
    Draw, IntegerFormula, flag, function, integer, on_a_block, one_step, several_steps,
};
use crate::family::elementwise::operation::{COUNTED, Operation, TYPICAL, cost, per, per_vector};
use crate::ipu::ElementType::{Bool, Float, Half, Int, Longlong, Short, Uint, Ulonglong, Ushort};
use crate::kernel::near;

const SHORTER_LOOP: &str = "the kernel's loop is at least 2 slots shorter than PopLibs says";
const CHEAP_SHIFT: Option<Caveat> = Some(Caveat::kernel_defect(
    "PopLibs' kernel first drops the high 32 bits, which makes it cheap; the output here is what was meant",
));
const DIVISION_BY_ZERO: &str = "an integer over 0 is 0, and its remainder is the integer";
const SHIFT_WRAPS: &str = "a shift count is taken modulo the width";

#[inline(always)]
fn shift(count: i128, bits: u32) -> u32 {
    count as u32 & (bits - 1)
}

#[inline(always)]
fn is_no_shift([_, count, ..]: [i128; 4], bits: u32) -> bool {
    count as u64 >= bits.into()
}

/// The columns of a cost are the type, the result's type, flops, lanes, the loop, the loop in place, and any caveat.
#[rustfmt::skip]
pub static OPERATIONS: &[Operation] = &[
    Operation {
        name: "add",
        real: Some(one_step!(|[x, y, ..]| x + y)),
        integer: Some(integer!(|[x, y, ..], _| x + y)),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 11),     Some(per(1, 11)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 11),     Some(per(1, 11)),     None),
            cost(Half,      Half,      1, Some(4), per_vector(3),  Some(per_vector(3)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(3),  Some(per_vector(3)),  None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Half,      Half,      1, Some(4), per_vector(2),  Some(per_vector(2)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(2),  Some(per_vector(2)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "atan2",
        real: Some(function!(|[x, y, ..]| libm::atan2(x, y), near::atan2(x, y))),
        costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 578),    Some(per(4, 578)),    TYPICAL),
            cost(Float,     Float,     1, Some(2), per(2, 272),    Some(per(2, 272)),    TYPICAL),
        ],
        scalar_costs: &[
            cost(Half,      Half,      1, Some(4), per(4, 578),    Some(per(4, 578)),    TYPICAL),
            cost(Float,     Float,     1, Some(2), per(2, 272),    Some(per(2, 272)),    TYPICAL),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "bitwise-and",
        integer: Some(integer!(|[x, y, ..], _| x & y)),
        costs: &[
            cost(Short,     Short,     0, Some(4), per(4, 3),      Some(per(4, 3)),      None),
            cost(Ushort,    Ushort,    0, Some(4), per(4, 3),      Some(per(4, 3)),      None),
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 9),      Some(per(1, 9)),      None),
        ],
        scalar_costs: &[
            cost(Short,     Short,     0, Some(4), per(4, 2),      Some(per(4, 2)),      None),
            cost(Ushort,    Ushort,    0, Some(4), per(4, 2),      Some(per(4, 2)),      None),
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 7),      Some(per(1, 7)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "bitwise-or",
        integer: Some(integer!(|[x, y, ..], _| x | y)),
        costs: &[
            cost(Short,     Short,     0, Some(4), per(4, 3),      Some(per(4, 3)),      None),
            cost(Ushort,    Ushort,    0, Some(4), per(4, 3),      Some(per(4, 3)),      None),
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 9),      Some(per(1, 9)),      None),
        ],
        scalar_costs: &[
            cost(Short,     Short,     0, Some(4), per(4, 2),      Some(per(4, 2)),      None),
            cost(Ushort,    Ushort,    0, Some(4), per(4, 2),      Some(per(4, 2)),      None),
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 7),      Some(per(1, 7)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "bitwise-xnor",
        aliases: &["xnor"],
        integer: Some(integer!(|[x, y, ..], _| !(x ^ y))),
        costs: &[
            cost(Short,     Short,     0, Some(2), per(2, 6),      Some(per(2, 6)),      None),
            cost(Ushort,    Ushort,    0, Some(2), per(2, 6),      Some(per(2, 6)),      None),
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 9),      Some(per(1, 9)),      None),
        ],
        scalar_costs: &[
            cost(Short,     Short,     0, Some(2), per(2, 4),      Some(per(2, 4)),      None),
            cost(Ushort,    Ushort,    0, Some(2), per(2, 4),      Some(per(2, 4)),      None),
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 7),      Some(per(1, 7)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "bitwise-xor",
        aliases: &["xor"],
        integer: Some(integer!(|[x, y, ..], _| x ^ y)),
        costs: &[
            cost(Short,     Short,     0, Some(2), per(2, 5),      Some(per(2, 5)),      None),
            cost(Ushort,    Ushort,    0, Some(2), per(2, 5),      Some(per(2, 5)),      None),
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 9),      Some(per(1, 9)),      None),
        ],
        scalar_costs: &[
            cost(Short,     Short,     0, Some(2), per(2, 4),      Some(per(2, 4)),      None),
            cost(Ushort,    Ushort,    0, Some(2), per(2, 4),      Some(per(2, 4)),      None),
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 7),      Some(per(1, 7)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "divide",
        aliases: &["div"],
        real: Some(one_step!(|[x, y, ..]| x / y)),
        integer: Some(integer!(
            |[x, y, ..], _| x.checked_div(y).unwrap_or(0),
            in lanes |[x, y, ..], bits| quotient(x, y, bits),
            undefined where |[_, y, ..], _| y == 0 => DIVISION_BY_ZERO
        )),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 277),    Some(per(1, 277)),    TYPICAL),
            cost(Uint,      Uint,      0, None,    per(1, 265),    Some(per(1, 264)),    TYPICAL),
            cost(Longlong,  Longlong,  0, None,    per(1, 130),    Some(per(1, 130)),    TYPICAL),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 115),    Some(per(1, 113)),    TYPICAL),
            cost(Half,      Half,      1, Some(4), per(4, 21),     Some(per(4, 21)),     None),
            cost(Float,     Float,     1, Some(2), per(2, 10),     Some(per(2, 10)),     None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 277),    Some(per(1, 277)),    TYPICAL),
            cost(Uint,      Uint,      0, None,    per(1, 260),    Some(per(1, 260)),    TYPICAL),
            cost(Longlong,  Longlong,  0, None,    per(1, 103),    Some(per(1, 103)),    TYPICAL),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 148),    Some(per(1, 148)),    TYPICAL),
            cost(Half,      Half,      1, Some(4), per(2, 8),      Some(per(2, 8)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 6),      Some(per(2, 6)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "equal",
        aliases: &["eq"],
        real: Some(one_step!(|[x, y, ..]| flag(x == y))),
        integer: Some(integer!(|[x, y, ..], _| flag(x == y))),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 6),      Some(per(4, 6)),      None),
            cost(Short,     Bool,      0, Some(2), per(4, 22),     None,                 None),
            cost(Ushort,    Bool,      0, Some(2), per(4, 22),     None,                 None),
            cost(Int,       Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 48),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 48),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 9),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 14),     None,                 None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 14),     Some(per(4, 5)),      None),
            cost(Short,     Bool,      0, Some(2), per(4, 16),     None,                 None),
            cost(Ushort,    Bool,      0, Some(2), per(4, 16),     None,                 None),
            cost(Int,       Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 32),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 32),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 8),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 12),     None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "greater-than",
        aliases: &["gt"],
        real: Some(one_step!(|[x, y, ..]| flag(x > y))),
        integer: Some(integer!(|[x, y, ..], _| flag(x > y))),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 31),     Some(per(4, 31)),     None),
            cost(Int,       Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 56),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 56),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 9),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 14),     None,                 None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 12),     Some(per(4, 12)),     None),
            cost(Int,       Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 38),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 38),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 8),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 12),     None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "greater-than-equal",
        aliases: &["ge", "gte"],
        real: Some(one_step!(|[x, y, ..]| flag(x >= y))),
        integer: Some(integer!(|[x, y, ..], _| flag(x >= y))),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 28),     Some(per(4, 28)),     None),
            cost(Int,       Bool,      0, None,    per(4, 26),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 26),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 62),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 62),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 9),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 14),     None,                 None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 12),     Some(per(4, 12)),     None),
            cost(Int,       Bool,      0, None,    per(4, 20),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 20),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 50),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 50),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 8),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 12),     None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "inv-std-dev-to-variance",
        real: Some(several_steps!(|[x, y, ..]| 1.0 / (x * x) - y)),
        draw: Draw::Positive,
        scalar_costs: &[
            cost(Half,      Half,      2, Some(4), per(2, 10),     Some(per(2, 10)),     None),
            cost(Half,      Float,     2, Some(1), per(2, 11),     None,                 None)
                .corrected(per(2, 9), SHORTER_LOOP, COUNTED),
            cost(Float,     Float,     2, Some(2), per(2, 11),     Some(per_vector(11)), None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "less-than",
        aliases: &["lt"],
        real: Some(one_step!(|[x, y, ..]| flag(x < y))),
        integer: Some(integer!(|[x, y, ..], _| flag(x < y))),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 28),     Some(per(4, 28)),     None),
            cost(Int,       Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 56),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 56),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 9),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 14),     None,                 None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 16),     Some(per(4, 16)),     None),
            cost(Int,       Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 38),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 38),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 8),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 12),     None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "less-than-equal",
        aliases: &["le", "lte"],
        real: Some(one_step!(|[x, y, ..]| flag(x <= y))),
        integer: Some(integer!(|[x, y, ..], _| flag(x <= y))),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 28),     Some(per(4, 28)),     None),
            cost(Int,       Bool,      0, None,    per(4, 26),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 26),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 62),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 62),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 9),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 14),     None,                 None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 16),     Some(per(4, 16)),     None),
            cost(Int,       Bool,      0, None,    per(4, 20),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 20),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 50),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 50),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 8),      None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 12),     None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "logical-and",
        aliases: &["and"],
        integer: Some(integer!(|[x, y, ..], _| x & y)),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 5),      Some(per(4, 5)),      None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 4),      Some(per(4, 4)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "logical-or",
        aliases: &["or"],
        integer: Some(integer!(|[x, y, ..], _| x | y)),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 5),      Some(per(4, 5)),      None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 4),      Some(per(4, 4)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "maximum",
        is_exact: true,
        aliases: &["max"],
        real: Some(one_step!(|[x, y, ..]| if y > x || x.is_nan() { y } else { x })),
        integer: Some(integer!(|[x, y, ..], _| x.max(y))),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 8),      Some(per(1, 8)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 15),     Some(per(1, 15)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 13),     Some(per(1, 13)),     None),
            cost(Half,      Half,      1, Some(4), per(4, 4),      Some(per(4, 4)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 3),      Some(per(2, 4)),      None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 14),     Some(per(1, 14)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 11),     Some(per(1, 11)),     None),
            cost(Half,      Half,      1, Some(4), per(4, 3),      Some(per(4, 3)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 3),      Some(per(2, 3)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "minimum",
        is_exact: true,
        aliases: &["min"],
        real: Some(one_step!(|[x, y, ..]| if y < x || x.is_nan() { y } else { x })),
        integer: Some(integer!(|[x, y, ..], _| x.min(y))),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 8),      Some(per(1, 8)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 15),     Some(per(1, 15)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 13),     Some(per(1, 13)),     None),
            cost(Half,      Half,      1, Some(4), per(4, 4),      Some(per(4, 4)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 3),      Some(per(2, 4)),      None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 8),      Some(per(1, 8)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 14),     Some(per(1, 14)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 13),     Some(per(1, 13)),     None),
            cost(Half,      Half,      1, Some(4), per(4, 3),      Some(per(4, 3)),      None),
            cost(Float,     Float,     1, Some(2), per(2, 3),      Some(per(2, 3)),      None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "multiply",
        aliases: &["mul"],
        real: Some(one_step!(|[x, y, ..]| x * y)),
        integer: Some(integer!(|[x, y, ..], _| x.wrapping_mul(y))),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 30),     Some(per(1, 28)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 30),     Some(per(1, 28)),     None),
            cost(Half,      Half,      1, Some(4), per_vector(3),  Some(per_vector(3)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(3),  Some(per_vector(3)),  None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 26),     Some(per(1, 26)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 26),     Some(per(1, 26)),     None),
            cost(Half,      Half,      1, Some(4), per_vector(2),  Some(per_vector(2)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(2),  Some(per_vector(2)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "not-equal",
        aliases: &["ne", "neq"],
        real: Some(one_step!(|[x, y, ..]| flag(x != y))),
        integer: Some(integer!(|[x, y, ..], _| flag(x != y))),
        costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 5),      Some(per(4, 5)),      None),
            cost(Short,     Bool,      0, Some(2), per(4, 22),     None,                 None),
            cost(Ushort,    Bool,      0, Some(2), per(4, 22),     None,                 None),
            cost(Int,       Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 22),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 48),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 48),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 11),     None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 20),     None,                 None),
        ],
        scalar_costs: &[
            cost(Bool,      Bool,      0, None,    per(4, 4),      Some(per(4, 4)),      None),
            cost(Short,     Bool,      0, Some(2), per(4, 16),     None,                 None),
            cost(Ushort,    Bool,      0, Some(2), per(4, 16),     None,                 None),
            cost(Int,       Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Uint,      Bool,      0, None,    per(4, 16),     None,                 None),
            cost(Longlong,  Bool,      0, None,    per(4, 32),     None,                 None),
            cost(Ulonglong, Bool,      0, None,    per(4, 32),     None,                 None),
            cost(Half,      Bool,      1, Some(4), per(4, 10),     None,                 None),
            cost(Float,     Bool,      1, None,    per(4, 18),     None,                 None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "power",
        aliases: &["pow"],
        real: Some(function!(|[x, y, ..]| libm::pow(x, y), near::pow(x, y))),
        integer: Some(IntegerFormula {
            definition: |[x, y, ..], _| u32::try_from(y).map_or(0, |y| (x as i32).wrapping_pow(y).into()),
            is_undefined: |_, _| false,
            undefined_result: "",
            block: on_a_block!(block => block.raise_to_powers()),
        }),
        draw: Draw::Positive,
        is_exact: false,
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 32),     Some(per(1, 34)),     TYPICAL),
            cost(Half,      Half,      1, Some(4), per(1, 325),    Some(per(1, 325)),    TYPICAL),
            cost(Float,     Float,     1, Some(2), per(1, 312),    Some(per(1, 312)),    TYPICAL),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 23),     Some(per(1, 25)),     TYPICAL),
            cost(Half,      Half,      1, Some(4), per(1, 325),    Some(per(1, 325)),    TYPICAL),
            cost(Float,     Float,     1, Some(2), per(1, 312),    Some(per(1, 312)),    TYPICAL),
        ],
    },
    Operation {
        name: "remainder",
        aliases: &["rem"],
        real: Some(function!(|[x, y, ..]| libm::fmod(x, y), near::fmod(x, y))),
        integer: Some(integer!(
            |[x, y, ..], _| x.checked_rem(y).unwrap_or(x),
            in lanes |[x, y, ..], bits| x.wrapping_sub(quotient(x, y, bits).wrapping_mul(y)),
            undefined where |[_, y, ..], _| y == 0 => DIVISION_BY_ZERO
        )),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 292),    Some(per(1, 292)),    TYPICAL),
            cost(Uint,      Uint,      0, None,    per(1, 282),    Some(per(1, 282)),    TYPICAL),
            cost(Longlong,  Longlong,  0, None,    per(1, 166),    Some(per(1, 165)),    TYPICAL),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 149),    Some(per(1, 146)),    TYPICAL),
            cost(Half,      Half,      3, Some(4), per(4, 300),    Some(per(4, 300)),    TYPICAL),
            cost(Float,     Float,     3, Some(2), per(2, 133),    Some(per(2, 133)),    TYPICAL),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 280),    Some(per(1, 280)),    TYPICAL),
            cost(Uint,      Uint,      0, None,    per(1, 267),    Some(per(1, 267)),    TYPICAL),
            cost(Longlong,  Longlong,  0, None,    per(1, 137),    Some(per(1, 135)),    TYPICAL),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 178),    Some(per(1, 179)),    TYPICAL),
            cost(Half,      Half,      3, Some(4), per(4, 225),    Some(per(4, 225)),    TYPICAL),
            cost(Float,     Float,     3, Some(2), per(2, 93),     Some(per(2, 93)),     TYPICAL),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "shift-left",
        aliases: &["shl"],
        integer: Some(integer!(
            |[x, y, ..], bits| ((x as u64) << shift(y, bits)).into(),
            undefined where is_no_shift => SHIFT_WRAPS
        )),
        draw: Draw::Positive,
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 18),     Some(per(1, 16)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 18),     Some(per(1, 16)),     None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 16),     Some(per(1, 16)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 16),     Some(per(1, 16)),     None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "shift-right",
        aliases: &["shr"],
        integer: Some(integer!(
            |[x, y, ..], bits| ((x as u64 & u64::MAX >> (u64::BITS - bits)) >> shift(y, bits)).into(),
            undefined where is_no_shift => SHIFT_WRAPS
        )),
        draw: Draw::Positive,
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 6),      Some(per(1, 6)),      CHEAP_SHIFT),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 6),      Some(per(1, 6)),      CHEAP_SHIFT),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 5),      Some(per(1, 5)),      CHEAP_SHIFT),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 5),      Some(per(1, 5)),      CHEAP_SHIFT),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "shift-right-sign-extend",
        aliases: &["sar"],
        integer: Some(integer!(
            |[x, y, ..], bits| (x as i64 >> shift(y, bits)).into(),
            undefined where is_no_shift => SHIFT_WRAPS
        )),
        draw: Draw::Positive,
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 19),     Some(per(1, 17)),     None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 17),     Some(per(1, 17)),     None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "subtract",
        aliases: &["sub"],
        real: Some(one_step!(|[x, y, ..]| x - y)),
        integer: Some(integer!(|[x, y, ..], _| x - y)),
        costs: &[
            cost(Int,       Int,       0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 7),      Some(per(1, 7)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 11),     Some(per(1, 11)),     None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 11),     Some(per(1, 11)),     None),
            cost(Half,      Half,      1, Some(4), per_vector(3),  Some(per_vector(3)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(3),  Some(per_vector(3)),  None),
        ],
        scalar_costs: &[
            cost(Int,       Int,       0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Uint,      Uint,      0, None,    per(1, 6),      Some(per(1, 6)),      None),
            cost(Longlong,  Longlong,  0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Ulonglong, Ulonglong, 0, None,    per(1, 9),      Some(per(1, 9)),      None),
            cost(Half,      Half,      1, Some(4), per_vector(2),  Some(per_vector(2)),  None),
            cost(Float,     Float,     1, Some(2), per_vector(2),  Some(per_vector(2)),  None),
        ],
        ..Operation::BLANK
    },
    Operation {
        name: "variance-to-inv-std-dev",
        real: Some(several_steps!(|[x, y, ..]| 1.0 / (x + y).sqrt())),
        draw: Draw::Positive,
        scalar_costs: &[
            cost(Half,      Half,      2, Some(4), per(4, 24),     Some(per(4, 24)),     None),
            cost(Float,     Float,     2, Some(2), per(2, 12),     Some(per(2, 12)),     None),
            cost(Float,     Half,      2, None,    per(2, 12),     None,                 None)
                .corrected(per(2, 10), SHORTER_LOOP, COUNTED),
        ],
        ..Operation::BLANK
    },
];
