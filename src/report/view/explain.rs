//! What lies behind a cost: the little that is always shown, and all of it for `--explain`.

use super::bars::bar;
use super::figures::percent;
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Document, Grid};
use crate::report::{CyclePart, Detail, Launch, Named, Record, VertexDetail};
use crate::words::{counted, grouped};

const BAR_CELLS: usize = 24;
/// Launches shown at each end of a long schedule.
const END_LAUNCHES: usize = 12;

pub fn essentials(document: &mut Document, record: &Record) {
    match &record.detail {
        Detail::Vertex(detail) => {
            if let (Some(split), Some(asked)) = (detail.split, record.params.get("split"))
                && asked.as_str() != Some(split)
            {
                document.text(format!("The automatic split is {split}; --explain shows what the others would cost."));
            }
            if let Some((best, worst)) =
                detail.rounds.as_ref().and_then(|rounds| rounds.counted_best.zip(rounds.counted_worst))
            {
                document.text(format!(
                    "counted_cycles is an expected value: {} at best and {} at worst.",
                    grouped(best),
                    grouped(worst)
                ));
            }
        }
        Detail::Qr(qr) => shares(document, "Tasks", "tasks", &qr.task_counts.0),
        Detail::Sparse(layer) => {
            document.text(match layer.sparsity {
                "block" => format!("Block sparsity, {}: {}.", layer.structure, counted(layer.blocks, "block")),
                _ => format!("Element sparsity, {}.", layer.structure),
            });
            let passes: Vec<_> = layer.pass_flops.0.iter().copied().filter(|&(_, flops)| flops > 0).collect();
            if passes.len() > 1 {
                shares(document, "Flops by pass", "flops", &passes);
            }
        }
        Detail::Nothing {} => {}
    }
}

pub fn everything(document: &mut Document, record: &Record) {
    match &record.detail {
        Detail::Vertex(detail) => vertex(document, detail),
        Detail::Qr(qr) => launches(document, qr.launches.as_deref().unwrap_or_default()),
        Detail::Sparse(_) | Detail::Nothing {} => {}
    }
}

/// Amounts with their share of the whole, and the whole.
fn shares(document: &mut Document, heading: &str, unit: &str, parts: &[(&str, u64)]) {
    let total = parts.iter().map(|(_, amount)| amount).sum();
    let rows = parts.iter().map(|&(name, amount)| {
        vec![name.into(), grouped(amount), percent(amount, total), bar(amount, total, BAR_CELLS)]
    });
    let total_row = vec!["total".into(), grouped(total), String::new(), String::new()];
    document.heading(heading);
    document.grid(
        Grid::new([("part", Left), (unit, Right), ("share", Right), ("", Left)], rows.chain([total_row]))
            .without_header(),
    );
}

fn vertex(document: &mut Document, detail: &VertexDetail) {
    let cycles = |parts: &[CyclePart]| -> Vec<_> { parts.iter().map(|part| (part.name, part.cycles)).collect() };
    let heading = format!("Cycles by the poplibs model, on a tile with {}", counted(detail.tile_elems, "element"));
    shares(document, &heading, "cycles", &cycles(&detail.parts.poplibs));
    if let Some((parts, slots)) = detail.parts.counted.as_ref().zip(detail.worker_slots) {
        shares(
            document,
            "Cycles by the counted model: 6 for each slot of the busiest worker",
            "cycles",
            &cycles(parts),
        );
        let busiest = slots.into_iter().max().unwrap_or(0);
        let rows = (0..).zip(slots).map(|(worker, slots): (u64, _)| {
            vec![format!("worker {worker}"), grouped(slots), percent(slots, busiest), bar(slots, busiest, BAR_CELLS)]
        });
        document.heading("Slots that each worker issues");
        document
            .grid(Grid::new([("worker", Left), ("slots", Right), ("load", Right), ("", Left)], rows).without_header());
    }
    if !detail.splits.is_empty() {
        let rows = detail.splits.iter().map(|option| {
            let remarks = [(Some(option.split) == detail.split, "chosen"), (option.kernel_limit, "kernel-limit")];
            let remarks: Vec<&str> =
                remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect();
            vec![
                option.split.into(),
                grouped(option.poplibs_cycles),
                option.counted_cycles.map_or("-".into(), grouped),
                grouped(option.tile_bytes),
                remarks.join(", "),
            ]
        });
        document.heading("What each split would cost");
        document.grid(Grid::new(
            [("split", Left), ("poplibs_cycles", Right), ("counted_cycles", Right), ("tile_bytes", Right), ("", Left)],
            rows,
        ));
    }
    let bytes: Vec<_> = detail.memory.iter().map(|part| (part.name, part.bytes)).collect();
    shares(document, "Bytes on the fullest tile, without code and stacks", "bytes", &bytes);
}

fn launches(document: &mut Document, launches: &[Launch]) {
    let busiest = launches.iter().map(|launch| launch.flops).max().unwrap_or(0);
    let row = |(index, launch): (usize, &Launch)| {
        let count = |counts: &Named<u64>, is_kind: fn(&str) -> bool| {
            grouped(counts.0.iter().filter(|(name, _)| is_kind(name)).map(|(_, count)| count).sum())
        };
        let kinds: [fn(&str) -> bool; 3] = [
            |name| name.starts_with("factorize"),
            |name| !name.contains("factorize"),
            |name| name.contains("-factorize"),
        ];
        let [factorize, apply, fused] = kinds.map(|is_kind| count(&launch.task_counts, is_kind));
        vec![
            grouped(index as u64 + 1),
            factorize,
            apply,
            fused,
            grouped(launch.flops),
            bar(launch.flops, busiest, BAR_CELLS * 2 / 3),
        ]
    };
    let hidden = if launches.len() > 3 * END_LAUNCHES { END_LAUNCHES..launches.len() - END_LAUNCHES } else { 0..0 };
    let mut rows: Vec<Vec<String>> =
        launches.iter().enumerate().filter(|(index, _)| !hidden.contains(index)).map(row).collect();
    if !hidden.is_empty() {
        rows.insert(
            END_LAUNCHES,
            vec!["...".into(); 5].into_iter().chain([format!("{} more", grouped(hidden.len() as u64))]).collect(),
        );
    }
    document.heading("Tasks and flops of each launch");
    document.grid(Grid::new(
        [("launch", Right), ("factorize", Right), ("apply", Right), ("fused", Right), ("flops", Right), ("", Left)],
        rows,
    ));
}
