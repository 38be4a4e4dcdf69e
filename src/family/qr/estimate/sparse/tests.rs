//! The fast analysis and the timetable, against plain sets and a round-by-round engine.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::column_tree::ColumnTree;
use super::*;
use crate::family::qr::estimate::Front;
use crate::kernel::{Engine, split_mix};

/// Rows of up to `per_row` seeded entries that lie within `spread` columns of each other.
pub fn seeded_rows(size: Front, per_row: u64, spread: u64, seed: u64) -> SparseRows {
    let mut matrix = SparseRows::with_capacity(size, 0, 0);
    for row in 0..size.rows {
        let draw = |index: u64| split_mix(split_mix(seed, row), index);
        let cols: BTreeSet<u64> =
            (0..draw(0) % (per_row + 1)).map(|at| (draw(1) % size.cols + draw(2 + at) % spread) % size.cols).collect();
        cols.into_iter()
            .for_each(|col| matrix.push(row, col as u32, (draw(100 + col) % 1999) as f64 / 1000.0 - 0.9995));
    }
    matrix
}

pub fn any_matrix() -> impl Strategy<Value = (Front, u64, u64, u64, bool)> {
    let size = (1..260u64, 1..140u64).prop_map(|(rows, cols)| Front { rows, cols });
    (size, 1..6u64, prop::sample::select(&[2, 6, 20, 1000][..]), any::<u64>(), any::<bool>())
}

pub fn ordered(matrix: SparseRows, by_colamd: bool) -> OrderedRows {
    let order = if by_colamd { ordering::colamd(&matrix).unwrap() } else { ordering::natural(&matrix) };
    matrix.ordered(order, &Engine::default())
}

/// Each row of R: its own column, the rows of A that start there, and its children's patterns.
fn patterns_of_r(matrix: &OrderedRows) -> Vec<BTreeSet<u32>> {
    let mut patterns: Vec<BTreeSet<u32>> = (0..matrix.order.len() as u32).map(|col| [col].into()).collect();
    for col in 0..patterns.len() {
        patterns[col].extend(matrix.columns_of_rows_starting_in(col..col + 1));
        let rest: Vec<u32> = patterns[col].iter().skip(1).copied().collect();
        if let Some(&parent) = rest.first() {
            patterns[parent as usize].extend(rest);
        }
    }
    patterns
}

/// For each round, the fronts that load, launch or pack in it.
fn rounds_one_by_one(tree: &FrontTree<'_>, launches: &[u32]) -> BTreeSet<(usize, usize, &'static str)> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Load,
        Wait,
        Work(u32),
        Factored,
        Offer,
        Pack,
        Leave,
    }
    let mut list: Vec<(usize, State)> = tree.leaves().into_iter().map(|leaf| (leaf as usize, State::Load)).collect();
    let (mut has_left, mut log) = (vec![false; tree.len()], BTreeSet::new());
    for round in 0.. {
        for (front, state) in &mut list {
            let (emitted, next) = match *state {
                State::Load => (Some("load"), State::Wait),
                State::Work(_) if tree[*front].is_small() => (Some("launch"), State::Factored),
                State::Work(0) => (None, State::Factored),
                State::Work(left) => (Some("launch"), State::Work(left - 1)),
                State::Pack => (Some("pack"), State::Leave),
                other => (None, other),
            };
            log.extend(emitted.map(|what| (round, *front, what)));
            *state = next;
        }
        let mut position = 0;
        while let Some(&(front, state)) = list.get(position) {
            list[position].1 = match (state, tree.parent(front)) {
                (State::Wait, _) if tree.children(front).all(|child| has_left[child]) => State::Work(launches[front]),
                (State::Factored, _) => State::Offer,
                (State::Offer, None) => State::Leave,
                (State::Offer, Some(parent)) => {
                    if list.iter().all(|&(listed, _)| listed != parent) {
                        list.push((parent, State::Load));
                    }
                    State::Pack
                }
                (State::Leave, _) => {
                    has_left[list.swap_remove(position).0] = true;
                    continue;
                }
                (other, _) => other,
            };
            position += 1;
        }
        if list.is_empty() {
            break;
        }
    }
    log
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn the_tree_and_the_fronts_have_the_patterns_of_r((size, per_row, spread, seed, by_colamd) in any_matrix()) {
        let matrix = ordered(seeded_rows(size, per_row, spread, seed), by_colamd);
        prop_assert!(matrix.order.iter().copied().collect::<BTreeSet<_>>().into_iter().eq(0..size.cols as u32));
        let (patterns, columns) = (patterns_of_r(&matrix), ColumnTree::of(&matrix));
        for (col, pattern) in patterns.iter().enumerate() {
            prop_assert_eq!(columns.counts[col] as usize, pattern.len());
            prop_assert_eq!(columns.parents[col], pattern.iter().nth(1).copied().unwrap_or(size.cols as u32));
        }
        let tree = Fronts::of(&matrix).into_tree().unwrap();
        for (index, front) in tree.iter().enumerate() {
            prop_assert!(tree.block_columns(index).iter().eq(patterns[front.pivots().end - 1].iter().skip(1)));
            prop_assert_eq!(tree.columns(index).len() as u64, front.size().cols);
        }
    }

    #[test]
    fn the_timetable_is_that_of_every_round_played_out((size, per_row, spread, seed, by_colamd) in any_matrix()) {
        let matrix = ordered(seeded_rows(size, per_row, spread, seed), by_colamd);
        let tree = Fronts::of(&matrix).into_tree().unwrap();
        let launches_of = |index: usize| if tree[index].is_small() { 1 } else { (split_mix(seed, index as u64) % 5) as u32 };
        let launches: Vec<u32> = (0..tree.len()).map(launches_of).collect();
        let mut log = BTreeSet::new();
        for (front, turns) in Timetable::new(&tree, &launches).turns.into_iter().enumerate() {
            log.insert((turns.load, front, "load"));
            log.extend((0..launches[front] as usize).map(|launch| (turns.first_launch + launch, front, "launch")));
            log.extend(tree.parent(front).map(|_| (turns.pack, front, "pack")));
        }
        prop_assert_eq!(log, rounds_one_by_one(&tree, &launches));
    }
}
