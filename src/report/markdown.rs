//! A document as GitHub-flavoured Markdown.

use super::document::{Block, Document, Grid, Holds, Tone};
use crate::words::{inert, one_line};

pub fn render(document: &Document) -> String {
    let blocks: Vec<String> = document.0.iter().map(block).collect();
    format!("{}\n", inert(&blocks.join("\n\n")))
}

fn block(block: &Block) -> String {
    match block {
        Block::Title(text) => format!("### {}", escaped(text)),
        Block::Heading(text) => format!("#### {}", escaped(text)),
        Block::Text(text) => escaped(text),
        Block::Remark(Tone::Good, text) => format!("- **ok** {}", escaped(text)),
        Block::Remark(Tone::Note, text) => format!("- **note** {}", escaped(text)),
        Block::Remark(Tone::Bad, text) => format!("- **FAIL** {}", escaped(text)),
        Block::Command(command) => format!("```sh\n{}\n```", one_line(command)),
        Block::Python(lines) => format!("```python\n{}\n```", lines.join("\n")),
        Block::Example { name, command } => format!("- `{name}`: `{command}`"),
        Block::Grid(grid) => table(grid),
    }
}

fn table(grid: &Grid) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let header = line(grid.columns.iter().map(|(name, _)| escaped(name)).collect());
    let rule = line(
        grid.columns.iter().map(|&(_, holds)| if holds == Holds::Figures { "--:" } else { "---" }.into()).collect(),
    );
    let rows = grid.rows.iter().map(|row| line(row.iter().map(|cell| escaped(cell)).collect()));
    [header, rule].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

/// Text that cannot become markup, HTML, a link or a mention.
fn escaped(text: &str) -> String {
    let text = one_line(text);
    let mut safe = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        match character {
            '_' if before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric) => {
                safe.push('_')
            }
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => safe.extend(['\\', character]),
            ':' if after.starts_with("//") => safe.push_str("\\:"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '&' => safe.push_str("&amp;"),
            '@' => safe.push_str("@&#8203;"),
            _ => safe.push(character),
        }
    }
    safe
}
