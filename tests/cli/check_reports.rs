//! What `check` prints, in each format.

use crate::baselines::seed_case;
use crate::support::{Folder, run};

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

#[cfg(unix)]
#[test]
fn no_name_or_path_steers_a_terminal_or_a_log() {
    let name = format!("::error::a\n::error::b \x1b[2J{} ::error::c", "x".repeat(60));
    let (file, quoted) = (format!("{name}.toml"), |text: &str| shlex::try_quote(text).unwrap().into_owned());
    let header = serde_json::json!({&name: {"dtype": "U8", "shape": [1], "data_offsets": [0, 1]}, "w": {"dtype": "U8", "shape": [1], "data_offsets": [1, 2]}});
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

#[test]
fn every_report_has_each_note_once_with_its_cases() {
    let case = |name: &str| {
        format!("[[case]]\nname = '{name}'\nop = 'uniform'\nelems = 4096\nrepeat = 2\nbudget = {{ cycles = 9000 }}\n")
    };
    let folder = Folder::with("ipucost.toml", case("first") + &case("second"));
    for format in ["table", "markdown", "junit", "github"] {
        let ran = folder.run(&format!("check --format {format}")).succeeded();
        assert_eq!(
            ran.shows(&["corrected", "in first, second", "unchecked-repeat"]).stdout.matches("corrected").count(),
            1
        );
    }
    assert_eq!(folder.run("check --format csv").refused(0, &["unchecked-repeat"]).column("notes")[0], "corrected");
}

#[cfg(unix)]
#[test]
fn a_failure_is_said_once_in_plain_units_within_the_terminal() {
    let case = "[[case]]\nname = 'a product of some size'\nop = 'matmul'\nm = 4096\nk = 4096\nn = 4096\nhalf = true\n";
    let folder = crate::baselines::saved(case);
    folder.write("ipucost.toml", case.replace("m = 4096", "m = 4100") + "budget = { seconds = '0.5ms', flops = '9T' }");
    for command in ["check", "total"] {
        let printed = folder.shell(&format!("ipucost {command} 2>&1")).exited(3).stdout;
        assert_eq!(printed.matches("over 500 µs").count(), 1, "{printed}");
        assert!(printed.lines().all(|line| line.chars().count() <= 80), "{printed}");
    }
}

#[test]
fn a_missing_case_file_gets_a_first_case_that_works() {
    let error = run("check").refused(1, &["ipucost.toml"]).stderr;
    Folder::with("ipucost.toml", error.split_once("\n\n").unwrap().1).run("check").succeeded();
}

#[test]
fn no_name_is_a_runners_command_or_turns_the_text() {
    let folder = Folder::with("ipucost.toml", seed_case("a ##[error]b \u{202e}c", "budget = { cycles = 1 }"));
    for format in ["table", "markdown", "json", "csv", "junit", "github"] {
        let ran = folder.run(&format!("check --format {format}")).exited(3);
        assert!(!ran.stdout.contains("##[") && !ran.stdout.contains('\u{202e}'), "{ran:?}");
    }
}
