//! `model FILE.onnx`: what graphs cost, and how their flags work. Flops, parameters and memory are in the vectors.

use rten_onnx::onnx::DataType;
use serde_json::{Value as Json, json};

use crate::graph_builder::Graph;
use crate::support::{assert_up_to_date, config, graph, note, notes, parse_xml, record, repository, run};

const HALVES: &str = "--half --partials half";

fn cost(request: &str, metric: &str) -> f64 {
    record(request)["cost"][metric].as_f64().unwrap()
}

/// Each row's request, without the flags that all share, and its count.
fn requests(graph: Graph, flags: &str) -> Vec<String> {
    let record = graph.saved().record(&format!("model m.onnx {flags}"));
    let short = |row: &Json| {
        let request = row["request"].as_str().unwrap();
        let own = request.split(" --tiles").next().unwrap().split(" --partials").next().unwrap();
        format!("{} {own}", row["count"])
    };
    record["detail"]["operations"].as_array().unwrap().iter().map(short).collect()
}

#[test]
fn a_model_costs_the_same_from_its_config_and_from_its_graph() {
    let no_dropout = "--set hidden_dropout_prob=0 --set attention_probs_dropout_prob=0";
    for (name, flags) in [("bert-base", "--batch 8 --seq 128"), ("vit-base", "--batch 4")] {
        for (pass, metric) in
            ["inference", "training"].into_iter().flat_map(|pass| [(pass, "cycles"), (pass, "tile_bytes")])
        {
            let of = |model: String| {
                cost(&format!("model {model} {flags} {HALVES} --pass {pass} --head none --host none"), metric)
            };
            let ratio = of(graph(name)) / of(format!("{} {no_dropout}", config(name)));
            assert!((ratio - 1.0).abs() < 0.05, "{name} {pass} {metric}: {ratio}");
        }
    }
}

#[test]
fn each_rows_request_gives_its_figure() {
    for (name, flags) in
        [("odds", "--dim height=40 --dim width=44"), ("groupnorm-decoder", "--half"), ("lstm", "--seq 5")]
    {
        let model = record(&format!("model {} {flags} --pass training --optimizer none", graph(name)));
        for row in model["detail"]["operations"].as_array().unwrap() {
            let alone = record(&format!("{} --estimate-only", row["request"].as_str().unwrap()));
            assert_eq!(alone["cost"]["cycles"], row["request_cycles"], "{row}");
            assert!(row["name"].as_str().unwrap().starts_with(row["nodes"][0].as_str().unwrap()), "{row}");
        }
    }
}

#[test]
fn the_table_speaks_in_a_persons_terms() {
    let request = format!("model {} --batch 8 {HALVES}", graph("resnet50"));
    run(&request).shows(&["Fits", "Conv 3x3 64>64 at 56x56", "other rows", "By kind", "convolution", "53 fused"]);
    assert_eq!(record(&request)["detail"]["inputs"], json!({"image": [8, 3, 224, 224]}));
    run(&format!("{request} --pipeline 2")).shows(&["starts at"]);
}

#[test]
fn written_out_activations_and_norms_are_fused_in_any_order() {
    let constants = || {
        let scalars =
            [("half", 0.5), ("one", 1.0), ("two", 2.0), ("three", 3.0), ("cubic", 0.044715), ("root", 0.797_884_6)];
        scalars
            .into_iter()
            .fold(Graph::of("4 8").weights("gain", &[8]), |graph, (name, value)| graph.floats(name, &[], &[value]))
    };
    let tanh_gelu = "p = Pow x three; c = Mul cubic p; s = Add x c; r = Mul s root; t = Tanh r; u = Add one t";
    let rms = "q = Mul x x; m = ReduceMean q axes=-1; e = Add cubic m; r = Sqrt e; i = Reciprocal r; n = Mul i x";
    let layer =
        "a = ReduceMean x axes=1; d = Sub x a; q = Pow d two; m = ReduceMean q axes=1; e = Add m cubic; r = Sqrt e";
    for (nodes, expected) in [
        (format!("{tanh_gelu}; h = Mul half x; y = Mul h u"), "1 nonlinearity gelu --elems 32 --in-place"),
        (format!("{tanh_gelu}; h = Mul u x; y = Div h two"), "1 nonlinearity gelu --elems 32 --in-place"),
        ("s = Sigmoid x; i = Identity s; y = Mul i x".into(), "1 nonlinearity swish --elems 32 --in-place"),
        (format!("{rms}; y = Mul gain n"), "1 layer-norm --rows 4 --cols 8 --rms"),
        (format!("{layer}; n = Div d r; g = Mul n gain; y = Add gain g"), "1 layer-norm --rows 4 --cols 8"),
        ("e = Exp x; s = ReduceSum e axes=0; y = Div e s".into(), "1 softmax --rows 8 --cols 4"),
        (
            "a = Mul x two; b = Div a three; y = Mul half b".into(),
            "1 binary multiply --in-place --elems 32 --broadcast scalar",
        ),
    ] {
        assert_eq!(requests(constants().nodes(&nodes), ""), [expected], "{nodes}");
    }
    // The first is not a GELU, and the second has another reader within.
    assert!(requests(constants().nodes(&format!("{tanh_gelu}; y = Mul x u")), "").len() > 3);
    assert!(requests(constants().nodes("s = Sigmoid x; m = Mul s x; y = Add m s"), "").len() == 3);
}

#[test]
fn the_rules_that_the_shape_crate_lacks_are_supplied() {
    let relu = |elems: u64| [format!("1 nonlinearity relu --elems {elems} --in-place")];
    let scales = Graph::of("1 2 10 7").floats("s", &[4], &[1.0, 1.0, 0.7, 1.5]);
    assert_eq!(requests(scales.nodes("r = Resize x _ s; y = Relu r"), ""), relu(2 * 7 * 10));
    assert_eq!(requests(Graph::of("2 7").nodes("a b c = Split x axis=1; y = Relu c"), ""), relu(2));
    let range = Graph::of("1").floats("a", &[], &[0.5]).floats("b", &[], &[2.1]).floats("c", &[], &[0.25]);
    assert_eq!(requests(range.nodes("r = Range a b c; s = Shape r; e = Expand x s; y = Relu e"), ""), relu(7));
    let huge = Graph::of("4 65536 65536").integers("flat", &[-1]).integers("rows", &[-1, 2]);
    assert_eq!(
        requests(
            huge.nodes("f = Flatten x axis=0; r = Reshape f flat; i = Transpose r; t = Reshape i rows; y = Relu t"),
            ""
        ),
        relu(1 << 34)
    );
    let vector = Graph::of("3 5 7").weights("v", &[7]).nodes("p = MatMul x v; y = Softmax p");
    assert_eq!(requests(vector, ""), ["1 matmul --groups 1 --m 15 --k 7 --n 1", "1 softmax --rows 3 --cols 5"]);
}

#[test]
fn products_are_found_by_their_shared_sizes() {
    let both = |sizes| Graph::of("2 3 5 7").input("z", DataType::FLOAT, sizes);
    assert_eq!(
        requests(both("2 1 7 11").nodes("y = MatMul x z"), "--batch 4"),
        ["1 matmul --groups 4 --m 15 --k 7 --n 11"]
    );
    assert_eq!(
        requests(both("2 11 3 7").nodes("y = Einsum x z equation=bhid,bjhd->bhij"), ""),
        ["1 matmul --groups 6 --m 5 --k 7 --n 11"]
    );
    let siblings = Graph::of("n 8").weights("w", &[8, 6]).weights("v", &[4, 8]).weights("b", &[4]);
    let siblings = siblings.nodes("p = MatMul x w; q = Gemm x v b transB=1; y = Concat p q axis=1");
    assert_eq!(
        requests(siblings, "--batch 3"),
        ["1 matmul --groups 1 --m 3 --k 8 --n 10", "1 binary add --in-place --elems 12"]
    );
    let gru =
        Graph::of("9 2 5").weights("w", &[1, 12, 5]).weights("r", &[1, 12, 4]).nodes("y = GRU x w r hidden_size=4");
    assert_eq!(gru.saved().record("model m.onnx")["cost"]["flops"], 2 * 9 * 2 * 12 * (5 + 4));
}

#[test]
fn a_tensor_with_no_elements_is_no_work() {
    let cache = Graph::of("1 1 4").input("past", DataType::FLOAT, "1 past 4");
    let cache = cache.nodes("p = Relu past; c = Concat p x axis=1; y = Softmax c axis=1");
    assert_eq!(requests(cache, "--dim past=0"), ["1 softmax --rows 4 --cols 2"]);
}

#[test]
fn open_sizes_are_listed_as_flags_to_paste() {
    let open =
        Graph::of("n height width").input("ids", DataType::INT64, "n tokens").input("z", DataType::FLOAT, "n _ 3");
    let folder = open.nodes("y = Relu x").saved();
    let flags = "--dim height=N --dim width=N --dim tokens=N --shape z=1xNx3";
    folder.run("model m.onnx").refused(2, &[flags, "--seq N"]);
    let record = folder.record(&format!("model m.onnx {}", flags.replace('N', "5")));
    assert_eq!(record["detail"]["inputs"], json!({"ids": [1, 5], "x": [1, 5, 5], "z": [1, 5, 3]}));
    run(&format!("model {}", graph("odds"))).refused(2, &["--dim height=N --dim width=N"]);
}

#[test]
fn dim_gives_the_batch_and_a_fixed_batch_is_multiplied() {
    let bert = record(&format!("model {} --dim batch=3 --dim seq=4", graph("bert-base")));
    assert_eq!((&bert["cost"]["samples"], &bert["detail"]["inputs"]["input_ids"]), (&json!(3), &json!([3, 4])));
    let folder = Graph::of("4 8").weights("w", &[8, 8]).nodes("y = MatMul x w").saved();
    assert_eq!(folder.record("model m.onnx")["params"]["batch"], 4);
    let tripled = folder.record("model m.onnx --batch 12 --half --host none");
    assert_eq!(tripled["cost"]["flops"], 2 * 12 * 8 * 8);
    assert_eq!(notes(&tripled), ["modelled", "rebatched", "converted"]);
    folder.run("model m.onnx --batch 6").refused(2, &["--batch", "multiple of 4"]);
    assert_eq!(folder.record("model m.onnx --budget flops=3000 --maximize batch=1..99")["params"]["batch"], 20);
}

#[test]
fn flags_that_do_not_suit_the_file_are_named() {
    for (flags, words) in [
        ("--dim heigth=9", ["--dim", "did you mean 'height'"]),
        ("--dim height", ["--dim", "NAME=N"]),
        ("--dim height=9 --dim height=8", ["--dim", "twice"]),
        ("--dim batch=0", ["--dim", "batch"]),
        ("--shape imag=1x3x8x8", ["--shape", "did you mean 'image'"]),
        ("--shape image=1x4x64x64", ["Conv", "channels"]),
        ("--dim height=65 --dim width=64", ["Concat", "--dim"]),
        ("--stop-at nothing", ["--stop-at", "'nothing'"]),
        ("--free Relu", ["--free", "has a cost"]),
        ("--free Rellu", ["--free", "did you mean 'Relu'"]),
        ("--seq 8", ["--seq", "integer input"]),
        ("--set a=1", ["--set", "config"]),
        ("--generate 2", ["--generate", "config"]),
        ("--head classify", ["--head", "config"]),
    ] {
        run(&format!("model {} {flags}", graph("unet"))).refused(2, &words);
    }
    run(&format!("model {} --seq 8 --dim a=1", config("gpt2"))).refused(2, &["--dim", ".onnx"]);
}

#[test]
fn one_message_names_every_operator_without_a_cost() {
    let body = Graph::default().nodes("inner = Relu quantised");
    let nodes =
        "r = Relu x; a = NonZero r; b = NonZero a; g = com.microsoft.Gelu b; quantised = QuantizeLinear g; y = Loop";
    let folder = Graph::of("n 8").nodes(nodes).with_graph("body", body).saved();
    let flags = "--free Loop --free NonZero --free QuantizeLinear --free com.microsoft.Gelu";
    folder
        .run("model m.onnx")
        .refused(1, &["NonZero: 2 nodes, first 'a'", "Loop: 1 node", "float export", "unoptimised", "--stop-at r"]);
    assert_eq!(folder.record("model m.onnx --stop-at r")["detail"]["operations"][0]["nodes"], json!(["r"]));
    folder.run(&format!("model m.onnx {flags}")).refused(2, &["--shape y=AxB"]);
    assert!(
        note(&folder.record(&format!("model m.onnx {flags} --shape y=8")), "uncosted").contains("NonZero (2 nodes)")
    );
}

#[test]
fn variants_that_are_not_modelled_are_refused() {
    for (sizes, node, words) in [
        ("1 2 8 8", "Resize x _ _ s axes=2,3", "Resize with axes"),
        ("1 2 8 8", "Resize x _ _ s keep_aspect_ratio_policy=not_larger", "keep_aspect_ratio_policy"),
        ("1 2 8 8", "ConvTranspose x w output_shape=9,9", "output_shape"),
        ("1 2 8 8 8 8", "MaxPool x kernel_shape=2,2,2,2", "MaxPool over four or more axes"),
        ("1 2 8 8", "Conv x w fused_activation=1", "Conv with the attribute 'fused_activation'"),
    ] {
        let graph = Graph::of(sizes).integers("s", &[4, 4]).weights("w", &[2, 2, 1, 1]);
        graph.nodes(&format!("y = {node}")).saved().run("model m.onnx").refused(1, &["m.onnx", words]);
    }
    for node in [
        "Conv x w strides=0,1",
        "Conv x w pads=2147483647,0,2147483647,0",
        "Conv x w group=0",
        "MaxPool x kernel_shape=9,9",
        "Slice x s s _ zeros",
        "Unsqueeze x zeros",
        "Transpose x perm=0,0,1,2",
        "Reshape x s",
        "Tile x huge",
        "MatMul x w",
    ] {
        let graph =
            Graph::of("1 2 8 8").integers("s", &[4, 4]).integers("zeros", &[0, 0]).integers("huge", &[1 << 31; 4]);
        let folder = graph.weights("w", &[2, 2, 1, 1]).nodes(&format!("y = {node}")).saved();
        folder.run("model m.onnx").refused(2, &["node 'y'", "[1x2x8x8]"]);
    }
}

#[test]
fn a_shape_that_depends_on_data_is_asked_for() {
    let graph = Graph::default().input("count", DataType::INT64, "").integers("one", &[1]);
    let folder = graph.nodes("r = Range one count one; c = Cast r to=1; y = Relu c").saved();
    folder.run("model m.onnx").refused(2, &["depends on data", "--shape r=AxB"]);
    assert!(folder.record("model m.onnx --shape r=50")["detail"]["operations"].to_string().contains("relu --elems 50"));
}

#[test]
fn training_an_inference_export_is_noted() {
    let one_layer = Graph::of("1 2 8 8").weights("w", &[2, 2, 1, 1]).nodes("y = Conv x w").saved();
    assert!(notes(&one_layer.record("model m.onnx --pass training")).contains(&"inference-export"));
    assert!(!notes(&record(&format!("model {} --pass training", graph("resnet50")))).contains(&"inference-export"));
}

#[test]
fn names_stay_text_in_every_format() {
    let name = "=cmd|<b>&*x*\u{1b}[31m";
    let mut graph = Graph::of("1 8").weights("w", &[8, 8]).nodes("h = MatMul x w; y = MatMul h w");
    graph.0.node.iter_mut().for_each(|node| node.name = Some(name.into()));
    let folder = graph.saved();
    for format in ["table", "markdown", "csv", "json"] {
        let printed = folder
            .run(&format!("model m.onnx --pipeline 2 --explain --plot p.svg --format {format}"))
            .succeeded()
            .stdout;
        assert!(printed.contains("cmd") && !printed.contains('\u{1b}'), "{printed}");
        assert!(format != "markdown" || !printed.contains("<b>&*x*"), "{printed}");
        assert!(!parse_xml(&folder.text("p.svg")).0.contains(&"b".into()));
    }
    assert_eq!(folder.record("model m.onnx")["detail"]["operations"][0]["name"], name);
}

#[test]
fn the_manual_lists_the_tables_operators() {
    const HEADER: &str = "| kind | operators |\n|---|---|\n";
    let page = std::fs::read_to_string(repository("docs/onnx.md")).unwrap();
    let (before, rest) = page.split_once(HEADER).unwrap();
    let after = &rest[rest.find("\n\n").unwrap() + 1..];
    let rows = ipucost::internals::onnx_operators().map(|(kind, names)| format!("| {kind} | {} |\n", names.join(", ")));
    assert_up_to_date("docs/onnx.md", &[before, HEADER, &rows.collect::<String>(), after].concat());
}
