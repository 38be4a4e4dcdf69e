//! A report for people, before it is laid out for a terminal or as Markdown. So every view exists in both.

#[derive(Debug, Default)]
pub struct Document(pub Vec<Block>);

/// All text is plain: the renderers escape it.
#[derive(Debug)]
pub enum Block {
    Title(String),
    Heading(String),
    Text(String),
    Remark(Tone, String),
    /// To be copied, so never wrapped.
    Command(String),
    /// Lines of Python, which are never wrapped.
    Python(Vec<String>),
    /// A name and the command for it, neither ever wrapped.
    Example {
        name: String,
        command: String,
    },
    Grid(Grid),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Note,
    Bad,
}

/// What a column holds, which says how it is aligned and whether it may be wrapped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Names,
    /// These describe their rows, so they may lose their middles before a column of figures is dropped.
    Labels,
    Figures,
    /// This alone may be wrapped.
    Prose,
}

#[derive(Debug, Clone)]
pub struct Grid {
    pub columns: Vec<(String, Holds)>,
    /// A terminal leaves out the header of a grid that explains itself. Markdown needs one always.
    pub shows_header: bool,
    pub rows: Vec<Vec<String>>,
    /// The columns that a terminal leaves out, one by one, while the grid is too wide for it.
    pub expendable: &'static [&'static str],
}

impl Grid {
    pub fn new<'a>(
        columns: impl IntoIterator<Item = (&'a str, Holds)>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let columns = columns.into_iter().map(|(name, align)| (name.into(), align)).collect();
        Self { columns, shows_header: true, rows: rows.into_iter().collect(), expendable: &[] }
    }

    pub fn dropping_if_wide(self, expendable: &'static [&'static str]) -> Self {
        Self { expendable, ..self }
    }

    pub fn remove_column(&mut self, column: usize) {
        self.columns.remove(column);
        self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
    }

    pub fn without_header(self) -> Self {
        Self { shows_header: false, ..self }
    }

    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.remove_column(column);
            }
        }
        self
    }
}

impl Document {
    pub fn title(&mut self, text: impl Into<String>) {
        self.0.push(Block::Title(text.into()));
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.0.push(Block::Heading(text.into()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.0.push(Block::Text(text.into()));
    }

    pub fn command(&mut self, text: impl Into<String>) {
        self.0.push(Block::Command(text.into()));
    }

    pub fn python(&mut self, lines: &[String]) {
        self.0.push(Block::Python(lines.into()));
    }

    pub fn remark(&mut self, tone: Tone, text: impl Into<String>) {
        self.0.push(Block::Remark(tone, text.into()));
    }

    pub fn grid(&mut self, grid: Grid) {
        if !grid.rows.is_empty() {
            self.0.push(Block::Grid(grid));
        }
    }
}
