//! Delimited text, as people save and type it.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Folder, note, seeded};

#[track_caller]
fn floats(text: impl AsRef<[u8]>, flags: &str) -> Vec<f32> {
    Folder::with("x.csv", text).floats_of(&format!("x.csv {flags}"))
}

#[track_caller]
fn assert_refused(text: &str, flags: &str, code: i32, words: &[&str]) {
    Folder::with("x.csv", text).run(&format!("histogram --input x.csv {flags}")).refused(code, words);
}

#[test]
fn the_usual_ways_of_saving_give_the_same_numbers() {
    for text in [
        "1.5,2\n-3,4\n",
        "1.5, 2,\r\n-3, 4,\r\n",
        "\u{feff}1.5;2\r-3;4",
        "1,5;2\n-3;4\n",
        "1,5\t2\n-3\t4\n",
        "  1.5 \t 2\n\n\n\u{2212}3   4  \n",
        "\"1.5\",\"2\"\n,\n\"-3\",\"4\"\n",
        "# about\n1.5 2 # first\n-3 4\n",
        "Weights of run 7\n\n1.5,2\n-3,4\n",
        "Run 7\n\"1.5\",\t\"2\", \n\"-3\", \"4\", \n",
        "Title\n1.5,2\n-3,4\n",
        "# my data\n1.5 2\n-3 4\n",
        "1.5D+00 2.0\n-3 4",
        "15E-1 +2\n-3. 4\n",
    ] {
        assert_eq!(floats(text, ""), [1.5, 2.0, -3.0, 4.0], "{text:?}");
    }
}

#[test]
fn utf_16_is_read_by_its_byte_order_mark() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let text: Vec<u8> = "\u{feff}x\r\n1\r\n2\r\n".encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(floats(text, ""), [1.0, 2.0]);
    }
}

#[test]
fn lines_above_the_numbers_are_quoted_in_a_note() {
    let record = Folder::with("x.csv", "Run seven\nloss\n1\n2\n").record("histogram --input x.csv");
    assert!(note(&record, "skipped-lines").ends_with("'Run seven', 'loss'"));
}

#[test]
fn a_column_is_chosen_by_name_or_number() {
    let text = "Results\nlayer,Mean Loss,step\nfirst,0.5,1\nsecond,2.5,2\n";
    for column in ["'Mean Loss'", "'mean loss'", "2"] {
        assert_eq!(floats(text, &format!("--column {column}")), [0.5, 2.5]);
    }
    assert_refused(text, "", 2, &["--column", "'Mean Loss'"]);
    assert_refused("time,loss\ns,nats\n1,2\n", "--column loss", 1, &["line 2", "'nats'"]);
    assert_refused(text, "--column 4", 2, &["--column", "1 to 3"]);
}

#[test]
fn named_columns_are_a_matrix_where_one_is_wanted() {
    let record = Folder::with("x.csv", "a,b\n3,0\n4,0\n0,2\n").record("qr --input x.csv");
    assert_eq!(record["output"]["r_diagonal"], serde_json::json!([5.0, 2.0]));
}

#[test]
fn a_comma_that_could_be_read_two_ways_needs_the_flag() {
    for text in ["1,5\n2,25\n", "1,000\n2,500\n", "1,000;2\n3;4\n"] {
        assert_refused(text, "", 2, &["--decimal"]);
    }
    assert_eq!(floats("1,5\n2,25\n", "--decimal comma"), [1.5, 2.25]);
    assert_eq!(floats("1,5\n2,25\n", "--decimal point"), [1.0, 5.0, 2.0, 25.0]);
    assert_eq!(floats("1,000;2\n3;4\n", "--decimal point"), [1000.0, 2.0, 3.0, 4.0]);
    assert_eq!(floats("0.5,100.25", ""), [0.5, 100.25]);
    assert_eq!(floats("a;b\n1,5;2,125\n", "--column b"), [2.125]);
    assert_eq!(floats("0,125;0,250", ""), [0.125, 0.25]);
    assert_eq!(floats("a,b\n1,5\n2,25\n", "--column b"), [5.0, 25.0]);
}

#[test]
fn a_bad_cell_or_row_is_refused_with_its_line_and_column() {
    assert_refused("1 2\n3 4o\n5 6\n", "", 1, &["x.csv, line 2, column 2", "'4o'"]);
    assert_refused("p\n<0.001\n0.5", "", 1, &["line 2", "'<0.001'"]);
    assert_refused("a,b\n1,x\n2,\"y\n3,z", "--column a", 1, &["line 3", "never closed"]);
    assert_refused("a,b\n1,2\n3\n", "--column a", 1, &["line 3", "header"]);
    assert_refused("x\n1\n#N/A\n3\n", "", 1, &["line 3", "#N/A"]);
    assert_refused("x\n#DIV/0!\n1\n", "", 1, &["line 2", "#DIV/0!"]);
    assert_refused("null,2.5\n3,4\n", "", 1, &["line 1, column 1"]);
    assert_refused("1\n2\ntotal\n", "", 1, &["line 3"]);
    assert_refused("1\n1e999\n", "", 1, &["line 2"]);
    assert_refused("only words\n", "", 1, &["no numbers"]);
}

#[test]
fn what_pandas_and_r_write_by_default_is_a_matrix() {
    for (name, text) in [
        ("x.csv", ",0,1\n0,3.0,6.0\n1,4.0,3.0\n2,0.0,4.0"),
        ("x.tsv", "\t0\t1\n0\t3.0\t6.0\n1\t4.0\t3.0\n2\t0.0\t4.0"),
        ("x.txt", "\t0\t1\n0\t3.0\t6.0\n1\t4.0\t3.0\n2\t0.0\t4.0"),
        ("x.csv", ",a,b\n0,3.0,6.0\n1,4.0,3.0\n2,0.0,4.0"),
        ("x.csv", "a,b\n7,3.0,6.0\n2,4.0,3.0\n5,0.0,4.0"),
        ("x.csv", "\"\",\"V1\",\"V2\"\n\"1\",3,6\n\"2\",4,3\n\"3\",0,4"),
        ("x.txt", "\"V1\" \"V2\"\n\"4\" 3 6\n\"2\" 4 3\n\"9\" 0 4"),
        ("x.txt", " 0 1\n0 3.0 6.0\n1 4.0 3.0\n2 0.0 4.0"),
        ("x.txt", "     a    b\n0  3.0  6.0\n1  4.0  3.0\n2  0.0  4.0"),
    ] {
        let folder = Folder::with(name, text);
        assert_eq!(
            folder.record(&format!("qr --input {name} --simd scalar --output r.csv"))["detail"]["rows"],
            3,
            "{text}"
        );
        assert_eq!(folder.text("r.csv"), "5.0,6.0\n0.0,5.0\n", "{text}");
    }
    assert_eq!(floats("\"x\"\n\"1\" 3.5\n\"2\" 4.5\n\"3\" 0.5", ""), [3.5, 4.5, 0.5]);
}

#[test]
fn a_first_row_of_numbers_is_a_header_only_with_a_reason() {
    assert_eq!(floats("0,1\n2.5,3", ""), [0.0, 1.0, 2.5, 3.0]);
    for text in ["0\n0.25\n0.5", "0,1\n0.5,0.25"] {
        assert_refused(text, "", 1, &["line 1", "--header", "--no-header"]);
    }
    assert_eq!(floats("0\n0.5\n1.5", "--header"), [0.5, 1.5]);
    assert_eq!(floats("0,1,2\n0.5,1.5,2.5", ""), [0.5, 1.5, 2.5]);
    assert_eq!(floats("0\n0.5\n1.5", "--no-header"), [0.0, 0.5, 1.5]);
    assert_eq!(floats(format!("0\n{}1", "0.5\n".repeat(99)), "").len(), 101);
    assert_eq!(floats("2024\n5\n6", "--header"), [5.0, 6.0]);
    assert_eq!(floats("name,2023,2024\na,0.5,1.5\nb,0.25,2.5", "--column 2024"), [1.5, 2.5]);
    assert_eq!(floats("1,2\n3.5,4", "--column 2"), [2.0, 4.0]);
    assert_refused("a,b\n1.5,2", "--no-header", 1, &["line 1"]);
    assert_refused("1\n2", "--header --no-header", 2, &["--header", "--no-header"]);
}

#[test]
fn missing_values_are_nan_or_left_out() {
    let counts = |name: &str, text: &str, flags: &str| {
        let record = Folder::with(name, text).record(&format!("histogram --input {name} --limits 1 {flags}"));
        assert!(note(&record, "missing-values").contains(name));
        json!([record["output"]["counts"], record["output"]["nan"], record["cost"]["flops"]])
    };
    assert_eq!(
        counts("x.tsv", "step\ta\tb\n1\t0.5\t\n2\t\t8.0\n3\t0.25\t", "--column a --keep-missing"),
        json!([[2, 1], 1, 3])
    );
    assert_eq!(
        counts("x.tsv", "step\ta\tb\n1\t0.5\t\n2\t\t8.0\n3\t0.25\t", "--column b --keep-missing"),
        json!([[0, 3], 2, 3])
    );
    assert_eq!(counts("x.csv", "g\n0.5\n\"\"\n\n2.5\nNA", "--keep-missing"), json!([[1, 3], 2, 4]));
    assert_eq!(counts("x.csv", "g\n0.5\n\"\"\n2.5\nNA", "--skip-missing"), json!([[1, 1], 0, 2]));
    assert_eq!(counts("x.csv", "g\n0.5\nNA\nNA", ""), json!([[1, 0], 0, 1]));
    assert_eq!(counts("x.csv", "g\n0.5\nNA\nnan", ""), json!([[1, 1], 1, 2]));
    assert_eq!(counts("x.csv", "name,g\na,\nb,N/A\nc,0.5", "--column g --keep-missing"), json!([[1, 2], 2, 3]));
    assert_eq!(counts("x.txt", "g\tnote\n\tx\n0.5\t\n2\t", "--column g --keep-missing"), json!([[1, 2], 1, 3]));
    assert_eq!(counts("x.csv", "0.5,,3\nNA,5,6\n", "--keep-missing"), json!([[1, 5], 2, 6]));
}

#[test]
fn a_separator_that_cuts_the_header_and_every_row_alike_wins() {
    let values = floats("model,x\nllama 7 b,NA\nllama 13 b,3.5", "--column 2");
    assert!(values[0].is_nan() && values[1..] == [3.5]);
    assert_eq!(floats("note,x\na;1;b,2\nb;2;c,3", "--column 2"), [2.0, 3.0]);
}

#[test]
fn no_row_is_taken_for_a_title_or_a_header() {
    for flags in ["--column 2 --header", "--column loss", "--column 2"] {
        assert_eq!(floats("lr,loss\nauto,1.5\n0.1,3.5\n0.2,4.5", flags), [1.5, 3.5, 4.5]);
    }
    for flags in ["--column 2 --header", "--column x", "--column 2"] {
        assert_refused("run,x\na,error\nb,1", flags, 1, &["line 2", "'error'"]);
    }
    assert_refused("auto,1.5\n0.1,3.5\n0.2,4.5", "--column 2", 1, &["line 1", "--header", "--no-header"]);
    assert_eq!(floats("auto,1.5\n0.1,3.5\n0.2,4.5", "--column 2 --no-header"), [1.5, 3.5, 4.5]);
}

#[test]
fn a_quoted_line_break_stays_in_its_cell() {
    assert_eq!(floats("loss,note\n1,a\n2,\"x\n7,b\"\n3,c", "--column loss"), [1.0, 2.0, 3.0]);
    assert_eq!(floats("note,loss\n\"say \"\"a,\"\" 5 #2\n\n# 3\",1\nb,2", "--column loss"), [1.0, 2.0]);
}

#[test]
fn a_comment_may_be_the_header_or_hide_a_row() {
    assert_eq!(floats("# step,loss\n1.0,0.5\n2.0,0.25", "--column loss"), [0.5, 0.25]);
    assert_eq!(floats("# run 7\n# step loss\n1.0 0.5\n2.0 0.25", "--column step"), [1.0, 2.0]);
    let folder = Folder::with("x.csv", "run,loss\n#1,0.5\n#2,0.25\n3,2.5");
    folder.run("histogram --input x.csv --column loss").refused(1, &["line 2", "--comments", "--no-comments"]);
    assert_eq!(folder.floats_of("x.csv --column loss --comments"), [2.5]);
    assert_eq!(folder.floats_of("x.csv --column loss --no-comments"), [0.5, 0.25, 2.5]);
}

#[test]
fn long_rows_and_many_rows_are_read_whole() {
    let values: Vec<f32> = (0..150_000).map(|index| index as f32 + 0.5).collect();
    for (separator, line_end) in [(",", "\n"), (" ", "\r\n")] {
        for width in [3, 50_000] {
            let line = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join(separator) + line_end;
            assert_eq!(floats(values.chunks(width).map(line).collect::<String>(), ""), values);
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_table_is_read_whole_in_any_style(
        rows in prop::collection::vec(prop::array::uniform3(-4000..4000i16), 1..6),
        separator in prop::sample::select(&[",", ", ", ";", "\t", " ", " \t "][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r", "\n\n"][..]),
        above in prop::sample::select(&["", "\u{feff}", "# note\n", "Title\n"][..]),
        has_decimal_commas: bool,
    ) {
        let values: Vec<f32> = rows.as_flattened().iter().map(|&quarters| f32::from(quarters) / 4.0).collect();
        let mark = if has_decimal_commas && [";", "\t"].contains(&separator) { "," } else { "." };
        let line = |row: &[f32]| row.iter().map(|value| format!("{value:.2}").replace('.', mark)).collect::<Vec<_>>().join(separator);
        let text = values.chunks(3).map(line).collect::<Vec<_>>().join(line_end);
        prop_assert_eq!(floats(above.to_owned() + &text, ""), values);
    }

    #[test]
    fn any_text_is_read_or_refused_by_name(text in "[-0-3.,;e#\"a \t\n\r\u{2212}]{0,30}", flags in "(--column [12])? (--decimal (point|comma))?") {
        let ran = Folder::with("x.csv", text).run(&format!("dropout --input x.csv {flags}"));
        prop_assert!(ran.code == Some(0) || (matches!(ran.code, Some(1 | 2)) && ran.stderr.contains("x.csv")), "{ran:?}");
    }
}

#[test]
fn threads_change_nothing_about_a_long_file() {
    const ROWS: usize = 100_000;
    let long_quote = format!("\"{}\",1", "a\n".repeat(200_000));
    for (odd_line, code, words) in [
        ("a,NA", 0, "first on line 60002"),
        ("a,x", 1, "line 60002, column 2"),
        ("a,1,2", 1, "line 60002"),
        ("#a,1", 1, "line 60002"),
        ("a,\"1,000\"", 2, "--decimal"),
        (&long_quote, 0, "100000"),
    ] {
        let row = |row| if row == 60_000 { format!("{odd_line}\r\n") } else { format!("name,{}\r\n", row % 977) };
        let folder = Folder::with("x.csv", format!("name,value\r\n{}", (0..ROWS).map(row).collect::<String>()));
        let run =
            |threads| folder.run(&format!("unary negate --input x.csv --column value --json --threads {threads}"));
        let (alone, shared) = (run(1).exited(code), run(3));
        assert_eq!((&alone.stdout, &alone.stderr), (&shared.stdout, &shared.stderr));
        assert!((alone.stdout + &alone.stderr).contains(words), "{words}");
    }
}
