//! A file or standard input, as a stream of UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::failure::Failure;
use super::utf16::Decoder;
use super::{console, files};

pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Whether someone is typing it.
    pub typed: bool,
    pub text: Box<dyn BufRead>,
}

impl Source {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| !files::is_standard_stream(path)) else {
            static TAKEN: AtomicBool = AtomicBool::new(false);
            if TAKEN.swap(true, Relaxed) {
                let failure = Failure::new("standard input cannot stand for two files");
                return Err(failure.with_remedy("name a file for one of them"));
            }
            return Ok(Self::new("<stdin>".into(), io::stdin().is_terminal(), io::stdin()));
        };
        if path.is_dir() {
            return Err(Failure::new(format!("{} is a folder, not a file", path.display())));
        }
        files::protect(path);
        // Opening a named pipe waits for its writer.
        let file = console::wait_for_input(|| File::open(path));
        let file = file.map_err(|error| Failure::file("read", path, &error))?;
        Ok(Self::new(path.display().to_string(), false, file))
    }

    fn new(name: String, typed: bool, bytes: impl Read + 'static) -> Self {
        let text = Decoder::new(BufReader::new(Blocking { bytes, ended: false }));
        Self { name, typed, text: Box::new(BufReader::with_capacity(32 << 10, text)) }
    }

    /// The whole text, for formats that are not streamed.
    pub fn read_all(&mut self) -> Result<String, Failure> {
        const LONGEST: u64 = 1 << 30;
        let mut bytes = Vec::new();
        let read = (&mut self.text).take(LONGEST + 1).read_to_end(&mut bytes);
        read.map_err(|error| Failure::file("read", Path::new(&self.name), &error))?;
        if bytes.len() as u64 > LONGEST {
            return Err(Failure::new(format!("{} is larger than 1 GiB", self.name)));
        }
        Ok(into_text(bytes))
    }
}

/// Text with no byte-order mark or trailing Ctrl-Z, and with LF line ends.
fn into_text(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if !text.contains(['\r', '\u{feff}', '\u{1a}']) {
        return text;
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    match text.trim_end_matches('\n').strip_suffix('\u{1a}') {
        Some(before) => before.trim_end_matches('\u{1a}').to_owned(),
        None => text,
    }
}

/// What a program printed, as [`Source::read_all`] would give it.
pub fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    into_text(Decoder::new(bytes).read_to_end(&mut text).map_or_else(|_| bytes.to_vec(), |_| text))
}

/// Tells the console of every read, since any may block.
struct Blocking<R> {
    bytes: R,
    /// A terminal can be read again after Ctrl-D, and would wait again.
    ended: bool,
}

impl<R: Read> Read for Blocking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended {
            return Ok(0);
        }
        let length = console::wait_for_input(|| self.bytes.read(buffer))?;
        self.ended = length == 0;
        Ok(length)
    }
}
