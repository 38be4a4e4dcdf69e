//! Times one Rust peer on one job, and prints the seconds. `compare.py` runs it.

#[path = "../../timing.rs"]
mod timing;

use std::hint::black_box;

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::householder;
use faer::linalg::qr::no_pivoting::factor;
use faer::sparse::{SparseColMat, Triplet};
use faer::{Conj, Mat, Par};
use half::f16;
use half::slice::HalfFloatSliceExt;
use rand::distr::{Bernoulli, Distribution};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;
use timing::{ELEMS, number, read_values, report_fastest};

/// Like ipucost, the peers work through a buffer that stays in the cache.
const CHUNK: usize = 4096;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["read", data] => read(read_values(data)),
        ["histogram", element, data, limits] => histogram(element, data, read_values(limits)),
        ["random", name] => random(name),
        ["qr", rows, cols, block] => qr(number(rows), number(cols), number(block)),
        ["apply", cols] => apply(number(cols)),
        ["sparse-qr", path] => sparse_qr(path),
        _ => eprintln!("run benches/compare.py instead"),
    }
}

/// The memory's read bandwidth: one word from every cache line.
fn read(words: &[u64]) {
    report_fastest(|| (), |()| words.iter().step_by(8).fold(0, |bits, word| bits ^ word));
}

fn histogram(element: &str, data: &str, limits: &[f32]) {
    let count = |counts: &mut [u64], values: &[f32]| {
        for value in values {
            counts[limits.partition_point(|limit| limit <= value)] += 1;
        }
    };
    let no_counts = || vec![0; limits.len() + 1];
    if element == "half" {
        let (values, mut floats) = (read_values::<f16>(data), [0.0; CHUNK]);
        report_fastest(no_counts, |counts| {
            for chunk in values.chunks_exact(CHUNK) {
                chunk.convert_to_f32_slice(&mut floats);
                count(counts, &floats);
            }
        });
    } else {
        let values = read_values(data);
        report_fastest(no_counts, |counts| count(counts, values));
    }
}

fn random(name: &str) {
    fn fill_chunks(mut fill: impl FnMut(&mut Xoshiro256PlusPlus, &mut [f32; CHUNK])) {
        let mut output = [0f32; CHUNK];
        report_fastest(
            || (),
            |()| {
                let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
                for _ in 0..ELEMS / CHUNK {
                    fill(&mut generator, &mut output);
                    black_box(&output);
                }
            },
        );
    }
    fn fill(mut sample: impl FnMut(&mut Xoshiro256PlusPlus) -> f32) {
        fill_chunks(|generator, output| output.fill_with(|| sample(generator)));
    }
    // The coins are tossed in a pass of their own. Otherwise the compiler branches on each, which is 3 times slower.
    fn mask(kept: impl Fn(f32) -> f32) {
        let (coin, input) = (Bernoulli::new(black_box(0.5)).expect("a probability"), black_box([1f32; CHUNK]));
        let mut tosses = [0u32; CHUNK];
        fill_chunks(|generator, output| {
            tosses.fill_with(|| u32::from(coin.sample(generator)).wrapping_neg());
            for ((output, toss), &input) in output.iter_mut().zip(black_box(&tosses)).zip(&input) {
                *output = f32::from_bits(kept(input).to_bits() & toss);
            }
        });
    }
    match name {
        "uniform" => fill(|generator| generator.random()),
        "bernoulli" => mask(|_| 1.0),
        "dropout" => mask(|input| input * 2.0),
        "normal" => fill(|generator| generator.sample(StandardNormal)),
        _ => fill(|generator| {
            loop {
                let z: f32 = generator.sample(StandardNormal);
                if z.abs() <= 2.0 {
                    break z;
                }
            }
        }),
    }
}

fn random_matrix(rows: usize, cols: usize) -> Mat<f64> {
    let mut generator = Xoshiro256PlusPlus::seed_from_u64(1);
    Mat::from_fn(rows, cols, |_, _| generator.random_range(-1.0..1.0))
}

/// Factorizes in place with T blocks of this size; 0 is faer's own choice.
fn factorizer(rows: usize, cols: usize, block: usize) -> (Mat<f64>, impl FnMut(&mut Mat<f64>, &mut Mat<f64>)) {
    let block = if block == 0 { factor::recommended_block_size::<f64>(rows, cols) } else { block };
    let mut scratch =
        MemBuffer::new(factor::qr_in_place_scratch::<f64>(rows, cols, block, Par::Seq, Default::default()));
    (Mat::zeros(block, rows.min(cols)), move |a, t| {
        factor::qr_in_place(a.as_mut(), t.as_mut(), Par::Seq, MemStack::new(&mut scratch), Default::default());
    })
}

fn qr(rows: usize, cols: usize, block: usize) {
    let (a, (mut t, mut factorize)) = (random_matrix(rows, cols), factorizer(rows, cols, block));
    report_fastest(|| a.clone(), |a| factorize(a, &mut t));
}

fn apply(cols: usize) {
    let (mut v, (mut t, mut factorize)) = (random_matrix(96, 32), factorizer(96, 32, 32));
    factorize(&mut v, &mut t);
    let mut c = random_matrix(96, cols);
    let needed =
        householder::apply_block_householder_sequence_transpose_on_the_left_in_place_scratch::<f64>(96, 32, cols);
    let mut scratch = MemBuffer::new(needed);
    report_fastest(
        || (),
        |()| {
            let stack = MemStack::new(&mut scratch);
            householder::apply_block_householder_sequence_transpose_on_the_left_in_place_with_conj(
                v.as_ref(),
                t.as_ref(),
                Conj::No,
                c.as_mut(),
                Par::Seq,
                stack,
            );
        },
    );
}

/// The ordering, analysis and factorization of a general Matrix Market file of coordinates.
fn sparse_qr(path: &str) {
    let text = std::fs::read_to_string(path).expect("a matrix");
    let mut lines = text.lines().filter(|line| !line.starts_with('%')).map(|line| Vec::from_iter(line.split_whitespace()));
    let size = lines.next().expect("a size line");
    let triplet = |words: Vec<&str>| {
        let value: f64 = words.get(2).map_or(1.0, |value| value.parse().expect("a number"));
        Triplet::new(number(words[0]) as u32 - 1, number(words[1]) as u32 - 1, value)
    };
    let a = SparseColMat::try_new_from_triplets(number(size[0]), number(size[1]), &Vec::from_iter(lines.map(triplet)));
    let a = a.expect("entries within the matrix");
    report_fastest(|| (), |()| a.sp_qr().expect("memory for the factors"));
}
