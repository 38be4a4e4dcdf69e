//! A command's CSV columns only grow at their end.

use std::collections::BTreeSet;

use crate::support::{Folder, bytes, estimated, every_op, repository, safetensors};

/// The files that the stored requests name.
fn folder() -> Folder {
    let folder = Folder::with("m.csv", format!("a\n{}", "1\n".repeat(8)));
    let header = r#"{"a":{"dtype":"F32","shape":[8,4],"data_offsets":[0,128]},
                     "v":{"dtype":"F32","shape":[8],"data_offsets":[128,160]}}"#;
    folder.write("m.safetensors", safetensors(header, bytes(&[1f32; 40])));
    folder.write("t.csv", "1,2,3,4\n".repeat(8));
    folder.write("k.S", ".globl start\nstart: exitz $mzero");
    folder.write("vit.json", r#"{"model_type": "vit"}"#);
    folder.write("ipucost.toml", "[[case]]\nname = 'a'\nop = 'uniform'\nelems = 8\n");
    folder
}

#[test]
fn every_released_header_starts_todays() {
    let stored = std::fs::read_to_string(repository("tests/stored/headers.txt")).unwrap();
    let lines: Vec<&str> = stored.lines().collect();
    let folder = folder();
    let mut pinned = BTreeSet::new();
    for [request, released] in lines.as_chunks().0 {
        let ran = folder.run(&format!("{} --format csv --explain", estimated(request)));
        let header = ran.stdout.lines().next().unwrap_or_else(|| panic!("{ran:?}"));
        assert!(format!("{header},").starts_with(&format!("{released},")), "{request}\n{header}\n{released}");
        pinned.extend(request.split(' ').next());
    }
    // `vertex` gives the record of another command.
    for example in every_op().iter().filter(|example| !example.starts_with("vertex")) {
        assert!(pinned.contains(example.split(' ').next().unwrap()), "no header is pinned for {example}");
    }
}

#[test]
fn parameters_that_came_later_follow_the_old_csv_columns() {
    let ran = Folder::with("x.csv", "1\n2").run("histogram --input x.csv --no-header --format csv").succeeded();
    assert!(ran.stdout.lines().next().unwrap().ends_with(",tile_bytes,tiles_used,no_header,passed,notes"));
}
