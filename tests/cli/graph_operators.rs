//! Frozen weights, modules, metadata and the rarer operators of graphs. The figures are worked out by hand.

use rten_onnx::onnx::{DataType, ModelProto, OperatorSetIdProto, StringStringEntryProto, ValueInfoProto};
use serde_json::{Value as Json, json};

use crate::graph_builder::Graph;
use crate::support::Folder;

const ONE_PASS: &str = "--pass training --optimizer none";

fn record(graph: &Graph, flags: &str) -> Json {
    graph.saved().record(&format!("model m.onnx {flags}"))
}

/// Each row's request without its tiles, type and target, with its count.
fn rows(record: &Json) -> Vec<(String, u64)> {
    let row = |row: &Json| {
        let request = row["request"].as_str().unwrap();
        (
            request.split(" --tiles").next().unwrap().split(" --partials").next().unwrap().to_owned(),
            row["count"].as_u64().unwrap(),
        )
    };
    record["detail"]["operations"].as_array().unwrap().iter().map(row).collect()
}

fn three_layers() -> Graph {
    let mut graph =
        Graph::of("4 8").weights("a.weight", &[8, 16]).weights("b.weight", &[16, 32]).weights("c.weight", &[32, 2]);
    graph = graph.nodes("h = MatMul x a.weight; i = MatMul h b.weight; y = MatMul i c.weight");
    for (node, name) in graph.0.node.iter_mut().zip(["/body/a/MatMul", "/body/b/MatMul", "/head/MatMul"]) {
        node.name = Some(name.into());
    }
    graph
}

fn with_metadata(graph: &Graph, opset: i64, entries: &[(&str, &str)]) -> Folder {
    let entry =
        |&(key, value): &(&str, &str)| StringStringEntryProto { key: Some(key.into()), value: Some(value.into()) };
    let model = ModelProto {
        graph: Some(graph.0.clone()),
        opset_import: vec![OperatorSetIdProto { domain: None, version: Some(opset) }],
        metadata_props: entries.iter().map(entry).collect(),
        ..ModelProto::default()
    };
    Folder::with("m.onnx", model.write_buf().unwrap())
}

#[test]
fn nothing_before_the_first_trained_weight_has_a_gradient() {
    let frozen = record(&three_layers(), &format!("{ONE_PASS} --freeze a.* --freeze b.weight"));
    assert_eq!(frozen["cost"]["flops"], 8 * (8 * 16 + 16 * 32 + 2 * 32 * 2));
    assert_eq!((&frozen["cost"]["parameters"], &frozen["detail"]["trained_parameters"]), (&json!(704), &json!(64)));
    let middle = record(&three_layers(), &format!("{ONE_PASS} --freeze b*"));
    assert_eq!(middle["cost"]["flops"], 8 * (2 * 8 * 16 + 2 * 16 * 32 + 3 * 32 * 2));
    let folder = three_layers().saved();
    let wrong = folder.run("model m.onnx --freeze a.wieght");
    assert!(wrong.code == Some(2) && wrong.stderr.contains("'a.weight'"), "{wrong:?}");
    assert_eq!(folder.run("model m.onnx --pass training --freeze '*'").code, Some(2));
}

#[test]
fn modules_include_their_children() {
    let record = record(&three_layers(), "");
    let modules = record["detail"]["modules"].as_array().unwrap();
    let figures: Vec<Json> =
        modules.iter().map(|module| json!([module["name"], module["parameters"], module["flops"]])).collect();
    assert_eq!(
        figures,
        [
            json!(["/body", 640, 5120]),
            json!(["/body/a", 128, 1024]),
            json!(["/body/b", 512, 4096]),
            json!(["/head", 64, 512])
        ]
    );
    let all_rows: u64 =
        record["detail"]["operations"].as_array().unwrap().iter().map(|row| row["cycles"].as_u64().unwrap()).sum();
    assert_eq!(modules[0]["cycles"].as_u64().unwrap() + modules[3]["cycles"].as_u64().unwrap(), all_rows);
    let shallow = three_layers().saved().run("model m.onnx --depth 1").succeeded().stdout;
    assert!(shallow.contains("/body ") && !shallow.contains("/body/a "), "{shallow}");
}

#[test]
fn metadata_gives_the_pass_the_samples_and_the_parameters() {
    let entries = [
        ("ipucost.pass", "training"),
        ("ipucost.samples", "2"),
        ("ipucost.trained", r#"["c.weight"]"#),
        ("ipucost.frozen", r#"["b.weight"]"#),
    ];
    let folder = with_metadata(&three_layers(), 18, &entries);
    let record = folder.record("model m.onnx");
    assert_eq!((&record["params"]["pass"], &record["params"]["batch"]), (&json!("training"), &json!(2)));
    assert_eq!((&record["cost"]["parameters"], &record["detail"]["trained_parameters"]), (&json!(576), &json!(64)));
    assert!(folder.record("model m.onnx --pass inference")["notes"].to_string().contains("other-pass"));
    assert_eq!(
        with_metadata(&three_layers(), 18, &[("ipucost.trained", "c.weight")]).run("model m.onnx").code,
        Some(1)
    );
    assert!(with_metadata(&three_layers(), 99, &[]).record("model m.onnx")["notes"].to_string().contains("new-opset"));
}

#[test]
fn the_top_50_of_50_257_take_91_steps() {
    let graph = Graph::of("1 50257").integers("k", &[50]).nodes("values places = TopK x k");
    let rows = rows(&record(&graph, ""));
    assert_eq!(rows.iter().map(|(_, count)| count).sum::<u64>(), 91);
    assert_eq!(rows[0], ("compare-swap --values uint --elems 36".into(), 22));
}

#[test]
fn windows_over_three_axes_fold_their_depth() {
    let volume = || Graph::of("2 4 6 8 8");
    let conv = record(&volume().weights("w", &[5, 4, 3, 3, 3]).nodes("y = Conv x w"), "");
    assert_eq!(conv["cost"]["flops"], 2 * 2 * (4 * 6 * 6) * 27 * 4 * 5);
    assert!(rows(&conv)[0].0.starts_with("conv --batch 8 --in-channels 12 --out-channels 5 "));
    let transposed =
        rows(&record(&volume().weights("w", &[4, 5, 2, 2, 2]).nodes("y = ConvTranspose x w strides=2,2,2"), ""));
    assert!(
        transposed[0].0.starts_with("conv --batch 12 --in-channels 4 --out-channels 10 ")
            && transposed[1].0.starts_with("binary add")
    );
    let pools = rows(&record(&volume().nodes("y = MaxPool x kernel_shape=2,2,2 strides=2,2,2"), ""));
    assert!(pools[0].0.starts_with("pool max --batch 12 --channels 4 --size 8x8 --kernel 2x2 "), "{pools:?}");
    assert!(pools[1].0.starts_with("pool max --batch 2 --channels 4 --size 6x16 --kernel 2x1 "), "{pools:?}");
}

#[test]
fn sequences_einsums_recurrent_layers_and_spectrograms_have_their_shapes() {
    let flops = |graph: Graph| record(&graph, "")["cost"]["flops"].clone();
    let split = Graph::of("4 10").integers("parts", &[3, 7]).integers("last", &[-1]).weights("w", &[7, 2]);
    assert_eq!(
        flops(split.nodes("s = SplitToSequence x parts axis=1; p = SequenceAt s last; y = MatMul p w")),
        2 * 4 * 7 * 2
    );
    assert_eq!(
        flops(Graph::of("4 10 3").weights("w", &[4, 2]).nodes("t = Einsum x equation=abc->ba; y = MatMul t w")),
        2 * 10 * 4 * 2
    );
    assert_eq!(
        flops(Graph::of("5 2 3").weights("w", &[1, 4, 3]).weights("r", &[1, 4, 4]).nodes("y = RNN x w r")),
        2 * 10 * 4 * (3 + 4)
    );
    let signal = Graph::of("1 128 1").integers("step", &[8]).weights("window", &[16]);
    assert_eq!(flops(signal.nodes("y = STFT x step window")), 2 * 15 * 16 * 2 * 9);
}

#[test]
fn losses_work_on_the_scores() {
    let scores = || Graph::of("4 8").input("labels", DataType::INT64, "4").weights("w", &[8, 3000]);
    let entropy = rows(&record(&scores().nodes("s = MatMul x w; y = SoftmaxCrossEntropyLoss s labels"), ONE_PASS));
    assert_eq!(entropy[1].0, "softmax --rows 12 --cols 1024");
    assert!(entropy.contains(&("binary add --in-place --elems 12000".into(), 1)));
    let likelihood = rows(&record(&scores().nodes("s = MatMul x w; y = NegativeLogLikelihoodLoss s labels"), ""));
    assert_eq!(likelihood[3].0, "reduce add --whole --rows 3000 --cols 8");
}

#[test]
fn every_row_of_the_rarer_operators_is_a_command_that_repeats_its_figure() {
    let graph = Graph::of("4 64").input("places", DataType::INT64, "4 64").integers("k", &[5]).weights("w", &[64, 64]);
    let graph = graph.nodes("h = MatMul x w; s = Sinh h; m = ScatterElements s places h reduction=max; y i = TopK m k");
    for row in record(&graph, &format!("{ONE_PASS} --half"))["detail"]["operations"].as_array().unwrap() {
        let repeated = Folder::new().record(&format!("{} --estimate-only", row["request"].as_str().unwrap()));
        assert_eq!(repeated["cost"]["cycles"], row["request_cycles"], "{row}");
    }
}

#[test]
fn outputs_and_small_tensors_do_not_block_a_cut() {
    let layers = |graph: &Graph| record(graph, "")["detail"]["layers"][0].as_u64().unwrap();
    let mut graph = Graph::of("4 256").input("time", DataType::FLOAT, "4 4").weights("embed", &[4, 1]);
    for layer in 0..4 {
        graph = graph.weights(&format!("w{layer}"), &[256, 256]);
    }
    graph = graph.nodes("c = MatMul time embed; h0 = Mul x c");
    for layer in 0..4 {
        graph = graph.nodes(&format!("m{layer} = MatMul h{layer} w{layer}; h{} = Mul m{layer} c", layer + 1));
    }
    assert_eq!(layers(&graph), 5);
    graph.0.output.extend((1..4).map(|layer| ValueInfoProto { name: Some(format!("h{layer}")), r#type: None }));
    assert_eq!(layers(&graph), 5);
}

#[test]
fn only_ways_on_that_work_are_offered() {
    let error = |graph: Graph, flags: &str| graph.saved().run(&format!("model m.onnx {flags}")).stderr;
    let reshaped = || {
        Graph::of("4 8")
            .weights("v", &[8, 8])
            .weights("w", &[5, 2])
            .nodes("h = MatMul x v; r = my.Odd h; y = MatMul r w")
    };
    let refusal = error(reshaped(), "");
    assert!(refusal.contains("--stop-at h") && !refusal.contains("--free"), "{refusal}");
    assert!(error(reshaped(), "--free my.Odd").contains("--shape r=AxB"));
    assert!(!error(Graph::of("4 8").nodes("y = MatMulInteger x x"), "").contains("--free"));
    assert!(error(Graph::of("4 8").nodes("y = NonZero x"), "").contains("torch.where"));
    assert!(error(Graph::of("4 8").nodes("a = Relu y; y = Add x a"), "").contains("cycle"));
    let experts = Graph::of("4 1 8").input("choice", DataType::INT64, "4").weights("w", &[16, 8, 8]);
    assert!(error(experts.nodes("m = Gather w choice; y = MatMul x m"), "").contains("config.json"));
}

#[test]
fn freed_quantised_weights_still_take_memory() {
    let graph = Graph::of("1 40000").external("q", DataType::INT8, &[40_000, 40_000], "weights.bin").floats(
        "scale",
        &[],
        &[0.5],
    );
    let record = record(&graph.nodes("w = DequantizeLinear q scale; y = MatMul x w"), "--free DequantizeLinear");
    assert_eq!((&record["detail"]["fits"], &record["cost"]["parameters"]), (&json!(false), &json!(1_600_000_000)));
}
