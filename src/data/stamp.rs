//! Tells whether a file has changed, without reading it.

use std::path::Path;
use std::time::SystemTime;

/// Which file a path leads to, and when that last changed. Unlike the time of its contents, no copy can keep these.
#[derive(PartialEq)]
pub struct Stamp {
    device: u64,
    inode: u64,
    changed: SystemTime,
}

impl Stamp {
    /// `None` unless any change to the file will change its stamp.
    #[cfg(unix)]
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        use std::time::Duration;

        /// The coarsest step of a file system's clock. A file changed more recently could change again unnoticed.
        const CLOCK_STEP: Duration = Duration::from_secs(2);

        let metadata = path.metadata().ok()?;
        let since_epoch = Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
        let changed = SystemTime::UNIX_EPOCH + since_epoch;
        (changed.elapsed().ok()? > CLOCK_STEP).then(|| Self { device: metadata.dev(), inode: metadata.ino(), changed })
    }

    #[cfg(not(unix))]
    pub fn of(_: &Path) -> Option<Self> {
        None
    }
}
