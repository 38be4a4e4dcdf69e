//! What a valid request may look like, and what its record holds.

use proptest::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{Folder, estimated, every_op, note, notes, record, run, seeded};

#[test]
fn the_headline_request_has_its_vertex_costs_and_counts() {
    let record = record("histogram --half --elems 4096");
    assert_eq!(record["vertex"], "popops::Histogram1D<half,false,false>");
    // The state, the data, 15 limits, and 16 float counts for each of 6 workers.
    let tile_bytes = 20 + 2 * 4096 + 2 * 15 + 4 * 16 * 6;
    let expected = json!({
        "cycles": 48_108, "poplibs_cycles": 48_108, "counted_cycles": 48_396, "flops": 4096,
        "seconds": 48_108.0 / 1.325e9, "tile_bytes": tile_bytes, "tiles_used": 1,
    });
    assert_eq!(record["cost"], expected);
    let counts = record["output"]["counts"].as_array().unwrap();
    assert_eq!((counts.len(), counts.iter().filter_map(Json::as_u64).sum::<u64>()), (16, 4096));
    assert_eq!(record["notes"], json!([]));
}

#[test]
fn other_spellings_make_the_same_request() {
    let plain = record("histogram --half --elems 4096 --range -1,1 --target bow");
    for flags in
        ["--type FP16 --elems 4Ki", "--type=f16 --elems 32x128", "--half --elems 4_096", "--half --elems 4.096k"]
    {
        assert_eq!(record(&format!("histogram {flags} --range=-1,1 --target BOW")), plain, "{flags}");
    }
    assert_eq!(record("qr-task TASKTYPE_Apply3_Factorize2"), record("qr-task apply3-factorize2"));
    assert_eq!(record("qr-task FactorizeVT_3x1e"), record("qr-task factorize-3x1e"));
}

#[test]
fn a_vertex_name_stands_for_its_command() {
    for (name, command) in [
        ("poprand::Uniform<half>", "uniform --half"),
        ("poprand::UniformSupervisor<half>", "uniform --half"),
        ("poprand::TruncatedNormal< float >", "truncated-normal"),
        ("__runCodelet_poprand__Bernoulli___int", "bernoulli --int"),
        ("popops::Histogram1D<float, false, true>", "histogram --split by-limit"),
        ("popops::HistogramSupervisor<half,true,false>", "histogram --half --abs --split by-data"),
        ("__runCodelet_popops__Histogram1D___float_false_true", "histogram --split by-limit"),
        ("popops::Histogram2D<half,true>", "histogram --half --abs --split 2d"),
    ] {
        assert_eq!(record(&format!("vertex '{name}' --elems 100")), record(&format!("{command} --elems 100")));
    }
    assert_eq!(record("vertex poprand::SetSeed"), record("set-seed"));
}

#[test]
fn params_hold_only_what_is_in_force() {
    let folder = Folder::with("x.txt", "1 2 3");
    let record = folder.record("histogram --input x.txt --limits 2");
    assert!(["elems", "bins", "range", "seed"].iter().all(|key| record["params"].get(key).is_none()));
    assert_eq!(record["detail"]["elems"], 3);
    assert_eq!(folder.record("normal --elems 1 --seed 18446744073709551615")["params"]["seed"], "18446744073709551615");
}

#[test]
fn the_cost_does_not_depend_on_whether_the_kernel_ran() {
    for request in every_op().into_iter().filter(|request| !request.starts_with("asm")) {
        let estimate = record(&format!("{request} --estimate-only"));
        assert_eq!((&estimate["cost"], &estimate["output"]), (&record(&request)["cost"], &Json::Null));
    }
}

#[test]
fn large_work_is_not_run_unasked() {
    for request in ["uniform --elems 268435457 --tiles all", "qr --rows 4096 --cols 2048"] {
        let record = record(request);
        assert!(record["output"].is_null() && notes(&record).contains(&"kernel-skipped"));
    }
}

#[test]
fn a_record_is_the_same_bytes_on_every_level_and_thread_count() {
    for request in ["normal --elems 3M --tiles 9", "histogram --half --elems 2M --bins 300", "uniform --int --elems 2M"]
    {
        let line = |flags: &str| run(&format!("{request} --json {flags}")).succeeded().stdout;
        let expected = line("--simd scalar --threads 1");
        assert!(["--threads 1", "--threads 3", ""].iter().all(|flags| line(flags) == expected), "{request}");
    }
}

#[test]
fn the_summary_is_that_of_the_values() {
    let output = &Folder::with("x.txt", "2 4 4 4 5 5 7 9 0 0").record("dropout --keep-prob 1 --input x.txt")["output"];
    let first = [2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0];
    let expected = json!({"elems": 10, "min": 0.0, "max": 9.0, "mean": 4.0, "zeros": 2, "first": first});
    assert!(expected.as_object().unwrap().iter().all(|(key, value)| output[key] == *value), "{output}");
    assert!((output["std_dev"].as_f64().unwrap() - 7.2f64.sqrt()).abs() < 1e-15);
}

#[test]
fn a_budget_is_met_at_its_limit() {
    run("histogram --half --elems 4096 --budget cycles=48108 --budget flops=4Ki").succeeded();
    run("histogram --half --elems 4096 --budget cycles=48108 --model counted").refused(3, &["48,396", "48,108"]);
    for flags in ["", "--json", "--format csv", "--format markdown", "--print flops", "--explain"] {
        run(&format!("histogram --half --elems 4096 --budget cycles=48107 {flags}")).refused(3, &["48,107"]);
    }
}

#[test]
fn a_vertex_that_would_not_work_fails_any_budget_and_says_what_would() {
    // 98,303 elements is the kernel's limit. 2Mi floats need 14 tiles of 638,976 bytes, as 13 hold 8,306,688.
    for (request, code, tiles) in
        [("normal --elems 98304", "kernel-limit", 2), ("histogram --elems 2Mi", "does-not-fit", 14)]
    {
        assert!(note(&record(request), code).contains(&format!("--tiles {tiles} ")));
        run(&format!("{request} --budget flops=1G")).refused(3, &[code]);
        assert!(!notes(&record(&format!("{request} --tiles {tiles}"))).contains(&code));
    }
}

#[test]
fn known_defects_and_roundings_are_noted() {
    assert!(note(&record("truncated-normal --half --elems 8 --alpha 1"), "kernel-defect").contains("1.875"));
    assert!(note(&record("truncated-normal --half --elems 8 --alpha 3"), "kernel-defect").contains("2.125"));
    assert!(notes(&record("truncated-normal --elems 7")).contains(&"kernel-defect"));
    for sound in ["truncated-normal --half --elems 7", "truncated-normal --elems 8 --alpha 1"] {
        assert!(!notes(&record(sound)).contains(&"kernel-defect"));
    }
    let layer = record("sparse-fc --in-channels 10 --out-channels 10 --batch 2 --nz-ratio 0.07");
    assert_eq!((&layer["cost"]["nonzeros"], notes(&layer)), (&json!(8), vec!["ratio-rounded"]));
}

#[test]
fn every_record_is_valid_by_the_schema() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("record.json", serde_json::from_str(&run("schema").succeeded().stdout).unwrap()).unwrap();
    let schema = compiler.compile("record.json", &mut schemas).unwrap();
    let folder = Folder::with("x.txt", "inf nan 1");
    let flagged = every_op().into_iter().flat_map(|op| [format!("{op} --explain"), estimated(&op), op]);
    let unusual =
        ["dropout --input x.txt --compare x.txt", "normal --elems 0", "histogram --half --elems 9 --limits 1e9"];
    for request in flagged.chain(unusual.map(String::from)) {
        let mut record = folder.run(&format!("{request} --json")).record();
        schemas.validate(&record, schema).unwrap_or_else(|error| panic!("{request}: {error:#}"));
        record["cost"]["flops"] = "many".into();
        assert!(schemas.validate(&record, schema).is_err());
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_vertex_name_is_refused_or_names_the_same_vertex_again(
        name in "(__runCodelet_)?(pop(ops|rand)(::|__))?(Histogram(1D|2D)?|Normal|SetSeed)(Supervisor)?(<|___)?(half|int|é)?([,_](true|false)?){0,2}>?",
    ) {
        let cost = |name: &str| {
            let request = ipucost::Request::new("vertex")?.with("vertex", name)?;
            ipucost::evaluate(&if name.contains("SetSeed") { request } else { request.with("elems", 99)? })
        };
        match cost(&name).map(|record| json!(record)) {
            Ok(record) => prop_assert_eq!(json!(cost(record["vertex"].as_str().unwrap()).unwrap()), record),
            Err(error) => prop_assert!(error.to_string().starts_with("vertex: "), "{error}"),
        }
    }
}

#[test]
fn advice_on_tiles_names_a_count_that_works_and_no_other() {
    let request = "histogram --half --elems 30M --bins 5000 --target mk1 --estimate-only";
    let advice = note(&record(request), "does-not-fit").split("--tiles ").nth(1).unwrap().to_owned();
    let tiles = advice.split_once(" would do").unwrap().0;
    let fits = |tiles: &str| !notes(&record(&format!("{request} --tiles {tiles}"))).contains(&"does-not-fit");
    assert!(fits(tiles) && !fits("262"));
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
