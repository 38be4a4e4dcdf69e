//! Matrix Market files as input, and `sparse-fc` of a matrix.

use proptest::prelude::*;

use crate::support::{Folder, bytes, npy, seeded};

fn matrix(kind: &str, body: &str) -> Folder {
    Folder::with("a.mtx", format!("%%MatrixMarket matrix {kind}\n{body}"))
}

fn nonzeros(folder: &Folder, flags: &str) -> u64 {
    folder.record(&format!("sparse-fc {flags}"))["cost"]["nonzeros"].as_u64().unwrap()
}

#[test]
fn an_array_is_stored_by_columns_and_mirrored() {
    assert_eq!(matrix("array real general", "2 2\n1\n2\n3\n4\n").floats_of("a.mtx"), [1.0, 3.0, 2.0, 4.0]);
    assert_eq!(matrix("array integer symmetric", "2 2\n1\n2\n3\n").floats_of("a.mtx"), [1.0, 2.0, 2.0, 3.0]);
    let skew = matrix("array real skew-symmetric", "3 3\n1\n2\n3\n");
    assert_eq!(skew.floats_of("a.mtx"), [0.0, -1.0, -2.0, 1.0, 0.0, -3.0, 2.0, 3.0, 0.0]);
}

#[test]
fn a_symmetric_diagonal_is_not_doubled() {
    let folder = matrix("coordinate real symmetric", "2 2 2\n1 1 5\n2 1 7\n");
    assert_eq!(nonzeros(&folder, "--input a.mtx"), 3);
    assert_eq!(folder.floats_of("a.mtx"), [5.0, 7.0, 7.0, 0.0]);
}

#[test]
fn duplicates_are_summed_past_comments_and_blank_lines() {
    let folder = matrix("coordinate real general", "% about\n\n2 2 3\n1 2 1.5\n% more\n\n2 1 4\r\n1 2 2");
    assert_eq!(nonzeros(&folder, "--input a.mtx"), 2);
    assert_eq!(folder.floats_of("a.mtx"), [0.0, 3.5, 4.0, 0.0]);
}

#[test]
fn a_pattern_is_ones_in_any_letter_case() {
    assert_eq!(matrix("COORDINATE Pattern General", "1 3 1\n1 2\n").floats_of("a.mtx"), [0.0, 1.0, 0.0]);
}

#[test]
fn scipys_other_kinds_are_read() {
    assert_eq!(matrix("array unsigned-integer general", "1 2\n1\n2\n").floats_of("a.mtx"), [1.0, 2.0]);
    assert_eq!(matrix("coordinate real hermitian", "2 2 1\n2 1 7\n").floats_of("a.mtx"), [0.0, 7.0, 7.0, 0.0]);
}

#[test]
fn a_bad_entry_is_refused_with_its_line() {
    for entry in ["0 1 1", "3 1 1", "1 3 1", "1 1", "1 1 x", "1 1 --1", "1 1 -+1", "1 1 -", "1 1 1 1", "1.5 1 1"] {
        let folder = matrix("coordinate real general", &format!("2 2 2\n1 1 1\n{entry}\n"));
        folder.run("qr --input a.mtx").refused(1, &["a.mtx, line 4"]);
    }
}

#[test]
fn the_entries_must_be_those_promised() {
    matrix("coordinate real general", "2 2 2\n1 1 1\n").run("qr --input a.mtx").refused(1, &["cut short"]);
    matrix("coordinate real general", "2 2 1\n1 1 1\n2 2 1\n").run("qr --input a.mtx").refused(1, &["line 4"]);
    matrix("array real general", "100000 100000\n1\n").run("qr --input a.mtx").refused(1, &["promised"]);
    matrix("coordinate real general", "4000000 4000000 1\n1 1 1\n").run("qr --input a.mtx").refused(2, &["tiles"]);
}

#[test]
fn complex_is_refused_by_name() {
    matrix("coordinate complex general", "1 1 1\n1 1 1 0\n").run("qr --input a.mtx").refused(1, &["complex"]);
}

#[test]
fn a_huge_sparse_layer_is_not_made_dense() {
    let folder = matrix("coordinate real general", "1000000 1000000 3\n1 1 1\n2 2 1\n1000000 1000000 1\n");
    assert_eq!(nonzeros(&folder, "--input a.mtx"), 3);
    assert_eq!(nonzeros(&folder, "--input a.mtx --block 4x4"), 2 * 16);
    folder.run("sparse-fc --input a.mtx --block 3x3").refused(2, &["--block"]);
}

/// Enough to be read in parts, with each place listed many times.
fn many_entries(side: usize) -> Vec<(usize, usize, i32)> {
    (0..200_000).map(|entry| (entry * 7 % side, entry / 3 % side, (entry % 11) as i32 - 4)).collect()
}

fn lines_of(entries: &[(usize, usize, i32)]) -> Vec<String> {
    entries.iter().map(|(row, col, value)| format!("{} {} {value}\n", row + 1, col + 1)).collect()
}

#[test]
fn a_long_file_is_the_same_on_threads_however_it_was_saved() {
    const SIDE: usize = 101;
    let entries = many_entries(SIDE);
    let mut dense = vec![0f32; SIDE * SIDE];
    entries.iter().for_each(|&(row, col, value)| dense[row * SIDE + col] += value as f32);
    let banner = "%%MatrixMarket matrix coordinate real general\n";
    let body = format!("{SIDE} {SIDE} {}\n{}", entries.len(), lines_of(&entries).concat());
    let text = format!("{banner}{body}");
    let saved: [Vec<u8>; 5] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("{banner}{}{body}", "% a long preface\n".repeat(200_000)).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.into(),
    ];
    for file in saved {
        let folder = Folder::with("a.mtx", file);
        assert_eq!(folder.floats_of("a.mtx --threads 1"), dense);
        assert_eq!(folder.floats_of("a.mtx --threads 4"), dense);
    }
}

#[test]
fn a_long_file_is_refused_at_its_first_fault_on_threads() {
    let mut lines = lines_of(&many_entries(101));
    let read = |promised: usize, lines: &[String]| {
        let folder = matrix("coordinate real general", &format!("101 101 {promised}\n{}", lines.concat()));
        folder.run("sparse-fc --input a.mtx --threads 4")
    };
    read(200_001, &lines).refused(1, &["cut short", "200000 are present"]);
    read(199_999, &lines).refused(1, &["a.mtx, line 200002", "more entries"]);
    lines[190_000] = "1 102 1\n".into();
    read(200_000, &lines).refused(1, &["a.mtx, line 190003", "column 102"]);
    lines[10] = "1 1 x\n".into();
    read(200_000, &lines).refused(1, &["a.mtx, line 13", "not a number"]);
}

#[test]
fn a_long_sparse_system_is_solved_on_threads() {
    // The first unknown is 1, and each later one is 1 more than the one before it.
    const UNKNOWNS: usize = 60_000;
    let differences = (1..UNKNOWNS).flat_map(|row| [(row, row - 1, -1), (row, row, 1)]);
    let entries: Vec<_> = differences.chain([(0, 0, 1)]).collect();
    let sizes = format!("{UNKNOWNS} {UNKNOWNS} {}", entries.len());
    let folder = matrix("coordinate real general", &format!("{sizes}\n{}", lines_of(&entries).concat()));
    folder.write("b.csv", "1\n".repeat(UNKNOWNS));
    folder.record("qr --input a.mtx --sparse --rhs b.csv --solution x.bin --threads 4");
    let solution: Vec<f64> = folder.values("x.bin");
    assert_eq!(solution.len(), UNKNOWNS);
    assert!((1..).zip(solution).all(|(expected, found)| (found - f64::from(expected)).abs() < 1e-3));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_format_gives_the_same_entries_and_blocks(entries in prop::collection::vec((0..4usize, 0..6usize, -2..3i8), 0..12)) {
        let mut dense = [0f32; 24];
        entries.iter().for_each(|&(row, col, value)| dense[row * 6 + col] += f32::from(value));
        let lines: String = entries.iter().map(|(row, col, value)| format!("{} {} {value}\n", row + 1, col + 1)).collect();
        let folder = matrix("coordinate integer general", &format!("4 6 {}\n{lines}", entries.len()));
        prop_assert_eq!(folder.floats_of("a.mtx"), dense);

        let is_stored = |block: &usize| (0..6).any(|at| dense[(block / 2 * 2 + at / 3) * 6 + block % 2 * 3 + at % 3] != 0.0);
        let by_columns: Vec<f32> = (0..24).map(|at| dense[at % 4 * 6 + at / 4]).collect();
        folder.write("c.npy", npy("<f4", false, "(4, 6)", bytes(&dense)));
        folder.write("f.npy", npy("<f4", true, "(4, 6)", bytes(&by_columns)));
        for name in ["a.mtx", "c.npy", "f.npy"] {
            prop_assert_eq!(nonzeros(&folder, &format!("--input {name} --block 2x3")), 6 * (0..4).filter(is_stored).count() as u64);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_body_is_read_or_refused_by_name(
        kind in "(array|coordinate) (real|pattern) (general|symmetric|skew-symmetric)",
        body in "(((0|1|2|3|-1|1e3|18446744073709551615|%|x) ){1,3}\n){0,5}",
    ) {
        let ran = matrix(&kind, &body).run("sparse-fc --input a.mtx");
        prop_assert!(ran.code == Some(0) || (matches!(ran.code, Some(1 | 2)) && ran.stderr.contains("a.mtx")), "{ran:?}");
    }
}
