//! What a baseline holds, and what fails against it.

use serde_json::{Value as Json, json};

use crate::support::Folder;

pub fn seed_case(name: &str, keys: &str) -> String {
    format!("[[case]]\nname = {}\nop = 'set-seed'\n{keys}\n", json!(name))
}

pub fn saved(cases: &str) -> Folder {
    let folder = Folder::with("ipucost.toml", cases);
    folder.run("check --save-baseline ipucost.baseline.json").succeeded();
    folder
}

#[test]
fn a_slower_clock_fails_the_baseline() {
    let folder = saved(&seed_case("a", "target = 'bow'"));
    let check = |keys: &str, flags: &str| {
        folder.write("ipucost.toml", seed_case("a", keys));
        folder.run(&format!("check --baseline ipucost.baseline.json {flags}"))
    };
    // 1.85 / 1.325 is 1.396.
    check("target = 'mk2'", "").exited(3).shows(&["seconds", "+39.6%"]);
    check("target = 'mk2'", "--tolerance 40%").succeeded();
    check("clock = 1_849_999_999", "").exited(3);
    check("clock = 1.48e9", "--tolerance 25%").succeeded();
    check("clock = 2e9", "").succeeded();
}

#[test]
fn a_metric_that_the_baselines_own_release_wrote_may_not_be_missing_or_doubled() {
    let folder = saved(&seed_case("a", ""));
    let text = folder.text("ipucost.baseline.json");
    for metric in ["cycles", "seconds"] {
        folder.write("less.json", text.replace(&format!("\"{metric}\""), "\"gone\""));
        folder.run("check --baseline less.json").exited(3).shows(&[metric, "not in the baseline"]);
    }
    folder.write("twice.json", text.replace("\"flops\"", "\"cycles\""));
    folder.run("check --baseline twice.json").refused(1, &["cycles twice"]);
}

#[test]
fn the_baseline_beside_the_cases_is_used_and_the_case_file_can_name_another() {
    let folder = saved(&seed_case("a", "budget = { cycles = 999 }"));
    let dearer = seed_case("a", "budget = { cycles = 999 }\nworkers = 7");
    folder.write("ipucost.toml", &dearer);
    folder.run("check").exited(3).shows(&["176", "203"]);
    folder.run("check --no-baseline").succeeded();
    folder.run("check --tolerance 20%").succeeded();
    Folder::with("ipucost.toml", &dearer).run("check --tolerance 1%").refused(2, &["--baseline"]);
    folder.write("sub/cases.toml", format!("baseline = '../ipucost.baseline.json'\n{dearer}"));
    folder.run("check sub/cases.toml").exited(3).shows(&["176", "203"]);
    folder.run("check sub/cases.toml --tolerance 20%").succeeded();
    folder.run("check sub/cases.toml --save-baseline ipucost.baseline.json").succeeded();
    assert_eq!(folder.run("check sub/cases.toml").succeeded().stderr, "");
}

#[test]
fn a_case_over_its_budget_is_not_told_to_save_the_baseline() {
    let folder = saved(&seed_case("a", "budget = { cycles = 180 }"));
    folder.write("ipucost.toml", seed_case("a", "budget = { cycles = 180 }\nworkers = 7"));
    for format in ["table", "markdown", "json", "junit", "github"] {
        let ran = folder.run(&format!("check --baseline ipucost.baseline.json --format {format}")).exited(3);
        let is_a_table = ["table", "markdown"].contains(&format);
        let advice = if is_a_table { "improve it or change the budget" } else { "lower the cost or raise the budget" };
        assert!(!ran.shows(&[advice]).stdout.contains("--save-baseline"));
    }
}

#[test]
fn a_baseline_larger_than_any_case_file_is_read() {
    let folder = saved(&seed_case("a", ""));
    let mut baseline: Json = serde_json::from_str(&folder.text("ipucost.baseline.json")).unwrap();
    baseline["padding"] = "x".repeat(1 << 26).into();
    folder.write("large.json", baseline.to_string());
    folder.run("check --baseline large.json").succeeded();
}

#[test]
fn a_bare_save_writes_the_usual_baseline_unless_that_is_of_other_cases() {
    let folder = Folder::with("ipucost.toml", seed_case("a", ""));
    folder.run("check --save-baseline").succeeded();
    let saved = folder.text("ipucost.baseline.json");
    assert_eq!(serde_json::from_str::<Json>(&saved).unwrap()["ipucost"], env!("CARGO_PKG_VERSION"));
    folder.write("other.toml", seed_case("b", ""));
    folder.run("check other.toml --save-baseline").refused(2, &["none of these cases"]);
    assert_eq!(folder.text("ipucost.baseline.json"), saved);
    folder.write("ipucost.toml", seed_case("a", "workers = 7"));
    assert!(!folder.run("check").exited(3).stdout.contains("corrected since"));
}

#[test]
fn the_answer_of_a_search_may_not_get_worse() {
    let case = |op: &str| {
        format!(
            "[[case]]\nname = 'a'\nop = 'binary'\noperation = '{op}'\nmaximize = 'elems'\nbudget = {{ cycles = 5000 }}"
        )
    };
    let folder = saved(&case("add"));
    folder.run("check").succeeded().shows(&["elems", "0%"]);
    folder.write("ipucost.toml", case("divide"));
    folder.run("check").exited(3).shows(&["elems", "% fell"]);
}

fn model_case(keys: &str) -> String {
    let config = crate::support::repository("examples/config.json");
    format!("[[case]]\nname = 'bert'\nop = 'model'\nconfig = {config:?}\nseq = 128\nhalf = true\n{keys}")
}

#[test]
fn a_rate_may_not_fall_and_the_chips_may_not_rise() {
    let folder = saved(&model_case("batch = 4"));
    folder.write("ipucost.toml", model_case("batch = 1"));
    folder.run("check").exited(3).shows(&["samples_per_second", "% fell"]);
    folder.write("ipucost.toml", model_case("batch = 4\ntile-memory = 131072"));
    folder.run("check").exited(3).shows(&["chips 1", "% rose"]);
}

#[test]
fn a_baseline_from_before_any_round_of_new_metrics_passes() {
    let case = "[[case]]\nname = 'a'\nop = 'sparse-fc'\nin-channels = 64\nout-channels = 64\nnz-ratio = 0.5";
    let folder = saved(case);
    let mut baseline: Json = serde_json::from_str(&folder.text("ipucost.baseline.json")).unwrap();
    baseline["cases"][0]["cost"].as_object_mut().unwrap().shift_remove("stored_bytes").unwrap();
    folder.write("ipucost.baseline.json", baseline.to_string());
    folder.run("check").succeeded().shows(&["new-metrics", "stored_bytes"]);
}
