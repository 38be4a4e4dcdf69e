//! Recomputes each error in the table of `docs/accuracy.md` from what others measured.
//!
//! An error is our time over theirs, less one.

use crate::support::{config, graph, record, repository};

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

/// A model, its flags, and the samples a second that were measured. All have half partials where they can.
type ModelRun = (&'static str, &'static str, f64);

const ON_ONE_C600: [ModelRun; 5] = [
    ("bert-base", "--batch 16 --seq 128 --memory-proportion 0.4", 4817.0),
    ("bert-base", "--batch 128 --seq 128 --memory-proportion 0.4", 5672.0),
    ("bert-large", "--batch 18 --seq 128 --memory-proportion 0.15", 1473.0),
    ("vit-base", "--batch 8 --memory-proportion 1 --tiles 1440", 2600.0),
    ("vit-base", "--batch 32 --memory-proportion 1 --tiles 1440", 3109.0),
];

/// A pipeline's config, target, batch, sequence, layers, replicas, micro-batches and memory proportion; any other
/// flags; and the samples a second that were measured.
type PipelineRun = (&'static str, &'static str, u32, u32, &'static str, u32, u32, f64, &'static str, f64);

const LAMB: &str = "--optimizer lamb --state-bytes 8";
const ADAM: &str = "--optimizer adam --state-bytes 8";

#[rustfmt::skip]
const PIPELINES: [PipelineRun; 13] = [
    // Graphcore's results, for PyTorch and PopART.
    ("bert-base",  "bow", 32,  128, "0,4,4,4", 4,  512, 0.25, LAMB, 15911.0),
    ("bert-base",  "bow", 32,  128, "0,4,4,4", 4,  512, 0.28, LAMB, 16391.0),
    ("bert-base",  "bow",  8,  512, "0,4,4,4", 4,  512, 0.28, LAMB, 3656.0),
    ("bert-large", "bow",  8,  128, "3,7,7,7", 4, 1752, 0.25, LAMB, 4786.0),
    ("bert-large", "bow",  2,  512, "3,7,7,7", 4, 1024, 0.15, LAMB, 986.0),
    ("bert-large-squad", "bow", 4, 384, "2,3,3,3,3,3,3,4", 2, 32, 0.32, "--optimizer adam --state chip", 1009.0),
    // PaddleNLP.
    ("bert-base",  "mk2", 32,  128, "0,4,4,4", 4,  512, 0.28, LAMB, 11700.0),
    ("bert-base",  "mk2",  8,  384, "0,4,4,4", 4,  512, 0.28, LAMB, 3470.0),
    // Argonne's guide, and CARAML.
    ("gpt2",       "bow",  1, 1024, "0,4,4,4", 4, 2048, 0.15, ADAM, 1059.0),
    ("gpt2",       "mk2",  1, 1024, "0,4,4,4", 1,   16, 0.15, ADAM, 65.0),
    ("gpt2",       "mk2",  1, 1024, "0,4,4,4", 1,  128, 0.15, ADAM, 156.0),
    ("gpt2",       "mk2",  1, 1024, "0,4,4,4", 1, 4096, 0.15, ADAM, 193.0),
    // Optimum.
    ("bert-base",  "mk2",  8,  512, "0,4,4,4", 4,  512, 0.22, "--optimizer lamb --state chip", 2409.0),
];

#[rustfmt::skip]
const PIPELINES_THAT_WAIT_FOR_THE_HOST: [PipelineRun; 5] = [
    // Graphcore's results, on 64 chips.
    ("bert-large", "bow",  8,  128, "3,7,7,7", 16, 438, 0.19, LAMB, 15762.0),
    ("bert-large", "bow",  2,  512, "3,7,7,7", 16, 256, 0.19, LAMB, 3272.0),
    // Optimum. The memory proportions are assumed.
    ("gpt2",       "mk2",  1, 1024, "0,4,4,4",  4, 128, 0.25, "--optimizer adam", 261.0),
    ("vit-base",   "mk2",  1,  197, "3,3,3,3",  1, 128, 0.6,  "--optimizer adam", 308.0),
    // Graphcore's tutorial, of inference.
    ("bert-large-squad", "mk2", 6, 384, "11,13", 8, 2, 0.6, "", 3287.0),
];

/// PopRT's benchmark, PopRT's example, and ByteMLPerf.
const GRAPHS_ON_ONE_C600: [ModelRun; 12] = [
    ("resnet50", "--batch 80 --tiles 1440 --half", 15541.0),
    ("resnet50", "--batch 1 --half", 3119.0),
    ("bert-base", "--batch 16 --seq 128 --memory-proportion 0.4 --half", 4817.0),
    ("resnet50", "--batch 1 --tiles 1440 --half", 3653.0),
    ("resnet50", "--batch 4 --tiles 1440 --half", 7438.0),
    ("resnet50", "--batch 16 --tiles 1440 --half", 11825.0),
    ("resnet50", "--batch 64 --tiles 1440 --half", 16084.0),
    ("resnet50", "--batch 1 --tiles 1440 --float", 1796.0),
    ("resnet50", "--batch 4 --tiles 1440 --float", 2957.0),
    ("resnet50", "--batch 16 --tiles 1440 --float", 3903.0),
    ("resnet50", "--batch 32 --tiles 1408 --half", 13542.0),
    ("resnet50", "--batch 4 --tiles 1408 --half", 7062.0),
];

fn of_graphs(runs: &[ModelRun]) -> Vec<f64> {
    let error = |&(name, flags, samples): &ModelRun| {
        of_model(&graph(name), &format!("{flags} --target c600 --partials half"), samples)
    };
    runs.iter().map(error).collect()
}

/// Graphcore's results for 16 Bows.
fn of_training_a_graph() -> Vec<f64> {
    let pass = "--target bow --half --partials half --batch 18 --memory-proportion 0.16 --recompute true";
    let step = "--optimizer momentum --state chip --shard-state false --replicas 16 --micro-batches 57";
    vec![of_model(&graph("resnet50"), &format!("{pass} {step}"), 16.0 * 2316.0)]
}

/// A run that was measured must also fit.
fn of_model(model: &str, flags: &str, samples: f64) -> f64 {
    let record = record(&format!("model {model} {flags}"));
    assert_eq!(record["detail"]["fits"], true, "{model} {flags}");
    samples / record["cost"]["samples_per_second"].as_f64().unwrap() - 1.0
}

fn of_one_chip(runs: &[ModelRun]) -> Vec<f64> {
    let error = |&(name, flags, samples): &ModelRun| {
        of_model(&config(name), &format!("{flags} --target c600 --half --partials half"), samples)
    };
    runs.iter().map(error).collect()
}

fn of_pipelines(runs: &[PipelineRun]) -> Vec<f64> {
    let error =
        |&(name, target, batch, seq, layers, replicas, micro_batches, proportion, rest, samples): &PipelineRun| {
            let pass = format!("--target {target} --batch {batch} --seq {seq} --memory-proportion {proportion}");
            let step = format!("--layers {layers} --replicas {replicas} --micro-batches {micro_batches} {rest}");
            of_model(&config(name), &format!("{pass} {step} --half --partials half"), samples)
        };
    runs.iter().map(error).collect()
}

#[test]
fn the_median_error_of_the_published_transformers_is_as_the_note_says() {
    let runs = [of_one_chip(&ON_ONE_C600), of_pipelines(&PIPELINES), of_pipelines(&PIPELINES_THAT_WAIT_FOR_THE_HOST)];
    let mut errors: Vec<f64> = runs.concat().into_iter().map(f64::abs).collect();
    errors.sort_by(f64::total_cmp);
    assert_eq!((errors.len(), (100.0 * errors[11]).round()), (23, 15.0));
}

fn measured_rows() -> Vec<Row> {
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
        Row("`model`, one chip", of_one_chip(&ON_ONE_C600)),
        Row("`model`, pipelines", of_pipelines(&PIPELINES)),
        Row("`model`, pipelines that wait for the host", of_pipelines(&PIPELINES_THAT_WAIT_FOR_THE_HOST)),
        Row("`model` of a graph, inference", of_graphs(&GRAPHS_ON_ONE_C600)),
        Row("`model` of a graph, training", of_training_a_graph()),
    ]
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
        let ends = [f64::min, f64::max].map(|end| errors.iter().copied().reduce(end).unwrap());
        let mut ends = ends.map(|error| format!("{:+.0}%", 100.0 * error)).to_vec();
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
