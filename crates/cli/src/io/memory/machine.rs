//! How much memory the system lets this process have, and keeping the allocator within that.

#[cfg(target_os = "linux")]
use std::{fs, path::Path};

/// The least of `ulimit -v` and `ulimit -d`, in bytes.
#[cfg(unix)]
pub fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
}

#[cfg(not(unix))]
pub fn address_space() -> Option<u64> {
    None
}

/// Under a small limit, has freed tables given back to the system at once.
///
/// glibc learns to keep blocks of up to 32 MiB, which took a search under a 64 MiB limit to 114 MiB.
pub fn fit_allocator(limit: u64) {
    if limit < 2 << 30 {
        tune(Setting::LargestKept, (limit / 256).max(128 << 10));
    }
}

/// glibc takes 64 MiB of addresses for each thread's arena, so four threads would use up a
/// `ulimit -v` of 256 MiB. This leaves the arenas a sixteenth.
pub fn fit_arenas(address_space: u64) {
    tune(Setting::MostArenas, 1 + (address_space >> 30));
}

enum Setting {
    LargestKept,
    MostArenas,
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the settings have no safe interface")]
fn tune(setting: Setting, value: u64) {
    let setting = match setting {
        Setting::LargestKept => libc::M_MMAP_THRESHOLD,
        Setting::MostArenas => libc::M_ARENA_MAX,
    };
    // SAFETY: `mallopt` takes two numbers and locks the allocator while it sets them.
    unsafe { libc::mallopt(setting, value.try_into().unwrap_or(libc::c_int::MAX)) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn tune(_: Setting, _: u64) {}

/// The least that the machine and its control groups allow, in bytes.
///
/// `sysinfo` would add a tenth to a small run, and sees only the top control group.
#[cfg(target_os = "linux")]
pub fn memory() -> u64 {
    let system = rustix::system::sysinfo();
    let total = system.totalram as u128 * u128::from(system.mem_unit);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    group_limit(&groups, Path::new("/sys/fs/cgroup")).min(total.try_into().unwrap_or(u64::MAX))
}

/// The least limit on the groups listed, or on any above them, in the file systems under `root`.
#[cfg(target_os = "linux")]
fn group_limit(groups: &str, root: &Path) -> u64 {
    let mut least = u64::MAX;
    for line in groups.lines() {
        let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let (mounts, files): (&[&str], &[&str]) = match controllers {
            "" => (&[""], &["memory.max", "memory.high"]),
            // Controllers that share a mount give it their joint name, or a link each.
            _ if controllers.split(',').any(|controller| controller == "memory") => {
                (&["memory", controllers], &["memory.limit_in_bytes"])
            }
            _ => continue,
        };
        let Some(mount) = mounts.iter().map(|name| root.join(name)).find(|path| path.is_dir())
        else {
            continue;
        };
        // A container mounts only its own group, while the path may start at the host's top.
        let tails = group.match_indices('/').map(|(slash, _)| &group[slash + 1..]);
        let own = tails.map(Path::new).find(|tail| mount.join(tail).is_dir());
        for group in own.unwrap_or(Path::new("")).ancestors() {
            let read = |file| fs::read_to_string(mount.join(group).join(file)).ok();
            let limits = files.iter().filter_map(|file| read(file)?.trim().parse().ok());
            least = limits.fold(least, u64::min);
        }
    }
    least
}

#[cfg(not(target_os = "linux"))]
pub fn memory() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&total| total > 0).unwrap_or(IF_UNKNOWN)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::v2("0::/a/b", &[("a/b/memory.max", "max"), ("a/memory.max", "7")])]
    #[case::v2_high("0::/a", &[("a/memory.max", "9"), ("a/memory.high", "7")])]
    #[case::v1("3:cpu:/b\n4:memory:/a", &[("memory/a/memory.limit_in_bytes", "7")])]
    #[case::co_mounted("4:cpu,memory:/a", &[("cpu,memory/a/memory.limit_in_bytes", "7")])]
    #[case::co_mounted_link("4:memory,cpu:/a", &[("memory/a/memory.limit_in_bytes", "7")])]
    #[case::container("4:memory:/docker/1f", &[("memory/memory.limit_in_bytes", "7")])]
    #[case::subgroup("4:memory:/docker/1f/job", &[
        ("memory/memory.limit_in_bytes", "9"),
        ("memory/job/memory.limit_in_bytes", "7"),
        ("memory/other/memory.limit_in_bytes", "5"),
    ])]
    fn the_least_limit_on_our_groups_counts(#[case] groups: &str, #[case] files: &[(&str, &str)]) {
        let root = tempfile::tempdir().unwrap();
        for (name, limit) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{limit}\n")).unwrap();
        }
        assert_eq!(group_limit(groups, root.path()), 7);
    }
}
