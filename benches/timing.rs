//! The clock and the arguments that the Rust benchmarks share, so that ipucost and its peers are timed alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Elements in a random benchmark.
pub const ELEMS: usize = 1 << 26;

/// Prints the shortest time of `work` in seconds. `prepare` is not timed.
pub fn report_fastest<Input, Output>(mut prepare: impl FnMut() -> Input, mut work: impl FnMut(&mut Input) -> Output) {
    const LEAST_RUNS: usize = 2;
    const LEAST_TIME: Duration = Duration::from_millis(300);
    let (start, mut fastest, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < LEAST_RUNS || start.elapsed() < LEAST_TIME {
        let mut input = prepare();
        let before = Instant::now();
        black_box(work(black_box(&mut input)));
        fastest = fastest.min(before.elapsed());
        runs += 1;
    }
    println!("{:e}", fastest.as_secs_f64());
}

/// A file of little-endian values, on large pages as numpy's arrays are.
pub fn read_values<T: bytemuck::Pod>(path: &str) -> &'static [T] {
    let bytes = std::fs::read(path).expect("compare.py writes this file");
    let mut memory = memmap2::MmapMut::map_anon(bytes.len()).expect("memory for the values");
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory.copy_from_slice(&bytes);
    bytemuck::cast_slice(Box::leak(Box::new(memory)))
}

pub fn number(argument: &str) -> usize {
    argument.parse().expect("a whole number")
}
