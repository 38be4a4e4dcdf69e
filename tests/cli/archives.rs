//! `.npz`, gzip and sharded models, and files that are not what they are called.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{Folder, bytes, npy, safetensors};

fn gzip(contents: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(contents).unwrap();
    encoder.finish().unwrap()
}

fn zip(method: CompressionMethod, files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn floats(values: &[f32]) -> Vec<u8> {
    npy("<f4", false, &format!("({},)", values.len()), bytes(values))
}

fn one_byte_tensor(name: &str, value: u8) -> Vec<u8> {
    safetensors(&json!({name: {"dtype": "U8", "shape": [1], "data_offsets": [0, 1]}}).to_string(), &[value])
}

#[test]
fn an_npz_is_read_plain_or_compressed() {
    for method in [CompressionMethod::Stored, CompressionMethod::Deflated] {
        let folder = Folder::with("x.npz", zip(method, &[("a.npy", floats(&[1.0])), ("b.npy", floats(&[2.0, 3.0]))]));
        assert_eq!(folder.floats_of("x.npz --tensor b"), [2.0, 3.0]);
        folder.run("histogram --input x.npz").refused(2, &["--tensor", "\n  a\n  b"]);
        folder.write("x.npz", zip(method, &[("arr_0.npy", floats(&[4.0]))]));
        assert_eq!(folder.floats_of("x.npz"), [4.0]);
        folder.write("x.npz", &folder.read("x.npz")[..60]);
        folder.run("histogram --input x.npz").refused(1, &["x.npz"]);
    }
}

#[test]
fn an_index_leads_to_its_shards() {
    let index =
        json!({"metadata": {}, "weight_map": {"a": "1.safetensors", "b": "2.safetensors", "c": "3.safetensors"}});
    let folder = Folder::with("m/model.safetensors.index.json", index.to_string());
    folder.write("m/1.safetensors", one_byte_tensor("a", 5));
    folder.write("m/2.safetensors", one_byte_tensor("b", 6));
    assert_eq!(folder.floats_of("m/model.safetensors.index.json --tensor b"), [6.0]);
    folder.run("histogram --input m/model.safetensors.index.json").refused(2, &["3 tensors", "--tensor"]);
    let missing = format!("m{}3.safetensors", std::path::MAIN_SEPARATOR);
    folder.run("histogram --input m/model.safetensors.index.json --tensor c").refused(1, &[&missing]);
    Folder::with("config.json", "{}").run("histogram --input config.json").refused(1, &["config.json", "weight_map"]);
}

#[test]
fn any_format_may_be_gzipped() {
    let matrix = b"%%MatrixMarket matrix array real general\n2 1\n1.5\n2\n";
    for (name, contents) in [("x.mtx.gz", &matrix[..]), ("x.csv.GZ", b"v\n1.5\n2"), ("x.npy.gz", &floats(&[1.5, 2.0]))]
    {
        let (whole, folder) = (gzip(contents), Folder::new());
        folder.write(name, &whole);
        assert_eq!(folder.floats_of(name), [1.5, 2.0]);
        folder.write(name, &whole[..whole.len() - 5]);
        folder.run(&format!("histogram --input {name}")).refused(1, &[name]);
    }
}

#[test]
fn what_expands_past_the_limit_is_refused() {
    let folder = Folder::with("x.npy.gz", gzip(&vec![0; 1 << 22]).repeat(1000));
    folder.run("histogram --input x.npy.gz").refused(1, &["x.npy.gz", "512 MiB"]);
    // The central directory states the array's size 24 bytes into its entry.
    let mut archive = zip(CompressionMethod::Deflated, &[("a.npy", floats(&[1.0]))]);
    let entry = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[entry + 24..entry + 28].copy_from_slice(&(1u32 << 31).to_le_bytes());
    Folder::with("x.npz", archive).run("histogram --input x.npz").refused(1, &["x.npz", "512 MiB"]);
}

#[test]
fn a_checkpoint_or_a_pointer_is_called_what_it_is() {
    let checkpoint = zip(CompressionMethod::Stored, &[("archive/data.pkl", vec![0; 8])]);
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    for name in ["x.bin", "x.safetensors"] {
        Folder::with(name, &checkpoint).run(&format!("histogram --half --input {name}")).refused(1, &["torch.save"]);
        Folder::with(name, pointer).run(&format!("histogram --half --input {name}")).refused(1, &["Git LFS"]);
    }
}

#[test]
fn each_case_gets_its_own_tensor_of_one_file() {
    const TENSORS: usize = 4000;
    let info = |index: usize| json!({"dtype": "U8", "shape": [1 + index % 2], "data_offsets": [index * 3 / 2, (index + 1) * 3 / 2]});
    let header: serde_json::Value = (0..TENSORS).map(|index| (format!("t{index}"), info(index))).collect();
    let folder = Folder::with("x.safetensors", safetensors(&header.to_string(), &[0; TENSORS * 3 / 2]));
    let cases = (0..TENSORS).map(|index| format!("[[case]]\nname = '{index}'\ntensor = 't{index}'\n"));
    let defaults = "[defaults]\nop = 'dropout'\ninput = 'x.safetensors'\nbudget = { flops = 4 }\n";
    folder.write("ipucost.toml", defaults.to_owned() + &cases.collect::<String>());
    let records = folder.run("check --json").succeeded().records();
    assert!(
        records
            .iter()
            .map(|record| record["detail"]["elems"].clone())
            .eq((0..TENSORS).map(|index| json!(1 + index % 2)))
    );
}

#[test]
fn a_flipped_bit_in_a_plain_npz_is_found() {
    let mut archive = zip(CompressionMethod::Stored, &[("a.npy", floats(&[1.0; 9000]))]);
    archive[20_000] ^= 1;
    Folder::with("x.npz", archive).run("histogram --input x.npz").refused(1, &["x.npz", "hecksum"]);
}

#[test]
fn padding_a_bare_name_and_arrays_that_are_not_numbers_are_no_obstacle() {
    let folder = Folder::with("x.txt.gz", [gzip(b"1 2"), vec![0; 700]].concat());
    assert_eq!(folder.floats_of("x.txt.gz"), [1.0, 2.0]);
    let others = [("<U1", "text.npy"), ("<M8[ns]", "date.npy"), ("|O", "object.npy")];
    let mut files = others.map(|(dtype, name)| (name, npy(dtype, false, "(1,)", &[0; 8]))).to_vec();
    files.extend([("w", floats(&[4.0])), ("README", b"words".to_vec())]);
    folder.write("x.npz", zip(CompressionMethod::Deflated, &files));
    assert_eq!(folder.floats_of("x.npz --tensor w"), [4.0]);
    assert_eq!(folder.record("loss-scale --input x.npz")["output"]["elems"], 1);
    assert_eq!(folder.record("histogram --input x.npz --tensor '*'")["detail"]["elems"], 1);
}

#[test]
fn a_tensor_of_exponents_holds_powers_of_two() {
    let header = json!({"s": {"dtype": "F8_E8M0", "shape": [4], "data_offsets": [0, 4]}}).to_string();
    let values = Folder::with("x.safetensors", safetensors(&header, &[0, 127, 130, 255])).floats_of("x.safetensors");
    assert!(values[..3] == [f32::MIN_POSITIVE / 2.0, 1.0, 8.0] && values[3].is_nan());
}

#[test]
fn a_scipy_matrix_is_read_in_each_of_its_formats() {
    let list = |values: &[i32]| npy("<i4", false, &format!("({},)", values.len()), bytes(values));
    let matrix = |format: &str, values: &[f32], lists: [(&'static str, &[i32]); 2]| {
        let mut files = lists.map(|(name, values)| (name, list(values))).to_vec();
        files.extend([
            ("format.npy", npy("|S3", false, "()", format.as_bytes())),
            ("shape.npy", list(&[2, 3])),
            ("data.npy", floats(values)),
        ]);
        Folder::with("x.npz", zip(CompressionMethod::Deflated, &files))
    };
    for folder in [
        matrix("csr", &[1.0, 2.0, 3.0], [("indptr.npy", &[0, 2, 3]), ("indices.npy", &[0, 2, 1])]),
        matrix("csc", &[1.0, 3.0, 2.0], [("indptr.npy", &[0, 1, 2, 3]), ("indices.npy", &[0, 1, 0])]),
        matrix("coo", &[3.0, 1.0, 2.0], [("row.npy", &[1, 0, 0]), ("col.npy", &[1, 0, 2])]),
    ] {
        assert_eq!(folder.floats_of("x.npz"), [1.0, 0.0, 2.0, 0.0, 3.0, 0.0]);
    }
    let mut with_coords = vec![("coords.npy", npy("<i4", false, "(2, 3)", bytes(&[1, 0, 0, 1, 0, 2])))];
    with_coords.extend([
        ("format.npy", npy("|S3", false, "()", b"coo")),
        ("shape.npy", list(&[2, 3])),
        ("data.npy", floats(&[3.0, 1.0, 2.0])),
    ]);
    assert_eq!(
        Folder::with("x.npz", zip(CompressionMethod::Stored, &with_coords)).floats_of("x.npz"),
        [1.0, 0.0, 2.0, 0.0, 3.0, 0.0]
    );
    matrix("csr", &[1.0], [("indptr.npy", &[0, 1, 1]), ("indices.npy", &[3])])
        .run("qr --input x.npz")
        .refused(1, &["indices", "3"]);
    matrix("bsr", &[1.0], [("indptr.npy", &[0]), ("indices.npy", &[0])]).run("qr --input x.npz").refused(1, &["tocsr"]);
}

#[cfg(unix)]
#[test]
fn shards_lie_below_their_index_and_are_never_overwritten() {
    let folder = Folder::with("outside.safetensors", one_byte_tensor("w", 7));
    folder.write("model/index.json", r#"{"weight_map": {"w": "../outside.safetensors"}}"#);
    folder.run("dropout --input model/index.json").refused(1, &["outside.safetensors", "folder"]);
    folder.write("index.json", r#"{"weight_map": {"w": "outside.safetensors"}}"#);
    folder
        .shell("ln -s outside.safetensors y.npy; ipucost dropout --input index.json --output y.npy")
        .refused(2, &["y.npy"]);
    assert_eq!(folder.read("outside.safetensors"), one_byte_tensor("w", 7));
}
