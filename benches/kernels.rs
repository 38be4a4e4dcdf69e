//! Times one of ipucost's kernels on one job, and prints the seconds. `compare.py` runs it beside the peers.

mod timing;

use std::hint::black_box;

use half::f16;
use ipucost::internals::qr::tasks::{FULL, Reflectors, apply_tiles, factorize_tiles};
use ipucost::internals::random::{Distribution, Seed, Stream};
use ipucost::internals::{ElementType, Engine, Floating, Front, SimdLevel, histogram, qr};
use timing::{ELEMS, number, read_values, report_fastest};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [level, threads, job @ ..] = &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] else {
        return eprintln!("run benches/compare.py instead");
    };
    let level =
        SimdLevel::available().find(|known| [known.name(), "auto"].contains(level)).expect("a level of this CPU");
    let engine = Engine::new(level, Some(number(threads)));
    match *job {
        ["histogram", "half", data, limits] => count::<f16>(&engine, data, limits),
        ["histogram", _, data, limits] => count::<f32>(&engine, data, limits),
        ["random", name, "half", tiles] => draw::<f16>(&engine, name, ElementType::Half, number(tiles)),
        ["random", name, _, tiles] => draw::<f32>(&engine, name, ElementType::Float, number(tiles)),
        ["qr", rows, cols] => factorize(&engine, number(rows), number(cols)),
        ["panel"] => panel(&engine),
        ["apply", cols] => apply(&engine, number(cols)),
        ["peak", flops] => peak(level, number(flops)),
        _ => eprintln!("unknown job {job:?}"),
    }
}

fn count<T: Floating>(engine: &Engine, data: &str, limits: &str) {
    let (values, bins) = (read_values::<T>(data), histogram::Bins { limits: read_values(limits).to_vec(), abs: false });
    report_fastest(|| (), |()| histogram::count(engine, &values, &bins));
}

fn draw<T: Floating>(engine: &Engine, name: &str, element: ElementType, tiles: usize) {
    let threshold = Distribution::threshold(0.5);
    let distribution = match name {
        "uniform" => Distribution::uniform(element, 0.0, 1.0).expect("a valid range"),
        "bernoulli" => Distribution::Bernoulli { threshold },
        "dropout" => Distribution::Dropout { threshold, scale: 2.0 },
        "normal" => Distribution::Normal { mean: 0.0, std_dev: 1.0 },
        _ => Distribution::TruncatedNormal { mean: 0.0, std_dev: 1.0, steps: 64, iterations: 3 },
    };
    let stream = Stream::<T>::new(engine.level, distribution, element, Seed::default(), ELEMS as u64, tiles as u64);
    let take = |(): &mut (), _, _, values: &[T]| {
        black_box(values);
        Ok(())
    };
    report_fastest(|| (), |()| engine.fold(&stream, || (), take));
}

fn matrix(engine: &Engine, rows: usize, cols: usize) -> qr::Matrix {
    qr::seeded_matrix(engine.level, Front { rows: rows as u64, cols: cols as u64 }, 1).expect("memory for the matrix")
}

/// With the passes that scale the matrix and check the residual.
fn factorize(engine: &Engine, rows: usize, cols: usize) {
    let problem = qr::one_front::Problem::full(Front { rows: rows as u64, cols: cols as u64 });
    report_fastest(
        || (Some(matrix(engine, rows, cols)), None),
        // R is freed after the clock has stopped, as a peer's is.
        |(a, r)| *r = a.take().map(|a| problem.factorize(engine, a)),
    );
}

fn panel(engine: &Engine) {
    report_fastest(
        || matrix(engine, 96, 32),
        |a| factorize_tiles(engine.level, &mut Vec::from_iter(a.row_tiles_mut().map(|tile| tile.strips)), &FULL),
    );
}

fn apply(engine: &Engine, cols: usize) {
    let (mut v, mut rest) = (matrix(engine, 96, 32), matrix(engine, 96, cols));
    let [mut v, mut rest] = [&mut v, &mut rest].map(|a| Vec::from_iter(a.row_tiles_mut().map(|tile| tile.strips)));
    let kept = factorize_tiles(engine.level, &mut v, &FULL);
    let reflectors = Reflectors { tiles: &[v[0], v[1], v[2]], kept: &kept, structure: &FULL };
    report_fastest(|| (), |()| apply_tiles(engine.level, &reflectors, &mut rest));
}

/// Independent multiply-adds in twelve registers: the most flops that one core can do on this level.
fn peak(level: SimdLevel, flops: usize) {
    #[inline(always)]
    fn multiply_adds<const LANES: usize>(flops: usize) -> [f64; LANES] {
        let (factor, mut sums) = (black_box(0.5f64), black_box([1.0; LANES]));
        for _ in 0..flops / (2 * LANES) {
            for sum in &mut sums {
                *sum = factor.mul_add(factor, *sum);
            }
        }
        sums
    }
    report_fastest(
        || (),
        |()| match level {
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx512(core, _) | SimdLevel::EarlyAvx512(core, _) => core.vectorize(
                #[inline(always)]
                || black_box(multiply_adds::<96>(flops))[0],
            ),
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx2(avx2) => fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || black_box(multiply_adds::<48>(flops))[0],
            ),
            _ => black_box(multiply_adds::<24>(flops))[0],
        },
    );
}
