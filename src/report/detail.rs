//! What a family supplies for its records: their detail and their kernel's output, as JSON and for people.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use schemars::JsonSchema;
use serde::Serialize;

use super::Record;
use super::document::Document;
use super::plot::Panel;
use crate::cost::Step;
use crate::named::named_enum;
use crate::note::NoteCode;

named_enum! {
    /// Whether work fits a tile's memory, the best first.
    #[expect(clippy::enum_variant_names, reason = "the variants are the words of the record")]
    pub enum Fit {
        Fits = "fits",
        Tight = "tight",
        DoesNotFit = "does-not-fit",
    }
}

/// What lies behind a cost. It serializes to the record's `detail`.
pub trait Detail: erased_serde::Serialize + Debug + Send + Sync + RefUnwindSafe {
    /// A sentence that answers what was asked, to stand above everything else.
    fn answer(&self, _record: &Record) -> Option<String> {
        None
    }

    /// Adds what would help most, straight after the answer.
    fn advise(&self, _document: &mut Document) {}

    /// Whether a table leaves out a parameter, since it has no effect here.
    fn hides_param(&self, _key: &str, _record: &Record) -> bool {
        false
    }

    /// For a record that has no vertex to be named after.
    fn title(&self, _record: &Record) -> Option<String> {
        None
    }

    /// What a metric is in this record, where that says more than the metric's own words.
    fn meaning(&self, _metric: &str, _record: &Record) -> Option<String> {
        None
    }

    /// The steps that sum to `cycles`, if the record lists them.
    fn steps(&self) -> &[Step] {
        &[]
    }

    /// Whether [`Self::answer`] says what this note does.
    fn leads_with(&self, _code: NoteCode) -> bool {
        false
    }

    /// Adds what comes before the metrics, such as the rows that they are the totals of.
    fn introduce(&self, _document: &mut Document, _record: &Record, _explain: bool) {}

    /// Whether a table leaves out a metric, since it says nothing here.
    fn hides(&self, _metric: &str, _record: &Record) -> bool {
        false
    }

    /// Whether the work fits, for a sweep's row and a baseline.
    fn verdict(&self) -> Option<Fit> {
        None
    }

    /// The flags that a command has chosen for itself, if it searched for the fastest.
    fn chosen_flags(&self) -> Option<&str> {
        None
    }

    /// Where the cycles go, for a baseline to keep, so that a rise can be traced.
    fn cycles_by_kind(&self) -> &[(&'static str, u64)] {
        &[]
    }

    /// Adds the little that is always shown.
    fn summarise(&self, _document: &mut Document, _record: &Record) {}

    /// Adds the rest, for `--explain`.
    fn explain(&self, _document: &mut Document, _record: &Record) {}

    /// What was left to PopLibs to choose and what it chose, such as `split` and `by-data`.
    fn automatic_choice(&self, _record: &Record) -> Option<(&'static str, &'static str)> {
        None
    }

    /// What `--plot` draws, in place of the steps or the kernel's output.
    fn plot(&self) -> Option<Panel> {
        None
    }

    /// What it draws below that.
    fn second_plot(&self) -> Option<Panel> {
        None
    }
}

/// What a reference kernel gives. It serializes to the record's `output`.
pub trait Output: erased_serde::Serialize + Debug + Send + Sync + RefUnwindSafe {
    fn show(&self, document: &mut Document, record: &Record);

    /// Whether this is what was asked, and the cost only a remark, so that it comes first.
    fn is_the_answer(&self) -> bool {
        false
    }

    fn plot(&self, _record: &Record) -> Option<Panel> {
        None
    }
}

erased_serde::serialize_trait_object!(Detail);
erased_serde::serialize_trait_object!(Output);

/// Nothing more to say.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct NoDetail {}

impl Detail for NoDetail {}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct CyclePart {
    pub name: &'static str,
    pub cycles: u64,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct BytePart {
    pub name: &'static str,
    pub bytes: u64,
}
