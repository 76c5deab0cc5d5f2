//! The line on a terminal that says how far the work is.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use console::{Term, measure_text_width, truncate_str};

/// Work that is over sooner shows nothing.
const MOMENT: Duration = Duration::from_millis(500);

/// What each running task has reached.
pub struct Progress {
    tasks: BTreeMap<u64, String>,
    busy_since: Option<Instant>,
    /// The columns that the line on the screen covers.
    width: usize,
}

impl Progress {
    pub const fn new() -> Self {
        Self { tasks: BTreeMap::new(), busy_since: None, width: 0 }
    }

    /// Sets the state of a task, or ends it.
    pub fn set(&mut self, task: u64, state: Option<String>) {
        match state {
            Some(state) => self.tasks.insert(task, state),
            None => self.tasks.remove(&task),
        };
    }

    /// Draws the line again, if work has lasted a moment.
    pub fn tick(&mut self) {
        if self.tasks.is_empty() {
            self.busy_since = None;
            return self.hide();
        }
        let elapsed = self.busy_since.get_or_insert_with(Instant::now).elapsed();
        if elapsed >= MOMENT {
            let states: Vec<&str> = self.tasks.values().map(String::as_str).collect();
            let message = format!("{:.0} s  {}", elapsed.as_secs_f64(), states.join(",  "));
            let columns = usize::from(Term::stderr().size().1);
            self.draw(&truncate_str(&message, columns.saturating_sub(1), "…"));
        }
    }

    /// Wipes the line, so that other text can be written. The next tick draws it again.
    pub fn hide(&mut self) {
        if self.width > 0 {
            self.draw("");
        }
    }

    /// The cursor rests at the start of the line. At its end, where progress bars leave it, the
    /// echo of Ctrl-C would wrap, and the line could no longer be wiped.
    fn draw(&mut self, line: &str) {
        let width = measure_text_width(line);
        let wipe = " ".repeat(std::mem::replace(&mut self.width, width).saturating_sub(width));
        // Progress that cannot be shown is no loss.
        let _ = Term::stderr().write_str(&format!("\r{line}{wipe}\r"));
    }
}
