//! Works out one node's results and its form, by its operator's row.
//!
//! What goes wrong at a node is kept with it, since it matters only if an output turns out to need that node.

use std::rc::Rc;

use rten_onnx::onnx::DataType;

use super::choices::Choices;
use super::nodes::{Doubt, Value};
use super::operators::{Operator, Rejection, Site};
use crate::error::{Error, invalid};
use crate::network::form::Form;
use crate::network::forward::elems_of;
use crate::words::{joined_by, one_line, quoted, shell_word};

const MOST_AXES: usize = 32;
const MOST_ELEMS: u64 = 1 << 48;

pub type Known<T> = Result<T, Rc<Error>>;

pub struct Visit<'a> {
    site: Site<'a>,
    choices: &'a Choices,
    /// The operator's row, if it has one. The row holds for this node unless something rules it out.
    listed: Option<&'static Operator>,
    ruled_out: Option<String>,
    /// The problem of the first input that has one.
    problem: Option<Rc<Error>>,
}

pub fn within_limits(shape: Vec<u64>, tensor: &str) -> Known<Vec<u64>> {
    let nonzero: Vec<u64> = shape.iter().map(|&size| size.max(1)).collect();
    if shape.len() <= MOST_AXES && elems_of(&nonzero) <= MOST_ELEMS {
        return Ok(shape);
    }
    Err(invalid!("the tensor {} has more than {MOST_AXES} axes or 2^48 elements, which are the limits", quoted(tensor))
        .into())
}

fn give_its_shape(tensor: &str) -> String {
    format!("give it with --shape {}", shell_word(&format!("{tensor}=AxB")))
}

impl<'a> Visit<'a> {
    pub fn new(site: Site<'a>, listed: Option<&'static Operator>, choices: &'a Choices) -> Self {
        let problem = site.inputs.iter().flatten().find_map(|input| input.problem.clone());
        Self { site, choices, listed, ruled_out: listed.and_then(|row| row.rules_out(&site)), problem }
    }

    fn row(&self) -> Option<&'static Operator> {
        self.listed.filter(|_| self.ruled_out.is_none())
    }

    /// Why the node would have no cost at run time.
    pub fn uncosted_as(&self) -> Option<String> {
        let operator = &self.site.node.operator;
        // Such an `If` would be known once its problem is mended.
        let waits_for_sizes =
            operator == "If" && self.site.optional(0).is_some_and(|test| test.is_constant && test.problem.is_some());
        let has_a_cost = self.row().is_some_and(Operator::has_a_cost) || waits_for_sizes;
        (!has_a_cost).then(|| joined_by([operator].into_iter().chain(&self.ruled_out), " "))
    }

    pub fn caveat(&self) -> Option<&'static str> {
        self.row().and_then(|row| (row.caveat)(&self.site))
    }

    fn doubts(&self) -> impl Iterator<Item = &Rc<Doubt>> {
        self.site.inputs.iter().flatten().filter_map(|input| input.doubt.as_ref())
    }

    fn worded(&self, rejection: Rejection) -> Rc<Error> {
        const MOST_SHAPES_LISTED: usize = 8;
        let node = self.site.node;
        let operator = one_line(&node.operator);
        let tensor = node.outputs.first().unwrap_or(&node.name);
        let error = match (rejection, self.doubts().next().map(Rc::as_ref)) {
            (Rejection::DependsOnData, Some(Doubt::MissingData { tensor: stored, file })) => invalid!(
                "the shape of {} depends on the tensor {}, whose file {} cannot be read beside the model; {}",
                quoted(tensor),
                quoted(stored),
                quoted(file),
                give_its_shape(tensor)
            ),
            (Rejection::DependsOnData, _) => {
                invalid!(
                    "the shape of {}, from a {operator}, depends on data; {}",
                    quoted(tensor),
                    give_its_shape(tensor)
                )
            }
            (Rejection::Invalid(problem), doubt) => {
                let inputs = self.site.inputs.iter().flatten().take(MOST_SHAPES_LISTED);
                let shapes = joined_by(inputs.map(|input| format!("[{}]", joined_by(&input.shape, "x"))), ", ");
                let way_on = match doubt {
                    Some(Doubt::GuessedShape { node, result }) => {
                        format!(
                            "--free only guessed the shape from the node {}, so {}",
                            quoted(node),
                            give_its_shape(result)
                        )
                    }
                    _ => "check --batch, --seq, --dim and --shape".into(),
                };
                invalid!(
                    "the {operator} node {} cannot take inputs of {shapes}: {problem}; {way_on}",
                    quoted(&node.name)
                )
            }
        };
        error.into()
    }

    /// A node that `--free` names keeps its first input's shape if it has no rule.
    fn guesses_shapes(&self) -> bool {
        self.row().is_none() && self.choices.free.contains(&self.site.node.operator)
    }

    fn shapes_by_rule(&self) -> Known<Vec<Vec<u64>>> {
        match (&self.problem, self.row(), self.site.optional(0)) {
            (Some(problem), ..) => Err(Rc::clone(problem)),
            (_, Some(row), _) => (row.shapes)(&self.site).map_err(|rejection| self.worded(rejection)),
            (_, None, Some(first)) if self.guesses_shapes() => {
                Ok(vec![first.shape.clone(); self.site.node.outputs.len()])
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The shape of each output, even one that has no name.
    pub fn shapes(&self) -> Vec<Known<Vec<u64>>> {
        let node = self.site.node;
        let shapes = self.shapes_by_rule();
        let shape_of_output = |(place, tensor): (usize, &String)| {
            let shape = match self.choices.shapes.get(tensor) {
                Some(given) => given,
                None => shapes.as_ref().map_err(Rc::clone)?.get(place).ok_or_else(|| {
                    let operator = one_line(&node.operator);
                    invalid!(
                        "no rule gives the shape of {}, from a {operator}; {}",
                        quoted(tensor),
                        give_its_shape(tensor)
                    )
                })?,
            };
            within_limits(shape.clone(), tensor)
        };
        node.outputs.iter().enumerate().map(shape_of_output).collect()
    }

    pub fn form(&self, first_result: Option<&Known<Vec<u64>>>) -> Known<Form> {
        let result = first_result.map_or(Ok(&[][..]), |result| result.as_deref().map_err(Rc::clone))?;
        let form = self.row().map_or(Ok(Form::Part), |row| row.form(&Site { result, ..self.site }));
        form.map_err(|rejection| self.problem.clone().unwrap_or_else(|| self.worded(rejection)))
    }

    fn doubt_about(&self, result: &str, is_constant: bool) -> Option<Rc<Doubt>> {
        if self.guesses_shapes() && !self.choices.shapes.contains_key(result) {
            return Some(Doubt::GuessedShape { node: self.site.node.name.clone(), result: result.into() }.into());
        }
        self.doubts().find(|doubt| is_constant || matches!(***doubt, Doubt::GuessedShape { .. })).cloned()
    }

    pub fn results(&self, shapes: Vec<Known<Vec<u64>>>, is_constant: bool) -> Vec<Value> {
        let site = &self.site;
        let all_shapes: Option<Vec<Vec<u64>>> = if is_constant && self.problem.is_none() {
            shapes.iter().map(|shape| shape.clone().ok()).collect()
        } else {
            None
        };
        let first_dtype = site.optional(0).map_or(DataType::FLOAT, |first| first.dtype);
        let mut results = Vec::with_capacity(shapes.len());
        for (place, shape) in shapes.into_iter().enumerate() {
            let mut value = Value::new(shape, self.listed.map_or(first_dtype, |row| row.dtype(site, place)));
            value.doubt = self.doubt_about(&site.node.outputs[place], is_constant);
            if let (Some(row), None) = (self.row(), &value.problem) {
                (row.describes)(site, &mut value);
            }
            if is_constant {
                let folding = self.row().zip(all_shapes.as_ref());
                let numbers =
                    folding.and_then(|(row, shapes)| row.numbers(&Site { result: &shapes[0], ..*site }, shapes, place));
                value = value.into_constant(numbers);
            }
            results.push(value);
        }
        results
    }
}
