//! `--input`, and the parameters that say how to read it.

use super::further::{FileFlags, SECOND, THIRD};
use std::path::Path;
use std::sync::Arc;

use crate::data::{ChoiceFlags, DecimalMark, FileFormat, ReadOptions, Tensor, TextOptions, name_of};
use crate::error::{Error, Result, invalid};
use crate::note::NoteCode;
use crate::number::{Dtype, Rounding};
use crate::ops::{Arguments, Context, Group};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::Record;
use crate::words::{counted, grouped};

const MARKS: &[&str] = &["point", "comma"];

pub static INPUT: Param = Param::new(
    "input",
    ValueKind::Path,
    "FILE",
    parse::path,
    "Read .npy, .npz, .safetensors, .bin, .mtx, .csv, .tsv or .txt, perhaps .gz; - is standard input",
);
static TENSOR: Param = Param::new(
    "tensor",
    ValueKind::Text,
    "NAME",
    parse::text,
    "The tensor of a .safetensors or .npz file, or a pattern with * and ?",
);
static COLUMN: Param = Param::new(
    "column",
    ValueKind::Text,
    "NAME_OR_NUMBER",
    parse::text,
    "The column of a text file, by name or from 1",
)
.for_experts();
static DECIMAL: Param = Param::new(
    "decimal",
    ValueKind::Word(MARKS),
    "MARK",
    |text| parse::word(text, MARKS),
    "The decimal mark of a text file, where it could be either",
)
.for_experts();
static HEADER: Param = Param::rare_switch("header", "The first row of a text file names its columns").for_experts();
static NO_HEADER: Param = Param::rare_switch("no_header", "The first row of a text file is data").for_experts();
static NO_COMMENTS: Param =
    Param::rare_switch("no_comments", "A line of a text file that starts with # is a row").for_experts();
static COMMENTS: Param = Param::rare_switch(
    "comments",
    "A line of a text file that starts with # is a comment, even if it looks like a row",
)
.for_experts();
pub static SKIP_MISSING: Param =
    Param::rare_switch("skip_missing", "Leave out a text file's empty and NA cells, as is the default").for_experts();
pub static KEEP_MISSING: Param =
    Param::rare_switch("keep_missing", "Count a text file's empty and NA cells as NaN").for_experts();
pub static INPUT_FORMAT: Param = Param::new(
    "input_format",
    ValueKind::Word(&FileFormat::EXTENSIONS),
    "FORMAT",
    |text| parse::word(text.trim_start_matches('.').trim_end_matches(".gz"), &FileFormat::EXTENSIONS),
    "The file's format [default: by its extension; text for standard input]",
)
.for_experts();

pub static FROM_FILE: Group = Group { heading: crate::ops::params::data::HEADING, params: &[&INPUT] };
/// These say how to read `--compare`'s file too.
pub static FILE_OPTIONS: Group = Group {
    heading: crate::ops::params::data::HEADING,
    params: &[&TENSOR, &COLUMN, &DECIMAL, &HEADER, &NO_HEADER, &COMMENTS, &NO_COMMENTS, &INPUT_FORMAT],
};

/// Whether an option of [`FILE_OPTIONS`] says how to read the file of a further operand.
fn is_for_a_further_file(arguments: &Arguments<'_>, option: &Param) -> bool {
    let suits =
        |format: FileFormat| if option.key == TENSOR.key { format.names_its_tensors() } else { format.is_text() };
    let format_of = |flags: &FileFlags| FileFormat::of(arguments.request.get(&flags.input)?.as_path()?);
    option.key != INPUT_FORMAT.key && [&SECOND, &THIRD].into_iter().filter_map(format_of).any(suits)
}

/// For a request with no `--input`.
pub fn refuse_file_options(arguments: &mut Arguments<'_>) -> Result<()> {
    for &option in FILE_OPTIONS.params {
        if arguments.has_read(option.key) {
            continue;
        } else if is_for_a_further_file(arguments, option) {
            arguments.optional(option);
        } else {
            arguments.refuse(&[option], "says how to read a file, and needs --input or --compare")?;
        }
    }
    Ok(())
}

/// How to read a file, from the values of [`FILE_OPTIONS`].
pub fn read_options(arguments: &Arguments<'_>) -> Result<ReadOptions> {
    let text = |param| arguments.request.get(param).and_then(Value::as_str);
    let is_on = |param| arguments.request.get(param) == Some(&Value::Switch(true));
    let either = |yes: &'static Param, no| {
        arguments.one_of(&[yes, no]).map(|chosen| chosen.map(|param| is_on(param) == (param.key == yes.key)))
    };
    // Only a command that counts values can do without some.
    let can_skip_missing = arguments.op().param(SKIP_MISSING.key).is_some();
    Ok(ReadOptions {
        format: text(&INPUT_FORMAT).and_then(FileFormat::named),
        tensor: text(&TENSOR).map(String::from),
        wanted_type: None,
        text: TextOptions {
            column: text(&COLUMN).map(String::from),
            decimal: text(&DECIMAL).map(|mark| if mark == "comma" { DecimalMark::Comma } else { DecimalMark::Point }),
            header: either(&HEADER, &NO_HEADER)?,
            comments: either(&COMMENTS, &NO_COMMENTS)?,
            skip_missing: either(&SKIP_MISSING, &KEEP_MISSING)?.unwrap_or(can_skip_missing),
            ..TextOptions::default()
        },
        flags: ChoiceFlags::default(),
    })
}

/// How to read a list of numbers that comes beside the input. It shares the options that say how text is written.
pub fn options_of_list(arguments: &mut Arguments<'_>, path: &Path, wanted_type: Dtype) -> Result<ReadOptions> {
    if FileFormat::of(path).is_some_and(FileFormat::is_text) {
        for param in [&DECIMAL, &HEADER, &NO_HEADER, &COMMENTS, &NO_COMMENTS] {
            if !arguments.has_read(param.key) {
                arguments.optional(param);
            }
        }
    }
    let text = TextOptions { column: None, all_columns: true, needs_rectangle: true, ..read_options(arguments)?.text };
    Ok(ReadOptions { format: None, tensor: None, wanted_type: Some(wanted_type), text, flags: ChoiceFlags::default() })
}

/// What is wrong with a file that should be a list of `wanted` values, if anything. It completes "the file has ...".
pub fn misfit_of_list(file: &Tensor, wanted: u64) -> Option<String> {
    if !file.is_a_list() {
        return Some(format!(
            "the shape {}",
            file.shape.iter().map(|&size| grouped(size)).collect::<Vec<_>>().join(" x ")
        ));
    }
    let hint = match &file.skipped_line {
        Some(line) if wanted.checked_sub(file.elems) == Some(1) => format!(" (the line {line} was skipped as a title)"),
        _ if file.elems.checked_sub(wanted) == Some(1) => " (if the first is a header, add --header)".into(),
        _ => String::new(),
    };
    (file.elems != wanted).then(|| counted(file.elems, "value") + &hint)
}

/// `wanted_type` is that of a file of bare values.
pub fn open(arguments: &mut Arguments<'_>, context: &Context, wanted_type: Option<Dtype>) -> Result<Arc<Tensor>> {
    let options = ReadOptions { wanted_type, ..read_options(arguments)? };
    open_with(arguments, context, options)
}

/// The input, with all the columns of a text file.
pub fn open_table(arguments: &mut Arguments<'_>, context: &Context, wanted_type: Option<Dtype>) -> Result<Arc<Tensor>> {
    open_table_without(arguments, context, wanted_type, None)
}

fn open_table_without(
    arguments: &mut Arguments<'_>,
    context: &Context,
    wanted_type: Option<Dtype>,
    left_out: Option<String>,
) -> Result<Arc<Tensor>> {
    let options = read_options(arguments)?;
    let text = TextOptions { all_columns: true, needs_rectangle: true, left_out, ..options.text };
    open_with(arguments, context, ReadOptions { wanted_type, text, ..options })
}

/// The input, and its rows and columns. `left_out` is a column of a text file that is no part of it.
pub fn open_matrix(
    arguments: &mut Arguments<'_>,
    context: &Context,
    left_out: Option<String>,
) -> Result<(Arc<Tensor>, u64, u64)> {
    let path = arguments.request.get(&INPUT).and_then(Value::as_path);
    let format = read_options(arguments)?.format.or_else(|| FileFormat::of(path?));
    if let Some(path) = path.filter(|_| format == Some(FileFormat::Raw)) {
        let problem = "bare values have no rows and columns; use .npy, .safetensors, .mtx or text";
        return Err(Error::file(name_of(path), problem));
    }
    let tensor = open_table_without(arguments, context, None, left_out)?;
    let (rows, cols) = tensor.matrix_size().ok_or_else(|| {
        invalid!("--input: {} has the shape {:?}, but a matrix has at most two axes", tensor.name, tensor.shape)
    })?;
    Ok((tensor, rows, cols))
}

fn open_with(arguments: &mut Arguments<'_>, context: &Context, options: ReadOptions) -> Result<Arc<Tensor>> {
    let path: &Path = arguments.path(&INPUT)?;
    let format = options.format.or_else(|| FileFormat::of(path));
    let tensor = context.open(path, options)?;
    record_file_options(arguments, format, &tensor.name).map(|()| tensor)
}

/// Puts the options that apply to a file in the record, and refuses the others.
fn record_file_options(arguments: &mut Arguments<'_>, format: Option<FileFormat>, file: &str) -> Result<()> {
    arguments.optional(&INPUT_FORMAT);
    let for_archives =
        [&TENSOR].map(|param| (param, format.is_some_and(FileFormat::names_its_tensors), ".safetensors and .npz"));
    let for_text = [&COLUMN, &DECIMAL, &HEADER, &NO_HEADER, &COMMENTS, &NO_COMMENTS, &SKIP_MISSING, &KEEP_MISSING]
        .map(|param| (param, format.is_some_and(FileFormat::is_text), "text"));
    for (param, applies, files) in for_archives.into_iter().chain(for_text) {
        if arguments.has_read(param.key) {
            continue;
        } else if applies || is_for_a_further_file(arguments, param) {
            arguments.optional(param);
        } else if arguments.is_given(param) {
            return Err(invalid!("{param} is for {files} files, which {file} is not"));
        }
    }
    Ok(())
}

/// Whether `--tensor` is a pattern.
pub fn has_pattern(arguments: &Arguments<'_>, context: &Context) -> Result<bool> {
    match arguments.request.get(&TENSOR).and(arguments.request.get(&INPUT)).and_then(Value::as_path) {
        Some(path) => context.inputs.is_pattern(path, &read_options(arguments)?),
        None => Ok(false),
    }
}

/// The floating tensors of `--input`: those that `--tensor` picks, or else all.
pub struct Selection<'a> {
    context: &'a Context,
    path: &'a Path,
    options: ReadOptions,
}

impl<'a> Selection<'a> {
    pub fn read<'request: 'a>(
        arguments: &mut Arguments<'request>,
        context: &'a Context,
        wanted_type: Option<Dtype>,
    ) -> Result<Self> {
        let (path, mut options) = (arguments.path(&INPUT)?, ReadOptions { wanted_type, ..read_options(arguments)? });
        options.format = options.format.or_else(|| FileFormat::of(path));
        record_file_options(arguments, options.format, &name_of(path))?;
        Ok(Self { context, path, options })
    }

    /// Only one is open at a time.
    pub fn each(&self, mut each: impl FnMut(&str, &Arc<Tensor>) -> Result<()>) -> Result<()> {
        let Self { context, path, options } = self;
        let inputs = &context.inputs;
        if let Some(format) = options.format.filter(|format| format.names_its_tensors())
            && (options.tensor.is_none() || inputs.is_pattern(path, options)?)
        {
            return inputs.each_match(path, format, options, |name, tensor| each(name, &Arc::new(tensor)));
        }
        let tensor = context.open(path, options.clone())?;
        if tensor.dtype().is_integer() {
            return Err(invalid!("--input: {} holds integers, and floating values are needed", tensor.name));
        }
        each(options.tensor.as_deref().unwrap_or(&tensor.name), &tensor)
    }
}

/// Passes on what the reader has to say about a file.
pub fn note_reading(record: &mut Record, tensor: Option<&Tensor>) {
    for (code, message) in tensor.into_iter().flat_map(|tensor| &tensor.notes) {
        record.note(*code, message.clone());
    }
}

/// `what` completes "converting ...".
pub fn note_rounding(record: &mut Record, Rounding { changed, to_zero, to_infinity }: Rounding, what: &str) {
    if changed > 0 {
        let (changed, zero, infinite) = (counted(changed, "value"), grouped(to_zero), grouped(to_infinity));
        let message = format!("converting {what} changed {changed}; {zero} became 0 and {infinite} became infinite");
        record.note(NoteCode::RoundedInput, message);
    }
}
