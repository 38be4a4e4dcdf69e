//! The default model, where it is not PopLibs' own.

use crate::support::{Folder, note, notes, record, run};

#[test]
fn a_correction_is_noted_with_poplibs_figure_and_any_doubt() {
    for (request, poplibs, corrected, is_inferred) in [
        ("uniform --elems 64Ki", 8_331, 131_214, false),
        ("reduce add --rows 60000 --cols 1", 204, 30_366, false),
        ("reduce add --elems 60000", 204, 30_366, false),
        ("has-nan --half --elems 4096 --variant 2d", 19_620, 3_270, false),
        ("select --half --elems 4096", 20_586, 32_958, false),
        ("select --in-place --elems 40000", 96, 200_106, true),
        ("clamp --half --elems 4096", 2_124, 14_490, false),
        ("nonlinearity gelu --half --in-place --elems 4096", 5_331, 8_427, false),
        ("nonlinearity gelu-erf --gradient --half --elems 4096", 15_495, 540_837, true),
        ("unary logical-not --type bool --elems 4096", 86_180, 5_252, true),
        ("cast --to uchar --elems 4096", 8_430, 24_822, true),
        ("one-hot --rows 32 --cols 4000 --on 0.9", 19_200, 403_200, true),
        ("binary add --half --broadcast inner --cols 4096 --elems 65536 --tiles all", 3_245, 221, false),
    ] {
        let by_default = record(&format!("{request} --estimate-only"));
        assert_eq!(
            [&by_default["cost"]["poplibs_cycles"], &by_default["cost"]["cycles"]],
            [poplibs, corrected],
            "{request}"
        );
        assert!(note(&by_default, "corrected").replace(',', "").contains(&format!(" {poplibs} cycles")), "{request}");
        let others: Vec<&str> = notes(&by_default).into_iter().filter(|&code| code != "corrected").collect();
        assert_eq!(others, if is_inferred { vec!["rough-estimate"] } else { vec![] }, "{request}");
        let by_poplibs = record(&format!("{request} --model poplibs --estimate-only"));
        assert!(by_poplibs["cost"]["cycles"] == poplibs && !notes(&by_poplibs).contains(&"corrected"), "{request}");
    }
}

#[test]
fn a_gate_catches_a_longer_sum() {
    run("reduce add --rows 1000 --cols 1 --budget cycles=2000").succeeded();
    run("reduce add --rows 60000 --cols 1 --budget cycles=2000").exited(3);
}

#[test]
fn other_hardware_keeps_poplibs_figure_and_says_that_it_is_wrong() {
    let record = record("uniform --elems 4096 --workers 4 --estimate-only");
    assert_eq!(record["cost"]["cycles"], record["cost"]["poplibs_cycles"]);
    assert_eq!(notes(&record), ["estimator-defect"]);
}

#[test]
fn the_table_has_a_second_row_of_cycles_only_where_a_model_differs() {
    let rows = |request: &str| -> Vec<String> {
        let table = run(&format!("{request} --estimate-only")).stdout;
        table
            .lines()
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| name.ends_with("cycles"))
            .map(String::from)
            .collect()
    };
    assert_eq!(rows("binary add --elems 64"), ["cycles"]);
    assert_eq!(rows("uniform --elems 4096"), ["cycles", "poplibs_cycles"]);
    assert_eq!(rows("histogram --half --elems 4096"), ["cycles", "counted_cycles"]);
}

#[test]
fn an_explanation_shows_both_figures() {
    run("uniform --elems 64Ki --explain").shows(&["as corrected", "131,214", "poplibs model", "8,331"]);
    run("clamp --elems 4096 --explain").shows(&["Cycles as corrected", "16,506", "poplibs model", "4,176"]);
    run("reduce add --elems 60000 --explain").shows(&["stage 1", "before the correction", "204"]);
}

#[test]
fn a_default_of_counted_gives_way_to_auto() {
    let cases = "[defaults]\nmodel = 'counted'\n[[case]]\nname = 'a'\nop = 'clamp'\nelems = 4096";
    assert_eq!(Folder::with("ipucost.toml", cases).record("total")["cost"]["cycles"], 16_506);
}
