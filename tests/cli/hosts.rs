//! PopTorch's defaults and lines, the chips to ask for, and the host. The vectors `poptorch` hold most of the figures.

use serde_json::json;

use crate::support::{Folder, config, graph, note, notes, record, run};

fn bert(flags: &str) -> String {
    format!("model {} --seq 128 {flags}", config("bert-base"))
}

fn resnet(flags: &str) -> String {
    format!("model {} --batch 16 --half --partials half --target bow {flags}", graph("resnet50"))
}

#[test]
fn the_note_on_the_host_names_the_largest_cause() {
    for (flags, cause) in [("", "streams"), ("--host-seconds 2ms", "host's seconds"), ("--loader-rate 5000", "loader")]
    {
        assert!(note(&record(&resnet(flags)), "host-bound").contains(cause), "{flags}");
    }
    assert!(note(&record(&resnet("")), "host-bound").contains("--input-bytes 1"));
    assert!(!notes(&record(&resnet("--host overlap"))).contains(&"host-bound"));
    // A bow's clock is 1.85 GHz, and the loader takes 16 / 5,000 seconds.
    assert_eq!(record(&resnet("--loader-rate 5000"))["cost"]["cycles"], 5_920_000);
}

#[test]
fn flags_of_the_host_are_checked() {
    for flag in ["--input-bytes 1", "--host-seconds 1ms", "--loader-rate 9"] {
        run(&resnet(&format!("--host none {flag}"))).refused(2, &["--host none", flag.split(' ').next().unwrap()]);
    }
    for flag in ["--input-bytes 5", "--host-seconds 3601", "--loader-rate 0", "--masked-share 0", "--masked-share 1.5"]
    {
        run(&resnet(flag)).refused(2, &[flag.split(' ').next().unwrap()]);
    }
    assert_eq!(run(&resnet("--sweep input-bytes=1,2 --format csv")).column("params.input_bytes"), ["1", "2"]);
}

#[test]
fn the_line_on_precision_follows_the_answer() {
    let table = run(&bert("--batch 2 --pass training --pipeline 2")).succeeded().stdout.replace('\n', " ");
    let line = "With --half --partials half --gradient-type half --state-bytes 6 it would be tight, at 97%, and 2.4 times as fast.";
    assert!(table.find(line) < table.find("One training step") && table.contains(line), "{table}");
}

#[test]
fn the_lines_of_poptorch_are_printed_bare_and_never_wrapped() {
    let request = bert("--pass training --half --pipeline 2");
    let lines = run(&format!("{request} --print detail.poptorch")).succeeded().stdout;
    assert!(lines.starts_with("opts = poptorch.Options()\nmodel = model.half()\n"));
    let table = run(&request).stdout;
    assert!(lines.lines().all(|line| table.contains(line)) && table.contains("front its embedding"));
    run(&bert("--pass training --masked-share 0.15 --half")).shows(&["no option for --masked-share"]);
    run(&bert("--pass training --optimizer none")).shows(&["a real step needs an --optimizer"]);
}

#[test]
fn chips_are_rounded_and_obstacles_are_named() {
    assert!(note(&record(&bert("--pipeline 3")), "chips-rounded").contains("ask for 4"));
    assert_eq!(record(&bert("--half --pod 7"))["cost"]["chips_used"], 4);
    let cards = record(&bert("--half --pass training --pod 16 --target c600"));
    assert!(cards["cost"]["chips_used"] == 8 && note(&cards, "chips-rounded").contains("linked"));
    run(&bert("--half --pass training --replicas 16 --target c600 --budget seconds=100")).exited(3);
    let uneven = record(&bert("--replicas 3 --budget seconds=100"));
    assert!(note(&uneven, "not-in-poptorch").contains("power of two"));
    assert_eq!((&uneven["passed"], &uneven["detail"]["poptorch"]), (&json!(true), &json!(null)));
}

#[test]
fn the_claim_suits_the_model() {
    let claim = |model: String| note(&record(&format!("model {model}")), "modelled").to_owned();
    assert!(claim(format!("{} --seq 128", config("bert-base"))).contains("median error on held-back runs is 7%"));
    for (model, work) in [
        (graph("efficientnet-b0"), "depthwise convolutions"),
        (format!("{} --seq 50", graph("lstm")), "recurrent layers"),
        (format!("{} --seq 24", config("gpt-oss-odd")), "experts"),
    ] {
        let claim = claim(model);
        assert!(claim.contains(work) && !claim.contains("median"), "{claim}");
    }
}

#[test]
fn a_sweep_shows_what_each_pod_chose_and_which_points_do_not_fit() {
    run(&bert("--half --sweep pod=1,2")).shows(&["pod=1 --batch", "pod=2 --batch"]);
    let folder = Folder::new();
    folder.run(&bert("--sweep batch=1,64 --plot s.svg")).succeeded();
    let svg = String::from_utf8(folder.read("s.svg")).unwrap();
    assert!(svg.contains("does not fit") && svg.contains("s memory"));
}

#[test]
fn a_part_of_memory_always_has_one_colour() {
    let colour_of_temporary = |flags: &str| {
        let folder = Folder::new();
        folder.run(&bert(&format!("{flags} --plot m.svg"))).succeeded();
        let svg = String::from_utf8(folder.read("m.svg")).unwrap();
        let before_its_name = svg.split_once("\ntemporary\n").unwrap().0;
        let swatch = before_its_name.rsplit_once("<rect").unwrap().1;
        swatch.split_once("fill=\"").unwrap().1[..7].to_owned()
    };
    assert_eq!(colour_of_temporary(""), colour_of_temporary("--pass training"));
}
