//! The data parameters: element type, size or input file, and seed.

use std::rc::Rc;

use super::input::{self, FILE_OPTIONS, FROM_FILE, INPUT};
use crate::data::{Dtype, Tensor};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::kernel::random::Seed;
use crate::ops::{Context, Group, Reader};
use crate::param::parse::{self, MOST_ELEMS};
use crate::param::{Kind, Param, Value};
use crate::words::{alternatives, grouped};

const TYPES: &[&str] = &["half", "float", "int"];

pub static TYPE: Param =
    Param::new("type", Kind::Word(TYPES), "TYPE", parse_type, "Element type [default: float, or half for an f16 file]");
pub static ELEMS: Param = Param::new(
    "elems",
    Kind::Count,
    "N",
    parse::elems,
    "Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128",
);
pub static SEED: Param =
    Param::new("seed", Kind::Count, "N", |text| parse::bits(text, u64::MAX).map(Value::Seed), "The 64-bit seed")
        .with_default(Value::Seed(0));
pub static SEED_MODIFIER: Param = Param::new(
    "seed_modifier",
    Kind::Count,
    "N",
    |text| parse::bits(text, u32::MAX.into()).map(Value::count),
    "The 32-bit seed modifier",
)
.with_default(Value::count(0));

pub const HEADING: &str = "Data";
pub static SIZED: Group = Group { heading: HEADING, params: &[&TYPE, &ELEMS] };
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
            input::refuse_file_options(reader)?;
            return Self::generated(reader);
        }
        let tensor = input::open(reader, context, named_type(reader).map(Dtype::of))?;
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
