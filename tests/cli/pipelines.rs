//! `model` on several chips: its refusals, its advice and its gate. The figures are in the vectors.

use serde_json::{Value as Json, json};

use crate::support::{Folder, config, cost_of_the_run, note, notes, parse_xml, record, run};

const WHOLE_LAYERS: &str = "--weights chip --tensor-parallel 1 --slices 1";

fn model(name: &str, flags: &str) -> String {
    format!("model {} {flags}", config(name))
}

fn sum(parts: &Json, key: &str) -> u64 {
    parts.as_array().unwrap().iter().map(|part| part[key].as_u64().unwrap()).sum()
}

#[test]
fn flags_that_do_not_go_together_are_named() {
    for (name, flags, words) in [
        ("bert-base", "--layers 4,4", ["--layers", "12 layers"]),
        ("bert-base", "--layers 6,6 --pipeline 3", ["--layers", "--pipeline"]),
        ("bert-base", "--accumulate 4 --global-batch 64", ["--micro-batches", "--global-batch"]),
        ("bert-base", "--optimizer adam --pass inference", ["--optimizer", "inference"]),
        ("bert-base", "--recompute true", ["--recompute", "training"]),
        ("bert-base", "--generate 4", ["--generate", "causal"]),
        ("bert-base", "--pod 4 --replicas 2", ["--pod", "--replicas"]),
        ("bert-base", "--pod 4 --pipeline 3", ["--pod", "--pipeline"]),
        ("bert-base", "--pod 4 --global-batch 1", ["--pod", "no candidate"]),
        ("bert-base", "--pipeline 257", ["--pipeline", "256"]),
        ("bert-base", "--global-batch 1G", ["--global-batch", "2^24"]),
        ("gpt2", "--generate 4 --pass training", ["--generate", "training"]),
        ("gpt2", "--generate 4 --head classify", ["--generate", "--head"]),
        ("t5-defaults", "--generate 4 --decoder-seq 4", ["--generate", "--decoder-seq"]),
    ] {
        run(&model(name, &format!("--seq 16 {flags}"))).refused(2, &words);
    }
    run(&model("vit-base", "--head masked-lm")).refused(2, &["--head", "words"]);
}

#[test]
fn the_parts_sum_to_their_totals() {
    for flags in ["--optimizer lamb --pipeline 4 --replicas 2", "--pipeline 2", "--generate 9 --pipeline 2"] {
        let record = record(&model("gpt2", &format!("--seq 64 --half {flags}")));
        assert_eq!(record["cost"]["cycles"], sum(&record["detail"]["steps"], "cycles"));
        assert_eq!(sum(&record["detail"]["pipeline"], "layers"), 12);
        for chip in record["detail"]["pipeline"].as_array().unwrap() {
            let parts = chip["memory"].as_object().unwrap().values().filter_map(Json::as_u64);
            assert_eq!(chip["tile_bytes"], parts.sum::<u64>());
        }
    }
}

#[test]
fn the_flags_offered_for_a_model_that_does_not_fit_make_it_fit() {
    for (name, flags) in [
        ("bert-large", "--seq 128 --batch 8 --half --pass training"),
        ("bert-large", "--seq 384 --optimizer adam"),
        ("mistral-7b", "--seq 64 --half --generate 16"),
    ] {
        let request = model(name, flags);
        let refused = record(&request);
        let (_, advice) = note(&refused, "does-not-fit").split_once("try ").unwrap();
        let advice = advice.split(';').next().unwrap();
        run(&request).shows(&["Does not fit: chip 0", "mostly for", advice]);
        let advised = record(&format!("{request} {advice}"));
        assert_eq!(advised["detail"]["fits"], true, "{advice}");
        assert_eq!(advised["cost"]["chips_used"], refused["cost"]["chips"]);
    }
    let hopeless = record(&model("bert-large", &format!("--seq 512 --batch 512 {WHOLE_LAYERS}")));
    assert_eq!(hopeless["cost"]["chips"], Json::Null);
    assert!(note(&hopeless, "does-not-fit").contains("try --batch"));
    let too_long =
        record(&model("bert-large", &format!("--seq 16384 --set max_position_embeddings=16384 {WHOLE_LAYERS}")));
    assert!(note(&too_long, "does-not-fit").contains("alone"));
}

#[test]
fn the_flags_that_win_a_pod_give_its_figures() {
    let request = model("bert-base", "--seq 128 --half --partials half --pass training");
    let table = run(&format!("{request} --pod 4")).succeeded().stdout;
    let flags = table.lines().map(str::trim).find(|line| line.starts_with("--batch")).unwrap();
    assert_eq!(
        cost_of_the_run(record(&format!("{request} {flags}"))),
        cost_of_the_run(record(&format!("{request} --pod 4")))
    );
    run(&model("mistral-7b", &format!("--seq 64 --pod 2 {WHOLE_LAYERS}"))).exited(3);
}

#[test]
fn budgets_and_searches_respect_memory() {
    run(&model("bert-large", "--seq 128 --pass training --budget seconds=100")).exited(3);
    let request = model("bert-base", "--seq 512 --half");
    let largest = record(&format!("{request} --maximize batch=1..64"))["params"]["batch"].as_u64().unwrap();
    let fits = |batch: u64| record(&format!("{request} --batch {batch}"))["detail"]["fits"].clone();
    assert_eq!([fits(largest), fits(largest + 1)], [json!(true), json!(false)]);
}

#[test]
fn notes_say_what_would_stand_in_the_way() {
    let short = record(&model(
        "bert-base",
        "--seq 64 --half --optimizer adam --pipeline 4 --accumulate 3 --target c600 --state streaming",
    ));
    assert!(note(&short, "few-micro-batches").contains("9 stages"));
    assert!(notes(&short).contains(&"no-streaming-memory"));
    let long = record(&model("gpt2", "--seq 1000 --generate 25 --half"));
    assert!(note(&long, "seq-too-long").contains("1,024"));
    assert!(note(&long, "modelled").contains("25% faster to 37% slower"));
}

#[test]
fn the_table_says_when_halves_would_be_much_faster() {
    run(&model("bert-base", "--seq 128 --batch 2")).shows(&["With --half --partials half it would be"]);
    assert!(!run(&model("bert-base", "--seq 128 --half --partials half")).stdout.contains("times as fast"));
}

#[test]
fn the_plot_stacks_each_chip_against_a_tile() {
    let folder = Folder::new();
    folder.run(&model("bert-base", "--seq 128 --half --optimizer adam --pipeline 4 --plot m.svg")).succeeded();
    let (_, texts) = parse_xml(&folder.text("m.svg"));
    for label in ["chip 0", "chip 3", "weights", "stash", "a tile's memory"] {
        assert!(texts.iter().any(|text| text.contains(label)), "{label} is not in {texts:?}");
    }
}

#[test]
fn a_gate_names_the_kinds_that_grew_and_holds_memory_and_chips() {
    let folder = Folder::with("ipucost.toml", "[[case]]\nname = 'm'\nop = 'model'\nconfig = 'c.json'\nseq = 64\n");
    folder.write("c.json", r#"{"model_type": "bert", "hidden_act": "relu"}"#);
    folder.run("check --save-baseline").succeeded();
    folder.write("c.json", r#"{"model_type": "bert", "hidden_act": "gelu"}"#);
    let report = folder.run("check").exited(3).shows(&["cycles", "% rose", "activation"]).stdout;
    assert!(!report.contains("matmul"), "{report}");
    folder.write("c.json", r#"{"model_type": "bert", "hidden_act": "relu", "num_hidden_layers": 48}"#);
    folder.run("check").exited(3).shows(&["tile_bytes"]).shows(&["chips"]);
}
