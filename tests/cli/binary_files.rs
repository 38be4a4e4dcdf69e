//! `.npy`, `.safetensors` and bare values as input.

use half::{bf16, f16};
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, bytes, note, npy, safetensors, seeded};

const TWO_TENSORS: &str = r#"{"bias":{"dtype":"BF16","shape":[2],"data_offsets":[0,4]},"weight":{"dtype":"F16","shape":[1,2],"data_offsets":[4,8]}}"#;

fn two_tensors() -> Vec<u8> {
    let data = [bytes(&[1.5, -2.0].map(bf16::from_f32)), bytes(&[0.25, 3.0].map(f16::from_f32))].concat();
    safetensors(TWO_TENSORS, &data)
}

#[test]
fn every_npy_type_is_read_in_either_byte_order() {
    let little_endian: [(&str, Vec<u8>); 11] = [
        ("f2", bytes(&[1.0, 100.0].map(f16::from_f32)).into()),
        ("f4", bytes(&[1f32, 100.0]).into()),
        ("f8", bytes(&[1f64, 100.0]).into()),
        ("i1", vec![1, 100]),
        ("i2", bytes(&[1i16, 100]).into()),
        ("i4", bytes(&[1i32, 100]).into()),
        ("i8", bytes(&[1i64, 100]).into()),
        ("u1", vec![1, 100]),
        ("u2", bytes(&[1u16, 100]).into()),
        ("u4", bytes(&[1u32, 100]).into()),
        ("u8", bytes(&[1u64, 100]).into()),
    ];
    for (kind, data) in little_endian {
        let swapped: Vec<u8> = data.chunks(data.len() / 2).flat_map(|value| value.iter().rev().copied()).collect();
        for (order, data) in [('<', &data), ('>', &swapped)] {
            let folder = Folder::with("x.npy", npy(&format!("{order}{kind}"), false, "(2,)", data));
            assert_eq!(folder.floats_of("x.npy"), [1.0, 100.0], "{order}{kind}");
        }
    }
    assert_eq!(Folder::with("x.npy", npy("|b1", false, "(2,)", &[0, 1])).floats_of("x.npy"), [0.0, 1.0]);
    assert_eq!(Folder::with("x.npy", npy("|i1", false, "(1,)", &[255])).floats_of("x.npy"), [-1.0]);
}

#[test]
fn a_big_endian_half_file_is_half_by_default() {
    let folder = Folder::with("x.npy", npy(">f2", false, "(2,)", &[0x3c, 0, 0xc0, 0]));
    let record = folder.record("dropout --keep-prob 1 --input x.npy");
    assert_eq!((&record["params"]["type"], &record["output"]["first"]), (&json!("half"), &json!([1.0, -2.0])));
}

#[test]
fn a_large_integer_is_rounded_once() {
    // By way of f64 the last bit would be lost, and the tie would go down.
    let folder = Folder::with("x.npy", npy("<u8", false, "(1,)", bytes(&[(1u64 << 60) + (1 << 36) + 1])));
    assert_eq!(folder.floats_of("x.npy"), [((1u64 << 60) + (1 << 37)) as f32]);
}

#[test]
fn fortran_order_is_read_by_rows() {
    let folder = Folder::with("x.npy", npy("|u1", true, "(2, 3)", &[1, 4, 2, 5, 3, 6]));
    folder.record("dropout --keep-prob 1 --input x.npy --output rows.csv");
    assert_eq!(folder.text("rows.csv"), "1.0,2.0,3.0\n4.0,5.0,6.0\n");
    let cube = Folder::with("x.npy", npy("|u1", true, "(2, 2, 2)", &[0, 4, 2, 6, 1, 5, 3, 7]));
    assert_eq!(cube.floats_of("x.npy"), [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
}

#[test]
fn a_scalar_has_one_element_and_an_empty_axis_none() {
    assert_eq!(Folder::with("x.npy", npy("<f4", false, "()", bytes(&[7f32]))).floats_of("x.npy"), [7.0]);
    assert_eq!(Folder::with("x.npy", npy("<f4", false, "(0, 3)", &[])).floats_of("x.npy"), [0f32; 0]);
}

#[test]
fn a_short_file_is_refused_with_the_bytes_needed_and_present() {
    let folder = Folder::with("x.npy", npy("<f4", false, "(10,)", &[0; 12]));
    folder.run("histogram --input x.npy").refused(1, &["x.npy", "168 bytes", "140"]);
    let whole = two_tensors();
    folder.write("x.safetensors", &whole[..whole.len() - 3]);
    let (needed, present) = (format!("{} bytes", whole.len()), (whole.len() - 3).to_string());
    folder.run("histogram --input x.safetensors --tensor weight").refused(1, &[&needed, &present]);
}

#[test]
fn a_header_that_promises_too_much_is_refused() {
    for shape in ["(1099511627776,)", "(4294967296, 4294967296)", "(99999999999999999999999,)", "(-1,)"] {
        Folder::with("x.npy", npy("<f8", false, shape, &[0; 8])).run("histogram --input x.npy").refused(1, &["x.npy"]);
    }
    let folder = Folder::with("x.safetensors", [&u64::MAX.to_le_bytes()[..], b"{}"].concat());
    folder.run("histogram --input x.safetensors").refused(1, &["x.safetensors"]);
    folder.write("x.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff{");
    folder.run("histogram --input x.npy").refused(1, &["x.npy"]);
}

#[test]
fn a_type_that_is_not_a_real_number_is_refused_by_name() {
    for (descr, name) in [("<c8", "complex"), ("<U2", "<U2"), ("<M8[s]", "datetime")] {
        Folder::with("x.npy", npy(descr, false, "(1,)", &[0; 8])).run("histogram --input x.npy").refused(1, &[name]);
    }
    Folder::with("x.npy", npy("<V2", false, "(1,)", &[0; 2]))
        .run("histogram --input x.npy")
        .refused(1, &["bfloat16", ".safetensors"]);
    let complex = safetensors(r#"{"z":{"dtype":"C64","shape":[1],"data_offsets":[0,8]}}"#, &[0; 8]);
    Folder::with("x.safetensors", complex).run("histogram --input x.safetensors").refused(1, &["C64"]);
}

#[test]
fn integer_bool_and_fp8_safetensors_are_read() {
    let types: [(&str, &[u8], [f32; 2]); 11] = [
        ("BOOL", &[0, 1], [0.0, 1.0]),
        ("I8", &[255, 2], [-1.0, 2.0]),
        ("U8", &[255, 2], [255.0, 2.0]),
        ("I16", bytes(&[-1i16, 2]), [-1.0, 2.0]),
        ("U16", bytes(&[65535u16, 2]), [65535.0, 2.0]),
        ("I32", bytes(&[-1i32, 2]), [-1.0, 2.0]),
        ("U32", bytes(&[1u32 << 31, 2]), [2f32.powi(31), 2.0]),
        ("I64", bytes(&[-1i64, 2]), [-1.0, 2.0]),
        ("U64", bytes(&[1u64 << 63, 2]), [2f32.powi(63), 2.0]),
        ("F8_E4M3", &[0x30, 0x40], [0.5, 2.0]),
        ("F8_E5M2", &[0x38, 0x40], [0.5, 2.0]),
    ];
    for (dtype, data, expected) in types {
        let header = json!({"w": {"dtype": dtype, "shape": [2], "data_offsets": [0, data.len()]}});
        assert_eq!(
            Folder::with("x.safetensors", safetensors(&header.to_string(), data)).floats_of("x.safetensors"),
            expected
        );
    }
}

#[test]
fn a_shape_from_python_2_is_read() {
    assert_eq!(Folder::with("x.npy", npy("|u1", false, "(2L,)", &[3, 4])).floats_of("x.npy"), [3.0, 4.0]);
}

#[test]
fn bytes_after_the_data_are_noted() {
    for (name, file) in [("x.npy", npy("|u1", false, "(1,)", &[1])), ("x.safetensors --tensor bias", two_tensors())] {
        let folder = Folder::with(name.split(' ').next().unwrap(), [&file[..], b"abc"].concat());
        assert!(note(&folder.record(&format!("histogram --input {name}")), "trailing-bytes").contains("3 bytes"));
    }
}

#[test]
fn a_tensor_is_chosen_by_name() {
    let folder = Folder::with("x.safetensors", two_tensors());
    assert_eq!(folder.floats_of("x.safetensors --tensor bias"), [1.5, -2.0]);
    assert_eq!(folder.floats_of("x.safetensors --tensor weight"), [0.25, 3.0]);
    folder.run("histogram --input x.safetensors").refused(2, &["--tensor", "bias", "weight"]);
    folder.run("histogram --input x.safetensors --tensor wieght").refused(2, &["--tensor", "weight"]);
}

#[test]
fn safetensors_data_may_start_at_any_offset() {
    let values: Vec<f32> = (0..100_000).map(|index| index as f32).collect();
    for padding in 0..4 {
        let header =
            r#"{"w":{"dtype":"F32","shape":[100000],"data_offsets":[0,400000]}}"#.to_owned() + &" ".repeat(padding);
        let folder = Folder::with("x.safetensors", safetensors(&header, bytes(&values)));
        assert_eq!(folder.floats_of("x.safetensors"), values);
        assert_eq!(
            folder.record("histogram --input x.safetensors --limits 10")["output"]["counts"],
            json!([10, 99_990])
        );
    }
}

#[test]
fn bare_values_need_a_type_and_a_whole_number_of_them() {
    let folder = Folder::with("x.raw", bytes(&[1f32, 2.0]));
    assert_eq!(folder.floats_of("x.raw"), [1.0, 2.0]);
    folder.run("histogram --input x.raw").refused(2, &["--type"]);
    folder.write("x.raw", [0; 7]);
    folder.run("histogram --float --input x.raw").refused(1, &["x.raw", "7 bytes"]);
}

#[test]
fn standard_input_takes_any_format_and_two_passes() {
    let file = npy("<f4", false, "(3,)", bytes(&[0f32, 1.0, 4.0]));
    let record =
        Folder::new().feed("histogram --input - --input-format npy --bins 2 --json", file).succeeded().record();
    assert_eq!(record["output"], json!({"limits": [2.0], "counts": [2, 1], "nan": 0}));
}

#[test]
fn a_missing_mislabelled_or_empty_file_is_named() {
    let folder = Folder::with("x.csv", npy("|u1", false, "(1,)", &[1]));
    folder.run("histogram --input x.csv").refused(1, &["x.csv", "--input-format npy"]);
    folder.run("histogram --input absent.npy").refused(1, &["absent.npy"]);
    folder.write("d.npy/inner", "");
    folder.run("histogram --input d.npy").refused(1, &["d.npy", "folder"]);
    for name in ["e.npy", "e.safetensors", "e.mtx", "e.csv", "e.xlsx"] {
        folder.write(name, "");
        folder.run(&format!("histogram --input {name}")).refused(1, &[name]);
    }
}

#[test]
fn values_that_a_half_cannot_hold_are_counted() {
    let record = Folder::with("x.txt", "1 0.1 1e-9 1e-10 1e6").record("histogram --half --input x.txt");
    assert_eq!(note(&record, "rounded-input"), "converting to half changed 4 values; 2 became 0 and 1 became infinite");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_file_is_read_or_refused(is_npy: bool, at: prop::sample::Index, byte: u8, is_cut: bool) {
        let (name, mut file) = if is_npy {
            ("x.npy", npy("<f4", true, "(2, 3)", &[0; 24]))
        } else {
            ("x.safetensors", two_tensors())
        };
        let at = at.index(file.len());
        if is_cut { file.truncate(at) } else { file[at] = byte }
        let ran = Folder::with(name, file).run(&format!("dropout --input {name} {}", if is_npy { "" } else { "--tensor weight" }));
        prop_assert!((ran.code == Some(0) && !is_cut) || (matches!(ran.code, Some(1 | 2)) && ran.stderr.contains(name)), "{ran:?}");
    }
}
