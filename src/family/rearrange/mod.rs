//! Vertices that move elements: transposes, lookups in a table, slices and one-hot encoding.

mod gathered;
mod indices;
mod lookup;
mod one_hot;
mod scattered;
mod slice;
mod transpose;

pub use lookup::Lookups;

use crate::ops::Op;
use crate::ops::kernels::first_tensor::size_param;
use crate::param::Param;

pub static OPS: &[&Op] =
    &[&transpose::OP, &lookup::GATHER, &lookup::SCATTER, &slice::SLICE, &slice::UPDATE_SLICE, &one_hot::OP];

static TABLE_ROWS: Param = size_param("rows", "Rows of the table");
static TABLE_COLS: Param = size_param("cols", "Elements in a row");

const INDEX_BYTES: u64 = 4;
