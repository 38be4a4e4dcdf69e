//! The data parameters: element type, size or input file, and seed.

use std::path::Path;
use std::rc::Rc;

use crate::data::{DecimalMark, Dtype, Format, ReadOptions, Rounding, Tensor};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::kernel::random::Seed;
use crate::ops::{Context, Group, Reader};
use crate::param::parse::{self, MOST_ELEMS};
use crate::param::{Kind, Param, Value};
use crate::report::Record;
use crate::words::{alternatives, counted, grouped};

const TYPES: &[&str] = &["half", "float", "int"];
const MARKS: &[&str] = &["point", "comma"];

pub static TYPE: Param =
    Param::new("type", Kind::Word(TYPES), "TYPE", parse_type, "Element type [default: float, or half for an f16 file]");
pub static ELEMS: Param = Param::new(
    "elems",
    Kind::Count,
    "N",
    parse::elems,
    "Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128",
);
pub static INPUT: Param = Param::new(
    "input",
    Kind::Path,
    "FILE",
    parse::text,
    "Read .npy, .safetensors, .bin, .mtx, .csv, .tsv or .txt; - is standard input",
);
pub static TENSOR: Param = Param::new("tensor", Kind::Text, "NAME", parse::text, "The tensor of a .safetensors file");
pub static COLUMN: Param =
    Param::new("column", Kind::Text, "NAME_OR_NUMBER", parse::text, "The column of a text file, by name or from 1");
pub static DECIMAL: Param = Param::new(
    "decimal",
    Kind::Word(MARKS),
    "MARK",
    |text| parse::word(text, MARKS),
    "The decimal mark of a text file, where it could be either",
);
pub static INPUT_FORMAT: Param = Param::new(
    "input_format",
    Kind::Word(&Format::EXTENSIONS),
    "FORMAT",
    |text| parse::word(text.trim_start_matches('.'), &Format::EXTENSIONS),
    "The file's format [default: by its extension; text for standard input]",
);
pub static SEED: Param =
    Param::new("seed", Kind::Count, "N", |text| parse::bits(text, u64::MAX).map(Value::Seed), "The 64-bit seed")
        .or(Value::Seed(0));
pub static SEED_MODIFIER: Param = Param::new(
    "seed_modifier",
    Kind::Count,
    "N",
    |text| parse::bits(text, u32::MAX.into()).map(Value::count),
    "The 32-bit seed modifier",
)
.or(Value::count(0));

pub const HEADING: &str = "Data";
pub static SIZED: Group = Group { heading: HEADING, params: &[&TYPE, &ELEMS] };
pub static FROM_FILE: Group = Group { heading: HEADING, params: &[&INPUT] };
/// These say how to read `--compare`'s file too.
pub static FILE_OPTIONS: Group = Group { heading: HEADING, params: &[&TENSOR, &COLUMN, &DECIMAL, &INPUT_FORMAT] };
pub static SEEDED: Group = Group { heading: HEADING, params: &[&SEED, &SEED_MODIFIER] };
pub static GENERATED_OR_READ: &[&Group] = &[&SIZED, &FROM_FILE, &FILE_OPTIONS, &SEEDED];

fn parse_type(text: &str) -> Result<Value, String> {
    let name = match parse::plain_word(text).as_str() {
        "f16" | "fp16" | "float16" => "half",
        "f32" | "fp32" | "float32" => "float",
        "i32" | "int32" => "int",
        _ => text,
    };
    parse::word(name, TYPES)
}

/// The elements that a vertex works on.
pub struct Data {
    pub element: ElementType,
    pub elems: u64,
    /// Only where it was given as one, or comes from a file.
    shape: Option<Vec<u64>>,
    pub input: Option<Rc<Tensor>>,
}

impl Data {
    /// Data of `--elems`.
    pub fn generated(reader: &mut Reader<'_>) -> Result<Self> {
        let element = element_type(reader, None)?;
        let elems = reader.count(&ELEMS)?;
        let shape =
            if let Some(Value::Shape(shape)) = reader.request.get(&ELEMS) { Some(shape.to_vec()) } else { None };
        Ok(Self { element, elems, shape, input: None })
    }

    /// Data of `--elems` or `--input`.
    pub fn generated_or_read(reader: &mut Reader<'_>, context: &Context) -> Result<Self> {
        if reader.exactly_one_of(&[&ELEMS, &INPUT])?.key == ELEMS.key {
            refuse_file_options(reader)?;
            return Self::generated(reader);
        }
        let tensor = open_input(reader, context, false)?;
        if tensor.elems > MOST_ELEMS {
            return Err(invalid!(
                "--input: {} has {} elements; the limit is {}",
                tensor.name,
                grouped(tensor.elems),
                grouped(MOST_ELEMS)
            ));
        }
        Ok(Self {
            element: element_type(reader, Some(&tensor))?,
            elems: tensor.elems,
            shape: Some(tensor.shape.clone()),
            input: Some(tensor),
        })
    }

    pub fn shape(&self) -> Vec<u64> {
        self.shape.clone().unwrap_or_else(|| vec![self.elems])
    }

    /// The size above which a kernel is not run unasked, if this data passes it.
    pub fn too_large(&self) -> Option<&'static str> {
        let is_generated = self.input.as_ref().is_none_or(|input| input.is_sparse());
        (is_generated && self.elems > 1 << 28).then_some("2^28 generated elements")
    }
}

fn named_type(reader: &Reader<'_>) -> Option<ElementType> {
    reader.request.get(&TYPE).and_then(Value::as_str).and_then(ElementType::named)
}

pub fn element_type(reader: &mut Reader<'_>, input: Option<&Tensor>) -> Result<ElementType> {
    let default = if input.is_some_and(Tensor::holds_halves) { ElementType::Half } else { ElementType::Float };
    let (element, op) = (named_type(reader).unwrap_or(default), reader.op());
    if !op.types.contains(&element) {
        return Err(invalid!(
            "--type: {} has no {element} variant; use {}",
            op.name,
            alternatives(op.types.iter().map(|element| element.name()))
        ));
    }
    reader.fill(&TYPE, Value::Word(element.name()));
    Ok(element)
}

pub fn seed(reader: &mut Reader<'_>) -> Result<Seed> {
    Ok(Seed { value: reader.count(&SEED)?, modifier: reader.count(&SEED_MODIFIER)? as u32 })
}

pub fn refuse_file_options(reader: &Reader<'_>) -> Result<()> {
    reader.refuse(FILE_OPTIONS.params, "says how to read a file, and needs --input or --compare")
}

/// How to read a file, from the values of [`FILE_OPTIONS`].
pub fn read_options<'a>(value_of: impl Fn(&'static Param) -> Option<&'a Value>) -> ReadOptions {
    let text = |param| value_of(param).and_then(Value::as_str);
    ReadOptions {
        format: text(&INPUT_FORMAT).and_then(Format::named),
        tensor: text(&TENSOR).map(String::from),
        column: text(&COLUMN).map(String::from),
        decimal: text(&DECIMAL).map(|mark| if mark == "comma" { DecimalMark::Comma } else { DecimalMark::Point }),
        ..ReadOptions::default()
    }
}

pub fn open_input(reader: &mut Reader<'_>, context: &Context, as_matrix: bool) -> Result<Rc<Tensor>> {
    let (path, request) = (Path::new(reader.word(&INPUT)?), reader.request);
    let options = ReadOptions {
        raw_type: named_type(reader).map(Dtype::of),
        as_matrix,
        ..read_options(|param| request.get(param))
    };
    let format = options.format.or_else(|| Format::of(path));
    if as_matrix && format == Some(Format::Raw) {
        return Err(crate::error::Error::file(
            path.display(),
            "bare values have no rows and columns; use .npy, .safetensors, .mtx or text",
        ));
    }
    let tensor = context.open_input(path, options)?;
    reader.optional(&INPUT_FORMAT);
    for (param, its_format, files) in [
        (&TENSOR, Format::Safetensors, ".safetensors"),
        (&COLUMN, Format::Text, "text"),
        (&DECIMAL, Format::Text, "text"),
    ] {
        if format == Some(its_format) {
            reader.optional(param);
        } else if reader.is_given(param) {
            return Err(invalid!("{param} is for {files} files, which {} is not", tensor.name));
        }
    }
    Ok(tensor)
}

/// The rows and columns of an input that must be a matrix.
pub fn matrix_size(tensor: &Tensor) -> Result<(u64, u64)> {
    tensor.matrix_size().ok_or_else(|| {
        invalid!("--input: {} has the shape {:?}, but a matrix has at most two axes", tensor.name, tensor.shape)
    })
}

pub fn note_skipped_lines(record: &mut Record, tensor: &Tensor) {
    let skipped = &tensor.skipped;
    if skipped.count > 0 {
        let more = if skipped.count > skipped.quotes.len() as u64 { ", ..." } else { "" };
        record.note(
            "skipped-lines",
            format!(
                "skipped {} above the numbers in {}: {}{more}",
                counted(skipped.count, "line"),
                tensor.name,
                skipped.quotes.join(", ")
            ),
        );
    }
}

pub fn note_rounding(record: &mut Record, Rounding { changed, to_zero, to_infinity }: Rounding, element: &str) {
    if changed > 0 {
        let (zero, infinite) = (grouped(to_zero), grouped(to_infinity));
        record.note(
            "rounded-input",
            format!(
                "converting to {element} changed {}; {zero} became 0 and {infinite} became infinite",
                counted(changed, "value")
            ),
        );
    }
}
