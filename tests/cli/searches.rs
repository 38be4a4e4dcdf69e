//! `--maximize` and `--minimize`.

use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{Folder, faults, note, notes, record, run, seeded};

#[test]
fn a_search_finds_what_brute_force_does() {
    for (request, goal, key, range) in [
        ("histogram --half --elems 4Mi --budget cycles=50k", "minimize", "tiles", "1..1472"),
        ("histogram --half --elems 4096 --budget cycles=30k", "maximize", "bins", "2..300"),
        ("unary exp --half --budget cycles=9000", "maximize", "elems", "1..20000"),
        ("reduce add --half --rows 8 --variant strided --budget cycles=60k", "maximize", "cols", "4..20000:4"),
        ("normal --elems 64 --budget seconds=0.02", "minimize", "clock", "1..20000"),
    ] {
        let swept = run(&format!("{request} --sweep {key}={range} --json")).records();
        let passes =
            |record: &&Json| record["budgets"][0]["passed"] == true && !notes(record).contains(&"does-not-fit");
        let mut passing = swept.iter().filter(passes).map(|record| &record["params"][key]);
        let expected = if goal == "maximize" { passing.next_back() } else { passing.next() }.unwrap();
        let found = record(&format!("{request} --{goal} {key}={}", range.trim_end_matches(":4")));
        assert_eq!(
            found["detail"]["solved"],
            json!({"key": key, "value": expected, "exact": !range.contains("20000")}),
            "{request}"
        );
        assert_eq!(&found["params"][key], expected);
    }
}

#[test]
fn a_search_takes_the_keys_own_range_and_says_when_nothing_passes() {
    let solved = |request: &str| record(request)["detail"]["solved"].clone();
    assert_eq!(
        solved("unary exp --half --budget cycles=9000 --maximize elems")["value"],
        solved("unary exp --half --budget cycles=9000 --maximize elems=1..20k")["value"]
    );
    assert_eq!(
        solved("set-seed --budget cycles=1k --maximize tiles --target mk1"),
        json!({"key": "tiles", "value": 1216, "exact": true})
    );
    run("histogram --elems 4096 --budget cycles=10 --maximize bins=2..9").refused(3, &["no-solution", "bins=2"]);
    run("histogram --budget cycles=10 --maximize bins").refused(2, &["no value is valid", "--elems"]);
    run("histogram --elems 8 --maximize bins").refused(2, &["--budget"]);
    run("dropout --elems 8 --budget cycles=1k --maximize keep-prob").refused(2, &["whole number"]);
}

#[test]
fn a_search_and_the_kernel_are_keys_of_a_request() {
    let line = r#"{"op": "histogram", "elems": 64, "budget": {"cycles": 5000}, "maximize": "bins=2..40", "run": true}"#;
    let answer = Folder::new().feed("batch", line).succeeded().record();
    assert_eq!(json!(answer["output"]["counts"].as_array().unwrap().len()), answer["detail"]["solved"]["value"]);
}

#[test]
fn a_search_keeps_to_the_multiples_that_a_flag_takes() {
    for (request, key, step) in [
        ("binary add --half --broadcast inner --cols 768 --budget cycles=50k --estimate-only", "elems", 768),
        ("sparse-fc --block 96x96 --out-channels 96 --nz-ratio 0.5 --tiles 8 --budget cycles=50k", "in-channels", 96),
    ] {
        let found = record(&format!("{request} --maximize {key}"))["detail"]["solved"]["value"].as_u64().unwrap();
        assert!(found.is_multiple_of(step));
        run(&format!("{request} --{key} {found}")).succeeded();
        run(&format!("{request} --{key} {}", found + step)).exited(3);
    }
}

#[test]
fn a_search_with_no_answer_fails_and_leaves_every_file_as_it_was() {
    let folder = Folder::with("k.npy", "old");
    let request = "normal --maximize elems=1..10 --budget cycles=1";
    for flags in ["--output k.npy", "--output new.npy --plot new.svg", "--print detail.solved"] {
        folder.run(&format!("{request} {flags}")).refused(3, &["no-solution"]);
    }
    assert_eq!((folder.text("k.npy"), folder.files()), ("old".into(), vec!["k.npy".into()]));
}

#[test]
fn a_model_is_searched_only_up_to_its_positions_and_a_rate_is_a_floor() {
    let folder = Folder::with("bert.json", r#"{"model_type": "bert"}"#);
    let found = folder.record("model bert.json --half --budget seconds=20ms --maximize seq=500..520");
    assert_eq!(found["detail"]["solved"]["value"], 512);
    folder.write("roberta.json", r#"{"model_type": "roberta", "max_position_embeddings": 514}"#);
    folder.run("model roberta.json --half --seq 512 --budget seconds=1").succeeded();
    folder.run("model roberta.json --half --seq 513 --budget seconds=1").refused(3, &["seq-too-long"]);
    folder.run("model bert.json --seq 128 --half --budget samples_per_second=100").succeeded();
    folder.run("model bert.json --seq 128 --half --budget samples_per_second=50k").refused(3, &["under 50,000"]);
}

#[test]
fn a_floor_and_the_memory_together_make_a_window() {
    let folder = faults();
    let request = "model bert.json --seq 128 --half --budget samples_per_second=3165";
    let points = folder.run(&format!("{request} --sweep batch=1..260 --json")).records();
    let passing: Vec<&Json> =
        points.iter().filter(|point| point["passed"] == true).map(|point| &point["params"]["batch"]).collect();
    assert!(points[0]["passed"] == false && points[259]["passed"] == false);
    for (goal, batch) in [("maximize", passing[passing.len() - 1]), ("minimize", passing[0])] {
        let solved = &folder.record(&format!("{request} --{goal} batch"))["detail"]["solved"];
        assert_eq!(*solved, json!({"key": "batch", "value": batch, "exact": true}));
    }
}

#[test]
fn the_nearest_miss_can_run_or_else_is_nearest_to_fitting() {
    let folder = faults();
    let nearest = |flags: &str| folder.run(&format!("model bert.json --seq 512 {flags} --json")).exited(3).record();
    assert_eq!(nearest("--budget samples_per_second=1M --maximize batch")["detail"]["fits"], true);
    assert_eq!(nearest("--maximize batch=500..600")["params"]["batch"], 500);
}

#[test]
fn a_long_range_is_followed_past_its_gaps_and_says_that_it_was_not_tried_whole() {
    let found = record("matmul --k 768 --n 3072 --half --budget temp_bytes=200k --maximize m");
    assert_eq!(found["detail"]["solved"], json!({"key": "m", "value": 1960, "exact": false}));
    assert!(note(&found, "inexact-search").contains("larger values may"));
}

#[test]
fn a_search_keeps_to_the_global_batch() {
    for (flags, batch, samples) in
        [("--global-batch 32", 32, 32), ("--global-batch 502 --replicas 2", 1, 502), ("--global-batch 502", 2, 502)]
    {
        let found = faults().record(&format!("model bert.json --seq 128 --half --maximize batch {flags}"));
        assert_eq!([&found["params"]["batch"], &found["cost"]["samples"]], [batch, samples]);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_search_equals_brute_force_with_floors_and_ceilings_mixed(
        flags in prop::sample::select(&["", "--optimizer adam", "--pipeline 2", "--optimizer sgd --pipeline 2"][..]),
        tile_memory in 40..300u64,
        // Each budget is the figure of one of the batches, so that it lies among them.
        budgets in prop::collection::btree_map(
            prop::sample::select(&["samples_per_second", "tokens_per_second", "seconds", "tile_bytes"][..]), 0..40usize, 0..4),
        is_maximizing: bool,
    ) {
        let folder = Folder::with("m.json", r#"{"model_type": "bert", "num_hidden_layers": 2, "hidden_size": 96, "intermediate_size": 200, "vocab_size": 99}"#);
        let request = format!("model m.json --seq 24 --half --tiles 16 --tile-memory {tile_memory}Ki {flags}");
        let all = folder.run(&format!("{request} --sweep batch=1..40 --json")).succeeded().records();
        let figure = |place: usize, metric: &str| all[place]["cost"][metric].as_f64().unwrap();
        let passes = |&place: &usize| {
            let keeps_to = |(metric, &limit): (&&str, &usize)| match metric.ends_with("per_second") {
                true => figure(place, metric) >= figure(limit, metric),
                false => figure(place, metric) <= figure(limit, metric),
            };
            all[place]["detail"]["fits"] == true && budgets.iter().all(keeps_to)
        };
        let mut passing = (0..all.len()).filter(passes).map(|place| place as u64 + 1);
        let (goal, expected) = if is_maximizing { ("maximize", passing.next_back()) } else { ("minimize", passing.next()) };
        let budgets: String = budgets.iter().map(|(metric, &limit)| format!(" --budget {metric}={}", all[limit]["cost"][metric])).collect();
        let found = folder.run(&format!("{request} {budgets} --{goal} batch=1..40 --json")).record();
        prop_assert_eq!(found["detail"]["solved"]["value"].as_u64(), expected);
    }
}
