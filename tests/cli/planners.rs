//! `matmul` and the plan of `sparse-fc`: their words, notes and errors. Their figures are in the vectors.

use serde_json::{Value as Json, json};

use crate::support::{Folder, note, notes, record, repository, run};

const FEED_FORWARD: &str = "matmul --m 512 --k 768 --n 3072 --half";
const SPARSE: &str = "sparse-fc --in-channels 768 --out-channels 3072 --batch 512 --block 16x16 --half";

fn cycles(request: &str) -> u64 {
    record(request)["cost"]["cycles"].as_u64().unwrap()
}

#[test]
fn the_table_says_what_the_plan_is_and_what_would_be_faster() {
    // 2 x 512 x 768 x 3072 flops in 51,625 cycles at 1.325 GHz, of a peak of 128 x 1,472 in each.
    run(&format!("{FEED_FORWARD} --explain")).shows(&[
        "51,625",
        "62 TFLOP/s",
        "24.8% of peak",
        "16 along the rows, 4 along the inner side, 23 along the columns",
        "amp on 8 matrix units",
        "the left matrix in the matrix unit",
        "compute 34,705",
        "--partials half is 1.63 times as fast: 31,745 cycles",
    ]);
}

#[test]
fn a_plan_pinned_by_its_own_choices_is_the_same_plan() {
    for request in [
        FEED_FORWARD,
        "matmul --m 9 --k 1 --n 30 --groups 40 --half",
        "matmul --m 900 --k 3000 --n 700 --memory-proportion 0.02",
    ] {
        let searched = record(request);
        let plan = &searched["detail"]["plan"];
        let pin = |key: &str| format!(" --{key} {}", plan[key].to_string().replace(['[', ']', '"'], ""));
        let pinned = record(&format!(
            "{request}{}",
            ["swap", "method", "grain", "combine", "split", "serial"].map(pin).concat()
        ));
        assert_eq!((&pinned["cost"], &pinned["detail"]), (&searched["cost"], &searched["detail"]));
        assert_eq!((&pinned["params"]["swap"], searched["params"].get("swap")), (&plan["swap"], None));
    }
}

#[test]
fn pins_that_leave_no_plan_name_the_rule() {
    for (pins, words) in [
        ("--split 100,100,1", "more tiles"),
        ("--combine 2", "--combine needs"),
        ("--method amp --grain 1,3,8", "no vertex"),
        ("--serial 2,2,1", "--serial may"),
        ("--split 1,1,1,2", "groups"),
        ("--swap true --method amp --split 31,1,1 --serial 1,1,1", "held side"),
        ("--method vmac --split 1,1,1 --serial 1,1,1", "one grain"),
        ("--swap true --method amp --split 1,1,1000", "streamed side"),
    ] {
        run(&format!("{FEED_FORWARD} {pins}")).refused(2, &[words]);
    }
    run("matmul --m 1Mi --k 1Mi --n 17").refused(2, &["2^44"]);
    run(&format!("{SPARSE} --nz-ratio 0.1 --split 1,1,3")).refused(2, &["--split", "divide the batch"]);
    run("sparse-fc --in-channels 4 --out-channels 4 --block 2x2 --nz-ratio 0.5 --split 1,1,1")
        .refused(2, &["--split", "multiple of 4"]);
}

#[test]
fn notes_say_what_was_ignored_raised_or_impossible() {
    let small = "sparse-fc --in-channels 64 --out-channels 64 --nz-ratio 0.5";
    for (request, expected) in [
        ("matmul --m 8 --k 8 --n 8 --partials half".into(), &["partials-ignored"][..]),
        (format!("{FEED_FORWARD} --memory-proportion 0.0001"), &["memory-limit-raised"]),
        ("matmul --m 16Ki --k 16Ki --n 16Ki --memory-proportion 0".into(), &["does-not-fit"]),
        (format!("{small} --batch 3"), &["batch-padded"]),
        (format!("{small} --batch 4 --half --partials half"), &["partials-ignored"]),
        (format!("{small} --block 2x2"), &["no-plan"]),
        (format!("{small} --groups 2000"), &["no-plan"]),
    ] {
        assert_eq!(notes(&record(&request)), expected, "{request}");
    }
    let unplanned = record(&format!("{small} --block 2x2"));
    run(&format!("{small} --block 2x2 --print cycles")).refused(2, &["null", "multiple of 4"]);
    for budget in ["cycles=1M", "floor_cycles=1M"] {
        let ran = run(&format!("{small} --block 2x2 --budget {budget}")).refused(3, &["no-plan", "multiple of 4"]);
        assert!(!ran.stderr.contains("null"));
    }
    assert_eq!(unplanned["cost"]["nonzeros"], 2048);
    assert!(
        ["/cost/cycles", "/cost/stored_bytes", "/detail/plan", "/detail/steps"]
            .iter()
            .all(|key| unplanned.pointer(key) == Some(&Json::Null))
    );
}

#[test]
fn break_even_is_the_last_density_that_keeps_up_with_the_matmuls() {
    let dense = |[m, k, n]: [u32; 3]| cycles(&format!("matmul --m {m} --k {k} --n {n} --half"));
    let products = [[512, 768, 3072], [512, 3072, 768], [768, 512, 3072]].map(dense);
    for (pass, dense_cycles) in [("inference", products[0]), ("training", products.iter().sum())] {
        let cost =
            record(&format!("{SPARSE} --pass {pass} --nz-ratio 0.1 --break-even --partials float"))["cost"].clone();
        let sparse = |ratio: f64| cycles(&format!("{SPARSE} --pass {pass} --nz-ratio {ratio}"));
        assert_eq!(
            (&cost["dense_cycles"], &cost["speedup"]),
            (&json!(dense_cycles), &json!(dense_cycles as f64 / sparse(0.1) as f64))
        );
        let ratio = cost["break_even_ratio"].as_f64().unwrap();
        assert!(sparse(ratio) <= dense_cycles && sparse(ratio + 1.0 / 1024.0) > dense_cycles);
    }
    run(&format!("{SPARSE} --nz-ratio 0.9 --break-even")).shows(&["Dense is faster here", "up to a density of"]);
    let unplanned = record("sparse-fc --in-channels 8 --out-channels 8 --block 2x2 --nz-ratio 0.5 --break-even");
    assert_eq!((&unplanned["cost"]["speedup"], &unplanned["cost"]["break_even_ratio"]), (&Json::Null, &Json::Null));
}

/// The first release saved the baseline. Its cases have a default budget on cycles, and a layer that does not fit.
#[test]
fn a_sparse_layer_is_gated_as_any_other_work_is() {
    let folder = Folder::new();
    for name in ["sparse.toml", "sparse.baseline.json"] {
        folder.write(name, std::fs::read(repository("tests/stored").join(name)).unwrap());
    }
    folder.run("check sparse.toml --baseline sparse.baseline.json").exited(3).shows(&[
        "3 of 4",
        "planned cycles 367,374 over 50,000",
        "does-not-fit",
        "no-plan",
    ]);
    let too_large = "sparse-fc --in-channels 4096 --out-channels 4096 --batch 64 --nz-ratio 0.5 --block 8x8 --tiles 4";
    run(&format!("{too_large} --budget flops=1T")).exited(3);
    run(&format!("{too_large} --budget cycles=1T")).exited(3);
    let header = run(&format!("{SPARSE} --nz-ratio 0.1 --format csv")).stdout;
    assert!(header.lines().next().unwrap().ends_with(
        "dense_floor_cycles,partials,memory_proportion,cycles,seconds,temp_bytes,tiles_used,stored_bytes,passed,notes"
    ));
}

#[test]
fn a_rounded_ratio_gets_no_advice_that_poplibs_cannot_take() {
    let layer = record("sparse-fc --in-channels 10 --out-channels 10 --nz-ratio 0.07");
    assert!(!note(&layer, "ratio-rounded").contains("--nonzeros"));
}

#[test]
fn the_dense_rival_takes_half_partials_unless_partials_are_given() {
    let layer = "sparse-fc --half --in-channels 4096 --out-channels 4096 --nz-ratio 1/16 --block 16x16 --break-even";
    let dense = |partials: &str| cycles(&format!("matmul --half --m 1024 --k 4096 --n 4096 --partials {partials}"));
    assert_eq!(record(&format!("{layer} --batch 1024"))["cost"]["dense_cycles"], dense("half"));
    assert_eq!(record(&format!("{layer} --batch 1024 --partials float"))["cost"]["dense_cycles"], dense("float"));
    run(&format!("{layer} --batch 64 --tiles 32")).shows(&["half partials, and does not fit", "dense-does-not-fit"]);
}

#[test]
fn a_proportion_may_be_a_percentage_and_a_layer_may_have_a_clock() {
    let product = "matmul --m 64 --k 64 --n 64 --memory-proportion";
    assert_eq!(record(&format!("{product} 25%"))["params"]["memory_proportion"], 0.25);
    assert!(note(&record(&format!("{product} 25")), "large-proportion").contains("0.25"));
    assert_eq!(record(&format!("{SPARSE} --nz-ratio 0.1 --clock 1.85G"))["target"]["clock"], 1_850_000_000);
}
