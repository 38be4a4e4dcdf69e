//! A worker's hardware generator, xoroshiro128aox (Hanlon and Felix, arXiv 2203.04058), and its seeding.

use crate::family::random::hardware::{GAUSSIAN_FIELD_BITS, GAUSSIAN_FIELDS, gaussian_of};
use crate::ipu::WORKERS;

/// The rotation of s0, the shift of s0 ^ s1, and the rotation of s0 ^ s1 in one step.
pub const ROTATE_A: u32 = 55;
pub const SHIFT_B: u32 = 14;
pub const ROTATE_C: u32 = 36;

/// The characteristic polynomial of a step over GF(2), less its leading x^128.
const STEP_POLYNOMIAL: u128 = 0x0065_3ced_7f29_f88a_5fd6_6762_f0e1_c001;

const MODIFIER_MASK: u32 = 0x5555_5555;
const TILE_MASK: u64 = 0xAAAA_AAA0;
const WORKER_BITS: u32 = 4;
const WARM_UP_STEPS: u32 = 30;

#[derive(Debug, Clone, Copy, Default)]
pub struct Seed {
    pub value: u64,
    pub modifier: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Generator {
    pub s0: u64,
    pub s1: u64,
}

impl Seed {
    /// The states that SetSeed leaves on a tile.
    pub fn workers(self, tile: u64) -> [Generator; WORKERS] {
        let shared = u64::from(self.modifier ^ MODIFIER_MASK) << 32 | ((tile << WORKER_BITS) ^ TILE_MASK);
        let mut workers = std::array::from_fn(|worker| Generator { s0: self.value, s1: shared | worker as u64 });
        for _ in 0..WARM_UP_STEPS {
            for worker in &mut workers {
                worker.step();
            }
        }
        workers
    }
}

impl Generator {
    /// The state that a word in `$PRNG_SEED` gives. At power-on that word is 8 * tile + worker.
    pub fn of_a_word(word: u32) -> Self {
        let joined = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        Self { s0: joined(!word, word), s1: joined(!word << 13 | word >> 19, word << 13 | !word >> 19) }
    }

    pub fn gaussian(&mut self) -> f64 {
        gaussian_of(self.gaussian_sum())
    }

    #[inline]
    pub fn step(&mut self) -> u64 {
        let (x, y) = (self.s0 ^ self.s1, self.s0 & self.s1);
        self.s0 = self.s0.rotate_left(ROTATE_A) ^ x ^ (x << SHIFT_B);
        self.s1 = x.rotate_left(ROTATE_C);
        x ^ (y.rotate_left(1) | y.rotate_left(2))
    }

    /// The hardware takes two steps for 64 uniform bits, and drops the second.
    pub fn word(&mut self) -> u64 {
        let word = self.step();
        self.step();
        word
    }

    /// The sum of fields that a Gaussian is made from.
    pub fn gaussian_sum(&mut self) -> u32 {
        let bits = self.step();
        (0..GAUSSIAN_FIELDS)
            .map(|field| (bits >> (field * GAUSSIAN_FIELD_BITS)) as u32 % (1 << GAUSSIAN_FIELD_BITS))
            .sum()
    }
}

/// Takes every worker `steps` steps on, in logarithmic time, so that one tile's stream can be made in pieces.
///
/// A step is linear over GF(2). So it satisfies its characteristic polynomial, and its k-th power is x^k modulo that
/// polynomial, taken as a sum of the next 128 states.
pub fn jump(workers: [Generator; WORKERS], steps: u64) -> [Generator; WORKERS] {
    if steps == 0 {
        return workers;
    }
    let times_x = |a: u128| (a << 1) ^ ((a >> 127) * STEP_POLYNOMIAL);
    let square = |a: u128| (0..128).rev().fold(0, |product, bit| times_x(product) ^ ((a >> bit & 1) * a));
    let power = (0..=steps.ilog2())
        .rev()
        .fold(1, |power, bit| if steps >> bit & 1 == 1 { times_x(square(power)) } else { square(power) });
    workers.map(|mut worker| {
        let mut sum = Generator::default();
        for term in 0..128 {
            let coefficient = (power >> term & 1) as u64;
            sum.s0 ^= coefficient * worker.s0;
            sum.s1 ^= coefficient * worker.s1;
            worker.step();
        }
        sum
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `05-stochastic-rounding.ipynb` in JuliaIPU/JuliaIpuDemo: an IPU adds up 1,000 halves of 0.9, 100,000 times
    /// over, and these many of its sums are 879, 879.5, and so on up to 919.
    #[test]
    fn stochastic_rounding_gives_the_sums_that_a_real_ipu_gave() {
        const MEASURED: [u32; 81] = [
            1, 1, 0, 2, 1, 2, 3, 8, 10, 8, 15, 20, 29, 49, 66, 77, 107, 128, 180, 239, 270, 353, 478, 579, 730, 853,
            1019, 1184, 1402, 1696, 2001, 2260, 2383, 2675, 2983, 3209, 3381, 3634, 3837, 3986, 4264, 4252, 4192, 4298,
            4147, 4154, 3840, 3654, 3503, 3149, 2933, 2652, 2423, 2115, 1961, 1586, 1356, 1133, 932, 837, 650, 456,
            411, 308, 257, 176, 118, 131, 74, 53, 37, 37, 15, 16, 6, 2, 6, 2, 4, 0, 1,
        ];
        const BITS_THAT_A_HALF_LACKS: u32 = (1 << 13) - 1;
        let (mut generator, term, mut counts) = (Generator::of_a_word(4), half::f16::from_f32(0.9).to_f32(), [0; 81]);
        for _ in 0..100_000 {
            let mut sum = term;
            for _ in 1..1000 {
                let noise = generator.word() as u32 & BITS_THAT_A_HALF_LACKS;
                sum = f32::from_bits(((sum + term).to_bits() + noise) & !BITS_THAT_A_HALF_LACKS);
            }
            counts[(2.0 * sum) as usize - 2 * 879] += 1;
        }
        assert_eq!(counts, MEASURED);
    }

    #[test]
    fn a_jump_lands_where_stepping_does() {
        let start = Seed { value: 7, modifier: 9 }.workers(3);
        let mut stepped = start;
        for steps in 0..100_000 {
            if steps < 300 || steps % 9973 == 0 {
                assert_eq!(jump(start, steps), stepped, "{steps} steps");
            }
            for worker in &mut stepped {
                worker.step();
            }
        }
    }
}
