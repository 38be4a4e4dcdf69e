//! Lays a document out in 80 columns.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, Width, presets};

use super::document::{Align, Block, Document, Grid, Tone};
use crate::words::{inert, one_line};

const WIDTH: usize = 80;
const GAP: u16 = 2;
const NARROWEST_WRAPPED: u16 = 14;

pub fn render(document: &Document, colour: bool) -> String {
    let mut text = String::new();
    let mut add = |style: Style, line: &str| {
        let style = if colour { style } else { Style::new() };
        text += &format!("{style}{}{style:#}\n", inert(line.trim_end()));
    };
    let (plain, bold) = (Style::new(), Style::new().bold());
    let mut previous = None;
    for block in &document.0 {
        let stays_close = matches!(
            (previous, block),
            (None | Some(&Block::Heading(_)), _)
                | (Some(Block::Title(_) | Block::Grid(_)), Block::Text(_))
                | (Some(Block::Remark(..)), Block::Remark(..))
                | (_, Block::Command(_) | Block::Example { .. })
        );
        if !stays_close {
            add(plain, "");
        }
        let indent = if matches!(previous, Some(Block::Grid(_) | Block::Heading(_))) { "  " } else { "" };
        let (style, lines) = match block {
            // A vertex's name is to be copied whole.
            Block::Title(name) if name.ends_with('>') => (bold, vec![one_line(name)]),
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
            Block::Example { name, command } => {
                add(bold, name);
                (plain, vec![format!("  {command}")])
            }
            Block::Grid(grid) => {
                let (header, rows) = fitted_lines(grid.clone());
                header.iter().for_each(|line| add(plain.dimmed(), line));
                (plain, rows)
            }
        };
        lines.iter().for_each(|line| add(style, line));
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

fn fitted_lines(mut grid: Grid) -> (Vec<String>, Vec<String>) {
    let mut expendable = grid.expendable.iter();
    loop {
        let (header, rows) = grid_lines(&grid);
        let fits = header.iter().chain(&rows).all(|line| line.trim_end().chars().count() <= WIDTH);
        match expendable.find_map(|name| grid.columns.iter().position(|(column, _)| column == name)) {
            Some(column) if !fits => grid.remove_column(column),
            _ => return (header, rows),
        }
    }
}

/// The header's lines and the rows' lines. A grid that is too wide has its header broken and its words wrapped; if
/// that is not enough it stays too wide, since a figure or a short word in pieces could be misread.
fn grid_lines(grid: &Grid) -> (Vec<String>, Vec<String>) {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    table.add_rows(grid.rows.iter().map(|row| row.iter().map(|cell| one_line(cell))));
    let cell_widths = table.column_max_content_widths();
    let mut header_height = 0;
    if grid.shows_header {
        let widths = cell_widths.iter().zip(&grid.columns).map(|(&cells, (name, _))| name.len().max(cells.into()));
        let is_too_wide = widths.map(|width| width + usize::from(GAP)).sum::<usize>() > WIDTH;
        let broken = |name: &String| if is_too_wide { name.replacen(['_', ' '], "\n", 1) } else { name.clone() };
        let names: Vec<String> = grid.columns.iter().map(|(name, _)| broken(name)).collect();
        header_height = names.iter().map(|name| name.lines().count()).max().unwrap_or(0);
        table.set_header(names);
    }
    for ((column, &(_, align)), width) in table.column_iter_mut().zip(&grid.columns).zip(cell_widths) {
        column.set_padding((GAP, 0));
        column.set_cell_alignment(if align == Align::Left { CellAlignment::Left } else { CellAlignment::Right });
        column.set_constraint(if align == Align::Left && width > NARROWEST_WRAPPED {
            ColumnConstraint::LowerBoundary(Width::Fixed(NARROWEST_WRAPPED + GAP))
        } else {
            ColumnConstraint::ContentWidth
        });
    }
    let mut lines = table.lines();
    (lines.by_ref().take(header_height).collect(), lines.collect())
}
