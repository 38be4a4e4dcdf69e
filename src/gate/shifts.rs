//! Which parts account for the change in a total.

use std::collections::HashMap;

use serde::Serialize;

/// The cycles of one part, before and after. A part that is not there has none.
#[derive(Debug, Serialize)]
pub struct Shift {
    pub name: String,
    pub old: u64,
    pub new: u64,
}

impl Shift {
    pub fn size(&self) -> u64 {
        self.new.abs_diff(self.old)
    }
}

/// Those that moved, with the largest move first. Parts that share a name are taken together.
pub fn shifts<'a>(old: impl Iterator<Item = (&'a str, u64)>, new: impl Iterator<Item = (&'a str, u64)>) -> Vec<Shift> {
    let mut shifts: Vec<Shift> = Vec::new();
    let mut places = HashMap::new();
    let sides = new.map(|(name, cycles)| (name, 0, cycles)).chain(old.map(|(name, cycles)| (name, cycles, 0)));
    for (name, old, new) in sides {
        let place = *places.entry(name).or_insert(shifts.len());
        if place == shifts.len() {
            shifts.push(Shift { name: name.into(), old: 0, new: 0 });
        }
        shifts[place].old = shifts[place].old.saturating_add(old);
        shifts[place].new = shifts[place].new.saturating_add(new);
    }
    shifts.retain(|shift| shift.size() > 0);
    shifts.sort_by_key(|shift| std::cmp::Reverse(shift.size()));
    shifts
}
