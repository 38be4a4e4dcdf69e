//! What the table says of one operator.

use rten_onnx::onnx::DataType;

use super::super::file::{Attribute, MOST_NUMBERS, SourceNode, is_float};
use super::super::nodes::Value;
use super::folds;
use super::site::{Outcome, Shape, Site};
use crate::network::form::Form;
use crate::network::forward::elems_of;
use crate::words::quoted;

pub struct Operator {
    pub name: &'static str,
    /// It gives the shape of each result.
    pub shapes: fn(&Site<'_>) -> Outcome<Vec<Shape>>,
    pub costing: Costing,
    /// The attributes that are read or that change no cost, with spaces between them. Any other is refused.
    attributes: &'static str,
    /// Says what rules a node out, if anything does.
    refusal: fn(&Site<'_>) -> Option<&'static str>,
    pub reads: Reads,
    yields: Yields,
    pub fold: Fold,
    /// It adds what else is known of a result.
    pub describes: fn(&Site<'_>, &mut Value),
    /// It says how a node's cost departs from what is written, if it does.
    pub caveat: fn(&Site<'_>) -> Option<&'static str>,
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "the rows are constants, which cannot hold a box")]
pub enum Costing {
    /// It is free on constants, and has no cost at run time.
    None,
    As(Form),
    By(fn(&Site<'_>) -> Outcome<Form>),
}

/// The inputs whose values reach its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    All,
    /// The others only say what to do with it.
    FirstWithSettings,
    /// Only the type of the second matters.
    First,
    /// Only the shapes matter.
    Nothing,
}

/// The type of its result.
#[derive(Clone, Copy)]
pub enum Yields {
    AsInput(usize),
    /// The attribute `dtype` has it, or else the first input.
    AsAskedOrInput,
    Always(DataType),
    /// The attribute `to` or `value` has it.
    ByAttribute,
    /// Values of the first input's type, and then indices or a mask.
    ValuesAndIndices,
}

/// How the values of its result follow from constant inputs.
#[derive(Clone, Copy)]
pub enum Fold {
    None,
    /// They are the first input's, in the same order.
    Same,
    Map(fn(f64) -> f64),
    /// It combines all the inputs in turn, broadcast.
    Combine(fn(f64, f64) -> f64),
    /// It is given an index into the first result.
    ByIndex(fn(&Site<'_>, &[u64]) -> Option<f64>),
    /// Each result is the next stretch of the input.
    Split,
}

impl Operator {
    pub const fn new(name: &'static str, shapes: fn(&Site<'_>) -> Outcome<Vec<Shape>>, costing: Costing) -> Self {
        Self {
            name,
            shapes,
            costing,
            attributes: "",
            refusal: |_| None,
            reads: Reads::All,
            yields: Yields::AsInput(0),
            fold: Fold::None,
            describes: |_, _| {},
            caveat: |_| None,
        }
    }

    pub const fn knowing(self, attributes: &'static str) -> Self {
        Self { attributes, ..self }
    }

    pub const fn refusing(self, refusal: fn(&Site<'_>) -> Option<&'static str>) -> Self {
        Self { refusal, ..self }
    }

    pub const fn reading(self, reads: Reads) -> Self {
        Self { reads, ..self }
    }

    pub const fn yielding(self, yields: Yields) -> Self {
        Self { yields, ..self }
    }

    pub const fn folding(self, fold: Fold) -> Self {
        Self { fold, ..self }
    }

    pub const fn describing(self, describes: fn(&Site<'_>, &mut Value)) -> Self {
        Self { describes, ..self }
    }

    pub const fn noting(self, caveat: fn(&Site<'_>) -> Option<&'static str>) -> Self {
        Self { caveat, ..self }
    }

    pub fn has_a_cost(&self) -> bool {
        !matches!(self.costing, Costing::None)
    }

    pub fn is_random(&self) -> bool {
        self.name.starts_with("Random")
    }

    /// Why neither this row's shapes nor its cost hold for a node. It needs no input's shape to be known.
    pub fn rules_out(&self, site: &Site<'_>) -> Option<String> {
        // Names that start with two underscores are a tool's own remarks.
        let is_known = |name: &str| name.starts_with("__") || self.attributes.split(' ').any(|known| known == name);
        match site.node.attributes.iter().find(|(name, _)| !is_known(name)) {
            Some((unknown, _)) => Some(format!("with the attribute {}", quoted(unknown))),
            None => (self.refusal)(site).map(String::from),
        }
    }

    pub fn dtype(&self, site: &Site<'_>, output: usize) -> DataType {
        let of_input = |place| site.optional(place).map(|input| input.dtype);
        let dtype = match self.yields {
            Yields::AsInput(place) => of_input(place),
            Yields::AsAskedOrInput => site.node.integer("dtype").map(|code| DataType(code as i32)).or(of_input(0)),
            Yields::Always(dtype) => Some(dtype),
            Yields::ByAttribute => dtype_in_attributes(site.node),
            Yields::ValuesAndIndices if output > 0 => Some(DataType::INT64),
            Yields::ValuesAndIndices => of_input(0),
        };
        dtype.unwrap_or(DataType::FLOAT)
    }

    /// Integer work has one cost, whatever the operator.
    pub fn form(&self, site: &Site<'_>) -> Outcome<Form> {
        let form = match self.costing {
            Costing::None => Form::Part,
            Costing::As(form) => form,
            Costing::By(form_of) => form_of(site)?,
        };
        let is_arithmetic = matches!(form, Form::Arithmetic(_) | Form::Steps(..));
        Ok(if is_arithmetic && !is_float(self.dtype(site, 0)) { Form::Logic } else { form })
    }

    /// The values of one result of a constant node, if it is small and they can be known.
    pub fn numbers(&self, site: &Site<'_>, shapes: &[Shape], output: usize) -> Option<Vec<f64>> {
        let shape = shapes.get(output)?;
        let elems = elems_of(shape);
        if elems > MOST_NUMBERS {
            return None;
        }
        let numbers = folds::fold(self.fold, site, shapes, output).filter(|numbers| numbers.len() as u64 == elems)?;
        let rounded: fn(f64) -> f64 = match self.dtype(site, output) {
            DataType::BOOL => |number| f64::from(number != 0.0),
            DataType::FLOAT => |number| (number as f32).into(),
            dtype if is_float(dtype) => |number| number,
            _ => f64::trunc,
        };
        Some(numbers.into_iter().map(rounded).collect())
    }
}

fn dtype_in_attributes(node: &SourceNode) -> Option<DataType> {
    node.attributes.iter().find_map(|(name, attribute)| match (name.as_str(), attribute) {
        ("value", Attribute::Tensor(tensor)) => Some(tensor.dtype),
        ("value_int" | "value_ints", _) => Some(DataType::INT64),
        ("to", _) => node.integer("to").map(|code| DataType(code as i32)),
        _ => None,
    })
}
