//! Factorizes a sparse matrix front by front.
//!
//! Threads take the leaves in depth-first order, and whichever finishes a front's last child goes on to that front.
//! A thread that has run out of leaves helps within the others' large fronts. Each front is built from its sources in
//! a fixed order, so the threads change no bit of R.

mod assembly;
mod packing;
mod sparse_r;

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use assembly::{Assembler, Sources};
use packing::Packing;
use sparse_r::{Keeping, SparseR};

use super::bundles::run_schedule;
use super::matrix::{Matrix, check_room_for_lists};
use super::residual::{Probe, Squares};
use super::scaling::{self, Scaling};
use super::{Factorization, Reflected};
use crate::error::Result;
use crate::family::qr::estimate::Front;
use crate::family::qr::estimate::sparse::{FrontTree, OrderedRows, Placement};
use crate::family::qr::estimate::stair::{Stair, Staircase};
use crate::kernel::{Engine, SimdLevel, Stage};

/// Below this many flops, threads take longer to start than they save.
const LEAST_FLOPS_FOR_THREADS: u64 = 1 << 24;
/// A thread takes at most this many neighbouring leaves at once, since they share parents and cache lines.
const MOST_LEAVES_PER_JOB: usize = 64;
const LEAST_JOBS_PER_THREAD: usize = 16;
const LIST_BYTES_PER_FRONT: usize = 176;
const LIST_BYTES_PER_COLUMN: usize = 80;

pub struct Problem<'a> {
    pub tree: &'a FrontTree<'a>,
    pub pipelined: bool,
    /// By the rows of A as it was given. Each is factorized as one more column of every front.
    pub rhs: &'a [Vec<f64>],
    /// Without this or a right-hand side, each row of R is probed and then dropped, but for its first entry.
    pub keeps_r: bool,
    /// As estimated.
    pub flops: u64,
}

/// What a front gives.
#[derive(Default)]
struct Outcome<'a> {
    r_rows: &'a mut [f64],
    /// Until its parent takes it.
    block: Vec<f64>,
    of_a: Squares,
    of_r: Squares,
}

struct Run<'a> {
    level: SimdLevel,
    problem: &'a Problem<'a>,
    sources: Sources<'a>,
    probe: &'a Probe,
    outcomes: Vec<Mutex<Outcome<'a>>>,
    children_left: Vec<AtomicU32>,
    has_failed: AtomicBool,
}

/// What a thread reuses from front to front.
struct Workspace {
    matrix: Matrix,
    placement: Placement,
    assembler: Assembler,
}

impl<'a> Problem<'a> {
    /// The entries must be finite. Refuses an R that overflows.
    pub fn factorize(&self, engine: &Engine) -> Result<Factorization<SparseR<'a>>> {
        check_room_for_lists(
            self.tree.len() * LIST_BYTES_PER_FRONT + self.tree.matrix.order.len() * LIST_BYTES_PER_COLUMN,
        )?;
        let (tree, largest) = (self.tree, column_magnitudes(self.tree.matrix));
        let scaling = Scaling::of_columns(&largest);
        let mut probe = Probe::new(largest.len(), scaling::factor_for(&largest));
        let rhs: &Vec<_> = &self.rhs.iter().map(|rhs| (&rhs[..], scaling::factor_for(rhs))).collect();

        let mut r = SparseR::zeros(tree, self.keeping())?;
        let run = Run {
            level: engine.level,
            problem: self,
            sources: Sources { tree, scaling: scaling.as_ref(), rhs },
            probe: &probe,
            outcomes: r
                .rows_of_each_front()
                .map(|r_rows| Mutex::new(Outcome { r_rows, ..Outcome::default() }))
                .collect(),
            children_left: (0..tree.len()).map(|index| AtomicU32::new(tree.children(index).len() as u32)).collect(),
            has_failed: AtomicBool::new(false),
        };
        engine.stage(self.flops, self.flops >= LEAST_FLOPS_FOR_THREADS, |stage| run.all_fronts(stage))?;

        // Added in order, so that the threads do not change the rounding.
        let outcomes = || (0..tree.len()).map(|index| run.outcome(index));
        let (of_a, of_r) = (outcomes().map(|outcome| outcome.of_a).sum(), outcomes().map(|outcome| outcome.of_r).sum());
        probe.of_a = of_a;
        let of_rhs =
            |(place, &(_, factor))| Reflected { beside_r: r.column_from_the_end(rhs.len() - 1 - place), factor };
        let reflected = rhs.iter().enumerate().map(of_rhs).collect();
        Ok(Factorization { r, residual: probe.residual(of_r), reflected })
    }

    fn rhs_cols(&self) -> usize {
        self.rhs.len()
    }

    fn keeping(&self) -> Keeping {
        if self.keeps_r || !self.rhs.is_empty() {
            Keeping::Rows { rhs_cols: self.rhs_cols() }
        } else {
            Keeping::Diagonal
        }
    }
}

impl Workspace {
    fn new() -> Result<Self> {
        let matrix = Matrix::zeros(Staircase::full(Front { rows: 0, cols: 0 }), 0)?;
        Ok(Self { matrix, placement: Placement::default(), assembler: Assembler::default() })
    }
}

fn column_magnitudes(matrix: &OrderedRows) -> Vec<f64> {
    let mut largest = vec![0.0; matrix.order.len()];
    for row in 0..matrix.rows.numbers.len() {
        matrix.rows.entries(row).for_each(|(col, entry)| largest[col] = entry.abs().max(largest[col]));
    }
    largest
}

impl<'a> Run<'a> {
    fn outcome(&self, index: usize) -> MutexGuard<'_, Outcome<'a>> {
        self.outcomes[index].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn all_fronts(&self, stage: &Stage<'_>) -> Result<()> {
        let leaves = self.problem.tree.leaves();
        let per_job = (leaves.len() / (LEAST_JOBS_PER_THREAD * stage.threads())).clamp(1, MOST_LEAVES_PER_JOB);
        let jobs: Vec<&[u32]> = leaves.chunks(per_job).collect();
        let threads = stage.share(jobs.len(), Workspace::new, |state, job| {
            let Ok(workspace) = state else { return };
            if let Err(error) = jobs[job].iter().try_for_each(|&leaf| self.climb(stage, workspace, leaf as usize)) {
                self.has_failed.store(true, Ordering::Relaxed);
                *state = Err(error);
            }
        });
        threads.into_iter().try_for_each(|state| state.map(drop))
    }

    /// Factorizes a leaf, and each ancestor that was waiting for nothing else.
    fn climb(&self, stage: &Stage<'_>, workspace: &mut Workspace, leaf: usize) -> Result<()> {
        let mut next = Some(leaf);
        while let Some(index) = next.filter(|_| !self.has_failed.load(Ordering::Relaxed)) {
            if self.problem.tree[index].size().rows > 0 {
                self.front(stage, workspace, index)?;
            }
            next = self
                .problem
                .tree
                .parent(index)
                .filter(|&parent| self.children_left[parent].fetch_sub(1, Ordering::AcqRel) == 1);
        }
        Ok(())
    }

    fn front(&self, stage: &Stage<'_>, workspace: &mut Workspace, index: usize) -> Result<()> {
        let (Workspace { matrix, placement, assembler }, tree) = (workspace, self.problem.tree);
        let (front, rhs_cols) = (tree[index], self.problem.rhs_cols());
        placement.place(tree, index);
        let staircase = Staircase::new(front.size(), Stair::EachColumn(&placement.stair));
        matrix.reshape(staircase, rhs_cols as u64)?;
        let stage = &stage.threaded_if(matrix.is_large());

        let blocks = tree.children(index).map(|child| std::mem::take(&mut self.outcome(child).block));
        assembler.assemble(stage, &self.sources, (index, placement), blocks, matrix);
        run_schedule(
            self.level,
            stage,
            matrix,
            staircase.with_full_columns(rhs_cols as u64),
            usize::MAX,
            self.problem.pipelined,
        )?;

        let (packing, outcome) = (Packing { sources: &self.sources, index, matrix }, &mut *self.outcome(index));
        outcome.block = packing.block(stage)?;
        outcome.of_r = packing.rows_of_r(stage, self.probe, self.problem.keeping(), outcome.r_rows)?;
        let own_rows = tree.matrix.rows_starting_in(front.pivots());
        outcome.of_a = own_rows.map(|row| self.probe.squares_of_row(tree.matrix.rows.entries(row))).sum();
        Ok(())
    }
}
