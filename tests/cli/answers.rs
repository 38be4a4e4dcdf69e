//! Answers that are right in their figures and could still mislead.

use crate::support::{Folder, note, notes, parse_xml, record, run};

#[test]
fn advice_on_tiles_names_a_count_that_works_and_no_other() {
    let request = "histogram --half --elems 30M --bins 5000 --target mk1 --estimate-only";
    let advice = note(&record(request), "does-not-fit").split("--tiles ").nth(1).unwrap().to_owned();
    let tiles = advice.strip_suffix(" would do").unwrap();
    let fits = |tiles: &str| !notes(&record(&format!("{request} --tiles {tiles}"))).contains(&"does-not-fit");
    assert!(fits(tiles) && !fits("262"));
}

#[test]
fn edges_keep_their_whole_digits_and_magnitudes_start_at_zero() {
    run("histogram --half --abs --limits 2^-14,2^14,2^15 --elems 100").shows(&[
        "share 0 2^-14",
        "2^-14 16384",
        "16384 32768",
    ]);
}

#[test]
fn counts_over_several_tiles_may_pass_a_floats_digits() {
    let folder = Folder::with("zeros.bin", vec![0; 2 * 16_777_219]);
    let record = folder.record("histogram --half --input zeros.bin --limits 1 --tiles all");
    assert_eq!((&record["output"]["counts"][0], notes(&record)), (&16_777_219.into(), vec![]));
}

#[test]
fn keeping_everything_is_a_copy_in_poplibs() {
    let (all, some) = (record("dropout --elems 99 --keep-prob 1"), record("dropout --elems 99"));
    assert!(note(&all, "no-vertex").contains("ignores the scale") && notes(&some).is_empty());
    assert_eq!(all["cost"], some["cost"]);
}

#[test]
fn a_uniform_that_can_leave_its_range_says_so() {
    for (range, leaves) in
        [("1e-6 --max 2e-6", true), ("-2e-6 --max -1e-6", true), ("0 --max 1", false), ("0.1 --max 0.3", false)]
    {
        let record = record(&format!("uniform --half --elems 4096 --min {range}"));
        assert_eq!(notes(&record).contains(&"outside-range"), leaves, "{range}");
    }
}

#[test]
fn a_rounded_ratio_gets_no_advice_that_poplibs_cannot_take() {
    let layer = record("sparse-fc --in-channels 10 --out-channels 10 --nz-ratio 0.07");
    assert!(!note(&layer, "ratio-rounded").contains("--nonzeros"));
}

#[test]
fn dependent_columns_are_noted() {
    for (rows, is_deficient) in [("1 2 3\n4 5 9\n7 8 15\n1 1 2", true), ("0 0\n0 0", true), ("1 0\n0 1e-12", false)] {
        let record = Folder::with("a.txt", rows).record("qr --input a.txt");
        assert_eq!(notes(&record).contains(&"rank-deficient"), is_deficient, "{rows}");
    }
}

#[test]
fn a_pasted_report_line_gives_its_vertex() {
    assert_eq!(record("vertex 'poprand::Dropout<half>   34,048 B' --elems 8"), record("dropout --half --elems 8"));
}

#[test]
fn units_fractions_lists_and_architecture_names_are_taken() {
    // 48,108 cycles at 1.325 GHz are 36.31 µs.
    for (limit, code) in [("37us", 0), ("36us", 3), ("0.037ms", 0), ("36300ns", 3), ("1s", 0), ("5m", 2)] {
        run(&format!("histogram --half --elems 4096 --budget seconds={limit}")).exited(code);
    }
    let swept = run("sparse-fc --in-channels 8 --out-channels 8 --sweep nz-ratio=1/64..1:x2 --print nonzeros");
    assert_eq!(swept.stdout, "1\n2\n4\n8\n16\n32\n64\n");
    assert_eq!(run("set-seed --clock 1k --print cycles,seconds").stdout, "176\t0.176\n");
    assert_eq!(run("set-seed --sweep target=ipu1,IPU2,ipu21 --print target.name").stdout, "mk1\nmk2\nc600\n");
}

#[test]
fn plots_take_seconds_across_clocks_and_log_axes_across_wide_spans() {
    for (request, label, is_there) in [
        ("normal --elems 4Ki --sweep target=mk2,bow", "seconds", true),
        ("normal --elems 4Ki --sweep workers=4,6", "seconds", false),
        ("histogram --elems 1Mi --sweep tiles=1..1472", "tile cycles, log scale", true),
        ("histogram --elems 1Mi --sweep tiles=1..1472", "tiles, log scale", true),
        ("histogram --elems 100k", "count (elements), log scale", true),
        ("histogram --elems 100k --limits 0", "count (elements), log scale", false),
    ] {
        let folder = Folder::new();
        folder.run(&format!("{request} --plot p.svg")).succeeded();
        assert_eq!(parse_xml(&folder.text("p.svg")).1.iter().any(|text| text == label), is_there, "{request}");
    }
}

#[test]
fn the_schema_has_no_formats_outside_the_draft() {
    assert!(!run("schema").succeeded().stdout.contains("\"format\""));
}

#[test]
fn completions_offer_metrics_and_vertices() {
    run("completions bash").shows(&["--budget) COMPREPLY=($(compgen -W \"cycles poplibs_cycles", "poprand::Uniform"]);
}

#[test]
fn parameters_that_came_later_follow_the_old_csv_columns() {
    let ran = Folder::with("x.csv", "1\n2").run("histogram --input x.csv --no-header --format csv").succeeded();
    assert!(ran.stdout.lines().next().unwrap().ends_with(",tile_bytes,tiles_used,no_header"));
}
