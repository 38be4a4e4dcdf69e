//! A command's one list of columns: its parameters, its metrics and the keys of its detail.
//!
//! The list only ever grows at its end. That keeps a released CSV column in its place, and tells a metric that is newer
//! than a baseline from one that is missing from it.

use super::metric::{self, Metric};

const DETAIL_PREFIX: &str = "detail.";

#[derive(Debug, Clone, Copy)]
pub struct Columns(pub &'static [&'static str]);

/// [`Columns`] from bare names, such as `columns![elems cycles detail.steps]`.
macro_rules! columns {
    ($($name:ident $(. $key:ident)?)*) => {
        $crate::report::Columns(&[$(concat!(stringify!($name) $(, ".", stringify!($key))?)),*])
    };
}
pub(crate) use columns;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Param(&'static str),
    /// A parameter of the same name has the same value, and no column of its own.
    Metric(&'static str),
    Detail(&'static str),
}

impl Column {
    fn named(name: &'static str) -> Self {
        match name.strip_prefix(DETAIL_PREFIX) {
            Some(key) => Self::Detail(key),
            None if metric::named(name).is_some() => Self::Metric(name),
            None => Self::Param(name),
        }
    }

    pub fn heading(self) -> String {
        match self {
            Self::Param(name) | Self::Metric(name) => name.into(),
            Self::Detail(key) => format!("{DETAIL_PREFIX}{key}"),
        }
    }
}

impl Columns {
    pub fn iter(self) -> impl Iterator<Item = Column> {
        self.0.iter().copied().map(Column::named)
    }

    pub fn place_of(self, name: &str) -> Option<usize> {
        self.0.iter().position(|&listed| listed == name)
    }

    pub fn metrics(self) -> impl Iterator<Item = &'static Metric> + Clone {
        self.0.iter().copied().filter_map(metric::named)
    }

    /// Those that every record has. The ones after the detail may depend on a flag.
    pub fn leading_metrics(self) -> impl Iterator<Item = &'static Metric> {
        self.0.iter().copied().take_while(|name| !name.starts_with(DETAIL_PREFIX)).filter_map(metric::named)
    }
}
