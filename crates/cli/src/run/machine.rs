//! How much memory this process may have.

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
