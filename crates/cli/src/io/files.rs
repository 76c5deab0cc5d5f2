//! The files that a run uses, so that it writes over none of them.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::console;
use super::failure::Failure;

static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Whether the path stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Keeps any later [`Destination`] off this file.
pub fn protect(path: &Path) {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
}

/// A file that an option asks for.
pub struct Destination(PathBuf);

impl Destination {
    /// Call it once the inputs are open, and before the work that a refusal would waste.
    pub fn new(option: &str, path: &Path) -> Result<Self, Failure> {
        // A device, such as /dev/null, holds nothing that could be lost.
        if is_standard_stream(path) || (path.exists() && !path.is_file()) {
            return Ok(Self(path.to_owned()));
        }
        let identity = |path: &Path| fs::canonicalize(path).or_else(|_| path::absolute(path)).ok();
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        if in_use.iter().any(|other| identity(other) == identity(path)) {
            let cause = format!("{option} would overwrite {}, which this run uses", path.display());
            return Err(Failure::new(cause));
        }
        in_use.push(path.to_owned());
        Ok(Self(path.to_owned()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn is_standard_output(&self) -> bool {
        is_standard_stream(&self.0)
    }

    pub fn write(&self, contents: &str) -> Result<(), Failure> {
        if self.is_standard_output() {
            console::print(contents);
            return Ok(());
        }
        fs::write(&self.0, contents).map_err(|error| Failure::file("write", &self.0, &error))
    }
}
