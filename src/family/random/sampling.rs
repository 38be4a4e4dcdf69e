//! The steps that the random vertices share: their cost, and their stream.

use std::sync::atomic::{AtomicU64, Ordering};

use half::f16;

use super::kernel::{Distribution, Seed, Stream};
use crate::cost::vertex::{Placement, Vertex};
use crate::data::Pass;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::number::Number;
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::samples;
use crate::ops::params::data::{self, Data};
use crate::ops::params::input;
use crate::ops::records::counted_vertex::{self, VertexDetail};
use crate::ops::{Arguments, Context, Group, Op};
use crate::param::Param;
use crate::report::{NoDetail, Record};
use crate::words::{counted, real};

/// What the random commands have in common, for them to complete.
pub const COMMAND: Op = Op::template::<VertexDetail<NoDetail>>(|| groups(&[]), &counted_vertex::HIGHLIGHTS);

/// A random vertex's request, with its own parameters still to be read.
pub struct Sampling {
    pub data: Data,
    pub placement: Placement,
    seed: Seed,
}

/// A generator's own groups, and then those that all generators have.
pub fn groups(own: &[&'static Group]) -> Vec<&'static Group> {
    counted_vertex::groups_of_a_call(own, &[&data::SIZED, &data::SEEDED])
}

pub fn read_seed(arguments: &mut Arguments<'_>) -> Result<Seed> {
    Ok(Seed { value: arguments.count(&data::SEED)?, modifier: arguments.count(&data::SEED_MODIFIER)? as u32 })
}

/// A parameter rounded as the vertex holds it.
pub fn in_vertex_state(param: &Param, value: f64, element: ElementType) -> Result<f32> {
    let rounded = element.parameter(value);
    if rounded.is_finite() { Ok(rounded) } else { Err(invalid!("{param}: {} overflows a {element}", real(value))) }
}

/// The whole record of a random vertex that has no detail of its own.
pub fn record(
    mut arguments: Arguments<'_>,
    context: &Context,
    data: Data,
    vertex: &impl Vertex,
    distribution: Distribution,
) -> Result<Record> {
    let sampling = Sampling::read(&mut arguments, data)?;
    let record = counted_vertex::record(
        arguments,
        context,
        &sampling.placement,
        vertex,
        sampling.placement.estimate(vertex)?,
        NoDetail {},
        super::whole::generating,
    )?;
    sampling.run(context, record, distribution)
}

impl Sampling {
    pub fn read(arguments: &mut Arguments<'_>, data: Data) -> Result<Self> {
        Ok(Self { seed: read_seed(arguments)?, placement: counted_vertex::place(arguments, &data)?, data })
    }

    /// Adds the kernel's output to the record, if the kernel is to run.
    pub fn run(&self, context: &Context, mut record: Record, distribution: Distribution) -> Result<Record> {
        input::note_reading(&mut record, self.data.input.as_deref());
        if context.runs_kernel(&mut record, self.data.too_large()) {
            match self.data.element {
                ElementType::Half => self.sample::<f16>(context, &mut record, distribution),
                ElementType::Float => self.sample::<f32>(context, &mut record, distribution),
                ElementType::Int => self.sample::<i32>(context, &mut record, distribution),
                other => unreachable!("no random command lists {other}"),
            }?;
        }
        Ok(record)
    }

    fn sample<T: Number>(&self, context: &Context, record: &mut Record, distribution: Distribution) -> Result<()> {
        let Placement { element, elems, tiles, .. } = self.placement;
        let (pass, nan) = (self.data.input.as_ref().map(Pass::over), AtomicU64::new(0));
        let read_input = pass.as_ref().map(|pass| {
            |offset, values: &mut [T]| {
                pass.read(offset, values)?;
                nan.fetch_add(
                    values.iter().filter(|value| value.partial_cmp(value).is_none()).count() as u64,
                    Ordering::Relaxed,
                );
                Ok(())
            }
        });
        let mut stream = Stream::new(context.engine.level, distribution, element, self.seed, elems, tiles);
        if let Some(read_input) = &read_input {
            stream = stream.with_input(read_input);
        }
        samples::stream(context, record, &stream, Results::exact(T::DTYPE, &self.data.shape()), |index| {
            Some(stream.maker(index))
        })?;

        if let Some(pass) = &pass {
            input::note_rounding(record, pass.rounding(), &format!("to {element}"));
        }
        if let nan @ 1.. = nan.load(Ordering::Relaxed) {
            record.note(
                NoteCode::NanInput,
                format!("the input holds {}; those that are kept stay NaN", counted(nan, "NaN value")),
            );
        }
        Ok(())
    }
}
