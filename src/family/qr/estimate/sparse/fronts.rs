//! Groups columns into fronts as SPQR does: columns with one pattern first, and then neighbours that pad R little.

use std::ops::Range;

use super::OrderedRows;
use super::column_tree::ColumnTree;
use crate::family::qr::estimate::Front;

/// A group this narrow is joined whatever it adds, and that padding is forgotten.
const ALWAYS_JOINED: u64 = 4;

/// A group up to `width` wide is joined if less than `share` of its entries are padding.
struct Allowance {
    width: u64,
    share: (u64, u64),
}

const ALLOWANCES: [Allowance; 3] = [
    Allowance { width: 16, share: (4, 5) },
    Allowance { width: 48, share: (1, 10) },
    Allowance { width: u64::MAX, share: (1, 20) },
];

/// Neighbouring columns whose rows of R are stored as one trapezoid.
#[derive(Clone, Copy)]
struct Trapezoid {
    first_col: u64,
    width: u64,
    /// The entries in its first row.
    height: u64,
    /// Stored entries that are always zero.
    padding: u64,
}

impl Trapezoid {
    fn end_col(self) -> u64 {
        self.first_col + self.width
    }

    /// With the group on its right, if that pads little enough.
    fn joined_to(self, next: Self) -> Option<Self> {
        let (width, height) = (self.width + next.width, self.width + next.height);
        let added = self.width * (height - self.height);
        let padding = next.padding + if width <= ALWAYS_JOINED { 0 } else { added };
        let entries = width * (width + 1) / 2 + width * (next.height - next.width);
        let allows = |&Allowance { width: widest, share: (parts, whole) }: &Allowance| {
            width <= widest && padding * whole < entries * parts
        };
        let is_joined = width <= ALWAYS_JOINED || added == 0 || ALLOWANCES.iter().any(allows);
        is_joined.then_some(Self { first_col: self.first_col, width, height, padding })
    }
}

/// From the last to the first.
fn amalgamated(tree: &ColumnTree) -> Vec<Trapezoid> {
    let continues_run =
        |col: usize| col > 0 && tree.children[col] == [col as u32 - 1] && tree.counts[col - 1] == tree.counts[col] + 1;
    let (mut groups, mut end_col) = (Vec::<Trapezoid>::new(), tree.parents.len());
    for first_col in (0..end_col).rev().filter(|&col| !continues_run(col)) {
        let (width, height) = ((end_col - first_col) as u64, tree.counts[first_col].into());
        let run = Trapezoid { first_col: first_col as u64, width, height, padding: 0 };
        let parent = u64::from(tree.parents[end_col - 1]);
        match groups.last().filter(|next| parent < next.end_col()).and_then(|&next| run.joined_to(next)) {
            Some(joined) => *groups.last_mut().expect("it was joined to that") = joined,
            None => groups.push(run),
        }
        end_col = first_col;
    }
    groups
}

/// One front of a sparse matrix. Its columns are its pivots, and then those of the block that goes to its parent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SparseFront {
    first_pivot: u32,
    pivot_count: u32,
    rows: u32,
    cols: u32,
    /// A root has the number of fronts here.
    pub(super) parent: u32,
}

impl SparseFront {
    /// All the fronts, from the left. A child comes before its parent.
    pub(super) fn all_of(matrix: &OrderedRows) -> Vec<Self> {
        let tree = ColumnTree::of(matrix);
        let groups = amalgamated(&tree);
        let mut front_of_col = Vec::with_capacity(tree.parents.len() + 1);
        for (index, group) in (0..).zip(groups.iter().rev()) {
            front_of_col.resize(group.end_col() as usize, index);
        }
        front_of_col.push(groups.len() as u32);

        let front_of = |group: &Trapezoid| Self {
            first_pivot: group.first_col as u32,
            pivot_count: group.width as u32,
            rows: matrix.rows_starting_in(group.first_col as usize..group.end_col() as usize).len() as u32,
            cols: group.height as u32,
            parent: front_of_col[tree.parents[group.end_col() as usize - 1] as usize],
        };
        let mut fronts: Vec<Self> = groups.iter().rev().map(front_of).collect();
        for index in 0..fronts.len() {
            let child = fronts[index];
            if let Some(parent) = fronts.get_mut(child.parent as usize) {
                parent.rows += child.block_rows() as u32;
            }
        }
        fronts
    }

    pub fn pivots(&self) -> Range<usize> {
        self.first_pivot as usize..(self.first_pivot + self.pivot_count) as usize
    }

    pub fn size(&self) -> Front {
        Front { rows: self.rows.into(), cols: self.cols.into() }
    }

    /// Whether it is one task, which it is even with no rows.
    pub(super) fn is_small(&self) -> bool {
        Front { rows: self.rows.max(1).into(), ..self.size() }.is_small()
    }

    /// Its rows of R.
    pub fn r_rows(&self) -> usize {
        self.rows.min(self.pivot_count) as usize
    }

    /// The entries in those rows, padding included.
    pub fn r_entries(&self) -> u64 {
        let rows = self.r_rows() as u64;
        rows * u64::from(self.cols) - rows * rows.saturating_sub(1) / 2
    }

    pub fn block_rows(&self) -> usize {
        (self.rows as usize - self.r_rows()).min(self.block_cols())
    }

    pub fn block_cols(&self) -> usize {
        (self.cols - self.pivot_count) as usize
    }
}
