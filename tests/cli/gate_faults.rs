//! Ways in which a gate could pass by accident, or advise what does not help.

use serde_json::{Value as Json, json};

use crate::support::{Folder, bytes, note, notes, npy, run};

fn seed_case(name: &str, keys: &str) -> String {
    format!("[[case]]\nname = {}\nop = 'set-seed'\n{keys}\n", json!(name))
}

fn saved(cases: &str) -> Folder {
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
        folder.run("check --baseline less.json").exited(3).shows(&[&format!("no {metric}")]);
    }
    folder.write("twice.json", text.replace("\"flops\"", "\"cycles\""));
    folder.run("check --baseline twice.json").refused(1, &["cycles twice"]);
}

#[test]
fn an_unused_baseline_is_noted_and_the_case_file_can_name_one() {
    let folder = saved(&seed_case("a", "budget = { cycles = 999 }"));
    let dearer = seed_case("a", "budget = { cycles = 999 }\nworkers = 7");
    folder.write("ipucost.toml", &dearer);
    folder.run("check").refused(0, &["ipucost.baseline.json was not used"]);
    folder.run("check --tolerance 1%").refused(2, &["--baseline"]);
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
        assert!(!ran.shows(&["lower the cost or raise the budget"]).stdout.contains("--save-baseline"));
    }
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

#[test]
fn rounding_the_compared_file_is_noted() {
    let record = Folder::with("x.txt", "1.0004 0.9998").record("bernoulli --half --prob 1 --elems 2 --compare x.txt");
    assert!(note(&record, "rounded-input").contains("changed 2 values"));
}

#[test]
fn a_transposed_shape_does_not_compare_equal_and_a_flat_one_does() {
    let compare = |shape: &str| {
        Folder::with("x.npy", npy("<f4", false, shape, bytes(&[1f32; 6])))
            .run("bernoulli --prob 1 --elems 2x3 --compare x.npy")
    };
    compare("(3, 2)").refused(3, &["3 x 2", "2 x 3"]);
    for shape in ["(2, 3)", "(6,)", "(6, 1)", "(1, 2, 3)"] {
        compare(shape).succeeded();
    }
}

#[test]
fn whatever_is_written_as_csv_is_read_back() {
    let folder = Folder::new();
    for request in [
        "uniform --int --elems 4x2 --min 1 --max 6",
        "uniform --int --elems 4x3 --min 100 --max 999",
        "uniform --int --elems 1x2 --min 0 --max 1",
        "uniform --half --elems 2x3x2 --min 128.125 --max 128.125",
        "normal --elems 0",
    ] {
        folder.record(&format!("{request} --output d.bin"));
        folder.record(&format!("{request} --output d.csv"));
        assert_eq!(
            notes(&folder.record(&format!("{request} --compare d.csv"))).iter().find(|&&code| code != "models-differ"),
            None
        );
        let expected: Vec<f32> = match request.contains("--int") {
            true => folder.values::<i32>("d.bin").into_iter().map(|value| value as f32).collect(),
            false => folder.values::<half::f16>("d.bin").into_iter().map(f32::from).collect(),
        };
        assert_eq!(folder.floats_of("d.csv"), expected, "{request}");
    }
    // As the first release wrote it.
    folder.write("old.csv", "5,5\n5,5\n");
    folder.run("uniform --int --elems 2x2 --min 5 --max 5 --compare old.csv").succeeded();
}

#[test]
fn a_sweep_gives_the_notes_of_a_single_request() {
    run("histogram --half --limits 1e9 --sweep elems=8,9 --format csv").refused(0, &["infinite-limits at 2 points"]);
}

#[test]
fn annotations_are_relative_to_the_workspace_and_at_most_ten() {
    let cases: String = (0..14).map(|index| seed_case(&format!("c{index}"), "budget = { cycles = 1 }")).collect();
    let folder = Folder::with("costs/ipucost.toml", cases);
    let mut command = folder.command("check --format github");
    let output = command.current_dir(folder.path("costs")).env("GITHUB_WORKSPACE", folder.path("")).output().unwrap();
    let log = String::from_utf8(output.stdout).unwrap();
    let annotations: Vec<&str> = log.lines().filter(|line| line.starts_with("::")).collect();
    assert!(
        annotations.len() == 10 && annotations.iter().all(|line| line.starts_with("::error file=costs/ipucost.toml,"))
    );
    assert!(annotations[9].contains("5 more cases") && log.contains("c13"), "{log}");
}

#[test]
fn junit_has_a_time_for_each_suite_and_case() {
    let report = Folder::with("ipucost.toml", seed_case("a", "budget = { cycles = 999 }")).run("check --format junit");
    assert_eq!(report.stdout.matches(r#"time="0""#).count(), 3);
}

#[test]
fn a_baseline_larger_than_any_case_file_is_read() {
    let folder = saved(&seed_case("a", ""));
    let mut baseline: Json = serde_json::from_str(&folder.text("ipucost.baseline.json")).unwrap();
    baseline["padding"] = "x".repeat(1 << 26).into();
    folder.write("large.json", baseline.to_string());
    folder.run("check --baseline large.json").succeeded();
}

#[cfg(unix)]
#[test]
fn no_name_or_path_steers_a_terminal_or_a_log() {
    let name = format!("::error::a\n::error::b \x1b[2J{} ::error::c", "x".repeat(60));
    let (file, quoted) = (format!("{name}.toml"), |text: &str| shlex::try_quote(text).unwrap().into_owned());
    let header = json!({&name: {"dtype": "U8", "shape": [1], "data_offsets": [0, 1]}, "w": {"dtype": "U8", "shape": [1], "data_offsets": [1, 2]}});
    let folder = Folder::with("x.safetensors", crate::support::safetensors(&header.to_string(), &[1, 2]));
    let unreadable = "[[case]]\nname = 'b'\nop = 'dropout'\ninput = 'x.safetensors'\nbudget = { cycles = 1 }";
    folder.write(&file, seed_case(&name, "budget = { cycles = 1 }") + unreadable);
    let (name, file) = (quoted(&name), quoted(&file));
    let checks = ["table", "markdown", "csv", "json", "junit"].map(|format| format!("check {file} --format {format}"));
    let others = [
        format!("check {file} --baseline {name}"),
        format!("check {file} --save-baseline {name}"),
        format!("histogram --input {name}"),
        format!("histogram --input x.safetensors --tensor {name}"),
        format!("histogram --input x.safetensors --tensor {name} --print params.tensor"),
        format!("histogram --input x.safetensors --sweep tensor={name} --budget cycles=1 --format csv"),
        format!("histogram {name}"),
        format!("histogram --elems 8 --format {name}"),
    ];
    for arguments in checks.iter().chain(&others) {
        let ran = folder.run(arguments);
        let printed = ran.stdout + &ran.stderr;
        assert!(printed.contains("error::") && !printed.contains('\x1b'), "{printed}");
        assert!(!printed.lines().any(|line| line.trim_start().starts_with("::")), "{printed}");
    }
}
