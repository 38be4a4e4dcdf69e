//! The shape of R, the Cholesky factor of A'A, found in nearly linear time without forming either.

use super::OrderedRows;
use super::groups::Groups;

pub struct ColumnTree {
    /// For each row of R, the column of its second entry. A root has the number of columns here.
    pub parents: Vec<u32>,
    /// By column, and then the roots.
    pub children: Groups,
    /// The entries in each row of R.
    pub counts: Vec<u32>,
}

impl ColumnTree {
    pub fn of(matrix: &OrderedRows) -> Self {
        let parents = parents(matrix);
        let children = Groups::deal(parents.len() + 1, parents.iter().copied().zip(0..));
        Self { counts: counts(matrix, &parents, &children.postorder()), parents, children }
    }
}

/// Liu's method: a column adopts the root of every tree that holds the start of one of its rows.
fn parents(matrix: &OrderedRows) -> Vec<u32> {
    let cols = matrix.rows.cols();
    let entries = (0..cols).flat_map(|start| {
        matrix.columns_of_rows_starting_in(start..start + 1).iter().map(move |&col| (col, start as u32))
    });
    let starts_of_rows = Groups::deal(cols, entries);
    let mut parents = vec![cols as u32; cols];
    let mut ancestors = parents.clone();
    for col in 0..cols as u32 {
        for &start in &starts_of_rows[col as usize] {
            let mut node = start;
            while node < col {
                let above = std::mem::replace(&mut ancestors[node as usize], col);
                if above > col {
                    parents[node as usize] = col;
                }
                node = above;
            }
        }
    }
    parents
}

/// Gilbert, Ng and Peyton's method. Column j of R has its entries on the paths up to j from the starts of A's rows
/// that hold j. So each start gains 1, each place where two such paths meet loses 1, j's parent loses 1, and a row's
/// count is the sum over its subtree.
fn counts(matrix: &OrderedRows, parents: &[u32], postorder: &[u32]) -> Vec<u32> {
    const NONE: u32 = u32::MAX;
    let mut sums = vec![0i32; parents.len() + 1];
    let mut last_starts = vec![NONE; parents.len()];
    // A node leads to its parent once the walk has left it.
    let mut links: Vec<u32> = (0..=parents.len() as u32).collect();
    for &start in postorder {
        let (node, parent) = (start as usize, parents[start as usize]);
        for &col in matrix.columns_of_rows_starting_in(node..node + 1).iter().chain([&start]) {
            sums[node] += 1;
            let last_start = std::mem::replace(&mut last_starts[col as usize], start);
            if last_start != NONE {
                sums[lowest_open_ancestor(&mut links, last_start)] -= 1;
            }
        }
        sums[parent as usize] += sums[node] - 1;
        links[node] = parent;
    }
    sums[..parents.len()].iter().map(|&sum| sum as u32).collect()
}

/// Halves the path as it goes.
#[inline]
fn lowest_open_ancestor(links: &mut [u32], node: u32) -> usize {
    let mut node = node as usize;
    while links[node] as usize != node {
        links[node] = links[links[node] as usize];
        node = links[node] as usize;
    }
    node
}
