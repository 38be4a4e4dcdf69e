//! `model`, `softmax` and `layer-norm`. Their figures are in the vectors.

use serde_json::{Value as Json, json};

use crate::support::{Folder, config, note, notes, record, run};

#[test]
fn each_rows_request_gives_its_figure_and_the_rows_sum_to_the_total() {
    for (name, flags) in [
        ("bert-base", "--half --seq 64 --batch 2"),
        ("llama-biased", "--seq 16 --clock 1G --tiles 99"),
        ("vit-base", "--half --target mk1"),
        ("gpt-oss-odd", "--seq 24 --head causal-lm"),
        ("t5-odd", "--seq 12 --decoder-seq 5 --half"),
    ] {
        let model = record(&format!("model {} {flags} --pass training --optimizer none --host none", config(name)));
        let rows = model["detail"]["operations"].as_array().unwrap();
        for row in rows {
            let alone = record(&format!("{} --estimate-only", row["request"].as_str().unwrap()));
            assert_eq!(
                alone["detail"].get("repaired_cycles").unwrap_or(&alone["cost"]["cycles"]),
                &row["request_cycles"],
                "{row}"
            );
            assert_eq!(alone["target"], model["target"]);
        }
        assert_eq!(json!(rows.iter().map(|row| row["cycles"].as_u64().unwrap()).sum::<u64>()), model["cost"]["cycles"]);
    }
}

#[test]
fn a_config_of_another_shape_names_the_file_and_the_key() {
    for (text, key) in [
        ("[1]", "JSON object"),
        ("{}", "model_type"),
        (r#"{"model_type": "mamba"}"#, "qwen2"),
        (r#"{"model_type": "mamba"}"#, "ONNX"),
        (r#"{"model_type": "gpt2", "n_layer": 2, "num_hidden_layers": 3}"#, "n_layer"),
        (r#"{"model_type": "gpt2", "n_layer": 5000}"#, "4,096"),
        (r#"{"model_type": "mixtral", "num_experts_per_tok": 9}"#, "num_experts_per_tok"),
        (r#"{"model_type": "bert", "hidden_act": "mish"}"#, "hidden_act"),
        (r#"{"model_type": "bert", "hidden_size": "768"}"#, "hidden_size"),
        (r#"{"model_type": "bert", "num_attention_heads": 7}"#, "num_attention_heads"),
        (r#"{"model_type": "bert", "add_cross_attention": true}"#, "add_cross_attention"),
        (r#"{"model_type": "bert", "position_embedding_type": "relative_key"}"#, "position_embedding_type"),
        (r#"{"model_type": "gpt2", "n_layer": 0}"#, "n_layer"),
        (r#"{"model_type": "vit", "image_size": 8}"#, "image_size"),
        (r#"{"model_type": "mistral", "num_attention_heads": 4}"#, "num_key_value_heads"),
    ] {
        Folder::with("c.json", text).run("model c.json --seq 8").refused(1, &["c.json", key]);
    }
    run(&format!("model {}", config("bert-base"))).refused(2, &["--seq"]);
    run(&format!("model {} --seq 128", config("vit-base"))).refused(2, &["--seq", "197"]);
    run(&format!("model {} --seq 1Mi --batch 1Mi", config("gpt2"))).refused(2, &["the operation"]);
}

#[test]
fn notes_say_what_was_assumed_and_what_would_not_work() {
    let folder = Folder::with("c.json", "\u{feff}{\"model_type\": \"bert\", \"hidden_size\": 768}");
    let model = folder.record("model c.json --seq 600 --tiles 100 --partials half --pass training");
    assert!(note(&model, "modelled").contains("our model"));
    assert!(
        note(&model, "config-defaults").contains("num_hidden_layers")
            && !note(&model, "config-defaults").contains("hidden_size")
    );
    assert!(note(&model, "partials-ignored").contains("qkv, scores"));
    assert!(["does-not-fit", "seq-too-long"].iter().all(|code| notes(&model).contains(code)));
    assert_eq!(model["detail"]["weights_fit"], Json::Bool(false));
    assert_eq!(notes(&record("softmax --rows 4 --cols 64")), ["modelled", "few-rows"]);
    assert!(notes(&record("layer-norm --rows 1 --cols 1M")).contains(&"does-not-fit"));
}

#[test]
fn the_table_has_rows_then_kinds_then_totals_and_the_plot_has_the_shares() {
    let folder = Folder::new();
    let request = format!("model {} --seq 128 --batch 16 --half --target c600 --plot shares.svg", config("bert-base"));
    folder.run(&request).shows(&["Fits", "lookup embedding 3", "By kind", "cycles", "chips 1"]);
    assert!(folder.text("shares.svg").contains("qkv"));
}

#[test]
fn a_key_that_changes_the_architecture_is_refused_with_the_way_on() {
    let plain = Folder::with("c.json", r#"{"model_type": "opt"}"#).record("model c.json --seq 8");
    for (key, value) in [
        ("auto_map", r#"{"AutoModel": "own.Model"}"#),
        ("quantization_config", r#"{"bits": 3}"#),
        ("pruned_heads", r#"{"0": [1]}"#),
        ("num_local_experts", "8"),
        ("layer_types", r#"["linear_attention"]"#),
        ("layer_norm_elementwise_affine", "false"),
    ] {
        let folder = Folder::with("c.json", format!(r#"{{"model_type": "opt", "{key}": {value}}}"#));
        let way_on = format!("--set {key}=null");
        folder.run("model c.json --seq 8").refused(1, &["c.json", &way_on]);
        assert_eq!(folder.record(&format!("model c.json --seq 8 {way_on}"))["cost"], plain["cost"], "{key}");
    }
}

#[test]
fn set_replaces_a_key_and_its_aliases_and_refuses_one_that_is_never_read() {
    let folder = Folder::with("twelve/config.json", r#"{"model_type": "gpt2", "n_layer": 12}"#);
    folder.write("three.json", r#"{"model_type": "gpt2", "n_layer": 3, "activation_function": "relu"}"#);
    let changed = folder.record("model twelve --seq 8 --set num_hidden_layers=3 --set activation_function=relu");
    assert_eq!(changed["cost"], folder.record("model three.json --seq 8")["cost"]);
    folder.run("model twelve --seq 8 --set n_layers=3").refused(2, &["--set", "n_layers", "n_layer"]);
    folder.run("model twelve --seq 8 --set n_layer").refused(2, &["--set", "KEY=VALUE"]);
    Folder::with("empty/x", "").run("model empty --seq 8").refused(1, &["config.json"]);
}

#[test]
fn a_wrapper_says_what_it_leaves_out() {
    let request = format!("model {} --seq 8", config("llava-wrapper"));
    run(&request).shows(&["the text model of llava"]);
    assert!(note(&record(&request), "text-model-only").contains("vision_config"));
}

#[test]
fn only_an_encoder_decoder_takes_a_decoder_seq() {
    run(&format!("model {} --seq 8", config("t5-defaults"))).refused(2, &["--decoder-seq"]);
    run(&format!("model {} --seq 8 --decoder-seq 1", config("t5-defaults"))).refused(2, &["--decoder-seq"]);
    run(&format!("model {} --seq 8 --decoder-seq 8", config("gpt2"))).refused(2, &["--decoder-seq"]);
}
