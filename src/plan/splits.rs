//! A split of a length is *tight* if no fewer parts give so small a share. Planners try only those.

/// Every tight number of parts, rising.
pub fn tight_splits(length: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(1), move |&parts| (parts < length).then(|| length.div_ceil(length.div_ceil(parts) - 1)))
}

pub fn is_tight(parts: u64, length: u64) -> bool {
    parts <= length && (parts - 1) * length.div_ceil(parts) < length
}

/// Each number of tiles, falling from `most_tiles`, that makes a tight split together with `steps` in time. It comes
/// with a tile's share.
pub fn tight_splits_downwards(length: u64, steps: u64, most_tiles: u64) -> impl Iterator<Item = (u64, u64)> {
    let mut tiles = most_tiles.min(length / steps);
    std::iter::from_fn(move || {
        while tiles > 0 {
            let share = length.div_ceil(tiles * steps);
            let parts = length.div_ceil(share);
            tiles = (parts - 1) / steps;
            if (tiles + 1) * steps == parts {
                return Some((tiles + 1, share));
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_lists_hold_just_the_tight_splits() {
        for length in 1..100 {
            assert!(tight_splits(length).eq((1..=length).filter(|&parts| is_tight(parts, length))));
            for steps in 1..6 {
                let tight = (1..=30).rev().filter(|tiles| is_tight(tiles * steps, length));
                assert!(tight_splits_downwards(length, steps, 30).map(|(tiles, _)| tiles).eq(tight));
            }
        }
    }
}
