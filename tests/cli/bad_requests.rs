//! An invalid request exits with 2 and names its flag.

use rayon::prelude::*;

use crate::support::{every_op, run};

#[track_caller]
fn assert_all_name_their_last_flag(requests: &[&str]) {
    for request in requests {
        let flag = request.split(' ').rfind(|word| word.starts_with("--")).unwrap();
        assert_eq!(run(request).refused(2, &[flag]).stdout, "");
    }
}

#[test]
fn a_value_just_past_its_limit_is_refused_and_one_at_it_is_not() {
    for (request, at_limit, past_limit) in [
        ("normal --tiles all --elems", "1099511627776", "1099511627777"),
        ("normal --elems", "4294967295", "4294967296"),
        ("histogram --elems 8 --bins", "65535", "65536"),
        ("histogram --elems 8 --misalign", "1", "2"),
        ("histogram --half --elems 8 --misalign", "3", "4"),
        ("truncated-normal --elems 8 --iterations", "65535", "65536"),
        ("normal --elems 8 --workers", "64", "65"),
        ("normal --elems 8 --workers", "1", "0"),
        ("normal --elems 8 --data-path-width", "1024", "1056"),
        ("normal --elems 8 --data-path-width", "32", "48"),
        ("normal --elems 8 --target mk1 --tiles", "1216", "1217"),
        ("normal --elems 8 --seed", "18446744073709551615", "18446744073709551616"),
        ("normal --elems 8 --seed-modifier", "4294967295", "4294967296"),
        ("normal --half --elems 8 --mean", "65504", "65520"),
        ("uniform --int --elems 8 --max", "2147483647", "2147483648"),
        ("dropout --elems 8 --keep-prob", "1", "1.0000001"),
        ("qr-task factorize-3x1w --rows", "96", "97"),
        ("qr-task factorize-3x1w --cols", "32", "33"),
        ("qr-task apply1 --cols", "1", "0"),
        ("sparse-fc --in-channels 3 --out-channels 4 --nonzeros", "12", "13"),
        ("sparse-fc --in-channels 3 --out-channels 4 --nz-ratio", "1", "1.01"),
    ] {
        run(&format!("{request} {at_limit} --estimate-only")).succeeded();
        assert_all_name_their_last_flag(&[&format!("{request} {past_limit}")]);
    }
    run("qr --rows 320001 --cols 320000").refused(2, &["--rows", "100,000,000 tiles"]);
    run("qr --rows 32769 --cols 32768 --run").refused(2, &["--rows", "1,048,576 tiles"]);
    run("sparse-fc --in-channels 1Gi --out-channels 1Gi --batch 1Gi --nz-ratio 1").refused(2, &["--batch", "64 bits"]);
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    assert_all_name_their_last_flag(&[
        "histogram --elems 8 --bins 4 --limits 1",
        "histogram --elems 8 --limits 1 --range 0,1",
        "histogram --elems 8 --input x.npy",
        "histogram --elems 8 --tensor w",
        "histogram --elems 8 --split 2d --model counted",
        "histogram --elems 8 --half --type float",
        "histogram --elems 8 --type int",
        "normal --elems 98304 --model counted",
        "normal --elems 8 --bins 4",
        "normal --elems 8 --estimate-only --run",
        "normal --elems 8 --workers 4 --budget counted_cycles=1M",
        "normal --elems 8 --workers 4 --print counted_cycles",
        "normal --elems 8 --budget launches=1",
        "truncated-normal --elems 8 --alpha 1e-9",
        "vertex poprand::Normal<half> --elems 8 --prob 0.5",
        "vertex poprand::Normal<half> --elems 8 --type float",
        "qr-task factorize-2x1 --cols 8",
        "sparse-fc --in-channels 4 --out-channels 4 --nonzeros 1 --nz-ratio 0.5",
    ]);
    run("histogram").refused(2, &["--elems", "--input"]);
    run("qr --rows 8").refused(2, &["--cols"]);
}

#[test]
fn a_misspelling_gets_the_nearest_word() {
    run("normal --elems 8 --target bwo").refused(2, &["--target", "bow"]);
    run("normal --elems 8 --budget cycels=5").refused(2, &["--budget", "'cycles'"]);
    run("normal --elems 8 --print cycels").refused(2, &["--print", "'cycles'"]);
    run("vertex poprand::Unifrom<half> --elems 8").refused(2, &["'poprand::Uniform'"]);
    run("vertex poprand::Normal<int> --elems 8").refused(2, &["half or float"]);
}

#[test]
fn a_simd_level_that_the_cpu_lacks_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    run(&format!("normal --elems 8 --simd {foreign}")).refused(2, &["--simd", "scalar"]);
}

/// The flags come from the command's own definition, so a new one is tried too.
#[test]
fn every_flag_takes_or_refuses_extreme_values() {
    const EXTREMES: [&str; 7] = ["0", "-1", "nan", "inf", "1e308", "18446744073709551615", "''"];
    let mut command = ipucost::internals::command();
    command.build();
    let (mut requests, mut tries) = (Vec::new(), std::collections::HashMap::new());
    for sample in every_op() {
        let words: Vec<&str> = sample.split(' ').collect();
        let arguments = command.find_subcommand(words[0]).unwrap().get_arguments();
        for flag in arguments.filter(|flag| flag.get_action().takes_values() && flag.get_long().is_some()) {
            // A flag that many commands share is tried on a dozen of them, unless it is a size.
            let tried: &mut u32 = tries.entry(flag.get_help().unwrap().to_string()).or_default();
            *tried += 1;
            if *tried > 12 && !["elems", "tiles", "workers"].contains(&flag.get_id().as_str()) {
                continue;
            }
            let (flag, mut others) = (format!("--{}", flag.get_long().unwrap()), words.clone());
            if let Some(at) = others.iter().position(|word| *word == flag) {
                others.drain(at..at + 2);
            }
            requests
                .extend(EXTREMES.map(|value| (format!("{} {flag}={value}", others.join(" ")), flag.clone(), value)));
        }
    }
    assert!(requests.len() > 1000);
    requests.par_iter().for_each(|(request, flag, value)| {
        let ran = run(request);
        let is_sound = match ran.code {
            // A macro or a folder may have any name.
            Some(0) => *value != "nan" || ["--define", "--include-dir"].contains(&flag.as_str()),
            Some(1) => ran.stderr.contains(value.trim_matches('\'')),
            Some(2) => ran.stderr.contains(flag),
            code => code == Some(3) && request.contains("--budget"),
        };
        assert!(is_sound, "{ran:#?}");
    });
}
