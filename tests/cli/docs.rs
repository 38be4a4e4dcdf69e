//! Every `console` block in the README and `docs/` shows what its commands print, and each picture what they draw.
//!
//! A page's blocks run in order, by `sh`, in a copy of `examples/` and of the vectors' graphs that it names.
//! A block marked `console download` is left out.

use std::fs;

use crate::support::{Folder, assert_up_to_date, repository};

const PROMPT: &str = "$ ";
const END_OF_OUTPUT: &str = "<end of output>";

/// The block's commands, each followed by its real output. A line that ends in `\` or `|` continues.
fn rerun(block: &str, folder: &Folder) -> String {
    let mut commands: Vec<String> = Vec::new();
    for line in block.lines() {
        match (line.strip_prefix(PROMPT), commands.last_mut()) {
            (_, Some(command)) if command.ends_with(['\\', '|']) => *command += &format!("\n{line}"),
            (Some(command), _) => commands.push(command.into()),
            (None, _) => {}
        }
    }
    // The marker keeps `$?` for the next command.
    let marked =
        commands.iter().map(|command| format!("{command}\nstatus=$?; echo '{END_OF_OUTPUT}'; (exit $status)\n"));
    let printed = folder.shell(&format!("exec 2>&1\n{}", marked.collect::<String>())).stdout;
    let outputs = printed.split_terminator(&format!("{END_OF_OUTPUT}\n")).map(String::from).collect::<Vec<_>>();
    assert_eq!(outputs.len(), commands.len(), "{printed}");
    for (command, output) in commands.iter().zip(&outputs).filter(|(command, _)| command.contains("| head ")) {
        assert!(output.ends_with(".\n"), "{command} is cut in mid-sentence");
    }
    commands.iter().zip(outputs).map(|(command, output)| format!("{PROMPT}{command}\n{output}")).collect()
}

#[test]
fn examples_show_real_output() {
    let names = |folder: &str| {
        fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap())
    };
    let pages = names("docs").filter(|name| name.ends_with(".md")).map(|name| format!("docs/{name}"));
    let mut examples = 0;
    for page in pages.chain(["README.md".into()]) {
        let (text, folder) = (fs::read_to_string(repository(&page)).unwrap(), Folder::new());
        // The README's commands are for the root of a clone.
        let place = if page == "README.md" { "examples/" } else { "" };
        for name in names("examples") {
            folder.write(&format!("{place}{name}"), fs::read(repository("examples").join(&name)).unwrap());
        }
        for name in names("tests/vectors/onnx").filter(|name| text.contains(name)) {
            folder.write(&name, fs::read(repository("tests/vectors/onnx").join(&name)).unwrap());
        }
        let pieces = text.split("```").map(|piece| match piece.strip_prefix("console\n") {
            Some(block) => format!("console\n{}", rerun(block, &folder)),
            None => piece.into(),
        });
        if text.contains("```console\n") {
            assert_up_to_date(&page, &pieces.collect::<Vec<_>>().join("```"));
            for picture in
                folder.files().iter().filter(|name| name.ends_with(".svg") && text.contains(&format!("{name})")))
            {
                assert_up_to_date(&format!("docs/{picture}"), &folder.text(picture));
            }
            examples += text.matches(PROMPT).count();
        }
    }
    assert!(examples > 20);
}
