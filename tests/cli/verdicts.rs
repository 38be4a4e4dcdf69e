//! A request has one verdict, which every format, `batch`, `check` and `total` report.

use ipucost::{Failure, Request, evaluate};
use serde_json::json;

use crate::support::{Folder, faults, notes, repository};

const BERT: &str = "op = 'model'\nconfig = 'bert.json'\nseq = 128\ntype = 'half'\n";

fn case(keys: &str) -> String {
    format!("[[case]]\nname = 'a'\n{keys}\n")
}

/// Saves a baseline of one case, and then checks another against it.
fn after_a_change(old: &str, new: &str) -> crate::support::Ran {
    let folder = faults();
    folder.write("ipucost.toml", case(old));
    folder.run("check --save-baseline").succeeded();
    folder.write("ipucost.toml", case(new));
    folder.run("check")
}

#[test]
fn only_a_baseline_is_ever_replaced_by_one() {
    let cases = case("op = 'uniform'\nelems = 8");
    let folder = Folder::with("step.toml", &cases);
    folder.run("check --save-baseline step.toml").refused(2, &["ipucost check step.toml --save-baseline"]);
    folder.write("ipucost.toml", &cases);
    for (name, contents) in
        [("step.toml", &*cases), ("config.json", "{}"), ("next.json", r#"{"version": 2, "cases": []}"#)]
    {
        folder.write(name, contents);
        folder.run(&format!("check --save-baseline {name}")).refused(2, &[name]);
        assert_eq!(folder.text(name), contents);
    }
    folder.write("ipucost.baseline.json", "notes");
    folder.run("check --save-baseline").exited(2);
    folder.write("empty", "");
    folder.run("check --save-baseline empty").succeeded();
    folder.run("check --save-baseline empty").succeeded();
}

#[test]
fn a_failed_comparison_fails_its_case_in_every_report_and_the_total() {
    let folder = Folder::with("wrong.txt", "1\n2\n");
    folder.write("right.txt", "5\n6\n");
    let iota = "op = 'iota'\ntype = 'int'\nelems = 2\nvalue = 5\n";
    for budget in ["", "budget = { cycles = 10_000 }"] {
        folder.write("ipucost.toml", case(&format!("{iota}compare = 'wrong.txt'\n{budget}")));
        for format in ["table", "markdown", "json", "csv", "junit", "github"] {
            folder.run(&format!("check --format {format}")).exited(3).shows(&["2 of 2 values differ"]);
        }
        assert_eq!(folder.run("check --json").record()["passed"], false);
        folder.run("total").refused(3, &["case-failed", "differ"]);
        folder.write("ipucost.toml", case(&format!("{iota}compare = 'right.txt'\n{budget}")));
        folder.run("check").succeeded();
    }
}

#[test]
fn work_that_cannot_run_meets_no_budget() {
    let folder = faults();
    let record = folder.run("model mistral.json --seq 8 --budget seconds=10 --json").exited(3).record();
    assert_eq!((&record["budgets"][0]["passed"], &record["passed"]), (&json!(false), &json!(false)));
    assert_eq!(folder.record("model bert.json --seq 8 --budget seconds=10")["passed"], true);
    assert!(folder.record("model bert.json --seq 8").get("passed").is_none());

    let pipeline = "model bert.json --seq 128 --half --optimizer adam --budget seconds=100";
    folder.run(&format!("{pipeline} --pipeline 4 --micro-batches 2")).refused(3, &["few-micro-batches"]);
    let long = folder.record(&format!("{pipeline} --head none --pipeline 100"));
    assert_eq!(long["params"]["micro_batches"], 2 * 100 - 1);
}

#[test]
fn a_rust_program_reads_the_figures_the_notes_and_the_failures() {
    let request = Request::new("model").unwrap().with("config", repository("tests/faults/mistral.json").display());
    let request = request.and_then(|request| request.with("seq", 8)?.with("budget", "parameters=1k")).unwrap();
    let record = evaluate(&request).unwrap();
    assert_eq!(record.figure("samples_per_second"), record.figure("seconds").map(f64::recip));
    assert_eq!((record.figure("token_seconds"), record.figure("no such"), record.vertex()), (None, None, None));
    assert!(record.notes().iter().any(|note| note.code() == "modelled" && note.message().contains("our model")));
    let failures: Vec<Failure<'_>> = record.failures().collect();
    let [Failure::Budget(budget), Failure::CannotRun(note)] = failures[..] else { panic!("{failures:?}") };
    assert_eq!((budget.metric(), budget.limit(), note.code()), ("parameters", 1000.0, "does-not-fit"));
    assert_eq!(budget.value(), record.figure("parameters"));
}

#[test]
fn a_size_that_dim_gives_is_not_also_given_swept_or_searched() {
    let folder = Folder::with("g.onnx", std::fs::read(repository("tests/vectors/onnx/bert-base.onnx")).unwrap());
    let graph = "model g.onnx --dim batch=2 --dim seq=16";
    for flags in ["--batch 64", "--maximize batch", "--sweep batch=4,8", "--seq 8", "--maximize seq", "--sweep seq=4,8"]
    {
        folder.run(&format!("{graph} {flags}")).refused(2, &["--dim"]);
    }
    folder.run(&format!("{graph} --batch 2 --seq 16")).succeeded();
}

#[test]
fn latency_and_chips_are_gated_unless_the_baseline_lacks_them() {
    after_a_change(&format!("{BERT}pipeline = 2"), &format!("{BERT}pipeline = 12")).exited(3).shows(&[
        "chips_used 2 12",
        "rose",
        "latency_seconds",
        "rose",
    ]);

    let folder = faults();
    folder.write("ipucost.toml", case(BERT));
    folder.run("check --save-baseline").succeeded();
    let baseline = folder.text("ipucost.baseline.json");
    let kept = baseline.lines().filter(|line| !line.contains("latency_seconds") && !line.contains("chips_used"));
    folder.write("ipucost.baseline.json", kept.collect::<String>());
    folder.run("check").succeeded().shows(&["new-metrics", "chips_used, latency_seconds"]);
}

#[test]
fn a_case_that_searches_is_gated_on_its_answer() {
    let smaller = "set = ['num_hidden_layers=6']\n";
    let search = format!("{BERT}maximize = 'batch'\nbudget = {{ seconds = '5ms' }}\n");
    after_a_change(&search, &format!("{search}{smaller}")).succeeded().shows(&["ok a batch", "%"]);
    after_a_change(&format!("{search}{smaller}"), &search).exited(3).shows(&["FAIL a batch", "fell"]);

    let pod = format!("{BERT}pod = 4\noptimizer = 'adam'\n");
    after_a_change(&pod, &format!("{pod}{smaller}")).succeeded().shows(&[
        "choice-changed",
        "were --batch",
        "now --batch",
    ]);
    after_a_change(&format!("{pod}{smaller}"), &pod).exited(3).shows(&["samples_per_second", "fell"]);
}

#[test]
fn a_case_names_the_metrics_that_it_is_gated_on() {
    let gated = |batch: u64| format!("{BERT}gate = ['samples_per_second']\nbatch = {batch}");
    after_a_change(&gated(1), &gated(8)).succeeded();
    after_a_change(&gated(8), &gated(1)).exited(3).shows(&["samples_per_second", "fell"]);

    // A case that has none of the shared metrics is still held to its own.
    let shared = |elems: u64| format!("op = 'uniform'\nelems = {elems}\n[defaults]\ngate = ['samples_per_second']");
    after_a_change(&shared(8), &shared(800)).exited(3);
    for gate in ["[]", "['cycels']", "['token_seconds']", "3"] {
        after_a_change(BERT, &format!("{BERT}gate = {gate}")).refused(2, &["gate"]);
    }
}

#[test]
fn the_row_that_failed_is_shown_once() {
    let folder = faults();
    folder.write("ipucost.toml", case(&format!("{BERT}budget = {{ parameters = 1000 }}")));
    let report = folder.run("check").exited(3).shows(&["parameters 108,891,648 over 1,000"]);
    assert_eq!((report.stdout + &report.stderr).matches("parameters").count(), 1);
}

#[test]
fn a_default_that_a_case_has_no_use_for_is_passed_over() {
    let folder = faults();
    let conv = "op = 'conv'\nin-channels = 8\nout-channels = 8\nsize = 8\nkernel = 1";
    let generating = "op = 'model'\nconfig = 'gpt2.json'\nseq = 8\ngenerate = 2";
    let inference = &*format!("{BERT}pass = 'inference'");
    for (defaults, keys) in [
        ("optimizer = 'adam'\nrecompute = true", inference),
        ("recompute = true", BERT),
        ("pass = 'training'", conv),
        ("pass = 'training'\nglobal-batch = 64", generating),
        ("in-place = true", "op = 'nonlinearity'\noperation = 'relu'\nelems = 8\ngradient = true"),
    ] {
        let cost = |text: String| {
            folder.write("ipucost.toml", text);
            folder.run("check --save-baseline -").succeeded().stdout
        };
        assert_eq!(cost(format!("[defaults]\n{defaults}\n{}", case(keys))), cost(case(keys)), "{defaults}");
    }
}

#[test]
fn a_sweeps_csv_says_what_was_swept_and_how_each_row_fared() {
    let folder = faults();
    let sweep = |flags: &str| folder.run(&format!("model bert.json --seq 128 --half --format csv {flags}"));
    let batches = sweep("--sweep batch=1,400 --budget seconds=1");
    assert_eq!(batches.column("verdict"), ["fits", "does-not-fit"]);
    assert_eq!(batches.column("passed"), ["true", "false"]);
    assert!(batches.column("notes")[1].contains("does-not-fit"));
    let steps = sweep("--batch 2 --sweep global-batch=100,101");
    assert_eq!(steps.column("global_batch"), ["100", "101"]);
    assert_eq!(
        steps.column("notes").iter().map(|notes| notes.contains("global-batch-rounded")).collect::<Vec<_>>(),
        [false, true]
    );
    assert!(
        notes(&folder.record("model bert.json --seq 8 --batch 16 --replicas 16 --global-batch 1"))
            .contains(&"global-batch-rounded")
    );
}

#[test]
fn a_baseline_of_release_0_2_opens_whole() {
    let ran = Folder::new().run(&format!("check {:?} --json", repository("tests/stored/0.2/ipucost.toml"))).exited(3);
    assert!(ran.stderr.contains("old-baseline"));
    let line = |name: &str| ran.records().into_iter().find(|line| line["name"] == name).unwrap();
    let stored = |name: &str| line(name)["changes"][0]["old"].clone();
    assert_eq!([stored("histogram"), stored("slice"), stored("largest batch")], [48_108, 17_059, 8]);
    assert_eq!([line("histogram")["passed"].clone(), line("largest batch")["passed"].clone()], [true, true]);
    assert_eq!(line("slice")["changes"][0]["new"], 24_259);
    assert!(stored("inference").is_u64() && stored("pod").is_f64());
}

#[test]
fn text_from_a_model_stays_text() {
    let folder = faults();
    let wrapper = &folder.run("model stress-formula.json --seq 8 --explain --format csv").column("detail.wrapper")[0];
    assert_eq!(wrapper, r"'=1+1\u{1b}[31m");
    folder.write(
        "ipucost.toml",
        case("op = 'model'\nconfig = 'stress-escape.onnx'\nbudget = { cycles = 1 }\ntile-memory = 1"),
    );
    for format in ["table", "markdown", "json", "csv", "junit", "github"] {
        let ran = folder.run(&format!("check --format {format} --explain"));
        assert!(
            !(ran.stdout + &ran.stderr).contains(|character: char| character.is_control() && character != '\n'),
            "{format}"
        );
    }
}
