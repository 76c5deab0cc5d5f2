//! A file or standard input, as a stream of UTF-8 that ends before it passes the memory limit.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read};
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, thread};

use encoding_rs_io::DecodeReaderBytesBuilder;
use solvers::{Hint, InputError, read_text};

use super::failure::Failure;
use super::files::{self, File, Use};
use super::recognise::{Format, STANDARD_INPUT};
use super::{Result, console, interrupt, memory};

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Whether someone is typing it.
    pub typed: bool,
    pub text: Box<dyn BufRead>,
    pub intake: Rc<Intake>,
}

impl Source {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        Ok(Self::open_undecoded(path)?.decoded())
    }

    /// As [`open`](Self::open), for a file that may be gzipped.
    pub fn open_compressed(path: &Path) -> Result<Self> {
        let Self { name, typed, text, .. } = Self::open_undecoded(Some(path))?;
        match niffler::get_reader(Box::new(text)) {
            Ok((mut bytes, _)) => {
                // The first read would bring only the five bytes that were looked at.
                let mut start = Vec::new();
                let read = bytes.by_ref().take(8 << 10).read_to_end(&mut start);
                read.map_err(|error| Failure::file("read", Path::new(&name), &error))?;
                Ok(Self::new(name, typed, io::Cursor::new(start).chain(bytes)).decoded())
            }
            Err(niffler::Error::FileTooShort) => {
                Err(Failure::new(format!("{name} is empty, or nearly")))
            }
            Err(niffler::Error::FeatureDisabled) => {
                Err(Failure::new(format!("{name} is compressed, but not by gzip"))
                    .with_remedy("unpack it"))
            }
            Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
        }
    }

    /// Decodes what [`open_undecoded`](Self::open_undecoded) gave. The decoder waits for three bytes,
    /// which would hold back a first line such as `7`, so it is left out where no mark can come.
    pub fn decoded_promptly(mut self) -> Result<Self> {
        let start = self.text.fill_buf();
        let start = start.map_err(|error| Failure::file("read", Path::new(&self.name), &error))?;
        Ok(if start.first().is_some_and(u8::is_ascii) { self } else { self.decoded() })
    }

    fn decoded(self) -> Self {
        Self { text: Box::new(BufReader::with_capacity(32 << 10, utf8(self.text))), ..self }
    }

    /// As [`open`](Self::open), with the bytes as they are.
    pub fn open_undecoded(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| !files::is_standard_stream(path)) else {
            static TAKEN: AtomicBool = AtomicBool::new(false);
            if TAKEN.swap(true, Relaxed) {
                let failure = Failure::new("standard input cannot stand for two files");
                return Err(failure.with_remedy("name a file for one of them"));
            }
            files::claim(File::StandardInput, Use::Read)?;
            return Ok(Self::new(STANDARD_INPUT.into(), io::stdin().is_terminal(), io::stdin()));
        };
        if path.is_dir() {
            return Err(Failure::new(format!("{} is a folder, not a file", path.display())));
        }
        files::claim(File::Named(path.to_owned()), Use::Read)?;
        // Opening a named pipe waits for its writer.
        let file = console::wait_for_input(|| fs::File::open(path));
        let file = file.map_err(|error| Failure::file("read", path, &error))?;
        Ok(Self::new(path.display().to_string(), false, file))
    }

    fn new(name: String, typed: bool, bytes: impl Read + 'static) -> Self {
        let intake = Rc::<Intake>::default();
        let bytes = Watched { bytes, ended: false, intake: Rc::clone(&intake) };
        Self { name, typed, text: Box::new(BufReader::new(bytes)), intake }
    }

    /// The text that has arrived so far, which is still to be read.
    pub fn peek(&mut self) -> Result<Vec<u8>> {
        let mut start = Vec::new();
        // The decoder hands over the three bytes that might have been a mark by themselves.
        for _ in 0..2 {
            let piece = self.text.fill_buf();
            let piece =
                piece.map_err(|error| Failure::file("read", Path::new(&self.name), &error))?;
            start.extend_from_slice(piece);
            let length = piece.len();
            self.text.consume(length);
            if length > 3 {
                break;
            }
        }
        let rest = std::mem::replace(&mut self.text, Box::new(io::empty()));
        self.text = Box::new(io::Cursor::new(start.clone()).chain(rest));
        Ok(start)
    }

    /// The whole text, for formats that are not streamed. There must be room for a parser to
    /// make `growth` bytes of each.
    pub fn read_all(&mut self, growth: u64) -> Result<String> {
        self.intake.begin(growth);
        read_text(&mut self.text).map_err(|error| Failure::input(&self.name, &error))
    }

    /// What `read` makes of a file that should be in `format`, which grows as for
    /// [`read_all`](Self::read_all).
    pub fn read_as<T>(
        mut self,
        format: Format,
        growth: u64,
        read: impl FnOnce(Box<dyn BufRead>) -> Result<T, InputError>,
    ) -> Result<T> {
        let start = self.peek()?;
        self.intake.begin(growth);
        read(self.text).map_err(|error| format.explain(&self.name, &start, &error))
    }
}

/// UTF-16 is known by its byte-order mark. Other bytes pass as they are.
fn utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// What a program printed, as [`Source::read_all`] would give it.
pub fn decode(bytes: &[u8]) -> String {
    read_text(BufReader::new(utf8(bytes))).expect("bytes in memory can be read")
}

/// How much has been read of the case or the file in hand.
#[derive(Default)]
pub struct Intake {
    taken: Cell<u64>,
    growth: Cell<u64>,
}

impl Intake {
    /// The memory is measured once in so many bytes, so that small cases never pay for it.
    const STRIDE: u64 = 256 << 10;

    /// Starts on something that will grow by `growth` bytes for each, once it is all read.
    pub fn begin(&self, growth: u64) {
        self.taken.set(0);
        self.growth.set(growth);
    }

    fn add(&self, bytes: u64) -> io::Result<()> {
        let before = self.taken.replace(self.taken.get() + bytes);
        let fits = || self.taken.get() * self.growth.get() < memory::room();
        if before / Self::STRIDE == self.taken.get() / Self::STRIDE || fits() {
            return Ok(());
        }
        wait_for_searches();
        let refusal = || io::Error::new(ErrorKind::OutOfMemory, memory::exceeded());
        if fits() { Ok(()) } else { Err(refusal()) }
    }
}

/// The searches under way will give their memory back.
fn wait_for_searches() {
    console::wait_for_input(|| {
        while interrupt::is_held() {
            thread::sleep(Duration::from_millis(5));
        }
    });
}

/// Runs a parser that is told how many bytes it may hold. If they are too few, it runs again once
/// the searches are over.
pub fn within_memory<T>(parse: impl Fn(usize) -> Result<T, InputError>) -> Result<T, InputError> {
    let attempt = || parse(usize::try_from(memory::room()).unwrap_or(usize::MAX));
    attempt().or_else(|error| {
        if error.hint() != Some(Hint::Memory) {
            return Err(error);
        }
        wait_for_searches();
        attempt()
    })
}

/// Tells the console of every read, since any may block, and counts what it brings.
struct Watched<R> {
    bytes: R,
    /// A terminal can be read again after Ctrl-D, and would wait again.
    ended: bool,
    intake: Rc<Intake>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended || buffer.is_empty() {
            return Ok(0);
        }
        let length = console::wait_for_input(|| self.bytes.read(buffer))?;
        self.ended = length == 0;
        self.intake.add(length as u64)?;
        Ok(length)
    }
}
