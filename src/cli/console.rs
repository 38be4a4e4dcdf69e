//! Standard output, standard error and the exit code.

use crate::report::terminal::Screen;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use same_file::Handle;

use super::Format;
use crate::error::{Error, Result};
use crate::report::document::Document;
use crate::words::{inert, one_line};

const BUFFER_BYTES: usize = 1 << 16;
const GATE_FAILED: u8 = 3;

/// The exit code so far. Where several apply, the lowest that is not zero wins.
#[derive(Default)]
pub struct Status(Option<u8>);

impl Status {
    fn include(&mut self, code: u8) {
        self.0 = Some(self.0.map_or(code, |so_far| so_far.min(code)));
    }

    pub fn error(&mut self, error: &Error) {
        self.include(error.exit_code());
    }

    /// A budget, a baseline or a comparison.
    pub fn gate(&mut self, passed: bool) {
        if !passed {
            self.include(GATE_FAILED);
        }
    }
}

pub struct Console {
    pub status: Status,
    pub out: BufWriter<Stdout>,
    /// The first failure to write, after which nothing more is printed.
    write_error: Option<io::Error>,
}

impl Console {
    pub fn new() -> Self {
        Self { status: Status::default(), out: BufWriter::with_capacity(BUFFER_BYTES, io::stdout()), write_error: None }
    }

    /// `COLUMNS` gives the width where output is not a terminal, as it does for help.
    pub fn screen(&self) -> Screen {
        let of_terminal = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let width = of_terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
        Screen::new(width, self.has_colour())
    }

    fn has_colour(&self) -> bool {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    /// Whether both streams go to one terminal or log, which needs nothing said twice.
    pub fn is_one_screen(&self) -> bool {
        let is_one_file = || Handle::stdout().is_ok_and(|out| Handle::stderr().is_ok_and(|errors| out == errors));
        (io::stdout().is_terminal() && io::stderr().is_terminal()) || is_one_file()
    }

    pub fn is_open(&self) -> bool {
        self.write_error.is_none()
    }

    /// Whether output has failed in a way that is an error, so that no verdict matters any more.
    pub fn has_failed(&self) -> bool {
        self.write_error.as_ref().is_some_and(|error| error.kind() != io::ErrorKind::BrokenPipe)
    }

    /// Takes the outcome of a write to [`Self::out`].
    pub fn wrote(&mut self, outcome: io::Result<()>) {
        self.write_error = self.write_error.take().or(outcome.err());
    }

    pub fn print(&mut self, text: &str) {
        if self.is_open() {
            self.write_error = self.out.write_all(text.as_bytes()).err();
        }
    }

    pub fn show(&mut self, document: &Document, format: Format) {
        self.print_rendered(&format.render(document, self.screen()));
    }

    /// Prints text that may have colours, which an old Windows console needs translated.
    pub fn print_rendered(&mut self, text: &str) {
        if !self.has_colour() {
            return self.print(text);
        }
        self.flush();
        let outcome = anstream::stdout().write_all(text.as_bytes());
        self.wrote(outcome);
    }

    pub fn flush(&mut self) {
        if self.is_open() {
            self.write_error = self.out.flush().err();
        }
    }

    fn tell(&mut self, label: &str, colour: AnsiColor, message: impl Display) {
        self.flush();
        let style = colour.on_default().bold();
        let message = message.to_string().lines().map(one_line).collect::<Vec<_>>().join("\n");
        let message = inert(&message);
        // There is nowhere left to report a failure of this.
        let _ = anstream::stderr().write_all(format!("{style}{label}:{style:#} {message}\n").as_bytes());
    }

    pub fn note(&mut self, message: impl Display) {
        self.tell("note", AnsiColor::Yellow, message);
    }

    pub fn failure(&mut self, message: impl Display) {
        self.tell("failed", AnsiColor::Red, message);
    }

    pub fn error(&mut self, error: &Error) {
        self.status.error(error);
        self.tell("error", AnsiColor::Red, error);
    }

    /// Help, the version, or clap's own complaint.
    pub fn show_usage(&mut self, usage: &clap::Error) -> Result<()> {
        let outcome = usage.print();
        if usage.use_stderr() {
            self.status.error(&Error::Invalid(String::new()))
        } else {
            self.wrote(outcome)
        }
        Ok(())
    }

    /// A closed pipe is not an error: its reader has seen all that it wants.
    pub fn finish(mut self, outcome: Result<()>) -> ExitCode {
        outcome.unwrap_or_else(|error| self.error(&error));
        self.flush();
        if let Some(error) = self.write_error.take().filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            self.error(&Error::file("standard output", error));
        }
        ExitCode::from(self.status.0.unwrap_or(0))
    }
}
