//! What any vertex's record says when its tensor is too large for its tiles.

use crate::cost::vertex::MOST_ELEMS_PER_TILE;
use crate::error::{Error, invalid};
use crate::ipu::Target;
use crate::note::NoteCode;
use crate::ops::Context;
use crate::param::Param;
use crate::plan::bisect;
use crate::report::Record;
use crate::words::{counted, grouped};

/// A larger `--tiles` at which `works` holds, the fewest that bisection finds. Costs are not monotonic in tiles, so
/// nothing is said of other counts but the whole chip, which is what a program would use.
pub fn on_tiles(
    target: &Target,
    tiles: u64,
    works: impl Fn(u64) -> bool,
    cycles_on_all: impl FnOnce() -> Option<u64>,
) -> String {
    let Some(working) = (tiles + 1..=target.tiles).rev().find(|&tiles| works(tiles)) else {
        return "no --tiles is enough, so split the tensor".into();
    };
    let fewest = format!("--tiles {} would do", bisect(tiles, working, works));
    match (working == target.tiles).then(cycles_on_all).flatten() {
        Some(cycles) => format!("{fewest}, and --tiles all takes {}", counted(cycles, "cycle")),
        None => fewest,
    }
}

pub fn too_many_for_a_tile(flag: &Param, elems: u64, advice: &str) -> Error {
    let (found, most) = (grouped(elems), grouped(MOST_ELEMS_PER_TILE));
    invalid!("{flag}: {found} elements on one tile are out of range; a tile takes 0 to {most}; {advice}")
}

pub fn note_fit(context: &Context, record: &mut Record, bytes: u64, target: &Target, advice: impl FnOnce() -> String) {
    if bytes > target.tile_memory {
        context.note(record, NoteCode::DoesNotFit, || {
            format!("a tile has only {} bytes; {}", grouped(target.tile_memory), advice())
        });
    }
}
