//! The data parameters: element type, size or input file, and seed.

use std::sync::Arc;

use crate::data::Tensor;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::number::{Dtype, Float8};
use crate::ops::params::input::{self, FILE_OPTIONS, FROM_FILE, INPUT};
use crate::ops::{Arguments, Context, Group};
use crate::param::parse::{self, MOST_ELEMS};
use crate::param::{Param, Value, ValueKind};
use crate::words::{alternatives, grouped, quoted};

pub static TYPE: Param = type_param("type", "Element type");
pub static ELEMS: Param = Param::count(
    "elems",
    "N",
    0..=MOST_ELEMS,
    "Elements: a count such as 4096, 4Ki or 1.5M, or a shape such as 32x128",
)
.parsed_by(parse::elems);
pub static SEED: Param = Param::count("seed", "N", 0..=u64::MAX, "The 64-bit seed")
    .parsed_by(|text| parse::bits(text, u64::MAX).map(Value::Seed))
    .with_default(Value::Seed(0));
pub static SEED_MODIFIER: Param = Param::count("seed_modifier", "N", 0..=u32::MAX as u64, "The 32-bit seed modifier")
    .parsed_by(|text| parse::bits(text, u32::MAX.into()).map(Value::count))
    .with_default(Value::count(0))
    .quiet();

pub const HEADING: &str = "Data";
pub static SIZED: Group = Group { heading: HEADING, params: &[&TYPE, &ELEMS] };
pub static SEEDED: Group = Group { heading: HEADING, params: &[&SEED, &SEED_MODIFIER] };
pub static GENERATED_OR_READ: &[&Group] = &[&SIZED, &FROM_FILE, &FILE_OPTIONS, &SEEDED];

/// A parameter whose value is any element type.
pub const fn type_param(key: &'static str, help: &'static str) -> Param {
    Param::new(key, ValueKind::Type, "TYPE", parse_type, help)
}

pub fn parse_type(text: &str) -> Result<Value, String> {
    let typed = text.trim().to_lowercase().replace([' ', '-', '_'], "");
    if ["bf16", "bfloat16"].contains(&typed.as_str()) {
        return Err("an IPU has no bfloat16; use half, which has as many bytes, or float, which has its range".into());
    }
    let is_typed = |element: &&ElementType| {
        element.spellings().any(|spelling| spelling.bytes().filter(|&byte| byte != b' ').eq(typed.bytes()))
    };
    let found = ElementType::ALL.iter().find(is_typed).map(|element| Value::Word(element.name()));
    found.ok_or_else(|| {
        format!(
            "{} is not known; use {}",
            quoted(text),
            alternatives(ElementType::ALL.iter().map(|element| element.name()))
        )
    })
}

/// Whether the rest of a request can be met in a type other than half and float. If not, a file of that type is read
/// as floats.
pub type Suits<'a> = &'a dyn Fn(ElementType) -> bool;
pub const ANY_TYPE: Suits<'_> = &|_| true;

/// Whether those of the parameters that are given are whole numbers.
pub fn are_whole(arguments: &Arguments<'_>, params: &[&Param]) -> bool {
    params.iter().filter_map(|param| arguments.request.get(param)?.as_real()).all(|value| value.fract() == 0.0)
}

/// The elements that a vertex works on.
pub struct Data {
    pub element: ElementType,
    pub elems: u64,
    /// Only where it was given as one, or comes from a file.
    shape: Option<Vec<u64>>,
    pub input: Option<Arc<Tensor>>,
}

impl Data {
    pub fn of_shape(element: ElementType, shape: &[u64]) -> Self {
        Self { element, elems: crate::data::elems_of(shape), shape: Some(shape.into()), input: None }
    }

    /// Data of `--elems`.
    pub fn generated(arguments: &mut Arguments<'_>) -> Result<Self> {
        let element = element_type(arguments, None)?;
        let elems = arguments.count(&ELEMS)?;
        let shape =
            if let Some(Value::Shape(shape)) = arguments.request.get(&ELEMS) { Some(shape.to_vec()) } else { None };
        Ok(Self { element, elems, shape, input: None })
    }

    /// Data of `--elems` or `--input`.
    pub fn generated_or_read(arguments: &mut Arguments<'_>, context: &Context) -> Result<Self> {
        Self::with_quarters(arguments, context, Float8::IPU_143, ANY_TYPE)
    }

    /// As [`Self::generated_or_read`], where a file's quarters have this format.
    pub fn with_quarters(
        arguments: &mut Arguments<'_>,
        context: &Context,
        format: Float8,
        suits: Suits<'_>,
    ) -> Result<Self> {
        if arguments.exactly_one_of(&[&ELEMS, &INPUT])?.key == ELEMS.key {
            input::refuse_file_options(arguments)?;
            return Self::generated(arguments);
        }
        let tensor = input::open(
            arguments,
            context,
            named_type(arguments)
                .map(|element| if element == ElementType::Quarter { Dtype::F8(format) } else { element.dtype() }),
        )?;
        if tensor.elems > MOST_ELEMS {
            return Err(invalid!(
                "--input: {} has {} elements; the limit is {}",
                tensor.name,
                grouped(tensor.elems),
                grouped(MOST_ELEMS)
            ));
        }
        // A quarter in another format than the flags give would be rounded to that.
        let suits =
            |element| suits(element) && (element != ElementType::Quarter || tensor.dtype() == Dtype::F8(format));
        Ok(Self {
            element: element_type_of(arguments, Some(&tensor), &suits)?,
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

pub fn named_type(arguments: &Arguments<'_>) -> Option<ElementType> {
    arguments.request.get(&TYPE).and_then(Value::as_str).and_then(ElementType::named)
}

/// `--type`, or else the input's own type where the command has that.
pub fn element_type(arguments: &mut Arguments<'_>, input: Option<&Tensor>) -> Result<ElementType> {
    element_type_of(arguments, input, ANY_TYPE)
}

pub fn element_type_of(arguments: &mut Arguments<'_>, input: Option<&Tensor>, suits: Suits<'_>) -> Result<ElementType> {
    let op = arguments.op();
    let own_type = || {
        // A signed byte is a char too, but the later of the two says so.
        let own = op.types.iter().copied().rfind(|element| Some(element.dtype()) == input.map(Tensor::dtype))?;
        (own.is_floating() || suits(own)).then_some(own)
    };
    let element = named_type(arguments).or_else(own_type).unwrap_or(op.default_type());
    if !op.types.contains(&element) {
        return Err(invalid!(
            "--type: {} has no {element} variant; use {}",
            op.name,
            alternatives(op.types.iter().map(|element| element.name()))
        ));
    }
    arguments.fill(&TYPE, Value::Word(element.name()));
    Ok(element)
}
