//! Flags that are advised do what is said of them when they are pasted.

use proptest::prelude::*;
use serde_json::Value as Json;

use crate::support::{Folder, cost_of_the_run, faults, note, notes, record, run, seeded};

/// The flags and their values that follow some words in a message.
fn flags_after(message: &str, words: &str) -> Option<String> {
    let rest = message.split_once(words)?.1;
    let flags = &rest[rest.find("--")?..];
    Some(flags.split([';', '\n']).next()?.into())
}

fn cannot_run(record: &Json) -> bool {
    notes(record).iter().any(|code| ["does-not-fit", "few-micro-batches", "kernel-limit"].contains(code))
}

fn maybe(flags: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop_oneof![Just(""), prop::sample::select(flags)]
}

fn answer(folder: &Folder, request: &str) -> Option<Json> {
    folder.run(&format!("{request} --json")).records().pop()
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_models_advice_works(
        batch in maybe(&["--batch 2", "--batch 12", "--batch 64"]),
        tile_memory in 50..200u64,
        pass in maybe(&["--pass training", "--optimizer adam", "--optimizer lamb --state chip", "--generate 4"]),
        chips in maybe(&["--pod 1", "--pod 2", "--pipeline 2", "--layers 3,1", "--replicas 2"]),
        step in maybe(&["--micro-batches 2", "--global-batch 64", "--global-batch 3"]),
        means in maybe(&["--tensor-parallel 2", "--slices 4", "--weights streaming", "--weights chip", "--lora 4"]),
        precision in maybe(&["--half", "--weight-type int4", "--float", "--half --partials float", "--memory-proportion 0.9"]),
    ) {
        let folder = Folder::with("m.json", r#"{"model_type": "gpt2", "n_layer": 4, "n_embd": 128, "n_head": 2, "vocab_size": 999}"#);
        let base = format!("model m.json --seq 64 --tiles 32 --tile-memory {tile_memory}Ki {batch} {pass} {step} {means} {precision}");
        let request = format!("{base} {chips}");
        let Some(first) = answer(&folder, &request) else { return Ok(()) };
        let message = |code| notes(&first).contains(&code).then(|| note(&first, code));

        if let Some(message) = message("does-not-fit") {
            let pasted = match flags_after(message, "in place of --pod,") {
                Some(flags) => Some(format!("{base} {flags}")),
                None => flags_after(message, "; try").map(|flags| format!("{request} {flags}")),
            };
            prop_assert!(pasted.as_ref().is_none_or(|pasted| !cannot_run(&folder.record(pasted))), "{pasted:?}");
        }
        if let Some(flags) = message("tight").and_then(|message| flags_after(message, "it fits with")) {
            prop_assert_eq!(&folder.record(&format!("{request} {flags}"))["detail"]["verdict"], "fits");
        }
        if let Some(flags) = message("few-micro-batches").and_then(|message| flags_after(message, "try")) {
            let pasted = folder.record(&format!("{request} {flags}"));
            prop_assert!(!notes(&pasted).contains(&"few-micro-batches"));
        }
        if let Some(flags) = flags_after(&folder.run(&request).stdout, "the best that were tried:") {
            prop_assert_eq!(cost_of_the_run(folder.record(&format!("{base} {flags}"))), cost_of_the_run(first));
        }
    }

    #[test]
    fn the_tiles_that_are_advised_hold_the_tensor_and_take_the_cycles_that_are_said(
        command in prop::sample::select(&["dropout --half", "histogram", "unary exp", "binary add --half", "reduce add --whole"][..]),
        elems in 1_000_000..50_000_000u64,
        tiles in maybe(&["--tiles 2"]),
    ) {
        let request = format!("{command} --elems {elems} {tiles} --estimate-only");
        let first = record(&request);
        let message = note(&first, "does-not-fit");
        let fewest = message.split_once("; ").unwrap().1.split_once(" would do").unwrap().0;
        let pasted = record(&format!("{request} {fewest}"));
        prop_assert!(!cannot_run(&pasted));
        let said: String = message.split_once("--tiles all takes").unwrap().1.chars().filter(char::is_ascii_digit).collect();
        prop_assert_eq!(record(&format!("{request} --tiles all"))["cost"]["cycles"].to_string(), said);
    }
}

#[test]
fn a_lower_proportion_or_batch_is_advised_only_where_it_fits() {
    let product = "matmul --m 8Ki --k 8Ki --n 8Ki --half --memory-proportion 0.9";
    let pool = "pool max --batch 4096 --channels 64 --size 112x112 --kernel 2";
    for request in [product, pool] {
        let flags = flags_after(note(&record(request), "does-not-fit"), "it fits with").unwrap();
        assert!(!cannot_run(&record(&format!("{request} {flags}"))));
    }
    assert!(note(&record("matmul --m 16Ki --k 16Ki --n 16Ki"), "does-not-fit").ends_with("split the product"));
}

#[test]
fn the_leanest_proportions_are_tried_and_nothing_more_is_claimed() {
    let folder = faults();
    let vit = folder.record("model vit.json --batch 32 --optimizer adam");
    assert!(vit["cost"]["chips"].as_u64().unwrap() <= 8);
    let flags = flags_after(note(&vit, "does-not-fit"), "; try").unwrap();
    assert!(!cannot_run(&folder.record(&format!("model vit.json --batch 32 --optimizer adam {flags}"))));
    let hopeless = folder.run("model mistral.json --seq 8 --pass training").succeeded().stdout;
    assert!(!hopeless.contains("no number of") && !hopeless.contains("--batch"));
}

#[test]
fn what_people_type_is_taken() {
    let conv = "conv --in-channels 8 --out-channels 8 --size 9x8";
    let outputs = |flags: &str| record(&format!("{conv} {flags}"))["detail"]["output_size"].to_string();
    assert_eq!(outputs("--kernel 4 --dilation 3 --padding same"), "[9,8]");
    assert_eq!(outputs("--kernel 3 --stride 2 --padding SAME"), "[5,4]");
    assert_eq!(outputs("--kernel 3 --stride 2 --padding same --transposed"), "[18,16]");
    assert_eq!(outputs("--kernel 3 --padding valid"), "[7,6]");
    assert_eq!(run(&format!("{conv} --sweep kernel=1..3 --format csv")).column("kernel"), ["1,1", "2,2", "3,3"]);

    let sparse = "sparse-fc --in-channels 64 --out-channels 64 --nz-ratio 0.5 --block";
    for (typed, meant) in [
        ("softmax --elems 16x12x128x128", "softmax --rows 24576 --cols 128"),
        ("layer-norm --elems 768", "layer-norm --rows 1 --cols 768"),
        (&format!("{sparse} 16"), &format!("{sparse} 16x16")),
        ("histogram --elems 99 --range -4..4", "histogram --elems 99 --range -4,4"),
    ] {
        assert_eq!(record(typed), record(meant));
    }
    assert!(!run("histogram --elems 99 --explain").succeeded().stdout.contains("--explain"));
}
