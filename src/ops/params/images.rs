//! The input of a `conv` or a `pool`, in PyTorch's layout: the batch, the channels, and then one or two axes.

use std::sync::Arc;

use super::{data, input, window};
use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::ops::kernels::delivery::shapes_agree;
use crate::ops::kernels::first_tensor::{self, size_from_file};
use crate::ops::{Arguments, Context};
use crate::param::{Param, Value};

pub struct Images {
    pub file: Option<Arc<Tensor>>,
    /// The file's batch, channels and axes. It is empty where flags must give them.
    sizes: Vec<u64>,
    has_a_batch_axis: bool,
}

/// The shape that a file states, unless it is a flat list.
pub fn stated_shape(file: &Tensor) -> Option<&[u64]> {
    (file.states_its_shape && file.shape.len() > 1).then_some(&file.shape)
}

impl Images {
    pub fn open(arguments: &mut Arguments<'_>, context: &Context) -> Result<Option<Arc<Tensor>>> {
        first_tensor::open_if_given(arguments, context, data::named_type(arguments))
    }

    /// `axes` are those that something other than `--size` and `kernel` shows it to have.
    pub fn of(
        arguments: &Arguments<'_>,
        file: Option<Arc<Tensor>>,
        kernel: &Param,
        axes: Option<usize>,
    ) -> Result<Self> {
        let Some((tensor, shape)) = file.as_deref().and_then(|file| Some((file, stated_shape(file)?))) else {
            return Ok(Self { file, sizes: Vec::new(), has_a_batch_axis: true });
        };
        let axes_of = |param| window::given(arguments, param).map(<[u64]>::len);
        let axes = axes.or(axes_of(&window::SIZE)).or(axes_of(kernel).filter(|&axes| axes > 1));
        let axes = axes.unwrap_or(shape.len().clamp(3, 4) - 2);
        let has_a_batch_axis = shape.len() == axes + 2;
        if !has_a_batch_axis && shape.len() != axes + 1 {
            let wanted = if axes == 1 { "length" } else { "height, width" };
            let Tensor { name, shape, .. } = tensor;
            return Err(invalid!(
                "{}: {name} has the shape {shape:?}, which is not [batch, channels, {wanted}]",
                input::INPUT
            ));
        }
        let sizes = [&[1][usize::from(has_a_batch_axis)..], shape].concat();
        Ok(Self { file, sizes, has_a_batch_axis })
    }

    fn count(&self, arguments: &mut Arguments<'_>, param: &'static Param, axis: usize) -> Result<u64> {
        match self.file.as_ref().zip(self.sizes.get(axis)) {
            Some((file, &size)) => size_from_file(arguments, param, size, file),
            None => arguments.count(param),
        }
    }

    pub fn batch(&self, arguments: &mut Arguments<'_>, param: &'static Param) -> Result<u64> {
        self.count(arguments, param, 0)
    }

    pub fn channels(&self, arguments: &mut Arguments<'_>, param: &'static Param) -> Result<u64> {
        self.count(arguments, param, 1)
    }

    pub fn size(&self, arguments: &mut Arguments<'_>) -> Result<Vec<u64>> {
        match self.file.as_ref().zip(self.sizes.get(2..)) {
            Some((file, size)) => extents_from_file(arguments, &window::SIZE, size, file),
            None => arguments.counts(&window::SIZE).map(Vec::from),
        }
    }

    /// Refuses a flat file that the flags do not suit.
    pub fn check(&self, batch: u64, channels: u64, size: &[u64]) -> Result<()> {
        let shape = [&[batch, channels], size].concat();
        match self.file.as_ref().filter(|file| !shapes_agree(&shape, &file.shape)) {
            Some(file) => Err(invalid!(
                "{}: {} has the shape {:?}, and the flags make it {shape:?}",
                input::INPUT,
                file.name,
                file.shape
            )),
            None => Ok(()),
        }
    }

    /// As in PyTorch, it has no batch if the input has none.
    pub fn result_shape(&self, batch: u64, channels: u64, size: &[u64]) -> Vec<u64> {
        [&[batch, channels][usize::from(!self.has_a_batch_axis)..], size].concat()
    }
}

/// A size on each axis that a file settles. A flag may give it too, if the two agree.
pub fn extents_from_file(
    arguments: &mut Arguments<'_>,
    param: &'static Param,
    extents: &[u64],
    file: &Tensor,
) -> Result<Vec<u64>> {
    let agrees = |given: &[u64]| given == extents || given.repeat(2) == extents;
    if !window::given(arguments, param).is_none_or(agrees) {
        return Err(invalid!("{param} does not suit {}, whose shape is {:?}", file.name, file.shape));
    }
    let text = crate::words::joined_by(extents, "x");
    param.parse(&text).map_err(|problem| invalid!("the {} of {}: {problem}", param.key, file.name))?;
    arguments.fill(param, Value::Counts(extents.into()));
    Ok(extents.into())
}
