//! Factorize and apply written plainly, one entry at a time and with no use of zeros.

use super::matrix::{STRIP_COLS, Strip};
use super::scaling::factor_for;
use super::tasks::{Kept, Reflectors};
use crate::family::qr::estimate::TILE;

fn entry(tile: &[Strip], row: usize, col: usize) -> f64 {
    tile[col / STRIP_COLS].0[row][col % STRIP_COLS]
}

fn entry_mut(tile: &mut [Strip], row: usize, col: usize) -> &mut f64 {
    &mut tile[col / STRIP_COLS].0[row][col % STRIP_COLS]
}

fn column(tiles: &[impl AsRef<[Strip]>], col: usize) -> Vec<f64> {
    (0..tiles.len() * TILE).map(|row| entry(tiles[row / TILE].as_ref(), row % TILE, col)).collect()
}

fn set_column(tiles: &mut [&mut [Strip]], col: usize, values: &[f64]) {
    for (row, &value) in values.iter().enumerate() {
        *entry_mut(tiles[row / TILE], row % TILE, col) = value;
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Gives tau, and turns x into r and then v after its first entry, which is 1: (I - tau v v') x = (r, 0, .., 0).
fn reflector(x: &mut [f64]) -> f64 {
    let factor = factor_for(x);
    x.iter_mut().for_each(|entry| *entry *= factor);
    let diagonal = -dot(x, x).sqrt().copysign(x[0]);
    if diagonal == 0.0 {
        return 0.0;
    }
    let first = x[0] - diagonal;
    x[0] = diagonal / factor;
    x[1..].iter_mut().for_each(|entry| *entry /= first);
    -first / diagonal
}

/// Column `col` of V, from the factorized column.
fn with_unit_diagonal(mut column: Vec<f64>, col: usize) -> Vec<f64> {
    column[..col].fill(0.0);
    column[col] = 1.0;
    column
}

fn reflect(v: &[f64], tau: f64, values: &mut [f64]) {
    let multiple = tau * dot(v, values);
    values.iter_mut().zip(v).for_each(|(value, v)| *value -= multiple * v);
}

/// It keeps only the diagonal of T, which is all that [`apply`] reads.
pub fn factorize(tiles: &mut [&mut [Strip]]) -> Kept {
    let (mut kept, mut reflectors) = (Kept::default(), Vec::<(Vec<f64>, f64)>::new());
    for col in 0..tiles[0].len() * STRIP_COLS {
        let mut values = column(tiles, col);
        reflectors.iter().for_each(|(v, tau)| reflect(v, *tau, &mut values));
        let tau = reflector(&mut values[col..]);
        set_column(tiles, col, &values);
        kept[col / STRIP_COLS][col % STRIP_COLS][col % STRIP_COLS] = -tau;
        reflectors.push((with_unit_diagonal(values, col), tau));
    }
    kept
}

pub fn apply(reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]]) {
    let tau_of = |col: usize| -reflectors.kept[col / STRIP_COLS][col % STRIP_COLS][col % STRIP_COLS];
    let reflectors: Vec<(Vec<f64>, f64)> =
        (0..TILE).map(|col| (with_unit_diagonal(column(reflectors.tiles, col), col), tau_of(col))).collect();
    for col in 0..tiles[0].len() * STRIP_COLS {
        let mut values = column(tiles, col);
        reflectors.iter().for_each(|(v, tau)| reflect(v, *tau, &mut values));
        set_column(tiles, col, &values);
    }
}
