//! Pipes that carry gigabytes.

use std::fs::File;

/// Makes `file` hold 1 MiB if it is a pipe. At the usual 64 KiB, its two ends spend more time waking
/// each other than copying.
pub fn widen(file: &File) {
    // It may be no pipe, or over the user's quota. Either way it works as it is.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(file, 1 << 20);
    #[cfg(not(target_os = "linux"))]
    let _ = file;
}
