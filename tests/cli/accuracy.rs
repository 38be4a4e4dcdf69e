//! The two models side by side, `--explain`, and the table in `docs/accuracy.md`.

use serde_json::{Value as Json, json};

use crate::support::{assert_up_to_date, estimated, every_op, notes, record, repository, run};

fn sum(parts: &Json, key: &str) -> Json {
    parts.as_array().map(|parts| parts.iter().map(|part| part[key].as_u64().unwrap()).sum::<u64>()).into()
}

/// Jia et al., "Dissecting the Graphcore IPU Architecture via Microbenchmarking".
#[test]
fn the_counted_model_is_within_3_percent_of_the_one_published_measurement() {
    let record = record("uniform --float --elems 16Mi --target mk1 --tiles all --model counted --estimate-only");
    let samples_per_second = 16.0 * 1024.0 * 1024.0 / record["cost"]["seconds"].as_f64().unwrap();
    assert!((samples_per_second / 944e9 - 1.0).abs() < 0.03, "{samples_per_second:e}");
}

#[test]
fn parts_sum_to_their_figures() {
    let records = every_op().into_iter().map(|request| record(&format!("{} --explain", estimated(&request))));
    let of_vertices: Vec<Json> =
        records.filter(|record| record["vertex"].is_string() && record["op"] != "asm").collect();
    assert_eq!(of_vertices.len(), 31);
    for record in of_vertices {
        let (cost, detail) = (&record["cost"], &record["detail"]);
        assert_eq!(sum(&detail["parts"]["poplibs"], "cycles"), cost["poplibs_cycles"]);
        assert_eq!(sum(&detail["parts"]["counted"], "cycles"), cost["counted_cycles"]);
        let is_corrected = record["params"]["model"] == "auto" && cost["cycles"] != cost["poplibs_cycles"];
        assert_eq!(
            sum(&detail["parts"]["corrected"], "cycles"),
            if is_corrected { cost["cycles"].clone() } else { Json::Null }
        );
        assert_eq!(sum(&detail["memory"], "bytes"), cost["tile_bytes"]);
        let busiest = detail["worker_slots"].as_array().and_then(|slots| slots.iter().filter_map(Json::as_u64).max());
        assert_eq!(json!(busiest.map(|slots| 6 * slots)), cost["counted_cycles"]);
    }
}

#[test]
fn launches_sum_to_the_schedule_and_are_listed_only_on_request() {
    let explained = record("qr --rows 200 --cols 70 --explain");
    let launches = &explained["detail"]["launches"];
    assert_eq!((sum(launches, "flops"), sum(launches, "tasks")), (json!(5_419_904), json!(17)));
    assert_eq!(launches[1]["task_counts"], json!({"factorize-3x1e": 1, "apply3": 2}));
    assert_eq!(record("qr --rows 200 --cols 70")["detail"].get("launches"), None);
    run("qr --rows 2048 --cols 2048 --estimate-only --explain").shows(&["launch factorize", "129 more", "153"]);
}

#[test]
fn each_explained_split_costs_what_asking_for_it_does() {
    let request = "histogram --half --elems 5000 --bins 40 --tiles 3";
    let splits = record(&format!("{request} --explain"))["detail"]["splits"].as_array().unwrap().clone();
    assert_eq!(splits.len(), 3);
    for option in splits {
        let cost = &record(&format!("{request} --split {}", option["split"]))["cost"];
        assert!(["poplibs_cycles", "counted_cycles", "tile_bytes"].iter().all(|metric| option[metric] == cost[metric]));
    }
}

#[test]
fn explain_works_in_every_format() {
    for format in ["table", "markdown"] {
        run(&format!("histogram --half --elems 4096 --explain --format {format}")).shows(&[
            "poplibs model",
            "48,108",
            "counted model",
            "48,396",
            "worker 5",
            "by-limit",
            "chosen",
            "Bytes",
        ]);
    }
    let slots = run("set-seed --explain --format csv").column("detail.worker_slots");
    assert_eq!(slots, ["[27,27,27,27,27,27]"]);
}

#[test]
fn the_models_differ_only_beyond_a_quarter() {
    let records = run("uniform --model poplibs --sweep elems=1..40 --json").records();
    let differ = |record: &Json| {
        let [one, other] = ["poplibs_cycles", "counted_cycles"].map(|model| record["cost"][model].as_f64().unwrap());
        one.max(other) > 1.25 * one.min(other)
    };
    assert!(records.iter().any(differ) && !records.iter().all(differ));
    assert!(records.iter().all(|record| notes(record).contains(&"models-differ") == differ(record)));
}

#[test]
fn the_table_of_differences_is_current() {
    const HEADER: &str =
        "| request | poplibs | counted | ratio at 64 | at 4Ki | at 64Ki |\n|---|--:|--:|--:|--:|--:|\n";
    let typed = |command: &str| ["--half", "--float"].map(|element| format!("{command} {element}"));
    let commands = ["histogram --split by-limit", "histogram --split by-data", "uniform", "bernoulli", "normal"];
    let requests = commands.into_iter().chain(["truncated-normal", "dropout"]).flat_map(typed);
    let integers = ["uniform --int", "uniform --int --min 1 --max 6", "uniform --int --min 0 --max 1000000000"];
    let rows = requests.chain(integers.map(String::from)).map(|request| {
        let points = run(&format!("{request} --sweep elems=64,4Ki,64Ki --json")).succeeded().records();
        let cycles = |point: usize, model: &str| points[point]["cost"][model].as_f64().unwrap();
        let ratios = [0, 1, 2].map(|at| format!("{:.2}", cycles(at, "counted_cycles") / cycles(at, "poplibs_cycles")));
        let (poplibs, counted) = (cycles(1, "poplibs_cycles"), cycles(1, "counted_cycles"));
        format!("| `{request}` | {poplibs} | {counted} | {} |\n", ratios.join(" | "))
    });
    let page = std::fs::read_to_string(repository("docs/accuracy.md")).unwrap();
    let (above, rest) = page.split_once(HEADER).unwrap();
    let below = rest.split_once("\n\n").unwrap().1;
    assert_up_to_date("docs/accuracy.md", &format!("{above}{HEADER}{}\n{below}", rows.collect::<String>()));
}
