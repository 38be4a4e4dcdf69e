//! By default `--compare` allows what rounding in the dump's own type can explain, and no more.

use half::{bf16, f16};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, bytes, faults, notes, npy, safetensors, seeded};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Type {
    Float,
    Half,
    Bfloat,
}

impl Type {
    fn round(self, value: f32) -> f32 {
        match self {
            Self::Float => value,
            Self::Half => f16::from_f32(value).into(),
            Self::Bfloat => bf16::from_f32(value).into(),
        }
    }

    fn file(self, shape: &[usize], values: &[f32]) -> Vec<u8> {
        let (name, data) = match self {
            Self::Float => ("F32", bytes(values).to_vec()),
            Self::Half => ("F16", values.iter().flat_map(|&value| f16::from_f32(value).to_le_bytes()).collect()),
            Self::Bfloat => ("BF16", values.iter().flat_map(|&value| bf16::from_f32(value).to_le_bytes()).collect()),
        };
        safetensors(&json!({"t": {"dtype": name, "shape": shape, "data_offsets": [0, data.len()]}}).to_string(), &data)
    }
}

/// Evenly spread from -1 to 1.
fn noise(seed: u64, count: usize) -> impl Iterator<Item = f32> {
    let next =
        |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407));
    std::iter::successors(Some(seed), next)
        .skip(2)
        .take(count)
        .map(|state| (state >> 40) as f32 / (1 << 23) as f32 - 1.0)
}

fn softmax(row: &[f32]) -> Vec<f32> {
    let largest = row.iter().copied().fold(f32::MIN, f32::max);
    let sum: f32 = row.iter().map(|value| (value - largest).exp()).sum();
    row.iter().map(|value| (value - largest).exp() / sum).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    /// The dumps are worked out in floats, one step after another, as a naive program would.
    #[test]
    fn a_right_dump_passes_and_a_damaged_one_fails(
        own in prop::sample::select(&[Type::Float, Type::Half, Type::Bfloat][..]),
        command in prop::sample::select(&["matmul", "softmax", "reduce add --over cols", "nonlinearity gelu-erf"][..]),
        length in prop::sample::select(&[33, 700, 20_000][..]),
        power in -20..20i32,
        seed: u64,
    ) {
        const ROWS: usize = 6;
        const COLS: usize = 40;
        let scale = 2f32.powi(if own == Type::Half { power / 3 } else { power });
        let x: Vec<f32> = noise(seed, ROWS * length).map(|value| own.round(value * scale)).collect();
        let w: Vec<f32> = noise(!seed, length * COLS).map(|value| own.round(value)).collect();
        let rows = x.chunks(length);
        let product = |row: &[f32], col: usize| row.iter().zip(w[col..].iter().step_by(COLS)).map(|(x, w)| x * w).sum::<f32>();
        let right: Vec<f32> = match command {
            "matmul" => rows.flat_map(|row| (0..COLS).map(move |col| product(row, col))).collect(),
            "softmax" => rows.flat_map(softmax).collect(),
            "nonlinearity gelu-erf" => x.iter().map(|x| x * 0.5 * (1.0 + libm::erff(x / 2f32.sqrt()))).collect(),
            _ => rows.map(|row| row.iter().sum()).collect(),
        };
        let row_length = right.len() / ROWS;
        let folder = Folder::with("x.safetensors", own.file(&[ROWS, length], &x));
        folder.write("w.safetensors", own.file(&[length, COLS], &w));
        let second = if command == "matmul" { "--input2 w.safetensors" } else { "" };
        let request = format!("{command} --input x.safetensors {second} --compare y.safetensors --json");
        let compare = |dump: &[f32]| {
            folder.write("y.safetensors", own.file(&[ROWS, row_length], dump));
            folder.run(&request).record()["compare"].clone()
        };
        let verdict = compare(&right);
        prop_assert_eq!(&verdict["passed"], true, "{}", verdict);

        let gain = if own == Type::Float { 1.01 } else { 1.05 };
        let mut wrong_row = right.clone();
        wrong_row[2 * row_length..3 * row_length].fill(-2.0 * right.iter().fold(0f32, |most, value| value.abs().max(most)));
        let is_too_small_to_tell = own == Type::Half && right.iter().all(|value| value.abs() < 1e-5);
        let too_large = (!is_too_small_to_tell).then(|| right.iter().map(|value| value * gain).collect());
        for damaged in too_large.into_iter().chain([wrong_row, vec![0.0; right.len()]]) {
            let verdict = compare(&damaged);
            prop_assert_eq!(&verdict["passed"], false);
            for flag in verdict["would_pass_with"].as_array().unwrap() {
                folder.run(&format!("{request} {}", flag.as_str().unwrap())).succeeded();
            }
        }
    }
}

#[test]
fn pytorchs_own_dumps_pass_until_a_flag_asks_for_more() {
    let folder = faults();
    let dumps = "--input use-torch-dumps.npz --tensor x --compare use-torch-dumps.npz --compare-tensor";
    for request in
        [format!("softmax {dumps} softmax"), format!("matmul {dumps} product --input2 use-torch-dumps.npz --tensor2 w")]
    {
        folder.run(&request).succeeded().shows(&["all within the rounding of float (64 steps"]);
        folder.run(&format!("{request} --rtol 0")).refused(3, &["it would pass with --rtol"]);
    }
}

#[test]
fn what_is_exact_stays_exact() {
    let folder = Folder::with("x.npy", npy("<f4", false, "(1, 2)", bytes(&[1f32, 2.0])));
    folder.write("y.npy", npy("<f4", false, "(2,)", bytes(&[1f32, 2f32.next_up()])));
    for command in
        ["transpose", "cast --to float", "unary abs", "dropout --keep-prob 1", "reduce max --variant default"]
    {
        folder.run(&format!("{command} --input x.npy --compare y.npy")).refused(3, &["1 of 2 values differ;"]);
    }
    folder.run("binary multiply --broadcast scalar --input x.npy --compare y.npy").succeeded();
}

#[test]
fn a_sum_that_cancels_is_judged_by_its_terms_and_a_half_may_overflow() {
    let terms: Vec<f32> = noise(1, 5000).chain(noise(1, 5000).map(|term| -term)).collect();
    let folder = Folder::with("x.npy", npy("<f4", false, "(10000,)", bytes(&terms)));
    let naive: f32 = terms.iter().sum();
    assert_ne!(naive, 0.0);
    for (sum, code) in [(naive, 0), (0.1, 3)] {
        folder.write("y.npy", npy("<f4", false, "(1,)", bytes(&[sum])));
        folder.run("reduce add --input x.npy --compare y.npy").exited(code);
    }
    folder.write("x.safetensors", Type::Half.file(&[2], &[300.0, 2.0]));
    for (squares, code) in [([f32::INFINITY, 4.0], 0), ([f32::NEG_INFINITY, 4.0], 3), ([65_504.0, f32::INFINITY], 3)] {
        folder.write("y.safetensors", Type::Half.file(&[2], &squares));
        folder.run("unary square --input x.safetensors --compare y.safetensors").exited(code);
    }
}

#[test]
fn errors_are_counted_in_the_dumps_own_steps() {
    let folder = Folder::with("x.safetensors", Type::Bfloat.file(&[1], &[2.0]));
    folder.write("y.safetensors", Type::Bfloat.file(&[1], &[4.0 + 2.0 / 32.0]));
    assert_eq!(
        folder.record("unary square --input x.safetensors --compare y.safetensors")["compare"]["largest_ulps"],
        2.0
    );
}

#[test]
fn a_tensor_is_never_silently_compared_with_itself() {
    let folder = faults();
    let softmax = "softmax --input report-dumps.npz --tensor x --compare report-dumps.npz";
    folder.run(softmax).refused(2, &["--compare-tensor"]);
    folder.run(&format!("{softmax} --compare-tensor softmax")).succeeded();
    folder.write("x.csv", "x,y\n1,1\n2,4\n");
    folder.run("unary square --input x.csv --column x --compare ./x.csv").refused(2, &["--compare-column"]);
    folder.run("unary square --input x.csv --column x --compare x.csv --compare-column y").succeeded();
    let itself = folder.record("unary abs --input x.csv --column x --compare x.csv --compare-column x");
    assert!(notes(&itself).contains(&"compared-with-input"));
}

#[test]
fn another_shape_fails_with_both_shapes() {
    let request =
        "softmax --input report-dumps.npz --tensor x --compare report-wrong-shape.npy --print compare.differing";
    faults().run(request).refused(3, &["the file is 3 x 2", "the kernel gives 2 x 3"]);
}

#[test]
fn stacks_of_matrices_are_broadcast_as_numpy_does() {
    let folder = Folder::new();
    let write = |name: &str, shape: &[usize]| {
        let values: Vec<f32> = (0..shape.iter().product()).map(|index: usize| (index * index % 11) as f32).collect();
        folder.write(name, Type::Float.file(shape, &values));
        values
    };
    // Each case has the left and the right matrix that each 3 x 4 by 4 x 5 product takes.
    type Case = (&'static [usize], &'static [usize], &'static str, &'static [(usize, usize)]);
    let cases: [Case; 3] = [
        (&[2, 1, 3, 4], &[1, 2, 4, 5], "[2,2,3,5]", &[(0, 0), (0, 1), (1, 0), (1, 1)]),
        (&[3, 4], &[2, 4, 5], "[2,3,5]", &[(0, 0), (0, 1)]),
        (&[2, 3, 4], &[1, 1, 4, 5], "[1,2,3,5]", &[(0, 0), (1, 0)]),
    ];
    let request = "matmul --input a.safetensors --input2 b.safetensors";
    for (left_shape, right_shape, shape, pairs) in cases {
        let left = write("a.safetensors", left_shape);
        let right = write("b.safetensors", right_shape);
        let mut expected = Vec::new();
        for (of_left, of_right) in pairs {
            let term = |cell: usize, step: usize| {
                left[of_left * 12 + cell / 5 * 4 + step] * right[of_right * 20 + step * 5 + cell % 5]
            };
            expected.extend((0..15).map(|cell| (0..4).map(|step| term(cell, step)).sum::<f32>()));
        }
        folder.write("y.bin", bytes(&expected));
        assert_eq!(
            folder.record(&format!("{request} --compare y.bin --rtol 0"))["compare"]["shape"].to_string(),
            shape
        );
    }
    write("a.safetensors", &[2, 3, 3, 4]);
    write("b.safetensors", &[3, 2, 4, 5]);
    folder.run(request).refused(2, &["does not suit"]);
}

#[test]
fn weights_of_a_linear_layer_are_transposed_and_errors_say_so() {
    let folder = Folder::with("x.txt", "1 2\n3 4\n");
    folder.write("w.txt", "1 0\n5 1\n0 2\n");
    folder.write("y.txt", "1 7 4\n3 19 8\n");
    let request = "matmul --input x.txt --input2 w.txt --compare y.txt";
    folder.run(request).refused(2, &["add --transpose2"]);
    folder.run(&format!("{request} --transpose2")).succeeded();
    folder.write("w.txt", "1 0\n5 1\n");
    folder.write("y.txt", "1 7\n3 19\n");
    folder.run(request).refused(3, &["it would pass with --transpose2"]);
    folder.run(&format!("{request} --transpose2")).succeeded();
}

#[test]
fn a_binary_files_last_axis_is_kept() {
    let folder = faults();
    let column = "--input report-dumps.npz --tensor column";
    for command in ["softmax", "layer-norm"] {
        folder.run(&format!("{command} {column}")).refused(2, &["[3, 1]"]);
    }
    assert_eq!(folder.record(&format!("argmax {column}"))["output"]["first"], json!([0, 0, 0]));
}

#[test]
fn a_batch_that_only_estimates_refuses_what_needs_the_kernel() {
    for key in [r#""run": true"#, r#""compare": "y.txt""#, r#""result": "y.npy""#] {
        let line = format!(r#"{{"op": "uniform", "elems": 1, {key}}}"#);
        Folder::with("y.txt", "1")
            .feed("batch --estimate-only --write-results", line)
            .exited(2)
            .shows(&["--estimate-only"]);
    }
}
