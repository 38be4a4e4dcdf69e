//! The one error type, and the exit code that each kind stands for.

use std::fmt::{self, Display};

/// Why a request has no record. The message names the flag, or the file and line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A file is missing, malformed or unsupported, or output could not be written.
    File(String),
    /// The request is invalid or past a limit.
    Invalid(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::File(message) | Self::Invalid(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// The command's exit code for this error: 1 for a file, 2 for the request.
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::File(_) => 1,
            Self::Invalid(_) => 2,
        }
    }

    pub(crate) fn file(name: impl Display, problem: impl Display) -> Self {
        Self::File(format!("{name}: {problem}"))
    }

    /// The same error, prefixed with the case, line or sweep point that caused it.
    pub(crate) fn at(self, place: impl Display) -> Self {
        match self {
            Self::File(message) => Self::File(format!("{place}: {message}")),
            Self::Invalid(message) => Self::Invalid(format!("{place}: {message}")),
        }
    }
}

/// An [`Error::Invalid`] from a format string.
macro_rules! invalid {
    ($($message:tt)*) => { $crate::error::Error::Invalid(format!($($message)*)) };
}
pub(crate) use invalid;
