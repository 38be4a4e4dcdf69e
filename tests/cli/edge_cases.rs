//! Small inputs that other histogram, random and QR libraries have got wrong. The file formats have their own.

use half::f16;
use ipucost::internals::SimdLevel;
use serde_json::{Value as Json, json};

use crate::support::{Folder, bytes, notes, npy, record, run};

/// The record, which must be the same on every SIMD level.
#[track_caller]
fn on_every_level(folder: &Folder, arguments: &str) -> Json {
    let scalar = folder.record(&format!("{arguments} --simd scalar"));
    for level in SimdLevel::available() {
        assert_eq!(folder.record(&format!("{arguments} --simd {}", level.name())), scalar, "{}", level.name());
    }
    scalar
}

/// The values alone, and repeated often enough to reach the vector loops, must give the same shares.
#[track_caller]
fn histogram_of(values: &str, flags: &str) -> Json {
    const REPEATS: u64 = 200;
    let arguments = format!("histogram --input x.txt {flags}");
    let once = on_every_level(&Folder::with("x.txt", values), &arguments);
    let often = on_every_level(&Folder::with("x.txt", format!("{values}\n").repeat(REPEATS as usize)), &arguments);
    let counts = once["output"]["counts"].as_array().unwrap().iter();
    assert_eq!(often["output"]["counts"], counts.map(|count| count.as_u64().unwrap() * REPEATS).collect::<Json>());
    once
}

#[track_caller]
fn output_of<T: bytemuck::Pod>(input: &str, arguments: &str) -> Vec<T> {
    let folder = Folder::with("x.txt", input);
    on_every_level(&folder, &format!("{arguments} --output out.bin"));
    folder.values("out.bin")
}

#[test]
fn half_counts_go_past_2048() {
    assert_eq!(histogram_of(&"1 ".repeat(2051), "--half --limits 0")["output"]["counts"], json!([0, 2051]));
}

#[test]
fn float_counts_go_past_2_to_the_24() {
    let folder = Folder::with("zeros.bin", vec![0; 4 * 16_777_219]);
    for threads in [1, 2, 5] {
        let record = folder.record(&format!("histogram --float --input zeros.bin --limits 1 --threads {threads}"));
        assert_eq!(record["output"]["counts"], json!([16_777_219, 0]));
        assert!(notes(&record).contains(&"count-above-float"));
    }
}

#[test]
fn a_range_may_be_wider_than_a_half() {
    assert_eq!(histogram_of("-40000 8 40000", "--half --bins 2")["output"]["counts"], json!([1, 2]));
}

#[test]
fn a_value_on_a_limit_is_not_put_below_it() {
    let expected: Json = (0..49).map(|bin| u64::from([1, 2, 48].contains(&bin))).collect();
    assert_eq!(histogram_of("1 2 49", "--bins 49 --range 0,49")["output"]["counts"], expected);
}

#[test]
fn equal_values_land_in_the_last_bin() {
    let record = histogram_of("7 7 7", "--bins 4");
    assert_eq!(record["output"]["counts"], json!([0, 0, 0, 3]));
    assert!(notes(&record).contains(&"equal-limits"));
}

#[test]
fn nan_and_infinities_land_in_the_end_bins() {
    let record = histogram_of("nan -inf 0.5 1.5 inf", "--bins 2 --range 0,2");
    assert_eq!(record["output"], json!({"limits": [1.0], "counts": [2, 3], "nan": 1}));
    assert!(notes(&record).contains(&"nan-input"));
    assert_eq!(histogram_of("nan inf", "--bins 2")["output"]["limits"], json!([0.5]));
}

#[test]
fn negative_zero_is_not_below_zero() {
    for element in ["--half", "--float"] {
        assert_eq!(histogram_of("-0.0 0.0", &format!("{element} --limits 0"))["output"]["counts"], json!([0, 2]));
    }
}

#[test]
fn limits_must_be_numbers_in_order() {
    run("histogram --elems 8 --limits 0,nan,10").refused(2, &["--limits"]);
    run("histogram --elems 8 --limits 2,1").refused(2, &["--limits"]);
    run("histogram --elems 8 --bins 1").refused(2, &["--bins"]);
}

#[test]
fn a_double_is_rounded_to_half_once() {
    let folder = Folder::with("x.npy", npy("<f8", false, "(1,)", bytes(&[1.0 + 2f64.powi(-11) + 2f64.powi(-30)])));
    let record = folder.record("dropout --half --keep-prob 1 --input x.npy");
    assert_eq!(record["output"]["first"], json!([1.0009765625]));
    assert!(notes(&record).contains(&"rounded-input"));
}

#[test]
fn bernoulli_is_certain_at_both_ends() {
    assert_eq!(record("bernoulli --elems 500k --tiles all --prob 0")["output"]["max"], 0.0);
    assert_eq!(record("bernoulli --elems 500k --tiles all --prob 1")["output"]["min"], 1.0);
    run("bernoulli --elems 8 --prob nan").refused(2, &["--prob"]);
    run("bernoulli --elems 8 --prob 1.01").refused(2, &["--prob"]);
}

#[test]
fn dropout_keeps_nothing_or_everything() {
    assert_eq!(output_of::<u32>("3 -2 0", "dropout --input x.txt --keep-prob 0"), [0, 0, 0]);
    assert_eq!(output_of::<f32>("3 -2 0", "dropout --input x.txt --keep-prob 1"), [3.0, -2.0, 0.0]);
}

#[test]
fn dropout_makes_zero_of_what_it_drops_and_leaves_the_rest() {
    let mask = output_of::<f32>("", "dropout --elems 64");
    let values = output_of::<f32>(&"inf nan ".repeat(32), "dropout --input x.txt");
    assert!(mask.contains(&0.0) && mask.contains(&2.0));
    for (index, (kept, value)) in mask.into_iter().zip(values).enumerate() {
        let expected = if kept == 0.0 { "0" } else { ["inf", "NaN"][index % 2] };
        assert_eq!(value.to_string(), expected);
    }
}

#[test]
fn a_kept_half_saturates() {
    let values = output_of::<f16>("40000 -40000", "dropout --half --input x.txt --keep-prob 0.999 --scale 2");
    assert_eq!(values, [65504.0, -65504.0].map(f16::from_f32));
}

#[test]
fn integer_ranges_are_exact_beyond_a_floats_digits() {
    let distinct = |range: &str| {
        let values = output_of::<i32>("", &format!("uniform --int --elems 5000 {range}"));
        values.into_iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(distinct("--min 16777217 --max 16777219"), [16_777_217, 16_777_218, 16_777_219]);
    assert_eq!(distinct("--min 5 --max 5"), [5]);
    run("uniform --int --elems 8 --min 6 --max 5").refused(2, &["--min", "--max"]);
}

#[test]
fn a_uniform_width_that_overflows_a_half_is_refused() {
    run("uniform --half --elems 8 --min -40000 --max 40000").refused(2, &["--min", "overflows a half"]);
}

#[test]
fn truncation_ends_however_narrow_or_wide() {
    let narrow = record("truncated-normal --elems 1000 --alpha 0.01");
    assert!(["min", "max"].iter().all(|end| narrow["output"][end].as_f64().unwrap().abs() <= 0.01));
    assert!(notes(&narrow).contains(&"small-alpha"));
    let wide = record("truncated-normal --elems 1000 --alpha 1000");
    assert_eq!(wide["detail"]["iterations"], 0);
    assert_eq!(wide["output"], record("normal --elems 1000")["output"]);
    run("truncated-normal --elems 8 --alpha 0").refused(2, &["--alpha"]);
}

#[track_caller]
fn assert_r_is(rows: &str, expected: &[f64]) {
    let (folder, largest) = (Folder::with("a.txt", rows), expected.iter().copied().fold(0.0, f64::max));
    for level in SimdLevel::available() {
        folder.record(&format!("qr --input a.txt --output r.bin --simd {}", level.name()));
        let r: Vec<f64> = folder.values("r.bin");
        assert_eq!(r.len(), expected.len());
        assert!(r.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= 1e-15 * largest), "{r:?}");
    }
}

#[test]
fn qr_takes_zero_pivots_and_dependent_columns() {
    assert_r_is("0 2\n5 0", &[5.0, 0.0, 0.0, 2.0]);
    assert_r_is("3 6\n4 8", &[5.0, 10.0, 0.0, 0.0]);
}

#[test]
fn qr_takes_a_zero_first_column() {
    let folder = Folder::with("a.txt", "0 1\n0 2\n0 2");
    folder.record("qr --input a.txt --output r.bin");
    let [r00, r01, r10, r11] = folder.values::<f64>("r.bin")[..] else { panic!("R is 2 x 2") };
    assert_eq!([r00, r10], [0.0, 0.0]);
    assert!((r01 * r01 + r11 * r11 - 9.0).abs() < 1e-14);
}

#[test]
fn qr_neither_overflows_nor_underflows() {
    assert_r_is("3e200\n4e200", &[5e200]);
    assert_r_is("3e-200\n4e-200", &[5e-200]);
}

#[test]
fn qr_refuses_what_has_no_finite_r() {
    for rows in ["1 nan\n2 3", "1 inf\n2 3", "1.5e308\n1.5e308"] {
        Folder::with("a.txt", rows).run("qr --input a.txt").refused(2, &["--input"]);
    }
    Folder::with("a.npy", npy("|u1", false, "(1, 1, 2)", &[1, 2])).run("qr --input a.npy").refused(2, &["two axes"]);
}

#[test]
fn a_matrix_that_is_not_full_costs_what_its_staircase_does() {
    let folder = Folder::with("a.txt", "1\n".repeat(32) + "0\n");
    let record = folder.record("qr --input a.txt");
    assert_eq!(record["cost"], folder.record("qr --input a.txt --staircase")["cost"]);
    assert!(notes(&record).is_empty());
}

#[test]
fn nothing_is_a_valid_size() {
    assert_eq!(record("histogram --elems 0 --bins 2")["output"]["counts"], json!([0, 0]));
    assert_eq!(record("normal --elems 0")["output"]["mean"], Json::Null);
    assert_eq!(record("qr --rows 0 --cols 5")["cost"]["launches"], 0);
}

#[test]
fn every_qr_task_runs_to_rounding_on_every_level() {
    let listed = run("list --json").records();
    let tasks: Vec<&str> =
        listed.iter().filter(|entry| entry["op"] == "qr-task").map(|entry| entry["name"].as_str().unwrap()).collect();
    assert_eq!(tasks.len(), 17);
    for (task, level) in tasks.iter().flat_map(|task| SimdLevel::available().map(move |level| (task, level))) {
        let output = &record(&format!("qr-task {task} --simd {}", level.name()))["output"];
        assert!(if task.ends_with("assembly") {
            output.is_null()
        } else {
            output["residual"].as_f64().unwrap() < 1e-15
        });
    }
}
