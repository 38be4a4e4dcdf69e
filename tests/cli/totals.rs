//! `total`, and `[total]` in `check`.

use serde_json::json;

use crate::support::{Folder, note, run};

/// 48,108 cycles three times, and 176.
const CASES: &str = "[[case]]\nname = 'count'\nop = 'histogram'\nhalf = true\nelems = 4096\nrepeat = 3\n[[case]]\nname = 'seed'\nop = 'set-seed'\n";

fn with_cases(more: &str) -> Folder {
    Folder::with("ipucost.toml", format!("{CASES}{more}"))
}

#[test]
fn a_total_counts_each_case_times_its_repeat() {
    let total = with_cases("").record("total");
    assert_eq!(total["cost"], json!({"cycles": 144_500, "seconds": 144_500.0 / 1.325e9, "flops": 3 * 4096}));
    assert_eq!(
        total["detail"]["rows"][0],
        json!({"name": "count", "op": "histogram", "repeat": 3, "cycles": 144_324, "share": 144_324.0 / 144_500.0})
    );
    let noted = with_cases("[[case]]\nname = 'coin'\nop = 'bernoulli'\nelems = 4096").record("total");
    assert!(note(&noted, "corrected").contains("coin"));
}

#[test]
fn what_cannot_be_added_is_named() {
    with_cases("target = 'bow'").run("total").refused(2, &["'seed'", "clock"]);
    with_cases("[[case]]\nname = 'gpu'\nop = 'qr-task'\ntask = 'apply1'")
        .run("total")
        .refused(2, &["'gpu'", "no cycles"]);
    with_cases("[[case]]\nname = 'loop'\nop = 'total'").run("total").refused(2, &["'loop'", "cannot be a total"]);
    with_cases("repeat = -1").run("total").refused(2, &["line 7", "repeat"]);
    with_cases("[total]\ncycles = 1").run("check").refused(2, &["only a budget"]);
}

#[test]
fn total_and_check_both_hold_the_sum_and_each_case_to_its_budget() {
    for command in ["total", "check"] {
        with_cases("[total]\nbudget = { cycles = 144_500 }").run(command).succeeded();
        with_cases("[total]\nbudget = { cycles = 144_499 }").run(command).exited(3);
        with_cases("budget = { cycles = 175 }\n[total]\nbudget = { cycles = '1M' }").run(command).exited(3);
    }
    let has_total = |more| with_cases(more).run("check --save-baseline -").succeeded().stdout.contains("144500");
    assert!(has_total("[total]") && !has_total(""));
}

#[test]
fn work_that_cannot_run_fails_a_total_and_a_baseline_is_not_silently_unused() {
    let folder = Folder::with("ipucost.toml", "baseline = 'b.json'\n[[case]]\nname = 'big'\nop = 'fill'\nelems = '1M'");
    folder.run("total").refused(3, &["does-not-fit", "big"]).shows(&["unused-baseline", "b.json"]);
    run("fill --elems 1M").succeeded().shows(&["cannot run", "does-not-fit", "cycles"]);
}
