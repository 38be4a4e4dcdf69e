//! One worker's loop over some rows of an inner broadcast.
//!
//! Each kernel walks along the columns in runs, and goes down the rows of each run.

use Run::{Pair, Single, TwoVectors, Vector};

use crate::cost::{Checked, Model};

/// These are the longest rows whose stride the instructions of the fast kernels can hold.
const LONGEST_FAST_ADD: u64 = 2048;
const LONGEST_FAST_MULTIPLY: u64 = 2044;
/// With no more columns than this, PopLibs is off by only a fixed cost, which is left as it is.
const MOST_UNCORRECTED_COLS: u64 = 16;

const ROWS_IN_PAIRS: &str =
    "the workers take rows of halves in pairs, and a single row that is left over can be slower than all the rest";
const SHORTER_START: &str = "the kernel takes 2 slots less than PopLibs says to start each run of columns";
const IN_PLACE_MULTIPLY: &str = "in place, the kernel takes 2 slots for each vector, except that rows of 4 take 1";

#[derive(Clone, Copy, PartialEq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// The columns that a kernel takes at once.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    Single,
    Pair,
    /// What is left of a row is taken in halving pieces, down to four.
    Vector,
    /// What is left of a row is taken in halving pieces, down to eight.
    TwoVectors,
}

/// A kernel's slots.
#[derive(Clone, Copy, PartialEq)]
struct Kernel {
    setup: u64,
    run: Run,
    per_run: u64,
    /// These are for each row of each run.
    per_row: u64,
}

macro_rules! kernels {
    ($($name:ident: $setup:literal, $run:ident, $per_run:literal, $per_row:literal;)*) => {
        $(const $name: Kernel = Kernel { setup: $setup, run: $run, per_run: $per_run, per_row: $per_row };)*
    };
}

kernels! {
    //                          setup run         per run  per row
    FLOAT:                      7,    Single,     8,       2;
    FLOAT_AS_COUNTED:           7,    Single,     6,       2;
    FLOAT_DIVIDE_ODD:           9,    Single,     5,       4;
    FLOAT_DIVIDE_EVEN:          10,   Pair,       5,       6;
    HALF_ADD_LONG_ROWS:         9,    Single,     5,       9;
    HALF_ADD_EIGHTS_ONE_ROW:    11,   TwoVectors, 7,       0;
    HALF_ADD_EIGHTS:            12,   TwoVectors, 13,      2;
    HALF_ADD_EIGHTS_AS_COUNTED: 12,   TwoVectors, 11,      2;
    HALF_ADD_ONE_ROW:           13,   Single,     14,      0;
    HALF_ADD_FOURS:             15,   Vector,     11,      1;
    HALF_ADD_RAGGED:            15,   Single,     5,       9;
    HALF_MULTIPLY_RAGGED:       8,    Single,     5,       9;
    HALF_MULTIPLY_UNPIPELINED:  9,    Vector,     7,       2;
    HALF_MULTIPLY_LONG_ROWS:    11,   Vector,     7,       2;
    HALF_MULTIPLY_ONE_ROW:      13,   Vector,     7,       2;
    HALF_MULTIPLY_FOURS:        13,   Vector,     9,       1;
    HALF_DIVIDE_EVEN:           14,   Pair,       5,       8;
}

pub struct InnerLoop {
    pub arithmetic: Arithmetic,
    pub is_half: bool,
    pub in_place: bool,
    /// Whether the vertex is the one that takes a whole tile.
    pub is_of_tile: bool,
    pub cols: u64,
    pub vector: u64,
}

impl InnerLoop {
    /// The slots of one worker that has this many rows.
    pub fn cycles(&self, rows: u64, model: Model) -> Checked {
        match self.kernel(rows, model) {
            Some(kernel) => {
                kernel.setup + (kernel.per_run + kernel.per_row * Checked::new(rows)) * self.runs(kernel.run)
            }
            None => self.divide_odd_halves(rows),
        }
    }

    /// The rows of a tile vertex's fullest worker, and those of the worker that may be slower than it.
    pub fn shares(&self, rows: u64, workers: u64, model: Model) -> [u64; 2] {
        let takes_pairs = self.is_half && self.cols > MOST_UNCORRECTED_COLS && model.corrects();
        if !takes_pairs {
            return [rows.div_ceil(workers); 2];
        }
        let fullest = rows.min(2 * rows.div_ceil(2 * workers));
        [fullest, if rows % fullest == 1 { 1 } else { fullest }]
    }

    /// Why PopLibs is wrong about how a tile's workers share these rows, if it is.
    pub fn fault_in_sharing(&self, rows: u64, workers: u64) -> Option<&'static str> {
        (self.shares(rows, workers, Model::Auto) != self.shares(rows, workers, Model::Poplibs)).then_some(ROWS_IN_PAIRS)
    }

    /// Why PopLibs is wrong about a worker that has this many rows, if it is.
    pub fn fault_in_loop(&self, rows: u64) -> Option<&'static str> {
        let is_half_multiply = self.is_half && self.arithmetic == Arithmetic::Multiply;
        let reason = if is_half_multiply { IN_PLACE_MULTIPLY } else { SHORTER_START };
        (self.kernel(rows, Model::Auto) != self.kernel(rows, Model::Poplibs)).then_some(reason)
    }

    fn runs(&self, run: Run) -> u64 {
        let in_pieces =
            |width: u64, least: u64| self.cols / width + u64::from((self.cols % width / least).count_ones());
        match run {
            Single => self.cols,
            Pair => self.cols / 2,
            Vector => in_pieces(self.vector, 4),
            TwoVectors => in_pieces(2 * self.vector, 8),
        }
    }

    /// This is `None` for a division of an odd row of halves, whose loop has another form.
    fn kernel(&self, rows: u64, model: Model) -> Option<Kernel> {
        let cols = self.cols;
        let has_short_start = model.corrects() && cols > MOST_UNCORRECTED_COLS;
        let is_unpipelined = self.in_place && if model.corrects() { cols > 4 } else { self.is_of_tile };
        Some(match (self.arithmetic, self.is_half) {
            (Arithmetic::Divide, false) if cols % 2 == 1 => FLOAT_DIVIDE_ODD,
            (Arithmetic::Divide, false) => FLOAT_DIVIDE_EVEN,
            (_, false) if has_short_start => FLOAT_AS_COUNTED,
            (_, false) => FLOAT,
            (Arithmetic::Add | Arithmetic::Subtract, true) => match (cols % 8, rows) {
                _ if cols > LONGEST_FAST_ADD => HALF_ADD_LONG_ROWS,
                (0, 1) => HALF_ADD_EIGHTS_ONE_ROW,
                (0, _) if has_short_start => HALF_ADD_EIGHTS_AS_COUNTED,
                (0, _) => HALF_ADD_EIGHTS,
                (_, 1) => HALF_ADD_ONE_ROW,
                (4, _) => HALF_ADD_FOURS,
                _ => HALF_ADD_RAGGED,
            },
            (Arithmetic::Multiply, true) => match rows {
                _ if !cols.is_multiple_of(4) => HALF_MULTIPLY_RAGGED,
                _ if is_unpipelined => HALF_MULTIPLY_UNPIPELINED,
                _ if cols > LONGEST_FAST_MULTIPLY => HALF_MULTIPLY_LONG_ROWS,
                1 => HALF_MULTIPLY_ONE_ROW,
                _ => HALF_MULTIPLY_FOURS,
            },
            (Arithmetic::Divide, true) if cols % 2 == 1 => return None,
            (Arithmetic::Divide, true) => HALF_DIVIDE_EVEN,
        })
    }

    /// An odd row is aligned again after two, so the kernel takes two at a time.
    fn divide_odd_halves(&self, rows: u64) -> Checked {
        let pairs = Checked::new(self.cols / 2);
        match (self.cols, rows) {
            (1, 1) => Checked::new(24),
            (1, _) => 20 + 8 * Checked::new(rows.div_ceil(2)),
            _ => 10 + (17 + 19 * pairs) * (rows / 2) + (11 + 9 * pairs) * (rows % 2),
        }
    }
}
