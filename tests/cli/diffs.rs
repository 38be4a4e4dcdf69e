//! Why it is slow: shares of the peak, sweeps of a config's keys, and `diff`.

use serde_json::{Value as Json, json};

use crate::support::{Folder, config, graph, record, run};

fn bert(flags: &str) -> String {
    format!("model {} --seq 128 --half {flags}", config("bert-base"))
}

fn saved(old: &str, new: &str) -> Folder {
    let folder = Folder::with("old.json", record(old).to_string());
    folder.write("new.json", format!("\u{feff}{:#}", record(new)));
    folder
}

#[test]
fn a_share_of_the_peak_is_the_flops_over_what_the_chips_could_do() {
    const MK2_PEAK_IN_HALF: f64 = 1472.0 * 128.0;
    let figure = |value: &Json| value.as_f64().unwrap();
    let record = record(&bert("--batch 2 --pipeline 2 --replicas 2 --pass training"));
    let cost = &record["cost"];
    let expected = figure(&cost["flops"]) / (4.0 * MK2_PEAK_IN_HALF * figure(&cost["cycles"]));
    assert!((figure(&cost["peak_share"]) / expected - 1.0).abs() < 1e-12);

    let rows = record["detail"]["operations"].as_array().unwrap();
    let row = |name: &str| rows.iter().find(|row| row["name"] == name).unwrap();
    let of_up = 12.0 * 2.0 * 256.0 * 768.0 * 3072.0 / (MK2_PEAK_IN_HALF * figure(&row("up")["cycles"]));
    assert!((figure(&row("up")["peak_share"]) / of_up - 1.0).abs() < 1e-12);
    assert_eq!(row("softmax")["peak_share"], Json::Null);
    run(&bert("")).shows(&["cycles peak share", "peak_share"]);
    run(&bert("--budget peak_share=0.9")).exited(3);
}

#[test]
fn a_key_of_the_config_is_swept_as_set_would_give_it() {
    let alone = |layers, width| {
        let flags = format!("--set vocab_size=99 --set num_hidden_layers={layers} --set intermediate_size={width}");
        record(&bert(&flags))["cost"].clone()
    };
    let expected = [alone(2, 1024), alone(2, 2048), alone(4, 1024), alone(4, 2048)];
    for prefix in ["", "set.", "set="] {
        let sweeps = format!("--sweep {prefix}num_hidden_layers=2..4:2 --sweep {prefix}intermediate_size=1Ki,2Ki");
        let records = run(&bert(&format!("--set vocab_size=99 {sweeps} --json"))).records();
        assert!(records.iter().map(|record| &record["cost"]).eq(&expected), "{prefix}");
    }
    assert_eq!(run(&bert("--sweep hidden_act=relu,gelu --format csv")).column("hidden_act"), ["relu", "gelu"]);
    run(&bert("--sweep layrs=1,2")).refused(2, &["did you mean 'layers'"]);
    run(&bert("--sweep num_layers=1,2")).refused(2, &["never reads", "num_hidden_layers"]);
    run(&bert("--sweep vocab_size=9 --sweep set.vocab_size=8")).refused(2, &["swept twice"]);
}

#[test]
fn a_models_kinds_and_rows_account_for_its_change() {
    let folder = saved(&bert("--host none"), &bert("--host none --partials half --set num_hidden_layers=6"));
    let diff = folder.record("diff old.json new.json");
    let mut flags: Vec<&Json> = diff["flags"].as_array().unwrap().iter().collect();
    flags.sort_by_key(|flag| flag["name"].as_str());
    assert_eq!(*flags[0], json!({"name": "partials", "old": "float", "new": "half"}));
    assert_eq!((flags.len(), &flags[1]["old"]), (2, &Json::Null));
    let change = |part: &Json| part["new"].as_i64().unwrap() - part["old"].as_i64().unwrap();
    assert_eq!(diff["changes"][0]["metric"], "cycles");
    for parts in ["kinds", "rows"] {
        assert_eq!(diff[parts].as_array().unwrap().iter().map(change).sum::<i64>(), change(&diff["changes"][0]));
    }
    assert_eq!(diff["kinds"][0]["name"], "matmul");
    folder.run("diff old.json new.json").succeeded().shows(&[
        "--partials",
        "Unchanged: chips",
        "The rows that changed",
    ]);
    folder.run("diff old.json new.json --format markdown").shows(&["| --partials | float | half |"]);
    folder.run("diff old.json new.json --format csv").shows(&["what,name,old,new flag,", "flag,partials,float,half"]);
}

#[test]
fn a_graphs_rows_are_told_by_what_they_do_and_its_modules_are_counted_once() {
    let resnet = format!("model {} --half", graph("resnet50"));
    let diff = saved(&resnet, &format!("{resnet} --partials half")).record("diff old.json new.json");
    assert!(diff["rows"][0]["name"].as_str().unwrap().starts_with("Conv "));
    let modules: Vec<&Json> = diff["modules"].as_array().unwrap().iter().map(|module| &module["name"]).collect();
    assert!(modules.contains(&&json!("/layer1/layer1.0")) && !modules.contains(&&json!("/layer1")));
}

#[test]
fn any_command_is_compared_and_other_files_are_refused() {
    let folder = saved("binary add --elems 100", "binary add --elems 150 --half");
    folder.run("diff old.json new.json").succeeded().shows(&["vertex", "+50.0%"]);
    folder
        .feed("diff - old.json", folder.read("old.json"))
        .shows(&["The flags are the same.", "No metric has changed."]);
    folder.write("other.json", record("uniform --elems 8").to_string());
    folder.run("diff old.json other.json").refused(2, &["'binary'", "'uniform'"]);
    folder.run("diff - -").refused(2, &["standard input"]);
    let later = folder.text("old.json").replace("\"schema\":1", "\"schema\":2");
    for (text, words) in
        [("", "empty"), ("{}", "not one record"), (&folder.text("old.json").repeat(2), "several"), (&later, "schema 2")]
    {
        folder.write("bad.json", text);
        folder.run("diff old.json bad.json").refused(1, &["bad.json", words]);
    }
}

#[test]
fn names_from_a_record_stay_text() {
    let folder = Folder::new();
    for (file, name) in [("old.json", "a"), ("new.json", "=1+1 <b>\u{1b}")] {
        let detail = json!({"operations": [{"name": name, "cycles": 5}]});
        folder.write(
            file,
            json!({"schema": 1, "op": "model", "params": {name: name}, "cost": {}, "detail": detail}).to_string(),
        );
    }
    for (format, markup) in [("table", "\u{1b}"), ("csv", ",=1"), ("markdown", "<b>")] {
        assert!(!folder.run(&format!("diff old.json new.json --format {format}")).succeeded().stdout.contains(markup));
    }
}
