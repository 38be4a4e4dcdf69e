//! The reference results in `tests/vectors`, whose README says where each file's figures come from.

use ipucost::internals::SimdLevel;
use rayon::prelude::*;
use serde_json::Value as Json;
use sha2::{Digest, Sha256};

use crate::support::{Folder, repository};

/// Bytes of output that a vector gives in full.
const HEX_BYTES: usize = 64;

fn hex(bytes: &[u8]) -> Json {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>().into()
}

fn assert_conforms(family: &str, count: usize, flags: &str) {
    let text = std::fs::read_to_string(repository(&format!("tests/vectors/{family}.jsonl"))).unwrap();
    assert_eq!(text.lines().count(), count);
    text.par_lines().for_each(|line| {
        let (vector, folder): (Json, _) = (serde_json::from_str(line).unwrap(), Folder::new());
        let (arguments, expect) = (vector["args"].as_str().unwrap(), vector["expect"].as_object().unwrap());
        let output = if expect.contains_key("sha256") { "--output out.bin" } else { "" };
        let record = folder.record(&format!("{arguments} {flags} {output}"));
        for (key, expected) in expect {
            let found = match key.as_str() {
                "sha256" => Some(hex(&Sha256::digest(folder.read("out.bin")))),
                "hex" => folder.read("out.bin").chunks(HEX_BYTES).next().or(Some(&[])).map(hex),
                pointer => record.pointer(pointer).cloned(),
            };
            let found = found.unwrap_or_else(|| panic!("{arguments} has no {key}"));
            assert!(is_same(&found, expected), "{arguments} {flags}: {key} is {found}, not {expected}");
        }
    });
}

/// JSON does not tell 1 from 1.0.
fn is_same(found: &Json, expected: &Json) -> bool {
    match (found, expected) {
        (Json::Array(found), Json::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(one, other)| is_same(one, other))
        }
        _ if found.is_f64() || expected.is_f64() => found.as_f64() == expected.as_f64(),
        _ => found == expected,
    }
}

#[test]
fn poplibs() {
    assert_conforms("poplibs", 525, "");
}

#[test]
fn counted() {
    assert_conforms("counted", 490, "");
}

#[test]
fn bytes() {
    assert_conforms("bytes", 51, "");
}

#[test]
fn sparse() {
    assert_conforms("sparse", 40, "");
}

#[test]
fn qr() {
    assert_conforms("qr", 245, "");
}

#[test]
fn kernels_on_every_simd_level() {
    for level in SimdLevel::available() {
        assert_conforms("kernels", 171, &format!("--simd {}", level.name()));
    }
}
