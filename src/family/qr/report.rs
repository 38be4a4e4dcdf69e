//! The detail of a QR's cost, and how it is shown.

use schemars::JsonSchema;
use serde::Serialize;

use super::estimate::Front;
use super::estimate::task::{TASKS, Task};
use super::estimate::totals::{Totals, Work};
use crate::error::Result;
use crate::ops::Context;
use crate::report::document::{Document, Grid, Holds};
use crate::report::metric::Figures;
use crate::report::plot::{Axis, Panel};
use crate::report::view::bars::{BAR_CELLS, bar};
use crate::report::view::figures::percent;
use crate::report::view::shares::shares;
use crate::report::{Detail, Named, Record, metric};
use crate::words::{counted, grouped};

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
    #[serde(skip)]
    pub is_staircase: bool,
    /// Whether the file lists only its non-zeros, and was costed as one front without that being asked for.
    #[serde(skip)]
    pub suggests_sparse: bool,
    #[serde(flatten)]
    pub sparse: Option<SparseDetail>,
}

/// With `--sparse`.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SparseDetail {
    /// Of A.
    pub nonzeros: u64,
    /// The rows of R that the fronts give. Any others are zero.
    pub r_rows: u64,
    /// With `--explain`: those with the most flops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest_fronts: Option<Vec<FrontDetail>>,
    #[serde(skip)]
    pub plotted_fronts: Vec<FrontDetail>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct FrontDetail {
    /// Fronts are numbered from 0, by their first columns.
    pub front: u64,
    pub rows: u64,
    pub cols: u64,
    /// The columns whose rows of R it gives.
    pub pivots: u64,
    pub parent: Option<u64>,
    pub flops: u64,
}

impl QrDetail {
    pub fn lists_launches(context: &Context) -> bool {
        context.explain || context.is_plotted
    }

    /// What every kind of matrix has.
    pub fn with_figures(size: Front, totals: &Totals, context: &Context) -> Result<(Figures, Self)> {
        let total = Launch::of(&totals.work)?;
        let launches = totals.each_launch.iter().map(Launch::of).collect::<Result<Vec<_>>>()?;
        let figures = Figures::default()
            .with(metric::FLOPS, total.flops)
            .with(metric::WEIGHTED_FLOPS, total.weighted_flops)
            .with(metric::HOUSEHOLDER_FLOPS, totals.householder_flops)
            .with(metric::LAUNCHES, totals.launches)
            .with(metric::TASKS, total.tasks);
        let detail = Self {
            rows: size.rows,
            cols: size.cols,
            elems: size.rows * size.cols,
            task_counts: total.task_counts,
            plotted_flops: launches.iter().map(|launch| launch.flops).collect(),
            launches: context.explain.then_some(launches),
            is_staircase: false,
            suggests_sparse: false,
            sparse: None,
        };
        Ok((figures, detail))
    }

    fn explain_fronts(document: &mut Document, fronts: &[FrontDetail], all_flops: u64) {
        let row = |front: &FrontDetail| {
            let mut cells: Vec<String> = [front.front, front.rows, front.cols, front.pivots].map(grouped).into();
            let parent = front.parent.map_or("root".into(), grouped);
            cells.extend([parent, grouped(front.flops), percent(front.flops, all_flops)]);
            cells.push(bar(front.flops, fronts[0].flops, BAR_CELLS / 3));
            cells
        };
        let numbers =
            ["front", "rows", "cols", "pivots", "parent", "flops", "share"].map(|name| (name, Holds::Figures));
        document.heading("Largest fronts");
        document.grid(Grid::new(numbers.into_iter().chain([("", Holds::Names)]), fronts.iter().map(row)));
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Launch {
    pub tasks: u64,
    pub task_counts: Named<u64>,
    pub flops: u64,
    pub weighted_flops: u64,
}

impl Launch {
    fn of(work: &Work) -> Result<Self> {
        let (flops, task_counts) = (work.flops()?, Named(work.task_counts().collect()));
        Ok(Self { tasks: work.tasks(), task_counts, flops: flops.plain, weighted_flops: flops.weighted })
    }

    /// Its factorize, apply, fused and assembly tasks.
    fn tasks_by_kind(&self) -> [u64; 4] {
        let mut counts = [0; 4];
        for (name, task) in TASKS {
            let kind = match task {
                Task::Factorize { .. } | Task::SmallFront => 0,
                Task::Apply { .. } => 1,
                Task::Fused { .. } => 2,
                Task::Assembly { .. } => 3,
            };
            counts[kind] += self.task_counts.get(name).unwrap_or(&0);
        }
        counts
    }
}

impl Detail for QrDetail {
    fn title(&self, _: &Record) -> Option<String> {
        let kind = match &self.sparse {
            Some(sparse) => format!("sparse matrix with {}", counted(sparse.nonzeros, "non-zero")),
            None if self.is_staircase => "staircase front".into(),
            None => "front".into(),
        };
        Some(format!("QR of a {} x {} {kind}", grouped(self.rows), grouped(self.cols)))
    }

    fn meaning(&self, name: &str, record: &Record) -> Option<String> {
        let times = |base: u64, what: &str| {
            (base > 0).then_some(format!("{:.2} times {what}", record.count(name)? as f64 / base as f64))
        };
        match &self.sparse {
            Some(_) if name == metric::TEXTBOOK_FLOPS.name => Some("only one front has such a count".into()),
            Some(sparse) if name == metric::R_NONZEROS.name => times(sparse.nonzeros, "A's, with padding"),
            _ if name != metric::FLOPS.name => None,
            None if !self.is_staircase => times(record.count(metric::TEXTBOOK_FLOPS.name)?, "the textbook count"),
            _ => times(record.count(metric::HOUSEHOLDER_FLOPS.name)?, "the Householder count"),
        }
    }

    fn summarise(&self, document: &mut Document, _: &Record) {
        if self.suggests_sparse {
            document
                .text("This is the cost of one front. --sparse costs the matrix as a tree of fronts, as SPQR would.");
        }
        shares(document, "Tasks", "tasks", self.task_counts.0.iter().copied());
    }

    fn explain(&self, document: &mut Document, record: &Record) {
        if let Some(sparse) = &self.sparse {
            Self::explain_fronts(document, &sparse.plotted_fronts, record.count(metric::FLOPS.name).unwrap_or(0));
        }
        let launches = self.launches.as_deref().unwrap_or_default();
        let busiest = launches.iter().map(|launch| launch.flops).max().unwrap_or(0);
        let kinds = &["factorize", "apply", "fused", "assembly"][..3 + usize::from(self.sparse.is_some())];
        let row = |(index, launch): (usize, &Launch)| {
            let tasks = launch.tasks_by_kind().into_iter().take(kinds.len());
            let numbers = [index as u64 + 1].into_iter().chain(tasks).chain([launch.flops]);
            numbers.map(grouped).chain([bar(launch.flops, busiest, BAR_CELLS * 2 / 3)]).collect()
        };
        let hidden = if launches.len() > 3 * END_LAUNCHES { END_LAUNCHES..launches.len() - END_LAUNCHES } else { 0..0 };
        let mut rows: Vec<Vec<String>> =
            launches.iter().enumerate().filter(|(index, _)| !hidden.contains(index)).map(row).collect();
        if !hidden.is_empty() {
            rows.insert(
                END_LAUNCHES,
                vec!["...".into(); kinds.len() + 2]
                    .into_iter()
                    .chain([format!("{} more", grouped(hidden.len() as u64))])
                    .collect(),
            );
        }
        document.heading("Tasks and flops of each launch");
        let numbers = ["launch"].iter().chain(kinds).chain(&["flops"]).map(|&name| (name, Holds::Figures));
        document.grid(Grid::new(numbers.chain([("", Holds::Names)]), rows));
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

    fn second_plot(&self) -> Option<Panel> {
        let fronts = &self.sparse.as_ref().filter(|sparse| !sparse.plotted_fronts.is_empty())?.plotted_fronts;
        let all_flops = self.plotted_flops.iter().sum::<u64>().max(1) as f64;
        let row = |front: &FrontDetail| {
            (format!("{}: {} x {}", front.front, front.rows, front.cols), 100.0 * front.flops as f64 / all_flops, "")
        };
        Some(Panel::of_percentages("the largest fronts' share of the flops", fronts.iter().map(row).collect()))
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
