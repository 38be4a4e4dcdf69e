//! Runs a binary operation's kernel, with its second operand spread as the broadcast says.

use super::{Binary, Broadcast, VALUE, second_type};
use crate::error::Result;
use crate::family::elementwise::job::Job;
use crate::family::elementwise::kernel::{Formula, Map, several_steps};
use crate::family::elementwise::operands::Operands;
use crate::family::elementwise::tile;
use crate::ipu::Division;
use crate::kernel::Buffer;
use crate::kernel::accuracy::Accuracy;
use crate::note::NoteCode;
use crate::number::{Dtype, Scalar};
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::samples;
use crate::ops::params::further::SECOND;
use crate::ops::{Arguments, Context};
use crate::report::Record;
use crate::source::{Source, Visitor};

pub fn operands<'a>(
    arguments: &mut Arguments<'_>,
    context: &Context,
    job: &'a Job<'a>,
    work: &Binary,
) -> Result<Operands<'a>> {
    let (element, draw) = (second_type(work), work.operation.draw);
    let first = Operands::new(job).first(draw);
    match work.broadcast {
        Broadcast::None => first.further(arguments, context, &SECOND, element, draw),
        Broadcast::Scalar | Broadcast::FloatScalar | Broadcast::ScalarTo(_) => {
            first.scalar(arguments, &VALUE, element.dtype())
        }
        Broadcast::Outer { cols, .. } => Ok(first
            .of_shape(arguments, context, &SECOND, (element, &[job.data.elems / cols]), draw)?
            .broadcast(move |vector| Ok(vector.stretched(cols)))),
        Broadcast::Inner { cols, slices } => {
            let tiles = tile::layout(work, &job.target, job.data.elems, job.tiles);
            let operands = first.of_shape(arguments, context, &SECOND, (element, &[slices, cols]), draw)?;
            Ok(operands.broadcast(move |vectors| {
                Ok(vectors.held(slices * cols)?.rows(cols, move |row| slice_of(row * cols, &tiles, slices)))
            }))
        }
    }
}

/// Which of its tile's equal groups an element is in.
fn slice_of(index: u64, tiles: &Division, slices: u64) -> u64 {
    if slices == 1 {
        return 0;
    }
    let tile = tiles.part(tiles.part_holding(index));
    (index - tile.start) / ((tile.end - tile.start) / slices)
}

pub fn run(
    context: &Context,
    mut record: Record,
    job: &Job<'_>,
    work: &Binary,
    operands: Operands<'_>,
) -> Result<Record> {
    if (work.operation.name, work.element.bytes()) == ("remainder", 8) {
        context.note(&mut record, NoteCode::KernelDefect, || {
            "PopLibs' kernel keeps only 32 bits of the quotient; the output here is what was meant".into()
        });
    }
    let formula = work.operation.formula(work.element);
    match work.broadcast {
        Broadcast::ScalarTo(to) if work.has_two_results() => {
            let shape = [&[2], &job.data.shape()[..]].concat();
            operands.run_with(context, record, formula, to.dtype(), |map, record| {
                samples::stream(
                    context,
                    record,
                    &AndOpposite(map, to.dtype()),
                    Results::exact(to.dtype(), &shape),
                    |_| None,
                )
            })
        }
        Broadcast::ScalarTo(to) => operands.run(context, record, formula, to.dtype(), Accuracy::Rounded),
        // A half times a float needs more digits than a float has.
        Broadcast::FloatScalar => operands.run(
            context,
            record,
            Formula::Real(several_steps!(|[x, y, ..]| x * y)),
            work.element.dtype(),
            Accuracy::Rounded,
        ),
        _ => operands.run(
            context,
            record,
            formula,
            work.own_result().expect("the vertex exists").dtype(),
            work.operation.accuracy(),
        ),
    }
}

/// A comparison's ones and zeros, and after them all, one minus each.
struct AndOpposite<'a>(&'a Map, Dtype);

impl Source<u8> for AndOpposite<'_> {
    fn elems(&self) -> u64 {
        2 * self.0.elems()
    }

    fn jobs(&self) -> usize {
        self.0.jobs()
    }

    fn visit(&self, job: usize, each: &mut Visitor<'_, u8>) -> Result<()> {
        let Self(comparison, dtype) = *self;
        let mut one = vec![0; dtype.bytes()];
        dtype.store_result(Scalar::Int(1), &mut one);
        comparison.visit(job, &mut |offset, bytes| {
            // Zero has no bits set, so flipping those of one swaps the two.
            let mut opposite = Buffer::new(bytes.len());
            for ((opposite, byte), one) in opposite.iter_mut().zip(bytes).zip(one.iter().cycle()) {
                *opposite = byte ^ one;
            }
            each(offset, bytes).and_then(|()| each(comparison.elems() + offset, &opposite))
        })
    }
}
