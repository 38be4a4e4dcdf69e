//! `asm`, in what its vectors cannot hold: errors, limits, files and gates.

use std::fs;

use proptest::prelude::*;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use crate::support::{Folder, assert_up_to_date, bytes, note, notes, npy, repository, seeded};
use crate::vectors;

fn with_files_of(sources: &str) -> Folder {
    let folder = Folder::new();
    for entry in fs::read_dir(repository(sources)).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        folder.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

/// A folder with `k.S`, whose body starts on line 3.
fn kernel(body: &str) -> Folder {
    Folder::with("k.S", format!(".globl start; .align 8\nstart:\n{body}\nexitz $mzero\n"))
}

#[test]
fn the_vectors_hold() {
    let sources = repository("tests/vectors/asm");
    vectors::read("asm", 496).par_iter().for_each(|vector| {
        let folder = Folder::new();
        let words = vector["args"].as_str().unwrap().split(' ');
        let word =
            |word: &str| word.strip_prefix("asm/").map_or(word.into(), |name| sources.join(name).display().to_string());
        let arguments: Vec<String> = words.map(|text| format!("'{}'", word(text))).collect();
        let output = if vector["expect"].get("sha256").is_some() { "--output out.bin" } else { "" };
        let record = folder.run(&format!("{} {output} --json", arguments.join(" "))).record();
        vectors::assert_meets(vector, &record, || folder.read("out.bin"));
    });
}

#[test]
fn the_manual_lists_the_tables_instructions() {
    const HEADER: &str = "| kind | mnemonics |\n|---|---|\n";
    let page = fs::read_to_string(repository("docs/asm.md")).unwrap();
    let (before, rest) = page.split_once(HEADER).unwrap();
    let after = &rest[rest.find("\n\n").unwrap() + 1..];
    let mut all = std::collections::HashSet::new();
    let mut rows = String::new();
    for group in ipucost::internals::INSTRUCTIONS {
        let new = group.rows.iter().filter(|row| all.insert(row.mnemonic));
        let listed = new
            .map(|row| if row.slots > 1 { format!("{} ({})", row.mnemonic, row.slots) } else { row.mnemonic.into() });
        rows += &format!("| {} | {} |\n", group.heading, listed.collect::<Vec<_>>().join(", "));
    }
    assert_eq!(all.len(), 240);
    assert_up_to_date("docs/asm.md", &[before, HEADER, &rows, after].concat());
}

#[test]
fn the_example_counts_what_the_histogram_command_does() {
    let folder = with_files_of("examples");
    let limits: Vec<String> = (0..15).map(|index| (f64::from(index) / 2.0 - 3.5).to_string()).collect();
    for elems in [1, 7, 3001] {
        folder.run(&format!("normal --elems {elems} --std-dev 2 --seed {elems} --output x.npy")).succeeded();
        folder.run("asm histogram.S --input x.npy --output counts.bin").succeeded();
        let expected = folder.record(&format!("histogram --input x.npy --limits={}", limits.join(",")));
        assert_eq!(json!(folder.values::<u32>("counts.bin")), expected["output"]["counts"]);
    }
}

#[test]
fn a_formula_predicts_sizes_that_were_not_run() {
    let folder = with_files_of("examples");
    for source in ["histogram.S", "scale.S --entry Shared"] {
        let formula = folder.record(&format!("asm {source} --n 600 --formula"))["detail"]["formula"].take();
        let term = |value: &Json| value.as_i64().unwrap();
        for size in [777, 5003, 20_000] {
            let period = term(&formula["period"]);
            let predicted =
                term(&formula["slope"]) * (size / period) + term(&formula["offsets"][(size % period) as usize]);
            assert_eq!(folder.record(&format!("asm {source} --n {size}"))["cost"]["cycles"], predicted);
        }
    }
    let by_the_data =
        kernel("ld32 $m0, $mvertex_base, 0; ld32 $m1, $m0, 0; shr $m1, $m1, 16; and $m1, $m1, 127; 1: brnzdec $m1, 1b");
    let record = by_the_data.record("asm k.S --state float[1] --formula");
    assert!(record["detail"]["formula"].is_null() && note(&record, "no-formula").contains("--n 1024"));
}

#[test]
fn an_error_gives_the_line_the_source_the_macros_and_what_was_expected() {
    let nested = ".macro INNER x\nf32add $a0, \\x\n.endm\n.macro OUTER\nINNER 5\n.endm\nOUTER";
    let trail =
        ["k.S:4", "f32add $aN, $aN, $aN", "4 | f32add $a0, \\x", "INNER, called at k.S:7", "OUTER, called at k.S:9"];
    kernel(nested).run("asm k.S").refused(1, &trail);
    for (body, words) in [
        ("f32ad $a0, $a1, $a2", "did you mean 'f32add'"),
        ("setzi $m0, 1 << 20", "0..1048575"),
        ("ld64 $a1:2, $m0, 0", "multiple of its size"),
        ("ld2x64pace $a0:1, $a0:1, $m0:1+=, $m2, 0", "share a register"),
        ("{ ldconst $m0, 1; fnop }", "cannot be in a bundle"),
        ("{ nop", "never closed"),
        ("setzi $m0, elsewhere", "--link"),
        ("setzi $m0, 1 / 0", "divides by zero"),
        ("a = b; b = a; setzi $m0, a", "circle"),
        (".if later; .endif; later = 1", "must be known here"),
        (".if 1", "no .endif"),
        (".frobnicate", "unknown directive"),
        (".error \"too wide\"", "too wide"),
        ("start:", "already defined"),
        ("get $m0, $CR", "not modelled"),
        ("#include \"absent.h\"", "--include-dir"),
        ("#error no such type", "no such type"),
        ("/* open", "never ends"),
    ] {
        kernel(body).run("asm k.S").refused(1, &["k.S:3", words]);
    }
    kernel("exitz $mzero\n.section .text.dead\nf8v4unheardof $a0").run("asm k.S").succeeded();
}

#[test]
fn what_runs_away_is_stopped() {
    let doubling = |line: fn(usize) -> String| (0..40).map(line).collect::<String>();
    for (body, words) in [
        (".macro A\nA\n.endm\nA".into(), "100 deep"),
        ("#include \"k.S\"".into(), "64 deep"),
        (".rept 1 << 40\n.endr".into(), "statements"),
        (".rept 2000\n.rept 2000\nnop\n.endr\n.endr".into(), "statements"),
        (".macro A x\nA \\x\\x\\x\\x\n.endm\nA y".into(), "64 MiB"),
        (doubling(|level| format!("#define M{level} M{0} M{0}\n", level + 1)) + "M0", "tokens"),
        (".zero 1 << 40".into(), "out of range"),
        (format!("nop {}", ",".repeat(2 << 20)), "statements"),
        (format!("setzi $m0, {}1", "1+".repeat(1 << 16)), "terms"),
        (format!("setzi $m0, {}1", "-".repeat(100_000)), "nests"),
    ] {
        let body: String = body;
        kernel(&body).run("asm k.S").refused(1, &["k.S:", words]);
    }
    let aliases = doubling(|level| format!("s{level} = s{0} + s{0}\n", level + 1));
    assert_eq!(kernel(&format!("{aliases}setzi $m0, s0\ns40 = 0")).record("asm k.S")["cost"]["cycles"], 12);
    assert_eq!(kernel("1: bri 1b").record("asm k.S --slot-limit 99")["detail"]["fault"]["kind"], "slot-limit");
    for state in ["float[n]", "{float[1]}[n]", "{float[0]@none}[n]", "float[1]@skew=n"] {
        assert_eq!(
            notes(&kernel("").record(&format!("asm k.S --n 4G --state '{state}'"))),
            ["does-not-fit"],
            "{state}"
        );
    }
}

#[test]
fn a_mistake_in_the_request_names_its_flag() {
    let folder = kernel("");
    folder.write("x.txt", "1\n2\n3\n");
    for (flags, words) in [
        ("--state 'x:flot[n]'", ["--state", "float"]),
        ("--state 'uchar=256'", ["--state", "uchar=256"]),
        ("--state 'x:int[4], x:int[4]'", ["--state", "taken"]),
        ("--state 'x:int[2048]@short-span'", ["--state", "x:int"]),
        ("--state 'x:int[4]@scaled64'", ["--state", "x:int"]),
        ("--state 'x:int[4], y:int[4]@at=x+8'", ["--state", "overlaps"]),
        ("--state '{{int}}'", ["--state", "nest"]),
        ("--state 'int[size]'", ["--state", "size"]),
        ("--state 'int[4]' --input x.txt", ["4 elements", "3"]),
        ("--state 'int[]=input2'", ["--state", "--input2"]),
        ("--input x.txt", ["--input", "no buffer"]),
        ("--state 'int[]' --input x.txt --formula", ["--formula", "input"]),
        ("--state 'x:int[4]' --output y.npy", ["--buffer", "x"]),
        ("--entry absent", ["--entry", "start"]),
        ("--estimate-only", ["--estimate-only", "run"]),
    ] {
        folder.run(&format!("asm k.S {flags}")).refused(2, &words);
    }
}

#[test]
fn a_fault_fails_every_gate_and_writes_nothing() {
    let folder = with_files_of("tests/vectors/asm");
    let faulty = "asm faults.S --entry overrun --n 4";
    folder.run(faulty).succeeded().shows(&["Fault: stray-store at faults.S:19", "past the end of x", "19 | st32"]);
    folder.write("kept.csv", "1\n");
    for gate in ["--budget code_bytes=1M", "--output kept.csv", "--compare kept.csv"] {
        folder.run(&format!("{faulty} {gate}")).exited(3);
    }
    assert_eq!(folder.text("kept.csv"), "1\n");
    folder.write(
        "ipucost.toml",
        "[[case]]\nname = 'a'\nop = 'asm'\nfile = 'faults.S'\nentry = 'overrun'\nn = 4\nbudget = { cycles = 99 }",
    );
    folder.run("check").exited(3);
    let swept = folder.run("asm faults.S --entry overrun --sweep n=3..5 --format csv");
    assert_eq!(swept.column("cycles"), ["24", "", ""]);
    folder.run("asm matrix.S --n 4 --output y.npy").refused(2, &["--output", "timed"]);
}

#[test]
fn files_go_in_and_out_and_no_source_is_overwritten() {
    let folder = with_files_of("tests/vectors/asm");
    let floats = |values: [f32; 3]| npy("<f4", false, "(3,)", bytes(&values));
    folder.write("x.npy", floats([1.0, 2.0, 3.0]));
    folder.write("y.csv", "10\n20\n30\n");
    folder.write("sum.npy", floats([11.0, 22.0, 33.0]));
    folder.run("asm add.S --input x.npy --input2 y.csv --compare sum.npy").succeeded();
    folder.run("asm add.S --input x.npy --input2 y.csv --compare x.npy --buffer sum").exited(3);
    folder.write("header.bin", "nop\n");
    folder.write("k.S", ".globl s\ns:\n#include \"header.bin\"\nexitz $mzero");
    folder.run("asm k.S --state 'x:int[1]' --buffer x --output header.bin").refused(2, &["overwrite"]);
}

#[test]
fn a_case_finds_its_sources_beside_its_file_and_its_baseline_holds_the_code() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("ci/headers")).unwrap();
    folder.write("ci/k.S", "#include <turns.h>\n.globl s\ns: bri other");
    folder.write("ci/headers/turns.h", "");
    folder.write("ci/other.S", ".globl other\nother: .rept TURNS; nop; .endr; exitz $mzero");
    let keys = "op = 'asm'\nfile = 'k.S'\nlink = ['other.S']\ninclude-dir = ['headers']\ndefine = ['TURNS=m']\nm = 3";
    folder.write("ci/c.toml", format!("baseline = 'b.json'\n[[case]]\nname = 'a'\n{keys}\nbudget = {{ cycles = 30 }}"));
    folder.run("check ci/c.toml --save-baseline").succeeded();
    folder.run("check ci/c.toml").succeeded();
    folder.write("ci/other.S", folder.text("ci/other.S") + "; nop");
    folder.run("check ci/c.toml").exited(3).shows(&["code_bytes"]);
}

#[test]
fn a_source_as_an_editor_saves_it_runs_the_same() {
    let folder = with_files_of("examples");
    let cost = |file: &str| folder.record(&format!("asm {file} --n 9"))["cost"].take();
    folder
        .write("saved.S", format!("\u{feff}{}", folder.text("histogram.S").replace('\n', " \r\n").replace("  ", "\t")));
    assert_eq!(cost("saved.S"), cost("histogram.S"));
}

/// Pieces of the languages, for a damaged text to gain.
const PIECES: &[&str] = &[
    "\n",
    " ",
    ",",
    ";",
    ":",
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "\\",
    "\\@",
    "#",
    "##",
    "/*",
    "@",
    "=",
    "-",
    "$",
    ".",
    "é",
    "0",
    "1b",
    "99999999999",
    "-1",
    "<<",
    "$m11",
    "$a0:3",
    "$azeros",
    "\n.macro M a\n",
    "\n.endm\n",
    "\n.rept 3\n",
    "\n.endr\n",
    "\n.else\n",
    "\n.byte 1\n",
    "\n.align 64\n",
    "\n.data\n",
    "\n.supervisor\n",
    "\n#define n(a,...) #a a\n",
    "\n#if ",
    "@span",
    "@at=",
    "@skew=",
    "input",
    "n",
    "r",
    "i",
    "x",
];

fn damaged(text: &str, edits: &[(prop::sample::Index, usize, &str)]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (place, removed, added) in edits {
        let start = place.index(characters.len() + 1);
        characters.splice(start..characters.len().min(start + removed), added.chars());
    }
    characters.into_iter().collect()
}

fn edits(most: usize) -> impl Strategy<Value = Vec<(prop::sample::Index, usize, &'static str)>> {
    prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, prop::sample::select(PIECES)), 1..=most)
}

/// Through the library, so that a long fuzzing run starts no processes.
fn is_answered_or_refused(folder: &Folder, mut request: Json) -> bool {
    request["op"] = "asm".into();
    request["file"] = folder.path("k.S").to_str().into();
    request["slot_limit"] = 20_000.into();
    request["n"] = 5.into();
    request["explain"] = true.into();
    let answer = ipucost::Request::from_json(&request.to_string()).and_then(|request| ipucost::evaluate(&request));
    answer.map_or_else(|error| !error.to_string().is_empty(), |record| record.count("code_bytes").is_some())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_damaged_source_panics_or_hangs(
        name in prop::sample::select(&["add.S", "compiled.s", "idioms.S", "language.S", "launch.S", "matrix.S", "noise.S", "rows.S"][..]),
        edits in edits(3),
    ) {
        let sources = repository("tests/vectors/asm");
        let folder = Folder::with("k.S", damaged(&fs::read_to_string(sources.join(name)).unwrap(), &edits));
        let request = json!({"include_dir": [&sources, sources.join("include")], "link": [sources.join("linked.S")]});
        prop_assert!(is_answered_or_refused(&folder, request));
    }

    #[test]
    fn no_damaged_state_panics_or_hangs(
        state in prop::sample::select(&[
            "x:half[4*n]=i/2.0@skew=2, ushort=n, y:float[n]@at=x+64@span, m1:int=y",
            "{x:int[n+r]=(i*37+r)%101@short-span, uchar=r}[3]@span, b:bool[n]@scaled128, uint=n?x:b",
        ][..]),
        edits in edits(3),
    ) {
        let request = json!({"state": damaged(state, &edits)});
        prop_assert!(is_answered_or_refused(&kernel("ld32 $m0, $mvertex_base, 0; st32 $m0, $m0, 0"), request));
    }
}
