//! The line on a terminal that says how far the work is.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that is over sooner shows nothing.
const MOMENT: Duration = Duration::from_millis(500);

/// What each running task has reached.
pub struct Progress {
    tasks: BTreeMap<u64, String>,
    busy_since: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub const fn new() -> Self {
        Self { tasks: BTreeMap::new(), busy_since: None, bar: None }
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
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{spinner} {wide_msg}");
                ProgressBar::new_spinner().with_style(style.expect("the template is valid"))
            });
            bar.set_message(message);
            bar.tick();
        }
    }

    /// Wipes the line, so that other text can be written. The next tick draws it again.
    pub fn hide(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
