//! Lays a document out in 80 columns.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, presets};

use super::document::{Align, Block, Document, Grid, Tone};
use crate::words::one_line;

const WIDTH: usize = 80;

pub fn render(document: &Document, colour: bool) -> String {
    let mut text = String::new();
    let mut add = |style: Style, line: &str| {
        let style = if colour { style } else { Style::new() };
        text += &format!("{style}{}{style:#}\n", line.trim_end());
    };
    let (plain, bold) = (Style::new(), Style::new().bold());
    let mut previous = None;
    for block in &document.0 {
        let stays_close = matches!(
            (previous, block),
            (None | Some(&Block::Heading(_)), _)
                | (Some(Block::Title(_) | Block::Grid(_)), Block::Text(_))
                | (Some(Block::Remark(..)), Block::Remark(..))
                | (_, Block::Command(_))
        );
        if !stays_close {
            add(plain, "");
        }
        let indent = if matches!(previous, Some(Block::Grid(_) | Block::Heading(_))) { "  " } else { "" };
        let (style, lines) = match block {
            Block::Title(title) | Block::Heading(title) => (bold, wrapped(title, "", "")),
            Block::Text(words) => (plain, wrapped(words, indent, indent)),
            Block::Remark(tone, words) => {
                let (label, colour) = match tone {
                    Tone::Good => ("ok    ", AnsiColor::Green),
                    Tone::Note => ("note  ", AnsiColor::Yellow),
                    Tone::Bad => ("FAIL  ", AnsiColor::Red),
                };
                (colour.on_default(), wrapped(words, label, "      "))
            }
            Block::Command(command) => (bold, vec![format!("  {}", one_line(command))]),
            Block::Grid(grid) => (plain, grid_lines(grid)),
        };
        for (index, line) in lines.iter().enumerate() {
            let is_header = index == 0 && matches!(block, Block::Grid(Grid { shows_header: true, .. }));
            add(if is_header { plain.dimmed() } else { style }, line);
        }
        previous = Some(block);
    }
    text
}

fn wrapped(text: &str, first_indent: &str, indent: &str) -> Vec<String> {
    // A flag's hyphens are no place to break.
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(first_indent)
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&one_line(text), options).into_iter().map(String::from).collect()
}

fn grid_lines(grid: &Grid) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    if grid.shows_header {
        table.set_header(grid.columns.iter().map(|(name, _)| name));
    }
    table.add_rows(grid.rows.iter().map(|row| row.iter().map(|cell| one_line(cell))));
    for (column, &(_, align)) in table.column_iter_mut().zip(&grid.columns) {
        column.set_padding((2, 0));
        if align == Align::Right {
            column.set_constraint(ColumnConstraint::ContentWidth).set_cell_alignment(CellAlignment::Right);
        }
    }
    table.lines().collect()
}
