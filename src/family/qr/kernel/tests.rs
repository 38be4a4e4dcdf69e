//! R'R against A'A, on every level and in both schedules.

use proptest::prelude::*;

use super::matrix::seeded_value;
use super::*;
use crate::family::qr::estimate::Front;

fn matrix_of(rows: usize, cols: usize, entry: impl Fn(usize, usize) -> f64) -> Matrix {
    let mut matrix = Matrix::zeros(Front { rows: rows as u64, cols: cols as u64 }).unwrap();
    (0..rows * cols).for_each(|index| matrix.set(index / cols, index % cols, entry(index / cols, index % cols)));
    matrix
}

fn random(row: usize, col: usize) -> f64 {
    seeded_value(row as u64 * 7919, col as u64)
}

fn r_of(engine: &Engine, mut matrix: Matrix, pipelined: bool) -> Vec<Vec<f64>> {
    let residual = factorize_and_check(engine, &mut matrix, pipelined).unwrap();
    assert!(residual < 1e-14, "residual {residual}");
    (0..matrix.r_rows()).map(|row| matrix.row(row).collect()).collect()
}

fn assert_factorizes(rows: usize, cols: usize, scale: f64, entry: impl Fn(usize, usize) -> f64) {
    let gram = |rows: &[Vec<f64>], scale: f64| -> Vec<f64> {
        (0..cols * cols)
            .map(|at| rows.iter().map(|row| (row[at / cols] / scale) * (row[at % cols] / scale)).sum())
            .collect()
    };
    let a: Vec<Vec<f64>> = (0..rows).map(|row| (0..cols).map(|col| entry(row, col) * scale).collect()).collect();
    let expected = gram(&a, scale);
    let norm_squared: f64 = (0..cols).map(|col| expected[col * cols + col]).sum();
    for (level, pipelined) in SimdLevel::available().flat_map(|level| [(level, false), (level, true)]) {
        let r = r_of(&Engine::new(level, Some(1)), matrix_of(rows, cols, |row, col| a[row][col]), pipelined);
        assert!(
            r.iter()
                .enumerate()
                .all(|(index, row)| row[index] >= 0.0 && row[..index].iter().all(|&entry| entry == 0.0))
        );
        let error =
            gram(&r, scale).iter().zip(&expected).map(|(got, expected)| (got - expected).powi(2)).sum::<f64>().sqrt();
        assert!(error <= 1e-13 * norm_squared, "{rows} x {cols} at {scale:e} on {}: {error:e}", level.name());
    }
}

fn near_a_tile_edge(most_tiles: usize) -> impl Strategy<Value = usize> {
    (0..=most_tiles, prop::sample::select(&[-9, -1, 0, 1, 8][..]))
        .prop_map(|(tiles, offset)| (tiles * TILE).saturating_add_signed(offset))
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn shapes_around_the_tile_edges_factorize(rows in near_a_tile_edge(11), cols in near_a_tile_edge(4)) {
        assert_factorizes(rows, cols, 1.0, random);
    }
}

#[test]
fn awkward_matrices_factorize_at_every_scale() {
    for scale in [1e-300, 1e-155, 1e-55, 1.0, 1e55, 1e155, 1e300] {
        for (rows, cols) in [(230, 70), (40, 75)] {
            assert_factorizes(rows, cols, scale, random);
            assert_factorizes(rows, cols, scale, |_, _| 0.0);
            assert_factorizes(rows, cols, scale, |_, _| 1.0);
            assert_factorizes(rows, cols, scale, |row, col| random(row, col % 5));
            assert_factorizes(
                rows,
                cols,
                scale,
                |row, col| if col % 3 == 0 || row % 50 < 33 { 0.0 } else { random(row, col) },
            );
        }
    }
    assert_factorizes(200, 40, 1.0, |row, col| random(row, col) * 0.03f64.powi(row as i32));
}

#[test]
fn a_wide_matrix_needs_several_applies_for_a_bundle() {
    assert_factorizes(70, 600, 1.0, random);
}

#[test]
fn a_tiny_entry_beside_a_large_one_keeps_its_digits() {
    let a = [[3e300, 1.0, 0.0], [0.0, 3e-250, 0.0], [0.0, 4e-250, 0.0], [0.0, 0.0, -2e-300]];
    for level in SimdLevel::available() {
        let r = r_of(&Engine::new(level, None), matrix_of(4, 3, |row, col| a[row][col]), false);
        for (index, expected) in [3e300, 5e-250, 2e-300].into_iter().enumerate() {
            assert!((r[index][index] / expected - 1.0).abs() < 1e-15, "{r:?}");
        }
    }
}

#[test]
fn threads_do_not_change_a_bit() {
    for pipelined in [false, true] {
        let r = |threads| r_of(&Engine::new(SimdLevel::best(), Some(threads)), matrix_of(700, 130, random), pipelined);
        assert_eq!(r(1), r(3));
    }
}

#[test]
fn the_residual_sees_a_wrong_r() {
    let (engine, mut matrix) = (Engine::default(), matrix_of(50, 10, random));
    let probe = residual::Probe::new(&engine, &matrix, 1.0);
    factorize(&engine, &mut matrix, false).unwrap();
    matrix.set(2, 5, matrix.get(2, 5) + 1e-3);
    assert!(probe.residual(&engine, &matrix, 10) > 1e-6);
}

/// AVX-512 sums larger blocks. That blocking runs here on whatever SIMD the machine has.
#[test]
fn the_wide_blocking_matches_the_oracle() {
    let triangular = [false, true, false];
    let run = |level: SimdLevel| -> Vec<f64> {
        let mut matrix =
            matrix_of(96, 64, |row, col| if row / TILE == 1 && col < row % TILE { 0.0 } else { random(row, col) });
        let (mut panel, mut rest): (Vec<_>, Vec<_>) =
            matrix.strips_mut().chunks_mut(2 * STRIPS).map(|strips| strips.split_at_mut(STRIPS)).unzip();
        let mut kept: Kept = bytemuck::Zeroable::zeroed();
        dispatch_rows!(level, simd => panel::factorize::<_, 8>(simd, &mut panel, triangular, Some(&mut kept)),
            scalar => oracle::factorize(&mut panel, Some(&mut kept)));
        let followers = [&panel[1].as_chunks().0[0], &panel[2].as_chunks().0[0]];
        let reflectors = Reflectors { kept: &kept, followers: &followers, triangular };
        dispatch_rows!(level, simd => apply::apply::<_, STRIPS>(simd, &reflectors, &mut rest),
            scalar => oracle::apply(&reflectors, &mut rest));
        (0..96).flat_map(|row| matrix.row(row)).collect()
    };
    let expected = run(SimdLevel::Scalar);
    assert!(run(SimdLevel::best()).iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 1e-12));
}
