//! Lays a document out for a terminal, or in 80 columns. No name and no figure is ever broken.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::document::{Align, Block, Document, Grid, Tone};
use crate::words::{inert, one_line};

const LEAST_WIDTH: usize = 80;
/// Longer lines of prose are hard to read.
const WIDEST_PROSE: usize = 120;
const GAP: &str = "  ";
const NARROWEST_WRAPPED: usize = 14;

#[derive(Debug, Clone, Copy)]
pub struct Screen {
    width: usize,
    has_colour: bool,
}

impl Screen {
    pub fn new(width: Option<usize>, has_colour: bool) -> Self {
        Self { width: width.unwrap_or(0).max(LEAST_WIDTH), has_colour }
    }
}

pub fn render(document: &Document, screen: Screen) -> String {
    let wrapped = |text: &str, first_indent: &str, indent: &str| {
        wrapped(text, screen.width.min(WIDEST_PROSE), first_indent, indent)
    };
    let mut text = String::new();
    let mut add = |style: Style, line: &str| {
        let style = if screen.has_colour { style } else { Style::new() };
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
                let (header, rows) = fitted_lines(grid.clone(), screen.width);
                header.iter().for_each(|line| add(plain.dimmed(), line));
                (plain, rows)
            }
        };
        lines.iter().for_each(|line| add(style, line));
        previous = Some(block);
    }
    text
}

fn wrapped(text: &str, width: usize, first_indent: &str, indent: &str) -> Vec<String> {
    // A flag's hyphens are no place to break.
    let options = textwrap::Options::new(width)
        .initial_indent(first_indent)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&one_line(text), options).into_iter().map(String::from).collect()
}

/// The header's lines and the rows' lines. A grid that is too wide loses its expendable columns, and then has the
/// words in its last column wrapped. If that is not enough it stays too wide.
fn fitted_lines(mut grid: Grid, width: usize) -> (Vec<String>, Vec<String>) {
    grid.rows.iter_mut().flatten().for_each(|cell| *cell = one_line(cell));
    let width_of = |grid: &Grid| column_widths(grid).iter().map(|width| width + GAP.len()).sum::<usize>();
    for name in grid.expendable {
        if let Some(column) =
            grid.columns.iter().rposition(|(column, _)| column == name).filter(|_| width_of(&grid) > width)
        {
            grid.remove_column(column);
        }
    }
    let excess = width_of(&grid).saturating_sub(width);
    let mut widths = column_widths(&grid);
    if let Some((last, (_, Align::Left))) = widths.last_mut().zip(grid.columns.last()) {
        *last = last.saturating_sub(excess).max(NARROWEST_WRAPPED);
    }
    let names: Vec<String> = grid.columns.iter().map(|(name, _)| name.clone()).collect();
    let header = if grid.shows_header { row_lines(&grid, &widths, &names) } else { Vec::new() };
    (header, grid.rows.iter().flat_map(|row| row_lines(&grid, &widths, row)).collect())
}

fn column_widths(grid: &Grid) -> Vec<usize> {
    let of_column = |(column, (name, _)): (usize, &(String, Align))| {
        let cells = grid.rows.iter().map(|row| &row[column]).chain(grid.shows_header.then_some(name));
        cells.map(|cell| display_width(cell)).max().unwrap_or(0).max(1)
    };
    grid.columns.iter().enumerate().map(of_column).collect()
}

/// Only the last cell can be wider than its column.
fn row_lines(grid: &Grid, widths: &[usize], cells: &[String]) -> Vec<String> {
    let mut line = String::new();
    for ((cell, &width), (_, align)) in cells.iter().zip(widths).zip(&grid.columns) {
        line += GAP;
        let Some(spare) = width.checked_sub(display_width(cell)) else {
            let start = display_width(&line);
            return wrapped(cell, start + width, &line, &" ".repeat(start));
        };
        let padding = &" ".repeat(spare);
        line.extend(if *align == Align::Left { [cell.as_str(), padding] } else { [padding, cell.as_str()] });
    }
    vec![line]
}
