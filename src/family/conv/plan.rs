//! A plan: a form, split over tiles and in time.

use std::ops::{Index, IndexMut};

use super::form::Form;
use super::problem::Rewrites;
use super::vertex::{Share, Vertex};

/// What a plan splits over tiles, in the order in which the search chooses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Groups,
    Held,
    Inner,
    /// The kernel's rows.
    Taps,
    Batch,
    Rows,
    Cols,
}

impl Side {
    pub const ALL: [Self; 7] = [Self::Groups, Self::Held, Self::Inner, Self::Taps, Self::Batch, Self::Rows, Self::Cols];
}

/// A figure for each side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sides<T = u64>(pub [T; Side::ALL.len()]);

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

impl Sides {
    pub const ONES: Self = Self([1; Side::ALL.len()]);

    /// The other sides are 1.
    pub fn of(figures: impl IntoIterator<Item = (Side, u64)>) -> Self {
        let mut sides = Self::ONES;
        figures.into_iter().for_each(|(side, figure)| sides[side] = figure);
        sides
    }

    pub fn product(&self) -> u64 {
        self.0.into_iter().fold(1, u64::saturating_mul)
    }
}

/// Steps in time, along at most one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial {
    pub held: u64,
    pub inner: u64,
    /// Whether the streamed operand is sent once, before steps along the held side, and kept.
    pub hoist: bool,
}

impl Serial {
    pub const ONE_STEP: Self = Self { held: 1, inner: 1, hoist: false };

    pub fn steps(&self) -> u64 {
        self.held * self.inner
    }

    pub fn steps_along(&self, side: Side) -> u64 {
        match side {
            Side::Held => self.held,
            Side::Inner => self.inner,
            _ => 1,
        }
    }

    /// How often the streamed operand is sent.
    pub fn streamings(&self) -> u64 {
        if self.hoist { 1 } else { self.steps() }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Plan<'a> {
    pub form: &'a Form<'a>,
    pub split: Sides,
    pub serial: Serial,
}

/// All that a plan has chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choices {
    pub rewrites: Rewrites,
    pub vertex: Vertex,
    pub split: Sides,
    pub serial: Serial,
}

impl Plan<'_> {
    pub fn share(&self) -> Share {
        let of = |side| self.form.lengths[side].div_ceil(self.split[side] * self.serial.steps_along(side));
        Share {
            group_grains: of(Side::Groups),
            held_grains: of(Side::Held),
            inner_grains: of(Side::Inner),
            taps: of(Side::Taps),
            images: of(Side::Batch),
            height: of(Side::Rows),
            length: of(Side::Cols) * self.form.col_grain,
        }
    }

    pub fn choices(&self) -> Choices {
        Choices {
            rewrites: self.form.rewritten.rewrites,
            vertex: self.form.vertex,
            split: self.split,
            serial: self.serial,
        }
    }
}

impl Choices {
    /// Of plans that cost the same, the least by this is taken.
    pub fn preference(&self, prefers_swap: bool) -> impl Ord + use<> {
        let Rewrites { swap, expand, fold, combine } = self.rewrites;
        let Vertex { method, partials, units, grain, .. } = self.vertex;
        (swap != prefers_swap, expand, fold, combine, method, partials.bytes(), units, grain, self.split, self.serial)
    }
}
