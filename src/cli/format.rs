//! How a command prints.

use crate::report::terminal::Screen;
use clap::ArgMatches;

use super::flags::{self, is_on, value};
use crate::report::document::Document;
use crate::report::{markdown, terminal};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Junit,
    Github,
}

impl Format {
    pub fn of(matches: &ArgMatches) -> Self {
        match value::<String>(matches, flags::FORMAT).map(String::as_str) {
            _ if is_on(matches, flags::JSON) => Self::Json,
            Some("json") => Self::Json,
            Some("csv") => Self::Csv,
            Some("markdown") => Self::Markdown,
            Some("junit") => Self::Junit,
            Some("github") => Self::Github,
            _ => Self::Table,
        }
    }

    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Markdown)
    }

    /// For a format that is for people.
    pub fn render(self, document: &Document, screen: Screen) -> String {
        if self == Self::Markdown { markdown::render(document) } else { terminal::render(document, screen) }
    }
}
