//! What people are shown of a run.

use super::profile::{FaultReport, LineProfile, Profile};
use crate::family::asm::tile::Launch;
use crate::ipu::WORKERS;
use crate::note::NoteCode;
use crate::report::document::{Document, Grid, Holds};
use crate::report::plot::Panel;
use crate::report::view::bars::bar;
use crate::report::view::figures::percent;
use crate::report::view::shares::Repeated;
use crate::report::{Detail, Record, metric};
use crate::words::{counted, grouped, joined_by, shortened};

const BAR_CELLS: usize = 16;
const MOST_PLOTTED_LABELS: usize = 16;
const MOST_SOURCE_CHARACTERS: usize = 100;

impl FaultReport {
    /// Such as `misaligned at add.S:12, on worker 0: ...`.
    pub fn sentence(&self) -> String {
        let worker = self.worker.map_or(String::new(), |worker| format!(", on worker {worker}"));
        format!("{} at {}:{}{worker}: {}", self.kind, self.file, self.line, self.message)
    }
}

fn stalls(line: &LineProfile) -> String {
    let causes =
        [(line.latency_slots, "latency"), (line.branch_slots, "branch")].into_iter().filter(|&(slots, _)| slots > 0);
    joined_by(causes.map(|(slots, cause)| format!("{} {cause}", grouped(slots))), ", ")
}

/// The source as `perf annotate` shows it.
fn annotate(document: &mut Document, who: &str, unit: &str, lines: &[LineProfile]) {
    let total = lines.iter().map(|line| line.slots).sum();
    let row = |line: &LineProfile| {
        let text = shortened(&line.text, MOST_SOURCE_CHARACTERS).into_owned();
        vec![grouped(line.slots), percent(line.slots, total), stalls(line), line.line.to_string(), text]
    };
    for of_a_file in lines.chunk_by(|one, next| one.file == next.file) {
        document.heading(format!("The lines that {who} ran in {}", of_a_file[0].file));
        let columns = [
            (unit, Holds::Figures),
            ("share", Holds::Figures),
            ("stalls", Holds::Names),
            ("line", Holds::Figures),
            ("source", Holds::Prose),
        ];
        document.grid(Grid::new(columns, of_a_file.iter().map(row)).without_empty_columns());
    }
}

impl Profile {
    fn show_labels(&self, document: &mut Document) {
        let largest = self.labels.0.iter().map(|&(_, slots)| slots).max().unwrap_or(0);
        let row = |(label, slots): &(String, u64)| {
            vec![label.clone(), grouped(*slots), percent(*slots, self.slots()), bar(*slots, largest, BAR_CELLS)]
        };
        document.heading(format!("The slots of worker {}, by label", self.busiest_worker));
        let columns =
            [("label", Holds::Labels), ("slots", Holds::Figures), ("share", Holds::Figures), ("", Holds::Names)];
        document.grid(Grid::new(columns, self.labels.0.iter().map(row)).without_header());
        if self.branch_slots > 0 {
            let cycles = counted(self.branch_slots * WORKERS as u64, "cycle");
            document.text(format!("Its branches land on bundles that are not at a multiple of 8 bytes. Aligning those would save it {cycles}."));
        }
    }

    fn show_workers(&self, document: &mut Document) {
        let row = |name: &str, figures: [u64; WORKERS]| [name.into()].into_iter().chain(figures.map(grouped)).collect();
        let numbers = ["0", "1", "2", "3", "4", "5"].map(|number| (number, Holds::Figures));
        let rows = [
            Some(row("issued", self.worker_slots)),
            (self.worker_stalls != [0; WORKERS]).then(|| row("stalled", self.worker_stalls)),
        ];
        document.heading("The slots of each worker");
        document.grid(Grid::new([("worker", Holds::Names)].into_iter().chain(numbers), rows.into_iter().flatten()));
    }
}

impl Detail for Profile {
    fn answer(&self, _: &Record) -> Option<String> {
        self.fault.as_ref().map(|fault| format!("Fault: {}.", fault.sentence()))
    }

    fn advise(&self, document: &mut Document) {
        for line in self.fault.iter().flat_map(|fault| &fault.quotation) {
            document.command(line);
        }
    }

    fn leads_with(&self, code: NoteCode) -> bool {
        code == NoteCode::Fault
    }

    fn hides_param(&self, key: &str, _: &Record) -> bool {
        key == "entry" || (key == "state" && self.has_its_state_in_the_source)
    }

    fn hides(&self, name: &str, record: &Record) -> bool {
        record.metric(name).is_none()
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        let launch = match self.launch? {
            Launch::Supervisor => "the supervisor and its workers",
            Launch::All => "six workers",
            Launch::One | Launch::Auto => "one worker",
        };
        match name {
            _ if name == metric::CYCLES.name => Some(format!("tile cycles of {launch}, without the launch")),
            _ if name == metric::COUNTED_CYCLES.name => Some("six times what a worker issues, without stalls".into()),
            _ => None,
        }
    }

    fn summarise(&self, document: &mut Document, _: &Record) {
        if self.slots() > 0 && self.fault.is_none() {
            self.show_labels(document);
            self.show_workers(document);
        }
        if self.supervisor_instructions > 0 {
            document.text(format!("The supervisor issued {}.", counted(self.supervisor_instructions, "instruction")));
        }
        if let Some(formula) = &self.formula {
            document.heading(format!(
                "Its cycles, as checked for sizes from {} to {}",
                grouped(formula.from),
                grouped(formula.to)
            ));
            formula.in_cpp().into_iter().for_each(|line| document.command(line));
        }
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        annotate(
            document,
            &format!("worker {}", self.busiest_worker),
            "slots",
            self.lines.as_deref().unwrap_or_default(),
        );
        if self.slots() > 0 {
            let [main, aux] = self.pipe_slots.map(|slots| percent(slots, self.slots()));
            document.text(format!("Its main pipe worked in {main} of its slots, and its aux pipe in {aux}."));
        }
        annotate(document, "the supervisor", "issued", &self.supervisor_lines);
        if !self.areas.is_empty() {
            let rows = self.areas.iter().map(|area| {
                let addresses = &area.addresses;
                vec![format!("{:#x}", addresses.start), grouped(addresses.end - addresses.start), area.name.clone()]
            });
            document.heading("Memory");
            document
                .grid(Grid::new([("address", Holds::Names), ("bytes", Holds::Figures), ("what", Holds::Labels)], rows));
        }
    }

    fn plot(&self) -> Option<Panel> {
        let parts = self.labels.0.iter().map(|(name, slots)| Repeated {
            name,
            kind: "",
            count: 1,
            peak_share: None,
            cycles: *slots,
        });
        (!self.labels.0.is_empty()).then(|| Panel::of_shares(parts.collect(), MOST_PLOTTED_LABELS))
    }
}
