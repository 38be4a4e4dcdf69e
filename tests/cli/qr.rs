//! Staircases, sparse matrices and least squares.

use serde_json::json;

use crate::support::{Folder, notes, npy, parse_xml, record, repository, run};

const BANNER: &str = "%%MatrixMarket matrix coordinate real general\n";
/// Its columns are (0, 3, 4, 0) and (2, 0, 0, 0), so R is the diagonal 5, 2.
const SMALL: &str = "4 2 3\n1 2 2\n2 1 3\n3 1 4\n";

fn with_matrix(entries: &str) -> Folder {
    Folder::with("a.mtx", format!("{BANNER}{entries}"))
}

fn vector_file(name: &str) -> String {
    format!("'{}'", repository(&format!("tests/vectors/sparse/{name}.mtx")).display())
}

#[test]
fn a_stair_is_counts_and_repeats_in_any_spelling() {
    let expected = record("qr --rows 9 --cols 4 --stair 2,2,2,9");
    for stair in ["2x3,9", "'2X2, 2, 5x0, 9x1'"] {
        let found = record(&format!("qr --rows 9 --cols 4 --stair {stair}"));
        assert_eq!((&found["cost"], &found["output"]), (&expected["cost"], &expected["output"]));
    }
    let request = r#"{"op": "qr", "rows": 9, "cols": 4, "stair": [2, "2x2", 9]}"#;
    assert_eq!(Folder::new().feed("batch", request).record()["cost"], expected["cost"]);
    // 2 x 15 + 1 x 11 + 1 x 7 + 6 x 3
    assert_eq!(expected["cost"]["householder_flops"], 66);
}

#[test]
fn a_bad_stair_is_refused_at_its_first_bad_position() {
    for (stair, words) in [
        ("3,2,99,1", ["item 2", "column 1", "fall"]),
        ("3x2,10,1", ["item 2", "column 2", "9 rows"]),
        ("3x5", ["item 1", "column 4", "more counts"]),
        ("3x3", ["column 3", "no count", "4 columns"]),
        ("3,x,4", ["item 2", "''", "count"]),
        ("1,2,-3,4", ["item 3", "-3", "range"]),
        ("0x18446744073709551615", ["item 1", "column 4", "more counts"]),
    ] {
        run(&format!("qr --rows 9 --cols 4 --stair {stair}")).refused(2, &["--stair"]).refused(2, &words);
    }
}

#[test]
fn flags_that_do_not_go_together_are_named() {
    let folder = with_matrix(SMALL);
    for (arguments, words) in [
        ("--rows 4 --cols 2 --stair 1,2 --band 1", ["--stair", "--band"]),
        ("--rows 4 --cols 2 --sparse", ["--sparse", "--input"]),
        ("--staircase", ["--staircase", "--input"]),
        ("--input a.mtx --band 1", ["--band", "--staircase"]),
        ("--input a.mtx --sparse --stair 1,2", ["--stair", "--rows"]),
        ("--input a.mtx --sparse --staircase", ["--staircase", "--sparse"]),
        ("--input a.mtx --staircase --ordering natural", ["--ordering", "--sparse"]),
        ("--input a.mtx --output-ordering q.csv", ["--output-ordering", "--sparse"]),
        ("--input a.mtx --solution x.csv", ["--solution", "--rhs"]),
        ("--input a.mtx --rhs-column b", ["--rhs-column", "--rhs"]),
    ] {
        folder.run(&format!("qr {arguments}")).refused(2, &words);
    }
    let swept = folder.run("qr --input a.mtx --sweep sparse=false,true --format csv").succeeded();
    assert_eq!(swept.column("fronts"), ["", "2"]);
}

#[test]
fn a_band_is_seeded_above_its_stair_only() {
    let folder = Folder::new();
    folder.record("qr --rows 100 --cols 70 --band 0 --output triangle.bin");
    folder.record("qr --rows 1 --cols 70 --output row.bin");
    // An upper triangle is its own R, and its first row is that of any matrix as wide.
    let (triangle, row) = (folder.values::<f64>("triangle.bin"), folder.values::<f64>("row.bin"));
    assert!(triangle.iter().zip(row).all(|(one, other)| (one - other).abs() < 1e-15));
    assert!(triangle.iter().all(|entry| entry.abs() <= 1.0));
}

#[test]
fn every_layout_gives_one_r_and_compares_in_every_format() {
    let (folder, input) = (Folder::new(), vector_file("grid-square"));
    folder.record(&format!("qr --input {input} --output dense.npy"));
    folder.record(&format!("qr --input {input} --output dense.mtx"));
    for layout in ["", "--staircase", "--staircase --pipelined", "--sparse --ordering natural"] {
        for file in ["dense.npy", "dense.mtx"] {
            let found = folder.record(&format!("qr --input {input} {layout} --compare {file} --atol 1e-9"));
            assert_eq!(found["compare"]["differing"], 0);
        }
    }
    folder.run(&format!("qr --input {input} --sparse --compare dense.mtx --atol 1e-9")).exited(3);
}

#[test]
fn a_sparse_r_is_written_without_its_zeros_and_with_its_order() {
    let folder = with_matrix(SMALL);
    folder.write("order.txt", "2 1");
    let found = folder.record("qr --input a.mtx --sparse --ordering order.txt --output r.mtx --output-ordering q.csv");
    assert_eq!(folder.text("r.mtx"), format!("{BANNER}2 2 2\n1 1 2.0\n2 2 5.0\n"));
    assert_eq!(folder.text("q.csv"), "1\n0\n");
    assert_eq!((&found["cost"]["textbook_flops"], &found["detail"]["r_rows"]), (&json!(null), &json!(2)));

    folder.write("other.mtx", format!("{BANNER}2 2 2\n1 1 2.0\n1 2 7\n"));
    let compared =
        folder.run("qr --input a.mtx --sparse --ordering q.csv --compare other.mtx --json").exited(3).record();
    assert_eq!((&compared["compare"]["differing"], &compared["compare"]["first"]["index"]), (&json!(2), &json!(1)));
}

#[test]
fn a_written_ordering_reads_back_in_every_format() {
    let (folder, input) = (Folder::new(), vector_file("grid-square"));
    for file in ["q.npy", "q.bin", "q.csv", "q.mtx"] {
        let by_colamd = folder.record(&format!("qr --input {input} --sparse --estimate-only --output-ordering {file}"));
        assert_eq!(folder.record(&format!("qr --input {input} --sparse --ordering {file}"))["cost"], by_colamd["cost"]);
    }
}

#[test]
fn an_ordering_must_be_a_permutation() {
    let folder = with_matrix("3 3 1\n1 1 1\n");
    for (order, words) in [
        ("1 2", "2 values"),
        ("0\n2\n0\n1\n", "add --header"),
        ("0 1 3", "value 3 is 3"),
        ("1 2 4", "value 3 is 4"),
        ("2 1 2", "came before"),
        ("1 1.5 2", "value 2 is 1.5"),
        ("1 -1 2", "value 2 is -1"),
        ("1 2\n3 4\n", "2 x 2"),
    ] {
        folder.write("order.txt", order);
        folder.run("qr --input a.mtx --sparse --ordering order.txt").refused(1, &["order.txt", words]);
    }
    folder.write("order.txt", "0\n2\n0\n1\n");
    folder.record("qr --input a.mtx --sparse --ordering order.txt --header");
    folder.run("qr --input a.mtx --sparse --ordering amd").refused(1, &["--ordering", "colamd, natural or a file"]);
}

#[test]
fn least_squares_gives_x_in_the_order_of_a_for_every_layout() {
    let folder = with_matrix(SMALL);
    folder.write("b.csv", "name,b\nw,6\nx,3\ny,4\nz,12\n");
    folder.write("order.txt", "1 0");
    for layout in ["", "--staircase", "--sparse", "--sparse --ordering order.txt"] {
        let found = folder.record(&format!("qr --input a.mtx {layout} --rhs b.csv --rhs-column b --solution x.bin"));
        let x = folder.values::<f64>("x.bin");
        assert!((x[0] - 1.0).abs() < 1e-15 && (x[1] - 3.0).abs() < 1e-15, "{layout}: {x:?}");
        assert!((found["output"]["residual_norm"].as_f64().unwrap() - 12.0).abs() < 1e-14);
        assert_eq!(found["cost"], folder.record(&format!("qr --input a.mtx {layout}"))["cost"]);
    }
}

#[test]
fn what_has_no_one_solution_leaves_no_file() {
    for (entries, b, words) in [
        (SMALL, "1 2 3", &["3 values", "4 rows"][..]),
        (SMALL, "1 2\n3 4\n5 6\n", &["3 x 2"]),
        (SMALL, "1 2 inf 4", &["value 3", "finite"]),
        ("1 2 1\n1 1 1\n", "1", &["wide"]),
        ("3 2 2\n1 1 1\n2 1 1\n", "1 2 3", &["rank-deficient", "column 2"]),
        ("3 2 4\n1 1 1\n2 1 3\n1 2 0.1\n2 2 0.3\n", "1 2 3", &["rank-deficient"]),
    ] {
        let folder = with_matrix(entries);
        folder.write("b.txt", b);
        for layout in ["", "--staircase", "--sparse"] {
            let ran = folder.run(&format!("qr --input a.mtx {layout} --rhs b.txt --solution x.csv --output r.mtx"));
            ran.refused(2, &["--rhs"]).refused(2, words);
            assert_eq!(folder.files(), ["a.mtx", "b.txt"]);
        }
    }
}

#[test]
fn no_output_replaces_a_file_that_is_read_or_another_output() {
    let folder = with_matrix(SMALL);
    folder.write("b.csv", "1\n2\n3\n4\n");
    folder.write("q.csv", "1\n2\n");
    let request = "qr --input a.mtx --sparse --ordering q.csv --rhs b.csv";
    for outputs in
        ["--solution b.csv", "--solution a.mtx", "--output b.csv", "--output q.csv", "--output-ordering q.csv"]
    {
        folder.run(&format!("{request} {outputs}")).refused(2, &["would overwrite"]);
    }
    folder.run(&format!("{request} --output x.csv --solution ./x.csv")).refused(2, &["both name"]);
    assert_eq!(folder.files(), ["a.mtx", "b.csv", "q.csv"]);
}

#[test]
fn a_bad_entry_is_named_by_its_place_in_the_file() {
    let folder = Folder::with("a.txt", "0 0 1\n0 1 nan\n1 0 0\n");
    for layout in ["", "--staircase", "--sparse"] {
        folder.run(&format!("qr --input a.txt {layout}")).refused(2, &["row 2, column 3"]);
    }
}

#[test]
fn a_matrix_stored_by_columns_has_the_same_fronts() {
    let folder = Folder::with("rows.txt", "0 0 1\n2 0 0\n0 3 4\n0 0 0\n");
    folder.write("columns.npy", npy("|u1", true, "(4, 3)", &[0, 2, 0, 0, 0, 0, 3, 0, 1, 0, 4, 0]));
    for layout in ["--staircase", "--sparse"] {
        let [by_rows, by_columns] =
            ["rows.txt", "columns.npy"].map(|file| folder.record(&format!("qr --input {file} {layout}")));
        assert_eq!((&by_rows["cost"], &by_rows["output"]), (&by_columns["cost"], &by_columns["output"]));
    }
}

#[test]
fn the_launches_and_the_largest_fronts_are_explained_and_drawn() {
    let (folder, input) =
        (Folder::new(), format!("{} --ordering {}", vector_file("grid-small"), vector_file("grid-small.order")));
    let explained = folder.record(&format!("qr --sparse --input {input} --explain --plot fronts.svg"));
    let tasks: Vec<_> =
        explained["detail"]["launches"].as_array().unwrap().iter().map(|launch| &launch["tasks"]).collect();
    assert_eq!(tasks, [4, 4, 5, 1]);
    let root = &explained["detail"]["largest_fronts"][0];
    assert_eq!([&root["front"], &root["pivots"], &root["rows"], &root["cols"]], [4, 16, 33, 16]);
    folder.run(&format!("qr --sparse --input {input} --explain")).shows(&[
        "Largest fronts",
        "4 33 16 16 root",
        "assembly",
    ]);
    let texts = parse_xml(&folder.text("fronts.svg")).1;
    assert!(["flops per launch", "4: 33 x 16"].iter().all(|label| texts.iter().any(|text| text == label)), "{texts:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_sparse_matrix_takes_memory_for_its_entries_only() {
    let diagonal: String = (1..=100_000).map(|index| format!("{index}00000 {index} 2\n")).collect();
    let folder = with_matrix(&format!("10000000000 100000 100000\n{diagonal}"));
    let capped =
        |arguments: &str| folder.shell(&format!("ulimit -v 262144; ipucost qr --input a.mtx --threads 1 {arguments}"));
    let found = capped("--sparse --output r.mtx --json").succeeded().record();
    assert_eq!((&found["cost"]["r_nonzeros"], notes(&found)), (&json!(100_000), vec![]));
    capped("--sparse --compare r.mtx").succeeded();
    capped("--sparse --output r.npy").refused(2, &["--output", ".mtx"]);
    folder.write("b.mtx", format!("{BANNER}10000000000 1 1\n1 1 1\n"));
    capped("--sparse --rhs b.mtx").refused(2, &["--rhs", "268,435,456"]);
    capped("").refused(2, &["--sparse"]);

    folder.write("a.mtx", format!("{BANNER}1 33554433 1\n1 1 1\n"));
    capped("--sparse").refused(2, &["33,554,432"]);
    folder.write("a.mtx", format!("{BANNER}1 33554432 1\n1 1 1\n"));
    capped("--sparse").refused(2, &["memory"]);
}

#[test]
fn a_full_front_points_to_the_other_layouts_and_keeps_its_columns() {
    let folder = with_matrix("40 2 1\n1 1 1\n");
    folder.run("qr --input a.mtx").shows(&["--sparse costs the matrix as a tree of fronts"]);
    let header = run("qr --rows 2 --cols 2 --format csv").stdout.lines().next().map(String::from);
    let released = "op,vertex,rows,cols,seed,pipelined,flops,weighted_flops,textbook_flops,launches,tasks";
    assert_eq!(header, Some(format!("{released},householder_flops,passed,notes")));
}

#[test]
fn dependent_columns_are_noted() {
    for (rows, is_deficient) in [("1 2 3\n4 5 9\n7 8 15\n1 1 2", true), ("0 0\n0 0", true), ("1 0\n0 1e-12", false)] {
        let record = Folder::with("a.txt", rows).record("qr --input a.txt");
        assert_eq!(notes(&record).contains(&"rank-deficient"), is_deficient, "{rows}");
    }
}

#[test]
fn a_triangle_costs_what_the_engine_does() {
    let entries: String = (1..=1024).map(|row| format!("{row} {row} 1\n")).collect();
    let folder = with_matrix(&format!("1024 1024 1024\n{entries}"));
    assert_eq!(folder.record("qr --input a.mtx --estimate-only")["cost"]["flops"], 120_574_976);
}

#[test]
fn the_residual_is_that_of_the_solution_that_is_given() {
    // The nearest double to a third is short by 2^-54 / 3.
    let folder = Folder::with("a.txt", "3");
    folder.write("b.txt", "1");
    for layout in ["", "--sparse"] {
        let output = folder.record(&format!("qr --input a.txt --rhs b.txt {layout}"))["output"].clone();
        // No double is a third, so three times the solution is never quite 1.
        let solution = output["solution"][0].as_f64().unwrap();
        assert!((solution - 1.0 / 3.0).abs() < 1e-15);
        assert_eq!(output["residual_norm"], solution.mul_add(3.0, -1.0).abs());
    }
}

#[test]
fn a_wide_matrix_is_not_called_rank_deficient_by_its_diagonal() {
    assert!(notes(&Folder::with("a.txt", "1 1 0\n1 1 5").record("qr --input a.txt")).is_empty());
}

#[test]
fn a_right_hand_side_in_the_matrixs_own_file_is_left_out_of_it() {
    let folder = Folder::with("d.csv", "one,y,x\n1,5,1\n1,7,2\n1,9,3");
    let solution = folder.record("qr --input d.csv --rhs d.csv --rhs-column y")["output"]["solution"].clone();
    let found: Vec<f64> = solution.as_array().unwrap().iter().map(|value| value.as_f64().unwrap()).collect();
    assert!(found.len() == 2 && (found[0] - 3.0).abs() + (found[1] - 2.0).abs() < 1e-12, "{found:?}");
}

#[test]
fn an_error_names_the_file_and_the_flag_that_were_typed() {
    let folder = Folder::with("names.csv", "name,y\na,1\nb,2");
    folder.write("title.csv", "1x\n2");
    let run = |flags: &str| folder.run(&format!("qr --rows 2 --cols 1 {flags}"));
    run("--rhs ./no--column.csv").refused(1, &["./no--column.csv"]);
    run("--rhs names.csv").refused(2, &["--rhs-column", "'name', 'y'"]);
    run("--rhs title.csv").refused(2, &["'1x'", "title"]);
    folder.run("binary add --elems 2 --input2 names.csv --column2 z").refused(2, &["--column2", "'z'"]);
}
