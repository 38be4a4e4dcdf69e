//! A first tensor that comes from `--input` or from a fixed pattern, and the kernel run that follows from it.

use crate::cost::vertex::MOST_ELEMS_PER_TILE;
use crate::data::{Tensor, elems_of};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::kernel::accuracy::Accuracy;
use crate::kernel::operand::{Operand, Streamed};
use crate::kernel::pattern::Pattern;
use crate::note::NoteCode;
use crate::number::Dtype;
use crate::ops::kernels::delivery::Results;
use crate::ops::kernels::operand_file::OperandFile;
use crate::ops::kernels::samples;
use crate::ops::params::data::{self, Data, Suits};
use crate::ops::params::further::FileFlags;
use crate::ops::params::input;
use crate::ops::{Arguments, Context};
use crate::param::{Param, Value, parse};
use crate::report::Record;
use crate::source::Source;
use crate::words::grouped;
use std::sync::Arc;

/// Above this many generated elements a kernel is not run unasked.
const MOST_UNASKED_ELEMS: u64 = 1 << 28;

pub const FIRST_WAS_GENERATED: &str = "the first operand was generated, since there is no --input";

/// A size of at least 1.
pub const fn size_param(key: &'static str, help: &'static str) -> Param {
    Param::count(key, "N", 1..=parse::MOST_ELEMS, help)
}

/// Refuses a tensor that a vertex cannot address.
pub fn check_one_tile(sizes: &[(&Param, u64)]) -> Result<()> {
    check_elems(sizes, MOST_ELEMS_PER_TILE)
}

pub fn check_elems(sizes: &[(&Param, u64)], most: u64) -> Result<()> {
    if sizes.iter().fold(1, |elems: u64, &(_, size)| elems.saturating_mul(size)) <= most {
        return Ok(());
    }
    let flags: Vec<String> = sizes.iter().map(|(param, _)| param.to_string()).collect();
    Err(invalid!("{} is out of range; use at most {} elements", flags.join(" times "), grouped(most)))
}

pub struct FirstTensor {
    /// `--type`.
    pub element: ElementType,

    pub pattern: Pattern,
    pub shape: Vec<u64>,
    /// That of the kernel's results. It is exact unless the command says otherwise.
    accuracy: Accuracy,
    file: Option<OperandFile>,
    /// Each further operand's file, or else the note that says that it was generated.
    further: Vec<Result<OperandFile, String>>,
}

impl FirstTensor {
    /// A tensor of `--elems`, or of a file's shape.
    pub fn flat(arguments: &mut Arguments<'_>, context: &Context) -> Result<Self> {
        let data = Data::generated_or_read(arguments, context)?;
        let flag = if data.input.is_some() { &input::INPUT } else { &data::ELEMS };
        if data.elems == 0 {
            return Err(invalid!("{flag}: {} needs at least one element", arguments.op().name));
        }
        check_one_tile(&[(flag, data.elems)])?;
        Self::of(data, arguments)
    }

    /// A tensor of `--elems`, of any size.
    pub fn generated(arguments: &mut Arguments<'_>) -> Result<Self> {
        input::refuse_file_options(arguments)?;
        Self::of(Data::generated(arguments)?, arguments)
    }

    fn of(data: Data, arguments: &mut Arguments<'_>) -> Result<Self> {
        let file = data.input.as_ref().map(|tensor| OperandFile::new(tensor, data.element.dtype()));
        let pattern = Pattern { seed: arguments.count(&data::SEED)? };
        Ok(Self {
            element: data.element,
            pattern,
            shape: data.shape(),
            accuracy: Accuracy::Exact,
            file,
            further: Vec::new(),
        })
    }

    /// A tensor with a size for each of `axes`, from their flags or from the file.
    pub fn with_axes<const RANK: usize>(
        arguments: &mut Arguments<'_>,
        context: &Context,
        axes: [&'static Param; RANK],
        suits: Suits<'_>,
    ) -> Result<(Self, [u64; RANK])> {
        let tensor = open_if_given(arguments, context, data::named_type(arguments))?;
        let element = data::element_type_of(arguments, tensor.as_deref(), suits)?;
        Self::sized(arguments, element, tensor, element.dtype(), axes)
    }

    /// As [`Self::with_axes`], for indices. A file's are kept as doubles, so that none is rounded or clamped into range.
    pub fn of_indices<const RANK: usize>(
        arguments: &mut Arguments<'_>,
        context: &Context,
        axes: [&'static Param; RANK],
        index_type: ElementType,
    ) -> Result<(Self, [u64; RANK])> {
        let tensor = open_if_given(arguments, context, Some(index_type))?;
        let element = data::element_type(arguments, None)?;
        Self::sized(arguments, element, tensor, Dtype::F64, axes)
    }

    fn sized<const RANK: usize>(
        arguments: &mut Arguments<'_>,
        element: ElementType,
        tensor: Option<Arc<Tensor>>,
        read_as: Dtype,
        axes: [&'static Param; RANK],
    ) -> Result<(Self, [u64; RANK])> {
        let mut sizes = [0; RANK];
        match &tensor {
            Some(tensor) => sizes = sizes_in_file(arguments, tensor, axes)?,
            None => {
                for (size, axis) in sizes.iter_mut().zip(axes) {
                    *size = arguments.count(axis)?;
                }
            }
        }
        let pattern = Pattern { seed: arguments.count(&data::SEED)? };
        let file = tensor.map(|tensor| OperandFile::new(&tensor, read_as));
        Ok((
            Self { element, pattern, shape: sizes.into(), accuracy: Accuracy::Exact, file, further: Vec::new() },
            sizes,
        ))
    }

    pub fn elems(&self) -> u64 {
        elems_of(&self.shape)
    }

    pub fn row_length(&self) -> u64 {
        self.file.as_ref().map_or_else(|| self.shape.last().copied().unwrap_or(1), |file| file.tensor().row_length())
    }

    /// The flag that sized a flat tensor.
    pub fn size_flag(&self) -> &'static Param {
        if self.is_generated() { &data::ELEMS } else { &input::INPUT }
    }

    pub fn is_generated(&self) -> bool {
        self.file.is_none()
    }

    pub fn with_accuracy(self, accuracy: Accuracy) -> Self {
        Self { accuracy, ..self }
    }

    /// The values for another pass, which adds nothing to the notes on the first.
    pub fn read_again(&self) -> Operand {
        self.file.as_ref().map_or_else(|| self.pattern.values(self.element.dtype()), |file| file.afresh().operand())
    }

    /// A further operand, if it has a file. Its notes join those of the first.
    pub fn further(&mut self, flags: &FileFlags, file: Option<&Arc<Tensor>>, dtype: Dtype) -> Option<Operand> {
        let file = file.map(|file| OperandFile::new(file, dtype));
        self.further.push(file.clone().ok_or_else(|| flags.was_generated()));
        file.map(|file| file.operand())
    }

    /// Adds the kernel's output to the record, if the kernel is to run. `kernel` makes it from the first tensor.
    pub fn run(
        &self,
        context: &Context,
        record: Record,
        (result, shape): (ElementType, &[u64]),
        kernel: impl FnOnce(Operand) -> Result<Operand>,
    ) -> Result<Record> {
        self.stream(context, record, (result, shape), 0, |first| Ok(Streamed::new(kernel(first)?, elems_of(shape))))
    }

    /// As [`Self::run`], for a kernel that cuts its own jobs, or that generates `other_elems` besides.
    pub fn stream<S: Source<u8>>(
        &self,
        context: &Context,
        mut record: Record,
        (result, shape): (ElementType, &[u64]),
        other_elems: u64,
        kernel: impl FnOnce(Operand) -> Result<S>,
    ) -> Result<Record> {
        let files = || self.file.iter().chain(self.further.iter().flatten());
        files().for_each(|file| file.note_reading(&mut record));
        let held = files().map(OperandFile::elems_held).max().unwrap_or(0);
        let largest = self.elems().max(elems_of(shape)).max(other_elems);
        let too_large = (largest > held.max(MOST_UNASKED_ELEMS)).then_some("2^28 generated elements");
        if context.runs_kernel(&mut record, too_large) {
            let first =
                self.file.as_ref().map_or_else(|| self.pattern.values(self.element.dtype()), OperandFile::operand);
            let results = Results { dtype: result.dtype(), shape, accuracy: self.accuracy.clone() };
            samples::stream(context, &mut record, &kernel(first)?, results, |_| None)?;
            files().for_each(|file| file.note_values(&mut record));
            if files().next().is_some() {
                let of_further = self.further.iter().filter_map(|further| further.clone().err());
                let generated = self.is_generated().then(|| FIRST_WAS_GENERATED.into()).into_iter().chain(of_further);
                generated.for_each(|message| record.note(NoteCode::GeneratedOperand, message));
            }
        }
        Ok(record)
    }
}

/// `raw_type` is that of a file of bare values.
pub fn open_if_given(
    arguments: &mut Arguments<'_>,
    context: &Context,
    raw_type: Option<ElementType>,
) -> Result<Option<Arc<Tensor>>> {
    if arguments.request.get(&input::INPUT).is_none() {
        return input::refuse_file_options(arguments).map(|()| None);
    }
    input::open_table(arguments, context, raw_type.map(ElementType::dtype)).map(Some)
}

/// A size that a file settles. A flag may give it too, if the two agree.
pub fn size_from_file(arguments: &mut Arguments<'_>, param: &'static Param, size: u64, file: &Tensor) -> Result<u64> {
    if arguments.request.given(param).and_then(Value::as_count).is_some_and(|given| given != size) {
        return Err(invalid!("{param} does not suit {}, whose shape is {:?}", file.name, file.shape));
    }
    let value =
        param.parse(&size.to_string()).map_err(|problem| invalid!("the {} of {}: {problem}", param.key, file.name))?;
    arguments.fill(param, value);
    Ok(size)
}

/// The file's last axes are the last of `axes`, and the first takes the rest. Flags may give a flat file its shape.
pub fn sizes_in_file<const RANK: usize>(
    arguments: &mut Arguments<'_>,
    tensor: &Tensor,
    axes: [&'static Param; RANK],
) -> Result<[u64; RANK]> {
    let given = axes.map(|axis| arguments.request.given(axis).and_then(Value::as_count));
    let mut sizes = [1; RANK];
    if tensor.shape.iter().filter(|&&size| size != 1).count() <= 1 && (tensor.shape.len() < 2 || given != [None; RANK])
    {
        sizes = given.map(|size| size.unwrap_or(1));
        // The rows take what is left over, or failing them the last axis.
        let open = [RANK.saturating_sub(2), RANK - 1].into_iter().find(|&axis| given[axis].is_none());
        open.into_iter().for_each(|axis| sizes[axis] = tensor.elems / elems_of(&sizes));
    } else {
        for (from_last, &size) in tensor.shape.iter().rev().enumerate() {
            sizes[(RANK - 1).saturating_sub(from_last)] *= size;
        }
    }
    if tensor.elems == 0 {
        return Err(invalid!(
            "--input: {} is empty, and {} needs at least one element",
            tensor.name,
            arguments.op().name
        ));
    }
    for ((axis, size), given) in axes.into_iter().zip(sizes).zip(given) {
        if given.is_some_and(|given| given != size || elems_of(&sizes) != tensor.elems) {
            return Err(invalid!("{axis} does not suit {}, whose shape is {:?}", tensor.name, tensor.shape));
        }
        let value = axis
            .parse(&size.to_string())
            .map_err(|problem| invalid!("--input: the {} of {}: {problem}", axis.key, tensor.name))?;
        arguments.fill(axis, value);
    }
    Ok(sizes)
}
