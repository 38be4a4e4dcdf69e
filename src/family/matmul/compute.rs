//! PopLibs' estimate of each vertex's cycles for one step on a tile.

use super::vertex::{Method, Vertex, unit_depth};
use crate::ipu::ElementType::{Float, Half};
use crate::ipu::WORKERS as WORKER_COUNT;

pub const WORKERS: u64 = WORKER_COUNT as u64;

/// A tile's part of one step: grains of the groups, the inner side and the held side, and streamed positions.
#[derive(Debug, Clone, Copy)]
pub struct Share {
    pub groups: u64,
    pub inner: u64,
    pub held: u64,
    pub positions: u64,
}

/// A line that never passes a vertex's cycles. Its grains are those of all three sides, multiplied.
#[derive(Debug, Clone, Copy)]
pub struct Floor {
    pub fixed: u64,
    pub per_grain: u64,
    /// For each grain at each position, of which there are at least as many as workers.
    pub per_position: u64,
}

/// A worker's loop over its positions.
struct Loop {
    setup: u64,
    per_position: u64,
}

impl Loop {
    fn over(&self, positions: u64) -> u64 {
        self.setup + self.per_position * positions
    }
}

impl Share {
    fn most_on_a_worker(&self) -> u64 {
        self.positions.div_ceil(WORKERS)
    }

    /// A worker's figure does not always rise with its positions. The supervisor overlaps `overhead` with the slower.
    fn slowest_worker(&self, figure: impl Fn(u64) -> u64, overhead: u64) -> u64 {
        let (fuller, emptier) = (figure(self.most_on_a_worker()), figure(self.positions / WORKERS));
        (WORKERS * fuller.max(emptier)).max(WORKERS * fuller.min(emptier) + overhead)
    }
}

impl Vertex {
    pub fn cycles(&self, share: Share) -> u64 {
        match self.method {
            Method::Amp if self.fills_a_unit() => self.full_amp(share),
            Method::Amp => self.windowed_amp(share),
            Method::Slic => self.slic(share),
            Method::Hmac => self.hmac(share),
            Method::Vmac => self.vmac(share),
            Method::OuterProduct => {
                WORKERS * (25 + share.held * share.groups * self.worker_loop().over(share.most_on_a_worker()))
            }
        }
    }

    pub fn floor(&self) -> Floor {
        let (fixed, per_grain, passes) = match self.method {
            Method::Amp if self.fills_a_unit() => (65, 18 + 4 * self.grain.held, self.passes_per_grain()),
            Method::Amp => (212, 40 + self.passes_per_grain() * (4 * self.units + 49), self.passes_per_grain()),
            Method::Slic => (21 + self.slic_load(), 18, 1),
            Method::Hmac => (self.hmac_fixed() + 38, 10, 1),
            Method::Vmac => (100, 24, 1),
            Method::OuterProduct => (25 * WORKERS, 0, 1),
        };
        let Loop { setup, per_position } = self.worker_loop();
        Floor { fixed, per_grain: per_grain + passes * WORKERS * setup, per_position: passes * per_position }
    }

    /// For all but the shortest runs, which cost more.
    fn worker_loop(&self) -> Loop {
        let (is_whole, inner) = (self.grain.inner.is_multiple_of(self.input.lanes()), self.grain.inner);
        let (setup, per_position) = match (self.method, self.input, self.partials) {
            (Method::Amp, Float, _) => (if self.fills_a_unit() { 22 } else { 32 }, 8),
            (Method::Amp, ..) if !self.fills_a_unit() => (33, 4),
            (Method::Amp, ..) => (if self.is_narrow() { 29 } else { 19 }, 4),
            (Method::Slic, ..) => (28, 4 / self.units),
            // Each position is a dot product over the grain, by vectors if it is whole ones.
            (Method::Hmac, Float, _) => (51, 7 + if is_whole { 7 + inner / 2 } else { 8 + 2 * inner }),
            (Method::Hmac, _, Float) => (31, 2 + if is_whole { 6 + inner / 4 } else { 7 + inner }),
            (Method::Hmac, ..) => (45, 7 + if is_whole { 10 + inner / 4 } else { 12 + inner }),
            (Method::Vmac, _, Float) => (19, 15),
            (Method::Vmac, ..) => match self.grain.groups {
                4 => (18, 13),
                8 => (13, 25),
                _ => (25, 50),
            },
            (Method::OuterProduct, Half, _) => (10, 20),
            (Method::OuterProduct, ..) => (11, 14),
        };
        Loop { setup, per_position }
    }

    fn fills_a_unit(&self) -> bool {
        self.grain.inner == unit_depth(self.input)
    }

    /// The amp kernel for half partials on eight units.
    fn is_narrow(&self) -> bool {
        self.partials == Half && self.units == 8
    }

    fn is_wide(&self) -> bool {
        self.input == Half && !self.is_narrow()
    }

    fn passes_per_grain(&self) -> u64 {
        self.grain.held / self.units
    }

    fn clear_partials(&self, share: Share) -> u64 {
        WORKERS * share.held * share.groups * (5 + (share.positions * self.grain.held).div_ceil(2 * WORKERS))
    }

    /// Each pass loads the units and streams every position. The first over a result also zeroes it.
    fn full_amp(&self, share: Share) -> u64 {
        let (units, looped) = (self.units, self.worker_loop());
        let short_runs = match self.input {
            Float => [0, 47, 46],
            _ if self.is_narrow() => [0, 39, 40],
            _ => [0, 26, 35],
        };
        let later_worker =
            |positions: u64| short_runs.get(positions as usize).copied().unwrap_or(looped.over(positions));
        let first_worker = |positions: u64| match (positions, self.input) {
            (0, _) => 0,
            (_, Float) => later_worker(positions) + 2 + positions * units / 2,
            _ if self.is_narrow() => later_worker(positions) + 2 + 2 * positions,
            _ => later_worker(positions) - 1,
        };
        let (passes, load, moved) = (self.passes_per_grain(), 4 * units, u64::from(!self.is_narrow()));
        let first =
            23 + moved + share.held * (19 - moved + passes * (7 + load + share.slowest_worker(first_worker, 14)));
        let later = 16 - moved + share.held * (19 + passes * (6 + load + share.slowest_worker(later_worker, 14)));
        let wide_setup = if self.is_wide() { 24 + 18 * share.inner * share.groups } else { 0 };
        50 + wide_setup + share.groups * (first + (share.inner - 1) * later)
    }

    /// The convolution kernel, whose window makes up the depth of a unit.
    fn windowed_amp(&self, share: Share) -> u64 {
        let (looped, for_half_partials) = (self.worker_loop(), u64::from(self.partials == Half));
        let short_runs = self.input.half_or([17, 40, 44 + u64::from(self.is_wide())], [17, 44, 55]);
        let worker = |positions: u64| {
            short_runs.get(positions as usize).copied().unwrap_or(looped.over(positions)) + for_half_partials
        };
        let is_quarter_deep = 4 * self.grain.inner == unit_depth(self.input);
        let pass = 4 * self.units + 49 + 14 * u64::from(is_quarter_deep) + share.slowest_worker(worker, 9);
        let per_inner_grain = 14 + share.held * (40 + self.passes_per_grain() * pass);
        212 + 6 * for_half_partials
            + self.clear_partials(share)
            + share.groups * (17 + 23 * share.held + share.inner * per_inner_grain)
    }

    fn hmac_fixed(&self) -> u64 {
        self.input.half_or(self.partials.half_or(161, 199), 112)
    }

    fn hmac(&self, share: Share) -> u64 {
        let overwrites = (self.input, self.partials) == (Half, Float) && share.inner == 1;
        let per_grain = 10 + WORKERS * self.worker_loop().over(share.most_on_a_worker());
        let clear = if overwrites { 0 } else { self.clear_partials(share) };
        self.hmac_fixed() + clear + share.groups * (23 + share.inner * (15 + share.held * per_grain))
    }

    /// Each worker keeps partials of its own, which are zeroed first and merged last.
    fn vmac(&self, share: Share) -> u64 {
        let positions = share.positions;
        let common_divisor =
            (1..=WORKERS).rev().find(|&divisor| WORKERS.is_multiple_of(divisor) && positions.is_multiple_of(divisor));
        let worker = self.worker_loop().over(positions / WORKERS + positions % WORKERS / common_divisor.unwrap_or(1));
        let (fixed, merge_setup, merge_step) = self.partials.half_or((100, 10, 12), (101, 9, 19));
        let merge = merge_setup + merge_step * share.most_on_a_worker() / self.grain.groups;
        let zeroing = positions.div_ceil(self.partials.lanes());
        fixed + share.groups * (36 + zeroing + merge + share.inner * (24 + WORKERS * worker))
    }

    /// The slic kernel that keeps half partials on two chains has loops of its own.
    fn is_narrow_slic(&self) -> bool {
        self.units == 2 && self.partials == Half
    }

    fn slic_load(&self) -> u64 {
        let saved = 4 * u64::from(self.is_narrow_slic());
        match self.grain.groups {
            1 => 54 - saved,
            2 => 129 - saved,
            4 => 117 - saved,
            8 => 270,
            _ => 530,
        }
    }

    fn slic(&self, share: Share) -> u64 {
        let [narrow, many_groups, float_partials] =
            [self.is_narrow_slic(), self.grain.groups > 4, self.partials == Float].map(u64::from);
        let looped = self.worker_loop();
        let worker = |positions: u64| {
            let row = match positions {
                0 => return 0,
                1 => 13,
                _ if positions < 5 + narrow => 13 + positions,
                _ => 10 + positions,
            };
            looped.over(row - float_partials) + narrow + 4 * many_groups + 3 * float_partials
        };
        let per_group =
            21 - 3 * narrow + 8 * many_groups + share.slowest_worker(worker, 0) + narrow * (2 + 2 * share.positions);
        24 - 3 * narrow + self.slic_load() + share.groups * per_group
    }
}
