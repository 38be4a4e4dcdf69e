//! Recomputes each error in the table of `docs/accuracy.md` from what others measured.
//!
//! An error is our time over theirs, less one.

use serde_json::Value as Json;

use crate::support::{Folder, config, record, repository};
use crate::vectors;

/// A row of the table: words that only it has, and the error of each of its measurements.
struct Row(&'static str, Vec<f64>);

fn cost(request: &str, metric: &str) -> f64 {
    record(&format!("{request} --estimate-only"))["cost"][metric].as_f64().unwrap()
}

fn of_cycles(command: &str, measured: &[(u32, u32)]) -> Vec<f64> {
    let error =
        |&(elems, cycles)| cost(&format!("{command} --float --elems {elems}"), "cycles") / f64::from(cycles) - 1.0;
    measured.iter().map(error).collect()
}

fn of_uniform(model: &str) -> Vec<f64> {
    const SAMPLES_PER_SECOND: f64 = 944e9;
    let seconds = cost(&format!("uniform --float --elems 16Mi --target mk1 --tiles all --model {model}"), "seconds");
    vec![seconds * SAMPLES_PER_SECOND / f64::from(1 << 24) - 1.0]
}

fn of_teraflops(request: &str, measured: f64) -> f64 {
    let cost = &record(&format!("{request} --target bow"))["cost"];
    cost["seconds"].as_f64().unwrap() * measured * 1e12 / cost["flops"].as_f64().unwrap() - 1.0
}

fn of_matmuls() -> Vec<f64> {
    let runs = [
        ("--n 1024 --half --partials half", 198.0),
        ("--n 2048 --half --partials half", 211.0),
        ("--n 512 --float", 52.4),
    ];
    runs.map(|(flags, teraflops)| of_teraflops(&format!("matmul --m 4096 --k 4096 {flags}"), teraflops)).into()
}

/// Channels, one over the density, the side of a block, the type, the batch, the split, and the measured TFLOP/s.
type SparseRun = (u32, u32, u32, &'static str, u32, &'static str, f64);

/// The paper gives each layer's best rate but not its batch, so these are the batch and the split at which PopLibs'
/// planner for that benchmark does best. The rates are read from the paper's plots, to about 2%.
const POPSPARSE: [SparseRun; 17] = [
    (4096, 4, 1, "half", 64, "64,23,1", 9.6),
    (4096, 8, 1, "half", 256, "32,23,2", 7.6),
    (4096, 16, 1, "half", 256, "16,23,4", 5.9),
    (4096, 32, 1, "half", 256, "16,23,4", 3.7),
    (4096, 16, 1, "float", 256, "16,23,4", 3.3),
    (4096, 16, 4, "half", 1024, "14,13,8", 14.4),
    (4096, 16, 8, "half", 1024, "10,9,16", 21.3),
    (4096, 4, 16, "half", 1024, "14,13,8", 55.0),
    (4096, 8, 16, "half", 1024, "10,9,16", 39.0),
    (4096, 16, 16, "half", 1024, "10,9,16", 27.0),
    (4096, 32, 16, "half", 1024, "6,7,32", 15.4),
    (256, 16, 16, "half", 65536, "2,2,256", 5.3),
    (512, 16, 16, "half", 16384, "1,5,256", 6.5),
    (1024, 16, 16, "half", 4096, "4,5,64", 11.2),
    (2048, 16, 16, "half", 4096, "4,5,64", 21.5),
    (8192, 16, 16, "half", 256, "19,19,4", 21.9),
    (4096, 16, 16, "float", 1024, "10,9,16", 13.9),
];

fn of_sparse_layers(runs: &[SparseRun]) -> Vec<f64> {
    let error = |&(channels, sparsity, block, element, batch, split, teraflops): &SparseRun| {
        let layer = format!(
            "--in-channels {channels} --out-channels {channels} --nz-ratio 1/{sparsity} --block {block}x{block}"
        );
        of_teraflops(&format!("sparse-fc {layer} --type {element} --batch {batch} --split {split}"), teraflops)
    };
    runs.iter().map(error).collect()
}

/// Graphcore's PopXL notebooks. The first two are saved outputs, and the others are round figures from their text.
fn of_streaming_weights() -> Vec<f64> {
    const TRAINING: &str = "--seq 512 --decoder-seq 512 --optimizer adam --gradient-type half --memory-proportion 0.2";
    let runs = [
        ("dolly-12b", 4, "--seq 256 --memory-proportion 0.4".to_string(), 1.25),
        ("llama2-7b", 16, "--batch 2 --seq 1024 --memory-proportion 0.4".to_string(), 0.285),
        ("flan-t5-xxl", 16, format!("{TRAINING} --tiles 1344"), 36.0),
        ("flan-t5-xxl", 64, format!("{TRAINING} --tiles 1408"), 45.0),
        ("flan-t5-xl", 8, format!("{TRAINING} --tiles 1344"), 16.0),
        ("flan-t5-xl", 16, format!("{TRAINING} --tiles 1344"), 16.0),
    ];
    let error = |(name, width, flags, seconds): (&str, u32, String, f64)| {
        let model = config(&format!("large-{name}"));
        let request =
            format!("model {model} --weights streaming --tensor-parallel {width} --half --partials half {flags}");
        record(&request)["cost"]["seconds"].as_f64().unwrap() / seconds - 1.0
    };
    runs.map(error).into()
}

/// A run of `tests/vectors/measured.jsonl`: its request and source, our error, and whether it lies in our likely range.
struct ModelRun {
    request: String,
    error: f64,
    is_in_range: bool,
}

fn model_runs() -> Vec<ModelRun> {
    let vectors = vectors::read("measured", 76);
    let requests: String = vectors.iter().map(|vector| vectors::request(vector["args"].as_str().unwrap())).collect();
    let records = Folder::new().feed("batch", requests).records();
    let run = |(vector, record): (&Json, Json)| {
        let pointer = vector["pointer"].as_str().unwrap();
        let ours = record.pointer(pointer).unwrap().as_f64().unwrap();
        let measured = vector["measured"].as_f64().unwrap();
        let slowdown = if pointer.ends_with("per_second") { ours / measured } else { measured / ours };
        let rate = |metric: &str| record["cost"][metric].as_f64().unwrap();
        let range = rate("samples_per_second_low")..=rate("samples_per_second_high");
        let is_in_range = range.contains(&(rate("samples_per_second") / slowdown));
        ModelRun { request: vector["args"].as_str().unwrap().into(), error: 1.0 / slowdown - 1.0, is_in_range }
    };
    vectors.iter().zip(records).map(run).collect()
}

impl ModelRun {
    /// The row of the table that it belongs to.
    fn row(&self) -> &'static str {
        let has = |part: &str| self.request.contains(part);
        match (has("--optimizer"), has("resnet50")) {
            _ if has("--generate") => "`model`, generating",
            _ if has("efficientnet") => "`model`, a depthwise network",
            (true, false) => "`model`, training transformers",
            (true, true) => "`model`, training ResNet-50",
            (false, _) => "`model`, inference",
        }
    }
}

#[test]
fn the_median_error_and_the_range_are_as_the_page_says() {
    let runs = model_runs();
    let mut sizes: Vec<f64> = runs.iter().map(|run| 100.0 * run.error.abs()).collect();
    sizes.sort_by(f64::total_cmp);
    let in_range = runs.iter().filter(|run| run.is_in_range).count();
    let row = format!("| open | {} | {:.0}% | {in_range} |", runs.len(), (sizes[37] + sizes[38]) / 2.0);
    assert!(std::fs::read_to_string(repository("docs/accuracy.md")).unwrap().contains(&row), "{row}");
}

fn measured_rows() -> Vec<Row> {
    let runs = model_runs();
    let of_models = |name| Row(name, runs.iter().filter(|run| run.row() == name).map(|run| run.error).collect());
    vec![
        Row("`binary`", of_cycles("binary add", &[(10, 284), (1024, 1815)])),
        Row("`scaled-add`", of_cycles("scaled-add", &[(64, 330), (128, 422), (256, 620), (512, 998)])),
        Row("`uniform`", of_uniform("auto")),
        Row("`uniform --model poplibs`", of_uniform("poplibs")),
        Row("`matmul`", of_matmuls()),
        Row("`sparse-fc`, blocks", of_sparse_layers(&POPSPARSE[5..])),
        Row("`sparse-fc`, elements", of_sparse_layers(&POPSPARSE[..5])),
        Row(
            "`sparse-fc`, elements, from the host",
            of_sparse_layers(&[(4096, 64, 1, "float", 512, "8,23,8", 1.30075)]),
        ),
        of_models("`model`, inference"),
        of_models("`model`, training transformers"),
        of_models("`model`, training ResNet-50"),
        of_models("`model`, generating"),
        of_models("`model`, a depthwise network"),
        Row("`model`, streaming weights", of_streaming_weights()),
    ]
}

/// How the hardware compares with what we say.
fn in_words(error: f64) -> String {
    match 1.0 / (1.0 + error) {
        slowdown @ ..1.0 => format!("{:.0}% faster", 100.0 * (1.0 - slowdown)),
        slowdown @ ..1.5 => format!("{:.0}% slower", 100.0 * (slowdown - 1.0)),
        slowdown => format!("{slowdown:.1} times slower"),
    }
}

#[test]
fn every_error_in_the_table_is_what_its_measurements_give() {
    let page = std::fs::read_to_string(repository("docs/accuracy.md")).unwrap();
    let table =
        page.lines().skip_while(|line| !line.starts_with("| command |")).skip(2).take_while(|line| !line.is_empty());
    let cells = table.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let stated: Vec<(&str, String)> =
        cells.filter(|cells| cells[4] != "unknown").map(|cells| (cells[1], cells[4].into())).collect();
    let as_stated = |Row(name, errors): Row| {
        let ends = [f64::max, f64::min].map(|end| errors.iter().copied().reduce(end).unwrap());
        let mut ends = ends.map(in_words).to_vec();
        ends.dedup();
        (name, ends.join(" to "))
    };
    assert_eq!(stated, measured_rows().into_iter().map(as_stated).collect::<Vec<_>>());
}

#[test]
fn every_command_has_a_row() {
    let page = std::fs::read_to_string(repository("docs/accuracy.md")).unwrap();
    let first_cells: String = page
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('|').next())
        .map(|cell| format!("`{cell}"))
        .collect();
    for example in ipucost::internals::first_examples() {
        let command = example.split(' ').next().unwrap();
        assert!(first_cells.contains(&format!("`{command}`")) || ["vertex", "total"].contains(&command), "{command}");
    }
}
