//! How much memory this process may have, and keeping its allocator within that.

/// The least that the machine, its container and `ulimit` allow, in bytes.
pub fn memory() -> u64 {
    let total = installed();
    #[cfg(unix)]
    let total = {
        use rustix::process::{Resource, getrlimit};
        let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        caps.into_iter().flatten().fold(total, u64::min)
    };
    total
}

/// Under a small limit, has freed tables given back to the system at once.
///
/// glibc learns to keep blocks of up to 32 MiB, which took a search under a 64 MiB limit to 114 MiB.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the setting has no safe interface")]
pub fn fit_allocator(limit: u64) {
    if limit < 2 << 30 {
        let largest_kept = (limit / 256).max(128 << 10) as libc::c_int;
        // SAFETY: `mallopt` takes two numbers and locks the allocator while it sets them.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, largest_kept) };
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn fit_allocator(_limit: u64) {}

/// `sysinfo` would add a tenth to a small run, and sees only the top control group.
#[cfg(target_os = "linux")]
fn installed() -> u64 {
    use std::fs::read_to_string;
    use std::path::Path;

    let system = rustix::system::sysinfo();
    let total = system.totalram as u128 * u128::from(system.mem_unit);
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let files =
        groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => Some(("", group, "memory.max")),
            [_, "memory", group] => Some(("/memory", group, "memory.limit_in_bytes")),
            _ => None,
        });
    let limits = files.flat_map(|(mount, group, file)| {
        Path::new(group).ancestors().filter_map(move |group| {
            let limit = read_to_string(format!("/sys/fs/cgroup{mount}{}/{file}", group.display()));
            limit.ok()?.trim().parse().ok()
        })
    });
    limits.fold(total.try_into().unwrap_or(u64::MAX), u64::min)
}

#[cfg(not(target_os = "linux"))]
fn installed() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&total| total > 0).unwrap_or(IF_UNKNOWN)
}
