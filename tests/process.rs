//! A child process that no test can wait on for ever.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Output};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Far more than any run needs, also on a busy machine.
const DEADLINE: Duration = Duration::from_secs(120);

/// Dropping it kills the process.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap())
    }

    pub fn send(&mut self, text: &str) {
        let (mut stdin, text) = (self.0.stdin.take().unwrap(), text.to_owned());
        let sent = begin(move || stdin.write_all(text.as_bytes()).map(|()| stdin));
        self.0.stdin = Some(in_time(&sent).unwrap());
    }

    pub fn read_line(&mut self) -> String {
        let mut stdout = BufReader::with_capacity(1, self.0.stdout.take().unwrap());
        let (line, stdout) = in_time(&begin(move || {
            let mut line = String::new();
            (stdout.read_line(&mut line).map(|_| line), stdout.into_inner())
        }));
        self.0.stdout = Some(stdout);
        line.unwrap()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.0), signal).unwrap();
    }

    /// Closes its input, and collects what it writes until it ends.
    pub fn finish(mut self) -> Output {
        drop(self.0.stdin.take());
        let (stdout, stderr) = (collect(self.0.stdout.take()), collect(self.0.stderr.take()));
        let (stdout, stderr) = (in_time(&stdout), in_time(&stderr));
        let start = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return Output { status, stdout, stderr };
            }
            assert!(start.elapsed() < DEADLINE, "the process does not end");
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn collect(stream: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    begin(move || {
        let mut bytes = Vec::new();
        if let Some(mut stream) = stream {
            stream.read_to_end(&mut bytes).unwrap();
        }
        bytes
    })
}

fn begin<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || drop(sender.send(work())));
    receiver
}

fn in_time<T>(result: &Receiver<T>) -> T {
    result.recv_timeout(DEADLINE).expect("the process responds before the deadline")
}
