//! Leaves no temporary file behind when the process is told to stop.

/// Costs a thread, so it is called only where a file is to be written.
pub fn clean_up_on_signals() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

        // The handlers are set from the new thread, so that without one the signals still end the process.
        let (ready, is_ready) = std::sync::mpsc::channel::<()>();
        let _ = std::thread::Builder::new().spawn(move || {
            let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else { return };
            drop(ready);
            // Once SIGXFSZ is caught, a write past the size limit fails and is reported like a full disk.
            if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
                crate::data::remove_unfinished_files(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
            }
        });
        let _ = is_ready.recv();
    }
}
