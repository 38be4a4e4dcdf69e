//! One request.

use super::options::Options;
use super::{Console, Format};
use crate::error::Result;
use crate::note::NoteCode;
use crate::ops::params::input::INPUT;
use crate::ops::{self, Request};
use crate::param::Value;
use crate::report::csv::RecordWriter;
use crate::report::{plot, select, view};

pub fn run(request: &Request, mut options: Options, console: &mut Console) -> Result<()> {
    let is_document = options.is_a_document();
    options.context.is_for_people = is_document;
    let explain = options.context.explain;
    let record = ops::evaluate(request, &options.context)?;
    options.context.refuse_losing_inputs(request.get(&INPUT).and_then(Value::as_path))?;
    console.status.gate(record.passed());
    // A note may say why a figure is missing.
    let show_notes = |_: &_| record.harmless_notes().for_each(|note| console.note(note));
    let selected = options.print.map(|path| select::select(&record, &path)).transpose().inspect_err(show_notes)?;
    if let Some(file) = options.plot.filter(|_| !record.has_note(NoteCode::NoSolution)) {
        file.write(&plot::record(&record)?, &options.context)?;
    }
    options.context.commit_outputs()?;

    match (&selected, options.format) {
        (Some(text), _) => console.print(text),
        (_, Format::Json) => console.print(&(record.to_json() + "\n")),
        (_, Format::Csv) => {
            let writer = RecordWriter::new(&mut console.out, std::slice::from_ref(&record), &[], explain);
            let outcome = writer.and_then(|mut writer| writer.write(&record, &[]).and_then(|()| writer.finish()));
            console.wrote(outcome);
        }
        (_, format) => console.show(&view::record(&record, explain), format),
    }
    if selected.is_some() || options.format == Format::Csv {
        record.harmless_notes().for_each(|note| console.note(note));
    }
    if !(is_document && console.is_one_screen()) {
        record.failures().for_each(|failure| console.failure(failure));
    }
    Ok(())
}
