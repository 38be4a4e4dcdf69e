//! `total`, `--maximize` and `--minimize`, patterns of tensors, and `loss-scale`.

use half::f16;
use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{Folder, bytes, note, notes, npy, record, run, safetensors, seeded};

/// 48,108 cycles three times, and 176.
const CASES: &str = "[[case]]\nname = 'count'\nop = 'histogram'\nhalf = true\nelems = 4096\nrepeat = 3\n[[case]]\nname = 'seed'\nop = 'set-seed'\n";

fn with_cases(more: &str) -> Folder {
    Folder::with("ipucost.toml", format!("{CASES}{more}"))
}

#[test]
fn a_total_counts_each_case_times_its_repeat() {
    let total = with_cases("").record("total");
    assert_eq!(total["cost"], json!({"cycles": 144_500, "seconds": 144_500.0 / 1.325e9, "flops": 3 * 4096}));
    assert_eq!(
        total["detail"]["rows"][0],
        json!({"name": "count", "op": "histogram", "repeat": 3, "cycles": 144_324, "share": 144_324.0 / 144_500.0})
    );
    let noted = with_cases("[[case]]\nname = 'coin'\nop = 'bernoulli'\nelems = 4096").record("total");
    assert!(note(&noted, "models-differ").contains("coin"));
}

#[test]
fn what_cannot_be_added_is_named() {
    with_cases("target = 'bow'").run("total").refused(2, &["'seed'", "clock"]);
    with_cases("[[case]]\nname = 'gpu'\nop = 'qr-task'\ntask = 'apply1'")
        .run("total")
        .refused(2, &["'gpu'", "no cycles"]);
    with_cases("[[case]]\nname = 'loop'\nop = 'total'").run("total").refused(2, &["'loop'", "cannot be a total"]);
    with_cases("repeat = -1").run("total").refused(2, &["line 7", "repeat"]);
    with_cases("[total]\ncycles = 1").run("check").refused(2, &["only a budget"]);
}

#[test]
fn total_and_check_both_hold_the_sum_and_each_case_to_its_budget() {
    for command in ["total", "check"] {
        with_cases("[total]\nbudget = { cycles = 144_500 }").run(command).succeeded();
        with_cases("[total]\nbudget = { cycles = 144_499 }").run(command).exited(3);
        with_cases("budget = { cycles = 175 }\n[total]\nbudget = { cycles = '1M' }").run(command).exited(3);
    }
    let has_total = |more| with_cases(more).run("check --save-baseline -").succeeded().stdout.contains("144500");
    assert!(has_total("[total]") && !has_total(""));
}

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

fn model_file() -> Folder {
    let header = r#"{"a.weight":{"dtype":"F32","shape":[3],"data_offsets":[0,12]},"b.weight":{"dtype":"F16","shape":[2],"data_offsets":[12,16]},
        "ids":{"dtype":"I32","shape":[1],"data_offsets":[16,20]},"b*":{"dtype":"F16","shape":[1],"data_offsets":[20,22]}}"#;
    let halves = [4.0, 0.0].map(f16::from_f32);
    let data = [bytes(&[1f32, 2.0, -3.0]), bytes(&halves), bytes(&[99]), bytes(&[f16::ONE])].concat();
    Folder::with("m.safetensors", safetensors(header, &data))
}

#[test]
fn a_pattern_counts_its_tensors_together_and_sums_their_calls() {
    let folder = model_file();
    let both = folder.record("histogram --input m.safetensors --tensor '*.weight' --limits 1..4:x2 --whole");
    assert_eq!((&both["output"]["counts"], &both["params"]["type"]), (&json!([2, 1, 1, 1]), &json!("float")));
    let [a, b] = [3, 2].map(|elems| record(&format!("histogram --elems {elems} --bins 4 --whole"))["cost"].clone());
    let sum = |metric: &str| a[metric].as_u64().unwrap() + b[metric].as_u64().unwrap();
    assert_eq!(
        ["cycles", "flops", "tile_bytes"].map(|metric| &both["cost"][metric]),
        [&json!(sum("cycles")), &json!(sum("flops")), &a["tile_bytes"]]
    );
    assert_eq!(both["detail"]["tensors"][1], json!({"name": "b.weight", "elems": 2, "cycles": b["cycles"]}));
    assert_eq!(
        folder.record("histogram --input m.safetensors --tensor '*' --bins 2")["output"],
        json!({"limits": [0.5], "counts": [2, 4], "nan": 0})
    );
    assert_eq!(folder.record("histogram --input m.safetensors --tensor 'b*'")["detail"]["elems"], 1);
    assert_eq!(folder.record("unary abs --input m.safetensors --tensor 'a*'")["output"]["max"], 3.0);
    folder.run("histogram --input m.safetensors --tensor 'id?'").refused(2, &["no floating tensor", "a.weight"]);
    folder.run("dropout --input m.safetensors --tensor '*.weight'").refused(2, &["a.weight", "b.weight"]);
}

#[test]
fn a_loss_scale_keeps_its_headroom_and_costs_a_histogram_of_each_tensor() {
    let folder = model_file();
    // The largest is 4, which overflows at 2^14.
    let power = |flags| {
        folder.record(&format!("loss-scale --input m.safetensors {flags}"))["output"]["recommended_power"].clone()
    };
    assert_eq!(
        ["", "--headroom 0", "--headroom 22", "--tensor a.weight"].map(power),
        [json!(12), json!(13), Json::Null, json!(13)]
    );
    let watching = |elems| {
        record(&format!("histogram --half --abs --bins 2 --tiles all --whole --elems {elems}"))["cost"]["cycles"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        folder.record("loss-scale --input m.safetensors")["cost"]["cycles"],
        [3, 2, 1].map(watching).iter().sum::<u64>()
    );
    folder.run("loss-scale --input m.safetensors --plot scale.svg").shows(&[
        "2^12 = 4096",
        "recommended",
        "The largest values 4 b.weight",
    ]);
    assert!(folder.text("scale.svg").contains("shaded"));
    folder.run("loss-scale --input m.safetensors --tensor ids").refused(2, &["integers"]);
}

/// Values on and beside the thresholds, at every scale.
fn near_thresholds() -> impl Strategy<Value = f64> {
    let near = (
        prop::sample::select(&[1.0, -1.0, 65_520.0 / 32_768.0, 1.37][..]),
        -62..26,
        -1i8..2,
        prop::sample::select(&[1e-15, 1.2e-7][..]),
    );
    let finite =
        near.prop_map(|(fraction, power, side, gap)| fraction * 2f64.powi(power) * (1.0 + f64::from(side) * gap));
    prop_oneof![20 => finite, 1 => prop::sample::select(&[0.0, f64::NAN, f64::INFINITY, 1e300, 1e-300][..])]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_scale_counts_what_a_plain_comparison_does(doubles in prop::collection::vec(near_thresholds(), 1..300), width in 0..3) {
        let floats: Vec<f32> = doubles.iter().map(|&value| value as f32).collect();
        let halves: Vec<f16> = floats.iter().copied().map(f16::from_f32).collect();
        let (descr, data, values): (_, _, Vec<f64>) = match width {
            0 => ("<f8", bytes(&doubles), doubles.clone()),
            1 => ("<f4", bytes(&floats), floats.iter().map(|&value| value.into()).collect()),
            _ => ("<f2", bytes(&halves), halves.iter().map(|&value| value.into()).collect()),
        };
        let found = Folder::with("g.npy", npy(descr, false, &format!("({},)", values.len()), data)).record("loss-scale --input g.npy");
        let sizes = || values.iter().filter(|value| value.is_finite() && **value != 0.0).map(|value| value.abs());
        let scales = (-8..=32).map(|power| {
            let count = |holds: fn(f64) -> bool| sizes().filter(|size| holds(size * 2f64.powi(power))).count();
            let (zero, below_normal) = (count(|size| size <= 2f64.powi(-25)), count(|size| size < 2f64.powi(-14)));
            json!({"power": power, "zero": zero, "subnormal": below_normal - zero, "overflow": count(|size| size >= 65_520.0)})
        });
        let not_finite = values.iter().filter(|value| !value.is_finite()).count();
        prop_assert_eq!(&found["output"]["scales"], &scales.collect::<Json>());
        prop_assert_eq!((&found["output"]["largest"], &found["output"]["not_finite"]), (&json!(sizes().fold(0.0, f64::max)), &json!(not_finite)));
        prop_assert_eq!(notes(&found).contains(&"not-finite"), not_finite > 0);
    }
}
