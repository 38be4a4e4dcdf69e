//! Delimited text, as people save and type it.

use proptest::prelude::*;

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
    assert_refused("time,loss\ns,nats\n1,2\n", "--column loss", 2, &["'nats'", "last line above"]);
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
    assert_eq!(floats("0,125;0,250", ""), [0.125, 0.25]);
    assert_eq!(floats("a,b\n1,5\n2,25\n", "--column b"), [5.0, 25.0]);
}

#[test]
fn a_bad_cell_or_row_is_refused_with_its_line_and_column() {
    assert_refused("1 2\n3 4o\n5 6\n", "", 1, &["x.csv, line 2, column 2", "'4o'"]);
    assert_refused("1.5,,3\n4,5,6\n", "", 1, &["line 1, column 2", "empty"]);
    assert_refused("a,b\n1,2\n3\n", "--column a", 1, &["line 3", "header"]);
    assert_refused("x\n1\n#N/A\n3\n", "", 1, &["line 3", "#N/A"]);
    assert_refused("x\n#DIV/0!\n1\n", "", 1, &["line 2", "#DIV/0!"]);
    assert_refused("NA,2.5\n3,4\n", "", 1, &["line 1, column 1"]);
    assert_refused("1\n2\ntotal\n", "", 1, &["line 3"]);
    assert_refused("1\n1e999\n", "", 1, &["line 2"]);
    assert_refused("only words\n", "", 1, &["no numbers"]);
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
