//! `total`: the cases of a file, added up.

use schemars::JsonSchema;
use serde::Serialize;

use super::cases;
use crate::cost::Checked;
use crate::data::name_of;
use crate::error::{Result, invalid};
use crate::note::NoteCode;
use crate::ops::records::part_notes;
use crate::ops::{self, Arguments, Context, Kernel, Names, Op, Origin, SearchRules, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::document::Document;
use crate::report::document::Holds;
use crate::report::metric::{self, Figures, Highlights};
use crate::report::plot::Panel;
use crate::report::view::shares::{Repeated, repeated_shares};
use crate::report::{Detail, Failure, NoDetail, Record, columns};
use crate::words::{counted, one_line, quoted};

const MOST_PLOTTED_CASES: usize = 60;

pub static FILE: Param = Param::new(
    "file",
    ValueKind::Path,
    "FILE",
    parse::path,
    "The case file of check, in which a case may have repeat = N [default: ipucost.toml]",
);

pub static OP: Op = Op {
    name: "total",
    about: "The sum of a file's cases, each times its repeat",
    examples: &["ipucost.toml", "--budget seconds=1ms --plot shares.svg"],
    positional: Some(&FILE),
    groups: Vec::new,
    types: &[],
    names: Names::of(&[]),
    highlights: &Highlights { main: &[metric::CYCLES, metric::SECONDS, metric::FLOPS], plotted: &[metric::CYCLES] },
    kernel: Kernel::None,
    schemas: schemas_of::<TotalDetail, NoDetail>,
    sizes: &[],
    columns: columns![
        file budget cycles seconds flops detail.rows
    ],
    search: SearchRules::SLOW,
    evaluate,
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
struct TotalDetail {
    rows: Vec<Row>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "TotalRow")]
struct Row {
    name: String,
    op: &'static str,
    repeat: u64,
    /// Of all its repeats.
    cycles: u64,
    /// From 0 to 1.
    share: f64,
}

impl TotalDetail {
    fn repeated(&self) -> Vec<Repeated<'_>> {
        self.rows
            .iter()
            .map(|row| Repeated {
                name: &row.name,
                kind: row.op,
                count: row.repeat,
                cycles: row.cycles,
                peak_share: None,
            })
            .collect()
    }
}

impl Detail for TotalDetail {
    fn title(&self, _: &Record) -> Option<String> {
        Some(format!("The total of {}", counted(self.rows.len() as u64, "case")))
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        (name == metric::CYCLES.name).then(|| "tile cycles, one case after another".into())
    }

    fn introduce(&self, document: &mut Document, _: &Record, _: bool) {
        repeated_shares(document, ["case", "op", "repeat"], Holds::Names, &self.repeated());
    }

    fn plot(&self) -> Option<Panel> {
        Some(Panel::of_shares(self.repeated(), MOST_PLOTTED_CASES))
    }
}

pub struct Part<'a> {
    pub name: &'a str,
    pub repeat: u64,
    pub record: &'a Record,
}

/// There must be a part.
pub fn sum(mut arguments: Arguments<'_>, parts: &[Part<'_>]) -> Result<Record> {
    arguments.optional(&FILE);
    let named = |holds: &dyn Fn(&Record) -> bool| {
        parts.iter().filter(|part| holds(part.record)).map(|part| quoted(part.name)).collect::<Vec<_>>().join(", ")
    };
    let (first, clock) = (&parts[0], |record: &Record| record.target.map(|target| target.clock));
    // A layer with no plan has no cycles either, but it fails the total instead.
    let uncosted = named(&|record| record.count(metric::CYCLES.name).is_none() && !record.has_note(NoteCode::NoPlan));
    let target = first
        .record
        .target
        .filter(|_| uncosted.is_empty())
        .ok_or_else(|| invalid!("there are no cycles to add up in {uncosted}"))?;
    let unlike = named(&|record| clock(record) != Some(target.clock));
    if !unlike.is_empty() {
        return Err(invalid!(
            "the clock of {unlike} is not that of {}, so their cycles cannot be added",
            quoted(first.name)
        ));
    }
    let of = |part: &Part<'_>, metric: &metric::Metric| {
        Checked::new(part.record.count(metric.name).unwrap_or(0)) * part.repeat
    };
    let total = |metric| parts.iter().map(|part| of(part, metric)).sum::<Checked>().get();
    let cycles = total(metric::CYCLES)?;
    let row = |part: &Part<'_>| {
        let own = of(part, metric::CYCLES).get()?;
        Ok(Row {
            name: part.name.into(),
            op: part.record.op,
            repeat: part.repeat,
            cycles: own,
            share: own as f64 / cycles.max(1) as f64,
        })
    };
    let has_all_flops = parts.iter().all(|part| part.record.count(metric::FLOPS.name).is_some());
    let flops = has_all_flops.then(|| total(metric::FLOPS)).transpose()?;
    let figures = Figures::default().with_cycles(Some(cycles), &target).with_optional(metric::FLOPS, flops);
    let mut record = arguments.into_record(
        Some(target),
        &figures,
        TotalDetail { rows: parts.iter().map(row).collect::<Result<_>>()? },
    )?;
    part_notes::pass_up_notes(&mut record, parts.iter().map(|part| (part.name, part.record)), |_| true);
    Ok(record.required_to_run())
}

fn evaluate(arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let path = arguments.request.get(&FILE).and_then(Value::as_path).unwrap_or(cases::DEFAULT_FILE.as_ref());

    let cases::CaseFile { cases, total, baseline } = cases::parse(path, &context.inputs.text(path)?)?;
    let place = |case: &cases::Case| format!("{}, line {}, case {}", name_of(path), case.line, quoted(&case.name));
    let mut request = arguments.request.clone();
    request.replace(&FILE, Value::Path(path.into()), Origin::Given);
    if let Some(total) = &total {
        request.add_other_budgets_of(total.request.as_ref().map_err(|error| error.clone().at(place(total)))?);
    }
    let evaluated = |case: &cases::Case| {
        let record = case.request.clone().and_then(|request| ops::evaluate(&request, &context.without_kernel()));
        context.inputs.forget_unused();
        record.map_err(|error| error.at(place(case)))
    };
    let records = cases.iter().map(evaluated).collect::<Result<Vec<_>>>()?;
    let parts: Vec<Part<'_>> = cases
        .iter()
        .zip(&records)
        .map(|(case, record)| Part { name: &case.name, repeat: case.repeat, record })
        .collect();
    let mut record = sum(Arguments::new(&request), &parts)?;
    for part in &parts {
        // A failure that is a note has been passed up to the total already.
        let is_own = |failure: &Failure<'_>| matches!(failure, Failure::Budget(_) | Failure::Comparison(_));
        for failure in part.record.failures().filter(is_own) {
            record.note(NoteCode::CaseFailed, format!("in {}: {failure}", one_line(part.name)));
        }
    }
    if let Some(baseline) = baseline {
        let message = format!("total does not compare with {}; `ipucost check` does", name_of(&baseline));
        record.note(NoteCode::UnusedBaseline, message);
    }
    Ok(record)
}
