//! What the QR records hold of their own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use super::estimate::task::{TASKS, Task};
use crate::param::{Figure, Real};
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Document, Grid};
use crate::report::plot::{Axis, Panel};
use crate::report::view::bars::{BAR_CELLS, bar};
use crate::report::view::figures::listed;
use crate::report::view::shares::{facts, shares};
use crate::report::{Detail, Named, Output, Record, metric};
use crate::words::grouped;

/// Launches shown at each end of a long schedule.
const END_LAUNCHES: usize = 12;
const MOST_PLOTTED_BARS: usize = 1000;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct QrDetail {
    pub rows: u64,
    pub cols: u64,
    pub elems: u64,
    /// Types of task that do not occur are left out.
    pub task_counts: Named<u64>,
    /// With `--explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launches: Option<Vec<Launch>>,
    /// With `--plot`: the flops of each launch.
    #[serde(skip)]
    pub plotted_flops: Vec<u64>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Launch {
    pub tasks: u64,
    pub task_counts: Named<u64>,
    pub flops: u64,
    pub weighted_flops: u64,
}

impl Launch {
    /// Its factorize, apply and fused tasks.
    fn tasks_by_kind(&self) -> [u64; 3] {
        let mut counts = [0; 3];
        for (name, task) in TASKS {
            let kind = match task {
                Task::Factorize { .. } | Task::SmallFront => 0,
                Task::Apply { .. } => 1,
                Task::Fused { .. } => 2,
                Task::Assembly => continue,
            };
            counts[kind] += self.task_counts.get(name).unwrap_or(&0);
        }
        counts
    }
}

impl Detail for QrDetail {
    fn title(&self, _: &Record) -> Option<String> {
        Some(format!("QR of a {} x {} front", grouped(self.rows), grouped(self.cols)))
    }

    fn meaning(&self, name: &str, record: &Record) -> Option<String> {
        let textbook =
            record.count(metric::TEXTBOOK_FLOPS.name).filter(|&flops| flops > 0 && name == metric::FLOPS.name)?;
        Some(format!("{:.2} times the textbook count", record.count(name)? as f64 / textbook as f64))
    }

    fn summarise(&self, document: &mut Document, _: &Record) {
        shares(document, "Tasks", "tasks", self.task_counts.0.iter().copied());
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        let launches = self.launches.as_deref().unwrap_or_default();
        let busiest = launches.iter().map(|launch| launch.flops).max().unwrap_or(0);
        let row = |(index, launch): (usize, &Launch)| {
            let [factorize, apply, fused] = launch.tasks_by_kind().map(grouped);
            vec![
                grouped(index as u64 + 1),
                factorize,
                apply,
                fused,
                grouped(launch.flops),
                bar(launch.flops, busiest, BAR_CELLS * 2 / 3),
            ]
        };
        let hidden = if launches.len() > 3 * END_LAUNCHES { END_LAUNCHES..launches.len() - END_LAUNCHES } else { 0..0 };
        let mut rows: Vec<Vec<String>> =
            launches.iter().enumerate().filter(|(index, _)| !hidden.contains(index)).map(row).collect();
        if !hidden.is_empty() {
            rows.insert(
                END_LAUNCHES,
                vec!["...".into(); 5].into_iter().chain([format!("{} more", grouped(hidden.len() as u64))]).collect(),
            );
        }
        document.heading("Tasks and flops of each launch");
        document.grid(Grid::new(
            [("launch", Right), ("factorize", Right), ("apply", Right), ("fused", Right), ("flops", Right), ("", Left)],
            rows,
        ));
    }

    fn plot(&self) -> Option<Panel> {
        let launches = self.plotted_flops.len();
        let merged = launches.div_ceil(MOST_PLOTTED_BARS).max(1);
        let bars = (0..).step_by(merged).zip(self.plotted_flops.chunks(merged)).map(|(first, flops): (usize, _)| {
            (first as f64 + 0.5..(first + flops.len()) as f64 + 0.5, flops.iter().copied().max().unwrap_or(0) as f64)
        });
        Some(Panel::of_bars(
            Axis::counting("launch", 0.5..launches.max(1) as f64 + 0.5),
            "flops per launch",
            bars.collect(),
        ))
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TaskDetail {
    #[serde(skip)]
    pub name: &'static str,
}

impl Detail for TaskDetail {
    fn title(&self, _: &Record) -> Option<String> {
        Some(format!("GPUQREngine task {}", self.name))
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Factorized {
    pub residual: Real,
    /// The first 8. A lone task has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r_diagonal: Option<Vec<Real>>,
}

impl Output for Factorized {
    fn show(&self, document: &mut Document, _: &Record) {
        let residual = ("residual", format!("{:.1e}  (|Rx| against |Ax|; about 1e-16 is rounding)", self.residual.0));
        match &self.r_diagonal {
            Some(diagonal) => facts(
                document,
                "R",
                [residual, ("diagonal starts", listed(diagonal.iter().copied().map(Figure::Real)))],
            ),
            None => facts(document, "Run on seeded data", [residual]),
        }
    }
}
