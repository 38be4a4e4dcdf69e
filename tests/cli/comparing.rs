//! `--compare`.

use crate::support::{Folder, bytes, note, notes, npy};

#[test]
fn rounding_the_compared_file_is_noted() {
    let record = Folder::with("x.txt", "1.0004 0.9998").record("bernoulli --half --prob 1 --elems 2 --compare x.txt");
    assert!(note(&record, "rounded-input").contains("changed 2 values"));
}

#[test]
fn a_transposed_shape_does_not_compare_equal_and_a_flat_one_does() {
    let compare = |shape: &str| {
        Folder::with("x.npy", npy("<f4", false, shape, bytes(&[1f32; 6])))
            .run("bernoulli --prob 1 --elems 2x3 --compare x.npy")
    };
    compare("(3, 2)").refused(3, &["3 x 2", "2 x 3"]);
    for shape in ["(2, 3)", "(6,)", "(6, 1)", "(1, 2, 3)"] {
        compare(shape).succeeded();
    }
}

#[test]
fn whatever_is_written_as_csv_is_read_back() {
    let folder = Folder::new();
    for request in [
        "uniform --int --elems 4x2 --min 1 --max 6",
        "uniform --int --elems 4x3 --min 100 --max 999",
        "uniform --int --elems 1x2 --min 0 --max 1",
        "uniform --half --elems 2x3x2 --min 128.125 --max 128.125",
        "normal --elems 0",
    ] {
        folder.record(&format!("{request} --output d.bin"));
        folder.record(&format!("{request} --output d.csv"));
        assert_eq!(
            notes(&folder.record(&format!("{request} --compare d.csv"))).iter().find(|&&code| ![
                "models-differ",
                "corrected"
            ]
            .contains(&code)),
            None
        );
        let expected: Vec<f32> = match request.contains("--int") {
            true => folder.values::<i32>("d.bin").into_iter().map(|value| value as f32).collect(),
            false => folder.values::<half::f16>("d.bin").into_iter().map(f32::from).collect(),
        };
        assert_eq!(folder.floats_of("d.csv"), expected, "{request}");
    }
    // As the first release wrote it.
    folder.write("old.csv", "5,5\n5,5\n");
    folder.run("uniform --int --elems 2x2 --min 5 --max 5 --compare old.csv").succeeded();
}

#[test]
fn long_integers_are_shown_in_full_and_a_tolerated_error_in_ulps() {
    let folder = Folder::with("x.npy", npy("<i8", false, "(1,)", bytes(&[(1i64 << 60) + 1])));
    folder
        .run("fill --type longlong --elems 1 --value 1152921504606846979 --compare x.npy")
        .refused(3, &["1152921504606846977", "1152921504606846979"]);
    folder.write("y.npy", npy("<f4", false, "(2,)", bytes(&[1.0, 1.0 + 2.0 * f32::EPSILON])));
    folder
        .run("fill --elems 2 --compare y.npy --rtol 1e-6")
        .succeeded()
        .shows(&["all within the tolerance", "(2 ulps), at index 1"]);
}
