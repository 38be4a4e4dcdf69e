//! Property tests of folding and fusing, on random graphs and on real ones that are damaged at random.

use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::Index;
use rten_onnx::onnx::DataType;

use super::file::{self, Attribute, Input, Marks, Size, Source, SourceGraph, SourceNode, Stored};
use super::nodes::Graph;
use super::sizes::Sizes;
use super::{BatchNorms, Choices, OnnxModel, fuse, operators, roles, walk};
use crate::data::Content;
use crate::family::work::price::Pricer;
use crate::ipu::ElementType;
use crate::ipu::target::TARGETS;
use crate::network::execution::Task;
use crate::network::form::Form;
use crate::network::lowered::Block;
use crate::network::reader::{self, Reader};
use crate::plan::Options;

fn node(operator: &str, inputs: &[&str], output: &str, attributes: &[(&str, &[f64])]) -> SourceNode {
    SourceNode {
        name: output.into(),
        operator: operator.into(),
        inputs: inputs.iter().map(|&name| name.into()).collect(),
        outputs: vec![output.into()],
        attributes: attributes
            .iter()
            .map(|&(name, numbers)| (name.into(), Attribute::Numbers(numbers.into())))
            .collect(),
    }
}

fn stored(name: &str, shape: &[u64], dtype: DataType, numbers: impl IntoIterator<Item = f64>) -> (String, Stored) {
    let numbers = numbers.into_iter().take(shape.iter().product::<u64>() as usize).collect();
    (name.into(), Stored { shape: shape.into(), dtype, numbers: Some(numbers), missing_file: None })
}

fn integers(name: &str, numbers: &[i64]) -> (String, Stored) {
    stored(name, &[numbers.len() as u64], DataType::INT64, numbers.iter().map(|&number| number as f64))
}

fn source(graph: SourceGraph) -> Source {
    Source { name: "test.onnx".into(), opset: 18, graph, has_functions: false, marks: Marks::default() }
}

fn walked<'a>(source: &'a Source, choices: &'a Choices) -> Graph<'a> {
    walk::walk(source, choices, Sizes::new(&source.graph, choices).shapes(1), 1).unwrap()
}

/// The numbers of a matrix that holds 0, 1, 2 and so on, after some nodes whose last gives `y`.
fn folded(rows: u64, cols: u64, mut initializers: Vec<(String, Stored)>, nodes: Vec<SourceNode>) -> Option<Vec<f64>> {
    initializers.push(stored("x", &[rows, cols], DataType::INT64, (0..).map(f64::from)));
    let source = source(SourceGraph { nodes, initializers, inputs: Vec::new(), outputs: vec!["y".into()] });
    let choices = Choices::default();
    let graph = walked(&source, &choices);
    graph.values[graph.outputs[0]].numbers.clone()
}

/// The positions that ONNX's `Slice` takes. Unlike Python's, a backward one that starts too early takes the first.
fn onnx_slice(length: i64, start: i64, end: i64, step: i64) -> Vec<i64> {
    let from_start = |index: i64| if index < 0 { index.saturating_add(length) } else { index };
    let (mut position, end) = match step > 0 {
        true => (from_start(start).clamp(0, length), from_start(end).clamp(0, length)),
        false => (from_start(start).clamp(0, length - 1), from_start(end).clamp(-1, length - 1)),
    };
    let mut positions = Vec::new();
    while (step > 0 && position < end) || (step < 0 && position > end) {
        positions.push(position);
        position += step;
    }
    positions
}

fn product_flops(graph: &Graph<'_>) -> u64 {
    let flops = graph.present_nodes().map(|node| match node.form {
        Form::Product { product, .. } => product.flops().unwrap_or(0),
        Form::Conv { layer, .. } => layer.flops().unwrap_or(0),
        _ => 0,
    });
    flops.sum()
}

/// Fusing keeps the products' flops, and leaves every tensor written before it is read. Nothing panics.
fn assert_sound(source: Source, choices: Choices, is_training: bool) {
    let source = Rc::new(source);
    let Ok(model) = OnnxModel::new(source, Choices { batch_norm: Some(BatchNorms::None), ..choices }) else { return };
    let task = Task { batch: 2 * model.least_batch(), ..Task::for_a_test(is_training, 4) };
    let Ok(built) = reader::build(&model, &task) else { return };
    let options =
        Options { target: TARGETS[1], tiles: task.tiles, partials: ElementType::Float, memory_proportion: 0.0 };
    let pricer = Pricer { element: ElementType::Float, model: crate::cost::Model::Auto, options };
    for usage in built.pass.operations().flat_map(|operation| operation.uses()) {
        assert!(usage.count > 0 && usage.copied <= usage.moved, "{usage:?}");
        let _ = pricer.price(&usage.work);
    }

    let mut graph = model.walk(model.least_batch()).unwrap();
    if is_training {
        roles::unfold_what_is_learned(&mut graph);
    }
    let unfused_flops = product_flops(&graph);
    fuse::fuse(&mut graph, is_training);
    assert_eq!(product_flops(&graph), unfused_flops);
    let mut written = graph.inputs.clone();
    for node in graph.present_nodes() {
        assert!(graph.run_time_operands(node).all(|operand| written.contains(&operand)), "{}", node.name);
        written.extend(&node.outputs);
    }
    assert!(graph.outputs.iter().all(|&output| graph.is_constant(output) || written.contains(&output)));
}

#[test]
fn a_node_that_does_nothing_keeps_the_work_behind_its_second_operand() {
    for operator in ["Identity", "Dropout", "Cast"] {
        let sizes = Some(vec![Size::Fixed(1), Size::Fixed(4)]);
        let attributes: &[(&str, &[f64])] = if operator == "Cast" { &[("to", &[1.0])] } else { &[] };
        let source = source(SourceGraph {
            nodes: vec![node("MatMul", &["x", "w"], "second", &[]), node(operator, &["x", "second"], "y", attributes)],
            initializers: vec![stored("w", &[4, 1], DataType::FLOAT, [0.5; 4])],
            inputs: vec![Input { name: "x".into(), dtype: DataType::FLOAT, sizes }],
            outputs: vec!["y".into()],
        });
        let choices = Choices::default();
        let mut graph = walked(&source, &choices);
        fuse::fuse(&mut graph, false);
        assert_eq!(product_flops(&graph), 2 * 4, "{operator}");
        assert!(graph.nodes[1].form.is_view(), "{operator}");
    }
}

const ATTRIBUTES: [&str; 20] = [
    "axis",
    "axes",
    "perm",
    "keepdims",
    "kernel_shape",
    "strides",
    "pads",
    "dilations",
    "group",
    "ceil_mode",
    "to",
    "blocksize",
    "transA",
    "transB",
    "num_groups",
    "size",
    "batch_dims",
    "start",
    "output_padding",
    "shape",
];

fn number() -> impl Strategy<Value = f64> {
    let extreme = prop::sample::select(&[0.5, 1e-5, 2_147_483_647.0, -2_147_483_648.0, 9.3e18, -9.3e18, f64::NAN][..]);
    prop_oneof![12 => (-2..5).prop_map(f64::from), 1 => extreme]
}

/// An operator, its inputs, and an attribute with its numbers.
type Drawn = (Index, Vec<Index>, Option<(Index, Vec<f64>)>);

fn drawn_node() -> impl Strategy<Value = Drawn> {
    let attribute = prop::option::weighted(0.4, (any::<Index>(), prop::collection::vec(number(), 1..5)));
    (any::<Index>(), prop::collection::vec(any::<Index>(), 1..4), attribute)
}

fn operator_names() -> Vec<&'static str> {
    let usual = ["Mul", "Add", "Div", "Sub", "MatMul", "Conv", "Shape", "Size", "ConstantOfShape", "Sigmoid"];
    operators().flat_map(|(_, names)| names).chain(usual).chain(usual).collect()
}

/// Its outputs are all the tensors that come out with a shape and a cost.
fn random_graph(drawn: &[Drawn], numbers: &[f64]) -> Source {
    let input = |name: &str, dtype, shape: &[u64]| Input {
        name: name.into(),
        dtype,
        sizes: Some(shape.iter().map(|&size| Size::Fixed(size)).collect()),
    };
    let inputs = vec![
        input("image", DataType::FLOAT, &[1, 4, 4, 4]),
        input("rows", DataType::FLOAT, &[2, 4, 4]),
        input("ids", DataType::INT64, &[1, 2]),
    ];
    let shapes: [&[u64]; 10] = [&[], &[], &[1], &[1], &[2], &[4], &[4], &[4, 4], &[4, 4, 1, 1], &[0]];
    let constant = |(place, shape): (usize, &[u64])| {
        let dtype = if place % 2 == 0 { DataType::INT64 } else { DataType::FLOAT };
        stored(&format!("c{place}"), shape, dtype, numbers.iter().copied().cycle().skip(3 * place))
    };
    let initializers: Vec<_> = shapes.into_iter().enumerate().map(constant).collect();
    let mut names: Vec<String> = initializers
        .iter()
        .map(|(name, _)| name.clone())
        .chain(inputs.iter().map(|input| input.name.clone()))
        .collect();
    let mut source = source(SourceGraph { nodes: Vec::new(), initializers, inputs, outputs: Vec::new() });
    let operators = operator_names();
    let choices = Choices::default();
    for (place, (operator, inputs, attribute)) in drawn.iter().enumerate() {
        let output = format!("t{place}");
        let inputs: Vec<&str> = inputs.iter().map(|input| input.get(&names).as_str()).collect();
        let attribute = attribute.as_ref().map(|(name, numbers)| (*name.get(&ATTRIBUTES), &numbers[..]));
        source.graph.nodes.push(node(
            operators[operator.index(operators.len())],
            &inputs,
            &output,
            attribute.as_slice(),
        ));
        let graph = walked(&source, &choices);
        if graph.nodes.last().is_some_and(|node| node.problem.is_none() && node.uncosted_as.is_none()) {
            names.push(output);
        } else {
            source.graph.nodes.pop();
        }
    }
    let is_read = |name: &String| source.graph.nodes.iter().any(|node| node.inputs.contains(name));
    source.graph.outputs = names.into_iter().filter(|name| !is_read(name)).collect();
    source
}

fn real_graph(name: &str) -> Source {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/vectors/onnx/{name}.onnx"));
    file::read(&Content::open(&path).unwrap(), &path).unwrap()
}

fn swap<T>(items: &mut [T], one: Index, other: Index) {
    if !items.is_empty() {
        items.swap(one.index(items.len()), other.index(items.len()));
    }
}

/// The batch, and each layer's work and memory. It is `None` for a graph that is refused.
fn figures(mut source: Source, is_training: bool) -> Option<(u64, Vec<String>)> {
    file::order::sort(&mut source.graph).unwrap();
    let has_tokens = source
        .graph
        .inputs
        .iter()
        .any(|input| input.dtype == DataType::INT64 && input.size(1).is_some_and(|size| size.name().is_some()));
    let choices = Choices { seq: has_tokens.then_some(3), batch_norm: Some(BatchNorms::None), ..Choices::default() };
    let model = OnnxModel::new(source.into(), choices).ok()?;
    let network =
        reader::build(&model, &Task { batch: 2 * model.least_batch(), ..Task::for_a_test(is_training, 4) }).ok()?.pass;
    let describe = |block: &Block| {
        let uses: Vec<_> = block.operations.iter().flat_map(|operation| operation.uses()).collect();
        let weights: u64 =
            block.footprint.shared_weights.iter().map(|id| network.weights[id.0].bytes_on_chip(network.element)).sum();
        format!("{uses:?} {:?} {weights} {}", block.footprint.operations, block.footprint.output_bytes)
    };
    Some((model.least_batch(), network.blocks.iter().map(describe).collect()))
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn a_slice_of_a_transpose_folds_as_onnx_defines_it(
        (rows, cols) in (1..7i64, 1..7i64),
        (start, end) in (-9..9i64, prop_oneof![-9..9i64, Just(i64::MAX), Just(i64::MIN)]),
        step in prop::sample::select(&[-3i64, -1, 1, 2][..]),
    ) {
        let settings = vec![integers("start", &[start]), integers("end", &[end]), integers("axis", &[-1]), integers("step", &[step])];
        let nodes = vec![node("Transpose", &["x"], "t", &[]), node("Slice", &["t", "start", "end", "axis", "step"], "y", &[])];
        let taken = onnx_slice(rows, start, end, step);
        let expected = (0..cols).flat_map(|col| taken.iter().map(move |row| (row * cols + col) as f64));
        prop_assert_eq!(folded(rows as u64, cols as u64, settings, nodes), Some(expected.collect()));
    }

    #[test]
    fn a_gather_from_a_concatenation_folds_as_indexing_does(
        (rows, cols) in (1..5i64, 3..7i64),
        picks in prop::collection::vec(-6..6i64, 1..5),
    ) {
        let nodes = vec![
            node("Neg", &["x"], "negated", &[]),
            node("Concat", &["x", "negated"], "both", &[("axis", &[1.0])]),
            node("Gather", &["both", "picks"], "picked", &[("axis", &[-1.0])]),
            node("Div", &["picked", "two"], "y", &[]),
        ];
        let at = |row: i64, pick: i64| match pick.rem_euclid(2 * cols) {
            col if col < cols => (row * cols + col) / 2,
            col => -(row * cols + col - cols) / 2,
        };
        let expected = (0..rows).flat_map(|row| picks.iter().map(move |&pick| at(row, pick) as f64));
        let constants = vec![integers("picks", &picks), integers("two", &[2])];
        prop_assert_eq!(folded(rows as u64, cols as u64, constants, nodes), Some(expected.collect()));
    }

    #[test]
    fn fusing_a_random_graph_is_sound(
        drawn in prop::collection::vec(drawn_node(), 1..120),
        numbers in prop::collection::vec(number(), 40),
        is_training: bool,
    ) {
        assert_sound(random_graph(&drawn, &numbers), Choices::default(), is_training);
    }

    #[test]
    fn a_graph_costs_the_same_in_any_order_of_its_nodes_and_inputs(
        drawn in prop::collection::vec(drawn_node(), 1..120),
        numbers in prop::collection::vec(number(), 40),
        real in prop::option::weighted(0.2, prop::sample::select(&["groupnorm-decoder", "lstm", "llama-small", "resnet50"][..])),
        swaps in prop::collection::vec(any::<(Index, Index)>(), 0..300),
        is_training: bool,
    ) {
        let graph = || real.map_or_else(|| random_graph(&drawn, &numbers), real_graph);
        let mut shuffled = graph();
        let SourceGraph { nodes, inputs, initializers, .. } = &mut shuffled.graph;
        for (one, other) in swaps {
            swap(nodes, one, other);
            swap(inputs, one, other);
            swap(initializers, one, other);
        }
        prop_assert_eq!(figures(shuffled, is_training), figures(graph(), is_training));
    }

    #[test]
    fn fusing_a_damaged_graph_is_sound(
        name in prop::sample::select(&["odds", "groupnorm-decoder", "lstm", "llama-small", "llama-small-opset23", "bert-base"][..]),
        damage in prop::collection::vec((any::<Index>(), 1..12usize, any::<Index>(), 0..3u8), 1..4),
        is_training: bool,
    ) {
        const NODES_KEPT: usize = 400;
        let mut source = real_graph(name);
        let SourceGraph { nodes, outputs, .. } = &mut source.graph;
        nodes.truncate(NODES_KEPT);
        *outputs = nodes.iter().rev().take(8).map(|node| node.outputs[0].clone()).collect();
        for (place, distance, choice, kind) in damage {
            let place = place.index(nodes.len());
            let earlier = nodes[place.saturating_sub(distance)].outputs[0].clone();
            let node = &mut nodes[place];
            match (kind, node.inputs.len()) {
                (0, _) => outputs.push(earlier),
                (1, inputs @ 1..) => node.inputs[choice.index(inputs)] = earlier,
                _ => node.operator = (*choice.get(&operator_names())).into(),
            }
        }
        let dims = [("height", 24), ("width", 24)].into_iter().filter(|_| name == "odds");
        let seq = Some(3).filter(|_| !["odds", "groupnorm-decoder"].contains(&name));
        let choices = Choices { seq, dims: dims.map(|(name, size)| (name.into(), size)).collect(), ..Choices::default() };
        assert_sound(source, choices, is_training);
    }
}
