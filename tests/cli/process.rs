//! Closed pipes, full disks, interrupts and tight memory.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::support::{Folder, Ran};

/// Runs with a standard output that nobody reads.
fn into_closed_pipe(folder: &Folder, arguments: &str) -> Ran {
    let (_, writer) = std::io::pipe().unwrap();
    Ran::new(arguments, folder.command(arguments).stdout(writer).output().unwrap())
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_verdict() {
    let folder = Folder::with("ipucost.toml", "[[case]]\nname = 'a'\nop = 'set-seed'\nbudget = { cycles = 1 }");
    folder.write("many.jsonl", "{\"op\": \"set-seed\"}\n".repeat(1000));
    let sweeps = ["--json", "--format csv", "--print flops"].map(|flag| format!("normal --sweep elems=1..10M {flag}"));
    for arguments in
        sweeps.iter().map(String::as_str).chain(["set-seed", "batch many.jsonl", "completions zsh", "--help"])
    {
        assert_eq!(into_closed_pipe(&folder, arguments).succeeded().stderr, "");
    }
    into_closed_pipe(&folder, "check").exited(3);
    into_closed_pipe(&folder, "set-seed --budget cycles=1 --format csv").exited(3);
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_old_file() {
    let folder = Folder::with("x.npy", "old");
    for arguments in ["set-seed", "set-seed --format csv", "normal --sweep elems=1..10M --format csv", "schema"] {
        folder.shell(&format!("ipucost {arguments} > /dev/full")).refused(1, &["standard output"]);
    }
    for flag in ["--output x.npy", "--output x.csv", "--plot x.svg"] {
        folder.shell(&format!("ulimit -f 1; ipucost normal --elems 100k {flag}")).refused(1, &["cannot write"]);
    }
    assert_eq!((folder.text("x.npy"), folder.files()), ("old".into(), vec!["x.npy".into()]));
}

#[test]
fn an_interrupt_leaves_no_half_written_file() {
    const SIGTERM: i32 = 15;
    let folder = Folder::with("x.svg", "old");
    // It waits for standard input with its temporary file open.
    let mut child = folder.command("histogram --input - --plot x.svg").stdin(Stdio::piped()).spawn().unwrap();
    let _held_open = child.stdin.take();
    while folder.files().len() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    folder.shell(&format!("kill -TERM {}", child.id())).succeeded();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
    assert_eq!((folder.text("x.svg"), folder.files()), ("old".into(), vec!["x.svg".into()]));
}

#[test]
fn a_pipe_is_an_input_and_an_endless_device_is_not() {
    let folder = Folder::new();
    let piped = "mkfifo x.txt; echo 1 2 3 > x.txt & ipucost histogram --input x.txt --bins 2 --print output.counts";
    assert_eq!(folder.shell(piped).succeeded().stdout, "1\n2\n");
    folder.run("histogram --float --input /dev/zero --input-format bin").refused(1, &["/dev/zero"]);
}

#[test]
fn a_long_line_of_text_needs_no_memory_for_its_cells() {
    let folder = Folder::with("x.txt", ",".repeat(4_000_000) + "1");
    folder.shell("ulimit -v 65536; ipucost histogram --input x.txt").refused(1, &["line 1, column 1"]);
}

#[test]
fn a_matrix_too_large_for_the_memory_is_refused() {
    Folder::new().shell("ulimit -v 262144; ipucost qr --rows 30000 --cols 30000 --run").refused(2, &["memory"]);
}
