//! Goes through a graph's nodes in order, and works out their shapes, their forms and the values of small constants.
//!
//! What goes wrong at a node is kept with it, since it matters only if an output turns out to need that node.

use std::collections::HashMap;
use std::rc::Rc;

use rten_onnx::onnx::DataType;

use super::file::{Attribute, Source, SourceGraph, SourceNode};
use super::model::Choices;
use super::nodes::{Graph, Node, Value, ValueId};
use super::operators::{Operator, Reads, Rejection, Site, operator_named};
use super::sizes::Sizes;
use crate::error::{Error, Result, invalid};
use crate::network::form::Form;
use crate::network::forward::elems_of;
use crate::words::{joined_by, lacking, one_line, quoted, shell_word};

const MOST_AXES: usize = 32;
const MOST_ELEMS: u64 = 1 << 48;

type Known<T> = Result<T, Rc<Error>>;

struct Walker<'a> {
    source: &'a Source,
    choices: &'a Choices,
    graph: Graph<'a>,
    named: HashMap<&'a str, ValueId>,
    /// The places in `graph.values` below this are the initializers' and the inputs'.
    first_result: ValueId,
}

/// A node with the row that holds for it.
struct Visit<'a> {
    site: Site<'a>,
    row: Option<&'static Operator>,
    /// Of the first input that has one.
    problem: Option<Rc<Error>>,
}

fn within_limits(shape: Vec<u64>, tensor: &str) -> Known<Vec<u64>> {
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

impl Visit<'_> {
    fn worded(&self, rejection: Rejection) -> Rc<Error> {
        const MOST_SHAPES_LISTED: usize = 8;
        let node = self.site.node;
        let operator = one_line(&node.operator);
        let error = match rejection {
            Rejection::DependsOnData => {
                let tensor = node.outputs.first().unwrap_or(&node.name);
                invalid!(
                    "the shape of {}, from a {operator}, depends on data; {}",
                    quoted(tensor),
                    give_its_shape(tensor)
                )
            }
            Rejection::Invalid(problem) => {
                let inputs = self.site.inputs.iter().flatten().take(MOST_SHAPES_LISTED);
                let shapes = joined_by(inputs.map(|input| format!("[{}]", joined_by(&input.shape, "x"))), ", ");
                invalid!(
                    "the {operator} node {} cannot take inputs of {shapes}: {problem}; check --batch, --seq, --dim and --shape",
                    quoted(&node.name)
                )
            }
        };
        error.into()
    }

    /// A node that `--free` names keeps its first input's shape if it has no rule.
    fn shapes(&self, is_freed: bool) -> Known<Vec<Vec<u64>>> {
        match (&self.problem, self.row, self.site.optional(0)) {
            (Some(problem), ..) => Err(Rc::clone(problem)),
            (_, Some(row), _) => (row.shapes)(&self.site).map_err(|rejection| self.worded(rejection)),
            (_, None, Some(first)) if is_freed => Ok(vec![first.shape.clone(); self.site.node.outputs.len()]),
            _ => Ok(Vec::new()),
        }
    }

    /// Of each output, even one that has no name.
    fn results(&self, choices: &Choices) -> Vec<Known<Vec<u64>>> {
        let node = self.site.node;
        let shapes = self.shapes(choices.free.contains(&node.operator));
        let of_output = |(place, tensor): (usize, &String)| {
            let shape = match choices.shapes.get(tensor) {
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
        node.outputs.iter().enumerate().map(of_output).collect()
    }

    fn form(&self, first_result: Option<&Known<Vec<u64>>>) -> Known<Form> {
        let result = first_result.map_or(Ok(&[][..]), |result| result.as_deref().map_err(Rc::clone))?;
        let form = self.row.map_or(Ok(Form::Part), |row| row.form(&Site { result, ..self.site }));
        form.map_err(|rejection| self.problem.clone().unwrap_or_else(|| self.worded(rejection)))
    }
}

impl<'a> Walker<'a> {
    fn define(&mut self, name: &'a str, value: Value) -> ValueId {
        self.graph.values.push(value);
        self.named.insert(name, self.graph.values.len() - 1);
        self.graph.values.len() - 1
    }

    /// `reader` says who reads it.
    fn find(&self, name: &str, reader: impl FnOnce() -> String) -> Result<ValueId> {
        let undefined = || {
            Error::file(
                &self.source.name,
                format_args!("{} {}, which nothing before it defines", reader(), quoted(name)),
            )
        };
        self.named.get(name).copied().ok_or_else(undefined)
    }

    fn define_initializers(&mut self, graph: &'a SourceGraph) {
        for (name, stored) in &graph.initializers {
            let value = Value::new(within_limits(stored.shape.clone(), name), stored.dtype);
            self.define(name, Value { numbers: stored.numbers.clone(), ..value.into_stored() });
        }
    }

    fn visit_all(&mut self, graph: &'a SourceGraph) -> Result<()> {
        for node in &graph.nodes {
            let find = |name: &String| self.find(name, || format!("the node {} reads", quoted(&node.name)));
            let inputs = node.inputs.iter().map(|name| (!name.is_empty()).then(|| find(name)).transpose());
            let inputs = inputs.collect::<Result<Vec<_>>>()?;
            match self.chosen_branch(node, &inputs) {
                Some(branch) => self.visit_branch(node, branch)?,
                None => self.visit(node, &inputs),
            }
        }
        Ok(())
    }

    fn chosen_branch(&self, node: &'a SourceNode, inputs: &[Option<ValueId>]) -> Option<&'a SourceGraph> {
        let condition = self.graph.values[inputs.first().filter(|_| node.operator == "If").copied()??].scalar()?;
        match node.attribute(if condition != 0.0 { "then_branch" } else { "else_branch" })? {
            Attribute::Graph(branch) => Some(branch),
            _ => None,
        }
    }

    fn visit_branch(&mut self, node: &'a SourceNode, branch: &'a SourceGraph) -> Result<()> {
        self.define_initializers(branch);
        self.visit_all(branch)?;
        for (name, within) in node.outputs.iter().zip(&branch.outputs) {
            let value = self.find(within, || format!("a branch of {} gives", quoted(&node.name)))?;
            self.named.insert(name, value);
        }
        Ok(())
    }

    /// The tensors whose values a node uses.
    fn operands(&self, node: &SourceNode, inputs: &[Option<ValueId>], row: Option<&Operator>) -> Vec<ValueId> {
        let is_read = |&(place, value): &(usize, ValueId)| match row.map_or(Reads::All, |row| row.reads) {
            Reads::All => true,
            Reads::FirstWithSettings => place == 0 || !self.graph.is_constant(value),
            Reads::First => place == 0,
            Reads::Nothing => false,
        };
        let own = inputs.iter().enumerate().filter_map(|(place, value)| Some((place, (*value)?))).filter(is_read);
        let from_within = node.names_read_within().into_iter().filter_map(|name| self.named.get(name).copied());
        own.map(|(_, value)| value).chain(from_within).collect()
    }

    fn visit(&mut self, node: &'a SourceNode, inputs: &[Option<ValueId>]) {
        let values = &self.graph.values;
        let input_values: Vec<Option<&Value>> = inputs.iter().map(|input| input.map(|value| &values[value])).collect();
        let site =
            Site { node, opset: self.source.opset, inputs: &input_values, result: &[], copies: self.graph.copies };
        let listed = operator_named(&node.operator);
        let ruled_out = listed.and_then(|row| row.rules_out(&site));
        let row = listed.filter(|_| ruled_out.is_none());
        let visit = Visit { site, row, problem: input_values.iter().flatten().find_map(|input| input.problem.clone()) };
        let operands = self.operands(node, inputs, listed);
        let is_constant =
            operands.iter().all(|&operand| values[operand].is_constant) && !listed.is_some_and(Operator::is_random);

        let results = visit.results(self.choices);
        let form = visit.form(results.first());
        let is_stored = match node.operator.as_str() {
            "ConstantOfShape" => is_constant && operands.iter().all(|&shape| values[shape].writer.is_none()),
            operator => operator == "Constant",
        };
        let passes_weights_on = form.as_ref().is_ok_and(|form| form.is_view()) && row.is_some();
        let is_weight = passes_weights_on && operands.iter().any(|&operand| values[operand].is_weight);
        let shapes: Known<Vec<Vec<u64>>> = results.iter().cloned().collect();
        let folding = row.zip(shapes.ok()).filter(|_| is_constant && visit.problem.is_none());
        let output = |(place, shape): (usize, Known<Vec<u64>>)| {
            let first_dtype = site.optional(0).map_or(DataType::FLOAT, |first| first.dtype);
            let numbers = folding
                .as_ref()
                .and_then(|(row, shapes)| row.numbers(&Site { result: &shapes[0], ..site }, shapes, place));
            let value = Value::new(shape, listed.map_or(first_dtype, |row| row.dtype(&site, place)));
            let value = Value {
                is_constant,
                is_weight: is_weight && is_constant,
                numbers,
                writer: Some(self.graph.nodes.len()),
                ..value
            };
            if is_stored { value.into_stored() } else { value }
        };
        let outputs: Vec<Value> = results.into_iter().enumerate().map(output).collect();

        // Such an `If` would be known once its problem is mended.
        let waits_for_sizes =
            node.operator == "If" && site.optional(0).is_some_and(|test| test.is_constant && test.problem.is_some());
        let has_a_cost = row.is_some_and(Operator::has_a_cost) || waits_for_sizes;
        // Quantised weights are not free, even though they are constant.
        let is_free = is_constant && node.operator != "DequantizeLinear";
        let uncosted_as =
            (!has_a_cost && !is_free).then(|| joined_by([&node.operator].into_iter().chain(&ruled_out), " "));
        let named_outputs = node.outputs.iter().zip(outputs).filter(|(name, _)| !name.is_empty());
        let outputs = named_outputs.map(|(name, value)| self.define(name, value)).collect();
        self.graph.nodes.push(Node {
            name: &node.name,
            operator: &node.operator,
            problem: form.as_ref().err().cloned(),
            form: form.unwrap_or(Form::Part),
            operands,
            outputs,
            is_constant,
            is_present: !is_constant,
            uncosted_as,
        });
    }

    fn named_by_flag(&self, flag: &str, tensor: &str) -> Result<ValueId> {
        let mut known: Vec<&str> = Vec::new();
        self.named.get(tensor).copied().ok_or_else(|| {
            known.extend(self.named.keys());
            known.sort_unstable();
            invalid!("{flag}: {}", lacking("the graph has no tensor", tensor, known))
        })
    }

    fn outputs(&self) -> Result<Vec<ValueId>> {
        let inputs_start = self.first_result - self.source.graph.inputs.len();
        for tensor in self.choices.shapes.keys() {
            if self.named_by_flag("--shape", tensor)? < inputs_start {
                return Err(invalid!("--shape: {} is stored in the file, so its shape cannot change", quoted(tensor)));
            }
        }
        match &self.choices.stop_at[..] {
            [] => self.source.graph.outputs.iter().map(|name| self.find(name, || "the graph gives".into())).collect(),
            tensors => tensors.iter().map(|tensor| self.named_by_flag("--stop-at", tensor)).collect(),
        }
    }
}

/// `first_size` fills the inputs' open first sizes, and the batch is `copies` of that. The inputs come back too.
pub fn walk<'a>(
    source: &'a Source,
    choices: &'a Choices,
    first_size: u64,
    copies: u64,
) -> Result<(Graph<'a>, Vec<ValueId>)> {
    let graph =
        Graph { values: Vec::new(), nodes: Vec::with_capacity(source.graph.nodes.len()), outputs: Vec::new(), copies };
    let mut walker = Walker { source, choices, graph, named: HashMap::new(), first_result: 0 };
    walker.define_initializers(&source.graph);
    let mut inputs = Vec::new();
    for (input, shape) in source.graph.inputs.iter().zip(Sizes::new(&source.graph, choices).shapes(first_size)) {
        let shape = shape.and_then(|shape| within_limits(shape, &input.name));
        inputs.push(walker.define(&input.name, Value::new(shape, input.dtype)));
    }
    walker.first_result = walker.graph.values.len();
    walker.visit_all(&source.graph)?;
    walker.graph.outputs = walker.outputs()?;
    Ok((walker.graph, inputs))
}
