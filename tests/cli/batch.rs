//! `batch`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::support::{Folder, estimated, every_op, record};

#[test]
fn a_records_op_and_params_give_the_same_record() {
    // A model's `chips` may move whatever was not given, and its `params` give everything.
    let closed = |request: &str| if request.starts_with("model") { "--state chip --shard-state false" } else { "" };
    let records: Vec<Json> =
        every_op().iter().map(|request| record(&format!("{} {}", estimated(request), closed(request)))).collect();
    let request = |record: &Json| {
        let mut request = record["params"].clone();
        request["op"] = record["op"].clone();
        format!("{request}\n")
    };
    assert_eq!(
        Folder::new().feed("batch", records.iter().map(request).collect::<String>()).succeeded().records(),
        records
    );
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let lines = [
        r#"{"op": "normal", "elems": "1k", "std-dev": 2, "seed": null}"#,
        "",
        r#"{"op": "normal", "elms": 8}"#,
        "[1, 2",
        r#"{"op": "normal", "elems": 8, "elems": 9}"#,
        r#"{"op": "qr-task", "task": "apply1", "budget": {"flops": 1}}"#,
    ];
    let answers = Folder::new().feed("batch", lines.join("\r\n")).exited(2).records();
    assert_eq!(answers[0]["cost"]["flops"], 3000);
    assert_eq!(answers[1], json!({"schema": 1, "line": 3, "error": "unknown key 'elms'; did you mean 'elems'?"}));
    assert_eq!([&answers[2]["line"], &answers[3]["line"], &answers[4]["cost"]["flops"]], [4, 5, 101_376]);
    Folder::new().feed("batch", lines[5]).exited(3);
}

#[test]
fn paths_are_relative_to_the_file_and_the_kernel_runs_on_request() {
    let folder = Folder::with("jobs/all.jsonl", r#"{"op": "histogram", "input": "x.txt", "limits": [2]}"#);
    folder.write("jobs/x.txt", "1 2 3");
    assert_eq!(folder.run("batch jobs/all.jsonl").succeeded().record()["output"], Json::Null);
    assert_eq!(folder.run("batch jobs/all.jsonl --run").record()["output"]["counts"], json!([1, 2]));
    folder.run("batch absent.jsonl").refused(1, &["absent.jsonl"]);
}

#[test]
fn each_answer_comes_before_the_next_request() {
    let folder = Folder::new();
    let mut child = folder.command("batch").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut requests, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (elems, line_end) in [(1, "\n"), (2, "\r\n"), (3, "\n\n"), (4, "\n")] {
        requests.write_all(format!("{}{line_end}", json!({"op": "dropout", "elems": elems})).as_bytes()).unwrap();
        let answer: Json = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["cost"]["flops"], 2 * elems);
    }
    drop(requests);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_json_array_is_one_error_and_pythons_floats_are_read() {
    let ran = Folder::new().feed("batch", "[\n {\"op\": \"set-seed\"},\n {\"op\": \"set-seed\"}\n]\n").exited(2);
    assert!(ran.record()["error"].as_str().unwrap().contains("JSON Lines"));
    let ran = Folder::new()
        .feed("batch", r#"{"op": "histogram", "elems": 8, "limits": [-Infinity, 0], "seed": 18446744073709551615}"#);
    assert_eq!(ran.succeeded().record()["params"]["limits"][0], "-inf");
}

#[cfg(unix)]
#[test]
fn any_number_of_results_can_be_written() {
    let line = |number| format!("{{\"op\": \"iota\", \"elems\": 1, \"result\": \"{number}.npy\"}}\n");
    let folder = Folder::with("requests", (0..60).map(line).collect::<String>());
    folder.shell("ulimit -n 32; ipucost batch requests --write-results").succeeded();
    assert_eq!(folder.files().len(), 61);
}
