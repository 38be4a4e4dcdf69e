//! `check`: it must not pass by accident.

use serde_json::{Value as Json, json};

use crate::support::{Folder, parse_xml, repository};

const COMPARE: &str = "check --baseline base.json";

/// Dropout has 2 flops for each element.
fn case(name: &str, elems: u64) -> String {
    format!("[[case]]\nname = {}\nop = 'dropout'\nelems = {elems}\n\n", json!(name))
}

/// A folder whose baseline was saved from `before`, and whose cases are now `after`.
fn changed(before: &str, after: &str) -> Folder {
    let folder = Folder::with("ipucost.toml", before);
    folder.run("check --save-baseline base.json").succeeded();
    folder.write("ipucost.toml", after);
    folder
}

#[test]
fn cases_override_defaults_and_ignore_those_of_no_use() {
    let cases = "[defaults]\ntarget = 'bow'\ntype = 'half'\nbins = 4\nbudget = { flops = '1G' }\n\
        [[case]]\nname = 'a'\nop = 'histogram'\nelems = '4Ki'\nlimits = [1]\n\
        [[case]]\nname = 'b'\nop = 'normal'\nelems = 8\ntarget = 'mk1'\nfloat = true\n\
        [[case]]\nname = 'c'\nop = 'qr'\nrows = 200\ncols = 70\n";
    let records = Folder::with("ipucost.toml", cases).run("check --json").succeeded().records();
    let seen = |record: &Json| json!([record["target"]["name"], record["params"]["type"], record["cost"]["flops"]]);
    let expected = json!([["bow", "half", 4096], ["mk1", "float", 24], [null, null, 5_419_904]]);
    assert_eq!(records.iter().map(seen).collect::<Json>(), expected);
}

#[test]
fn a_rise_fails_last_with_its_figures_and_the_command_that_accepts_it() {
    let folder = changed(&(case("grew", 10_000) + &case("shrank", 100)), &(case("grew", 11_000) + &case("shrank", 50)));
    let saved = folder.text("base.json");
    let accept = "ipucost check --save-baseline base.json";
    folder.run(COMPARE).exited(3).shows(&["shrank", "200 100 -50.0%", "FAIL grew", "20,000 22,000 +10.0%", accept]);
    folder.run(&format!("{COMPARE} --tolerance 9.99%")).exited(3);
    folder.run(&format!("{COMPARE} --tolerance 10%")).succeeded();
    folder.run(&format!("{COMPARE} --tolerance 10")).refused(2, &["--tolerance", "%"]);
    assert_eq!(folder.text("base.json"), saved);
    folder.run(accept.trim_start_matches("ipucost")).succeeded();
    folder.run(COMPARE).succeeded();
}

#[test]
fn a_case_that_came_or_went_fails() {
    changed(&case("a", 8), &(case("a", 8) + &case("b", 8))).run(COMPARE).exited(3).shows(&["b (line 6)", "new"]);
    changed(&(case("a", 8) + &case("b", 8)), &case("a", 8)).run(COMPARE).exited(3).shows(&["b:", "vanished"]);
}

#[test]
fn a_metric_that_turned_null_fails() {
    changed(&case("a", 8), "[[case]]\nname = 'a'\nop = 'qr-task'\ntask = 's-assembly'")
        .run(COMPARE)
        .exited(3)
        .shows(&["null"]);
}

#[test]
fn a_vertex_that_would_not_work_fails_even_when_saving() {
    for (cases, code) in
        [(case("a", 8) + "tile_memory = 10", "does-not-fit"), (case("a", 98_304) + "half = true", "kernel-limit")]
    {
        let folder = Folder::with("ipucost.toml", cases);
        folder.run("check --save-baseline base.json").exited(3).shows(&[code]);
        folder.run(COMPARE).exited(3).shows(&[code]);
    }
}

#[test]
fn an_invalid_case_file_exits_with_2_and_gives_the_line() {
    let budgeted = |name: &str| case(name, 8) + "budget = { cycles = 1000 }\n";
    for (cases, words) in [
        (String::new(), &["no [[case]]"][..]),
        (case("a", 8), &["line 1", "no budget"]),
        (budgeted("a") + &budgeted("a"), &["line 7", "line 1"]),
        (budgeted("a") + "keep_porb = 0.5", &["line 1", "'keep_prob'"]),
        (case("a", 8) + "budget = { cycels = 5 }", &["'cycles'"]),
        (case("a", 8) + "budget = {}", &["no budget"]),
        (case("a", 8) + "budget = { cycles = inf }", &["cycles"]),
        ("[defaults]\ntraget = 'bow'\n".to_owned() + &budgeted("a"), &["[defaults]", "'target'"]),
        ("[defaults]\nbudget = { cycels = 5 }\n".to_owned() + &budgeted("a"), &["[defaults]", "cycels"]),
        (budgeted("a") + "[[cases]]\n", &["line 7", "cases"]),
        (budgeted("a") + "seed = \n", &["line 7"]),
        ("[[case]]\nop = 'set-seed'".into(), &["line 1", "name"]),
    ] {
        Folder::with("ipucost.toml", cases).run("check").refused(2, words);
    }
}

#[test]
fn a_baseline_is_not_written_from_invalid_cases() {
    let folder = changed(&case("a", 8), &(case("a", 9) + "bins = 2"));
    let saved = folder.text("base.json");
    folder.run("check --save-baseline base.json").refused(2, &["not written"]);
    folder.run("check --save-baseline ipucost.toml").refused(2, &["overwrite"]);
    assert_eq!(folder.text("base.json"), saved);
}

#[test]
fn a_missing_or_damaged_file_exits_with_1() {
    Folder::new().run("check").refused(1, &["ipucost.toml"]);
    let folder = Folder::with("ipucost.toml", case("a", 8));
    folder.run(COMPARE).refused(1, &["base.json", "--save-baseline base.json"]);
    let text_for_a_count = r#"{"version": 1, "cases": [{"name": "a", "cost": {"cycles": "9"}}]}"#;
    for baseline in ["", "{}", "<<<<<<< HEAD", r#"{"version": 2, "cases": []}"#, text_for_a_count] {
        folder.write("base.json", baseline);
        folder.run(COMPARE).refused(1, &["base.json"]);
    }
    folder.write("base.json", r#"{"version": 1, "cases": [{"name": "a", "cost": {}}]}"#);
    folder.run(COMPARE).exited(3);
}

#[test]
fn the_lowest_exit_code_wins_in_every_format() {
    let over = case("over", 8) + "budget = { flops = 1 }\n";
    let invalid = over.clone() + &case("invalid", 8) + "bins = 2\n";
    let unreadable = invalid.clone() + "[[case]]\nname = 'x'\nop = 'dropout'\ninput = 'x.npy'\nbudget = { flops = 1 }";
    for format in ["table", "json", "csv", "markdown", "junit", "github"] {
        for (cases, code) in [(&over, 3), (&invalid, 2), (&unreadable, 1)] {
            Folder::with("ipucost.toml", cases).run(&format!("check --format {format}")).exited(code).shows(&["over"]);
        }
    }
}

#[test]
fn a_case_name_stays_text_in_every_format() {
    let name = "=a|<b>&\"c\", 5%\n::warning::[d](e)";
    let folder = Folder::with("ipucost.toml", format!("# Costs\n{}budget = {{ flops = 1 }}", case(name, 8)));
    let report = |format: &str| folder.run(&format!("check --format {format}")).exited(3);
    assert_eq!(report("json").record()["name"], name);
    assert_eq!(report("csv").column("name")[0], format!("'{}", name.replace('\n', "\\n")));
    report("markdown").shows(&[r#"| =a\|&lt;b&gt;&amp;"c", 5%\\n::warning::\[d\](e) |"#]);
    let (elements, texts) = parse_xml(&report("junit").stdout);
    assert_eq!(elements, ["testsuites", "testsuite", "testcase", "failure"]);
    assert!(texts.contains(&name.replace('\n', "\\n")));
    let annotations = report("github").stdout;
    let title = r#"=a|<b>&"c"%2C 5%25\n%3A%3Awarning%3A%3A[d](e)"#;
    assert!(annotations.starts_with(&format!("::error file=ipucost.toml,line=2,title={title}::")));
    assert_eq!(annotations.lines().filter(|line| line.starts_with("::")).count(), 1);
}

#[test]
fn a_baseline_is_sorted_by_name_and_carries_its_version() {
    let baseline: Json = serde_json::from_str(&changed(&(case("b", 2) + &case("a", 1)), "").text("base.json")).unwrap();
    let cases = &baseline["cases"];
    assert_eq!(
        json!([baseline["version"], cases[0]["name"], cases[0]["cost"]["flops"], cases[1]["name"]]),
        json!([1, "a", 2, "b"])
    );
}

#[test]
fn the_examples_pass() {
    Folder::new().run(&format!("check {:?}", repository("examples/ipucost.toml"))).succeeded().shows(&["0%"]);
}

#[test]
fn the_first_stored_format_opens_whole() {
    let folder = Folder::new();
    for name in ["ipucost.toml", "ipucost.baseline.json", "values.csv"] {
        folder.write(name, std::fs::read(repository("tests/stored/v1").join(name)).unwrap());
    }
    folder.run("check").exited(3).shows(&[
        "cycles",
        "% rose",
        "figures were corrected since",
        "ipucost check --save-baseline",
    ]);
    // Its figures are those of the model that was then the default.
    folder.write("ipucost.toml", folder.text("ipucost.toml").replace("[defaults]", "[defaults]\nmodel = 'poplibs'"));
    let ran = folder.run("check --json").succeeded();
    let changes = ran.records().into_iter().flat_map(|case| case["changes"].as_array().unwrap().clone());
    let stored: Vec<Json> = changes.filter(|change| !change["old"].is_null()).collect();
    assert!(stored.len() > 10 && stored.iter().all(|change| change["old"] == change["new"]), "{stored:?}");
}

#[test]
fn a_budget_given_twice_is_refused() {
    let line = r#"{"op":"normal","elems":64,"budget":{"cycles":1,"cycles":9999}}"#;
    Folder::new().feed("batch", line).exited(2).shows(&["cycles is given twice"]);
}

#[test]
fn a_default_is_held_to_a_commands_range_only_where_it_is_used() {
    let cases = |task: &str| {
        format!(
            "[defaults]\nrows = 200\n[[case]]\nname = 'a'\nop = 'qr-task'\ntask = '{task}'\nbudget = {{ flops = '1G' }}"
        )
    };
    Folder::with("ipucost.toml", cases("factorize-3x1")).run("check").succeeded();
    Folder::with("ipucost.toml", cases("factorize-3x1w")).run("check").refused(2, &["[defaults]", "--rows", "96"]);
}
