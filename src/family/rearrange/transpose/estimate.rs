//! PopLibs' last estimates for the transposes, of February 2022, before they moved into Poplar itself.

use crate::cost::Checked;
use crate::cost::stage::{Stage, Staged, VertexCost};
use crate::error::{Result, invalid};
use crate::ipu::ElementType::{self, Float, Half, Int, Short, Uint, Ushort};
use crate::ipu::{Argument, Class, Target, Term, WORKERS};
use crate::ops::records::vertex_stages::AUTO;

const TWO_D: &str = "2d";
const SINGLE_WORKER: &str = "single-worker";
const ONE_D: &str = "1d";
const SPLIT: &str = "split";
/// After `auto`, in the order of [`CLASSES`].
pub const VARIANTS: &[&str] = &[AUTO, TWO_D, SINGLE_WORKER, ONE_D, SPLIT];

/// The fast kernels work on square blocks of 2-byte elements.
const BLOCK_SIDE: u64 = 4;
/// Their strides have 10 bits, which bounds the blocks along a side.
const STRIDE_LIMIT: u64 = 512;
const MOST_BLOCKS: u64 = STRIDE_LIMIT / 3;
const MOST_MATRICES_FOR_ONE_WORKER: u64 = 4;
/// What a tile vertex saves on a worker's figure, in tile cycles.
const SUPERVISOR_SAVING: u64 = 35;

fn is_short(terms: &[Term]) -> bool {
    matches!(terms, [Term::Type(Half | Short | Ushort)])
}

pub static CLASSES: [Class; 4] = [
    Class::new("poplar_rt::Transpose2D", &[Argument::TYPE], "variant=2d", |terms| {
        is_short(terms) || matches!(terms, [Term::Type(Float | Int | Uint)])
    })
    .also(&["popops::Transpose2D"])
    .formerly(&["popops::Transpose2d", "poplin::Transpose2d"]),
    Class::new("poplar_rt::Transpose1DSingleWorker", &[Argument::TYPE], "variant=single-worker", is_short)
        .also(&["popops::Transpose1DSingleWorker"])
        .formerly(&["popops::Transpose", "poplin::Transpose", "poplar_rt::Transpose"]),
    Class::new("poplar_rt::Transpose1D", &[Argument::TYPE], "variant=1d", is_short)
        .also(&["popops::Transpose1D"])
        .formerly(&["popops::TransposeSupervisor", "poplin::TransposeSupervisor"]),
    Class::new("poplar_rt::SplitTranspose1D", &[Argument::TYPE], "variant=split", is_short)
        .also(&["popops::SplitTranspose1D"]),
];

#[derive(Debug, Clone, Copy)]
pub struct Transpose {
    pub element: ElementType,
    pub matrices: u64,
    pub rows: u64,
    pub cols: u64,
}

impl Transpose {
    /// Down and across a matrix, if it is made of whole blocks.
    fn blocks(&self) -> Option<(u64, u64)> {
        let is_whole = self.rows.is_multiple_of(BLOCK_SIDE) && self.cols.is_multiple_of(BLOCK_SIDE);
        (self.element.bytes() == 2 && is_whole).then_some((self.rows / BLOCK_SIDE, self.cols / BLOCK_SIDE))
    }

    fn can_split(&self, target: &Target) -> bool {
        self.matrices < target.workers && target.workers.is_multiple_of(self.matrices)
    }

    fn chosen(&self, target: &Target) -> &'static str {
        let strides_fit = |&(down, across): &(u64, u64)| match across {
            1 => down <= MOST_BLOCKS + 1,
            _ => across <= MOST_BLOCKS + 1 && down < STRIDE_LIMIT,
        };
        match self.blocks().filter(strides_fit) {
            None => TWO_D,
            Some((1, 1)) if self.matrices <= MOST_MATRICES_FOR_ONE_WORKER => SINGLE_WORKER,
            Some(_) if self.can_split(target) => SPLIT,
            Some(_) => ONE_D,
        }
    }

    /// A 2d vertex's setup, and its cycles for each matrix.
    fn two_d(&self) -> (u64, u64) {
        let Self { rows, cols, .. } = *self;
        let is_paired = rows % 2 == 0 && cols % 2 == 0 && rows < STRIDE_LIMIT && rows * (cols - 2) < 2 * STRIDE_LIMIT;
        match (self.element.bytes(), self.blocks()) {
            (4, _) if is_paired => (27, 11 + rows / 2 * (3 + 3 * cols / 2)),
            (4, _) => (13, 8 + cols * (5 + 2 * rows)),
            (_, Some((down, across @ 2..=MOST_BLOCKS))) => (39, 12 + down * (7 + 4 * across)),
            (_, Some((1, 1))) => (34, 15),
            (_, Some((down @ ..=MOST_BLOCKS, 1))) => (30, 29 + 4 * down),
            _ => (15, 8 + cols * (5 + 5 * rows / 2)),
        }
    }

    /// A worker's setup and loop in the fast kernels.
    fn by_blocks(&self, target: &Target, variant: &str, (down, across): (u64, u64)) -> (u64, Checked) {
        let unpack = u64::from(target.scaled_pointers);
        if variant == SPLIT {
            let workers = target.workers / self.matrices;
            let own_down = down.div_ceil(workers);
            return match (own_down, across.div_ceil(workers / down.div_ceil(own_down))) {
                (1, 1) => (29 + unpack, Checked::new(0)),
                (down, 1) => (37 + unpack, Checked::new(4 * down)),
                (down, across) => (27 + unpack, Checked::new(4 * down) * (across + 1)),
            };
        }
        let (matrices, unpack) = if variant == ONE_D {
            (self.matrices.div_ceil(target.workers), 2 * unpack)
        } else {
            (self.matrices, unpack)
        };
        let (setup, per_matrix) = match (down, across) {
            (1, 1) => (29, if matrices > 1 { 4 } else { 0 }),
            (_, 1) => (27, 27 + 4 * down),
            _ => (29, 18 + 4 * down * (across + 1)),
        };
        (setup + unpack, Checked::new(matrices) * per_matrix)
    }

    pub fn estimate(&self, target: &Target, asked: &str) -> Result<Staged> {
        let variant = if asked == AUTO { self.chosen(target) } else { asked };
        let class = VARIANTS[1..].iter().position(|&known| known == variant).expect("the variant is the table's");
        let name = CLASSES[class].checked(&[Term::Type(self.element)])?;
        let stage = match (variant, self.blocks()) {
            (TWO_D, _) => {
                let (setup, per_matrix) = self.two_d();
                let each = if asked == AUTO { self.matrices.div_ceil(target.workers) } else { self.matrices };
                let vertex = VertexCost::new(name, setup, Checked::new(each) * per_matrix, 0)?;
                Stage::of_workers(target, [Ok((vertex, self.matrices.div_ceil(each)))])?
            }
            (_, None) => return Err(invalid!("--rows and --cols must be multiples of {BLOCK_SIDE} for {name}")),
            (SPLIT, _) if !self.can_split(target) => {
                return Err(invalid!(
                    "--matrices must divide the {} workers, and be fewer, for {name}",
                    target.workers
                ));
            }
            (_, Some(blocks)) => {
                let (setup, looped) = self.by_blocks(target, variant, blocks);
                if variant == SINGLE_WORKER {
                    Stage::of_one_worker(target, VertexCost::new(name, setup, looped, 0)?)?
                } else {
                    // PopLibs multiplies by the real number of workers, whatever the target says.
                    let workers = WORKERS as u64;
                    Stage::of_tile_vertex(VertexCost::new(
                        name,
                        workers * setup - SUPERVISOR_SAVING,
                        workers * looped,
                        0,
                    )?)
                }
            }
        };
        let bytes = Checked::new(self.matrices) * self.rows * self.cols * self.element.bytes();
        Ok(Staged::new(vec![stage], &[("input", bytes), ("output", bytes)])?)
    }
}
