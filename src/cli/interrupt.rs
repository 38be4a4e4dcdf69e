//! Signals: none ends a run that could report an error instead, and none leaves a temporary file behind.

/// Once SIGXFSZ is caught, a write past the limit on a file's size fails, and is reported like a full disk.
pub fn survive_the_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, std::sync::Arc::default());
}

/// Costs a thread, so it is called only where a file is to be written.
pub fn clean_up_on_signals() {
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
