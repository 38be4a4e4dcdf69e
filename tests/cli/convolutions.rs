//! `conv`, `pool` and products of fp8. Their figures are in the vectors.

use serde_json::{Value as Json, json};

use crate::support::{Folder, note, notes, record, run};

const LAYER: &str = "conv --in-channels 64 --out-channels 64 --size 56x56 --kernel 3";

#[test]
fn the_table_says_what_the_plan_is() {
    let stem = "conv --batch 4 --in-channels 3 --out-channels 64 --size 224x224 --kernel 7 --stride 2 --padding 3";
    run(&format!("{stem} --half --partials half")).shows(&["112", "20,258", "TFLOP/s", "of peak", "The plan", "amp"]);
}

#[test]
fn a_plan_pinned_by_its_own_choices_is_the_same_plan() {
    let spelt = |value: &Json| value.to_string().replace(['[', ']', '"'], "");
    for flags in ["--half", "--groups 64 --half --partials half", "--batch 8 --pass weight-update", "--transposed"] {
        let found = record(&format!("{LAYER} {flags}"));
        let pins = ["swap", "expand", "fold", "method", "grain", "combine", "split", "serial"]
            .map(|pin| format!("--{pin} {}", spelt(&found["detail"]["plan"][pin])));
        assert_eq!(record(&format!("{LAYER} {flags} {}", pins.join(" ")))["cost"], found["cost"], "{pins:?}");
    }
}

#[test]
fn a_layer_that_cannot_exist_is_refused_by_its_flags() {
    for (flags, words) in [
        ("--groups 5", ["--groups", "--in-channels"]),
        ("--dilation 40", ["no output", "--kernel"]),
        ("--transposed --padding 40", ["no output", "--padding"]),
        ("--output-padding 1 --stride 2", ["--output-padding", "--transposed"]),
        ("--output-padding 2 --stride 2 --transposed", ["--output-padding", "--stride"]),
        ("--batch 1M", ["2^32", "--batch"]),
        ("--stride 65537", ["--stride", "65,536"]),
        ("--type fp8", ["quarter", "c600"]),
        ("--split 2000,1,1,1,1,1", ["pins", "--split"]),
    ] {
        run(&format!("{LAYER} {flags}")).refused(2, &words);
    }
    run("pool max --channels 4 --size 8x8 --kernel 9").refused(2, &["--kernel", "--size"]);
}

#[test]
fn a_request_file_takes_a_size_as_a_number_a_list_or_text() {
    let line = |size: Json| json!({"op": "conv", "in_channels": 8, "out_channels": 8, "size": "9x9", "kernel": size});
    let lines = [json!(3), json!([3, 3]), json!("3x3")].map(|size| format!("{}\n", line(size)));
    let records = Folder::new().feed("batch", lines.concat()).succeeded().records();
    assert!(records.iter().all(|record| *record == records[0]));
    assert_eq!(records[0]["params"]["kernel"], json!([3, 3]));
    assert_eq!(records[0]["cost"]["flops"], 2 * 8 * 8 * 9 * 7 * 7);
}

#[test]
fn a_layer_is_swept_and_searched_as_a_matmul_is() {
    let sweep = run(&format!("{LAYER} --sweep stride=1,2 --format csv")).succeeded();
    assert_eq!(sweep.column("flops"), [54 * 54, 27 * 27].map(|outputs| (2 * 64 * 64 * 9 * outputs).to_string()));
    let search = record(&format!("{LAYER} --budget flops=1G --maximize batch=1..20"));
    assert_eq!(search["params"]["batch"], 4);
}

#[test]
fn a_convolution_vertex_points_to_the_command() {
    run("vertex poplin::ConvPartialnx1<half,half,true,false,16>").refused(2, &["conv"]);
}

#[test]
fn notes_say_what_is_ignored_and_what_is_ours() {
    assert!(
        notes(&record("matmul --m 64 --k 64 --n 64 --type fp8 --target c600 --partials float")) == ["partials-ignored"]
    );
    assert!(note(&record("pool average --channels 8 --size 9x9 --kernel 3"), "modelled").contains("our model"));
}
