//! `--output` and `--compare`.

use serde_json::json;

use crate::support::{Folder, bytes, npy};

fn read_npy<T: npyz::Deserialize>(folder: &Folder, name: &str) -> (Vec<u64>, Vec<T>) {
    let bytes = folder.read(name);
    let file = npyz::NpyFile::new(&bytes[..]).unwrap();
    (file.shape().into(), file.into_vec().unwrap())
}

#[test]
fn each_command_writes_its_own_type_and_shape() {
    let folder = Folder::with("a.txt", "3 0 1\n4 0 2");
    folder.record("histogram --input a.txt --limits 1,3 --output counts.npy");
    assert_eq!(read_npy::<u64>(&folder, "counts.npy"), (vec![3], vec![2, 2, 2]));
    folder.record("dropout --input a.txt --keep-prob 0.999 --scale 2 --output kept.npy");
    assert_eq!(read_npy::<f32>(&folder, "kept.npy"), (vec![2, 3], vec![6.0, 0.0, 2.0, 8.0, 0.0, 4.0]));
    folder.record("uniform --int --elems 2x1x2 --min -7 --max -7 --output ints.npy");
    assert_eq!(read_npy::<i32>(&folder, "ints.npy"), (vec![2, 1, 2], vec![-7; 4]));
    folder.record("qr --rows 50 --cols 7 --output r.npy");
    assert_eq!(read_npy::<f64>(&folder, "r.npy").0, [7, 7]);
}

#[test]
fn every_written_format_compares_equal_on_other_threads() {
    let folder = Folder::new();
    for request in [
        "normal --elems 1.2M --tiles 7",
        "uniform --half --elems 30x7",
        "uniform --int --elems 9",
        "histogram --elems 99",
        "qr --rows 40 --cols 33",
    ] {
        for file in ["x.npy", "x.bin", "x.csv"] {
            folder.record(&format!("{request} --threads 3 --output {file}"));
            let comparison = &folder.record(&format!("{request} --threads 1 --compare {file}"))["compare"];
            assert_eq!(comparison["differing"], 0, "{request} {file}");
        }
    }
    assert_eq!(folder.files(), ["x.bin", "x.csv", "x.npy"]);
}

#[test]
fn a_file_may_be_its_own_output() {
    let folder = Folder::with("x.npy", npy("<f4", false, "(100000,)", bytes(&vec![3f32; 100_000])));
    folder.record("binary multiply --input x.npy --broadcast scalar --value 2 --output x.npy");
    assert_eq!(read_npy::<f32>(&folder, "x.npy").1, vec![6.0; 100_000]);
}

#[test]
fn a_failed_run_leaves_the_old_file_whole() {
    let folder = Folder::with("r.npy", "old");
    folder.write("a.txt", "1 nan");
    folder.run("qr --input a.txt --output r.npy").exited(2);
    folder.run("normal --elems 8 --output r.npy --compare absent.npy").exited(1);
    folder.run("normal --elems 8 --output r.npy --print cycels").exited(2);
    assert_eq!((folder.text("r.npy"), folder.files()), ("old".into(), vec!["a.txt".into(), "r.npy".into()]));
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let folder = Folder::new();
    folder.run("normal --elems 8 --output absent/x.npy").refused(1, &["absent/x.npy", "no folder"]);
    folder.run("normal --elems 8 --output x.png").refused(2, &["--output", ".npy"]);
    assert!(folder.files().is_empty());
}

#[test]
fn a_mismatch_gives_the_count_the_first_with_its_maker_and_the_largest_error() {
    // Two tiles of 100 ones. Element 109 is in the second tile's vector 4.
    let mut dump = [1f32; 200];
    (dump[109], dump[150]) = (1.25, 0.5);
    let folder = Folder::with("dump.bin", bytes(&dump));
    let request = "bernoulli --prob 1 --elems 200 --tiles 2 --compare dump.bin";
    let ran = folder.run(&format!("{request} --json")).refused(3, &["2 of 200", "index 109 (tile 1, worker 4)", "0.5"]);
    let first = json!({"index": 109, "expected": 1.0, "found": 1.25, "tile": 1, "worker": 4});
    assert_eq!(ran.record()["compare"]["first"], first);
    folder.run(&format!("{request} --atol 0.25")).refused(3, &["1 of 200"]);
    folder.run(&format!("{request} --atol 0.25 --rtol 0.25")).succeeded();
}

#[test]
fn nan_equals_nan_and_another_size_never_matches() {
    let folder = Folder::with("x.txt", "nan inf 1");
    folder.run("dropout --keep-prob 1 --input x.txt --compare x.txt").succeeded();
    folder.run("bernoulli --prob 1 --elems 3 --compare x.txt --atol 1e300").refused(3, &["2 of 3"]);
    folder.run("bernoulli --prob 1 --elems 4 --compare x.txt").refused(3, &["3 values", "gives a list of 4"]);
}

#[test]
fn counts_are_compared_without_rounding_the_file() {
    let folder = Folder::with("x.txt", "1 2 3");
    folder.feed("histogram --input x.txt --limits 2 --compare -", "1 2").succeeded();
    folder.feed("histogram --input x.txt --limits 2 --compare -", "1 2.25").refused(3, &["index 1"]);
}

#[test]
fn a_file_that_holds_more_than_was_read_is_not_its_own_output() {
    for (text, flags) in [("step,loss\n1,2\n", "--column loss"), ("loss\n1\n2\n", ""), ("1\n2 # best\n", "")] {
        let folder = Folder::with("log.csv", text);
        folder.run(&format!("unary exp --input log.csv {flags} --output log.csv")).refused(2, &["--output", "log.csv"]);
        assert_eq!((folder.text("log.csv"), folder.files().len()), (text.into(), 1));
    }
}
