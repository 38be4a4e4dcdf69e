//! R'R against A'A and x against the normal equations, on every level and in both schedules.

use proptest::prelude::*;

use super::least_squares::{self, Unsolvable};
use super::matrix::STRIPS;
use super::one_front::Problem;
use super::seeded::seeded_value;
use super::tasks::{self, Reflectors};
use super::*;
use crate::family::qr::estimate::sparse::Fronts;
use crate::family::qr::estimate::sparse::tests::{any_matrix, ordered, seeded_rows};
use crate::family::qr::estimate::stair::{Stair, Staircase};
use crate::family::qr::estimate::{Front, TILE};
use crate::kernel::simd::row_vector::dispatch_rows;
use crate::kernel::{Engine, SimdLevel};

type Rows = Vec<Vec<f64>>;

fn rows_of(rows: usize, cols: usize, entry: impl Fn(usize, usize) -> f64) -> Rows {
    (0..rows).map(|row| (0..cols).map(|col| entry(row, col)).collect()).collect()
}

fn full(rows: usize, cols: usize) -> Problem<'static> {
    Problem::full(Front { rows: rows as u64, cols: cols as u64 })
}

fn filled(problem: &Problem<'_>, a: &Rows) -> Matrix {
    let mut matrix = problem.zeros().unwrap();
    for (row, entries) in a.iter().enumerate() {
        entries.iter().enumerate().for_each(|(col, &entry)| matrix.set(row, col, entry));
    }
    matrix
}

fn random(row: usize, col: usize) -> f64 {
    seeded_value(row as u64 * 7919, col as u64)
}

fn dense_r(factorization: &Factorization<impl Triangle>, size: Front) -> Rows {
    assert!(factorization.residual < 1e-14, "residual {}", factorization.residual);
    let mut r = rows_of(size.rows.min(size.cols) as usize, size.cols as usize, |_, _| 0.0);
    for (index, row) in r.iter_mut().enumerate() {
        factorization.r.entries(index).for_each(|(col, entry)| row[col] = entry);
        assert!(row[index] >= 0.0 && row[..index].iter().all(|&entry| entry == 0.0));
    }
    r
}

fn r_of(engine: &Engine, problem: &Problem<'_>, a: &Rows) -> Rows {
    dense_r(&problem.factorize(engine, filled(problem, a)).unwrap(), problem.staircase.front)
}

fn gram(rows: &Rows, cols: usize, scale: f64) -> Rows {
    rows_of(cols, cols, |one, other| rows.iter().map(|row| (row[one] / scale) * (row[other] / scale)).sum())
}

#[track_caller]
fn assert_same_gram(r: &Rows, expected: &Rows, scale: f64) {
    let norm_squared: f64 = (0..expected.len()).map(|col| expected[col][col]).sum();
    let pairs = gram(r, expected.len(), scale).into_iter().flatten().zip(expected.iter().flatten());
    let error = pairs.map(|(got, expected)| (got - expected).powi(2)).sum::<f64>().sqrt();
    assert!(error <= 1e-13 * norm_squared, "at {scale:e}: {error:e}");
}

fn every_way() -> impl Iterator<Item = (Engine, bool)> {
    SimdLevel::available().flat_map(|level| [false, true].map(|pipelined| (Engine::new(level, Some(1)), pipelined)))
}

fn assert_factorizes(problem: Problem<'_>, scale: f64, entry: impl Fn(usize, usize) -> f64) {
    let (staircase, Front { rows, cols }) = (problem.staircase, problem.staircase.front);
    let above_stair =
        |row, col| if (row as u64) < staircase.rows_of(col as u64) { entry(row, col) * scale } else { 0.0 };
    let a = rows_of(rows as usize, cols as usize, above_stair);
    let expected = gram(&a, cols as usize, scale);
    for (engine, pipelined) in every_way() {
        assert_same_gram(&r_of(&engine, &Problem { pipelined, ..problem }, &a), &expected, scale);
    }
}

/// Solves A'A x = A'b by elimination, and gives |Ax - b| too.
fn by_normal_equations(a: &Rows, b: &[f64]) -> Vec<f64> {
    let cols = a[0].len();
    let with_b: Rows = a.iter().zip(b).map(|(row, &b)| row.iter().copied().chain([b]).collect()).collect();
    let mut system = gram(&with_b, cols + 1, 1.0);
    for pivot in 0..cols {
        let pivot_row: Vec<f64> = system[pivot].iter().map(|entry| entry / system[pivot][pivot]).collect();
        for row in &mut system {
            let multiple = row[pivot];
            row.iter_mut().zip(&pivot_row).for_each(|(entry, of_pivot)| *entry -= multiple * of_pivot);
        }
        system[pivot] = pivot_row;
    }
    let x: Vec<f64> = system[..cols].iter().map(|row| row[cols]).collect();
    x
}

#[track_caller]
fn assert_solves(factorization: Factorization<impl Triangle>, size: Front, x: &Rows) {
    let solution = least_squares::solve(SimdLevel::best(), &factorization.r, factorization.reflected, size).unwrap();
    assert_eq!(solution.len(), x.len());
    assert!(
        solution.iter().flatten().zip(x.iter().flatten()).all(|(got, expected)| (got - expected).abs() < 1e-10),
        "{:?}",
        solution
    );
}

fn near_a_tile_edge(most_tiles: usize) -> impl Strategy<Value = usize> {
    (0..=most_tiles, prop::sample::select(&[-9, -1, 0, 1, 8][..]))
        .prop_map(|(tiles, offset)| (tiles * TILE).saturating_add_signed(offset))
}

/// Counts that never fall, with about one step in `run` columns.
fn seeded_stair(rows: usize, cols: usize, run: usize, seed: u64) -> Vec<u32> {
    let count = |col: usize| (crate::kernel::split_mix(seed, (col / run) as u64) % (rows as u64 + 1)) as u32;
    let mut stair: Vec<u32> = (0..cols).map(count).collect();
    stair.sort_unstable();
    stair
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn shapes_around_the_tile_edges_factorize(rows in near_a_tile_edge(11), cols in near_a_tile_edge(4)) {
        assert_factorizes(full(rows, cols), 1.0, random);
    }

    #[test]
    fn staircases_factorize(rows in near_a_tile_edge(8), cols in near_a_tile_edge(4), run in 1..70usize, seed: u64) {
        let (problem, stair) = (full(rows, cols), seeded_stair(rows, cols, run, seed));
        let staircase = Staircase::new(problem.staircase.front, Stair::EachColumn(&stair));
        assert_factorizes(Problem { staircase, ..problem }, 1.0, random);
    }

    #[test]
    fn one_front_solves_least_squares(cols in near_a_tile_edge(3), more_rows in near_a_tile_edge(4), band in 0..200u64) {
        let (rows, cols) = (cols + more_rows + 1, cols.max(1));
        let staircase = Staircase::new(full(rows, cols).staircase.front, Stair::Band(band));
        // A heavy diagonal keeps the normal equations accurate.
        let entry = |row, col| random(row, col) + if row == col { 20.0 } else { 0.0 };
        let a = rows_of(rows, cols, |row, col| if row <= col + band as usize { entry(row, col) } else { 0.0 });
        let b = rows_of([1, 2, 9, 35][rows % 4], rows, |rhs, row| random(row, 999 + rhs));
        let expected = b.iter().map(|b| by_normal_equations(&a, b)).collect();
        for (engine, pipelined) in every_way() {
            let problem = Problem { staircase, pipelined, rhs: &b };
            let factorization = problem.factorize(&engine, filled(&problem, &a)).unwrap();
            assert_same_gram(&dense_r(&factorization, staircase.front), &gram(&a, cols, 1.0), 1.0);
            assert_solves(factorization, staircase.front, &expected);
        }
    }

    #[test]
    fn sparse_matrices_factorize(
        (size, per_row, spread, seed, by_colamd) in any_matrix(),
        scale in prop::sample::select(&[1.0, 1.0, 1e-300, 1e300][..]),
    ) {
        let mut rows = seeded_rows(size, per_row, spread, seed);
        rows.values.iter_mut().for_each(|value| *value *= scale);
        let matrix = ordered(rows, by_colamd);
        let (tree, expected) = (Fronts::of(&matrix).into_tree().unwrap(), gram(&densely(&matrix.rows), size.cols as usize, scale));
        for (engine, pipelined) in every_way() {
            let problem = multifrontal::Problem { tree: &tree, pipelined, rhs: &[], keeps_r: true, flops: 0 };
            assert_same_gram(&dense_r(&problem.factorize(&engine).unwrap(), size), &expected, scale);
        }
    }

    #[test]
    fn sparse_matrices_solve_least_squares((size, per_row, spread, seed, by_colamd) in any_matrix()) {
        let mut rows = seeded_rows(size, per_row, spread, seed);
        (0..size.cols).for_each(|col| rows.push(size.rows + col, col as u32, 2.0));
        rows.size.rows += size.cols;
        let (size, matrix) = (rows.size, ordered(rows, by_colamd));
        let b = rows_of([1, 2, 9, 35][size.rows as usize % 4], size.rows as usize, |rhs, row| random(row, 999 + rhs));
        let tree = Fronts::of(&matrix).into_tree().unwrap();
        let expected = b.iter().map(|b| by_normal_equations(&densely(&matrix.rows), b)).collect();
        for (engine, pipelined) in every_way() {
            let problem = multifrontal::Problem { tree: &tree, pipelined, rhs: &b, keeps_r: false, flops: 0 };
            assert_solves(problem.factorize(&engine).unwrap(), size, &expected);
        }
    }
}

fn densely(matrix: &crate::family::qr::estimate::sparse::SparseRows) -> Rows {
    let mut a = rows_of(matrix.size.rows as usize, matrix.cols(), |_, _| 0.0);
    for (row, &number) in matrix.numbers.iter().enumerate() {
        matrix.entries(row).for_each(|(col, entry)| a[number as usize][col] = entry);
    }
    a
}

#[test]
fn awkward_matrices_factorize_at_every_scale() {
    for scale in [1e-300, 1e-155, 1e-55, 1.0, 1e55, 1e155, 1e300] {
        for (rows, cols) in [(230, 70), (40, 75)] {
            assert_factorizes(full(rows, cols), scale, random);
            assert_factorizes(full(rows, cols), scale, |_, _| 0.0);
            assert_factorizes(full(rows, cols), scale, |_, _| 1.0);
            assert_factorizes(full(rows, cols), scale, |row, col| random(row, col % 5));
            let with_gaps = |row, col| if col % 3 == 0 || row % 50 < 33 { 0.0 } else { random(row, col) };
            assert_factorizes(full(rows, cols), scale, with_gaps);
        }
    }
    assert_factorizes(full(200, 40), 1.0, |row, col| random(row, col) * 0.03f64.powi(row as i32));
}

#[test]
fn a_wide_matrix_needs_several_applies_for_a_bundle() {
    assert_factorizes(full(70, 600), 1.0, random);
}

#[test]
fn a_tiny_entry_beside_a_large_one_keeps_its_digits() {
    let a = [[3e300, 1.0, 0.0], [0.0, 3e-250, 0.0], [0.0, 4e-250, 0.0], [0.0, 0.0, -2e-300]].map(Vec::from).into();
    for level in SimdLevel::available() {
        let r = r_of(&Engine::new(level, None), &full(4, 3), &a);
        for (index, expected) in [3e300, 5e-250, 2e-300].into_iter().enumerate() {
            assert!((r[index][index] / expected - 1.0).abs() < 1e-15, "{r:?}");
        }
    }
}

#[test]
fn threads_do_not_change_a_bit() {
    let matrix = ordered(seeded_rows(Front { rows: 1500, cols: 600 }, 5, 1000, 1), true);
    let tree = Fronts::of(&matrix).into_tree().unwrap();
    for pipelined in [false, true] {
        let both = |threads| {
            let engine = Engine::new(SimdLevel::best(), Some(threads));
            let sparse = multifrontal::Problem { tree: &tree, pipelined, rhs: &[], keeps_r: true, flops: u64::MAX };
            let sparse = sparse.factorize(&engine).unwrap();
            let dense = r_of(&engine, &Problem { pipelined, ..full(700, 330) }, &rows_of(700, 330, random));
            (dense, dense_r(&sparse, matrix.rows.size), sparse.residual)
        };
        assert_eq!(both(1), both(3));
    }
}

#[test]
fn the_residual_sees_a_wrong_r() {
    for level in SimdLevel::available() {
        let (engine, a) = (Engine::new(level, None), rows_of(50, 10, random));
        let probe = survey::Survey::of(&engine, &mut filled(&full(50, 10), &a), |_| {}).probe;
        let mut r = full(50, 10).factorize(&engine, filled(&full(50, 10), &a)).unwrap().r;
        r.set(2, 5, r.get(2, 5) + 1e-3);
        assert!(probe.residual(survey::squares_of_r(&engine, &probe, &r)) > 1e-6);
    }
}

fn solved(a: &Rows, b: &[f64]) -> Result<Vec<f64>, Unsolvable> {
    let problem = Problem { rhs: &[b.into()], ..full(a.len(), a[0].len()) };
    let factorization = problem.factorize(&Engine::default(), filled(&problem, a)).unwrap();
    least_squares::solve(SimdLevel::best(), &factorization.r, factorization.reflected, problem.staircase.front)
        .map(|mut x| x.remove(0))
}

#[test]
fn a_dependence_that_the_diagonal_hides_is_found() {
    // The third column is the difference of two that are nearly the same.
    let nearly_same = |row, col| random(row, 0) * 1e6 + random(row, col + 1);
    let a = rows_of(
        40,
        3,
        |row, col| if col < 2 { nearly_same(row, col) } else { nearly_same(row, 0) - nearly_same(row, 1) },
    );
    assert!(matches!(solved(&a, &[1.0; 40]), Err(Unsolvable::DependentColumn(_))));
    assert_eq!(solved(&rows_of(5, 3, |row, col| random(row, col % 2)), &[1.0; 5]), Err(Unsolvable::DependentColumn(2)));
}

#[test]
fn the_units_of_the_columns_do_not_matter_to_x() {
    let a = [[1e-200, 0.0], [0.0, 1e200], [1e-200, 1e200]].map(Vec::from).into();
    let x = solved(&a, &[2e50, 3e50, 5e50]).unwrap();
    assert!((x[0] / 2e250 - 1.0).abs() < 1e-14 && (x[1] / 3e-150 - 1.0).abs() < 1e-14, "{x:?}");
    assert_eq!(solved(&a, &[2e200, 3e200, 5e200]), Err(Unsolvable::Overflows));
}

/// AVX-512 sums larger blocks. That blocking runs here on whatever SIMD the machine has.
#[test]
fn the_wide_blocking_matches_the_oracle() {
    let mut structure = tasks::FULL;
    structure[1].is_triangular = true;
    for cols in [64, 72, 80] {
        let run = |level: SimdLevel| -> Vec<f64> {
            let a =
                rows_of(96, cols, |row, col| if row / TILE == 1 && col < row % TILE { 0.0 } else { random(row, col) });
            let mut matrix = filled(&full(96, cols), &a);
            let (mut panel, mut rest): (Vec<_>, Vec<_>) =
                matrix.row_tiles_mut().map(|tile| tile.strips.split_at_mut(STRIPS)).unzip();
            let kept = tasks::factorize_tiles(level, &mut panel, &structure);
            let reflectors = Reflectors { tiles: &[panel[0], panel[1], panel[2]], kept: &kept, structure: &structure };
            dispatch_rows!(level, simd => apply::in_wide_blocks(simd, &reflectors, 0..STRIPS, &mut rest),
                scalar => oracle::apply(&reflectors, &mut rest));
            rows_of(96, cols, |row, col| matrix.get(row, col)).concat()
        };
        let expected = run(SimdLevel::Scalar);
        assert!(run(SimdLevel::best()).iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 1e-12));
    }
}
