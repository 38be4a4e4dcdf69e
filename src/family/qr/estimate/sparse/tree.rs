//! The tree of fronts: their order, their columns, and where their rows start.

use std::ops::Deref;

use super::groups::Groups;
use super::{OrderedRows, SparseFront};
use crate::error::{Result, invalid};

/// The fronts' sizes, which take little memory to find and tell whether the rest is within the limits.
pub struct Fronts<'a> {
    matrix: &'a OrderedRows,
    fronts: Vec<SparseFront>,
}

impl<'a> Fronts<'a> {
    pub fn of(matrix: &'a OrderedRows) -> Self {
        let has_fronts = matrix.rows.size.tiles() > 0;
        Self { matrix, fronts: if has_fronts { SparseFront::all_of(matrix) } else { Vec::new() } }
    }

    pub fn tiles(&self) -> u64 {
        self.fronts.iter().map(|front| front.size().tiles()).fold(0, u64::saturating_add)
    }

    /// Where a front with no rows counts as having one, since its columns must be listed all the same.
    pub fn listed_tiles(&self) -> u64 {
        self.fronts.iter().map(|front| front.size().tiles().max(front.size().col_tiles())).fold(0, u64::saturating_add)
    }

    /// [`Self::listed_tiles`] must be below 2^27.
    pub fn into_tree(self) -> Result<FrontTree<'a>> {
        let Self { matrix, fronts } = self;
        // SPQR takes the narrowest first, and counts widths up to the number of fronts only.
        let mut by_width: Vec<u32> = (0..fronts.len() as u32).collect();
        radsort::sort_by_key(&mut by_width, |&index| {
            fronts[index as usize].size().cols.min(fronts.len() as u64) as u32
        });
        let children =
            Groups::deal(fronts.len() + 1, by_width.iter().map(|&index| (fronts[index as usize].parent, index)));

        let mut columns = Groups { starts: vec![0], members: Vec::new() };
        columns
            .members
            .try_reserve_exact(fronts.iter().map(|front| front.size().cols as usize).sum())
            .map_err(|_| invalid!("--input: there is not enough memory to list the columns of its fronts"))?;
        let mut tree = FrontTree { matrix, fronts, children, columns };
        tree.list_columns();
        Ok(tree)
    }
}

/// It derefs to the fronts.
pub struct FrontTree<'a> {
    pub matrix: &'a OrderedRows,
    fronts: Vec<SparseFront>,
    /// By front, and then the roots.
    children: Groups,
    columns: Groups,
}

impl Deref for FrontTree<'_> {
    type Target = [SparseFront];

    fn deref(&self) -> &[SparseFront] {
        &self.fronts
    }
}

impl FrontTree<'_> {
    /// A front has its pivots, and every later column of its own rows and of its children's blocks.
    fn list_columns(&mut self) {
        let (mut last_listed_by, mut later) = (vec![usize::MAX; self.matrix.order.len()], Vec::new());
        for index in 0..self.len() {
            let pivots = self[index].pivots();
            let of_children = self.children(index).map(|child| self.block_columns(child));
            for columns in of_children.chain([self.matrix.columns_of_rows_starting_in(pivots.clone())]) {
                for &col in columns.iter().filter(|&&col| col as usize >= pivots.end) {
                    if std::mem::replace(&mut last_listed_by[col as usize], index) != index {
                        later.push(col);
                    }
                }
            }
            // The stable sort makes use of each child's columns being in order already.
            later.sort();
            self.columns.members.extend(pivots.start as u32..pivots.end as u32);
            self.columns.members.append(&mut later);
            self.columns.starts.push(self.columns.members.len() as u32);
        }
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        Some(self[index].parent as usize).filter(|&parent| parent < self.len())
    }

    /// In the engine's order.
    pub fn children(&self, index: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.children[index].iter().map(|&child| child as usize)
    }

    /// The fronts without children, as a depth-first walk meets them.
    pub fn leaves(&self) -> Vec<u32> {
        let mut order = self.children.postorder();
        order.retain(|&index| self.children[index as usize].is_empty());
        order
    }

    /// In increasing order.
    pub fn columns(&self, index: usize) -> &[u32] {
        &self.columns[index]
    }

    /// Row i of the block starts in the i-th of these.
    pub fn block_columns(&self, index: usize) -> &[u32] {
        &self.columns[index][self[index].pivots().len()..]
    }
}

/// Where the matrix's columns and rows lie in one front at a time.
#[derive(Default)]
pub struct Placement {
    /// By the matrix's column. Only those of this front mean anything.
    positions: Vec<u32>,
    /// For each of the front's columns, how many of its rows start there or before.
    pub stair: Vec<u32>,
}

impl Placement {
    pub fn place(&mut self, tree: &FrontTree<'_>, index: usize) {
        self.positions.resize(tree.matrix.order.len(), 0);
        for (position, &col) in (0..).zip(tree.columns(index)) {
            self.positions[col as usize] = position;
        }
        self.stair.clear();
        self.stair.extend(tree[index].pivots().map(|col| tree.matrix.rows_starting_in(col..col + 1).len() as u32));
        self.stair.resize(tree.columns(index).len(), 0);
        for child in tree.children(index) {
            for &col in &tree.block_columns(child)[..tree[child].block_rows()] {
                self.stair[self.positions[col as usize] as usize] += 1;
            }
        }
        for position in 1..self.stair.len() {
            self.stair[position] += self.stair[position - 1];
        }
    }

    #[inline]
    pub fn position_of(&self, col: usize) -> usize {
        self.positions[col] as usize
    }
}
