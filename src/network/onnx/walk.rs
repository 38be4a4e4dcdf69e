//! Goes through a graph's nodes in order, and works out their shapes, their forms and the values of small constants.

use std::collections::HashMap;

use super::choices::Choices;
use super::file::{Attribute, Source, SourceGraph, SourceNode};
use super::nodes::{Doubt, Graph, Node, Value, ValueId};
use super::operators::{Operator, Reads, Site, operator_named};
use super::visit::{Known, Visit, within_limits};
use crate::error::{Error, Result, invalid};
use crate::network::form::Form;
use crate::words::{all_of, joined_by, lacking, one_line, quoted};

struct Walker<'a> {
    source: &'a Source,
    choices: &'a Choices,
    graph: Graph<'a>,
    named: HashMap<&'a str, ValueId>,
}

/// The batch is `copies` of the one that the inputs' shapes hold.
pub fn walk<'a>(
    source: &'a Source,
    choices: &'a Choices,
    input_shapes: Vec<Known<Vec<u64>>>,
    copies: u64,
) -> Result<Graph<'a>> {
    let nodes = Vec::with_capacity(source.graph.nodes.len());
    let graph = Graph { values: Vec::new(), names: Vec::new(), nodes, inputs: Vec::new(), outputs: Vec::new(), copies };
    let mut walker = Walker { source, choices, graph, named: HashMap::new() };
    walker.define_initializers(&source.graph);
    walker.define_inputs(input_shapes)?;
    walker.visit_all(&source.graph)?;
    walker.check_given_shapes()?;
    walker.graph.outputs = walker.outputs()?;
    Ok(walker.graph)
}

impl<'a> Walker<'a> {
    fn define(&mut self, name: &'a str, value: Value) -> ValueId {
        let id = self.graph.values.len();
        self.graph.values.push(value);
        self.graph.names.push(name);
        self.named.insert(name, id);
        id
    }

    /// `reader` says who reads it.
    fn find(&self, name: &str, reader: impl FnOnce() -> String) -> Result<ValueId> {
        let undefined =
            || Error::file(&self.source.name, format_args!("{} {}, which nothing defines", reader(), quoted(name)));
        self.named.get(name).copied().ok_or_else(undefined)
    }

    fn define_initializers(&mut self, graph: &'a SourceGraph) {
        for (name, stored) in &graph.initializers {
            let value = Value::new(within_limits(stored.shape.clone(), name), stored.dtype);
            let missing =
                stored.missing_file.clone().map(|file| Doubt::MissingData { tensor: name.clone(), file }.into());
            self.define(
                name,
                Value {
                    is_stored: true,
                    is_made_from_an_initializer: !stored.shape.is_empty(),
                    doubt: missing,
                    ..value.into_constant(stored.numbers.clone())
                },
            );
        }
    }

    fn define_inputs(&mut self, shapes: Vec<Known<Vec<u64>>>) -> Result<()> {
        for (input, shape) in self.source.graph.inputs.iter().zip(shapes) {
            let mut value = Value::new(shape.and_then(|shape| within_limits(shape, &input.name)), input.dtype);
            if let Some(&number) = self.choices.values.get(&input.name) {
                if value.elems(1) != 1 {
                    let shape = joined_by(&value.shape, "x");
                    return Err(invalid!(
                        "--value: {} has the shape {shape}, and not one element",
                        quoted(&input.name)
                    ));
                }
                value = value.into_constant(Some(vec![number]));
            }
            let id = self.define(&input.name, value);
            self.graph.inputs.push(id);
        }
        Ok(())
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
        let ("If", &[Some(condition), ..]) = (node.operator.as_str(), inputs) else { return None };
        let is_true = self.graph.values[condition].scalar()? != 0.0;
        match node.attribute(if is_true { "then_branch" } else { "else_branch" })? {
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

    /// The ONNX project's own files make each of their weights by a `ConstantOfShape` of an initializer.
    fn stores_its_result(&self, node: &SourceNode, operands: &[ValueId]) -> bool {
        let is_an_initializer =
            |&shape: &ValueId| self.graph.values[shape].is_stored && self.graph.writer(shape).is_none();
        node.operator == "Constant" || (node.operator == "ConstantOfShape" && operands.iter().all(is_an_initializer))
    }

    fn visit(&mut self, node: &'a SourceNode, inputs: &[Option<ValueId>]) {
        let listed = operator_named(&node.operator);
        let operands = self.operands(node, inputs, listed);
        let is_constant =
            operands.iter().all(|&operand| self.graph.is_constant(operand)) && !listed.is_some_and(Operator::is_random);
        let is_stored = self.stores_its_result(node, &operands);

        let inputs: Vec<Option<&Value>> = inputs.iter().map(|input| input.map(|id| &self.graph.values[id])).collect();
        let copies = if is_constant { 1 } else { self.graph.copies };
        let visit = Visit::new(
            Site { node, opset: self.source.opset, inputs: &inputs, result: &[], copies },
            listed,
            self.choices,
        );
        let shapes = visit.shapes();
        let form = visit.form(shapes.first());
        let results = visit.results(shapes, is_constant);
        let mut visited = Node {
            name: &node.name,
            module: node.name.rsplit_once('/').map_or("", |(module, _)| module),
            operator: &node.operator,
            problem: form.as_ref().err().cloned(),
            form: form.unwrap_or(Form::Part),
            operands,
            outputs: Vec::new(),
            is_constant,
            is_present: !is_constant,
            uncosted_as: visit.uncosted_as(),
            caveat: visit.caveat(),
        };
        let writer = Some(self.graph.nodes.len());
        for (name, result) in node.outputs.iter().zip(results).filter(|(name, _)| !name.is_empty()) {
            visited.outputs.push(self.define(name, Value { writer, is_stored, ..result }));
        }
        self.graph.nodes.push(visited);
    }

    fn named_by_flag(&self, flag: &str, tensor: &str) -> Result<ValueId> {
        const MOST_INPUTS_LISTED: usize = 8;
        self.named.get(tensor).copied().ok_or_else(|| {
            let mut known: Vec<&str> = self.named.keys().copied().collect();
            known.sort_unstable();
            let mut message = format!("{flag}: {}", lacking("the graph has no tensor", tensor, known));
            let inputs = &self.source.graph.inputs;
            if flag == "--shape" && (1..=MOST_INPUTS_LISTED).contains(&inputs.len()) {
                message += &format!("\nIts inputs are: {}", all_of(inputs.iter().map(|input| one_line(&input.name))));
            }
            Error::Invalid(message)
        })
    }

    fn check_given_shapes(&self) -> Result<()> {
        for tensor in self.choices.shapes.keys() {
            let value = &self.graph.values[self.named_by_flag("--shape", tensor)?];
            if value.is_stored && value.writer.is_none() {
                return Err(invalid!("--shape: {} is stored in the file, so its shape cannot change", quoted(tensor)));
            }
        }
        Ok(())
    }

    fn outputs(&self) -> Result<Vec<ValueId>> {
        match &self.choices.stop_at[..] {
            [] => self.source.graph.outputs.iter().map(|name| self.find(name, || "the graph gives".into())).collect(),
            tensors => tensors.iter().map(|tensor| self.named_by_flag("--stop-at", tensor)).collect(),
        }
    }
}
