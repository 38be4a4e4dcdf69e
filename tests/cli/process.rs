//! Closed pipes, full disks, interrupts and tight memory.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder, Ran};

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
    for format in ["--json", "--format csv", "--print cycles"] {
        // Only the last point passes 3 * 2,999 flops.
        let sweep = format!("normal --sweep elems=1..3000 {format}");
        into_closed_pipe(&folder, &format!("{sweep} --budget flops=8997")).refused(3, &["1 of 3,000"]);
        into_closed_pipe(&folder, &format!("{sweep} --plot p.svg")).succeeded();
        std::fs::remove_file(folder.path("p.svg")).unwrap();
    }
    folder.write("many.jsonl", folder.text("many.jsonl") + r#"{"op": "set-seed", "budget": "cycles=1"}"#);
    into_closed_pipe(&folder, "batch many.jsonl").exited(3);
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

/// Starts a run that waits for standard input with its temporary file open, and sends it a signal.
fn signalled(folder: &Folder, prefix: &str, signal: i32) -> std::process::Child {
    let script = format!("ulimit -c 0; {prefix} exec {BINARY} histogram --input - --plot x.svg > /dev/null");
    let mut child =
        Command::new("sh").args(["-c", &script]).current_dir(folder.path("")).stdin(Stdio::piped()).spawn().unwrap();
    while folder.files().len() == 1 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    folder.shell(&format!("kill -{signal} {}", child.id())).succeeded();
    child
}

#[test]
fn a_signal_leaves_no_half_written_file() {
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
        // A test run in the background has some signals ignored, and no shell can undo that.
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap().trim();
        if u64::from_str_radix(ignored, 16).unwrap() >> (signal - 1) & 1 == 0 {
            let folder = Folder::with("x.svg", "old");
            let mut child = signalled(&folder, "", signal);
            let _held_open = child.stdin.take();
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            assert_eq!((folder.text("x.svg"), folder.files()), ("old".into(), vec!["x.svg".into()]));
        }
    }
}

#[test]
fn a_hang_up_that_is_ignored_stays_so() {
    let folder = Folder::with("x.svg", "old");
    let mut child = signalled(&folder, "trap '' HUP;", libc::SIGHUP);
    child.stdin.take().unwrap().write_all(b"1 2 3").unwrap();
    assert!(child.wait().unwrap().success() && folder.text("x.svg").contains("<svg"));
}

#[test]
fn no_file_that_the_run_reads_is_overwritten() {
    let cases = "[[case]]\nname = 'a'\nop = 'histogram'\ninput = 'x.csv'\n";
    let folder = Folder::with("ipucost.toml", cases);
    folder.write("x.csv", "1\n2\n");
    folder.shell("ln -s x.csv link.csv; ln -s x.csv link.svg").succeeded();
    for arguments in [
        "check --save-baseline ./ipucost.toml",
        "check --save-baseline x.csv",
        "check - --save-baseline ipucost.toml < ipucost.toml",
        "histogram --input x.csv --plot link.svg",
        "histogram --input - --plot link.svg < x.csv",
        "histogram --sweep input=x.csv --plot link.svg",
        "normal --elems 2 --compare x.csv --output link.csv",
        "normal --elems 2 --compare x.csv --plot link.svg",
    ] {
        folder.shell(&format!("ipucost {arguments}")).refused(2, &["would overwrite"]);
    }
    assert_eq!([folder.text("x.csv"), folder.text("ipucost.toml")], ["1\n2\n", cases]);
    assert_eq!(folder.files().len(), 4);
}

#[test]
fn a_baseline_on_standard_output_is_all_that_is_there() {
    let folder = Folder::with("ipucost.toml", "[[case]]\nname = 'a'\nop = 'set-seed'");
    folder.run("check --save-baseline base.json").succeeded();
    for name in ["-", "/dev/stdout"] {
        folder.shell(&format!("echo first > log; ipucost check --save-baseline {name} >> log")).succeeded();
        assert_eq!(folder.text("log"), format!("first\n{}", folder.text("base.json")));
    }
}

#[test]
fn an_output_follows_a_dangling_link_and_is_never_set_uid() {
    let folder = Folder::with("uid.bin", "old");
    let script = "mkdir d; ln -s made.bin d/link.bin; chmod 4750 uid.bin
        for file in d/link.bin uid.bin; do ipucost normal --elems 2 --output $file > /dev/null; done
        stat -c '%F %s' d/link.bin d/made.bin; stat -c %a uid.bin";
    assert_eq!(folder.shell(script).stdout, "symbolic link 8\nregular file 8\n750\n");
}

#[test]
fn a_path_need_not_be_utf_8() {
    let script = r#"file=$(printf 'x\377.txt'); echo 1 2 > "$file"; ipucost histogram --input "$file" --print params.input,flops"#;
    assert_eq!(Folder::new().shell(script).succeeded().stdout, "x\u{fffd}.txt\t2\n");
}

#[test]
fn little_work_takes_little_memory_however_it_is_asked_for() {
    for arguments in [
        "qr --rows 0 --cols 3G",
        "qr --rows 3G --cols 0",
        "qr --rows 300 --cols 300 --threads 1024 --simd scalar",
        "histogram --elems 1000 --bins 65535 --sweep seed=1..200 --run",
    ] {
        // The C library would otherwise reserve 64 MiB of addresses for each thread.
        let cores = std::thread::available_parallelism().unwrap().get();
        let limit = 131_072 + 4096 * cores;
        Folder::new()
            .shell(&format!("ulimit -v {limit}; MALLOC_ARENA_MAX=1 ipucost {arguments} > /dev/null"))
            .succeeded();
    }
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
    let folder = Folder::with("x.txt", "1.5".to_owned() + &",".repeat(4_000_000) + "1");
    let ran = folder.shell("ulimit -v 65536; ipucost histogram --input x.txt --keep-missing --print detail.elems");
    assert_eq!(ran.succeeded().stdout, "4000001\n");
}

#[test]
fn a_matrix_too_large_for_the_memory_is_refused() {
    Folder::new().shell("ulimit -v 262144; ipucost qr --rows 30000 --cols 30000 --run").refused(2, &["memory"]);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let folder = Folder::with("x.npy", "old");
    folder.shell("chmod 444 x.npy; ipucost fill --elems 1 --output x.npy").refused(1, &["x.npy", "read-only"]);
    assert_eq!(folder.text("x.npy"), "old");
}

#[test]
fn running_out_of_memory_is_an_error_that_leaves_no_file() {
    let cases: String =
        (0..40_000).map(|case| format!("[[case]]\nname = '{case}'\nop = 'fill'\nelems = 8\n")).collect();
    let folder = Folder::with("ipucost.toml", cases);
    folder.shell("ulimit -d 24576; ipucost total --plot x.svg").refused(2, &["not enough memory"]);
    assert_eq!(folder.files(), ["ipucost.toml"]);
}

#[test]
fn an_open_batch_sees_a_file_that_is_replaced_by_one_of_equal_size_and_time() {
    let tensor =
        |value: u8| crate::support::safetensors(r#"{"w":{"dtype":"U8","shape":[1],"data_offsets":[0,1]}}"#, &[value]);
    let folder = Folder::with("x.safetensors", tensor(1));
    folder.write("new", String::from_utf8(tensor(2)).unwrap().replace("\"w\"", "\"v\""));
    let request = r#"{"op": "cast", "to": "float", "input": "x.safetensors", "run": true}"#;
    // Only a file that has been left alone for a while is remembered at all.
    let script = format!(
        "touch -d 2020-01-01 x.safetensors new; sleep 2.1; mkfifo answers; exec 4<>answers
         (echo '{request}'; read -r first <&4; echo \"$first\" >&2; mv new x.safetensors; echo '{request}') | ipucost batch >&4
         read -r second <&4; echo \"$second\""
    );
    folder.shell(&script).refused(0, &["\"first\":[1.0]"]).shows(&["\"first\":[2.0]"]);
}

#[test]
fn a_sweep_reads_each_of_several_pipes_once() {
    let folder = Folder::with("x.txt", "1 2 3");
    let sweep = "ipucost binary add --input - --input2 pipe.txt --sweep tiles=1..3 --sweep type=half,float --run --print output.max";
    let ran = folder.shell(&format!("mkfifo pipe.txt; cat x.txt > pipe.txt & {sweep} < x.txt")).succeeded();
    assert_eq!(ran.stdout, "6.0\n".repeat(6));
}
