//! `--plot`.

use crate::support::{Folder, parse_xml};

/// Draws the plot, checks its labels, and returns how many elements it has of one name.
#[track_caller]
fn marks(folder: &Folder, request: &str, labels: &[&str], element: &str) -> usize {
    folder.run(&format!("{request} --plot p.svg"));
    let (elements, texts) = parse_xml(&folder.text("p.svg"));
    assert!(labels.iter().all(|label| texts.iter().any(|text| text.contains(label))), "{request}: {texts:?}");
    assert!(!texts.iter().any(|text| text.contains("NaN")));
    elements.iter().filter(|name| *name == element).count()
}

#[test]
fn a_sweep_has_both_models_a_log_axis_and_its_budget() {
    let labels = ["elems (elements), log scale", "tile cycles", "cycles", "counted_cycles", "budget cycles", "16Ki"];
    assert_eq!(
        marks(
            &Folder::new(),
            "uniform --model poplibs --sweep elems=1Ki..16Ki:x2 --budget cycles=9k",
            &labels,
            "circle"
        ),
        2 * 5
    );
}

#[test]
fn bins_samples_and_launches_are_bars() {
    const BACKGROUND: usize = 1;
    let folder = Folder::new();
    assert_eq!(marks(&folder, "histogram --elems 999 --bins 9", &["count", "value"], "rect"), BACKGROUND + 9);
    assert_eq!(marks(&folder, "uniform --int --elems 999 --min 1 --max 6", &["count"], "rect"), BACKGROUND + 6);
    assert_eq!(marks(&folder, "qr --rows 200 --cols 70", &["flops per launch"], "rect"), BACKGROUND + 7);
}

#[test]
#[cfg_attr(windows, ignore = "no file can have such a name")]
fn degenerate_data_and_odd_names_still_draw() {
    let folder = Folder::with("<a>&.txt", "inf nan");
    assert!(marks(&folder, "dropout --keep-prob 1 --input '<a>&.txt'", &["<a>&.txt"], "rect") > 0);
    for request in [
        "normal --elems 0",
        "bernoulli --elems 9 --prob 1",
        "qr --rows 0 --cols 0",
        "set-seed --sweep tiles=1",
        "uniform --elems 99 --min -1e38 --max 1e38",
    ] {
        assert!(marks(&folder, request, &[], "text") > 0);
    }
}

#[test]
fn a_plot_that_cannot_be_made_leaves_no_file() {
    let folder = Folder::new();
    folder.run("normal --elems 8 --estimate-only --plot p.svg").refused(2, &["--plot"]);
    folder.run("normal --elems 8 --plot p.png").refused(2, &["--plot", ".svg"]);
    folder.run("normal --sweep elems=1..10001 --json --plot p.svg").refused(2, &["10,000"]);
    assert!(folder.files().is_empty());
}

#[test]
fn plots_take_seconds_across_clocks_and_log_axes_across_wide_spans() {
    for (request, label, is_there) in [
        ("normal --elems 4Ki --sweep target=mk2,bow", "seconds", true),
        ("normal --elems 4Ki --sweep workers=4,6", "seconds", false),
        ("histogram --elems 1Mi --sweep tiles=1..1472", "tile cycles, log scale", true),
        ("histogram --elems 1Mi --sweep tiles=1..1472", "tiles, log scale", true),
        ("histogram --elems 100k", "count (elements), log scale", false),
        ("histogram --elems 100k --limits 0", "count (elements), log scale", false),
    ] {
        let folder = Folder::new();
        folder.run(&format!("{request} --plot p.svg")).succeeded();
        assert_eq!(parse_xml(&folder.text("p.svg")).1.iter().any(|text| text == label), is_there, "{request}");
    }
}

fn labels(request: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.run(&format!("{request} --plot p.svg")).succeeded();
    parse_xml(&folder.text("p.svg")).1
}

#[test]
fn categories_get_bars_ticks_get_units_and_no_series_comes_twice() {
    let folder = Folder::new();
    folder.run("matmul --m 64 --k 64 --n 64 --sweep target=mk1,mk2,bow --plot p.svg").succeeded();
    assert!(!parse_xml(&folder.text("p.svg")).0.contains(&"circle".into()));
    let of_targets =
        labels(&format!("model {} --seq 64 --sweep target=mk2,bow --sweep batch=1..3", crate::support::config("gpt2")));
    assert_eq!(of_targets.iter().filter(|label| *label == "seconds target=bow").count(), 1);
    assert!(of_targets.contains(&"tile_bytes, the same for all".into()));
    assert!([" ms", " kB"].iter().all(|unit| of_targets.iter().any(|label| label.ends_with(unit))));
}

#[test]
fn a_histograms_axis_is_linear_unless_most_bars_would_vanish() {
    let is_logarithmic = |values: String| {
        let folder = Folder::with("x.txt", values);
        folder.run("histogram --input x.txt --limits 1,2 --plot p.svg").succeeded();
        folder.text("p.svg").contains("log scale")
    };
    assert!(!is_logarithmic("0.5\n".repeat(1000) + &"1.5\n".repeat(100) + "2.5\n"));
    assert!(is_logarithmic("0.5\n".repeat(1000) + "1.5\n2.5\n"));
}
