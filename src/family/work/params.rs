//! The flags of a command that is a sum of work: the type, the target and the model.

use super::price::Pricer;
use crate::error::Result;
use crate::ipu::ElementType::Float;
use crate::ops::params::{data, model, target};
use crate::ops::{Arguments, Group};
use crate::plan::Options;

static TYPED: Group = Group { heading: data::HEADING, params: &[&data::TYPE] };

pub fn groups(own: &[&'static Group]) -> Vec<&'static Group> {
    [own, &[&TYPED, &target::OF_A_PLANNER, &model::GROUP]].concat()
}

/// For floats, with no limit on a plan's memory.
pub fn read_pricer(arguments: &mut Arguments<'_>) -> Result<Pricer> {
    let (target, tiles) = target::read_for_a_planner(arguments)?;
    let options = Options { target, tiles, partials: Float, memory_proportion: 0.0 };
    Ok(Pricer { element: Float, model: model::read_uncounted(arguments)?, options })
}
