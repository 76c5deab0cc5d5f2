//! A child process and all that it starts, none of which may outlive its run.

use std::io;
use std::process::{Child, Command, ExitStatus};

pub use system::adopt;

/// Dropping it ends every member.
pub struct Family(Child);

impl Family {
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self)
    }

    /// How the first member ended, once it has.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

// Errors are ignored from here on: they mean that a process has ended already.
impl Drop for Family {
    fn drop(&mut self) {
        system::kill_group(&mut self.0);
        let _ = self.0.kill();
        let _ = self.0.wait();
        system::kill_orphans();
    }
}

#[cfg(unix)]
mod system {
    use std::fs;
    use std::process::Child;

    use rustix::process::{self, Pid, Signal, WaitOptions};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    use crate::io::interrupt;

    /// Prepares this process to clean up after its children, however it is asked to end.
    pub fn adopt() {
        [SIGTERM, SIGHUP, SIGQUIT].into_iter().for_each(interrupt::catch);
        // A process that leaves its group then becomes our child when its parent ends.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    pub fn kill_group(leader: &mut Child) {
        let _ = process::kill_process_group(Pid::from_child(leader), Signal::KILL);
    }

    pub fn kill_orphans() {
        // The wait fails when no child is left, which spares the look through `/proc`.
        while let Ok(ended) = process::wait(WaitOptions::NOHANG) {
            if ended.is_some() {
                continue;
            }
            let orphans = children();
            if orphans.is_empty() {
                return;
            }
            for orphan in orphans {
                if process::kill_process(orphan, Signal::KILL).is_err() {
                    return;
                }
                let _ = process::waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }

    /// Our children outside our own process group; one inside it was there before any run.
    fn children() -> Vec<Pid> {
        let child = |entry: fs::DirEntry| {
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // After the name come the state, the parent and the group.
            let mut fields = stat.rsplit_once(')')?.1.split_whitespace().skip(1);
            let mut next_id = || Pid::from_raw(fields.next()?.parse().ok()?);
            let is_ours = next_id()? == process::getpid() && next_id()? != process::getpgrp();
            Pid::from_raw(entry.file_name().to_str()?.parse().ok()?).filter(|_| is_ours)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    pub fn adopt() {}

    pub fn kill_group(leader: &mut Child) {
        if let Ok(None) = leader.try_wait() {
            let _ = Command::new("taskkill")
                .args(["/T", "/F", "/PID", &leader.id().to_string()])
                .output();
        }
    }

    pub fn kill_orphans() {}
}
