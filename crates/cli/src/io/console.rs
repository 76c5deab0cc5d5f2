//! Standard output, standard error and Ctrl-C: one of each for the process.
//!
//! Answers are buffered. A background thread flushes them within a moment, draws progress, and
//! turns a signal into a cancelled search.

use std::ffi::c_int;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use solvers::Cancel;

use super::progress::Progress;
use crate::failure::Failure;
use crate::status::Status;

const TICK: Duration = Duration::from_millis(40);
const BUFFER: usize = 32 << 10;

static SCREEN: Mutex<Screen> =
    Mutex::new(Screen { answers: Vec::new(), progress: Progress::new() });
static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static SHOWS_PROGRESS: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
/// How many things may yet have something to print: the main thread, unless it is waiting for
/// input, and each [`Hold`].
static HOLDS: AtomicUsize = AtomicUsize::new(1);

struct Screen {
    answers: Vec<u8>,
    progress: Progress,
}

impl Screen {
    fn lock() -> MutexGuard<'static, Self> {
        SCREEN.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ends the process if no answer can be delivered any more.
    fn flush(&mut self) {
        if self.answers.is_empty() {
            return;
        }
        self.progress.hide();
        let mut stdout = io::stdout().lock();
        match stdout.write_all(&self.answers).and_then(|()| stdout.flush()) {
            Ok(()) => self.answers.clear(),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(0),
            Err(error) => {
                tell(Failure::new(format!("cannot write to standard output: {error}")).render());
                process::exit(Status::Failed.code());
            }
        }
    }

    /// Makes way for standard error, or for the shell's prompt.
    fn clear(&mut self) {
        self.flush();
        self.progress.hide();
    }
}

fn tell(message: impl Display) {
    // There is nowhere left to report that standard error is closed.
    let _ = writeln!(anstream::stderr().lock(), "{message}");
}

/// Starts the background thread, and takes Ctrl-C over.
pub fn start() {
    // Without the thread, answers still go out at each read and at the end, and Ctrl-C is abrupt.
    if thread::Builder::new().stack_size(256 << 10).spawn(watch).is_ok() {
        catch(signal_hook::consts::SIGINT);
    }
}

/// Treats a signal as Ctrl-C.
pub fn catch(signal: c_int) {
    // If the system refuses, the signal keeps its default action.
    let _ = signal_hook::flag::register(signal, Arc::clone(&SIGNALLED));
}

fn watch() {
    loop {
        thread::sleep(TICK);
        if interrupted() {
            CANCEL.raise();
            if HOLDS.load(SeqCst) == 0 {
                exit(Status::Interrupted);
            }
        }
        let mut screen = Screen::lock();
        screen.flush();
        screen.progress.tick();
    }
}

pub fn interrupted() -> bool {
    SIGNALLED.load(SeqCst)
}

/// The flag that Ctrl-C raises.
pub fn cancel() -> &'static Cancel {
    &CANCEL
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

/// Runs a read of the main thread that may block: answers go out first, and Ctrl-C needn't wait.
pub fn wait_for_input<T>(read: impl FnOnce() -> T) -> T {
    Screen::lock().flush();
    HOLDS.fetch_sub(1, SeqCst);
    let result = read();
    HOLDS.fetch_add(1, SeqCst);
    result
}

/// Writes to standard output.
pub fn print(text: &str) {
    let mut screen = Screen::lock();
    screen.answers.extend_from_slice(text.as_bytes());
    if screen.answers.len() >= BUFFER {
        screen.flush();
    }
}

/// Writes a remark to standard error, after the answers so far.
pub fn note(message: impl Display) {
    let mut screen = Screen::lock();
    screen.clear();
    tell(format_args!("note: {message}"));
}

/// Writes an error to standard error, after the answers so far.
pub fn report(failure: &Failure) {
    let mut screen = Screen::lock();
    screen.clear();
    tell(failure.render());
}

pub fn shows_progress() -> bool {
    *SHOWS_PROGRESS
}

/// Says how far a task is, or with `None` that it is over.
pub fn progress(task: u64, state: Option<String>) {
    if shows_progress() {
        Screen::lock().progress.set(task, state);
    }
}

/// Flushes the answers, and ends the process.
pub fn exit(status: Status) -> ! {
    let mut screen = Screen::lock();
    screen.clear();
    process::exit(if interrupted() { Status::Interrupted } else { status }.code())
}
