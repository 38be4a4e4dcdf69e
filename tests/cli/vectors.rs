//! The reference results in `tests/vectors`, whose README says where each file's figures come from.

use ipucost::internals::SimdLevel;
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use crate::support::{Folder, repository};

/// Bytes of output that a vector gives in full.
const HEX_BYTES: usize = 64;

fn hex(bytes: &[u8]) -> Json {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into()
}

pub fn read(family: &str, count: usize) -> Vec<Json> {
    let text = std::fs::read_to_string(repository(&format!("tests/vectors/{family}.jsonl"))).unwrap();
    assert_eq!(text.lines().count(), count);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn assert_meets(vector: &Json, record: &Json, output: impl Fn() -> Vec<u8>) {
    let arguments = &vector["args"];
    for (key, expected) in vector["expect"].as_object().unwrap() {
        let found = match key.as_str() {
            "sha256" => Some(hex(&Sha256::digest(output()))),
            "hex" => output().chunks(HEX_BYTES).next().or(Some(&[])).map(hex),
            pointer => record.pointer(pointer).cloned(),
        };
        let found = found.unwrap_or_else(|| panic!("{arguments} has no {key}: {record}"));
        let within = vector["within"].as_f64().unwrap_or(0.0);
        assert!(is_same(&found, expected, within), "{arguments}: {key} is {found}, not {expected}");
    }
}

/// A command line as a line for `batch`.
pub fn request(arguments: &str) -> String {
    let mut words = arguments.split(' ').filter(|&word| word != "--estimate-only").peekable();
    let op = words.next().unwrap();
    let mut request = json!({"op": op});
    while let Some(word) = words.next() {
        match (word.strip_prefix("--"), op) {
            (Some(flag), _) if words.peek().is_some_and(|value| value.ends_with(".mtx")) => {
                request[flag] = words
                    .next()
                    .and_then(|path| repository("tests/vectors").join(path).to_str().map(String::from))
                    .into();
            }
            (Some(flag @ ("set" | "budget" | "dim" | "shape" | "stop-at" | "free")), _) => {
                let earlier = request[flag].as_array().cloned().unwrap_or_default();
                request[flag] = earlier.into_iter().chain(words.next().map(Json::from)).collect();
            }
            (Some(flag), _) => request[flag] = words.next_if(|value| !value.starts_with("--")).unwrap_or("true").into(),
            (None, "vertex") => request["vertex"] = word.into(),
            (None, "model") => request["config"] = repository("tests/vectors").join(word).to_str().into(),
            (None, "qr-task") => request["task"] = word.into(),
            (None, _) => request["operation"] = word.into(),
        }
    }
    format!("{request}\n")
}

/// For vectors of costs, which all go through one `batch`.
pub fn assert_costs_conform(family: &str, count: usize) {
    let vectors = read(family, count);
    let requests: String = vectors.iter().map(|vector| request(vector["args"].as_str().unwrap())).collect();
    let records = Folder::new().feed("batch", requests).records();
    assert_eq!(records.len(), count);
    for (vector, record) in vectors.iter().zip(records) {
        assert_meets(vector, &record, Vec::new);
    }
}

/// JSON does not tell 1 from 1.0. A number above 1,000 may be off by the share `within`.
fn is_same(found: &Json, expected: &Json, within: f64) -> bool {
    match (found, expected, found.as_f64().zip(expected.as_f64())) {
        (Json::Array(found), Json::Array(expected), _) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(one, other)| is_same(one, other, within))
        }
        (Json::Object(found), Json::Object(expected), _) => {
            found.len() == expected.len()
                && expected.iter().all(|(key, value)| found.get(key).is_some_and(|found| is_same(found, value, within)))
        }
        (.., Some((found, expected))) if within > 0.0 && expected > 1000.0 => {
            (found - expected).abs() <= within * expected
        }
        _ if found.is_f64() || expected.is_f64() => found.as_f64() == expected.as_f64(),
        _ => found == expected,
    }
}

#[test]
fn conv() {
    assert_costs_conform("conv", 260);
}

#[test]
fn poplibs() {
    assert_costs_conform("poplibs", 525);
}

#[test]
fn counted() {
    assert_costs_conform("counted", 490);
}

#[test]
fn bytes() {
    assert_costs_conform("bytes", 51);
}

#[test]
fn elementwise() {
    assert_costs_conform("elementwise", 2922);
}

#[test]
fn reduce() {
    assert_costs_conform("reduce", 500);
}

#[test]
fn corrections() {
    assert_costs_conform("corrections", 128);
}

#[test]
fn audit() {
    assert_costs_conform("audit", 61);
}

#[test]
fn whole() {
    assert_costs_conform("whole", 40);
}

#[test]
fn matmul() {
    assert_costs_conform("matmul", 329);
}

#[test]
fn sparse_plan() {
    assert_costs_conform("sparse-plan", 306);
}

#[test]
fn model() {
    assert_costs_conform("model", 91);
}

#[test]
fn architectures() {
    assert_costs_conform("architectures", 114);
}

#[test]
fn newer_architectures() {
    assert_costs_conform("newer-architectures", 57);
}

#[test]
fn pods() {
    assert_costs_conform("pods", 74);
}

#[test]
fn onnx() {
    assert_costs_conform("onnx", 68);
}

#[test]
fn onnx_pods() {
    assert_costs_conform("onnx-pods", 39);
}

#[test]
fn poptorch() {
    assert_costs_conform("poptorch", 28);
}

#[test]
fn large() {
    assert_costs_conform("large", 69);
}

#[test]
fn serving() {
    assert_costs_conform("serving", 15);
}

#[test]
fn measured() {
    assert_costs_conform("measured", 76);
}

#[test]
fn sparse() {
    assert_costs_conform("sparse", 40);
}

#[test]
fn qr() {
    assert_costs_conform("qr", 245);
}

#[test]
fn sparse_qr() {
    assert_costs_conform("sparse-qr", 234);
}

#[test]
fn kernels_on_every_simd_level() {
    for level in SimdLevel::available() {
        read("kernels", 171).par_iter().for_each(|vector| {
            let (folder, arguments) = (Folder::new(), vector["args"].as_str().unwrap());
            let output = if vector["expect"].get("sha256").is_some() { "--output out.bin" } else { "" };
            let record = folder.record(&format!("{arguments} --simd {} {output}", level.name()));
            assert_meets(vector, &record, || folder.read("out.bin"));
        });
    }
}
