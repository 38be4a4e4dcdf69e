//! The control registers' names and numbers.

use crate::words::lacking;

macro_rules! control_registers {
    ($($name:ident = $number:literal,)* ; $($unread:ident = $unread_number:literal,)*) => {
        $(pub const $name: u32 = $number;)*
        const NAMED: &[(&str, u32)] =
            &[$((concat!("$", stringify!($name)), $name),)* $((concat!("$", stringify!($unread)), $unread_number),)*];
    };
}

// Those after the semicolon are not modelled.
control_registers! {
    PC = 0,
    WSR = 1,
    VERTEX_BASE = 2,
    WORKER_BASE = 3,
    REPEAT_COUNT = 4,
    REPEAT_FIRST = 5,
    REPEAT_END = 6,
    FP_ICTL = 32,
    CCCSLOAD = 80,
    COUNT_L = 96,
    COUNT_U = 97,
    FP_STS = 256,
    FP_CLR = 257,
    FP_CTL = 258,
    PRNG_0_0 = 259,
    PRNG_0_1 = 260,
    PRNG_1_0 = 261,
    PRNG_1_1 = 262,
    PRNG_SEED = 263,
    TAS = 264,
    ;
    DBG_DATA = 112,
    CR = 255,
}

/// The aux pipe reaches the registers from this number on.
pub const FIRST_OF_THE_AUX_PIPE: u32 = 256;

/// `name` starts with its dollar.
pub fn number(name: &str) -> Result<u32, String> {
    let found = NAMED.iter().find(|(known, _)| *known == name).map(|&(_, number)| number);
    found.ok_or_else(|| lacking("there is no register", name, NAMED.iter().map(|&(known, _)| known)))
}
