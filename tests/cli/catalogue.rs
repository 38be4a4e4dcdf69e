//! `vertex NAME` and `list`, against PopLibs' own lists of names.

use serde_json::json;

use crate::support::{Folder, notes, record, repository, run};

const NAME_LISTS: [&str; 2] = ["elementwise-names.txt", "reduce-names.txt"];

fn names_in(file: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(&format!("tests/vectors/{file}"))).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
}

fn poplibs_names() -> Vec<String> {
    NAME_LISTS.into_iter().flat_map(names_in).collect()
}

/// A request for the vertex, spelt as `spelling`, with sizes that suit it.
fn request(name: &str, spelling: &str) -> String {
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let mut request = match () {
        () if has(&["SetSeed"]) => json!({}),
        () if has(&["BroadcastVector"]) => json!({"elems": 256, "cols": 8}),
        () if has(&["SINGLE_INPUT"]) => json!({"rows": 8, "cols": 1}),
        () if has(&["::Multi", "ScaledMulti"]) => json!({"rows": 8, "cols": 8, "lookups": 2}),
        () if has(&["Reduce<", "ReduceAdd<", "Transpose", "Slice", "OneHot"]) => json!({"rows": 8, "cols": 8}),
        () => json!({"elems": 256}),
    };
    (request["op"], request["vertex"]) = ("vertex".into(), spelling.into());
    format!("{request}\n")
}

#[test]
fn the_catalogue_has_exactly_poplibs_names() {
    let in_no_list =
        ["popops::Histogram", "poprand::", "popsparse::", "poplin::matMul", "poplin::convolution", "popnn::pooling"];
    let listed = run("list '*::*' --json").records();
    let names = listed.iter().map(|entry| entry["name"].as_str().unwrap());
    let mut found: Vec<&str> = names.filter(|name| !in_no_list.iter().any(|start| name.starts_with(start))).collect();
    let mut expected = poplibs_names();
    found.sort_unstable();
    expected.sort_unstable();
    assert_eq!(found, expected);
}

#[test]
fn every_name_costs_its_own_vertex_in_each_spelling() {
    let symbol = |name: &str| {
        format!(
            "__runCodelet_{}",
            name.replace("::", "__").replace('<', "___").replace([',', ' '], "_").replace('>', "")
        )
    };
    let spelt: Vec<(String, String)> = poplibs_names()
        .into_iter()
        .flat_map(|name| [name.clone(), name.replace(' ', ""), symbol(&name)].map(|spelling| (name.clone(), spelling)))
        .collect();
    let requests: String = spelt.iter().map(|(name, spelling)| request(name, spelling)).collect();
    let records = Folder::new().feed("batch", requests).records();
    assert_eq!(records.len(), spelt.len());
    for ((name, spelling), record) in spelt.iter().zip(records) {
        assert_eq!(record["vertex"], **name, "{spelling}: {record}");
    }
}

#[test]
fn an_older_name_gives_the_present_vertex_and_a_note() {
    for (old, new) in [
        ("popops::CastSupervisor<float,half>", "popops::Cast1D<float,half>"),
        ("popops::Cast2d<float,half>", "popops::Cast2D<float,half>"),
        (
            "popops::BroadcastScalar1DInPlaceSupervisor<popops::expr::BroadcastOpType::MULTIPLY,half>",
            "popops::BroadcastScalar1DInPlace<popops::expr::BinaryOpType::MULTIPLY,half>",
        ),
    ] {
        let [by_old, by_new] = [old, new].map(|name| record(&format!("vertex '{name}' --elems 100")));
        assert_eq!((&by_old["vertex"], &by_old["cost"]), (&json!(new), &by_new["cost"]));
        assert_eq!((notes(&by_old), notes(&by_new)), (vec!["old-name"], vec![]));
    }
}

#[test]
fn no_name_from_a_real_profile_gets_a_misleading_answer() {
    // The only command that may answer for, or be suggested for, a class that starts so.
    const TRUE_COMMANDS: [(&str, &str); 20] = [
        ("poplin::ConvPartial", "conv"),
        ("popnn::MaxPooling", "pool"),
        ("popnn::SumPooling", "pool"),
        ("popops::Reduce", "reduce"),
        ("popops::ScaledReduce", "reduce"),
        ("popops::ContinuousReduce", "reduce"),
        ("poplin::ReduceAdd", "conv-reduce"),
        ("poplin::Transpose", "transpose"),
        ("poplin::InverseStdDeviation", "inv-std-dev"),
        ("popops::EncodeOneHot", "one-hot"),
        ("popnn::Loss", "loss"),
        ("popnn::ReduceMaxClass", "argmax"),
        ("poprand::SetSeed", "set-seed"),
        ("popops::UnaryOp", "unary"),
        ("popops::BinaryOp", "binary"),
        ("popops::Broadcast", "binary"),
        ("popops::Cast", "cast"),
        ("popops::ScaledAdd", "scaled-add"),
        ("popops::Zero", "fill"),
        ("popnn::NonLinearity", "nonlinearity"),
    ];
    let names = names_in("profile-names.txt");
    let answers =
        Folder::new().feed("batch", names.iter().map(|name| request(name, name)).collect::<String>()).records();
    assert_eq!(answers.len(), 76);
    for (name, answer) in names.iter().zip(answers) {
        let true_command = TRUE_COMMANDS.iter().find(|(start, _)| name.starts_with(start)).map(|&(_, command)| command);
        let Some(error) = answer["error"].as_str() else {
            // Today's vertex for these is a unary operation.
            let is_unary_now = name.starts_with("popnn::NonLinearitySupervisor") && !name.contains("GELU");
            assert_eq!(answer["op"].as_str(), if is_unary_now { Some("unary") } else { true_command }, "{name}");
            continue;
        };
        assert!(error.contains("is not modelled") && !error.contains("did you mean"), "{error}");
        let suggested = error.split_once("nearest command is `ipucost ").map(|(_, rest)| rest.trim_end_matches('`'));
        assert!(
            suggested.is_none_or(|suggested| suggested.split("` or `ipucost ").any(|name| Some(name) == true_command)),
            "{error}"
        );
    }
}

#[test]
fn list_fits_a_screen_and_a_pattern_gives_commands_that_run() {
    assert!(run("list").succeeded().stdout.lines().count() <= 40);
    let entries = run("list 'select*half' --json").records();
    assert!(entries.len() >= 4);
    for entry in entries {
        assert_eq!(record(&format!("{} --elems 64", entry["command"].as_str().unwrap()))["vertex"], entry["name"]);
    }
}

#[test]
fn a_pasted_report_line_gives_its_vertex() {
    assert_eq!(record("vertex 'poprand::Dropout<half>   34,048 B' --elems 8"), record("dropout --half --elems 8"));
}

#[test]
fn an_older_sdks_vertex_is_todays_for_the_same_job() {
    for (old, flags, today) in [
        ("Zero<float>", "--elems 8", "popops::Fill<float>"),
        ("popops::Zero2d<float>", "--elems 8", "popops::Fill2d<float>"),
        ("ScaledAddSupervisor<float,float,true>", "--elems 8", "popops::ScaledAddSupervisor<float,float,float,false>"),
        (
            "NonLinearitySupervisor<half,SIGMOID>",
            "--elems 8",
            "popops::UnaryOp1DInPlace<popops::expr::UnaryOpType::SIGMOID,half>",
        ),
        (
            "MultiUpdateAdd<half,false>",
            "--rows 4 --cols 4 --lookups 2",
            "popops::ScaledMultiUpdateOp<half,half,false,popops::Operation::ADD>",
        ),
    ] {
        let record = record(&format!("vertex '{old}' {flags}"));
        assert!(record["vertex"] == today && notes(&record).contains(&"old-name"), "{record}");
    }
    assert_eq!(record("vertex 'Zero<float>' --elems 8")["output"]["zeros"], 8);
    run("vertex 'MultiUpdateAdd<half,false>'").refused(2, &["--rows, --cols and --lookups"]);
}

#[test]
fn a_list_finds_commands_and_so_does_a_misplaced_flag() {
    run("list conv").shows(&["ipucost conv-reduce"]);
    run("list softm").shows(&["ipucost softmax"]);
    run("matmul --m 8 --k 8 --n 8 --whole").refused(2, &["--whole", "reduce", "histogram", "dropout"]);
}
