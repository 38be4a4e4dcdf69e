//! ONNX files that are damaged, hostile or large, and their external data.

use proptest::prelude::*;
use rten_onnx::onnx::{DataType, TensorProto};

use crate::graph_builder::Graph;
use crate::support::{Folder, bytes, repository, seeded};

fn odds() -> Vec<u8> {
    std::fs::read(repository("tests/vectors/onnx/odds.onnx")).unwrap()
}

/// The start of a protobuf field that holds `length` bytes.
fn field_header(number: u8, mut length: usize) -> Vec<u8> {
    let mut header = vec![number << 3 | 2];
    while length >= 0x80 {
        header.push(length as u8 | 0x80);
        length >>= 7;
    }
    header.push(length as u8);
    header
}

fn field(number: u8, contents: &[u8]) -> Vec<u8> {
    [&field_header(number, contents.len()), contents].concat()
}

/// A model whose graph has a node with a graph as an attribute, and so on.
fn nested(depth: usize) -> Vec<u8> {
    let mut headers = Vec::new();
    let mut length = 0;
    for number in [6, 5, 1].into_iter().cycle().take(3 * depth).chain([7]) {
        headers.push(field_header(number, length));
        length += headers.last().unwrap().len();
    }
    headers.into_iter().rev().flatten().collect()
}

#[test]
fn a_file_that_is_not_a_model_says_what_it_is() {
    let no_outputs = Graph::of("1").bytes();
    for (contents, words) in [
        (&b""[..], "no graph"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 90\n", "Git LFS"),
        (b"<!DOCTYPE html><html>404</html>", "not an ONNX model"),
        (b"{\"model_type\": \"bert\"}", "not an ONNX model"),
        (b"\x3a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", "cut short"),
        (&[0; 64], "not an ONNX model"),
        (&odds()[..700], "cut short"),
        (&no_outputs, "no outputs"),
        (&Graph::of("1").nodes("y = Add x ghost").bytes(), "'ghost', which nothing defines"),
        (&Graph::of("1").nodes("a = Relu y; y = Relu a").bytes(), "form a cycle"),
        (&field(7, &field(5, &field(1, &[2, 3]))), "no outputs"),
    ] {
        Folder::with("m.onnx", contents).run("model m.onnx").refused(1, &["m.onnx", words]);
    }
}

#[test]
fn a_file_past_a_limit_is_refused_before_it_is_decoded() {
    for (contents, words) in [
        (nested(20_000), "more than 32 graphs nested"),
        (field(7, &field(1, &[]).repeat(250_001)), "more than 250,000 nodes"),
        (field(7, &field(1, &field(5, &[]).repeat(100_000))), "more than 256 attributes"),
    ] {
        Folder::with("m.onnx", contents).run("model m.onnx").refused(1, &["m.onnx", words]);
    }
}

#[test]
fn weights_in_the_file_change_nothing() {
    let values = vec![f32::NAN; 64 * 64];
    let raw = TensorProto { raw_data: Some(bytes(&values).to_vec().into()), ..TensorProto::default() };
    let cost = |graph: Graph| graph.nodes("y = MatMul x w").saved().record("model m.onnx")["cost"].clone();
    let without = cost(Graph::of("1 64").weights("w", &[64, 64]));
    assert_eq!(without["parameters"], 64 * 64);
    assert_eq!(cost(Graph::of("1 64").floats("w", &[64, 64], &values)), without);
    assert_eq!(cost(Graph::of("1 64").stored("w", DataType::FLOAT, &[64, 64], raw)), without);
}

#[test]
fn external_data_is_read_only_for_a_shape_and_only_from_the_models_folder() {
    let model = |location: &str| {
        Graph::of("1 1").external("s", DataType::INT64, &[2], location).nodes("e = Expand x s; y = Relu e").bytes()
    };
    let folder = Folder::with("outside.bin", bytes(&[1i64, 77]));
    folder.write("in/m.onnx", model("data/s.bin"));
    folder.run("model in/m.onnx").refused(2, &["--shape e=AxB"]);
    folder.write("in/data/s.bin", bytes(&[1i64, 55]));
    assert!(folder.record("model in/m.onnx").to_string().contains("relu --elems 55"));
    for location in ["../outside.bin", "data/../../outside.bin", folder.path("outside.bin").to_str().unwrap()] {
        folder.write("in/m.onnx", model(location));
        folder.run("model in/m.onnx").refused(1, &["m.onnx", "outside the model's folder"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.bin", folder.path("in/link.bin")).unwrap();
        folder.write("in/m.onnx", model("link.bin"));
        folder.run("model in/m.onnx").refused(2, &["--shape e=AxB"]);
    }
}

#[test]
fn a_plot_cannot_overwrite_the_model() {
    let folder = Graph::of("1 8").nodes("y = Relu x").saved();
    std::fs::hard_link(folder.path("m.onnx"), folder.path("m.svg")).unwrap();
    folder.run("model m.onnx --plot m.svg").refused(2, &["overwrite"]);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_damaged_file_gives_a_record_or_an_error(
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
        length in prop::option::weighted(0.2, any::<prop::sample::Index>()),
    ) {
        let mut contents = odds();
        let whole = contents.len();
        damage.into_iter().for_each(|(place, byte)| contents[place.index(whole)] = byte);
        contents.truncate(length.map_or(whole, |length| length.index(whole)));
        let ran = Folder::with("m.onnx", contents).run("model m.onnx --shape image=1x24x24x3 --tiles 8 --json");
        prop_assert!(matches!(ran.code, Some(0..=2)) && (ran.code == Some(0)) == ran.stderr.is_empty(), "{ran:?}");
        prop_assert!(length.is_none() || ran.code == Some(1), "{ran:?}");
    }
}
