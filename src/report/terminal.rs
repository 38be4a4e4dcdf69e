//! Lays a document out for a terminal, or in 80 columns. No name, figure or flag is ever broken across lines.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, Width, presets};
use textwrap::core::display_width;

use super::document::{Block, Document, Grid, Holds, Tone};
use super::unbroken::{NO_BREAK_SPACE, with_no_break_spaces};
use crate::words::{inert, one_line, shortened};

const LEAST_WIDTH: usize = 80;
/// Longer lines of prose are hard to read.
const WIDEST_PROSE: usize = 120;
/// These spaces stand before each column.
const GAP: u16 = 2;
const NARROWEST_WRAPPED: usize = 14;
/// A table's widths have 16 bits, and only a user's own text can come near that.
const LONGEST_CELL: usize = 2000;

#[derive(Debug, Clone, Copy)]
pub struct Screen {
    width: usize,
    has_colour: bool,
}

impl Screen {
    pub fn new(width: Option<usize>, has_colour: bool) -> Self {
        Self { width: width.unwrap_or(0).clamp(LEAST_WIDTH, u16::MAX.into()), has_colour }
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
    let plain = Style::new();
    let bold = plain.bold();
    let mut previous = None;
    for block in &document.0 {
        let stays_close = matches!(
            (previous, block),
            (None | Some(&Block::Heading(_)), _)
                | (Some(Block::Title(_) | Block::Grid(_)), Block::Text(_))
                | (Some(Block::Remark(..)), Block::Remark(..))
                | (_, Block::Command(_) | Block::Python(_) | Block::Example { .. })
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
            Block::Python(lines) => (plain, lines.iter().map(|line| format!("    {line}")).collect()),
            Block::Example { name, command } => {
                add(bold, name);
                (plain, vec![format!("  {command}")])
            }
            Block::Grid(grid) => {
                let mut lines = grid_lines(grid.clone(), screen.width);
                if grid.shows_header {
                    add(plain.dimmed(), &lines.remove(0));
                }
                (plain, lines)
            }
        };
        for line in &lines {
            add(style, line);
        }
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
    let text = with_no_break_spaces(&one_line(text));
    textwrap::wrap(&text, options).iter().map(|line| line.replace(NO_BREAK_SPACE, " ")).collect()
}

/// A grid that is too wide loses its expendable columns, and then has its prose wrapped. If that is not enough it stays
/// too wide. A header is always one line.
fn grid_lines(mut grid: Grid, width: usize) -> Vec<String> {
    for row in &mut grid.rows {
        for (cell, (_, holds)) in row.iter_mut().zip(&grid.columns) {
            *cell = shortened(&one_line(cell), LONGEST_CELL).into_owned();
            if *holds == Holds::Prose {
                *cell = with_no_break_spaces(cell);
            }
        }
    }
    let mut table = to_table(&grid, width);
    for expendable in grid.expendable {
        let Some(column) = grid.columns.iter().rposition(|(heading, _)| heading == expendable) else { continue };
        let whole_width: usize = table.column_max_content_widths().iter().map(|&cells| usize::from(cells + GAP)).sum();
        if whole_width > width {
            if grid.columns[column].1 != Holds::Figures || !shorten_labels(&mut grid, whole_width - width) {
                grid.remove_column(column);
            }
            table = to_table(&grid, width);
        }
    }
    table.lines().map(|line| line.replace(NO_BREAK_SPACE, " ")).collect()
}

/// It returns false, and changes nothing, if that would leave too little of them.
fn shorten_labels(grid: &mut Grid, excess: usize) -> bool {
    const SHORTEST_LABEL: usize = 24;
    let Some(column) = grid.columns.iter().position(|&(_, holds)| holds == Holds::Labels) else { return false };
    let longest = grid.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let Some(kept) = longest.checked_sub(excess).filter(|&kept| kept >= SHORTEST_LABEL) else { return false };
    for row in &mut grid.rows {
        let letters: Vec<char> = row[column].chars().collect();
        if letters.len() > kept {
            let end = kept / 2 - 1;
            row[column] =
                letters[..kept - end - 2].iter().chain(&['.', '.']).chain(&letters[letters.len() - end..]).collect();
        }
    }
    true
}

fn to_table(grid: &Grid, width: usize) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(width as u16);
    if grid.shows_header {
        table.set_header(grid.columns.iter().map(|(heading, _)| heading));
    }
    table.add_rows(&grid.rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        let holds = grid.columns[index].1;
        column.set_padding((GAP, 0));
        column.set_cell_alignment(if holds == Holds::Figures { CellAlignment::Right } else { CellAlignment::Left });
        column.set_constraint(match holds {
            Holds::Names | Holds::Labels | Holds::Figures => ColumnConstraint::ContentWidth,
            Holds::Prose => ColumnConstraint::LowerBoundary(Width::Fixed(least_width(grid, index) as u16 + GAP)),
        });
    }
    table
}

/// A column of prose needs room for its heading and its longest word, since a table would cut a longer word in two.
fn least_width(grid: &Grid, column: usize) -> usize {
    let words = grid.rows.iter().flat_map(|row| row[column].split(' '));
    let heading = grid.shows_header.then_some(grid.columns[column].0.as_str());
    words.chain(heading).map(display_width).fold(NARROWEST_WRAPPED, usize::max)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each must lie whole on one line. They are told apart by the number that takes the place of `#`.
    const UNBREAKABLE: [&str; 7] = [
        "476.# µs",
        "1.# GHz",
        "popops::BinaryOp1D<popops::expr::BinaryOpType::ADD#,unsigned long long>",
        "--memory-proportion 0.#",
        "--pipeline # --optimizer adam --recompute true",
        "2 x 3 x #",
        "1,234,#",
    ];

    proptest! {
        #![proptest_config(crate::seeded(400))]

        #[test]
        fn no_name_figure_or_flag_is_broken_at_any_width(
            pieces in prop::collection::vec((prop::sample::select(&UNBREAKABLE[..]), "[a-z]{1,9}( [a-z]{1,9}){1,8}"), 1..6),
            name in "[a-z]{1,12}( [a-z]{1,12}){0,5}",
            width in 1..160usize,
        ) {
            let whole: Vec<String> = (100..).zip(&pieces).map(|(number, (piece, _))| piece.replace('#', &format!("{number}"))).collect();
            let prose: String = whole.iter().zip(&pieces).map(|(whole, (_, words))| format!("{words} {whole}, ")).collect();
            let columns = [("the name", Holds::Names), ("the figure", Holds::Figures), ("what it means", Holds::Prose)];
            let grid = Grid::new(columns, [vec![name.clone(), "36.31 µs".into(), prose.clone()]]);
            let blocks = [Block::Title(prose.clone()), Block::Text(prose.clone()), Block::Remark(Tone::Note, prose), Block::Grid(grid)];
            for block in blocks {
                let in_cells = if matches!(block, Block::Grid(_)) { vec![&*name, "36.31 µs", "the name", "what it means"] } else { vec![] };
                let text = render(&Document(vec![block]), Screen { width, has_colour: false });
                for wanted in whole.iter().map(String::as_str).chain(in_cells) {
                    prop_assert!(text.lines().any(|line| line.contains(wanted)), "{wanted} is broken in\n{text}");
                }
            }
        }
    }

    #[test]
    fn prose_is_wrapped_to_the_screen_after_the_expendable_columns_are_dropped() {
        let columns = [("name", Holds::Names), ("share", Holds::Figures), ("meaning", Holds::Prose)];
        let row = vec!["cycles".into(), "50%".into(), "one two three four five six seven".into()];
        let grid = Grid::new(columns, [row]).dropping_if_wide(&["share"]);
        let text = render(&Document(vec![Block::Grid(grid)]), Screen { width: 30, has_colour: false });
        assert_eq!(text, "  name    meaning\n  cycles  one two three four\n          five six seven\n");
    }
}
