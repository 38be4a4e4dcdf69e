//! The faults that are found before a run, as Graphcore's assembler finds them.

use super::Packet;
use crate::family::asm::fault::{Fault, FaultKind};
use crate::family::asm::instructions::effect::Effect;
use crate::family::asm::instructions::{BUNDLE_BYTES, Kind};

/// `packets` are those of one section, which has this alignment.
pub fn first_fault(packets: &[Packet], alignment: u64) -> Option<Fault> {
    packets.iter().enumerate().find_map(|(index, packet)| {
        let (kind, message) = match packet.flaw {
            Some(flaw) => (FaultKind::IllegalBundle, flaw.into()),
            None => flaw_of_a_repeat(packet, &packets[index + 1..], alignment)?,
        };
        Some(Fault::before_the_run(kind, message, &packet.origin))
    })
}

fn flaw_of_a_repeat(packet: &Packet, later: &[Packet], alignment: u64) -> Option<(FaultKind, String)> {
    let repeat = packet.main.as_ref().filter(|main| matches!(main.row.effect, Effect::Repeat))?;
    if !packet.end().is_multiple_of(BUNDLE_BYTES) {
        return Some((FaultKind::RepeatAlignment, "the repeat's body does not start at a multiple of 8 bytes".into()));
    } else if alignment < BUNDLE_BYTES.into() {
        return Some((FaultKind::RepeatAlignment, "a section that has a repeat needs .align 8".into()));
    }
    let bundles = repeat.operands[1].immediate + 1;
    let flaw = (0..bundles).find_map(|place| {
        let is_in_place =
            |bundle: &&Packet| bundle.is_a_bundle && bundle.address == packet.end() + place * BUNDLE_BYTES;
        let Some(bundle) = later.get(place as usize).filter(is_in_place) else {
            return Some(format!("the repeat's body must be {bundles} bundles, but only {place} follow it"));
        };
        let barred = bundle.instructions().find(|one| matches!(one.row.kind, Kind::Control | Kind::System))?;
        Some(format!("{} cannot be in a repeat's body", barred.row.mnemonic))
    });
    flaw.map(|message| (FaultKind::RepeatBody, message))
}
