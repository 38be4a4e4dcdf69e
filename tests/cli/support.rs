//! Runs the binary in a folder of its own, and makes the files that tests give it.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value as Json;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ipucost");

/// Requests with more of their flags than the examples in help have.
const RICH_REQUESTS: [&str; 15] = [
    concat!("asm '", env!("CARGO_MANIFEST_DIR"), "/examples/histogram.S' --n 9"),
    concat!("model '", env!("CARGO_MANIFEST_DIR"), "/examples/config.json' --seq 16 --half --pass training"),
    concat!("total '", env!("CARGO_MANIFEST_DIR"), "/examples/step.toml'"),
    concat!("loss-scale --input '", env!("CARGO_MANIFEST_DIR"), "/tests/stored/gradients.csv'"),
    "histogram --half --elems 32x128 --abs --limits 0.1,1 --tiles 3 --target bow",
    "uniform --int --elems 100 --min -5 --max 5 --seed 18446744073709551615",
    "bernoulli --half --elems 1000 --prob 0.1 --workers 4",
    "normal --elems 77 --mean -1 --std-dev 3 --model counted --budget cycles=1M",
    "truncated-normal --half --elems 501 --alpha 1.5 --target mk1",
    "dropout --elems 4Ki --keep-prob 0.9 --clock 1e9",
    "set-seed --tiles all --seed-modifier 3",
    "vertex popops::Histogram2D<float,true> --elems 999 --bins 5 --range -1,1",
    "sparse-fc --in-channels 64 --out-channels 32 --nz-ratio 0.25 --block 4x4 --pass training",
    "qr-task apply2 --cols 40",
    "qr --rows 200 --cols 70 --pipelined",
];

/// A request for each command that gives a record. They come from the registry, so a new command is tested too.
pub fn every_op() -> Vec<String> {
    let richer =
        |example: &str| RICH_REQUESTS.into_iter().find(|rich| rich.split(' ').next() == example.split(' ').next());
    ipucost::internals::first_examples().map(|example| richer(&example).map_or(example, String::from)).collect()
}

/// The request with `--estimate-only`, unless its cost comes from the run.
pub fn estimated(request: &str) -> String {
    if request.starts_with("asm") { request.into() } else { format!("{request} --estimate-only") }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One of the vectors' configs, quoted for a command line.
pub fn config(name: &str) -> String {
    format!("{:?}", repository(&format!("tests/vectors/configs/{name}.json")))
}

/// One of the vectors' ONNX files, quoted for a command line.
pub fn graph(name: &str) -> String {
    format!("{:?}", repository(&format!("tests/vectors/onnx/{name}.onnx")))
}

/// A folder with the files of `tests/faults`, each of which once showed a fault.
pub fn faults() -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(repository("tests/faults")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Fails if a committed file is not `fresh`; or rewrites it, with `REGENERATE=1`.
#[track_caller]
pub fn assert_up_to_date(path: &str, fresh: &str) {
    if std::env::var_os("REGENERATE").is_some() {
        fs::write(repository(path), fresh).unwrap();
    }
    let committed = fs::read_to_string(repository(path)).unwrap_or_default();
    let first_difference = committed.lines().zip(fresh.lines()).find(|(committed, fresh)| committed != fresh);
    assert!(committed == fresh, "{path} is stale at {first_difference:#?}; run `REGENERATE=1 cargo test`");
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn values<T: bytemuck::Pod>(&self, name: &str) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.read(name))
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path()).env_clear();
        command
    }

    /// A shell in this folder that finds the binary by name.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(self.0.path()).env_clear().env("PATH", path);
        Ran::new(script, shell.output().unwrap())
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::new(arguments, self.command(arguments).output().unwrap())
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
        Ran::new(arguments, self.command(arguments).stdin(file).output().unwrap())
    }

    #[track_caller]
    pub fn record(&self, arguments: &str) -> Json {
        self.run(&format!("{arguments} --json")).succeeded().record()
    }

    /// A file's values as floats in row-major order, seen through a dropout that keeps them all.
    #[track_caller]
    pub fn floats_of(&self, input: &str) -> Vec<f32> {
        self.record(&format!("dropout --float --keep-prob 1 --output seen.bin --input {input}"));
        self.values("seen.bin")
    }
}

pub fn run(arguments: &str) -> Ran {
    Folder::new().run(arguments)
}

#[track_caller]
pub fn record(arguments: &str) -> Json {
    Folder::new().record(arguments)
}

pub fn notes(record: &Json) -> Vec<&str> {
    record["notes"].as_array().unwrap().iter().map(|note| note["code"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn note<'a>(record: &'a Json, code: &str) -> &'a str {
    let index = notes(record).iter().position(|&found| found == code).expect(code);
    record["notes"][index]["message"].as_str().unwrap()
}

#[derive(Debug)]
pub struct Ran {
    pub arguments: String,
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn new(arguments: &str, output: Output) -> Self {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { arguments: arguments.into(), code: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn exited(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}{}", self.arguments, self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        self.exited(0)
    }

    /// The exit code, and each of `words` on standard error.
    #[track_caller]
    pub fn refused(self, code: i32, words: &[&str]) -> Self {
        assert!(words.iter().all(|word| self.stderr.contains(word)), "expected {words:?} in {self:#?}");
        self.exited(code)
    }

    /// Each of `words` on standard output, in this order, however the lines are padded and wrapped.
    #[track_caller]
    pub fn shows(self, words: &[&str]) -> Self {
        let text = self.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        let found = words.iter().try_fold(&*text, |rest, word| Some(rest.split_once(word)?.1));
        assert!(found.is_some(), "expected {words:?} from {}:\n{}{}", self.arguments, self.stdout, self.stderr);
        self
    }

    pub fn records(&self) -> Vec<Json> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn record(&self) -> Json {
        let [record] = self.records().try_into().expect("one record");
        record
    }

    /// The cells under one name in a CSV header.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_reader(self.stdout.as_bytes());
        let index = reader.headers().unwrap().iter().position(|header| header == name).expect(name);
        reader.records().map(|row| row.unwrap()[index].into()).collect()
    }
}

/// A version 1 `.npy` file. `shape` is a Python tuple.
pub fn npy(descr: &str, fortran_order: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran_order { "True" } else { "False" };
    let header = format!("{:117}\n", format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}"));
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

pub fn safetensors(header: &str, data: &[u8]) -> Vec<u8> {
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()
}

pub fn bytes<T: bytemuck::Pod>(values: &[T]) -> &[u8] {
    bytemuck::cast_slice(values)
}

/// The element names and the text of an XML document, which must be well formed.
pub fn parse_xml(xml: &str) -> (Vec<String>, Vec<String>) {
    let document = roxmltree::Document::parse(xml).unwrap();
    let elements = || document.descendants().filter(roxmltree::Node::is_element);
    let texts = elements().flat_map(|node| node.attributes().map(|attribute| attribute.value()).chain(node.text()));
    (elements().map(|node| node.tag_name().name().into()).collect(), texts.map(|text| text.trim().into()).collect())
}

/// A model's cost without the fewest chips, which depend on what was left open as well as on the run.
pub fn cost_of_the_run(mut record: Json) -> Json {
    let mut cost = record["cost"].take();
    cost.as_object_mut().unwrap().retain(|metric, _| !["chips", "resident_chips"].contains(&metric.as_str()));
    cost
}
