//! A progress bar on standard error, for a kernel or a search that takes over a second.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressStyle;

use crate::kernel::Progress;

const QUIET_TIME: Duration = Duration::from_secs(1);

pub struct ProgressBar {
    started: Instant,
    stage: Mutex<Stage>,
}

#[derive(Default)]
struct Stage {
    activity: &'static str,
    total: u64,
    done: u64,
    bar: Option<indicatif::ProgressBar>,
}

impl ProgressBar {
    pub fn on_a_terminal() -> Option<Self> {
        std::io::stderr().is_terminal().then(|| Self { started: Instant::now(), stage: Mutex::default() })
    }

    fn stage(&self) -> MutexGuard<'_, Stage> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress for ProgressBar {
    fn start(&self, activity: &'static str, total: u64) {
        *self.stage() = Stage { activity, total, ..Stage::default() };
    }

    fn advance(&self, done: u64) {
        let Stage { activity, total, done: so_far, bar } = &mut *self.stage();
        *so_far += done;
        if bar.is_none() && self.started.elapsed() >= QUIET_TIME {
            let style = ProgressStyle::with_template("{msg} {bar:36} {percent:>3}%, {eta} left")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            *bar = Some(
                indicatif::ProgressBar::new(*total).with_style(style).with_message(*activity).with_position(*so_far),
            );
            bar.iter().for_each(indicatif::ProgressBar::reset_eta);
        }
        bar.iter().for_each(|bar| bar.set_position(*so_far));
    }

    fn finish(&self) {
        self.stage().bar.take().inspect(indicatif::ProgressBar::finish_and_clear);
    }
}
