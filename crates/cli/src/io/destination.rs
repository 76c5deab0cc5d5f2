//! A file that an option asks for. It is written whole, or the old one stays.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::failure::Failure;
use super::files::{self, File, Use};
use super::{Result, console};

pub struct Destination {
    /// As the user wrote it.
    pub path: PathBuf,
    kind: Kind,
}

enum Kind {
    StandardOutput,
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream,
    /// A plain file, at this path with its links followed.
    Replaced(PathBuf),
}

impl Destination {
    /// Call it before the work that a refusal would waste.
    pub fn new(option: &'static str, path: &Path) -> Result<Self> {
        if files::is_standard_stream(path) {
            return Ok(Self { path: path.to_owned(), kind: Kind::StandardOutput });
        }
        if path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
            return Err(Failure::new(format!("{} is a folder, not a file", path.display())));
        }
        files::claim(File::Named(path.to_owned()), Use::WrittenBy(option))?;
        if files::is_descriptor(path) || (path.exists() && !path.is_file()) {
            return Ok(Self { path: path.to_owned(), kind: Kind::Stream });
        }
        let file = files::resolve(path);
        draft(&file).map_err(|error| Failure::file("write", path, &error))?;
        Ok(Self { path: path.to_owned(), kind: Kind::Replaced(file) })
    }

    pub fn is_standard_output(&self) -> bool {
        matches!(self.kind, Kind::StandardOutput)
    }

    /// Whether it is written whole or not at all.
    pub fn is_replaced(&self) -> bool {
        matches!(self.kind, Kind::Replaced(_))
    }

    /// Writes what `fill` does. If that fails, a plain file is left as it was.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        super::stale::forget(&self.path);
        let written = match &self.kind {
            Kind::StandardOutput => buffered(console::Printer, fill),
            Kind::Stream => self.add(fill),
            Kind::Replaced(file) => replace(file, fill),
        };
        written.map_err(|error| Failure::file("write", &self.path, &error))
    }

    /// Goes on after what has been written.
    pub fn append_with(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        match self.kind {
            Kind::Replaced(_) => {
                self.add(fill).map_err(|it| Failure::file("write", &self.path, &it))
            }
            _ => self.write_with(fill),
        }
    }

    fn add(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        console::wait_for_reader(|| {
            buffered(OpenOptions::new().append(true).open(&self.path)?, fill)
        })
    }
}

fn buffered(
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(32 << 10, out);
    fill(&mut out)?;
    out.flush()
}

fn replace(file: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let draft = draft(file)?;
    buffered(draft.as_file(), fill)?;
    // Some file systems report a full disk only now.
    draft.as_file().sync_data()?;
    let Err(refused) = draft.persist(file) else { return Ok(()) };
    // A file that is mounted alone, or lies in a closed folder, can only be written in place.
    let mut old = OpenOptions::new().write(true).truncate(true).open(file)?;
    io::copy(&mut refused.file.reopen()?, &mut old).map(drop)
}

/// An empty file that is to take the place of `file`, with its owner and permissions. It is
/// deleted when dropped.
fn draft(file: &Path) -> io::Result<NamedTempFile> {
    let old = match OpenOptions::new().write(true).open(file) {
        Ok(old) => Some(old.metadata()?),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let create = |folder: &Path| {
        Builder::new().prefix(".fewest-").make_in(folder, |path| fs::File::create_new(path))
    };
    let draft = match create(file.parent().unwrap_or(file)) {
        Err(error) if old.is_some() && error.kind() != ErrorKind::StorageFull => {
            create(&std::env::temp_dir())?
        }
        created => created?,
    };
    if let Some(old) = old {
        // Not everybody may give a file away, and not every file system has permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&draft, Some(old.uid()), None);
            let _ = fchown(&draft, None, Some(old.gid()));
        }
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    Ok(draft)
}
