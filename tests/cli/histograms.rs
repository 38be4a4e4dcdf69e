//! Histograms, of one tensor and of many.

use half::f16;
use serde_json::json;

use crate::support::{Folder, bytes, notes, record, run, safetensors};

#[test]
fn edges_keep_their_whole_digits_and_magnitudes_start_at_zero() {
    run("histogram --half --abs --limits 2^-14,2^14,2^15 --elems 100").shows(&[
        "share 0 2^-14",
        "2^-14 16384",
        "16384 32768",
    ]);
}

#[test]
fn counts_over_several_tiles_may_pass_a_floats_digits() {
    let folder = Folder::with("zeros.bin", vec![0; 2 * 16_777_219]);
    let record = folder.record("histogram --half --input zeros.bin --limits 1 --tiles all");
    assert_eq!((&record["output"]["counts"][0], notes(&record)), (&16_777_219.into(), vec![]));
}

pub fn model_file() -> Folder {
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
