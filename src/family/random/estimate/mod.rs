//! `poprand`'s Uniform, Bernoulli, Normal, Dropout and SetSeed vertices.

pub mod classes;
pub mod truncated_normal;

use crate::cost::vertex::{Coverage, KernelLimit, Vertex, share};
use crate::cost::{Checked, Overflow, Parts};
use crate::family::random::hardware::IntRange;
use crate::ipu::ElementType::{self, Half, Int};
use crate::ipu::{Target, Term, VertexName, WORKERS};

/// Past this the kernels' work split overflows and most of the output stays unwritten.
pub const MOST_SPLITTABLE_ELEMS: u64 = 98_303;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RandomKind {
    Uniform,
    UniformInt(IntRange),
    Bernoulli,
    Normal,
    Dropout,
}

/// A random vertex that takes the same time whatever it draws. Its type is half, or one of four bytes.
#[derive(Debug, Clone, Copy)]
pub struct Random {
    pub kind: RandomKind,
    pub element: ElementType,
}

/// The constants of PopLibs' estimate for a random vertex.
pub(super) struct LoopCost {
    pub launch: u64,
    pub per_worker: u64,
    /// Elements per turn of the loop.
    pub unroll: u64,
    pub per_turn: Checked,
    pub tail: Checked,
}

impl LoopCost {
    pub fn cycles(&self, target: &Target, n: u64) -> Result<Parts, Overflow> {
        Parts::new([
            ("launch", self.launch.into()),
            ("worker setup", Checked::new(self.per_worker) * target.workers),
            // PopLibs multiplies before it divides, so this is not a whole number of turns.
            ("loop", self.per_turn * (Checked::new(n) + self.unroll - 1) / self.unroll),
            ("tail", self.tail * !n.is_multiple_of(self.unroll)),
        ])
    }
}

/// A worker's whole vectors, and the elements of the short last vector if it makes that too.
pub(super) fn work_of(worker: u64, n: u64, lanes: u64) -> (u64, u64) {
    let vectors = n / lanes;
    (share(vectors, worker), if vectors % WORKERS as u64 == worker { n % lanes } else { 0 })
}

impl Vertex for Random {
    fn name(&self, _: &Target, _: u64) -> VertexName {
        let [class] = match self.kind {
            RandomKind::Uniform | RandomKind::UniformInt(_) => &classes::UNIFORM,
            RandomKind::Bernoulli => &classes::BERNOULLI,
            RandomKind::Normal => &classes::NORMAL,
            RandomKind::Dropout => &classes::DROPOUT,
        };
        class.of(&[Term::Type(self.element)])
    }

    fn poplibs(&self, target: &Target, n: u64) -> Result<Parts, Overflow> {
        let vector = target.vector_width(self.element);
        // PopLibs divides by 2 and 4 where 32 and 16 were meant. The model repeats that.
        let mistaken = target.data_path_width / self.element.lanes();
        #[rustfmt::skip]
        let (launch, per_worker, unroll, per_turn, tail) = match (self.kind, self.element) {
            (RandomKind::UniformInt(range), _) => return uniform_int_cycles(range, target, n),
            (RandomKind::Uniform, Half)        => (4, 24, mistaken, 4, 12),
            (RandomKind::Uniform, _)           => (4, 22, mistaken, 4, 4),
            (RandomKind::Bernoulli, Half)      => (4, 21, mistaken, 1, 9),
            (RandomKind::Bernoulli, _)         => (4, 23, mistaken, 1, 1),
            (RandomKind::Normal, Half)         => (4, 24, vector, 4, 12),
            (RandomKind::Normal, _)            => (4, 22, vector, 4, 3),
            (RandomKind::Dropout, Half)        => (6, 24, vector, 2, 9),
            (RandomKind::Dropout, _)           => (6, 24, vector, 2, 1),
        };
        LoopCost { launch, per_worker, unroll, per_turn: Checked::new(per_turn), tail: Checked::new(tail) }
            .cycles(target, n)
    }

    fn defect(&self) -> Option<&'static str> {
        match (self.kind, self.element) {
            (RandomKind::Dropout, _) | (RandomKind::Normal, Half) => None,
            (RandomKind::Normal, _) => Some("PopLibs charges 4 slots for a pair of floats, where the kernel takes 3"),
            (RandomKind::UniformInt(_), _) => {
                Some("PopLibs' loop is not that of the kernel for this range of integers")
            }
            (RandomKind::Uniform | RandomKind::Bernoulli, _) => {
                Some("PopLibs takes a vector to hold several times the values that it does")
            }
        }
    }

    fn flops(&self, n: u64) -> Checked {
        let per_element: u64 = match (self.kind, self.element) {
            (RandomKind::UniformInt(_), _) | (_, Int) => 0,
            (RandomKind::Bernoulli, _) => 1,
            (RandomKind::Dropout, _) => 2,
            (RandomKind::Uniform | RandomKind::Normal, _) => 3,
        };
        Checked::new(n) * per_element
    }

    fn bytes(&self, target: &Target, n: u64) -> Result<Parts, Overflow> {
        #[rustfmt::skip]
        let (state_if_scaled, state) = match (self.kind, self.element) {
            (RandomKind::Dropout, Half) => (12, 16),
            (RandomKind::Dropout, _)    => (16, 20),
            (RandomKind::Bernoulli, _)  => (12, 12),
            _                           => (16, 16),
        };
        let tensor = Checked::new(n) * self.element.bytes();
        Parts::new([
            ("vertex state", Checked::new(if target.scaled_pointers { state_if_scaled } else { state })),
            ("input", tensor * (self.kind == RandomKind::Dropout)),
            ("output", tensor),
        ])
    }

    fn coverage(&self, target: &Target, n: u64) -> Coverage {
        let uses_repeat = self.kind != RandomKind::UniformInt(IntRange::Large);
        let too_many_turns = uses_repeat && share(n / self.element.lanes(), 0) > target.max_repeat;
        if n > MOST_SPLITTABLE_ELEMS || too_many_turns {
            Coverage::Fails(KernelLimit::TooManyElems)
        } else {
            Coverage::Counted
        }
    }

    fn slots(&self, target: &Target, n: u64, worker: u64) -> Result<Parts, Overflow> {
        let unpack = 2 * u64::from(target.scaled_pointers);
        #[rustfmt::skip]
        let (setup, per_vector, tail_by_length, exit) = match (self.kind, self.element) {
            (RandomKind::UniformInt(IntRange::Full), _)  => (22, 1, [0, 1, 0, 0], 2),
            (RandomKind::UniformInt(IntRange::Small), _) => (32, 8, [0, 1, 0, 0], 2),
            (RandomKind::UniformInt(IntRange::Large), _) => (26, 13, [0, 0, 0, 0], 1),
            (RandomKind::Uniform, Half)                  => (20, 4, [0, 10, 8, 10], 2),
            (RandomKind::Uniform, _)                     => (19, 4, [0, 4, 0, 0], 2),
            (RandomKind::Bernoulli, Half)                => (19, 1, [0, 7, 5, 7], 2),
            (RandomKind::Bernoulli, _)                   => (19, 1, [0, 1, 0, 0], 2),
            (RandomKind::Normal, Half)                   => (20, 4, [0, 9, 7, 9], 2),
            (RandomKind::Normal, _)                      => (19, 3, [0, 3, 0, 0], 2),
            (RandomKind::Dropout, Half)                  => (22 + unpack, 2, [0, 10, 9, 12], 2),
            (RandomKind::Dropout, _)                     => (22 + unpack, 2, [0, 2, 0, 0], 2),
        };
        let lanes = if self.kind == RandomKind::UniformInt(IntRange::Large) { 1 } else { self.element.lanes() };
        let (vectors, tail) = work_of(worker, n, lanes);
        Parts::new([
            ("setup", Checked::new(setup)),
            ("loop", Checked::new(per_vector) * vectors),
            ("tail", Checked::new(tail_by_length[tail as usize])),
            ("exit", Checked::new(exit)),
        ])
    }
}

fn uniform_int_cycles(range: IntRange, target: &Target, n: u64) -> Result<Parts, Overflow> {
    const LAUNCH: u64 = 4;
    const PER_WORKER: u64 = 22;
    let (per_pair, odd_element) = if range == IntRange::Full { (1, 0) } else { (6, 2) };
    Parts::new([
        ("launch", LAUNCH.into()),
        ("worker setup", Checked::new(PER_WORKER) * target.workers),
        ("loop", Checked::new(per_pair) * (n / 2)),
        ("tail", Checked::new(odd_element) * (n % 2)),
    ])
}

/// Seeds and warms up the workers' generators. It has no elements.
#[derive(Debug, Clone, Copy)]
pub struct SetSeed;

impl Vertex for SetSeed {
    fn name(&self, _: &Target, _: u64) -> VertexName {
        classes::SET_SEED[0].of(&[])
    }

    fn poplibs(&self, target: &Target, _: u64) -> Result<Parts, Overflow> {
        Parts::new([("launch", Checked::new(14)), ("workers", Checked::new(27) * target.workers)])
    }

    fn flops(&self, _: u64) -> Checked {
        Checked::new(0)
    }

    fn bytes(&self, _: &Target, _: u64) -> Result<Parts, Overflow> {
        Parts::new([("vertex state", Checked::new(12)), ("seed", Checked::new(8))])
    }

    fn coverage(&self, _: &Target, _: u64) -> Coverage {
        Coverage::Counted
    }

    fn slots(&self, _: &Target, _: u64, _: u64) -> Result<Parts, Overflow> {
        Parts::new([("setup", Checked::new(11)), ("warm-up", Checked::new(15)), ("exit", Checked::new(1))])
    }
}
