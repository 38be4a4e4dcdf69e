//! The operands of an element-wise kernel: from files, from flags, or generated.

use super::job::Job;
use super::kernel::{Draw, Formula, Map};
use crate::data::elems_of;
use crate::error::Result;
use crate::ipu::ElementType;
use crate::kernel::accuracy::Accuracy;
use crate::kernel::operand::Operand;
use crate::note::NoteCode;
use crate::number::{Dtype, Float8, Scalar};
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::on_request::SATURATED;
use crate::ops::kernels::operand_file::OperandFile;
use crate::ops::kernels::samples;
use crate::ops::params::data::{SEED, SEED_MODIFIER};
use crate::ops::params::further::{FileFlags, SECOND, THIRD};
use crate::ops::{Arguments, Context, Request};
use crate::param::{Figure, Param, Value, ValueKind, parse};
use crate::report::Record;
use crate::words::quoted;

/// The flags for a quarter tensor's format and scale.
#[derive(Clone, Copy)]
pub struct QuarterFlags {
    pub format: &'static Param,
    pub scale: &'static Param,
}

const FORMATS: &[&str] = &["143", "152"];

const fn format_param(key: &'static str, help: &'static str) -> Param {
    Param::new(key, ValueKind::Word(FORMATS), "FORMAT", |text| parse::word(text, FORMATS), help)
        .with_default(Value::Word(FORMATS[0]))
}

const fn scale_param(key: &'static str, help: &'static str) -> Param {
    let parse = |text: &str| match text.trim().parse() {
        Ok(power @ -32..=31) => Ok(Value::Number(Figure::Int(power))),
        _ => Err(format!("{} is out of range; use a whole number from -32 to 31", quoted(text))),
    };
    Param::new(key, ValueKind::Real, "POWER", parse, help).with_default(Value::Number(Figure::Int(0)))
}

pub static FP8: Param = format_param("fp8", "The format of a quarter: its sign, exponent and fraction bits");
pub static FP8_SCALE: Param = scale_param("fp8_scale", "A quarter's values are times 2 to this power");
pub static TO_FP8: Param = format_param("to_fp8", "As --fp8, for the result");
pub static TO_FP8_SCALE: Param = scale_param("to_fp8_scale", "As --fp8-scale, for the result");

impl QuarterFlags {
    pub const OF_OPERAND: Self = Self { format: &FP8, scale: &FP8_SCALE };
    pub const OF_RESULT: Self = Self { format: &TO_FP8, scale: &TO_FP8_SCALE };

    /// The format, without putting the flags in the record.
    pub fn peek(self, arguments: &Arguments<'_>) -> Float8 {
        let is_143 = arguments.request.get(self.format).is_none_or(|format| format.as_str() == Some(FORMATS[0]));
        let power = arguments.request.get(self.scale).and_then(Value::as_real).unwrap_or(0.0);
        if is_143 { Float8::IPU_143 } else { Float8::IPU_152 }.scaled(power as i32)
    }

    pub fn dtype(self, arguments: &mut Arguments<'_>, element: ElementType) -> Result<Dtype> {
        if element != ElementType::Quarter {
            let is_of_a_cast = self.format.key == FP8.key && arguments.op().param(TO_FP8.key).is_some();
            let reason = match is_of_a_cast {
                true => "is for an operand of the type quarter; a result takes --to-fp8 and --to-fp8-scale",
                false => "is for the type quarter",
            };
            return arguments.refuse(&[self.format, self.scale], reason).map(|()| element.dtype());
        }
        arguments.required(self.format)?;
        arguments.required(self.scale)?;
        Ok(Dtype::F8(self.peek(arguments)))
    }
}

pub fn seed(arguments: &mut Arguments<'_>) -> Result<u64> {
    Ok(arguments.count(&SEED)? ^ arguments.count(&SEED_MODIFIER)?.rotate_left(32))
}

/// Whether the further operands' files, if they can be read, hold nothing that this type would round.
pub fn further_files_fit(request: &Request, context: &Context, element: ElementType) -> bool {
    let fits = |flags: &FileFlags, path| {
        let file = context.open(path, flags.options(request, element.dtype())?)?;
        let ranges = file.dtype().integer_range().zip(element.dtype().integer_range());
        Result::<_>::Ok(ranges.is_some_and(|(own, room)| room.0 <= own.0 && own.1 <= room.1))
    };
    // The third operand of `select` is a condition, which has a type of its own.
    let of_values = [&SECOND, &THIRD].into_iter().take(if request.op.name == "select" { 1 } else { 2 });
    of_values.filter_map(|flags| fits(flags, request.get(&flags.input)?.as_path()?).ok()).all(|fits| fits)
}

/// The operands of one run, in the order in which its formula takes them.
pub struct Operands<'a> {
    job: &'a Job<'a>,
    sources: Vec<Source>,
    /// They matter only if the kernel runs.
    notes: Vec<(NoteCode, String)>,
}

/// An operand that is not made unless the kernel runs.
struct Source {
    dtype: Dtype,
    values: Values,
    arrange: Box<dyn FnOnce(Operand) -> Result<Operand>>,
}

enum Values {
    Constant(Scalar),
    File(OperandFile),
    Generated { elems: u64, draw: Draw },
    Counting { from: i128 },
}

impl<'a> Operands<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, sources: Vec::new(), notes: Vec::new() }
    }

    fn push(mut self, dtype: Dtype, values: Values) -> Self {
        self.sources.push(Source { dtype, values, arrange: Box::new(Ok) });
        self
    }

    /// `--input`, or generated data.
    pub fn first(self, draw: Draw) -> Self {
        let dtype = self.job.dtype;
        self.first_as(dtype, draw)
    }

    pub fn first_as(self, dtype: Dtype, draw: Draw) -> Self {
        let data = &self.job.data;
        let values = data.input.as_ref().map_or(Values::Generated { elems: data.elems, draw }, |tensor| {
            Values::File(OperandFile::new(tensor, dtype))
        });
        self.push(dtype, values)
    }

    /// An operand as large as the first.
    pub fn further(
        self,
        arguments: &mut Arguments<'_>,
        context: &Context,
        flags: &'static FileFlags,
        element: ElementType,
        draw: Draw,
    ) -> Result<Self> {
        let shape = self.job.data.shape();
        self.of_shape(arguments, context, flags, (element, &shape), draw)
    }

    pub fn of_shape(
        mut self,
        arguments: &mut Arguments<'_>,
        context: &Context,
        flags: &'static FileFlags,
        (element, shape): (ElementType, &[u64]),
        draw: Draw,
    ) -> Result<Self> {
        let dtype = element.dtype();
        let Some(file) = flags.open_shaped(arguments, context, dtype, shape)? else {
            if self.job.data.input.is_some() {
                self.notes.push((NoteCode::GeneratedOperand, flags.was_generated()));
            }
            return Ok(self.push(dtype, Values::Generated { elems: elems_of(shape), draw }));
        };
        Ok(self.push(dtype, Values::File(OperandFile::new(&file, dtype))))
    }

    /// Spreads the last operand over the first one's elements.
    pub fn broadcast(mut self, arrange: impl FnOnce(Operand) -> Result<Operand> + 'static) -> Self {
        self.sources.last_mut().expect("there is an operand to spread").arrange = Box::new(arrange);
        self
    }

    pub fn scalar(mut self, arguments: &mut Arguments<'_>, param: &'static Param, dtype: Dtype) -> Result<Self> {
        let value = arguments.scalar(param, dtype)?;
        if let Some(given) =
            arguments.request.get(param).filter(|given| given.as_real() != Some(0.0) && value.to_f64() == 0.0)
        {
            self.notes
                .push((NoteCode::RoundedScalar, format!("{param} {given} is too small for its type, so it became 0")));
        }
        Ok(self.push(dtype, Values::Constant(value)))
    }

    /// `from`, and one more at each element, for a type of 32 bits.
    pub fn counting(self, from: Scalar) -> Self {
        let dtype = self.job.dtype;
        self.push(dtype, Values::Counting { from: from.to_i128() })
    }

    /// Adds the kernel's output to the record, if the kernel is to run.
    pub fn run(
        self,
        context: &Context,
        record: Record,
        formula: Formula,
        result: Dtype,
        accuracy: Accuracy,
    ) -> Result<Record> {
        let shape = self.job.data.shape();
        self.run_with(context, record, formula, result, |map, record| {
            samples::stream(context, record, map, Results { dtype: result, shape: &shape, accuracy }, |_| None)
        })
    }

    /// As [`Self::run`], for an output that `consume` makes from the results.
    pub fn run_with(
        self,
        context: &Context,
        mut record: Record,
        formula: Formula,
        result: Dtype,
        consume: impl FnOnce(&Map, &mut Record) -> Result<()>,
    ) -> Result<Record> {
        let file_of = |source: &Source| if let Values::File(file) = &source.values { Some(file.clone()) } else { None };
        let files: Vec<OperandFile> = self.sources.iter().filter_map(file_of).collect();
        files.iter().for_each(|file| file.note_reading(&mut record));
        if !context.runs_kernel(&mut record, self.job.data.too_large()) {
            return Ok(record);
        }
        self.notes.into_iter().for_each(|(code, message)| record.note(code, message));
        let operands = self.sources.into_iter().enumerate().map(|(place, Source { dtype, values, arrange })| {
            arrange(match values {
                Values::Constant(value) => Operand::constant(dtype, value),
                Values::File(file) => file.operand(),
                Values::Generated { elems, draw } => draw.operand(dtype, elems, self.job.seed, place),
                Values::Counting { from } => Operand::new(dtype, move |offset, bytes| {
                    let mut next = (from + i128::from(offset)) as u32;
                    for value in bytemuck::cast_slice_mut::<u8, u32>(bytes) {
                        *value = next;
                        next = next.wrapping_add(1);
                    }
                    Ok(())
                }),
            })
        });
        let map =
            Map::new(context.engine.level, formula, operands.collect::<Result<_>>()?, result, self.job.data.elems);
        consume(&map, &mut record)?;
        files.iter().for_each(|file| file.note_values(&mut record));
        if map.has_saturated() {
            record.note(NoteCode::Saturated, SATURATED.into());
        }
        if let Some(reason) = map.undefined() {
            record.note(
                NoteCode::UndefinedResult,
                format!("PopLibs leaves some of these results undefined; here {reason}"),
            );
        }
        Ok(record)
    }
}
