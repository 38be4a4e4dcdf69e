//! The vertices at the end of a network and in its norms: losses, arg max, inverse deviations and sorting.

mod arg_max;
mod best_places;
pub mod compare_swap;
pub mod inv_std_dev;
mod transform;

use crate::ops::params::data;
use crate::ops::{Group, Op};

pub static OPS: &[&Op] = &[&transform::OP, &arg_max::ARGMAX, &arg_max::ARGMIN, &inv_std_dev::OP, &compare_swap::OP];

static SIZED: Group = Group { heading: data::HEADING, params: &[&data::ELEMS] };
