//! A figure as the named amounts that make it up.

use smallvec::SmallVec;

use super::{Checked, Overflow};

/// No formula has more.
const MOST_PARTS: usize = 8;

/// Named amounts and their sum.
#[derive(Debug, Clone)]
pub struct Parts {
    named: SmallVec<[(&'static str, u64); MOST_PARTS]>,
    total: u64,
}

impl Parts {
    #[inline(always)]
    pub fn new(parts: impl IntoIterator<Item = (&'static str, Checked)>) -> Result<Self, Overflow> {
        let mut named = SmallVec::new();
        let mut total = Checked::new(0);
        for (name, amount) in parts {
            named.push((name, amount.get()?));
            total = total + amount;
        }
        Ok(Self { named, total: total.get()? })
    }

    /// Every part `factor` times over: a worker's slots as tile cycles.
    pub fn times(mut self, factor: u64) -> Result<Self, Overflow> {
        self.total = (Checked::new(self.total) * factor).get()?;
        // No part is larger than the total.
        for (_, amount) in &mut self.named {
            *amount *= factor;
        }
        Ok(self)
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The parts that are not zero.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.named.iter().copied().filter(|&(_, amount)| amount > 0)
    }
}
