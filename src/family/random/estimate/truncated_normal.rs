//! `poprand::TruncatedNormal`, whose time depends on what it draws.

use super::{LoopCost, MOST_SPLITTABLE_ELEMS, work_of};
use crate::cost::vertex::{Coverage, KernelLimit, Vertex};
use crate::cost::{Checked, Overflow, Parts};
use crate::family::random::hardware;
use crate::family::random::hardware::{GAUSSIAN_FIELD_BITS, GAUSSIAN_FIELDS, GAUSSIAN_MEAN};
use crate::ipu::{ElementType, Target, Term, VertexName};

#[derive(Debug, Clone, Copy)]
pub struct TruncatedNormal {
    pub element: ElementType,
    pub iterations: u64,
    pub luck: Luck,
}

/// How the draws for one vector go.
#[derive(Debug, Clone, Copy)]
pub struct Luck {
    rounds: f64,
    /// The chance that some lane has no sample after the last round.
    exhaustion: f64,
}

impl Luck {
    pub const BEST: Self = Self { rounds: 1.0, exhaustion: 0.0 };

    pub fn worst(iterations: u64) -> Self {
        Self { rounds: iterations as f64 + 1.0, exhaustion: 1.0 }
    }

    /// A vector is unfinished after j rounds with chance 1 - (1 - miss^j)^lanes. Expanding the power
    /// leaves a geometric series in j for each term.
    pub fn expected(element: ElementType, alpha: f64, iterations: u64) -> Self {
        let miss = chance_beyond(f64::from(element.parameter(alpha)));
        let miss_every_round = libm::pow(miss, iterations as f64 + 1.0);
        let lanes = element.lanes();
        let mut luck = Self { rounds: 0.0, exhaustion: 0.0 };
        let (mut coefficient, mut ratio, mut last) = (-1.0, 1.0, 1.0);
        for term in 1..=lanes {
            coefficient *= -((lanes + 1 - term) as f64) / term as f64;
            ratio *= miss;
            last *= miss_every_round;
            luck.rounds += coefficient * (1.0 - last) / (1.0 - ratio);
            luck.exhaustion += coefficient * last;
        }
        luck
    }
}

/// PopLibs' default: enough rounds that a lane misses them all once in 10^4. Not finite for a tiny alpha.
pub fn default_iterations(alpha: f64) -> f64 {
    const LOG10_MISS_CHANCE: f64 = -4.0;
    (LOG10_MISS_CHANCE / libm::log10(libm::erfc(alpha / std::f64::consts::SQRT_2))).abs().ceil()
}

const SUMS: usize = 2 * GAUSSIAN_MEAN as usize + 1;

/// For each sum, how many settings of the Gaussian's fields give less.
static WAYS_BELOW: [u64; SUMS + 1] = {
    let mut below = [1; SUMS + 1];
    below[0] = 0;
    let mut field = 0;
    while field < GAUSSIAN_FIELDS {
        let before = below;
        let mut sum = 1;
        while sum <= SUMS {
            below[sum] = below[sum - 1] + before[sum] - before[sum.saturating_sub(1 << GAUSSIAN_FIELD_BITS)];
            sum += 1;
        }
        field += 1;
    }
    below
};

/// The exact chance that the hardware's Gaussian lies outside [-alpha, alpha].
fn chance_beyond(alpha: f64) -> f64 {
    let lowest_kept = GAUSSIAN_MEAN - hardware::gaussian_steps_within(alpha);
    2.0 * WAYS_BELOW[lowest_kept as usize] as f64 / WAYS_BELOW[SUMS] as f64
}

impl Vertex for TruncatedNormal {
    fn name(&self, _: &Target, _: u64) -> VertexName {
        super::classes::TRUNCATED_NORMAL[0].of(&[Term::Type(self.element)])
    }

    fn poplibs(&self, target: &Target, n: u64) -> Result<Parts, Overflow> {
        let linear = |per_iteration: u64, fixed: u64| Checked::new(self.iterations) * per_iteration + fixed;
        let (per_worker, per_turn, tail) = match self.element {
            ElementType::Half => (28, linear(12, 5), linear(12, 10)),
            _ => (26, linear(11, 5), linear(13, 2)),
        };
        LoopCost { launch: 4, per_worker, unroll: target.vector_width(self.element), per_turn, tail }.cycles(target, n)
    }

    fn defect(&self) -> Option<&'static str> {
        Some("PopLibs charges for every retry that is allowed, where the kernel stops once all its values are in range")
    }

    fn flops(&self, n: u64) -> Checked {
        const PER_ELEMENT: u64 = 3;
        Checked::new(n) * PER_ELEMENT
    }

    fn bytes(&self, _: &Target, n: u64) -> Result<Parts, Overflow> {
        Parts::new([("vertex state", Checked::new(24)), ("output", Checked::new(n) * self.element.bytes())])
    }

    fn coverage(&self, _: &Target, n: u64) -> Coverage {
        if n > MOST_SPLITTABLE_ELEMS { Coverage::Fails(KernelLimit::TooManyElems) } else { Coverage::Counted }
    }

    fn slots(&self, _: &Target, n: u64, worker: u64) -> Result<Parts, Overflow> {
        let (vectors, tail_length) = work_of(worker, n, self.element.lanes());
        let drawn = |per_round: f64, fixed: f64| per_round * self.luck.rounds + fixed + self.luck.exhaustion;
        // A float tail's retry test is inverted, so it always takes every round.
        let every_round = |per_iteration: f64, fixed: f64| per_iteration * self.iterations as f64 + fixed;
        let (setup, per_vector, tail) = match (self.element, tail_length) {
            (ElementType::Half, 0) => (25, drawn(12.0, 3.0), 0.0),
            (ElementType::Half, 2) => (25, drawn(12.0, 3.0), drawn(13.0, 4.0)),
            (ElementType::Half, _) => (25, drawn(12.0, 3.0), drawn(13.0, 6.0)),
            (_, 0) => (23, drawn(11.0, 3.0), 0.0),
            (_, _) => (23, drawn(11.0, 3.0), every_round(12.0, 13.0)),
        };
        // The worker's total is rounded, not each part.
        let in_loop = per_vector * vectors as f64;
        let nearest_slot = |slots: f64| Checked::new(slots.round() as u64);
        Parts::new([
            ("setup", Checked::new(setup) + (vectors > 0)),
            ("loop", nearest_slot(in_loop)),
            ("tail", nearest_slot(in_loop + tail) - nearest_slot(in_loop)),
            ("exit", Checked::new(2)),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_counts_every_setting_of_the_fields() {
        assert_eq!(WAYS_BELOW[SUMS], 1 << 60);
        // A sum of 0 one way, of 1 twelve ways, of 2 in 12 + 66 ways.
        assert_eq!(WAYS_BELOW[..4], [0, 1, 13, 91]);
    }

    #[test]
    fn the_closed_form_is_the_sum_over_rounds() {
        for (alpha, iterations) in [(0.01, 1150), (0.5, 0), (2.0, 3), (9.0, 4)] {
            let unfinished = |rounds| 1.0 - (1.0 - chance_beyond(alpha).powi(rounds)).powi(4);
            let luck = Luck::expected(ElementType::Half, alpha, iterations as u64);
            assert!((luck.rounds - (0..=iterations).map(unfinished).sum::<f64>()).abs() < 1e-9);
            assert!((luck.exhaustion - unfinished(iterations + 1)).abs() < 1e-12);
        }
    }
}
