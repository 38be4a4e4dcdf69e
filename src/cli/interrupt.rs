//! Signals: none ends a run that could report an error instead, and none leaves a temporary file behind.

use std::io::Write;
use std::sync::Once;

/// Once SIGXFSZ is caught, a write past the limit on a file's size fails, and is reported like a full disk.
pub fn survive_the_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, std::sync::Arc::default());
}

/// Rust aborts when an allocation fails. This makes that an error like any other, which leaves no file behind.
pub fn survive_running_out_of_memory() {
    const PAST_A_LIMIT: i32 = 2;
    let give_up = || {
        crate::data::abandon_unfinished_files();
        if !std::thread::panicking() {
            let _ = std::io::stderr().write_all(b"error: there is not enough memory for this request\n");
            signal_hook::low_level::exit(PAST_A_LIMIT);
        }
    };
    // SAFETY: the signal comes from the thread that is aborting, which never resumes. The handler waits for no lock that
    // this thread could hold: that of standard error is re-entrant, and the list of files is only tried.
    let _ = unsafe { signal_hook::low_level::register(signal_hook::consts::SIGABRT, give_up) };
}

/// This costs a thread, so it is called only where a file is to be written. Later calls do nothing.
pub fn clean_up_on_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(watch_for_signals);
}

fn watch_for_signals() {
    #[cfg(unix)]
    {
        use libc::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};

        let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
        // The handlers are set from the new thread, so that without one the signals still end the process.
        let (ready, is_ready) = std::sync::mpsc::channel::<()>();
        let _ = std::thread::Builder::new().spawn(move || {
            let heeded = fatal.into_iter().filter(|&signal| !is_ignored(signal));
            let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
            drop(ready);
            if let Some(signal) = signals.forever().next() {
                crate::data::remove_unfinished_files(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
            }
        });
        let _ = is_ready.recv();
    }
    #[cfg(windows)]
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGBREAK] {
        let end = move || drop(signal_hook::low_level::emulate_default_handler(signal));
        // SAFETY: Windows runs these two handlers on a thread of their own, where any code may run.
        let _ = unsafe { signal_hook::low_level::register(signal, move || crate::data::remove_unfinished_files(end)) };
    }
}

/// As `nohup` arranges, and a handler would undo.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: `sigaction` is plain data, for which zeros are valid. With no new action, the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
