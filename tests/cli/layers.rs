//! The folders of `src/` are layers, as `docs/architecture.md` lists them.

use std::fs;
use std::path::Path;

use crate::support::repository;

/// All the source under a folder.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn each_folder_imports_only_those_listed_before_it() {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let listed: Vec<&str> =
        page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0)).collect();
    let folders = fs::read_dir(repository("src")).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(listed.len(), folders.count());
    for (place, folder) in listed.iter().enumerate() {
        let source = source(&repository("src").join(folder));
        for later in &listed[place + 1..] {
            assert!(!source.contains(&format!("crate::{later}")), "{folder} imports {later}");
        }
    }
}
