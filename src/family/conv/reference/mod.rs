//! The reference result of `conv`, and the files that give it its operands and its sizes.

mod kernel;

use std::sync::Arc;

use kernel::Convolving;

use super::{ConvPass, Convolution};
use crate::data::{Tensor, elems_of};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::kernel::ResultRounder;
use crate::kernel::accuracy::Accuracy;
use crate::number::Dtype;
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::on_request::Files;
use crate::ops::params::further::{SECOND, THIRD};
use crate::ops::params::images::{Images, stated_shape};
use crate::ops::{Arguments, Context, Group};
use crate::param::Param;
use crate::report::Record;

use super::matmul::{MOST_HELD, element_of, raw_type_beside};

pub static OPERANDS: Group = Group {
    heading: "The weights and the bias, as the second and third operands",
    params: &[&SECOND.input, &SECOND.tensor, &SECOND.column, &THIRD.input, &THIRD.tensor, &THIRD.column],
};

pub struct Operands {
    pub images: Images,
    weights: Option<Arc<Tensor>>,
    bias: Option<Arc<Tensor>>,
}

impl Operands {
    pub fn open(arguments: &mut Arguments<'_>, context: &Context, kernel: &Param) -> Result<Self> {
        let input = Images::open(arguments, context)?;
        let raw_type = raw_type_beside(arguments, input.as_deref());
        let weights = SECOND.open_table(arguments, context, raw_type)?;
        let bias = THIRD.open_table(arguments, context, raw_type)?;
        let axes = match weights.as_deref().and_then(|file| Some((file, stated_shape(file)?.len()))) {
            Some((_, rank @ 3..=4)) => Some(rank - 2),
            Some((Tensor { name, shape, .. }, _)) => {
                return Err(invalid!(
                    "{}: {name} has the shape {shape:?}, and weights have two axes of channels and then one or two of the kernel",
                    SECOND.input
                ));
            }
            None => None,
        };
        Ok(Self { images: Images::of(arguments, input, kernel, axes)?, weights, bias })
    }

    /// The file of the weights, if it states their shape.
    pub fn shaped_weights(&self) -> Option<&Tensor> {
        self.weights.as_deref().filter(|file| stated_shape(file).is_some())
    }

    pub fn element(&self, arguments: &mut Arguments<'_>) -> Result<ElementType> {
        element_of(arguments, [&self.images.file, &self.weights])
    }

    pub fn check(&self, layer: &Convolution) -> Result<()> {
        let size: Vec<u64> = layer.windows().map(|window| window.size).collect();
        self.images.check(layer.batch, layer.in_channels, &size)?;
        self.weights.iter().try_for_each(|file| SECOND.check_shape(file, &weights_shape(layer)))?;
        self.bias.iter().try_for_each(|file| THIRD.check_shape(file, &[layer.out_channels]))
    }

    pub fn run(
        &self,
        context: &Context,
        record: &mut Record,
        layer: &Convolution,
        element: ElementType,
        seed: u64,
    ) -> Result<()> {
        let dtype = if element == ElementType::Float { Dtype::F32 } else { Dtype::F16 };
        let mut files = Files::default();
        let input = files.factor(self.images.file.as_ref(), element.dtype());
        let weights = files.factor(self.weights.as_ref(), element.dtype());
        let bias = files.operand(self.bias.as_ref(), dtype);
        if !files.asks_for_a_run(context, record) {
            return Ok(());
        }
        let input_elems = layer.batch * layer.in_channels * layer.windows().map(|window| window.size).product::<u64>();
        let weight_elems = elems_of(&weights_shape(layer));
        if !matches!(layer.pass, ConvPass::Inference | ConvPass::Forward) {
            let reason = format!("--pass {}: only the forward pass has a reference result", layer.pass);
            return files.cannot_run(context, record, reason);
        } else if input_elems.max(weight_elems) > MOST_HELD {
            let reason = "the kernel holds the input and the weights, so each has at most 2^30 elements";
            return files.cannot_run(context, record, reason.into());
        }
        let level = context.engine.level;
        let [input, weights] = files.or_generated(record, [input, weights], element.dtype(), seed);
        let input = input.as_floats(level, input_elems)?;
        let weights = weights.as_floats(level, weight_elems)?;
        let bias = bias.map(|bias| bias.as_floats(level, layer.out_channels)).transpose()?;
        let rounder = &ResultRounder::new(level, dtype);
        let convolving = Convolving {
            level,
            layer,
            input: bytemuck::cast_slice(&input),
            weights: bytemuck::cast_slice(&weights),
            bias: bias.as_deref().map(bytemuck::cast_slice),
            rounder,
        };
        let terms = context.compare.as_ref().map(|_| convolving.typical_terms());
        let accuracy = Accuracy::Summed { length: weight_elems / layer.out_channels, terms };
        let shape = &self.images.result_shape(layer.batch, layer.out_channels, &layer.output_size());
        files.deliver(context, record, &convolving, rounder, Results { dtype, shape, accuracy })
    }
}

/// As PyTorch stores them.
fn weights_shape(layer: &Convolution) -> Vec<u64> {
    let channels = match layer.is_transposed {
        true => [layer.in_channels, layer.out_channels / layer.groups],
        false => [layer.out_channels, layer.in_channels / layer.groups],
    };
    channels.into_iter().chain(layer.windows().map(|window| window.kernel)).collect()
}
