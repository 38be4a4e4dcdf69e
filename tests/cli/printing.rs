//! The table, Markdown, CSV, `--print` and help.

use crate::support::{Folder, Ran, every_op, record, run};

#[track_caller]
fn assert_fits_a_terminal(ran: &Ran) {
    for line in ran.stdout.lines() {
        let is_a_vertexs_name = line.starts_with("pop") && line.ends_with('>');
        let is_to_paste = line.contains("  --") && !line.starts_with("      --") || line.contains(" --target ");
        assert!(
            (line.chars().count() <= 80 || is_a_vertexs_name || is_to_paste) && !line.contains('\x1b'),
            "{}: {line}",
            ran.arguments
        );
    }
}

#[test]
fn every_table_fits_80_columns_and_has_no_colour_in_a_pipe() {
    let explained = every_op().iter().map(|request| format!("{request} --explain")).collect::<Vec<_>>();
    let others = [
        "list",
        "targets",
        "histogram --elems 1Ti --tiles all --bins 65535 --explain",
        "histogram --elems 5000 --bins 1000 --range 1,1.001",
        "uniform --int --elems 100",
        "qr --rows 20000 --cols 20000 --explain",
        "histogram --sweep type=half,float --sweep elems=1..1M:x1000 --sweep bins=2,256",
    ];
    explained
        .iter()
        .map(String::as_str)
        .chain(others)
        .for_each(|request| assert_fits_a_terminal(&run(request).succeeded()));
}

#[test]
fn a_table_that_cannot_fit_keeps_its_figures_and_words_whole() {
    run("histogram --sweep type=float --sweep elems=1G --sweep bins=4096 --sweep seed=18446744073709551615")
        .shows(&["float 1,000,000,000 4,096 18446744073709551615"]);
}

#[test]
fn colour_can_be_forced_and_no_color_wins() {
    let folder = Folder::new();
    let has_colour = |variables: &[(&str, &str)]| {
        folder.command("set-seed").envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn the_table_groups_digits_gives_units_and_draws_bars() {
    run("histogram --half --elems 4096").shows(&["Histogram1D<half,false,false>", "48,108", "36.31 µs", "█"]);
    run("normal --elems 4096").shows(&["std_dev", "shape", "█"]);
    run("sparse-fc --in-channels 8 --out-channels 8 --nonzeros 4").shows(&["floor_cycles", "lower bound"]);
}

#[test]
fn a_note_on_a_model_or_a_kernel_is_one_line() {
    for request in [
        "uniform --elems 4096",
        "uniform --elems 4096 --model counted",
        "normal --elems 100M",
        "histogram --elems 9 --target mk1 --bins 5000 --split by-limit",
        "histogram --half --elems 1 --misalign 1 --split by-data",
        "truncated-normal --elems 7",
        "truncated-normal --half --elems 8 --alpha 1",
    ] {
        let model = if request.contains("--model") { "" } else { "--model poplibs" };
        let table = run(&format!("{request} {model} --estimate-only")).stdout;
        let remarks: Vec<&str> = table.lines().skip_while(|line| !line.starts_with("note")).collect();
        let is_whole = |line: &&str| line.starts_with("note") || line.trim_start().starts_with("--tiles all takes");
        assert!(!remarks.is_empty() && remarks.iter().all(is_whole), "{table}");
    }
}

#[test]
fn csv_has_the_params_and_the_cost_with_null_as_nothing() {
    let ran = run("histogram --half --elems 4096 --split 2d --range -1,1 --format csv").succeeded();
    let header = "op,vertex,type,elems,bins,range,abs,split,misalign,seed,seed_modifier,target,tiles,workers,\
        data_path_width,clock,tile_memory,model,cycles,poplibs_cycles,counted_cycles,flops,seconds,tile_bytes,tiles_used,\
        passed,notes";
    assert_eq!(ran.stdout.lines().next(), Some(header));
    assert_eq!(
        ["vertex", "flops", "counted_cycles"].map(|name| ran.column(name).concat()),
        ["popops::Histogram2D<half,false>", "4096", ""]
    );
}

#[test]
#[cfg_attr(windows, ignore = "no file can have such a name")]
fn a_users_text_stays_text() {
    let folder = Folder::with("=a|<b>*c*.txt", "1 2");
    let request = "histogram --input '=a|<b>*c*.txt'";
    assert_eq!(folder.run(&format!("{request} --format csv")).column("input"), ["'=a|<b>*c*.txt"]);
    folder.run(&format!("{request} --format markdown")).shows(&[r"=a\|&lt;b&gt;\*c\*.txt"]);
    assert_fits_a_terminal(&Folder::with("x.txt", "\x1b[2Jtitle\n1\n2").run("histogram --input x.txt").succeeded());
}

#[test]
fn print_gives_a_bare_value_or_a_value_a_line() {
    let folder = Folder::with("x.txt", "1 2 3");
    let printed =
        |path: &str| folder.run(&format!("histogram --input x.txt --limits 2 --print {path}")).succeeded().stdout;
    assert_eq!(
        ["flops", "cost.flops", "output.counts", "output.counts.1", "params.type"].map(printed),
        ["3\n", "3\n", "1\n2\n", "2\n", "float\n"]
    );
    run("normal --elems 8 --estimate-only --print output.mean").refused(2, &["--print", "did not run"]);
}

#[test]
fn what_is_not_finite_is_a_word_in_json() {
    let output = &Folder::with("x.txt", "-inf inf").record("dropout --keep-prob 1 --input x.txt")["output"];
    assert_eq!([&output["min"], &output["max"], &output["mean"]], ["-inf", "inf", "nan"]);
}

#[test]
fn listings_have_every_vertex_and_target() {
    assert!(
        run("list").shows(&["histogram 12", "uniform 3 poprand::Uniform", "qr-task 17"]).stdout.lines().count() <= 40
    );
    run("list 'histogram2d*half,true'")
        .shows(&["popops::Histogram2D<half,true> ipucost histogram --type half --abs --split 2d"]);
    run("list fourier").refused(2, &["no name matches"]);
    // As the first release gave them.
    let classes = run("list --format csv").stdout;
    for row in [
        "\"popops::Histogram1D<type,abs,by-limit>\",histogram,half float",
        "poprand::Uniform<type>,uniform,half float int",
        "poprand::SetSeed,set-seed,",
        "apply3,qr-task,f64",
    ] {
        assert!(classes.lines().any(|line| line == row), "{row}");
    }
    assert_eq!(run("targets --format csv").column("tiles"), ["1216", "1472", "1472", "1472"]);
    assert_eq!(run("targets --json").records()[2], record("set-seed --target bow")["target"]);
}

#[test]
fn help_fits_a_terminal_and_its_examples_run() {
    let folder = Folder::with("ipucost.toml", "[[case]]\nname = 'a'\nop = 'set-seed'");
    let matrix = "%%MatrixMarket matrix coordinate real general\n4 4 1\n1 1 2\n";
    folder.write("config.json", r#"{"model_type": "distilbert", "dim": 48, "hidden_dim": 64}"#);
    folder.write("model.onnx", std::fs::read(crate::support::repository("tests/vectors/onnx/lstm.onnx")).unwrap());
    folder.write("matrix.mtx", matrix.replace("4 4 1", "4 1 1"));
    folder.write("histogram.S", std::fs::read(crate::support::repository("examples/histogram.S")).unwrap());
    folder.write("b.csv", "1\n2\n3\n4\n");
    folder.write("old.json", run("uniform --elems 8 --json").stdout);
    folder.write("new.json", run("uniform --elems 16 --json").stdout);
    folder.write("weights.mtx", matrix);
    folder.write("activations.npy", crate::support::npy("|u1", false, "(2,)", &[1, 2]));
    let header = r#"{"NAME":{"dtype":"F16","shape":[1],"data_offsets":[0,2]}}"#;
    folder.write("model.safetensors", crate::support::safetensors(header, &[0; 2]));

    let (command, mut examples) = (ipucost::internals::command(), 0);
    for name in command.get_subcommands().map(|op| op.get_name()).chain([""]) {
        let help = folder.run(&format!("{name} --help")).succeeded();
        assert_fits_a_terminal(&help);
        for example in help.stdout.lines().filter_map(|line| line.strip_prefix("  ipucost ")) {
            folder.run(example).succeeded();
            // An example that is wrapped cannot be copied.
            assert!(
                help.stdout.split_once(&format!("{example}\n")).is_some_and(|(_, rest)| !rest.starts_with("  -")),
                "{example}"
            );
            examples += 1;
        }
    }
    assert!(examples > 2 * every_op().len());
}

#[test]
fn the_schema_has_no_formats_outside_the_draft() {
    assert!(!run("schema").succeeded().stdout.contains("\"format\""));
}

#[test]
fn a_table_uses_a_wide_screen_and_never_breaks_a_name() {
    let name = format!("{} and {}", "n".repeat(90), "a few more words");
    let folder = Folder::with("ipucost.toml", format!("[[case]]\nname = '{name}'\nop = 'set-seed'\n"));
    assert!(folder.run("total").succeeded().stdout.contains(&name));
    let request =
        format!("model {} --seq 8 --sweep batch=1,2 --budget tokens_per_second=1", crate::support::config("gpt2"));
    run(&request).shows(&["samples_per_second", "chips", "tokens_per_second", "verdict", "fits"]);
    let wide = folder.command("matmul --m 1024 --k 1024 --n 1024 --half").env("COLUMNS", "150").output().unwrap();
    assert!(String::from_utf8(wide.stdout).unwrap().contains("the right matrix streams past"));
}

#[test]
fn only_the_long_help_has_the_flags_for_reading_text() {
    for command in ["histogram", "binary", "matmul", "qr", "uniform"] {
        let [short, long] = ["-h", "--help"].map(|flag| run(&format!("{command} {flag}")).succeeded().stdout);
        assert!(
            ["--decimal", "--no-header", "--column "].iter().all(|flag| long.contains(flag) && !short.contains(flag))
        );
    }
}
