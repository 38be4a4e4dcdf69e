//! A worker's aux pipe: its accumulators, its generator and its control registers, and the effects that use them.

use super::control_registers::{FP_CLR, FP_CTL, FP_STS, PRNG_0_0, PRNG_0_1, PRNG_1_0, PRNG_1_1, PRNG_SEED, TAS};
use super::effect::{Effect, chosen_bytes};
use super::lanes::{Lanes, finite_or_nan, from_float, greatest, rounded_with_noise, to_float, to_half};
use crate::family::random::kernel::Generator;

const ACCUMULATORS: usize = 32;
const ROUNDS_STOCHASTICALLY: u32 = 1 << 19;
const OVERFLOWS_TO_NAN: u32 = 1 << 20;
/// The lowest three enable exceptions, which are not modelled.
pub const FP_CONTROL_BITS: u32 = 0b111 | ROUNDS_STOCHASTICALLY | OVERFLOWS_TO_NAN;
const CLEARS_ACCUMULATORS: u32 = 1 << 3;

/// An instruction's operands other than its result.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub lanes: Lanes,
    pub x: u128,
    pub y: u128,
    pub z: u32,
}

#[derive(Clone)]
pub struct FloatUnit {
    accumulators: [u32; ACCUMULATORS],
    generator: Generator,
    pub control: u32,
    /// `$TAS`, the scale of `axpy` and `mix`.
    scale: u32,
}

impl Inputs {
    #[inline(always)]
    fn x(&self, lane: usize) -> f64 {
        self.lanes.value(self.x, lane)
    }

    #[inline(always)]
    fn y(&self, lane: usize) -> f64 {
        self.lanes.value(self.y, lane)
    }

    fn exact(&self, lane: usize) -> (f64, f64) {
        (self.lanes.exact(self.x, lane), self.lanes.exact(self.y, lane))
    }
}

fn as_a_float(value: f64) -> f64 {
    from_float(to_float(value))
}

fn with_word(pair: u64, is_upper: bool, word: u32) -> u64 {
    let shift = if is_upper { 32 } else { 0 };
    pair & !(u64::from(u32::MAX) << shift) | u64::from(word) << shift
}

impl FloatUnit {
    pub fn new(generator: Generator) -> Self {
        Self { accumulators: [0; ACCUMULATORS], generator, control: 0, scale: 0 }
    }

    pub fn get(&self, register: u32) -> Option<u32> {
        let Generator { s0, s1 } = self.generator;
        match register {
            FP_STS | FP_CLR | PRNG_SEED => Some(0),
            FP_CTL => Some(self.control),
            TAS => Some(self.scale),
            PRNG_0_0 => Some(s0 as u32),
            PRNG_0_1 => Some((s0 >> 32) as u32),
            PRNG_1_0 => Some(s1 as u32),
            PRNG_1_1 => Some((s1 >> 32) as u32),
            _ => None,
        }
    }

    pub fn put(&mut self, register: u32, value: u32) {
        match register {
            FP_CLR if value & CLEARS_ACCUMULATORS != 0 => self.accumulators = [0; ACCUMULATORS],
            FP_CTL => self.control = value & FP_CONTROL_BITS,
            TAS => self.scale = value,
            PRNG_0_0 | PRNG_0_1 => self.generator.s0 = with_word(self.generator.s0, register == PRNG_0_1, value),
            PRNG_1_0 | PRNG_1_1 => self.generator.s1 = with_word(self.generator.s1, register == PRNG_1_1, value),
            PRNG_SEED => self.generator = Generator::of_a_word(value),
            _ => {}
        }
    }

    /// The result of an effect of the aux pipe.
    #[inline]
    pub fn apply(&mut self, effect: Effect, inputs: Inputs) -> u64 {
        let lanes = inputs.lanes;
        let overflows_to_nan = self.control & OVERFLOWS_TO_NAN != 0;
        match effect {
            Effect::Bits(operation) => operation(inputs.x as u64, inputs.y as u64),
            Effect::Bytes(choice) => chosen_bytes(choice, inputs.x as u32, inputs.y as u32).into(),
            Effect::Arithmetic(operation) => self.results(lanes, |lane| operation(inputs.x(lane), inputs.y(lane))),
            Effect::Function(function) if lanes.are_halves => {
                lanes.joined(|lane| to_half(function(inputs.x(lane)), overflows_to_nan))
            }
            Effect::Function(function) => to_float(function(inputs.x(0))).into(),
            Effect::Select(select) => lanes.joined(|lane| {
                let (x, y) = inputs.exact(lane);
                lanes.nearest(select(x, y))
            }),
            Effect::Compare(holds) => lanes.joined(|lane| {
                let (x, y) = inputs.exact(lane);
                if holds(x, y) { lanes.all_ones() } else { 0 }
            }),
            Effect::Accumulate(term) => self.accumulate(lanes, |lane| term(inputs.x(lane), inputs.y(lane))),
            Effect::Special(special) => special(self, inputs),
            _ => unreachable!("the table gives the aux pipe no other effect"),
        }
    }

    /// Halves are rounded stochastically if that is on.
    fn results(&mut self, lanes: Lanes, value_of: impl Fn(usize) -> f64) -> u64 {
        let overflows_to_nan = self.control & OVERFLOWS_TO_NAN != 0;
        if !lanes.are_halves {
            return lanes.joined(|lane| to_float(value_of(lane)));
        } else if self.control & ROUNDS_STOCHASTICALLY == 0 {
            return lanes.joined(|lane| to_half(value_of(lane), overflows_to_nan));
        }
        let low = self.generator.step();
        let high = self.generator.step();
        lanes.joined(|lane| {
            let noise = u32::from((low >> (16 * lane)) as u16) | u32::from((high >> (8 * lane)) as u8) << 16;
            to_half(rounded_with_noise(value_of(lane), noise), overflows_to_nan)
        })
    }

    /// Lane i comes from the accumulator `first` + 2i.
    fn results_from_accumulators(&mut self, lanes: Lanes, first: usize) -> u64 {
        let values: [f64; 4] = std::array::from_fn(|lane| from_float(self.accumulators[first + 2 * lane]));
        self.results(lanes, |lane| if lanes.are_halves { finite_or_nan(values[lane]) } else { values[lane] })
    }

    fn accumulate(&mut self, lanes: Lanes, term_of: impl Fn(usize) -> f64) -> u64 {
        for (lane, sum) in self.accumulators.iter_mut().step_by(2).take(lanes.count).enumerate() {
            *sum = to_float(from_float(*sum) + as_a_float(term_of(lane)));
        }
        0
    }

    fn pair(&self, lower: usize, upper: usize) -> u64 {
        with_word(self.accumulators[lower].into(), true, self.accumulators[upper])
    }
}

/// The effects that the table calls special.
impl FloatUnit {
    pub fn clamp(&mut self, Inputs { lanes, x, y, .. }: Inputs) -> u64 {
        let lowest = lanes.exact(y, 0);
        let highest = lanes.exact(y, 1);
        lanes.joined(|lane| {
            lanes.nearest(match lanes.exact(x, lane) {
                value if value.is_nan() || lowest.is_nan() || highest.is_nan() => f64::NAN,
                value if value > highest => highest,
                value => greatest(value, lowest),
            })
        })
    }

    pub fn classify(&mut self, Inputs { lanes, x, .. }: Inputs) -> u64 {
        (0..lanes.count).map(|lane| u64::from(lanes.class(lanes.exact(x, lane))) << (8 * lane)).sum()
    }

    pub fn symmetric_uniform(&mut self, Inputs { lanes, x, .. }: Inputs) -> u64 {
        let largest = f64::from(lanes.all_ones());
        lanes.joined(|lane| lanes.nearest((2.0 * f64::from(lanes.bits(x, lane)) - largest) / (2.0 * (largest + 1.0))))
    }

    pub fn convert_to_whole(&mut self, inputs: Inputs) -> u64 {
        let round = match inputs.y {
            1 => f64::ceil,
            2 => f64::floor,
            3 => f64::trunc,
            4 => f64::round,
            _ => f64::round_ties_even,
        };
        to_float(round(inputs.x(0))).into()
    }

    pub fn convert_to_signed(&mut self, inputs: Inputs) -> u64 {
        let whole = inputs.x(0).round_ties_even();
        (if f64::from(whole as i32) == whole { whole as i32 } else { i32::MIN }).cast_unsigned().into()
    }

    pub fn convert_to_unsigned(&mut self, inputs: Inputs) -> u64 {
        let whole = inputs.x(0).round_ties_even();
        if f64::from(whole as u32) == whole { whole as u64 } else { 0 }
    }

    pub fn convert_from_signed(&mut self, inputs: Inputs) -> u64 {
        to_float((inputs.x as i32).into()).into()
    }

    pub fn convert_from_unsigned(&mut self, inputs: Inputs) -> u64 {
        to_float((inputs.x as u32).into()).into()
    }

    pub fn convert_to_floats(&mut self, Inputs { lanes, x, .. }: Inputs) -> u64 {
        lanes.as_floats().joined(|lane| to_float(lanes.exact(x, lane)))
    }

    /// A single float goes to both halves.
    pub fn convert_to_halves(&mut self, inputs: Inputs) -> u64 {
        let halves = self.results(inputs.lanes.as_halves(), |lane| finite_or_nan(inputs.x(lane)));
        if inputs.lanes.count == 1 { halves << 16 | halves } else { halves }
    }

    pub fn sum_pairs(&mut self, inputs: Inputs) -> u64 {
        inputs.lanes.pairs().as_floats().joined(|pair| to_float(inputs.x(2 * pair) + inputs.x(2 * pair + 1)))
    }

    pub fn greatest_of_pairs(&mut self, Inputs { lanes, x, .. }: Inputs) -> u64 {
        lanes.pairs().joined(|pair| lanes.nearest(greatest(lanes.exact(x, 2 * pair), lanes.exact(x, 2 * pair + 1))))
    }

    /// As in the manual's pseudo-code, it takes the magnitude of the accumulator too.
    pub fn accumulate_magnitudes(&mut self, inputs: Inputs) -> u64 {
        for sum in self.accumulators.iter_mut().step_by(2).take(inputs.lanes.count) {
            *sum = f32::from_bits(*sum).abs().to_bits();
        }
        self.accumulate(inputs.lanes, |lane| inputs.x(lane).abs())
    }

    pub fn accumulate_outer_product(&mut self, inputs: Inputs) -> u64 {
        self.accumulate(Lanes { count: 4, ..inputs.lanes }, |lane| inputs.x(lane % 2) * inputs.y(lane / 2))
    }

    pub fn accumulate_dot_products(&mut self, inputs: Inputs) -> u64 {
        let product = |lane| inputs.x(lane) * inputs.y(lane);
        self.accumulate(inputs.lanes.pairs(), |pair| product(2 * pair) + product(2 * pair + 1))
    }

    /// It returns what the accumulators held.
    fn exchange_accumulators(&mut self, lanes: Lanes, value_of: impl Fn(usize) -> f64) -> u64 {
        let earlier = self.results_from_accumulators(lanes, 0);
        (0..lanes.count).for_each(|lane| self.accumulators[2 * lane] = to_float(value_of(lane)));
        earlier
    }

    pub fn scale_and_add(&mut self, inputs: Inputs) -> u64 {
        let scale = from_float(self.scale);
        self.exchange_accumulators(inputs.lanes, |lane| as_a_float(scale * inputs.x(lane)) + inputs.y(lane))
    }

    pub fn mix(&mut self, inputs: Inputs) -> u64 {
        let [of_x, of_y] = [0, 1].map(|lane| inputs.lanes.value(self.scale.into(), lane));
        self.exchange_accumulators(inputs.lanes, |lane| of_x * inputs.x(lane) + of_y * inputs.y(lane))
    }

    pub fn read_accumulators(&mut self, inputs: Inputs) -> u64 {
        self.results_from_accumulators(inputs.lanes, 0)
    }

    /// Each lane is a chain of four accumulators, 4 apart. The two low bits of y choose among the chains.
    pub fn shift_accumulators(&mut self, inputs: Inputs) -> u64 {
        let first = (inputs.y & 1) as usize + 16 * (inputs.y >> 1 & 1) as usize;
        let shifted_out = self.results_from_accumulators(inputs.lanes, first);
        for lane in 0..inputs.lanes.count {
            let chain = &mut self.accumulators[first + 2 * lane..];
            (chain[0], chain[4], chain[8], chain[12]) = (chain[4], chain[8], chain[12], to_float(inputs.x(lane)));
        }
        shifted_out
    }

    /// It works on raw bits. z is the phase of a transposition.
    pub fn interleave_accumulators(&mut self, Inputs { lanes, x, y, z: phase }: Inputs) -> u64 {
        let shifted_out = self.pair(1, 3);
        if phase == 0 {
            self.accumulators[1] = self.accumulators[5];
            self.accumulators[3] = self.accumulators[7];
        }
        for lane in 0..lanes.count {
            self.accumulators[4 * lane + 2 * phase as usize] = lanes.bits(y, lane) << 16 | lanes.bits(x, lane);
        }
        shifted_out
    }

    /// It works on raw bits. x is the phase.
    pub fn step_accumulators(&mut self, inputs: Inputs) -> u64 {
        let (shifted_out, last, distance) =
            if inputs.x == 0 { (self.pair(0, 2), 11, 3) } else { (self.pair(1, 3), 7, 4) };
        for odd in (1..=last).step_by(2) {
            self.accumulators[odd] = self.accumulators[odd + distance];
        }
        shifted_out
    }

    pub fn random_word(&mut self, _: Inputs) -> u64 {
        self.generator.word()
    }

    pub fn gaussians(&mut self, Inputs { lanes, .. }: Inputs) -> u64 {
        lanes.joined(|_| lanes.nearest(self.generator.gaussian()))
    }

    /// y is the chance of keeping a lane, in 17 bits.
    pub fn random_mask(&mut self, Inputs { lanes, x, y, .. }: Inputs) -> u64 {
        let word = self.generator.word().into();
        let is_kept = |lane| lanes.bits(word, lane) % (1 << 16) < y as u32 % (1 << 17);
        lanes.joined(|lane| if is_kept(lane) { lanes.bits(x, lane) } else { 0 })
    }
}
