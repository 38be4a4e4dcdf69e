//! `--staircase`: the order of rows that makes a matrix a staircase.

use std::sync::Arc;

use super::estimate::Front;
use super::estimate::stair::StairStep;
use crate::data::{Pass, Tensor};
use crate::error::{Result, invalid};

/// A file's rows, sorted by their leftmost entries. The rows of zeros come last, and are not listed.
pub struct SortedRows {
    /// Each row's leftmost column and its number in the file.
    rows: Vec<(u32, u32)>,
    pub steps: Vec<StairStep>,
}

impl SortedRows {
    pub fn of(input: &Arc<Tensor>, front: Front) -> Result<Self> {
        let (mut rows, mut has_room) = (Vec::<(u32, u32)>::new(), true);
        Pass::over(input).each_nonzero_by_row(|row, col, _: f64| {
            if has_room && rows.last().is_none_or(|&(_, last)| last != row as u32) {
                has_room = rows.try_reserve(1).map(|()| rows.push((col as u32, row as u32))).is_ok();
            }
        })?;
        if !has_room {
            return Err(invalid!("--staircase: there is not enough memory to sort the rows of {}", input.name));
        }
        rows.sort_unstable();
        let mut steps = vec![StairStep { rows: 0, end_col: front.cols }];
        for starting_together in rows.chunk_by(|one, other| one.0 == other.0) {
            let last = steps.last_mut().expect("there is a first step");
            let next = StairStep { rows: last.rows + starting_together.len() as u64, end_col: front.cols };
            last.end_col = starting_together[0].0.into();
            steps.push(next);
        }
        Ok(Self { rows, steps })
    }

    /// For each row of the file, where it goes.
    pub fn places(&self, rows: usize) -> Vec<u32> {
        let (mut places, mut of_zero_rows) = (vec![u32::MAX; rows], self.rows.len() as u32..);
        for (place, &(_, row)) in (0..).zip(&self.rows) {
            places[row as usize] = place;
        }
        places
            .iter_mut()
            .filter(|place| **place == u32::MAX)
            .zip(&mut of_zero_rows)
            .for_each(|(place, next)| *place = next);
        places
    }

    pub fn sorted(&self, values: &[f64]) -> Vec<f64> {
        let mut sorted = vec![0.0; values.len()];
        self.places(values.len()).into_iter().zip(values).for_each(|(place, &value)| sorted[place as usize] = value);
        sorted
    }
}
