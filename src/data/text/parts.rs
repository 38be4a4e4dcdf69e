//! Shares a long file's rows among threads. Each part is read by the same rules as a whole file is.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::rows::{Reading, Rows};
use crate::data::Content;
use crate::error::Result;
use crate::kernel::Engine;

const PART_BYTES: u64 = 1 << 18;
/// The first byte of a file in UTF-16 is at least this.
const LEAST_OF_A_WIDE_MARK: u8 = 0xfe;

/// The rows so far, and the parts that were read before their turn.
struct Progress {
    rows: Result<Rows>,
    parts_done: usize,
    waiting: BTreeMap<usize, Rows>,
}

/// Each part starts a line with a plain character, so that it has no byte order mark.
fn starts_of_parts(content: &Content) -> Result<Vec<u64>> {
    let mut starts = vec![0];
    if content.first(1)?.iter().all(|&byte| byte < LEAST_OF_A_WIDE_MARK) {
        for from in (1..content.length / PART_BYTES).map(|part| part * PART_BYTES) {
            let ahead = content.part(from..content.length).first(PART_BYTES / 64)?;
            let line_end = ahead.windows(2).position(|pair| pair[0] == b'\n' && pair[1].is_ascii());
            starts.extend(line_end.map(|place| from + place as u64 + 1));
        }
    }
    starts.push(content.length);
    Ok(starts)
}

/// A part that fails may only have been cut inside quotes, and it does not know its lines' numbers. So from there on,
/// the file is read in order.
pub fn read_rows(content: &Content, reading: Reading<'_>, engine: &Engine) -> Result<Rows> {
    let starts = if engine.threads() > 1 { starts_of_parts(content)? } else { vec![0, content.length] };
    let parts = starts.len() - 1;
    let has_failed = AtomicBool::new(false);
    let progress = Mutex::new(Progress { rows: Ok(Rows::new(reading)), parts_done: 0, waiting: BTreeMap::new() });
    let read_part = |(): &mut (), part: usize| {
        let mut rows = Rows::of_a_part(reading, part == 0);
        if has_failed.load(Ordering::Relaxed)
            || rows.read(&content.part(starts[part]..starts[part + 1]), reading).is_err()
            || !rows.has_passed_the_header(reading)
        {
            return has_failed.store(true, Ordering::Relaxed);
        }
        let Progress { rows: all, parts_done, waiting } = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.insert(part, rows);
        while let Some(next) = waiting.remove(parts_done) {
            if let Ok(Err(error)) = all.as_mut().map(|all| all.append(next)) {
                *all = Err(error);
            }
            *parts_done += 1;
        }
    };
    if parts > 1 {
        engine.quiet_stage(|stage| stage.share(parts, || (), read_part));
    }
    let Progress { rows, parts_done, .. } = progress.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut rows = rows?;
    rows.read(&content.part(starts[parts_done]..content.length), reading)?;
    Ok(rows)
}
