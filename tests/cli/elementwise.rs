//! The element-wise commands' outputs, notes and errors. Their costs are in the vectors.

use serde_json::json;

use crate::support::{Folder, bytes, note, notes, npy, record, run};

/// What a command writes for operands given as text, and its notes.
#[track_caller]
fn output(request: &str, operands: &[&str]) -> (String, Vec<String>) {
    let (folder, mut request) = (Folder::new(), format!("{request} --output out.csv"));
    for (flag, values) in ["input", "input2", "input3"].into_iter().zip(operands) {
        folder.write(&format!("{flag}.txt"), values.replace(' ', "\n"));
        request += &format!(" --{flag} {flag}.txt");
    }
    let record = folder.record(&request);
    let written = folder
        .text("out.csv")
        .split([',', ' ', '\t', '\n'])
        .filter(|cell| !cell.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    (written, notes(&record).into_iter().map(String::from).collect())
}

#[test]
fn results_are_those_worked_by_hand() {
    let cases: [(&str, &[&str], &str); 22] = [
        ("unary round", &["0.5 1.5 -2.5"], "1 2 -3"),
        ("unary nearby-int", &["1.5 2.5 -3.5"], "2 2 -4"),
        ("unary signum", &["-3 nan 2"], "-1 0 1"),
        ("unary sqrt --int", &["15 16 0"], "3 4 0"),
        ("unary count-leading-zeros --int", &["0 1 -1"], "32 31 0"),
        ("binary multiply --half", &["300 3", "300 0.5"], "65504 1.5"),
        ("binary max", &["nan 1", "2 nan"], "2 1"),
        ("binary remainder --int", &["-7 7", "2 -2"], "-1 1"),
        ("binary power --int", &["1 3", "-1 4"], "0 81"),
        ("binary shift-right --int", &["-1", "28"], "15"),
        ("binary add --type longlong", &["9007199254740993", "2"], "9007199254740995"),
        ("binary subtract --broadcast scalar --value 2", &["1 5"], "-1 3"),
        ("binary add --broadcast inner --cols 2", &["1 2 3 4", "10 20"], "11 22 13 24"),
        ("binary add --broadcast outer --cols 2", &["1 2 3 4", "10 20"], "11 12 23 24"),
        ("cast --to char", &["-1.9 300 -300"], "-1 127 -128"),
        ("cast --to quarter", &["1000 17 19"], "240 16 20"),
        ("cast --to quarter --to-fp8-scale 2", &["1000"], "960"),
        ("scaled-add --form ax-minus-by --scale-a 2 --scale-b 3", &["5 1", "1 2"], "7 -4"),
        ("nonlinearity sigmoid --gradient", &["0.5", "8"], "2"),
        ("select", &["1 2", "3 4", "0 1"], "3 2"),
        ("clamp --broadcast bounds --min -1 --max 2", &["-5 1 7"], "-1 1 2"),
        ("iota --elems 3 --value 5", &[], "5 6 7"),
    ];
    let numbers =
        |text: &str| text.split(' ').map(|cell| cell.strip_suffix(".0").unwrap_or(cell).to_owned()).collect::<Vec<_>>();
    for (request, operands, expected) in cases {
        assert_eq!(numbers(&output(request, operands).0), numbers(expected), "{request}");
    }
}

#[test]
fn has_nan_finds_infinity_only_when_asked() {
    let folder = Folder::with("x.txt", "1\ninf\n");
    let found = |flags| folder.record(&format!("has-nan --input x.txt {flags}"))["output"]["found"].clone();
    assert_eq!((found(""), found("--or-inf")), (json!(false), json!(true)));
}

#[test]
fn a_quarter_file_holds_bit_patterns_and_reads_back() {
    let folder = Folder::with("x.txt", "1\n-240\nnan\n");
    folder.record("cast --to quarter --input x.txt --output q.bin");
    assert_eq!(folder.read("q.bin"), [0x40, 0xff, 0x80]);
    folder.record("cast --to quarter --input x.txt --output q.npy");
    for file in ["q.bin", "q.npy"] {
        let back = folder.record(&format!("cast --type quarter --to half --input {file}"));
        assert_eq!(back["output"]["first"], json!([1.0, -240.0, "nan"]));
    }
}

#[test]
fn an_undefined_result_is_noted_only_when_it_happens() {
    assert!(output("binary divide --int", &["7 1", "0 1"]).1.contains(&"undefined-result".into()));
    assert!(!output("binary divide --int", &["7 1", "2 1"]).1.contains(&"undefined-result".into()));
    assert!(output("unary bitwise-not --type longlong", &["1.5"]).1.contains(&"rounded-input".into()));
}

#[test]
fn notes_say_where_the_estimate_is_a_guess_or_wrong() {
    for (request, code) in [
        ("select --in-place --elems 64 --model poplibs", "estimator-defect"),
        ("has-nan --elems 64 --model poplibs", "estimator-defect"),
        ("scaled-add --int --elems 64 --model poplibs", "rough-estimate"),
        ("fill --type quarter --elems 64 --model poplibs", "rough-estimate"),
        ("clamp --elems 64 --model poplibs", "rough-estimate"),
        ("cast --int --to float --elems 64", "rough-estimate"),
        ("cast --to half --variant 1d --elems 100k", "kernel-limit"),
        ("binary add --half --broadcast inner --cols 512 --elems 1024", "few-rows"),
        ("binary remainder --type longlong --elems 8", "kernel-defect"),
    ] {
        assert!(!note(&record(request), code).is_empty());
    }
    assert!(notes(&record("binary add --half --elems 4096")).is_empty());
}

#[test]
fn a_request_for_a_vertex_that_does_not_exist_lists_those_that_do() {
    run("unary exp --int --elems 8").refused(2, &["--type", "half", "float"]);
    run("unary exp --elems 8 --model counted").refused(2, &["--model"]);
    run("unary exp --regions 8,8 --variant 1d").refused(2, &["--regions"]);
    run("binary add --broadcast inner --cols 3 --elems 8").refused(2, &["--cols"]);
    Folder::new()
        .feed("select --input - --input-format csv --input2 -", "1\n")
        .refused(2, &["cannot both read standard input"]);
}

#[test]
fn threads_and_simd_change_no_bit() {
    for request in ["binary divide --half", "nonlinearity gelu", "cast --to quarter --half", "scaled-add --scale-b 0.3"]
    {
        let folder = Folder::new();
        folder.record(&format!("{request} --elems 1100001 --simd scalar --threads 1 --output plain.npy"));
        folder.record(&format!("{request} --elems 1100001 --output fast.npy"));
        assert!(folder.read("plain.npy") == folder.read("fast.npy"), "{request}");
    }
}

#[test]
fn a_files_own_type_is_the_default_wherever_the_request_has_it() {
    let folder = Folder::with("i.npy", npy("<i4", false, "(1,)", bytes(&[16_777_217])));
    folder.write("zero.npy", npy("<i2", false, "(1,)", bytes(&[0i16])));
    folder.write("f.npy", npy("<f4", false, "(1,)", bytes(&[0.5f32])));
    assert_eq!(folder.record("binary add --input i.npy --input2 zero.npy")["output"]["first"][0], 16_777_217);
    for (request, element) in [
        ("binary add", "int"),
        ("reduce max --over cols --variant continuous", "int"),
        ("unary exp", "float"),
        ("binary add --input2 f.npy", "float"),
        ("binary multiply --broadcast scalar --value 0.5", "float"),
        ("histogram", "float"),
    ] {
        assert_eq!(folder.record(&format!("{request} --input i.npy"))["params"]["type"], element, "{request}");
    }
    run("unary exp --elems 8 --type bf16").refused(2, &["an IPU has no bfloat16"]);
}

#[test]
fn a_broadcast_may_not_reshape_a_file() {
    let folder = Folder::with("x.txt", "1 2\n3 4\n5 6");
    folder.run("binary add --broadcast inner --cols 3 --input x.txt").refused(2, &["--cols", "[3, 2]"]);
    assert!(
        note(&folder.record("binary add --broadcast inner --cols 2 --input x.txt"), "generated-operand")
            .contains("--input2")
    );
}

#[test]
fn activations_keep_their_digits_in_the_lower_tail() {
    let folder = Folder::with("x.txt", "-8 -inf");
    for (kind, expected) in [("gelu", -3.108e-21), ("gelu-erf", -4.977e-15), ("swish", -2.683e-3)] {
        let first = folder.record(&format!("nonlinearity {kind} --input x.txt"))["output"]["first"].clone();
        assert!((first[0].as_f64().unwrap() / expected - 1.0).abs() < 1e-3 && first[1] == 0.0, "{kind}: {first}");
    }
}

#[test]
fn what_a_type_cannot_hold_is_noted() {
    let folder = Folder::with("x.txt", "1e5 1");
    folder.write("largest.txt", "65519 inf");
    for level in ["auto", "scalar"] {
        assert!(notes(&folder.record(&format!("cast --to half --input x.txt --simd {level}"))).contains(&"saturated"));
        assert!(
            !notes(&folder.record(&format!("cast --to half --input largest.txt --simd {level}")))
                .contains(&"saturated")
        );
    }
    assert!(!notes(&record("unary exp --half --elems 128Ki --tiles all")).contains(&"saturated"));
    assert!(
        notes(&record("binary multiply --half --elems 8 --broadcast scalar --value 1e-9")).contains(&"rounded-scalar")
    );
    run("cast --elems 8 --to quarter --fp8 152").refused(2, &["--to-fp8", "--to-fp8-scale"]);
}
