//! A child process and all that it starts, none of which may outlive its run.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use wait4::{ResUse, Wait4};

pub use system::adopt;

/// Dropping it ends every member.
pub struct Family {
    leader: Child,
    has_ended: bool,
}

/// What a process used, with all the children that it waited for.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub peak_bytes: u64,
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<Self> {
        system::prepare(&mut command);
        command.spawn().map(|leader| Self { leader, has_ended: false })
    }

    /// How the first member ended, once it has. It can tell only once.
    pub fn exit(&mut self) -> io::Result<Option<(ExitStatus, Usage)>> {
        let Some(ResUse { status, rusage }) = self.leader.try_wait4()? else { return Ok(None) };
        self.has_ended = true;
        Ok(Some((status, Usage { cpu: rusage.utime + rusage.stime, peak_bytes: rusage.maxrss })))
    }

    /// The CPU time of all members so far, and the memory that the largest holds now, where the
    /// system tells them; otherwise 0.
    pub fn usage(&self) -> Usage {
        system::usage(&self.leader)
    }
}

// Errors are ignored from here on: they mean that a process has ended already.
impl Drop for Family {
    fn drop(&mut self) {
        system::kill_group(&mut self.leader);
        if !self.has_ended {
            let _ = self.leader.kill();
            let _ = self.leader.wait();
        }
        system::kill_orphans();
    }
}

#[cfg(unix)]
mod system {
    use std::fs;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::Arc;
    use std::time::Duration;

    use rustix::process::{self, Pid, Signal, WaitOptions};
    use signal_hook::consts::{SIGCHLD, SIGQUIT};

    use super::Usage;
    use crate::io::interrupt;

    /// Prepares this process to clean up after its children, however it is asked to end.
    pub fn adopt() {
        interrupt::catch(SIGQUIT);
        // If our parent has this signal ignored, children vanish with no status, unless it is handled.
        let _ = signal_hook::flag::register(SIGCHLD, Arc::default());
        // A process that leaves its group then becomes our child when its parent ends.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }

    #[expect(unsafe_code, reason = "nothing else forces a fork in every user namespace")]
    pub fn prepare(command: &mut Command) {
        command.process_group(0);
        // A hook makes the start a true fork. A child that shared our memory until its `exec` would
        // have our peak counted as its own.
        // SAFETY: the hook does nothing.
        unsafe { command.pre_exec(|| Ok(())) };
    }

    pub fn usage(leader: &Child) -> Usage {
        let members = processes().filter(|member| member.group == Pid::from_child(leader));
        let (ticks, pages) = members
            .fold((0, 0), |(ticks, pages), member| (ticks + member.ticks, member.pages.max(pages)));
        Usage {
            cpu: Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32,
            peak_bytes: pages * rustix::param::page_size() as u64,
        }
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
        let is_ours = |other: &Process| {
            other.parent == process::getpid() && other.group != process::getpgrp()
        };
        processes().filter(is_ours).map(|child| child.id).collect()
    }

    struct Process {
        id: Pid,
        parent: Pid,
        group: Pid,
        /// Its CPU time, and that of the children that it has waited for.
        ticks: u64,
        /// Its resident memory.
        pages: u64,
    }

    /// Those that `/proc` lists, if there is one.
    fn processes() -> impl Iterator<Item = Process> {
        let read = |entry: fs::DirEntry| {
            let id = |text: &str| Pid::from_raw(text.parse().ok().filter(|&id| id > 0)?);
            let own = id(entry.file_name().to_str()?)?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            // After the name come the state, the parent, the group, and 8 fields on, four times.
            // The resident size is the 22nd.
            let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
            let ticks = fields.get(11..15)?.iter().flat_map(|ticks| ticks.parse::<u64>()).sum();
            let pages = fields.get(21)?.parse().unwrap_or(0);
            Some(Process { id: own, parent: id(fields[1])?, group: id(fields[2])?, ticks, pages })
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(read)
    }
}

#[cfg(not(unix))]
mod system {
    use std::process::{Child, Command};

    use super::Usage;

    pub fn adopt() {}

    pub fn prepare(_: &mut Command) {}

    pub fn usage(_: &Child) -> Usage {
        Usage::default()
    }

    pub fn kill_group(leader: &mut Child) {
        if let Ok(None) = leader.try_wait() {
            let id = leader.id().to_string();
            let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output();
        }
    }

    pub fn kill_orphans() {}
}
