//! Checking a dump of a layer: kernels whose every operand comes from a file. Expected values are worked by hand.

use serde_json::{Value as Json, json};

use crate::support::{Folder, bytes, note, notes, npy, record, run};

fn floats(shape: &str, values: &[f32]) -> Vec<u8> {
    npy("<f4", false, shape, bytes(values))
}

fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    files.iter().for_each(|(name, text)| folder.write(name, text));
    folder
}

#[track_caller]
fn result(folder: &Folder, request: &str) -> Vec<f32> {
    folder.record(&format!("{request} --output y.bin"));
    folder.values("y.bin")
}

#[test]
fn a_matmul_takes_its_sizes_from_its_files() {
    let folder = folder(&[("a.csv", "1,2,3\n4,5,6\n"), ("b.tsv", "1\t0\n0\t1\n2\t-1\n"), ("v.txt", "1\n1\n1\n")]);
    folder.write("a.bin", bytes(&[1f32, 2.0, 3.0, 4.0, 5.0, 6.0]));
    folder.write("b.npy", npy("<f4", true, "(3, 2)", bytes(&[1f32, 0.0, 2.0, 0.0, 1.0, -1.0])));
    folder.write("rows.npy", floats("(2, 1, 3)", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]));
    folder.write("cols.npy", floats("(2, 3, 1)", &[1.0, 0.0, 2.0, 0.0, 1.0, -1.0]));
    for (files, sizes, expected) in [
        ("--input a.csv --input2 b.tsv", [1, 2, 3, 2], &[7.0, -1.0, 16.0, -1.0][..]),
        ("--float --input a.bin --input2 b.npy", [1, 2, 3, 2], &[7.0, -1.0, 16.0, -1.0]),
        ("--input rows.npy --input2 b.npy", [1, 2, 3, 2], &[7.0, -1.0, 16.0, -1.0]),
        ("--input rows.npy --input2 cols.npy", [2, 1, 3, 1], &[7.0, -1.0]),
        ("--input a.csv --input2 v.txt", [1, 2, 3, 1], &[6.0, 15.0]),
        (
            "--float --input a.bin --input2 a.bin --k 2",
            [1, 3, 2, 3],
            &[9.0, 12.0, 15.0, 19.0, 26.0, 33.0, 29.0, 40.0, 51.0],
        ),
    ] {
        let found = folder.record(&format!("matmul {files}"));
        assert_eq!(["groups", "m", "k", "n"].map(|side| found["params"][side].as_u64().unwrap()), sizes, "{files}");
        let [groups, rows, inner, cols] = sizes;
        assert_eq!(
            found["cost"],
            record(&format!("matmul --groups {groups} --m {rows} --k {inner} --n {cols}"))["cost"]
        );
        assert_eq!(result(&folder, &format!("matmul {files}")), expected, "{files}");
    }
    folder.run("matmul --input a.csv --input2 a.csv").refused(2, &["--input2", "[2, 3]"]);
    folder.run("matmul --input a.csv --input2 cols.npy --groups 1").refused(2, &["cols.npy"]);
    folder.run("matmul --input a.csv --input2 b.npy --m 3").refused(2, &["--m", "a.csv"]);
    folder.run("matmul --input a.csv").refused(2, &["--n"]);
    assert_eq!(notes(&folder.record("matmul --input a.csv --n 4")), ["generated-operand"]);
}

#[test]
fn a_sum_is_rounded_once_and_a_half_saturates() {
    // In halves 2048 + 1 is 2048. The second sum is just above a tie, which a float would round down to the tie.
    let folder = folder(&[
        ("a.tsv", "2048\t1\t1\t0\n2048\t1\t0\t0.00006103515625\n60000\t60000\t0\t0\n"),
        ("b.txt", "1\n1\n1\n1\n"),
    ]);
    let found = folder.record("matmul --half --input a.tsv --input2 b.txt");
    assert_eq!(found["output"]["first"], json!([2050.0, 2050.0, 65504.0]));
    assert!(notes(&found).contains(&"saturated"));
}

#[test]
fn a_softmax_and_a_norm_are_their_definitions() {
    let folder = folder(&[
        ("x.csv", "1000,1000,-inf,1000,1000\n"),
        ("n.csv", "1,5,1,5\n-3,3,3,-3\n"),
        ("g.txt", "1\n2\n3\n4\n"),
    ]);
    assert_eq!(result(&folder, "softmax --input x.csv"), [0.25, 0.25, 0.0, 0.25, 0.25]);
    let powers = [0.0f32, 1.0, 2.0].map(|power| f64::from(power).exp());
    folder.write("s.npy", floats("(3,)", &[0.0, 1.0, 2.0]));
    assert_eq!(
        result(&folder, "softmax --input s.npy"),
        powers.map(|power| (power / powers.iter().sum::<f64>()) as f32)
    );

    assert_eq!(result(&folder, "layer-norm --input n.csv --epsilon 0"), [-1.0, 1.0, -1.0, 1.0, -1.0, 1.0, 1.0, -1.0]);
    let scaled = result(&folder, "layer-norm --input n.csv --epsilon 0 --input2 g.txt --input3 g.txt");
    assert_eq!(scaled, [0.0, 4.0, 0.0, 8.0, 0.0, 4.0, 6.0, 0.0]);
    assert_eq!(result(&folder, "layer-norm --input n.csv --rms --epsilon 3")[..2], [0.25, 1.25]);
    assert_eq!(result(&folder, "layer-norm --input n.csv")[1], (2.0 / 4.00001f64.sqrt()) as f32);
    folder.run("layer-norm --input n.csv --input2 s.npy").refused(2, &["--input2", "[3]", "[4]"]);
    folder.run("layer-norm --input n.csv --rms --input3 g.txt").refused(2, &["--input3", "--rms"]);
    folder.run("softmax --input n.csv --input2 n.csv").refused(2, &["--input2", "--gradient"]);
}

#[test]
fn these_kernels_run_only_when_asked_and_on_any_path_alike() {
    for request in [
        "matmul --m 250 --k 200 --n 400",
        "softmax --rows 9000 --cols 77",
        "layer-norm --rows 9000 --cols 77",
        "conv --in-channels 30 --out-channels 20 --size 70x70 --kernel 3",
        "pool average --channels 500 --size 60x60 --kernel 3",
    ] {
        assert_eq!(record(request)["output"], Json::Null);
        assert!(record(&format!("{request} --run"))["output"].is_object());
        let folder = Folder::new();
        folder.record(&format!("{request} --half --simd scalar --threads 1 --output y.npy"));
        assert_eq!(folder.record(&format!("{request} --half --compare y.npy"))["compare"]["differing"], 0);
        folder.run(&format!("{request} --half --seed 1 --compare y.npy")).exited(3);
    }
    run("matmul --m 64Ki --k 64Ki --n 2 --run").refused(2, &["2^30"]);
}

#[test]
fn indices_updates_and_targets_come_from_files() {
    let folder = folder(&[
        ("t.tsv", "1\t2\n3\t4\n5\t6\n"),
        ("i.csv", "2,0,2\n"),
        ("u.tsv", "10\t20\n30\t40\n50\t60\n"),
        ("r.tsv", "8\t9\n"),
    ]);
    assert_eq!(result(&folder, "gather --input t.tsv --input2 i.csv"), [5.0, 6.0, 1.0, 2.0, 5.0, 6.0]);
    let scatter =
        |operation| result(&folder, &format!("scatter {operation} --input t.tsv --input2 i.csv --input3 u.tsv"));
    assert_eq!(scatter("set"), [30.0, 40.0, 3.0, 4.0, 50.0, 60.0]);
    assert_eq!(scatter("add --scale 0.5"), [16.0, 22.0, 3.0, 4.0, 35.0, 46.0]);
    assert_eq!(result(&folder, "update-slice --input t.tsv --input2 r.tsv --offset 1"), [1.0, 2.0, 8.0, 9.0, 5.0, 6.0]);
    assert_eq!(result(&folder, "loss squared --input t.tsv --input2 u.tsv")[..2], [40.5, 162.0]);
    let cost = folder.record("gather --input t.tsv --input2 i.csv")["cost"].clone();
    assert_eq!(cost, record("gather --rows 3 --cols 2 --lookups 3")["cost"]);
    assert!(note(&folder.record("scatter add --input t.tsv --input2 i.csv"), "generated-operand").contains("--input3"));

    folder.run("gather --input t.tsv --input2 i.csv --lookups 4").refused(2, &["--lookups", "i.csv"]);
    folder.run("scatter set --input t.tsv --input2 i.csv --input3 r.tsv").refused(2, &["--input3", "1 row"]);
    folder.run("update-slice --input t.tsv --input2 i.csv").refused(2, &["--input2", "rows of 2"]);
    folder.run("loss squared --input t.tsv --input2 r.tsv").refused(2, &["--input2", "shape"]);
    for index in ["3", "-1", "1.5", "4294967296", "nan"] {
        folder.write("bad.txt", format!("0\n{index}\n"));
        for command in ["gather", "scatter add"] {
            let request = format!("{command} --rows 3 --cols 2 --input2 bad.txt --no-header");
            folder.run(&request).refused(2, &["--input2", "value 2", &format!("index {index}"), "0 to 2"]);
        }
    }
}

#[test]
fn least_squares_takes_a_column_for_each_right_hand_side() {
    let folder = folder(&[("a.tsv", "1\t0\n0\t2\n0\t0\n"), ("b.csv", "p,q,r\n1,2,3\n8,10,12\n3,4,0\n")]);
    for layout in ["", "--sparse"] {
        let output = &folder.record(&format!("qr --input a.tsv --rhs b.csv {layout} --solution x.csv"))["output"];
        assert_eq!(folder.text("x.csv"), "1.0,2.0,3.0\n4.0,5.0,6.0\n");
        assert_eq!((&output["residual_norm"], &output["residual_norms"]), (&json!(5.0), &json!([3.0, 4.0, 0.0])));
    }
    folder.record("qr --input a.tsv --rhs b.csv --solution x.mtx");
    assert_eq!(folder.floats_of("x.mtx"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(folder.record("qr --input a.tsv --rhs b.csv --rhs-column q")["output"]["solution"], json!([2.0, 5.0]));
}

#[test]
fn a_request_may_explain_and_compare_but_writes_only_with_leave() {
    let folder = folder(&[("x.txt", "4\n9\n"), ("y.txt", "2\n3.5\n")]);
    let sqrt = r#""op": "unary", "operation": "sqrt", "input": "x.txt""#;
    let compared = |keys: &str| folder.feed("batch", format!(r#"{{{sqrt}, "compare": "y.txt"{keys}}}"#));
    assert_eq!(compared("").exited(3).record()["compare"]["differing"], 1);
    assert!(compared(r#", "atol": 0.5, "explain": true"#).succeeded().record()["detail"]["memory"].is_array());
    let by_name = r#"{"op": "vertex", "vertex": "poprand::Uniform<half>", "elems": 4, "run": true}"#;
    assert_eq!(folder.feed("batch", by_name).record()["output"]["elems"], 4);

    let writing = format!(r#"{{{sqrt}, "result": "r.csv"}}"#);
    folder.feed("batch", &writing).exited(2);
    assert_eq!(folder.files(), ["x.txt", "y.txt"]);
    folder.feed("batch --write-results", &writing).succeeded();
    assert_eq!(folder.text("r.csv"), "2.0\n3.0\n");
}

#[test]
fn gradients_are_those_worked_out_by_hand() {
    let folder = Folder::with("y.csv", "0.5,0.25,0.25\n0,1,0\n");
    folder.write("dy.csv", "1,2,4\n3,5,7\n");
    folder.run("softmax --gradient --input y.csv --input2 dy.csv --output dx.bin").succeeded();
    assert_eq!(folder.values::<f32>("dx.bin"), [-0.5, 0.0, 0.5, 0.0, 0.0, 0.0]);

    // In floats, 1 + 2^-30 is 1, so the first gradient of -2^-30 comes out as 0.
    folder.write("y.csv", format!("1,{0}\n1,{0}\n", 2f64.powi(-30)));
    folder.write("dy.csv", "1,1\n1,1\n");
    folder.write("dx.csv", "0,0\n0,0\n");
    folder.run("softmax --gradient --input y.csv --input2 dy.csv --compare dx.csv --decimal point").succeeded();

    // Both rows have a root mean square of 2, and a mean of 0.
    folder.write("x.csv", "2,-2,2,-2\n2,2,-2,-2\n");
    folder.write("gain.csv", "2\n1\n1\n1\n");
    folder.write("dy.csv", "2,0,0,0\n0,0,0,4\n");
    let norm = "layer-norm --gradient --epsilon 0 --input x.csv --input2 gain.csv --input3 dy.csv --output dx.bin";
    folder.run(norm).succeeded();
    assert_eq!(folder.values::<f32>("dx.bin"), [1.0, 0.0, -1.0, 0.0, 0.0, 0.0, -1.0, 1.0]);
    folder.run(&format!("{norm} --rms")).succeeded();
    assert_eq!(folder.values::<f32>("dx.bin"), [1.5, 0.5, -0.5, 0.5, 0.5, 0.5, -0.5, 1.5]);
    assert!(crate::support::notes(&folder.record("softmax --gradient --input y.csv")).contains(&"generated-operand"));
}

#[test]
fn a_convolution_takes_its_sizes_from_its_files() {
    let folder = Folder::with("x.npy", floats("(1, 2, 3)", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]));
    folder.write("w.npy", floats("(1, 2, 2)", &[1.0, -1.0, 2.0, 0.0]));
    folder.write("each.npy", floats("(2, 1, 2)", &[1.0, -1.0, 2.0, 0.0]));
    folder.write("square.npy", floats("(1, 1, 2, 2)", &[1.0, -1.0, 2.0, 0.0]));
    folder.write("bias.txt", "0.5\n");
    let conv = |flags: &str| result(&folder, &format!("conv --input x.npy {flags}"));
    assert_eq!(conv("--input2 w.npy --input3 bias.txt"), [7.5, 9.5]);
    assert_eq!(conv("--input2 w.npy --dilation 2 --padding 1"), [-2.0, 6.0, 12.0]);
    assert_eq!(conv("--input2 each.npy"), [-1.0, -1.0, 8.0, 10.0]);
    assert_eq!(conv("--input2 each.npy --transposed --stride 2"), [9.0, -1.0, 12.0, -2.0, 15.0, -3.0]);
    // With weights of two axes, the same file is one image of one channel.
    assert_eq!(conv("--input2 square.npy"), [7.0, 9.0]);
    let params = &folder.record("conv --input x.npy --input2 each.npy")["params"];
    assert_eq!([&params["groups"], &params["out_channels"], &params["kernel"]], [&json!(2), &json!(2), &json!([2])]);

    let refused = |flags: &str, words| folder.run(&format!("conv --input x.npy {flags}")).refused(2, words);
    refused("--input2 w.npy --kernel 3", &["--kernel", "w.npy"]);
    refused("--input2 w.npy --transposed", &["leave out --transposed"]);
    refused("--input2 each.npy --input3 bias.txt", &["--input3", "[2]"]);
    refused("--input2 w.npy --pass backward", &["forward pass"]);
    folder.run("conv --input bias.txt --in-channels 2 --size 3 --input2 w.npy").refused(2, &["bias.txt", "[1, 2, 3]"]);
}

#[test]
fn a_pool_has_pytorchs_padding() {
    let folder = Folder::with("x.npy", floats("(1, 2, 3)", &[-1.0, -2.0, -3.0, 4.0, 5.0, 6.0]));
    let pool = |flags: &str| result(&folder, &format!("pool {flags} --input x.npy"));
    assert_eq!(pool("max --kernel 2 --padding 1"), [-1.0, -2.0, 4.0, 6.0]);
    assert_eq!(pool("average --kernel 2 --padding 1"), [-0.5, -2.5, 2.0, 5.5]);
    assert_eq!(pool("average"), [-2.0, 5.0]);
    assert_eq!(pool("max --kernel 2x2 --stride 1"), [5.0, 6.0]);
    folder.run("pool max --input x.npy --gradient").refused(2, &["--gradient", "forward pass"]);
    let cost_alone = "pool max --channels 1 --size 4x4 --gradient --run";
    assert!(crate::support::notes(&folder.record(cost_alone)).contains(&"kernel-skipped"));
    folder.run(&format!("{cost_alone} --compare x.npy")).refused(2, &["forward pass"]);
}

#[test]
fn a_log_add_is_the_same_on_every_path_even_where_it_cancels() {
    let folder = Folder::new();
    let row = |shift: f32| (1..=100).map(move |count| (count as f32 / 5050.0).ln() + shift);
    let values: Vec<f32> = [3.0, 0.0, -2000.0, 2000.0, f32::NEG_INFINITY].into_iter().flat_map(row).collect();
    folder.write("x.npy", floats("(5, 100)", &values));
    for over in ["rows", "cols"] {
        let request = format!("reduce log-add --input x.npy --over {over}");
        assert_eq!(result(&folder, &request), result(&folder, &format!("{request} --simd scalar")));
    }
    assert_eq!(result(&folder, "reduce log-add --input x.npy --over cols")[2..], [-2000.0, 2000.0, f32::NEG_INFINITY]);
}
