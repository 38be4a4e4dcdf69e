//! Factorize and apply written plainly, one entry at a time and with no use of zeros.

use super::matrix::{STRIP_COLS, Strip};
use super::scaling::{largest_magnitude, normalising_factor};
use super::tasks::{Kept, Reflectors};
use crate::family::qr::estimate::TILE;

fn entry(tile: &[Strip], row: usize, col: usize) -> f64 {
    tile[col / STRIP_COLS].0[row][col % STRIP_COLS]
}

fn entry_mut(tile: &mut [Strip], row: usize, col: usize) -> &mut f64 {
    &mut tile[col / STRIP_COLS].0[row][col % STRIP_COLS]
}

fn column(tiles: &[&mut [Strip]], col: usize) -> Vec<f64> {
    (0..tiles.len() * TILE).map(|row| entry(tiles[row / TILE], row % TILE, col)).collect()
}

fn set_column(tiles: &mut [&mut [Strip]], col: usize, values: &[f64]) {
    for (row, &value) in values.iter().enumerate() {
        *entry_mut(tiles[row / TILE], row % TILE, col) = value;
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn subtract_multiple(from: &mut [f64], multiple: f64, of: &[f64]) {
    from.iter_mut().zip(of).for_each(|(from, of)| *from -= multiple * of);
}

/// Turns x into v, whose first entry is 1. Returns tau and r, with (I - tau v v') x = (r, 0, .., 0).
fn reflector(x: &mut [f64]) -> (f64, f64) {
    let factor = normalising_factor(largest_magnitude(x));
    x.iter_mut().for_each(|entry| *entry *= factor);
    let r = -dot(x, x).sqrt().copysign(x[0]);
    let first = x[0] - r;
    x[0] = 1.0;
    if r == 0.0 {
        return (0.0, 0.0);
    }
    x[1..].iter_mut().for_each(|entry| *entry /= first);
    (-first / r, r / factor)
}

pub fn factorize(tiles: &mut [&mut [Strip]], kept: Option<&mut Kept>) {
    let cols = tiles[0].len() * STRIP_COLS;
    let mut panel: Vec<Vec<f64>> = (0..cols).map(|col| column(tiles, col)).collect();
    let mut v: Vec<Vec<f64>> = Vec::new();
    let mut t = [[0.0; TILE]; TILE];
    for j in 0..cols {
        let mut v_j = panel[j].clone();
        v_j[..j].fill(0.0);
        let (tau, r) = reflector(&mut v_j[j..]);
        for later in &mut panel[j + 1..] {
            let multiple = tau * dot(&v_j, later);
            subtract_multiple(later, multiple, &v_j);
        }
        panel[j][j] = r;
        panel[j][j + 1..TILE].fill(0.0);
        panel[j][TILE..].copy_from_slice(&v_j[TILE..]);
        set_column(tiles, j, &panel[j]);

        let overlaps: Vec<f64> = v.iter().map(|earlier| dot(earlier, &v_j)).collect();
        for t_row in &mut t[..j] {
            t_row[j] = -tau * dot(t_row, &overlaps);
        }
        t[j][j] = tau;
        v.push(v_j);
    }
    let Some(kept) = kept else { return };
    for (row, t_row) in t.iter().enumerate() {
        for (col, v) in v.iter().enumerate() {
            *entry_mut(kept, row, col) = if col >= row { t_row[col] } else { v[row] };
        }
    }
}

pub fn apply(reflectors: &Reflectors<'_>, tiles: &mut [&mut [Strip]]) {
    let v_entry = |row: usize, col: usize| match row / TILE {
        0 if row <= col => f64::from(row == col),
        0 => entry(reflectors.kept, row, col),
        tile => entry(reflectors.followers[tile - 1], row % TILE, col),
    };
    let v: Vec<Vec<f64>> =
        (0..TILE).map(|col| (0..tiles.len() * TILE).map(|row| v_entry(row, col)).collect()).collect();
    for col in 0..tiles[0].len() * STRIP_COLS {
        let mut c = column(tiles, col);
        let w: Vec<f64> = v.iter().map(|v| dot(v, &c)).collect();
        for (j, v_j) in v.iter().enumerate() {
            let multiple = (0..=j).map(|i| entry(reflectors.kept, i, j) * w[i]).sum();
            subtract_multiple(&mut c, multiple, v_j);
        }
        set_column(tiles, col, &c);
    }
}
