//! The outputs of reductions, rearrangements and losses, against naive oracles and sums done by hand.

use half::f16;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, bytes, note, notes, npy, record, run, seeded};

/// The generated tensor's value at an index, for a floating type.
fn generated(index: usize, seed: usize) -> f64 {
    (((37 * index + seed) % 101) as f64 - 50.0) / 64.0
}

#[track_caller]
fn floats(folder: &Folder, request: &str) -> Vec<f32> {
    folder.record(&format!("{request} --output out.bin"));
    folder.values("out.bin")
}

fn rounded(values: impl Iterator<Item = f64>) -> Vec<f32> {
    values.map(|value| value as f32).collect()
}

fn naive_reduce(operation: &str, values: impl Iterator<Item = f64>) -> f64 {
    match operation {
        "add" => values.sum(),
        "square-add" => values.map(|value| value * value).sum(),
        "log-add" => values.map(f64::exp).sum::<f64>().ln(),
        "mul" => values.product(),
        "min" => values.fold(f64::INFINITY, f64::min),
        _ => values.fold(f64::NEG_INFINITY, f64::max),
    }
}

#[track_caller]
fn assert_reduces(operation: &str, [batch, rows, cols]: [usize; 3], over_rows: bool, flags: &str) {
    let at = |matrix, row, col| generated((matrix * rows + row) * cols + col, 3);
    let expected = (0..batch).flat_map(|matrix| {
        (0..if over_rows { cols } else { rows }).map(move |output| match over_rows {
            true => naive_reduce(operation, (0..rows).map(|row| at(matrix, row, output))),
            false => naive_reduce(operation, (0..cols).map(|col| at(matrix, output, col))),
        })
    });
    let over = if over_rows { "rows" } else { "cols" };
    let request = format!(
        "reduce {operation} --batch {batch} --rows {rows} --cols {cols} --over {over} --whole --seed 3 {flags}"
    );
    let (found, expected) = (floats(&Folder::new(), &request), rounded(expected));
    // Sums of the generated values are exact in any order; products and logarithms may differ in the last bit.
    let slack = if ["mul", "log-add"].contains(&operation) { f32::EPSILON } else { 0.0 };
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= slack * expected.abs()),
        "{request}"
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_reduction_is_the_naive_one(
        operation in prop::sample::select(&["add", "square-add", "log-add", "mul", "min", "max"][..]),
        batch in 1usize..4, rows in 2usize..300, cols in 2usize..90, over_rows: bool, is_scalar: bool,
    ) {
        assert_reduces(operation, [batch, rows, cols], over_rows, if is_scalar { "--simd scalar" } else { "" });
    }

    #[test]
    fn a_transpose_is_the_naive_one(matrices in 1usize..4, rows in 1usize..70, cols in 1usize..70, is_half: bool) {
        let (folder, element) = (Folder::new(), if is_half { "half" } else { "float" });
        folder.record(&format!("transpose --{element} --matrices {matrices} --rows {rows} --cols {cols} --output out.bin"));
        let found = if is_half { folder.values::<f16>("out.bin").into_iter().map(f32::from).collect() } else { folder.values("out.bin") };
        let from = |index: usize| index / (rows * cols) * rows * cols + index % rows * cols + index / rows % cols;
        prop_assert_eq!(found, rounded((0..matrices * rows * cols).map(|index| generated(from(index), 0))));
    }

    #[test]
    fn lookups_are_the_naive_ones(
        operation in prop::sample::select(&["set", "add", "max", "mul"][..]), rows in 1usize..80, cols in 1usize..5, lookups in 1usize..200, seed in 0usize..500,
    ) {
        let (folder, sizes) = (Folder::new(), format!("--rows {rows} --cols {cols} --lookups {lookups} --seed {seed}"));
        let mut table: Vec<f64> = (0..rows * cols).map(|index| generated(index, seed)).collect();
        let places = || (0..lookups * cols).map(|index| (index, (37 * (index / cols) + seed) % rows * cols + index % cols));
        prop_assert_eq!(floats(&folder, &format!("gather {sizes}")), rounded(places().map(|(_, place)| table[place])));
        for (index, place) in places() {
            let (old, update) = (table[place], generated(index, seed));
            table[place] = match operation { "set" => update, "add" => old + 0.5 * update, "max" => old.max(update), _ => old * update };
        }
        let scale = if operation == "add" { "--scale 0.5" } else { "" };
        prop_assert_eq!(floats(&folder, &format!("scatter {operation} {sizes} {scale}")), rounded(table.into_iter()));
    }
}

#[test]
fn large_reductions_are_right_in_segments_strips_and_streams() {
    for (shape, over_rows) in [
        ([1, 800_001, 3], true),
        ([2, 520, 4099], true),
        ([1, 2, 2_200_003], false),
        ([1, 600_001, 3], false),
        ([1, 2, 600_001], true),
    ] {
        assert_reduces("square-add", shape, over_rows, "--half --to float");
    }
}

#[test]
fn large_transposes_and_sums_have_the_same_bits_on_every_path() {
    let folder = Folder::new();
    folder.record("normal --elems 1100x2003 --output x.npy");
    for request in
        ["reduce add --input x.npy", "reduce square-add --over cols --input x.npy", "transpose --input x.npy"]
    {
        assert!(
            floats(&folder, request) == floats(&folder, &format!("{request} --simd scalar --threads 1")),
            "{request}"
        );
    }
    let (matrix, transposed) = (folder.floats_of("x.npy"), folder.values::<f32>("out.bin"));
    assert!(transposed.iter().enumerate().all(|(index, &value)| value == matrix[index % 1100 * 2003 + index / 1100]));
}

#[test]
fn outputs_are_those_worked_by_hand() {
    let folder = Folder::with("m.csv", "1, 5\n4, 2\n3, 6\n");
    folder.write("v.csv", "2\n0\n2\n1\n");
    folder.write("big.csv", "2147483647\n2\n");
    let cases = [
        ("reduce add --input m.csv --scale 2", json!([16.0, 26.0])),
        (
            "reduce add --input m.csv --over cols --update",
            json!([6.0 - 50.0 / 64.0, 6.0 - 13.0 / 64.0, 9.0 + 24.0 / 64.0]),
        ),
        ("reduce add --int --input big.csv", json!([-2_147_483_647])),
        ("reduce max --type uint --input v.csv --cols 2", json!([2, 1])),
        ("reduce and --type bool --input v.csv --cols 2", json!([1, 0])),
        ("reduce or --type bool --input v.csv", json!([1])),
        ("conv-reduce --input m.csv", json!([8.0, 13.0])),
        ("slice --int --input m.csv --count 2 --offset 2", json!([3, 6, 1, 5])),
        ("update-slice --int --input m.csv --count 2 --offset 2", json!([74, 10, 4, 2, 0, 37])),
        ("one-hot --int --rows 2 --cols 3 --on 7 --off -1", json!([7, -1, -1, -1, 7, -1])),
        ("one-hot --int --input v.csv --cols 3", json!([0, 0, 1, 1, 0, 0, 0, 0])),
        ("loss squared --elems 2", json!([1369.0 / 8192.0, 1369.0 / 8192.0])),
        ("argmax --input v.csv", json!([0])),
        ("argmin --input v.csv", json!([1])),
        ("inv-std-dev --elems 1 --eps 3", json!([0.5])),
        ("inv-std-dev --input v.csv --stable --eps -1", json!([0.5, "inf", 0.5, 1.0])),
        ("compare-swap --int --input v.csv", json!([0, 2, 2, 1])),
        (
            "compare-swap --int --input v.csv --distance 2 --values int --secondary --reverse --output-values",
            json!([74, 37, 0, 10]),
        ),
    ];
    for (request, expected) in cases {
        assert_eq!(folder.record(request)["output"]["first"], expected, "{request}");
    }
    let entropy = floats(&folder, "loss cross-entropy --elems 2")[0];
    assert!((f64::from(entropy) + 13.0 / 64.0 * (50.0f64 / 64.0).ln()).abs() < 1e-7);
}

#[test]
fn a_file_gives_the_sizes_and_flags_may_not_contradict_it() {
    let folder = Folder::with("x.npy", npy("<f4", false, "(2, 3, 4)", bytes(&[1f32; 24])));
    let sizes = |request: &str, keys: [&str; 2]| keys.map(|key| folder.record(request)["params"][key].clone());
    assert_eq!(sizes("transpose --input x.npy", ["matrices", "rows"]), [json!(2), json!(3)]);
    assert_eq!(sizes("reduce add --input x.npy", ["rows", "cols"]), [json!(6), json!(4)]);
    folder.run("reduce add --input x.npy --cols 6").refused(2, &["--cols", "x.npy"]);
    folder.run("one-hot --input x.npy --cols 1").refused(2, &["--input", "index 1"]);
}

#[test]
fn defects_are_noted_where_they_touch_the_cycles() {
    for (request, by_poplibs, by_default) in [
        ("reduce add --rows 1000 --cols 1", "estimator-defect", "corrected"),
        ("gather --rows 9 --cols 4 --lookups 20", "estimator-defect", "corrected"),
        ("scatter set --rows 9 --cols 4 --lookups 1", "estimator-defect", "corrected"),
        ("scatter add --half --rows 9 --cols 3 --lookups 2", "rough-estimate", "rough-estimate"),
        ("one-hot --rows 4 --cols 4", "rough-estimate", "rough-estimate"),
        ("loss squared --elems 1000", "kernel-defect", "kernel-defect"),
    ] {
        assert_eq!(notes(&record(&format!("{request} --model poplibs"))), [by_poplibs], "{request}");
        assert_eq!(notes(&record(request)), [by_default], "{request}");
    }
    for request in
        ["reduce add --half --rows 64 --cols 64", "scatter set --rows 9 --cols 4 --lookups 2", "loss squared --elems 2"]
    {
        assert!(notes(&record(request)).is_empty(), "{request}");
    }
    assert!(notes(&record("reduce add --rows 70000 --cols 1 --variant continuous")).contains(&"kernel-limit"));
    run("reduce max --rows 84 --cols 1").shows(&["cycles 426", "as corrected", "poplibs_cycles 102"]);
}

#[test]
fn impossible_requests_name_the_flag() {
    for (request, flag) in [
        ("reduce add --rows 1 --cols 4", "--rows"),
        ("reduce add --rows 4 --cols 4 --tiles 2", "--whole"),
        ("reduce add --rows 4 --cols 4 --batch 2", "--whole"),
        ("reduce max --rows 4 --cols 4 --scale 2", "--scale"),
        ("reduce max --half --to float --rows 4 --cols 4", "--to"),
        ("reduce add --rows 4 --cols 3 --variant strided", "--cols"),
        ("reduce add --rows 4 --cols 4 --data-path-width 96", "--data-path-width"),
        ("reduce add --rows 1T --cols 1T --whole", "--rows"),
        ("transpose --half --rows 6 --cols 4 --variant 1d", "--rows"),
        ("slice --rows 2 --cols 2 --count 3", "--count"),
        ("compare-swap --elems 6 --distance 2", "--elems"),
        ("argmax --elems 1M", "--elems"),
    ] {
        run(request).refused(2, &[flag]);
    }
}

#[test]
fn a_whole_call_is_marked_as_a_model_and_drawn_by_kind() {
    let request = "histogram --half --elems 1Mi --tiles all --whole --estimate-only";
    assert!(note(&record(request), "modelled").contains("13% to 35%"));
    run(request).shows(&["limits sync 90", "limits exchange 108", "histogram compute"]);
    run("histogram --elems 64").shows(&["--whole"]);
    let folder = Folder::new();
    folder.run(&format!("{request} --plot steps.svg")).succeeded();
    assert!(folder.text("steps.svg").contains("final: exchange"));
    assert!(notes(&record("reduce add --rows 64 --cols 63 --tiles all --whole")).contains(&"ragged"));
    assert!(!notes(&record("reduce add --rows 63 --cols 64 --tiles all --whole")).contains(&"ragged"));
    let header = run(&format!("{request} --format csv")).stdout;
    assert!(
        header
            .lines()
            .next()
            .unwrap()
            .ends_with("tiles_used,whole,sync_cycles,exchange_cycles,compute_cycles,passed,notes")
    );
}

/// PopLibs' reduce benchmarks of March 2021, on IPUModel for a Mk2 or a Mk1. `docs/accuracy.md` quotes the result.
#[test]
fn the_whole_model_is_13_to_35_percent_below_ipumodel() {
    let benchmarks = [
        ("max", 256, 128, 8, "1024", 1466, None),
        ("add", 256, 128, 8, "1024", 1882, None),
        ("add", 16, 1024, 8, "1024", 2758, None),
        ("square-add", 16, 1024, 8, "1024", 2758, None),
        ("add", 16, 1024, 16, "all", 2587, None),
        ("square-add", 4, 25_088, 8, "all", 3040, Some(3232)),
        ("add", 4, 12_544, 8, "all", 3357, Some(3125)),
        ("add", 4, 6272, 8, "1200", 2811, Some(2811)),
        ("add", 4, 3136, 8, "all", 2536, Some(2611)),
    ];
    let mut shortfalls = Vec::new();
    for (operation, batch, rows, cols, tiles, on_mk2, on_mk1) in benchmarks {
        for (target, cycles) in [("mk2", on_mk2)].into_iter().chain(on_mk1.map(|cycles| ("mk1", cycles))) {
            let sizes = format!("--batch {batch} --rows {rows} --cols {cols} --tiles {tiles} --target {target}");
            let ours = record(&format!("reduce {operation} --half {sizes} --whole --estimate-only"))["cost"]["cycles"]
                .as_f64()
                .unwrap();
            shortfalls.push(100.0 * (1.0 - ours / f64::from(cycles)));
        }
    }
    shortfalls.sort_by(f64::total_cmp);
    let mean = shortfalls.iter().sum::<f64>() / shortfalls.len() as f64;
    assert_eq!([shortfalls[0], mean, shortfalls[12]].map(f64::round), [13.0, 21.0, 35.0]);
}

#[test]
fn an_index_is_never_rounded_or_clamped() {
    for label in ["-100", "nan", "1.5"] {
        Folder::with("x.txt", format!("1\n{label}")).run("one-hot --cols 3 --input x.txt").refused(2, &[label]);
    }
}

#[test]
fn argmax_takes_each_row_by_itself() {
    let record = Folder::with("x.txt", "1 9 2\n7 3 99").record("argmax --input x.txt");
    assert_eq!(record["output"]["first"], json!([1, 2]));
    assert_eq!(
        record["cost"]["cycles"],
        2 * crate::support::record("argmax --elems 3")["cost"]["cycles"].as_u64().unwrap()
    );
}

#[test]
fn cross_entropy_takes_a_files_values_as_they_are() {
    let first =
        Folder::with("x.txt", "0 1e-10 -0.5").record("loss cross-entropy --input x.txt")["output"]["first"].clone();
    let is_near = |place: usize, expected: f64| (first[place].as_f64().unwrap() / expected - 1.0).abs() < 1e-3;
    assert!(is_near(0, 32.75) && is_near(1, 4.677) && first[2] == "nan", "{first}");
}
