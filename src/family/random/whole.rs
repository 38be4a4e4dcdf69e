//! A whole `poprand` call with a seed, which leaves every tile's generators as it found them.

use super::estimate::SetSeed;
use crate::cost::call::Call;
use crate::cost::vertex::{Coverage, Placement, Vertex};
use crate::cost::{Caveat, Checked, Cost, Model, Overflow};

/// Saving and restoring are PopLibs' figures from 2019, before they moved into Poplar.
const LAUNCH_CYCLES: u64 = 14;
const SAVE_CYCLES_PER_WORKER: u64 = 7;
const RESTORE_CYCLES_PER_WORKER: u64 = 10;

fn seed(call: &mut Call, placement: &Placement, own_cycles: u64) -> Result<(), Overflow> {
    if placement.tiles > 1 {
        call.exchange("seed", Checked::new(size_of::<u64>() as u64))?;
    }
    call.compute("set-seed", own_cycles);
    Ok(())
}

pub fn seeding(placement: &Placement, _: Model, own_cycles: u64) -> Result<Call, Overflow> {
    let mut call = Call::default();
    seed(&mut call, placement, own_cycles).map(|()| call)
}

pub fn generating(placement: &Placement, _: Model, own_cycles: u64) -> Result<Call, Overflow> {
    let (workers, mut call) = (placement.target.workers, Call::default());
    call.compute("save-seeds", LAUNCH_CYCLES + SAVE_CYCLES_PER_WORKER * workers);
    seed(&mut call, placement, SetSeed.poplibs(&placement.target, 0)?.total())?;
    call.compute("generate", own_cycles);
    call.compute("restore-seeds", LAUNCH_CYCLES + RESTORE_CYCLES_PER_WORKER * workers);
    Ok(call)
}

/// The cost of the whole call, and a caveat if its kernel would fail.
pub fn estimate(vertex: &impl Vertex, placement: &Placement, model: Model) -> Result<(Cost, Option<Caveat>), Overflow> {
    let estimate = placement.estimate(vertex)?;
    let own = estimate.cost(model);
    let steps = generating(placement, model, own.cycles()?)?.into_steps().into();
    let fails = matches!(estimate.coverage, Coverage::Fails(_));
    Ok((Cost { steps, ..own }, fails.then_some(Caveat::limit("the real kernel fails with so many elements on a tile"))))
}
