//! Split layers, slices, streaming weights, small weights and adapters, and the ways in which a model would fit.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, config, graph, notes, record, run, seeded};

const SMALL_LLAMA: &str = r#"{"model_type": "llama", "hidden_size": 256, "num_hidden_layers": 4,
    "num_attention_heads": 8, "intermediate_size": 512, "vocab_size": 2000}"#;

#[test]
fn flags_that_cannot_go_together_are_named() {
    let folder = Folder::with("m.json", SMALL_LLAMA);
    for (flags, words) in [
        ("--weights streaming --pipeline 2", ["--weights", "--pipeline"]),
        ("--weights streaming --optimizer adam --state chip", ["--weights", "--state chip"]),
        ("--weights streaming --pass training --recompute false", ["--weights", "--recompute false"]),
        ("--weights streaming --generate 4 --micro-batches 2", ["--micro-batches", "--batch"]),
        ("--lora 4 --pass inference", ["--lora", "inference"]),
        ("--lora 4 --generate 4", ["--lora", "--generate"]),
        ("--weight-type int4 --float", ["--weight-type", "--float"]),
        ("--weight-type int8 --pass training", ["--weight-type", "--lora"]),
        ("--tensor-parallel 3", ["--tensor-parallel", "64"]),
        ("--tensor-parallel 8 --pod 4", ["--tensor-parallel", "--pod"]),
    ] {
        folder.run(&format!("model m.json --seq 8 {flags}")).refused(2, &words);
    }
    for flag in ["--lora 4", "--weight-type int8", "--tensor-parallel 2", "--slices 2"] {
        run(&format!("model {} --batch 1 {flag}", graph("resnet50"))).refused(2, &["config.json"]);
    }
    let t5 = format!("model {} --seq 8 --generate 4 --decoder-seq 4", config("t5-defaults"));
    run(&t5).refused(2, &["--decoder-seq", "--generate"]);
}

#[test]
fn a_configs_quantisation_gives_the_weight_type() {
    let group = |bits: u8, kind: &str| json!({"weights": {"num_bits": bits, "type": kind}});
    let compressed = |groups| json!({"quant_method": "compressed-tensors", "config_groups": groups});
    for (quantisation, expected) in [
        (json!({"bits": 4}), Some("int4")),
        (json!({"quant_method": "gptq", "bits": 8}), Some("int8")),
        (json!({"quant_method": "bitsandbytes", "load_in_4bit": false, "load_in_8bit": true}), Some("int8")),
        (json!({"quant_method": "fbgemm_fp8"}), Some("fp8")),
        (json!({"quant_method": "mxfp4"}), Some("int4")),
        (compressed(json!({"a": group(8, "float"), "b": group(8, "float")})), Some("fp8")),
        (compressed(json!({"a": group(8, "int"), "b": group(4, "int")})), None),
        (json!({"quant_method": "gptq", "bits": 3}), None),
    ] {
        let folder =
            Folder::with("m.json", json!({"model_type": "opt", "quantization_config": quantisation}).to_string());
        match expected {
            Some(weight_type) => {
                let quantised = folder.record("model m.json --seq 8");
                assert_eq!(quantised["params"]["weight_type"], weight_type);
                assert!(notes(&quantised).contains(&"quantised"));
                folder.run("model m.json --seq 8 --pass training").refused(2, &["--weight-type same"]);
            }
            None => _ = folder.run("model m.json --seq 8").refused(1, &["--weight-type"]),
        }
        assert_eq!(folder.record("model m.json --seq 8 --weight-type same")["params"]["weight_type"], "same");
    }
}

#[test]
fn adapters_and_small_weights_have_the_sizes_worked_out_by_hand() {
    let folder = Folder::with("m.json", SMALL_LLAMA);
    let matrices = [(256, 3 * 256), (256, 256), (256, 2 * 512), (512, 256)];
    let adapters: u64 = matrices.iter().map(|(inputs, outputs)| 4 * 8 * (inputs + outputs)).sum();
    assert_eq!(folder.record("model m.json --seq 8 --lora 8")["detail"]["trained_parameters"], adapters);

    let elems: u64 = matrices.iter().map(|(inputs, outputs)| 4 * inputs * outputs).sum();
    let bytes =
        |flags| folder.record(&format!("model m.json --seq 8 {flags}"))["cost"]["weight_bytes"].as_u64().unwrap();
    assert_eq!(bytes("--half") - bytes("--weight-type int4"), 2 * elems - 9 * elems / 16);
}

#[test]
fn latent_attention_caches_one_narrow_vector_and_a_delta_layer_only_its_state() {
    let cache = |name, seq: u64| {
        let request = format!("model {} --half --seq {seq} --generate 10", config(name));
        record(&request)["cost"]["cache_bytes"].as_u64().unwrap()
    };
    assert_eq!(cache("deepseek-v3-defaults", 90), 61 * 100 * (512 + 64) * 2);
    // Only one of Qwen 3.5's layers in four has attention.
    let for_each_token = 8 * 2 * 4 * 256 * 2;
    assert_eq!(cache("qwen3-5-text-defaults", 190) - cache("qwen3-5-text-defaults", 90), 100 * for_each_token);
}

#[test]
fn every_newer_type_takes_every_flag_and_keeps_its_parameters() {
    for name in ["smollm3", "olmo3", "ministral3", "mt5", "glm4-moe", "deepseek-v3", "qwen3-5-text", "qwen3-next"] {
        let base = format!("model {} --seq 70", config(&format!("{name}-odd")));
        let decoder = if name == "mt5" { "--decoder-seq 9" } else { "" };
        let plain = record(&format!("{base} {decoder}"))["cost"].take();
        for flags in ["--tensor-parallel 4", "--slices 3", "--weights streaming", "--weight-type int4"] {
            let cost = record(&format!("{base} {decoder} {flags}"))["cost"].take();
            assert_eq!(
                (&cost["parameters"], &cost["flops"]),
                (&plain["parameters"], &plain["flops"]),
                "{name} {flags}"
            );
            assert_eq!(record(&format!("{base} {flags} --generate 5"))["cost"]["parameters"], plain["parameters"]);
        }
        let adapted = record(&format!("{base} {decoder} --lora 2 --pod 4"));
        let frozen = adapted["cost"]["parameters"].as_u64().zip(adapted["detail"]["trained_parameters"].as_u64());
        assert_eq!(frozen.map(|(all, trained)| all - trained), plain["parameters"].as_u64());
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_ways_flags_give_its_chips_verdict_and_speed(
        tile_memory in 40..300u64,
        seq in prop::sample::select(&[16, 256, 1024][..]),
        task in prop::sample::select(&["", "--pass training", "--lora 4", "--generate 8", "--generate 8 --micro-batches 2"][..]),
        choice in prop::sample::select(&[
            "", "--tensor-parallel 2", "--slices 4", "--weights streaming", "--weights chip", "--weight-type int4",
            "--streaming-memory 20Mi", "--replicas 2", "--pipeline 2",
        ][..]),
    ) {
        let folder = Folder::with("m.json", SMALL_LLAMA);
        let request = format!("model m.json --half --seq {seq} --tiles 16 --tile-memory {tile_memory}Ki {task} {choice}");
        let Some(first) = folder.run(&format!("{request} --json")).records().pop() else { return Ok(()) };
        for way in first["detail"]["ways"].as_object().unwrap().values().filter(|way| !way.is_null()) {
            let pasted = folder.record(&format!("{request} {}", way["flags"].as_str().unwrap()));
            prop_assert_eq!(&pasted["detail"]["verdict"], &way["verdict"]);
            prop_assert_eq!(&pasted["cost"]["samples_per_second"], &way["samples_per_second"]);
            let replicas = pasted["params"]["replicas"].as_u64().unwrap();
            prop_assert_eq!(&pasted["cost"]["chips_used"], &json!(way["chips"].as_u64().unwrap() * replicas));
        }
    }

    #[test]
    fn a_pod_keeps_to_a_budget_that_its_quickest_reply_meets(tile_memory in 100..400u64, slack in 1.0..4.0f64) {
        let folder = Folder::with("m.json", SMALL_LLAMA);
        let request = format!("model m.json --half --seq 32 --generate 8 --tiles 16 --tile-memory {tile_memory}Ki --pod 8");
        let quickest = folder.record(&request)["cost"].take();
        let budget = quickest["token_seconds"].as_f64().unwrap() * slack;
        let served = folder.record(&format!("{request} --budget token_seconds={budget}"))["cost"].take();
        prop_assert!(served["token_seconds"].as_f64().unwrap() <= budget);
    }
}
