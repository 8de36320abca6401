//! What Ctrl+C does: it never leaves a half-written file, and it never costs a recording.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

/// The status with which shells report Ctrl+C.
const INTERRUPTED: i32 = 130;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_PENDING: AtomicBool = AtomicBool::new(false);

pub(crate) fn listen() {
    // Without a handler, Ctrl+C still ends the program.
    _ = ctrlc::set_handler(|| {
        if IS_DEFERRED.swap(false, Ordering::SeqCst) {
            return IS_PENDING.store(true, Ordering::SeqCst);
        }
        for file in UNFINISHED
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
        {
            _ = std::fs::remove_file(file);
        }
        std::process::exit(INTERRUPTED);
    });
}

/// Has `file` removed, if it is still there when an interrupt ends the program.
pub(crate) fn would_remove(file: &Path) {
    UNFINISHED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .push(file.into());
}

/// Leaves the first interrupt to the caller, who must watch [`is_pending`].
pub(crate) fn defer() {
    IS_DEFERRED.store(true, Ordering::SeqCst);
}

pub(crate) fn is_pending() -> bool {
    IS_PENDING.load(Ordering::SeqCst)
}
