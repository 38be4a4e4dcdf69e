//! `--sweep`.

use crate::support::{Folder, record, run};

#[test]
fn crossed_points_come_in_order_and_equal_single_requests() {
    let swept =
        run("histogram --sweep type=half,float --sweep elems=1Ki..4Ki:x2 --sweep bins=2..9:7 --json").succeeded();
    let mut records = swept.records().into_iter();
    for element in ["half", "float"] {
        for (elems, bins) in [(1024, 2), (1024, 9), (2048, 2), (2048, 9), (4096, 2), (4096, 9)] {
            assert_eq!(
                records.next(),
                Some(record(&format!("histogram --{element} --elems {elems} --bins {bins} --estimate-only")))
            );
        }
    }
    assert_eq!(records.next(), None);
}

#[test]
fn a_csv_row_is_that_of_a_single_request() {
    for (request, key, values) in
        [("truncated-normal --elems 99", "alpha", ["1", "2.5"]), ("histogram --half", "elems", ["7", "1M"])]
    {
        let swept = run(&format!("{request} --sweep {key}={} --format csv", values.join(","))).succeeded().stdout;
        let singles = values.map(|value| run(&format!("{request} --{key} {value} --format csv")).stdout);
        assert_eq!(swept, format!("{}{}", singles[0], singles[1].split_once('\n').unwrap().1));
    }
}

#[test]
fn any_command_and_any_single_valued_key_can_be_swept() {
    let column = |arguments: &str, name| run(&format!("{arguments} --format csv")).succeeded().column(name);
    assert_eq!(column("qr --rows 200 --cols 70 --sweep pipelined=false,true", "launches"), ["7", "5"]);
    assert_eq!(column("qr-task --sweep task=factorize-1x1,apply1", "flops"), ["68800", "101376"]);
    assert_eq!(column("qr-task --sweep task=factorize-1x1,apply1", "cols"), ["", "32"]);
    assert_eq!(column("set-seed --tiles all --sweep target=mk1,bow", "tiles_used"), ["1216", "1472"]);
    assert_eq!(
        column("sparse-fc --in-channels 8 --out-channels 8 --sweep nz-ratio=0..1:0.5", "nonzeros"),
        ["0", "32", "64"]
    );
    assert_eq!(column("vertex --elems 4 --sweep vertex=Normal<half>,Histogram2D<half,true>", "flops"), ["12", "8"]);
}

#[test]
fn the_table_marks_where_the_automatic_split_changes() {
    // With 6 limits each worker takes one. By limit that is 6 * (42 + 17 + 3 * 1024) cycles.
    run("histogram --half --elems 4096 --sweep bins=6..8").shows(&["by-data", "7 18,786", "by-limit*", "by-data*"]);
}

#[test]
fn a_sweep_reads_standard_input_once_and_runs_the_kernel_on_request() {
    let ran = Folder::new().feed("histogram --input - --sweep bins=2,3 --run --print output.counts", "0 1 2 6");
    assert_eq!(ran.succeeded().stdout, "3\n1\n2\n1\n1\n");
}

#[test]
fn a_point_over_budget_fails_the_sweep_and_the_rest_go_on() {
    let ran = run("normal --sweep elems=30,10,40 --budget flops=60 --format csv").refused(3, &["2 of 3", "elems=30"]);
    assert_eq!(ran.column("flops"), ["90", "30", "120"]);
}

#[test]
fn an_invalid_sweep_is_refused_before_anything_is_printed() {
    for (sweep, words) in [
        ("elms=1,2", "'elems'"),
        ("elems=1..10001", "10,000"),
        ("elems=1..4000 --sweep seed=1..4000 --json", "10,000,000"),
        ("elems=1,2 --sweep elems=3", "twice"),
        ("elems=8 --sweep bins=2..70000 --json", "65,535"),
        ("elems=8 --sweep type=half,int", "type=int"),
    ] {
        assert_eq!(run(&format!("histogram --sweep {sweep}")).refused(2, &["--sweep", words]).stdout, "");
    }
}

#[test]
fn a_sweep_gives_the_notes_of_a_single_request() {
    run("histogram --half --limits 1e9 --sweep elems=8,9 --format csv").refused(0, &["infinite-limits at 2 points"]);
}

#[test]
fn threads_change_neither_the_order_nor_the_end_of_a_sweep_of_plans() {
    let request =
        "conv --in-channels 6 --out-channels 6 --size 9x9 --sweep kernel=3,1 --sweep groups=1,3,2,6,4,1 --format csv";
    let [alone, shared] =
        [1, 4].map(|threads| run(&format!("{request} --threads {threads}")).refused(2, &["groups=4"]));
    assert_eq!(alone.column("groups"), ["1", "3", "2", "6"]);
    assert_eq!(shared.stdout, alone.stdout);
    let long = run("matmul --k 8 --n 8 --sweep m=1..301 --print flops").succeeded().stdout;
    assert_eq!(long, (1..=301).map(|rows| format!("{}\n", 128 * rows)).collect::<String>());
}
