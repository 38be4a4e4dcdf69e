//! Graphs and configs that were once costed wrongly or refused. Flops and shapes are ONNX Runtime's or PyTorch's, and
//! parameters are Transformers'.

use serde_json::{Value as Json, json};

use crate::support::{Folder, faults};

fn model(arguments: &str) -> Json {
    faults().record(&format!("model {arguments}"))
}

fn count(arguments: &str, metric: &str) -> u64 {
    model(arguments)["cost"][metric].as_u64().unwrap()
}

fn has_note(record: &Json, code: &str) -> bool {
    record["notes"].as_array().unwrap().iter().any(|note| note["code"] == code)
}

fn refusal(folder: &Folder, arguments: &str, code: i32, parts: &[&str]) -> String {
    let ran = folder.run(&format!("model {arguments}"));
    assert_eq!(ran.code, Some(code), "{arguments}: {ran:?}");
    for part in parts {
        assert!(ran.stderr.contains(part), "{arguments}: {part} is not in {}", ran.stderr);
    }
    ran.stderr
}

#[test]
fn integer_weights_folded_constants_and_outputs_take_memory() {
    for (file, parameters) in [
        ("report-int8-weights", 40_000 * 40_001_u64),
        ("spec-cast-int8-weights", 20_000 * 20_000),
        ("stress-dq-emb", 1_000_000 * 4096),
        ("stress-int-mm", 32_768 * 32_768),
        ("report-position-bias", 8 * 32),
        ("report-low-rank", 2 * 40_000 * 8),
        ("stress-resize-out", 0),
    ] {
        let record = model(&format!("{file}.onnx"));
        assert_eq!(record["detail"]["verdict"], "does-not-fit", "{file}");
        assert_eq!(record["cost"]["parameters"], parameters, "{file}");
    }
}

#[test]
fn work_on_trained_weights_is_costed_in_training() {
    // Each product has two gradients as large as itself, but for the one with the model's input.
    let queries = 2 * 64 * 100 * 256 * 2048;
    assert_eq!(count("report-learned-queries.onnx --batch 64 --pass training --optimizer none", "flops"), 6 * queries);
    assert_eq!(
        count("stress-lora.onnx --pass training --optimizer none", "flops"),
        3 * 2 * 4096 * 2048 * 4096 + 2 * 2 * 4096 * 4096
    );
    assert_eq!(
        count("spec-weights-product.onnx --pass training --optimizer none --batch 2", "flops"),
        6 * 64 * 64 * 64 + 8 * 64 * 64
    );
    assert_eq!(count("spec-weights-product.onnx", "flops"), 2 * 64 * 64);
    assert_eq!(
        count("stress-lora.onnx --pass training --optimizer none --freeze A --freeze B", "flops"),
        2 * 2 * 4096 * 4096
    );
}

#[test]
fn a_graph_without_parameters_cannot_be_trained() {
    refusal(&faults(), "stress-no-params.onnx --optimizer adam", 2, &["nothing to train", "export_params"]);
    let record = model("stress-no-params.onnx");
    assert!(has_note(&record, "no-parameters"));
    assert_eq!(record["cost"]["samples"], 64);
}

#[test]
fn convolutions_without_norms_need_to_be_told_whether_those_were_folded() {
    refusal(&faults(), "use-with-biases.onnx --pass training", 2, &["--batch-norm folded", "--batch-norm none"]);
    let folded = model("use-zero-biases.onnx --pass training --batch-norm folded");
    // This is the count of torchvision's ResNet-18.
    assert_eq!(folded["cost"]["parameters"], 11_689_512);
    assert!(folded["detail"]["kinds"]["normalisation"].as_u64() > Some(0));
    let with_biases = model("use-with-biases.onnx --pass training --batch-norm folded");
    assert_eq!(with_biases["cost"], folded["cost"]);
    assert_eq!(model("use-with-biases.onnx --pass training --batch-norm none")["detail"]["kinds"]["normalisation"], 0);
}

#[test]
fn a_matrix_that_products_share_gets_a_note_but_a_tied_table_does_not() {
    assert!(has_note(&model("use-merged-weights.onnx"), "shared-weights"));
    assert!(!has_note(&model("spec-tied.onnx"), "shared-weights"));
}

#[test]
fn zeros_that_a_graph_makes_are_no_parameters() {
    assert_eq!(count("use-gnn-index-add.onnx", "parameters"), 25_864);
    assert_eq!(count("use-gnn-scatter-add.onnx", "parameters"), 25_864);
    assert_eq!(count("spec-zeros-as-parameter.onnx", "parameters"), 0);
    assert_eq!(model("spec-zero-bias.onnx --pass training")["detail"]["kinds"]["bias"], 0);
}

#[test]
fn a_config_pays_for_no_gradient_of_its_pixels() {
    let record = model("vit.json --pass training");
    let names: Vec<&Json> = record["detail"]["operations"].as_array().unwrap().iter().map(|row| &row["name"]).collect();
    assert!(names.contains(&&json!("patches/right-gradient")) && !names.contains(&&json!("patches/left-gradient")));
}

#[test]
fn the_batch_is_the_size_that_is_named_so_or_that_a_recurrent_node_takes() {
    for flags in ["--batch 4 --seq 50", "--dim batch=4 --dim seq=50"] {
        let record = model(&format!("report-sequence-first.onnx {flags}"));
        assert_eq!((&record["cost"]["samples"], &record["detail"]["inputs"]["ids"]), (&json!(4), &json!([50, 4])));
    }
    assert_eq!(count("stress-lstm-fixed.onnx", "samples"), 1);
    assert_eq!(model("spec-lstm-seq-first-fixed.onnx --batch 3")["detail"]["inputs"]["x"], json!([50, 3, 8]));
}

#[test]
fn a_guessed_batch_is_shown_as_one_and_can_be_given() {
    let table = faults().run("model use-sequence-first.onnx").succeeded().stdout.replace('\n', " ");
    assert!(table.contains("src 128x4x256") && table.contains("--samples N"), "{table}");
    let record = model("use-sequence-first.onnx --samples 4 --batch 8");
    assert_eq!((&record["cost"]["samples"], &record["detail"]["inputs"]["src"]), (&json!(8), &json!([128, 8, 256])));
    refusal(&faults(), "report-low-rank.onnx --samples 4", 2, &["--samples", "open"]);
    refusal(&faults(), "bert.json --seq 8 --samples 4", 2, &["--samples"]);
}

#[test]
fn two_names_are_two_sizes() {
    let folder = faults();
    refusal(&folder, "report-edges.onnx --dim nodes=1000", 2, &["--dim edges=N"]);
    refusal(&folder, "stress-two-open.onnx --batch 4", 2, &["--dim n_docs=N"]);
    refusal(&folder, "report-one-name.onnx --batch 8", 2, &["--shape x=8x3xNxN"]);
    assert_eq!(count("report-edges.onnx --dim nodes=1000 --dim edges=7", "flops"), 2 * 7 * 32 * 16);
}

#[test]
fn the_order_of_inputs_and_nodes_does_not_matter() {
    assert_eq!(model("stress-scalar-first.onnx --batch 8")["cost"], model("stress-scalar-last.onnx --batch 8")["cost"]);
    assert_eq!(count("stress-scalar-first.onnx --batch 8", "flops"), 2 * 8 * 1024 * 1024);
    assert_eq!(
        model("stress-order-early.onnx --pipeline 4")["cost"],
        model("stress-order-late.onnx --pipeline 4")["cost"]
    );
    assert_eq!(count("report-unsorted.onnx", "flops"), 32);
}

#[test]
fn a_size_that_is_named_as_a_sum_is_that_sum() {
    assert_eq!(count("report-past.onnx --seq 8 --dim past_sequence_length=24", "flops"), 24_576);
    assert_eq!(
        model("report-past.onnx --seq 1 --dim past_sequence_length=24")["detail"]["inputs"]["attention_mask"],
        json!([1, 25])
    );
}

#[test]
fn products_of_one_tensor_in_several_layers_do_not_block_cuts() {
    let layers = |file: &str| model(&format!("{file}.onnx --pipeline 4"))["detail"]["layers"].clone();
    assert_eq!(layers("stress-cond-shared"), layers("stress-cond-apart"));
    assert_eq!(model("stress-cond-shared.onnx --pipeline 4")["detail"]["fits"], true);
}

#[test]
fn good_files_are_read() {
    for (request, flops) in [
        ("spec-proto3-zero.onnx", 512),
        ("spec-packed.onnx", 8),
        ("spec-gemm-rank3.onnx", 384),
        ("spec-attention-window.onnx", 2048),
        ("spec-attention-qk.onnx", 2048),
        ("spec-range-stash.onnx", 0),
        ("spec-lstm-clip.onnx", 2 * 5 * 16 * (8 + 4)),
        ("spec-layernorm-mean.onnx", 0),
        ("spec-const-eyelike.onnx", 128),
        ("report-old-arange.onnx --seq 8", 4096),
        ("spec-loss.onnx", 512),
        ("report-one-hot.onnx", 2 * 8 * 257 * 16),
        ("report-space-to-depth.onnx", 2 * 16 * 12 * 4),
        ("report-dilated-pool.onnx", 2 * 16 * 16 * 4 * 8),
        ("report-sparse-initializer.onnx", 4096),
        ("spec-output-padding.onnx", 2 * 64 * 9 * 4),
        ("spec-slice-before-start.onnx", 32),
        ("spec-zero-first.onnx", 128),
    ] {
        assert_eq!(count(request, "flops"), flops, "{request}");
    }
    assert!(has_note(&model("report-dilated-pool.onnx"), "approximated"));
    assert_eq!(model("spec-dropout-off.onnx --pass training")["detail"]["kinds"]["dropout"], 0);
}

#[test]
fn an_index_that_is_only_repeated_counts_once() {
    let lookups = |file: &str| model(file)["detail"]["kinds"]["embedding"].clone();
    assert_eq!(lookups("use-gnn-scatter-add.onnx"), lookups("use-gnn-index-add.onnx"));
}

#[test]
fn refusals_name_their_cause() {
    let folder = faults();
    refusal(&folder, "spec-external-shape.onnx", 2, &[".bin", "cannot be read"]);
    assert!(!refusal(&folder, "report-trees.onnx", 1, &["ai.onnx.ml are not modelled"]).contains("unoptimised"));
    refusal(&folder, "report-edges.onnx --shape nothing=1", 2, &["x and senders"]);
    let branches = refusal(&folder, "report-merged.onnx --seq 8", 1, &["--value use_cache_branch=0"]);
    assert!(!branches.contains("--free"));
    for flags in branches.lines().filter(|line| line.starts_with("  --")) {
        model(&format!("report-merged.onnx --seq 8 {flags}"));
    }
}

#[test]
fn a_class_is_costed_as_itself_or_refused() {
    let folder = faults();
    for (request, class) in [
        ("report-decoder-only.json --seq 16 --decoder-seq 0", "BartForCausalLM"),
        ("spec-electra-causal.json --seq 16", "ElectraForCausalLM"),
        ("report-draft.json --seq 16", "LlamaForCausalLMEagle3"),
        (r#"gpt2.json --seq 16 --set 'architectures=["GPT2DoubleHeadsModel"]'"#, "GPT2DoubleHeadsModel"),
    ] {
        refusal(&folder, request, 1, &[class, "--head"]);
        model(&format!("{request} --head none"));
    }
    assert_eq!(
        count(r#"spec-t5-resaved.json --seq 8 --set 'architectures=["T5EncoderModel"]'"#, "parameters"),
        35_332_800
    );
    assert_eq!(count("report-one-label.json --seq 16", "parameters"), 81_024);
    assert_eq!(count("spec-t5-resaved.json --seq 8 --decoder-seq 8", "parameters"), 76_961_152);
}

#[test]
fn qwens_windows_are_where_transformers_puts_them() {
    // Each layer caches keys and values, in floats.
    assert_eq!(count("spec-qwen2-moe-saved.json --seq 16 --generate 4", "cache_bytes"), 2 * 20 * 2 * 4 * 2048);
    assert_eq!(count("spec-qwen3-moe-window.json --seq 16 --generate 4", "cache_bytes"), 2 * 8 * 2 * 4 * 4 * 64);
    let qwen2 = r#"{"model_type": "qwen2", "num_hidden_layers": 3, "use_sliding_window": true, "sliding_window": 8, "max_window_layers": 1}"#;
    let record = Folder::with("c.json", qwen2).record("model c.json --seq 16 --generate 4");
    assert_eq!(record["cost"]["cache_bytes"], (20 + 8 + 8) * 2 * 4 * 4096);
}

#[test]
fn keys_of_a_config_are_not_silently_ignored() {
    let with = |config: &str| Folder::with("c.json", config);
    refusal(
        &with(r#"{"model_type": "bert", "num_layers": 48}"#),
        "c.json --seq 8",
        1,
        &["num_layers", "num_hidden_layers"],
    );
    let typed = with(r#"{"model_type": "bert", "dtype": {"": "bfloat16"}}"#).record("model c.json --seq 8");
    assert_eq!(typed["params"]["type"], "half");
    let gemma = with(r#"{"model_type": "gemma3_text", "use_bidirectional_attention": true}"#);
    refusal(&gemma, "c.json --seq 8 --generate 4", 2, &["causal"]);
}
