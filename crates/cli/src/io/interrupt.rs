//! Ctrl-C: it cancels the searches, and the process ends once they have printed what is known.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use solvers::Cancel;

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
/// How many things may yet have something to print: the main thread, unless it is in
/// [`abandonable`], and each [`Hold`].
static HOLDS: AtomicUsize = AtomicUsize::new(1);

/// Treats a signal as Ctrl-C.
pub fn catch(signal: c_int) {
    // If the system refuses, the signal keeps its default action.
    let _ = signal_hook::flag::register(signal, Arc::clone(&SIGNALLED));
}

pub fn happened() -> bool {
    SIGNALLED.load(SeqCst)
}

/// The flag that stops the searches.
pub fn cancel() -> &'static Cancel {
    &CANCEL
}

/// Whether anything has yet to print what it knows.
pub fn is_held() -> bool {
    HOLDS.load(SeqCst) > 0
}

/// Runs work of the main thread that leaves nothing to print, so Ctrl-C needn't wait for it.
pub fn abandonable<T>(work: impl FnOnce() -> T) -> T {
    HOLDS.fetch_sub(1, SeqCst);
    let result = work();
    HOLDS.fetch_add(1, SeqCst);
    result
}

/// Keeps Ctrl-C from ending the process while a case has yet to print what is known.
pub struct Hold(());

impl Hold {
    pub fn new() -> Self {
        HOLDS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
    }
}
